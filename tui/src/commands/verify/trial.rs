//! Verifies one file. It passes only if it was played to its end and something was checked.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use siltbox_core::Machine;
use siltbox_core::replay::Outcome;

use super::evidence::Failure;
use crate::files::output::Output;
use crate::messages::describe;
use crate::scenes::dump::hex;
use crate::script::{CUT_OFF, Cue, Fault, Playback};
use crate::threads::Threads;

/// A file's share of the progress bar.
pub const STEPS: u64 = 1000;

/// How files are verified.
#[derive(Clone, Copy)]
pub struct Rules {
    /// For each file.
    pub threads: Option<NonZero<usize>>,
    pub timeout: Option<Duration>,
    pub allow_partial: bool,
    pub update: bool,
}

/// From the best to the worst. Each is its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Error = 2,
}

/// What became of a file.
pub struct Verdict {
    pub path: PathBuf,
    pub status: Status,
    /// Why it did not pass.
    pub fault: Option<Fault>,
    /// What lines did differently than they asked.
    pub warnings: Vec<Fault>,
    /// How it ended, if it was played to its end.
    pub outcome: Option<Outcome>,
    /// The hashes that were rewritten.
    pub updated: usize,
    /// The folder that explains its failure.
    pub evidence: Option<PathBuf>,
    pub time: Duration,
}

impl Verdict {
    pub fn unreadable(fault: Fault) -> Self {
        Self::faulty(Status::Error, fault)
    }

    fn faulty(status: Status, fault: Fault) -> Self {
        let passed = Self::passed(&fault.path);
        Self { status, fault: Some(fault), ..passed }
    }

    fn passed(path: &Path) -> Self {
        let (path, warnings, time) = (path.into(), Vec::new(), Duration::ZERO);
        Self {
            path,
            status: Status::Passed,
            fault: None,
            warnings,
            outcome: None,
            updated: 0,
            evidence: None,
            time,
        }
    }
}

/// Bytes to put at an offset in a file, in the place of as many others.
type Patch = (u64, Vec<u8>);

