//! The facts of liquids with momentum and pressure.

mod carrying;
mod rest;
mod vessels;
mod waves;

use super::*;

/// Gravity, in cells a tick squared.
const G: f64 = 0.2;

#[track_caller]
fn tank(width: i32, height: i32, script: &str) -> Tank {
    let size = Size::new(width as u32, height as u32);
    Tank::new(Setup::newest(SceneKind::Sand).with_size(size), script)
}
