//! Play in a terminal.

use std::process::ExitCode;

/// Flags of every command that takes over the terminal.
#[derive(clap::Args)]
pub struct Options {}

/// The commands that take over the terminal.
#[derive(clap::Subcommand)]
pub enum Command {}

/// With no command, opens the menu.
pub fn run(_: Option<Command>, _: &Options) -> miette::Result<ExitCode> {
    miette::bail!("live play is not built yet")
}
