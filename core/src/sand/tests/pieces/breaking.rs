use super::*;

#[test]
fn glass_and_ice_shatter_on_a_hard_landing_and_on_no_soft_one() {
    for (element, is_brittle) in [("glass", true), ("ice", true), ("stone", false), ("wood", false)]
    {
        let world =
            |top: i32| tank(100, 90, &format!("rect {element} 35 {top} 30 8 temp -20\ntick 120"));
        assert_eq!(world(76).piece().cells, 240);
        let pieces = world(10).pieces();
        assert_eq!(
            pieces.len() > 4 && pieces.iter().all(|piece| piece.cells < 120),
            is_brittle,
            "{element}"
        );
    }
}

#[test]
fn only_the_glass_of_a_window_shatters() {
    let world = tank(
        100,
        100,
        "rect steel 30 10 30 20\nrect glass 32 12 26 16\ntick 90\nexpect count steel 184",
    );
    assert!(world.pieces().len() > 4 && world.pieces().iter().any(|piece| piece.cells == 184));
}

#[test]
fn a_blast_shatters_stone() {
    let world = tank(
        160,
        90,
        "rect gunpowder 60 80 12 10\nrect stone 74 70 12 20\nrect fire 64 84 3 2\ntick 20",
    );
    assert!(world.pieces().len() > 4, "{:?}", world.pieces());
}

/// Whether a span between two piers is still whole after a load has been laid on its middle.
fn bears(element: &str, length: i32, thickness: i32, load: &str) -> bool {
    let piers = format!("rect wall 0 40 120 32\nrect air {} 40 {length} 32", 60 - length / 2);
    let span = format!("{element} {} 40 {length} {thickness}", 60 - length / 2);
    let mut world = tank(120, 72, &format!("{piers}\nrect {span}\n{load}\ntick 120"));
    let whole = format!(
        "expect count {element} {} in {} 40 {length} {thickness}",
        length * thickness,
        60 - length / 2
    );
    world.0.run(&whole, &fast()).is_ok()
}

#[test]
fn a_span_breaks_under_a_great_load_unless_it_is_short_thick_or_strong() {
    let (anvil, crate_) = ("rect steel 52 27 16 12", "rect stone 57 33 6 6");
    assert!(!bears("wood", 80, 2, anvil));
    assert!(bears("wood", 80, 2, crate_) && bears("wood", 80, 2, ""));
    assert!(
        bears("wood", 20, 3, anvil) && bears("wood", 80, 6, anvil) && bears("steel", 80, 2, anvil)
    );
}

#[cfg(feature = "workshop")]
#[test]
fn a_ball_of_mass_10_000_does_not_rest_on_one_cell_of_glass() {
    assert!(!bears("glass", 12, 1, "particle 60 37 radius 3 mass 10000"));
    assert!(bears("glass", 12, 1, "particle 60 37 radius 3 mass 20"));
    for (mass, glass) in [(20, "30"), (10_000, "0 to 25")] {
        let post = "rect wall 0 70 120 2\nrect glass 60 40 1 30";
        tank(
            120,
            72,
            &format!(
                "{post}\nparticle 60.5 36.9 radius 3 mass {mass}\ntick 40\nexpect count glass {glass}"
            ),
        );
    }
}

#[test]
fn a_plank_that_is_only_laid_across_breaks_too() {
    let mut world =
        tank(120, 72, "rect wall 15 40 10 32\nrect wall 95 40 10 32\nrect wood 18 37 84 2");
    world.settle().run("rect steel 52 24 16 12").settle().run("expect count steel 0 in 0 0 120 48");
}
