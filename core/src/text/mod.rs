//! The words of one line of script, read without allocating.
//!
//! Any white space parts words, letter case does not matter, and `#` starts a comment. Every
//! error says what was found and what would be right.

pub(crate) mod expect;
mod suggest;
#[cfg(test)]
mod tests;

use core::fmt::{self, Display};
use core::ops::RangeInclusive;

use crate::math::Decimal;
use crate::{Error, Rgb, Size};

/// What is left of a line.
#[derive(Clone)]
pub(crate) struct Words<'t> {
    rest: &'t str,
    /// The world's size, which percentages refer to.
    size: Size,
}

/// A word from a script, cut short enough for a message.
pub(crate) struct Found<'t>(pub &'t str);

impl Display for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(24) {
            Some((end, _)) => write!(f, "`{}...`", &self.0[..end]),
            None => write!(f, "`{}`", self.0),
        }
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

impl<'t> Words<'t> {
    pub fn new(line: &'t str, size: Size) -> Self {
        Self { rest: line, size }
    }

    /// The next word. One in double quotes may hold spaces and `#`, and comes without its quotes.
    pub fn next(&mut self) -> Option<&'t str> {
        let rest = self.rest.trim_start_matches(is_space);
        let (word, rest) = match rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            Some(quoted) => quoted,
            None => match rest.find(|c| is_space(c) || c == '#').unwrap_or(rest.len()) {
                0 => return None,
                end => rest.split_at(end),
            },
        };
        self.rest = rest;
        Some(word)
    }

    pub fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }

    /// All that is left before a comment, as one text: the name of a file, quoted or not.
    pub fn rest(mut self) -> &'t str {
        let rest = self.rest.trim_start_matches(is_space);
        if rest.starts_with('"') {
            return self.next().unwrap_or("");
        }
        rest.split('#').next().unwrap_or("").trim_end_matches(is_space)
    }

    /// Refuses words that are left over.
    pub fn finish(&mut self) -> Result<(), Error> {
        match self.next() {
            Some(word) => Err(error!(Syntax, "found {} after the end of the command", Found(word))),
            None => Ok(()),
        }
    }

    /// The next word, which must be there.
    pub fn word(&mut self, what: &str) -> Result<&'t str, Error> {
        self.next().ok_or_else(|| missing(what, self.rest))
    }

    /// The one of `choices` that the next word names.
    pub fn choose<T>(
        &mut self,
        what: &str,
        choices: impl Iterator<Item = T> + Clone,
        name: impl Fn(&T) -> &'static str,
    ) -> Result<T, Error> {
        let word = self.word(what)?;
        let names = || choices.clone().map(|choice| name(&choice));
        choices.clone().find(|choice| name(choice).eq_ignore_ascii_case(word)).ok_or_else(|| {
            suggest::slip(what, word, &mut names())
                .unwrap_or_else(|| suggest::list(what, word, &mut names()))
        })
    }

    /// The refusal of the next word, which is none of `names`, if it looks like a slip for one.
    pub fn slip(
        mut self,
        what: &str,
        mut names: impl Iterator<Item = &'static str>,
    ) -> Option<Error> {
        suggest::slip(what, self.next()?, &mut names)
    }

    /// The one of `names` that the next word is.
    pub fn keyword(
        &mut self,
        what: &str,
        names: impl IntoIterator<Item = &'static str, IntoIter: Clone>,
    ) -> Result<&'static str, Error> {
        self.choose(what, names.into_iter(), |name| name)
    }

    /// The name of the next optional part, or `None` at the end of the line.
    pub fn option(&mut self, names: &[&'static str]) -> Result<Option<&'static str>, Error> {
        if self.is_empty() {
            Ok(None)
        } else {
            self.keyword("option", names.iter().copied()).map(Some)
        }
    }

    pub fn decimal(&mut self, what: &str) -> Result<Decimal, Error> {
        let word = self.word(what)?;
        Decimal::parse(word).ok_or_else(|| not_a_number(what, word))
    }

    /// A number of per cent, with or without its sign.
    pub fn percent(&mut self) -> Result<Decimal, Error> {
        let word = self.word("percentage")?;
        Decimal::parse(word.strip_suffix('%').unwrap_or(word))
            .ok_or_else(|| not_a_number("percentage", word))
    }

    /// A whole number in a range.
    pub fn integer<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: TryFrom<i64> + TryFrom<u64> + PartialOrd + Display,
    {
        let word = self.word(what)?;
        let value = match (word.parse::<u64>(), word.parse::<i64>()) {
            (Ok(value), _) => T::try_from(value).ok(),
            (_, Ok(value)) => T::try_from(value).ok(),
            // `1,000` may be one or a thousand.
            _ => Decimal::parse(word)
                .filter(|value| value.is_whole() && !is_grouped(word))
                .and_then(|value| T::try_from(value.floor()).ok()),
        };
        value
            .filter(|value| range.contains(value))
            .ok_or_else(|| not_whole(what, word, range.start(), range.end()))
    }

    /// A number of exactly `digits` hex digits.
    pub fn hex(&mut self, what: &str, digits: usize) -> Result<u64, Error> {
        let word = self.word(what)?;
        let value =
            word.chars().try_fold(0, |value, c| Some(value << 4 | u64::from(c.to_digit(16)?)));
        value.filter(|_| word.len() == digits).ok_or_else(|| {
            error!(Syntax, "the {what} must be {digits} hex digits, not {}", Found(word))
        })
    }

    /// A colour as `RRGGBB`.
    pub fn color(&mut self) -> Result<Rgb, Error> {
        self.hex("colour", 6).map(|rgb| Rgb::hex(rgb as u32))
    }

    /// A number, or a share of the world's width such as `50%` or `100%-3`.
    pub fn across(&mut self, what: &str) -> Result<Decimal, Error> {
        self.length(what, self.size.width)
    }

    /// A number, or a share of the world's height.
    pub fn down(&mut self, what: &str) -> Result<Decimal, Error> {
        self.length(what, self.size.height)
    }

    /// A number, or a share of the world's shorter side.
    pub fn span(&mut self, what: &str) -> Result<Decimal, Error> {
        self.length(what, self.size.shorter())
    }

    fn length(&mut self, what: &str, side: u32) -> Result<Decimal, Error> {
        let word = self.word(what)?;
        let length = || {
            let Some((percent, offset)) = word.split_once('%') else { return Decimal::parse(word) };
            let share = Decimal::parse(percent)?.billionths().checked_mul(side.into())? / 100;
            let offset = match offset.bytes().next() {
                None => 0,
                Some(b'+' | b'-') => Decimal::parse(offset)?.billionths(),
                Some(_) => return None,
            };
            share.checked_add(offset).map(Decimal::from_billionths)
        };
        length().ok_or_else(|| not_a_number(what, word))
    }
}

fn is_grouped(word: &str) -> bool {
    word.rsplit_once([',', '.']).is_some_and(|(_, tail)| tail == "000")
}

/// `rest` is the end of a line that has no more words.
fn missing(what: &str, rest: &str) -> Error {
    match rest.trim_start_matches(is_space).strip_prefix('#') {
        // Such as a colour or a row of a map, which its author did not mean as a comment.
        Some(text) if text.starts_with(|c| !is_space(c)) => {
            error!(Syntax, "the {what} is missing, because `#` starts a comment")
        }
        _ => error!(Syntax, "the {what} is missing at the end of the line"),
    }
}

fn not_a_number(what: &str, word: &str) -> Error {
    error!(
        Syntax,
        "the {what} must be a number of at most 9 digits before the point, not {}",
        Found(word)
    )
}

fn not_whole(what: &str, word: &str, min: &dyn Display, max: &dyn Display) -> Error {
    error!(Invalid, "the {what} must be a whole number from {min} to {max}, not {}", Found(word))
}

/// Refuses a value outside its range.
pub(crate) fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(error!(
        Invalid,
        "the {what} must be from {} to {}, not {value}",
        range.start(),
        range.end()
    ))
}
