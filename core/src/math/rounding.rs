//! Division to the nearest, alike on both sides of zero.

/// `value / 2^bits`, to the nearest, with halves away from zero. A plain `>>` rounds down, which
/// makes everything drift one way. `bits` is at least 1.
#[inline(always)]
pub(crate) const fn shift_round(value: i32, bits: u32) -> i32 {
    (value + (1 << (bits - 1)) + (value >> 31)) >> bits
}

/// [`shift_round`] for products.
#[inline(always)]
pub(crate) const fn shift_round_wide(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1)) + (value >> 63)) >> bits
}

/// `value / by`, to the nearest, with halves away from zero. `by` is positive.
#[inline]
pub(crate) const fn div_round(value: i64, by: i64) -> i64 {
    (value + if value < 0 { -(by / 2) } else { by / 2 }) / by
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_to_the_nearest_and_the_same_on_both_sides_of_zero() {
        for value in -100..=100 {
            let nearest = (f64::from(value) / 8.0).round() as i64;
            assert_eq!(i64::from(shift_round(value, 3)), nearest);
            assert_eq!(shift_round_wide(value.into(), 3), nearest);
            assert_eq!(div_round(value.into(), 8), nearest);
        }
    }
}
