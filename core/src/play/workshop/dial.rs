//! The values that a key press steps a setting through: round numbers, evenly spread to the eye.

use crate::Rgb;
use crate::bodies::rig::{AUTO, Setting, Trait, color_value};
use crate::math::Decimal;

/// The steps within a power of ten, in tenths.
const DECADE: [i64; 10] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];

const COLORS: [u32; 10] = [
    0xff_6b4a, 0xff_c23c, 0x9b_e564, 0x5f_8f78, 0x4f_d1e8, 0x5a_78ff, 0xc8_8cff, 0xff_7eb6,
    0xc4_9a62, 0xd8_dee9,
];

/// 0, then round numbers from `least` hundredths to 80,000,000 times that.
fn ladder(least: i64) -> impl DoubleEndedIterator<Item = Decimal> {
    let rungs = (0..8).flat_map(move |power| DECADE.map(|step| step * least * 10i64.pow(power)));
    [0].into_iter().chain(rungs).map(Decimal::thousandths)
}

/// From 0 to 1 in twentieths.
fn shares() -> impl DoubleEndedIterator<Item = Decimal> {
    (0..=20).map(|step| Decimal::thousandths(step * 50))
}

fn next(
    mut values: impl DoubleEndedIterator<Item = Decimal>,
    now: Decimal,
    up: bool,
) -> Option<Decimal> {
    if up { values.find(|&value| value > now) } else { values.rfind(|&value| value < now) }
}

/// The next value up or down, if there is one. Below the least comes `auto`, where it is allowed.
pub(super) fn turn_trait(which: Trait, now: Decimal, up: bool) -> Option<Decimal> {
    let value = match which {
        Trait::Color => {
            let colors = COLORS.map(|color| color_value(Rgb::hex(color)));
            let index = colors.iter().position(|&color| color == now).unwrap_or(0);
            Some(colors[(index + if up { 1 } else { COLORS.len() - 1 }) % COLORS.len()])
        }
        Trait::Restitution | Trait::Bounce => next(shares(), now, up),
        Trait::Length => next(ladder(100), now, up),
        _ => next(ladder(10), now, up),
    };
    value
        .or((!up && now != AUTO).then_some(AUTO))
        .filter(|&value| which.check(value).is_ok() && !which.needs_newer(value))
}

pub(super) fn turn_setting(setting: Setting, now: Decimal, up: bool) -> Option<Decimal> {
    let value = match setting {
        Setting::Restitution => next(shares(), now, up),
        Setting::Friction | Setting::Drag => next(ladder(1), now, up),
    };
    value.filter(|&value| setting == Setting::Drag || value <= Decimal::ONE)
}

/// A length cut to two decimals, since one that was fitted to the world has nine.
pub(super) fn rounded(which: Trait, value: Decimal) -> Decimal {
    if which.is_length() && value != AUTO {
        return Decimal::thousandths(value.billionths() / 10_000_000 * 10);
    }
    value
}
