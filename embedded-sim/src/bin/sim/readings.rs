//! What a board reads before each frame, and files of it.
//!
//! A line is the clock in milliseconds, the buttons that are down (`up+pen`, or `-` for none) and,
//! if there is an accelerometer, which way is down, in thousandths of g. If a finger is on the panel,
//! its pixel comes last (`@120,80`).

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::Point;
use siltbox_embedded::Buttons;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub millis: u32,
    pub buttons: Buttons,
    pub tilt: Option<(i32, i32)>,
    pub touch: Option<Point>,
}

/// The readings in a file's text. Blank lines and what follows `#` are skipped.
pub fn parse(text: &str) -> Result<Vec<Reading>> {
    ensure!(!text.contains('\0'), "this is not UTF-8 text");
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines =
        (1..).zip(text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or("")));
    let readings = (lines.filter(|(_, line)| !line.trim().is_empty()))
        .map(|(number, line)| reading(line).with_context(|| format!("line {number}")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!readings.is_empty(), "it has no reading");
    Ok(readings)
}

fn reading(line: &str) -> Result<Reading> {
    let pull = |text: &str| {
        text.parse()
            .ok()
            .with_context(|| format!("{text:?} is no whole number of thousandths of g"))
    };
    let (line, touch) = line.split_once('@').map_or((line, None), |(line, at)| (line, Some(at)));
    let (millis, buttons, tilt) = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [millis, buttons] => (millis, buttons, None),
        [millis, buttons, x, y] => (millis, buttons, Some((pull(x)?, pull(y)?))),
        _ => bail!("expected MILLIS BUTTONS [X Y] [@X,Y], such as `40 up+pen` or `60 - 500 866`"),
    };
    let millis = millis.parse().ok().with_context(|| format!("{millis:?} is no time in ms"))?;
    let buttons =
        buttons.split('+').filter(|&word| word != "-").map(button).collect::<Result<_>>()?;
    Ok(Reading { millis, buttons, tilt, touch: touch.map(pixel).transpose()? })
}

fn pixel(text: &str) -> Result<Point> {
    let parts = text.split_once(',');
    let point =
        parts.and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    point.with_context(|| format!("{:?} is no pixel, such as 120,80", text.trim()))
}

fn button(word: &str) -> Result<Buttons> {
    Buttons::from_name(&word.to_uppercase()).with_context(|| {
        let names: Vec<_> = Buttons::all().iter_names().map(|(name, _)| name).collect();
        format!("{word:?} is none of {} or -", names.join(", ").to_lowercase())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_have_a_mark_comments_any_case_and_any_line_ends() {
        let idle = Reading::default();
        let buttons = Buttons::UP | Buttons::PEN;
        assert_eq!(
            parse("\u{feff}0 -\r\n\n# wait\r20\tUp+pen  -500 866 @3, 4 # tilt").unwrap(),
            [
                idle,
                Reading {
                    millis: 20,
                    buttons,
                    tilt: Some((-500, 866)),
                    touch: Some(Point::new(3, 4))
                }
            ]
        );
    }
}
