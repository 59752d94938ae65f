//! Sand on an ESP32-C3 with an ST7735 of 160x128, drawn through the driver's `DrawTarget`.
//!
//! SCK is GPIO6, MOSI GPIO7, CS GPIO10, DC GPIO4 and RESET GPIO5. The BOOT button (GPIO9) loads
//! the next preset.

#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::Rgb565;
use embedded_hal_bus::spi::ExclusiveDevice;
use esp_hal::clock::CpuClock;
use esp_hal::gpio::{Input, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::spi::master::{Config, Spi};
use esp_hal::time::{Instant, Rate};
use mipidsi::Builder;
use mipidsi::interface::SpiInterface;
use mipidsi::models::ST7735s;
use mipidsi::options::{Orientation, Rotation};
use panic_halt as _;
use siltbox_embedded::{Buttons, Layout, SceneKind, Show, Stage};
use static_cell::ConstStaticCell;

esp_bootloader_esp_idf::esp_app_desc!();

/// `mipidsi` takes the controller to have 132x162 pixels. This is for modules whose protective film
/// has a red or a black tab. Those with a green one need (2, 1).
const OFFSET: (u16, u16) = (4, 0);

const PANEL: Layout = Layout::new::<Rgb565>(160, 128).with_scale(2);
const SHOW: Show = Show::newest(SceneKind::Sand, PANEL).with_ticks_per_frame(2);

static STORAGE: ConstStaticCell<[u64; SHOW.storage_words()]> = ConstStaticCell::new([0; _]);

/// Waits by the system timer.
struct Delay;

impl embedded_hal::delay::DelayNs for Delay {
    fn delay_ns(&mut self, nanos: u32) {
        let start = Instant::now();
        while start.elapsed().as_micros() <= u64::from(nanos / 1000) {}
    }
}

fn millis() -> u32 {
    Instant::now().duration_since_epoch().as_millis() as u32
}

#[esp_hal::main]
fn main() -> ! {
    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
    let button = Input::new(chip.GPIO9, InputConfig::default().with_pull(Pull::Up));
    let cs = Output::new(chip.GPIO10, Level::High, OutputConfig::default());
    let dc = Output::new(chip.GPIO4, Level::Low, OutputConfig::default());
    let reset = Output::new(chip.GPIO5, Level::High, OutputConfig::default());

    // The controller's shortest write cycle is 66 ns.
    let config = Config::default().with_frequency(Rate::from_khz(13_333));
    let spi = Spi::new(chip.SPI2, config).expect("the clock is within reach");
    let Ok(device) =
        ExclusiveDevice::new(spi.with_sck(chip.GPIO6).with_mosi(chip.GPIO7), cs, Delay);
    let mut buffer = [0; 512];
    let mut display = Builder::new(ST7735s, SpiInterface::new(device, dc, &mut buffer))
        .display_size(128, 160)
        .display_offset(OFFSET.0, OFFSET.1)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .reset_pin(reset)
        .init(&mut Delay)
        .expect("the size fits the controller");

    let mut stage = Stage::new(&SHOW, STORAGE.take()).expect("the storage is the show's size");
    loop {
        while stage.update_delay(millis()) > 0 {}
        // Only a script can fail an update, and the next frame repairs one that was not drawn.
        let _ = stage.update(millis(), Buttons::NEXT.when(button.is_low()));
        let _ = stage.draw(&mut display);
    }
}
