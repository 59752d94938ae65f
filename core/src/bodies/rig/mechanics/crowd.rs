//! A *crowd* is a large rig of loose bodies under mild gravity. It is too slow to find all of its
//! contacts in every tick, and it has no joint that needs short substeps.
//!
//! So its pairs and contacts *last* from tick to tick, as they do from substep to substep, and are
//! state. And it counts time in pairs of ticks, of whose substeps a tick takes half.

use super::{AWAKE, DEMANDING, LIVELY, Mechanics, Rig, WALLED};
use crate::Error;
use crate::rigid::{ONE, Vector};
use crate::state::{Sink, Source};

const FEWEST: usize = 160;

/// In cells a tick squared: 112 a second squared. Under more, a deep pile would sink into itself.
const STRONGEST: i64 = ONE / 32;

/// Pairs last for at most so many ticks. Only then can an island fall asleep.
const LIFE: u8 = 30;

/// In substeps.
const FORESIGHT: i64 = 24;

/// The flags that last.
pub(super) const LASTING: u32 = AWAKE | LIVELY | WALLED | DEMANDING;

impl Rig<'_> {
    pub(super) fn is_crowd(&self, gravity: Vector) -> bool {
        let is_loose = self.springs.is_empty() && self.hinges.is_empty() && self.holds.is_empty();
        is_loose
            && !self.is_among_cells
            && self.particles.len() >= FEWEST
            && gravity.reach() <= STRONGEST
    }
}

impl Mechanics<'_> {
    /// For how many substeps pairs and contacts are meant to do.
    pub(super) fn foresight(&self) -> i64 {
        if self.stride == 0 { self.left } else { FORESIGHT }
    }

    /// At the start of a tick.
    pub(super) fn set_stride(&mut self, is_crowd: bool) {
        if self.age >= LIFE || !is_crowd {
            self.forget_pairs();
        }
        let (old, new) = (self.stride, u32::from(is_crowd));
        self.stride = new;
        // An impulse is a speed that is gained in a substep, so it goes with the square.
        for kept in self.contacts.remembered.iter_mut().take_while(|_| old != new) {
            kept.impulses =
                kept.impulses.map(|it| if is_crowd { it.saturating_mul(4) } else { it / 4 });
        }
    }

    /// Between ticks: ends the pairs that last, and keeps only their impulses.
    pub(in super::super) fn forget_pairs(&mut self) {
        if core::mem::take(&mut self.age) > 0 {
            self.contacts.remember(|_| true);
        }
    }

    /// The same without their impulses, when the numbers of the bodies change.
    pub(in super::super) fn forget_contacts(&mut self) {
        self.contacts.remembered.truncate(0);
        (self.age, self.stride) = (0, 0);
    }

    /// At the end of a tick.
    pub(super) fn keep_contacts(&mut self) {
        if self.stride == 0 {
            return self.remember();
        }
        let transits = &self.transits;
        self.contacts.forget(|id| transits.get(id).is_some_and(|it| !it.has(AWAKE)));
        self.age += 1;
    }

    pub(in super::super) fn save(&self, sink: &mut Sink<'_>) {
        sink.list(&self.contacts.remembered);
        sink.put([self.stride as u8, self.age]);
        if self.age > 0 {
            for transit in &self.transits[1..] {
                sink.put([transit.travelled, transit.leeway]);
                sink.put([transit.island, (transit.flags & LASTING) as u16]);
            }
            self.contacts.save_pairs(sink);
        }
    }

    /// Into a rig that has its parts, and is a crowd if `may_last`.
    fn load(
        &mut self,
        source: &mut Source<'_>,
        counts: super::Counts,
        may_last: bool,
        is_pair: impl Fn([u16; 2]) -> bool,
    ) -> Result<(), Error> {
        self.contacts.limit_to(counts.room());
        self.contacts.load_remembered(source, |_| true)?;
        let [stride, age] = source.checked("age of the contacts", |&[stride, age]: &[u8; 2]| {
            stride <= 1 && age <= LIFE * stride * u8::from(may_last)
        })?;
        (self.stride, self.age) = (stride.into(), age);
        if age > 0 {
            self.transits
                .refill(core::iter::repeat_n(bytemuck::Zeroable::zeroed(), counts.particles + 1));
            for transit in &mut self.transits[1..] {
                [transit.travelled, transit.leeway] = source
                    .checked("contact", |it: &[i64; 2]| {
                        it.iter().all(|it| (0..1 << 40).contains(it))
                    })?;
                let [island, flags] = source.get::<[u16; 2]>()?;
                (transit.island, transit.flags) = (island, u32::from(flags) & LASTING);
            }
            self.contacts.load_pairs(source, is_pair)?;
        }
        Ok(())
    }
}

impl Rig<'_> {
    pub(in super::super) fn load_contacts(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let (counts, may_last) = (self.counts(), self.is_crowd(Vector::ZERO));
        let is_pair = |[a, b]: [u16; 2]| {
            let is_body = |id: u16| (1..=counts.particles).contains(&usize::from(id));
            let fixture = b.checked_sub(crate::rigid::Pair::FIXTURES).map(usize::from);
            is_body(a)
                && a != b
                && fixture
                    .map_or(is_body(b), |nth| nth < super::super::travel::SIDES + counts.walls)
        };
        self.mechanics.load(source, counts, may_last, is_pair)
    }
}
