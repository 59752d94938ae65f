//! siltbox in a terminal: the command line, files, threads and the screen.

mod cli;
mod commands;
mod images;
mod live;
mod output;
mod pictures;
mod progress;
mod scenes;
mod script;
mod session;
mod snapshot;
mod terminal;
mod threads;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // A limit on the size of files then fails a write, as a full disk does, and kills nothing.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    // A message that is broken into lines breaks the names of files, and searches in logs.
    let handler = || miette::MietteHandlerOpts::new().wrap_lines(false).build();
    miette::set_hook(Box::new(move |_| Box::new(handler()))).expect("no hook is set before");
    cli::Cli::parse().run().unwrap_or_else(|report| {
        output::tell(format!("{report:?}").trim_end());
        ExitCode::from(2)
    })
}
