//! Driving the motors, by keys or by pointing.

use super::Bench;
use crate::bodies::Rig;
use crate::bodies::rig::{Edit, Joint, Trait};
use crate::math::{Cells, Decimal, Vec2};
use crate::play::{Hud, Input, Key};

const BACK: Decimal = Decimal::whole(-1);

fn motors<'r>(rig: &'r Rig<'_>) -> impl Iterator<Item = Joint<'r>> {
    rig.joints().filter(|joint| joint.hinge.is_driven())
}

pub(super) fn has_motor(rig: &Rig<'_>) -> bool {
    motors(rig).next().is_some()
}

/// Acts on `j`, `k` and `l`, and on their capitals, for a scene that has another use for those.
pub fn input(input: Input, bench: &mut dyn Bench) {
    match input {
        Input::Key(Key::Char('j' | 'J')) => drive(BACK, bench),
        Input::Key(Key::Char('k' | 'K')) => drive(Decimal::ZERO, bench),
        Input::Key(Key::Char('l' | 'L')) => drive(Decimal::ONE, bench),
        _ => {}
    }
}

/// Drives toward a place, or stops if that is among the motors.
pub(super) fn toward(place: Vec2, bench: &mut dyn Bench) {
    let rig = bench.rig();
    let is_beyond = |side: i32| {
        let lead = |body: Vec2| (place.x - body.x) * side;
        motors(rig).all(|it| lead(it.place()) > it.body.girth().max(Cells::ONE))
    };
    // A wheel that turns clockwise rolls to the right.
    let is_clockwise =
        motors(rig).any(|it| it.hinge.label.traits.get(Trait::Speed) > Decimal::ZERO);
    let side = [-1, 1].into_iter().find(|&side| is_beyond(side)).unwrap_or(0);
    drive(Decimal::whole(if is_clockwise { side } else { -side }), bench);
}

/// A key that repeats records nothing more.
fn drive(share: Decimal, bench: &mut dyn Bench) {
    if !has_motor(bench.rig()) {
        if bench.rig().turns() {
            bench.tell("there is no motor to drive: put a wheel on a beam");
        }
    } else if bench.rig().drive() != share {
        bench.edit(Edit::Drive(share));
    }
}

pub(super) fn tell_keys(bench: &mut dyn Bench) {
    bench.tell(match bench.rig().is_among_cells() {
        true => "with Shift, J drives back, K stops, and L drives forward",
        false => "j drives back, k stops, and l drives forward",
    });
}

/// Says how the motors run, if there are any.
pub fn status(rig: &Rig<'_>, hud: &mut dyn Hud) {
    if has_motor(rig) {
        let label = if rig.is_among_cells() { "J K L drive" } else { "j k l drive" };
        match rig.drive() {
            BACK => hud.reading(label, format_args!("back")),
            Decimal::ZERO => hud.reading(label, format_args!("stop")),
            Decimal::ONE => hud.reading(label, format_args!("forward")),
            share => hud.reading(label, format_args!("{share}")),
        }
    }
}
