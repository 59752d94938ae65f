//! The values that a key press steps a setting through: round numbers, evenly spread to the eye.

use crate::Rgb;
use crate::bodies::rig::{AUTO, Setting, Trait, color_value};
use crate::math::Decimal;

/// The steps within a power of ten, in tenths.
const DECADE: [i64; 10] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];

/// Of a motor, in tenths of a radian a second.
const SPEEDS: [i64; 16] = [2, 5, 10, 20, 30, 40, 60, 80, 100, 120, 150, 200, 300, 500, 800, 1200];

/// It follows `auto`, since the least mass would turn a working machine into feathers.
const MIDDLING_MASS: Decimal = Decimal::whole(30);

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

/// From 1 to 5,000,000 in long steps, because it is seldom known beforehand what a joint bears.
fn forces() -> impl DoubleEndedIterator<Item = Decimal> {
    (0..7).flat_map(|power| [1, 2, 5].map(|step| Decimal::whole(step * 10i32.pow(power))))
}

/// From the fastest one way, through 0, to the fastest the other way.
fn speeds() -> impl DoubleEndedIterator<Item = Decimal> {
    let backward = SPEEDS.into_iter().rev().map(|tenths| -tenths);
    backward.chain([0]).chain(SPEEDS).map(|tenths| Decimal::thousandths(tenths * 100))
}

fn next(
    mut values: impl DoubleEndedIterator<Item = Decimal>,
    now: Decimal,
    up: bool,
) -> Option<Decimal> {
    if up { values.find(|&value| value > now) } else { values.rfind(|&value| value < now) }
}

/// The next value up or down, if there is one. Below the least comes `auto`, where it is allowed,
/// and above the greatest force comes `never`.
pub(super) fn turn_trait(which: Trait, now: Decimal, up: bool) -> Option<Decimal> {
    let value = match which {
        Trait::Color => {
            let colors = COLORS.map(|color| color_value(Rgb::hex(color)));
            let index = colors.iter().position(|&color| color == now).unwrap_or(0);
            Some(colors[(index + if up { 1 } else { COLORS.len() - 1 }) % COLORS.len()])
        }
        Trait::Breaks if now == AUTO => return forces().next_back().filter(|_| !up),
        Trait::Breaks => return next(forces(), now, up).or(up.then_some(AUTO)),
        Trait::Mass if now == AUTO => return up.then_some(MIDDLING_MASS),
        Trait::Mass => next(ladder(10).filter(|&mass| mass > Decimal::ZERO), now, up),
        Trait::Restitution | Trait::Bounce => next(shares(), now, up),
        Trait::Friction => {
            next(shares().chain(ladder(100).filter(|&it| it > Decimal::ONE)), now, up)
        }
        Trait::Speed => next(speeds(), now, up),
        Trait::Length => next(ladder(100), now, up),
        Trait::Torque => next(ladder(1_000), now, up),
        _ => next(ladder(10), now, up),
    };
    value.or((!up && now != AUTO).then_some(AUTO)).filter(|&value| which.check(value).is_ok())
}

pub(super) fn turn_setting(setting: Setting, now: Decimal, up: bool) -> Option<Decimal> {
    match setting {
        Setting::Restitution => next(shares(), now, up),
        Setting::Friction | Setting::Drag => next(ladder(1), now, up),
    }
}

/// A length cut to two decimals, since one that was fitted to the world has nine.
pub(super) fn rounded(which: Trait, value: Decimal) -> Decimal {
    if which.is_length() && value != AUTO {
        return Decimal::thousandths(value.billionths() / 10_000_000 * 10);
    }
    value
}
