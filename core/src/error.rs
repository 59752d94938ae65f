//! The one error type of the core: a kind for programs and a sentence for people.

use core::fmt;

use crate::sentence::Sentence;

/// Builds an [`Error`] of a kind from a format string.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)*))
    };
}

/// What went wrong, broadly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a command.
    Syntax,
    /// The command is well formed, but its values make no sense in this world.
    Invalid,
    /// A stated limit, or the storage, is too small for the request.
    Full,
    /// An `expect` line does not hold.
    Expectation,
    /// The file needs a newer siltbox, or a scene that this build leaves out.
    Unsupported,
    /// A snapshot is cut off or holds impossible values.
    Damaged,
    /// A challenge does not allow the command.
    Forbidden,
}

/// A refused command or a failed expectation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<u32>,
    message: Sentence,
}

impl Error {
    /// An error whose message is cut off after 160 bytes.
    #[cold]
    pub fn new(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        Self { kind, line: None, message: Sentence::new(message) }
    }

    /// The same error, placed on a line of a script (from 1).
    #[must_use]
    pub fn on_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same, unless it has a line already.
    pub(crate) fn or_on_line(self, line: u32) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// The same on no line.
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    pub(crate) fn unplaced(self) -> Self {
        Self { line: None, ..self }
    }

    /// What went wrong, broadly.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the script, if the error came from one.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// What was found and what would be right. It never holds control codes.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(self.message())
    }
}

impl core::error::Error for Error {}
