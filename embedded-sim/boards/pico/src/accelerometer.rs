//! An MPU-6050, if there is one, behind the panel: its X arrow to the right and its Y arrow up.

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::I2c;

use crate::hal::gpio::bank0::{Gpio6, Gpio7};
use crate::hal::gpio::{FunctionI2C, Pin, PullUp};
use crate::hal::pac;

type Bus =
    crate::Bus<pac::I2C1, (Pin<Gpio6, FunctionI2C, PullUp>, Pin<Gpio7, FunctionI2C, PullUp>)>;

/// With its pin AD0 low, as modules leave it.
const ADDRESS: u8 = 0x68;

const CONFIG: u8 = 0x1a;
const ACCEL_CONFIG: u8 = 0x1c;
const ACCEL_XOUT_H: u8 = 0x3b;
const PWR_MGMT_1: u8 = 0x6b;

/// Out of sleep, on the gyroscope's clock; a filter of 44 Hz, which a shake passes; a range of 4 g.
const SETTINGS: [[u8; 2]; 3] = [[PWR_MGMT_1, 1], [CONFIG, 3], [ACCEL_CONFIG, 1 << 3]];

/// What one g reads in that range.
const G: i32 = 8192;

/// The most milliseconds from power to its first answer.
const START_MILLIS: u32 = 100;

pub struct Accelerometer(Bus);

impl Accelerometer {
    /// Wakes the sensor, if one answers.
    pub fn find(mut bus: Bus, delay: &mut impl DelayNs) -> Option<Self> {
        delay.delay_ms(START_MILLIS);
        bus.answers(ADDRESS).then_some(())?;
        SETTINGS.iter().try_for_each(|setting| bus.write(ADDRESS, setting)).ok()?;
        Some(Self(bus))
    }

    /// Which way is down on the panel, in thousandths of g.
    pub fn down(&mut self) -> Option<(i32, i32)> {
        let mut bytes = [[0; 2]; 2];
        self.0.write_read(ADDRESS, &[ACCEL_XOUT_H], bytes.as_flattened_mut()).ok()?;
        let [x, y] = bytes.map(|pair| i32::from(i16::from_be_bytes(pair)) * 1000 / G);
        // At rest it feels the push that holds it up, and the panel's y runs against its own.
        Some((-x, y))
    }
}
