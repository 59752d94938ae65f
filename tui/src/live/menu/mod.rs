//! The menu: every scene playing by itself, the chosen one large, and the plays to go back to.
//!
//! Left alone it comes to a standstill, and then costs nothing.

mod logo;
mod preview;
mod recent;
mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use siltbox_core::SceneKind;
use siltbox_core::play::{Key, Touch};

use self::preview::Previews;
use super::clock::Clock;
use super::host::Host;
use super::recent::{self as recents, Browser, Entry, Outcome, Source, Thumbnails};
use super::ui::help::Help;
use super::ui::{Action, Buttons};
use super::{Flow, Foreground};
use crate::messages::{describe, printable};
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
    /// The recent plays and saves, and the one under the mouse.
    entries: Vec<Entry>,
    hovered: Option<usize>,
    pictures: Thumbnails,
    browser: Option<Browser>,
    has_files: bool,
    has_lobby: bool,
    /// Whether a scene goes on with a play of an earlier run.
    resumes_earlier_runs: bool,
    complaint: Option<String>,
    notice: Option<String>,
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
        let entries = recents::entries(host);
        let last_scene = entries.iter().find_map(|entry| entry.scene);
        Self {
            large: Previews::large(host.is_mono()),
            thumbnails: Previews::thumbnails(host.is_mono()),
            chosen: SceneKind::ALL.iter().position(|&scene| Some(scene) == last_scene).unwrap_or(0),
            entries,
            hovered: None,
            pictures: Thumbnails::new(host),
            browser: None,
            has_files: host.has_files(),
            has_lobby: host.visit.is_some(),
            resumes_earlier_runs: !host.wants_new_worlds(),
            complaint: None,
            notice: None,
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

    fn on_key(&mut self, press: Press, host: &mut Host) -> Flow {
        let key = match press {
            Press::Plain(key) => key,
            Press::Ctrl('c') => return Flow::Quit,
            Press::Ctrl('o') => Key::Char('o'),
            _ => return Flow::Stay,
        };
        let count = SceneKind::ALL.len();
        (self.complaint, self.notice) = (None, None);
        match key {
            Key::Char('q') if !self.azerty => return Flow::Quit,
            Key::Char('m') if self.has_lobby => return Flow::Lobby(None),
            Key::Char('?') if self.help.is_none() => self.help = Some(Help::default()),
            Key::Char('?') | Key::Escape => self.help = None,
            Key::Right | Key::Down | Key::Tab => self.chosen = (self.chosen + 1) % count,
            Key::Left | Key::Up | Key::BackTab => self.chosen = (self.chosen + count - 1) % count,
            Key::Enter | Key::Char(' ') => return self.play(self.chosen, host),
            Key::Char(digit @ '1'..='9') => return self.play(digit as usize - '1' as usize, host),
            Key::Char('c') => return Flow::Challenges,
            Key::Char('n') => return self.start(SceneKind::ALL[self.chosen], host),
            Key::Char('r') => {
                if let Some(index) = self.entries.iter().position(|entry| entry.scene.is_some()) {
                    return self.open(index, host);
                }
            }
            Key::Char('o') if self.has_files => {
                (self.browser, self.help) = (Some(Browser::new(host)), None);
            }
            Key::Char('o') => self.notice = Some("opening files is off in a kiosk".into()),
            _ => {}
        }
        Flow::Stay
    }

    /// The entry with which a scene goes on.
    fn left_play(&self, scene: SceneKind) -> Option<usize> {
        let of_scene = || (0..).zip(&self.entries).filter(|(_, entry)| entry.scene == Some(scene));
        let parked = of_scene().find(|(_, entry)| matches!(entry.source, Source::Parked(_)));
        parked.or(of_scene().next().filter(|_| self.resumes_earlier_runs)).map(|(index, _)| index)
    }

    /// Goes on where the scene with this index was left, or else starts it.
    fn play(&mut self, index: usize, host: &mut Host) -> Flow {
        let Some(&scene) = SceneKind::ALL.get(index) else { return Flow::Stay };
        self.chosen = index;
        match self.left_play(scene) {
            Some(entry) => self.open(entry, host),
            None => self.start(scene, host),
        }
    }

    fn start(&mut self, scene: SceneKind, host: &Host) -> Flow {
        self.enter(host.start(scene, None).map(|session| Flow::Play(session.into())))
    }

    fn open(&mut self, index: usize, host: &mut Host) -> Flow {
        let opened = self.entries[index].source.open(host);
        if opened.is_err() {
            // The play may have been pruned, or closed, since the list was made.
            self.entries = recents::entries(host);
            self.buttons = Buttons::default();
        }
        self.enter(opened)
    }

    fn enter(&mut self, flow: miette::Result<Flow>) -> Flow {
        self.complaint = flow.as_ref().err().map(|report| printable(&describe(report)));
        flow.unwrap_or(Flow::Stay)
    }

    fn follow(&mut self, outcome: Option<Outcome>) -> Flow {
        let Some(outcome) = outcome else { return Flow::Stay };
        self.browser = None;
        if let Outcome::Go(flow) = outcome { flow } else { Flow::Stay }
    }

    /// When the previews next move.
    fn next_step(&self, now: Instant) -> Option<Instant> {
        let is_lively = now - self.last_input < LIVELY && self.browser.is_none();
        is_lively.then_some(self.last_step + FRAME_TIME)
    }
}

impl Foreground for Menu {
    fn advance(&mut self, now: Instant) {
        if self.next_step(now).is_none_or(|next| now < next) {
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
        let browser = self.browser.as_ref().and_then(|browser| browser.next_poll(now));
        [self.next_step(now), self.pictures.next_poll(now), browser].into_iter().flatten().min()
    }

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow {
        (self.last_input, self.changed) = (Instant::now(), true);
        if let Some(browser) = &mut self.browser {
            let outcome = match event {
                Event::Mouse(touch, place) => {
                    browser.point((touch, self.buttons.at(place)), host, None)
                }
                event => browser.handle(&event, host, None),
            };
            return self.follow(outcome);
        }
        self.hovered = None;
        match event {
            Event::Key(press) => return self.on_key(press, host),
            Event::Mouse(touch, place) => match (touch, self.buttons.at(place)) {
                (Touch::Press, Some(Action::Press(press))) => return self.on_key(press, host),
                (Touch::Press, Some(Action::Choose(index))) => return self.play(index, host),
                (Touch::Press, Some(Action::Open(index))) => return self.open(index, host),
                (Touch::Move, Some(Action::Open(index))) => self.hovered = Some(index),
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

    fn collect(&mut self, host: &mut Host) -> Flow {
        let browsed = self.browser.as_mut().map(|browser| browser.poll(host));
        let (has_changed, outcome) = browsed.unwrap_or_default();
        self.changed |= self.pictures.poll() || has_changed;
        self.follow(outcome)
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
