//! `siltbox elements`: what the built-in elements do, or those of a pack.

use std::path::PathBuf;
use std::process::ExitCode;

use miette::{IntoDiagnostic, miette};

use crate::messages::{print, printable};
use crate::scenes::sand::pack::{Pack, blank_world, own_definitions};

/// Print what the sand's elements do, or check a pack of your own and print that
///
/// For a pack, it lists the pack's elements and the built-in ones that react with them.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  siltbox elements\n  siltbox elements my-pack.silt")]
pub struct Args {
    /// A file of `element` and `reaction` lines [default: the built-in elements]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        let world = match &self.file {
            Some(file) => Pack::open(file)?.tried_after(&[])?,
            None => blank_world().into_diagnostic()?,
        };
        if let Some(file) = self.file.filter(|_| own_definitions(&world).is_empty()) {
            let sentence = format!("{} defines no element and no reaction.", file.display());
            return print(printable(&sentence)).map(|()| ExitCode::SUCCESS);
        }
        let sand = world.sand().ok_or_else(|| miette!("this build has no sand"))?;
        print(sand.reference().to_string().trim_end()).map(|()| ExitCode::SUCCESS)
    }
}
