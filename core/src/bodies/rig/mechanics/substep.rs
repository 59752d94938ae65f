//! The three parts of a substep.

use super::super::rotor::MAX_SPIN;
use super::super::{Spring, Wall};
use super::touch::{Terrain, restitution};
use super::{AWAKE, HELD_UP, LEVERED, Mechanics, Rig, STALE, Transit, half_kick};
use crate::rigid::{self, Body, Contacts, ONE, SUBSTEPS, each_touching, per_substep, times};

/// Along an axis, in cells a tick: 7,680 a second.
const MAX_SPEED: i64 = 128 * ONE;

/// Of a beam, in radians a tick. Within a substep its corners then go nearly straight.
const MAX_SWING: i64 = 2 * ONE;

/// How many pairs may be looked at again for blows that follow from others, and the most rounds
/// of that. A ball 1,000 times as heavy as the one that it traps needs a hundred blows to turn.
const ECHOES: usize = 16_384;
const MOST_ECHOES: usize = 200;

/// Solving has done enough once no impulse changes by more than this part of a resting speed.
const SETTLED: i64 = 128;

#[inline(always)]
pub(super) fn limit(body: &mut Body, transit: &Transit) {
    let most = if transit.swing == 0 { MAX_SPIN } else { MAX_SWING };
    body.velocity = body.velocity.map(|part| part.clamp(-MAX_SPEED, MAX_SPEED));
    body.spin = body.spin.clamp(-most, most);
}

impl Rig<'_> {
    /// Finds the contacts, lets bodies rebound, applies the forces, and repeats the last impulses.
    pub fn prepare(&mut self, terrain: Option<Terrain<'_>>) {
        let mechanics = &mut self.mechanics;
        let is_first = mechanics.left == SUBSTEPS;
        if is_first {
            mechanics.apply_forces(&self.springs, false);
            for (body, particle) in mechanics.bodies[1..].iter_mut().zip(self.particles.iter()) {
                if particle.rotor().is_free != 0 {
                    half_kick(body, -1);
                }
            }
        }
        // A hard blow may send a body further than anything has been looked at.
        for attempt in 0..3 {
            let (fastest, has_strayed) = self.mechanics.estimate_steps();
            if is_first && attempt == 0 {
                self.find_pairs(terrain.is_some());
            } else if has_strayed {
                let Mechanics { contacts, transits, .. } = &mut self.mechanics;
                contacts.remember(|id| transits.get(id).is_some_and(|it| !it.has(AWAKE)));
                self.find_pairs(terrain.is_some());
            }
            self.find_contacts(terrain);
            let mechanics = &mut self.mechanics;
            if attempt == 0 {
                mechanics.apply_forces(&self.springs, true);
            }
            if !mechanics.may_bounce
                || 2 * fastest <= mechanics.resting
                || !mechanics.strike(&self.walls)
            {
                break;
            }
        }
        let mechanics = &mut self.mechanics;
        for (body, _) in
            mechanics.bodies.iter_mut().zip(&*mechanics.transits).filter(|it| it.1.has(AWAKE))
        {
            body.accelerate();
        }
        mechanics.aim_pivots();
        mechanics.each_link(0, |link, two| link.warm_start(two));
        let Contacts { pairs, all, .. } = &mut mechanics.contacts;
        each_touching(&mut mechanics.bodies, pairs, all, |two, contacts| {
            rigid::warm_start(two, contacts)
        });
    }

    /// Solves, and moves the bodies.
    pub fn advance(&mut self) {
        let mechanics = &mut self.mechanics;
        mechanics.each_link(0, |link, two| _ = link.solve(two, true));
        let Contacts { pairs, all, .. } = &mut mechanics.contacts;
        each_touching(&mut mechanics.bodies, pairs, all, |two, contacts| {
            _ = rigid::solve(two, contacts)
        });
        if mechanics.rounds > 0 {
            mechanics.refine();
        }
        mechanics.drift();
    }

    /// Solves again, without what only undoes errors of position.
    pub fn relax(&mut self) {
        let mechanics = &mut self.mechanics;
        mechanics.each_link(0, |link, two| _ = link.solve(two, false));
        let Contacts { pairs, all, .. } = &mut mechanics.contacts;
        each_touching(&mut mechanics.bodies, pairs, all, |two, contacts| {
            rigid::relax(two, contacts, false)
        });
        mechanics.tally_loads();
        mechanics.left -= 1;
    }
}

