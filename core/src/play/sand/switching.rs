//! A click flips a switch or a latch and presses a button, with the hand or with one of those in hand.

use super::super::{Hand, Stroke};
use super::palette::{Medium, Tool};
use super::tools::{PaintTools, cell};
use crate::sand::elements::Role;
use crate::sand::{Command, Sand};

#[derive(Default)]
pub struct Switching {
    /// Whether the last stroke started by flipping a switch. The rest of it then paints nothing.
    has_flipped: bool,
}

impl Switching {
    /// Flips the switch that a stroke starts on, and returns whether the stroke is used up by that.
    pub fn takes(
        &mut self,
        stroke: Stroke,
        tools: &PaintTools,
        hand: &mut Hand<'_, Sand<'_>>,
    ) -> bool {
        if stroke == Stroke::Start {
            let (world, at) = (hand.world(), cell(hand.shared.pen.at));
            let is_switch = |element| {
                matches!(
                    world.definitions()[element].role,
                    Role::Switch | Role::Button | Role::Latch
                )
            };
            let can_flip = match (tools.tool, tools.medium) {
                (Tool::Hand, _) => true,
                (
                    Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill,
                    Medium::Element(held),
                ) => is_switch(held) && !hand.shared.pen.other,
                _ => false,
            };
            self.has_flipped =
                can_flip && world.element_at(at.x, at.y).is_some_and(|(under, _)| is_switch(under));
            hand.issue(self.has_flipped.then_some(Command::Toggle(at)));
        }
        self.has_flipped
    }
}

#[cfg(all(test, feature = "flow", feature = "air", feature = "pieces"))]
mod tests {
    use crate::play::{Key, Touch};
    use crate::testing::{Player, world_of};
    use crate::{SceneKind, Setup, Size};

    /// Someone who has picked up the switch of a circuit.
    fn player() -> Player {
        let setup = Setup::newest(SceneKind::Sand).with_size(Size::new(64, 48));
        let circuit = "rect battery 4 9 6 3\nrect switch 10 9 4 3\nrect lamp 14 9 3 3";
        let mut player = Player::of(world_of(setup, circuit));
        player.keys([Key::Char('f'), Key::Char('t')]);
        player.drag(Touch::Press, &[(11, 10)]);
        player
    }

    fn is_lit(player: &Player) -> bool {
        player.world.sand().unwrap().is_powered(15, 10)
    }

    #[test]
    fn a_click_on_a_switch_flips_it_and_paints_nothing_even_if_the_pen_slips() {
        let mut player = player();
        assert!(!is_lit(&player));
        player.drag(Touch::Press, &[(11, 10), (11, 14), (11, 20)]);
        assert_eq!((player.recorded().as_str(), is_lit(&player)), ("toggle 11 10\n", true));
        player.keys([Key::Char(';')]);
        player.drag(Touch::Press, &[(13, 9)]);
        assert_eq!((player.recorded().as_str(), is_lit(&player)), ("toggle 13 9\n", false));
        assert!(player.controls.shared.notice.is_none());
    }

    #[test]
    fn a_switch_is_still_painted_elsewhere_erased_and_painted_over() {
        let mut player = player();
        player.drag(Touch::Press, &[(40, 30)]);
        player.run("expect count switch 9 to 25 in 35 25 10 10");
        player.drag(Touch::PressOther, &[(40, 30)]);
        player.keys([Key::Char('#')]);
        player.drag(Touch::Press, &[(11, 10), (12, 10)]);
        player.run("expect count switch 0");
        assert!(!player.recorded().contains("toggle"));
    }
}
