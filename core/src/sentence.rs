//! Text that is safe to show on a terminal, whatever file it came from.

use core::fmt::{self, Write};

/// A character that is safe to show, or else `?`. Besides control codes, the marks that reorder
/// or break a line are not.
pub fn printable(c: char) -> char {
    let steers = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || steers { '?' } else { c }
}

/// A short line of [`printable`] characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sentence(heapless::String<{ Self::LONGEST }, u8>);

impl Sentence {
    /// In bytes: two rows of a terminal.
    pub const LONGEST: usize = 160;

    pub fn new(text: fmt::Arguments<'_>) -> Self {
        let mut sentence = Self::default();
        // The only failure is a full buffer, and the start of a message is better than none.
        let _ = sentence.write_fmt(text);
        sentence
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Write for Sentence {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.0.push(printable(c))).map_err(|_| fmt::Error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_neither_steers_the_terminal_nor_ends_within_a_character() {
        assert_eq!(Sentence::new(format_args!("a\u{1b}[2J\u{9b}\u{202e}é")).as_str(), "a?[2J??é");
        let long = Sentence::new(format_args!("a{}", "é".repeat(100)));
        assert_eq!(long.as_str(), format!("a{}", "é".repeat(79)));
    }
}
