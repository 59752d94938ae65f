//! Finds the pairs of particles that may touch, by going along x.
//!
//! The order of the spans, and so of the pairs, depends on the positions alone.

use bytemuck::{Pod, Zeroable};

use super::Particle;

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

    pub fn is_of(&self, index: usize) -> bool {
        self.index as usize == index
    }

    fn rank(&self) -> (i32, u32) {
        (self.left, self.index)
    }
}

/// Brings the spans up to date and in order. From the last substep, they nearly are.
pub(super) fn sort(spans: &mut [Span], particles: &[Particle]) {
    let mut moves = SHUFFLED * spans.len();
    for sorted in 0..spans.len() {
        let index = spans[sorted].index;
        let Particle { at, radius, .. } = &particles[index as usize];
        let [left, right, top, bottom] =
            [at.x - radius, at.x + radius, at.y - radius, at.y + radius]
                .map(|edge| (edge >> 16) as i32);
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

/// Names the pairs of indices whose sorted spans overlap.
#[inline]
pub(super) fn pairs(spans: &[Span], mut meet: impl FnMut(usize, usize)) {
    for (first, a) in spans.iter().enumerate() {
        let mut peers = 0;
        for b in spans[first + 1..].iter().take_while(|b| b.left <= a.right) {
            if b.top <= a.bottom && a.top <= b.bottom {
                meet(a.index as usize, b.index as usize);
                peers += usize::from(b.right - b.left >= (a.right - a.left) / 2);
                if peers == THRONG {
                    break;
                }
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
        let particles = world.workshop().unwrap().rig.particles();
        let (mut spans, mut named) = (Vec::from_iter((0..particles.len()).map(Span::of)), vec![]);
        sort(&mut spans, particles);
        pairs(&spans, |a, b| named.push((a.min(b), a.max(b))));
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
