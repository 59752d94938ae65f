//! Besides its check, this test makes `cargo test` build the binary that `siltbox-tests` drives.

use std::process::Command;

#[test]
fn the_binary_states_its_name_and_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_siltbox")).arg("--version").output().unwrap();
    let expected = format!("siltbox {}", env!("CARGO_PKG_VERSION"));
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), expected);
}
