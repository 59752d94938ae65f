//! `siltbox completions` and `siltbox man`, both made from the definition of the command line.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use miette::IntoDiagnostic;

use super::{Cli, EXAMPLES, EXIT_STATUS};
use crate::messages::print;

/// Print the completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  siltbox completions bash > ~/.local/share/bash-completion/completions/siltbox
  siltbox completions fish > ~/.config/fish/completions/siltbox.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> miette::Result<ExitCode> {
        show(|text| {
            clap_complete::generate(self.shell, &mut Cli::command(), "siltbox", text);
            Ok(())
        })
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  siltbox man | man -l -
  siltbox man > ~/.local/share/man/man1/siltbox.1")]
pub struct Page {}

impl Page {
    pub fn run(self) -> miette::Result<ExitCode> {
        show(|text| page(Cli::command().disable_help_subcommand(true), text))
    }
}

/// One page for all commands, since nothing installs a page for each.
fn page(command: Command, text: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    man.render_title(text)?;
    man.render_name_section(text)?;
    man.render_synopsis_section(text)?;
    man.render_description_section(text)?;
    man.render_options_section(text)?;
    writeln!(text, ".SH COMMANDS")?;
    for subcommand in command.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = format!("siltbox {}", subcommand.get_name());
        let help = subcommand.clone().bin_name(&name).term_width(72).render_long_help();
        writeln!(text, ".SS {name}")?;
        verbatim(&help.to_string(), text)?;
    }
    writeln!(text, ".SH EXAMPLES")?;
    verbatim(EXAMPLES, text)?;
    writeln!(text, ".SH EXIT STATUS\n{EXIT_STATUS}")
}

fn verbatim(lines: &str, text: &mut Vec<u8>) -> io::Result<()> {
    let lines = lines.replace('\\', r"\e").replace('-', r"\-").replace('\n', "\n\\&");
    writeln!(text, ".nf\n\\&{lines}\n.fi")
}

fn show(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> miette::Result<ExitCode> {
    let mut text = Vec::new();
    write(&mut text).into_diagnostic()?;
    print(String::from_utf8_lossy(&text).trim_end()).map(|()| ExitCode::SUCCESS)
}
