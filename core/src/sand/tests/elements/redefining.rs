//! New definitions in a world that is running.

use super::*;
use crate::testing::{loaded, saved};

const BUSY: &str = "rect water 0 20 30 10\nrect crust 2 5 6 4\nrect goo 12 2 8 4 color ff0000
    rect tap 25 3 1 1 pouring goo\nrect stone 20 10 4 4\ncopy 0 0 30 12\ntick 12";

#[test]
fn a_new_element_that_shifts_all_ranks_changes_nothing_else() {
    let picture = |added: &str| {
        let world = tank(30, 30, &format!("{PACK}{BUSY}\n{added}\ntick 40\npaste 0 0\ntick 9"));
        (["water", "goo", "crust", "stone"].map(|name| world.all(name)), world.sand().energy())
    };
    assert_eq!(picture("element mist gas\nelement fluff powder density 5"), picture(""));
}

#[test]
fn cells_take_on_a_new_definition_where_they_are() {
    let mut world = tank(
        9,
        30,
        "element goo liquid density 1400\nrect water 0 20 9 8\nrect goo 0 28 9 2\ntick 99",
    );
    world.run("element goo liquid density 700\ntick 900\nexpect count goo 16 to 18 in 0 20 9 2");
    world.run(
        "element goo gas\ntick 99\nexpect count goo 18 in 0 0 9 22\nexpect pressure 0.9 to 1.1",
    );
    world.run("element goo solid anchor\nexpect count goo 18");
    let places = world.all("goo");
    assert_eq!(world.run("tick 60").all("goo"), places);
}

#[test]
fn redefine_replaces_all_at_once_and_what_is_gone_becomes_air() {
    let mut world = tank(30, 30, &format!("{PACK}{BUSY}"));
    let (goo, water) = (world.all("goo"), world.all("water"));
    world.run("redefine 2\nelement slime gas\nelement goo liquid above 60 slime");
    assert_eq!((world.all("goo"), world.all("water"), world.all("crust")), (goo, water, vec![]));
    assert_eq!(world.sand().own_definitions().count(), 2);
    assert!(world.run("tick 60").all("goo").len() > 40, "the tap still pours goo");
    world.run("redefine 0\ntick 60\npaste 0 0\nclear\ncopy 0 0 1 1");
    assert_eq!(world.sand().elements().len(), tank(1, 1, "").sand().elements().len());
}

#[test]
fn a_snapshot_holds_the_definitions_and_those_that_wait() {
    for waiting in [&["element a gas like b"][..], &["redefine 2", "element a gas like b"]] {
        let mut world = tank(30, 30, &format!("{PACK}{BUSY}"));
        waiting.iter().for_each(|line| _ = world.0.execute(line, &mut ()).unwrap());
        let mut copy = Tank(loaded(*world.0.setup(), &saved(&world.0)).unwrap());
        assert!(copy.0.execute("clear", &mut ()).is_err());
        for world in [&mut world, &mut copy] {
            world.run("element b gas\nrect a 0 0 5 5\ntick 20");
        }
        assert_eq!(saved(&world.0), saved(&copy.0));
    }
}
