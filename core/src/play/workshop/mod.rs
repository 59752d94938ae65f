//! The workshop's controls: the rig's editor, gravity, and a plot of the energy.

mod bench;
mod dial;
pub(super) mod driving;
mod joining;
mod palette;
mod pick;
mod settings;
mod shapes;
#[cfg(test)]
mod tests;
mod tools;

use bench::Bench;
pub(crate) use tools::Tools;

use super::{Binding, Control, Hand, Hud, Input, Key, Pen, SharedControls, Stroke, gravity};
use crate::Rgb;
use crate::bodies::workshop::WorkshopCommand;
use crate::bodies::{GRAVITY, Workshop};
use crate::render::Outline;
use crate::render::bodies::legend::{RAMP, SPEED_MODE, brisk};

#[derive(Default)]
pub(crate) struct WorkshopControls(pub(super) Tools);

impl Control for WorkshopControls {
    type World<'w> = Workshop<'w>;

    const FLAT: bool = true;
    const BINDINGS: &'static [Binding] = &[
        Binding::new("click", "place, or join two"),
        Binding::new("drag", "draw a wall, or throw"),
        Binding::new("tab", "next tool or template").hinted("tool"),
        Binding::new("t", "next setting").hinted("setting"),
        Binding::new("[ ]", "change the setting").hinted("change"),
        #[cfg(feature = "rules-2")]
        Binding::new("j k l", "motors back, stop, forward"),
        gravity::TILT,
        gravity::SWITCH,
        Binding::new("c", "clear").hinted("clear"),
    ];

    fn input(&mut self, input: Input, hand: &mut Hand<'_, Workshop<'_>>) {
        if let Some(turned) = gravity::turned(input, hand.world.gravity, GRAVITY) {
            hand.issue(WorkshopCommand::Gravity(turned.into()));
        } else if input == Input::Key(Key::Char('c')) {
            self.0.input(Input::Key(Key::Escape), hand);
            hand.issue(WorkshopCommand::Clear);
        } else {
            self.0.input(input, hand);
        }
    }

    fn stroke(&mut self, stroke: Stroke, hand: &mut Hand<'_, Workshop<'_>>) {
        self.0.stroke(stroke, hand);
    }

    fn before_tick(&mut self, hand: &mut Hand<'_, Workshop<'_>>) {
        Tools::before_tick(hand);
    }

    fn outline(&self, world: &Workshop<'_>, pen: &Pen) -> Outline {
        self.0.outline(&world.rig, pen)
    }

    fn hud(&self, world: &Workshop<'_>, shared: &SharedControls, hud: &mut dyn Hud) {
        self.0.status(&world.rig, hud);
        driving::status(&world.rig, hud);
        hud.reading("bodies", format_args!("{}", world.rig.particles().len()));
        gravity::hud(world.gravity, hud);
        self.0.palette(&world.rig, true, hud);
        let [kinetic, potential] = world.energy();
        hud.trace("kinetic", Rgb::hex(0xff_8a4a), kinetic);
        hud.trace("potential", Rgb::hex(0x4f_b4ff), potential);
        hud.trace("total", Rgb::hex(0xe8_ecf4), kinetic + potential);
        if shared.view.mode == SPEED_MODE {
            hud.legend(RAMP[0], format_args!("still, slack"));
            hud.legend(RAMP[4], format_args!("{} cells/s, 10% strain", brisk(world.rig.size())));
        }
    }
}
