//! The texts of a level, and the log of messages. Neither ever holds a control code.

use core::fmt::Arguments;

use bytemuck::{Pod, Zeroable};

use crate::sentence::Sentence;
use crate::state::{Sink, Source};
use crate::storage::{Buffer, List, words_for};
use crate::{Error, Storage, printable};

/// The longest name or sign, in characters.
pub const MAX_NAME: usize = 200;

fn is_printable(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.chars().all(|c| printable(c) == c))
}

/// Where a text is in [`Names`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Name {
    start: u32,
    len: u32,
}

streamed!(Name: start len);

/// All texts of a level, end to end.
pub(crate) struct Names<'a>(pub List<'a, u8>);

impl Names<'_> {
    /// Keeps a text as a script writes it, where `\'` is a double quote and `\\` a backslash.
    pub fn add(&mut self, written: &str) -> Result<Name, Error> {
        let mut rest = written.chars().peekable();
        let text = core::iter::from_fn(move || match rest.next()? {
            '\\' if rest.next_if_eq(&'\'').is_some() => Some('"'),
            '\\' => rest.next_if_eq(&'\\').or(Some('\\')),
            c => Some(printable(c)),
        });
        let (count, len) = text.clone().fold((0, 0), |(n, len), c| (n + 1, len + c.len_utf8()));
        if count > MAX_NAME {
            return Err(error!(Full, "a name has up to {MAX_NAME} characters, not {count}"));
        }
        let name = Name { start: self.0.len() as u32, len: len as u32 };
        self.0.reserve(len, "bytes of names")?;
        for c in text {
            for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                self.0.push(byte, "bytes of names")?;
            }
        }
        Ok(name)
    }

    pub fn get(&self, name: Name) -> &str {
        let bytes =
            self.0.get(name.start as usize..).and_then(|tail| tail.get(..name.len as usize));
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or("")
    }

    pub fn is_sound(&self) -> bool {
        is_printable(&self.0)
    }
}

/// How many messages are kept.
const LINES: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Line {
    /// How long ago it was said, in ticks.
    age: u16,
    len: u16,
    bytes: [u8; Sentence::LONGEST],
}

/// The latest messages, the oldest first.
pub(crate) struct Log<'a>(Buffer<'a, Line>);

impl<'a> Log<'a> {
    pub const STORAGE_WORDS: usize = words_for::<Line>(LINES);

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        storage.take(LINES).map(Self)
    }

    pub fn clear(&mut self) {
        self.0.fill(Line::zeroed());
    }

    /// Adds a message. One that repeats the last only renews it.
    pub fn say(&mut self, text: Arguments<'_>) {
        let sentence = Sentence::new(text);
        let text = sentence.as_str();
        if self.recent(u16::MAX).last() != Some(text) {
            self.0.copy_within(1.., 0);
        }
        let mut line = Line { len: text.len() as u16, ..Line::zeroed() };
        line.bytes[..text.len()].copy_from_slice(text.as_bytes());
        self.0[LINES - 1] = line;
    }

    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|line| line.age = line.age.saturating_add(1));
    }

    /// The messages that are at most so many ticks old.
    pub fn recent(&self, ticks: u16) -> impl Iterator<Item = &str> {
        let lines = self.0.iter().filter(move |line| line.len > 0 && line.age <= ticks);
        lines.filter_map(|line| str::from_utf8(&line.bytes[..line.len.into()]).ok())
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        for line in self.0.iter() {
            sink.put([line.age, line.len]);
            line.bytes[..line.len.into()].iter().for_each(|&byte| sink.put(byte));
        }
    }

    pub fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        for line in self.0.iter_mut() {
            line.age = source.get()?;
            line.len = source.checked("message", |&len| usize::from(len) <= line.bytes.len())?;
            let bytes = &mut line.bytes[..line.len.into()];
            for byte in &mut *bytes {
                *byte = source.get()?;
            }
            if !is_printable(bytes) {
                return Err(error!(Damaged, "the snapshot holds an impossible message"));
            }
        }
        Ok(())
    }
}
