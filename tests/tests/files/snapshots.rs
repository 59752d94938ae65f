//! Snapshots: `--save`, and the scripts that start from one.

use std::fs;

use siltbox_core::{SceneKind, replay};

use super::*;

#[test]
fn saving_and_running_on_gives_the_hash_of_an_unbroken_run_in_every_preset() {
    let folder = Folder::default();
    for scene in SceneKind::ALL {
        for preset in scene.presets() {
            let (scene, preset) = (scene.name(), preset.name());
            let start = format!("siltbox 1\nscene {scene}\nsize 80 44\npreset {preset}\ntick 37\n");
            folder
                .write("a.silt", &start)
                .write("saves/b.silt", "siltbox 1\nsnapshot s.snap\ntick 41");
            hash(&folder, "a.silt --save saves/s.snap");
            let unbroken = replay::run(&format!("{start}tick 41")).unwrap().hash;
            assert_eq!(hash(&folder, "saves/b.silt --record r.silt"), format!("{unbroken:016x}"));
            assert_eq!(replay::run(&folder.read("r.silt")).unwrap().hash, unbroken, "{preset}");
        }
    }
}

#[test]
fn a_snapshot_with_any_byte_changed_or_missing_is_refused() {
    let folder = Folder::default();
    hash(
        folder.write("a.silt", "siltbox 1\nscene sand\nsize 4 4\nrect sand 0 0 2 2"),
        "a.silt --save s",
    );
    let good = fs::read(folder.path("s")).unwrap();
    for index in 0..good.len() {
        let mut flipped = good.clone();
        flipped[index] ^= 0x20;
        folder.write(&format!("bad/{index}-flipped.silt"), flipped);
        folder.write(&format!("bad/{index}-cut.silt"), &good[..index]);
    }
    let total = format!("0 passed, 0 failed, {} unreadable\n", 2 * good.len());
    assert!(siltbox(&folder, "verify bad").says(2, &["damaged"]).out.ends_with(&total));
    siltbox(&folder, "verify s").says(0, &[]);
}

#[test]
fn a_snapshot_of_a_newer_version_is_refused_by_name_and_number() {
    let folder = with_pour();
    hash(&folder, "pour.silt --save s.snap");
    let mut bytes = fs::read(folder.path("s.snap")).unwrap();
    bytes[10] = 9;
    folder.write("new.snap", bytes).write("b.silt", "siltbox 1\nsnapshot new.snap");
    siltbox(&folder, "run new.snap").says(2, &["new.snap", "version 9"]);
    siltbox(&folder, "run b.silt").says(2, &["b.silt:2:", "new.snap", "version 9"]);
}

#[test]
fn a_header_must_agree_with_its_snapshot() {
    let folder = with_pour();
    hash(&folder, "pour.silt --save s.snap");
    folder.write("b.silt", "siltbox 1\nscene sand\nsize 9 9\nsnapshot s.snap");
    siltbox(&folder, "run b.silt").says(2, &["b.silt:4:", "64x48 here, but 9x9 on line 3"]);
}

#[test]
fn a_plain_world_of_a_million_cells_takes_few_bytes() {
    let folder = Folder::default();
    folder.write("a.silt", "siltbox 1\nscene sand\nsize 1000 1000\nrect stone 0 500 1000 500");
    hash(&folder, "a.silt --save s.snap");
    assert!(fs::metadata(folder.path("s.snap")).unwrap().len() < 20_000);
}
