// A Pico in rp2040js, running a UF2 file a frame at a time.
//
// It notes what the firmware read before each frame and what the panel showed after it, so that
// siltbox-sim can be given the same readings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { ConsoleLogger, GPIOPinState, LogLevel, RP2040 } from "rp2040js";
import { FlashCache, MISS_CYCLES } from "./cache.mjs";
import { Mpu6050, Ssd1306 } from "./i2c.mjs";
import { Hub75, Max7219, Ws2812 } from "./leds.mjs";
import { GLASSES, Tft, Xpt2046 } from "./tft.mjs";

export const FLASH = 0x10000000;
export const RAM = 0x20000000;
const [WATCHDOG, REGULATOR] = [0x40058, 0x40064];
const TIMER = 0x40054;
const TIMERAWL = 0x28;
const BUSY_PIN = 22;
const PINS = { up: 2, down: 18, left: 16, right: 20, use: 3, pen: 15, tool: 17, view: 19, next: 21 };

/** The longest that a frame may take, in emulated nanoseconds, before it counts as a hang. */
const PATIENCE = 6e9;

/** @typedef {keyof typeof PINS} Button */

/** @typedef {import("rp2040js").Simulator["clock"]} Clock */

/** @param {RP2040} chip @param {string} name */
function connect(chip, name) {
  if (name in GLASSES) return new Tft(chip, GLASSES[/** @type {keyof typeof GLASSES} */ (name)]);
  if (name.startsWith("max7219")) return new Max7219(chip, name.endsWith("diamonds"));
  return new ({ ws2812: Ws2812, hub75: Hub75 }[name] ?? Ssd1306)(chip);
}

