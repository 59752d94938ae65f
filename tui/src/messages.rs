//! What the program prints outside live play: results, and messages for people.
//!
//! Nothing here panics when the reader has gone, and no message holds a control code.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use miette::{Report, miette};

/// The messages that wait while a game has the screen.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

thread_local! {
    static IS_MUTE: Cell<bool> = const { Cell::new(false) };
}

fn held() -> MutexGuard<'static, Option<Vec<String>>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps messages off the screen while something else owns it, or prints those that were kept.
pub fn hold(holds: bool) {
    let waiting = std::mem::replace(&mut *held(), holds.then(Vec::new));
    waiting.into_iter().flatten().for_each(tell);
}

/// Drops all messages of this thread.
pub fn mute_thread() {
    IS_MUTE.set(true);
}

/// Prints a line of results.
pub fn print(line: impl Display) -> miette::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(miette!("cannot write the standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Prints a message, which may have several lines.
pub fn tell(message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    match &mut *held() {
        _ if IS_MUTE.get() => {}
        Some(waiting) => waiting.push(lines.join("\n")),
        None => _ = writeln!(io::stderr(), "{}", lines.join("\n")),
    }
}

/// Writes an event of the server as one line, after its time.
pub fn log(event: impl Display) {
    let time = humantime::format_rfc3339_seconds(SystemTime::now());
    tell(printable(&format!("{time} {event}")));
}

/// Tells of something that does not stop the work.
pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// Text from a file, made safe to show on one line of a terminal.
pub fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' | '\n' | '\u{feff}' => ' ',
        c => siltbox_core::printable(c),
    };
    text.chars().map(safe).collect()
}

/// A report as plain text: its causes, then its advice.
pub fn describe(report: &Report) -> String {
    let causes: Vec<_> = report.chain().map(ToString::to_string).collect();
    let help = report.help().map(|help| format!("\n  tip: {help}"));
    causes.join(": ") + &help.unwrap_or_default()
}
