//! `siltbox check`.

use std::process::ExitCode;

/// Not built yet.
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        miette::bail!("`check` is not built yet")
    }
}
