//! The spheres' controls: four tools, gravity, and the choice of broad phase.

use super::{
    Binding, Choice, Control, Hand, Hud, Input, Key, Pen, SharedControls, Stroke, gravity,
};
use crate::Rgb;
use crate::bodies::spheres::BroadPhase;
use crate::bodies::spheres::command::{Amount, Command, Disc, Nozzle};
use crate::bodies::{GRAVITY, Pair, Spheres};
use crate::math::{Cells, Decimal};
use crate::render::Outline;
use crate::render::bodies::legend::{RAMP, SPEED_MODE, brisk};
use crate::render::spheres::PAIRS_MODE;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Push,
    Pull,
    Add,
    Emitter,
}

const TOOLS: [(Tool, &str, &str, u32); 4] = [
    (Tool::Push, "push", "Blow spheres away; the other button pulls", 0xff_6b4a),
    (Tool::Pull, "pull", "Gather spheres, carry them and let go", 0x4f_d1e8),
    (Tool::Add, "add", "Sprinkle new spheres", 0xff_e266),
    (Tool::Emitter, "emitter", "Drag from the nozzle along its jet; click to pour down", 0xa0_6bff),
];

/// The radii of the tool, in hundredths of the world's shorter side.
const SIZES: [i32; 8] = [2, 4, 7, 11, 16, 23, 33, 50];

/// An emitter's speed, in lengths of the drag a second.
const THROW: Cells = Cells::lit("2.5");

/// A held sprinkler adds spheres once in so many ticks.
const SPRAY_TICKS: u64 = 4;

/// A push or a pull lasts at least this long, so that a tap does something too.
const PUFF_TICKS: u64 = 10;

pub(crate) struct SpheresControls {
    tool: Tool,
    /// An index into [`SIZES`].
    size: usize,
    /// The tick at which the pen began to push or pull, until it is released.
    since: Option<u64>,
}

impl Default for SpheresControls {
    fn default() -> Self {
        Self { tool: Tool::default(), size: 4, since: None }
    }
}

impl SpheresControls {
    fn tool(&self, pen: &Pen) -> Tool {
        if pen.other && pen.down { Tool::Pull } else { self.tool }
    }

    fn radius(&self, world: &Spheres<'_>) -> Cells {
        Cells::from_num(world.scale.size.shorter()) / 100 * SIZES[self.size]
    }

    fn disc(&self, hand: &Hand<'_, Spheres<'_>>) -> Disc {
        Disc { centre: hand.shared.pen.at.into(), radius: self.radius(hand.world).into() }
    }

    /// The emitter of the stroke that has just ended. It pours a tenth of a full box.
    fn nozzle(&self, hand: &Hand<'_, Spheres<'_>>) -> Nozzle {
        let (Pen { at, start, .. }, world) = (hand.shared.pen, hand.world());
        let is_click = (at - start).length() <= hand.shared.view.camera.step.saturating_mul_int(2);
        let velocity = if is_click { GRAVITY } else { (at - start) * THROW };
        let room = world.scale.room();
        let left = room.saturating_sub(world.iter().len() as u32 + world.pending());
        Nozzle {
            at: start.into(),
            velocity: velocity.into(),
            amount: Amount::Count((room / 10).min(left).max(1)),
            width: (self.radius(world) / 2).into(),
            sweep: Pair(Decimal::ZERO, Decimal::ONE),
        }
    }

    fn choose(&mut self, index: usize) {
        self.tool = TOOLS.get(index).map_or(self.tool, |&(tool, ..)| tool);
    }
}

impl Control for SpheresControls {
    type World<'w> = Spheres<'w>;

