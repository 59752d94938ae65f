//! Work on a thread of its own, so that play goes on while it is done.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How often a loop that waits for a task should look.
pub const POLL: Duration = Duration::from_millis(30);

/// Locks a value that is sound whatever another thread's panic has interrupted.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Work that has begun. If it is dropped, the work goes on and its result is thrown away.
pub struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits at most so long, and returns whether the work is done.
    pub fn ends_within(&self, patience: Duration) -> bool {
        let start = Instant::now();
        while !self.is_done() && start.elapsed() < patience {
            thread::sleep(Duration::from_millis(1));
        }
        self.is_done()
    }

    /// Waits for the result. A panic of the work becomes the caller's.
    pub fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
