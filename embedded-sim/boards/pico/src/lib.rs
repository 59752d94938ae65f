//! What the Pico's firmware is, whatever its panel: the pins, and the round of shows.
//!
//! The scripts that were built in come first, then the five scenes. They take turns in one piece
//! of storage.

#![no_std]

mod accelerometer;
mod keypad;
mod routines;

use core::fmt::{Display, Write};

use embedded_graphics::draw_target::DrawTarget;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use panic_halt as _;
use rp2040_hal::clocks::init_clocks_and_plls;
use rp2040_hal::fugit::{HertzU32, RateExtU32};
use rp2040_hal::gpio::bank0::{
    Gpio0, Gpio1, Gpio4, Gpio5, Gpio8, Gpio9, Gpio10, Gpio11, Gpio12, Gpio13, Gpio22,
};
use rp2040_hal::gpio::{FunctionNull, FunctionSioOutput, FunctionUart, Pin, Pins, PullDown};
use rp2040_hal::uart::{DataBits, Enabled, StopBits, UartConfig, UartPeripheral};
use rp2040_hal::{Clock, I2C, Sio, Timer, Watchdog, pac};
use siltbox_embedded::{Buttons, Error, Ink, Layout, SceneKind, Show, Stage};

use crate::accelerometer::Accelerometer;
use crate::keypad::Keypad;

/// Sets up the flash chip. The boot ROM looks for it at the start of flash.
#[allow(unsafe_code, reason = "nothing else is in this section")]
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const SCRIPTS: &[&str] = include!(concat!(env!("OUT_DIR"), "/scripts.rs"));

const CRYSTAL_HZ: u32 = 12_000_000;
const BAUD: u32 = 115_200;

/// 208 of the 264 KB. The rest is for the panel's buffers and the stack.
const WORDS: usize = 208 * 1024 / size_of::<u64>();

/// The milliseconds that an error stays on the panel.
const ERROR_MILLIS: u32 = 8000;

/// A display, as the round of shows needs it.
pub trait Panel {
    const LAYOUT: Layout;

    /// Sends what has changed. What a failure leaves wrong, the next frame repairs.
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error>;

    /// Draws a still picture.
    fn card(&mut self, card: Card<'_>);
}

/// A still picture.
#[derive(Clone, Copy)]
pub enum Card<'c> {
    TestPattern,
    Message(&'c dyn Display),
}

impl Card<'_> {
    pub fn draw<D: DrawTarget<Color: Ink>>(self, display: &mut D) -> Result<(), D::Error> {
        match self {
            Self::TestPattern => siltbox_embedded::draw_test_pattern(display),
            Self::Message(text) => siltbox_embedded::draw_message(display, text),
        }
    }
}

type Unused<Id> = Pin<Id, FunctionNull, PullDown>;

/// What is left for a panel: one bus of each kind, and their pins.
pub struct Spare {
    pub resets: pac::RESETS,
    pub timer: Timer,
    /// The clock of the processor and of its buses.
    pub clock: HertzU32,
    pub i2c: pac::I2C0,
    pub sda: Unused<Gpio4>,
    pub scl: Unused<Gpio5>,
    pub spi: pac::SPI1,
    pub dma: pac::DMA,
    pub dc: Unused<Gpio8>,
    pub cs: Unused<Gpio9>,
    pub sck: Unused<Gpio10>,
    pub mosi: Unused<Gpio11>,
    pub reset: Unused<Gpio12>,
    pub backlight: Unused<Gpio13>,
}

type SerialPins = (Pin<Gpio0, FunctionUart, PullDown>, Pin<Gpio1, FunctionUart, PullDown>);

/// All but the panel and the serial port.
struct Board {
    timer: Timer,
    keypad: Keypad,
    accelerometer: Option<Accelerometer<accelerometer::Bus>>,
    /// High while a frame is computed, for an oscilloscope or an emulator.
    busy: Pin<Gpio22, FunctionSioOutput, PullDown>,
}

/// Starts the chip, and plays for ever on the panel that `connect` makes.
pub fn run<P: Panel>(connect: impl FnOnce(Spare) -> P) -> ! {
    const { assert!(all_scenes_fit(P::LAYOUT), "a scene needs more storage than there is") };
    let (mut board, mut serial, spare) = start();
    let mut panel = connect(spare);
    let held = board.keypad.read();
    let recording = held == Buttons::PEN;
    if held != Buttons::empty() && !recording {
        panel.card(Card::TestPattern);
        board.wait_for_press();
    }
    let words = storage();
    loop {
        let scripts = SCRIPTS.iter().map(|script| Show::script(script, P::LAYOUT));
        let scenes = SceneKind::ALL.iter().map(|&scene| Ok(Show::newest(scene, P::LAYOUT)));
        for show in scripts.chain(scenes) {
            let tape = recording.then_some(&mut serial as &mut dyn Write);
            if let Err(error) = show.and_then(|show| board.play(&show, words, tape, &mut panel)) {
                panel.card(Card::Message(&error));
                board.timer.delay_ms(ERROR_MILLIS);
            }
        }
    }
}

