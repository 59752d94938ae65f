//! Computes the look-up tables. `libm` gives the same bits on every build host.

use std::f64::consts::FRAC_PI_2;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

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
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(file), text).expect("OUT_DIR is writable");
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    table("sine.rs", "SINE", "u32", 258, |i| libm::sin(i / 256.0 * FRAC_PI_2) * 65536.0);
    table("decode.rs", "DECODE", "u16", 256, |i| libm::pow(i / 255.0, 2.2) * 4096.0);
    table("film.rs", "FILM", "u8", 2048, |i| {
        let light = if i < 1024.0 { i } else { (i - 1024.0) * 32.0 + 16.0 };
        libm::pow(aces(light / 4096.0), 1.0 / 2.2) * 255.0
    });
}
