use super::*;
use crate::sand::cell::{Cell, celsius};
use crate::sand::elements::reaction::Effect;
use crate::sand::elements::{ElementId, Elements};

fn elements() -> Elements<'static> {
    Box::leak(Box::new(tank(1, 1, ""))).sand().definitions()
}

/// Energy is a function of a cell alone, so if no single change makes any, no cycle does.
#[test]
fn no_reaction_or_change_of_phase_makes_or_loses_energy_but_for_sources() {
    let table = elements();
    let energy = |cell: Cell| table.energy(cell);
    let samples = |element: ElementId| {
        [-200, 0, 99, 600, 3400].into_iter().flat_map(move |degrees| {
            let cell = table.cell_at(element, celsius(degrees));
            let lives = if table[element].charge > 0 { vec![0, 1, 40] } else { vec![cell.spare] };
            lives
                .into_iter()
                .map(move |spare| Cell { spare, ..cell })
                .filter(move |cell| cell.element == element)
        })
    };
    for row in
        table.reactions.iter().filter(|row| !row.change.is_paid).filter(|row| {
            matches!(row.change.effect, Effect::Become | Effect::Feed | Effect::Sprout)
        })
    {
        let partners: Vec<Option<Cell>> = match row.partners() {
            [] => vec![None],
            [class] if class.is_class() => samples(Sand.id()).map(Some).collect(),
            elements => elements.iter().flat_map(|&element| samples(element)).map(Some).collect(),
        };
        let mut happened = 0;
        for (actor, partner, roll) in samples(row.actor)
            .flat_map(|a| partners.iter().flat_map(move |&b| (0..8).map(move |roll| (a, b, roll))))
        {
            let Some((a, b)) = table.outcome(row.change, actor, partner, roll) else { continue };
            assert_eq!(
                energy(a) + b.map_or(0, energy),
                energy(actor) + partner.map_or(0, energy),
                "{row:?}"
            );
            assert!(
                table.is_possible(a) && b.is_none_or(|b| table.is_possible(b)),
                "{row:?}: {a:?} {b:?}"
            );
            happened += 1;
        }
        assert!(happened > 0, "{row:?} never happens");
    }
    for element in table.ids() {
        for (degrees, coin) in (-273..=3500).flat_map(|degrees| [(degrees, false), (degrees, true)])
        {
            let cell = Cell { heat: celsius(degrees), ..table.cell(element) };
            assert_eq!(energy(table.settled(cell, coin)), energy(cell));
            assert!(table.is_possible(table.settled(cell, coin)), "{cell:?}");
        }
    }
}

#[test]
fn nothing_harms_the_wall() {
    for row in elements().reactions {
        assert!(row.actor != Wall.id() && !row.partners().contains(&Wall.id()));
    }
    for element in Element::ALL.iter().filter(|&&element| element != Wall) {
        for temperature in ["", "temp -273", "temp 3500"] {
            tank(
                12,
                12,
                &format!(
                    "rect {element} 0 0 12 9 {temperature}\nrect wall 4 4 4 4\nrect fire 0 0 2 2\ntick 40\nexpect count wall 16"
                ),
            );
        }
    }
}

#[test]
fn oil_floats_and_burns_from_its_stored_energy_into_smoke_and_co2() {
    let mut world = tank(40, 60, "rect oil 0 56 40 4\nrect water 0 48 40 8\ntick 300");
    world.run("expect count oil 160 in 0 48 40 4\nrect fire 15 46 10 2");
    let (energy, before) = (world.sand().energy(), world.sand().mean_temperature());
    world.until(1000, |world| world.count(Fire) == 0);
    world.run("expect count oil 0 to 16");
    assert!(world.count(Smoke) > 20 && world.count(Co2) > 10);
    assert!(world.sand().mean_temperature() > before * 2);
    assert_eq!(world.sand().energy(), energy);
}

