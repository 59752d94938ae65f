// The chip's I2C buses, and the devices on them. Each device decodes the bytes on its bus, takes the
// time that they take, and throws if they break its data sheet's rules.

import assert from "node:assert/strict";

/** @typedef {import("rp2040js").RP2040} Chip */
/** @typedef {import("rp2040js").RPI2C} I2c */

/** Registers of a controller, and the bit that says it has aborted. */
const [DATA_CMD, RAW_INTR_STAT, TX_ABRT_SOURCE] = [0x10, 0x34, 0x80];
const TX_ABRT = 1 << 6;

/** A device that can be unplugged, and can hold the clock down for ever. */
class Device {
  isPlugged = true;
  hangs = false;

  /** @type {(byte: number, index: number) => void} */
  write() {}

  read() {
    return 0xff;
  }
}

/**
 * After an abort the chip drops all commands until IC_CLR_TX_ABRT is read, and reading the cause
 * does not clear that. rp2040js has neither rule.
 * @param {I2c} bus
 */
function keepAborts(bus) {
  const [read, write] = [bus.readUint32.bind(bus), bus.writeUint32.bind(bus)];
  bus.readUint32 = (offset) => (offset === TX_ABRT_SOURCE ? bus.abortSource : read(offset));
  bus.writeUint32 = (offset, value) => {
    if (offset !== DATA_CMD || !(read(RAW_INTR_STAT) & TX_ABRT)) write(offset, value);
  };
}

/**
 * Puts a device on an I2C bus.
 * @param {Chip} chip
 * @param {I2c} bus
 * @param {number} address
 * @param {Device} device
 */
function attach(chip, bus, address, device) {
  keepAborts(bus);
  let [index, done] = [0, () => {}];
  const alarm = chip.clock.createAlarm(() => done());
  /** @param {() => void} then */
  const afterByte = (then) => {
    const nanos = ((bus.sclLowPeriod + bus.sclHighPeriod) * 1e9) / chip.clkSys;
    assert(nanos >= 2500, "the I2C clock is above 400 kHz");
    done = then;
    if (!device.hangs) alarm.schedule(9 * nanos);
  };
  bus.onConnect = (wanted) => {
    index = 0;
    afterByte(() => bus.completeConnect(device.isPlugged && wanted === address));
  };
  bus.onWriteByte = (byte) => {
    device.write(byte, index++);
    afterByte(() => bus.completeWrite(true));
  };
  bus.onReadByte = () => afterByte(() => bus.completeRead(device.read()));
}

/** The bytes that follow those commands of an SSD1306 that have any. */
const ARGUMENTS = new Map([
  ...[0x20, 0x81, 0x8d, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb].map((code) => /** @type {const} */ ([code, 1])),
  [0x21, 2],
  [0x22, 2],
]);

/** An SSD1306 of 128x64 on I2C0. */
export class Ssd1306 extends Device {
  memory = Buffer.alloc(1024, 0xa5);
  bytes = 0;
  /** @type {Map<number, number[]>} */
  #commands = new Map();
  /** A command and as many of its arguments as have come. @type {number[]} */
  #pending = [];
  #isData = false;
  #at = { column: 0, page: 0 };

  /** @param {Chip} chip */
  constructor(chip) {
    super();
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
export class Mpu6050 extends Device {
  /** Which way is down on the panel, in thousandths of g. */
  down = [0, 1000];
  #registers = Buffer.alloc(128);
  #at = 0;

  /** @param {Chip} chip */
  constructor(chip) {
    super();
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
