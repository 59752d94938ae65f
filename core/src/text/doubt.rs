//! Words that rules 1 takes in a way that their author may not have meant.
//!
//! Scripts have pinned hashes of those readings, so they stay, with a warning. Later rules refuse
//! such a word, or read it as it was meant.

use crate::Error;
use crate::math::Decimal;

/// What is in doubt on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// A number such as `1,200`, by its digits without the comma.
    Comma(i32),
    /// A name of one word in typographic quotes, which become a part of it.
    Quotes,
}

impl Doubt {
    /// The doubt about a number whose comma may as well mark thousands as decimals.
    pub fn of_number(text: &str, value: Decimal) -> Option<Self> {
        let (whole, fraction) = text.trim_start_matches(['-', '\u{2212}', '+']).split_once(',')?;
        let is_grouped = matches!(whole.as_bytes(), [b'1'..=b'9', more @ ..] if more.len() < 3)
            && fraction.len() == 3
            && fraction.bytes().all(|digit| digit.is_ascii_digit());
        is_grouped.then(|| Self::Comma((value.billionths() / 1_000_000) as i32))
    }

    fn told(self, is_refused: bool) -> Error {
        let Self::Comma(digits) = self else {
            return error!(Syntax, "the typographic quotes become a part of the name; use \"");
        };
        let (whole, fraction) = (digits / 1000, digits.unsigned_abs() % 1000);
        let decimal = Decimal::thousandths(digits.into());
        match is_refused {
            true => {
                error!(Syntax, "`{whole},{fraction:03}` is ambiguous: write {digits} or {decimal}")
            }
            false => error!(
                Syntax,
                "`{whole},{fraction:03}` is ambiguous, and is read as {decimal}: write {digits} or {decimal}"
            ),
        }
    }

    pub fn warning(self) -> Error {
        self.told(false)
    }

    pub fn refusal(self) -> Error {
        self.told(true)
    }
}
