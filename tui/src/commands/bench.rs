//! `siltbox bench`.

use std::process::ExitCode;

/// Not built yet.
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        miette::bail!("`bench` is not built yet")
    }
}
