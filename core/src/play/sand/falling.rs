//! What the controls add in a world whose solids fall: a stroke waits for the pen to lift, and the
//! player is told the rule once.

use super::super::{Hand, Stroke};
use super::palette::Tool;
use crate::sand::{Command, Handling, Sand};

#[derive(Default)]
pub struct Falling {
    has_told: bool,
}

/// Whether the pen holds paint or a piece.
fn is_holding(hand: &Hand<'_, Sand<'_>>) -> bool {
    hand.world().solids().is_some_and(|pieces| pieces.is_holding(hand.seat()))
}

/// Issues the edit that a tool has made of a stroke.
pub fn stroke(
    stroke: Stroke,
    tool: Tool,
    edit: Option<Command<'_>>,
    hand: &mut Hand<'_, Sand<'_>>,
) {
    let world = hand.world();
    let is_solid = matches!(edit, Some(Command::Paint(_, paint)) if !world.definitions()[paint.element.id].is_loose());
    if is_solid && tool == Tool::Brush && world.has_pieces() && !is_holding(hand) {
        hand.issue(Command::Handle(Handling::Hold(hand.seat())));
    }
    // A hand that has missed does not pick up what it then passes.
    if tool != Tool::Hand || stroke == Stroke::Start || is_holding(hand) {
        hand.issue(edit);
    }
    if tool == Tool::Hand && stroke == Stroke::Start && !is_holding(hand) {
        hand.say(format_args!(
            "The hand takes solids that no wall, device, side or ceiling holds."
        ));
    }
    if stroke == Stroke::End && is_holding(hand) {
        hand.issue(Command::Handle(Handling::Drop(hand.seat())));
    }
}

impl Falling {
    pub fn before_tick(&mut self, hand: &mut Hand<'_, Sand<'_>>) {
        // A rewind may have gone back into a stroke.
        if !hand.shared.pen.down && is_holding(hand) {
            hand.issue(Command::Handle(Handling::Drop(hand.seat())));
        }
        if !self.has_told
            && hand.shared.pen.has_been_down()
            && !hand.is_challenged()
            && hand.world().pieces().any(|piece| piece.velocity.iter().any(|part| part.abs() > 30))
        {
            self.has_told = true;
            hand.say(format_args!(
                "Solids fall unless they touch wall (key #), a device, a side or the ceiling."
            ));
        }
    }
}

#[cfg(all(test, feature = "flow", feature = "air"))]
mod tests {
    use crate::play::{Input, Key, Touch};
    use crate::testing::{Player, world_of};
    use crate::{SceneKind, Setup, Size};

    fn player(script: &str) -> Player {
        Player::of(world_of(Setup::newest(SceneKind::Sand).with_size(Size::new(64, 48)), script))
    }

    fn told(player: &Player) -> &str {
        player.controls.shared.notice.as_ref().map_or("", |notice| notice.0.as_str())
    }

    #[test]
    fn a_stroke_of_stone_falls_when_the_pen_lifts_and_the_rule_is_told_once() {
        let (mut player, path) = (player(""), Vec::from_iter((10..50).map(|x| (x, 8))));
        player.keys([Key::Char('4')]);
        player.drag(Touch::Press, &path);
        player.run("expect count stone 0 in 0 12 64 36");
        assert_eq!(told(&player), "");
        player.wait(40);
        player.run("expect count stone 0 in 0 0 64 40\nexpect pieces 1");
        assert!(told(&player).contains("wall (key #)"));

        player.controls.shared.notice = None;
        player.drag(Touch::Press, &path);
        player.wait(40);
        assert_eq!(told(&player), "");
    }

    #[test]
    fn the_hand_carries_what_is_loose_and_says_why_it_leaves_what_is_held() {
        let mut player = player("rect wood 10 42 6 6\nrect stone 50 20 14 3");
        player.keys([Key::Char(';')]);
        player.drag(Touch::Press, &[(55, 21), (13, 44), (13, 10)]);
        assert!(told(&player).contains("no wall"));
        player.drag(Touch::Press, &Vec::from_iter((0..30).map(|step| (13 + step, 45 - step))));
        player.run("expect count wood 36 in 30 5 20 25\nexpect count stone 42 in 50 20 14 3");
    }

    #[test]
    fn a_rewind_into_a_stroke_lets_it_fall() {
        let mut player = player("hold\nrect stone 10 10 8 3");
        player.input(Input::Key(Key::Char('#')));
        player.wait(40);
        player.run("expect count stone 24 in 10 45 8 3");
    }
}
