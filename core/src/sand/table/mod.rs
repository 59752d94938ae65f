//! What kernels and painters look up by a cell's tag. All of it follows from the [`Elements`], by
//! constant functions, so the tables of the built-in ones are made at compile time.

#[cfg(feature = "flow")]
pub(super) mod fluid;
#[cfg(feature = "simd")]
pub(super) mod lookups;

use bytemuck::{CheckedBitPattern, NoUninit};
use core::ops::Range;

#[cfg(feature = "flow")]
pub(crate) use self::fluid::Fluid;
#[cfg(feature = "simd")]
pub(crate) use self::lookups::Lookups;
use super::cell::celsius;
use super::cell::{Heat, SPARE_BITS, heat_of};
use super::elements::reaction::Reaction;
use super::elements::{Appearance, ElementId, Elements, Matter, Properties, Role};
use super::tag::{ANCHORING, POROUS, Tag};
use crate::Rgb;

/// Where the screen is larger than the world. It is the colour of the border.
pub(crate) const OUTSIDE: Rgb = Rgb::hex(0x04_0508);

/// Which way a gas drifts in air.
#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub(crate) enum Buoyancy {
    Rises,
    Sinks,
    Neutral,
}

/// A cell is mild if its heat is in this range and its element is inert throughout it. Most are.
/// Its heat is then its temperature, and among mild neighbours it stays mild.
pub(super) const MILD: Range<Heat> = celsius(0)..celsius(100) + 1;

/// What is known of the cells of one rank. What kernels read most comes first, where a small
/// processor reaches it in one instruction.
#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Kind {
    pub matter: Matter,
    pub conductivity: u8,
    /// Its place by density among the gases, or among the liquids and powders, counted from 1.
    /// Equal densities have equal weights.
    pub weight: u8,
    /// What a powder and a liquid must outweigh to take its place.
    resistance: [u8; 2],
    pub element: ElementId,
    /// The chance in 256 that it flows or gives way in a tick.
    pub fluidity: u16,
    pub buoyancy: Buoyancy,
    /// The number of its reactions, and the first of them.
    reaction_count: u8,
    first_reaction: u16,
    pub appearance: Appearance,
    /// Its conductivity, and above that how far a word may be beyond the start of [`MILD`].
    /// It is zero if its cells are never mild.
    pub mild_limit: u32,
    /// A bit for the rank of each partner that it reacts with, modulo 32.
    partners: u32,
    /// The temperature is the heat, kept between these.
    pub plateaus: [Heat; 2],
    /// While the heat is between these, no change of phase is due.
    pub stable: [Heat; 2],
    /// While the heat is between the first of those and this, no reaction starts either.
    inert_up_to: Heat,
    /// Four shades of its colour, each in a word, which is quicker to load than three bytes.
    pub shades: [u32; 4],
    /// The 256ths of the places at which a powder lies steeper than 45°, or below zero flatter.
    pub steepness: i16,
    pub role: Role,
    unused: u8,
}

/// A power of two, so that finding a kind takes a shift.
const _: () = assert!(size_of::<Kind>() == 64);

/// The steepness of a powder that never slides.
pub(crate) const STICKY: i16 = i16::MAX;

impl Kind {
    /// The temperature of a cell of this kind.
    #[inline(always)]
    pub fn temperature(&self, word: u32) -> Heat {
        heat_of(word).max(self.plateaus[0]).min(self.plateaus[1])
    }

    /// While the heat is between these, the cell starts no change of any sort.
    #[inline(always)]
    pub const fn inert(&self) -> [Heat; 2] {
        [self.stable[0], self.inert_up_to]
    }

    /// Whether a liquid or a powder can take the place of another cell. Powders do not mix.
    #[inline(always)]
    pub fn displaces(&self, other: &Self) -> bool {
        other.resistance[usize::from(self.matter == Matter::Liquid)] < self.weight
    }

