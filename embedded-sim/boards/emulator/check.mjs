// Runs the firmware, and compares it with the host:
//
//   node check.mjs BINARIES FIRMWARE PANEL pattern               holds a button at the start
//   node check.mjs BINARIES FIRMWARE PANEL play SKIP SCRIPT...   presses buttons in every show
//   node check.mjs BINARIES FIRMWARE PANEL replay SKIP SCRIPT... plays scripts to their ends
//
// BINARIES holds siltbox and siltbox-sim, and FIRMWARE.uf2 and FIRMWARE.elf are the image. The
// scripts are those that are built into it, of which the first SKIP are passed over.

import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { Host } from "./host.mjs";
import { Pico } from "./pico.mjs";

/** @typedef {import("./pico.mjs").Button} Button */

const [binaries, firmware, panel, mode, skip, ...scripts] = process.argv.slice(2);
const host = new Host(binaries, panel);

/** More than a driver sends to wake its panel, which the simulator does not count. */
const SETUP_BYTES = 300;

/** The scene of each show in a round. The toys are sand. */
const SCENES = ["sand", "spheres", "workshop", "dungeon", "ocean"];
const TOYS = ["sand", "sand", "sand"];
const ROUNDS = {
  ws2812: [...TOYS, "spheres"],
  hub75: [...TOYS, ...SCENES],
  max7219: ["sand", "spheres", "sand", "sand"],
  "max7219-diamonds": ["sand", "sand"],
};

/** The most that the firmware lets LEDs take, in mA. */
const SUPPLIES = { ws2812: 200, hub75: 1500 };

/**
 * Checks every frame and the bytes on the bus against the simulator's, every recording, and the stack.
 * @param {Pico} pico
 */
function compare(pico) {
  // The recording of the last show is closed between frames.
  pico.ready();
  pico.settle();
  const { frames, bytes_per_frame: reported } = host.repeat(pico, scripts);
  const setup = pico.sent.length ? pico.sent[frames - 1] - reported * frames : 0;
  assert(-frames < setup && setup < SETUP_BYTES, `the simulator's count is off by ${setup} bytes`);
  const recordings = pico.serial.match(/^siltbox [^]*?^end\n/gm) ?? [];
  host.run("siltbox", "verify", ...recordings.map((text, index) => host.save(`${index}.silt`, text)));
  assert(pico.stack < pico.stackRoom, `the stack took ${pico.stack} bytes, and has ${pico.stackRoom}`);
  const current = "current" in pico.panel ? Math.round(pico.panel.current) : undefined;
  assert(!current || current <= SUPPLIES[/** @type {"hub75"} */ (panel)], `the LEDs took ${current} mA`);
  console.log(
    `${frames} frames as simulated, ${recordings.length} recordings verified, ` +
      `stack ${pico.stack} of ${pico.stackRoom} bytes${current ? `, ${current} mA at most` : ""}`,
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

/** Draws a stroke with an entry of the palette's row, and then one from the open palette. @param {Pico} pico */
function touchScene(pico) {
  const [film, stroke] = [pico.film, [[100, 60], [130, 70], [160, 90]]];
  if (!film) return;
  for (const touches of [[[100, 220]], stroke, [[300, 220]], [[140, 80]], stroke]) {
    for (const finger of [...touches, undefined]) {
      film.finger = finger;
      pico.frame();
    }
  }
}

/** @param {Pico} pico @param {boolean} hasPalette */
function playScene(pico, hasPalette) {
  const { accelerometer } = pico;
  // A touch controller and a HUB75 panel have the pins of two buttons.
  const frame = (/** @type {Button[]} */ ...held) =>
    pico.frame(held.filter((button) => !(["up", "use"].includes(button) && ["ili9341", "hub75"].includes(panel))));
  pico.frame();
  pico.frame([], ["tool"]);
  frame("pen");
  frame("up");
  pico.skip(panel === "hub75" ? 40 : 400);
  accelerometer.down = [-accelerometer.down[0] || 500, 875];
  frame("up", "left");
  frame("down", "use");
  pico.frame(["right"], ["view"]);
  if (hasPalette) touchScene(pico);
  const shows = () => pico.serial.split("\nend\n").length;
  const before = shows();
  pico.frame([], ["next"]);
  pico.frame();
  pico.ready();
  // That has ended a toy, and given a scene its next preset.
  if (shows() === before) pico.longPress("next");
  pico.ready();
}

if (mode === "play") {
  // The accelerometer is optional, so one panel is tried without it.
  const pico = recordingPico(panel !== "ssd1306");
  const scenes = ROUNDS[/** @type {"hub75"} */ (panel)] ?? [...SCENES, ...TOYS];
  scenes.forEach((_, number) => playScene(pico, number < 3));
  const recordings = compare(pico).slice(scripts.length);
  assert.deepEqual(recordings.map((text) => text.match(/^scene (\w+)/m)?.[1]), scenes);
  assert(new Set(pico.checksums).size > scenes.length, "the picture hardly changes");
  assert(!pico.film || /^line water /m.test(recordings[0]), "the finger has drawn no water");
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
  const pico = new Pico(`${firmware}.uf2`, panel, { held: ["tool"] });
  const bytes = () => ("bytes" in pico.panel ? pico.panel.bytes : Infinity);
  pico.idle(150);
  for (let before = -1; bytes() > before || before < 1000; pico.idle(50)) {
    assert(pico.seconds < 5, "no test pattern comes to rest");
    before = bytes();
  }
  const [expected] = host.simulate("--test-pattern").checksums;
  assert.equal(crc32(pico.panel.pixels()), parseInt(expected, 16), "the test pattern differs");
  console.log("the test pattern as simulated");
}
