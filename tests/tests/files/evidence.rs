//! What `verify` keeps of a failure, and what another machine learns from it.

use super::*;

/// No machine disagrees with another, so one plays a recording with a line slipped into it.
fn with_stray_machine() -> Folder {
    let folder = with_pour();
    hash(&folder, "pour.silt --record good.silt");
    let good = folder.read("good.silt");
    let (start, rest) = good.rsplit_once("tick 60\n").unwrap();
    folder.write("t/r.silt", format!("{start}tick 15\nheat 1 50 3 50 3\ntick 45\n{rest}"));
    folder
}

#[test]
fn the_evidence_of_one_machine_leads_another_to_the_tick_and_the_cell() {
    let folder = with_stray_machine();
    let json =
        siltbox(&folder, "verify t good.silt --evidence e --json").says(1, &["tick 120"]).json();
    let kept = json["files"][0]["evidence"].as_str().unwrap().replace('\\', "/");
    assert_eq!((kept.as_str(), &json["files"][1]["evidence"]), ("e/t/r.silt-failed", &Value::Null));
    let dump: Value = serde_json::from_str(&folder.read(&format!("{kept}/failed.json"))).unwrap();
    assert_eq!(dump["hash"], hash(&folder, &format!("{kept}/failed.snap")));
    assert_eq!(image::open(folder.path(&format!("{kept}/failed.png"))).unwrap().width(), 768);
    let last_good = hash(&folder, &format!("{kept}/last-good.snap"));
    assert!(folder.read("good.silt").contains(&format!("tick 60\nexpect hash {last_good}")));
    let parted =
        siltbox(&folder, &format!("diff good.silt {kept}/failed.snap --json")).says(1, &[]);
    assert_eq!(parted.json()["tick"], 120);

    // The trace holds where it was made. The sound machine is the one that does not add the heat.
    let trace = folder.read(&format!("{kept}/trace.rec"));
    siltbox(&folder, &format!("verify {kept}/trace.rec")).says(0, &[]);
    folder.write("sound.rec", trace.replace("heat 1 50 3 50 3\n", ""));
    siltbox(&folder, "verify sound.rec --evidence back").says(1, &["at tick 76"]);
    let out = siltbox(&folder, &format!("diff {kept}/trace.rec back/sound.rec-failed/failed.snap"))
        .says(1, &[])
        .out;
    assert!(out.contains("at tick 76\n") && out.contains("cell (50, 3)"), "{out}");
}

#[test]
fn evidence_stays_in_its_folder_and_needs_no_good_hash() {
    let folder = Folder::default();
    folder.write("a.silt", POUR.replace("200", "7")).write("in/keep", "");
    siltbox(&folder, "verify in/../a.silt --evidence e").says(1, &["found 200"]);
    let trace =
        siltbox(&folder, "verify e/in/__/a.silt-failed/trace.rec --json").says(0, &[]).json();
    assert_eq!(trace["files"][0]["tick"], 130);
    siltbox(&folder, "verify a.silt --evidence a.silt").says(2, &["cannot write a.silt"]);
}

#[test]
fn an_annotation_is_one_line_that_names_the_file_and_the_line() {
    let folder = Folder::default();
    folder.write("t/a,b%0A.silt", POUR.replace("200", "7")).write("t/ok.silt", POUR);
    let out = siltbox(&folder, "verify ./t --github").says(1, &[]).out;
    let notes: Vec<_> = out.lines().filter(|line| line.starts_with("::")).collect();
    let [note] = notes[..] else { panic!("{out}") };
    assert!(note.starts_with("::error file=t/a%2Cb%250A.silt,line=8::"), "{note}");
    assert!(note.ends_with("found 200"), "{note}");
}
