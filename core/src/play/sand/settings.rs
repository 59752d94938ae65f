//! The keys `{` and `}`, which set the device under the cursor, or else the one in hand.

use core::fmt;

use super::super::{Hand, Hud, Input, Key};
use super::tools::{PaintTools, cell};
use crate::math::Decimal;
use crate::sand::elements::{ElementId, Elements, Role};
use crate::sand::{Adjustment, Command, Point, Sand};

const HEADINGS: [&str; 8] =
    ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];

/// The values that the keys step through.
#[rustfmt::skip]
const DEGREES: [i32; 34] = [
    -273, -200, -150, -80, -40, -20, -10, 0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 120, 150, 200,
    250, 300, 400, 500, 600, 800, 1000, 1200, 1600, 2000, 2500, 3000, 3500,
];
const COUNTS: [i32; 20] =
    [0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 45, 60, 100, 150, 200, 300, 500, 1000, 2000];

/// The next setting of a device, up or down. At an end of its range it stays.
fn stepped(role: Role, value: i32, is_up: bool) -> i32 {
    let turn = |degrees: i32| (value + if is_up { degrees } else { -degrees }).rem_euclid(360);
    let steps: &[i32] = match role {
        Role::Fan => return turn(45),
        Role::Door => return turn(90),
        Role::Thermostat | Role::Hotplate | Role::HeatSensor => &DEGREES,
        _ => &COUNTS,
    };
    let mut steps = steps
        .iter()
        .copied()
        .filter(|step| role.setting().is_some_and(|setting| setting.range.contains(step)));
    let next =
        if is_up { steps.find(|&step| step > value) } else { steps.rfind(|&step| step < value) };
    next.unwrap_or(value)
}

/// The loose element after one in the table, or before it.
fn next_loose(elements: &Elements<'_>, from: usize, is_up: bool) -> ElementId {
    let len = elements.rows.len();
    let ids = (1..len)
        .map(|step| ElementId(((if is_up { from + step } else { from + len - step }) % len) as u8));
    let mut pourable = ids
        .filter(|&id| id != ElementId::AIR && elements[id].is_loose() && !elements[id].is_hidden);
    pourable.next().unwrap_or(ElementId::AIR)
}

/// Returns whether the input was one of the two keys.
pub fn input(input: Input, tools: &mut PaintTools, hand: &mut Hand<'_, Sand<'_>>) -> bool {
    let Input::Key(Key::Char(key @ ('{' | '}'))) = input else { return false };
    let (world, at, is_up) = (hand.world(), cell(hand.shared.pen.at), key == '}');
    let elements = world.definitions();
    match (world.setting_at(at), tools.device(&elements)) {
        (Some((Role::Tap, poured)), _) => {
            let poured = elements.named(next_loose(&elements, poured as usize, is_up));
            hand.issue(Command::Adjust(at, Adjustment::Pouring(poured)));
        }
        (Some((role, value)), _) => {
            let value = Decimal::whole(stepped(role, value, is_up));
            hand.issue(Command::Adjust(at, Adjustment::Number(value)));
        }
        (None, Some((role, value))) => tools.setting = Some(stepped(role, value, is_up)),
        (None, None) => hand.say(format_args!("Point at a device, or choose one, to set it.")),
    }
    true
}

/// A setting in words.
struct Value(Role, i32);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(Role::Fan | Role::Door, angle) if angle % 45 == 0 => {
                f.write_str(HEADINGS[angle as usize / 45 % 8])
            }
            Self(Role::Switch | Role::Latch, value) => {
                f.write_str(["off", "on"][value as usize % 2])
            }
            Self(role, value) => {
                write!(f, "{value}{}", role.setting().map_or("", |setting| setting.unit))
            }
        }
    }
}

/// Tells what the device in hand is set to.
pub fn status(elements: &Elements<'_>, tools: &PaintTools, hud: &mut dyn Hud) {
    if let Some((role, value)) = tools.device(elements) {
        let label = match role {
            Role::Fan => "blows",
            Role::Door => "opens",
            _ => "set",
        };
        hud.reading(label, format_args!("{}", Value(role, value)));
    }
}

