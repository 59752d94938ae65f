//! No output replaces a file that the same command reads, however that file is named.

use std::fs;

use assert_cmd::Command;
use siltbox_tests::{Folder, binary};

use crate::{POUR, hash, siltbox, with_pour};

const PICTURE: &str = "P3 1 1 255 0 0 255";
const LEVEL: &str = r#"{"floors": [{"map": "hall.ppm"}]}"#;

/// Scripts that name a picture, a level with its map, and a snapshot.
fn with_inputs() -> Folder {
    let folder = with_pour();
    let map = fs::read(siltbox_tests::root().join("tests/replays/scripts/hall.ppm")).unwrap();
    folder.write("cat.ppm", PICTURE).write("hall.json", LEVEL).write("hall.ppm", map);
    let sand = "siltbox 1\nscene sand\nsize 8 8\n";
    folder.write("cat.silt", format!("{sand}image CAT.ppm\ntick 1\nexpect count steel 0"));
    folder.write("late.silt", format!("{sand}tick 5\nexpect count steel 1\nimage cat.ppm"));
    folder.write("steel.silt", format!("{sand}rect steel 0 0 1 1"));
    folder.write("hall.silt", "siltbox 1\nscene dungeon\nlevel hall.json\ntick 1");
    folder.write("later.silt", "siltbox 1\nsnapshot pour.snap\ntick 9");
    hash(&folder, "pour.silt --save pour.snap");
    folder
}

fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let read = |entry: fs::DirEntry| {
        (entry.file_name().display().to_string(), fs::read(entry.path()).unwrap())
    };
    let mut files: Vec<_> = fs::read_dir(folder.path("")).unwrap().flatten().map(read).collect();
    files.sort();
    files
}

#[test]
fn an_output_onto_a_file_that_is_read_is_refused_and_nothing_is_written() {
    let folder = with_inputs();
    let before = contents(&folder);
    for (arguments, file) in [
        ("run cat.silt --png cat.ppm --dump new.json", "cat.ppm"),
        ("run cat.silt --save ./cat.ppm", "cat.ppm"),
        ("run hall.silt --dump hall.json", "hall.json"),
        ("run hall.silt --gif hall.ppm", "hall.ppm"),
        ("run later.silt --record pour.snap", "pour.snap"),
        ("run late.silt --png cat.ppm", "cat.ppm"),
        ("run --png cat.silt pour.silt", "cat.silt"),
        ("diff pour.silt cat.silt --png cat.ppm", "cat.ppm"),
        ("diff late.silt steel.silt --png cat.ppm", "cat.ppm"),
        ("export hall.json -o hall.ppm", "hall.ppm"),
        ("export cat.silt -o cat.ppm", "cat.ppm"),
        ("verify --junit cat.silt pour.silt", "cat.silt"),
        ("verify cat.silt --junit cat.ppm", "cat.ppm"),
    ] {
        siltbox(&folder, arguments).says(2, &[file, "would be lost"]);
        assert!(contents(&folder) == before, "{arguments}");
    }
}

#[test]
fn the_simulator_replaces_no_file_that_its_script_reads() {
    let folder = with_inputs();
    fs::hard_link(folder.path("pour.silt"), folder.path("link")).unwrap();
    let before = contents(&folder);
    for arguments in [
        "cat.silt --png cat.ppm",
        "hall.silt --checksums hall.ppm",
        "later.silt --record pour.snap",
        "--png cat.silt pour.silt",
        "pour.silt --png link",
    ] {
        let mut sim = Command::new(binary("siltbox-sim"));
        sim.args(arguments.split(' ')).current_dir(folder.path("")).assert().code(2);
        assert!(contents(&folder) == before, "{arguments}");
    }
}

#[test]
fn a_script_on_the_standard_input_is_not_replaced() {
    let folder = with_pour();
    let mut run = std::process::Command::new(binary("siltbox"));
    run.args(["run", "-", "--save", "pour.silt"]).current_dir(folder.path(""));
    let ran = run.stdin(fs::File::open(folder.path("pour.silt")).unwrap()).output().unwrap();
    assert_eq!((ran.status.code(), folder.read("pour.silt")), (Some(2), POUR.into()));
}

#[test]
fn a_snapshot_may_replace_the_one_that_its_script_started_from() {
    let folder = with_inputs();
    hash(&folder, "later.silt --save pour.snap");
    assert_eq!(siltbox(&folder, "run pour.snap --json").json()["tick"], 139);
}

#[test]
fn a_report_gets_its_folder_and_replaces_an_earlier_report() {
    let folder = with_pour();
    for name in ["out/deep/report.xml", "out/deep/report.xml", "report", "report"] {
        siltbox(&folder, &format!("verify pour.silt --junit {name}")).says(0, &[]);
        assert!(folder.read(name).contains(r#"tests="1""#));
    }
    let ran = siltbox(&folder, "verify pour.silt --junit pour.silt/report.xml");
    assert_eq!(ran.says(2, &["cannot write"]).out, "", "nothing is played first");
}
