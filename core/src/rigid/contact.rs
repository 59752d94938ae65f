//! Contacts between two bodies, solved by impulses that each substep starts from the last one's.

use bytemuck::{Pod, Zeroable};

use super::axis::{Axis, Motion, STRONGEST, both, packed, unpacked};
use super::{BITS, Body, ONE, Row, SUBSTEPS, Vector, scaled, times};

/// The overlap that is left alone, so that a resting contact lasts.
const SLOP: i64 = ONE / 128;

/// A tick undoes this share of an overlap, and no more than so many cells.
const MENDING: i64 = ONE / 2;
const TOP_PUSH: i64 = ONE / 2;

/// Two bodies that meet faster than this strike each other.
const BLOW: i64 = ONE / 4;

/// The most rounds in which their contacts share that.
const SHARING: u32 = 3;

/// The overlap from which [`brace`] acts, and how many times heavier one body has to be.
const CRUSHING: i64 = ONE / 8;
const OVERWHELMING: i64 = 3;

/// Where two bodies touch, or nearly do.
#[derive(Clone, Copy)]
pub struct Touch {
    /// The same for as long as the same two features touch.
    pub key: u32,
    pub point: Vector,
    /// Toward the first body.
    pub normal: Vector,
    /// Negative if they overlap.
    pub gap: i64,
    pub friction: i64,
    /// Whether it is between two round corners whose middles touch a cell apart.
    pub is_round: bool,
    /// For what gives way: the most momentum that it takes in a tick, in thousandths of a unit of
    /// mass times cells.
    pub strength: Option<i64>,
    /// Whether an overlap is undone.
    pub springs_back: bool,
}

