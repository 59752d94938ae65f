//! The files in `tests/frozen`, whose hashes a release gave and every later one must give.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use siltbox_core::replay::Player;
use siltbox_core::{Machine, Storage};
use siltbox_tests::root;

use super::*;

/// The checksum of each folder. If one differs, restore the files: these numbers never change.
const CHECKSUMS: [(&str, u64); 2] =
    [("rules-1", 0xa7f2_f8bc_6b29_2786), ("rules-2", 0x26f1_5be9_baca_3094)];

/// The lines that only a host with files and pictures can carry out.
const NEED_A_HOST: [&str; 5] = ["snapshot", "image", "level", "picture", "elements"];

fn frozen() -> PathBuf {
    root().join("tests/frozen")
}

/// The names of all files under a folder, sorted and with `/` on every system. Hidden files are
/// left out, since file managers and editors make them.
fn names(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        match entry.file_name().into_string().unwrap() {
            name if name.starts_with('.') => {}
            name if entry.path().is_dir() => {
                found.extend(names(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
            }
            name => found.push(name),
        }
    }
    found.sort();
    found
}

fn scripts() -> Vec<PathBuf> {
    let scripts = names(&frozen()).into_iter().filter(|name| name.ends_with(".silt"));
    scripts.map(|name| frozen().join(name)).collect()
}

/// FNV-1a of each file's name, length and bytes. Git may give text files other line ends, so
/// their carriage returns do not count.
fn checksum(folder: &Path) -> u64 {
    let mut stream = Vec::new();
    for name in names(folder) {
        let mut bytes = fs::read(folder.join(&name)).unwrap();
        if !name.ends_with(".snap") && !name.ends_with(".png") {
            bytes.retain(|&byte| byte != b'\r');
        }
        stream.extend(format!("{name}\n{}\n", bytes.len()).bytes().chain(bytes));
    }
    let (basis, prime) = (0xcbf2_9ce4_8422_2325, 0x0100_0000_01b3);
    stream.into_iter().fold(basis, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(prime))
}

#[test]
fn no_frozen_file_has_changed() {
    for (folder, expected) in CHECKSUMS {
        let found = checksum(&frozen().join(folder));
        assert!(found == expected, "restore tests/frozen/{folder}: its checksum is {found:#018x}");
    }
}

#[test]
fn the_frozen_solutions_still_solve_their_challenges() {
    let (folder, solutions) = (Folder::default(), frozen().join("rules-2/challenges"));
    let files = names(&solutions);
    assert_eq!(files.len(), 18);
    for file in files {
        let judge = format!("challenge {} --judge", file.trim_end_matches(".silt"));
        folder.siltbox(&judge).arg(solutions.join(file)).assert().success();
    }
}

#[test]
fn every_file_verifies_on_one_thread() {
    let output = Folder::default().siltbox("verify --threads 1").arg(frozen()).assert().success();
    let total = format!("\n{} passed, 0 failed, 0 unreadable\n", scripts().len());
    assert!(output.get_output().stdout.ends_with(total.as_bytes()));
}

/// One at a time, so that the threads share a world and not the list of files.
#[test]
fn every_file_verifies_on_three_threads() {
    let folder = Folder::default();
    for script in scripts() {
        folder.siltbox("verify --threads 3").arg(script).assert().success();
    }
}

#[test]
fn the_plain_loops_of_the_core_alone_give_the_frozen_hashes() {
    scripts().par_iter().for_each(|path| {
        let script = fs::read_to_string(path).unwrap();
        let mut verbs = script.lines().filter_map(|line| line.split_whitespace().next());
        if verbs.any(|verb| NEED_A_HOST.contains(&verb)) {
            return;
        }
        let mut player = Player::new(&script).unwrap();
        let mut world = player.start(Storage::heap()).unwrap();
        let outcome = (player.run(&mut world, &Machine::PLAIN))
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_eq!(outcome.checks as usize, script.matches("\nexpect ").count());
    });
}
