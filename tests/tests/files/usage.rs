//! The command line itself: its help, its manual page, and flags that are out of place.

use super::*;

/// The commands that `--help` lists.
fn commands(folder: &Folder) -> Vec<String> {
    let help = siltbox(folder, "--help").says(0, &[]).out;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names =
        list.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let names: Vec<_> = names.map(String::from).collect();
    assert!(names.len() >= 12, "{help}");
    names
}

#[test]
fn completions_and_the_manual_page_know_every_command() {
    let folder = Folder::default();
    let commands = commands(&folder);
    for (arguments, before) in [
        ("completions bash", "siltbox,"),
        ("completions zsh", "'"),
        ("completions fish", "-a \""),
        ("man", ".SS siltbox "),
    ] {
        let text = siltbox(&folder, arguments).says(0, &[]).out;
        for command in &commands {
            assert!(text.contains(&format!("{before}{command}")), "{arguments} lacks {command}");
        }
    }
}

#[test]
fn the_help_of_every_command_has_examples_with_flags_that_it_lists() {
    let folder = Folder::default();
    for command in commands(&folder) {
        let help = siltbox(&folder, &format!("{command} --help")).says(0, &[]).out;
        let (flags, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        assert!(examples.contains(&format!("  siltbox {command}")), "{help}");
        for flag in examples.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(flags.contains(flag), "{command} has no {flag}");
        }
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let folder = with_pour();
    for (arguments, reason) in [
        ("--seed 3 run pour.silt", "--seed cannot stand before `run`"),
        ("--threads 1 verify pour.silt", "--threads cannot stand before `verify`"),
        ("run pour.silt --scale 3", "--png"),
        ("run pour.silt --png a.png --fps 10", "--gif"),
        ("diff pour.silt pour.silt --view velocity", "--png"),
        ("sand --autopilot", "ocean and the dungeon"),
        ("pour.silt", "`replay` shows it"),
    ] {
        siltbox(&folder, arguments).says(2, &["error: ", reason]);
    }
}
