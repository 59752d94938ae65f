//! The firmware for an ILI9341 of 320x240 with an XPT2046 touch controller: a sandbox for a finger.
//!
//! The screen is wired as the ST7789 is. T_CLK is GP2, T_DIN GP3, T_DO GP4 and T_CS GP5. If the test
//! pattern looks wrong, `GLASS` is what to change, and `EDGES` if its dots miss the finger.

#![no_std]
#![no_main]

mod xpt2046;

use embedded_graphics::prelude::*;
use embedded_hal::digital::{OutputPin, PinState};
use embedded_hal::spi::{MODE_0, SpiBus};
use mipidsi::models::ILI9341Rgb565;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use siltbox_embedded::{Error, Programme, Stage};
use siltbox_pico::hal::fugit::HertzU32;
use siltbox_pico::hal::gpio::{FunctionSpi, PullDown};
use siltbox_pico::{Card, Glass, Panel, Spare, Tft, hal};

use crate::xpt2046::{Edges, Xpt2046};

const GLASS: Glass = Glass {
    size: Size::new(320, 240),
    offset: Point::new(0, 0),
    orientation: Orientation::new().rotate(Rotation::Deg90).flip_vertical(),
    inversion: ColorInversion::Normal,
    order: ColorOrder::Bgr,
    // The controller is rated for this. Most modules take 40 MHz, and then have four times the frames.
    clock: HertzU32::MHz(10),
};

/// Swap the two numbers of an axis that runs backward.
const EDGES: Edges =
    Edges { are_swapped: false, left_and_right: [3850, 300], top_and_bottom: [3800, 250] };

/// Slow enough for the film to settle. The controller takes 2 MHz.
const TOUCH_CLOCK: HertzU32 = HertzU32::MHz(1);

struct TouchScreen<B, C> {
    tft: Tft,
    film: Xpt2046<B, C>,
}

fn connect(mut spare: Spare<'_>) -> impl Panel + use<> {
    let free = "nothing else has them";
    let ((clock, input), (output, select)) =
        spare.gp2_and_gp3.take().zip(spare.gp4_and_gp5.take()).expect(free);
    // Without a controller, its line then reads as no touch.
    let output = output.reconfigure::<FunctionSpi, PullDown>();
    let pins = (input.into_function::<FunctionSpi>(), output, clock.into_function::<FunctionSpi>());
    let bus = hal::Spi::<_, _, _, 8>::new(spare.other_spi.take().expect(free), pins);
    let bus = bus.init(&mut spare.resets, spare.clock, TOUCH_CLOCK, MODE_0);
    let film =
        Xpt2046::new(bus, select.into_push_pull_output_in_state(PinState::High), EDGES, GLASS.size);
    TouchScreen { tft: Tft::connect(spare, ILI9341Rgb565, GLASS), film }
}

impl<B: SpiBus, C: OutputPin> Panel for TouchScreen<B, C> {
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        self.tft.show(stage)
    }

    fn card(&mut self, card: Card<'_>) -> bool {
        self.tft.card(card)
    }

    fn touch(&mut self) -> Option<Point> {
        self.film.touch()
    }
}

#[hal::entry]
fn main() -> ! {
    siltbox_pico::run(Programme::new(GLASS.layout().with_palette(true)), connect)
}
