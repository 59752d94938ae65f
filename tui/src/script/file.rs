//! The lines of a script as editors save them: UTF-8, UTF-16 or Latin-1, with any line ends.
//!
//! One line is held at a time, and no more of it than it takes to tell that it is too long.

use std::io::{self, BufRead};

use siltbox_core::replay::{Lines, MAX_LINE};
use siltbox_core::{Error, ErrorKind};

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Latin-1 on a line that is not.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// By the byte order mark, or else by the zero byte of the first letter.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Self::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Self::Utf16Big,
            _ => Self::Bytes,
        }
    }

    /// The bytes in a code unit.
    fn width(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    fn unit(self, bytes: &[u8]) -> u16 {
        match (self, bytes) {
            (Self::Utf16Little, &[low, high]) | (Self::Utf16Big, &[high, low]) => {
                u16::from_le_bytes([low, high])
            }
            (Self::Bytes, &[byte]) => byte.into(),
            _ => char::REPLACEMENT_CHARACTER as u16,
        }
    }
}

/// A script being read.
pub struct ScriptFile {
    source: Box<dyn BufRead + Send>,
    encoding: Encoding,
    /// The current line as it is in the file.
    raw: Vec<u8>,
    /// Where in the file it starts.
    offset: u64,
    text: String,
}

impl ScriptFile {
    pub fn new(mut source: Box<dyn BufRead + Send>) -> io::Result<Self> {
        let encoding = Encoding::of(source.fill_buf()?);
        Ok(Self { source, encoding, raw: Vec::new(), offset: 0, text: String::new() })
    }

    /// Where in the file the current line has the ASCII word `old`, and the bytes of `new` for it.
    pub fn replacement(&self, old: &str, new: &str) -> Option<(u64, Vec<u8>)> {
        let encode = |text: &str| -> Vec<u8> {
            match self.encoding {
                Encoding::Bytes => text.into(),
                Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            }
        };
        let old = encode(old);
        let start = self.raw.windows(old.len()).position(|bytes| bytes == old)?;
        Some((self.offset + start as u64, encode(new)))
    }

    /// Whether no line follows the current one.
    pub fn is_at_end(&mut self) -> bool {
        self.source.fill_buf().is_ok_and(<[u8]>::is_empty)
    }

    fn read_line(&mut self) -> io::Result<()> {
        self.offset += self.raw.len() as u64;
        self.raw.clear();
        let width = self.encoding.width();
        while self.raw.len() < (MAX_LINE + 3) * width {
            let start = self.raw.len();
            for _ in 0..width {
                let Some(&byte) = self.source.fill_buf()?.first() else { return Ok(()) };
                self.source.consume(1);
                self.raw.push(byte);
            }
            match u8::try_from(self.encoding.unit(&self.raw[start..])) {
                Ok(b'\n') => break,
                Ok(b'\r') if !self.is_before_line_feed()? => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// It may be wrong at the end of a buffer in UTF-16, where it says yes.
    fn is_before_line_feed(&mut self) -> io::Result<bool> {
        let (width, next) = (self.encoding.width(), self.source.fill_buf()?);
        Ok(next.get(..width).is_none_or(|unit| self.encoding.unit(unit) == u16::from(b'\n')))
    }

    fn decode(&mut self) {
        self.text.clear();
        match (self.encoding, str::from_utf8(&self.raw)) {
            (Encoding::Bytes, Ok(text)) => self.text.push_str(text),
            (Encoding::Bytes, Err(_)) => self.text.extend(self.raw.iter().copied().map(char::from)),
            (encoding, _) => {
                let letters =
                    char::decode_utf16(self.raw.chunks(2).map(|unit| encoding.unit(unit)));
                self.text.extend(letters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
            }
        }
        if self.text.ends_with('\r') {
            self.text.push('\n');
        }
    }
}

impl Lines for ScriptFile {
    fn advance(&mut self) -> Result<bool, Error> {
        self.read_line().map_err(|error| {
            Error::new(ErrorKind::Damaged, format_args!("cannot read: {error}"))
        })?;
        self.decode();
        if self.offset == 0 && self.text.contains('\0') {
            let cause = format_args!("this is not a script in UTF-8 or UTF-16, nor a snapshot");
            return Err(Error::new(ErrorKind::Syntax, cause));
        }
        Ok(!self.raw.is_empty())
    }

    fn current(&self) -> &str {
        &self.text
    }
}
