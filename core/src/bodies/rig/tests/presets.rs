//! Each preset of rules 2 shows the fact that it is there for, on a small screen and a large one.

use std::f64::consts::TAU;

use super::super::BREAKING;
use super::{assert_near, kinetic};
use crate::bodies::testing::{Seen, run};
use crate::testing::{fast, world_of};
use crate::{SceneKind, Setup, Size, World};

/// A Pico's world is the only common one that is narrower than the stage, so it has the strongest
/// gravity for its scale.
const PICO: Size = Size::new(60, 54);
const TERMINAL: Size = Size::new(80, 42);
const LARGE: Size = Size::new(200, 104);
const SIZES: [Size; 3] = [PICO, TERMINAL, LARGE];

fn setup(size: Size) -> Setup {
    Setup::new(SceneKind::Workshop).with_rules(2).with_size(size).with_seed(1)
}

/// A world with a preset, seen in the units of the stage that `fit` scales to it.
struct Staged {
    world: World<'static>,
    size: Size,
}

impl Staged {
    fn new(name: &str, size: Size) -> Self {
        let preset = setup(size).presets().iter().find(|it| it.name() == name).unwrap();
        let once = preset.script().split("\nloop ").next().unwrap();
        Self { world: world_of(setup(size), once), size }
    }

    /// The cells in a unit of the stage.
    fn scale(&self) -> f64 {
        f64::min(f64::from(self.size.width) / 120.0, f64::from(self.size.height) / 90.0)
    }

    fn run(&mut self, ticks: u32) -> Vec<Seen> {
        let scale = self.scale();
        let (middle, floor) = (f64::from(self.size.width) / 2.0, f64::from(self.size.height));
        let on_stage = |it: Seen| Seen {
            x: 60.0 + (it.x - middle) / scale,
            y: 90.0 + (it.y - floor) / scale,
            vx: it.vx / scale,
            vy: it.vy / scale,
            radius: it.radius / scale,
            length: it.length / scale,
            ..it
        };
        run(&mut self.world, ticks).into_iter().map(on_stage).collect()
    }

    fn film(&mut self, frames: usize, ticks_apart: u32) -> Vec<Vec<Seen>> {
        (0..frames).map(|_| self.run(ticks_apart)).collect()
    }

    #[track_caller]
    fn play(&mut self, script: &str) {
        self.world.run(script, &fast()).unwrap();
    }

