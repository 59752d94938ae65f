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
fn is_holding(world: &Sand<'_>) -> bool {
    world.solids().is_some_and(|pieces| pieces.is_drawing() || pieces.is_carrying())
}

/// Issues the edit that a tool has made of a stroke.
pub fn stroke(stroke: Stroke, tool: Tool, edit: Option<Command>, hand: &mut Hand<'_, Sand<'_>>) {
    let world = hand.world();
    let is_solid = matches!(edit, Some(Command::Paint(_, paint)) if !world.definitions()[paint.element.id].is_loose());
    if is_solid && tool == Tool::Brush && world.has_pieces() && !is_holding(world) {
        hand.issue(Command::Handle(Handling::Hold));
    }
    // A hand that has missed does not pick up what it then passes.
    if tool != Tool::Hand || stroke == Stroke::Start || is_holding(hand.world()) {
        hand.issue(edit);
    }
    if tool == Tool::Hand && stroke == Stroke::Start && !is_holding(hand.world()) {
        hand.say(format_args!(
            "The hand takes solids that no wall, device, side or ceiling holds."
        ));
    }
    if stroke == Stroke::End && is_holding(hand.world()) {
        hand.issue(Command::Handle(Handling::Drop));
    }
}

impl Falling {
    pub fn before_tick(&mut self, hand: &mut Hand<'_, Sand<'_>>) {
        // A rewind may have gone back into a stroke.
        if !hand.shared.pen.down && is_holding(hand.world()) {
            hand.issue(Command::Handle(Handling::Drop));
        }
        if !self.has_told
            && hand.world().pieces().any(|piece| piece.velocity.iter().any(|part| part.abs() > 30))
        {
            self.has_told = true;
            hand.say(format_args!(
                "Solids fall unless they touch wall (key #), a device, a side or the ceiling."
            ));
        }
    }
}
