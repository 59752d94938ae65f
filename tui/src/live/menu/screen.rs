//! Puts the menu's screen together: the chosen scene, a line about it, and a card for each.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use siltbox_core::play::Binding;
use siltbox_core::{SceneKind, Size};

use super::{Menu, logo, recent};
use crate::live::picture::{pixels_in, show};
use crate::live::ui::help::{COLORS, HELP, quit};
use crate::live::ui::{
    ACCENT, ALARM, Action, BRIGHT, CHOSEN, Canvas, DIM, GROUND, RAISED, bars, elided, width,
};
use crate::terminal::Press;

const KEYS: [Binding; 5] = [
    Binding::new("arrows", "choose a scene").hinted("choose"),
    Binding::new("enter", "play it where it was left").hinted("play"),
    Binding::new("n", "start a new world in it").hinted("new"),
    Binding::new("c", "solve challenges"),
    Binding::new("1 to 5", "play that scene"),
];
const OPEN: Binding = Binding::new("o", "open a play, save or picture").hinted("open");
const LOBBY: Binding = Binding::new("m", "back to the lobby").hinted("lobby");
const RESUME: Binding = Binding::new("r", "resume the last play").hinted("resume");

impl Menu {
    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        let screen = buffer.area;
        if let Some(browser) = &mut self.browser {
            // Its thumbnails would be lost among those of the menu.
            let mut canvas = Canvas::new(buffer);
            canvas.fill(screen, GROUND);
            browser.draw(&mut canvas);
            self.buttons = canvas.buttons;
            return;
        }
        let [hero, about, thumbnails, names, hints] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(if screen.height < 12 { 0 } else { screen.height * 2 / 9 }),
            Constraint::Length(1),
            Constraint::Length(1),
        ])
        .areas(screen);
        let list = Constraint::Length(self.list_columns(hero));
        let [hero, list] = Layout::horizontal([Constraint::Fill(1), list]).areas(hero);
        let size = pixels_in(hero);
        let mut canvas = Canvas::new(buffer);
        canvas.fill(screen, GROUND);
        let painted = self.large.paint(self.chosen, size, &self.threads.machine()).map(|picture| {
            show(canvas.buffer, hero, |x, y| logo::over(picture.at(x, y), x, y, size));
        });
        canvas.button(hero, Action::Choose(self.chosen));
        if let Some(play) = self.left_play(SceneKind::ALL[self.chosen]) {
            recent::offer(&mut canvas, hero, &self.entries[play]);
        }
        let offer = Line::from(vec![Span::styled(" c ", ACCENT.bold()), "★ Challenges ".into()])
            .style(RAISED.patch(BRIGHT));
        let place = Rect {
            x: hero.right().saturating_sub(width(&offer) + 1),
            y: hero.y + 1,
            width: width(&offer),
            height: 1,
        }
        .intersection(hero);
        canvas.fill(place, RAISED);
        canvas.left(&mut { place }, offer);
        canvas.button(place, Action::Press(Press::char('c')));
        self.draw_list(&mut canvas, list);
        let complaint = self.complaint.clone().or(painted.err().map(|error| error.to_string()));
        let line = match (complaint, &self.notice) {
            (Some(complaint), _) => Line::styled(elided(&complaint, about.width), ALARM),
            (None, Some(notice)) => Line::styled(elided(notice, about.width), ACCENT),
            (None, None) => Line::styled(SceneKind::ALL[self.chosen].summary(), BRIGHT),
        };
        line.centered().render(about, canvas.buffer);
        self.draw_cards(&mut canvas, thumbnails, names);

        let has_play = self.entries.iter().any(|entry| entry.scene.is_some());
        let offered = [
            self.has_lobby.then_some(LOBBY),
            self.has_files.then_some(OPEN),
            has_play.then_some(RESUME),
        ];
        let keys: Vec<_> = KEYS.into_iter().chain(offered.into_iter().flatten()).collect();
        let (mut hints, ways_out) = (hints, [HELP, quit(self.azerty)]);
        canvas.left(&mut hints, Span::styled(" siltbox ", BRIGHT.bold()));
        bars::hints(&mut canvas, hints, &keys, &ways_out, false);
        if let Some(help) = &mut self.help {
            help.draw(
                &mut canvas,
                &[("menu", keys), ("everywhere", [&[COLORS], &ways_out[..]].concat())],
                false,
            );
        }
        self.buttons = canvas.buttons;
    }

    fn draw_cards(&mut self, canvas: &mut Canvas<'_>, thumbnails: Rect, names: Rect) {
        let count = SceneKind::ALL.len() as u16;
        let gap = 1 + names.width / 120;
        let pitch = names.width.saturating_sub(gap) / count;
        let left = (names.width + gap - pitch * count) / 2;
        for (index, scene) in SceneKind::ALL.iter().enumerate() {
            let (x, width) = (left + index as u16 * pitch, pitch.saturating_sub(gap));
            let [thumbnail, name] = [thumbnails, names].map(|row| Rect { x, width, ..row });
            let chosen = index == self.chosen;
            self.draw_thumbnail(canvas.buffer, thumbnail, index);
            canvas.fill(name, if chosen { CHOSEN } else { RAISED });
            let number = Span::styled(format!("{} ", index + 1), if chosen { CHOSEN } else { DIM });
            let number = (usize::from(width) >= scene.name().len() + 2).then_some(number);
            Line::from_iter(number.into_iter().chain([scene.name().into()]))
                .centered()
                .render(name, canvas.buffer);
            canvas.button(thumbnail.union(name), Action::Choose(index));
        }
    }

    /// It is painted at twice its size and scaled down, so that its world has room for its preset.
    /// One that cannot be painted stays blank, and choosing it says why.
    fn draw_thumbnail(&mut self, buffer: &mut Buffer, area: Rect, index: usize) {
        let Size { width, height } = pixels_in(area);
        let size = Size::new(2 * width, 2 * height);
        if let Ok(picture) = self.thumbnails.paint(index, size, &self.threads.machine()) {
            let pair = |x, y| picture.at(2 * x, y).mix(picture.at(2 * x + 1, y), 128);
            show(buffer, area, |x, y| pair(x, 2 * y).mix(pair(x, 2 * y + 1), 128));
        }
    }
}