/// What comes before the description of the cell at a place: the setting of a device, between
/// the keys that change it.
pub struct Hint<'w>(Elements<'w>, Option<(Role, i32)>);

impl<'w> Hint<'w> {
    pub fn at(world: &'w Sand<'_>, at: Point) -> Self {
        Self(world.definitions(), world.setting_at(at).filter(|_| world.has_newer_words()))
    }
}

impl fmt::Display for Hint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            None => Ok(()),
            Some((Role::Tap, id)) => write!(f, "{{ {} }} ", self.0.name(ElementId(id as u8))),
            Some((role, value)) => write!(f, "{{ {} }} ", Value(role, value)),
        }
    }
}

#[cfg(all(test, feature = "flow", feature = "air", feature = "pieces"))]
mod tests {
    use core::fmt::Arguments;

    use crate::play::{Dye, Hud, Input, Key, OwnChoice, Touch};
    use crate::testing::{Player, world_of};
    use crate::{SceneKind, Setup, Size};

    fn player(script: &str) -> Player {
        Player::of(world_of(Setup::newest(SceneKind::Sand).with_size(Size::new(64, 48)), script))
    }

    /// The names in the palette, and what is said of the cell under the cursor.
    #[derive(Default)]
    struct Shown(Vec<String>, String);

    impl Hud for Shown {
        fn choice(&mut self, choice: crate::play::Choice) {
            self.0.push(choice.name.into());
        }

        fn own_choice(&mut self, own: OwnChoice<'_>) {
            self.0.push(own.name.into());
        }

        fn pointed(&mut self, name: &str, about: Arguments<'_>) {
            self.1 = format!("{name}: {about}");
        }
    }

    fn shown(player: &Player) -> Shown {
        let mut shown = Shown::default();
        player.controls.hud(&player.world, &mut shown);
        shown
    }

    fn take(player: &mut Player, name: &str) {
        player
            .input(Input::Choose(shown(player).0.iter().position(|other| other == name).unwrap()));
    }

    #[test]
    fn the_keys_set_the_device_under_the_cursor_and_pointing_tells_of_it() {
        let mut player = player("rect heater 4 4 3 3\nrect tap 20 4 1 1");
        player.input(Input::Pointer(Touch::Move, 5, 5));
        player.keys(['}', '}', '{'].map(Key::Char));
        assert_eq!(shown(&player).1, "heater: { 600 °C } Stays hot.");
        player.input(Input::Pointer(Touch::Move, 20, 4));
        player.keys([Key::Char('{')]);
        assert_eq!(
            player.recorded(),
            "adjust 5 5 600\nadjust 5 5 800\nadjust 5 5 600\nadjust 20 4 sand\n"
        );
    }

    #[test]
    fn the_device_in_hand_is_painted_with_its_setting_and_a_powder_with_the_dye() {
        let mut player = player("");
        for (name, option) in
            [("heater", "temp 400"), ("delay", "setting 20"), ("door", "angle 180")]
        {
            take(&mut player, name);
            player.input(Input::Pointer(Touch::Move, 50, 40));
            player.keys([Key::Char('{')]);
            player.drag(Touch::Press, &[(9, 9)]);
            assert!(player.recorded().contains(option), "{name}");
        }
        player.input(Input::Dye(Dye::numbered(196)));
        for (name, is_dyed) in [("sand", true), ("smoke", false)] {
            take(&mut player, name);
            player.drag(Touch::Press, &[(30, 9)]);
            assert_eq!(player.recorded().contains("color ff0000"), is_dyed);
        }
    }

    #[test]
    fn an_element_of_the_worlds_own_is_in_the_palette_until_it_is_gone() {
        let mut player = player("element goo liquid");
        take(&mut player, "goo");
        player.drag(Touch::Press, &[(9, 9)]);
        player.run("expect count goo 9 to 99\nredefine 0");
        assert!(!shown(&player).0.contains(&"goo".into()));
        player.drag(Touch::Press, &[(9, 9)]);
        player.run("expect count sand 9 to 99");
    }
}
