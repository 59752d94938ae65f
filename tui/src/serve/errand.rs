//! What a visitor asks for: the lobby, a room, or something to fetch. There is nothing else.

use miette::{Result, bail};
use russh::{ChannelMsg, ChannelReadHalf};

use crate::terminal::Style;

const USAGE: &str = "usage: ssh -t HOST [join ROOM], ssh HOST get ROOM > room.silt, or ssh HOST picture ROOM > room.png";

/// What says which colours and characters a terminal has. No other variable is kept.
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];

/// The letters of a command that are looked at.
const LONGEST: usize = 200;

pub struct Terminal {
    pub size: (u16, u16),
    pub style: Style,
}

pub enum Errand {
    /// In a room, or else from the lobby.
    Play(Terminal, Option<String>),
    /// A room's picture if that is true, or else its recording.
    Fetch(String, bool),
}

#[derive(Default)]
pub struct Request {
    pub terminal: Option<(u16, u16)>,
    variables: [Option<String>; VARIABLES.len()],
    command: String,
}

/// A size is whatever the far end claims.
pub fn size(columns: u32, rows: u32) -> (u16, u16) {
    (columns.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

impl Request {
    /// Listens until the client has said what it wants. `None` if it leaves first.
    pub async fn read(input: &mut ChannelReadHalf) -> Option<Self> {
        let mut request = Self::default();
        let command = loop {
            match input.wait().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                    request.terminal = Some(size(col_width, row_height));
                    request.set("TERM", term);
                }
                ChannelMsg::SetEnv { variable_name, variable_value, .. } => {
                    request.set(&variable_name, variable_value);
                }
                ChannelMsg::RequestShell { .. } => break String::new(),
                ChannelMsg::Exec { command, .. } => break String::from_utf8_lossy(&command).into(),
                ChannelMsg::RequestSubsystem { name, .. } => break format!("subsystem {name}"),
                _ => {}
            }
        };
        Some(Self { command: command.chars().take(LONGEST).collect(), ..request })
    }

    fn set(&mut self, name: &str, value: String) {
        if let Some(index) = VARIABLES.iter().position(|&known| known == name) {
            self.variables[index] = Some(value);
        }
    }

    /// For the log.
    pub fn summary(&self) -> String {
        if self.command.is_empty() { "the lobby".into() } else { format!("`{}`", self.command) }
    }

    /// A refusal is a sentence for the visitor.
    pub fn errand(&self) -> Result<Errand> {
        let room = match self.command.split_whitespace().collect::<Vec<_>>()[..] {
            [] => None,
            ["join", room] => Some(room.into()),
            [verb @ ("get" | "picture"), room] => {
                return Ok(Errand::Fetch(room.into(), verb == "picture"));
            }
            _ => bail!("{USAGE}"),
        };
        let Some(size) = self.terminal else {
            bail!("Playing needs a terminal: ask for one with `ssh -t`.")
        };
        let variable =
            |name: &str| self.variables[VARIABLES.iter().position(|&known| known == name)?].clone();
        // Many clients send no locale, and nearly all terminals take UTF-8.
        let style = Style::detect(None, |name| {
            variable(name).or((name == "LANG").then(|| "C.UTF-8".into()))
        });
        Ok(Errand::Play(Terminal { size, style }, room))
    }
}
