//! The facts that hold under every version of the rules. This module is compiled once for each.

#[cfg(feature = "workshop")]
mod bodies;
mod chemistry;
mod edits;
mod heat;
mod liquids;
mod motion;
mod paths;
pub(in crate::sand::tests) mod presets;
#[cfg(feature = "workshop")]
mod snapshots;

use super::super::*;
use super::RULES;

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    seeded(width, height, 0, script)
}

#[track_caller]
fn seeded(width: u32, height: u32, seed: u64, script: &str) -> Tank {
    Tank::new(setup(RULES, width, height).with_seed(seed), script)
}

fn picture(rows: &[&str]) -> Tank {
    let mut tank = tank(rows[0].len() as u32, rows.len() as u32, "");
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let (_, element) = SYMBOLS.iter().find(|(known, _)| *known == symbol).unwrap();
            tank.run(&format!("rect {element} {x} {y} 1 1"));
        }
    }
    tank
}
