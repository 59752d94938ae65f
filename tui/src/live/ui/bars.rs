//! The rows under the picture: the status, the most useful keys, and a replay's timeline.
//!
//! What does not fit is left out whole, the least important first.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use siltbox_core::TICKS_PER_SECOND;
use siltbox_core::play::{Binding, Key};

use super::help::{HELP, keys_of};
use super::{ACCENT, ALARM, Action, BRIGHT, Canvas, DIM, FAINT, GROUND, HALTED, PANEL, RAISED};
use super::{color, dyes, width};
use crate::live::clock::Clock;
use crate::live::hud::{Gauge, Hud};
use crate::session::Progress;
use crate::terminal::Press;

/// The status line. `halt` names what keeps time from going forward, if anything does.
pub fn status(
    canvas: &mut Canvas<'_>,
    mut row: Rect,
    name: &str,
    halt: Option<&str>,
    clock: &Clock,
    hud: &Hud,
) {
    canvas.fill(row, RAISED);
    let (badge, style) = halt.map_or((name, ACCENT.bold()), |halt| (halt, HALTED));
    let badge = canvas.left(&mut row, Span::styled(format!(" {badge} "), style));
    canvas.button(badge, Action::Press(Press::char('p')));

    let gauges = hud.gauges.iter().map(gauge);
    let readings = hud.readings.iter().map(|(label, value)| (label.as_str(), value.as_str()));
    let tool = hud.tool().map(|name| ("tool", name));
    let readings = tool.into_iter().chain(readings).map(|(label, value)| {
        let label = if label.is_empty() { String::new() } else { format!("{label} ") };
        Line::from(vec![
            " ".into(),
            Span::styled(label, DIM),
            Span::styled(value, BRIGHT),
            " ".into(),
        ])
    });
    let dye = hud.dye.map(dyes::sample).filter(|sample| sample.width() > 0);
    let dye = dye.map(|sample| Line::from_iter([" ".into()].into_iter().chain(sample)));
    let parts: Vec<_> = gauges.chain(dye).chain(readings).collect();
    let speed = clock.label().map_or_else(String::new, |label| format!("{label} "));
    let pace = |unit| {
        let rate =
            Span::styled(clock.rate().to_string(), if clock.is_behind() { ALARM } else { BRIGHT });
        Line::from(vec![Span::styled(speed.clone(), ACCENT), rate, Span::styled(unit, DIM)])
    };
    let needed: usize = parts.iter().map(Line::width).sum();
    let roomy = needed + pace(" ticks/s ").width() <= usize::from(row.width);
    canvas.right(&mut row, pace(if roomy { " ticks/s " } else { " tps " }));
    for part in parts {
        if width(&part) <= row.width {
            canvas.left(&mut row, part);
        }
    }
}

/// The columns of a gauge's bar.
const GAUGE_COLUMNS: u64 = 10;

fn gauge(gauge: &Gauge) -> Line<'_> {
    let full = u64::from(gauge.full.max(1));
    let filled = (u64::from(gauge.value).min(full) * GAUGE_COLUMNS).div_ceil(full) as usize;
    Line::from(vec![
        Span::styled(format!(" {} ", gauge.label), DIM),
        Span::styled("█".repeat(filled), color(gauge.color)),
        Span::styled("░".repeat(GAUGE_COLUMNS as usize - filled), FAINT),
        Span::styled(format!(" {}/{} ", gauge.value, gauge.full), BRIGHT),
    ])
}

/// The hinted keys: those of `always` at the right, then as many of the others as fit. Returns
/// the room that is left.
pub fn hints(
    canvas: &mut Canvas<'_>,
    mut row: Rect,
    keys: &[Binding],
    always: &[Binding],
    azerty: bool,
) -> Rect {
    canvas.fill(row, GROUND);
    let hint = |binding: &Binding| {
        let keys = keys_of(binding, azerty);
        let click = press_named(&keys).map(Action::Press);
        let spans = [Span::styled(format!(" {keys} "), ACCENT), Span::styled(binding.hint?, DIM)];
        Some((Line::from_iter(spans.into_iter().chain([" ".into()])), click))
    };
    for (line, click) in always.iter().rev().filter_map(hint) {
        let place = canvas.right(&mut row, line);
        canvas.button(place, click);
    }
    for (line, click) in keys.iter().filter_map(hint) {
        if width(&line) <= row.width {
            let place = canvas.left(&mut row, line);
            canvas.button(place, click);
        }
    }
    row
}

/// The key that a binding names, if it names just one.
fn press_named(keys: &str) -> Option<Press> {
    let name = keys.to_lowercase();
    Some(match (name.as_str(), name.strip_prefix("ctrl-")) {
        (_, Some(letter)) => Press::Ctrl(letter.parse().ok()?),
        ("enter", _) => Press::Plain(Key::Enter),
        ("tab", _) => Press::Plain(Key::Tab),
        ("space", _) => Press::char(' '),
        _ => Press::char(keys.parse().ok()?),
    })
}

/// A line of text in place of the hints, all but the one that leads to the others.
pub fn caption(canvas: &mut Canvas<'_>, row: Rect, name: &str, about: &str) {
    let mut rest = hints(canvas, row, &[], &[HELP], false);
    canvas.left(&mut rest, vec![Span::styled(format!(" {name}  "), ACCENT), about.into()]);
}

/// Where a replay is. Each column seeks to its tick.
pub fn timeline(canvas: &mut Canvas<'_>, mut row: Rect, progress: &Progress) {
    canvas.fill(row, PANEL);
    let Progress { first, now, indexed, last } = *progress;
    let end = minutes(last - first);
    let played = format!(" {:>1$} ", minutes(now.saturating_sub(first)), end.len());
    canvas.left(&mut row, Span::styled(played, BRIGHT));
    canvas.right(
        &mut row,
        Span::styled(format!(" {end}  tick {now:<0$} ", last.to_string().len()), DIM),
    );
    let steps = u64::from(row.width.saturating_sub(1)).max(1);
    let here = (now.saturating_sub(first) * steps).div_ceil((last - first).max(1));
    for column in 0..u64::from(row.width) {
        let tick = first + (last - first) * column / steps;
        let mark = match () {
            () if column == here => Span::styled("●", BRIGHT),
            () if column < here => Span::styled("━", ACCENT),
            () if tick <= indexed => Span::styled("─", DIM),
            () => Span::styled("·", FAINT),
        };
        let place = canvas.left(&mut row, mark);
        canvas.button(place, Action::Seek(tick));
    }
}

/// Ticks as minutes and seconds.
fn minutes(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
