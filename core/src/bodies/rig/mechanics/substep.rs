//! The three parts of a substep.

use super::super::Wall;
use super::super::rotor::MAX_SPIN;
use super::touch::{Terrain, restitution};
use super::{
    AWAKE, DEMANDING, HELD_UP, LEVERED, Mechanics, Rig, SHIFTED, STALE, Transit, WEDGED, half_kick,
};
use crate::rigid::{self, Body, Contacts, ONE, SUBSTEPS, each_touching, per_substep};

/// Along an axis, in cells a tick: 7,680 a second.
const MAX_SPEED: i64 = 128 * ONE;

/// Of a beam, in radians a tick. Within a substep its corners then go nearly straight.
const MAX_SWING: i64 = 2 * ONE;

/// How many pairs may be looked at again for blows that follow from others, and the most rounds
/// of that. A ball 1,000 times as heavy as the one that it traps needs a hundred blows to turn.
const ECHOES: usize = 16_384;
const MOST_ECHOES: usize = 200;

/// A body that takes so many blows in one substep is trapped. Unless it is more elastic than this,
/// it would rattle its speed away, so it is left to be solved as a load.
const RATTLING: u8 = 4;
const ELASTIC: i64 = ONE * 19 / 20;

#[inline(always)]
pub(super) fn limit(body: &mut Body, transit: &Transit) {
    let most = if transit.swing == 0 { MAX_SPIN } else { MAX_SWING };
    body.velocity = body.velocity.map(|part| part.clamp(-MAX_SPEED, MAX_SPEED));
    body.spin = body.spin.clamp(-most, most);
}

impl Rig<'_> {
    /// Finds the contacts, lets bodies rebound, applies the forces, and repeats the last impulses.
    pub fn prepare(&mut self, mut terrain: Option<&mut Terrain<'_>>) {
        let is_first = self.mechanics.left == SUBSTEPS >> self.mechanics.stride;
        if is_first {
            self.apply_forces(false);
            for (body, particle) in self.mechanics.bodies[1..].iter_mut().zip(self.particles.iter())
            {
                if particle.rotor().is_free != 0 {
                    half_kick(body, -1);
                }
            }
        }
        // A hard blow may send a body further than anything has been looked at.
        for attempt in 0..3 {
            let (fastest, has_strayed) = self.mechanics.estimate_steps();
            let is_new = is_first && attempt == 0 && self.mechanics.age == 0;
            let has_strayed = !is_new && has_strayed && !self.follow_strays();
            if is_new || has_strayed {
                self.find_pairs(terrain.is_some(), is_new);
            }
            if attempt == 0 && !self.mechanics.members.is_empty() && self.mechanics.steady() {
                self.mechanics
                    .contacts
                    .pairs
                    .iter_mut()
                    .for_each(|pair| pair.expiry = pair.expiry.min(0));
            }
            if !self.find_contacts(terrain.as_deref_mut()) && !is_new && !has_strayed {
                self.find_pairs(terrain.is_some(), false);
                self.find_contacts(terrain.as_deref_mut());
            }
            if attempt == 0 {
                self.apply_forces(true);
            }
            let mechanics = &mut self.mechanics;
            if !mechanics.may_bounce
                || 2 * fastest <= mechanics.resting
                || !mechanics.strike(&self.walls)
            {
                break;
            }
        }
        let mechanics = &mut self.mechanics;
        for (body, transit) in
            mechanics.bodies.iter_mut().zip(&mut *mechanics.transits).filter(|it| it.1.has(AWAKE))
        {
            body.accelerate();
            if transit.has(DEMANDING) {
                (transit.unheld, transit.unheld_spin) = (body.velocity, body.spin);
            }
        }
        mechanics.aim_pivots();
        mechanics.each_link(|link, two| link.warm_start(two));
        let Contacts { pairs, all, .. } = &mut mechanics.contacts;
        each_touching(&mut mechanics.bodies, pairs, all, |two, contacts| {
            rigid::warm_start(two, contacts);
        });
    }

    /// Sets each body's acceleration to what its forces give it where it is now. If it `acts`,
    /// springs also damp, and count their loads.
    pub(super) fn apply_forces(&mut self, acts: bool) {
        let mechanics = &mut self.mechanics;
        if !mechanics.cords.is_empty() {
            for (body, transit) in mechanics.bodies.iter_mut().zip(&*mechanics.transits) {
                (body.acceleration, body.spin_gain) = (transit.pull, transit.twist);
            }
            mechanics.pull_cords(acts);
            if mechanics.has_blocks {
                mechanics.unfold_blocks(&self.springs, &self.particles);
            }
        }
    }

    pub fn solve(&mut self) {
        let mechanics = &mut self.mechanics;
        mechanics.each_link(|link, two| _ = link.solve(two, true));
        let Contacts { pairs, all, .. } = &mut mechanics.contacts;
        each_touching(&mut mechanics.bodies, pairs, all, |two, contacts| {
            _ = rigid::solve(two, contacts);
        });
        mechanics.refine();
    }

    /// Moves the bodies.
    pub fn advance(&mut self) {
        self.mechanics.drift();
    }

    /// Solves again, without what only undoes errors of position.
    pub fn relax(&mut self) {
        let mechanics = &mut self.mechanics;
        mechanics.each_link(|link, two| _ = link.solve(two, false));
        let Contacts { pairs, all, .. } = &mut mechanics.contacts;
        each_touching(&mut mechanics.bodies, pairs, all, |two, it| rigid::relax(two, it, false));
        mechanics.tally_loads();
        mechanics.left -= 1;
        #[cfg(feature = "events")]
        self.note_contacts();
    }
}

