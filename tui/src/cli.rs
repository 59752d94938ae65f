//! The command line. Each command's flags stand beside its code.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{commands, live};

/// A physics playground that replays bit for bit.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: live::Options,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Live(live::Command),
    Check(commands::check::Args),
    Path(commands::path::Args),
    Bench(commands::bench::Args),
}

impl Cli {
    pub fn run(self) -> miette::Result<ExitCode> {
        match self.command {
            None => live::run(None, &self.options),
            Some(Command::Live(command)) => live::run(Some(command), &self.options),
            Some(Command::Check(args)) => args.run(),
            Some(Command::Path(args)) => args.run(),
            Some(Command::Bench(args)) => args.run(),
        }
    }
}
