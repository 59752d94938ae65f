//! Finds, 32 cells at a time, those that are worth a closer look. Without a vector unit the
//! callers look at every cell.

#[cfg(feature = "simd")]
mod vectors;

use core::ops::Range;

#[cfg(feature = "simd")]
pub(super) use vectors::{Tags, look_up, maybe_active, maybe_outside};

use super::tag::{FLAGS, Tag, leading_air};
use super::version::Version;

/// The cells of one scan: a bit each, the first one lowest.
pub(super) const LANES: usize = 32;

pub(super) struct Movers {
    /// All that is neither air nor solid.
    pub loose: u32,
    pub gases: u32,
    /// A superset of the cells that can act before any other does.
    pub able: u32,
}

pub(super) trait Scan: Copy {
    /// The cells from `top` on, for a gravity that lets them start toward `offsets`.
    fn movers<V: Version>(
        self,
        version: V,
        tags: &[V::Tag],
        top: usize,
        offsets: [isize; 3],
    ) -> Option<Movers>;

    /// A bit for each liquid from `top` on. It is asked only after [`movers`](Self::movers).
    fn liquids<T: Tag>(self, tags: &[T], top: usize) -> u32;

    /// A bit for each cell that is not air.
    fn filled<T: Tag>(self, tags: &[T; 2 * LANES]) -> u64;

    /// The first of `cells` that is a top. A top is a liquid at rest with something lighter or a
    /// solid at `up`.
    fn find_top<V: Version>(
        self,
        version: V,
        tags: &[V::Tag],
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
pub(crate) struct Scalar;

impl Scan for Scalar {
    #[inline(always)]
    fn movers<V: Version>(self, _: V, _: &[V::Tag], _: usize, _: [isize; 3]) -> Option<Movers> {
        None
    }

    #[inline(always)]
    fn liquids<T: Tag>(self, _: &[T], _: usize) -> u32 {
        0
    }

    #[inline(always)]
    fn filled<T: Tag>(self, _: &[T; 2 * LANES]) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn find_top<V: Version>(
        self,
        _: V,
        tags: &[V::Tag],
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
fn first_rise<T: Tag>(tags: &[T], above: &[T]) -> Option<usize> {
    tags.iter().zip(above).position(|(&tag, above)| {
        if tag == T::AIR || tag.has(FLAGS) {
            return false;
        }
        // Keeps the compiler from doing the rarer tests first.
        core::hint::black_box(());
        tag != *above && !tag.is_solid() && (*above < tag || above.is_solid())
    })
}
