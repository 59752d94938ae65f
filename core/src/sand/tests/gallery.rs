//! The presets of rules 2: each shows what it is named for, and none of them dies.

use super::*;

/// The worlds of an 80x24 terminal and of one that is 200x55.
const SIZES: [(u32, u32); 2] = [(80, 40), (200, 104)];

fn preset(name: &str, (width, height): (u32, u32)) -> Tank {
    Tank::new(setup(2, width, height).without(Passes::NONE), &format!("preset {name}"))
}

/// How many cells change their element within a second.
fn stirring(world: &mut Tank) -> usize {
    let cells = |world: &Tank| {
        let Size { width, height } = world.sand().size();
        let places = (0..width as i32).flat_map(|x| (0..height as i32).map(move |y| (x, y)));
        Vec::from_iter(places.map(|(x, y)| world.sand().element_at(x, y).map(|cell| cell.0)))
    };
    let before = cells(world);
    let after = [(); 4].map(|()| cells(world.run("tick 15")));
    (0..before.len()).filter(|&at| after.iter().any(|it| it[at] != before[at])).count()
}

fn assert_alive_after(ticks: u32, size: (u32, u32)) {
    let presets = setup(2, 1, 1).presets().iter();
    // The hourglass waits to be turned, and the lock for its code. The counter moves no cell.
    let waits = |name: &str| ["hourglass", "lock", "counter"].contains(&name);
    for it in presets.filter(|it| !it.script().contains("\nloop ") && !waits(it.name())) {
        let mut world = preset(it.name(), size);
        let (air, balance) = (world.count(Air), world.balance());
        world.run(&format!("tick {ticks}"));
        let most = (0..5).map(|_| stirring(&mut world)).max().unwrap();
        assert!(most >= 10, "{}: {most} cells stir", it.name());
        assert!(world.count(Air) > air / 2, "{} has filled up", it.name());
        assert_eq!(world.balance(), balance, "{}", it.name());
    }
}

#[test]
fn what_does_not_loop_is_alive_after_five_minutes() {
    assert_alive_after(5 * 3600, SIZES[0]);
}

#[test]
#[ignore = "it takes minutes, so `.ci/release` runs it"]
fn in_a_large_terminal_too() {
    assert_alive_after(5 * 3600, SIZES[1]);
}

#[test]
fn a_loop_starts_its_preset_anew_until_the_first_edit() {
    let mut world = preset("quarry", SIZES[0]);
    let (fuse, balance) = (world.count(Fuse), world.balance());
    for _ in 0..2 {
        assert!(world.run("tick 659").count(Fuse) < fuse / 10);
        assert_eq!((world.run("tick 1").count(Fuse), world.balance()), (fuse, balance));
    }
    assert!(world.run("rect sand 70 3 1 1\ntick 660").count(Fuse) < fuse / 10);
    let mut old = Tank::new(setup(1, 9, 9), "");
    assert!(old.0.run("loop rain 5", &fast()).unwrap_err().to_string().contains("rules 2"));
}

#[test]
fn the_water_turns_the_mill_wheel_and_the_boat_stays_afloat() {
    for size in SIZES {
        let mut world = preset("mill", size);
        world.run("tick 300");
        let spin = |world: &Tank| world.sand().bodies().next().unwrap().0.spin.to_num::<f64>();
        let mean = (0..20).map(|_| spin(world.run("tick 30"))).sum::<f64>() / 20.0;
        assert!(mean > 0.2, "{mean} at {size:?}");
        world.run("expect count wood 6 to 999 in 10% 60% 56% 15%");
    }
}

#[test]
fn the_lava_of_the_mill_falls_clear_of_the_rock() {
    for size in [SIZES[0], SIZES[1], (240, 118)] {
        preset("mill", size).run("tick 300\nexpect count lava 1 to 999 in 85% 50% 10% 25%");
    }
}

#[test]
fn the_volcano_throws_up_lava_and_the_quarry_drops_its_slabs() {
    for size in SIZES {
        let mut volcano = preset("volcano", size);
        volcano.until(400, |it| it.within(Lava, 0, 0, size.0 as i32, size.1 as i32 * 38 / 100) > 2);
        preset("quarry", size).run("tick 640\nexpect count stone 0 in 26% 30% 20% 12%");
    }
}

#[test]
fn the_still_leaves_salt_on_the_left_and_fresh_water_on_the_right() {
    for size in SIZES {
        let mut world = preset("still", size);
        let part = world.count(Brine) / 20;
        world.run(&format!("tick 1450\nexpect count salt {part} to 9999 in 0 0 50% 100%"));
        world.run(&format!("expect count water {part} to 9999 in 62% 0 38% 100%"));
    }
}

#[test]
fn the_wind_of_a_blast_dies_down() {
    for name in ["dam", "cannon"] {
        let mut world = preset(name, SIZES[0]);
        world.run("rect air 0 0 0 0\ntick 2400\nexpect pressure 0.9 to 1.1 in 0 0 100% 30%");
    }
}
