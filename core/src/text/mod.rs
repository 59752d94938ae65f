//! The words of one line of script, read without allocating.
//!
//! Any white space parts words, letter case does not matter, and `#` starts a comment. Every
//! error says what was found and what would be right.

mod doubt;
pub(crate) mod expect;
mod suggest;
#[cfg(test)]
mod tests;

use core::fmt::{self, Display};
use core::ops::RangeInclusive;

pub(crate) use self::doubt::Doubt;
use crate::math::Decimal;
use crate::{Error, Rgb, Size};

/// The most bytes on one line of a script.
pub const MAX_LINE: usize = 65_536;

/// What is left of a line.
#[derive(Clone)]
pub(crate) struct Words<'t> {
    rest: &'t str,
    /// The world's size, which percentages refer to.
    size: Size,
    /// Whether doubtful words are read as rules 1 reads them.
    is_lenient: bool,
    /// The first such word so far.
    pub doubt: Option<Doubt>,
    /// The number of the line in its script, or zero if that is not known.
    pub line: u32,
}

/// The double quotes that word processors and phones put in place of straight ones.
const CURLY: [char; 3] = ['\u{201c}', '\u{201d}', '\u{201e}'];
const SINGLE: [char; 3] = ['\'', '\u{2018}', '\u{2019}'];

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

/// The text within the double quotes that `text` starts with, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    match text.strip_prefix('"') {
        Some(inside) => inside.split_once('"'),
        None => text.strip_prefix(CURLY)?.split_once(|c| c == '"' || CURLY.contains(&c)),
    }
}

/// What comes before the first space or comment, and the rest.
fn bare(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| is_space(c) || c == '#').unwrap_or(text.len()))
}

impl<'t> Words<'t> {
    pub fn new(line: &'t str, size: Size) -> Self {
        Self { rest: line, size, is_lenient: false, doubt: None, line: 0 }
    }

    /// A line for a world, whose rules say what becomes of a [`Doubt`].
    pub fn for_world(line: &'t str, size: Size, rules: u32) -> Self {
        Self { is_lenient: rules < 2, ..Self::new(line, size) }
    }

    /// The next word. One in double quotes may hold spaces and `#`, and comes without its quotes.
    pub fn next(&mut self) -> Option<&'t str> {
        let rest = self.rest.trim_start_matches(is_space);
        let (word, rest) =
            quoted(rest).or_else(|| Some(bare(rest)).filter(|bare| !bare.0.is_empty()))?;
        self.rest = rest;
        Some(word)
    }

    pub fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }

    /// Takes the next word if it is this one.
    pub fn skip(&mut self, word: &str) -> bool {
        let is_next = self.clone().next().is_some_and(|next| next.eq_ignore_ascii_case(word));
        is_next && self.next().is_some()
    }

    /// All that is left, as it was typed.
    pub fn unread(&self) -> &'t str {
        self.rest
    }

    /// All that is left before a comment, as one text: the name of a file, quoted or not.
    pub fn rest(mut self) -> &'t str {
        let rest = self.rest.trim_start_matches(is_space);
        if rest.starts_with('"') || quoted(rest).is_some() {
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

    /// The next word, as a name or a text that the world keeps.
    pub fn name(&mut self, what: &str) -> Result<&'t str, Error> {
        let (word, rest) = bare(self.rest.trim_start_matches(is_space));
        if self.is_lenient && word.strip_prefix(CURLY).is_some_and(|word| word.contains(CURLY)) {
            self.rest = rest;
            self.doubt.get_or_insert(Doubt::Quotes);
            return Ok(word);
        }
        let is_closed_later = || {
            let mut others = Self::new(rest, self.size);
            core::iter::from_fn(|| others.next()).any(|word| word.ends_with(SINGLE))
        };
        if word.starts_with(SINGLE) && is_closed_later() {
            return Err(error!(
                Syntax,
                "a {what} with spaces goes in double quotes, not single ones"
            ));
        }
        self.word(what)
    }

    /// The one of `choices` that the next word names.
    pub fn choose<'n, T>(
        &mut self,
        what: &str,
        choices: impl Iterator<Item = T> + Clone,
        name: impl Fn(&T) -> &'n str,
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
        self.number(word)?.ok_or_else(|| not_a_number(what, word))
    }

    /// The value of a part of a word. Every number that may have decimals is read here.
    fn number(&mut self, text: &str) -> Result<Option<Decimal>, Error> {
        let value = Decimal::parse(text);
        match value.and_then(|value| Doubt::of_number(text, value)) {
            Some(doubt) if !self.is_lenient => return Err(doubt.refusal()),
            doubt => self.doubt = self.doubt.or(doubt),
        }
        Ok(value)
    }

    /// A number of per cent, with or without its sign.
    pub fn percent(&mut self) -> Result<Decimal, Error> {
        let word = self.word("percentage")?;
        self.number(word.strip_suffix('%').unwrap_or(word))?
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
        let (percent, offset) = match word.split_once('%') {
            None => (Some(Decimal::ZERO), self.number(word)?),
            Some((percent, "")) => (self.number(percent)?, Some(Decimal::ZERO)),
            Some((percent, offset)) => {
                let is_signed = offset.starts_with(['+', '-', '\u{2212}']);
                (self.number(percent)?, self.number(offset)?.filter(|_| is_signed))
            }
        };
        let length = || {
            let share = percent?.billionths().checked_mul(side.into())? / 100;
            share.checked_add(offset?.billionths()).map(Decimal::from_billionths)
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

/// Whether a word that is refused as a number looks like `1,200`, `1,200.5` or `1.200.000`.
fn has_thousands_mark(word: &str) -> bool {
    let is_group = |digits: &str| digits.len() == 3 && digits.bytes().all(|c| c.is_ascii_digit());
    let mut groups = word.split([',', '.', '\'', '_']);
    let first = groups.next().unwrap_or("").trim_start_matches(['-', '+']);
    let leads = (1..=3).contains(&first.len()) && first.starts_with(|c| matches!(c, '1'..='9'));
    leads && groups.next().is_some_and(is_group)
}

fn not_a_number(what: &str, word: &str) -> Error {
    if has_thousands_mark(word) {
        return error!(
            Syntax,
            "the {what} must be a number with no thousands mark, not {}",
            Found(word)
        );
    }
    error!(
        Syntax,
        "the {what} must be a number of at most 9 digits before the point, not {}",
        Found(word)
    )
}

fn not_whole(what: &str, word: &str, min: &dyn Display, max: &dyn Display) -> Error {
    let plain = if has_thousands_mark(word) { " with no thousands mark" } else { "" };
    error!(
        Invalid,
        "the {what} must be a whole number from {min} to {max}{plain}, not {}",
        Found(word)
    )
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
