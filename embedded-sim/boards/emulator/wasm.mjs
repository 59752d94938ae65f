// Runs the WebAssembly build of siltbox-replay on the standard input: `node wasm.mjs MODULE`.

import { readFileSync, writeSync } from "node:fs";

/** @type {(address: number, length: number) => Uint8Array} */
const bytes = (address, length) => new Uint8Array(exports.memory.buffer, address, length);

const host = {
  /** @type {(address: number, length: number) => number} */
  read: (address, length) => readFileSync(0).copy(bytes(address, length)),
  /** @type {(address: number, length: number) => number} */
  write: (address, length) => writeSync(1, bytes(address, length)),
  /** @type {(status: number) => never} */
  exit: (status) => process.exit(status),
};

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
const exports = /** @type {{memory: WebAssembly.Memory, start: () => never}} */ (instance.exports);
exports.start();
