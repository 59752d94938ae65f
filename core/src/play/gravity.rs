//! Turning gravity by keys or by tilting the device, the same in every flat scene.

use super::{Binding, Hud, Input, Key};
use crate::math::{Angle, Cells, Vec2};

pub(super) const TILT: Binding = Binding::new("< >", "tilt gravity").hinted("tilt");
pub(super) const SWITCH: Binding = Binding::new("g", "gravity upright, off, on");

/// What one press of a key turns, in degrees.
const STEP: i32 = 15;

/// A tilt that changes gravity by less than this share is the sensor's noise.
const NOISE: Cells = Cells::lit("0.04");

/// The gravity that an input asks for, if it asks for another than `now`. `upright` is the scene's
/// usual gravity.
pub(super) fn turned(input: Input, now: Vec2, upright: Vec2) -> Option<Vec2> {
    let strength = if now == Vec2::ZERO { upright.length() } else { now.length() };
    let toward = |degrees: i32| {
        let angle = Angle::degrees(degrees);
        Vec2::new(angle.sin(), angle.cos()) * strength
    };
    // To the nearest step, so that the keys find upright again after a tilt.
    let steps = (lean(now) + 360 + STEP / 2) / STEP;
    match input {
        Input::Key(Key::Char('<')) => Some(toward((steps - 1) * STEP)),
        Input::Key(Key::Char('>')) => Some(toward((steps + 1) * STEP)),
        Input::Key(Key::Char('g')) if now.x == 0 && now.y > 0 => Some(Vec2::ZERO),
        Input::Key(Key::Char('g')) => Some(toward(0)),
        Input::Tilt(down) => {
            let down = if down.length() > 2 { down.with_length(Cells::lit("2")) } else { down };
            Some(down * upright.length())
                .filter(|&wanted| (wanted - now).length() > upright.length() * NOISE)
        }
        _ => None,
    }
}

/// Says how gravity stands, unless it is upright.
pub(super) fn hud(gravity: Vec2, hud: &mut dyn Hud) {
    match lean(gravity) {
        _ if gravity == Vec2::ZERO => hud.reading("gravity", format_args!("off")),
        0 => {}
        degrees => hud.reading("tilt", format_args!("{degrees}°")),
    }
}

/// Whole degrees from straight down, toward the right.
fn lean(gravity: Vec2) -> i32 {
    let angle = Angle::of(gravity.y.to_bits(), gravity.x.to_bits());
    (angle.signed() * 360 + (1 << 15)) >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    const UPRIGHT: Vec2 = Vec2::new(Cells::ZERO, Cells::lit("20"));

    fn after(keys: &str) -> Vec2 {
        let press = |now, key| turned(Input::Key(Key::Char(key)), now, UPRIGHT).unwrap();
        keys.chars().fold(UPRIGHT, press)
    }

    #[test]
    fn six_steps_make_a_right_angle_and_g_sets_it_upright_then_off_then_on() {
        let near = |a: Vec2, b: Vec2| (a - b).length() < Cells::lit("0.01");
        assert!(near(after(">>>>>>"), Vec2::new(UPRIGHT.y, Cells::ZERO)));
        assert!(near(after("<<g"), UPRIGHT));
        assert_eq!([after("<gg"), after("gg")], [Vec2::ZERO, UPRIGHT]);
    }

    #[test]
    fn a_tilted_device_turns_gravity_and_a_trembling_one_does_not() {
        let tilt =
            |x, y| turned(Input::Tilt(Vec2::new(Cells::lit(x), Cells::lit(y))), UPRIGHT, UPRIGHT);
        assert_eq!(tilt("-0.5", "0.75"), Some(Vec2::new(Cells::lit("-10"), Cells::lit("15"))));
        assert_eq!(tilt("0.02", "0.99"), None);
    }
}
