// A Pico in rp2040js, running a UF2 file a frame at a time.
//
// It notes what the firmware read before each frame and what the panel showed after it, so that
// siltbox-sim can be given the same readings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { ConsoleLogger, GPIOPinState, LogLevel, RP2040 } from "rp2040js";
import { Mpu6050, Ssd1306, St7789 } from "./devices.mjs";

export const FLASH = 0x10000000;
export const CYCLES_PER_SECOND = 125e6;
const RAM_END = 0x20000000 + 264 * 1024;
const TIMER = 0x40054;
const TIMERAWL = 0x28;
const BUSY_PIN = 22;
const PINS = { up: 2, down: 18, left: 16, right: 20, use: 3, pen: 15, tool: 17, view: 19, next: 21 };

/** The longest that a frame may take, in emulated nanoseconds, before it counts as a hang. */
const PATIENCE = 6e9;

/** @typedef {keyof typeof PINS} Button */

export class Pico {
  chip = new RP2040();
  /** A line for each frame, as `siltbox-sim --readings` takes it. @type {string[]} */
  readings = [];
  /** The CRC-32 of the panel's pixels after each frame. @type {string[]} */
  checksums = [];
  /** The bytes that the panel had by the end of each frame. @type {number[]} */
  sent = [];
  serial = "";
  /** The cycles spent within frames. */
  cycles = 0;
  /** Hears the address and the cycles of each instruction within a frame. */
  onInstruction = /** @type {((address: number, cycles: number) => void) | undefined} */ (undefined);
  #lowestStack = RAM_END;
  #busy = false;
  #millis = /** @type {number | undefined} */ (undefined);
  /** @type {Button[]} */
  #held = [];

