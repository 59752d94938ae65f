//! Starts the chip, and says what each pin is for.

use core::fmt::{Display, Write};

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use siltbox_embedded::Buttons;

use crate::accelerometer::Accelerometer;
use crate::chip::{Clocking, start_clocks};
use crate::guard::{self, Mishap, Task};
use crate::hal::fugit::{HertzU32, RateExtU32};
use crate::hal::gpio::bank0::{
    Gpio0, Gpio1, Gpio2, Gpio3, Gpio4, Gpio5, Gpio8, Gpio9, Gpio10, Gpio11, Gpio12, Gpio13, Gpio22,
    Gpio25, Gpio26, Gpio27, Gpio28,
};
use crate::hal::gpio::{FunctionNull, FunctionSioOutput, FunctionUart, Pin, Pins, PullDown};
use crate::hal::uart::{DataBits, Enabled, StopBits, UartConfig, UartPeripheral};
use crate::hal::{Clock, I2C, Sio, Watchdog, pac};
use crate::keypad::Keypad;
use crate::{Bus, Timer, freed_clock};

const BAUD: u32 = 115_200;

type Unused<Id> = Pin<Id, FunctionNull, PullDown>;
type Lamp = Pin<Gpio25, FunctionSioOutput, PullDown>;
pub type Serial = UartPeripheral<
    Enabled,
    pac::UART0,
    (Pin<Gpio0, FunctionUart, PullDown>, Pin<Gpio1, FunctionUart, PullDown>),
>;

/// What is left for a panel. Its pins are named for a screen.
pub struct Spare<'s> {
    pub resets: pac::RESETS,
    pub timer: Timer,
    /// The clock of the processor and of its buses.
    pub clock: HertzU32,
    pub i2c: pac::I2C0,
    pub spi: pac::SPI1,
    /// A second bus, on GP2 to GP5.
    pub other_spi: &'s mut Option<pac::SPI0>,
    pub dma: pac::DMA,
    pub pio: pac::PIO0,
    /// They are the buttons *up* and *use*, unless the panel takes them.
    pub gp2_and_gp3: &'s mut Option<(Unused<Gpio2>, Unused<Gpio3>)>,
    pub gp4_and_gp5: &'s mut Option<(Unused<Gpio4>, Unused<Gpio5>)>,
    pub gp26_to_gp28: (Unused<Gpio26>, Unused<Gpio27>, Unused<Gpio28>),
    pub dc: Unused<Gpio8>,
    pub cs: Unused<Gpio9>,
    pub sck: Unused<Gpio10>,
    pub mosi: Unused<Gpio11>,
    pub reset: Unused<Gpio12>,
    pub backlight: Unused<Gpio13>,
}

/// All but the panel.
pub struct Parts {
    pub timer: Timer,
    pub keypad: Keypad,
    pub accelerometer: Option<Accelerometer>,
    /// High while a frame is computed, for an oscilloscope or an emulator.
    pub busy: Pin<Gpio22, FunctionSioOutput, PullDown>,
    /// The board's own LED, which tells of trouble that the panel cannot show.
    pub lamp: Lamp,
}

/// Lights the LED, and writes a message as a comment, which does a recording no harm.
pub fn report(message: &dyn Display, serial: &mut dyn Write, lamp: &mut Lamp) {
    let Ok(()) = lamp.set_high();
    // A serial port takes any text.
    let _ = writeln!(serial, "# {message}");
}

