//! This process's own terminal. Threads wait on it and on signals, so that the game never has to.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

use std::backtrace::Backtrace;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use miette::{Context, IntoDiagnostic, ensure};
#[cfg(not(unix))]
use portable as os;
#[cfg(unix)]
use unix as os;

use super::Event;
use super::link::{BACKLOG, Link, Message};

pub struct Tty {
    outbox: Sender<Vec<u8>>,
    /// What panics have said. It would be lost on the other screen, so it waits.
    last_words: Arc<Mutex<String>>,
}

impl Tty {
    /// Refuses input or output that is not a terminal, and else gives its size, if it tells.
    pub fn require() -> miette::Result<Option<(u16, u16)>> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            help = "over SSH, ask for one with `ssh -t`; `siltbox run SCRIPT` needs none",
            "playing needs a terminal"
        );
        Ok(os::size())
    }

    /// Starts the threads. Returns the way to the terminal, and the way back.
    pub fn connect() -> miette::Result<(Self, Receiver<Message>)> {
        let (messages, inbox) = mpsc::sync_channel(BACKLOG);
        let (outbox, output) = mpsc::channel::<Vec<u8>>();
        let write = move |messages: SyncSender<Message>| {
            for bytes in output {
                let mut terminal = io::stdout().lock();
                let written = terminal.write_all(&bytes).and_then(|()| terminal.flush());
                messages.send(written.map_or(Message::Hangup, |()| Message::Written)).ok()?;
            }
            None
        };
        let started = os::listen(&messages).and_then(|()| spawn(&messages, write));
        started.into_diagnostic().wrap_err("cannot listen to the terminal")?;
        let last_words = Arc::<Mutex<String>>::default();
        let words = Arc::clone(&last_words);
        panic::set_hook(Box::new(move |panic| {
            if let Ok(mut words) = words.lock() {
                *words += &format!("siltbox {panic}\n{}\n", Backtrace::capture());
            }
        }));
        Ok((Self { outbox, last_words }, inbox))
    }
}

impl Link for Tty {
    fn send(&self, bytes: Vec<u8>) -> bool {
        self.outbox.send(bytes).is_ok()
    }

    fn size(&self) -> Option<(u16, u16)> {
        os::size()
    }

    fn hears_replies(&self) -> bool {
        os::HEARS_REPLIES
    }

    fn take(&self) -> io::Result<()> {
        // crossterm does nothing while it believes that the mode is raw.
        disable_raw_mode()?;
        enable_raw_mode()
    }

    fn release(&self) {
        os::release();
        // It fails only for a terminal that is gone.
        let _ = disable_raw_mode();
    }

    fn is_foreground(&self) -> bool {
        os::is_foreground()
    }

    fn has_job_control(&self) -> bool {
        os::has_job_control()
    }

    fn stop(&self) {
        os::stop();
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        if !thread::panicking() {
            drop(panic::take_hook());
        }
        if let Ok(words) = self.last_words.lock() {
            let _ = io::stderr().write_all(words.as_bytes());
        }
    }
}

/// Runs `work`, which ends with `None` when nobody listens any more.
fn spawn(
    messages: &SyncSender<Message>,
    work: impl FnOnce(SyncSender<Message>) -> Option<()> + Send + 'static,
) -> io::Result<()> {
    let messages = messages.clone();
    thread::Builder::new().spawn(move || work(messages)).map(drop)
}
