// What the ELF file says of the firmware: whose an address is.

import { execFileSync } from "node:child_process";
import { FLASH, RAM } from "./pico.mjs";

/** @type {(program: string, args: string[], input?: string) => string[]} */
const lines = (program, args, input) =>
  execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 28 }).trimEnd().split("\n");

/** The functions and the tables, by rising address. @param {string} elf */
export function symbols(elf) {
  const rows = lines("nm", ["--demangle", "--numeric-sort", "--defined-only", "--format=sysv", elf]);
  return rows
    .map((row) => row.match(/^(.*?) *\|(\w+)\|[^|]*\| *(?:FUNC|OBJECT)\|(\w+)\|[^|]*\|(.*)$/) ?? [])
    .filter((fields) => fields.length > 0)
    .map(([, name, address, size, section]) => ({ name, address: parseInt(address, 16) & ~1, size: parseInt(size, 16), section }));
}

/** The half words of flash. Those of RAM are counted after them. */
const IN_FLASH = 1 << 20;

/** @param {number} address */
const halfWord = (address) => (address < RAM ? (address - FLASH) >> 1 : IN_FLASH + ((address - RAM) >> 1));

/** Routines that the compiler calls for what the processor cannot do. */
const BUILT_IN = /^(__|compiler_builtins|<\w+ as compiler_builtins|mem(cpy|set|move|cmp))/;

/** Counts cycles by function and by line of source. */
export class Profile {
  /** @param {string} elf */
  constructor(elf) {
    this.elf = elf;
    const own = symbols(elf).filter(({ section }) => [".text", ".shared", ".sand", ".flow"].includes(section));
    this.functions = [{ name: "assembly and the linker's jumps", address: 0, size: 0 }, ...own];
    this.owners = new Uint16Array(2 * IN_FLASH);
    own.forEach(({ address, size }, index) => this.owners.fill(index + 1, halfWord(address), halfWord(address + size)));
    this.misses = new Float64Array(this.functions.length);
    this.builtIn = this.functions.map(({ name }) => BUILT_IN.test(name));
    this.byFunction = new Float64Array(this.functions.length);
    this.bySite = new Float64Array(this.owners.length);
    this.site = 0;
  }

  /** @param {number} address @param {number} cycles @param {number} misses */
  count = (address, cycles, misses) => {
    const index = halfWord(address);
    const owner = this.owners[index];
    // A division or a long product is charged to the line that asked for it.
    if (!this.builtIn[owner]) this.site = index;
    this.byFunction[owner] += cycles;
    this.misses[owner] += misses;
    this.bySite[this.site] += cycles;
  };

  /** The project's innermost function and line at each address in flash that ran, with its cycles. */
  #sources() {
    const sites = [...this.bySite.keys()].filter((index) => index < IN_FLASH && this.bySite[index] > 0);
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
      "misses a frame, by symbol": this.functions.map(({ name }, index) => [name, this.misses[index]]),
      "cycles a frame, by symbol": this.functions.map(({ name }, index) => [name, this.byFunction[index]]),
      "cycles in flash, by function, inlined or not": sources.map(({ name, cycles }) => [name, cycles]),
      "cycles in flash, by line": sources.map(({ line, cycles }) => [line, cycles]),
    };
    for (const [title, rows] of Object.entries(tables)) {
      /** @type {Map<string, number>} */
      const sums = new Map();
      rows.forEach(([key, cycles]) => sums.set(key, (sums.get(key) ?? 0) + cycles));
      console.log(`  ${title}:`);
      for (const [key, cycles] of [...sums].sort((a, b) => b[1] - a[1]).slice(0, 16)) {
        console.log(`  ${Math.round(cycles / frames).toString().padStart(9)}  ${key.slice(0, 120)}`);
      }
    }
  }
}
