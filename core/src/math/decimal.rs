//! Numbers as scripts write them. A command holds these, so its line says exactly what it does.

use core::fmt;

use super::{div_round, shift_round_wide};

const ONE: i64 = 1_000_000_000;

/// A number with nine decimals, between about -9.2e9 and 9.2e9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Decimal(i64);

impl Decimal {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(ONE);

    pub const fn whole(value: i32) -> Self {
        Self(value as i64 * ONE)
    }

    pub const fn thousandths(value: i64) -> Self {
        Self(value.saturating_mul(1_000_000))
    }

    pub const fn from_billionths(value: i64) -> Self {
        Self(value)
    }

    pub const fn billionths(self) -> i64 {
        self.0
    }

    /// A fixed-point value with `fraction` bits (1 to 40), to three decimals.
    pub const fn from_bits(bits: i64, fraction: u32) -> Self {
        Self::thousandths(shift_round_wide(bits.saturating_mul(1000), fraction))
    }

    /// The nearest fixed-point value with `fraction` bits (at most 32). It saturates.
    pub const fn to_bits(self, fraction: u32) -> i64 {
        (self.0 / ONE)
            .saturating_mul(1 << fraction)
            .saturating_add(div_round((self.0 % ONE) << fraction, ONE))
    }

    /// The whole number at or below it.
    pub const fn floor(self) -> i64 {
        self.0.div_euclid(ONE)
    }

    pub const fn is_whole(self) -> bool {
        self.0 % ONE == 0
    }

    /// Reads forms such as `-12`, `0.5`, `.5`, `0,5` and `1e-3`. Further decimals are rounded.
    pub fn parse(text: &str) -> Option<Self> {
        let negative = text.starts_with(['-', '\u{2212}']);
        let text = text.strip_prefix(['-', '\u{2212}', '+']).unwrap_or(text);
        let (digits, exponent) = match text.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
            None => (text, 0),
        };
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        // How many of the digits are worth a billionth or more.
        let mut kept = i32::try_from(whole.len()).ok()?.checked_add(i32::from(exponent) + 9)?;
        let mut value: i64 = 0;
        for digit in whole.chars().chain(fraction.chars()) {
            let digit = i64::from(digit.to_digit(10)?);
            match kept {
                1.. => value = value.checked_mul(10)?.checked_add(digit)?,
                0 => value = value.checked_add(i64::from(digit >= 5))?,
                _ => {}
            }
            kept = kept.saturating_sub(1);
        }
        for _ in 0..kept {
            value = value.checked_mul(10)?;
        }
        Some(Self(if negative { -value } else { value }))
    }
}

impl fmt::Display for Decimal {
    /// With no trailing zeros, or cut to exactly the decimals that a precision asks for.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let (mut fraction, mut digits) = ((size % ONE as u64) as u32, 9);
        while f.precision().map_or(digits > 0 && fraction % 10 == 0, |wanted| digits > wanted) {
            (fraction, digits) = (fraction / 10, digits - 1);
        }
        write!(f, "{}{}", if self.0 < 0 { "-" } else { "" }, size / ONE as u64)?;
        if digits > 0 {
            write!(f, ".{fraction:0digits$}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_and_programs_write_them() {
        for (text, printed) in [
            ("-12", "-12"),
            ("+.50", "0.5"),
            ("0,25", "0.25"),
            ("3.", "3"),
            ("1e-05", "0.00001"),
            ("2.5E+3", "2500"),
            ("0.30000000000000004", "0.3"),
            ("-0.9999999996", "-1"),
            ("6e-17", "0"),
            ("4.9e-10", "0"),
            ("5e-10", "0.000000001"),
            ("\u{2212}7", "-7"),
        ] {
            assert_eq!(Decimal::parse(text).unwrap().to_string(), printed);
        }
        for text in ["", "-", ".", "1.2.3", "nan", "inf", "1e", "1e10", "99999999999", "0x10"] {
            assert_eq!(Decimal::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_precision_cuts_or_pads_the_decimals() {
        let (long, short) = (Decimal::thousandths(-12_345), Decimal::whole(7));
        assert_eq!(format!("{long:.0} {long:.2} {short:.0} {short:.3}"), "-12 -12.34 7 7.000");
    }

    #[test]
    fn what_is_too_large_saturates_on_both_sides() {
        for sign in [1, -1] {
            assert_eq!(Decimal::whole(sign * 40_000).to_cells(), crate::Cells::MAX * sign);
            assert_eq!(Decimal(i64::from(sign) * i64::MAX).to_bits(32) / i64::MAX, i64::from(sign));
        }
    }

    proptest::proptest! {
        #[test]
        fn conversions_agree_with_floats(billionths in -30_000 * ONE..30_000 * ONE, bits in 1u32..=32) {
            let (number, exact) = (Decimal(billionths), billionths as f64 / 1e9);
            let scale = f64::from(bits).exp2();
            assert!((number.to_bits(bits) as f64 - exact * scale).abs() < 0.55);
            assert!((number.to_cells().to_num::<f64>() - exact).abs() < 1e-5);
            assert!((Decimal::from(number.to_cells()).0 as f64 / 1e9 - exact).abs() < 0.00051);
            assert_eq!(number.floor(), exact.floor() as i64);
            assert_eq!(number.is_whole(), exact.fract() == 0.0);
        }

        #[test]
        fn a_printed_number_reads_back_as_itself(value in -i64::MAX..=i64::MAX) {
            assert_eq!(Decimal::parse(&Decimal(value).to_string()), Some(Decimal(value)));
        }
    }
}
