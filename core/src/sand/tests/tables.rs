//! A world takes everything from its own table: one of 250 elements behaves as its rows say.

use super::super::elements::Elements;
use super::*;
use crate::Rgb;
use crate::testing::{machines, picture};

const FIRST: usize = Elements::RULES_2.rows.len();

/// The built-in elements, and then up to `e249`: in turn a liquid, a powder and a gas. Those from
/// `e240` on have one density, and the others each their own. The last eats the one before it.
fn crowded(width: u32, height: u32, script: &str) -> Tank {
    let lines = (FIRST..Elements::MOST).map(|id| {
        let density = 1000 + 10 * id.min(240);
        let matter = match id % 3 {
            2 => format!("gas density {}", density as f64 / 1000.0),
            nth => format!("{} density {density}", ["liquid", "powder"][nth]),
        };
        format!("element e{id} {matter} conducts 50 color 4000{id:02x}\n")
    });
    let (count, lines) = (Elements::MOST - FIRST + 1, lines.collect::<String>());
    let pack = format!("redefine {count}\n{lines}reaction e249 e247 one-in 3 gives e249 e244");
    Tank::new(setup(2, width, height), &format!("{pack}\n{script}"))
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
fn over_forty_liquids_sort_themselves_by_density() {
    let sorted: Vec<u8> = (FIRST.next_multiple_of(3) as u8..=240).step_by(3).collect();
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
    let lines = (FIRST..250).map(|id| format!("scatter e{id} 0 0 100% 100% 0.5\n"));
    let script =
        lines.collect::<String>() + "rect lava 99 0 30 9\ntick 40\ngravity -600 300\ntick 40";
    let hashes = machines().map(|machine| {
        let mut world = crowded(280, 70, "");
        world.0.run(&script, &machine).unwrap();
        world.0.hash()
    });
    assert_eq!(hashes, [hashes[0]; 5]);
}
