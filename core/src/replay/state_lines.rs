//! A world's state as `state` lines, with which a recording starts in the middle of play.
//!
//! A word is either bytes in hex, or `DISTANCE*COUNT`: so many bytes, each a copy of the one that
//! far back. That folds runs of equal cells, and takes so little memory that any chip reads it.

use core::fmt::{self, Write};
use core::ops::Range;

use super::lines::{Lines, Numbered};
use crate::text::{Found, Words};
use crate::{Error, Setup, Storage, World};

/// How far back a copy reaches, in bytes: past the record of any cell or body.
const WINDOW: usize = 64;

/// A shorter copy takes more letters than its bytes would.
const SHORTEST_COPY: usize = 4;

/// A line ends with the word that passes this column.
const COLUMNS: usize = 88;

/// The most bytes in one word of hex.
const WORD: usize = 48;

/// The last bytes of the stream. Before its start there are zeros.
struct Lookback {
    bytes: [u8; WINDOW],
    next: usize,
}

impl Lookback {
    const ZEROS: Self = Self { bytes: [0; WINDOW], next: 0 };

    fn push(&mut self, byte: u8) {
        self.bytes[self.next] = byte;
        self.next = (self.next + 1) % WINDOW;
    }

    fn back(&self, distance: usize) -> u8 {
        self.bytes[(self.next + WINDOW - distance) % WINDOW]
    }

    /// The distances at which `byte` stands. Bit 0 is distance 1.
    fn matches(&self, byte: u8) -> u64 {
        let equal = (0..).zip(self.bytes).map(|(index, old)| u64::from(old == byte) << index);
        let by_index = equal.fold(0, |all, bit| all | bit);
        by_index.rotate_right(self.next as u32).reverse_bits()
    }
}

pub fn write(out: &mut dyn Write, world: &World<'_>) -> fmt::Result {
    let mut writer = Writer::new(out);
    let mut result = Ok(());
    world.save(&mut |bytes| {
        result = result.and_then(|()| bytes.iter().try_for_each(|&byte| writer.push(byte)));
    });
    result.and_then(|()| writer.finish())
}

struct Writer<'o> {
    out: &'o mut dyn Write,
    column: usize,
    lookback: Lookback,
    /// Bytes not yet written, the start of a run that is still too short among them.
    plain: heapless::Vec<u8, { WORD + SHORTEST_COPY }>,
    /// How many of the last bytes repeat earlier ones, and at which distances.
    run: usize,
    distances: u64,
}

impl<'o> Writer<'o> {
    fn new(out: &'o mut dyn Write) -> Self {
        let plain = heapless::Vec::new();
        Self { out, column: 0, lookback: Lookback::ZEROS, plain, run: 0, distances: 0 }
    }

    fn push(&mut self, byte: u8) -> fmt::Result {
        // Once a run fills all that is looked back on, its nearest distance is as good as any, and is quick to try.
        if self.run >= WINDOW {
            let nearest = self.distances.trailing_zeros();
            self.distances = 1 << nearest;
            if self.lookback.back(nearest as usize + 1) == byte {
                self.lookback.push(byte);
                self.run += 1;
                return Ok(());
            }
        }
        let (all, going_on) = (self.lookback.matches(byte), self.distances);
        self.lookback.push(byte);
        if all & going_on == 0 {
            self.end_run()?;
            self.distances = all;
        } else {
            self.distances &= all;
        }
        self.run += 1;
        if self.run < SHORTEST_COPY {
            self.plain.push(byte).map_err(|_| fmt::Error)?;
        } else if self.run == SHORTEST_COPY {
            self.plain.truncate(self.plain.len() + 1 - SHORTEST_COPY);
            self.write_plain()?;
        }
        Ok(())
    }

    fn end_run(&mut self) -> fmt::Result {
        let (distance, count) =
            (self.distances.trailing_zeros() + 1, core::mem::take(&mut self.run));
        if count >= SHORTEST_COPY {
            self.start_word((distance.ilog10() + count.ilog10() + 3) as usize)?;
            write!(self.out, "{distance}*{count}")?;
        } else if self.plain.len() >= WORD {
            self.write_plain()?;
        }
        Ok(())
    }

    fn write_plain(&mut self) -> fmt::Result {
        let plain = core::mem::take(&mut self.plain);
        if !plain.is_empty() {
            self.start_word(2 * plain.len())?;
        }
        plain.iter().try_for_each(|byte| write!(self.out, "{byte:02x}"))
    }

    fn start_word(&mut self, letters: usize) -> fmt::Result {
        let (lead, column) = match self.column {
            0 => ("state ", 0),
            COLUMNS.. => ("\nstate ", 0),
            column => (" ", column),
        };
        self.column = column + 1 + letters;
        self.out.write_str(lead)
    }

