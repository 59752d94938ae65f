//! Challenges: a world with a goal, and with limits on what the player may do.
//!
//! The terms of a challenge are commands, and part of the world's state. From `begin` on, the world
//! refuses all that they do not allow, and watches the goal. So a recording is its own proof, and
//! going back in time needs nothing special.
//!
//! ```
//! use siltbox_core::challenge::Verdict;
//! use siltbox_core::{Machine, SceneKind, Setup, Storage, World};
//!
//! let mut world = World::new(Setup::newest(SceneKind::Sand), Storage::heap())?;
//! let terms = "challenge \"Rain\"\nallow water 9\ngoal \"Wet\" count water 4 to 9\nbegin";
//! world.run(terms, &Machine::SERIAL)?;
//! assert!(world.run("rect lava 0 0 2 2", &Machine::SERIAL).is_err());
//! world.run("rect water 0 0 2 2\ntick 1", &Machine::SERIAL)?;
//! let verdict = world.challenge().map(|challenge| challenge.verdict());
//! assert!(matches!(verdict, Some(Verdict::Won(score)) if score.material == 4));
//! # Ok::<(), siltbox_core::Error>(())
//! ```

mod goals;
mod judged;
mod moves;
mod parts;
mod purses;
mod snapshot;
mod terms;

use alloc::vec::Vec;

pub(crate) use self::judged::Judged;
use self::purses::Purchase;
use self::terms::Term;
pub(crate) use self::terms::{Allowance, VERBS, Zone};
use crate::setup::needs_rules;
use crate::text::Words;
use crate::{Error, Journal, Preset, SceneKind, TICKS_PER_SECOND, World};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(Preset {
            name: $name,
            script: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/challenges/", $name, ".silt")),
        }),*]
    };
}

/// The challenges that come with siltbox, the easiest first. Each is a whole script, with its header.
pub const BUILT_IN: &[Preset] = built_in![
    "cup", "basket", "fire", "gutter", "oil", "cart", "lamp", "swing", "maze", "ice", "boiler",
    "hammock", "vault", "seesaw", "key", "anvil", "siphon", "bridge",
];

/// How long a challenge lasts that names no deadline, and the longest that one may name.
const USUAL_DEADLINE: u32 = 120 * TICKS_PER_SECOND;
const LATEST_DEADLINE: u32 = 3600 * TICKS_PER_SECOND;

const MOST_TERMS: usize = 64;

/// What a solution has taken. The less of each, the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// The sum of all amounts that were used.
    pub material: u32,
    /// From `begin` to the win.
    pub ticks: u32,
}

impl Score {
    /// One star for the win, and one for each half of the par that is met.
    pub fn stars(self, par: Option<Self>) -> u32 {
        par.map_or(3, |par| {
            1 + u32::from(self.material <= par.material) + u32::from(self.ticks <= par.ticks)
        })
    }
}

/// How a challenge stands. A win or a loss is final.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It goes on, or has not begun.
    #[default]
    Open,
    /// All goals have held for long enough.
    Won(Score),
    /// Its time is up, or something that had to be kept was not.
    Lost,
}

impl Verdict {
    /// `open`, `won` or `lost`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Won(_) => "won",
            Self::Lost => "lost",
        }
    }
}

/// The terms of a world's challenge, and how it stands.
#[derive(Debug, Default)]
pub struct Challenge {
    terms: Vec<Term>,
    /// The tick of `begin`.
    begun: Option<u64>,
    /// What has been used of each allowance.
    spent: Vec<u32>,
    /// The parts that the player has made.
    purchases: Vec<Purchase>,
    /// For how many ticks in a row all goals have held.
    held: u32,
    verdict: Verdict,
    /// The number of the term that was not kept, if that is why it is lost.
    broken: Option<u16>,
}

/// The value of the last term of a kind.
macro_rules! last {
    ($challenge:expr, $term:pat => $value:expr) => {
        $challenge
            .terms
            .iter()
            .rev()
            .find_map(|term| if let $term = term { Some($value) } else { None })
    };
}

impl Challenge {
    /// What it is called.
    pub fn title(&self) -> &str {
        last!(self, Term::Title(text) => text.as_str()).unwrap_or("")
    }

    /// What the player is to do. It may be empty.
    pub fn brief(&self) -> &str {
        last!(self, Term::Brief(text) => text.as_str()).unwrap_or("")
    }

