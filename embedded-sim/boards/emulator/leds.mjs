// LED matrices. Each decodes the levels on its pins, and throws if they break its data sheet's rules.

import assert from "node:assert/strict";
import { GPIOPinState } from "rp2040js";
import { runPio } from "./pio.mjs";

/** @typedef {import("rp2040js").RP2040} Chip */

/** @type {(value: number, least: number, most: number) => boolean} */
const within = (value, least, most) => value > least - 1 && value < most + 1;

/** @param {Uint8Array} levels */
const sum = (levels) => levels.reduce((all, level) => all + level, 0);

/** 16x16 WS2812 on GP11, whose rows run to the right and to the left in turn. */
export class Ws2812 {
  /** The most current that a frame has taken, in mA, at 20 for a channel. */
  current = 0;
  /** @type {number[]} */
  #bits = [];
  #fell = -Infinity;

  /** @param {Chip} chip */
  constructor(chip) {
    this.clock = chip.clock;
    let rose = 0;
    // These times lie within the data sheets of both the first WS2812B and its version 5.
    runPio(chip, [11], (values) => {
      const now = chip.clock.nanos;
      if (values & (1 << 11)) {
        const [low, least] = [now - this.#fell, this.#bits.at(-1) ? 580 : 700];
        if (low >= 280e3) this.#bits = [];
        else assert(within(low, least, 1000), `the line was low for ${low} ns`);
        rose = now;
      } else {
        assert(within(now - rose, 250, 380) || within(now - rose, 650, 950), `it was high for ${now - rose} ns`);
        this.#bits.push(Number(now - rose > 500));
        this.#fell = now;
      }
    });
  }

  /** The levels of red, green and blue, row by row. */
  pixels() {
    assert.equal(this.#bits.length, 256 * 24, "a frame has not reached each LED once");
    assert(this.clock.nanos - this.#fell >= 280e3, "the LEDs have had no time to show it");
    const levels = Buffer.alloc(768);
    this.#bits.forEach((bit, index) => {
      const led = Math.floor(index / 24);
      const [row, channel] = [led >> 4, [1, 0, 2][(index % 24) >> 3]];
      levels[(row * 16 + (row % 2 ? 15 - (led % 16) : led % 16)) * 3 + channel] |= bit << (7 - (index % 8));
    });
    this.current = Math.max(this.current, (sum(levels) * 20) / 255);
    return levels;
  }
}

const [CLK, LAT, OE] = [1 << 26, 1 << 27, 1 << 28];

/** A HUB75 panel of 64x32. It adds up how long each LED is lit in a sweep over its rows. */
export class Hub75 {
  /** The most current that a frame has taken, in mA, at 4 A for white. */
  current = 0;
  /** How long the last sweep took. */
  nanos = 0;
  #lit = new Float64Array(64 * 32 * 3);
  #levels = Buffer.alloc(64 * 32 * 3);

  /** @param {Chip} chip */
  constructor(chip) {
    const [shifted, latched] = [new Uint8Array(64), new Uint8Array(64)];
    let [before, opened, clocked, started, whole] = [OE, 0, -Infinity, 0, 0];
    runPio(chip, [2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 26, 27, 28], (values) => {
      const [now, changed, row] = [chip.clock.nanos, values ^ before, (values >> 2) & 15];
      if (changed & values & CLK) {
        assert(!(changed & (63 << 8)) && now - clocked >= 40, "the colours change with the clock, or it is fast");
        shifted.copyWithin(0, 1)[63] = (values >> 8) & 63;
        clocked = now;
      }
      assert(values & before & OE || !(changed & (LAT | (15 << 2))), "a lit row changes, which leaves a ghost");
      if (values & LAT) latched.set(shifted);
      if (changed & before & OE) opened = now;
      if (changed & values & OE) {
        this.#add(latched, row, now - opened);
        if (row === 0) whole += now - opened;
      }
      if (changed & (15 << 2) && row === 0) {
        this.#levels = Buffer.from(this.#lit.map((nanos) => Math.round((255 * nanos) / whole)));
        [this.nanos, started, whole] = [now - started, now, 0];
        this.#lit.fill(0);
      }
      before = values;
    });
  }

  /** @param {Uint8Array} columns @param {number} row @param {number} nanos */
  #add(columns, row, nanos) {
    for (let column = 0; column < 64; column++) {
      for (let wire = 0; columns[column] >> wire; wire++) {
        const led = (row + (wire < 3 ? 0 : 16)) * 64 + column;
        if ((columns[column] >> wire) & 1) this.#lit[led * 3 + (wire % 3)] += nanos;
      }
    }
  }

  /** The levels of red, green and blue in the last whole sweep, row by row. */
  pixels() {
    assert(this.nanos < 1e9 / 400, `a sweep takes ${this.nanos} ns, which flickers`);
    this.current = Math.max(this.current, (sum(this.#levels) * 4000) / (255 * this.#levels.length));
    return this.#levels;
  }
}

/** Two MAX7219 on SPI1. They start with anything in their registers. */
export class Max7219 {
  #chips = [0, 1].map(() => Buffer.alloc(16, 0xa5));

  /** @param {Chip} chip @param {boolean} isDiagonal whether they are corner to corner, or stacked */
  constructor(chip, isDiagonal) {
    this.isDiagonal = isDiagonal;
    const spi = chip.spi[1];
    let [shifted, isSending] = [0, false];
    const sent = chip.clock.createAlarm(() => {
      isSending = false;
      spi.completeTransmit(0);
    });
    spi.onTransmit = (byte) => {
      assert(spi.clockFrequency <= 10e6 && (spi.readUint32(0) & 0xc0) === 0, "the clock is fast, or not of mode 0");
      [shifted, isSending] = [(shifted << 8) | byte, true];
      sent.schedule(8e9 / spi.clockFrequency);
    };
    chip.gpio[9].addListener((state) => {
      if (state !== GPIOPinState.High) return;
      assert(!isSending, "LOAD rose in the middle of a byte");
      this.#chips.forEach((registers, nth) => (registers[(shifted >> (16 * nth + 8)) & 15] = shifted >> (16 * nth)));
    });
  }

  /** Its pixels, row by row, eight to a byte from the high bit down. */
  pixels() {
    const rows = Buffer.alloc(this.isDiagonal ? 32 : 16);
    this.#chips.forEach((registers, nth) => {
      const [decoding, , scanned, awake, , , testing] = registers.subarray(9);
      assert.deepEqual([decoding, scanned, awake, testing], [0, 7, 1, 0], "a chip is not set up");
      for (let row = 0; row < 8; row++) {
        rows[this.isDiagonal ? 2 * (8 * nth + row) + nth : 8 * nth + row] = registers[1 + row];
      }
    });
    return rows;
  }
}
