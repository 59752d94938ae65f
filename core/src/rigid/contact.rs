//! Contacts between two bodies, solved by impulses that each substep starts from the last one's.
//!
//! An impulse is counted as the change of relative velocity that it makes. So every factor in the
//! loops is a share of one, whatever the masses, and none needs a division.

use bytemuck::{Pod, Zeroable};

use super::{BITS, Body, ONE, SUBSTEPS, Vector, scaled, times};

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
    /// mass times cells. An overlap with that is never undone.
    pub strength: Option<i64>,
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

/// `array::map` is not inlined where it matters.
#[inline(always)]
fn both<T>(of: impl Fn(usize) -> T) -> [T; 2] {
    [of(0), of(1)]
}

/// The normal or the tangent of a contact.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Axis {
    /// By how much it misses each body's centre, with 16 fraction bits.
    offsets: [i32; 2],
    /// The velocity and the spin that each body gains for a unit of impulse.
    shares: [i32; 2],
    levers: [i32; 2],
    impulse: i32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Contact {
    pub key: u32,
    normal: [i32; 2],
    gap: i32,
    axes: [Axis; 2],
    /// The most impulse along the tangent for a unit along the normal, with 16 fraction bits.
    grip: i32,
    /// The most impulse along the normal.
    strength: i32,
    /// The mass that an impulse along the normal moves, in thousandths.
    mass: u32,
    /// The cell that it is in.
    pub place: [i16; 2],
}

/// The velocities and the spins of two bodies, where a loop can keep them in registers.
#[derive(Clone, Copy)]
struct Motion([Vector; 2], [i64; 2]);

impl Motion {
    #[inline(always)]
    fn of([a, b]: &[&mut Body; 2]) -> Self {
        Self([a.velocity, b.velocity], [a.spin, b.spin])
    }

    #[inline(always)]
    fn store(self, [a, b]: [&mut Body; 2]) {
        ([a.velocity, b.velocity], [a.spin, b.spin]) = (self.0, self.1);
    }

    /// How fast the two part along an axis.
    #[inline(always)]
    fn parting(&self, axis: &Axis, way: Vector) -> i64 {
        let swing = |side: usize| self.1[side].wrapping_mul(axis.offsets[side].into());
        (self.0[0] - self.0[1]).dot(way) + scaled(swing(0).wrapping_sub(swing(1)), 16)
    }

    #[inline(always)]
    fn apply(&mut self, axis: &Axis, way: Vector, impulse: i64) {
        self.apply_to(0, axis, way, impulse);
        if axis.shares[1] != 0 {
            self.apply_to(1, axis, way, -impulse);
        }
    }

    #[inline(always)]
    fn apply_to(&mut self, side: usize, axis: &Axis, way: Vector, impulse: i64) {
        self.0[side] += way * times(impulse, axis.shares[side].into());
        self.1[side] += times(impulse, axis.levers[side].into());
    }

    /// Changes an axis's impulse toward a speed of parting, within limits.
    #[inline(always)]
    fn settle(&mut self, axis: &mut Axis, way: Vector, wanted: i64, (least, most): (i64, i64)) {
        let old = i64::from(axis.impulse);
        let new = (old + wanted - self.parting(axis, way)).max(least).min(most);
        if new != old {
            self.apply(axis, way, new - old);
            axis.impulse = new as i32;
        }
    }
}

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
        let (before, mut trial) = (*self, Self([Vector::ZERO; 2], [0; 2]));
        let excess = |contact: &Contact| {
            let (allowed, impulse) =
                (i64::from(contact.gap).max(0) * SUBSTEPS, i64::from(contact.axes[0].impulse));
            let excess = -before.parting(&contact.axes[0], contact.normal()) - allowed;
            excess
                .clamp(-32 * ONE, 32 * ONE)
                .min(i64::from(contact.strength) - impulse)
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
            contact.axes[0].impulse += impulse as i32;
        }
        true
    }
}

impl Axis {
    /// With the mass that it moves, with 28 fraction bits.
    #[inline(always)]
    fn new(bodies: [&Body; 2], point: Vector, way: Vector) -> (Self, i64) {
        let offsets = both(|side| {
            if bodies[side].is_fixed() { 0 } else { (point - bodies[side].centre).cross(way) }
        });
        let levers = both(|side| bodies[side].lever(offsets[side]));
        let give = |side: usize| {
            let turning =
                ((offsets[side] >> 8).wrapping_mul(levers[side]) >> BITS).clamp(0, 1 << 26);
            (bodies[side].inverse_mass * ((1 << 16) + turning)) >> 16
        };
        let mass = (1 << 60) / (give(0) + give(1)).max(1);
        let shares = both(|side| (bodies[side].inverse_mass * mass) >> 36);
        let axis = Self {
            offsets: both(|side| (offsets[side] >> 8) as i32),
            shares: both(|side| shares[side] as i32),
            levers: both(|side| times(shares[side], levers[side]) as i32),
            impulse: 0,
        };
        (axis, mass)
    }
}

