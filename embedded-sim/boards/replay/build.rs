//! Tells the linker of the memory of the machines that QEMU emulates.

use std::path::Path;
use std::{env, fs};

/// `-M mps2-an385`, with its larger RAM.
const ARM: &str =
    "MEMORY { FLASH : ORIGIN = 0, LENGTH = 4M  RAM : ORIGIN = 0x21000000, LENGTH = 16M }";

/// `-M virt`.
const RISCV: &str = r#"
MEMORY { RAM : ORIGIN = 0x80000000, LENGTH = 16M }
REGION_ALIAS("REGION_TEXT", RAM); REGION_ALIAS("REGION_RODATA", RAM);
REGION_ALIAS("REGION_DATA", RAM); REGION_ALIAS("REGION_BSS", RAM);
REGION_ALIAS("REGION_HEAP", RAM); REGION_ALIAS("REGION_STACK", RAM);"#;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).expect("cargo sets it");
    if variable("CARGO_CFG_TARGET_OS") != "none" {
        return;
    }
    let (folder, is_arm) = (variable("OUT_DIR"), variable("CARGO_CFG_TARGET_ARCH") == "arm");
    fs::write(Path::new(&folder).join("memory.x"), if is_arm { ARM } else { RISCV })
        .expect("OUT_DIR is writable");
    println!("cargo::rustc-link-search={folder}");
    // The linker script of cortex-m-rt includes memory.x itself.
    if !is_arm {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
}
