//! The firmware for an ST7789 of 240x240, wired as on Waveshare's Pico-LCD-1.3.
//!
//! If the test pattern looks wrong, `GLASS` is what to change.

#![no_std]
#![no_main]

use embedded_graphics::prelude::*;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use siltbox_embedded::Programme;
use siltbox_pico::hal::fugit::HertzU32;
use siltbox_pico::{Glass, Tft, hal};

const GLASS: Glass = Glass {
    size: Size::new(240, 240),
    // The controller has 240x320. It is (0, 80) at 180 degrees, and (80, 0) at 270.
    offset: Point::new(0, 0),
    orientation: Orientation::new().rotate(Rotation::Deg90),
    inversion: ColorInversion::Inverted,
    order: ColorOrder::Rgb,
    // The controller's shortest write cycle is 16 ns. A Pico comes nearest with 50 MHz.
    clock: HertzU32::kHz(62_500),
};

#[hal::entry]
fn main() -> ! {
    siltbox_pico::run(Programme::new(GLASS.layout()), |spare| Tft::connect(spare, ST7789, GLASS))
}
