//! What a board reads before each frame, and files of it.
//!
//! A line is the clock in milliseconds, the buttons that are down (`up+pen`, or `-` for none) and,
//! if there is an accelerometer, which way is down, in g.

use anyhow::{Context, Result, bail};
use siltbox_embedded::{Buttons, Cells, Vec2};

const BUTTONS: [(&str, Buttons); 10] = [
    ("up", Buttons::UP),
    ("down", Buttons::DOWN),
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("use", Buttons::USE),
    ("pen", Buttons::PEN),
    ("tool", Buttons::TOOL),
    ("view", Buttons::VIEW),
    ("next", Buttons::NEXT),
    ("-", Buttons::NONE),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub millis: u32,
    pub buttons: Buttons,
    pub down: Option<Vec2>,
}

/// The readings in a file's text. Blank lines and what follows `#` are skipped.
pub fn parse(text: &str) -> Result<Vec<Reading>> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = (1..).zip(lines.map(|line| line.split('#').next().unwrap_or("")));
    (lines.filter(|(_, line)| !line.trim().is_empty()))
        .map(|(number, line)| reading(line).with_context(|| format!("line {number}")))
        .collect()
}

fn reading(line: &str) -> Result<Reading> {
    let g = |text: &str| {
        text.parse::<Cells>().ok().with_context(|| format!("{text:?} is no number of g"))
    };
    let (millis, buttons, down) = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [millis, buttons] => (millis, buttons, None),
        [millis, buttons, x, y] => (millis, buttons, Some(Vec2::new(g(x)?, g(y)?))),
        _ => bail!("expected MILLIS BUTTONS [X Y], such as `40 up+pen` or `60 - 0.5 0.9`"),
    };
    let millis = millis.parse().ok().with_context(|| format!("{millis:?} is no time in ms"))?;
    let buttons = buttons.split('+').try_fold(Buttons::NONE, |all, word| {
        let known = BUTTONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        let names = || BUTTONS.map(|(name, _)| name).join(" ");
        known
            .map(|(_, button)| all | *button)
            .with_context(|| format!("{word:?} is none of {}", names()))
    })?;
    Ok(Reading { millis, buttons, down })
}