    /// Help for a player who asks for it. It may be empty.
    pub fn hint(&self) -> &str {
        last!(self, Term::Hint(text) => text.as_str()).unwrap_or("")
    }

    /// The score to beat.
    pub fn par(&self) -> Option<Score> {
        last!(self, Term::Par(par) => *par)
    }

    /// The ticks after which it is lost.
    pub fn deadline(&self) -> u32 {
        last!(self, Term::Deadline(ticks) => *ticks).unwrap_or(USUAL_DEADLINE)
    }

    /// Whether everything has to be built before time starts.
    pub fn is_built_first(&self) -> bool {
        self.terms.contains(&Term::BuildFirst)
    }

    /// The tick at which it began, if it has.
    pub fn start(&self) -> Option<u64> {
        self.begun
    }

    /// How it stands.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The sum of all amounts that have been used.
    pub fn material(&self) -> u32 {
        self.spent.iter().fold(0, |sum, &spent| sum.saturating_add(spent))
    }

    /// For how many ticks the goals have to hold.
    pub(crate) fn steady(&self) -> u32 {
        last!(self, Term::Steady(ticks) => *ticks).unwrap_or(1)
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.begun.is_some()
    }

    /// Each with what is left of it.
    pub(crate) fn allowances(&self) -> impl Iterator<Item = (&Allowance, u32)> + Clone {
        let allowances = self.terms.iter().filter_map(|term| match term {
            Term::Allow(allowance) => Some(allowance),
            _ => None,
        });
        allowances.zip(&self.spent).map(|(it, spent)| (it, it.amount.saturating_sub(*spent)))
    }

    fn add(&mut self, term: Term) {
        self.spent.extend(matches!(term, Term::Allow(_)).then_some(0));
        self.terms.push(term);
    }
}

impl World<'_> {
    /// Its challenge, from the line `challenge` on.
    pub fn challenge(&self) -> Option<&Challenge> {
        self.referee.challenge.as_deref()
    }

    /// The same from `begin` on.
    pub(crate) fn begun_challenge(&self) -> Option<&Challenge> {
        self.challenge().filter(|challenge| challenge.has_begun())
    }

    /// Carries out a line whose verb is one of [`VERBS`].
    pub(crate) fn set_term(
        &mut self,
        verb: &'static str,
        words: &mut Words<'_>,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        if !matches!(self.setup().scene, SceneKind::Sand | SceneKind::Workshop) {
            return Err(error!(Invalid, "a challenge is of the scene sand or workshop"));
        } else if self.setup().rules < 2 {
            return Err(needs_rules(verb, 2));
        }
        match self.challenge() {
            None if verb == "challenge" => {}
            None => {
                return Err(error!(
                    Invalid,
                    "a line `challenge \"TITLE\"` must come before `{verb}`"
                ));
            }
            Some(it) if it.has_begun() => {
                return Err(error!(Forbidden, "`{verb}` must come before `begin`"));
            }
            Some(it) if it.terms.len() == MOST_TERMS && verb != "begin" => {
                return Err(error!(Full, "a challenge has up to {MOST_TERMS} terms"));
            }
            Some(_) => {}
        }
        if verb == "begin" {
            words.finish()?;
            return self.begin().map(|()| journal.command(&verb));
        }
        let term = Term::parse(verb, words)?;
        match &term {
            Term::Allow(allowance) => judged::check_tool(self, &allowance.tool)?,
            Term::Goal(goal) => self.check_goal(goal)?,
            _ => {}
        }
        journal.command(&term);
        self.referee.challenge.get_or_insert_default().add(term);
        Ok(())
    }

    fn begin(&mut self) -> Result<(), Error> {
        self.check_whole()?;
        let now = self.ticks();
        let challenge = self.referee.challenge.get_or_insert_default();
        if challenge.goals().all(|goal| goal.is_kept) {
            return Err(error!(
                Invalid,
                "a challenge needs a line such as `goal \"Dry\" count water 0`"
            ));
        } else if challenge.spent.is_empty() {
            return Err(error!(Invalid, "a challenge needs a line such as `allow water 50`"));
        } else if challenge.steady() > challenge.deadline() {
            let (steady, deadline) = (challenge.steady(), challenge.deadline());
            return Err(error!(
                Invalid,
                "the goals cannot hold for {steady} ticks within a deadline of {deadline}"
            ));
        }
        challenge.begun = Some(now);
        self.referee.repeat = None;
        Ok(())
    }
}
