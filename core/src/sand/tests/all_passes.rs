//! The properties of every version, with all passes at work.

#[path = "each_version/paths.rs"]
mod paths;
#[path = "each_version/presets.rs"]
mod presets;
#[cfg(feature = "workshop")]
#[path = "each_version/snapshots.rs"]
mod snapshots;

use super::*;

const RULES: u32 = 2;

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    seeded(width, height, 0, script)
}

#[track_caller]
fn seeded(width: u32, height: u32, seed: u64, script: &str) -> Tank {
    Tank::new(setup(RULES, width, height).without(Passes::NONE).with_seed(seed), script)
}
