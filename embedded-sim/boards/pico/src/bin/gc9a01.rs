//! The firmware for a round GC9A01 of 240x240.
//!
//! If the test pattern looks wrong, `GLASS` is what to change.

#![no_std]
#![no_main]

use embedded_graphics::prelude::*;
use mipidsi::models::GC9A01;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use siltbox_embedded::Programme;
use siltbox_pico::hal::fugit::HertzU32;
use siltbox_pico::{Glass, Tft, hal};

const GLASS: Glass = Glass {
    size: Size::new(240, 240),
    offset: Point::new(0, 0),
    orientation: Orientation::new().rotate(Rotation::Deg0),
    inversion: ColorInversion::Inverted,
    order: ColorOrder::Bgr,
    clock: HertzU32::MHz(50),
};

#[hal::entry]
fn main() -> ! {
    siltbox_pico::run(Programme::new(GLASS.layout().with_round_glass(true)), |spare| {
        Tft::connect(spare, GC9A01, GLASS)
    })
}
