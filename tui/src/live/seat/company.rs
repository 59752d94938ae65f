//! Draws the others in a room: their cursors, their names, and what they say.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Overlay, Seat};
use crate::live::room::{Player, Remark, Room};
use crate::live::ui::{
    ACCENT, Action, BRIGHT, CHOSEN, Canvas, DIM, GROUND, PANEL, color, field, width, wrap,
};
use crate::messages::printable;
use crate::terminal::Press;

/// How long a remark lies over the picture.
const REMARK_TIME: Duration = Duration::from_secs(8);
/// The lines of chat that show, and those while one is typed.
const LINES: usize = 3;
const LINES_IN_TALK: usize = 10;

fn tag(player: &Player) -> Span<'_> {
    Span::styled(&player.name, CHOSEN.bg(color(player.color())))
}

impl Seat {
    pub(super) fn draw_company(&mut self, canvas: &mut Canvas<'_>, room: &Room) {
        self.draw_cursors(canvas, room);
        self.draw_remarks(canvas, room);
        let mut row = self.layout.company;
        canvas.fill(row, GROUND);
        if let Some(Overlay::Talk(text)) = &self.overlay {
            if text.is_empty() {
                canvas.right(
                    &mut row,
                    Span::styled("enter says it · / for orders · esc closes ", DIM),
                );
            }
            let (text, columns) = (printable(text), row.width);
            canvas.left(&mut row, field(&text, columns));
            return;
        }
        let talk =
            canvas.right(&mut row, vec![Span::styled(" T ", ACCENT), Span::styled("talk ", DIM)]);
        canvas.button(talk, Action::Press(Press::char('T')));
        canvas.left(
            &mut row,
            Span::styled(format!(" {} ", room.name().unwrap_or_default()), BRIGHT.bold()),
        );
        if let Some(pilot) = room.watched_by(self.place.seat) {
            canvas.right(&mut row, Span::styled(format!("you are watching {} ", pilot.name), DIM));
        }
        for (before, player) in room.players().iter().enumerate() {
            let mark = if player.is_owner() { "*" } else { "" };
            let name = Line::styled(format!(" {}{mark} ", player.name), color(player.color()));
            let rest = Line::styled(format!(" +{}", room.players().len() - before), DIM);
            if width(&name) + width(&rest) > row.width {
                canvas.left(&mut row, rest);
                break;
            }
            canvas.left(&mut row, name);
        }
    }

    fn draw_cursors(&self, canvas: &mut Canvas<'_>, room: &Room) {
        let (picture, view) = (self.layout.picture, room.player(self.place.seat).controls.view());
        let others =
            room.players().iter().filter(|player| player.controls.seat() != self.place.seat);
        for (player, (x, y)) in
            others.filter_map(|it| Some((it, view.cursor_of(it.controls.view())?)))
        {
            let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y)) else { continue };
            let at = Position::new(x, y / 2);
            if picture.contains(at) {
                canvas.buffer[at].set_char('●').set_style(Style::new().fg(color(player.color())));
                // The name is above the cursor and beside it, so that it hides nothing that is poured.
                let columns = width(&tag(player).into()).min(picture.width);
                let x = (x + 1).min(picture.right() - columns);
                let y = if at.y == picture.y { at.y + 1 } else { at.y - 1 };
                let mut place = Rect::new(x, y, columns, 1).intersection(picture);
                canvas.fill(place, PANEL);
                canvas.left(&mut place, tag(player));
            }
        }
    }

    fn draw_remarks(&mut self, canvas: &mut Canvas<'_>, room: &Room) {
        let (picture, is_talking) =
            (self.layout.picture, matches!(self.overlay, Some(Overlay::Talk(_))));
        let is_new = |remark: &&Remark| is_talking || Instant::now() < remark.at + REMARK_TIME;
        let remarks: Vec<_> = room.chat.0.iter().filter(is_new).collect();
        self.remarks =
            remarks.first().filter(|_| !is_talking).map(|oldest| oldest.at + REMARK_TIME);
        let mut lines = Vec::new();
        for Remark { name, color: rgb, text, is_deed, .. } in remarks {
            let name =
                Span::styled(format!(" {name}{} ", if *is_deed { "" } else { ":" }), color(*rgb));
            let columns = picture.width.saturating_sub(name.width() as u16 + 1);
            let style = if *is_deed { DIM } else { BRIGHT };
            let parts = wrap(text, columns).into_iter().map(|part| Span::styled(part + " ", style));
            lines.extend(parts.map(|part| Line::from(vec![name.clone(), part])));
        }
        let most = if is_talking { LINES_IN_TALK } else { LINES };
        for (line, mut row) in lines.into_iter().rev().take(most).zip(picture.rows().rev()) {
            canvas.fill(Rect { width: width(&line).min(row.width), ..row }, PANEL);
            canvas.left(&mut row, line);
        }
    }
}
