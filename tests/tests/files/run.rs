//! `siltbox run`: its results, its recordings, and scripts as people save them.

use super::*;

#[test]
fn json_is_all_that_a_run_prints_into_a_pipe() {
    let ran = siltbox(&with_pour(), "run pour.silt --json --threads 2").says(0, &[]);
    let json = ran.json();
    assert_eq!((&json["scene"], &json["tick"]), (&"sand".into(), &130.into()));
    assert_eq!(json["hash"].as_str().unwrap().len(), 16);
    assert!(json["sim_seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(ran.err, "");
}

#[test]
fn a_script_as_people_save_it_gives_the_hash_of_the_clean_one() {
    let folder = with_pour();
    let (clean, windows) = (hash(&folder, "pour.silt"), POUR.replace('\n', "\r\n"));
    let latin = POUR.replace("80.5", "80.5 # °C").replace(' ', "\u{a0}");
    for (name, bytes) in [
        ("crlf", windows.clone().into_bytes()),
        ("cr", POUR.replace('\n', "\r").into()),
        ("bom", format!("\u{feff}{POUR}").into()),
        ("utf16-le", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("utf16-be", utf16(&format!("\u{feff}# Ċ\n{POUR}"), u16::to_be_bytes)),
        ("utf16-bare", utf16(POUR, u16::to_le_bytes)),
        ("tabs", POUR.replace(' ', "\t").into()),
        ("no-break", latin.clone().into()),
        ("latin-1", latin.chars().map(|letter| letter as u8).collect()),
        ("capitals", POUR.to_uppercase().into()),
        ("preamble", format!("\n \n# mine\n{POUR}").into()),
        ("comma", POUR.replace('.', ",").into()),
        ("unended", POUR.trim_end().into()),
    ] {
        assert_eq!(hash(folder.write(name, bytes), name), clean, "{name}");
    }
}

#[test]
fn a_bad_line_gets_its_file_its_number_and_a_suggestion() {
    let folder = Folder::default();
    folder.write("bad.silt", POUR.replace("rect water", "rect watr\x1b"));
    let ran = siltbox(&folder, "run bad.silt").says(2, &["bad.silt:6:", "did you mean `water`?"]);
    assert!(ran.out.is_empty() && !ran.err.contains('\x1b'));
    siltbox(&folder, "run missing.silt").says(2, &["missing.silt: cannot read"]);
}

#[test]
fn a_failed_expectation_is_dumped_but_replaces_no_save() {
    let folder = Folder::default();
    folder.write("a.silt", POUR.replace("200", "201")).write("old.snap", "precious");
    siltbox(&folder, "run a.silt --save old.snap --dump a.json")
        .says(1, &["a.silt:8:", "tick 130", "201", "200"]);
    assert_eq!(folder.read("old.snap"), "precious");
    assert!(folder.read("a.json").contains("\"tick\":130"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3, "no draft is left");
}

#[test]
fn no_output_replaces_the_script_or_another_output() {
    let folder = with_pour();
    siltbox(&folder, "run pour.silt --png ./pour.silt").says(2, &["twice"]);
    siltbox(&folder, "run pour.silt --dump a --save a").says(2, &["twice"]);
    siltbox(&folder, "run pour.silt --dump - --png -").says(2, &["twice"]);
    siltbox(&folder, "run pour.silt --dump no/a.json").says(2, &["cannot write no/a.json"]);
    assert_eq!(folder.read("pour.silt"), POUR);
}

#[test]
fn a_recording_keeps_the_facts_and_has_a_hash_each_second() {
    let folder = with_pour();
    let last = hash(&folder, "pour.silt --record r.silt");
    let recording = folder.read("r.silt");
    assert_eq!(recording.matches("expect hash").count(), 3);
    assert!(recording.contains("\nrules 1\n"));
    assert!(recording.ends_with(&format!("expect count water 200\nexpect hash {last}\nend\n")));
    assert_eq!(hash(&folder, "r.silt --record again.silt"), last);
    assert_eq!(folder.read("again.silt"), recording);
}

#[test]
fn a_recording_cut_off_in_its_last_line_runs_up_to_there_with_a_warning() {
    let folder = with_pour();
    hash(&folder, "pour.silt --record r.silt");
    let recording = folder.read("r.silt");
    let cut = &recording[..recording.rfind("tick 10").unwrap()];
    // An editor adds the last line's end.
    for rest in ["tick 1", "ti", "expect hash 12ab\n", "\0\0\0\0"] {
        folder.write("cut.silt", format!("{cut}{rest}"));
        assert_eq!(
            siltbox(&folder, "run cut.silt --json").says(0, &["cut off"]).json()["tick"],
            120
        );
    }
    folder.write("holed.silt", format!("{cut}ti\ntick 1\n"));
    siltbox(&folder, "run holed.silt").says(2, &["`ti`"]);
}

#[test]
fn what_is_past_a_limit_is_refused_with_its_line() {
    let folder = Folder::default();
    for (body, words) in [
        ("scene sand\nsize 8193 8192".into(), "8192"),
        ("scene spheres\nfill 2000000000".into(), "2000000000"),
        ("scene ocean\nfish 2000000000".into(), "2000000000"),
        ("scene sand\ntick 99999999999".into(), "4294967295"),
        (format!("scene sand\n{}", "x".repeat(1 << 20)), "65536"),
    ] {
        folder.write("big.silt", format!("siltbox 1\n{body}\n"));
        siltbox(&folder, "run big.silt").says(2, &["big.silt:3:", words]);
    }
}

#[test]
fn a_file_that_a_script_names_as_on_windows_is_found() {
    let folder = with_pour();
    folder.write("saves/.keep", "");
    let saved = hash(&folder, "pour.silt --save saves/pour.snap");
    assert_eq!(hash(folder.write("a", "siltbox 1\nsnapshot Saves\\POUR.snap"), "a"), saved);
    folder.write("b", "siltbox 1\nscene sand\nimage saves/gone.png");
    siltbox(&folder, "run b").says(2, &["b:3:", "gone.png is missing"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_file_behind() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::default();
    folder.write("endless.silt", "siltbox 1\nscene spheres\nfill 99\ntick 4000000000");
    let mut run = Command::new(siltbox_tests::binary("siltbox"));
    run.args(["run", "endless.silt", "--dump", "a.json"]).current_dir(folder.path(""));
    let mut run = run.stderr(Stdio::null()).spawn().unwrap();
    let files = || std::fs::read_dir(folder.path("")).unwrap().count();
    while files() == 1 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    assert_eq!((run.wait().unwrap().signal(), files()), (Some(Signal::INT.as_raw()), 1));
}
