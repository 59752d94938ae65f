//! Gives each event to the first that wants it: an overlay, the front end, then the scene.

use std::time::Instant;

use siltbox_core::TICKS_PER_SECOND;
use siltbox_core::play::{Input, Key, Touch};

use super::{CAPTION_TIME, Overlay, Seat};
use crate::live::Flow;
use crate::live::gallery::Gallery;
use crate::live::host::Host;
use crate::live::hud::groups;
use crate::live::room::Order;
use crate::live::ui::dyes::{self, Dyes};
use crate::live::ui::help::Help;
use crate::live::ui::prompt::edit;
use crate::live::ui::search::Search;
use crate::session::Progress;
use crate::terminal::{Event, Press};

const SECOND: i64 = TICKS_PER_SECOND as i64;

impl Seat {
    pub(super) fn on_event(&mut self, event: Event, host: &mut Host) -> Flow {
        match (event, &mut self.overlay) {
            (Event::Resize, _) => self.arrange(host.screen.into()),
            (Event::FocusLost, _) => {
                self.room().stop_rewinding(self.place.seat);
                self.lift();
            }
            (Event::Release(Key::Char(',')), _) => self.room().stop_rewinding(self.place.seat),
            (Event::Release(key), _) => self.send(Input::Release(key)),
            (Event::Mouse(touch, place), _) => return self.on_mouse(touch, place, host),
            (Event::Key(Press::Plain(Key::Escape)), Some(_)) => self.overlay = None,
            (event, Some(Overlay::Prompt(prompt))) => {
                if let Some(path) = prompt.handle(&event) {
                    self.save_as(&path);
                }
            }
            (Event::Key(Press::Plain(Key::Enter)), Some(Overlay::Talk(line))) => {
                let line = std::mem::take(line);
                self.overlay = None;
                self.change(|room, seat| room.hear(seat, &line));
            }
            (event, Some(Overlay::Talk(line))) => _ = edit(line, &event),
            (event, Some(Overlay::Browser(_))) => {
                return self.browse(|browser, world| browser.handle(&event, host, world));
            }
            (event, Some(Overlay::Search(search))) => {
                if let Some(index) = search.handle(&event, &self.hud.choices) {
                    self.choose(index);
                }
            }
            (event, Some(Overlay::Dyes(dyes))) => {
                dyes.handle(&event).into_iter().for_each(|entry| self.choose(entry));
            }
            (event, Some(Overlay::Gallery(gallery))) => {
                gallery.handle(&event).into_iter().for_each(|tile| self.choose(tile));
            }
            (Event::Wheel(notches), Some(Overlay::Help(help))) => {
                help.scroll(Press::Plain(if notches > 0 { Key::Up } else { Key::Down }));
            }
            (Event::Key(press), Some(Overlay::Help(help))) => {
                if !help.scroll(press) {
                    return self.on_key(press, host);
                }
            }
            (Event::Key(press), None) => return self.on_key(press, host),
            (Event::Wheel(notches), None) => self.send(Input::Wheel(notches)),
            (Event::Paste(_) | Event::Quit, _) => {}
        }
        Flow::Stay
    }

    pub(super) fn on_key(&mut self, press: Press, host: &mut Host) -> Flow {
        let progress = self.room().session.progress();
        let is_replay = progress.is_some();
        if progress.is_some_and(|progress| self.on_replay_key(press, &progress)) {
            return Flow::Stay;
        }
        match press {
            Press::Plain(Key::Char(symbol)) => match symbol {
                _ if let Some(flow) = self.on_contest_key(symbol, host) => return flow,
                'q' if !self.azerty => return Flow::Quit,
                'm' if self.is_shared() => return Flow::Lobby(None),
                'm' if self.has_challenge() => return Flow::Challenges,
                'm' => return Flow::Menu,
                'n' if let Some(gallery) = self.gallery() => self.open(Overlay::Gallery(gallery)),
                '?' if self.overlay.is_some() => self.overlay = None,
                '?' => self.open(Overlay::Help(Help::default())),
                '/' if !self.hud.choices.is_empty() && !is_replay => {
                    self.open(Overlay::Search(Search::new(self.browsed)));
                }
                'C' if let Some(held) = self.hud.dye.filter(|_| !is_replay) => {
                    self.open(Overlay::Dyes(Dyes::new(held)));
                }
                'h' => self.bare = !self.bare,
                'T' if self.is_shared() => self.open(Overlay::Talk(String::new())),
                'p' => self.order(Order::Pause),
                '+' | '=' => self.order(Order::Shift(1)),
                '-' => self.order(Order::Shift(-1)),
                '.' => self.order(Order::Step),
                ',' => self.order(Order::Rewind),
                'u' => self.order(Order::Undo),
                'y' => self.order(Order::Redo),
                _ => self.send(Input::Key(Key::Char(symbol))),
            },
            Press::Plain(key) => {
                self.send(Input::Key(key));
                // Even terminals that report releases leave these out.
                if self.releases && matches!(key, Key::Enter | Key::Tab | Key::Backspace) {
                    self.send(Input::Release(key));
                }
            }
            Press::Ctrl('s') => self.ask_to_save(),
            Press::Ctrl('o') => self.ask_to_open(host),
            Press::Ctrl('c') => return Flow::Quit,
            Press::PageUp => self.change_group(-1),
            Press::PageDown => self.change_group(1),
            Press::Ctrl(_) | Press::Home | Press::End => {}
        }
        Flow::Stay
    }

