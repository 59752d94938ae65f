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

#[test]
fn the_geyser_spouts_and_the_cannon_hits_the_snow() {
    for (width, height) in [(80, 40), (160, 90)] {
        let mut world = tank(width, height, "preset geyser");
        world.until(600, |world| world.within(Water, 0, 0, width as i32, height as i32 / 3) > 10);
        #[cfg(feature = "workshop")]
        tank(width, height, "preset cannon")
            .until(600, |world| world.body(0).0 > f64::from(width) * 0.6);
    }
}

#[cfg(all(feature = "workshop", feature = "pieces"))]
#[test]
fn in_the_harbour_the_dominoes_push_the_crate_off_and_the_boat_floats_until_it_is_laden() {
    for (width, height) in [(80, 40), (160, 90)] {
        let mut world =
            tank(width, height, "preset harbour\ntick 100\nexpect count wood 0 in 0 0 35% 52%");
        world.run("expect count steel 0 in 0 0 25% 36%\nexpect count wood 0 in 40% 85% 60% 15%");
        world.run("rect air 0 0 0 0\ntick 1900\nexpect count wood 20 to 999 in 40% 85% 60% 15%");
    }
}

#[test]
fn a_fuse_never_goes_out_by_itself() {
    for seed in 0..40 {
        let fuse =
            "rect wall 0 20 80 10\nrect fuse 4 19 60 1\nrect fuse 60 19 1 9\nrect ember 3 19 1 1";
        seeded(80, 30, seed, &format!("{fuse}\nrect fire 4 18 2 1\ntick 400\nexpect count fuse 0"));
    }
}

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    seeded(width, height, 0, script)
}

#[track_caller]
fn seeded(width: u32, height: u32, seed: u64, script: &str) -> Tank {
    Tank::new(setup(RULES, width, height).without(Passes::NONE).with_seed(seed), script)
}
