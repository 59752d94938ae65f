//! The threads that wait on the terminal and on signals, so that the game never has to.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Instant;

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

use super::Event;

/// What the waiting threads have to tell.
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has bytes and job control"))]
pub enum Message {
    /// Input, and when it came.
    Bytes(Vec<u8>, Instant),
    Event(Event),
    /// One piece of output has been written.
    Written,
    /// The terminal is gone.
    Hangup,
    /// The process is asked to stop for now.
    Suspend,
    /// It was stopped, and runs again.
    Continued,
}

/// So many messages may wait. Past that, input waits in the system's buffers, which are bounded.
const BACKLOG: usize = 256;

/// Starts the threads. Returns the way to the terminal, and the way back.
pub fn connect() -> io::Result<(Sender<Vec<u8>>, Receiver<Message>)> {
    let (messages, inbox) = mpsc::sync_channel(BACKLOG);
    let (outbox, output) = mpsc::channel::<Vec<u8>>();
    listen(&messages)?;
    spawn(&messages, move |messages| {
        for bytes in output {
            let mut terminal = io::stdout().lock();
            let written = terminal.write_all(&bytes).and_then(|()| terminal.flush());
            messages.send(written.map_or(Message::Hangup, |()| Message::Written)).ok()?;
        }
        None
    })?;
    Ok((outbox, inbox))
}

/// Runs `work`, which ends with `None` when nobody listens any more.
fn spawn(
    messages: &SyncSender<Message>,
    work: impl FnOnce(SyncSender<Message>) -> Option<()> + Send + 'static,
) -> io::Result<()> {
    let messages = messages.clone();
    thread::Builder::new().spawn(move || work(messages)).map(drop)
}
