//! Solids that nothing holds, as rigid bodies of real cells.
//!
//! What touches an anchor, a side or the ceiling is *ground*. Any other solid is a [piece](piece),
//! with a smooth pose on which all mechanics is done. Its cells stay in the one grid, where the
//! other passes treat them as they do any solid, and [follow the pose](stamp) by exchanges alone.
//!
//! A tick is: notice what has changed, let new solids join, search the ground for what has come
//! loose, move the pieces, move their cells, and break what has been hit too hard.

mod blows;
mod build;
mod buoyancy;
mod changes;
mod collide;
mod commands;
mod displace;
mod gas;
mod hand;
mod load;
mod loosen;
mod motion;
pub(crate) mod owners;
mod pairs;
mod parcel;
mod piece;
mod place;
mod powder;
#[cfg(feature = "workshop")]
mod proxies;
mod rest;
mod rubble;
mod shards;
mod shears;
mod snapshot;
mod spans;
mod splash;
mod stamp;
mod standing;
mod store;
mod tick;

use bytemuck::{Pod, Zeroable};
pub use commands::Piece;
pub(super) use tick::Tick;

use self::buoyancy::{SLICES, Slice};
use self::hand::Hand;
use self::owners::{FORMED, Owner, Owners, PAINTED, SINKING, SUSPECT};
use self::pairs::Transit;
use self::parcel::Parcel;
use self::piece::{AWAKE, Member};
use self::place::Place;
use self::store::{LARGEST, MOST_PROXIES, Store, contact_room, least, most_bodies, most_cells};
use super::elements::Properties;
use super::grid::Grid;
use super::sleep::Bands;
use super::version::{Rules, Version};
#[cfg(feature = "workshop")]
use crate::bodies::Rig;
use crate::rigid::{Contacts, Vector};
use crate::seats::Seats;
use crate::state::{Sink, Source};
use crate::storage::{Buffer, List, words_for};
use crate::{Error, Size, Storage};

/// Fewer cells are a *speck*, which never moves as a piece.
const SMALLEST: usize = 4;

/// The pass: the pieces, and their contacts beside them, so that each can be lent alone.
pub(crate) struct Solids<'a> {
    pub pieces: Pieces<'a>,
    contacts: Contacts<'a>,
}

pub(crate) struct Pieces<'a> {
    owners: Owners<'a>,
    store: Store<'a>,
    hands: Seats<Hand>,
    /// Whether paint waits for the pen to lift.
    drawing: Seats<()>,
    /// Whether there may be ground that nothing holds, such as a picture.
    has_loose_ground: bool,
    /// The ticks until every resting piece has seen the last change. It only saves work.
    unwatched: u8,

    // The rest holds nothing between ticks.
    has_damage: bool,
    /// The step along gravity in this tick or edit.
    down: Place,
    /// The list of a search, and a bit for each entry that starts a part of a piece.
    found: Buffer<'a, Member>,
    part_starts: Buffer<'a, u64>,
    /// By the numbers of the bodies.
    transits: Buffer<'a, Transit>,
    /// The bodies that a step works on.
    order: List<'a, u16>,
    slices: Buffer<'a, Slice>,
    parcels: Buffer<'a, Parcel>,
    proxies: List<'a, Proxy>,
    /// Where particles have pressed on the ground, which way, how hard, and whether in a blow.
    #[cfg(feature = "workshop")]
    presses: heapless::Vec<(Place, Vector, spans::Weight, bool), 16>,
}

/// One of the rig's bodies, for a tick.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Proxy {
    /// Its number, and its place among the rig's particles.
    number: u32,
    index: u32,
    /// In thousandths.
    mass: i64,
    /// Half of the length and of the thickness of a beam. It is zero for a disc.
    half: Vector,
    /// Against a piece.
    friction: i64,
}

/// The grid by places, in the world or on its border.
impl<V: Version> Grid<'_, V> {
    #[inline(always)]
    fn at(&self, (x, y): Place) -> usize {
        self.index(x, y)
    }

    #[inline(always)]
    fn tag(&self, place: Place) -> V::Tag {
        self.tags[self.at(place)]
    }

    #[inline(always)]
    fn row(&self, place: Place) -> &Properties {
        self.elements().row(self.kind(self.at(place)).element)
    }

    /// Of a cell that is no gas, in thousandths of a cell of water.
    #[inline(always)]
    fn mass(&self, place: Place) -> i64 {
        self.row(place).density.max(1).into()
    }
}

/// Whether a solid waits for a tick to look at it.
fn waits(owner: Owner) -> bool {
    matches!(owner, SUSPECT | FORMED | PAINTED | SINKING)
}

/// Room for two of the largest searches, and for the neighbours of a last cell.
const fn most_found(size: Size) -> usize {
    least(size.area(), 2 * LARGEST) + 8
}

