//! One cell's turn: its change of phase, its search for a partner, and the reaction itself.

use super::super::cell::{Cell, DEGREE, Heat, celsius};
use super::super::elements::reaction::{Change, Effect, Reaction};
use super::super::elements::{ElementId, Matter, Role};
use super::super::gravity::Gravity;
use super::super::grid::Grid;
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::{OnHit, react};
use crate::math::Dice;

/// Where wind brings cold air all the time, fuel keeps this much heat from its flames. Sharing all
/// of it would put a fire out with its own draught.
const GLOW: Heat = celsius(800);

/// Works on the cells of one column.
pub(crate) struct Reactor<'r, 'g, V: Version> {
    pub grid: &'r mut Grid<'g, V>,
    /// The columns of the world before the first of `grid`.
    pub skipped: usize,
    pub gravity: &'r Gravity,
    pub flows: bool,
    pub dice: Dice,
    /// Makes the index of a cell of the column the key of its draw.
    pub key_offset: u32,
    pub ledger: &'r mut i64,
    pub on_hit: OnHit<'r>,
    #[cfg(feature = "events")]
    pub listener: Option<&'r dyn crate::events::Listener>,
}

/// A cell that is about to try its reactions.
pub(crate) struct Turn<'t> {
    pub index: usize,
    pub cell: Cell,
    pub roll: u32,
    pub rows: &'t [Reaction],
    /// So many rows are known to find no partner, which only saves the search.
    pub searched: usize,
    /// Where it looks for one.
    pub around: [usize; 4],
}

impl Turn<'_> {
    /// For `searched`, if no row will find a partner.
    pub const NO_PARTNER: usize = usize::MAX;

    /// One of the neighbours that have a bit, starting at that which the low bits of `roll` name.
    #[inline(always)]
    pub(super) fn pick(&self, suited: u32, roll: u32) -> Option<Option<usize>> {
        let first = roll % 4 + ((suited | suited << 4) >> (roll % 4)).trailing_zeros();
        (suited != 0).then(|| Some(self.around[first as usize % 4]))
    }
}

impl Reaction {
    #[inline(always)]
    pub(super) fn applies_to(&self, cell: Cell) -> bool {
        match self.change.effect {
            Effect::Hold => cell.heat != Heat::from(cell.spare) * DEGREE,
            _ => cell.spare <= self.life[1] && cell.heat > self.above && cell.spare >= self.life[0],
        }
    }
}

impl<V: Version> Reactor<'_, '_, V> {
    #[inline(always)]
    pub(super) fn roll(&self, index: usize) -> u32 {
        self.dice.roll(self.key_offset.wrapping_add(index as u32))
    }

    /// Gives a cell its turn. The first `searched` of its rows are known to find no partner.
    #[inline(never)]
    pub(super) fn turn(&mut self, index: usize, searched: usize) {
        let (version, tag) = (self.grid.version, self.grid.tags[index]);
        if tag.has(ACTED) {
            return;
        }
        let (kind, cell, roll) = (version.kind(tag), self.grid.get(index), self.roll(index));
        if cell.heat < kind.stable[0] || cell.heat > kind.stable[1] {
            let settled = version.elements().settled(cell, roll & 1 != 0);
            if settled != cell {
                return self.grid.turn(index, settled);
            }
        }
        let (rows, around) = (version.table().reactions(kind), self.grid.around(index));
        let mut turn = Turn { index, cell, roll, rows, searched, around };
        if kind.role == Role::Tap
            && (!V::IS_NEWER || rows.iter().any(|row| row.change.effect == Effect::Pour))
        {
            if cfg!(feature = "flow") && V::HAS_HEAVY_PASSES && self.flows && self.streams(&turn) {
                return;
            }
            self.push_through(index, cell, &mut turn.around);
        }
        react(self, &turn);
    }

    /// False only if no row of a cell will find a partner.
    #[inline(always)]
    pub(super) fn has_partner(&self, index: usize) -> bool {
        let (kind, tags) = (self.grid.kind(index), &*self.grid.tags);
        self.grid.around(index).into_iter().any(|other| kind.may_react_with(tags[other]))
            || kind.role == Role::Tap
    }

    /// Whether a row can happen, and with which neighbour, if it needs one. The search starts at
    /// the neighbour that the low bits of `roll` name.
    #[inline(always)]
    pub(super) fn find_partner(
        &self,
        turn: &Turn<'_>,
        row: usize,
        roll: u32,
    ) -> Option<Option<usize>> {
        let (reaction, version, tags) = (&turn.rows[row], &self.grid.version, &*self.grid.tags);
        let tags = match reaction.partner_count {
            0 => return Some(None),
            _ if row < turn.searched => return None,
            _ => turn.around.map(|other| tags[other]),
        };
        // A bit for each neighbour, with no branch: each would be a toss of a coin.
        let bits = |is_set: &dyn Fn(V::Tag) -> bool| {
            (0..4).fold(0_u32, |bits, side| bits | u32::from(is_set(tags[side])) << side)
        };
        let mut suited = match reaction.partners[0] {
            ElementId::LOOSE => bits(&|tag| (tag != Tag::AIR) & !tag.is_solid()),
            _ => reaction.partners().iter().fold(0, |suited, &element| {
                suited | bits(&|tag| tag.rank() == version.tag(element).rank())
            }),
        };
        suited &= bits(&|tag| !tag.has(ACTED));
        if reaction.change.effect == Effect::Sprout {
            let below = turn.index.wrapping_add_signed(self.gravity.offsets(self.grid.stride).0);
            suited &= !(1 << turn.around.iter().position(|&other| other == below)?);
        }
        turn.pick(suited, roll)
    }

