use super::*;

#[test]
fn a_ball_floats_as_deep_as_archimedes_says_or_sinks_and_no_water_is_lost() {
    // A ball of radius 5 displaces up to 78.5 cells.
    for (mass, expected) in [(15.0, 37.5), (39.3, 40.5), (70.0, 44.2), (90.0, 75.0), (400.0, 75.0)]
    {
        let mut world = tank(
            80,
            80,
            &format!("rect water 0 41 80 39\nparticle 40 20 radius 5 mass {mass}\ntick 900"),
        );
        world.run("expect count water 3120");
        let (_, y, speed) = world.body(0);
        assert!((y - expected).abs() < 1.2 && speed < 10.0, "mass {mass}: at {y}, speed {speed}");
    }
}

#[test]
fn a_ball_dropped_on_sand_digs_a_crater_and_rests_in_it() {
    let mut world = tank(
        80,
        90,
        "rect sand 0 60 80 30\nparticle 40 10 radius 4 mass 200\ntick 300\nexpect count sand 2400",
    );
    let (_, y, speed) = world.body(0);
    assert!((58.0..72.0).contains(&y) && speed < 1.0, "at {y}, speed {speed}");
    world.run("expect count sand 10 to 200 in 0 0 80 60\ndelete particle 0\ntick 100");
    assert!(world.top(Sand, 40) > 61, "{}", world.rows().join("\n"));
}

#[test]
fn solid_cells_stop_even_a_small_fast_ball() {
    let world = tank(
        40,
        100,
        "rect stone 0 70 40 1\nparticle 20 5 radius 0.4 velocity 0 2000\nparticle 30 5 radius 3\ntick 400",
    );
    let (small, large) = (world.body(0), world.body(1));
    assert!(
        (small.1 - 69.6).abs() < 0.2 && (large.1 - 67.0).abs() < 0.2 && large.2 < 1.0,
        "{small:?} {large:?}"
    );
}

#[test]
fn a_thin_wall_holds_water_at_any_angle() {
    let mut world = tank(
        60,
        60,
        "wall 0 10 30 45 thickness 0.2\nwall 30 45 60 15 thickness 0.2\nrect water 22 5 16 12\ntick 400",
    );
    assert!(
        world.places(Water).iter().all(|&(x, y)| y < 46 && (8..52).contains(&x)),
        "{}",
        world.rows().join("\n")
    );
    world.run("delete wall 0\ntick 300\nexpect count water 180 to 192 in 0 55 60 5");
}

#[test]
fn sand_piles_on_a_rope_bridge_and_bends_it() {
    let mut bridge = String::new();
    (0..21).for_each(|bead| bridge += &format!("particle {} 40 radius 1\n", 10 + 3 * bead));
    (0..20).for_each(|link| {
        bridge += &format!("spring {link} {} stiffness 50000 damping 60\n", link + 1);
    });
    let mut world = tank(80, 90, &format!("{bridge}pin 0\npin 20\ntick 600"));
    let empty = world.body(10).1;
    world.run("rect sand 32 20 16 14\ntick 600\nexpect count sand 224");
    assert!(world.body(10).1 > empty + 3.0, "from {empty} to {:?}", world.body(10));
    world.run("expect count sand 180 to 224 in 10 20 60 64");
}

#[test]
fn a_hot_ball_melts_its_way_into_ice_with_exact_energy() {
    let ball = |temperature: i32| {
        tank(
            60,
            70,
            &format!(
                "rect ice 0 20 60 50 temp -10\nparticle 30 15 radius 4 mass 300 temp {temperature}"
            ),
        )
    };
    let mut world = ball(900);
    let energy = world.sand().energy();
    world.run("tick 900");
    assert!(world.body(0).1 > 24.0 && world.count(Water) > 50, "{:?}", world.body(0));
    assert!(world.sand().bodies().next().unwrap().1 < 200);
    assert_eq!(world.sand().energy(), energy);
    assert!(ball(-10).run("tick 900").body(0).1 < 16.1);
}

#[test]
fn a_blast_throws_a_ball() {
    let mut world = tank(
        100,
        80,
        "rect gunpowder 44 74 12 6\nparticle 50 70 radius 3 mass 20\ntick 60\nrect fire 50 78 1 1",
    );
    world.until(40, |world| world.body(0).1 < 50.0);
}

#[test]
fn bodies_among_cells_give_one_hash_on_every_machine() {
    let hashes = crate::testing::machines().map(|machine| {
        let mut world = tank(280, 50, "preset dam\nwall 150 20 200 30\nrect sand 170 0 9 9").0;
        world.run("tick 150\ndelete wall 0\ntick 30", &machine).unwrap();
        world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 5]);
}

/// So deep, most of the water under the ball finds no air within reach, and stays where it is.
#[test]
fn a_large_ball_in_deep_water_gives_one_hash_on_every_machine_and_loses_none() {
    let script = "rect water 0 30 300 290\nrect stone 200 100 9 9\nrect sand 90 150 9 9
        particle 140 130 radius 60 mass 40000 velocity 30 200";
    let hashes = crate::testing::machines().map(|machine| {
        let mut world = tank(300, 320, script);
        let water = world.count(Water);
        world.0.run("tick 8\ngravity 500 500\ntick 4", &machine).unwrap();
        assert_eq!(world.count(Water), water);
        world.0.hash()
    });
    assert_eq!(hashes, [hashes[0]; 5]);
}
