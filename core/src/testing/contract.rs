//! What every scene promises, as assertions on one of its scripts.

use super::{Tape, fast, loaded, machines, painted, picture, saved, world_of};
use crate::math::mix;
use crate::render::{Frame, Quality};
use crate::{Journal, SceneKind, Setup, Size, Step, World};

#[track_caller]
pub fn assert_refused(world: &mut World<'_>, line: &str, cause: &str) {
    let before = world.hash();
    let error = world.execute(line, &mut ()).expect_err(line);
    assert!(error.message().contains(cause), "{line}: {error}");
    assert_eq!(world.hash(), before, "{line}");
}

/// Holds a script to all that makes a scene exact: its recording replays to one hash on every
/// machine, a snapshot runs on to the same, a damaged one does no harm, and bands do not show.
pub fn assert_exact(scene: SceneKind, script: &str) {
    (1..=scene.newest_rules()).for_each(|rules| assert_exact_under(scene, rules, script));
}

/// The same for one version of the rules.
pub fn assert_exact_under(scene: SceneKind, rules: u32, script: &str) {
    let setup = Setup::new(scene).with_rules(rules).with_size(Size::new(64, 48)).with_seed(5);
    let (mut first, mut tape) = (world_of(setup, ""), Tape::default());
    for line in script.lines() {
        if let Step::Ticks(_) = first.execute(line, &mut tape).expect(line) {
            first.run(line, &fast()).unwrap();
            tape.command(&line);
        }
    }
    let mut copy = loaded(*first.setup(), &saved(&first)).unwrap();
    assert_damage_is_harmless(&first);
    first.run("tick 30", &fast()).unwrap();
    // What one machine leaves behind must do for the next.
    machines().iter().cycle().take(30).for_each(|machine| copy.tick(machine));
    assert_eq!(copy.hash(), first.hash());
    for machine in machines() {
        let mut again = world_of(setup, "");
        again.run(&format!("{}tick 30", tape.0), &machine).unwrap();
        assert_eq!(again.hash(), first.hash());
    }
    assert_bands_do_not_show(&first);
}

fn assert_damage_is_harmless(world: &World<'_>) {
    let (bytes, views) = (saved(world), world.setup().scene.views().len());
    for round in 0..600 {
        let (mut damaged, draw) = (bytes.clone(), mix(round + 1));
        let reach = if round % 2 == 0 { bytes.len() } else { bytes.len().min(200) };
        damaged[(draw >> 8) as usize % reach] = draw as u8;
        if let Ok(mut world) = loaded(*world.setup(), &damaged) {
            world.run("tick 2", &fast()).unwrap();
            let frame = Frame::new(Size::new(32, 24));
            let quality = if round % 5 == 0 { Quality::High } else { Quality::Low };
            painted(&world, frame.with_quality(quality), round as usize % views);
        }
    }
}

fn assert_bands_do_not_show(world: &World<'_>) {
    for size in [Size::new(23, 17), Size::new(64, 48), Size::new(300, 200)] {
        for mode in 0..world.setup().scene.views().len() {
            let banded = painted(world, Frame::new(size).with_band(3), mode);
            assert!(banded == picture(world, size, mode), "view {mode} at {size}");
        }
    }
}

/// Runs random commands of some `shapes`, with values from the ends of every range for each `_`.
/// Each must be carried out, or refused with nothing changed; nothing may panic or overflow.
pub fn assert_sturdy(scene: SceneKind, shapes: &[&str]) {
    assert_sturdy_under(scene, 1, shapes);
}

/// The same for any version of the rules.
pub fn assert_sturdy_under(scene: SceneKind, rules: u32, shapes: &[&str]) {
    const VALUES: [&str; 20] = [
        "0", "0", "1", "1", "2", "3", "0.000001", "0.01", "0.5", "50%", "100%", "64", "-1", "-179",
        "1900", "-7500", "10000", "16384", "1e9", "-9e9",
    ];
    let mut count = 0;
    let mut draw = |bound: usize| {
        count += 1;
        mix(count) as usize % bound
    };
    for (width, height) in [(1, 1), (3, 8192), (8192, 8192), (40, 30)].repeat(6) {
        let setup = Setup::new(scene).with_rules(rules).with_size(Size::new(width, height));
        let (mut world, mut accepted) = (world_of(setup, ""), 0);
        for _ in 0..500 {
            let words = shapes[draw(shapes.len())].split(' ');
            let words =
                words.map(|word| if word == "_" { VALUES[draw(VALUES.len())] } else { word });
            let (line, before) = (words.collect::<Vec<_>>().join(" "), world.hash());
            if world.execute(&line, &mut ()).is_err() {
                assert_eq!(world.hash(), before, "{line}");
                continue;
            }
            accepted += 1;
            world.tick(&fast());
            picture(&world, Size::new(9, 40), draw(scene.views().len()));
        }
        assert!(accepted > 25, "only {accepted} in {width}x{height}");
    }
}
