//! The command line. Each command's flags stand beside its code.

use std::num::NonZero;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use siltbox_core::Size;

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
    Run(commands::run::Args),
    Check(commands::check::Args),
    Path(commands::path::Args),
    Bench(commands::bench::Args),
}

impl Cli {
    pub fn run(self) -> miette::Result<ExitCode> {
        match self.command {
            None => live::run(None, &self.options),
            Some(Command::Live(command)) => live::run(Some(command), &self.options),
            Some(Command::Run(args)) => args.run(),
            Some(Command::Check(args)) => args.run(),
            Some(Command::Path(args)) => args.run(),
            Some(Command::Bench(args)) => args.run(),
        }
    }
}

/// Reads a size such as `160x90`.
pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Size::new(width, height)),
        _ => Err("a size is a width and a height of at least 1, such as 160x90".into()),
    }
}

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<NonZero<usize>, String> {
    /// More than any world has stripes to keep busy, and few enough to start at once.
    const MOST: usize = 256;
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= MOST);
    count.ok_or_else(|| format!("threads are counted from 1 to {MOST}"))
}
