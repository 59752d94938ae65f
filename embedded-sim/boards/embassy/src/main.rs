//! Sand as an Embassy task, on a Pico wired as for the ST7789 firmware.
//!
//! Rows go out by DMA, and other tasks run meanwhile: here, one that blinks the LED.

#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_rp::gpio::{Input, Level, Output, Pull};
use embassy_rp::peripherals::{DMA_CH0, SPI1};
use embassy_rp::spi::{self, Async, Phase, Polarity, Spi};
use embassy_rp::{bind_interrupts, dma};
use embassy_time::{Delay, Instant, Timer};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::Builder;
use mipidsi::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, WriteMemoryStart};
use mipidsi::interface::SpiInterface;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use panic_halt as _;
use siltbox_embedded::{Buttons, Layout, Patch, SceneKind, Show, Stage};
use static_cell::ConstStaticCell;

bind_interrupts!(struct Interrupts { DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>; });

const SHOW: Show = Show::newest(SceneKind::Sand, Layout::new::<Rgb565>(240, 240));

static STORAGE: ConstStaticCell<[u64; SHOW.storage_words()]> = ConstStaticCell::new([0; _]);

struct Tft {
    spi: Spi<'static, SPI1, Async>,
    cs: Output<'static>,
    dc: Output<'static>,
}

impl Tft {
    /// The bus as `mipidsi` takes it, for commands.
    fn commands(&mut self) -> impl mipidsi::interface::Interface<Word = u8> {
        let Ok(device) = ExclusiveDevice::new(&mut self.spi, &mut self.cs, Delay);
        SpiInterface::new(device, &mut self.dc, &mut [])
    }

    async fn send(&mut self, patch: Patch<'_>, buffer: &mut [u16]) -> Option<()> {
        let (Point { x, y }, last) = (patch.area().top_left, patch.area().bottom_right()?);
        self.commands().write_command(SetColumnAddress::new(x as u16, last.x as u16)).ok()?;
        self.commands().write_command(SetPageAddress::new(y as u16, last.y as u16)).ok()?;
        self.commands().write_command(WriteMemoryStart).ok()?;
        self.cs.set_low();
        let mut rows = patch.rgb565();
        while let Some(bytes) = rows.read(buffer) {
            self.spi.write(bytes).await.ok()?;
        }
        self.cs.set_high();
        Some(())
    }
}

#[embassy_executor::task]
async fn blink(mut led: Output<'static>) {
    loop {
        led.toggle();
        Timer::after_millis(500).await;
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let chip = embassy_rp::init(Default::default());
    spawner.spawn(blink(Output::new(chip.PIN_25, Level::Low)).expect("it is spawned once"));

    let mut config = spi::Config::default();
    config.frequency = 62_500_000;
    (config.polarity, config.phase) = (Polarity::IdleHigh, Phase::CaptureOnSecondTransition);
    let mut tft = Tft {
        spi: Spi::new_txonly(chip.SPI1, chip.PIN_10, chip.PIN_11, chip.DMA_CH0, Interrupts, config),
        cs: Output::new(chip.PIN_9, Level::High),
        dc: Output::new(chip.PIN_8, Level::Low),
    };
    let mut reset = Output::new(chip.PIN_12, Level::High);
    Builder::new(ST7789, tft.commands())
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .reset_pin(&mut reset)
        .init(&mut Delay)
        .expect("neither the bus nor a pin can fail");
    let _backlight = Output::new(chip.PIN_13, Level::High);
    let next = Input::new(chip.PIN_21, Pull::Up);

    let millis = || Instant::now().as_millis() as u32;
    let mut stage = Stage::new(&SHOW, STORAGE.take()).expect("the storage is the show's size");
    let mut buffer = [0; 240 * 8];
    loop {
        Timer::after_millis(stage.update_delay(millis()).into()).await;
        // Only a script can fail an update.
        let _ = stage.update(millis(), Buttons::NEXT.when(next.is_low()));
        let mut changes = stage.changes().expect("the screen was made for this world");
        // Leaving early makes the next frame a whole one.
        while let Some(patch) = changes.next_patch()
            && tft.send(patch, &mut buffer).await.is_some()
        {}
    }
}
