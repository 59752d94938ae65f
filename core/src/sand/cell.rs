//! A cell in five bytes: a tag that says what it is, and a word with its heat and its motion.
//!
//! A tag holds not the element's id but its rank by density, so that "can this sink into that"
//! starts as one comparison of bytes, which a vector unit does for 32 cells at once.

use super::element::{Element, Matter, Phase};
use super::reaction::{Reaction, When, rows_of};

/// Heat in 256ths of a degree above -384 °C: 20 bits reach 3711 °C. The room below absolute zero
/// and above [`HOTTEST`] takes one tick's exchange for a cell that is changing phase.
pub(crate) type Heat = i32;

pub(crate) const DEGREE: Heat = 256;

/// The heat at a temperature in °C.
pub(crate) const fn celsius(degrees: i32) -> Heat {
    (degrees + 384) * DEGREE
}

/// No cell is ever colder.
pub(crate) const COLDEST: Heat = celsius(-273) - 39;
/// No cell is ever hotter: a reaction that would pass this waits.
pub(crate) const HOTTEST: Heat = celsius(3500);

/// A word is the heat, then twelve spare bits: the velocity of a liquid or a powder, the life of
/// a flame or an ember, what a tap pours, or the temperature that a heater keeps.
pub(crate) const SPARE_BITS: u32 = 12;
pub(crate) const SPARE: u32 = (1 << SPARE_BITS) - 1;

/// A tag is the rank, then two flags. This one says that the velocity is not zero.
pub(crate) const MOVING: u8 = 1;
/// The cell has acted in this tick. It is not state: the next tick starts by clearing it.
pub(crate) const ACTED: u8 = 2;
pub(crate) const FLAGS: u8 = MOVING | ACTED;

/// The number of ranks that a tag has room for.
pub(crate) const RANKS: usize = 64;

pub(crate) const AIR: u8 = 0;
/// Air under a body: it keeps its heat, and nothing enters it.
pub(crate) const COVERED: u8 = 62 << 2;
/// The ring of cells round the world.
pub(crate) const BORDER: u8 = 63 << 2;
/// Tags below this are gases.
pub(crate) const FIRST_DENSE: u8 = count_before(1 << 16) << 2;
/// Tags from this on are solids.
pub(crate) const FIRST_SOLID: u8 = count_before(2 << 16) << 2;

/// Air, the other gases, liquids and powders by density, solids.
const fn order(element: Element) -> u32 {
    let properties = element.properties();
    let density = properties.density as u32;
    match properties.matter {
        _ if matches!(element, Element::Air) => 0,
        Matter::Gas => density,
        Matter::Liquid | Matter::Powder => 1 << 16 | density,
        Matter::Solid => 2 << 16 | element as u32,
    }
}

const fn count_before(limit: u32) -> u8 {
    let (mut count, mut id) = (0, 0);
    while id < Element::ALL.len() {
        count += (order(Element::ALL[id]) < limit) as u8;
        id += 1;
    }
    count
}

static TAGS: [u8; Element::ALL.len()] = {
    let (mut tags, mut id) = ([0; Element::ALL.len()], 0);
    while id < tags.len() {
        tags[id] = count_before(order(Element::ALL[id])) << 2;
        id += 1;
    }
    tags
};

/// What the kernels need to know of a rank, worked out from the two tables.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Kind {
    pub element: Element,
    pub matter: Matter,
    pub conductivity: u8,
    /// The chance in 256 that it flows or gives way in a tick.
    pub fluidity: u16,
    /// The temperature is the heat, kept between these.
    pub plateaus: (Heat, Heat),
    /// While the heat is between these, the cell starts no change of any sort.
    pub inert: (Heat, Heat),
    /// Its rows in the table of reactions: the first, and how many.
    pub rows: (u8, u8),
}

const fn kind_of(element: Element) -> Kind {
    let (properties, rows) = (element.properties(), rows_of(element));
    let low = if let Some(phase) = properties.cooled { celsius(phase.at) } else { 0 };
    let high = if let Some(phase) = properties.warmed { celsius(phase.at) } else { Heat::MAX };
    let (mut inert, mut row) = ((low, high), 0);
    while row < rows.len() {
        let start = if let When::Above(at) = rows[row].when { celsius(at) } else { -1 };
        if start < inert.1 {
            inert.1 = start;
        }
        row += 1;
    }
    let (all, mut first) = (super::reaction::REACTIONS, 0);
    while first < all.len() && all[first].actor as u8 != element as u8 {
        first += 1;
    }
    let (matter, conductivity) = (properties.matter, properties.conductivity);
    Kind {
        element,
        matter,
        conductivity,
        fluidity: properties.fluidity,
        plateaus: (low, high),
        inert,
        rows: (first as u8, row as u8),
    }
}

pub(crate) static KINDS: [Kind; RANKS] = {
    let hidden = Kind { matter: Matter::Solid, conductivity: 0, ..kind_of(Element::Air) };
    let (mut kinds, mut id) = ([hidden; RANKS], 0);
    while id < Element::ALL.len() {
        let rank = (TAGS[id] >> 2) as usize;
        assert!(id == 0 || matches!(kinds[rank].element, Element::Air), "equal densities");
        assert!(rank < (COVERED >> 2) as usize, "too many elements");
        kinds[rank] = kind_of(Element::ALL[id]);
        id += 1;
    }
    kinds
};

