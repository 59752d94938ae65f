//! An element as one row of data: how it moves, its heat, its changes and its appearance.
//!
//! Every cell has the same heat capacity, so energy is given in degrees: what it would warm one
//! cell by. The difference between two elements' stored energies is the latent heat or the heat
//! of combustion on the way from one to the other.

#[cfg(feature = "rules-2")]
use super::{Electric, Part};
use super::{Element, ElementId};
use crate::Rgb;

/// How an element moves. A wide tag holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    Gas = 0,
    Liquid = 1,
    Powder = 2,
    Solid = 3,
}

/// A change of phase, and the temperature that a cell stays at until it has paid for it.
#[derive(Clone, Copy)]
pub(crate) struct Phase {
    pub at: i32,
    pub into: ElementId,
    pub residue: Residue,
}

/// What some cells become instead, at a change of phase.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Residue {
    None,
    /// Half of the cells, by a draw.
    Drawn(ElementId),
    /// The cells that were made from it, and half of those that were painted or poured.
    Carried(ElementId),
}

/// What an element does besides moving, changing phase and reacting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// Its cells hold an element to pour, at first this one.
    Source(ElementId),
    /// It swallows other cells.
    Sink,
    /// Its cells hold the temperature that they were made with.
    Thermostat,
    /// A cell that reacts into it throws its surroundings.
    Explosion,
    /// Gas passes it, and its cells hold the degrees clockwise from the right at which they blow.
    #[cfg_attr(not(feature = "rules-2"), allow(dead_code))]
    Fan,
    /// While they have power, its cells hold the temperature that they were made with, which is
    /// this many °C if a command names none.
    #[cfg(feature = "rules-2")]
    Heating(i16),
}

/// How an element is painted, besides its colour. No hash depends on it.
#[derive(Clone, Copy)]
pub(crate) struct Appearance {
    /// How much its cells differ in shade, in 256ths.
    pub grain: u8,
    /// Its brightness on a screen without colour.
    pub mono: u8,
    pub light: Light,
    pub texture: Texture,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Light {
    /// It glows only when it is hot.
    Thermal,
    /// It has the colours of fire, which fade with its life.
    Flame,
    /// It is as bright as can be.
    Flash,
}

/// The pattern on a solid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Texture {
    Smooth,
    Bricks,
    Fibres,
    Patches,
    Brushed,
    Glints,
    Ribs,
}

#[derive(Clone, Copy)]
pub(crate) struct Properties {
    pub name: &'static str,
    pub about: &'static str,
    /// What [`Sand::cell`](crate::sand::Sand::cell) reports it as.
    pub like: Element,
    pub matter: Matter,
    pub role: Role,
    pub color: Rgb,
    pub appearance: Appearance,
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
    /// The temperature in °C at which a liquid is densest, and the millionths of its density that
    /// each degree from there takes off, under the flow. Real liquids lose several times less, but
    /// conduct far less as well.
    pub densest: i32,
    pub expansion: u16,
    /// Under the air: the cellfuls of gas that it makes when it turns into a gas, and takes when a
    /// gas turns into it.
    pub gas: u8,
    /// The quarters of an atmosphere that each cell of a solid bears, and the powder that it then
    /// bursts into. Without one it never does.
    pub strength: u8,
    pub rubble: Option<ElementId>,
    /// Among pieces: whether it holds all that touches it, and whether powder under it holds it.
    pub is_anchor: bool,
    pub has_roots: bool,
    /// The change of speed that shatters it, in cells a second, or zero if none does.
    pub shatters: u16,
    #[cfg(feature = "rules-2")]
    pub electric: Electric,
    pub warmed: Option<Phase>,
    pub cooled: Option<Phase>,
}

/// An element at room temperature that never changes, with the usual appearance of its matter.
pub const fn row(matter: Matter, color: u32, density: u16, conductivity: u8) -> Properties {
    // Without colour, solids are white, and the looser a thing, the darker.
    let (grain, mono) = match matter {
        Matter::Gas => (14, 24),
        Matter::Liquid => (0, 112),
        Matter::Powder => (20, 160),
        Matter::Solid => (5, 255),
    };
    Properties {
        name: "",
        about: "",
        like: Element::Air,
        matter,
        role: Role::Plain,
        color: Rgb::hex(color),
        appearance: Appearance { grain, mono, light: Light::Thermal, texture: Texture::Smooth },
        density,
        conductivity,
        temperature: 20,
        stored: 0,
        charge: 0,
        life: 0,
        fluidity: 256,
        densest: 0,
        expansion: 0,
        gas: 1,
        strength: 0,
        rubble: None,
        is_anchor: false,
        has_roots: false,
        shatters: 0,
        #[cfg(feature = "rules-2")]
        electric: Electric::NONE,
        warmed: None,
        cooled: None,
    }
}

impl Properties {
    /// Whether it moves by itself.
    pub const fn is_loose(&self) -> bool {
        !matches!(self.matter, Matter::Solid)
    }

    /// Whether it works on its surroundings for ever, or works a circuit or is worked by one. Only
    /// such an element changes the energy.
    pub const fn is_device(&self) -> bool {
        #[cfg(feature = "rules-2")]
        if matches!(self.electric.part, Part::Source | Part::Switch | Part::Load) {
            return true;
        }
        matches!(self.role, Role::Source(_) | Role::Sink | Role::Thermostat | Role::Fan)
    }

    /// The element that its cells may carry until they change phase.
    pub fn carried(&self) -> Option<ElementId> {
        [&self.warmed, &self.cooled].into_iter().flatten().find_map(|phase| match phase.residue {
            Residue::Carried(element) => Some(element),
            _ => None,
        })
    }
}

/// The words of a table's rows.
impl Properties {
    pub(super) const fn at(self, temperature: i32) -> Self {
        Self { temperature, ..self }
    }

    pub(super) const fn stores(self, stored: i32) -> Self {
        Self { stored, ..self }
    }

    pub(super) const fn lives(self, life: u16, charge: i32) -> Self {
        Self { life, charge, ..self }
    }

    pub(super) const fn flows(self, fluidity: u16) -> Self {
        Self { fluidity, ..self }
    }

    pub(super) const fn above(self, at: i32, into: ElementId) -> Self {
        self.above_leaving(at, into, Residue::None)
    }

    pub(super) const fn above_leaving(self, at: i32, into: ElementId, residue: Residue) -> Self {
        Self { warmed: Some(Phase { at, into, residue }), ..self }
    }

    pub(super) const fn below(self, at: i32, into: ElementId) -> Self {
        Self { cooled: Some(Phase { at, into, residue: Residue::None }), ..self }
    }

    pub(super) const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(super) const fn grain(self, grain: u8) -> Self {
        Self { appearance: Appearance { grain, ..self.appearance }, ..self }
    }

    pub(super) const fn mono(self, mono: u8) -> Self {
        Self { appearance: Appearance { mono, ..self.appearance }, ..self }
    }

    pub(super) const fn light(self, light: Light) -> Self {
        Self { appearance: Appearance { light, ..self.appearance }, ..self }
    }

    pub(super) const fn texture(self, texture: Texture) -> Self {
        Self { appearance: Appearance { texture, ..self.appearance }, ..self }
    }
}
