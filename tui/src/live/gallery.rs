//! The overlay that shows a scene's presets as thumbnails, and chooses one.
//!
//! A thumbnail takes some seconds of play. It is made on another thread once it is in view, and then
//! serves every player of this process.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use ratatui::layout::{Constraint, Layout, Rect, Size as Cells};
use ratatui::text::Span;
use siltbox_core::play::Key;
use siltbox_core::{Machine, SceneKind, Setup, Size, Storage, World};

use super::layout::for_presets;
use super::picture::show_thumbnail;
use super::ui::{Action, BRIGHT, CHOSEN, Canvas, PANEL_MARGIN, RAISED, elided, wrap};
use crate::scenes::Contents;
use crate::session::Thumbnail;
use crate::task::{self, Task, locked};
use crate::terminal::{Event, Press};

/// The world of a thumbnail, and how long it plays.
const WORLD: Size = Size::new(120, 60);
const TICKS: u32 = 240;

/// The columns of a tile, with the gap after it, and the most in a row.
const NARROWEST: u16 = 19;
const WIDEST: u16 = 38;
const ACROSS: u16 = 5;
/// The rows for the words about the tile in focus.
const CAPTION: u16 = 2;

/// A scene, its rules, and the line that fills a world of it.
type Subject = (SceneKind, u32, String);

static THUMBNAILS: LazyLock<Mutex<HashMap<Subject, Option<Thumbnail>>>> =
    LazyLock::new(Mutex::default);

struct Tile {
    name: &'static str,
    summary: &'static str,
    subject: Subject,
}

/// What a tile stands for.
pub enum Pick {
    /// By its place among the presets.
    Preset(usize),
    /// A line of script.
    Line(String),
}

pub struct Gallery {
    tiles: Vec<Tile>,
    presets: usize,
    pub focus: usize,
    /// The tiles in a row as they were last drawn, and the rows scrolled out at the top.
    columns: usize,
    scroll: usize,
    making: Option<Task<()>>,
}

impl Gallery {
    /// With the focus on the one after the `last` preset.
    pub fn new(setup: &Setup, last: usize) -> Self {
        let tile =
            |name, summary, line| Tile { name, summary, subject: (setup.scene, setup.rules, line) };
        let presets = setup
            .presets()
            .iter()
            .map(|it| tile(it.name(), it.summary(), format!("preset {}", it.name())));
        let daily = (setup.scene == SceneKind::Dungeon && setup.rules >= 2).then(|| {
            tile(
                "daily",
                "The dungeon of the day, which is the same for everyone",
                Contents::daily(),
            )
        });
        let tiles: Vec<_> = presets.chain(daily).collect();
        let (presets, focus) = (setup.presets().len(), (last + 1) % tiles.len());
        Self { tiles, presets, focus, columns: 1, scroll: 0, making: None }
    }

    /// Whether a world has anything to choose from.
    pub fn suits(setup: &Setup) -> bool {
        setup.presets().len() > 1
    }

    pub fn pick(&self, index: usize) -> Pick {
        match self.tiles.get(index).filter(|_| index >= self.presets) {
            Some(tile) => Pick::Line(tile.subject.2.clone()),
            None => Pick::Preset(index),
        }
    }

    /// Returns the tile that the event chooses. A letter goes to the next name that starts with it.
    pub fn handle(&mut self, event: &Event) -> Option<usize> {
        let (count, row) = (self.tiles.len(), self.columns);
        self.focus = match *event {
            Event::Key(Press::Plain(Key::Enter | Key::Char(' '))) => return Some(self.focus),
            Event::Key(Press::Plain(Key::Right | Key::Tab | Key::Char('n'))) => {
                (self.focus + 1) % count
            }
            Event::Key(Press::Plain(Key::Left | Key::BackTab)) => (self.focus + count - 1) % count,
            Event::Key(Press::Plain(Key::Down) | Press::PageDown) | Event::Wheel(..=-1) => {
                (self.focus + row).min(count - 1)
            }
            Event::Key(Press::Plain(Key::Up) | Press::PageUp) | Event::Wheel(1..) => {
                self.focus.saturating_sub(row)
            }
            Event::Key(Press::Home) => 0,
            Event::Key(Press::End) => count - 1,
            Event::Key(Press::Plain(Key::Char(letter))) => {
                let mut later = (1..=count).map(|by| (self.focus + by) % count);
                later.find(|&index| self.tiles[index].name.starts_with(letter))?
            }
            _ => return None,
        };
        None
    }

