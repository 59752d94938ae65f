//! An MPU-6050, if there is one, behind the panel: its X arrow to the right and its Y arrow up.

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::I2c;
use rp2040_hal::gpio::bank0::{Gpio6, Gpio7};
use rp2040_hal::gpio::{FunctionI2C, Pin, PullUp};
use rp2040_hal::{I2C, pac};
use siltbox_embedded::{Cells, Vec2};

pub type Bus = I2C<pac::I2C1, (Pin<Gpio6, FunctionI2C, PullUp>, Pin<Gpio7, FunctionI2C, PullUp>)>;

/// With its pin AD0 low, as modules leave it.
const ADDRESS: u8 = 0x68;

const CONFIG: u8 = 0x1a;
const ACCEL_CONFIG: u8 = 0x1c;
const ACCEL_XOUT_H: u8 = 0x3b;
const PWR_MGMT_1: u8 = 0x6b;

/// Out of sleep, on the gyroscope's clock; a filter of 10 Hz, against shaking; a range of 2 g.
const SETTINGS: [[u8; 2]; 3] = [[PWR_MGMT_1, 1], [CONFIG, 5], [ACCEL_CONFIG, 0]];

/// One g is 2^14 in that range, and 2^16 in `Cells`.
const SHIFT: u32 = 2;

/// The most milliseconds from power to its first answer.
const START_MILLIS: u32 = 100;

pub struct Accelerometer<B>(B);

impl<B: I2c> Accelerometer<B> {
    /// Wakes the sensor, if one answers.
    pub fn find(mut bus: B, delay: &mut impl DelayNs) -> Option<Self> {
        delay.delay_ms(START_MILLIS);
        SETTINGS.iter().try_for_each(|setting| bus.write(ADDRESS, setting)).ok()?;
        Some(Self(bus))
    }

    /// Which way is down on the panel, in g.
    pub fn down(&mut self) -> Option<Vec2> {
        let mut bytes = [[0; 2]; 2];
        self.0.write_read(ADDRESS, &[ACCEL_XOUT_H], bytes.as_flattened_mut()).ok()?;
        let [x, y] =
            bytes.map(|pair| Cells::from_bits(i32::from(i16::from_be_bytes(pair)) << SHIFT));
        // At rest it feels the push that holds it up, and the panel's y runs against its own.
        Some(Vec2::new(-x, y))
    }
}
