// Counts the cycles of the workloads that are built into the ST7789 firmware:
//
//   node measure.mjs BINARIES FIRMWARE [--profile] SCRIPT...
//
// Each script says in a comment what it aims at: `# At least 30 frames a second`. It is measured
// for a second from its third frame on, and a miss fails: emulated cycles are the same on any host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { Host } from "./host.mjs";
import { Pico } from "./pico.mjs";
import { Profile } from "./program.mjs";

const { values, positionals } = parseArgs({
  options: { profile: { type: "boolean" } },
  allowPositionals: true,
});
const [binaries, firmware, ...scripts] = positionals;

/** The emulated seconds that each workload is measured for. Its script lasts longer. */
const SECONDS = 1;

const [host, pico] = [new Host(binaries, "st7789"), new Pico(`${firmware}.uf2`, "st7789")];

for (const script of scripts) {
  const target = readFileSync(script, "utf8").match(/^# At least ([\d.]+) frames a second/m)?.[1];
  assert(target, `${script} states no frame rate`);
  // The first frames carry out the script's commands, and send the whole picture.
  pico.frame();
  pico.frame();
  pico.ready();
  const profile = values.profile ? new Profile(`${firmware}.elf`) : undefined;
  pico.onInstruction = profile?.count;
  const start = { seconds: pico.seconds, cycles: pico.cycles, misses: pico.misses, frames: pico.readings.length };
  let [frames, most] = [0, 0];
  for (; pico.seconds < start.seconds + SECONDS; frames++) {
    const before = pico.cycles;
    pico.frame();
    pico.ready();
    most = Math.max(most, pico.cycles - before);
  }
  pico.onInstruction = undefined;
  const seconds = pico.seconds - start.seconds;
  const [rate, cycles, end] = [frames / seconds, pico.cycles - start.cycles, start.frames + frames];
  const misses = pico.misses - start.misses;
  pico.settle();
  const bytes = pico.sent[end - 1] - pico.sent[start.frames - 1];
  const ticks = host.repeat(pico, scripts, end).tick - host.repeat(pico, scripts, start.frames).tick;
  assert(ticks >= frames, "a frame had no tick");
  /** @type {(cycles: number) => string} */
  const millions = (cycles) => (cycles / 1e6).toFixed(2);
  console.log(
    `${basename(script, ".silt").padEnd(8)} ${rate.toFixed(1)} frames a second (${rate < Number(target) ? "MISSES" : "meets"} ${target}), ` +
      `${Math.round((100 * ticks) / (60 * seconds))}% speed, ${millions(cycles / frames)} million cycles a frame, ` +
      `${millions(most)} at most, ${Math.round(bytes / frames)} bytes sent, ${Math.round(misses / frames)} misses`,
  );
  if (rate < Number(target)) process.exitCode = 1;
  profile?.print(frames);
  pico.longPress("next");
}
console.log(`stack    ${pico.stack} bytes at most`);