    /// Carries out a reaction. Returns false if the products would be too hot or too cold to exist.
    #[inline(always)]
    pub(super) fn carry_out(
        &mut self,
        &Turn { index, cell, .. }: &Turn<'_>,
        change: Change,
        mut partner: Option<usize>,
        roll: u32,
    ) -> bool {
        let (effect, version) = (change.effect, self.grid.version);
        // Shoots go up more often than aside.
        if effect == Effect::Sprout && roll & 0x300 != 0 {
            let up = index.wrapping_add_signed(-self.gravity.offsets(self.grid.stride).0);
            partner = partner.map(|other| if self.grid.tags[up] == Tag::AIR { up } else { other });
        }
        let (elements, other) = (version.elements(), partner.map(|other| self.grid.get(other)));
        let Some((mut new, mut new_other)) = elements.outcome(change, cell, other, roll) else {
            self.grid.touch(index);
            return false;
        };
        if let (Effect::Pour, Some(poured), Some(at)) = (effect, &mut new_other, partner) {
            self.spout(poured, at as isize - index as isize, roll);
        }
        if let (Effect::Feed, Some(air), Some(flame)) = (effect, other, &mut new_other)
            && self.grid.has_air()
            && air.element == ElementId::AIR
        {
            let kept = (GLOW - new.heat).min(flame.heat - air.heat).max(0);
            (new, *flame) = (
                elements.settled(Cell { heat: new.heat + kept, ..new }, false),
                elements.settled(Cell { heat: flame.heat - kept, ..*flame }, false),
            );
        }
        let is_by_device = matches!(effect, Effect::Pour | Effect::Swallow | Effect::Hold);
        if is_by_device || cfg!(feature = "rules-2") && change.is_paid {
            let energy = |actor: Cell, partner: Option<Cell>| {
                elements.energy(actor) + partner.map_or(0, |cell| elements.energy(cell))
            };
            *self.ledger = self.ledger.wrapping_add(energy(new, new_other) - energy(cell, other));
        }
        if is_by_device {
            // A tap of gas is a pump. Anything else that a device adds or takes only changes the room.
            #[cfg(feature = "air")]
            if let (Effect::Pour, Some(at), Some(poured)) = (effect, partner, new_other)
                && self.grid.has_air()
                && elements[poured.element].matter == Matter::Gas
            {
                super::super::air::add(&mut self.grid.amounts[at], super::super::air::CELLFUL);
            }
        } else {
            self.grid.will_become(index, new);
            partner.zip(new_other).into_iter().for_each(|(at, new)| self.grid.will_become(at, new));
        }
        #[cfg(feature = "events")]
        self.tell(index, [cell, new], other.map(|old| [old, new_other.unwrap_or(old)]));
        // A flame that lights something else still rises.
        self.replace(index, cell.element, new, true, roll);
        if let (Some(at), Some(old), Some(new)) = (partner, other, new_other) {
            let never_changes = self.grid.kind(at).inert() == [0, Heat::MAX];
            self.replace(at, old.element, new, never_changes, roll);
        }
        true
    }

    /// Tells the listener of a cell and its partner, before and after, if either is another element.
    #[cfg(feature = "events")]
    #[inline(always)]
    pub(super) fn tell(&self, index: usize, actor: [Cell; 2], partner: Option<[Cell; 2]>) {
        let changes = |[old, new]: [Cell; 2]| old.element != new.element;
        if let Some(listener) = self.listener
            && (changes(actor) || partner.is_some_and(changes))
        {
            let (elements, (x, y)) = (self.grid.version.elements(), self.grid.place(index));
            let names = |cells: [Cell; 2]| cells.map(|cell| elements.name(cell.element));
            let (cell, actor, partner) =
                ((x + self.skipped as i32, y), names(actor), partner.map(names));
            listener.reaction(crate::events::Reaction { cell, actor, partner });
        }
    }

    /// Puts a product in the place of a cell of the element `old`. It has then acted, unless it is
    /// the same gas and `may_move`.
    #[inline(always)]
    fn replace(&mut self, index: usize, old: ElementId, new: Cell, may_move: bool, roll: u32) {
        let (version, is_same) = (self.grid.version, new.element == old);
        let row = version.elements().row(new.element);
        let is_free = is_same & may_move & (row.matter == Matter::Gas);
        self.grid.put(index, new, if is_free { 0 } else { ACTED });
        self.grid.touch(index);
        if row.role == Role::Explosion && !is_same {
            self.throw(index, roll);
        }
    }
}
