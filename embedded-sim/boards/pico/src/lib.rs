//! What the Pico's firmware is, whatever its panel: it starts the chip, and plays a round of shows.
//!
//! Each program in `bin` is one kind of panel. All of them build for the Pico 2 as well.

#![no_std]

mod accelerometer;
mod board;
mod chip;
mod guard;
mod i2c;
mod keypad;
mod leds;
mod max7219;
mod memory;
mod panel;
#[cfg(rp2040)]
mod routines;
mod tft;
mod wiring;

pub use board::run;
pub use chip::{Timer, hal};
pub use i2c::{Bus, freed_clock};
pub use leds::{Driver, Leds};
pub use max7219::Max7219;
pub use panel::{Card, Panel};
pub use tft::{Glass, Tft};
pub use wiring::Spare;
