//! The firmware for an hourglass of two MAX7219 modules of 8x8, which stand corner to corner.

#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use siltbox_embedded::siltbox_core::play::Glass;
use siltbox_embedded::{Layout, Matrix, Programme, Rotation, Wiring};
use siltbox_pico::{Leds, Max7219, hal};
use static_cell::ConstStaticCell;

/// The module that the Pico is wired to comes first. Turn each until the test pattern is whole.
const MODULES: [(Point, Rotation); 2] =
    [(Point::new(0, 0), Rotation::Deg0), (Point::new(8, 8), Rotation::Deg0)];
const WIRING: Wiring = Wiring::rows(8, 8).with_tiles(&MODULES);

static MATRIX: ConstStaticCell<Matrix<{ WIRING.area() }>> =
    ConstStaticCell::new(Matrix::new(WIRING));

#[hal::entry]
fn main() -> ! {
    let layout = Layout::new::<BinaryColor>(WIRING.size().width, WIRING.size().height);
    let mut programme = Programme::new(layout.with_leds(true));
    programme.glass = Some(Glass::Diamonds);
    siltbox_pico::run(programme, |spare| Leds {
        matrix: MATRIX.take(),
        driver: Max7219::<{ MODULES.len() }>::connect(spare),
    })
}
