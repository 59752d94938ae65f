//! Tells the linker of the memory, and turns what `make-uf2` has been told into Rust.

use std::path::PathBuf;
use std::{env, fs};

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let is_rp2040 = env::var("TARGET").is_ok_and(|target| target.starts_with("thumbv6m"));
    let chip = if is_rp2040 { "rp2040" } else { "rp2350" };
    let memory =
        fs::read_to_string(format!("memory/{chip}.x"))? + &fs::read_to_string("memory/shared.x")?;
    fs::write(folder.join("memory.x"), memory)?;
    println!("cargo::rustc-check-cfg=cfg(rp2040, rp2350)");
    println!("cargo::rustc-cfg={chip}");
    println!("cargo::rustc-link-search={}", folder.display());
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rerun-if-changed=memory");

    let paths = setting("SILTBOX_SCRIPTS").unwrap_or_default();
    let paths = env::split_paths(&paths).filter(|path| !path.as_os_str().is_empty());
    let list: String = paths.map(|path| format!("include_str!({path:?}),")).collect();
    let idle = |idle: String| if idle == "never" { "None".into() } else { format!("Some({idle})") };
    let lines = [
        Some(format!("scripts = &[{list}]")),
        setting("SILTBOX_SCENE").map(|scene| format!("start = Some({scene:?})")),
        setting("SILTBOX_TIMER").map(|seconds| format!("timer = {seconds}")),
        setting("SILTBOX_IDLE").map(|seconds| format!("idle_seconds = Some({})", idle(seconds))),
        setting("SILTBOX_RATE").map(|ticks| format!("ticks_per_second = Some({ticks})")),
    ];
    let lines: String = lines.iter().flatten().map(|line| format!("programme.{line};")).collect();
    fs::write(folder.join("settings.rs"), format!("|programme: &mut Programme<'_>| {{{lines}}}"))
}