export class Pico {
  chip = new RP2040();
  cache = new FlashCache(this.chip);
  /** A line for each frame, as `siltbox-sim --readings` takes it. @type {string[]} */
  readings = [];
  /** The CRC-32 of the panel's pixels after each frame. @type {string[]} */
  checksums = [];
  /** The bytes that the panel had by the end of each frame. @type {number[]} */
  sent = [];
  serial = "";
  /** The cycles spent within frames, and the misses of the cache that are among them. */
  cycles = 0;
  misses = 0;
  /** Hears the address and the cycles and the misses of each instruction within a frame. */
  onInstruction = /** @type {((address: number, cycles: number, misses: number) => void) | undefined} */ (undefined);
  #clock = /** @type {Clock} */ (this.chip.clock);
  #lowestStack = Infinity;
  #isBitten = false;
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
    this.uf2 = uf2;
    this.name = panel;
    this.panel = connect(chip, panel);
    if (this.panel instanceof Tft) this.panel.onFrameEnd = () => this.#note();
    this.film = panel === "ili9341" ? new Xpt2046(chip) : undefined;
    this.accelerometer = new Mpu6050(chip);
    this.accelerometer.isPlugged = tilts;
    this.#watchVoltage();
    this.#watchdog.onWatchdogTrigger = () => {
      this.#isBitten = true;
      // It would ring again at once, for ever.
      this.#watchdog.alarm.enable = false;
    };
    chip.uart[0].onByte = (byte) => (this.serial += String.fromCharCode(byte));
    chip.gpio[BUSY_PIN].addListener((state) => (this.#busy = state === GPIOPinState.High));
    Object.values(PINS).forEach((pin) => chip.gpio[pin].setInputValue(true));
    this.hold(held);
    this.#watchTimer();
    // The emulator has no boot ROM, so it starts where the second stage would jump.
    chip.core.VTOR = FLASH + 0x100;
    chip.core.SP = chip.readUint32(FLASH + 0x100);
    this.stackRoom = chip.core.SP - RAM;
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

  get #watchdog() {
    const watchdog = /** @type {unknown} */ (this.chip.peripherals[WATCHDOG]);
    return /** @type {{onWatchdogTrigger(): void, alarm: {enable: boolean}, reason: number, scratchData: Uint32Array}} */ (watchdog);
  }

  /** Above 133 MHz the chip is rated only with 1.15 V, and only up to 200. */
  #watchVoltage() {
    let volts = 1.1;
    this.chip.peripherals[REGULATOR].writeUint32 = (_, value) => (volts = (55 + 5 * ((value >> 4) & 15)) / 100);
    this.chip.addClockListener((hertz) => {
      assert(hertz <= (volts >= 1.15 ? 200e6 : 133e6), `${hertz / 1e6} MHz is too fast for ${volts} V`);
    });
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
      if (polls > 4) this.#clock.tick(20e3);
      return value;
    };
  }

  #step() {
    const { chip, cache } = this;
    const { registers } = chip.core;
    const [address, before] = [registers[15], cache.misses];
    const own = chip.core.executeInstruction();
    const misses = cache.misses - before;
    const cycles = own + misses * MISS_CYCLES;
    this.#clock.tick((cycles * 1e9) / chip.clkSys);
    if (registers[13] < this.#lowestStack) this.#lowestStack = registers[13];
    if (this.#busy) {
      this.cycles += cycles;
      this.misses += misses;
      this.onInstruction?.(address, cycles, misses);
    }
  }

  /** Lets time pass in which only interrupts run. @param {number} millis */
  skip(millis) {
    const [{ core }, clock] = [this.chip, this.#clock];
    for (const end = clock.nanos + millis * 1e6; clock.nanos < end; ) {
      if (core.interruptsUpdated) core.checkForInterrupts();
      if (core.IPSR !== 0) this.#step();
      else clock.tick(Math.min(end - clock.nanos, Math.max(clock.nanosToNextAlarm, 1)));
    }
  }

  /** @param {() => boolean} isDone */
  #run(isDone) {
    for (const deadline = this.#clock.nanos + PATIENCE; !isDone(); this.#step()) {
      assert(this.#lowestStack >= RAM, "the stack overflows");
      if (this.#isBitten || this.#clock.nanos > deadline) {
        const what = this.#isBitten ? "meets the watchdog" : "hangs";
        assert.fail(`the firmware ${what} at 0x${this.chip.core.PC.toString(16)}`);
      }
    }
  }

  /** Waits for the watchdog, and returns the Pico as it starts again. */
  restarted() {
    // Most of the cycles for which it is stuck need not be run.
    for (const deadline = this.seconds + 8; !this.#isBitten; this.#clock.tick(1e6)) {
      assert(this.seconds < deadline, "the watchdog does not bite");
      for (let step = 0; step < 4000; step++) this.#step();
    }
    const next = new Pico(this.uf2, this.name, { tilts: this.accelerometer.isPlugged });
    // The boot ROM uses the last bank.
    next.chip.sram.set(this.chip.sram.subarray(0, 260 * 1024));
    next.#watchdog.scratchData.set(this.#watchdog.scratchData);
    next.#watchdog.reason = this.#watchdog.reason;
    return next;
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
    const down = this.accelerometer.isPlugged ? this.accelerometer.down : [];
    const finger = this.film?.finger ? [`@${this.film.finger}`] : [];
    this.readings.push([this.#millis, buttons, ...down, ...finger].join(" "));
    // The sweep that is under way has rows of the frame before.
    if (this.panel instanceof Hub75) this.skip(4.5);
    if (!(this.panel instanceof Tft)) this.#note();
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
    if ("bytes" in this.panel) this.sent.push(this.panel.bytes);
  }

  /** Goes on until the panel has all frames so far. A screen gets their last pixels during the next. */
  settle() {
    for (const frames = this.readings.length; this.checksums.length < frames; ) this.frame();
  }

  get seconds() {
    return this.chip.clock.nanos / 1e9;
  }

  /** The most bytes that the stack has held. */
  get stack() {
    return RAM + this.stackRoom - this.#lowestStack;
  }
}
