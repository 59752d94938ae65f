// Bounds the stack of a Cortex-M program from its code, and fails if there is less room than that:
//
//   node stack.mjs PROGRAM
//
// A call through a pointer is taken to reach the deepest function that no call names, once.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { stackRoom } from "./program.mjs";

const program = process.argv[2];
const listing = execFileSync("llvm-objdump", ["-d", "--no-show-raw-insn", program], {
  encoding: "utf8",
  maxBuffer: 1 << 28,
});

// A label that starts with `$` marks data or code within a function.
const bodies = listing.split(/^(?=[0-9a-f]+ <[^$])/m).slice(1);
const functions = new Map(
  bodies.map((body) => {
    /** @type {(pattern: RegExp) => string[]} */
    const all = (pattern) => [...body.matchAll(pattern)].map((match) => match[1]);
    const pushed = all(/\tpush(?:\.w)?\s+\{(.*)\}/g).map((list) => 4 * list.split(",").length);
    const reserved = all(/\t(?:sub(?:\.w|w)?\s+sp, (?:sp, )?#|str\s+\w+, \[sp, #-)(\w+)/g).map(Number);
    const frame = [...pushed, ...reserved].reduce((sum, bytes) => sum + bytes, 0);
    const calls = all(/\t(?:bl|b|b\.w)\s+(0x[0-9a-f]+)/g).map(Number);
    const name = body.slice(body.indexOf("<") + 1, body.indexOf(">:"));
    return [parseInt(body, 16), { name, frame, calls, isIndirect: /\tblx\s/.test(body) }];
  }),
);

const named = new Set([...functions.values()].flatMap(({ calls }) => calls));
const [reset] = [...functions].find(([, { name }]) => /^(Reset|_+stext)$/.test(name)) ?? [];
const pointed = [...functions.keys()].filter((address) => !named.has(address) && address !== reset);

/** @type {(address: number, path: number[], beyond: number) => number} */
function depth(address, path, beyond) {
  const found = functions.get(address);
  if (!found || path.includes(address)) return 0;
  const callees = [...new Set(found.calls)].map((callee) => depth(callee, [...path, address], beyond));
  return found.frame + Math.max(found.isIndirect ? beyond : 0, ...callees);
}

assert(reset, "the program has no reset handler");
const needed = depth(reset, [], Math.max(0, ...pointed.map((address) => depth(address, [], 0))));
const room = stackRoom(program);
console.log(`stack at most ${needed} of ${room} bytes`);
assert(needed > 0 && needed <= room, "the stack does not fit");
