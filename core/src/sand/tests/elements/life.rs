//! Things that live.

use super::*;

const GARDEN: &str = "rect soil 0 50 60 10\n";
const POND: &str = "rect water 0 20 40 20 temp 20\n";

#[test]
fn a_seed_becomes_a_tree_with_a_crown_on_its_trunk_which_dies_and_rots() {
    let mut world = tank(60, 60, &format!("{GARDEN}rect seed 30 40 1 1"));
    let balance = world.balance();
    world.run("tick 1500");
    let (trunk, crown) = (world.all("trunk"), world.all("leaf"));
    let extent = |cells: &[(i32, i32)], part: fn(&(i32, i32)) -> i32| {
        (cells.iter().map(part).min().unwrap(), cells.iter().map(part).max().unwrap())
    };
    let ((top, foot), (left, right)) = (extent(&trunk, |at| at.1), extent(&crown, |at| at.0));
    assert!(foot == 49 && foot - top >= 12 && extent(&trunk, |at| at.0) == (29, 31), "{trunk:?}");
    assert!(crown.len() > 70 && right - left >= 9 && extent(&crown, |at| at.1).1 < 48);
    world.run("rect deadwood 30 45 1 1").until(1500, |world| world.all("rot").len() > 5);
    world.run("tick 4000\nexpect count deadwood 0 to 8");
    assert_eq!(world.balance(), balance);
}

#[test]
fn a_tree_burns_down() {
    let mut world = tank(60, 60, &format!("{GARDEN}rect seed 30 40 1 1\ntick 1500"));
    let (crown, top) =
        (world.all("leaf").len(), world.all("trunk").iter().map(|at| at.1).min().unwrap());
    world.run(&format!("rect fire 20 {top} 20 12 replacing air\ntick 600"));
    assert!(world.all("leaf").len() < crown / 4);
}

#[test]
fn grass_covers_the_top_of_the_soil_and_no_more() {
    let mut world = tank(60, 60, &format!("{GARDEN}rect grass 30 50 1 1\ntick 9000"));
    world.run("expect count grass 50 to 180 in 0 49 60 5\nexpect count grass 0 in 0 54 60 6");
}

#[test]
fn neither_algae_nor_plants_fill_a_pond() {
    for name in ["algae", "plant"] {
        let world =
            Tank::new(setup(2, 40, 40), &format!("{POND}rect {name} 20 39 1 1\ntick 30000"));
        assert!((20..270).contains(&world.all(name).len()), "{} of {name}", world.all(name).len());
    }
}

#[test]
fn ants_dig_tunnels_and_lose_no_soil() {
    let mut world = tank(60, 60, "rect soil 0 30 60 30\nrect ant 25 29 10 1\ntick 6000");
    world.run("expect count tunnel 25 to 300 in 0 33 60 27");
    let earth: usize =
        ["soil", "nest", "tunnel", "ant"].map(|name| world.all(name).len()).iter().sum();
    assert_eq!(earth, 1810);
}

#[test]
fn each_creature_eats_and_breeds() {
    for (home, creature, food) in [
        ("rect wall 0 35 40 5\nrect honey 0 34 40 1\nrect ant 20 30 1 1", "ant", "honey"),
        (
            "rect water 0 20 40 20\nrect algae 0 20 40 20 percent 50\nrect fish 20 30 1 1",
            "fish",
            "algae",
        ),
        ("rect flower 0 34 40 6\nrect firefly 20 33 1 1", "firefly", "flower"),
    ] {
        let mut worlds =
            [home.to_string(), home.replace(creature, "air")].map(|script| tank(40, 40, &script));
        let [fed, left] = worlds.each_mut().map(|world| world.run("tick 1500").all(food).len());
        assert!(
            worlds[0].all(creature).len() >= 3 && fed < left,
            "{creature}: {fed} of {left} are left"
        );
    }
}

#[test]
fn each_creature_burns_and_dies_where_it_cannot_breathe() {
    for (creature, wrong) in [("ant", "water"), ("firefly", "water"), ("fish", "air")] {
        for (around, ticks) in [(wrong, 1200), ("fire", 5), ("air temp 90", 300)] {
            let (around, options) = around.split_once(' ').unwrap_or((around, ""));
            let script = format!(
                "rect {around} 0 0 20 20 {options}\nrect {creature} 5 10 10 1 percent 60 {options}"
            );
            let mut world = tank(20, 20, &script);
            assert!(world.all(creature).len() > 2);
            world.run(&format!("tick {ticks}\nexpect count {creature} 0"));
        }
    }
}

#[test]
fn fish_swim_through_all_their_pond_and_fireflies_stay_aloft() {
    let mut world = tank(40, 40, &format!("{POND}rect fish 20 26 1 5\nrect firefly 20 8 1 5"));
    let (mut columns, mut aloft) = (std::collections::BTreeSet::new(), 0);
    for _ in 0..120 {
        columns.extend(world.run("tick 10").all("fish").iter().map(|at| at.0));
        aloft += world.all("firefly").iter().filter(|at| at.1 < 19).count();
    }
    assert!(columns.len() > 34 && aloft > 300, "{} {aloft}", columns.len());
}

/// Plays the terrarium, and then for one more minute, in which there is to be all of it.
fn assert_alive(seed: u64, (width, height): (u32, u32), minutes: u32) {
    let mut world = Tank::new(
        setup(2, width, height).without(Passes::NONE).with_seed(seed),
        "preset terrarium",
    );
    let (balance, water) = (world.balance(), world.count(Water));
    world.run(&format!("tick {}", minutes * 3600));
    let is_falling = |at: &(i32, i32)| at.1 < height as i32 / 3;
    let drops: usize = (0..360)
        .map(|_| world.run("tick 10").places(Water).into_iter().filter(is_falling).count())
        .sum();
    let census = world.census();
    let has = |name: &&str| census.contains_key(*name);
    assert!(
        ["trunk", "leaf", "grass", "algae", "ant", "fish", "firefly", "cloud"].iter().all(has),
        "{seed}: {census:?}"
    );
    assert!(
        drops > 20 && world.count(Water) > water / 2 && world.balance() == balance,
        "{seed}: {drops} {census:?}"
    );
}

#[test]
fn the_terrarium_has_plants_animals_and_rain_after_five_minutes_in_a_small_terminal() {
    assert_alive(1, (80, 42), 4);
}

#[test]
#[ignore = "it takes minutes, so `.ci/release` runs it"]
fn the_terrarium_has_plants_animals_and_rain_after_half_an_hour_on_five_seeds() {
    use rayon::prelude::*;
    (1..6).into_par_iter().for_each(|seed| assert_alive(seed, (120, 72), 30));
}
