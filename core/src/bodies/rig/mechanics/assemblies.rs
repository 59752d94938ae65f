//! An *assembly* is the bodies that hinges join, and what holds for all of them together.

use super::super::joints::{Anchor, Hinge};
use super::hinges::{MOTOR, WELD};
use super::islands::unite;
use super::{ANCHORED, BRACED, DEMANDING, MOUNTED, Mechanics, SHIVERS, Transit};
use crate::rigid::{per_substep, wide_times};

/// A link is taut within this factor of the pull at which it would blow up.
const TAUT: i64 = 128;

impl Transit {
    fn is_taut(&self) -> bool {
        self.has(DEMANDING) && self.tautness > self.gyration / TAUT
    }
}

impl Mechanics<'_> {
    /// Marks the assemblies whose joints form loops, be it through the world.
    pub(super) fn find_loops(&mut self) {
        let Self { bodies, transits, pivots, .. } = self;
        for pivot in pivots.iter() {
            let mut free = pivot.ids().into_iter().filter(|&id| !bodies[id].is_fixed());
            if let Some(root) = free.next().map(|id| usize::from(transits[id].assembly)) {
                transits[root].surplus += 1;
                transits[root].flags |= ANCHORED * u32::from(free.next().is_none());
            }
        }
        for id in 1..transits.len() {
            let root = usize::from(transits[id].assembly);
            transits[root].surplus -= 1;
        }
        for root in transits.iter_mut() {
            root.flags |= BRACED * u32::from(root.surplus >= i32::from(root.has(ANCHORED)));
        }
    }

    /// Bodies that are hinged together pass through each other. What is pinned counts as the world.
    pub(super) fn join(&mut self, ids: [usize; 2], hinge: &Hinge) {
        match ids.map(|id| self.bodies[id].is_fixed()) {
            [false, false] => unite(&mut self.transits, ids, |transit| &mut transit.assembly),
            [true, true] => {}
            [is_first_fixed, _] => {
                let side = usize::from(!is_first_fixed);
                let frame = &self.bodies[ids[side]];
                let mount = frame.centre + frame.rotation.turn(hinge.anchors[side].get());
                let transit = &mut self.transits[ids[1 - side]];
                (transit.mount, transit.flags) = (Anchor::new(mount), transit.flags | MOUNTED);
            }
        }
    }

    /// A light link under a great pull would shiver faster than substeps can follow, and blow up.
    /// So the pull's resistance to turning is taken as it will be after the substep: that makes the
    /// link harder to turn, and damps its spin. Returns whether any has become harder to turn.
    pub(super) fn steady(&mut self) -> bool {
        let Self { bodies, transits, pivots, .. } = self;
        transits.iter_mut().for_each(|it| (it.tautness, it.flags) = (0, it.flags & !SHIVERS));
        for pivot in pivots.iter() {
            for (side, id) in pivot.ids().into_iter().enumerate().filter(|it| it.1 != 0) {
                let gain = pivot.links[1].gain(side).abs() + pivot.links[2].gain(side).abs();
                let arm = pivot.anchors[side].get().reach();
                transits[id].tautness += wide_times(per_substep(gain), 2 * arm, 24).min(1 << 44);
            }
        }
        let mut has_changed = false;
        for (id, body) in bodies.iter_mut().enumerate() {
            if transits[id].is_taut() {
                let assembly = usize::from(transits[id].assembly);
                transits[assembly].flags |= SHIVERS;
                let transit = &transits[id];
                if body.gyration().is_some_and(|now| now < transit.gyration + transit.tautness) {
                    body.raise_gyration(transit.gyration + 2 * transit.tautness);
                    has_changed = true;
                }
                body.spin = body.spin * (transit.gyration >> 8)
                    / ((transit.gyration + transit.tautness) >> 8);
            }
        }
        for pivot in
            pivots.iter_mut().filter(|pivot| has_changed && matches!(pivot.role, MOTOR | WELD))
        {
            pivot.links[0].aim_at_spins(pivot.bodies.map(|id| &bodies[usize::from(id)]));
        }
        has_changed
    }
}
