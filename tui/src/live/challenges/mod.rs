//! The list of challenges: what the player has solved, and the best solutions, which can be watched.

mod screen;

use std::time::Instant;

use ratatui::buffer::Buffer;
use siltbox_core::play::{Key, Touch};

use super::host::Host;
use super::ui::help::Help;
use super::ui::{Action, Buttons};
use super::{Flow, Foreground};
use crate::challenges::{Entry, Original, Scoreboard, built_in};
use crate::messages::{describe, log, printable};
use crate::session::Session;
use crate::terminal::{Event, Press};

/// The entries of a table that are shown. The digits watch them.
const SHOWN: usize = 9;

pub struct List {
    board: Option<Scoreboard>,
    /// By challenge.
    stars: Vec<u32>,
    chosen: usize,
    /// That of the chosen challenge.
    table: Vec<Entry>,
    has_lobby: bool,
    azerty: bool,
    notice: Option<String>,
    help: Option<Help>,
    buttons: Buttons,
    changed: bool,
}

impl List {
    /// On the challenge that was last played or watched, or else on the first that is not solved.
    pub fn new(host: &Host) -> Self {
        let board = host.scoreboard();
        let earned =
            |it: &Original| Some(board.as_ref()?.best(it)?.score().stars(it.challenge().par()));
        let stars: Vec<_> = built_in().iter().map(|it| earned(it).unwrap_or(0)).collect();
        let last = built_in().iter().position(|it| Some(it.hash) == host.last_challenge.get());
        let chosen = last.or(stars.iter().position(|&stars| stars == 0)).unwrap_or(0);
        let mut list = Self {
            board,
            stars,
            chosen,
            table: Vec::new(),
            has_lobby: host.visit.is_some(),
            azerty: host.controls().azerty,
            notice: None,
            help: None,
            buttons: Buttons::default(),
            changed: true,
        };
        list.choose(chosen);
        list
    }

    fn original(&self) -> &'static Original {
        &built_in()[self.chosen]
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.stars.len() - 1);
        let table =
            self.board.as_ref().map_or(Ok(Vec::new()), |board| board.table(self.original()));
        self.table = self.or_complain(table).unwrap_or_default();
    }

    /// The paths of a server's disk are not for its visitors.
    fn or_complain<T>(&mut self, result: miette::Result<T>) -> Option<T> {
        self.notice = result.as_ref().err().map(|report| printable(&describe(report)));
        if let Some(notice) = self.notice.as_mut().filter(|_| self.has_lobby) {
            log(std::mem::replace(
                notice,
                "That cannot be read. The server's log says why.".into(),
            ));
        }
        result.ok()
    }

    fn enter(&mut self, session: miette::Result<Session>, host: &Host) -> Flow {
        host.last_challenge.set(Some(self.original().hash));
        self.or_complain(session).map_or(Flow::Stay, |session| Flow::Play(session.into()))
    }

    fn watch(&mut self, place: usize, host: &Host) -> Flow {
        let Some((board, entry)) = self.board.as_ref().zip(self.table.get(place)) else {
            return Flow::Stay;
        };
        self.enter(Session::showing(&board.recording(self.original(), entry), &host.config()), host)
    }

    fn on_key(&mut self, press: Press, host: &Host) -> Flow {
        let count = self.stars.len();
        match press {
            Press::Ctrl('c') => return Flow::Quit,
            Press::Plain(Key::Char('q')) if !self.azerty => return Flow::Quit,
            Press::Plain(Key::Char('?')) => self.help = self.help.take().xor(Some(Help::default())),
            Press::Plain(Key::Escape) if self.help.is_some() => self.help = None,
            Press::Plain(Key::Escape | Key::Char('m')) => return Flow::Lobby(None),
            Press::Plain(Key::Enter | Key::Char(' ')) => {
                return self.enter(host.contest(self.original()), host);
            }
            Press::Plain(Key::Char(digit @ '1'..='9')) => {
                return self.watch(digit as usize - '1' as usize, host);
            }
            Press::Plain(Key::Down | Key::Right | Key::Tab) => {
                self.choose((self.chosen + 1) % count);
            }
            Press::Plain(Key::Up | Key::Left | Key::BackTab) => {
                self.choose((self.chosen + count - 1) % count);
            }
            Press::Home | Press::PageUp => self.choose(0),
            Press::End | Press::PageDown => self.choose(count),
            _ => {}
        }
        Flow::Stay
    }
}

impl Foreground for List {
    fn advance(&mut self, _: Instant) {}

    fn next_advance(&self, _: Instant) -> Option<Instant> {
        None
    }

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow {
        self.changed = true;
        let press = match event {
            Event::Key(press) => press,
            Event::Wheel(notches) => Press::Plain(if notches > 0 { Key::Up } else { Key::Down }),
            Event::Mouse(Touch::Press, place) => match self.buttons.at(place) {
                Some(Action::Press(press)) => press,
                Some(Action::Open(index)) if index == self.chosen => Press::Plain(Key::Enter),
                Some(Action::Open(index)) => {
                    self.choose(index);
                    return Flow::Stay;
                }
                _ => {
                    self.help = None;
                    return Flow::Stay;
                }
            },
            _ => return Flow::Stay,
        };
        self.on_key(press, host)
    }

    fn tell(&mut self, notice: String) {
        (self.notice, self.changed) = (Some(notice), true);
    }

    fn has_changed(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.draw_screen(buffer);
        self.changed = false;
    }
}
