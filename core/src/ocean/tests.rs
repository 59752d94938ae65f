//! The ocean as a whole: the diver, the shoals, and one hash however it is computed.

use super::arrow::Arrow;
use super::fish::Shoals;
use super::{Ocean, Swimmer};
use crate::testing::{self, Tape, assert_refused, fast, loaded, machines, saved};
use crate::{Capacity, ErrorKind, Machine, SceneKind, Setup, Storage, World};

type Point = [f64; 3];

fn dive(seed: u64, script: &str) -> World<'static> {
    testing::world(SceneKind::Ocean, 80, 48, seed, script)
}

fn ocean<'w>(world: &'w World<'static>) -> &'w Ocean<'static> {
    world.ocean().unwrap()
}

fn shoals<'w>(world: &'w mut World<'static>) -> &'w mut Shoals<'static> {
    #[allow(irrefutable_let_patterns, reason = "a build may have one scene")]
    let crate::world::AnyScene::Ocean(ocean) = &mut world.scene else { unreachable!() };
    &mut ocean.shoals
}

fn place(swimmer: &Swimmer) -> Point {
    swimmer.position.map(|along| along.to_num())
}

fn velocity(Swimmer { velocity, .. }: &Swimmer) -> Point {
    velocity.map(f64::from)
}

fn altitude(swimmer: &Swimmer) -> f64 {
    place(swimmer)[2] - f64::from(swimmer.seabed)
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn apart(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| b[axis] - a[axis])
}

fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

/// The mean number of others within 10 units, and the mean cosine between their headings.
fn shoaling(world: &World<'static>) -> (f64, f64) {
    let fish: Vec<_> = ocean(world).fish().map(|fish| (place(&fish), velocity(&fish))).collect();
    let (mut pairs, mut cosines) = (0.0, 0.0);
    for (index, &(at, heading)) in fish.iter().enumerate() {
        for &(_, other) in fish[..index].iter().filter(|other| length(apart(at, other.0)) < 10.0) {
            pairs += 1.0;
            cosines += dot(heading, other) / (length(heading) * length(other));
        }
    }
    (2.0 * pairs / fish.len() as f64, cosines / pairs)
}

#[test]
fn after_a_minute_the_fish_are_in_shoals_in_their_band_and_within_their_speeds() {
    for (seed, swim) in [(0, "swim 0 0 0"), (1, "swim 1 0 0"), (2, "autopilot on")] {
        let world = dive(seed, &format!("{swim}\ntick 3600\nexpect fish 800"));
        let (others, cosine) = shoaling(&world);
        assert!(others > 15.0 && cosine > 0.9, "{others} others, cosine {cosine}");
        let (diver, fish) = (place(&ocean(&world).diver()), Vec::from_iter(ocean(&world).fish()));
        for fish in &fish {
            assert!(altitude(fish) > 1.0 && place(fish)[2] < 0.0);
            assert!((2.0..=24.0).contains(&length(velocity(fish))));
            assert!(apart(diver, place(fish))[..2].iter().all(|along| along.abs() <= 131.0));
        }
        let in_band = fish.iter().filter(|fish| (12.0..=55.0).contains(&altitude(fish))).count();
        assert!(in_band > 680, "{in_band}");
    }
}

#[test]
fn fish_that_are_scattered_at_random_find_each_other() {
    let mut world = dive(4, "");
    let draw = |n: u32, most: u32| (crate::math::mix(n) % (2 * most)) as i32 - most as i32;
    let random = |n: u32, [wide, high]: [u32; 2]| {
        Arrow::new(draw(n, wide), draw(n + 1, wide), draw(n + 2, high))
    };
    let lowered = Arrow::new(0, 0, -55 << 16);
    shoals(&mut world)
        .fill(800, |id| {
            Ok((random(id * 6, [130 << 16, 20 << 16]) + lowered, random(id * 6 + 3, [9000, 2000])))
        })
        .unwrap();
    let (others, cosine) = shoaling(&world);
    assert!(others < 1.5 && cosine.abs() < 0.15);
    world.run("tick 3600", &fast()).unwrap();
    let (others, cosine) = shoaling(&world);
    assert!(others > 2.0 && cosine > 0.8, "{others} others, cosine {cosine}");
}

#[test]
fn fish_that_a_snapshot_puts_in_one_cell_see_nobody_so_that_a_tick_stays_linear() {
    // Half swim north and half south. Fish that saw each other would be pushed apart along x.
    let across = |count: usize, machine: Machine<'_>| {
        let mut world = dive(4, "");
        let heading = |id: u32| Arrow::new(0, [9000, -9000][id as usize % 2], 0);
        let place = |id: u32| Arrow::new((3 << 16) + (id as i32 % 7) * 9000, 3 << 16, -50 << 16);
        shoals(&mut world).fill(count, |id| Ok((place(id), heading(id)))).unwrap();
        world.run("tick 2", &machine).unwrap();
        ocean(&world).fish().filter(|fish| fish.velocity[0].abs() > 0.05).count()
    };
    for machine in machines() {
        assert!(across(100, machine) > 50);
        assert_eq!(across(100_000, machine), 0);
    }
}

