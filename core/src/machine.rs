//! How a tick is computed: on which threads, with which vector unit, and whether by the plain
//! loops. None of it changes a result.

/// Evaluates an expression compiled once for each vector unit, with the machine's. What it calls
/// must be `#[inline(always)]` to be compiled along with it.
#[allow(unused_macros)]
macro_rules! vectorized {
    ($machine:expr, $work:expr) => {{
        #[cfg(feature = "simd")]
        let result = fearless_simd::dispatch!($machine.simd(), _simd => $work);
        #[cfg(not(feature = "simd"))]
        let result = {
            let _ = &$machine;
            $work
        };
        result
    }};
}

/// Runs two jobs, side by side if it can. With rayon, `join` is `rayon::join(a, b)`.
pub trait Executor: Sync {
    /// Returns when both jobs have run, once each.
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send));
}

/// The means of computing a tick. Every machine gives the same hashes.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    executor: Option<&'a dyn Executor>,
    #[cfg(feature = "simd")]
    simd: fearless_simd::Level,
    plain: bool,
    #[cfg(feature = "events")]
    pub(crate) listener: Option<&'a dyn crate::events::Listener>,
    #[cfg(test)]
    #[cfg_attr(not(feature = "sand"), allow(dead_code))]
    scalar: bool,
}

opaque_debug!(Machine<'_>: plain);

/// Jobs handed to the executor at once. They wait on the stack.
const BATCH: usize = 64;

impl<'a> Machine<'a> {
    /// The tuned kernels on the calling thread.
    pub const SERIAL: Self = Self {
        executor: None,
        #[cfg(feature = "simd")]
        simd: fearless_simd::Level::baseline(),
        plain: false,
        #[cfg(feature = "events")]
        listener: None,
        #[cfg(test)]
        scalar: false,
    };

    /// The plain loops that specify the rules: no sleeping, no shortcuts.
    pub const PLAIN: Self = Self { plain: true, ..Self::SERIAL };

    /// The kernels of a build without the feature `simd`, which is what firmware has.
    #[cfg(test)]
    pub(crate) const SCALAR: Self = Self { scalar: true, ..Self::SERIAL };

    /// Spreads the work over an executor's threads.
    #[must_use]
    pub const fn with_executor(self, executor: &'a dyn Executor) -> Self {
        Self { executor: Some(executor), ..self }
    }

    /// Tells a listener of the reactions and contacts in its ticks.
    #[cfg(feature = "events")]
    #[must_use]
    pub const fn with_listener(self, listener: &'a dyn crate::events::Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// For work that is too small to share.
    #[cfg(feature = "flow")]
    pub(crate) const fn on_one_thread(self) -> Self {
        Self { executor: None, ..self }
    }

    /// Uses a vector unit, usually `fearless_simd::Level::new()`.
    #[cfg(feature = "simd")]
    #[must_use]
    pub const fn with_simd(self, simd: fearless_simd::Level) -> Self {
        Self { simd, ..self }
    }

    #[cfg(feature = "simd")]
    pub(crate) fn simd(&self) -> fearless_simd::Level {
        self.simd
    }

    #[cfg(all(feature = "simd", feature = "sand"))]
    pub(crate) fn has_vectors(&self) -> bool {
        cfg_select! {
            test => { !self.scalar }
            _ => { true }
        }
    }

    /// Always false on bare metal, so that firmware does not carry the plain loops.
    pub(crate) fn is_plain(&self) -> bool {
        cfg!(not(target_os = "none")) && self.plain
    }

    /// Does `work` on every job, in any order and on any thread.
    pub(crate) fn each<T: Send>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        match self.executor {
            Some(executor) => in_batches(executor, jobs, &work),
            None => jobs.for_each(&work as &dyn Fn(T)),
        }
    }
}

// Not inlined, so that a serial machine never pays for the batch's stack space.
#[inline(never)]
fn in_batches<T: Send>(
    executor: &dyn Executor,
    jobs: impl Iterator<Item = T>,
    work: &(dyn Fn(T) + Sync),
) {
    let mut jobs = jobs.peekable();
    while jobs.peek().is_some() {
        let mut batch: heapless::Vec<_, BATCH> = jobs.by_ref().take(BATCH).map(Some).collect();
        halve(executor, &mut batch, work);
    }
}

fn halve<T: Send>(executor: &dyn Executor, jobs: &mut [Option<T>], work: &(dyn Fn(T) + Sync)) {
    if jobs.len() < 2 {
        jobs.iter_mut().filter_map(Option::take).for_each(work);
    } else {
        let (a, b) = jobs.split_at_mut(jobs.len() / 2);
        executor.join(&mut || halve(executor, a, work), &mut || halve(executor, b, work));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_job_runs_once_on_every_machine() {
        for machine in crate::testing::machines() {
            let mut runs = [0; 200];
            machine.each(runs.iter_mut(), |count| *count += 1);
            assert_eq!(runs, [1; 200]);
        }
    }
}
