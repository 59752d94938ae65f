//! `siltbox diff`.

use super::*;

#[test]
fn a_script_and_its_recording_never_part() {
    let folder = with_pour();
    hash(&folder, "pour.silt --record r.silt");
    assert!(siltbox(&folder, "diff pour.silt r.silt").says(0, &[]).out.contains("tick 130"));
}

#[test]
fn one_cell_is_found_at_its_tick_and_marked_in_the_picture() {
    let folder = with_pour();
    folder.write("b.silt", POUR.replace("tick 130", "tick 7\nrect stone 50 3 1 1\ntick 123"));
    let out = siltbox(&folder, "diff pour.silt b.silt --png d.png").says(1, &[]).out;
    assert!(
        out.contains("at tick 7\n") && out.contains("cell (50, 3): air at 20 °C against stone"),
        "{out}"
    );
    let picture = image::open(folder.path("d.png")).unwrap().into_rgb8();
    let marks = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [0xff, 0x20, 0xe0]);
    assert_eq!(marks.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), [(2 * (64 + 4) + 50, 3)]);
}

#[test]
fn the_body_that_differs_is_named() {
    let (folder, start) = (Folder::default(), "siltbox 1\nscene workshop\nparticle 5 5\nparticle");
    folder.write("a", format!("{start} 20 5")).write("b", format!("{start} 21 5"));
    let json = siltbox(&folder, "diff a b --json").says(1, &[]).json();
    assert_eq!(
        json["differences"],
        serde_json::json!([{"at": "bodies[1].x", "a": 20.0, "b": 21.0}])
    );
}

#[test]
fn a_run_that_ends_early_or_starts_late_is_compared_where_both_are() {
    let folder = with_pour();
    folder.write("short.silt", POUR.replace("130", "30"));
    hash(&folder, "short.silt --save s.snap");
    let out = siltbox(&folder, "diff pour.silt short.silt").says(1, &[]).out;
    assert!(out.contains("tick 30, where short.silt ends"), "{out}");
    folder.write("late.silt", "siltbox 1\nsnapshot s.snap\ntick 100");
    siltbox(&folder, "diff late.silt pour.silt").says(0, &[]);
}

/// Two scripts that differ in their last lines, and the marks in the picture of that.
fn parted(start: &str, [a, b]: [&str; 2], flags: &str) -> (Value, Vec<(u32, u32)>) {
    let folder = Folder::default();
    let script = |end| format!("siltbox 1\nsize 64 48\nscene {start}\n{end}\ntick 90");
    folder.write("a", script(a)).write("b", script(b));
    let json =
        siltbox(&folder, &format!("diff a b --json --png d.png {flags}")).says(1, &[]).json();
    let picture = image::open(folder.path("d.png")).unwrap().into_rgb8();
    let marks = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [0xff, 0x20, 0xe0]);
    (json, marks.map(|(x, y, _)| (x - 2 * (64 + 4), y)).collect())
}

#[test]
fn what_differs_and_looks_the_same_is_marked() {
    let (_, marks) = parted("sand", ["rect steel 5 6 2 1", "rect steel 5 6 2 1 temp 21"], "");
    assert_eq!(marks, [(5, 6), (6, 6)]);
    let (json, marks) =
        parted("workshop\nparticle 9 9", ["particle 30 20 mass 1", "particle 30 20 mass 2"], "");
    assert_eq!(json["differences"][0]["at"], "bodies[1].mass");
    assert_eq!(marks, [(29, 19), (30, 19), (29, 20), (30, 20)]);
}

#[test]
fn a_setting_that_differs_is_named() {
    for (start, line, name) in [
        ("sand", "gravity 0 100", "gravity"),
        ("sand\nrules 2", "element goo liquid", "definitions of elements"),
        ("sand\nrules 2", "copy 0 0 3 3", "clipboards"),
        ("spheres", "substeps 4", "substeps"),
        ("spheres", "attractor 9 9 9", "attractor"),
        ("workshop", "drag 0.5", "drag"),
        ("workshop\nrules 2", "drive 0", "drive"),
        ("workshop\nrules 2", "template ball mass 9", "templates"),
        ("ocean\nfish 1", "boost on", "diver"),
    ] {
        assert_eq!(parted(start, ["", line], "").0["parts"], serde_json::json!([name]), "{line}");
    }
}

#[test]
fn it_goes_on_to_the_first_difference_that_shows() {
    let (start, ends) = (
        "sand\ngravity 0 0",
        ["tick 30\nrect sand 9 9 1 1", "gravity 0 720\ntick 30\nrect sand 9 9 1 1"],
    );
    let (json, marks) = parted(start, ends, "--visible");
    assert!(
        json["tick"] == 0 && (31..36).contains(&json["visible_tick"].as_u64().unwrap()),
        "{json}"
    );
    assert!(marks.contains(&(9, 9)), "{marks:?}");
    assert_eq!(parted("sand", ["", "gravity 0 9"], "--visible").0["visible_tick"], Value::Null);
    let folder = with_pour();
    folder.write("b.silt", POUR.replace("tick", "gravity 0 9\ntick"));
    let out = siltbox(&folder, "diff pour.silt b.silt").says(1, &[]).out;
    assert!(out.contains("differ in: gravity") && out.contains("--visible"), "{out}");
}
