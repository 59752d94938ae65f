//! `siltbox-sim`: the embedded layer on a simulated panel.

mod bus;
mod cli;
mod output;
mod readings;
mod run;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::Parser;
use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565, Rgb666, Rgb888};
use siltbox_core::ErrorKind;

use crate::cli::{Arguments, Depth};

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
    eprintln!("error: {error:#}");
    let kind = error.downcast_ref().map(siltbox_core::Error::kind);
    ExitCode::from(if kind == Some(ErrorKind::Expectation) { 1 } else { 2 })
}