impl Contact {
    /// `impulses` are those that it ended the last substep with.
    #[inline]
    pub fn new(bodies: [&Body; 2], touch: &Touch, impulses: [i32; 2]) -> Self {
        let Touch { key, point, normal, gap, friction, strength, .. } = *touch;
        let [(along, mass), (across, mass_across)] =
            [Axis::new(bodies, point, normal), Axis::new(bodies, point, normal.turned())];
        let thousandths = (((mass >> 12) * 1000) >> 16).clamp(1, u32::MAX.into());
        let ratio = (mass / (mass_across >> 8).max(1)).min(1 << 18);
        let strength = strength.map(|momentum| (momentum << BITS) / (thousandths * SUBSTEPS));
        let (x, y) = point.rounded();
        Self {
            key,
            normal: [normal.x as i32, normal.y as i32],
            gap: gap as i32,
            axes: [Axis { impulse: impulses[0], ..along }, Axis { impulse: impulses[1], ..across }],
            grip: ((friction * ratio) >> 16) as i32,
            strength: strength.map_or(i32::MAX, |most| most.min(i64::from(i32::MAX) - 1) as i32),
            mass: thousandths as u32,
            place: [x as i16, y as i16],
        }
    }

    #[inline(always)]
    pub fn normal(&self) -> Vector {
        Vector { x: self.normal[0].into(), y: self.normal[1].into() }
    }

    /// Along the normal, and across it.
    #[inline(always)]
    pub fn impulses(&self) -> [i32; 2] {
        both(|axis| self.axes[axis].impulse)
    }

    /// What it has passed on in the last substep, in the units of [`Touch::strength`].
    #[inline]
    pub fn momentum(&self) -> i64 {
        (i64::from(self.axes[0].impulse) * i64::from(self.mass)) >> BITS
    }

    #[inline(always)]
    pub fn gives_way(&self) -> bool {
        self.strength != i32::MAX
    }

    #[inline(always)]
    fn settle(&mut self, motion: &mut Motion, push: i64) {
        let (gap, normal) = (i64::from(self.gap), self.normal());
        let wanted = if gap > 0 { -gap * SUBSTEPS } else { push };
        motion.settle(&mut self.axes[0], normal, wanted, (0, self.strength.into()));
        if self.impulses() != [0, 0] {
            let grip = (i64::from(self.axes[0].impulse) * i64::from(self.grip)) >> 16;
            let grip = grip.min(i32::MAX.into());
            motion.settle(&mut self.axes[1], normal.turned(), 0, (-grip, grip));
        }
    }
}

/// Repeats the impulses of the last substep.
#[inline]
pub fn warm_start(bodies: [&mut Body; 2], contacts: &[Contact]) {
    let mut motion = Motion::of(&bodies);
    for contact in contacts.iter().filter(|contact| contact.impulses() != [0, 0]) {
        let [along, across] = &contact.axes;
        motion.apply(along, contact.normal(), along.impulse.into());
        motion.apply(across, contact.normal().turned(), across.impulse.into());
    }
    motion.store(bodies);
}

/// Before the bodies move: lets them close a gap and no more, and pushes them out of an overlap.
#[inline]
pub fn solve(bodies: [&mut Body; 2], contacts: &mut [Contact]) {
    let mut motion = Motion::of(&bodies);
    motion.share_blow(contacts);
    for contact in contacts {
        let overlap = if contact.gives_way() { 0 } else { -i64::from(contact.gap) - SLOP };
        contact.settle(&mut motion, times(overlap, MENDING).clamp(0, TOP_PUSH));
    }
    motion.store(bodies);
}

/// After they have moved: solves again without the push, which would otherwise become energy.
#[inline]
pub fn relax(bodies: [&mut Body; 2], contacts: &mut [Contact]) {
    let [a, b] = &bodies;
    let (mut motion, moved) = (Motion::of(&bodies), Motion([a.step, b.step], [a.turn, b.turn]));
    for contact in contacts.iter_mut() {
        let gap = i64::from(contact.gap) + moved.parting(&contact.axes[0], contact.normal());
        contact.gap = gap.clamp(-64 * ONE, 64 * ONE) as i32;
    }
    motion.share_blow(contacts);
    contacts.iter_mut().for_each(|contact| contact.settle(&mut motion, 0));
    motion.store(bodies);
}

/// Stops a heavy body that is sinking into a light one, as if that could not move. A light body
/// that has not given way by now has something behind it, which impulses would be slow to pass on.
#[inline]
pub fn brace(bodies: [&mut Body; 2], contacts: &[Contact]) {
    let [a, b] = bodies.each_ref().map(|body| body.inverse_mass);
    let (heavy, sign) = if a < b { (0, 1) } else { (1, -1) };
    if a.min(b) == 0 || a.max(b) < OVERWHELMING * a.min(b) {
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
