//! Generates `docs/reference.md`, and fails if the page says anything else.

use super::*;

const MARK: &str =
    "<!-- From here on, generated: UPDATE=1 cargo test -p siltbox-core reference -->";

#[test]
fn the_reference_in_the_manual_is_what_the_tables_say() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference.md");
    let page = std::fs::read_to_string(path).unwrap().replace('\r', "");
    let reference = Tank::new(setup(2, 1, 1), "").sand().reference().to_string();
    let expected =
        format!("{}{MARK}\n\n{}\n", &page[..page.find(MARK).unwrap()], reference.trim_end());
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert!(page == expected, "docs/reference.md is out of date: {MARK}");
}
