//! Tells the linker of the memory, and lists the scripts that `SILTBOX_SCRIPTS` names.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rerun-if-env-changed=SILTBOX_SCRIPTS");

    let paths = env::var_os("SILTBOX_SCRIPTS").unwrap_or_default();
    let paths = env::split_paths(&paths).filter(|path| !path.as_os_str().is_empty());
    let list: String = paths.map(|path| format!("include_str!({path:?}),")).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("scripts.rs"), format!("&[{list}]"))
        .expect("OUT_DIR is writable");
}
