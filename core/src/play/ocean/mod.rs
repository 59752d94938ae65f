//! The diver's controls: held keys work the helm, and the mouse turns the head.
//!
//! A command is issued only when the helm should change, so a long glide adds nothing to a
//! recording.

mod held;

use self::held::Held;
use super::{Binding, Control, Hand, Hud, Input, Key, SharedControls, Touch};
use crate::math::{Angle, Decimal, narrow};
use crate::ocean::diver::spin;
use crate::ocean::{Command, MAX_FISH, Ocean};

/// Pairs of keys that pull against each other: forward, right, up, then turning left and up.
const AXES: [[Key; 2]; 5] = [
    [Key::Char('w'), Key::Char('s')],
    [Key::Char('d'), Key::Char('a')],
    [Key::Char('r'), Key::Char('f')],
    [Key::Left, Key::Right],
    [Key::Up, Key::Down],
];

/// How fast the arrows turn the head, left and up, in degrees a second.
const TURN: [i32; 2] = [72, 48];

/// The degrees that the head turns when the mouse crosses the picture.
const SWEEP: i32 = 180;

/// The numbers of fish that `[` and `]` go through.
const COUNTS: [u32; 13] =
    [0, 30, 60, 120, 250, 500, 800, 1500, 3000, 5000, 20_000, 200_000, MAX_FISH];

#[derive(Default)]
pub(crate) struct OceanControls {
    held: Held,
    /// Whether the mouse turns the head without a button.
    mouse_look: bool,
    dragging: bool,
    pointer: Option<[i32; 2]>,
    /// Whether the last key that swims was a capital, which boosts.
    shifted: bool,
    /// Whether `Options::autopilot` has been acted on.
    started: bool,
}

type Dive<'h, 'w> = Hand<'h, Ocean<'w>>;

impl OceanControls {
    fn press(&mut self, key: Key, hand: &mut Dive<'_, '_>) {
        let (ocean, releases) = (hand.world(), hand.shared.options.releases);
        let count = ocean.shoals.count();
        let command = match key {
            Key::Enter => Some(Command::Autopilot(!ocean.is_piloted())),
            Key::Tab | Key::Char('b') => Some(Command::Boost(!ocean.diver.helm.boost)),
            Key::Char('c') => Some(Command::Clear),
            Key::Char('[') => COUNTS.into_iter().rfind(|&fewer| fewer < count).map(Command::Fish),
            Key::Char(']') => COUNTS.into_iter().find(|&more| more > count).map(Command::Fish),
            Key::Char('l') => {
                self.mouse_look = !self.mouse_look;
                hand.say(format_args!("mouse-look {}", if self.mouse_look { "on" } else { "off" }));
                None
            }
            _ => {
                let Some(index) = helm_key(key, hand.shared) else { return };
                self.held.press(index, releases);
                if ocean.is_piloted() {
                    hand.issue(Command::Autopilot(false));
                }
                let shifted = matches!(key, Key::Char('A'..='Z'));
                let swims = matches!(key, Key::Char(_));
                (swims && shifted != core::mem::replace(&mut self.shifted, shifted))
                    .then_some(Command::Boost(shifted))
            }
        };
        hand.issue(command);
    }

    fn point(&mut self, touch: Touch, at: [i32; 2], hand: &mut Dive<'_, '_>) {
        let from = self.pointer.replace(at).filter(|&from| from != at);
        if touch != Touch::Move {
            self.dragging = touch != Touch::Release;
        } else if let Some(from) = from.filter(|_| self.dragging || self.mouse_look) {
            let width = i64::from(hand.shared.screen.width.max(1));
            let turned = |axis: usize| {
                (i64::from(from[axis]) - i64::from(at[axis])) * i64::from(Angle::degrees(SWEEP).0)
                    / width
            };
            let (diver, rise) = (&hand.world().diver, narrow(turned(1)).to_bits());
            let angles = [diver.yaw + Angle(turned(0) as u16), diver.pitch.raised(rise)];
            hand.issue(Command::Look(angles.map(Angle::to_degrees)));
        }
    }

