//! The lines of a script, and where each lies in its file.
//!
//! One line is held at a time, and no more of it than it takes to tell that it is too long.

use std::io::{self, BufRead};

use siltbox_core::replay::{Lines, MAX_LINE};
use siltbox_core::{Error, ErrorKind};

use crate::files::text::Encoding;
use crate::files::unreadable;

/// A script being read.
pub struct ScriptFile {
    source: Box<dyn BufRead + Send + Sync>,
    encoding: Encoding,
    /// The line feed and the carriage return, in that encoding.
    ends: [Vec<u8>; 2],
    /// The current line as it is in the file.
    raw: Vec<u8>,
    /// Where in the file it starts.
    offset: u64,
    text: String,
}

impl ScriptFile {
    pub fn new(mut source: Box<dyn BufRead + Send + Sync>) -> io::Result<Self> {
        let encoding = Encoding::of(source.fill_buf()?);
        let ends = ["\n", "\r"].map(|end| encoding.encode(end));
        Ok(Self { source, encoding, ends, raw: Vec::new(), offset: 0, text: String::new() })
    }

    /// Where in the file the current line has the ASCII word `old`, and the bytes of `new` for it.
    pub fn replacement(&self, old: &str, new: &str) -> Option<(u64, Vec<u8>)> {
        let old = self.encoding.encode(old);
        let start = self.raw.windows(old.len()).position(|bytes| bytes == old)?;
        Some((self.offset + start as u64, self.encoding.encode(new)))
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
            let [is_feed, is_return] = self.ends.each_ref().map(|end| self.raw[start..] == *end);
            if is_feed || (is_return && !self.is_before_line_feed()?) {
                break;
            }
        }
        Ok(())
    }

    /// It may be wrong at the end of a buffer in UTF-16, where it says yes.
    fn is_before_line_feed(&mut self) -> io::Result<bool> {
        let (feed, next) = (&self.ends[0], self.source.fill_buf()?);
        Ok(next.get(..feed.len()).is_none_or(|unit| unit == feed))
    }

    fn decode(&mut self) {
        self.text.clear();
        self.text.push_str(&self.encoding.decode(&self.raw));
        if self.text.ends_with('\r') {
            self.text.push('\n');
        }
    }
}

impl Lines for ScriptFile {
    fn advance(&mut self) -> Result<bool, Error> {
        self.read_line().map_err(|error| {
            Error::new(ErrorKind::Damaged, format_args!("{}", unreadable(error)))
        })?;
        self.decode();
        // Zero bytes may come before the text, from a serial port, but not within it or alone.
        if self.offset == 0
            && self.text.split_once(|c| c != '\0').map_or(&*self.text, |text| text.1).contains('\0')
        {
            let cause = format_args!("this is not a script in UTF-8 or UTF-16, nor a snapshot");
            return Err(Error::new(ErrorKind::Syntax, cause));
        }
        Ok(!self.raw.is_empty())
    }

    fn current(&self) -> &str {
        &self.text
    }
}
