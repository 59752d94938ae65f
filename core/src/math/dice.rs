//! Random draws as hashes of seed, tick, purpose and place, so that the order of work is free.

/// Why a draw is made: a letter for a module and a number, which no two draws in one world share.
/// Recordings depend on both, so a module only ever adds to its list.
#[derive(Clone, Copy)]
pub(crate) struct Purpose(u32);

impl Purpose {
    pub const fn new(module: char, number: u16) -> Self {
        Self((module as u32) << 16 | number as u32)
    }
}

/// The draws of one purpose in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Dice(u32);

impl Dice {
    pub const fn new(seed: u64, tick: u64, purpose: Purpose) -> Self {
        let seeded = mix(mix(seed as u32 ^ 0x5117_b0c5) ^ (seed >> 32) as u32);
        Self(mix(mix(mix(seeded ^ purpose.0) ^ (tick >> 32) as u32).wrapping_add(tick as u32)))
    }

    /// 32 random bits for a place, such as the index of a cell or a body.
    #[inline(always)]
    pub const fn roll(self, place: u32) -> u32 {
        mix(place.wrapping_mul(0x9e37_79b1) ^ self.0)
    }

    /// The dice for one value of an outer coordinate, for places that have several.
    #[inline(always)]
    pub const fn within(self, place: u32) -> Self {
        Self(self.roll(place))
    }

    /// A number below `bound`.
    #[inline]
    pub const fn below(self, place: u32, bound: u32) -> u32 {
        ((self.roll(place) as u64 * bound as u64) >> 32) as u32
    }

    /// A number from `low` to `high`, both included.
    #[inline]
    pub const fn between(self, place: u32, [low, high]: [i32; 2]) -> i32 {
        low + self.below(place, (high - low + 1) as u32) as i32
    }
}

/// Scrambles 32 bits, one to one. The multipliers are those of Wellons's `lowbias32`; 32-bit
/// products take a Cortex-M0+ one cycle.
#[inline(always)]
pub(crate) const fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_is_a_fair_coin_and_unrelated_to_the_next_place_tick_and_seed() {
        let roll = |seed, tick, place| Dice::new(seed, tick, Purpose::new('t', 0)).roll(place);
        let pairs: [&dyn Fn(u32) -> u32; 4] = [
            &|n| roll(0, 0, n),
            &|n| roll(0, 0, n) ^ roll(0, 0, n + 1),
            &|n| roll(0, n.into(), 5) ^ roll(0, u64::from(n) + 1, 5),
            &|n| roll(n.into(), 0, 5) ^ roll(u64::from(n) + 1, 0, 5),
        ];
        for draw in pairs {
            for bit in 0..32 {
                let ones: u32 = (0..10_000).map(|n| draw(n) >> bit & 1).sum();
                // The standard deviation is 50.
                assert!(ones.abs_diff(5_000) < 225, "bit {bit}: {ones}");
            }
        }
    }
}
