//! An element as one row of data: how it moves, its heat, its changes and its appearance.
//!
//! Every cell has the same heat capacity, so energy is given in degrees: what it would warm one
//! cell by. The difference between two elements' stored energies is the latent heat or the heat
//! of combustion on the way from one to the other.
//!
//! A row has no padding and no pointer, so that a world can keep its own in borrowed storage.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

use super::{ElementId, Role};
use crate::Rgb;

/// How an element moves.
// A wide tag holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub enum Matter {
    /// It drifts, and fills the room that it has.
    Gas = 0,
    /// It falls, and levels out.
    Liquid = 1,
    /// It falls, and piles up.
    Powder = 2,
    /// It keeps its shape.
    Solid = 3,
}

/// A change of phase, and the temperature that a cell stays at until it has paid for it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Phase {
    pub at: i16,
    pub into: ElementId,
    /// What some cells become instead.
    pub residue: ElementId,
}

impl Phase {
    pub const NONE: Self = Self { at: 0, into: ElementId::NONE, residue: ElementId::NONE };

    #[inline(always)]
    pub const fn get(&self) -> Option<&Self> {
        if self.into.get().is_some() { Some(self) } else { None }
    }
}

/// How an element is painted, besides its colour. No hash depends on it.
#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Appearance {
    /// How much its cells differ in shade, in 256ths.
    pub grain: u8,
    /// Its brightness on a screen without colour.
    pub mono: u8,
    pub light: Light,
    pub texture: Texture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub(crate) enum Light {
    /// It glows only when it is hot.
    Thermal,
    /// It has the colours of fire, which fade with its life.
    Flame,
    /// It is as bright as can be.
    Flash,
    /// It shines in its own colour, however cold.
    Glow,
}

/// The pattern on a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub(crate) enum Texture {
    Smooth,
    Bricks,
    Fibres,
    Patches,
    Brushed,
    Glints,
    Ribs,
}

/// How a cell looks while it is on in a circuit.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lit {
    /// It takes on so many 256ths of this colour.
    pub color: Rgb,
    pub share: u8,
    /// The light that it sheds on what is around it, up to 255.
    pub emission: u8,
}

#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Properties {
    /// Latent and chemical energy, in degrees.
    pub stored: i32,
    /// Further stored energy for each unit of a cell's life, in degrees.
    pub charge: i32,
    /// In °C, when a command names none.
    pub temperature: i32,
    pub matter: Matter,
    pub role: Role,
    /// The 4096ths of a temperature difference that cross to one neighbour in a tick; a pair goes
    /// by its poorer side. With eight neighbours, 512 or more would make the field oscillate.
    pub conductivity: u8,
    /// Under the air: the cellfuls of gas that it makes when it turns into a gas, and takes when a
    /// gas turns into it.
    pub gas: u8,
    pub warmed: Phase,
    pub cooled: Phase,
    /// In g/m³ for gases and kg/m³ for the rest.
    pub density: u16,
    /// The spare of a new cell: its life, which a gas counts down as it drifts, or a device's setting.
    pub life: u16,
    /// The chance in 256 that a liquid flows, or lets something sink, in a tick.
    pub fluidity: u16,
    /// The temperature in °C at which a liquid is densest, and the millionths of its density that
    /// each degree from there takes off, under the flow. Real liquids lose several times less, but
    /// conduct far less as well.
    pub densest: i16,
    pub expansion: u16,
    /// The change of speed that shatters it, in cells a second, or zero if none does.
    pub shatters: u16,
    /// The quarters of an atmosphere that each cell of a solid bears, and the powder that it then
    /// bursts into. Without one it never does.
    pub strength: u8,
    pub rubble: ElementId,
    /// The angle of a powder's piles, in degrees.
    pub slope: u8,
    /// What it is `like`, and whether it also reacts as that one does.
    pub parent: ElementId,
    pub inherits: bool,
    /// Whether the cells that leave a residue are those that were made from it, and half of those
    /// that were painted or poured. Otherwise a draw chooses half.
    pub carries: bool,
    /// Among pieces: whether it holds all that touches it, and whether powder under it holds it.
    pub is_anchor: bool,
    pub has_roots: bool,
    /// The life of its new cells varies, and those of a powder face left or right.
    pub is_living: bool,
    /// Whether the palette leaves it out.
    pub is_hidden: bool,
    pub color: Rgb,
    pub appearance: Appearance,
    pub lit: Lit,
    pub unused: [u8; 2],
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
        stored: 0,
        charge: 0,
        temperature: 20,
        matter,
        role: Role::Plain,
        conductivity,
        gas: 1,
        warmed: Phase::NONE,
        cooled: Phase::NONE,
        density,
        life: 0,
        fluidity: 256,
        densest: 0,
        expansion: 0,
        shatters: 0,
        strength: 0,
        rubble: ElementId::NONE,
        slope: 45,
        parent: ElementId::NONE,
        inherits: true,
        carries: false,
        is_anchor: false,
        has_roots: false,
        is_living: false,
        is_hidden: false,
        color: Rgb::hex(color),
        appearance: Appearance { grain, mono, light: Light::Thermal, texture: Texture::Smooth },
        lit: Lit { color: Rgb::hex(0xff_d21e), share: 88, emission: 0 },
        unused: [0; 2],
    }
}

impl Properties {
    /// Whether it moves by itself.
    pub const fn is_loose(&self) -> bool {
        !matches!(self.matter, Matter::Solid)
    }

    /// Whether the spare of its cells is a life: that of others is a velocity or a setting.
    pub const fn can_age(&self) -> bool {
        matches!(self.matter, Matter::Gas | Matter::Solid) && !self.role.is_device()
    }

    /// Whether its cells face a side, which the mark of a residue then tells.
    pub const fn has_heading(&self) -> bool {
        self.is_living && matches!(self.matter, Matter::Powder)
    }

    /// The element that its cells may carry until they change phase.
    pub fn carried(&self) -> Option<ElementId> {
        self.warmed.residue.get().filter(|_| self.carries)
    }
}
