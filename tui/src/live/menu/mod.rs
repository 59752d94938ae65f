//! The menu: every scene playing by itself, the chosen one large, and the offer to resume.
//!
//! Left alone it comes to a standstill, and then costs nothing.

mod logo;
mod preview;
mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use siltbox_core::SceneKind;
use siltbox_core::play::{Key, Touch};

use self::preview::Previews;
use super::clock::Clock;
use super::host::Host;
use super::ui::help::Help;
use super::ui::{Action, Buttons};
use super::{Flow, Foreground};
use crate::messages::describe;
use crate::session::{Play, Session};
use crate::terminal::{Event, Press};
use crate::threads::Threads;

/// How long the previews run after the last input.
const LIVELY: Duration = Duration::from_secs(10);
/// Six worlds are painted for each frame, so there are fewer frames than in play.
const FRAME_TIME: Duration = Duration::from_millis(50);

pub struct Menu {
    /// Of the large ones only the chosen scene plays.
    large: Previews,
    thumbnails: Previews,
    chosen: usize,
    /// The last play.
    resumable: Option<Play>,
    complaint: Option<String>,
    help: Option<Help>,
    buttons: Buttons,
    clock: Clock,
    last_input: Instant,
    last_step: Instant,
    threads: Arc<Threads>,
    azerty: bool,
    changed: bool,
}

impl Menu {
    pub fn new(host: &Host) -> Self {
        let now = Instant::now();
        let resumable = host.config().plays.and_then(|folder| folder.plays().into_iter().next());
        let last_scene = resumable.as_ref().map(|play| play.scene);
        Self {
            large: Previews::large(host.is_mono()),
            thumbnails: Previews::thumbnails(host.is_mono()),
            chosen: SceneKind::ALL.iter().position(|&scene| Some(scene) == last_scene).unwrap_or(0),
            resumable,
            complaint: None,
            help: None,
            buttons: Buttons::default(),
            clock: Clock::new(now, false),
            last_input: now,
            last_step: now,
            threads: Arc::clone(&host.threads),
            azerty: host.controls().azerty,
            changed: true,
        }
    }

    fn on_key(&mut self, press: Press, host: &Host) -> Flow {
        let key = match press {
            Press::Plain(key) => key,
            Press::Ctrl('c') => return Flow::Quit,
            _ => return Flow::Stay,
        };
        let count = SceneKind::ALL.len();
        self.complaint = None;
        match key {
            Key::Char('q') if !self.azerty => return Flow::Quit,
            Key::Char('?') if self.help.is_none() => self.help = Some(Help::default()),
            Key::Char('?') | Key::Escape => self.help = None,
            Key::Right | Key::Down | Key::Tab => self.chosen = (self.chosen + 1) % count,
            Key::Left | Key::Up | Key::BackTab => self.chosen = (self.chosen + count - 1) % count,
            Key::Enter | Key::Char(' ') => return self.play(self.chosen, host),
            Key::Char(digit @ '1'..='9') => return self.play(digit as usize - '1' as usize, host),
            Key::Char('r') => {
                if let Some(play) = &self.resumable {
                    return self.enter(Session::resume(&play.path, &host.config()));
                }
            }
            _ => {}
        }
        Flow::Stay
    }

    fn play(&mut self, index: usize, host: &Host) -> Flow {
        SceneKind::ALL.get(index).map_or(Flow::Stay, |&scene| self.enter(host.start(scene, None)))
    }

    fn enter(&mut self, session: miette::Result<Session>) -> Flow {
        self.complaint = session.as_ref().err().map(describe);
        session.map_or(Flow::Stay, |session| Flow::Play(session.into()))
    }
}

impl Foreground for Menu {
    fn advance(&mut self, now: Instant) {
        if self.next_advance(now).is_none_or(|next| now < next) {
            return;
        }
        self.last_step = now;
        let machine = self.threads.machine();
        while now.elapsed() < FRAME_TIME / 2 && self.clock.take_tick(now, false) {
            self.large.tick(self.chosen, &machine);
            (0..SceneKind::ALL.len()).for_each(|index| self.thumbnails.tick(index, &machine));
            self.changed = true;
        }
    }

    fn next_advance(&self, now: Instant) -> Option<Instant> {
        (now - self.last_input < LIVELY).then_some(self.last_step + FRAME_TIME)
    }

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow {
        (self.last_input, self.changed) = (Instant::now(), true);
        match event {
            Event::Key(press) => return self.on_key(press, host),
            Event::Mouse(touch, place) => match (touch, self.buttons.at(place)) {
                (Touch::Press, Some(Action::Press(press))) => return self.on_key(press, host),
                (Touch::Press, Some(Action::Choose(index))) => return self.play(index, host),
                (Touch::Press, _) => self.help = None,
                (Touch::Move, Some(Action::Choose(index))) => self.chosen = index,
                _ => {}
            },
            _ => {}
        }
        Flow::Stay
    }

    fn set_mono(&mut self, mono: bool) {
        (self.large, self.thumbnails) = (Previews::large(mono), Previews::thumbnails(mono));
    }

    fn has_changed(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.draw_screen(buffer);
        self.changed = false;
    }
}
