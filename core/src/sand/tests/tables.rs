//! A world takes everything from its own table: one of 250 elements behaves as its rows say.

use std::sync::LazyLock;

use super::super::elements::reaction::{beside, both};
use super::super::elements::{ElementId, Elements, Matter, Properties, row};
use super::super::table::Tables;
use super::super::version::Rules2;
use super::super::{AnySimulation, Simulation};
use super::*;
use crate::Rgb;
use crate::testing::{machines, picture, saved};
use crate::world::AnyScene;

/// The built-in elements, and `e48` to `e249`: in turn a liquid, a powder and a gas. Those from
/// `e240` on have one density, and the others each their own. The last eats the one before it.
static CROWDED: LazyLock<Tables<256>> = LazyLock::new(|| {
    let mut rows = Elements::RULES_2.rows.to_vec();
    rows.extend((rows.len()..Elements::MOST).map(|id| {
        let matter = [Matter::Liquid, Matter::Powder, Matter::Gas][id % 3];
        let density = 1000 + 10 * id.min(240) as u16;
        Properties {
            name: format!("e{id}").leak(),
            ..row(matter, 0x40_0000 + id as u32, density, 50)
        }
    }));
    let mut reactions = Elements::RULES_2.reactions.to_vec();
    reactions.push(beside(
        ElementId(249),
        &[ElementId(247)],
        3,
        both(ElementId(249), ElementId(244)),
    ));
    Tables::new::<u16>(Elements { rows: rows.leak(), reactions: reactions.leak() })
});

fn crowded(width: u32, height: u32, script: &str) -> Tank {
    let mut tank = Tank::new(setup(2, width, height), "");
    let sand = Simulation::new(Rules2(&CROWDED), tank.0.setup(), &mut Storage::heap()).unwrap();
    tank.0.scene = AnyScene::Sand(super::super::Sand(AnySimulation::Rules2(sand)));
    tank.run(script);
    tank
}

/// The ids in the first column, from the top.
fn column(world: &Tank) -> Vec<u8> {
    (0..).map_while(|y| world.sand().element_at(0, y)).map(|(id, _)| id.0).collect()
}

fn stack(ids: &[u8]) -> Tank {
    let lines = ids.iter().enumerate().map(|(y, id)| format!("rect e{id} 0 {y} 1 1\n"));
    crowded(1, ids.len() as u32, &lines.collect::<String>())
}

#[test]
fn sixty_five_liquids_sort_themselves_by_density() {
    let sorted: Vec<u8> = (48..=240).step_by(3).collect();
    let upside_down: Vec<u8> = sorted.iter().rev().copied().collect();
    assert_eq!(column(stack(&upside_down).run("tick 400")), sorted);
}

#[test]
fn liquids_of_equal_density_lie_as_they_were_poured_and_sleep() {
    for ids in [[240, 243, 246], [246, 243, 240], [243, 247, 240]] {
        let mut world = stack(&ids);
        assert_eq!(column(world.run("tick 50")), ids);
        assert!(world.0.is_asleep());
    }
}

#[test]
fn the_last_row_reacts_and_is_counted_and_painted_in_its_own_colour() {
    let mut world = crowded(9, 9, "rect e247 0 8 9 1\nrect e249 0 7 9 1\ntick 60");
    world.run("expect count e247 0\nexpect count e244 9\nexpect count e249 9");
    assert_eq!(world.sand().elements().len(), 250);
    let Rgb { r, g, b } = picture(&world.0, Size::new(9, 9), 0)[7 * 9 + 4];
    assert!(b > 180 && r < 140 && g < 90, "{r} {g} {b}");
}

#[test]
fn all_machines_agree_on_all_250_at_once() {
    let lines = (48..250).map(|id| format!("scatter e{id} 0 0 100% 100% 0.5\n"));
    let script =
        lines.collect::<String>() + "rect lava 99 0 30 9\ntick 40\ngravity -600 300\ntick 40";
    let hashes = machines().map(|machine| {
        let mut world = crowded(280, 70, "");
        world.0.run(&script, &machine).unwrap();
        world.0.hash()
    });
    assert_eq!(hashes, [hashes[0]; 5]);
}

#[test]
fn the_definitions_are_a_part_of_the_hash_and_a_snapshot_needs_the_same() {
    let (own, usual) = (crowded(4, 4, ""), Tank::new(setup(2, 4, 4), ""));
    assert_ne!(own.0.hash(), usual.0.hash());
    let error = crate::testing::loaded(*usual.0.setup(), &saved(&own.0)).unwrap_err();
    assert!(error.message().contains("other elements"), "{error}");
}
