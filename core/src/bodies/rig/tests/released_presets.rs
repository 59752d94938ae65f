//! Each of the workshop's presets shows the fact that it is there for.

use crate::bodies::testing::{Seen, run, seen};
use crate::testing::{fast, world};
use crate::{SceneKind, World};

/// At the size of the stage, so that cells are the preset's own units.
fn preset(name: &str) -> World<'static> {
    world(SceneKind::Workshop, 120, 90, 1, &format!("preset {name}"))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn in_the_cradle_the_last_ball_rises_as_high_as_the_first_fell_and_the_middle_stay() {
    let mut world = preset("cradle");
    let frames: Vec<_> = (0..600).map(|_| run(&mut world, 1)).collect();
    let highest = |ball: usize| frames[60..].iter().map(|it| it[ball].y).fold(90.0, f64::min);
    assert!((highest(9) - 56.0).abs() < 0.2 && (highest(5) - 56.0).abs() < 0.2);
    assert!((6..9).all(|ball| highest(ball) > 66.98));
}

#[test]
fn the_galton_board_spreads_its_beads_like_a_binomial() {
    let beads = &run(&mut preset("galton"), 2400)[..150];
    assert!(beads.iter().all(|bead| bead.y > 62.0), "all reach the bins");
    // Seven rows move a bead half a bin each, so the deviation is √7 / 2 bins.
    let bins = || beads.iter().map(|bead| (bead.x - 60.0) / 7.0);
    let deviation = mean(bins().map(|bin| bin * bin)).sqrt();
    assert!(mean(bins()).abs() < 0.35 && (deviation / 1.32 - 1.0).abs() < 0.3, "{deviation}");
    let rings =
        [0.0, 1.0, 2.0, 3.0].map(|ring| bins().filter(|bin| bin.abs().floor() == ring).count());
    assert!(rings.is_sorted_by(|a, b| a > b), "{rings:?}");
}

#[test]
fn the_bridge_holds_its_load_and_without_it_hangs_in_a_catenary() {
    let mut world = preset("bridge");
    let loaded = run(&mut world, 1200);
    assert!(loaded[29..].iter().all(|load| (45.0..loaded[14].y).contains(&load.y)));
    let unload = "delete particle 29\ndelete particle 30\ndelete particle 31\ndrag 2";
    world.run(unload, &fast()).unwrap();
    let rope = run(&mut world, 900);
    assert!(rope[14].y < loaded[14].y - 1.0);
    // In a catenary the slope changes in proportion to the length along it.
    let slopes: Vec<f64> =
        rope.windows(2).map(|it| (it[1].y - it[0].y) / (it[1].x - it[0].x)).collect();
    let step = (slopes[27] - slopes[0]) / 27.0;
    assert!(slopes.windows(2).all(|it| ((it[1] - it[0]) / step - 1.0).abs() < 0.02));
}

#[test]
fn the_pins_of_the_cloth_carry_its_weight() {
    let mut world = preset("cloth");
    world.run("tick 120\ndrag 4", &fast()).unwrap();
    let cloth = run(&mut world, 900);
    let lift = |pin: usize, other: usize| {
        let (pin, other) = (&cloth[pin], &cloth[other]);
        2500.0 * (pin.distance(other) - 6.0) * (other.y - pin.y) / pin.distance(other)
    };
    let threads = [0, 4, 8, 12].into_iter().flat_map(|pin: usize| {
        let beside = [pin.wrapping_sub(1), pin + 1].into_iter().filter(|&other| other < 13);
        beside.chain([pin + 13]).map(move |other| lift(pin, other))
    });
    assert!((threads.sum::<f64>() / (113.0 * 54.0) - 1.0).abs() < 0.01);
}

#[test]
fn a_jelly_is_squashed_when_it_lands_and_gets_its_shape_back() {
    let diagonals = |jelly: &[Seen]| [(0, 24), (4, 20)].map(|(a, b)| jelly[a].distance(&jelly[b]));
    let mut world = preset("jelly");
    let made = diagonals(&seen(&world))[0];
    let least = (0..400).flat_map(|_| diagonals(&run(&mut world, 1))).fold(made, f64::min);
    assert!(least < 0.9 * made, "{least}");
    assert!(diagonals(&run(&mut world, 900)).iter().all(|now| (now / made - 1.0).abs() < 0.04));
}

#[test]
fn in_the_gas_light_and_heavy_particles_get_the_same_mean_energy() {
    let mut world = preset("gas");
    run(&mut world, 600);
    let samples: Vec<Seen> = (0..240).flat_map(|_| run(&mut world, 15)).collect();
    let energy = |mass: f64| {
        mean(samples.iter().filter(|it| it.mass == mass).map(|it| mass * it.speed().powi(2)))
    };
    assert!([4.0, 16.0].iter().all(|&mass| (energy(mass) / energy(1.0) - 1.0).abs() < 0.12));
}

#[test]
fn every_preset_loads_at_the_size_of_any_screen_with_no_spring_limited() {
    for (width, height) in [(16, 8), (80, 44), (128, 64), (60, 200), (2048, 2048)] {
        for preset in SceneKind::Workshop.presets() {
            let script = format!("preset {}\ntick 5", preset.name());
            assert_eq!(world(SceneKind::Workshop, width, height, 1, &script).take_warning(), None);
        }
    }
}
