//! Levels drawn in the tests' source. North is up, and the bottom row is y = 0.

#[cfg(feature = "rules-2")]
mod bots;
mod engine;
#[cfg(feature = "rules-2")]
mod fittings;
#[cfg(feature = "rules-2")]
mod generated;
mod monsters;
mod player;
mod state;

use super::{Body, Dungeon};
use crate::nav::Cell;
use crate::{Machine, SceneKind, World, testing};

/// The commands of a floor.
fn floor(rows: &[&str], things: &str) -> String {
    let rows: String = rows.iter().map(|row| format!("row \"{row}\"\n")).collect();
    format!("floor \"Test\"\n{rows}{things}\n")
}

#[track_caller]
pub(crate) fn level(rows: &[&str], things: &str) -> World<'static> {
    testing::world(SceneKind::Dungeon, 80, 44, 1, &format!("{}start", floor(rows, things)))
}

/// The same under rules 2.
#[cfg(feature = "rules-2")]
#[track_caller]
pub(crate) fn newer_level(rows: &[&str], things: &str) -> World<'static> {
    newer(1, &format!("{}start", floor(rows, things)))
}

#[cfg(feature = "rules-2")]
#[track_caller]
fn newer(seed: u64, script: &str) -> World<'static> {
    testing::world_of(crate::Setup::newest(SceneKind::Dungeon).with_seed(seed), script)
}

/// Runs commands and expectations that are parted by `;`.
#[track_caller]
pub(crate) fn play(world: &mut World<'_>, script: &str) {
    for line in script.split(';') {
        if let Err(error) = world.run(line, &Machine::SERIAL) {
            panic!("{line}: {error}");
        }
    }
}

fn dungeon<'d, 'w>(world: &'d World<'w>) -> &'d Dungeon<'w> {
    world.dungeon().unwrap()
}

fn monsters(world: &World<'_>) -> Vec<Cell> {
    let dungeon = dungeon(world);
    dungeon.monsters().map(|monster| dungeon.get::<Body>(monster).unwrap().cell()).collect()
}
