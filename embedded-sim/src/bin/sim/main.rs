//! `siltbox-sim`: the embedded layer on a simulated panel.

mod bus;
mod cli;
mod film;
mod input;
mod output;
mod panel;
mod readings;
mod report;
mod run;
mod script;
#[cfg(feature = "window")]
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565, Rgb666, Rgb888};

use crate::cli::Arguments;
use crate::panel::Depth;
use crate::script::Refused;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.panel().depth {
        Depth::Mono => run::run::<BinaryColor>(&arguments),
        Depth::Grey2 => run::run::<Gray2>(&arguments),
        Depth::Grey4 => run::run::<Gray4>(&arguments),
        Depth::Grey8 => run::run::<Gray8>(&arguments),
        Depth::Rgb565 => run::run::<Rgb565>(&arguments),
        Depth::Rgb666 => run::run::<Rgb666>(&arguments),
        Depth::Rgb888 => run::run::<Rgb888>(&arguments),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if let Some(&Refused { status }) = error.downcast_ref() {
        return ExitCode::from(status);
    }
    let (word, status) = if run::is_failure(&error) { ("failed", 1) } else { ("error", 2) };
    tell(format_args!("{word}: {error:#}"));
    ExitCode::from(status)
}

/// Prints a message for people, if anyone is there to read it.
fn tell(message: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}