#[test]
fn a_shoal_and_a_shark_come_into_view_in_ten_seconds_and_the_shoal_keeps_clear() {
    for seed in 0..24 {
        let mut world = dive(seed, "");
        let eye = place(&ocean(&world).diver());
        let is_in_view = |at: Point| {
            let [ahead, left, up] = apart(eye, at);
            ahead < 70.0 && left.abs() < ahead * 0.6 && up.abs() < ahead * 0.4
        };
        let (mut shoal, mut shark, mut nearest) = (0, false, f64::MAX);
        world.run("tick 60", &fast()).unwrap();
        for _ in 0..36 {
            let fish: Vec<Point> = ocean(&world).fish().map(|fish| place(&fish)).collect();
            shoal = shoal.max(fish.iter().filter(|&&at| is_in_view(at)).count());
            for at in ocean(&world).sharks().map(|shark| shark.position.map(|along| along.to_num()))
            {
                if is_in_view(at) {
                    shark = true;
                    nearest =
                        fish.iter().map(|&fish| length(apart(at, fish))).fold(nearest, f64::min);
                }
            }
            world.run("tick 15", &fast()).unwrap();
        }
        assert!(shark && shoal > 40, "seed {seed}");
        assert!((5.0..35.0).contains(&nearest), "seed {seed}: a fish {nearest} from the shark");
    }
}

#[test]
fn a_stroke_and_a_glide_follow_thrust_against_drag() {
    // v = a / 0.8 * (1 - exp(-0.8 t)), and then v * exp(-0.8 t).
    for (boost, thrust) in [("off", 15.0), ("on", 75.0)] {
        let mut world = dive(
            0,
            &format!("fish 0\nplace 0 0 -10\nlook 90 0\nboost {boost}\nswim 1 0 0\ntick 60"),
        );
        let expected = thrust / 0.8 * (1.0 - (-0.8_f64).exp());
        let [x, y, z] = velocity(&ocean(&world).diver());
        assert!((y / expected - 1.0).abs() < 0.01 && x == 0.0 && z == 0.0, "{x} {y} {z}");
        world.run("swim 0 0 0\ntick 120", &fast()).unwrap();
        assert!((velocity(&ocean(&world).diver())[1] / y - (-1.6_f64).exp()).abs() < 0.005);
        world.run("tick 900\nexpect speed 0 within 0", &fast()).unwrap();
    }
}

#[test]
fn right_is_clockwise_from_ahead_and_forward_follows_the_pitch() {
    let after =
        |script: &str| velocity(&ocean(&dive(0, &format!("fish 0\n{script}\ntick 1"))).diver());
    assert_eq!(after("swim 0 1 0"), [0.0, -0.25, 0.0]);
    assert_eq!(after("look 180 0\nswim 0 0 -1"), [0.0, 0.0, -0.25]);
    assert_eq!(after("look 0 30\nswim 1 0 0")[2], 0.125);
}

#[test]
fn the_diver_slides_along_the_floor_and_the_surface() {
    for up in [-1, 1] {
        let mut world = dive(3, &format!("fish 0\nlook 20 0\nswim 1 0 {up}\ntick 600"));
        let start = place(&ocean(&world).diver());
        for _ in 0..1200 {
            world.tick(&fast());
            let diver = ocean(&world).diver();
            assert!(altitude(&diver) >= 4.0 && place(&diver)[2] <= -2.0);
            assert!(if up < 0 { altitude(&diver) < 4.5 } else { place(&diver)[2] == -2.0 });
        }
        assert!(length(apart(start, place(&ocean(&world).diver()))) > 200.0);
    }
}

#[test]
fn far_from_the_start_every_step_is_as_exact_as_at_the_start() {
    let steps = |x: i64| {
        let mut world = dive(0, &format!("fish 60\nplace {x} {} -5\nlook 30 0\nswim 1 0 0", -x));
        let mut at = ocean(&world).diver().position;
        Vec::from_iter((0..600).map(|_| {
            world.tick(&fast());
            assert!(ocean(&world).fish().all(|fish| altitude(&fish) > 1.0));
            let before = core::mem::replace(&mut at, ocean(&world).diver().position);
            [0, 1, 2].map(|axis| at[axis] - before[axis])
        }))
    };
    assert_eq!(steps(1_000_000), steps(0));
    assert_eq!(steps(-999_999_000), steps(0));
}

#[test]
fn an_hour_of_boost_goes_a_third_of_a_million_units_and_the_fish_come_along() {
    // 75 / 0.8 units a second, less what it takes to get up to speed.
    let script = "fish 30\nplace 0 0 -5\nboost on\nswim 1 0 0\ntick 216000";
    let world = dive(0, &format!("{script}\nexpect diver 337383 0 -5 within 10"));
    assert!(ocean(&world).fish().all(|fish| (place(&fish)[0] - 337_383.0).abs() < 100.0));
}

