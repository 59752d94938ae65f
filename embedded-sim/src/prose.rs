//! Messages on a panel that is too narrow for them.

use core::fmt::{self, Write};

/// The bytes of a message: an error of the core, and the number of its line.
const LONGEST: usize = 180;

/// A message. What does not fit is dropped, since its start is better than nothing.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Prose(heapless::String<LONGEST, u8>);

impl Prose {
    pub fn new(text: fmt::Arguments<'_>) -> Self {
        let mut prose = Self::default();
        let _ = prose.write_fmt(text);
        prose
    }

    /// Its rows of at most `columns` characters, broken between words where there is a space.
    pub fn rows(&self, columns: usize) -> impl Iterator<Item = &str> + Clone {
        let mut rest = self.0.trim_ascii();
        core::iter::from_fn(move || {
            let line = rest.split('\n').next().filter(|line| !line.is_empty())?;
            let end = match line.char_indices().nth(columns.max(1)) {
                Some((end, ' ')) => end,
                Some((end, _)) => {
                    let hyphen = line[..end]
                        .rfind('-')
                        .filter(|&at| line[..at].ends_with(char::is_alphabetic));
                    line[..end].rfind(' ').or(hyphen.map(|at| at + 1)).unwrap_or(end)
                }
                None => line.len(),
            };
            rest = rest[end..].trim_ascii_start();
            Some(line[..end].trim_ascii_end())
        })
    }
}

impl Write for Prose {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.0.push(character)).map_err(|_| fmt::Error)
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn rows_break_between_words_at_line_ends_and_within_a_word_that_is_too_long() {
        let prose = Prose::new(format_args!(" it is 20°C in\n\nthe hourglass "));
        assert_eq!(prose.rows(7).collect::<Vec<_>>(), ["it is", "20°C in", "the", "hourgla", "ss"]);
    }

    #[test]
    fn a_message_that_is_too_long_keeps_its_start() {
        let prose = Prose::new(format_args!("{}", "é".repeat(200)));
        assert_eq!(prose.rows(1).count(), LONGEST / 2);
    }
}