#[inline(never)]
pub fn start<P>(connect: impl FnOnce(Spare<'_>) -> P) -> (Parts, Serial, P, Option<Mishap>) {
    let (chip, core) = pac::Peripherals::take()
        .zip(cortex_m::Peripherals::take())
        .expect("the firmware starts once");
    let has_bitten = chip.WATCHDOG.reason().read().timer().bit_is_set();
    let (mut resets, mut watchdog) = (chip.RESETS, Watchdog::new(chip.WATCHDOG));
    let clocking = Clocking {
        xosc: chip.XOSC,
        clocks: chip.CLOCKS,
        pll_sys: chip.PLL_SYS,
        pll_usb: chip.PLL_USB,
        #[cfg(rp2040)]
        regulator: chip.VREG_AND_CHIP_RESET,
    };
    let clocks =
        start_clocks(clocking, &mut resets, &mut watchdog).expect("a Pico has a crystal of 12 MHz");
    let clock = clocks.system_clock.freq();
    let mishap = guard::start(watchdog, has_bitten, core.SYST, clock);
    let mut timer = cfg_select! {
        rp2040 => { Timer::new(chip.TIMER, &mut resets, &clocks) }
        _ => { Timer::new_timer0(chip.TIMER0, &mut resets, &clocks) }
    };
    let pins =
        Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, &mut resets);

    let serial_pins = (pins.gpio0.into_function(), pins.gpio1.into_function());
    let mut serial = UartPeripheral::new(chip.UART0, serial_pins, &mut resets)
        .enable(UartConfig::new(BAUD.Hz(), DataBits::Eight, None, StopBits::One), clock)
        .expect("the baud rate is within reach");
    let mut lamp = pins.gpio25.into_push_pull_output();
    // Before the panel, which may hang again.
    mishap.iter().for_each(|mishap| report(mishap, &mut serial, &mut lamp));

    guard::begin(Task::Accelerometer);
    let (sda, scl) = (pins.gpio6.reconfigure(), freed_clock(pins.gpio7, &mut timer));
    let bus =
        Bus::new(chip.I2C1, |block| I2C::i2c1(block, sda, scl, 400.kHz(), &mut resets, clock));
    let has_hung = mishap.as_ref().is_some_and(|mishap| mishap.task == Task::Accelerometer);
    let accelerometer = if has_hung { None } else { Accelerometer::find(bus, &mut timer) };

    guard::begin(Task::Panel);
    let mut gp2_and_gp3 = Some((pins.gpio2, pins.gpio3));
    let panel = connect(Spare {
        resets,
        timer,
        clock,
        i2c: chip.I2C0,
        spi: chip.SPI1,
        other_spi: &mut Some(chip.SPI0),
        dma: chip.DMA,
        pio: chip.PIO0,
        gp2_and_gp3: &mut gp2_and_gp3,
        gp4_and_gp5: &mut Some((pins.gpio4, pins.gpio5)),
        gp26_to_gp28: (pins.gpio26, pins.gpio27, pins.gpio28),
        dc: pins.gpio8,
        cs: pins.gpio9,
        sck: pins.gpio10,
        mosi: pins.gpio11,
        reset: pins.gpio12,
        backlight: pins.gpio13,
    });
    let optional = gp2_and_gp3.into_iter().flat_map(|(up, enter)| {
        [
            (Buttons::UP, up.reconfigure().into_dyn_pin()),
            (Buttons::USE, enter.reconfigure().into_dyn_pin()),
        ]
    });
    let keypad = Keypad::new(optional.chain([
        (Buttons::DOWN, pins.gpio18.reconfigure().into_dyn_pin()),
        (Buttons::LEFT, pins.gpio16.reconfigure().into_dyn_pin()),
        (Buttons::RIGHT, pins.gpio20.reconfigure().into_dyn_pin()),
        (Buttons::PEN, pins.gpio15.reconfigure().into_dyn_pin()),
        (Buttons::TOOL, pins.gpio17.reconfigure().into_dyn_pin()),
        (Buttons::VIEW, pins.gpio19.reconfigure().into_dyn_pin()),
        (Buttons::NEXT, pins.gpio21.reconfigure().into_dyn_pin()),
    ]));
    // The pins' own capacity takes a moment to charge through their resistors.
    timer.delay_ms(1);
    let busy = pins.gpio22.into_push_pull_output();
    (Parts { timer, keypad, accelerometer, busy, lamp }, serial, panel, mishap)
}