    /// False only if none of its reactions takes such a cell as its partner.
    #[inline(always)]
    pub fn may_react_with(&self, other: impl Tag) -> bool {
        self.partners >> (other.rank() % 32) & 1 != 0
    }
}

/// The tables of one set of elements, for tags of `RANKS` ranks.
#[repr(C, align(64))]
pub(crate) struct Tables<const RANKS: usize> {
    kinds: [Kind; RANKS],
    /// The bare tag of each id.
    tags: [u16; RANKS],
    /// The ranks at which the liquids and powders start, and the solids.
    pub bounds: [u8; 2],
    #[cfg(feature = "simd")]
    lookups: Lookups,
    #[cfg(feature = "flow")]
    fluids: [Fluid; RANKS],
}

/// Such tables, wherever they are kept, and their elements.
#[derive(Clone, Copy)]
pub(crate) struct SizedTable<'t, const RANKS: usize> {
    pub kinds: &'t [Kind; RANKS],
    pub tags: &'t [u16; RANKS],
    #[cfg(feature = "simd")]
    pub lookups: &'t Lookups,
    #[cfg(feature = "flow")]
    pub fluids: &'t [Fluid; RANKS],
    pub elements: Elements<'t>,
}

#[cfg(feature = "rules-2")]
pub(crate) type WideTable<'t> = SizedTable<'t, 256>;

/// The same of any size. It is made where it is used, so the compiler knows the lengths.
#[derive(Clone, Copy)]
pub(crate) struct Table<'t> {
    pub kinds: &'t [Kind],
    pub tags: &'t [u16],
    #[cfg(feature = "simd")]
    pub lookups: &'t Lookups,
    #[cfg(feature = "flow")]
    pub fluids: &'t [Fluid],
    pub elements: Elements<'t>,
}

impl<'t, const RANKS: usize> SizedTable<'t, RANKS> {
    #[inline(always)]
    pub fn table(&self) -> Table<'t> {
        Table {
            kinds: self.kinds,
            tags: self.tags,
            #[cfg(feature = "simd")]
            lookups: self.lookups,
            #[cfg(feature = "flow")]
            fluids: self.fluids,
            elements: self.elements,
        }
    }
}

impl<'t> Table<'t> {
    /// The rows in which a kind acts.
    #[inline(always)]
    pub fn reactions(&self, kind: &Kind) -> &'t [Reaction] {
        &self.elements.reactions[kind.first_reaction.into()..][..kind.reaction_count.into()]
    }
}

/// The group of ranks that an element is in, and its place within that.
const fn order(elements: &Elements<'_>, id: usize) -> (u32, u32) {
    let Properties { matter, density, .. } = elements.rows[id];
    match matter {
        Matter::Gas => (0, density as u32),
        Matter::Liquid | Matter::Powder => (1, density as u32),
        Matter::Solid => (2, 0),
    }
}

/// The rank and the weight of an element. Among equals, the id decides the rank.
const fn place(elements: &Elements<'_>, id: usize) -> (usize, u8) {
    let (group, density) = order(elements, id);
    let (mut rank, mut weight, mut other) = (0, 1, 0);
    while other < elements.rows.len() {
        let (its_group, its_density) = order(elements, other);
        let is_lighter = its_group == group && its_density < density;
        let is_equal = its_group == group && its_density == density;
        rank += (other == 0 || its_group < group || is_lighter || is_equal && other < id) as usize;
        weight += is_lighter as u8;
        other += 1;
    }
    (if id == 0 { 0 } else { rank }, weight)
}

/// Four shades of a colour, from dark to light, against the colour of air.
pub(crate) const fn shades(color: Rgb, grain: u32, air: Rgb) -> [u32; 4] {
    const fn word(Rgb { r, g, b }: Rgb) -> u32 {
        u32::from_le_bytes([r, g, b, 0])
    }
    let (dark, dim) = (color.mix(air, 2 * grain), color.mix(air, grain));
    [word(dark), word(dim), word(color), word(color.mix(Rgb::WHITE, grain))]
}

