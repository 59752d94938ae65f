//! Puts the menu's screen together: the chosen scene, a line about it, and a card for each.

use std::time::SystemTime;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use siltbox_core::play::Binding;
use siltbox_core::{SceneKind, Size};

use super::{Menu, logo};
use crate::live::picture::{pixels_in, show};
use crate::live::ui::help::{COLORS, HELP, quit};
use crate::live::ui::{
    ACCENT, ALARM, Action, BRIGHT, CHOSEN, Canvas, DIM, GROUND, PANEL, RAISED, bars, width,
};
use crate::session::Play;
use crate::terminal::Press;

const KEYS: [Binding; 3] = [
    Binding::new("arrows", "choose a scene").hinted("choose"),
    Binding::new("enter", "play it").hinted("play"),
    Binding::new("1 to 5", "play that scene"),
];
const RESUME: Binding = Binding::new("r", "resume the last play").hinted("resume");

impl Menu {
    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        let screen = buffer.area;
        let [hero, about, thumbnails, names, hints] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(if screen.height < 12 { 0 } else { screen.height * 2 / 9 }),
            Constraint::Length(1),
            Constraint::Length(1),
        ])
        .areas(screen);
        let size = pixels_in(hero);
        let mut canvas = Canvas::new(buffer);
        canvas.fill(screen, GROUND);
        let painted = self.large.paint(self.chosen, size, &self.threads.machine()).map(|picture| {
            show(canvas.buffer, hero, |x, y| logo::over(picture.at(x, y), x, y, size));
        });
        canvas.button(hero, Action::Choose(self.chosen));
        if let Some(play) = &self.resumable {
            offer(&mut canvas, hero, play);
        }
        let line = match self.complaint.clone().or(painted.err().map(|error| error.to_string())) {
            Some(complaint) => Line::styled(complaint, ALARM),
            None => Line::styled(SceneKind::ALL[self.chosen].summary(), BRIGHT),
        };
        line.centered().render(about, canvas.buffer);
        self.draw_cards(&mut canvas, thumbnails, names);

        let keys: Vec<_> =
            KEYS.into_iter().chain(self.resumable.as_ref().map(|_| RESUME)).collect();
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

/// The offer to resume, low in the large picture.
fn offer(canvas: &mut Canvas<'_>, hero: Rect, play: &Play) {
    let minutes =
        SystemTime::now().duration_since(play.modified).unwrap_or_default().as_secs() / 60;
    let when = match minutes {
        0 => "just now".into(),
        1..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    };
    let how = if play.interrupted { "cut off" } else { "played" };
    let line = Line::from(vec![
        Span::styled(" r ", ACCENT.bold()),
        Span::styled(format!("Resume {}", play.scene.name()), BRIGHT),
        Span::styled(format!(", {how} {when} "), DIM),
    ]);
    let Some(row) = hero.inner(Margin::new(0, u16::from(hero.height > 2))).rows().next_back()
    else {
        return;
    };
    let place = row.centered_horizontally(Constraint::Length(width(&line)));
    canvas.fill(place, PANEL);
    line.render(place, canvas.buffer);
    canvas.button(place, Action::Press(Press::char('r')));
}