#[test]
fn the_autopilot_keeps_something_to_look_at_in_view() {
    for seed in 0..3 {
        let mut world = dive(seed, "autopilot on");
        let mut rewarding = 0;
        for _ in 0..120 {
            world.run("tick 60", &fast()).unwrap();
            let ocean = ocean(&world);
            let forward = ocean.diver.axes().forward.to_array().map(f64::from);
            let is_in_view = |at: Point| {
                let offset = apart(place(&ocean.diver()), at);
                length(offset) < 80.0
                    && dot(offset, forward) > 0.8 * length(offset) * length(forward)
            };
            let shark = ocean.sharks().any(|shark| is_in_view(shark.position.map(|x| x.to_num())));
            let fish = ocean.fish().filter(|fish| is_in_view(place(fish))).count();
            rewarding += u32::from(shark || fish >= 20);
        }
        assert!(rewarding >= 90, "seed {seed}: {rewarding} of 120 seconds");
    }
}

#[test]
fn every_machine_gives_one_hash() {
    for count in [1, 33, 800, 6001] {
        let script =
            format!("fish {count}\nautopilot on\ntick 200\nboost on\nswim 1 -1 0\ntick 100");
        let hashes = machines().map(|machine| {
            let mut world = dive(9, "");
            world.run(&script, &machine).unwrap();
            world.hash()
        });
        assert_eq!(hashes, [hashes[0]; 5], "{count} fish");
    }
}

#[test]
fn a_loaded_snapshot_runs_on_like_the_world_that_it_was_saved_from() {
    for script in ["autopilot on\ntick 250", "swim 1 0.5 -1\nturn 40 -9\nboost on\ntick 3"] {
        let mut worlds = [dive(2, script), dive(2, "")];
        worlds[1] = loaded(*worlds[0].setup(), &saved(&worlds[0])).unwrap();
        worlds.iter_mut().for_each(|world| world.run("tick 900", &fast()).unwrap());
        assert_eq!(worlds[0].hash(), worlds[1].hash());
    }
}

#[test]
fn no_damage_to_a_snapshot_leads_to_a_panic() {
    let world = dive(2, "fish 3\nautopilot on\ntick 50");
    let bytes = saved(&world);
    let mut refused = 0;
    for (index, value) in
        (0..bytes.len()).flat_map(|index| [0, 0x7f, 0x80, 0xff].map(|value| (index, value)))
    {
        let mut bytes = bytes.clone();
        bytes[index] = value;
        match loaded(*world.setup(), &bytes) {
            Ok(mut world) => {
                world.run("tick 3\nplace 5 5 5\nclear", &fast()).unwrap();
                world.hash();
            }
            Err(error) => refused += u32::from(error.kind() == ErrorKind::Damaged),
        }
    }
    assert!(refused > 50);
}

#[test]
fn room_for_sixty_fish_gives_the_same_sixty_and_refuses_the_usual_number() {
    const SETUP: Setup = Setup::new(SceneKind::Ocean);
    const ROOM: Capacity = Capacity::NONE.with_fish(60);
    let mut words = [u64::MAX; World::storage_words(&SETUP, &ROOM)];
    let mut small = World::new(SETUP, Storage::borrowed(&mut words, ROOM)).unwrap();
    for refused in ["tick 1", "fish 61", "expect fish 0"] {
        assert_eq!(small.run(refused, &Machine::SERIAL).unwrap_err().kind(), ErrorKind::Full);
    }
    let script = "preset tour\nfish 60\ntick 300";
    small.run(script, &Machine::SERIAL).unwrap();
    assert_eq!(small.hash(), dive(0, script).hash());
}

#[test]
fn commands_print_as_they_were_written() {
    let lines = [
        "fish 12",
        "swim 1 -0.25 0",
        "look -400.5 90",
        "turn 30 -720",
        "boost on",
        "autopilot off",
        "place 1000000.5 -3 -40",
        "clear",
    ];
    let (mut world, mut heard) = (dive(0, ""), Tape::default());
    lines.iter().for_each(|line| _ = world.execute(line, &mut heard).unwrap());
    assert_eq!(Vec::from_iter(heard.0.lines()), lines);
}

#[test]
fn a_refused_line_says_why_and_changes_nothing() {
    let mut world = dive(0, "place 3 4 -20");
    for (line, message) in [
        (
            "fish 1000001",
            "the number of fish must be a whole number from 0 to 1000000, not `1000001`",
        ),
        ("swim 1 2 0", "the stroke to the right must be from -1 to 1, not 2"),
        ("look 0 91", "the pitch must be from -90 to 90, not 91"),
        ("place 2e9 0 0", "the x must be from -1000000000 to 1000000000, not 2000000000"),
        ("expect fish 799", "expected 799 fish, found 800"),
        ("expect diver 3 5 -20 within 0.5", "expected the diver's y to be 5 within 0.5, found 4"),
    ] {
        assert_refused(&mut world, line, message);
    }
}