    /// The strain of each spring that has not broken.
    fn strains(&self) -> Vec<u16> {
        self.world.workshop().unwrap().rig.springs().map(|it| it.strain).collect()
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// How often a value goes from above `high` to below `low`.
fn rounds(values: impl Iterator<Item = f64>, low: f64, high: f64) -> usize {
    let mut sides: Vec<bool> =
        values.filter(|value| !(low..=high).contains(value)).map(|value| value > high).collect();
    sides.dedup();
    sides.windows(2).filter(|pair| pair[0]).count()
}

#[test]
fn the_car_goes_round_for_good_and_never_turns_over() {
    for size in SIZES {
        let film = Staged::new("car", size).film(720, 10);
        let laps = rounds(film[360..].iter().map(|it| it[0].x), 25.0, 95.0);
        assert!(laps >= 4, "{size:?}: {laps} laps in the second minute");
        assert!(film.iter().all(|it| it[0].angle.cos() > 0.0), "{size:?}");
    }
}

#[test]
fn the_car_stops_on_a_hill_and_backs_down_it() {
    for size in SIZES {
        let mut car = Staged::new("car", size);
        assert!((0..600).any(|_| car.run(1)[0].x > 55.0));
        car.play("drive 0");
        let (parked, later) = (car.run(120)[0], car.run(120)[0]);
        assert!(parked.y < 66.0 && parked.distance(&later) < 0.1, "{size:?}");
        car.play("drive -1");
        assert!(car.run(120)[0].x < parked.x - 25.0, "{size:?}");
    }
}

#[test]
fn the_trebuchet_lobs_its_shot_into_a_tower_that_would_otherwise_stand() {
    const SHOT: usize = 6;
    let fallen = |trebuchet: &mut Staged, before: &[Seen]| {
        let after = trebuchet.run(480);
        let blocks = before[SHOT + 1..].iter().rev().zip(after.iter().rev());
        blocks.filter(|(before, after)| after.y > before.y + 5.0).count()
    };
    for size in SIZES {
        let mut trebuchet = Staged::new("trebuchet", size);
        let before = trebuchet.run(0);
        let mut flight = (0..400).map(|_| trebuchet.run(1)[SHOT]);
        assert!(flight.any(|shot| shot.y < 45.0 && shot.vx > 30.0 && shot.vy < 0.0), "{size:?}");
        assert!(fallen(&mut trebuchet, &before) >= 5, "{size:?}");

        let mut unloaded = Staged::new("trebuchet", size);
        unloaded.play(&format!("delete particle {SHOT}"));
        assert_eq!(fallen(&mut unloaded, &before), 0, "{size:?}");
    }
}

#[test]
fn the_hand_of_the_clock_goes_on_by_one_tooth_a_swing_and_the_wheel_keeps_that_swing_up() {
    const HAND: usize = 6;
    const BOB: usize = 8;
    let amplitude = |film: &[Vec<Seen>]| film.iter().map(|it| it[BOB].x - 60.0).fold(0.0, f64::max);
    for size in [PICO, LARGE] {
        let mut clock = Staged::new("clock", size);
        let film = clock.film(900, 4);
        // At the end of a swing a pin holds the wheel.
        let turns = film.windows(2).filter(|it| it[0][BOB].vx > 0.0 && it[1][BOB].vx <= 0.0);
        let hands: Vec<f64> = turns.map(|it| it[1][HAND].angle).collect();
        assert!(hands.len() > 20, "{size:?}");
        for pair in hands.windows(2) {
            assert_near((pair[1] - pair[0]).rem_euclid(TAU), TAU / 12.0, 0.03);
        }
        assert_near(amplitude(&film[800..]), amplitude(&film[600..700]), 0.03);

        (0..=HAND).for_each(|part| clock.play(&format!("delete particle {part}")));
        clock.run(1200);
        let bob = |it: &Vec<Seen>| it[BOB - HAND - 1].x - 60.0;
        let left = clock.film(50, 4).iter().map(bob).fold(0.0, f64::max);
        assert!(left < amplitude(&film[800..]) / 2.0, "{size:?}");
    }
}

#[test]
fn the_bridge_that_collapses_is_red_for_a_second_first_and_stands_without_its_truck() {
    const TRUCK: usize = 12;
    for size in SIZES {
        let mut bridge = Staged::new("collapse", size);
        let (members, mut red_ticks) = (bridge.strains().len(), 0);
        let breaks = (0..600).any(|_| {
            bridge.run(1);
            red_ticks += u32::from(bridge.strains().iter().any(|&it| it > BREAKING * 3 / 4));
            bridge.strains().len() < members
        });
        assert!(breaks && red_ticks >= 60, "{size:?}: {red_ticks}");
        assert!((40.0..80.0).contains(&bridge.run(0)[TRUCK].x), "{size:?}");
        assert!(bridge.run(240)[TRUCK].y > 65.0, "{size:?}");

        let mut unloaded = Staged::new("collapse", size);
        unloaded.play("drive 0\ntick 300");
        let strains = unloaded.strains();
        assert!(strains.len() == members && strains.iter().all(|&it| it < BREAKING / 4));
    }
}

#[test]
fn every_marble_comes_down_the_run_and_is_lifted_again() {
    for size in [PICO, LARGE] {
        let film = Staged::new("marbles", size).film(70, 60);
        for marble in 4..film[0].len() {
            let lifts = rounds(film.iter().map(|it| it[marble].y), 25.0, 70.0);
            assert!(lifts >= 1, "{size:?}: marble {marble}");
        }
    }
}

#[test]
fn in_the_cradle_the_last_ball_rises_as_high_as_the_first_fell_and_the_middle_stay() {
    for size in SIZES {
        let film = Staged::new("cradle", size).film(600, 1);
        let highest = |ball: usize| film[60..].iter().map(|it| it[ball].y).fold(90.0, f64::min);
        assert!((highest(9) - 56.0).abs() < 0.05 && (highest(5) - 56.0).abs() < 0.05, "{size:?}");
        assert!((6..9).all(|ball| highest(ball) > 66.98), "{size:?}");
    }
}

#[test]
fn the_galton_board_does_not_jam_and_spreads_its_beads_like_a_binomial() {
    let beads = SIZES.map(|size| Staged::new("galton", size).run(1200)[..54].to_vec()).concat();
    assert!(beads.iter().all(|bead| bead.y > 62.0), "all reach the bins");
    // Six rows move a bead half a bin each, so the deviation is √6 / 2 bins.
    let bins = || beads.iter().map(|bead| ((bead.x - 60.0) / 12.0).round());
    assert!(mean(bins()).abs() < 0.3);
    assert_near(mean(bins().map(|bin| bin * bin)).sqrt(), f64::sqrt(6.0) / 2.0, 0.2);
    for side in [-1.0, 1.0] {
        let counts = [0.0, 1.0, 2.0, 3.0].map(|nth| bins().filter(|&it| it == side * nth).count());
        assert!(counts.is_sorted_by(|a, b| a > b), "{counts:?}");
    }
}

#[test]
fn the_rope_bridge_holds_its_load_and_rises_without_it() {
    for size in [PICO, LARGE] {
        let mut bridge = Staged::new("bridge", size);
        let loaded = bridge.run(900);
        assert!(loaded[29..].iter().all(|load| (45.0..loaded[14].y).contains(&load.y)));
        bridge.play("delete particle 29\ndelete particle 30\ndelete particle 31\ndrag 2");
        assert!(bridge.run(300)[14].y < loaded[14].y - 1.0, "{size:?}");
    }
}

#[test]
fn the_pins_of_the_cloth_carry_its_weight() {
    for size in [PICO, LARGE] {
        let mut staged = Staged::new("cloth", size);
        staged.play("tick 120\ndrag 4");
        let cloth = staged.run(900);
        let lift = |pin: usize, other: usize| {
            let (pin, other) = (&cloth[pin], &cloth[other]);
            2000.0 * (pin.distance(other) - 8.0) * (other.y - pin.y) / pin.distance(other)
        };
        let threads = [0, 3, 6, 9].into_iter().flat_map(|pin: usize| {
            let beside = [pin.wrapping_sub(1), pin + 1].into_iter().filter(|&other| other < 10);
            beside.chain([pin + 10]).map(move |other| lift(pin, other))
        });
        let gravity = 0.6 * f64::from(size.height) / staged.scale();
        assert_near(threads.sum(), 76.0 * gravity, 0.02);
    }
}

#[test]
fn a_jelly_is_squashed_when_it_lands_and_is_square_again_even_after_a_mauling() {
    let diagonals = |jelly: &[Seen]| [(0, 24), (4, 20)].map(|(a, b)| jelly[a].distance(&jelly[b]));
    for size in SIZES {
        let mut jelly = Staged::new("jelly", size);
        let made = diagonals(&jelly.run(0))[0];
        let least = jelly.film(600, 1).iter().flat_map(|it| diagonals(it)).fold(made, f64::min);
        assert!(least < 0.9 * made, "{size:?}: {least}");
        jelly.play("fit grab 0 60 5\ntick 40\nrelease");
        jelly.run(900);
        // At rest it sags under its own weight.
        jelly.play("gravity 0 0\ndrag 2");
        diagonals(&jelly.run(240)).into_iter().for_each(|now| assert_near(now, made, 0.02));
    }
}

#[test]
fn the_gas_keeps_its_energy_and_shares_it_equally_between_light_and_heavy() {
    for size in [PICO, LARGE] {
        let mut gas = Staged::new("gas", size);
        let at_first = kinetic(&gas.run(0));
        gas.run(600);
        let samples = gas.film(600, 15).concat();
        let energy = |mass| mean(samples.iter().filter(|it| it.mass == mass).map(Seen::kinetic));
        [4.0, 16.0].into_iter().for_each(|mass| assert_near(energy(mass), energy(1.0), 0.15));
        assert_near(kinetic(&gas.run(0)), at_first, 0.01);
    }
}

#[test]
fn every_preset_loads_at_any_size_and_has_no_more_parts_than_a_pico_holds() {
    for size in [Size::new(16, 8), PICO, Size::new(60, 200), Size::new(2048, 2048)] {
        for preset in setup(size).presets() {
            let (name, mut staged) = (preset.name(), Staged::new(preset.name(), size));
            let bodies = staged.run(0);
            let rig = &staged.world.workshop().unwrap().rig;
            assert!(bodies.len() <= 84, "{name}");
            assert!(bodies.iter().filter(|it| it.length > 0.0).count() <= 20, "{name}");
            assert!(rig.hinges().count() <= 20 && rig.springs().count() <= 150, "{name}");
            assert!(rig.walls().count() <= 36, "{name}");
            staged.run(5);
            assert_eq!(staged.world.take_warning(), None, "{name}");
        }
    }
}
