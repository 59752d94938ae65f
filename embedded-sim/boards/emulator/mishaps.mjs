// Makes things go wrong for the SSD1306 firmware, and checks that it tells the cause and goes on:
//
//   node mishaps.mjs BINARIES FIRMWARE

import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { Host } from "./host.mjs";
import { Ssd1306 } from "./i2c.mjs";
import { Pico, RAM } from "./pico.mjs";
import { symbols } from "./program.mjs";

const [binaries, firmware] = process.argv.slice(2);
const host = new Host(binaries, "ssd1306");
const HARD_FAULT = 3;

/** @param {Pico} pico */
function oled(pico) {
  assert(pico.panel instanceof Ssd1306);
  return pico.panel;
}

/** Calls the panic of an index that is out of bounds, as if from some line. @param {Pico} pico */
function panic({ chip }) {
  const [file, name, place] = ["core/src/sand/grid.rs", RAM, RAM + 32];
  chip.sram.set(Buffer.from(file), name - RAM);
  [name, file.length, 77, 1].forEach((word, index) => chip.writeUint32(place + 4 * index, word));
  chip.core.registers.set([9, 4, place]);
  chip.core.PC = Number(symbols(`${firmware}.elf`).find(({ name }) => name.includes("panic_bounds_check"))?.address);
}

/** What goes wrong, the message that has to follow, and the show that has to follow that. */
const MISHAPS = /** @type {[(pico: Pico) => void, RegExp, string][]} */ ([
  [panic, /a panic in sand\/grid.rs at line 77: index out of bounds: the len is 4 but the index is 9/, "spheres"],
  [({ chip }) => chip.core.exceptionEntry(HARD_FAULT), /a hard fault at address 0x10\w{6}/, "spheres"],
  [(pico) => (pico.accelerometer.hangs = true), /the accelerometer's bus hung/, "sand"],
  [(pico) => (oled(pico).hangs = true), /the panel's bus hung/, "spheres"],
]);

for (const [cause, message, scene] of MISHAPS) {
  const first = new Pico(`${firmware}.uf2`, "ssd1306", { tilts: true });
  first.frame();
  first.ready();
  cause(first);
  const pico = first.restarted();
  pico.hold(["pen"]);
  pico.idle(400);
  const [, told = ""] = pico.serial.match(/^# (Restarted: .*)\n$/) ?? [];
  assert.match(told, message);
  const [expected] = host.simulate("--message", told).checksums;
  assert.equal(crc32(pico.panel.pixels()), parseInt(expected, 16), `the panel does not say: ${told}`);
  pico.hold(["pen", "use"]);
  pico.ready();
  assert.match(pico.serial, new RegExp(`^scene ${scene}$`, "m"));
}

// Neither device is there at first. Then the panel is plugged in, and out again.
const pico = new Pico(`${firmware}.uf2`, "ssd1306");
for (const [isPlugged, reports] of /** @type {const} */ ([[false, 1], [true, 1], [false, 2]])) {
  oled(pico).isPlugged = isPlugged;
  for (let frame = 0; frame < 3; frame++) pico.frame();
  pico.ready();
  assert.equal(pico.serial.match(/^# No SSD1306 answers/gm)?.length, reports);
  if (isPlugged) {
    const { checksums } = host.simulate("--readings", host.save("readings", pico.readings.join("\n")));
    assert.equal(pico.checksums.at(-1), checksums.at(-1), "the panel has not caught up");
  }
}
console.log(`${MISHAPS.length} mishaps told on the panel, and a missing panel on the serial port`);
