//! siltbox in a terminal: the command line, files, threads and the screen.
//!
//! Imports point one way, and each row may use those above it:
//!
//! | modules | job |
//! |---|---|
//! | `messages`, `progress`, `flags`, `threads`, `task` | what every command uses |
//! | `files`, `terminal` | bytes on the disk, and on the line |
//! | `scenes`, `pictures` | worlds from files, and worlds as JSON and images |
//! | `script` | a script, a recording or a snapshot being played |
//! | `challenges` | a challenge's file, its judge and its scores |
//! | `session` | a world in play, with its past |
//! | `commands` | the commands without a terminal |
//! | `live` | those with one |
//! | `serve` | the SSH server, which gives each visitor a console |
//! | `cli` | the command line, and the manual that is made from it |

mod challenges;
mod cli;
mod commands;
mod fault;
mod files;
mod flags;
mod live;
mod messages;
mod pictures;
mod progress;
mod scenes;
mod script;
mod serve;
mod session;
mod task;
mod terminal;
mod threads;

use std::process::ExitCode;

fn main() -> ExitCode {
    // A limit on the size of files then fails a write, as a full disk does, and kills nothing.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    cli::run().unwrap_or_else(|report| {
        messages::tell(format_args!("error: {}", messages::describe(&report)));
        ExitCode::from(2)
    })
}
