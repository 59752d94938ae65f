//! Finds, 32 cells at a time, those that are worth a closer look. Without a vector unit the
//! callers look at every cell.

#[cfg(feature = "simd")]
mod vectors;

use core::ops::Range;

#[cfg(feature = "simd")]
pub(super) use vectors::{look_up, maybe_active};

use super::cell::{AIR, FIRST_SOLID};
use super::leading_air;

/// The cells of one scan: a bit each, the first one lowest.
pub(super) const LANES: usize = 32;

pub(super) struct Movers {
    /// All that is neither air nor solid.
    pub loose: u32,
    /// A superset of the cells that can act before any other does.
    pub able: u32,
}

pub(super) trait Scan: Copy {
    /// The cells from `top` on, for a gravity that lets them start toward `offsets`.
    fn movers(self, tags: &[u8], top: usize, offsets: [isize; 3]) -> Option<Movers>;

    /// A bit for each cell that is not air.
    fn filled(self, tags: &[u8; 2 * LANES]) -> u64;

    /// The first of `cells` that is a top. A top is a liquid at rest with something lighter or a
    /// solid at `up`.
    fn find_top(
        self,
        tags: &[u8],
        cells: Range<usize>,
        up: isize,
        is_top: impl Fn(&usize) -> bool,
    ) -> Option<usize>;
}

/// Evaluates an expression with the machine's [`Scan`], compiled for its vector unit.
macro_rules! with_scan {
    ($machine:expr, $scan:ident => $work:expr) => {{
        match () {
            #[cfg(feature = "simd")]
            () if $machine.has_vectors() => fearless_simd::dispatch!($machine.simd(), $scan => $work),
            () => {
                let $scan = $crate::sand::scan::Scalar;
                $work
            }
        }
    }};
}

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Scan for Scalar {
    #[inline(always)]
    fn movers(self, _: &[u8], _: usize, _: [isize; 3]) -> Option<Movers> {
        None
    }

    #[inline(always)]
    fn filled(self, _: &[u8; 2 * LANES]) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn find_top(
        self,
        tags: &[u8],
        cells: Range<usize>,
        up: isize,
        is_top: impl Fn(&usize) -> bool,
    ) -> Option<usize> {
        let mut rest = cells.start + leading_air(&tags[cells.clone()])..cells.end;
        loop {
            let above = &tags[rest.start.wrapping_add_signed(up)..];
            let index = rest.start + first_rise(&tags[rest.clone()], above)?;
            if is_top(&index) {
                return Some(index);
            }
            rest.start = index + 1;
        }
    }
}

/// The first cell at rest that has something lighter or a solid above it.
#[inline(never)]
fn first_rise(tags: &[u8], above: &[u8]) -> Option<usize> {
    tags.iter().zip(above).position(|(&tag, above)| {
        tag << 6 == 0
            && tag != AIR
            && tag != *above
            && tag < FIRST_SOLID
            && !(tag..FIRST_SOLID).contains(above)
    })
}