    fn finish(mut self) -> fmt::Result {
        self.end_run()?;
        self.write_plain()?;
        self.out.write_char('\n')
    }
}

/// Reads the world from the current line and the `state` lines after it.
pub fn read<'a, L: Lines>(
    lines: &mut Numbered<L>,
    setup: Setup,
    storage: Storage<'a>,
) -> Result<World<'a>, Error> {
    let mut reader = Reader::new(lines);
    let mut fault = None;
    let world = World::load(setup, storage, &mut |bytes| {
        bytes.iter_mut().all(|byte| {
            let next = reader.next().unwrap_or_else(|error| {
                fault = Some(error);
                None
            });
            next.inspect(|next| *byte = *next).is_some()
        })
    });
    let world = fault.map_or(world, Err).and_then(|world| match reader.next()? {
        Some(_) => Err(error!(Damaged, "the state is longer than that of such a world")),
        None => Ok(world),
    });
    world.map_err(|error| error.on_line(lines.number))
}

struct Reader<'l, L> {
    lines: &'l mut Numbered<L>,
    lookback: Lookback,
    /// Where in the current line the next word starts, or `None` after the last `state` line.
    offset: Option<usize>,
    /// What is left of the current word: a range of the line in hex, or a copy.
    hex: Range<usize>,
    copies: u32,
    distance: usize,
}

impl<'l, L: Lines> Reader<'l, L> {
    fn new(lines: &'l mut Numbered<L>) -> Self {
        let mut reader = Self {
            lines,
            lookback: Lookback::ZEROS,
            offset: Some(0),
            hex: 0..0,
            copies: 0,
            distance: 1,
        };
        reader.word();
        reader
    }

    fn next(&mut self) -> Result<Option<u8>, Error> {
        while self.copies == 0 && self.hex.is_empty() {
            if self.offset.is_none() {
                return Ok(None);
            }
            match self.word() {
                Some(word) => self.take(word)?,
                None => self.next_line()?,
            }
        }
        let byte = if self.copies > 0 {
            self.copies -= 1;
            self.lookback.back(self.distance)
        } else {
            let digits = &self.lines.lines.current()[self.hex.start..][..2];
            self.hex.start += 2;
            u8::from_str_radix(digits, 16).unwrap_or_default()
        };
        self.lookback.push(byte);
        Ok(Some(byte))
    }

    /// Where the next word of the line is.
    fn word(&mut self) -> Option<Range<usize>> {
        let line = self.lines.lines.current();
        let mut words = Words::new(line.get(self.offset?..)?, Default::default());
        let word = words.next()?;
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        // A word in quotes ends before its closing one.
        let end = start + word.len();
        self.offset = Some(end + usize::from(line[end..].starts_with('"')));
        Some(start..end)
    }

    fn take(&mut self, range: Range<usize>) -> Result<(), Error> {
        let word = &self.lines.lines.current()[range.clone()];
        match word.split_once('*').map(|(distance, count)| (distance.parse(), count.parse())) {
            Some((Ok(distance @ 1..=WINDOW), Ok(count))) => {
                (self.distance, self.copies) = (distance, count);
            }
            None if word.len().is_multiple_of(2) && word.bytes().all(|c| c.is_ascii_hexdigit()) => {
                self.hex = range;
            }
            _ => return Err(error!(Damaged, "{} is neither bytes in hex nor a copy", Found(word))),
        }
        Ok(())
    }

    fn next_line(&mut self) -> Result<(), Error> {
        let has_line = self.lines.advance()?;
        self.offset = (has_line && self.lines.starts_with("state")).then_some(0);
        if self.word().is_none() && has_line {
            self.lines.hold();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::Text;
    use super::*;

    fn packed(bytes: &[u8]) -> String {
        let mut text = String::new();
        let mut writer = Writer::new(&mut text);
        bytes.iter().try_for_each(|&byte| writer.push(byte)).and(writer.finish()).unwrap();
        text
    }

    #[test]
    fn a_run_of_equal_cells_is_one_word() {
        assert_eq!(packed(&[1, 2, 0xab].repeat(1000)), "state 0102ab 3*2997\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_bytes_read_back(
            runs in prop::collection::vec((prop::collection::vec(0_u8..7, 1..90), 1_usize..9), 1..9)
        ) {
            let bytes: Vec<u8> = runs.iter().flat_map(|(cell, count)| cell.repeat(*count)).collect();
            let text = packed(&bytes);
            let mut lines = Numbered::new(Text::new(&text));
            lines.advance().unwrap();
            let mut reader = Reader::new(&mut lines);
            assert_eq!(std::iter::from_fn(|| reader.next().unwrap()).collect::<Vec<_>>(), bytes);
        }
    }
}
