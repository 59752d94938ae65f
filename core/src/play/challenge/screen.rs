//! What a challenge shows: its goals, what is left of its tools and its time, and its verdict.

use core::fmt::{self, Arguments, Display};

use super::super::{Choice, Controls, Hud, OwnChoice};
use super::Card;
use super::palette::Palette;
use crate::challenge::{Challenge, Score, Verdict};
use crate::{Rgb, TICKS_PER_SECOND, World};

/// Passes on those parts of a scene's interface that mean something in a challenge.
struct Filter<'h> {
    hud: &'h mut dyn Hud,
    palette: Palette,
    entries: usize,
}

impl Filter<'_> {
    fn is_next_allowed(&mut self) -> bool {
        self.entries += 1;
        self.palette.has(self.entries - 1)
    }
}

impl Hud for Filter<'_> {
    fn reading(&mut self, label: &str, value: Arguments<'_>) {
        if label != "bodies" && !label.ends_with("drive") {
            self.hud.reading(label, value);
        }
    }

    fn choice(&mut self, choice: Choice) {
        if self.is_next_allowed() {
            self.hud.choice(Choice { group: "tools", ..choice });
        }
    }

    fn own_choice(&mut self, own: OwnChoice<'_>) {
        if self.is_next_allowed() {
            self.hud
                .own_choice(OwnChoice { choice: Choice { group: "tools", ..own.choice }, ..own });
        }
    }

    fn pointed(&mut self, name: &str, about: Arguments<'_>) {
        self.hud.pointed(name, about);
    }

    fn legend(&mut self, color: Rgb, label: Arguments<'_>) {
        self.hud.legend(color, label);
    }
}

/// Ticks as seconds, to a tenth. They are rounded up, so that a time over the par looks it.
fn seconds(ticks: u32) -> impl Display {
    let tenths = ticks.div_ceil(TICKS_PER_SECOND / 10);
    fmt::from_fn(move |f| write!(f, "{}.{} s", tenths / 10, tenths % 10))
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "material {}, time {}", self.material, seconds(self.ticks))
    }
}

impl Controls {
    pub(in crate::play) fn challenge_hud(
        &self,
        world: &World<'_>,
        challenge: &Challenge,
        hud: &mut dyn Hud,
    ) {
        for (allowance, left) in challenge.allowances() {
            hud.reading(&allowance.tool, format_args!("{left}/{}", allowance.amount));
        }
        let (verdict, passed) =
            (challenge.verdict(), world.ticks().saturating_sub(challenge.start().unwrap_or(0)));
        if verdict == Verdict::Open {
            let left = u64::from(challenge.deadline()).saturating_sub(passed);
            hud.reading("", format_args!("{} s left", left.div_ceil(TICKS_PER_SECOND.into())));
        }
        self.scene_hud(
            world,
            &mut Filter { hud, palette: Palette::of(self, world, challenge), entries: 0 },
        );
        for goal in challenge.goals() {
            // A failed expectation ends with what was found. A place is better seen than read.
            let shortfall = world.shortfall(goal);
            let found =
                shortfall.as_ref().and_then(|it| it.message().rsplit_once("found ")).map(|it| it.1);
            let found = found
                .filter(|_| !goal.fact.starts_with("position"))
                .and_then(|it| it.split(" at ").next());
            hud.goal(&goal.label, format_args!("{}", found.unwrap_or("")), shortfall.is_none());
        }
        if verdict == Verdict::Open && challenge.steady() > TICKS_PER_SECOND / 2 {
            let (held, steady) = (
                challenge.held() / TICKS_PER_SECOND,
                challenge.steady().div_ceil(TICKS_PER_SECOND),
            );
            hud.goal("stay so", format_args!("{held}/{steady} s"), false);
        }
        let par = fmt::from_fn(|f| challenge.par().map_or(Ok(()), |par| write!(f, "\nPar: {par}")));
        match (verdict, self.guide.card) {
            (_, Some(Card::Hint)) => {
                hud.banner(format_args!("Hint"), format_args!("{}", challenge.hint()));
            }
            (Verdict::Open, Some(Card::Brief)) if passed == 0 => {
                hud.banner(
                    format_args!("{}", challenge.title()),
                    format_args!("{}\n{par}", challenge.brief()),
                );
            }
            _ if self.guide.has_seen_verdict => {}
            (Verdict::Won(score), _) => {
                let stars = &"★★★☆☆"["★".len() * (3 - score.stars(challenge.par()) as usize)..]
                    [..3 * "★".len()];
                hud.banner(format_args!("Solved  {stars}"), format_args!("You: {score}{par}"));
            }
            (Verdict::Lost, _) => match challenge.broken() {
                Some(goal) => hud.banner(
                    format_args!("Not solved"),
                    format_args!("This had to hold: {}.", goal.label),
                ),
                None => hud.banner(format_args!("Not solved"), format_args!("The time is up.")),
            },
            _ => {}
        }
    }
}
