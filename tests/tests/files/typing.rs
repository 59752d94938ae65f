//! Scripts as people type them, and as a serial port delivers them.

use super::*;

fn run(script: impl AsRef<[u8]>) -> Ran {
    siltbox(Folder::default().write("s.silt", script), "run s.silt")
}

#[test]
fn an_ambiguous_number_keeps_its_value_with_a_warning_and_rules_2_refuses_it() {
    for line in [
        "rect steel 0 0 8 8 temp 1,200",
        "gravity 0 1,200",
        "particle 1,200 4",
        "particle 50%+1,200 4",
        "expect temperature 1,200 to 30",
    ] {
        let script = |rules, line: &str| {
            format!("siltbox 1\nscene sand\nrules {rules}\nsize 8 8\n{line}\ntick 1")
        };
        let warned =
            run(script(1, line)).says(0, &["s.silt:5: `1,200` is ambiguous, and is read as 1.2"]);
        let plain = run(script(1, &line.replace(',', ".")));
        assert_eq!((warned.out, warned.err.matches("warning").count()), (plain.out, 1));
        assert_eq!(plain.err, "");
        run(script(2, line)).says(2, &["s.silt:5: `1,200` is ambiguous: write 1200 or 1.2"]);
    }
    run("siltbox 1\nscene spheres\nsize 20 20\nfill 1,200%").says(0, &["is ambiguous"]);
    run("siltbox 1\nscene sand\nexpect temperature 1,200 to 1,300").says(1, &["is ambiguous"]);
    assert_eq!(run("siltbox 1\nscene dungeon\ntitle 1,200").says(0, &[]).err, "");
}

#[test]
fn typographic_quotes_are_read_as_straight_ones() {
    let straight = "siltbox 1\nscene dungeon\nfloor \"A short way\"\nrow \"####\"\nrow \"S..E\"\n\
                    weapon \"Long Sword\" 1 0 damage 2 attack-speed 1\nstart\npress forward\n\
                    tick 15\nexpect weapon \"Long Sword\"";
    let curly = straight.replace(" \"", " “").replace('"', "”");
    assert_eq!(run(curly).says(0, &[]).out, run(straight).says(0, &[]).out);
}

#[test]
fn rules_1_keeps_typographic_quotes_in_a_name_of_one_word_and_warns() {
    let titled = |title| run(format!("siltbox 1\nscene dungeon\ntitle {title}"));
    assert_eq!(titled("“Keep”").says(0, &["part of the name"]).out, titled("\"“Keep”\"").out);
}

#[test]
fn zero_bytes_round_a_recording_do_no_harm() {
    let folder = with_pour();
    let clean = hash(&folder, "pour.silt --record whole.silt");
    let recording = folder.read("whole.silt");
    for (before, after) in [("\0", ""), ("\0\0\0", ""), ("\0\r\n", ""), ("\0", "\0")] {
        folder.write("serial.silt", format!("{before}{recording}{after}"));
        assert_eq!(hash(&folder, "serial.silt"), clean);
        siltbox(&folder, "verify serial.silt").says(0, &[]);
    }
    run([0; 100]).says(2, &["not a script"]);
}
