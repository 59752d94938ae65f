//! What a challenge changes in the controls: the palette shrinks to what is allowed, and the goals
//! are on the screen.

mod brush;
mod palette;
mod screen;

use alloc::vec::Vec;

pub(super) use brush::{fitted, is_pouring};

use self::palette::Palette;
use super::{AnyControls, Binding, Controls, Input, Key, Touch, gravity};
use crate::World;
use crate::challenge::{Challenge, Verdict};
use crate::math::{Cells, Vec2};

const NEXT_TOOL: Binding = Binding::new("tab", "next tool").hinted("tool");
const SHAPES: &[Binding] =
    &[Binding::new("b l x", "brush, line, box"), Binding::new("[ ]", "brush smaller, larger")];
const DRIVE: Binding = Binding::new("j k l", "motors back, stop, forward").hinted("drive");
const HINT: Binding = Binding::new("H", "show a hint").hinted("hint");

/// What lies over the picture, besides the verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Card {
    Brief,
    Hint,
}

/// What the controls know of a world's challenge.
#[derive(Default)]
pub(super) struct Guide {
    pub bindings: Option<Vec<Binding>>,
    card: Option<Card>,
    /// Whether the player has put the verdict away.
    has_seen_verdict: bool,
}

fn allows(challenge: &Challenge, tool: &str) -> bool {
    challenge.allowances().any(|(allowance, _)| allowance.tool == tool)
}

impl Controls {
    /// Takes up the first tool of a challenge, with the pen where that may be used.
    pub(super) fn brief(&mut self, world: &World<'_>) {
        let Some(challenge) = world.begun_challenge() else { return };
        let palette = Palette::of(self, world, challenge);
        let first =
            challenge.allowances().find_map(|(it, _)| Some((it, palette.entry_of(&it.tool)?)));
        if let Some((allowance, entry)) = first {
            match (&mut self.scene, world.sand(), world.rig()) {
                (AnyControls::Sand(controls), Some(sand), _) => {
                    controls.take_up(sand, entry, allowance.amount);
                }
                (AnyControls::Workshop(controls), _, Some(rig)) => controls.0.choose(entry, rig),
                _ => {}
            }
            if let Some(zone) = allowance.zone {
                let middle = |first: i32, last: i32, side: u32| {
                    Cells::from_num(first.midpoint(last).clamp(0, side as i32 - 1)) + Cells::ONE / 2
                };
                let size = world.setup().size;
                self.shared.pen.at = Vec2::new(
                    middle(zone.first.x, zone.last.x, size.width),
                    middle(zone.first.y, zone.last.y, size.height),
                );
            }
            self.shared.pen.shown = true;
            self.place_cursor(world);
        }
        let offered = [
            (palette.tools().count() > 1, &[NEXT_TOOL][..]),
            (allows(challenge, "tilt"), &[gravity::TILT]),
            (allows(challenge, "drive"), &[DRIVE]),
            (!challenge.hint().is_empty(), &[HINT]),
            (palette.has_brush(), SHAPES),
        ];
        self.guide.bindings =
            Some(offered.into_iter().filter(|it| it.0).flat_map(|it| it.1).copied().collect());
        self.guide.card = (challenge.start() == Some(world.ticks())).then_some(Card::Brief);
    }

    /// What an input means in a challenge. Most keys mean nothing.
    pub(super) fn guided(&mut self, input: Input, world: &World<'_>) -> Option<Input> {
        let Some(challenge) = world.begun_challenge() else { return Some(input) };
        let is_over = challenge.verdict() != Verdict::Open;
        self.guide.has_seen_verdict &= is_over;
        let is_press =
            matches!(input, Input::Key(_) | Input::Pointer(Touch::Press | Touch::PressOther, ..));
        let is_stale =
            self.guide.card == Some(Card::Brief) && challenge.start() != Some(world.ticks());
        if is_press && self.guide.card.take().is_some() && !is_stale {
            return None;
        }
        // A mouse that is only jogged leaves the pen where the brief has put it.
        if self.guide.card == Some(Card::Brief) && !is_stale && matches!(input, Input::Pointer(..))
        {
            return None;
        }
        let palette = || Palette::of(self, world, challenge);
        Some(match input {
            Input::Key(Key::Escape) if is_over => {
                self.guide.has_seen_verdict = true;
                return None;
            }
            Input::Key(Key::Char('H')) => {
                self.guide.card = (!challenge.hint().is_empty()).then_some(Card::Hint);
                return None;
            }
            Input::Choose(index) => Input::Choose(palette().nth(index)?),
            Input::Key(key @ (Key::Tab | Key::BackTab)) => {
                Input::Choose(palette().beside_held(key == Key::Tab)?)
            }
            Input::Key(Key::Char(key @ ('j' | 'k' | 'l' | 'J' | 'K' | 'L')))
                if allows(challenge, "drive") =>
            {
                Input::Key(Key::Char(key.to_ascii_uppercase()))
            }
            Input::Key(Key::Char('b' | 'l' | 'x' | '[' | ']')) | Input::Wheel(_)
                if palette().holds_brush() =>
            {
                input
            }
            Input::Key(Key::Char('<' | '>')) if allows(challenge, "tilt") => input,
            Input::Key(Key::Char(' ' | 'v' | 'i' | 'o' | 'w' | 'a' | 's' | 'd' | 'z' | 'q'))
                if self.only_looks(input) =>
            {
                input
            }
            Input::Key(Key::Char(_)) | Input::Wheel(_) | Input::Tilt(_) | Input::Dye(_) => {
                return None;
            }
            Input::Pointer(Touch::Move | Touch::Release, ..) => input,
            // With tilt or motors alone there is nothing for a pen to do.
            _ if palette().nth(0).is_none() => return None,
            _ => input,
        })
    }

    /// Whether a key is the pen's or the camera's, on this keyboard.
    fn only_looks(&self, input: Input) -> bool {
        matches!(input, Input::Key(key) if !matches!(self.shared.options.as_qwerty(key), Key::Char('z' | 'q')))
    }
}
