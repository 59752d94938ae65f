// The host's siltbox and siltbox-sim, which say what the firmware should have done.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export class Host {
  #folder = mkdtempSync(join(tmpdir(), "siltbox-"));

  /** @param {string} binaries their folder @param {string} panel */
  constructor(binaries, panel) {
    this.binaries = binaries;
    this.panel = panel;
    process.on("exit", () => rmSync(this.#folder, { recursive: true }));
  }

  /** The output of a program that must succeed. @param {string} program @param {string[]} args */
  run(program, ...args) {
    return execFileSync(join(this.binaries, program), args, { encoding: "utf8" });
  }

  /** Writes a temporary file, a byte for each character. @param {string} name @param {string} text */
  save(name, text) {
    writeFileSync(join(this.#folder, name), text, "latin1");
    return join(this.#folder, name);
  }

  /**
   * @param {string[]} args
   * @returns {{checksums: string[], frames: number, tick: number, bytes_per_frame: number}}
   */
  simulate(...args) {
    const file = join(this.#folder, "checksums");
    const display = ["--display", this.panel, ...(this.panel === "ili9341" ? ["--palette"] : [])];
    const report = this.run("siltbox-sim", ...display, "--json", "--checksums", file, ...args);
    return { ...JSON.parse(report), checksums: readFileSync(file, "utf8").trimEnd().split("\n") };
  }

  /**
   * Gives the simulator the readings of a Pico's first frames, and checks that each shows the same.
   * @param {import("./pico.mjs").Pico} pico
   * @param {string[]} scripts those that are built into its firmware
   */
  repeat(pico, scripts, frames = Math.min(pico.readings.length, pico.checksums.length)) {
    const readings = this.save("readings", pico.readings.slice(0, frames).join("\n"));
    const start = this.panel === "max7219" ? ["--scene", "hourglass"] : [];
    const report = this.simulate("--readings", readings, ...start, ...scripts);
    assert.equal(report.frames, frames);
    const wrong = report.checksums.findIndex((checksum, frame) => checksum !== pico.checksums[frame]);
    assert.equal(wrong, -1, `frame ${wrong} differs from the simulator's`);
    return report;
  }
}