const fn all_scenes_fit(layout: Layout) -> bool {
    let mut scenes = SceneKind::ALL;
    while let [scene, rest @ ..] = scenes {
        if Show::newest(*scene, layout).storage_words() > WORDS {
            return false;
        }
        scenes = rest;
    }
    true
}

#[allow(
    unsafe_code,
    reason = "a safe cell would build the array on the stack, or copy it from flash"
)]
fn storage() -> &'static mut [u64] {
    static mut STORAGE: [u64; WORDS] = [0; WORDS];
    let words = &raw mut STORAGE;
    // SAFETY: only `run` calls this, after it has taken the peripherals, which succeeds once.
    unsafe { &mut *words }
}

fn start() -> (Board, UartPeripheral<Enabled, pac::UART0, SerialPins>, Spare) {
    let chip = pac::Peripherals::take().expect("the firmware starts once");
    let (mut resets, mut watchdog) = (chip.RESETS, Watchdog::new(chip.WATCHDOG));
    let (xosc, clocks, sys, usb) = (chip.XOSC, chip.CLOCKS, chip.PLL_SYS, chip.PLL_USB);
    let clocks =
        init_clocks_and_plls(CRYSTAL_HZ, xosc, clocks, sys, usb, &mut resets, &mut watchdog);
    let clocks = clocks.expect("a Pico has a crystal of 12 MHz");
    let (timer, clock) = (Timer::new(chip.TIMER, &mut resets, &clocks), clocks.system_clock.freq());
    let pins =
        Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, &mut resets);

    let serial_pins = (pins.gpio0.into_function(), pins.gpio1.into_function());
    let serial = UartPeripheral::new(chip.UART0, serial_pins, &mut resets)
        .enable(UartConfig::new(BAUD.Hz(), DataBits::Eight, None, StopBits::One), clock)
        .expect("the baud rate is within reach");
    let keypad = Keypad::new([
        (Buttons::UP, pins.gpio2.reconfigure().into_dyn_pin()),
        (Buttons::DOWN, pins.gpio18.reconfigure().into_dyn_pin()),
        (Buttons::LEFT, pins.gpio16.reconfigure().into_dyn_pin()),
        (Buttons::RIGHT, pins.gpio20.reconfigure().into_dyn_pin()),
        (Buttons::USE, pins.gpio3.reconfigure().into_dyn_pin()),
        (Buttons::PEN, pins.gpio15.reconfigure().into_dyn_pin()),
        (Buttons::TOOL, pins.gpio17.reconfigure().into_dyn_pin()),
        (Buttons::VIEW, pins.gpio19.reconfigure().into_dyn_pin()),
        (Buttons::NEXT, pins.gpio21.reconfigure().into_dyn_pin()),
    ]);
    let (sda, scl) = (pins.gpio6.reconfigure(), pins.gpio7.reconfigure());
    let bus = I2C::i2c1(chip.I2C1, sda, scl, 400.kHz(), &mut resets, clock);
    let accelerometer = Accelerometer::find(bus, &mut { timer });
    let board = Board { timer, keypad, accelerometer, busy: pins.gpio22.into_push_pull_output() };
    let spare = Spare {
        resets,
        timer,
        clock,
        i2c: chip.I2C0,
        sda: pins.gpio4,
        scl: pins.gpio5,
        spi: chip.SPI1,
        dma: chip.DMA,
        dc: pins.gpio8,
        cs: pins.gpio9,
        sck: pins.gpio10,
        mosi: pins.gpio11,
        reset: pins.gpio12,
        backlight: pins.gpio13,
    };
    (board, serial, spare)
}

impl Board {
    fn millis(&self) -> u32 {
        (self.timer.get_counter().ticks() / 1000) as u32
    }

    /// Waits until all buttons are up, and then until one is down.
    fn wait_for_press(&mut self) {
        for pressed in [false, true] {
            while (self.keypad.read() != Buttons::empty()) != pressed {
                self.timer.delay_ms(20);
            }
        }
    }

    #[inline(never)]
    fn play(
        &mut self,
        show: &Show<'_>,
        words: &mut [u64],
        tape: Option<&mut dyn Write>,
        panel: &mut impl Panel,
    ) -> Result<(), Error> {
        let mut opened = Stage::recording(show, words, tape.map(|tape| tape as _));
        // Borrowed where it lies: moving a stage out would take its size of stack again.
        let stage = opened.as_mut().map_err(|error| error.clone())?;
        while !stage.is_over() {
            self.timer.delay_ms(stage.update_delay(self.millis()));
            let Ok(()) = self.busy.set_high();
            let result = self.frame(stage, panel);
            let Ok(()) = self.busy.set_low();
            result?;
        }
        // A serial port takes any text.
        let _ = stage.finish_recording();
        Ok(())
    }

    fn frame(&mut self, stage: &mut Stage<'_>, panel: &mut impl Panel) -> Result<(), Error> {
        let now = self.millis();
        if let Some((x, y)) = self.accelerometer.as_mut().and_then(Accelerometer::down) {
            stage.tilt(x, y);
        }
        stage.update(now, self.keypad.read())?;
        panel.show(stage)
    }
}
