//! The elements of rules 1, which are those of [`Element`]. Recordings depend on every number here
//! but the looks. Later versions keep these ids, and add their own after them.

use core::fmt;

use super::properties::row;
use super::{
    AIR_CONDUCTIVITY, Appearance, ElementId, Elements, Light, Matter, Phase, Properties, Role,
    Texture,
};
use crate::Rgb;

macro_rules! elements {
    ($($element:ident $name:literal $about:literal $row:expr;)*) => {
        /// What a cell is made of: one of the 36 elements that every version of the rules has.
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

        /// The ids by name, so that a row of a table reads as a sentence.
        #[allow(non_upper_case_globals, dead_code)]
        pub mod ids {
            $(pub const $element: super::ElementId = super::Element::$element.id();)*
        }

        pub(super) static LABELS: [[&str; 2]; Element::ALL.len()] = [$([$name, $about],)*];

        pub(super) static ROWS: [Properties; Element::ALL.len()] = {
            use super::{Light::*, Matter::*, Texture::*};
            use ids::*;
            [$($row,)*]
        };
    };
}

/// What water stores. It is far above zero so that plants can grow from it and then burn.
const WATER: i32 = 600;

elements! {
    Air "air" "Nothing much. Paint it to erase."
        row(Gas, 0x0b0e17, 1204, AIR_CONDUCTIVITY).grain(0).mono(0);
    Sand "sand" "Piles up in dunes, and melts into glass."
        row(Powder, 0xe2b96b, 2650, 48).at(50).above(1000, Glass);
    Water "water" "Finds its level, freezes and boils."
        row(Liquid, 0x2a7de1, 1000, 96).at(10).stores(WATER).below(0, Ice).above(100, Steam)
            .mono(88);
    Stone "stone" "Stays put until it melts."
        row(Solid, 0x77747e, 2700, 72).above(1100, Lava).grain(18).mono(228).texture(Patches);
    Steel "steel" "The best conductor of heat."
        row(Solid, 0x9fb0c3, 7850, 205).above(1540, MoltenSteel).texture(Brushed);
    Ice "ice" "Cold and solid. It takes a while to melt."
        row(Solid, 0xa5dcf5, 917, 112).at(-50).stores(WATER - 80).above(0, Water)
            .mono(184).texture(Glints);
    Steam "steam" "Rises, and rains when it has cooled."
        row(Gas, 0xc9d6e6, 600, 40).at(300).stores(WATER + 300).below(100, Water);
    Smoke "smoke" "Rises, and gathers under roofs."
        row(Gas, 0x55525a, 950, 5).at(80);
    Co2 "co2" "A heavy gas that puts out fires."
        row(Gas, 0x3d5a58, 1840, 4);
    Oil "oil" "Floats on water, and burns fiercely."
        row(Liquid, 0x7a5a26, 850, 36).stores(1500).flows(170).mono(56);
    Fire "fire" "Lights whatever burns."
        row(Gas, 0xff8c1a, 300, 28).at(800).lives(26, 0).mono(208).light(Flame);
    Lava "lava" "Slow, glowing rock that sets into stone."
        row(Liquid, 0xff5a14, 2600, 16).at(1500).stores(400).flows(56).below(1100, Stone)
            .grain(24).mono(208);
    Wood "wood" "Stays put, and burns slowly."
        row(Solid, 0x8a5a32, 700, 16).stores(4500).mono(184).texture(Fibres);
    Coal "coal" "Hard to light, and burns three times as long as wood."
        row(Solid, 0x34343c, 1400, 32).stores(13_500).grain(18);
    Ember "ember" "Burning fuel. It needs air, and waits when it is cooled."
        row(Solid, 0x2e2422, 600, 16).at(600).lives(21, 200).grain(18);
    Ash "ash" "What fire leaves. It floats, and turns to soil in water."
        row(Powder, 0xaaa5a0, 600, 16);
    Plant "plant" "Grows into water, and clears co2."
        row(Solid, 0x3fa34d, 800, 24).stores(WATER).lives(0, WATER).grain(18).mono(184);
    Seed "seed" "Sprouts on soil or water."
        row(Powder, 0xb9c45a, 700, 24).stores(23 * WATER);
    Soil "soil" "Where seeds take root."
        row(Powder, 0x5e4029, 1500, 32);
    Salt "salt" "Dissolves in water, and melts ice."
        row(Powder, 0xf1e9e4, 2160, 64).stores(WATER);
    Brine "brine" "Sinks in water, never freezes, and boils down to salt."
        row(Liquid, 0x2fb4c4, 1200, 96).stores(WATER).above(105, Steam).leaving(Salt);
    Acid "acid" "Eats most things, but not glass."
        row(Liquid, 0x9cf026, 1300, 72).stores(100).flows(230);
    Glass "glass" "Holds acid and heat. A blast shatters it."
        row(Solid, 0x6fa3ad, 2500, 40).stores(50).mono(184).texture(Glints);
    MoltenSteel "molten-steel" "Pour it into a mould."
        row(Liquid, 0xffd27a, 7000, 160).at(1900).stores(270).flows(150).below(1540, Steel)
            .mono(208);
    Snow "snow" "Light and cold, and quick to melt."
        row(Powder, 0xf4f9ff, 300, 20).at(-15).stores(WATER - 40).above(0, Water);
    Gunpowder "gunpowder" "Explodes at a spark. Water spoils it."
        row(Powder, 0x4c505e, 1700, 32).stores(1200);
    Methane "methane" "A light gas that explodes."
        row(Gas, 0x5f7a3c, 660, 6).stores(2200);
    Blast "blast" "The front of an explosion. It throws what is loose."
        row(Gas, 0xfff3c4, 100, 28).at(1200).lives(4, 0).role(Role::Explosion).mono(208).light(Flash);
    Mercury "mercury" "So dense that sand floats on it."
        row(Liquid, 0xc3c7d1, 13_500, 144);
    Insulator "insulator" "Lets no heat through."
        row(Solid, 0xc9799b, 100, 0).texture(Ribs);
    Wall "wall" "Nothing harms it."
        row(Solid, 0x4b5068, 10_000, 24).texture(Bricks);
    Tap "tap" "Pours water, or the loose element that was chosen last."
        row(Solid, 0x3fd0b0, 8000, 0).role(Role::Tap).lives(Water.0 as u16, 0);
    Drain "drain" "Swallows whatever is loose, but for air."
        row(Solid, 0x5a3a86, 8000, 0).role(Role::Drain).texture(Ribs);
    Heater "heater" "Stays hot."
        row(Solid, 0xd8482f, 8000, 205).at(500).role(Role::Thermostat).texture(Ribs);
    Cooler "cooler" "Stays cold."
        row(Solid, 0x4f6fe8, 8000, 205).at(-80).role(Role::Thermostat).texture(Ribs);
    Fuse "fuse" "Burns along its length, even without air."
        row(Solid, 0xa8785a, 900, 8).stores(600);
}

