//! What the flow reads from tags, one at a time or in lanes.

use super::super::elements::Matter;
use super::super::lanes::Lanes;
use super::super::tag::{MOVING, Tag};

#[inline(always)]
pub fn is_awake<T: Tag>(tag: T) -> bool {
    tag.only((3 * T::MATTER) | MOVING) == (Matter::Liquid as u32 * T::MATTER) | MOVING
}

#[inline(always)]
pub fn is_asleep<T: Tag>(tag: T) -> bool {
    tag.only((3 * T::MATTER) | MOVING) == Matter::Liquid as u32 * T::MATTER
}

/// A mask of the tags of some matter.
#[inline(always)]
pub fn are<T: Tag, L: Lanes>(tags: L, matter: Matter) -> L {
    (tags & (3 * T::MATTER as i32)).is(matter as i32 * T::MATTER as i32)
}

#[inline(always)]
pub fn are_gases<T: Tag, L: Lanes>(tags: L) -> L {
    are::<T, L>(tags, Matter::Gas)
}

#[inline(always)]
pub fn are_awake<T: Tag, L: Lanes>(tags: L) -> L {
    (tags & ((3 * T::MATTER) | MOVING) as i32)
        .is(((Matter::Liquid as u32 * T::MATTER) | MOVING) as i32)
}