    /// Returns whether a thumbnail has become ready.
    pub fn poll(&mut self) -> bool {
        self.making.take_if(|task| task.is_done()).is_some()
    }

    pub fn next_poll(&self, now: Instant) -> Option<Instant> {
        self.making.as_ref().map(|_| now + task::POLL)
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let screen = canvas.buffer.area;
        let room = screen.width.saturating_sub(PANEL_MARGIN.width) + 1;
        let across = (room / NARROWEST).clamp(1, ACROSS).min(self.tiles.len() as u16);
        let width = (room / across).clamp(2, WIDEST);
        let spare = screen.height.saturating_sub(PANEL_MARGIN.height + CAPTION);
        let height = ((width - 1) / 4 + 2).min(spare).max(1);
        self.columns = across.into();
        let (row, rows) = (self.focus / self.columns, self.tiles.len().div_ceil(self.columns));
        let down = usize::from(spare / height).clamp(1, rows);
        self.scroll = self.scroll.clamp((row + 1).saturating_sub(down), row);
        let more = if self.scroll + down < rows {
            "↓ more"
        } else if self.scroll > 0 {
            "↑ more"
        } else {
            "arrows choose"
        };
        let size = Cells::new(across * width - 1, down as u16 * height + CAPTION);
        let inside =
            canvas.panel(screen, size, "Gallery", &format!("{more} · enter loads · esc cancels"));
        let [tiles, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(CAPTION)]).areas(inside);
        for (shown, index) in
            (0..).zip((self.scroll * self.columns..self.tiles.len()).take(down * self.columns))
        {
            let area = Rect::new(
                tiles.x + shown % across * width,
                tiles.y + shown / across * height,
                width - 1,
                (height - 1).max(1),
            );
            self.draw_tile(canvas, area.intersection(tiles), index);
        }
        for (line, mut row) in
            wrap(self.tiles[self.focus].summary, caption.width).into_iter().zip(caption.rows())
        {
            canvas.left(&mut row, Span::styled(line, BRIGHT));
        }
    }

    fn draw_tile(&mut self, canvas: &mut Canvas<'_>, area: Rect, index: usize) {
        let Tile { name, subject, .. } = &self.tiles[index];
        let [picture, mut title] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let known = locked(&THUMBNAILS).get(subject).cloned();
        if known.is_none() && self.making.is_none() {
            let subject = subject.clone();
            self.making = Some(Task::start(move || {
                let thumbnail = thumbnail(&subject);
                locked(&THUMBNAILS).insert(subject, thumbnail);
            }));
        }
        show_thumbnail(canvas.buffer, picture, known.flatten().as_ref());
        canvas.fill(title, if index == self.focus { CHOSEN } else { RAISED.patch(BRIGHT) });
        canvas.left(&mut title, format!(" {}", elided(name, area.width.saturating_sub(2))));
        canvas.button(area, Action::Choose(index));
    }
}

fn thumbnail((scene, rules, line): &Subject) -> Option<Thumbnail> {
    let mut world = World::new(
        for_presets(Setup::new(*scene).with_rules(*rules).with_size(WORLD)),
        Storage::heap(),
    )
    .ok()?;
    let machine = Machine::SERIAL.with_simd(fearless_simd::Level::new());
    world.run(&format!("{line}\ntick {TICKS}"), &machine).ok()?;
    Thumbnail::of(&world)
}
