//! The command line. Each command's flags stand beside its code.

use std::num::NonZero;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use siltbox_core::Size;

use crate::{commands, live};

pub const EXAMPLES: &str =
    "  siltbox                                  the menu; ? shows the keys everywhere
  siltbox sand --record dam.silt           play, and record it
  siltbox replay dam.silt                  watch, seek and take over
  siltbox verify dam.silt                  check that it replays to the same bits
  siltbox run dam.silt --gif dam.gif       make an animation of it
  siltbox spheres --picture cat.jpg        pour spheres that settle into a picture
  siltbox dungeon castle.json              play a level of your own";

pub const EXIT_STATUS: &str =
    "0 success; 1 an expectation failed or a level cannot be finished; 2 bad usage or input.";

/// A physics playground that replays bit for bit
///
/// Five scenes run in the terminal: falling sand with heat, spheres, a workshop of springs, a
/// dungeon and an ocean. All play is recorded, and a recording gives the same state on every
/// processor and with any number of threads.
#[derive(Parser)]
#[command(version, after_help = format!("Examples:\n{EXAMPLES}\n\nExit status: {EXIT_STATUS}"))]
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
    Verify(commands::verify::Args),
    Diff(commands::diff::Args),
    Export(commands::export::Args),
    Check(commands::check::Args),
    Path(commands::path::Args),
    Bench(commands::bench::Args),
    Completions(commands::manual::Completions),
    Man(commands::manual::Page),
}

impl Cli {
    pub fn run(self) -> miette::Result<ExitCode> {
        match self.command {
            None => live::run(None, &self.options),
            Some(Command::Live(command)) => live::run(Some(command), &self.options),
            Some(Command::Run(args)) => args.run(),
            Some(Command::Verify(args)) => args.run(),
            Some(Command::Diff(args)) => args.run(),
            Some(Command::Export(args)) => args.run(),
            Some(Command::Check(args)) => args.run(),
            Some(Command::Path(args)) => args.run(),
            Some(Command::Bench(args)) => args.run(),
            Some(Command::Completions(args)) => args.run(),
            Some(Command::Man(args)) => args.run(),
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