#[inline(always)]
pub(crate) const fn kind(tag: u8) -> &'static Kind {
    &KINDS[(tag >> 2) as usize]
}

impl Kind {
    pub fn reactions(&self) -> &'static [Reaction] {
        &super::reaction::REACTIONS[self.rows.0.into()..][..self.rows.1.into()]
    }

    /// The temperature of a cell of this kind.
    #[inline(always)]
    pub fn temperature(&self, word: u32) -> Heat {
        ((word >> SPARE_BITS) as Heat).max(self.plateaus.0).min(self.plateaus.1)
    }
}

/// Speed in fifths of a cell a tick, along gravity's main axis and across it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Velocity {
    pub down: i32,
    pub side: i32,
}

impl Velocity {
    /// The most that six bits hold, both ways.
    pub const MAX: i32 = 31;

    #[inline(always)]
    pub const fn of(word: u32) -> Self {
        Self { down: (word << 26) as i32 >> 26, side: (word << 20) as i32 >> 26 }
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        let field = |speed: i32| speed.clamp(-Self::MAX, Self::MAX) as u32 & 63;
        field(self.down) | field(self.side) << 6
    }
}

/// The logical value of a cell, for all but the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub element: Element,
    pub heat: Heat,
    pub spare: u16,
}

impl Cell {
    /// A new cell at its usual temperature.
    pub const fn new(element: Element) -> Self {
        let properties = element.properties();
        let spare = match element {
            Element::Tap => Element::Water as u16,
            _ if element.is_thermostat() => (celsius(properties.temperature) / DEGREE) as u16,
            _ => properties.life,
        };
        Self { element, heat: celsius(properties.temperature), spare }
    }

    /// A new cell at a temperature, in the phase that its element has there.
    pub fn at(element: Element, heat: Heat) -> Self {
        let properties = element.properties();
        let warmed = properties.warmed.filter(|phase| heat > celsius(phase.at));
        match warmed.or(properties.cooled.filter(|phase| heat < celsius(phase.at))) {
            Some(phase) => Self::at(phase.into, heat),
            None if element.is_thermostat() => {
                Self { element, heat, spare: ((heat + DEGREE / 2) / DEGREE) as u16 }
            }
            None => Self { heat, ..Self::new(element) },
        }
    }

    #[inline]
    pub fn unpack(tag: u8, word: u32) -> Self {
        Self {
            element: kind(tag).element,
            heat: (word >> SPARE_BITS) as Heat,
            spare: (word & SPARE) as u16,
        }
    }

    #[inline]
    pub fn pack(self) -> (u8, u32) {
        let tag = TAGS[self.element as usize];
        let moving = self.spare != 0 && (FIRST_DENSE..FIRST_SOLID).contains(&tag);
        (tag | u8::from(moving), (self.heat as u32) << SPARE_BITS | u32::from(self.spare))
    }

    pub fn temperature(self) -> Heat {
        let (tag, word) = self.pack();
        kind(tag).temperature(word)
    }

    /// The latent and chemical energy.
    #[inline]
    pub const fn stored(self) -> i32 {
        let properties = self.element.properties();
        (properties.stored + properties.charge * self.spare as i32) * DEGREE
    }

    /// Heat above 0 °C and stored energy, in 256ths of a degree.
    #[inline]
    pub const fn energy(self) -> i64 {
        (self.heat - celsius(0) + self.stored()) as i64
    }

    /// The change of phase whose latent heat the cell has gained or lost in full. A liquid in
    /// motion cools a third further, so that it lands before it sets.
    fn due(self, moving: bool) -> Option<Phase> {
        let properties = self.element.properties();
        let moving = moving && properties.matter == Matter::Liquid;
        let sets_at =
            |phase: &Phase| celsius(phase.at - if moving { (phase.at + 273) / 3 } else { 0 });
        let heat_after = |phase: &Phase| self.heat + self.stored() - Self::new(phase.into).stored();
        (properties.warmed.filter(|phase| heat_after(phase) > celsius(phase.at)))
            .or(properties.cooled.filter(|phase| heat_after(phase) < sets_at(phase)))
    }

    /// The cell after every change of phase that is due, with the same energy. `coin` chooses
    /// between a product and its residue.
    pub fn settled(self, coin: bool) -> Self {
        let Some(phase) = self.due(self.spare != 0) else { return self };
        let next = Self::new(phase.residue.filter(|_| coin).unwrap_or(phase.into));
        Self { heat: self.heat + self.stored() - next.stored(), ..next }.settled(coin)
    }

    /// Whether the rules can lead to this cell, as far as later ticks rely on it.
    pub fn is_possible(self) -> bool {
        let spare = match self.element {
            Element::Tap => Element::ALL.get(usize::from(self.spare)).is_some_and(|e| e.is_loose()),
            element if element.is_thermostat() => {
                (COLDEST..=HOTTEST).contains(&(Heat::from(self.spare) * DEGREE))
            }
            element if element.properties().charge > 0 => self.spare < 256,
            _ => u32::from(self.spare) <= SPARE,
        };
        spare && (COLDEST..=HOTTEST).contains(&self.heat) && self.due(true).is_none()
    }
}
