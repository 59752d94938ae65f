//! The contacts of a tick, pair by pair, and the impulses that are remembered for the next.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Body, Contact};
use crate::state::{Sink, Source};
use crate::storage::{Buffer, List, words_for};
use crate::{Error, Storage};

/// Two bodies that may touch. The second may be the ground, which is body 0, or a part of that.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pair {
    pub bodies: [u16; 2],
    /// Its contacts, and how many more would fit there.
    first: u32,
    len: u32,
    spare: u32,
    /// Its contacts are complete until the two have travelled this far between them.
    pub expiry: i64,
    /// The momentum that solids have passed on in this tick, and the least in any substep.
    pub momentum: i64,
    pub least_momentum: i64,
}

impl Pair {
    /// Numbers from this one on are parts of the ground, such as walls.
    pub const FIXTURES: u16 = 1 << 15;

    #[inline(always)]
    pub fn ids(&self) -> [usize; 2] {
        let [a, b] = self.bodies;
        [a.into(), if b < Self::FIXTURES { b.into() } else { 0 }]
    }

    #[inline(always)]
    pub fn contacts(&self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }
}

/// What a contact ended a tick with. These are state, in the order of their fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Impulse {
    pub bodies: [u16; 2],
    pub key: u32,
    pub impulses: [i32; 2],
}

impl Impulse {
    #[inline(always)]
    fn rank(&self) -> u64 {
        u64::from(self.bodies[0]) << 48 | u64::from(self.bodies[1]) << 32 | u64::from(self.key)
    }
}

streamed!(Impulse: bodies key impulses);

/// What is remembered of one pair. It is searched only if the pair turns out to touch.
#[derive(Clone, Copy)]
pub struct Memory<'m> {
    remembered: &'m [Impulse],
    bodies: [u16; 2],
}

impl Memory<'_> {
    #[inline]
    pub fn impulses(self, key: u32) -> Option<[i32; 2]> {
        let rank = Impulse { bodies: self.bodies, key, impulses: [0; 2] }.rank();
        let nth = self.remembered.partition_point(|kept| kept.rank() < rank);
        self.remembered.get(nth).filter(|kept| kept.rank() == rank).map(|kept| kept.impulses)
    }
}

pub struct Contacts<'a> {
    pub pairs: List<'a, Pair>,
    /// In a crush, the contacts that do not fit here are not found.
    pub all: Buffer<'a, Contact>,
    end: usize,
    /// Whether any pair or contact has not fitted in this tick.
    pub is_crowded: bool,
    pub remembered: List<'a, Impulse>,
    room: Room,
}

/// The limits of a tick. Results depend on them, so they never depend on the storage.
#[derive(Clone, Copy, Default)]
pub struct Room {
    /// Of two bodies, and besides of one with the ground.
    pub pairs: usize,
    pub ground_pairs: usize,
    pub contacts: usize,
    /// How many of those are kept for the ground, so that nothing falls through that.
    pub ground_contacts: usize,
}

/// Does some work on the bodies and the contacts of each pair that has any.
#[inline(always)]
pub fn each_touching(
    bodies: &mut [Body],
    pairs: &[Pair],
    contacts: &mut [Contact],
    mut work: impl FnMut([&mut Body; 2], &mut [Contact]),
) {
    for pair in pairs.iter().filter(|pair| pair.len != 0) {
        let two = bodies.get_disjoint_mut(pair.ids()).expect("no body is paired with itself");
        work(two, &mut contacts[pair.contacts()]);
    }
}

impl<'a> Contacts<'a> {
    pub const fn storage_words(room: Room) -> usize {
        words_for::<Pair>(room.pairs + room.ground_pairs)
            + words_for::<Contact>(room.contacts)
            + words_for::<Impulse>(room.contacts)
    }