#[test]
fn sources_keep_the_balance_through_the_ledger() {
    for source in ["tap", "tap 10 5 1 1 pouring lava\nrect wall", "drain", "heater", "cooler"] {
        let mut world = tank(20, 20, &format!("rect water 0 12 20 8\nrect {source} 9 11 2 2"));
        let balance = world.balance();
        world.run(&format!("tick 200\nexpect energy {balance}"));
        assert_ne!(world.sand().ledger(), 0, "{source}");
    }
    tank(
        9,
        9,
        "rect steel 0 0 9 9\nrect heater 0 0 1 9 temp 77\ntick 4000\nexpect temperature 76.5 to 77",
    );
}

#[test]
fn each_element_does_what_the_palette_says() {
    for (script, outcome) in [
        ("rect wood 5 20 20 3\nrect fire 5 23 20 3", "wood 0"),
        ("rect wood 5 20 20 3\nrect fire 5 23 20 3", "ash 1 to 30"),
        ("rect coal 5 20 20 3 temp 500", "coal 0 to 30"),
        ("rect water 0 10 30 20\nrect ember 14 20 2 2", "ember 4"),
        (
            "rect soil 0 26 30 4\nrect seed 15 25 1 1",
            ["plant 10 to 23", "trunk 10 to 70"][RULES as usize - 1],
        ),
        ("rect water 0 20 30 10\nrect salt 10 15 10 2", "brine 24 to 40"),
        ("rect ice 0 26 30 4 temp -5\nrect salt 10 24 10 2", "brine 20 to 40"),
        ("rect stone 0 20 30 10\nrect acid 10 15 10 2", "stone 280"),
        ("rect glass 0 20 30 10\nrect acid 10 15 10 2", "glass 300"),
        ("rect sand 0 25 30 5 temp 990\nrect heater 0 24 30 1 temp 1600", "glass 150"),
        ("rect molten-steel 10 26 8 4\nrect cooler 0 29 30 1 replacing air", "steel 32"),
        ("rect snow 0 28 30 2\nrect heater 0 27 30 1 temp 60", "water 60"),
        ("rect water 0 20 30 10\nrect lava 12 10 4 4", "stone 16"),
        ("rect methane 0 0 30 8\nrect fire 14 8 2 2", "methane 0 to 10"),
        ("rect sand 0 10 30 20\nline fuse 15 5 15 28\nrect ember 15 4 1 1", "fuse 0"),
        ("rect co2 0 20 30 10\nrect plant 0 29 30 1", "co2 0 to 100"),
    ] {
        tank(30, 30, script).run(&format!("tick 1500\nexpect count {outcome}"));
    }
}

#[test]
fn gunpowder_throws_sand_but_not_through_a_wall() {
    let script = "rect sand 0 70 100 10\nrect gunpowder 35 72 12 8\nrect wall 50 0 1 80\nrect fire 40 75 1 1";
    let mut world = tank(100, 80, script);
    world.until(40, |world| world.places(Sand).iter().filter(|place| place.1 < 55).count() > 20);
    world.run("expect count sand 490 in 51 70 49 10");
}

/// Acid eats stone one tick in 12, and failing that, one tick in 60 it makes CO2 of it.
#[test]
fn rows_are_tried_in_order_with_their_stated_odds() {
    let mut world = tank(300, 300, "rect wall 0 0 300 300");
    for y in (1..300).step_by(3) {
        world.run(&format!("rect acid 0 {y} 300 1\nrect stone 0 {} 300 1", y + 1));
    }
    world.run("tick 1");
    let (eaten, fizzed) = (30_000 - world.count(Stone), world.count(Co2));
    for (found, chance) in [(eaten - fizzed, 1.0 / 12.0), (fizzed, 11.0 / 12.0 / 60.0)] {
        let expected: f64 = 30_000.0 * chance;
        assert!((found as f64 - expected).abs() < 3.0 * expected.sqrt(), "{found}, not {expected}");
    }
}
