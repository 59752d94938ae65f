//! Perlin noise on an endless lattice, in 32-bit products only.

use super::Dice;

/// Fraction bits of a coordinate and of a result.
pub const BITS: u32 = 12;
const ONE: i32 = 1 << BITS;
const LATTICE: u32 = u32::MAX >> BITS;

/// Smooth noise between about -1 and 1, zero at whole coordinates, with features one unit wide.
/// It repeats only when the coordinates wrap around, after 2^20 units, and without a seam.
#[inline(always)]
pub fn perlin(dice: Dice, x: i32, y: i32) -> i32 {
    blend(edge(dice, x, y, 0), edge(dice, x, y, 1), y & (ONE - 1))
}

/// The value on the top (0) or bottom (1) edge of the lattice square.
#[inline(always)]
fn edge(dice: Dice, x: i32, y: i32, dy: i32) -> i32 {
    let row = dice.within(((y >> BITS) + dy) as u32 & LATTICE);
    let v = (y & (ONE - 1)) - dy * ONE;
    blend(corner(row, x, 0, v), corner(row, x, 1, v), x & (ONE - 1))
}

#[inline(always)]
fn corner(row: Dice, x: i32, dx: i32, v: i32) -> i32 {
    let bits = row.roll(((x >> BITS) + dx) as u32 & LATTICE);
    (i32::from(bits as i8) * ((x & (ONE - 1)) - dx * ONE) + i32::from((bits >> 8) as i8) * v) >> 7
}

/// From `a` to `b` along 6t^5 - 15t^4 + 10t^3, which has no crease at either end.
#[inline(always)]
fn blend(a: i32, b: i32, t: i32) -> i32 {
    let cube = (((t * t) >> 9) * t) >> BITS;
    let fade = (cube * (((t * (6 * t - 15 * ONE)) >> BITS) + 10 * ONE)) >> 15;
    a + (((b - a) * fade) >> BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Purpose;

    #[test]
    fn noise_is_bounded_varied_and_has_no_steps_even_where_coordinates_wrap() {
        let dice = Dice::new(1, 0, Purpose::new('t', 0));
        let at =
            |step: i32| perlin(dice, (i32::MAX - 100_000).wrapping_add(step * 16), 1234 + step);
        let values: Vec<i32> = (0..20_000).map(at).collect();
        assert!(values.iter().all(|value| value.abs() <= ONE));
        assert!(values.iter().any(|&value| value > ONE / 4));
        assert!(values.iter().any(|&value| value < -ONE / 4));
        assert!(values.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 64));
    }
}
