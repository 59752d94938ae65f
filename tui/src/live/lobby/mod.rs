//! A server's lobby: its rooms with who is there, a way to make one, and the way to play alone.

mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::ensure;
use ratatui::buffer::Buffer;
use siltbox_core::SceneKind;
use siltbox_core::play::{Key, Touch};

use super::host::Host;
use super::house::{Entry, Glimpse, House};
use super::seat::Seat;
use super::ui::help::Help;
use super::ui::prompt::edit;
use super::ui::{Action, Buttons};
use super::{Flow, Foreground};
use crate::messages::printable;
use crate::terminal::{Event, Press};

/// How often the rooms are looked at.
const PERIOD: Duration = Duration::from_millis(250);

/// After the rooms come the cards for a new one, for playing alone, and for the challenges.
const OTHER_CARDS: usize = 3;

/// A room that is being described.
#[derive(Default)]
struct Form {
    name: String,
    scene: usize,
}

pub struct Lobby {
    house: Arc<House>,
    player: String,
    /// Those with players first.
    rooms: Vec<(Arc<Entry>, Arc<Glimpse>)>,
    /// Among all cards.
    chosen: usize,
    /// The cards in a row, as they were last drawn.
    columns: usize,
    form: Option<Form>,
    help: Option<Help>,
    notice: Option<String>,
    buttons: Buttons,
    next_look: Instant,
    changed: bool,
}

impl Lobby {
    pub fn new(house: Arc<House>, player: String, notice: Option<String>) -> Self {
        let mut lobby = Self {
            house,
            player,
            rooms: Vec::new(),
            chosen: 0,
            columns: 1,
            form: None,
            help: None,
            notice,
            buttons: Buttons::default(),
            next_look: Instant::now(),
            changed: true,
        };
        lobby.look();
        lobby.chosen = 0;
        lobby
    }

    /// The choice stays on its card, wherever that moves.
    fn look(&mut self) {
        let glimpsed = self.house.entries().into_iter().map(|it| (Arc::clone(&it), it.glimpse()));
        let mut rooms: Vec<_> = glimpsed.collect();
        rooms.sort_by_key(|room| room.1.players.is_empty());
        let is_same = self.rooms.len() == rooms.len()
            && self.rooms.iter().zip(&rooms).all(|(old, new)| Arc::ptr_eq(&old.1, &new.1));
        self.chosen = match self.rooms.get(self.chosen) {
            Some(old) => rooms.iter().position(|new| Arc::ptr_eq(&new.0, &old.0)).unwrap_or(0),
            None => self.chosen - self.rooms.len() + rooms.len(),
        };
        self.changed |= !is_same;
        (self.rooms, self.next_look) = (rooms, Instant::now() + PERIOD);
    }

    fn take(&mut self, card: usize, host: &Host) -> Flow {
        match self.rooms.get(card) {
            Some((entry, _)) => return self.enter(Ok(Arc::clone(entry)), host),
            None if card == self.rooms.len() => self.form = Some(Form::default()),
            None if card == self.rooms.len() + 1 => return Flow::Menu,
            None => return Flow::Challenges,
        }
        Flow::Stay
    }

    fn enter(&mut self, entry: miette::Result<Arc<Entry>>, host: &Host) -> Flow {
        let seat = entry.and_then(|entry| Seat::join(entry, host));
        self.notice = seat.as_ref().err().map(|refusal| printable(&refusal.to_string()));
        seat.map_or(Flow::Stay, |seat| Flow::Join(seat.into()))
    }

    fn on_key(&mut self, key: Key, host: &Host) -> Flow {
        let (count, scenes) = (self.rooms.len() + OTHER_CARDS, SceneKind::ALL.len());
        self.notice = None;
        match (key, &mut self.form) {
            (Key::Escape, _) => (self.form, self.help) = (None, None),
            (Key::Tab | Key::Right, Some(form)) => form.scene = (form.scene + 1) % scenes,
            (Key::BackTab | Key::Left, Some(form)) => {
                form.scene = (form.scene + scenes - 1) % scenes;
            }
            (Key::Enter, Some(Form { name, scene })) => {
                let make = || {
                    ensure!(
                        self.house.find(name).is_err(),
                        "There is a room of that name already."
                    );
                    host.room(name, SceneKind::ALL[*scene])
                };
                let made = make();
                return self.enter(made, host);
            }
            (_, Some(_)) => {}
            (Key::Char('q'), _) => return Flow::Quit,
            (Key::Char('?'), _) => self.help = self.help.take().xor(Some(Help::default())),
            (Key::Char('n'), _) => return self.take(self.rooms.len(), host),
            (Key::Char('a'), _) => return Flow::Menu,
            (Key::Char('c'), _) => return Flow::Challenges,
            (Key::Enter | Key::Char(' '), _) => return self.take(self.chosen, host),
            (Key::Right | Key::Tab, _) => self.chosen = (self.chosen + 1) % count,
            (Key::Left | Key::BackTab, _) => self.chosen = (self.chosen + count - 1) % count,
            (Key::Down, _) => self.chosen = (self.chosen + self.columns).min(count - 1),
            (Key::Up, _) => self.chosen = self.chosen.saturating_sub(self.columns),
            _ => {}
        }
        Flow::Stay
    }
}

impl Foreground for Lobby {
    fn advance(&mut self, now: Instant) {
        if now >= self.next_look {
            self.look();
        }
    }

    fn next_advance(&self, _: Instant) -> Option<Instant> {
        Some(self.next_look)
    }

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow {
        self.changed = true;
        if self.form.as_mut().is_some_and(|form| edit(&mut form.name, &event)) {
            self.notice = None;
            return Flow::Stay;
        }
        match event {
            Event::Key(Press::Plain(key)) => return self.on_key(key, host),
            Event::Wheel(notches) => {
                return self.on_key(if notches > 0 { Key::Up } else { Key::Down }, host);
            }
            Event::Mouse(touch, place) => match (touch, self.buttons.at(place), &mut self.form) {
                (Touch::Press, Some(Action::Choose(scene)), Some(form)) => form.scene = scene,
                (Touch::Press, Some(Action::Open(card)), _) => return self.take(card, host),
                (Touch::Move, Some(Action::Open(card)), _) => {
                    self.chosen = card.min(self.rooms.len() + OTHER_CARDS - 1);
                }
                (Touch::Press, Some(Action::Press(Press::Plain(key))), _) => {
                    return self.on_key(key, host);
                }
                (Touch::Press, ..) => self.help = None,
                _ => {}
            },
            _ => {}
        }
        Flow::Stay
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
