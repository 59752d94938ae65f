//! Sand of 64x32 cells on an STM32F103C8 ("Blue Pill") with an SSD1306 on PB6 (SCL) and PB7 (SDA).
//!
//! The flash has no room for the script reader and the tools, so this drives a `World` and a
//! `Screen` itself. Buttons go from PA0 to PA3 to ground: left, right, next element and next
//! preset.

#![no_std]
#![no_main]

mod round;

use embedded_graphics::pixelcolor::BinaryColor;
use panic_halt as _;
use siltbox_core::render::View;
use siltbox_core::{Capacity, Machine, SceneKind, Setup, Size, Storage, World};
use siltbox_embedded::{Layout, Patch, Screen};
use ssd1306::command::AddrMode;
use ssd1306::prelude::*;
use ssd1306::{I2CDisplayInterface, Ssd1306};
use static_cell::ConstStaticCell;
use stm32f1xx_hal::i2c::{DutyCycle, Mode};
use stm32f1xx_hal::prelude::*;
use stm32f1xx_hal::{pac, rcc};

use crate::round::Round;

/// At this scale, and without a bar, each patch lies in one of the panel's pages of eight rows.
const PANEL: Layout = Layout::new::<BinaryColor>(128, 64).with_scale(2).with_status_bar(false);
const SIZE: Size = PANEL.picture();
const SETUP: Setup = Setup::new(SceneKind::Sand).with_size(SIZE);

/// The bus carries about 30 frames a second, and a second has 60 ticks.
const FRAME_RATE: u32 = 30;
const TICKS_PER_FRAME: u32 = 2;

static CELLS: ConstStaticCell<[u64; World::storage_words(&SETUP, &Capacity::NONE)]> =
    ConstStaticCell::new([0; _]);
static BAND: ConstStaticCell<[u64; Screen::storage_words(&SETUP, &PANEL, &Capacity::NONE)]> =
    ConstStaticCell::new([0; _]);

/// Sends a patch as the controller stores it: a byte for each column, with its top row lowest.
#[inline(never)]
fn send<M>(
    patch: Patch<'_>,
    display: &mut Ssd1306<impl WriteOnlyDataCommand, DisplaySize128x64, M>,
) -> Option<()> {
    let (area, mut page) = (patch.area(), [0; 128]);
    let (x, y, width) = (area.top_left.x as u8, area.top_left.y as u8, area.size.width as usize);
    for (index, color) in patch.colors::<BinaryColor>().enumerate() {
        page[index % width] |= u8::from(color.is_on()) << (index / width);
    }
    display.set_draw_area((x, y), (x + width as u8, y + 8)).ok()?;
    display.draw(&page[..width]).ok()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = pac::Peripherals::take().expect("the firmware starts once");
    let clocks = rcc::Config::hse(8.MHz()).sysclk(72.MHz()).pclk1(36.MHz());
    let mut rcc = chip.RCC.freeze(clocks, &mut chip.FLASH.constrain().acr);
    let (mut a, b) = (chip.GPIOA.split(&mut rcc), chip.GPIOB.split(&mut rcc));
    let buttons = [
        a.pa0.into_pull_up_input(&mut a.crl).erase(),
        a.pa1.into_pull_up_input(&mut a.crl).erase(),
        a.pa2.into_pull_up_input(&mut a.crl).erase(),
        a.pa3.into_pull_up_input(&mut a.crl).erase(),
    ];

    // The bus's time-outs, in microseconds, are counted in the processor's cycles.
    let mut core = cortex_m::Peripherals::take().expect("the firmware starts once");
    core.DCB.enable_trace();
    core.DWT.enable_cycle_counter();
    let mode = Mode::Fast { frequency: 400.kHz(), duty_cycle: DutyCycle::Ratio2to1 };
    let bus = chip.I2C1.blocking_i2c((b.pb6, b.pb7), mode, &mut rcc, 1000, 10, 1000, 1000);
    let mut display =
        Ssd1306::new(I2CDisplayInterface::new(bus), DisplaySize128x64, DisplayRotation::Rotate0);
    while display.init_with_addr_mode(AddrMode::Horizontal).is_err() {}

    let mut timer = core.SYST.counter_hz(&rcc.clocks);
    timer.start(FRAME_RATE.Hz()).expect("a frame is within the timer's reach");

    // Borrowed where they lie, since a move would take their size of stack again.
    let Ok(world) = &mut World::new(SETUP, Storage::borrowed(CELLS.take(), Capacity::NONE)) else {
        unreachable!()
    };
    let Ok(screen) = &mut Screen::new(&SETUP, PANEL, Capacity::NONE, BAND.take()) else {
        unreachable!()
    };
    let (view, mut round) = (View::new(world, SIZE), Round::new(world));
    loop {
        round.frame(buttons.each_ref().map(|pin| pin.is_low()), world);
        (0..TICKS_PER_FRAME).for_each(|_| world.tick(&Machine::SERIAL));
        if let Ok(changes) = &mut screen.changes(world, &view) {
            // Leaving early makes the next frame a whole one.
            while let Some(patch) = changes.next_patch()
                && send(patch, &mut display).is_some()
            {}
        }
        while timer.wait().is_err() {}
    }
}
