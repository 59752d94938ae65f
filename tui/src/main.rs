//! siltbox in a terminal: the command line, files, threads and the screen.

mod cli;
mod commands;
mod images;
mod live;
mod scenes;
mod session;
mod terminal;
mod threads;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    cli::Cli::parse().run().unwrap_or_else(|report| {
        eprintln!("{report:?}");
        ExitCode::from(2)
    })
}
