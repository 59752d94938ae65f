//! Finds the pairs of particles that may touch, by going along x.
//!
//! The order of the spans, and so of the pairs, depends on the positions alone. In a large rig most
//! spans that overlap along x are far apart along y, and an index of strips passes over those.

use bytemuck::{Pod, Zeroable};

/// A particle meets at most so many later ones of half its size or more. Under a dozen fit round
/// it, so this only keeps a crowd in one spot from taking time with the square of its number.
const THRONG: usize = 32;

/// The places that the average span may move before a full sort is the quicker.
const SHUFFLED: usize = 64;

/// A particle's bounding box, with 16 fraction bits.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Span {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
    index: u32,
}

impl Span {
    pub fn of(index: usize) -> Self {
        Self { index: index as u32, ..Self::default() }
    }

    pub fn index(&self) -> usize {
        self.index as usize
    }

    fn rank(&self) -> (i32, u32) {
        (self.left, self.index)
    }
}

/// Brings the spans up to date and in order. From the last substep, they nearly are.
#[inline]
pub(super) fn sort(spans: &mut [Span], edges: impl Fn(usize) -> [i32; 4]) {
    let mut moves = SHUFFLED * spans.len();
    for sorted in 0..spans.len() {
        let index = spans[sorted].index;
        let [left, right, top, bottom] = edges(index as usize);
        let (span, mut place) = (Span { left, right, top, bottom, index }, sorted);
        while moves > 0 && place > 0 && spans[place - 1].rank() > span.rank() {
            spans[place] = spans[place - 1];
            place -= 1;
        }
        (spans[place], moves) = (span, moves.saturating_sub(sorted - place));
    }
    if moves == 0 {
        spans.sort_unstable_by_key(Span::rank);
    }
}

/// The width of the widest.
pub(super) fn widest(spans: &[Span]) -> u32 {
    spans.iter().map(|span| span.right.abs_diff(span.left)).max().unwrap_or(0)
}

/// The indices of the sorted spans that overlap a box.
pub(super) fn within(spans: &[Span], widest: u32, edges: [i32; 4]) -> impl Iterator<Item = usize> {
    let [left, right, top, bottom] = edges;
    let first = spans.partition_point(|span| span.left < left.saturating_sub_unsigned(widest));
    let near = spans[first..].iter().take_while(move |span| span.left <= right);
    near.filter(move |it| it.right >= left && it.top <= bottom && it.bottom >= top).map(Span::index)
}

/// For one group of sorted spans and each level strip of the rig: a bit for each that reaches into it.
pub(super) type Strips = [u64; STRIPS];

const STRIPS: usize = 256;
const GROUP: usize = u64::BITS as usize;

/// How many [`Strips`] so many spans need. A small rig is quicker without.
pub(super) const fn groups(spans: usize) -> usize {
    if spans < 512 { 0 } else { spans.div_ceil(GROUP) }
}

/// Names the pairs of indices whose sorted spans overlap. `index` is scratch, and may be too short.
#[inline]
pub(super) fn pairs(spans: &[Span], index: &mut [Strips], mut meet: impl FnMut(usize, usize)) {
    let Some(index) = index.get_mut(..groups(spans.len())).filter(|index| !index.is_empty()) else {
        for (first, a) in spans.iter().enumerate() {
            meet_later(a, spans[first + 1..].iter(), &mut meet);
        }
        return;
    };
    let top = spans.iter().map(|span| span.top).min().unwrap_or(0);
    let bottom = spans.iter().map(|span| span.bottom).max().unwrap_or(0);
    let scale = ((STRIPS as u64) << 32) / (u64::from(bottom.abs_diff(top)) + 1);
    let strip = |y: i32| ((u64::from(y.abs_diff(top)) * scale) >> 32) as usize % STRIPS;
    for (group, strips) in spans.chunks(GROUP).zip(&mut *index) {
        strips.fill(0);
        for (bit, span) in group.iter().enumerate() {
            let (high, low) = (strip(span.top), strip(span.bottom));
            // Most spans lie in one strip or two, and which it is cannot be predicted.
            for at in [high, low].into_iter().chain(high + 1..low) {
                strips[at] |= 1 << bit;
            }
        }
    }
    for (first, a) in spans.iter().enumerate() {
        let (high, low) = (strip(a.top), strip(a.bottom));
        let near = |group: usize| {
            let strips = &index[group];
            (high + 1..low).fold(strips[high] | strips[low], |all, at| all | strips[at])
        };
        let mut group = first / GROUP;
        let mut bits = near(group) & !1 << (first % GROUP);
        let later = core::iter::from_fn(|| {
            while bits == 0 {
                group += 1;
                spans.get(group * GROUP).filter(|b| b.left <= a.right)?;
                bits = near(group);
            }
            let found = group * GROUP + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(&spans[found])
        });
        meet_later(a, later, &mut meet);
    }
}

/// Meets those of some later spans, in order, that overlap one.
#[inline(always)]
fn meet_later<'s>(
    a: &Span,
    later: impl Iterator<Item = &'s Span>,
    meet: &mut impl FnMut(usize, usize),
) {
    let mut peers = 0;
    for b in later.take_while(|b| b.left <= a.right) {
        if b.top <= a.bottom && a.top <= b.bottom {
            meet(a.index as usize, b.index as usize);
            peers += usize::from(b.right - b.left >= (a.right - a.left) / 2);
            if peers == THRONG {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SceneKind;
    use crate::testing::world;

    /// The pairs that a sweep names, and those whose boxes overlap, each with the lower index first.
    fn named_and_overlapping(script: &str) -> [Vec<(usize, usize)>; 2] {
        let world = world(SceneKind::Workshop, 400, 400, 1, script);
        let particles = &world.workshop().unwrap().rig.particles;
        let (mut spans, mut named) = (Vec::from_iter((0..particles.len()).map(Span::of)), vec![]);
        sort(&mut spans, |index| particles[index].edges());
        pairs(&spans, &mut [], |a, b| named.push((a.min(b), a.max(b))));
        let (mut index, mut by_strips) = (vec![[u64::MAX; STRIPS]; groups(spans.len())], vec![]);
        pairs(&spans, &mut index, |a, b| by_strips.push((a.min(b), a.max(b))));
        assert!(by_strips == named, "the index has changed the pairs or their order");
        named.sort_unstable();
        let overlap = |&(a, b): &(usize, usize)| {
            let (a, b) = (&particles[a], &particles[b]);
            (a.at.x - b.at.x).abs().max((a.at.y - b.at.y).abs()) <= a.radius + b.radius
        };
        let all = (0..particles.len()).flat_map(|a| (a + 1..particles.len()).map(move |b| (a, b)));
        [named, all.filter(overlap).collect()]
    }

    #[test]
    fn a_sweep_names_every_overlap_of_boxes_once_however_shuffled_they_were() {
        for lattice in ["9 9 90 60 10 7 radius 4.6", "300 300 10 10 30 30 radius 5.1"] {
            let script = format!("lattice {lattice}\nparticle 100 100 radius 70");
            let [named, overlapping] = named_and_overlapping(&script);
            assert!(named == overlapping && named.len() > 200, "{lattice}");
        }
    }

    #[test]
    fn a_crowd_in_one_spot_makes_pairs_in_proportion_to_its_number() {
        let [named, overlapping] = named_and_overlapping("lattice 9 9 9 9 1000 1");
        assert_eq!(overlapping.len(), 1000 * 999 / 2);
        assert!((30_000..=32_000).contains(&named.len()));
    }
}
