//! The contacts of a tick, pair by pair, and the impulses that are remembered for the next.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::store::{MOST_DISCS, most_bodies, most_pieces};
use crate::rigid::Contact;
use crate::storage::{Buffer, List, words_for};
use crate::{Error, Size, Storage};

/// Two bodies that may touch. The second may be the ground.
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
    pub fn ids(&self) -> [usize; 2] {
        self.bodies.map(usize::from)
    }

    pub fn contacts(&self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }
}

/// What a contact ended a tick with. These are state, in the order of their fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Impulse {
    pub bodies: [u16; 2],
    pub key: u32,
    pub impulses: [i32; 2],
}

streamed!(Impulse: bodies key impulses);

pub struct Contacts<'a> {
    pub pairs: List<'a, Pair>,
    /// In a crush, the contacts that do not fit here are not found.
    pub all: Buffer<'a, Contact>,
    end: usize,
    /// Whether any pair or contact has not fitted in this tick.
    pub is_crowded: bool,
    pub remembered: List<'a, Impulse>,
    most_pairs: usize,
    most_remembered: usize,
}

const fn most_pairs(size: Size) -> usize {
    10 * most_pieces(size) + MOST_DISCS
}

const fn most_contacts(size: Size) -> usize {
    12 * most_pieces(size) + 1024
}

impl<'a> Contacts<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<Pair>(most_pairs(size) + most_bodies(size))
            + words_for::<Contact>(most_contacts(size))
            + words_for::<Impulse>(most_contacts(size))
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            pairs: storage.list(most_pairs(size) + most_bodies(size))?,
            all: storage.take(most_contacts(size))?,
            end: 0,
            is_crowded: false,
            remembered: storage.list(most_contacts(size))?,
            most_pairs: most_pairs(size),
            most_remembered: most_contacts(size),
        })
    }

    pub fn start_tick(&mut self) {
        self.pairs.truncate(0);
        (self.end, self.is_crowded) = (0, false);
    }

    /// There is always room for a pair with the ground.
    pub fn add_pair(&mut self, ids: [usize; 2]) {
        if ids[1] == 0 || self.pairs.len() < self.most_pairs {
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
        find: impl FnOnce(&[Contact], &[Impulse], &mut [Contact]) -> usize,
    ) {
        let pair = &mut self.pairs[nth];
        let (used, free) = self.all.split_at_mut(self.end);
        let first = self.remembered.partition_point(|kept| kept.bodies < pair.bodies);
        let remembered = &self.remembered[first..];
        let len = if pair.expiry < 0 {
            remembered.iter().take_while(|kept| kept.bodies == pair.bodies).count()
        } else {
            0
        };
        // The last of the room is kept for the ground, so that nothing falls through that.
        let room = free.len().saturating_sub(if pair.bodies[1] == 0 {
            0
        } else {
            self.most_remembered / 4
        });
        if room == 0 {
            return self.is_crowded = true;
        }
        let len = find(&used[pair.contacts()], &remembered[..len], &mut free[..room]) as u32;
        self.is_crowded |= len as usize == room;
        if len <= pair.len + pair.spare {
            used[pair.first as usize..][..len as usize].copy_from_slice(&free[..len as usize]);
            (pair.len, pair.spare) = (len, pair.len + pair.spare - len);
        } else {
            (pair.first, pair.len, pair.spare) = (self.end as u32, len, 0);
            self.end += len as usize;
        }
    }

    /// Ends a tick. The impulses of the bodies that `keeps` names are not replaced.
    pub fn remember(&mut self, keeps: impl Fn(usize) -> bool) {
        self.remembered.retain(|kept| kept.bodies.iter().all(|&id| id == 0 || keeps(id.into())));
        for pair in self.pairs.iter() {
            for contact in
                self.all[pair.contacts()].iter().filter(|contact| contact.impulses() != [0, 0])
            {
                if self.remembered.len() < self.most_remembered {
                    let impulse = Impulse {
                        bodies: pair.bodies,
                        key: contact.key,
                        impulses: contact.impulses(),
                    };
                    let _has_room = self.remembered.push(impulse, "impulses");
                }
            }
        }
        self.remembered.sort_unstable();
    }

    pub fn most_remembered(&self) -> usize {
        self.most_remembered
    }
}
