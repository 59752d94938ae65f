//! This host's means of computing a tick: a thread pool and its vector unit.

use std::num::NonZero;
use std::thread;

use miette::{Context, IntoDiagnostic};
use rayon::{ThreadPool, ThreadPoolBuilder};
use siltbox_core::{Executor, Machine};

/// So many threads, or else one for each core.
pub fn count(asked: Option<NonZero<usize>>) -> usize {
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

pub fn pool(count: usize) -> miette::Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(count).build().into_diagnostic();
    pool.wrap_err_with(|| format!("cannot start {count} threads"))
}

/// The threads that ticks are spread over. One thread needs no pool.
pub struct Threads(Option<ThreadPool>);

impl Executor for Threads {
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        match &self.0 {
            Some(pool) => pool.join(a, b),
            None => (a(), b()),
        };
    }
}

impl Threads {
    /// So many threads, or one for each core.
    pub fn new(count: Option<NonZero<usize>>) -> miette::Result<Self> {
        let count = self::count(count);
        (count > 1).then(|| pool(count)).transpose().map(Self)
    }

    /// The machine to tick with.
    pub fn machine(&self) -> Machine<'_> {
        let machine = Machine::SERIAL.with_simd(fearless_simd::Level::new());
        if self.0.is_some() { machine.with_executor(self) } else { machine }
    }

    /// Runs `work` inside the pool, where handing out a job costs far less than from outside.
    pub fn install<T: Send>(&self, work: impl FnOnce(&Machine<'_>) -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(|| work(&self.machine())),
            None => work(&self.machine()),
        }
    }
}