    const FLAT: bool = true;
    const BINDINGS: &'static [Binding] = &[
        Binding::new("tab", "next tool").hinted("tool"),
        Binding::new("[ ]", "smaller, larger tool"),
        Binding::new("b", "show how pairs are found; again: another way"),
        gravity::TILT,
        gravity::SWITCH,
        Binding::new("x", "stop the emitters"),
        Binding::new("c", "clear").hinted("clear"),
    ];

    fn input(&mut self, input: Input, hand: &mut Hand<'_, Spheres<'_>>) {
        let tool = self.tool as usize;
        match input {
            Input::Choose(index) => self.choose(index),
            Input::Key(Key::Tab | Key::Char('t')) => self.choose((tool + 1) % TOOLS.len()),
            Input::Key(Key::BackTab) => self.choose((tool + TOOLS.len() - 1) % TOOLS.len()),
            Input::Key(Key::Char('[')) | Input::Wheel(..=-1) => {
                self.size = self.size.saturating_sub(1);
            }
            Input::Key(Key::Char(']')) | Input::Wheel(1..) => {
                self.size = (self.size + 1).min(SIZES.len() - 1);
            }
            Input::Key(Key::Char('b')) => {
                // The first press only shows the one in use.
                if core::mem::replace(&mut hand.shared.view.mode, PAIRS_MODE) == PAIRS_MODE {
                    let next = (hand.world.broad_phase as usize + 1) % BroadPhase::ALL.len();
                    hand.issue(Command::BroadPhase(BroadPhase::ALL[next]));
                }
            }
            Input::Key(Key::Char('x')) => hand.issue(Command::Stop),
            Input::Key(Key::Char('c')) => hand.issue(Command::Clear),
            _ => {
                let turned = gravity::turned(input, hand.world.gravity, GRAVITY);
                hand.issue(turned.map(|turned| Command::Gravity(turned.into())));
            }
        }
    }

    fn stroke(&mut self, stroke: Stroke, hand: &mut Hand<'_, Spheres<'_>>) {
        let tool = if hand.shared.pen.other { Tool::Pull } else { self.tool };
        let command = match (tool, stroke) {
            (Tool::Emitter, Stroke::End) => Command::Emitter(self.nozzle(hand)),
            (Tool::Add, Stroke::Start) => Command::Spray(self.disc(hand)),
            (Tool::Push, Stroke::Start | Stroke::Drag(_)) => {
                Command::Push(self.disc(hand), hand.seat())
            }
            (Tool::Pull, Stroke::Start | Stroke::Drag(_)) => {
                Command::Pull(self.disc(hand), hand.seat())
            }
            _ => return,
        };
        if matches!(tool, Tool::Push | Tool::Pull) {
            self.since.get_or_insert(hand.now);
        }
        hand.issue(command);
    }

    fn before_tick(&mut self, hand: &mut Hand<'_, Spheres<'_>>) {
        let pen = hand.shared.pen;
        if pen.down && self.tool(&pen) == Tool::Add && hand.now.is_multiple_of(SPRAY_TICKS) {
            hand.issue(Command::Spray(self.disc(hand)));
        }
        let holds = pen.down && matches!(self.tool(&pen), Tool::Push | Tool::Pull);
        self.since.take_if(|since| !holds && hand.now.wrapping_sub(*since) >= PUFF_TICKS);
        // By the world's state, since a rewind may end in the middle of a push.
        if self.since.is_none() && hand.world.hands.get(hand.seat()).is_some() {
            hand.issue(Command::Release(hand.seat()));
        }
    }

    fn is_busy(&self) -> bool {
        self.since.is_some()
    }

    fn outline(&self, world: &Spheres<'_>, pen: &Pen) -> Outline {
        match self.tool(pen) {
            Tool::Emitter if pen.down => Outline::Line(pen.start),
            Tool::Emitter => Outline::Cross,
            _ => Outline::Circle(self.radius(world)),
        }
    }

    fn hud(&self, world: &Spheres<'_>, shared: &SharedControls, hud: &mut dyn Hud) {
        hud.reading("", format_args!("{} spheres", world.iter().len()));
        // It depends on the vector unit, so a board and its simulator would show different numbers.
        if shared.view.mode == PAIRS_MODE && hud.has_room() {
            let (phase, tests) = (world.broad_phase.name(), world.pair_tests());
            hud.reading(phase, format_args!("{tests} pair tests a tick"));
        }
        gravity::hud(world.gravity, hud);
        for (tool, name, about, color) in TOOLS {
            let (color, selected) = (Rgb::hex(color), tool == self.tool);
            hud.choice(Choice { group: "tools", name, about, color, selected });
        }
        if shared.view.mode == SPEED_MODE {
            hud.legend(RAMP[0], format_args!("still"));
            hud.legend(RAMP[2], format_args!("{}", brisk(world.scale.size) / 2));
            hud.legend(RAMP[4], format_args!("{} cells/s", brisk(world.scale.size)));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::SceneKind;
    use crate::math::{Cells, Vec2};
    use crate::play::{Input, Key, Touch};
    use crate::testing::Player;

    #[test]
    fn the_mouse_pushes_pulls_sprinkles_and_places_emitters() {
        let mut player = Player::new(SceneKind::Spheres, "");
        for (tool, button) in [(0, Touch::Press), (0, Touch::PressOther), (2, Touch::Press)] {
            player.input(Input::Choose(tool));
            player.drag(button, &[(10, 20)]);
            player.wait(12);
        }
        player.keys([Key::Tab]);
        player.drag(Touch::Press, &[(5, 5), (15, 9)]);
        assert_eq!(
            player.recorded(),
            "push 10.5 20.5 7.68\nrelease\npull 10.5 20.5 7.68\nrelease\nspray 10.5 20.5 7.68\n\
             emitter 5.5 5.5 25 10 354 width 3.84 sweep 0 1\n"
        );
    }

    #[test]
    fn b_shows_the_broad_phase_and_then_switches_it() {
        let mut player = Player::new(SceneKind::Spheres, "");
        player.keys([Key::Char('b'); 4]);
        assert_eq!(player.recorded(), "broadphase quadtree\nbroadphase brute\nbroadphase grid\n");
    }

    #[test]
    fn tilting_the_device_rolls_the_spheres_to_the_lower_side() {
        let mut player = Player::new(SceneKind::Spheres, "sphere 9 47.5");
        player.input(Input::Tilt(Vec2::new(Cells::lit("0.6"), Cells::lit("0.8"))));
        assert_eq!(player.recorded(), "gravity 12 16\n");
        player.run("tick 900\nexpect position 0 63.5 47.5");
    }
}
