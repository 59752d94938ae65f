//! What an element does besides moving, changing phase and reacting, and how a device keeps its
//! setting and its state in the twelve spare bits of its cells.

use core::ops::RangeInclusive;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::super::cell::{DEGREE, SPARE, celsius};

/// The digest holds these numbers. Those from `Tap` on are devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
#[cfg_attr(not(feature = "rules-2"), allow(dead_code))]
pub(crate) enum Role {
    Plain,
    /// A cell that reacts into it throws its surroundings.
    Explosion,
    /// It passes power on.
    Conductor,
    /// The same, and a fan that touches it waits for power.
    Wire,
    /// Its cells hold an element to pour.
    Tap,
    /// It does only what its reactions say.
    Drain,
    /// Its cells keep the temperature that they hold.
    Thermostat,
    /// The rest belong to circuits. This one is a thermostat while it has power.
    Hotplate,
    /// Gas passes it, and its cells hold the degrees clockwise from the right at which they blow.
    Fan,
    Valve,
    Door,
    /// Its cells have a life of 1 while they have power, for their reactions to ask.
    Load,
    /// From here on they are wiring.
    Battery,
    Switch,
    Button,
    Crossing,
    Input,
    Inverter,
    And,
    Delay,
    Latch,
    HeatSensor,
    LiquidSensor,
    WeightSensor,
}

/// A switch or a button is closed, a gate or a sensor gives power, or a valve is shut.
pub(crate) const ON: u16 = 1 << 11;

/// The bits of a fan's angle, and of the number of cells that a door has drawn in. Above those, a
/// door has its direction in quarters of a turn.
pub(crate) const LOW: u16 = 511;

/// A fan has been wired, and is without power.
pub(crate) const WIRED: u16 = 1 << 9;
pub(crate) const STOPPED: u16 = 1 << 10;

/// The longest time of a button or a delay, in ticks.
const LONGEST: u16 = 60;

/// A time and the ticks that have passed of it, which are fewer. Numbered row by row in a triangle,
/// all such pairs fit below [`ON`].
#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub ticks: u16,
    pub passed: u16,
}

impl Timer {
    pub fn of(spare: u16) -> Self {
        let ticks = (8 * (spare % ON) + 1).isqrt().div_ceil(2);
        Self { ticks, passed: spare % ON - ticks * (ticks - 1) / 2 }
    }

    pub fn bits(self) -> u16 {
        self.ticks * (self.ticks - 1) / 2 + self.passed
    }
}

/// What a device's number means.
pub(crate) struct Setting {
    /// What follows it in a sentence.
    pub unit: &'static str,
    pub range: RangeInclusive<i32>,
}

impl Role {
    /// Whether it works on its surroundings for ever, or belongs to a circuit. A device is a solid
    /// and an anchor, and only an edit makes one.
    pub const fn is_device(self) -> bool {
        self as u8 >= Self::Tap as u8
    }

    /// Whether it is there to give power or to lead it somewhere.
    pub const fn is_wiring(self) -> bool {
        matches!(self, Self::Wire) || self as u8 >= Self::Battery as u8
    }

    /// `None` if it has no number to set.
    pub fn setting(self) -> Option<Setting> {
        let (unit, range) = match self {
            Self::Thermostat | Self::Hotplate => (" °C", -273..=3500),
            Self::HeatSensor => (" °C", -273..=1600),
            Self::Fan | Self::Door => ("°", -360..=360),
            Self::Button | Self::Delay => (" ticks", 1..=LONGEST.into()),
            Self::WeightSensor => (" cells of water", 1..=2000),
            Self::Switch | Self::Latch => ("", 0..=1),
            _ => return None,
        };
        Some(Setting { unit, range })
    }

    /// The setting that a cell has. That of a tap is the id of what it pours.
    pub fn read(self, spare: u16) -> i32 {
        match self {
            Self::Thermostat | Self::Hotplate => i32::from(spare) - celsius(0) / DEGREE,
            Self::HeatSensor => i32::from(spare % ON) - celsius(0) / DEGREE,
            Self::Fan => (spare & LOW).into(),
            Self::Door => 90 * i32::from(spare >> 9),
            Self::Button | Self::Delay => Timer::of(spare).ticks.into(),
            Self::Switch | Self::Latch => (spare / ON).into(),
            _ => (spare % ON).into(),
        }
    }

    /// The spare of a cell with another setting, which is in range.
    pub fn write(self, spare: u16, value: i32) -> u16 {
        match self {
            Self::Thermostat | Self::Hotplate => (celsius(value) / DEGREE) as u16,
            Self::HeatSensor => spare & ON | (celsius(value) / DEGREE) as u16,
            Self::Fan => spare & !LOW | value.rem_euclid(360) as u16,
            Self::Door => spare & LOW | (((value + 45).rem_euclid(360) / 90) as u16) << 9,
            Self::Button | Self::Delay => {
                spare & ON | Timer { ticks: value as u16, passed: 0 }.bits()
            }
            Self::Switch | Self::Latch => (spare % ON) | (value as u16 * ON),
            _ => spare & ON | value as u16,
        }
    }

    /// Whether a cell can have this spare. That of a tap is for its elements to judge.
    pub fn can_hold(self, spare: u16) -> bool {
        let is_state = match self {
            Self::Fan => spare < ON && spare & LOW < 360,
            Self::Door => spare < ON,
            _ => u32::from(spare) <= SPARE,
        };
        is_state && self.setting().is_none_or(|setting| setting.range.contains(&self.read(spare)))
    }
}
