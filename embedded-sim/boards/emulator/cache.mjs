// The cache through which an RP2040 reads its flash, and which rp2040js does not have.

/** 16 KB in two ways, with lines of eight bytes. */
const SETS = 1024;

/**
 * The cycles of a miss. The flash takes 8 clocks for the address and the mode, waits 4, and sends a
 * line in 16. The second stage of the boot gives it half of the processor's clock.
 */
export const MISS_CYCLES = 2 * (8 + 4 + 16);

/** Counts the misses of all that a processor fetches and loads. The line used longer ago gives way. */
export class FlashCache {
  misses = 0;
  #newer = new Int32Array(SETS).fill(-1);
  #older = new Int32Array(SETS).fill(-1);

  /** @param {import("rp2040js").RP2040} chip */
  constructor(chip) {
    const { core } = chip;
    core.readUint32 = (address) => chip.readUint32(this.#read(address));
    core.readUint16 = (address) => chip.readUint16(this.#read(address));
    core.readUint8 = (address) => chip.readUint8(this.#read(address));
  }

  /** @param {number} address */
  #read(address) {
    if (address >>> 24 !== 0x10) return address;
    const line = address >>> 3;
    const set = line & (SETS - 1);
    if (this.#newer[set] !== line) {
      if (this.#older[set] !== line) this.misses++;
      this.#older[set] = this.#newer[set];
      this.#newer[set] = line;
    }
    return address;
  }
}
