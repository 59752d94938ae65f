//! Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends.
//!
//! Scripts, levels and benchmark maps are all decoded here, so they accept the same.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use miette::{ensure, miette};

/// The longest text that is read whole, in bytes.
const MAX_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// UTF-8, or else Windows-1252, which has all the letters of Latin-1.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// By the byte order mark, or else by the zero bytes of the first letters. One zero byte
    /// before other text is noise from a serial port.
    pub fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Self::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, ..] => Self::Utf16Big,
            _ => Self::Bytes,
        }
    }

    /// The bytes in a code unit.
    pub fn width(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    /// The text of some bytes, which may start with a byte order mark.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let encoding = match (self, str::from_utf8(bytes)) {
            (Self::Bytes, Ok(text)) => return text.into(),
            (Self::Bytes, Err(_)) => WINDOWS_1252,
            (Self::Utf16Little, _) => UTF_16LE,
            (Self::Utf16Big, _) => UTF_16BE,
        };
        // The mark of UTF-8 outranks a stray byte of another encoding.
        encoding.decode(bytes).0
    }

    /// The bytes of ASCII text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// A whole file, with no byte order mark and with lines that end in `\n`.
pub fn read(path: &Path) -> miette::Result<String> {
    let (mut bytes, file) = (Vec::new(), path.display());
    (File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)))
        .map_err(|error| miette!("{file}: {}", super::unreadable(error)))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{file} is over {} MiB", MAX_BYTES >> 20);
    let text = Encoding::of(&bytes).decode(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

/// Roughly the words of a line, and those of its comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| c.is_whitespace() || "#\"“”„\u{feff}\u{200b}".contains(c);
    line.split(parts).filter(|word| !word.is_empty())
}
