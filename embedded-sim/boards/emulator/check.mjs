// Runs the firmware, and compares it with the host:
//
//   node check.mjs BINARIES FIRMWARE PANEL pattern               holds a button at the start
//   node check.mjs BINARIES FIRMWARE PANEL play SKIP SCRIPT...   presses buttons in all five scenes
//   node check.mjs BINARIES FIRMWARE PANEL replay SKIP SCRIPT... plays scripts to their ends
//
// BINARIES holds siltbox and siltbox-sim, and FIRMWARE.uf2 and FIRMWARE.elf are the image. The
// scripts are those that are built into it, of which the first SKIP are passed over.

import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { Host } from "./host.mjs";
import { Pico } from "./pico.mjs";
import { stackRoom } from "./program.mjs";

const [binaries, firmware, panel, mode, skip, ...scripts] = process.argv.slice(2);
const host = new Host(binaries, panel);

/** More than a driver sends to wake its panel, which the simulator does not count. */
const SETUP_BYTES = 100;

/**
 * Checks every frame and the bytes on the bus against the simulator's, every recording, and the stack.
 * @param {Pico} pico
 */
function compare(pico) {
  // The recording of the last show is closed between frames.
  pico.ready();
  pico.settle();
  const { frames, bytes_per_frame: reported } = host.repeat(pico, scripts);
  const setup = pico.sent[frames - 1] - reported * frames;
  assert(-frames < setup && setup < SETUP_BYTES, `the simulator's count is off by ${setup} bytes`);
  const recordings = pico.serial.match(/^siltbox [^]*?^end\n/gm) ?? [];
  host.run("siltbox", "verify", ...recordings.map((text, index) => host.save(`${index}.silt`, text)));
  const room = stackRoom(`${firmware}.elf`);
  assert(pico.stack < room, `the stack took ${pico.stack} bytes, and has ${room}`);
  console.log(
    `${frames} frames as simulated, ${recordings.length} recordings verified, ` +
      `stack ${pico.stack} of ${room} bytes`,
  );
  return recordings;
}

/** A Pico that streams its recordings, at the first show that matters. @param {boolean} tilts */
function recordingPico(tilts) {
  const pico = new Pico(`${firmware}.uf2`, panel, { held: ["pen"], tilts });
  for (let show = 0; show < Number(skip); show++) pico.longPress("next");
  pico.ready();
  return pico;
}

/** @param {Pico} pico */
function playScene(pico) {
  const { accelerometer } = pico;
  pico.frame();
  pico.frame([], ["tool"]);
  pico.frame(["pen"]);
  pico.frame(["up"]);
  pico.skip(400);
  if (accelerometer) accelerometer.down = [-accelerometer.down[0] || 500, 875];
  pico.frame(["up", "left"]);
  pico.frame(["down", "use"]);
  pico.frame(["right"], ["view"]);
  pico.frame([], ["next"]);
  pico.frame();
  pico.longPress("next");
}

if (mode === "play") {
  // The accelerometer is optional, so one panel is tried with it and one without.
  const pico = recordingPico(panel === "st7789");
  const scenes = ["sand", "spheres", "workshop", "dungeon", "ocean"];
  scenes.forEach(() => playScene(pico));
  const recordings = compare(pico).slice(scripts.length);
  assert.deepEqual(recordings.map((text) => text.match(/^scene (\w+)/m)?.[1]), scenes);
  assert(new Set(pico.checksums).size > 2 * scenes.length, "the picture hardly changes");
} else if (mode === "replay") {
  const pico = recordingPico(false);
  for (const script of scripts.slice(Number(skip))) {
    const { hash, tick } = JSON.parse(host.run("siltbox", "run", "--json", script));
    const [start, last] = [pico.serial.lastIndexOf("siltbox "), pico.readings.length + tick + 2];
    while (!pico.serial.includes(`expect hash ${hash}`, start)) {
      assert(pico.readings.length < last, `${script} does not end with the host's hash ${hash}`);
      pico.frame();
      // So that every frame has as many ticks as it may.
      pico.skip(200);
    }
    pico.longPress("next");
    pico.ready();
  }
  compare(pico);
} else {
  assert.equal(mode, "pattern");
  const pico = new Pico(`${firmware}.uf2`, panel, { held: ["use"] });
  for (let before = -1; pico.panel.bytes > before || before < 1000; pico.idle(100)) {
    assert(pico.seconds < 5, "no test pattern comes to rest");
    before = pico.panel.bytes;
  }
  const [expected] = host.simulate("--test-pattern").checksums;
  assert.equal(crc32(pico.panel.pixels()), parseInt(expected, 16), "the test pattern differs");
  console.log("the test pattern as simulated");
}
