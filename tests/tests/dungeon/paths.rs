//! `siltbox path`.

use std::f64::consts::SQRT_2;

use serde_json::{Value, json};
use siltbox_tests::Folder;

use crate::outputs;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.T.@.\n...@.\n";

fn scenario(trips: &[&str]) -> String {
    trips
        .iter()
        .fold("version 1\n".into(), |text, trip| format!("{text}0\ta.map\t5\t3\t{trip}\t0\n"))
}

#[test]
fn both_searches_give_the_lengths_in_order_with_null_for_no_path() {
    let trips = scenario(&["0 0 2 2", "0 0 4 0", "1 1 0 0", "4 2 4 2", "4 2 4 0"]);
    let folder = Folder::default();
    folder.write("a.map", MAP.replace('\n', "\r\n")).write("a.scen", format!("\u{feff}{trips}"));
    folder.write("open.map", MAP.replace('T', "."));
    for flag in ["", "--astar"] {
        let lengths = |map| {
            let [text, _] = outputs(&folder, &format!("path {map} --scen a.scen --json {flag}"), 0);
            let result: Value = serde_json::from_str(&text).unwrap();
            assert!(result["search_seconds"].as_f64().unwrap() > 0.0);
            result["lengths"].clone()
        };
        assert_eq!(lengths("a.map"), json!([4.0, null, null, 0.0, 2.0]));
        assert!((lengths("open.map")[0].as_f64().unwrap() - 2.0 * SQRT_2).abs() < 1e-12);
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_cause() {
    let good = scenario(&["0 0 2 2"]);
    for (map, trips, cause) in [
        (
            MAP.replace(".T.", ".T"),
            &*good,
            "a.map: line 6: the row has 4 cells, and the width is 5",
        ),
        (MAP.replace('T', "x"), &good, "a.map: line 6: `x` at x 1 is none of"),
        (MAP.replace('3', "4"), &good, "a.map: line 7: the map ends after 3 of 4 rows"),
        (
            MAP.replace('5', "99999"),
            &good,
            "line 3: the width must be a whole number from 1 to 4096",
        ),
        (
            MAP.into(),
            &scenario(&["0 0 5 0"]),
            "a.scen: line 2: the x must be a whole number from 0 to 4",
        ),
        (MAP.into(), &good.replace('3', "9"), "a.scen: line 2: it is for a map of 5x9"),
        (MAP.into(), MAP, "a.scen: line 1: expected 9 columns"),
    ] {
        let folder = Folder::default();
        let [_, message] = outputs(
            folder.write("a.map", map).write("a.scen", trips),
            "path a.map --scen a.scen",
            2,
        );
        assert!(message.contains(cause), "{message}");
    }
}

/// What `path` prints for a map of three rows, and the summary, with both searches.
fn searched(rows: &str, trips: &[&str]) -> [String; 2] {
    let trips: String = trips.iter().map(|trip| format!("0 a.map 5 3 {trip}\n")).collect();
    let folder = Folder::default();
    folder.write("a.map", format!("type octile\nheight 3\nwidth 5\nmap\n{rows}"));
    folder.write("a.scen", format!("version 1.0\n{trips}"));
    let [jumps, astar] = ["", "--astar"]
        .map(|flag| outputs(&folder, &format!("path a.map --scen a.scen {flag}"), 0));
    assert_eq!(jumps[0], astar[0]);
    jumps
}

const OPEN: &str = ".....\n.....\n.....\n";

#[test]
fn lengths_agree_to_the_decimals_that_the_scenario_gives() {
    for (trips, summary) in [
        (["0 0 1 1 1.41", "0 0 2 2 2.83", "0 0 2 0 2.00"], "3 of 3"),
        (["0 0 1 1 1.42", "0 0 2 2 2.82", "0 0 2 0 2.01"], "0 of 3"),
        (["0 0 1 1 1.41421", "0 0 2 2 2.83", "0 0 2 1 2"], "1 of 3"),
        (["0 0 1 1 1", "0 0 2 2 3", "0 0 2 0 2"], "1 of 3"),
    ] {
        let [_, told] = searched(OPEN, &trips);
        assert!(told.starts_with(summary), "{trips:?}: {told}");
    }
}

#[test]
fn water_reaches_water_and_neither_land_nor_round_its_corner() {
    let trips = ["0 0 2 0 0", "0 0 2 2 0", "0 0 3 0 0", "3 0 0 0 0", "3 0 4 1 0", "1 1 3 1 0"];
    let [lengths, _] = searched("WWW..\nW.W..\nWWW..\n", &trips);
    assert_eq!(lengths, "2.00000000\n4.00000000\nno path\nno path\n1.41421356\nno path\n");
}

#[test]
fn text_after_the_last_row_is_ignored_unless_it_is_another_row() {
    for tail in ["\nMade by hand\n.....\n", "notes\n", "\x1a"] {
        assert_eq!(searched(&format!("{OPEN}{tail}"), &["0 0 4 0 4"])[0], "4.00000000\n");
    }
    let folder = Folder::default();
    folder.write("a.map", format!("{MAP}..@..\n")).write("a.scen", scenario(&["0 0 2 2"]));
    let [_, message] = outputs(&folder, "path a.map --scen a.scen", 2);
    assert!(message.contains("line 8: there are more rows than the height, 3"), "{message}");
}