  /**
   * @param {string} uf2
   * @param {string} panel
   * @param {{held?: Button[], tilts?: boolean}} wiring
   */
  constructor(uf2, panel, { held = [], tilts = false } = {}) {
    const { chip } = this;
    // An error, such as an unaligned read, would be a hard fault on the chip, and throws here.
    chip.logger = new ConsoleLogger(LogLevel.Error, true);
    this.#load(readFileSync(uf2));
    this.panel = panel === "ssd1306" ? new Ssd1306(chip) : new St7789(chip);
    if (this.panel instanceof St7789) this.panel.onFrameEnd = () => this.#note();
    else this.panel.onSettled = () => this.#noteAll();
    this.accelerometer = tilts ? new Mpu6050(chip) : undefined;
    chip.uart[0].onByte = (byte) => (this.serial += String.fromCharCode(byte));
    chip.gpio[BUSY_PIN].addListener((state) => (this.#busy = state === GPIOPinState.High));
    Object.values(PINS).forEach((pin) => chip.gpio[pin].setInputValue(true));
    this.hold(held);
    this.#watchTimer();
    // The emulator has no boot ROM, so it starts where the second stage would jump.
    chip.core.VTOR = FLASH + 0x100;
    chip.core.SP = chip.readUint32(FLASH + 0x100);
    chip.core.PC = chip.readUint32(FLASH + 0x104) & ~1;
  }

  /** Writes the blocks that the boot loader would, and checks what the boot ROM would. @param {Buffer} file */
  #load(file) {
    for (let at = 0; at < file.length; at += 512) {
      const words = [0, 1, 2, 3, 4, 5, 6, 7, 127].map((index) => file.readUint32LE(at + 4 * index));
      const [address] = words.splice(3, 1);
      const expected = [0x0a324655, 0x9e5d5157, 0x2000, 256, at / 512, file.length / 512, 0xe48bff56, 0x0ab16f30];
      assert.deepEqual([...words, address % 256], [...expected, 0], "a bad UF2 block");
      this.chip.flash.set(file.subarray(at + 32, at + 32 + 256), address - FLASH);
    }
    let sum = -1;
    for (const byte of this.chip.flash.subarray(0, 252)) {
      sum ^= byte << 24;
      for (let bit = 0; bit < 8; bit++) sum = (sum << 1) ^ (sum < 0 ? 0x04c11db7 : 0);
    }
    assert.equal(sum >>> 0, this.chip.readUint32(FLASH + 252), "the second stage has a bad checksum");
  }

  /** Notes the time that a frame reads, and hurries through the waits between frames. */
  #watchTimer() {
    const timer = this.chip.peripherals[TIMER];
    const read = timer.readUint32.bind(timer);
    let polls = 0;
    timer.readUint32 = (offset) => {
      const value = read(offset);
      if (offset !== TIMERAWL) return value;
      if (this.#busy) this.#millis ??= Math.floor(value / 1000);
      polls = this.#busy ? 0 : polls + 1;
      if (polls > 4) this.skip(0.02);
      return value;
    };
  }

  /** Lets time pass without running the processor. @param {number} millis */
  skip(millis) {
    /** @type {import("rp2040js").Simulator["clock"]} */ (this.chip.clock).tick(millis * 1e6);
  }

  /** @param {() => boolean} isDone */
  #run(isDone) {
    const { core } = this.chip;
    const clock = /** @type {import("rp2040js").Simulator["clock"]} */ (this.chip.clock);
    const [{ registers }, deadline] = [core, clock.nanos + PATIENCE];
    while (!isDone()) {
      const address = registers[15];
      const cycles = core.executeInstruction();
      clock.tick(cycles * (1e9 / CYCLES_PER_SECOND));
      if (registers[13] < this.#lowestStack) this.#lowestStack = registers[13];
      if (this.#busy) {
        this.cycles += cycles;
        this.onInstruction?.(address, cycles);
      }
      if (clock.nanos > deadline) assert.fail(`the firmware hangs at 0x${address.toString(16)}`);
    }
  }

  /** Runs for a time in which no frame is expected. @param {number} millis */
  idle(millis) {
    const end = this.seconds + millis / 1000;
    this.#run(() => this.seconds >= end);
  }

  /** Runs up to the start of the next frame. */
  ready() {
    this.#run(() => this.#busy);
  }

  /** @param {Button[]} buttons */
  hold(buttons) {
    for (const button of new Set([...buttons, ...this.#held])) {
      const down = buttons.includes(button);
      if (down !== this.#held.includes(button)) this.chip.gpio[PINS[button]].setInputValue(!down);
    }
    this.#held = buttons;
  }

  /**
   * Runs one frame.
   * @param {Button[]} held down while the firmware looks
   * @param {Button[]} tapped pressed and let go before it looks
   */
  frame(held = [], tapped = []) {
    this.ready();
    this.hold([...held, ...tapped]);
    this.hold(held);
    this.#millis = undefined;
    this.#run(() => !this.#busy);
    const buttons = [...held, ...tapped].join("+") || "-";
    this.readings.push([this.#millis, buttons, ...(this.accelerometer?.down ?? [])].join(" "));
  }

  /** Holds a button for long enough, without emulating the wait. @param {Button} button */
  longPress(button) {
    this.frame();
    this.frame([button]);
    this.skip(1000);
    this.frame([button]);
  }

  #note() {
    this.checksums.push(crc32(this.panel.pixels()).toString(16).padStart(8, "0"));
    this.sent.push(this.panel.bytes);
  }

  #noteAll() {
    while (this.checksums.length < this.readings.length) this.#note();
  }

  /** Goes on until the panel has all frames so far. Their last pixels are sent during the next. */
  settle() {
    if (this.panel instanceof St7789) {
      for (const frames = this.readings.length; this.checksums.length < frames; ) this.frame();
    } else {
      this.skip(10);
      this.#noteAll();
    }
  }

  get seconds() {
    return this.chip.clock.nanos / 1e9;
  }

  /** The most bytes that the stack has held. */
  get stack() {
    return RAM_END - this.#lowestStack;
  }
}
