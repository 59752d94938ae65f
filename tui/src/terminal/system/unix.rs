//! Input, signals and job control on Unix.

use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::{Errno, read};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, tcflush, tcgetpgrp, tcgetwinsize};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::{Event, Message, spawn};

/// Whether the terminal's replies reach the program.
pub const HEARS_REPLIES: bool = true;

/// How often a job in the background looks whether the terminal is its own again.
const BACKGROUND_NAP: Duration = Duration::from_millis(100);

pub(super) fn listen(messages: &SyncSender<Message>) -> io::Result<()> {
    // Another program may have left the terminal so that writes fail instead of waiting.
    fcntl_setfl(stdout(), fcntl_getfl(stdout())? - OFlags::NONBLOCK)?;
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGTSTP, SIGCONT])?;
    spawn(messages, move |messages| {
        signals.forever().try_for_each(|signal| {
            let message = match signal {
                SIGWINCH => Message::Event(Event::Resize),
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continued,
                _ => Message::Event(Event::Quit),
            };
            messages.send(message).ok()
        })
    })?;
    spawn(messages, |messages| {
        let mut buffer = [0; 4096];
        loop {
            // Reading from the background would stop the process, even one that is told to end.
            if poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], None) == Err(Errno::INTR) {
                continue;
            }
            if !is_foreground() {
                thread::sleep(BACKGROUND_NAP);
                continue;
            }
            match read(stdin(), &mut buffer) {
                Err(Errno::INTR | Errno::AGAIN) => {}
                Ok(0) | Err(_) => return messages.send(Message::Hangup).ok(),
                Ok(count) => {
                    messages.send(Message::Bytes(buffer[..count].to_vec(), Instant::now())).ok()?;
                }
            }
        }
    })
}

/// The columns and rows. crossterm's way to ask may run `tput`, which a kiosk must not.
pub fn size() -> Option<(u16, u16)> {
    tcgetwinsize(stdout()).ok().map(|size| (size.ws_col, size.ws_row))
}

/// Whether the terminal is this job's to use.
pub fn is_foreground() -> bool {
    tcgetpgrp(stdin()).ok().is_none_or(|group| group == getpgrp())
}

/// Whether a shell could continue this job. Under `ssh -t HOST siltbox` there is none.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops the job, and returns when it is continued.
pub fn stop() {
    // If it fails, the game simply goes on.
    let _ = kill_current_process_group(Signal::STOP);
}

/// Leaves the terminal to the next program: forgets input that has not been read.
pub fn release() {
    // It fails only for a terminal that is gone.
    let _ = tcflush(stdin(), QueueSelector::IFlush);
}
