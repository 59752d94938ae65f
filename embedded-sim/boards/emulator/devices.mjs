// What is wired to the emulated Pico. Each device decodes the bytes on its bus, takes the time that
// they take, and throws if they break its data sheet's rules.

import assert from "node:assert/strict";
import { GPIOPinState } from "rp2040js";

/** @typedef {import("rp2040js").RP2040} Chip */
/** @typedef {import("rp2040js").RPI2C} I2c */

const NOP = 0x00;

/** An ST7789 on SPI1. Its memory holds pixels as the commands address them. */
export class St7789 {
  static SIDE = 240;
  memory = Buffer.alloc(St7789.SIDE * St7789.SIDE * 2, 0xa5);
  /** Without the NOPs, which are the firmware's own and not a driver's. */
  bytes = 0;
  /** Called at the NOP that ends a frame. */
  onFrameEnd = () => {};
  /** The last arguments of each command that has been sent. @type {Map<number, number[]>} */
  #commands = new Map();
  #command = 0;
  #window = { left: 0, right: 0, bottom: 0, at: 0, row: 0 };

  /** @param {Chip} chip */
  constructor(chip) {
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
        assert(spi.clockFrequency <= 62.5e6, "a write cycle is shorter than 16 ns");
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
    for (const [code, name] of Object.entries({ 0x11: "SLPOUT", 0x21: "INVON", 0x29: "DISPON" })) {
      assert(this.#commands.has(Number(code)), `pixels came before ${name}`);
    }
    assert.deepEqual(this.#commands.get(0x3a), [0x55], "COLMOD is not 16 bits a pixel");
    assert.deepEqual(this.#commands.get(0x36), [0x60], "MADCTL is not RGB, a quarter turned");
    const [[left, right], [top, bottom]] = [0x2a, 0x2b].map((code) => {
      const bytes = Buffer.from(this.#commands.get(code) ?? []);
      return [bytes.readUint16BE(0), bytes.readUint16BE(2)];
    });
    assert(left <= right && top <= bottom && Math.max(right, bottom) < St7789.SIDE, "a bad window");
    this.#window = { left: 2 * left, right: 2 * right + 1, bottom, at: 2 * left, row: top };
  }

  /** @param {number} byte */
  #data(byte) {
    if (this.#command !== 0x2c) return void this.#commands.get(this.#command)?.push(byte);
    const window = this.#window;
    if (window.row > window.bottom) assert.fail("more pixels came than the window holds");
    this.memory[window.row * St7789.SIDE * 2 + window.at] = byte;
    if (window.at++ === window.right) [window.at, window.row] = [window.left, window.row + 1];
  }

  /** Its pixels, row by row, in RGB565 with the high byte first. */
  pixels() {
    return this.memory;
  }
}

/**
 * Puts a device on an I2C bus.
 * @param {Chip} chip
 * @param {I2c} bus
 * @param {number} address
 * @param {{write(byte: number, index: number): void, read?(): number}} device
 */
function attach(chip, bus, address, device) {
  let [index, done] = [0, () => {}];
  const alarm = chip.clock.createAlarm(() => done());
  /** @param {() => void} then */
  const afterByte = (then) => {
    const nanos = ((bus.sclLowPeriod + bus.sclHighPeriod) * 1e9) / chip.clkSys;
    assert(nanos >= 2500, "the I2C clock is above 400 kHz");
    done = then;
    alarm.schedule(9 * nanos);
  };
  bus.onConnect = (wanted) => {
    index = 0;
    afterByte(() => bus.completeConnect(wanted === address));
  };
  bus.onWriteByte = (byte) => {
    device.write(byte, index++);
    afterByte(() => bus.completeWrite(true));
  };
  bus.onReadByte = () => afterByte(() => bus.completeRead(device.read?.() ?? 0xff));
}

/** The bytes that follow those commands of an SSD1306 that have any. */
const ARGUMENTS = new Map([
  ...[0x20, 0x81, 0x8d, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb].map((code) => /** @type {const} */ ([code, 1])),
  [0x21, 2],
  [0x22, 2],
]);

/** An SSD1306 of 128x64 on I2C0. */
export class Ssd1306 {
  memory = Buffer.alloc(1024, 0xa5);
  bytes = 0;
  /** Called before a command, when all earlier pixels have arrived. */
  onSettled = () => {};
  /** @type {Map<number, number[]>} */
  #commands = new Map();
  /** A command and as many of its arguments as have come. @type {number[]} */
  #pending = [];
  #isData = false;
  #at = { column: 0, page: 0 };

  /** @param {Chip} chip */
  constructor(chip) {
    attach(chip, chip.i2c[0], 0x3c, this);
  }

  /** @param {number} byte @param {number} index */
  write(byte, index) {
    // The panel's address went before the first.
    this.bytes += index === 0 ? 2 : 1;
    if (index === 0) this.#isData = byte === 0x40;
    else if (this.#isData) this.#data(byte);
    else this.#command(byte);
  }

  /** @param {number} byte */
  #command(byte) {
    this.onSettled();
    const [code, ...values] = (this.#pending = [...this.#pending, byte]);
    if (values.length < (ARGUMENTS.get(code) ?? 0)) return;
    this.#commands.set(code, values);
    this.#pending = [];
    if (code === 0x21) this.#at.column = values[0];
    if (code === 0x22) this.#at.page = values[0];
  }

  /** @param {number} byte */
  #data(byte) {
    assert(this.#commands.has(0xaf), "the display is off");
    assert.equal(this.#commands.get(0x8d)?.[0], 0x14, "the charge pump is off");
    assert.equal(this.#commands.get(0x20)?.[0], 0, "the addressing is not horizontal");
    const [at, [left, right] = [0, 127]] = [this.#at, this.#commands.get(0x21)];
    this.memory[at.page * 128 + at.column] = byte;
    if (at.column++ === right) [at.column, at.page] = [left, (at.page + 1) % 8];
  }

  /** Its pixels, row by row, eight to a byte from the high bit down. */
  pixels() {
    const rows = Buffer.alloc(1024);
    for (let y = 0; y < 64; y++) {
      for (let x = 0; x < 128; x++) {
        const bit = (this.memory[(y >> 3) * 128 + x] >> (y & 7)) & 1;
        rows[y * 16 + (x >> 3)] |= bit << (7 - (x & 7));
      }
    }
    return rows;
  }
}

/** An MPU-6050 on I2C1. It starts asleep, and then measures nothing. */
export class Mpu6050 {
  /** Which way is down on the panel, in thousandths of g. */
  down = [0, 1000];
  #registers = Buffer.alloc(128);
  #at = 0;

  /** @param {Chip} chip */
  constructor(chip) {
    this.#registers[0x6b] = 0x40;
    attach(chip, chip.i2c[1], 0x68, this);
  }

  /** @param {number} byte @param {number} index */
  write(byte, index) {
    if (index === 0) this.#at = byte;
    else this.#registers[this.#at++] = byte;
  }

  read() {
    if (!(this.#registers[0x6b] & 0x40)) {
      // An axis reads +1 g when it points up. Its X points right on the panel, and its Y up.
      const g = 16384 >> ((this.#registers[0x1c] >> 3) & 3);
      this.#registers.writeInt16BE((-this.down[0] * g) / 1000, 0x3b);
      this.#registers.writeInt16BE((this.down[1] * g) / 1000, 0x3d);
    }
    return this.#registers[this.#at++];
  }
}
