//! Computes the look-up tables, and compiles the built-in elements of rules 2. `libm` gives the
//! same bits on every build host.

#![allow(dead_code, unused_imports, missing_docs, reason = "it uses little of what it borrows")]

// The parts of the crate that read the language of elements, under the same paths.
#[macro_use]
#[path = "src/error.rs"]
mod error;
#[path = "src/math"]
mod math {
    mod color;
    mod decimal;
    mod rounding;
    mod size;

    pub(crate) use {color::Rgb, decimal::Decimal, rounding::*, size::Size};
}
#[cfg(all(feature = "sand", feature = "rules-2"))]
#[path = "build/sand.rs"]
mod sand;
#[path = "src/sentence.rs"]
mod sentence;
#[path = "src/text/mod.rs"]
mod text;

#[cfg(all(feature = "sand", feature = "rules-2"))]
#[path = "build/elements.rs"]
mod elements;

use std::f64::consts::FRAC_PI_2;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use error::{Error, ErrorKind};
use math::{Rgb, Size};

/// Narkowicz's fit of the ACES film curve.
fn aces(x: f64) -> f64 {
    (x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)).clamp(0.0, 1.0)
}

fn table(file: &str, name: &str, of: &str, len: u32, value: impl Fn(f64) -> f64) {
    let mut text = format!("static {name}: [{of}; {len}] = [");
    for index in 0..len {
        write!(text, "{},", libm::round(value(index.into()))).expect("a string takes any text");
    }
    text.push_str("];\n");
    emit(file, &text);
}

fn emit(file: &str, text: &str) {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(file), text).expect("OUT_DIR is writable");
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    emit("elements.rs", &elements::tables());
    table("sine.rs", "SINE", "u32", 258, |i| libm::sin(i / 256.0 * FRAC_PI_2) * 65536.0);
    table("decode.rs", "DECODE", "u16", 256, |i| libm::pow(i / 255.0, 2.2) * 4096.0);
    table("film.rs", "FILM", "u8", 2048, |i| {
        let light = if i < 1024.0 { i } else { (i - 1024.0) * 32.0 + 16.0 };
        libm::pow(aces(light / 4096.0), 1.0 / 2.2) * 255.0
    });
}
