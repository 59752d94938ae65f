//! Watches the goals of a challenge, tick by tick.

use super::terms::{Goal, Term};
use super::{Challenge, Score, Verdict, Zone};
use crate::bodies::Pair;
use crate::math::Vec2;
use crate::seats::SeatId;
use crate::text::{Words, expect};
use crate::{Error, ErrorKind, Size, World};

impl Challenge {
    pub(crate) fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.terms
            .iter()
            .filter_map(|term| if let Term::Goal(goal) = term { Some(goal) } else { None })
    }

    /// For how many ticks in a row all goals have held.
    pub(crate) fn held(&self) -> u32 {
        self.held
    }

    /// What was not kept, if that is why it is lost.
    pub(crate) fn broken(&self) -> Option<&Goal> {
        self.goals().nth(self.broken?.into())
    }
}

impl Goal {
    /// The cells that it is about, if it names any.
    pub(crate) fn zone(&self, size: Size) -> Option<Zone> {
        let mut words = Words::new(&self.fact, size);
        if words.skip("position") {
            words.next();
            let Pair(x, y) = Pair::place(&mut words).ok()?;
            let reach = expect::tolerance(&mut words, Words::span).ok()?.to_cells();
            let (place, reach) = (Vec2::new(x.to_cells(), y.to_cells()), Vec2::new(reach, reach));
            return Some(Zone::at(place - reach).and(Zone::at(place + reach)));
        }
        while words.next()? != "in" {}
        Zone::parse(&mut words).ok()
    }
}

impl World<'_> {
    /// Why a goal does not hold, if it does not.
    pub(crate) fn shortfall(&self, goal: &Goal) -> Option<Error> {
        self.expect_of_scene(&mut Words::for_world(
            &goal.fact,
            self.setup().size,
            self.setup().rules,
        ))
        .err()
    }

    /// Refuses a goal that could never be judged.
    pub(super) fn check_goal(&self, goal: &Goal) -> Result<(), Error> {
        self.shortfall(goal)
            .filter(|error| error.kind() != ErrorKind::Expectation)
            .map_or(Ok(()), Err)
    }

    /// The rest of `expect challenge`.
    pub(crate) fn expect_verdict(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let expected = words.keyword("verdict", ["open", "won", "lost"])?;
        let found = self.begun_challenge().map_or("none", |it| it.verdict.name());
        expect::equal("the challenge", expected, found, words)
    }

    /// Call after each tick.
    pub(crate) fn watch_goals(&mut self) {
        let Some(challenge) = self.begun_challenge().filter(|it| it.verdict == Verdict::Open)
        else {
            return;
        };
        let fails = |goal: &Goal| self.shortfall(goal).is_some();
        let broken = challenge.goals().position(|goal| goal.is_kept && fails(goal));
        // A stroke that the pen holds in the air would be as good as a wall.
        let solids = self.sand().and_then(|sand| sand.solids());
        let is_propped = solids.is_some_and(|it| SeatId::all().any(|seat| it.is_holding(seat)));
        let holds = !is_propped && !challenge.goals().any(|goal| !goal.is_kept && fails(goal));
        let ticks = self.ticks().saturating_sub(challenge.begun.unwrap_or(0));
        let Some(challenge) = &mut self.referee.challenge else { return };
        challenge.held = if holds { challenge.held.saturating_add(1) } else { 0 };
        challenge.broken = broken.map(|number| number as u16);
        challenge.verdict = match () {
            () if broken.is_some() => Verdict::Lost,
            () if challenge.held >= challenge.steady() => {
                Verdict::Won(Score { material: challenge.material(), ticks: ticks as u32 })
            }
            () if ticks >= u64::from(challenge.deadline()) => Verdict::Lost,
            () => Verdict::Open,
        };
    }
}
