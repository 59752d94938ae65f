use super::*;

#[test]
#[rustfmt::skip]
fn brushes_are_as_wide_as_their_size_and_strokes_have_no_gaps() {
    tank(16, 5, "line wall 1 2 1 2 size 3\nline wall 5 1 5 1 size 4\nline wall 10 1 10 1 size 2 square\nline wall 13 0 15 4")
        .assert_picture(&[".....##......#..",
                          ".#..####..##..#.",
                          "###.####..##..#.",
                          ".#...##........#",
                          "...............#"]);
}

#[test]
#[rustfmt::skip]
fn a_flood_stops_at_a_slanted_wall_and_replacing_spares_the_rest() {
    let mut world = picture(&["..#.",
                              ".#..",
                              "#..s"]);
    world.run("flood oil 0 0\nrect water 0 0 4 3 replacing sand");
    world.assert_picture(&["oo#.",
                           "o#..",
                           "#..w"]);
}

#[test]
fn a_flood_fills_more_branches_than_its_list_holds() {
    let mut world = tank(40, 601, "");
    (0..300).for_each(|shelf| _ = world.run(&format!("rect wall 1 {} 39 1", 2 * shelf + 1)));
    world.run("flood stone 0 0\nexpect count air 0\nexpect count wall 11700");
}

#[test]
#[rustfmt::skip]
fn a_copy_outlives_its_source_and_its_air_is_clear() {
    let mut world = picture(&["#s...",
                              ".#..."]);
    world.run("copy 0 0 2 2\nclear\nrect stone 0 1 5 1\npaste 2 0\npaste 4 1");
    world.assert_picture(&["..#s.",
                           "SSS##"]);
}

#[test]
fn scatter_fills_its_share_of_the_air_and_draws_anew_each_time() {
    tank(
        100,
        100,
        "rect wall 0 0 50 100\nscatter sand 0 0 100 100 30%\nscatter sand 0 0 100 100 30",
    )
    .run("expect count wall 5000\nexpect count sand 2400 to 2700");
}

#[test]
fn a_refused_line_names_the_cause_and_changes_nothing() {
    let mut world = tank(10, 10, "rect sand 0 0 5 5");
    let hash = world.0.hash();
    for (line, message) in [
        ("rect snad 0 0 1 1", "unknown element `snad`; did you mean `sand`?"),
        ("rect sand 0 0 -1 1", "the width must be from 0 to 100000, not -1"),
        ("rect sand 0 0 9 9 temp -300", "the temperature must be from -273.15 to 3500, not -300"),
        ("scatter sand 0 0 9 9 101", "the percentage must be from 0 to 100, not 101"),
        ("rect tap 0 0 9 9 pouring stone", "a tap pours a powder, a liquid or a gas, not stone"),
        ("flood sand 10 0", "the cell 10 0 is outside the world, which is 10x10"),
        ("paste 0 0", "there is nothing to paste: `copy` comes first"),
        ("gravity 0 9999", "the gravity must be from -7200 to 7200, not 9999"),
        ("expect count sand 3", "expected 3 cells of sand, found 25"),
        ("expect temperature 0 to 30", "expected 0 to 30 °C, found 50 °C at 0 0"),
    ] {
        assert_eq!(world.0.execute(line, &mut ()).unwrap_err().message(), message);
        assert_eq!(world.0.hash(), hash, "{line}");
    }
}