impl<'a> Solids<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<Bands>(size.width as usize + 2)
            + Owners::storage_words(size)
            + Store::storage_words(size)
            + Contacts::storage_words(contact_room(size))
            + words_for::<Member>(most_found(size))
            + most_found(size).div_ceil(64)
            + words_for::<Transit>(most_bodies(size))
            + words_for::<u16>(most_bodies(size))
            + words_for::<Slice>(SLICES)
            + words_for::<Parcel>(most_cells(size))
            + words_for::<Proxy>(MOST_PROXIES)
    }

    /// It has an empty grid note where its solids change.
    pub fn new<V: Rules>(grid: &mut Grid<'a, V>, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let size = grid.size;
        grid.reshaped = storage.take(size.width as usize + 2)?;
        let pieces = Pieces {
            owners: Owners::new(size, grid.sleep.band_bits, storage)?,
            store: Store::new(size, storage)?,
            hands: Seats::EMPTY,
            drawing: Seats::EMPTY,
            has_loose_ground: false,
            unwatched: rest::WATCH,
            has_damage: false,
            down: (0, 1),
            found: storage.take(most_found(size))?,
            part_starts: storage.take(most_found(size).div_ceil(64))?,
            transits: storage.take(most_bodies(size))?,
            order: storage.list(most_bodies(size))?,
            slices: storage.take(SLICES)?,
            parcels: storage.take(most_cells(size))?,
            proxies: storage.list(MOST_PROXIES)?,
            #[cfg(feature = "workshop")]
            presses: heapless::Vec::new(),
        };
        Ok(Self { pieces, contacts: Contacts::new(contact_room(size), storage)? })
    }

    pub fn clear(&mut self) {
        let pieces = &mut self.pieces;
        for id in pieces.store.slots() {
            if pieces.store.pieces[id].state != 0 {
                pieces.remove_piece(id);
            }
        }
        pieces.owners.plane.fill(owners::NONE);
        (pieces.drawing, pieces.has_loose_ground) = (Seats::EMPTY, false);
        self.contacts.remembered.truncate(0);
    }

    pub fn is_asleep(&self) -> bool {
        !self.pieces.owners.has_waiting() && !self.pieces.are_restless()
    }

    /// `has_changed` says whether anything may have that a resting piece would feel.
    pub(super) fn step<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        #[cfg(feature = "workshop")] rig: &mut Rig<'_>,
        has_changed: bool,
        tick: &Tick<'_>,
    ) {
        let Self { pieces, contacts } = self;
        #[cfg(feature = "workshop")]
        {
            pieces.find_proxies(rig);
            pieces.move_rig_alone(grid, rig, tick);
        }
        pieces.notice(grid, tick);
        pieces.shatter_blasted(grid, tick);
        let has_changed = has_changed || pieces.owners.has_waiting();
        if pieces.owners.has_waiting() {
            pieces.sink_specks(grid, tick);
        }
        pieces.sort_out(grid, tick);
        pieces.unwatched =
            if has_changed { rest::WATCH } else { pieces.unwatched.saturating_sub(1) };
        if pieces.store.count() == 0 && pieces.proxies.is_empty() {
            return;
        }
        #[cfg(feature = "workshop")]
        pieces.bar_walls(rig, true);
        pieces.watch(grid, tick);
        let moves = pieces.are_moving() || !pieces.proxies.is_empty();
        if moves {
            contacts.start_tick();
            pieces.find_pairs(grid, contacts, tick);
            pieces.advance(
                grid,
                contacts,
                #[cfg(feature = "workshop")]
                rig,
                tick,
            );
            contacts.remember(|id| {
                pieces.store.pieces.get(id).is_some_and(|piece| (1..AWAKE).contains(&piece.state))
            });
            pieces.brake();
            pieces.find_settling(tick);
            pieces.stamp(grid, tick);
            pieces.fall_asleep(grid, tick);
        }
        #[cfg(feature = "workshop")]
        pieces.bar_walls(rig, false);
        if moves {
            pieces.judge_contacts(grid, contacts, tick);
            #[cfg(feature = "workshop")]
            pieces.bear_particles(grid);
            pieces.notice(grid, tick);
            pieces.crush(grid, contacts.is_crowded);
            pieces.shatter_struck(grid, tick);
            pieces.unwatched = rest::WATCH;
        }
    }

    pub(super) fn save(&self, sink: &mut Sink<'_>) {
        self.pieces.save(&self.contacts, sink);
    }

    pub(super) fn load<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        source: &mut Source<'_>,
    ) -> Result<(), Error> {
        self.pieces.load(grid, &mut self.contacts, source)
    }
}

impl Pieces<'_> {
    pub fn are_any(&self) -> bool {
        self.store.count() > 0
    }

    /// Whether any moves, or may be about to.
    pub fn are_restless(&self) -> bool {
        self.are_any() && (self.unwatched > 0 || self.are_moving())
    }

    fn are_moving(&self) -> bool {
        self.store.all(AWAKE).next().is_some()
    }

    /// Of a piece or a proxy, in thousandths.
    fn mass(&self, id: usize) -> i64 {
        let piece = self.store.pieces.get(id);
        piece.map_or_else(|| self.proxies[id - self.store.pieces.len()].mass, |piece| piece.mass)
    }

    /// Finds out what each solid that waits belongs to.
    fn sort_out<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        if self.owners.has_waiting() {
            self.join(grid, tick);
            self.loosen(grid, tick);
            self.owners.tidy(waits);
        }
    }
}
