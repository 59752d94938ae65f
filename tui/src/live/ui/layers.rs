//! What lies over the picture: sparklines, settings, goals, the legend, messages and a banner.
//!
//! All but the banner keep to the top, where a world has its sky.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Sparkline, Widget};

use super::palette::strip;
use super::{
    ACCENT, BRIGHT, CHOSEN, Canvas, DIM, MET, PANEL, PANEL_MARGIN, color, swatch, width, wrap,
};
use crate::live::history::{History, SAMPLES};
use crate::live::hud::Hud;

/// Draws all layers. `notice` is the front end's own message.
pub fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    hud: &Hud,
    history: &History,
    notice: Option<&str>,
) {
    let whole = area;
    area.width -= sparklines(canvas, area, hud, history);
    settings(canvas, &mut area, hud);
    let goals = hud.goals.iter().map(|(label, progress, is_met)| {
        let mark = if *is_met { Span::styled(" ✓ ", MET) } else { Span::styled(" ○ ", ACCENT) };
        let progress = if progress.is_empty() { " ".into() } else { format!(": {progress} ") };
        Line::from(vec![mark, Span::styled(label, BRIGHT), Span::styled(progress, ACCENT)])
    });
    ribbon(canvas, &mut area, goals);
    let legend = hud.legend.iter().map(|(rgb, label)| {
        let label = if label.is_empty() { String::new() } else { format!(" {label} ") };
        Line::from(vec![swatch(*rgb), label.into()])
    });
    ribbon(canvas, &mut area, legend);

    let most = usize::from(whole.height / 6).max(1);
    let recent = &hud.messages[hud.messages.len().saturating_sub(most)..];
    let messages: Vec<_> = recent.iter().map(String::as_str).chain(notice).collect();
    for (age, message) in (0..messages.len()).rev().zip(messages) {
        for line in wrap(message, area.width.saturating_sub(2)) {
            let style = if age == 0 { BRIGHT } else { DIM };
            ribbon(canvas, &mut area, [Line::styled(format!(" {line} "), style)]);
        }
    }
    if let Some((title, text)) = &hud.banner {
        banner(canvas, whole, title, text);
    }
}

/// One row of settings, scrolled so that the one that the keys change is among them.
fn settings(canvas: &mut Canvas<'_>, area: &mut Rect, hud: &Hud) {
    let parts = hud.settings.iter().map(|(label, value, focused)| {
        let value = match *focused && hud.settings.len() > 1 {
            true => vec![" ".into(), Span::styled(format!(" {value} "), CHOSEN)],
            false => vec![Span::styled(format!(" {value} "), BRIGHT)],
        };
        let label = Span::styled(format!(" {label}"), DIM);
        (Line::from_iter([label].into_iter().chain(value)), None, *focused)
    });
    let parts: Vec<_> = parts.collect();
    let columns = parts.iter().map(|part| width(&part.0)).fold(0, u16::saturating_add);
    if columns > 0 {
        let row = Rect { width: columns.min(area.width), ..take_row(area) };
        canvas.fill(row, PANEL);
        strip(canvas, row, parts);
    }
}

fn take_row(area: &mut Rect) -> Rect {
    let row = Rect { height: area.height.min(1), ..*area };
    (area.y, area.height) = (row.bottom(), area.height - row.height);
    row
}

/// Writes parts side by side at the top of `area`, on as many rows as they need, and takes those
/// rows from `area`.
fn ribbon<'l>(canvas: &mut Canvas<'_>, area: &mut Rect, parts: impl IntoIterator<Item = Line<'l>>) {
    let mut row = Rect::ZERO;
    for part in parts {
        if width(&part) > row.width {
            row = take_row(area);
        }
        canvas.fill(Rect { width: width(&part).min(row.width), ..row }, PANEL);
        canvas.left(&mut row, part);
    }
}

/// Eighths of a row.
const SPARK_STEPS: u64 = 8;

/// A row for each trace at the top right, all on one scale. Returns the columns taken.
fn sparklines(canvas: &mut Canvas<'_>, area: Rect, hud: &Hud, history: &History) -> u16 {
    let Some(label_columns) = hud.traces.iter().map(|trace| trace.0.len()).max() else { return 0 };
    let count = usize::from(area.width / 5).min(SAMPLES);
    let samples: Vec<_> =
        history.0.iter().rev().take(count).rev().map(|sample| &sample.1).collect();
    let values = || samples.iter().flat_map(|sample| sample.iter().copied());
    let (low, high) = (values().fold(0, i64::min), values().fold(1, i64::max));
    let columns = ((label_columns + count + 3) as u16).min(area.width / 2);
    let panel = Rect { x: area.right() - columns, width: columns, ..area };
    for ((index, (label, rgb, _)), mut row) in hud.traces.iter().enumerate().zip(panel.rows()) {
        canvas.fill(row, PANEL);
        canvas.left(&mut row, Span::styled(format!(" {label:>label_columns$} "), DIM));
        // The least value still gets the lowest bar, so that the line has no gaps.
        let bars = samples.iter().filter_map(|sample| sample.get(index)).map(|value| {
            let share = value.abs_diff(low) as f64 / high.abs_diff(low) as f64;
            1 + (share * (SPARK_STEPS - 2) as f64).round() as u64
        });
        Sparkline::default()
            .data(bars)
            .max(SPARK_STEPS)
            .style(color(*rgb))
            .render(row, canvas.buffer);
    }
    columns
}

/// The longest line that is easy to read.
const BANNER_COLUMNS: u16 = 60;

fn banner(canvas: &mut Canvas<'_>, area: Rect, title: &str, text: &str) {
    let room = area.width.saturating_sub(PANEL_MARGIN.width).min(BANNER_COLUMNS);
    let title = wrap(title, room).into_iter().map(|line| Line::styled(line, ACCENT.bold()));
    let text = wrap(text, room).into_iter().map(Line::from);
    let lines: Vec<_> = title.chain([Line::default()]).chain(text).collect();
    let columns = lines.iter().map(width).max().unwrap_or(0).saturating_add(4);
    let buttons = std::mem::take(&mut canvas.buttons);
    let inside = canvas.panel(area, Size::new(columns, lines.len() as u16), "", "");
    canvas.buttons = buttons;
    for (line, row) in lines.into_iter().zip(inside.rows()) {
        line.centered().render(row, canvas.buffer);
    }
}
