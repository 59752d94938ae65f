//! Finds, 32 cells at a time, those that are worth a closer look. Without a vector unit there is
//! no short cut, and the callers look at every cell.

use core::ops::Range;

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
        #[cfg(feature = "simd")]
        fearless_simd::dispatch!($machine.simd(), $scan => $work);
        #[cfg(not(feature = "simd"))]
        {
            let $scan = ();
            $work;
        }
    }};
}

#[cfg(not(feature = "simd"))]
impl Scan for () {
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
        let above = &tags[cells.start.wrapping_add_signed(up)..];
        let pairs = tags[cells.clone()].iter().zip(above).zip(cells);
        pairs.filter(|((tag, above), _)| tag != above).map(|(_, index)| index).find(is_top)
    }
}

#[cfg(feature = "simd")]
mod vectors {
    use fearless_simd::prelude::*;
    use fearless_simd::{u8x32, u8x64};

    use super::super::cell::{ACTED, AIR, FIRST_DENSE, FIRST_SOLID, FLAGS, MOVING};
    use super::{LANES, Movers, Range, Scan};

    #[inline(always)]
    fn load<S: Simd>(simd: S, tags: &[u8], top: usize, offset: isize) -> u8x32<S> {
        u8x32::from_slice(simd, &tags[top.wrapping_add_signed(offset)..][..LANES])
    }

    /// Tags, with the highest in place of those that have acted.
    #[inline(always)]
    fn idle<S: Simd>(simd: S, tags: &[u8], top: usize, offset: isize) -> u8x32<S> {
        let tags = load(simd, tags, top, offset);
        (tags & ACTED).simd_eq(0).select(tags, u8x32::splat(simd, u8::MAX))
    }

    impl<S: Simd> Scan for S {
        #[inline(always)]
        fn movers(self, tags: &[u8], top: usize, [a, b, c]: [isize; 3]) -> Option<Movers> {
            let own = load(self, tags, top, 0);
            let loose = (own.simd_gt(AIR) & own.simd_lt(FIRST_SOLID)).to_bitmask() as u32;
            if loose == 0 {
                return Some(Movers { loose, able: 0 });
            }
            // What has acted neither moves nor gives way.
            let lightest = idle(self, tags, top, a)
                .min(idle(self, tags, top, b))
                .min(idle(self, tags, top, c));
            let moves = lightest.simd_lt(own & !FLAGS) | (own & MOVING).simd_eq(MOVING);
            let able = (moves | own.simd_lt(FIRST_DENSE)) & (own & ACTED).simd_eq(0);
            Some(Movers { loose, able: able.to_bitmask() as u32 & loose })
        }

        #[inline(always)]
        fn filled(self, tags: &[u8; 2 * LANES]) -> u64 {
            !u8x64::from_slice(self, tags).simd_eq(AIR).to_bitmask()
        }

        #[inline(always)]
        fn find_top(
            self,
            tags: &[u8],
            cells: Range<usize>,
            up: isize,
            is_top: impl Fn(&usize) -> bool,
        ) -> Option<usize> {
            for top in cells.clone().step_by(LANES) {
                let (own, above) = (load(self, tags, top, 0), load(self, tags, top, up));
                let resting =
                    own.simd_ge(FIRST_DENSE) & own.simd_lt(FIRST_SOLID) & (own & FLAGS).simd_eq(0);
                let mut worth =
                    (resting & (above.simd_lt(own) | above.simd_ge(FIRST_SOLID))).to_bitmask();
                while worth != 0 {
                    let index = top + worth.trailing_zeros() as usize;
                    if index < cells.end && is_top(&index) {
                        return Some(index);
                    }
                    worth &= worth - 1;
                }
            }
            None
        }
    }
}
