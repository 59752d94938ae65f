//! In a [crowd](super::crowd), the few bodies that use up their leeway get new pairs, and all other
//! pairs go on.

use super::super::Wall;
use super::super::travel::SIDES;
use super::{AWAKE, Mechanics, Rig, STRAY};
use crate::rigid::{Pair, Vector};

/// So many cost about as much to follow as finding all pairs again, for a thousand bodies.
const MOST: usize = 96;

/// One that would stray within so many substeps is followed now, so that it is needed less often.
const SOON: i64 = 6;

impl Rig<'_> {
    /// Returns whether that has been enough.
    pub(super) fn follow_strays(&mut self) -> bool {
        let (far, mechanics) = (self.extent().place(), &mut self.mechanics);
        let has_followed = mechanics.stride > 0
            && mechanics.members.is_empty()
            && mechanics.follow(far, &self.walls).is_some();
        mechanics.transits.iter_mut().for_each(|transit| transit.flags &= !STRAY);
        has_followed && !mechanics.contacts.is_crowded
    }
}

impl Mechanics<'_> {
    /// The middle of the square that a body may get to and half of its side, with 8 fraction bits.
    #[inline(always)]
    fn square(&self, id: usize) -> [i32; 3] {
        let body = &self.bodies[id];
        [body.centre.x, body.centre.y, body.radius + self.transits[id].slack() + (1 << 16)]
            .map(|it| (it >> 16).clamp(-1 << 28, 1 << 28) as i32)
    }

    /// Gives up if there are too many, or if one comes near an island that sleeps.
    // Not inlined, so that a small chip, which has no crowd, never pays for its stack space.
    #[inline(never)]
    fn follow(&mut self, far: Vector, walls: &[Wall]) -> Option<()> {
        let (mut strays, foresight) =
            (heapless::Vec::<(usize, [i32; 3]), MOST>::new(), self.foresight());
        for id in 1..self.bodies.len() {
            let transit = &mut self.transits[id];
            if transit.has(AWAKE) && transit.slack() < SOON * transit.step {
                transit.look_ahead(&mut self.bodies[id], foresight);
                transit.flags |= STRAY;
                strays.push((id, self.square(id))).ok()?;
            }
        }
        let mut known = heapless::Vec::<[u16; 2], { 8 * MOST }>::new();
        for pair in self.contacts.pairs.iter() {
            if pair.ids().iter().any(|&id| self.transits[id].has(STRAY)) {
                known.push(pair.bodies).ok()?;
            }
        }
        let is_new = |ids: [usize; 2]| !known.contains(&ids.map(|id| id as u16));
        let pairs = &self.contacts.pairs;
        let mut loose = pairs.partition_point(|pair| !self.bodies[pair.ids()[1]].is_fixed());
        for other in 1..self.bodies.len() {
            let [x, y, half] = self.square(other);
            for &(id, _) in strays
                .iter()
                .filter(|(_, it)| (it[0] - x).abs().max((it[1] - y).abs()) <= it[2] + half)
            {
                let (is_pinned, transit) =
                    (self.bodies[other].is_fixed(), &mut self.transits[other]);
                let (ids, is_awake) = (
                    if is_pinned || id < other { [id, other] } else { [other, id] },
                    transit.has(AWAKE),
                );
                if transit.has(STRAY) && other <= id || !is_new(ids) {
                    continue;
                }
                transit.update_rotation(&mut self.bodies[other]);
                if self.may_meet(ids) {
                    (is_pinned || is_awake).then(|| self.contacts.add_pair(ids))?;
                    if !is_pinned && !self.contacts.is_crowded {
                        self.contacts.pairs[loose..].rotate_right(1);
                        loose += 1;
                    }
                }
            }
        }
        for &(id, _) in &strays {
            let borders = self.borders(id, far).map(|side| (side, None));
            let walls = (usize::from(Pair::FIXTURES) + SIDES..).zip(walls.iter().map(Some));
            for (fixture, wall) in borders.chain(walls) {
                if wall.is_none_or(|wall| self.may_meet_wall(id, &wall.shape()))
                    && is_new([id, fixture])
                {
                    self.contacts.add_pair([id, fixture]);
                }
            }
        }
        Some(())
    }
}