/// The words of the rows above.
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

    const fn above(self, at: i16, into: ElementId) -> Self {
        Self { warmed: Phase { at, into, ..Phase::NONE }, ..self }
    }

    const fn leaving(self, residue: ElementId) -> Self {
        Self { warmed: Phase { residue, ..self.warmed }, ..self }
    }

    const fn below(self, at: i16, into: ElementId) -> Self {
        Self { cooled: Phase { at, into, ..Phase::NONE }, ..self }
    }

    const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    const fn grain(self, grain: u8) -> Self {
        Self { appearance: Appearance { grain, ..self.appearance }, ..self }
    }

    const fn mono(self, mono: u8) -> Self {
        Self { appearance: Appearance { mono, ..self.appearance }, ..self }
    }

    const fn light(self, light: Light) -> Self {
        Self { appearance: Appearance { light, ..self.appearance }, ..self }
    }

    const fn texture(self, texture: Texture) -> Self {
        Self { appearance: Appearance { texture, ..self.appearance }, ..self }
    }
}

impl Elements<'_> {
    /// The released element that one is, or is `like`, or else behaves most like.
    pub fn nearest_released(&self, id: ElementId) -> Element {
        let row = &self[id];
        let released = self.lineage(id).find_map(|id| Element::ALL.get(usize::from(id.0)));
        match (released, row.matter, row.density) {
            (Some(&element), ..) if self[element.id()].matter == row.matter => element,
            (_, Matter::Gas, density) if density > self[ElementId::AIR].density => Element::Co2,
            (_, Matter::Gas, _) => Element::Smoke,
            (_, Matter::Liquid, ..950) => Element::Oil,
            (_, Matter::Liquid, 950..5000) => Element::Water,
            (_, Matter::Liquid, _) => Element::Mercury,
            (_, Matter::Powder, ..1000) => Element::Ash,
            (_, Matter::Powder, 1000..2000) => Element::Soil,
            (_, Matter::Powder, _) => Element::Sand,
            _ if row.is_anchor => Element::Wall,
            _ if row.is_living => Element::Plant,
            (.., ..1000) => Element::Wood,
            (.., 1000..5000) => Element::Stone,
            _ => Element::Steel,
        }
    }
}

impl Element {
    /// The word for it in scripts.
    pub const fn name(self) -> &'static str {
        LABELS[self as usize][0]
    }

    /// Its colour at room temperature.
    pub const fn color(self) -> Rgb {
        ROWS[self as usize].color
    }

    pub(crate) const fn id(self) -> ElementId {
        ElementId(self as u8)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