pub fn verify(path: &Path, rules: Rules, evidence: Option<&Path>, bar: &ProgressBar) -> Verdict {
    let start = Instant::now();
    // On a thread of its own, so that the timeout holds even within one long line.
    let (abandoned, (sender, result)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let ((warn, warnings), (fail, failure)) = (mpsc::channel(), mpsc::channel());
    let trial = Trial {
        path: path.into(),
        rules,
        bar: bar.clone(),
        abandoned: abandoned.clone(),
        warn,
        fail,
    };
    thread::spawn(move || sender.send(trial.run()).ok());
    let timeout = rules.timeout.unwrap_or(Duration::MAX);
    let verdict = match result.recv_timeout(timeout) {
        Ok(Ok((outcome, patches))) => judge(path, rules, outcome, &patches),
        Ok(Err(fault)) if fault.failed_at.is_some() => Verdict::faulty(Status::Failed, fault),
        Ok(Err(fault)) => Verdict::unreadable(fault),
        Err(RecvTimeoutError::Timeout) => {
            abandoned.store(true, Ordering::Relaxed);
            let cause = format!("timed out after {} s", timeout.as_secs_f64());
            Verdict::faulty(Status::Failed, Fault::new(path, cause))
        }
        Err(RecvTimeoutError::Disconnected) => {
            Verdict::unreadable(Fault::new(path, "siltbox crashed on this file"))
        }
    };
    let mut verdict =
        Verdict { warnings: warnings.try_iter().collect(), time: start.elapsed(), ..verdict };
    if let (Some(folder), Ok(failure)) = (evidence, failure.try_recv()) {
        let kept = Threads::new(rules.threads)
            .and_then(|threads| threads.install(|machine| failure.keep(folder, machine)));
        match kept {
            Ok(folder) => verdict.evidence = Some(folder),
            Err(report) => {
                let cause = format!("its evidence is not whole: {}", describe(&report));
                verdict.warnings.push(Fault::new(path, cause));
            }
        }
    }
    verdict
}

fn judge(path: &Path, rules: Rules, outcome: Outcome, patches: &[Patch]) -> Verdict {
    let failed = |cause: &str| Verdict::faulty(Status::Failed, Fault::new(path, cause));
    let verdict = if outcome.cut_off && !rules.allow_partial {
        failed(&format!("{CUT_OFF}; --allow-partial accepts that"))
    } else if outcome.checks == 0 && patches.is_empty() {
        failed("there is no expectation: add an `expect` line, or record it with `run --record`")
    } else if let Err(report) = rewrite(path, patches) {
        Verdict::unreadable(Fault::new(path, describe(&report)))
    } else {
        Verdict { updated: patches.len(), ..Verdict::passed(path) }
    };
    Verdict { outcome: Some(outcome), ..verdict }
}

/// Changes those bytes and no others, so comments, line ends and the encoding stay.
fn rewrite(path: &Path, patches: &[Patch]) -> miette::Result<()> {
    if patches.is_empty() {
        return Ok(());
    }
    miette::ensure!(path.is_file(), "only a file can be updated");
    Output::create(path)?.fill(|out| {
        let (mut old, mut done) = (BufReader::new(File::open(path)?), 0);
        for (offset, bytes) in patches {
            io::copy(&mut old.by_ref().take(offset - done), out)?;
            old.seek_relative(bytes.len() as i64)?;
            out.write_all(bytes)?;
            done = offset + bytes.len() as u64;
        }
        io::copy(&mut old, out).map(drop)
    })
}

struct Trial {
    path: PathBuf,
    rules: Rules,
    bar: ProgressBar,
    abandoned: Arc<AtomicBool>,
    warn: mpsc::Sender<Fault>,
    fail: mpsc::Sender<Failure>,
}

impl Trial {
    fn run(&self) -> Result<(Outcome, Vec<Patch>), Fault> {
        let mut shown = 0;
        let result = Threads::new(self.rules.threads)
            .map_err(|report| Fault::new(&self.path, describe(&report)))
            .and_then(|threads| threads.install(|machine| self.play(machine, &mut shown)));
        self.bar.inc(STEPS - shown);
        result
    }

    fn play(&self, machine: &Machine<'_>, shown: &mut u64) -> Result<(Outcome, Vec<Patch>), Fault> {
        let (mut playback, mut patches) = (Playback::open(&self.path)?, Vec::new());
        let (first, mut good_hashes) = (playback.world().ticks(), 0);
        let ticks = if self.bar.is_hidden() { u64::MAX } else { playback.last_tick() - first };
        while !self.abandoned.load(Ordering::Relaxed) {
            match playback.step(machine, &mut ()) {
                Ok(cue @ (Cue::Done | Cue::Checked)) => {
                    good_hashes +=
                        u64::from(cue == Cue::Checked && playback.expected_hash().is_some());
                    if let Some(warning) = playback.warning() {
                        // After a timeout nobody listens.
                        let _ = self.warn.send(warning);
                    }
                }
                Ok(Cue::Tick) => {
                    playback.tick(machine);
                    let due =
                        ((playback.world().ticks() - first) * STEPS / ticks.max(1)).min(STEPS);
                    if due > *shown {
                        self.bar.inc(due - std::mem::replace(shown, due));
                    }
                }
                Ok(Cue::End) => break,
                Err(fault) => {
                    let is_stale = self.rules.update && fault.failed_at.is_some();
                    let patch = playback.expected_hash().filter(|_| is_stale).and_then(|old| {
                        playback.lines().replacement(old, &hex(playback.world().hash()))
                    });
                    let Some(patch) = patch else {
                        if fault.failed_at.is_some() {
                            let _ = self.fail.send(Failure { playback, good_hashes });
                        }
                        return Err(fault);
                    };
                    patches.push(patch);
                }
            }
        }
        Ok((playback.outcome(), patches))
    }
}
