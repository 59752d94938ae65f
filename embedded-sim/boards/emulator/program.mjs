// What the ELF file says of the firmware: where its memory goes, and whose an address is.

import { execFileSync } from "node:child_process";
import { FLASH } from "./pico.mjs";

/** @type {(program: string, args: string[], input?: string) => string[]} */
const lines = (program, args, input) =>
  execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 28 }).trimEnd().split("\n");

/** @param {string} elf */
function symbols(elf) {
  return lines("nm", ["--demangle", "--numeric-sort", "--defined-only", elf])
    .map((line) => ({ address: parseInt(line, 16), name: line.slice(11) }))
    .filter(({ name }) => !name.startsWith("$"));
}

/** The bytes of RAM that are left for the stack. @param {string} elf */
export function stackRoom(elf) {
  const all = new Map(symbols(elf).map(({ name, address }) => [name, address]));
  return Number(all.get("_stack_start")) - Number(all.get("__sheap"));
}

/** Routines that the compiler calls for what the processor cannot do. */
const BUILT_IN = /^(__|compiler_builtins|<\w+ as compiler_builtins|mem(cpy|set|move|cmp))/;

/** Counts cycles by function and by line of source. */
export class Profile {
  /** @param {string} elf */
  constructor(elf) {
    this.elf = elf;
    this.functions = symbols(elf).filter(({ address }) => address >> 24 === FLASH >> 24);
    // By half words of flash.
    this.owners = new Uint16Array(1 << 20);
    this.functions.forEach(({ address }, index) => {
      const end = this.functions[index + 1]?.address ?? address;
      this.owners.fill(index, (address - FLASH) >> 1, (end - FLASH) >> 1);
    });
    this.builtIn = this.functions.map(({ name }) => BUILT_IN.test(name));
    this.byFunction = new Float64Array(this.functions.length);
    this.bySite = new Float64Array(this.owners.length);
    this.site = 0;
  }

  /** @param {number} address @param {number} cycles */
  count = (address, cycles) => {
    const index = (address - FLASH) >> 1;
    const owner = this.owners[index];
    // A division or a long product is charged to the line that asked for it.
    if (!this.builtIn[owner]) this.site = index;
    this.byFunction[owner] += cycles;
    this.bySite[this.site] += cycles;
  };

  /** The project's innermost function and line at each address that ran, with its cycles. */
  #sources() {
    const sites = [...this.bySite.keys()].filter((index) => this.bySite[index] > 0);
    const addresses = sites.map((index) => (FLASH + 2 * index).toString(16)).join("\n");
    const text = lines("addr2line", ["-aifCpe", this.elf], addresses).join("\n");
    return text.split(/^0x\w+: /m).slice(1).map((stack, index) => {
      const frames = stack.split("\n").map((frame) => frame.replace(" (inlined by) ", ""));
      const own = frames.find((frame) => !/\/rustc\/|\/rustlib\/|\/registry\/|^$/.test(frame)) ?? frames[0];
      const [name, place = ""] = own.split(" at ");
      const line = place.replace(/.*\/src\//, "").replace(/ \(.*/, "");
      return { name: `${line.split(":")[0]} ${name.replace(/<.*>$/, "")}`, line, cycles: this.bySite[sites[index]] };
    });
  }

  /** Prints the costliest of each kind. @param {number} frames */
  print(frames) {
    const sources = this.#sources();
    /** @type {Record<string, [string, number][]>} */
    const tables = {
      symbol: this.functions.map(({ name }, index) => [name, this.byFunction[index]]),
      "function, inlined or not": sources.map(({ name, cycles }) => [name, cycles]),
      line: sources.map(({ line, cycles }) => [line, cycles]),
    };
    for (const [title, rows] of Object.entries(tables)) {
      /** @type {Map<string, number>} */
      const sums = new Map();
      rows.forEach(([key, cycles]) => sums.set(key, (sums.get(key) ?? 0) + cycles));
      console.log(`  cycles a frame, by ${title}:`);
      for (const [key, cycles] of [...sums].sort((a, b) => b[1] - a[1]).slice(0, 16)) {
        console.log(`  ${Math.round(cycles / frames).toString().padStart(9)}  ${key.slice(0, 120)}`);
      }
    }
  }
}