impl Mechanics<'_> {
    /// Notes how far each body will go. Returns the highest speed, and whether any body will have
    /// gone further than the pairs allow for.
    fn estimate_steps(&mut self) -> (i64, bool) {
        let (mut fastest, mut has_strayed) = (0, false);
        for (body, transit) in self.bodies.iter_mut().zip(&mut *self.transits).skip(1) {
            limit(body, transit);
            let pace = transit.pace(body);
            transit.step = per_substep(pace + per_substep(body.acceleration.reach())).min(64 * ONE);
            has_strayed |= transit.has_strayed();
            (fastest, transit.struck, transit.blows) = (fastest.max(pace), 0, 0);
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
                    let is_trapped = ids.iter().any(|&id| transits[id].blows >= RATTLING);
                    Some(restitution(pair, transits, walls))
                        .filter(|&it| !is_trapped || it > ELASTIC)
                        .unwrap_or(0)
                }) {
                    #[cfg(feature = "events")]
                    self.heard.iter_mut().for_each(|heard| heard.struck.push(*pair));
                    let sides = if bodies[ids[1]].is_fixed() { 1 } else { 2 };
                    for id in ids.into_iter().take(sides) {
                        let transit = &mut transits[id];
                        limit(&mut bodies[id], transit);
                        has_leapt |= per_substep(transit.pace(&bodies[id]))
                            > transit.step + transit.core / 2;
                        (transit.struck, transit.blows) =
                            (round + 1, transit.blows.saturating_add(1));
                        is_quiet = false;
                    }
                }
            }
            if is_quiet {
                break;
            }
        }
        has_leapt
    }

    /// Visits the links of all that is awake.
    #[inline(always)]
    fn each_link(&mut self, mut work: impl FnMut(&mut rigid::Link, [&mut Body; 2])) {
        let Self { bodies, transits, pivots, cords, has_firm_cords, .. } = self;
        let cords = cords.iter_mut().take_while(|_| *has_firm_cords).filter(|it| it.is_firm());
        let pivots = pivots.iter_mut().rev().map(|pivot| pivot.links());
        for (ids, links) in cords.map(|cord| cord.links()).chain(pivots) {
            if ids.iter().any(|&id| transits[id].has(AWAKE)) {
                let [a, b] = bodies.get_disjoint_mut(ids).expect("nothing is joined to itself");
                links.iter_mut().for_each(|link| work(link, [&mut *a, &mut *b]));
            }
        }
    }

    /// Moves the bodies. None goes so far that its centre could get behind a surface.
    fn drift(&mut self) {
        let Self { bodies, transits, contacts: Contacts { pairs, all, .. }, .. } = self;
        for (body, transit) in bodies.iter_mut().zip(&mut **transits).filter(|it| it.1.has(AWAKE)) {
            if transit.has(SHIFTED) {
                (body.velocity, body.spin) = (body.velocity + body.step, body.spin + body.turn);
            }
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
            let shift = (body.step, body.turn);
            body.drift(transit.step);
            if transit.has(SHIFTED) {
                (body.velocity, body.spin) = (body.velocity - shift.0, body.spin - shift.1);
            }
            transit.flags = transit.flags & !SHIFTED | (STALE * u32::from(body.turn != 0));
            if transit.has(LEVERED) {
                transit.update_rotation(body);
            }
        }
    }

    /// At the end of a tick: marks the bodies that contacts or joints have pushed on.
    pub(super) fn find_held_up(&mut self) {
        let Contacts { pairs, all, .. } = &self.contacts;
        let is_pressed = |pair: &&rigid::Pair| all[pair.contacts()].iter().any(|it| it.is_loaded());
        let pressed = pairs.iter().filter(is_pressed).map(rigid::Pair::ids);
        let cords = self.cords.iter_mut().filter(|cord| cord.is_firm()).map(|cord| cord.links());
        let joined = cords.chain(self.pivots.iter_mut().map(|pivot| pivot.links())).map(|it| it.0);
        pressed.chain(joined).flatten().for_each(|id| {
            let transit = &mut self.transits[id];
            transit.flags |= if transit.has(HELD_UP) { WEDGED } else { HELD_UP };
        });
    }

    fn tally_loads(&mut self) {
        self.pivots.iter_mut().for_each(|pivot| pivot.tally());
        self.cords.iter_mut().take_while(|_| self.has_firm_cords).for_each(|cord| cord.tally());
    }
}
