//! Why a script stopped, and where. Nothing in it is a control code.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use siltbox_core::ErrorKind;

use crate::messages::printable;

/// The letters of a line that a message shows.
const QUOTED: usize = 100;

/// A refused line, a failed expectation or a file that cannot be read.
#[derive(Clone, Debug)]
pub struct Fault {
    pub path: PathBuf,
    pub line: Option<u32>,
    /// The text of that line, or nothing.
    pub quote: String,
    /// The tick at which an expectation failed. Any other fault is bad input.
    pub failed_at: Option<u64>,
    /// Whether a challenge refused the line.
    pub is_forbidden: bool,
    pub message: String,
}

impl Fault {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, message: impl Display) -> Self {
        let message = message.to_string().lines().map(printable).collect::<Vec<_>>().join("\n");
        Self {
            path: path.into(),
            line: None,
            quote: String::new(),
            failed_at: None,
            is_forbidden: false,
            message,
        }
    }

    /// What the core said of the line `text`, at a tick.
    pub fn of(path: &Path, error: &siltbox_core::Error, text: &str, tick: u64) -> Self {
        let failed_at = (error.kind() == ErrorKind::Expectation).then_some(tick);
        let is_forbidden = error.kind() == ErrorKind::Forbidden;
        let fault = Self { failed_at, is_forbidden, ..Self::new(path, error.message()) };
        error.line().into_iter().fold(fault, |fault, line| fault.on_line(line, text))
    }

    #[must_use]
    pub fn on_line(self, line: u32, text: &str) -> Self {
        let mut quote: String = printable(text.trim()).chars().take(QUOTED).collect();
        if quote.chars().count() == QUOTED {
            quote.push_str("...");
        }
        Self { line: Some(line), quote, ..self }
    }

    /// The place and the cause, without the quote.
    pub fn summary(&self) -> String {
        let path = printable(&self.path.display().to_string());
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let tick = self.failed_at.map(|tick| format!("at tick {tick}, ")).unwrap_or_default();
        format!("{path}{line}: {tick}{}", self.message)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        match self.line {
            Some(line) if !self.quote.is_empty() => write!(f, "\n  line {line} | {}", self.quote),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Fault {}

impl miette::Diagnostic for Fault {}
