//! What a node remembers of how near its liquid is to [rest](super::rest).

use super::super::lanes::Lanes;

/// How near to rest the body in a node is. The low two bits count the censuses in a row at which it
/// was calm, and the others those since it was last violent: its age.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Calm(pub u8);

impl Calm {
    pub fn new(age: u8, streak: u8) -> Self {
        Self(age.min(63) << 2 | streak)
    }

    #[inline(always)]
    pub fn age(self) -> u8 {
        self.0 >> 2
    }

    #[inline(always)]
    pub fn streak(self) -> u8 {
        self.0 & 3
    }
}

/// The 1024ths of its speed that a liquid with some [`Calm`] loses in a tick. A young wave is left
/// alone, and an old one is made to end, however large its lake.
#[inline(always)]
pub(super) fn drag<L: Lanes>(calms: L) -> L {
    ((calms >> 2) - 30).within(10) + 11
}