    /// Returns false for a key that means the same as in play.
    fn on_replay_key(&mut self, press: Press, progress: &Progress) -> bool {
        let Progress { first, now, last, .. } = *progress;
        let later = |seconds: i64| now.saturating_add_signed(seconds * SECOND).clamp(first, last);
        let tick = match press {
            Press::Plain(Key::Enter) => {
                let mut room = self.room();
                room.session.take_over();
                room.clock.pause(false, Instant::now());
                return true;
            }
            Press::Plain(Key::Char(' ' | 'p')) => {
                self.order(Order::Pause);
                if now < last || self.room().clock.is_paused() {
                    return true;
                }
                first
            }
            Press::Plain(Key::Left) => later(-5),
            Press::Plain(Key::Right) => later(5),
            Press::PageUp => later(-60),
            Press::PageDown => later(60),
            Press::Home => first,
            Press::End => last,
            Press::Plain(Key::Char(digit @ '0'..='9')) => {
                first + (last - first) * (u64::from(digit) - u64::from('0')) / 10
            }
            _ => return false,
        };
        self.seek(tick);
        true
    }

    pub(super) fn send(&mut self, input: Input) {
        let is_busy = self.change(|room, seat| {
            room.input(seat, input);
            room.player(seat).controls.is_busy()
        });
        let points = matches!(
            input,
            Input::Pointer(Touch::Move, ..)
                | Input::Key(Key::Up | Key::Down | Key::Left | Key::Right | Key::Char('{' | '}'))
        );
        if !matches!(input, Input::Release(_)) {
            self.pointing = (points && !is_busy).then(|| Instant::now() + 2 * CAPTION_TIME);
            self.caption = self.caption.filter(|_| self.pointing.is_none());
        }
    }

    /// Ends the stroke in progress, and lets go of held keys.
    pub(super) fn lift(&mut self) {
        self.room().lift(self.place.seat);
        self.grip = None;
    }

    /// The presets, if the player may load one.
    fn gallery(&self) -> Option<Gallery> {
        let room = self.room();
        let (setup, controls) =
            (room.session.world().setup(), &room.player(self.place.seat).controls);
        self.has_gallery(&room).then(|| Gallery::new(setup, controls.preset()))
    }

    pub(super) fn order(&mut self, order: Order) {
        self.change(|room, seat| room.order(seat, order));
    }

    pub(super) fn open(&mut self, overlay: Overlay) {
        // A pen that was put down by the keyboard goes on pouring behind the help.
        if self.grip.is_some() || !matches!(overlay, Overlay::Help(_)) {
            self.lift();
        }
        self.overlay = Some(overlay);
    }

    pub(super) fn choose(&mut self, index: usize) {
        match self.overlay.take() {
            Some(Overlay::Dyes(_)) => return self.send(Input::Dye(dyes::dye(index))),
            Some(Overlay::Gallery(gallery)) => {
                return self.change(|room, seat| room.load(seat, gallery.pick(index)));
            }
            _ => {}
        }
        self.browsed = index;
        self.send(Input::Choose(index));
    }

    /// Takes the first entry, or the one in use, of the group so many further on.
    fn change_group(&mut self, steps: isize) {
        let groups = groups(self.hud.choices.iter().enumerate());
        let Some(at) =
            groups.iter().position(|group| group.iter().any(|entry| entry.0 == self.browsed))
        else {
            return;
        };
        let group = &groups[(at as isize + steps).rem_euclid(groups.len() as isize) as usize];
        self.choose(group.iter().find(|entry| entry.1.selected).unwrap_or(&group[0]).0);
    }

    pub(super) fn seek(&mut self, tick: u64) {
        self.room().session.seek(tick);
        self.place.bell.repaint();
    }
}
