//! Sand of 64x32 cells on an STM32F103C8 ("Blue Pill") with an SSD1306 on PB6 (SCL) and PB7 (SDA).
//!
//! Buttons go from PA0 to PA7 to ground: up, down, left, right, pen, tool, view and next.

#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use panic_halt as _;
use siltbox_embedded::{Buttons, Layout, SceneKind, Show, Stage};
use ssd1306::prelude::*;
use ssd1306::{I2CDisplayInterface, Ssd1306};
use static_cell::ConstStaticCell;
use stm32f1xx_hal::i2c::Mode;
use stm32f1xx_hal::prelude::*;
use stm32f1xx_hal::{pac, rcc};

const PANEL: Layout = Layout::new::<BinaryColor>(128, 64).with_scale(2);
const SHOW: Show = Show::new(SceneKind::Sand, PANEL).with_ticks_per_frame(3);

static STORAGE: ConstStaticCell<[u64; SHOW.storage_words()]> = ConstStaticCell::new([0; _]);

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = pac::Peripherals::take().expect("the firmware starts once");
    let clocks = rcc::Config::hse(8.MHz()).sysclk(72.MHz()).pclk1(36.MHz());
    let mut rcc = chip.RCC.freeze(clocks, &mut chip.FLASH.constrain().acr);
    let (mut a, b) = (chip.GPIOA.split(&mut rcc), chip.GPIOB.split(&mut rcc));
    let wires = [
        (Buttons::UP, a.pa0.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::DOWN, a.pa1.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::LEFT, a.pa2.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::RIGHT, a.pa3.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::PEN, a.pa4.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::TOOL, a.pa5.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::VIEW, a.pa6.into_pull_up_input(&mut a.crl).erase()),
        (Buttons::NEXT, a.pa7.into_pull_up_input(&mut a.crl).erase()),
    ];

    // The bus's time-outs, in microseconds, are counted in the processor's cycles.
    let mut core = cortex_m::Peripherals::take().expect("the firmware starts once");
    core.DCB.enable_trace();
    core.DWT.enable_cycle_counter();
    let mode =
        Mode::Fast { frequency: 400.kHz(), duty_cycle: stm32f1xx_hal::i2c::DutyCycle::Ratio2to1 };
    let bus = chip.I2C1.blocking_i2c((b.pb6, b.pb7), mode, &mut rcc, 1000, 10, 1000, 1000);
    let display =
        Ssd1306::new(I2CDisplayInterface::new(bus), DisplaySize128x64, DisplayRotation::Rotate0);
    let mut display = display.into_buffered_graphics_mode();
    while display.init().is_err() {}

    // A counter of 16 bits at 2 kHz, the slowest that 72 MHz divides down to evenly.
    let mut counter = chip.TIM2.counter::<2000>(&mut rcc);
    counter.start(30.secs()).expect("30 seconds fit in 16 bits");
    let (mut halves, mut last) = (0_u64, 0);
    let mut millis = || {
        let count = counter.now().ticks();
        halves += u64::from((count + 60_000 - last) % 60_000);
        last = count;
        (halves / 2) as u32
    };

    let Ok(stage) = &mut Stage::new(&SHOW, STORAGE.take()) else { panic!() };
    loop {
        while stage.wait(millis()) > 0 {}
        let down =
            wires.iter().fold(Buttons::NONE, |all, (button, pin)| all | button.when(pin.is_low()));
        // Only a script can fail an update.
        let _ = stage.update(millis(), down);
        if stage.draw(&mut display).is_err() || display.flush().is_err() {
            stage.forget();
        }
    }
}