impl Mechanics<'_> {
    /// Sets each body's acceleration to what its forces give it where it is now. If it `acts`,
    /// springs also damp, and count their loads.
    pub(super) fn apply_forces(&mut self, springs: &[Spring], acts: bool) {
        if !self.cords.is_empty() {
            for (body, transit) in self.bodies.iter_mut().zip(&*self.transits) {
                (body.acceleration, body.spin_gain) = (transit.pull, transit.twist);
            }
            self.pull_cords(acts);
            if self.has_blocks {
                self.unfold_blocks(springs);
            }
        }
    }

    /// Notes how far each body will go. Returns the highest speed, and whether any body will have
    /// gone further than the pairs allow for.
    fn estimate_steps(&mut self) -> (i64, bool) {
        let (mut fastest, mut has_strayed) = (0, false);
        for (body, transit) in self.bodies.iter_mut().zip(&mut *self.transits).skip(1) {
            limit(body, transit);
            let pace = transit.pace(body);
            transit.step = per_substep(pace + per_substep(body.acceleration.reach())).min(64 * ONE);
            has_strayed |= transit.travelled + transit.step > transit.leeway + transit.core / 4;
            (fastest, transit.struck) = (fastest.max(pace), 0);
        }
        (fastest, has_strayed)
    }

    /// Lets pairs rebound, one after the other, and then those that this has sent against each
    /// other. Returns whether a body has become much faster than was reckoned with.
    fn strike(&mut self, walls: &[Wall]) -> bool {
        let Self { bodies, transits, contacts: Contacts { pairs, all, .. }, resting, .. } = self;
        let mut has_leapt = false;
        for round in 0..(ECHOES / pairs.len().max(1)).clamp(3, MOST_ECHOES) as u8 {
            let mut is_quiet = true;
            for pair in pairs.iter().filter(|pair| !pair.contacts().is_empty()) {
                let ids = pair.ids();
                if round > 0 && transits[ids[0]].struck.max(transits[ids[1]].struck) < round {
                    continue;
                }
                let two = bodies.get_disjoint_mut(ids).expect("no body is paired with itself");
                if rigid::strike(two, &all[pair.contacts()], *resting, || {
                    restitution(pair, transits, walls)
                }) {
                    let sides = if bodies[ids[1]].is_fixed() { 1 } else { 2 };
                    for id in ids.into_iter().take(sides) {
                        let transit = &mut transits[id];
                        limit(&mut bodies[id], transit);
                        has_leapt |= per_substep(transit.pace(&bodies[id]))
                            > transit.step + transit.core / 2;
                        (transit.struck, is_quiet) = (round + 1, false);
                    }
                }
            }
            if is_quiet {
                break;
            }
        }
        has_leapt
    }

    /// More rounds for the islands that need them, each hastened by how slowly they converge.
    fn refine(&mut self) {
        let (mut last, mut share) = (0, 0);
        for round in 1..=self.rounds {
            self.each_link(round, |link, two| link.hasten(two, share));
            self.each_strained(round, |two, contacts| rigid::hasten(two, contacts, share));
            let (mut sum, mut most) = (0, 0);
            let mut note = |change: i64| (sum, most) = (sum + change, change.max(most));
            self.each_link(round, |link, two| note(link.solve(two, true)));
            self.each_strained(round, |two, contacts| note(rigid::solve(two, contacts)));
            if most < self.resting / SETTLED {
                return;
            }
            let ratio = if sum < last { (sum.min(1 << 38) << 24) / last.min(1 << 38) } else { 0 };
            (last, share) = (sum, times(ratio, ratio));
        }
        self.each_strained(1, |two, contacts| rigid::brace(two, contacts));
    }

    #[inline(always)]
    fn each_strained(
        &mut self,
        round: u8,
        mut work: impl FnMut([&mut Body; 2], &mut [rigid::Contact]),
    ) {
        let Contacts { pairs, all, .. } = &mut self.contacts;
        for pair in self.strained.iter().map(|&nth| &pairs[nth as usize..][..1]) {
            if pair[0].ids().iter().any(|&id| self.transits[id].rounds >= round) {
                each_touching(&mut self.bodies, pair, all, &mut work);
            }
        }
    }

    /// Visits the links of all that is awake and has so many rounds.
    #[inline(always)]
    fn each_link(&mut self, round: u8, mut work: impl FnMut(&mut rigid::Link, [&mut Body; 2])) {
        let Self { bodies, transits, pivots, cords, has_firm_cords, .. } = self;
        let cords =
            cords.iter_mut().take_while(|_| *has_firm_cords).filter_map(|it| it.firm_links());
        for (ids, links) in cords.chain(pivots.iter_mut().rev().map(|pivot| pivot.links())) {
            if ids.iter().any(|&id| transits[id].has(AWAKE) && transits[id].rounds >= round) {
                let [a, b] = bodies.get_disjoint_mut(ids).expect("nothing is joined to itself");
                links.iter_mut().for_each(|link| work(link, [&mut *a, &mut *b]));
            }
        }
    }

    /// Moves the bodies. None goes so far that its centre could get behind a surface.
    fn drift(&mut self) {
        let Self { bodies, transits, contacts: Contacts { pairs, all, .. }, .. } = self;
        for (body, transit) in bodies.iter_mut().zip(&mut **transits).filter(|it| it.1.has(AWAKE)) {
            limit(body, transit);
            let (distance, most) =
                (per_substep(transit.pace(body)), transit.step + transit.core / 2);
            transit.travelled += distance.min(most);
            // Until it has moved, `step` is the share of its way that it goes.
            transit.step = if distance > most { (most << 24) / distance } else { ONE };
        }
        for pair in pairs.iter().rev().take_while(|pair| bodies[pair.ids()[1]].is_fixed()) {
            let (body, transit) = (&bodies[pair.ids()[0]], &mut transits[pair.ids()[0]]);
            for contact in all[pair.contacts()].iter().filter(|contact| !contact.gives_way()) {
                let sinking = -per_substep(body.velocity.dot(contact.normal()));
                let room = (contact.room() - transit.core / 2).max(0);
                if sinking > room {
                    transit.step = transit.step.min((room << 24) / sinking);
                }
            }
        }
        for (body, transit) in bodies.iter_mut().zip(&mut **transits).filter(|it| it.1.has(AWAKE)) {
            body.drift(transit.step);
            transit.flags |= STALE * u32::from(body.spin != 0);
            if transit.has(LEVERED) {
                transit.update_rotation(body);
            }
        }
    }

    /// At the end of a tick: marks the bodies that contacts or joints have pushed on.
    pub(super) fn find_held_up(&mut self) {
        let Contacts { pairs, all, .. } = &self.contacts;
        let is_pressed =
            |pair: &&rigid::Pair| all[pair.contacts()].iter().any(|it| it.impulses()[0] != 0);
        let pressed = pairs.iter().filter(is_pressed).map(rigid::Pair::ids);
        let cords = self.cords.iter_mut().filter_map(|cord| cord.firm_links());
        let joined = cords.chain(self.pivots.iter_mut().map(|pivot| pivot.links())).map(|it| it.0);
        pressed.chain(joined).flatten().for_each(|id| self.transits[id].flags |= HELD_UP);
    }

    fn tally_loads(&mut self) {
        self.pivots.iter_mut().for_each(|pivot| pivot.tally());
        self.cords.iter_mut().take_while(|_| self.has_firm_cords).for_each(|cord| cord.tally());
    }
}
