// Colour screens and their touch film. Each device decodes the bytes on its bus, takes the time that
// they take, and throws if they break its data sheet's rules.

import assert from "node:assert/strict";
import { GPIOPinState } from "rp2040js";

/** @typedef {import("rp2040js").RP2040} Chip */

/** The glass of each module, its fastest clock, and the MADCTL and the inversion that show it rightly. */
export const GLASSES = {
  st7789: { width: 240, height: 240, hertz: 62.5e6, addressing: 0x60, inversion: 0x21 },
  gc9a01: { width: 240, height: 240, hertz: 100e6, addressing: 0x08, inversion: 0x21 },
  ili9341: { width: 320, height: 240, hertz: 10e6, addressing: 0x28, inversion: 0x20 },
};

const NOP = 0x00;

/** A screen on SPI1. Its memory holds pixels as the commands address them. */
export class Tft {
  /** Without the NOPs, which are the firmware's own and not a driver's. */
  bytes = 0;
  /** Called at the NOP that ends a frame. */
  onFrameEnd = () => {};
  /** The last arguments of each command that has been sent. @type {Map<number, number[]>} */
  #commands = new Map();
  #command = 0;
  #window = { left: 0, right: 0, bottom: 0, at: 0, row: 0 };

  /** @param {Chip} chip @param {typeof GLASSES.st7789} glass */
  constructor(chip, glass) {
    this.glass = glass;
    this.memory = Buffer.alloc(glass.width * glass.height * 2, 0xa5);
    const [spi, dc, cs] = [chip.spi[1], chip.gpio[8], chip.gpio[9]];
    let [byte, isData, isSending] = [0, false, false];
    dc.addListener((state) => {
      assert(!isSending, "DC changed in the middle of a byte");
      isData = state === GPIOPinState.High;
    });
    const sent = chip.clock.createAlarm(() => {
      isSending = false;
      if (isData || byte !== NOP) this.bytes++;
      if (isData) this.#data(byte);
      else this.#start(byte);
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      if (!isData) {
        assert.equal(cs.value, GPIOPinState.Low, "the panel is not selected");
        assert(spi.clockFrequency <= glass.hertz, "a write cycle is too short");
        // SPO and SPH: the panel samples on the rising edge, so the two must be equal.
        assert([0, 0xc0].includes(spi.readUint32(0) & 0xc0), "the SPI mode is neither 0 nor 3");
      }
      [byte, isSending] = [value, true];
      sent.schedule(8e9 / spi.clockFrequency);
    };
  }

  /** @param {number} command */
  #start(command) {
    if (command === NOP) this.onFrameEnd();
    this.#command = command;
    this.#commands.set(command, []);
    if (command !== 0x2c) return;
    const { width, height, addressing, inversion } = this.glass;
    for (const [code, name] of Object.entries({ 0x11: "SLPOUT", [inversion]: "the inversion", 0x29: "DISPON" })) {
      assert(this.#commands.has(Number(code)), `pixels came before ${name}`);
    }
    assert.deepEqual(this.#commands.get(0x3a), [0x55], "COLMOD is not 16 bits a pixel");
    assert.deepEqual(this.#commands.get(0x36), [addressing], "MADCTL does not suit the glass");
    const [[left, right], [top, bottom]] = [0x2a, 0x2b].map((code) => {
      const bytes = Buffer.from(this.#commands.get(code) ?? []);
      return [bytes.readUint16BE(0), bytes.readUint16BE(2)];
    });
    assert(left <= right && top <= bottom && right < width && bottom < height, "a bad window");
    this.#window = { left: 2 * left, right: 2 * right + 1, bottom, at: 2 * left, row: top };
  }

  /** @param {number} byte */
  #data(byte) {
    if (this.#command !== 0x2c) return void this.#commands.get(this.#command)?.push(byte);
    const window = this.#window;
    if (window.row > window.bottom) assert.fail("more pixels came than the window holds");
    this.memory[window.row * this.glass.width * 2 + window.at] = byte;
    if (window.at++ === window.right) [window.at, window.row] = [window.left, window.row + 1];
  }

  /** Its pixels, row by row, in RGB565 with the high byte first. */
  pixels() {
    return this.memory;
  }
}

/** An XPT2046 on SPI0, under a film whose readings fall from the top left of the ILI9341's picture. */
export class Xpt2046 {
  /** The pixel that is touched. @type {number[] | undefined} */
  finger;
  #readings = 0;

  /** @param {Chip} chip */
  constructor(chip) {
    const spi = chip.spi[0];
    let [shifted, answer] = [0, 0];
    const sent = chip.clock.createAlarm(() => spi.completeTransmit(answer));
    spi.onTransmit = (byte) => {
      assert.equal(chip.gpio[5].value, GPIOPinState.Low, "the touch controller is not selected");
      assert(spi.clockFrequency <= 2e6 && (spi.readUint32(0) & 0xc0) === 0, "its clock is fast, or not of mode 0");
      [answer, shifted] = [shifted >> 8, (shifted << 8) & 0xffff];
      if (byte & 0x80) shifted = this.#convert(byte) << 3;
      sent.schedule(8e9 / spi.clockFrequency);
    };
  }

  /** @param {number} command */
  #convert(command) {
    assert.equal(command & 0x0c, 0, "the reading is not a differential one of 12 bits");
    const channel = (command >> 4) & 7;
    if (channel === 3) return this.finger ? 600 : 2;
    assert([1, 5].includes(channel), "that channel is no axis");
    // A film is noisy, and reads anything while nothing touches it.
    if (!this.finger || ++this.#readings % 7 === 0) return 4095;
    const [x, y] = this.finger.map((pixel) => pixel + 0.5);
    return Math.round(channel === 1 ? 3850 - (x * 3550) / 320 : 3800 - (y * 3550) / 240);
  }
}