/// Fills in the kind of each rank and the tag of each id. Returns the ranks at which the liquids and
/// powders start, and the solids.
pub(super) const fn fill<T: Tag>(
    elements: &Elements<'_>,
    kinds: &mut [Kind],
    tags: &mut [u16],
) -> [u8; 2] {
    let len = elements.rows.len();
    assert!(kinds.len() == T::RANKS && len <= Elements::MOST && len <= T::RANKS - 2);
    let (mut bounds, mut nth) = ([0; 2], 0);
    while nth < T::RANKS {
        (kinds[nth], tags[nth]) = (hidden(elements), 0);
        if nth < len {
            let Properties { matter, role, is_anchor, .. } = elements.rows[nth];
            let rank = place(elements, nth).0 as u32;
            tags[nth] = (rank << T::RANK_SHIFT
                | (matter as u32 * T::MATTER)
                | (POROUS * matches!(role, Role::Fan | Role::Valve) as u32)
                | (ANCHORING * is_anchor as u32)) as u16;
            bounds[0] += matches!(matter, Matter::Gas) as u8;
            bounds[1] += !matches!(matter, Matter::Solid) as u8;
        }
        nth += 1;
    }
    kinds[T::RANKS - 1].shades = shades(OUTSIDE, 0, OUTSIDE);
    let mut id = 0;
    while id < len {
        kinds[(tags[id] >> T::RANK_SHIFT) as usize] =
            kind_of::<T>(elements, ElementId(id as u8), tags);
        id += 1;
    }
    bounds
}

impl<const RANKS: usize> Tables<RANKS> {
    pub const fn new<T: Tag>(elements: Elements<'_>) -> Self {
        let (mut kinds, mut tags) = ([hidden(&elements); RANKS], [0; RANKS]);
        let bounds = fill::<T>(&elements, &mut kinds, &mut tags);
        Self {
            #[cfg(feature = "simd")]
            lookups: Lookups::new(&kinds, elements.rows.len(), bounds),
            #[cfg(feature = "flow")]
            fluids: {
                let mut fluids = [Fluid::new(&elements.rows[0]); RANKS];
                Fluid::fill(&elements, &kinds, &mut fluids);
                fluids
            },
            kinds,
            tags,
            bounds,
        }
    }

    /// For the elements that it was made of.
    #[inline(always)]
    pub fn lend<'t>(&'t self, elements: Elements<'t>) -> SizedTable<'t, RANKS> {
        SizedTable {
            kinds: &self.kinds,
            tags: &self.tags,
            #[cfg(feature = "simd")]
            lookups: &self.lookups,
            #[cfg(feature = "flow")]
            fluids: &self.fluids,
            elements,
        }
    }
}

/// A pile whose steps are two cells high, or two wide, at a share p of the places has a tangent of
/// 1 + p, or its inverse. Near 45° that share is about 2x / (1 - x), for x radians from there.
const fn steepness(degrees: i32) -> i16 {
    const RADIAN: i32 = 57;
    match degrees - 45 {
        beyond @ ..20 => (512 * beyond / (RADIAN - beyond.abs())) as i16,
        20..35 => 256,
        _ => STICKY,
    }
}

/// The limit of a kind that is mild throughout [`MILD`].
const fn mild_limit(conductivity: u8) -> u32 {
    ((MILD.end - 1 - MILD.start) as u32) << SPARE_BITS | conductivity as u32
}

