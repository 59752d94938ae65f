//! Puts the lobby's screen together: a card for each room, in as many rows as fit.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use siltbox_core::SceneKind;
use siltbox_core::play::Binding;

use super::{Form, Lobby, OTHER_CARDS};
use crate::live::picture::show_thumbnail;
use crate::live::ui::help::{COLORS, HELP, quit};
use crate::live::ui::{
    ACCENT, ALARM, Action, BRIGHT, CHOSEN, Canvas, DIM, GROUND, PANEL, RAISED, TEXT,
};
use crate::live::ui::{bars, color, elided, field, wrap};
use crate::messages::printable;

const KEYS: [Binding; 5] = [
    Binding::new("arrows", "choose a room").hinted("choose"),
    Binding::new("enter", "go in").hinted("join"),
    Binding::new("n", "make a new room").hinted("new room"),
    Binding::new("a", "play any scene alone").hinted("alone"),
    Binding::new("c", "solve challenges, and watch the best").hinted("challenges"),
];

/// The least that a card takes, with the gap after it, and the most cards in a row.
const CARD: Size = Size::new(26, 10);
const MOST_COLUMNS: u16 = 4;
const FORM_COLUMNS: u16 = 50;

impl Lobby {
    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        let (screen, row) = (buffer.area, Constraint::Length(1));
        let [mut title, _, cards, notice, hints] =
            Layout::vertical([row, row, Constraint::Fill(1), row, row]).areas(screen);
        let mut canvas = Canvas::new(buffer);
        canvas.fill(screen, GROUND);
        canvas.fill(title, RAISED);
        canvas.left(
            &mut title,
            vec![
                Span::styled(" siltbox ", ACCENT.bold()),
                format!(" Welcome, {}.", self.player).into(),
            ],
        );
        let playing: usize = self.rooms.iter().map(|room| room.1.players.len()).sum();
        let counts = format!(
            "{playing} playing · {} room{} ",
            self.rooms.len(),
            if self.rooms.len() == 1 { "" } else { "s" }
        );
        canvas.right(&mut title, Span::styled(counts, DIM));
        self.draw_cards(&mut canvas, cards);
        let ways_out = [HELP, quit(false)];
        bars::hints(&mut canvas, hints, &KEYS, &ways_out, false);
        match (&self.form, &self.notice) {
            (Some(form), notice) => draw_form(&mut canvas, form, notice.as_deref()),
            (None, Some(text)) => Line::styled(elided(text, notice.width), ACCENT)
                .centered()
                .render(notice, canvas.buffer),
            (None, None) => {}
        }
        if let Some(help) = &mut self.help {
            help.draw(
                &mut canvas,
                &[("lobby", KEYS.into()), ("everywhere", [&[COLORS], &ways_out[..]].concat())],
                false,
            );
        }
        self.buttons = canvas.buttons;
    }

    fn draw_cards(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let columns = (area.width / CARD.width).clamp(1, MOST_COLUMNS);
        let across = area.width.saturating_sub(1) / columns;
        let down = (across / 4 + 3).max(CARD.height).min(area.height).max(1);
        self.columns = columns.into();
        let rows = usize::from(area.height / down);
        let first = (self.chosen / self.columns + 1).saturating_sub(rows) * self.columns;
        for (place, card) in
            (0..).zip(first..self.rooms.len() + OTHER_CARDS).take(rows * self.columns)
        {
            let (x, y) = (area.x + 2 + place % columns * across, area.y + place / columns * down);
            let whole = Rect::new(x, y, across.saturating_sub(2), down.saturating_sub(1).max(1));
            self.draw_card(canvas, whole.intersection(area), card);
        }
    }

    fn draw_card(&self, canvas: &mut Canvas<'_>, area: Rect, card: usize) {
        let row = Constraint::Length(1);
        let [picture, mut name, mut about] =
            Layout::vertical([Constraint::Fill(1), row, row]).areas(area);
        let is_chosen = card == self.chosen;
        canvas.fill(area, PANEL);
        canvas.fill(name, if is_chosen { CHOSEN } else { RAISED });
        canvas.button(area, Action::Open(card));
        let Some((entry, glimpse)) = self.rooms.get(card) else {
            let (sign, title, text) = match card - self.rooms.len() {
                0 => ("+", " new room", " for you and friends"),
                1 => ("►", " play alone", " any scene, unrecorded"),
                _ => ("★", " challenges", " beat the best here"),
            };
            Line::styled(sign, ACCENT.bold())
                .centered()
                .render(picture.centered_vertically(row), canvas.buffer);
            canvas.left(&mut name, title);
            canvas.left(&mut about, Span::styled(text, DIM));
            return;
        };
        show_thumbnail(canvas.buffer, picture, glimpse.thumbnail.as_ref());
        canvas.left(&mut name, format!(" {} ", printable(&entry.kept.name)));
        canvas.right(
            &mut name,
            Span::styled(
                printable(&entry.kept.read().scene) + " ",
                if is_chosen { CHOSEN } else { DIM },
            ),
        );
        let count = match glimpse.players.len() {
            0 => " asleep".into(),
            count => format!(" {count}:"),
        };
        canvas.left(&mut about, Span::styled(count, DIM));
        for (player, rgb) in &glimpse.players {
            canvas.left(&mut about, Span::styled(format!(" {player}"), color(*rgb)));
        }
    }
}

fn draw_form(canvas: &mut Canvas<'_>, form: &Form, complaint: Option<&str>) {
    let (screen, footer) =
        (canvas.buffer.area, "tab picks the scene · enter makes it · esc cancels");
    let inside =
        canvas.panel(screen, Size::new(FORM_COLUMNS + 4, 6), "The name of the new room", footer);
    let mut rows = inside.rows();
    let mut next = || rows.next().unwrap_or_default();
    canvas.left(&mut next(), field(&printable(&form.name), inside.width));
    let (_, mut scenes) = (next(), next());
    for (index, scene) in SceneKind::ALL.iter().enumerate() {
        let style = if index == form.scene { CHOSEN } else { TEXT };
        let place = canvas.left(&mut scenes, Span::styled(format!(" {} ", scene.name()), style));
        canvas.button(place, Action::Choose(index));
    }
    next();
    let (text, style) =
        complaint.map_or((SceneKind::ALL[form.scene].summary(), BRIGHT), |it| (it, ALARM));
    for line in wrap(text, inside.width) {
        canvas.left(&mut next(), Line::styled(line, style));
    }
}