impl Touch {
    /// Whether two corners are on course to pass each other. A contact would trip them.
    #[inline]
    pub fn is_missed(&self, [a, b]: [&Body; 2]) -> bool {
        self.is_round && self.gap > 0 && {
            let velocity = |body: &Body| {
                if body.is_fixed() {
                    Vector::ZERO
                } else {
                    body.velocity_at(self.point - body.centre)
                }
            };
            let way = velocity(a) - velocity(b);
            let miss = times(self.normal.cross(way), self.gap + ONE);
            way.reach() > ONE / 4 && times(miss, miss) >= way.dot(way)
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Contact {
    pub key: u32,
    normal: [i32; 2],
    pub(super) gap: i32,
    /// The normal and the tangent.
    pub(super) axes: [Axis; 2],
    /// The most impulse along the tangent for a unit along the normal, with 16 fraction bits.
    pub(super) grip: i32,
    /// The most impulse along the normal, packed. It is odd if an overlap is undone.
    strength: i32,
    /// The mass that an impulse along the normal moves, in thousandths.
    mass: u32,
    /// The cell that it is in.
    pub place: [i16; 2],
}

streamed!(Contact: key normal gap axes grip strength mass place);

impl Motion {
    /// If contacts took turns, the first would take most of a blow, and set spinning what has
    /// landed flat.
    #[inline(always)]
    fn share_blow(&mut self, contacts: &mut [Contact]) {
        if contacts.len() > 1 && (self.0[0] - self.0[1]).reach() > BLOW {
            let _rounds = (0..SHARING).take_while(|_| self.settle_together(contacts)).count();
        }
    }

    /// Changes all impulses at once, each by how far it is off. Returns whether that was far.
    #[inline(never)]
    fn settle_together(&mut self, contacts: &mut [Contact]) -> bool {
        let (before, mut trial) = (*self, Self::STILL);
        let excess = |contact: &Contact| {
            let (allowed, impulse) =
                (i64::from(contact.gap).max(0) * SUBSTEPS, contact.axes[0].impulse);
            let excess = -before.parting(&contact.axes[0], contact.normal()) - allowed;
            excess
                .clamp(-32 * ONE, 32 * ONE)
                .min(unpacked(contact.strength) - impulse)
                .max(-impulse)
        };
        let mut wanted = 0;
        for contact in contacts.iter() {
            let excess = excess(contact);
            if excess != 0 {
                trial.apply(&contact.axes[0], contact.normal(), excess);
                wanted += times(excess, excess);
            }
        }
        if wanted < times(BLOW, BLOW) / 64 {
            return false;
        }
        let response = |contact: &Contact| trial.parting(&contact.axes[0], contact.normal());
        let given: i64 =
            contacts.iter().map(|contact| times(excess(contact), response(contact))).sum();
        let share = ((wanted << 12) / given.max(wanted)) << (BITS - 12);
        for contact in contacts {
            let impulse = times(excess(contact), share);
            self.apply(&contact.axes[0], contact.normal(), impulse);
            contact.axes[0].impulse += impulse;
        }
        true
    }
}

impl Contact {
    /// `impulses` are those that it ended the last substep with.
    #[inline]
    pub fn new(bodies: [&Body; 2], touch: &Touch, impulses: [i32; 2]) -> Self {
        let Touch { key, point, normal, gap, friction, strength, .. } = *touch;
        let arms = both(|side| point - bodies[side].centre);
        let [(along, mass), (across, _)] =
            [Axis::new(bodies, arms, normal), Axis::new(bodies, arms, normal.turned())];
        let thousandths = (((mass >> 14) * 1000) >> 16).clamp(1, u32::MAX.into());
        // Shares are in proportion to the mass that an axis moves.
        let ratio = ((along.weight() << 16) / across.weight().max(1)).min(1 << 22);
        let strength = strength.map(|momentum| (momentum << BITS) / (thousandths * SUBSTEPS));
        let (x, y) = point.rounded();
        Self {
            key,
            normal: [normal.x as i32, normal.y as i32],
            gap: gap.clamp(-64 * ONE, 64 * ONE) as i32,
            axes: [
                Axis { impulse: unpacked(impulses[0]), ..along },
                Axis { impulse: unpacked(impulses[1]), ..across },
            ],
            grip: ((friction * ratio) >> BITS) as i32,
            strength: strength.map_or(i32::MAX, |most| {
                packed(most.min(STRONGEST / 2)) & !1 | i32::from(touch.springs_back)
            }),
            mass: thousandths as u32,
            place: [x as i16, y as i16],
        }
    }

    /// Whether one from a snapshot is within the ranges that the solver counts on.
    pub fn is_possible(&self) -> bool {
        let is_share = |&share: &i32| (0..=ONE + 1).contains(&i64::from(share));
        let is_axis = |axis: &Axis| {
            axis.impulse.unsigned_abs() <= STRONGEST as u64 && axis.shares.iter().all(is_share)
        };
        let is_unit = self.normal.iter().all(|part| i64::from(part.unsigned_abs()) <= 2 * ONE);
        is_unit
            && self.axes.iter().all(is_axis)
            && (0..1 << 26).contains(&self.grip)
            && !self.gives_way()
    }

    #[inline(always)]
    pub fn normal(&self) -> Vector {
        Vector { x: self.normal[0].into(), y: self.normal[1].into() }
    }

    /// Along the normal and across it, packed for the next tick.
    #[inline(always)]
    pub fn impulses(&self) -> [i32; 2] {
        both(|axis| packed(self.axes[axis].impulse))
    }

    #[inline(always)]
    pub fn is_loaded(&self) -> bool {
        self.axes[0].impulse | self.axes[1].impulse != 0
    }

    /// What it has passed on in the last substep, in the units of [`Touch::strength`].
    #[inline]
    pub fn momentum(&self) -> i64 {
        ((self.axes[0].impulse >> 6) * i64::from(self.mass)) >> (BITS - 6)
    }

    #[inline(always)]
    pub fn gives_way(&self) -> bool {
        self.strength != i32::MAX
    }

    /// How far the first body's centre is from what it touches, if the contact is on its surface.
    pub fn room(&self) -> i64 {
        i64::from(self.gap) + (i64::from(self.axes[1].offsets[0]).abs() << 8)
    }

    /// The speed of parting that undoes its overlap.
    #[inline(always)]
    fn push(&self) -> i64 {
        let overlap = if self.strength & 1 == 0 { 0 } else { -i64::from(self.gap) - SLOP };
        times(overlap, MENDING).clamp(0, TOP_PUSH)
    }

    /// The most impulse along the tangent.
    #[inline(always)]
    fn most_friction(&self) -> i64 {
        ((self.axes[0].impulse * i64::from(self.grip)) >> 16).min(STRONGEST)
    }

    /// A copy of its normal, which is axis 0, or of its tangent, unless that has nothing to do.
    pub fn row(&self, bodies: [&Body; 2], axis: usize) -> Option<Row> {
        let ([x, y], gap) = (self.normal, i64::from(self.gap));
        let copy = |way, range| Row::new(self.axes[axis], way, self.axes[axis].mass(bodies), range);
        if axis == 1 {
            return (self.axes[1].impulse.abs() < self.most_friction()).then(|| {
                let mut row = copy([-y, x], [-STRONGEST, STRONGEST]);
                row.grip = self.grip.into();
                row
            });
        }
        (self.axes[0].impulse > 0 || gap <= 0).then(|| {
            let mut row = copy([x, y], [0, unpacked(self.strength)]);
            (row.speed, row.mending) =
                ((-gap * SUBSTEPS).clamp(i32::MIN.into(), 0) as i32, 2 * self.push() as i32);
            row
        })
    }

    /// Leaves it a share of its impulses.
    pub fn scale(&mut self, share: i64) {
        self.axes.iter_mut().for_each(|axis| axis.impulse = times(axis.impulse, share));
    }

    /// Takes the impulse of a [`row`](Self::row).
    pub fn resume(&mut self, axis: usize, impulse: i64) {
        self.axes[axis].impulse = impulse;
    }

    /// Returns by how much its impulses have changed.
    #[inline(always)]
    fn settle(&mut self, motion: &mut Motion, push: i64) -> i64 {
        let (gap, normal) = (i64::from(self.gap), self.normal());
        let wanted = if gap > 0 { -gap * SUBSTEPS } else { push };
        let change = motion.settle(&mut self.axes[0], normal, wanted, (0, unpacked(self.strength)));
        if !self.is_loaded() {
            return change;
        }
        let grip = self.most_friction();
        change + motion.settle(&mut self.axes[1], normal.turned(), 0, (-grip, grip))
    }
}

/// Repeats the impulses of the last substep.
#[inline]
pub fn warm_start(bodies: [&mut Body; 2], contacts: &[Contact]) {
    let mut motion = Motion::of(&bodies);
    for contact in contacts.iter().filter(|contact| contact.is_loaded()) {
        motion.apply_both(&contact.axes, contact.normal());
    }
    motion.store(bodies);
}

/// Before the bodies move: lets them close a gap and no more, and pushes them out of an overlap.
/// Returns by how much the impulses have changed.
#[inline(always)]
pub fn solve(bodies: [&mut Body; 2], contacts: &mut [Contact]) -> i64 {
    let (mut motion, mut change) = (Motion::of(&bodies), 0);
    motion.share_blow(contacts);
    for contact in contacts {
        change += contact.settle(&mut motion, contact.push());
    }
    motion.store(bodies);
    change
}

/// The same without the push.
pub fn solve_unmended(bodies: [&mut Body; 2], contacts: &mut [Contact]) -> i64 {
    let mut motion = Motion::of(&bodies);
    let change = contacts.iter_mut().map(|contact| contact.settle(&mut motion, 0)).sum();
    motion.store(bodies);
    change
}

/// After they have moved: solves again without the push, which would otherwise become energy.
/// Unless it `looks_ahead`, it leaves what is not pressed yet for the next substep to strike.
#[inline(always)]
pub fn relax(bodies: [&mut Body; 2], contacts: &mut [Contact], looks_ahead: bool) {
    let [a, b] = &bodies;
    let (mut motion, moved) = (Motion::of(&bodies), Motion([a.step, b.step], [a.turn, b.turn]));
    let follow = |contact: &mut Contact| {
        let gap = i64::from(contact.gap) + moved.parting(&contact.axes[0], contact.normal());
        contact.gap = gap.clamp(-64 * ONE, 64 * ONE) as i32;
    };
    if looks_ahead {
        contacts.iter_mut().for_each(follow);
        motion.share_blow(contacts);
        contacts.iter_mut().for_each(|contact| _ = contact.settle(&mut motion, 0));
    } else {
        for contact in contacts {
            follow(contact);
            if contact.axes[0].impulse != 0 {
                contact.settle(&mut motion, 0);
            }
        }
    }
    motion.store(bodies);
}

/// Stops a heavy body that is sinking into a light one, as if that could not move. A light body
/// that has not given way by now has something behind it, which impulses would be slow to pass on.
#[inline]
pub fn brace(bodies: [&mut Body; 2], contacts: &[Contact]) {
    let [a, b] = bodies.each_ref().map(|body| body.inverse_mass);
    let (heavy, sign) = if a < b { (0, 1) } else { (1, -1) };
    if a.min(b) == 0 || a.max(b) / OVERWHELMING < a.min(b) {
        return;
    }
    let mut motion = Motion::of(&bodies);
    for contact in contacts {
        let (axis, normal) = (&contact.axes[0], contact.normal());
        let sinking =
            -motion.parting(axis, normal) - (i64::from(contact.gap) + CRUSHING).max(0) * SUBSTEPS;
        if sinking > 0 {
            let mut alone = motion;
            (alone.0[1 - heavy], alone.1[1 - heavy]) = (Vector::ZERO, 0);
            let excess = sinking.min(-alone.parting(axis, normal)).clamp(0, 32 * ONE);
            let turning =
                scaled(i64::from(axis.levers[heavy]) * i64::from(axis.offsets[heavy]), 16);
            let response = i64::from(axis.shares[heavy]) + turning.abs();
            motion.apply_to(heavy, axis, normal, sign * (excess << BITS) / response.max(1));
        }
    }
    motion.store(bodies);
}
