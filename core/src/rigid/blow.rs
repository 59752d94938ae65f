//! Bodies that meet fast enough to rebound. A blow is over at once, and nothing remembers it.
//!
//! It acts on the velocities that the two have where they are now, half-way through what this
//! substep's forces give them. So a perfectly elastic one keeps their energy exactly.

use super::axis::Motion;
use super::{BITS, Body, Contact, ONE, SUBSTEP_BITS, SUBSTEPS, scaled, times};

/// The most contacts of one pair that share a blow.
const SHARERS: usize = 4;

/// Before the bodies are accelerated: lets them rebound with a share of their speed, if they close
/// a gap in this substep at more than `resting`. Returns whether they have.
#[inline(always)]
pub fn strike(
    bodies: [&mut Body; 2],
    contacts: &[Contact],
    resting: i64,
    restitution: impl FnOnce() -> i64,
) -> bool {
    let motion = Motion::of(&bodies);
    contacts.iter().any(|contact| -motion.parting(&contact.axes[0], contact.normal()) > resting)
        && rebound(bodies, contacts, resting, restitution())
}

#[inline(never)]
fn rebound(bodies: [&mut Body; 2], contacts: &[Contact], resting: i64, restitution: i64) -> bool {
    let [a, b] = &bodies;
    let mut motion = Motion::of(&bodies);
    let forces = Motion([a.acceleration, b.acceleration], [a.spin_gain, b.spin_gain]);
    let hit = |contact: &'_ Contact| {
        let (axis, normal) = (&contact.axes[0], contact.normal());
        let before = -motion.parting(axis, normal);
        let half = -scaled(forces.parting(axis, normal), SUBSTEP_BITS + 1);
        let closes = before + 2 * half > i64::from(contact.gap) * SUBSTEPS;
        (closes && before > resting && before + half > 0).then(|| (before + half).min(1024 * ONE))
    };
    let hits = contacts.iter().filter(|contact| restitution > 0 && !contact.gives_way());
    let hits = hits.filter_map(|contact| Some((contact, hit(contact)?)));
    let hits: heapless::Vec<_, SHARERS> = hits.take(SHARERS).collect();
    // Each takes a part in proportion to its approach, so a box that lands flat does not spin.
    let share =
        if hits.len() > 1 { times(ONE + restitution, shared(&hits)) } else { ONE + restitution };
    for &(contact, approach) in &hits {
        motion.apply(&contact.axes[0], contact.normal(), times(approach, share));
    }
    // Friction would take energy from a perfectly elastic blow.
    for &(contact, approach) in hits.iter().filter(|_| restitution < ONE) {
        let (axis, tangent) = (&contact.axes[1], contact.normal().turned());
        let grip = (times(approach, share).min(1 << 32) * i64::from(contact.grip)) >> 16;
        motion.apply(axis, tangent, (-motion.parting(axis, tangent)).clamp(-grip, grip));
    }
    motion.store(bodies);
    !hits.is_empty()
}

/// The share of their approaches with which several contacts together take the most energy.
fn shared(hits: &[(&Contact, i64)]) -> i64 {
    let mut trial = Motion::STILL;
    for &(contact, approach) in hits {
        trial.apply(&contact.axes[0], contact.normal(), approach);
    }
    let (mut wanted, mut given) = (0, 0);
    for &(contact, approach) in hits {
        let momentum = i128::from(contact.axes[0].weight()) * i128::from(approach);
        wanted += momentum * i128::from(approach);
        given += momentum * i128::from(trial.parting(&contact.axes[0], contact.normal()));
    }
    ((wanted << BITS) / given.max(wanted / 4).max(1)) as i64
}