/// The kind of covered air and of the border: nothing enters it, and it never changes.
const fn hidden(elements: &Elements<'_>) -> Kind {
    let air = elements.row(ElementId::AIR);
    Kind {
        matter: Matter::Solid,
        conductivity: 0,
        weight: 0,
        resistance: [u8::MAX; 2],
        element: ElementId::AIR,
        fluidity: air.fluidity,
        buoyancy: Buoyancy::Neutral,
        reaction_count: 0,
        first_reaction: 0,
        appearance: air.appearance,
        mild_limit: mild_limit(0),
        partners: 0,
        plateaus: [0, Heat::MAX],
        stable: [0, Heat::MAX],
        inert_up_to: Heat::MAX,
        shades: shades(air.color, 0, air.color),
        steepness: 0,
        role: Role::Plain,
        unused: 0,
    }
}

const fn kind_of<T: Tag>(elements: &Elements<'_>, element: ElementId, tags: &[u16]) -> Kind {
    let (row, air) = (elements.row(element), elements.row(ElementId::AIR));
    let (weight, is_air) = (place(elements, element.0 as usize).1, element.0 == ElementId::AIR.0);
    // A gas is painted thin.
    let is_cloud = matches!(row.matter, Matter::Gas) && !is_air;
    let color = if is_cloud { air.color.mix(row.color, 150) } else { row.color };
    let mut kind = Kind {
        matter: row.matter,
        conductivity: row.conductivity,
        weight,
        resistance: match row.matter {
            Matter::Gas => [0, 0],
            Matter::Liquid => [weight, weight],
            Matter::Powder => [u8::MAX, weight],
            Matter::Solid => [u8::MAX; 2],
        },
        element,
        fluidity: row.fluidity,
        buoyancy: match row.density as i32 - air.density as i32 {
            ..0 => Buoyancy::Rises,
            0 => Buoyancy::Neutral,
            1.. => Buoyancy::Sinks,
        },
        appearance: row.appearance,
        shades: shades(color, row.appearance.grain as u32, air.color),
        steepness: steepness(row.slope as i32),
        role: row.role,
        ..hidden(elements)
    };
    // Energy that is stored in a cell's life moves the heat at which a change is paid for.
    let (cell, is_fixed) = (elements.cell(element), row.charge == 0);
    if let Some(phase) = row.cooled.get() {
        kind.plateaus[0] = phase.heat();
        kind.stable[0] = if is_fixed { elements.paid_at(cell, phase) } else { Heat::MAX };
    }
    if let Some(phase) = row.warmed.get() {
        kind.plateaus[1] = phase.heat();
        kind.stable[1] = if is_fixed { elements.paid_at(cell, phase) } else { -1 };
    }
    kind.inert_up_to = kind.stable[1];
    add_reactions::<T>(&mut kind, elements.reactions, tags);
    let is_mild = spans_mild(kind.plateaus) && spans_mild(kind.inert());
    kind.mild_limit = if is_mild { mild_limit(row.conductivity) } else { 0 };
    kind
}

const fn spans_mild([low, high]: [Heat; 2]) -> bool {
    low <= MILD.start && MILD.end - 1 <= high
}

const fn add_reactions<T: Tag>(kind: &mut Kind, reactions: &[Reaction], tags: &[u16]) {
    let mut number = 0;
    while number < reactions.len() {
        let reaction = &reactions[number];
        if reaction.actor.0 == kind.element.0 {
            if kind.reaction_count == 0 {
                kind.first_reaction = number as u16;
            }
            let expected = kind.first_reaction as usize + kind.reaction_count as usize;
            assert!(number == expected, "an element's reactions stand together");
            kind.reaction_count += 1;
            if reaction.above < kind.inert_up_to {
                kind.inert_up_to = reaction.above;
            }
            kind.partners |= partner_bits::<T>(reaction.partners(), tags);
        }
        number += 1;
    }
}

const fn partner_bits<T: Tag>(mut rest: &[ElementId], tags: &[u16]) -> u32 {
    let mut bits = 0;
    while let [first, others @ ..] = rest {
        bits |= match first.is_class() {
            true => u32::MAX,
            false => 1 << ((tags[first.0 as usize] >> T::RANK_SHIFT) % 32),
        };
        rest = others;
    }
    bits
}
