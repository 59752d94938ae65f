//! The table of elements. Ids are the order of its rows, so rows are only ever added at the end.
//!
//! Every cell has the same heat capacity, so energy is given in degrees: what it would warm one
//! cell by. The difference between two elements' stored energies is the latent heat or the heat
//! of combustion on the way from one to the other.

use core::fmt;

use crate::Rgb;

/// How an element moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    Gas,
    Liquid,
    Powder,
    Solid,
}

/// A change of phase, and the temperature that a cell stays at until it has paid for it.
#[derive(Clone, Copy)]
pub(crate) struct Phase {
    pub at: i32,
    pub into: Element,
    /// What half of the cells become instead.
    pub residue: Option<Element>,
}

/// One row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Properties {
    pub name: &'static str,
    pub about: &'static str,
    pub matter: Matter,
    pub color: Rgb,
    /// In g/m³ for gases and kg/m³ for the rest.
    pub density: u16,
    /// The 4096ths of a temperature difference that cross to one neighbour in a tick; a pair goes
    /// by its poorer side. With eight neighbours, 512 or more would make the field oscillate.
    pub conductivity: u8,
    /// In °C, when a command names none.
    pub temperature: i32,
    /// Latent and chemical energy, in degrees.
    pub stored: i32,
    /// Further stored energy for each unit of a cell's life, in degrees.
    pub charge: i32,
    /// The life of a new cell. A gas counts it down as it drifts.
    pub life: u16,
    /// The chance in 256 that a liquid flows, or lets something sink, in a tick.
    pub fluidity: u16,
    pub warmed: Option<Phase>,
    pub cooled: Option<Phase>,
}

/// The density of air, which decides whether a gas rises or sinks.
pub(crate) const AIR_DENSITY: u16 = 1204;

const fn row(matter: Matter, color: u32, density: u16, conductivity: u8) -> Properties {
    Properties {
        name: "",
        about: "",
        matter,
        color: Rgb::hex(color),
        density,
        conductivity,
        temperature: 20,
        stored: 0,
        charge: 0,
        life: 0,
        fluidity: 256,
        warmed: None,
        cooled: None,
    }
}

impl Properties {
    const fn at(self, temperature: i32) -> Self {
        Self { temperature, ..self }
    }

    const fn stores(self, stored: i32) -> Self {
        Self { stored, ..self }
    }

    const fn lives(self, life: u16, charge: i32) -> Self {
        Self { life, charge, ..self }
    }

    const fn flows(self, fluidity: u16) -> Self {
        Self { fluidity, ..self }
    }

    const fn above(self, at: i32, into: Element) -> Self {
        Self { warmed: Some(Phase { at, into, residue: None }), ..self }
    }

    const fn above_leaving(self, at: i32, into: Element, residue: Element) -> Self {
        Self { warmed: Some(Phase { at, into, residue: Some(residue) }), ..self }
    }

    const fn below(self, at: i32, into: Element) -> Self {
        Self { cooled: Some(Phase { at, into, residue: None }), ..self }
    }
}

macro_rules! elements {
    ($($element:ident $name:literal $about:literal $row:expr;)*) => {
        /// What a cell is made of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Element {
            $(#[doc = $about] $element,)*
        }

        impl Element {
            /// Every element, in the order of its id.
            pub const ALL: &[Self] = &[$(Self::$element,)*];
        }

        static TABLE: [Properties; Element::ALL.len()] = {
            use Element::*;
            use Matter::*;
            [$(Properties { name: $name, about: $about, ..$row },)*]
        };
    };
}

/// What water stores. It is far above zero so that plants can grow from it and then burn.
const WATER: i32 = 600;

