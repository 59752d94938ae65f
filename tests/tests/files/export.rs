//! `siltbox export`: what it writes plays in the core alone.

use siltbox_core::{SceneKind, replay};

use super::*;

/// Exports, and holds the result to a script that names the original.
#[track_caller]
fn exports(folder: &Folder, arguments: &str, header_and_line: &str) {
    let text = siltbox(folder, &format!("export {arguments} --ticks 5")).says(0, &[]).out;
    folder.write("same.silt", format!("siltbox 1\n{header_and_line}\ntick 5"));
    assert_eq!(format!("{:016x}", replay::run(&text).unwrap().hash), hash(folder, "same.silt"));
    assert!(!text.contains("\npreset "));
}

#[test]
fn a_preset_of_any_scene_is_spelt_out() {
    for scene in SceneKind::ALL {
        let (newest, preset) = (scene.newest_rules(), scene.presets()[0].name());
        let scene = scene.name();
        let arguments = format!("--scene {scene} --preset {preset} --size 64x32 --seed 3");
        let script = format!("scene {scene}\nsize 64 32\nseed 3\npreset {preset}");
        let without = if scene == "sand" { "without air pieces\n" } else { "" };
        exports(&Folder::default(), &arguments, &format!("rules {newest}\n{without}{script}"));
        exports(&Folder::default(), &format!("{arguments} --rules 1"), &script);
    }
}

#[test]
fn passes_are_left_out_as_asked_or_else_as_a_pico_needs() {
    let folder = Folder::default();
    let without = |flags: &str| {
        let text = siltbox(&folder, &format!("export --preset hourglass {flags}")).says(0, &[]).out;
        text.lines().find_map(|line| line.strip_prefix("without ")).map(String::from)
    };
    assert_eq!(without("--size 64x64").unwrap(), "air pieces");
    assert_eq!(without("--size 32x32 --without pieces,flow").unwrap(), "flow pieces");
    assert_eq!(without("--size 320x240").unwrap(), "flow air pieces");
    assert_eq!(without("--size 320x240 --rules 1"), None);
    siltbox(&folder, "export --preset dam --rules 1 --without air").says(2, &["needs rules 2"]);
    siltbox(&folder, "export --preset dam --without wind").says(2, &["`wind`"]);
    siltbox(&folder, "export --preset dam --rules 9").says(2, &["not 9"]);
    siltbox(&folder, "export --preset wave --without air").says(2, &["is for the sand"]);
    siltbox(&with_pour(), "export pour.silt --rules 2").says(2, &["its own rules"]);
}

#[test]
fn a_level_takes_its_map_along() {
    let folder = Folder::default();
    folder
        .write("a/level.json", r#"{"name": "Hall", "floors": [{"name": "One", "map": "m.ppm"}]}"#);
    let row = |middle| format!("0 0 0 {middle} 0 0 0\n");
    folder.write("a/m.ppm", format!("P3 3 3 1\n{}", ["0 1 0", "1 1 1", "1 0 0"].map(row).concat()));
    exports(&folder, "a/level.json", "scene dungeon\nrules 2\nlevel a/level.json");
}

#[test]
fn an_image_becomes_spheres_or_sand() {
    let folder = Folder::default();
    folder.write("flag", "P3 2 1 255\n220 190 110 30 90 200\n");
    exports(&folder, "flag --size 12x8", "scene spheres\nsize 12 8\npicture flag");
    exports(
        &folder,
        "flag --size 12x8 --scene sand",
        "scene sand\nrules 2\nwithout air pieces\nsize 12 8\nimage flag",
    );
    siltbox(&folder, "export flag --scene ocean").says(2, &["spheres or sand"]);
}

#[cfg(unix)]
#[test]
fn an_image_may_have_any_name_and_a_byte_order_mark() {
    let (folder, name) = (Folder::default(), "my\"best\"#1");
    folder.write(name, "\u{feff}P3 1 1 255 220 190 110").write("plain", "P3 1 1 255 220 190 110");
    exports(
        &folder,
        &format!("{name} --size 4x4 --scene sand"),
        "scene sand\nrules 2\nwithout air pieces\nsize 4 4\nimage plain",
    );
}

#[test]
fn a_preset_names_its_own_scene() {
    let folder = Folder::default();
    exports(
        &folder,
        "--preset Cradle --size 64x32",
        "scene workshop\nrules 2\nsize 64 32\npreset cradle",
    );
    siltbox(&folder, "export --preset cradel").says(2, &["`cradel`", "workshop has car"]);
    siltbox(&folder, "export --preset cradle --scene sand").says(2, &["`cradle`", "sand has"]);
}

#[test]
fn spaces_that_cannot_be_seen_do_not_change_a_level() {
    let folder = Folder::default();
    folder.write("m.ppm", "P3 3 3 1  0 0 0 0 1 0 0 0 0  0 0 0 1 1 1 0 0 0  0 0 0 1 0 0 0 0 0");
    let exported = |name: &str, map: &str| {
        let level = serde_json::json!({"name": name, "floors": [{"name": name, "map": map}]});
        siltbox(folder.write("level.json", level.to_string()), "export level.json").says(0, &[]).out
    };
    assert_eq!(exported(" The\u{a0}Hall  ", " m.ppm "), exported("The Hall", "m.ppm"));
}
