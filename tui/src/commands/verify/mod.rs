//! `siltbox verify`: plays many files side by side, and says which of them hold.
//!
//! The results come in the order of the files, whichever finishes first.

mod evidence;
mod report;
mod trial;

use std::fs::{self, File};
use std::io::Read;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use miette::ensure;
use trial::{Rules, Status, Verdict};
use walkdir::WalkDir;

use crate::files::output::Output;
use crate::files::overlap::{self, Role};
use crate::files::target::is_standard;
use crate::files::target::unwritable;
use crate::files::{folder_of, has_extension};
use crate::flags::ThreadCount;
use crate::messages::print;
use crate::script::Fault;
use crate::{progress, threads};

/// Check that scripts and recordings meet their expectations
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if all pass, 1 if one fails, 2 if one cannot be read.

Examples:
  siltbox verify replays
  siltbox verify replays --shard 2/4 --junit report.xml --timeout 60
  siltbox verify replays --github --evidence evidence
  siltbox verify replays --update")]
pub struct Args {
    /// Files, and folders to search for .silt files
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadCount,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write the results as JUnit XML, in a folder that is made if need be
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Keep what is needed to explain each failed expectation in this folder
    #[arg(long, value_name = "DIR")]
    evidence: Option<PathBuf>,
    /// Print annotations that GitHub Actions shows at the lines that failed
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Take every Nth file, from the Ith on; I counts from 1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, usize),
    /// Fail a file that takes longer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Accept a recording that was cut off
    #[arg(long)]
    allow_partial: bool,
    /// Rewrite the hashes that differ, in files whose other expectations hold
    #[arg(long)]
    update: bool,
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
        Some((Ok(index @ 1..), Ok(count))) if index <= count => Ok((index, count)),
        _ => Err("a shard is I/N with I from 1 to N, such as 2/4".into()),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "a timeout is a number of seconds above 0, such as 60 or 0.5".into())
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let (mut files, mut faults) = (Vec::new(), Vec::new());
        self.paths.iter().for_each(|path| search(path, &mut files, &mut faults));
        overlap::distinct(&files, &self.junit)?;
        overlap::declare(&self.junit, Role::Other);
        let junit = self.junit.as_deref().map(create_report).transpose()?;
        if let Some(folder) = &self.evidence {
            fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
        }
        let (index, count) = self.shard;
        let files: Vec<_> = files.into_iter().skip(index - 1).step_by(count).collect();

        let mut verdicts = Vec::new();
        let mut take = |verdict: Verdict| {
            report::announce(&verdict, !self.json);
            if self.github {
                report::annotate(&verdict);
            }
            verdicts.push(verdict);
        };
        // A search that went wrong may have missed any shard's files, so every shard says so.
        faults.into_iter().map(Verdict::unreadable).for_each(&mut take);
        self.try_all(&files, take)?;

        overlap::confirm()?;
        junit.map_or(Ok(()), |junit| junit.fill(|out| report::junit(out, &verdicts)))?;
        print(if self.json { report::json(&verdicts) } else { report::total(&verdicts) })?;
        let worst = verdicts.iter().map(|verdict| verdict.status).max();
        Ok(ExitCode::from(worst.unwrap_or(Status::Passed) as u8))
    }

    /// Hands the verdicts to `take` in the order of the files.
    fn try_all(&self, files: &[PathBuf], mut take: impl FnMut(Verdict)) -> miette::Result<()> {
        let threads = threads::count(self.threads.count);
        let workers = threads.min(files.len()).max(1);
        let rules = Rules {
            threads: NonZero::new(threads / workers),
            timeout: self.timeout,
            allow_partial: self.allow_partial,
            update: self.update,
        };
        let bar = progress::bar("verifying", files.len() as u64 * trial::STEPS);
        threads::pool(workers)?.in_place_scope_fifo(|scope| {
            let start = |path| {
                let ((sender, verdict), bar) = (mpsc::channel(), &bar);
                let evidence = self.evidence.as_deref();
                scope.spawn_fifo(move |_| {
                    _ = sender.send(trial::verify(path, rules, evidence, bar));
                });
                verdict
            };
            let verdicts: Vec<_> = files.iter().map(PathBuf::as_path).map(start).collect();
            verdicts.into_iter().flatten().for_each(|verdict| bar.suspend(|| take(verdict)));
        });
        Ok(())
    }
}

/// Makes the folder of a report. A report replaces nothing but XML, since `--junit *.silt` hands
/// the flag the first of the scripts.
fn create_report(path: &Path) -> miette::Result<Output> {
    if path.is_file() && !is_standard(path) && !has_extension(path, "xml") {
        let mut first = [b'<'];
        // An empty file has nothing to lose, and one that cannot be read is not a script of ours.
        let _ = File::open(path).and_then(|mut file| file.read(&mut first));
        ensure!(
            first == *b"<",
            help = "the name of the report comes right after the flag: --junit report.xml",
            "cannot write {}: it is not an earlier report, and would be lost",
            path.display()
        );
    }
    fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error))?;
    Output::create(path)
}

/// Adds a file, or the scripts under a folder in sorted order.
fn search(path: &Path, files: &mut Vec<PathBuf>, faults: &mut Vec<Fault>) {
    if !path.is_dir() {
        return files.push(path.into());
    }
    let is_script = |path: &Path| has_extension(path, "silt");
    let before = files.len();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_script(entry.path()) => {
                files.push(entry.into_path());
            }
            // Only a folder or a script can hide a test; a loop leads to those already found.
            Err(error) => {
                let place = error.path().unwrap_or(path);
                if error.loop_ancestor().is_none() && (place.is_dir() || is_script(place)) {
                    faults.push(Fault::new(place, &error));
                }
            }
            Ok(_) => {}
        }
    }
    if files.len() == before {
        faults.push(Fault::new(path, "the folder holds no .silt file"));
    }
}