elements! {
    Air "air" "Nothing much. Paint it to erase."
        row(Gas, 0x0b0e17, AIR_DENSITY, 5);
    Sand "sand" "Piles up in dunes, and melts into glass."
        row(Powder, 0xe2b96b, 2650, 48).at(50).above(1000, Glass);
    Water "water" "Finds its level, freezes and boils."
        row(Liquid, 0x2a7de1, 1000, 96).at(10).stores(WATER).below(0, Ice).above(100, Steam);
    Stone "stone" "Stays put until it melts."
        row(Solid, 0x77747e, 2700, 72).above(1100, Lava);
    Steel "steel" "The best conductor of heat."
        row(Solid, 0x9fb0c3, 7850, 205).above(1540, MoltenSteel);
    Ice "ice" "Cold and solid. It takes a while to melt."
        row(Solid, 0xa5dcf5, 917, 112).at(-50).stores(WATER - 80).above(0, Water);
    Steam "steam" "Rises, and rains when it has cooled."
        row(Gas, 0xc9d6e6, 600, 40).at(300).stores(WATER + 300).below(100, Water);
    Smoke "smoke" "Rises, and gathers under roofs."
        row(Gas, 0x55525a, 950, 5).at(80);
    Co2 "co2" "A heavy gas that puts out fires."
        row(Gas, 0x3d5a58, 1840, 4);
    Oil "oil" "Floats on water, and burns fiercely."
        row(Liquid, 0x7a5a26, 850, 36).stores(1500).flows(170);
    Fire "fire" "Lights whatever burns."
        row(Gas, 0xff8c1a, 300, 28).at(800).lives(26, 0);
    Lava "lava" "Slow, glowing rock that sets into stone."
        row(Liquid, 0xff5a14, 2600, 16).at(1500).stores(400).flows(56).below(1100, Stone);
    Wood "wood" "Stays put, and burns slowly."
        row(Solid, 0x8a5a32, 700, 16).stores(4500);
    Coal "coal" "Hard to light, and burns three times as long as wood."
        row(Solid, 0x34343c, 1400, 32).stores(13_500);
    Ember "ember" "Burning fuel. It needs air, and waits when it is cooled."
        row(Solid, 0x2e2422, 600, 16).at(600).lives(21, 200);
    Ash "ash" "What fire leaves. It floats, and turns to soil in water."
        row(Powder, 0xaaa5a0, 600, 16);
    Plant "plant" "Grows into water, and clears co2."
        row(Solid, 0x3fa34d, 800, 24).stores(WATER).lives(0, WATER);
    Seed "seed" "Sprouts on soil or water."
        row(Powder, 0xb9c45a, 700, 24).stores(23 * WATER);
    Soil "soil" "Where seeds take root."
        row(Powder, 0x5e4029, 1500, 32);
    Salt "salt" "Dissolves in water, and melts ice."
        row(Powder, 0xf1e9e4, 2160, 64).stores(WATER);
    Brine "brine" "Sinks in water, never freezes, and boils down to salt."
        row(Liquid, 0x2fb4c4, 1200, 96).stores(WATER).above_leaving(105, Steam, Salt);
    Acid "acid" "Eats most things, but not glass."
        row(Liquid, 0x9cf026, 1300, 72).stores(100).flows(230);
    Glass "glass" "Holds acid and heat. A blast shatters it."
        row(Solid, 0x6fa3ad, 2500, 40).stores(50);
    MoltenSteel "molten-steel" "Pour it into a mould."
        row(Liquid, 0xffd27a, 7000, 160).at(1900).stores(270).flows(150).below(1540, Steel);
    Snow "snow" "Light and cold, and quick to melt."
        row(Powder, 0xf4f9ff, 300, 20).at(-15).stores(WATER - 40).above(0, Water);
    Gunpowder "gunpowder" "Explodes at a spark. Water spoils it."
        row(Powder, 0x4c505e, 1700, 32).stores(1200);
    Methane "methane" "A light gas that explodes."
        row(Gas, 0x5f7a3c, 660, 6).stores(2200);
    Blast "blast" "The front of an explosion. It throws what is loose."
        row(Gas, 0xfff3c4, 100, 28).at(1200).lives(4, 0);
    Mercury "mercury" "So dense that sand floats on it."
        row(Liquid, 0xc3c7d1, 13_500, 144);
    Insulator "insulator" "Lets no heat through."
        row(Solid, 0xc9799b, 100, 0);
    Wall "wall" "Nothing harms it."
        row(Solid, 0x4b5068, 10_000, 24);
    Tap "tap" "Pours water, or the loose element that was chosen last."
        row(Solid, 0x3fd0b0, 8000, 0);
    Drain "drain" "Swallows whatever is loose, but for air."
        row(Solid, 0x5a3a86, 8000, 0);
    Heater "heater" "Stays hot."
        row(Solid, 0xd8482f, 8000, 205).at(500);
    Cooler "cooler" "Stays cold."
        row(Solid, 0x4f6fe8, 8000, 205).at(-80);
    Fuse "fuse" "Burns along its length, even without air."
        row(Solid, 0xa8785a, 900, 8).stores(600);
}

impl Element {
    /// The word for it in scripts.
    pub const fn name(self) -> &'static str {
        self.properties().name
    }

    /// Its colour at room temperature.
    pub const fn color(self) -> Rgb {
        self.properties().color
    }

    #[inline]
    pub(crate) const fn properties(self) -> &'static Properties {
        &TABLE[self as usize]
    }

    /// Whether it moves by itself.
    pub(crate) const fn is_loose(self) -> bool {
        !matches!(self.properties().matter, Matter::Solid)
    }

    /// Whether it keeps the temperature that it was made with.
    pub(crate) const fn is_thermostat(self) -> bool {
        matches!(self, Self::Heater | Self::Cooler)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
