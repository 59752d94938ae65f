//! What a seat adds in a challenge: keys to try again and to go on, and words about them.

use siltbox_core::challenge::Verdict;
use siltbox_core::play::Binding;

use super::Seat;
use crate::challenges;
use crate::live::Flow;
use crate::live::host::Host;
use crate::live::hud::Hud;
use crate::live::room::{Order, Room};
use crate::messages::describe;

const START: Binding = Binding::new("p", "start the clock, or pause").hinted("start");
const RETRY: Binding = Binding::new("r", "try again").hinted("retry");
const CLEAR: Binding = Binding::new("c", "try again with nothing built").hinted("clear");
const NEXT: Binding = Binding::new("n", "the next challenge");

/// The keys of a contest, if the room has one.
pub(super) fn keys(room: &Room) -> Vec<Binding> {
    match room.session.original() {
        Some(original) if original.challenge().is_built_first() => vec![START, RETRY, CLEAR, NEXT],
        Some(_) => vec![RETRY, NEXT],
        None => Vec::new(),
    }
}

/// Adds to the scene's words what the keys do next.
pub(super) fn advise(hud: &mut Hud, room: &Room) {
    let Some(challenge) = room.session.original().and(room.session.world().challenge()) else {
        return;
    };
    match (&mut hud.banner, challenge.verdict()) {
        (Some((_, text)), verdict) => {
            *text = text.trim_end().to_owned()
                + match verdict {
                    Verdict::Won(_) => "\n\nn next · r retry · m all challenges · esc look",
                    Verdict::Lost => "\n\nr retry · H hint · esc look",
                    _ => "\n\nPress Enter",
                };
        }
        (None, _)
            if room.session.is_before_contest()
                && room.clock.is_paused()
                && hud.messages.is_empty() =>
        {
            hud.messages.push(match challenge.is_built_first() {
                true => "Build first. Then p starts the clock.".into(),
                false => "The clock starts with your first move.".into(),
            });
        }
        _ => {}
    }
}

impl Seat {
    /// `None` for a key that means the same as in any play.
    pub(super) fn on_contest_key(&mut self, key: char, host: &Host) -> Option<Flow> {
        let original = self.room().session.original()?;
        match key {
            'r' | 'c' => {
                self.notice = None;
                self.order(Order::Retry {
                    keeps_build: key == 'r' && original.challenge().is_built_first(),
                });
                Some(Flow::Stay)
            }
            'n' => {
                let mut later =
                    challenges::built_in().iter().skip_while(|it| it.hash != original.hash);
                let Some(next) = later.nth(1) else { return Some(Flow::Challenges) };
                let flow = host.contest(next).map(|session| Flow::Play(session.into()));
                Some(flow.inspect_err(|report| self.say(describe(report))).unwrap_or(Flow::Stay))
            }
            _ => None,
        }
    }
}
