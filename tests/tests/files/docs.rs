//! The manual against the product: its scripts and commands, its links and its pictures.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use siltbox_tests::{binary, root};

use super::*;

/// The language, the first line and the text of each fenced block.
fn blocks(page: &str) -> Vec<(&str, usize, String)> {
    let (mut lines, mut blocks) = ((1..).zip(page.lines()), Vec::new());
    while let Some((number, line)) = lines.next() {
        if let Some((indent, language)) =
            line.split_once("```").filter(|(a, _)| a.trim().is_empty())
        {
            let body = lines.by_ref().map(|(_, line)| line.strip_prefix(indent).unwrap_or(line));
            let body = body.take_while(|line| line.trim() != "```").flat_map(|line| [line, "\n"]);
            blocks.push((language.trim(), number, body.collect()));
        }
    }
    blocks
}

/// Runs the `silt` and `sh` blocks in order in an empty folder, and returns how many there are.
fn run_page(path: &Path) -> usize {
    let (page, folder) = (fs::read_to_string(path).unwrap(), Folder::default());
    let binaries = binary("siltbox").parent().unwrap().to_owned();
    let search = env::var_os("PATH").unwrap_or_default();
    let search = env::join_paths([binaries].into_iter().chain(env::split_paths(&search))).unwrap();
    let mut count = 0;
    for (language, line, text) in blocks(&page) {
        let commands = match language {
            "silt" => {
                let name = text.lines().next().and_then(|line| line.strip_prefix("# "));
                let name = name.filter(|name| name.ends_with(".silt")).unwrap_or(".block");
                folder.write(name, &text);
                let is_pack = !text.lines().any(|line| line.starts_with("siltbox "));
                format!("siltbox {} '{name}'", if is_pack { "elements" } else { "run" })
            }
            "sh" => text,
            _ => continue,
        };
        let mut shell = Command::new("sh");
        shell.args(["-ec", &commands]).current_dir(folder.path("")).env("PATH", &search);
        shell.env("HOME", folder.path("")).env("XDG_STATE_HOME", folder.path(".state"));
        let output = shell.timeout(std::time::Duration::from_secs(300)).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}:{line}: {errors}", path.display());
        count += 1;
    }
    count
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}

fn pages() -> Vec<PathBuf> {
    ["", "docs", "core", "tui", "embedded-sim"].map(|folder| files_in(folder, "md")).concat()
}

#[cfg(unix)]
#[test]
fn every_script_and_command_in_the_manual_runs() {
    assert!(pages().iter().map(|path| run_page(path)).sum::<usize>() > 0);
}

/// Those in running text, and those that need a terminal, a host or a user's files. clap reads all
/// that comes before `--help`.
#[test]
fn every_other_command_in_the_manual_is_understood() {
    let (folder, mut count) = (Folder::default(), 0);
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let unrun = blocks(&page)
            .into_iter()
            .filter(|block| ["console", "text", "yaml"].contains(&block.0));
        let unrun: String =
            unrun.map(|block| block.2.replace("${{ matrix.shard }}", "1")).collect();
        let spans = page.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
        for line in unrun.lines().chain(spans).filter(|line| !line.contains("cargo ")) {
            let words = line
                .split_whitespace()
                .skip_while(|word| word.rsplit('/').next() != Some("siltbox"));
            let words: Vec<_> =
                words.skip(1).take_while(|word| !["#", "|", ">"].contains(word)).collect();
            // A script starts with `siltbox N`.
            if words.first().is_some_and(|word| word.len() > 1) {
                let ran = siltbox(&folder, &format!("{} --help", words.join(" ")));
                // A sentence may name a flag without its value.
                let is_understood = ran.status == 0 || ran.err.contains("a value is required");
                assert!(is_understood, "{}: {line}: {}", path.display(), ran.err);
                count += 1;
            }
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_its_heading() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let has_anchor = |line: &str| {
                let heading = line.trim_start_matches('#').trim().replace(' ', "-");
                line.starts_with('#') && heading.eq_ignore_ascii_case(anchor)
            };
            let is_found =
                anchor.is_empty() || fs::read_to_string(target).unwrap().lines().any(has_anchor);
            assert!(is_found, "{}: {link}", path.display());
        }
    }
}

/// Each script starts with the command that makes its picture.
#[test]
fn every_picture_in_the_manual_is_made_by_its_script() {
    let scripts = files_in("docs/pictures", "silt");
    for path in &scripts {
        let (script, folder) = (fs::read_to_string(path).unwrap(), Folder::default());
        let command = script.lines().next().unwrap().strip_prefix("# siltbox ").unwrap();
        let words: Vec<_> = command.split(' ').collect();
        let ["run", name, _, picture, ..] = words[..] else { panic!("{command}") };
        siltbox(folder.write(name, &script), command).says(0, &[]);
        let [made, kept] = [folder.path(picture), path.with_file_name(picture)];
        assert_eq!(image::image_dimensions(made).unwrap(), image::image_dimensions(kept).unwrap());
    }
    assert_eq!(2 * scripts.len(), fs::read_dir(root().join("docs/pictures")).unwrap().count());
}

#[test]
fn a_block_may_be_indented_in_a_list() {
    let page = "a ``` b\n- item\n  ```sh\n  true\n\n    false\n  ```\n```text\n```";
    assert_eq!(blocks(page), [("sh", 3, "true\n\n  false\n".into()), ("text", 8, String::new())]);
}
