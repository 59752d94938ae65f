//! The `silt` and `sh` blocks of the manual, run in order in one empty folder for each page.

use std::path::Path;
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

/// Returns how many blocks ran.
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
                format!("siltbox run '{name}'")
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

#[cfg(unix)]
#[test]
fn every_script_and_command_in_the_manual_runs() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let crates =
        ["", "core", "tui", "embedded-sim"].map(|name| root().join(name).join("README.md"));
    let pages =
        pages.chain(crates).filter(|path| path.exists() && path.extension() == Some("md".as_ref()));
    assert!(pages.map(|path| run_page(&path)).sum::<usize>() > 0);
}

#[test]
fn a_block_may_be_indented_in_a_list() {
    let page = "a ``` b\n- item\n  ```sh\n  true\n\n    false\n  ```\n```text\n```";
    assert_eq!(blocks(page), [("sh", 3, "true\n\n  false\n".into()), ("text", 8, String::new())]);
}
