//! How much heat passes between two neighbours in a tick.
//!
//! The flow is their difference times the poorer conductivity, rounded with a dither that all
//! pairs share. It never runs uphill and is at most an eighth of the difference, so no cell
//! overshoots; and every second tick mirrors the one before, so no direction is favoured.

use super::super::cell::Heat;

/// Conductivities are in 2 to this power parts of a difference.
pub const SHARE_BITS: u32 = 12;

/// A smaller difference moves nothing in any tick, so that all can come to rest: 1/32 °C.
pub const LEAST_DIFFERENCE: Heat = 8;

/// Whether a pair exchanges heat in any tick.
#[inline(always)]
pub const fn is_flowing(difference: Heat, conductivity: Heat) -> bool {
    difference.unsigned_abs() >= LEAST_DIFFERENCE as u32 && conductivity != 0
}

/// The rounding of one tick. Any 16 ticks in a row see each one once.
#[derive(Clone, Copy)]
pub struct Dither {
    /// Added to the difference. It offsets `lift` just so that small differences move nothing,
    /// which spares every pair a comparison.
    pub shift: Heat,
    /// Added to the product before it is rounded down: whole eighths of a unit, or their mirror.
    pub lift: Heat,
}

impl Dither {
    pub const fn new(now: u64) -> Self {
        let eighths = (((now >> 1) as u8).reverse_bits() >> 5 ^ 4) as Heat;
        let shift = LEAST_DIFFERENCE - 1 - 2 * eighths;
        let dither = Self { shift, lift: eighths << (SHARE_BITS - 3) };
        if now.is_multiple_of(2) { dither } else { dither.mirrored() }
    }

    /// What gives the same flows when each pair is taken the other way round.
    pub const fn mirrored(self) -> Self {
        Self { shift: -self.shift, lift: (1 << SHARE_BITS) - 1 - self.lift }
    }

    /// The heat that leaves a cell for a later one in the grid, which is `difference` colder.
    #[inline(always)]
    pub const fn flow(self, difference: Heat, conductivity: Heat) -> Heat {
        self.product(difference, conductivity) >> SHARE_BITS
    }

    /// A flow before it is rounded down.
    #[inline(always)]
    pub const fn product(self, difference: Heat, conductivity: Heat) -> Heat {
        difference.wrapping_add(self.shift).wrapping_mul(conductivity).wrapping_add(self.lift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sand::Element;
    use crate::sand::version::{Rules, Rules1};

    fn pairs() -> impl Iterator<Item = (Heat, Heat)> {
        let differences = (-600..600).chain([-966_000, -25_600, 25_600, 966_000]);
        differences.flat_map(|difference| (0..256).map(move |share| (difference, share)))
    }

    fn flows(from: u64, difference: Heat, conductivity: Heat) -> impl Iterator<Item = Heat> {
        (from..from + 16).map(move |now| Dither::new(now).flow(difference, conductivity))
    }

    /// No hash shows this: a world without mild cells is only three times as slow.
    #[test]
    fn common_elements_are_mild_and_ice_is_not() {
        let is_mild = |element: Element| Rules1.kind(Rules1.tag(element.id())).mild_limit != 0;
        assert!(
            [Element::Sand, Element::Water, Element::Stone, Element::Steel].map(is_mild)
                == [true; 4]
        );
        assert!(!is_mild(Element::Ice));
    }

    #[test]
    fn heat_runs_downhill_by_at_most_an_eighth_and_only_where_it_is_said_to_flow() {
        for (difference, conductivity) in pairs() {
            let allowed = (difference / 8).min(0)..=(difference / 8).max(0);
            assert!(flows(0, difference, conductivity).all(|flow| allowed.contains(&flow)));
            let moves = flows(0, difference, conductivity).any(|flow| flow != 0);
            assert_eq!(moves, is_flowing(difference, conductivity), "{difference} {conductivity}");
        }
    }

    #[test]
    fn sixteen_ticks_move_the_exact_share_to_half_a_unit_each_and_the_same_both_ways() {
        for (difference, conductivity) in pairs().filter(|pair| is_flowing(pair.0, pair.1)) {
            let sum: Heat = flows(5, difference, conductivity).sum();
            let exact = f64::from(difference) * f64::from(conductivity) / 4096.0;
            assert!((f64::from(sum) / 16.0 - exact).abs() <= 0.5, "{difference} {conductivity}");
            assert_eq!(flows(1000, -difference, conductivity).sum::<Heat>(), -sum);
        }
    }
}
