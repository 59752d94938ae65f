//! The firmware for a matrix of 16x16 WS2812, whose DIN is GP11.

#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::Rgb888;
use embedded_hal::delay::DelayNs;
use siltbox_embedded::{Layout, Matrix, Programme, Wiring};
use siltbox_pico::hal::gpio::FunctionPio0;
use siltbox_pico::hal::pac::PIO0;
use siltbox_pico::hal::pio::{Buffers, PIOBuilder, PIOExt, PinDir, SM0, ShiftDirection, Tx};
use siltbox_pico::{Driver, Leds, Spare, Timer, hal};
use static_cell::ConstStaticCell;

/// Change it until the test pattern is whole.
const WIRING: Wiring = Wiring::rows(16, 16).serpentine();

/// The level of white, out of 255.
const BRIGHTNESS: u8 = 64;

/// In mA: for all the light, and for one channel at its brightest. The LEDs take about 200 more while
/// they are dark, so this is what a USB port has left.
const SUPPLY: u32 = 200;
const CHANNEL: u32 = 20;

/// The state machine takes a step in 100 ns.
const STEP_HZ: u32 = 10_000_000;

/// Its queue empties, and then the LEDs need 280 µs of silence to show what they have.
const PAUSE_MICROS: u32 = 9 * 32 + 300;

static MATRIX: ConstStaticCell<Matrix<{ WIRING.area() }>> = ConstStaticCell::new(
    Matrix::new(WIRING).with_brightness(BRIGHTNESS).with_power(SUPPLY, CHANNEL),
);

struct Chain {
    queue: Tx<(PIO0, SM0)>,
    timer: Timer,
}

fn connect(mut spare: Spare<'_>) -> Chain {
    // A 0 is high for 300 ns and a 1 for 700, out of 1300. That suits the old LEDs and the new.
    let program = pio::pio_asm!(
        ".side_set 1 opt",
        "out x, 1       side 0 [5]",
        "nop            side 1 [2]",
        "mov pins, x           [3]",
    );
    let pin = spare.mosi.into_function::<FunctionPio0>().id().num;
    let (mut pio, machine, ..) = spare.pio.split(&mut spare.resets);
    let program = pio.install(&program.program).expect("it is the only program");
    let (mut machine, _, queue) = PIOBuilder::from_installed_program(program)
        .side_set_pin_base(pin)
        .out_pins(pin, 1)
        .out_shift_direction(ShiftDirection::Left)
        .autopull(true)
        .pull_threshold(24)
        .buffers(Buffers::OnlyTx)
        .clock_divisor_fixed_point((spare.clock.to_Hz() / STEP_HZ) as u16, 0)
        .build(machine);
    machine.set_pindirs([(pin, PinDir::Output)]);
    machine.start();
    Chain { queue, timer: spare.timer }
}

impl Driver for Chain {
    fn send(&mut self, levels: impl Iterator<Item = [u8; 3]>) {
        for [r, g, b] in levels {
            while !self.queue.write(u32::from_be_bytes([g, r, b, 0])) {}
        }
        self.timer.delay_us(PAUSE_MICROS);
    }
}

#[hal::entry]
fn main() -> ! {
    let layout = Layout::new::<Rgb888>(WIRING.size().width, WIRING.size().height).with_leds(true);
    siltbox_pico::run(Programme::new(layout), |spare| Leds {
        matrix: MATRIX.take(),
        driver: connect(spare),
    })
}
