//! The command line. Each command's flags stand beside its code.

mod manual;

use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use miette::bail;

use crate::{commands, live, serve};

const EXAMPLES: &str =
    "  siltbox                                  the menu; ? shows the keys everywhere
  siltbox sand --record dam.silt           play, and record it
  siltbox challenge                        solve puzzles against a par
  siltbox serve                            let friends in, with nothing but ssh
  siltbox replay dam.silt                  watch, seek and take over
  siltbox verify dam.silt                  check that it replays to the same bits
  siltbox run dam.silt --gif dam.gif       make an animation of it
  siltbox spheres --picture cat.jpg        pour spheres that settle into a picture
  siltbox dungeon castle.json              play a level of your own";

const EXIT_STATUS: &str =
    "0 success; 1 an expectation failed or a level cannot be finished; 2 bad usage or input.";

/// A physics playground that replays bit for bit
///
/// Five scenes run in the terminal: falling sand with heat, spheres, a workshop of springs, a
/// dungeon and an ocean. All play is recorded, and a recording gives the same state on every
/// processor and with any number of threads.
#[derive(Parser)]
#[command(version, after_help = format!("Examples:\n{EXAMPLES}\n\nExit status: {EXIT_STATUS}"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: live::Options,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Live(live::Command),
    Serve(serve::Args),
    Run(commands::run::Args),
    Verify(commands::verify::Args),
    Diff(commands::diff::Args),
    Export(commands::export::Args),
    Check(commands::check::Args),
    Elements(commands::elements::Args),
    Path(commands::path::Args),
    Bench(commands::bench::Args),
    Completions(manual::Completions),
    Man(manual::Page),
}

/// Does what the command line says.
pub fn run() -> miette::Result<ExitCode> {
    let matches = Cli::command().try_get_matches().unwrap_or_else(|error| advised(error).exit());
    let Cli { command, options } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if !matches!(command, None | Some(Command::Live(_))) {
        refuse_flags_of_play(&matches)?;
    }
    if !matches!(command, None | Some(Command::Live(_) | Command::Serve(_))) {
        // If this fails, an interrupted command only leaves a hidden file behind.
        #[cfg(unix)]
        let _ = crate::files::remove_drafts_when_interrupted();
    }
    match command {
        None => live::run(None, options),
        Some(Command::Live(command)) => live::run(Some(command), options),
        Some(Command::Serve(args)) => args.run(),
        Some(Command::Run(args)) => args.run(),
        Some(Command::Verify(args)) => args.run(),
        Some(Command::Diff(args)) => args.run(),
        Some(Command::Export(args)) => args.run(),
        Some(Command::Check(args)) => args.run(),
        Some(Command::Elements(args)) => args.run(),
        Some(Command::Path(args)) => args.run(),
        Some(Command::Bench(args)) => args.run(),
        Some(Command::Completions(args)) => args.run(),
        Some(Command::Man(args)) => args.run(),
    }
}

/// The flags before a command are those of play, and any other command would not see them.
fn refuse_flags_of_play(matches: &ArgMatches) -> miette::Result<()> {
    let (cli, command) = (Cli::command(), matches.subcommand_name().unwrap_or_default());
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    match cli.get_arguments().find(|flag| is_given(flag.get_id().as_str())) {
        Some(flag) => bail!(
            help = format!("`siltbox {command} --help` lists the flags that may follow it"),
            "--{} cannot stand before `{command}`",
            flag.get_long().unwrap_or_default()
        ),
        None => Ok(()),
    }
}

/// Adds a tip for someone who names a file in place of a command.
fn advised(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && Path::new(word).is_file()
    {
        let tip = "a file follows a command: `replay` shows it, `run` plays it unseen, `--open` \
                   plays on from its end, and `dungeon` takes a level";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
