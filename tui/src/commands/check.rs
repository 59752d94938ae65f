//! `siltbox check`: whether a level file is valid, and each of its floors can be finished.

use std::path::PathBuf;
use std::process::ExitCode;

use miette::IntoDiagnostic;
use siltbox_core::Storage;
use siltbox_core::nav::Search;

use crate::messages::print;
use crate::scenes::dungeon::Level;

/// Check that a dungeon level is valid and can be finished
///
/// The exit status is 0 if so, 1 if a floor has no way from its entry to its exit, and 2 if the
/// level has faults, which are all listed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  siltbox check levels/keep.json")]
pub struct Args {
    /// A level file
    #[arg(value_name = "LEVEL.json")]
    level: PathBuf,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let level = Level::open(&self.level)?;
        let mut search = Search::new(0, Storage::heap()).into_diagnostic()?;
        let mut status = ExitCode::SUCCESS;
        for (index, name) in level.floors.iter().enumerate() {
            let verdict =
                match level.dungeon().shortest_way(index, &mut search).into_diagnostic()? {
                    Some(1) => "can be finished in 1 move".into(),
                    Some(moves) => format!("can be finished in {moves} moves"),
                    None => {
                        status = ExitCode::FAILURE;
                        "cannot be finished: walls or water part the entry from the exit".into()
                    }
                };
            print(format!("floors[{index}] {name} {verdict}"))?;
        }
        Ok(status)
    }
}
