//! Makes a level from a seed. A floor depends on that and on its depth alone, but for its boss.
//!
//! Recordings hold only the command, so all that is drawn here is a part of the rules.

mod bestiary;
mod floor;
mod plan;

use core::fmt::Write;

use self::floor::{LONGEST_NAME, MOST_THINGS, Mason};
use self::plan::MOST_COLUMNS;
use super::{Dungeon, THEMES};
use crate::Error;
use crate::math::{Dice, Purpose};

/// The most floors that `generate` makes.
pub(super) const DEEPEST: u16 = 100;

/// Every so many floors have a boss, as has the last.
const BOSS_EVERY: u16 = 3;

const LAYOUT: Purpose = Purpose::new('d', 1);

/// One draw after another.
struct Draws {
    dice: Dice,
    count: u32,
}

impl Draws {
    fn below(&mut self, bound: usize) -> usize {
        self.count += 1;
        self.dice.below(self.count, bound as u32) as usize
    }

    fn pick<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        choices.nth(self.below(choices.clone().count()))
    }
}

/// The sectors along a floor.
fn columns(depth: u16) -> usize {
    (3 + usize::from(depth).div_ceil(3)).min(MOST_COLUMNS)
}

impl Dungeon<'_> {
    /// Makes sure that a level of so many floors will not be refused half made.
    pub(super) fn reserve_generated(&mut self, floors: u16) -> Result<(), Error> {
        let cells = (0..floors).map(|depth| floor::cells(columns(depth)));
        let things = usize::from(floors) * MOST_THINGS;
        let bytes =
            (1 + usize::from(floors) + things) * LONGEST_NAME + "18446744073709551615".len();
        self.level.reserve(floors.into(), cells.clone().sum(), things, bytes)?;
        self.reserve_floor(cells.max().unwrap_or(0), MOST_THINGS)
    }

    /// Fills a level that is empty.
    pub(super) fn generate(&mut self, floors: u16, seed: u64) -> Result<(), Error> {
        let mut name = heapless::String::<{ 2 * LONGEST_NAME }>::new();
        let _ = write!(name, "Dungeon {seed}");
        self.level.title = self.level.names.add(&name)?;
        self.level.seed = Some(seed);
        for depth in 0..floors {
            let mut draws = Draws { dice: Dice::new(seed, depth.into(), LAYOUT), count: 0 };
            // Keep, cistern, crypt, crypt, forge, forge, and round again.
            let theme = [0, 1, 2, 2, 3, 3][usize::from(depth) % 6] % THEMES.len();
            let [quality, place] = bestiary::PLACES[theme].map(|words| words[draws.below(4)]);
            name.clear();
            let _ = write!(name, "The {quality} {place}");
            self.level.add_floor(&name, theme as u16)?;
            let is_last = depth + 1 == floors;
            let boss = (is_last || (depth + 1).is_multiple_of(BOSS_EVERY)).then_some(is_last);
            Mason::new(&mut self.level, depth.into(), draws).build(columns(depth), boss)?;
        }
        Ok(())
    }
}
