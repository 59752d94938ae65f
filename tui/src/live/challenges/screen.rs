//! Puts the list's screen together: the titles on the left, and the chosen challenge on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use siltbox_core::play::{Binding, Key};

use super::{List, SHOWN};
use crate::challenges::{Contestant, built_in, stars};
use crate::live::picture::show_thumbnail;
use crate::live::ui::help::{COLORS, HELP, quit};
use crate::live::ui::{
    ACCENT, ALARM, Action, BRIGHT, CHOSEN, Canvas, DIM, FAINT, GROUND, PANEL, RAISED, TEXT,
};
use crate::live::ui::{bars, elided, wrap};
use crate::messages::printable;
use crate::session::Thumbnail;
use crate::terminal::Press;

const KEYS: [Binding; 3] = [
    Binding::new("arrows", "choose a challenge").hinted("choose"),
    Binding::new("enter", "play it").hinted("play"),
    Binding::new("1 to 9", "watch that solution").hinted("watch"),
];

const LIST_COLUMNS: u16 = 33;
const NAME_COLUMNS: u16 = 11;

impl List {
    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        let (screen, row) = (buffer.area, Constraint::Length(1));
        let [mut title, body, hints] =
            Layout::vertical([row, Constraint::Fill(1), row]).areas(screen);
        let [list, page] =
            Layout::horizontal([Constraint::Length(LIST_COLUMNS), Constraint::Fill(1)]).areas(body);
        let mut canvas = Canvas::new(buffer);
        canvas.fill(screen, GROUND);
        canvas.fill(title, RAISED);
        canvas
            .left(&mut title, vec![Span::styled(" siltbox ", ACCENT.bold()), " Challenges".into()]);
        let (solved, earned) =
            (self.stars.iter().filter(|&&it| it > 0).count(), self.stars.iter().sum::<u32>());
        let count = self.stars.len();
        canvas.right(
            &mut title,
            Span::styled(format!("{solved} of {count} solved · {earned} of {} ★ ", 3 * count), DIM),
        );
        self.draw_list(&mut canvas, list);
        self.draw_page(&mut canvas, page.inner(Margin::new(1, 0)));
        let back = if self.has_lobby { "lobby" } else { "menu" };
        let ways_out = [HELP, Binding::new("m", "go back").hinted(back), quit(self.azerty)];
        bars::hints(
            &mut canvas,
            hints,
            &KEYS[..2 + usize::from(!self.table.is_empty())],
            &ways_out,
            false,
        );
        if let Some(help) = &mut self.help {
            help.draw(
                &mut canvas,
                &[("challenges", KEYS.into()), ("everywhere", [&[COLORS], &ways_out[..]].concat())],
                false,
            );
        }
        self.buttons = canvas.buttons;
    }

    fn draw_list(&self, canvas: &mut Canvas<'_>, area: Rect) {
        canvas.fill(area, PANEL);
        let first = (self.chosen + 1).saturating_sub(area.height.into());
        for ((index, original), mut row) in
            built_in().iter().enumerate().skip(first).zip(area.rows())
        {
            let (is_chosen, earned) = (index == self.chosen, self.stars[index]);
            canvas.fill(row, if is_chosen { CHOSEN } else { PANEL });
            canvas.button(row, Action::Open(index));
            let style = if is_chosen {
                CHOSEN
            } else if earned > 0 {
                ACCENT
            } else {
                FAINT
            };
            canvas.left(
                &mut row,
                vec![
                    Span::styled(format!(" {} ", stars(earned)), style),
                    original.challenge().title().into(),
                ],
            );
        }
    }

    /// The picture gets the rows that the text leaves.
    fn draw_page(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (original, challenge) = (self.original(), self.original().challenge());
        let paragraph = |text: &str, style| {
            wrap(text, area.width).into_iter().map(move |line| (Line::styled(line, style), None))
        };
        let mut lines: Vec<_> = paragraph(challenge.brief(), BRIGHT).collect();
        lines.extend(
            challenge.par().into_iter().flat_map(|par| paragraph(&format!("Par: {par}"), DIM)),
        );
        lines.extend(self.notice.iter().flat_map(|notice| paragraph(notice, ALARM)));
        let room = usize::from(area.height).saturating_sub(lines.len() + 6).clamp(1, SHOWN);
        let is_own =
            |player: &Contestant| self.board.as_ref().is_some_and(|board| board.player == *player);
        let entries = self
            .table
            .iter()
            .enumerate()
            .filter(|(place, entry)| *place < room || is_own(&entry.player));
        lines.extend(entries.map(|(place, entry)| {
            let (name, score) =
                (elided(&printable(&entry.player.name), NAME_COLUMNS), entry.score());
            let line = Line::from(vec![
                Span::styled(format!("{} ", place + 1), ACCENT),
                Span::styled(
                    format!("{name:0$} ", NAME_COLUMNS.into()),
                    if is_own(&entry.player) { BRIGHT.bold() } else { TEXT },
                ),
                Span::styled(score.to_string(), TEXT),
            ]);
            let digit = char::from_digit(place as u32 + 1, 10).filter(|_| place < SHOWN);
            (line, digit.map(|digit| Action::Press(Press::char(digit))))
        }));
        let size = original.world.setup().size;
        let rows = (u32::from(area.width) * size.height / size.width / 2) as u16;
        let rows = rows.min(area.height.saturating_sub(lines.len() as u16 + 2));
        let [_, picture, _, text] = Layout::vertical(
            [1, rows, 1].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]),
        )
        .areas(area);
        show_thumbnail(canvas.buffer, picture, Thumbnail::of(&original.world).as_ref());
        canvas.button(picture, Action::Press(Press::Plain(Key::Enter)));
        for ((line, action), row) in lines.into_iter().zip(text.rows()) {
            canvas.left(&mut { row }, line);
            canvas.button(row, action);
        }
    }
}
