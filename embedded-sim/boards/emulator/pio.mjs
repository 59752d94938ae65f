// Runs the first state machine of PIO0 by the chip's clock. rp2040js has its instructions, but
// neither its divider nor its delays take any time there.

import assert from "node:assert/strict";

/** The function of a pin that gives it to PIO0. */
const PIO0 = 6;

/**
 * @param {import("rp2040js").RP2040} chip
 * @param {number[]} pins those that it has to drive
 * @param {(values: number) => void} onPins hears all pins, whenever one changes
 */
export function runPio(chip, pins, onPins) {
  const [pio] = chip.pio;
  const [machine] = pio.machines;
  let [values, counted, isDue] = [0, 0, false];
  const next = () => {
    if (pio.pinValues !== values) onPins((values = pio.pinValues));
    isDue = !machine.waiting;
    if (!isDue) return;
    const divider = machine.clockDivInt + machine.clockDivFrac / 256;
    alarm.schedule(((machine.cycles - counted) * divider * 1e9) / chip.clkSys);
    counted = machine.cycles;
  };
  const alarm = chip.clock.createAlarm(() => {
    const before = machine.pc;
    machine.step();
    // A `jmp x--` to itself only waits.
    if (machine.pc === before && (pio.instructions[before] & 0xe0e0) === 0x0040) {
      [machine.cycles, machine.x] = [machine.cycles + machine.x * (1 + delayOf(before)), 0];
    }
    next();
  });
  /** @param {number} address */
  const delayOf = (address) => (pio.instructions[address] >> 8) & (31 >> machine.sidesetCount);
  pio.run = () => {
    for (const pin of pins) {
      assert(chip.gpio[pin].functionSelect === PIO0 && chip.gpio[pin].outputEnable, `GP${pin} is not driven`);
    }
    counted = machine.cycles;
    next();
  };
  const write = machine.writeFIFO.bind(machine);
  machine.writeFIFO = (word) => {
    write(word);
    if (machine.enabled && !isDue) next();
  };
}