    pub fn new(room: Room, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            pairs: storage.list(room.pairs + room.ground_pairs)?,
            all: storage.take(room.contacts)?,
            end: 0,
            is_crowded: false,
            remembered: storage.list(room.contacts)?,
            room,
        })
    }

    /// Makes sure that the storage will do for other limits.
    pub fn reserve(&mut self, room: Room) -> Result<(), Error> {
        self.all.grow_to(room.contacts, "contacts")?;
        self.pairs.reserve_in_all(room.pairs + room.ground_pairs, "pairs")?;
        self.remembered.reserve_in_all(room.contacts, "contacts")
    }

    /// Takes other limits, for which storage has been reserved.
    pub fn limit_to(&mut self, room: Room) {
        self.room = room;
    }

    pub fn start_tick(&mut self) {
        self.pairs.truncate(0);
        (self.end, self.is_crowded) = (0, false);
    }

    /// There is always room for a pair with the ground.
    pub fn add_pair(&mut self, ids: [usize; 2]) {
        if ids[1] == 0 || self.pairs.len() < self.room.pairs {
            let pair = Pair {
                bodies: ids.map(|id| id as u16),
                expiry: -1,
                least_momentum: i64::MAX,
                ..Pair::zeroed()
            };
            let _has_room = self.pairs.push(pair, "pairs");
        } else {
            self.is_crowded = true;
        }
    }

    /// Lends the contacts of the `nth` pair, and the free room after all pairs', to `find`. That
    /// returns how many it has put there, which replace the pair's.
    pub fn renew(
        &mut self,
        nth: usize,
        find: impl FnOnce(&[Contact], Memory<'_>, &mut [Contact]) -> usize,
    ) {
        let pair = &mut self.pairs[nth];
        let (used, free) = self.all[..self.room.contacts].split_at_mut(self.end);
        let (remembered, bodies) =
            (if pair.expiry < 0 { &self.remembered[..] } else { &[] }, pair.bodies);
        let kept = if pair.ids()[1] == 0 { 0 } else { self.room.ground_contacts };
        let room = free.len().saturating_sub(kept);
        if room == 0 {
            return self.is_crowded = true;
        }
        let len =
            find(&used[pair.contacts()], Memory { remembered, bodies }, &mut free[..room]) as u32;
        self.is_crowded |= len as usize == room;
        if len <= pair.len + pair.spare {
            used[pair.first as usize..][..len as usize].copy_from_slice(&free[..len as usize]);
            (pair.len, pair.spare) = (len, pair.len + pair.spare - len);
        } else {
            (pair.first, pair.len, pair.spare) = (self.end as u32, len, 0);
            self.end += len as usize;
        }
    }

    /// Drops the remembered impulses, but for those of the bodies that `keeps` names.
    pub fn forget(&mut self, keeps: impl Fn(usize) -> bool) {
        let is_kept = |&id: &u16| id == 0 || id >= Pair::FIXTURES || keeps(id.into());
        self.remembered.retain(|kept| kept.bodies.iter().all(is_kept));
    }

    /// The same, and adds those of the pairs.
    pub fn remember(&mut self, keeps: impl Fn(usize) -> bool) {
        self.forget(keeps);
        for pair in self.pairs.iter() {
            for contact in
                self.all[pair.contacts()].iter().filter(|contact| contact.impulses() != [0, 0])
            {
                if self.remembered.len() < self.room.contacts {
                    let impulse = Impulse {
                        bodies: pair.bodies,
                        key: contact.key,
                        impulses: contact.impulses(),
                    };
                    let _has_room = self.remembered.push(impulse, "impulses");
                }
            }
        }
        self.remembered.sort_unstable_by_key(Impulse::rank);
    }

    pub fn load_remembered(
        &mut self,
        source: &mut Source<'_>,
        is_possible: impl Fn(&Impulse) -> bool,
    ) -> Result<(), Error> {
        let (mut last, mut room) = (None, self.room.contacts);
        source.list(&mut self.remembered, "impulses", |impulse| {
            let has_room = room.checked_sub(1).map(|left| room = left).is_some();
            last.replace(impulse.rank()) <= Some(impulse.rank()) && has_room && is_possible(impulse)
        })
    }

    /// For pairs that last beyond a tick.
    pub fn save_pairs(&self, sink: &mut Sink<'_>) {
        sink.put([self.pairs.len() as u32, self.end as u32]);
        sink.put(self.is_crowded);
        for pair in self.pairs.iter() {
            sink.put(pair.bodies);
            sink.put([pair.len, pair.spare]);
            sink.put(pair.expiry);
            self.all[pair.contacts()].iter().for_each(|&contact| sink.put(contact));
        }
    }

    pub fn load_pairs(
        &mut self,
        source: &mut Source<'_>,
        is_pair: impl Fn([u16; 2]) -> bool,
    ) -> Result<(), Error> {
        let Room { pairs, contacts, .. } = self.room;
        let [len, end] = source.checked("contact", |&[len, end]: &[u32; 2]| {
            len as usize <= pairs && end as usize <= contacts
        })?;
        (self.end, self.is_crowded) = (end as usize, source.get()?);
        let mut first = 0;
        for _ in 0..len {
            let bodies = source.checked("contact", |&bodies| is_pair(bodies))?;
            let [len, spare] = source.checked("contact", |&[len, spare]: &[u32; 2]| {
                len.saturating_add(spare) <= end - first
            })?;
            let pair = Pair { bodies, first, len, spare, expiry: source.get()?, ..Pair::zeroed() };
            for contact in &mut self.all[pair.contacts()] {
                *contact = source.checked("contact", Contact::is_possible)?;
            }
            self.pairs.push(pair, "pairs")?;
            first += len + spare;
        }
        Ok(())
    }
}
