//! The palette under the picture: one row if all of it fits, else a row of groups over one group.
//!
//! Its height depends on the entries and the width alone, so the picture never jumps.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{
    ACCENT, Action, CHOSEN, Canvas, DIM, FAINT, GROUND, HOVERED, PANEL, TEXT, swatch, width,
};
use crate::live::hud::{Choice, groups};
use crate::terminal::Press;

/// The rows that a palette takes.
pub fn rows(choices: &[Choice], columns: u16) -> u16 {
    let needed: usize = choices.iter().map(|choice| entry(choice, TEXT).width()).sum();
    match needed {
        0 => 0,
        _ if needed <= usize::from(columns)
            || choices.iter().all(|c| c.group == choices[0].group) =>
        {
            1
        }
        _ => 2,
    }
}

/// An entry with its swatch.
pub fn entry(choice: &Choice, style: Style) -> Line<'static> {
    Line::from(vec![
        " ".into(),
        swatch(choice.color),
        Span::styled(format!(" {} ", choice.name), style),
    ])
}

/// Draws the group that has the entry `browsed`. The entry `hovered` is under the mouse. Returns
/// whether there was room to describe that one, or else the browsed one.
pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    choices: &[Choice],
    browsed: usize,
    hovered: Option<usize>,
) -> bool {
    let mut rows = area.rows().rev();
    let (Some(mut row), Some(browsed_group)) = (rows.next(), choices.get(browsed).map(|c| c.group))
    else {
        return false;
    };
    canvas.fill(row, PANEL);
    let grouped = self::rows(choices, area.width) > 1;
    if grouped {
        let search =
            canvas.right(&mut row, vec![Span::styled(" / ", ACCENT), Span::styled("search ", DIM)]);
        canvas.button(search, Action::Press(Press::char('/')));
    }
    let shown = choices.iter().enumerate().filter(|(_, c)| !grouped || c.group == browsed_group);
    let entries = shown.map(|(index, choice)| {
        let style = match () {
            () if choice.selected => CHOSEN,
            () if hovered == Some(index) => HOVERED,
            () => TEXT,
        };
        (entry(choice, style), Some(Action::Choose(index)), index == browsed)
    });
    let mut rest = strip(canvas, row, entries.collect());
    let described = hovered.and_then(|index| choices.get(index)).unwrap_or(&choices[browsed]);
    let about = canvas.right(&mut rest, Span::styled(format!(" {} ", described.about), DIM));
    if let Some(row) = rows.next() {
        draw_groups(canvas, row, choices, browsed_group);
    }
    !about.is_empty()
}

fn draw_groups(canvas: &mut Canvas<'_>, row: Rect, choices: &[Choice], browsed_group: &str) {
    canvas.fill(row, GROUND);
    let tabs = groups(choices.iter().enumerate()).into_iter().map(|group| {
        let (index, choice) = *group.iter().find(|entry| entry.1.selected).unwrap_or(&group[0]);
        let open = choice.group == browsed_group;
        let style = if open {
            PANEL.patch(ACCENT).bold()
        } else if choice.selected {
            TEXT
        } else {
            DIM
        };
        (Line::styled(format!(" {} ", choice.group), style), Some(Action::Browse(index)), open)
    });
    strip(canvas, row, tabs.collect());
}

/// A part of a strip: its text, what a click on it does, and whether it must be in view.
type Part<'l> = (Line<'l>, Option<Action>, bool);

/// Parts in a row, scrolled so that the marked one shows. Arrows at the ends lead to those that
/// do not fit. Returns the room that is left.
pub(super) fn strip(canvas: &mut Canvas<'_>, mut row: Rect, parts: Vec<Part<'_>>) -> Rect {
    let total = |parts: &[Part<'_>]| parts.iter().map(|part| part.0.width()).sum::<usize>();
    let marked = parts.iter().position(|part| part.2).unwrap_or(0);
    let overflows = total(&parts) > usize::from(row.width);
    let room = usize::from(row.width).saturating_sub(if overflows { 4 } else { 0 });
    let first = (0..marked).find(|&first| total(&parts[first..=marked]) <= room).unwrap_or(marked);
    let arrow = |canvas: &mut Canvas<'_>, place, action| {
        canvas.buffer.set_style(place, ACCENT);
        if let Some(Action::Choose(index) | Action::Browse(index)) = action {
            canvas.button(place, Action::Browse(index));
        }
    };
    let mut next = Rect::ZERO;
    if overflows {
        let previous = canvas.left(&mut row, Span::styled(" ‹", FAINT));
        next = canvas.right(&mut row, Span::styled("› ", FAINT));
        if first > 0 {
            arrow(canvas, previous, parts[first - 1].1);
        }
    }
    for (index, (line, action, _)) in parts.into_iter().enumerate().skip(first) {
        if width(&line) > row.width && index > first {
            arrow(canvas, next, action);
            return Rect::ZERO;
        }
        let place = canvas.left(&mut row, line);
        canvas.button(place, action);
    }
    row
}
