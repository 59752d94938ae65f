//! The way to a terminal and back: this process's own, or one at the far end of a connection.

use std::io;
use std::time::Instant;

use super::Event;

/// What comes from a link.
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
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
    /// Nothing has come, but something else wants to be looked at.
    Wake,
}

/// So many messages may wait. Past that, input waits in the system's buffers, which are bounded.
pub const BACKLOG: usize = 256;

/// What is left out does nothing, as for a terminal that is another machine's to look after.
pub trait Link {
    /// Hands bytes on without waiting. Unless it returns false, [`Message::Written`] follows.
    fn send(&self, bytes: Vec<u8>) -> bool;

    /// The columns and rows, if the terminal tells.
    fn size(&self) -> Option<(u16, u16)>;

    /// Whether the terminal's replies come back.
    fn hears_replies(&self) -> bool {
        true
    }

    /// Whether play has to end, although no message may have said so.
    fn has_ended(&self) -> bool {
        false
    }

    /// The most frames a second that its machine can spare now.
    fn most_fps(&self) -> u32 {
        u32::MAX
    }

    /// Makes the terminal hand over every key at once.
    fn take(&self) -> io::Result<()> {
        Ok(())
    }

    /// Leaves the terminal to the next program.
    fn release(&self) {}

    /// Whether the terminal is this job's to use.
    fn is_foreground(&self) -> bool {
        true
    }

    /// Whether a shell could continue this job.
    fn has_job_control(&self) -> bool {
        false
    }

    /// Stops the job, and returns when it is continued.
    fn stop(&self) {}
}
