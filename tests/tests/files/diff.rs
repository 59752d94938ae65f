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