    /// 1 or -1 while mouse-look holds the pointer at a side, where it can go no further.
    fn edge(&self, shared: &SharedControls) -> i32 {
        let (width, margin) = (shared.screen.width as i32, shared.screen.width as i32 / 40);
        let x = self.pointer.filter(|_| self.mouse_look).map(|[x, _]| x);
        x.map_or(0, |x| i32::from(x <= margin) - i32::from(x >= width - 1 - margin))
    }

    /// Brings the helm in line with the keys.
    fn steer(&self, hand: &mut Dive<'_, '_>) {
        let pull = |axis: usize, first: i32, steady: i32| {
            let strength = |key| self.held.strength(key, first, steady);
            strength(2 * axis) - strength(2 * axis + 1)
        };
        let swim = [0, 1, 2].map(|axis| Decimal::whole(pull(axis, 1, 1)));
        // Until it repeats, a key may have been a tap, which should turn only a little.
        let mut turn = [0, 1].map(|axis| pull(3 + axis, TURN[axis] / 3, TURN[axis]));
        if turn[0] == 0 {
            turn[0] = self.edge(hand.shared) * TURN[0];
        }
        let (turn, helm) = (turn.map(Decimal::whole), hand.world().diver.helm);
        if hand.world().is_piloted() {
            return;
        }
        if swim.map(Decimal::to_cells) != helm.swim {
            hand.issue(Command::Swim(swim));
        }
        if turn.map(spin) != helm.turn {
            hand.issue(Command::Turn(turn));
        }
    }
}

/// Where a key is in [`AXES`]. Capitals count too, and space for boards with few buttons.
fn helm_key(key: Key, shared: &SharedControls) -> Option<usize> {
    let key = match key {
        Key::Char(' ') => AXES[0][0],
        Key::Char(capital @ 'A'..='Z') => {
            shared.options.as_qwerty(Key::Char(capital.to_ascii_lowercase()))
        }
        other => other,
    };
    AXES.as_flattened().iter().position(|&known| known == key)
}

impl Control for OceanControls {
    type World<'w> = Ocean<'w>;

    const FLAT: bool = false;
    const BINDINGS: &'static [Binding] = &[
        Binding::new("w a s d", "swim (space: forward)").hinted("swim"),
        Binding::new("arrows", "look").hinted("look"),
        Binding::new("enter", "autopilot on or off").hinted("autopilot"),
        Binding::new("r f", "rise, dive").hinted("up/down"),
        Binding::new("b tab", "boost (or W A S D)").hinted("boost"),
        Binding::new("drag", "look"),
        Binding::new("l", "mouse-look on or off"),
        Binding::new("[ ]", "fewer or more fish"),
        Binding::new("c", "back to the start"),
    ];

    fn input(&mut self, input: Input, hand: &mut Dive<'_, '_>) {
        match input {
            Input::Key(key) => self.press(key, hand),
            Input::Release(key) => {
                if let Some(index) = helm_key(key, hand.shared) {
                    self.held.release(index);
                }
            }
            Input::Pointer(touch, x, y) => self.point(touch, [x, y], hand),
            _ => {}
        }
    }

    fn before_tick(&mut self, hand: &mut Dive<'_, '_>) {
        if !core::mem::replace(&mut self.started, true) && hand.shared.options.autopilot {
            hand.issue(Command::Autopilot(true));
        }
        self.steer(hand);
        self.held.tick();
    }

    fn let_go(&mut self) {
        (self.held, self.dragging, self.pointer) = Default::default();
    }

    fn hud(&self, ocean: &Ocean<'_>, _: &SharedControls, hud: &mut dyn Hud) {
        let diver = ocean.diver();
        hud.reading("depth", format_args!("{}", -ocean.diver.at.z.round().to_num::<i32>()));
        hud.reading("speed", format_args!("{:.1}", Decimal::from(ocean.diver.velocity.length())));
        for (on, mode) in [
            (ocean.is_piloted(), "autopilot"),
            (ocean.diver.helm.boost, "boost"),
            (self.mouse_look, "mouse-look"),
        ] {
            if on {
                hud.reading("", format_args!("{mode}"));
            }
        }
        hud.reading("fish", format_args!("{}", ocean.shoals.count()));
        let [x, y, _] = diver.position.map(|along| along.round().to_num::<i64>());
        hud.reading("at", format_args!("{x}, {y}"));
    }
}
