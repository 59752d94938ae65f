//! All that liquids, powders and gases do to a piece in a tick, and what they have in common.

use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::piece::Burden;
use super::piece::weariness;
use super::place::{SIDES, stepped};
use super::{Pieces, Tick};
use crate::rigid::{Body, ONE, Vector, times};

/// The share of its speed through a liquid that a slow piece of the same density loses in a tick.
/// It stands for the waves that would carry off the energy of its bobbing.
const DRAG: i64 = ONE / 4;

/// No push of a fluid is stronger, in cells a tick squared.
pub const STRONGEST: i64 = 4 * ONE;

/// Masses are in thousandths of a cell of water.
#[derive(Default)]
pub struct Load {
    mass: i64,
    gyration: i64,
    weariness: i64,
    /// What gravity acts on, less what is displaced, and its moment with 8 fraction bits.
    weight: i64,
    moment: Vector,
    /// Other forces, as masses times accelerations with 16 fraction bits, and their torque.
    force: Vector,
    torque: i128,
    /// The mass that a cushion of gas acts like.
    pub cushion: i64,
    pub burden: Burden,
    /// What it would displace more if it lay one cell deeper.
    pub waterplane: i64,
    /// How far along gravity the surface is that it floats in, and the velocity of that liquid.
    pub waterline: Option<i64>,
    pub current: Vector,
    /// Whether gas cannot get round it.
    pub is_snug: bool,
    /// Whether it touches powder.
    pub is_sandy: bool,
}

impl Load {
    /// At an offset from the centre. A displaced mass is negative.
    #[inline]
    pub fn add_weight(&mut self, mass: i64, arm: Vector) {
        self.weight += mass;
        self.moment += arm.map(|part| (part >> 16) * mass);
    }

    pub fn add_force(&mut self, force: Vector, arm: Vector) {
        self.force += force;
        self.torque +=
            i128::from(arm.x) * i128::from(force.y) - i128::from(arm.y) * i128::from(force.x);
    }

    /// Half of the displaced liquid moves with it, which keeps a cork from leaping.
    fn inertia(&self) -> i64 {
        let Burden { displaced, liquid, powder, .. } = self.burden;
        self.mass + liquid + powder + displaced / 2 + self.cushion
    }

    /// The offset from the centre at which its weight acts, unless it is lifted.
    pub fn weight_at(&self) -> Option<Vector> {
        let within = |part: i64| (part / self.weight).clamp(-1 << 19, 1 << 19) << 16;
        (self.weight > 0).then(|| self.moment.map(within))
    }

    /// The acceleration that its weight gives it.
    pub fn fall(&self, tick: &Tick<'_>) -> Vector {
        tick.pull.map(|part| {
            (i128::from(part) * i128::from(self.weight) / i128::from(self.inertia())) as i64
        })
    }

    /// Whether gas pushes it harder than the floor would hold it.
    pub fn is_blown(&self, tick: &Tick<'_>) -> bool {
        self.waterline.is_none() && self.burden.thrust.reach() > self.fall(tick).reach() / 2
    }

    /// What a weary piece ignores of an acceleration.
    fn friction(&self, tick: &Tick<'_>) -> i64 {
        times(tick.pull.reach(), self.weariness) * self.waterplane / self.inertia()
    }

    pub fn has_other_cargo(&self, old: &Burden) -> bool {
        (self.burden.liquid - old.liquid).abs() > self.mass / 64 + self.waterplane / 4
            || (self.burden.powder - old.powder).abs() > self.waterplane / 4
    }

    /// Whether it differs enough from what a piece fell asleep with to move that.
    pub fn differs_from(&self, old: &Burden, tick: &Tick<'_>) -> bool {
        let new = &self.burden;
        (new.displaced - old.displaced).abs()
            > times(self.waterplane, ONE / 5 + 5 * self.weariness / 4) + self.mass / 128
            || self.has_other_cargo(old)
            || new.grains < old.grains
            || (new.thrust - old.thrust).reach() > tick.pull.reach() / 8 + self.friction(tick)
            || self.current.reach() > ONE / 4
    }

    /// Gives a body its mass and its forces for this tick.
    pub fn act_on(&self, body: &mut Body, tick: &Tick<'_>) {
        let inertia = self.inertia();
        body.set_mass(inertia, Some(self.gyration));
        body.acceleration = self.fall(tick) + self.burden.thrust;
        let (moment, pull) = ([self.moment.x, self.moment.y].map(i128::from), tick.pull);
        let torque =
            self.torque + ((moment[0] * i128::from(pull.y) - moment[1] * i128::from(pull.x)) << 8);
        let spin_gain = torque / (i128::from(inertia) * i128::from(self.gyration));
        body.spin_gain = spin_gain.clamp((-ONE).into(), ONE.into()) as i64;
        let turbulence = (body.velocity - self.current).reach() / (2 * body.radius / ONE);
        let share = |mass: i64| ((mass << 16) / inertia) << 8;
        body.drag =
            (times(share(self.burden.displaced), DRAG + turbulence) + share(self.cushion)).min(ONE);
        (body.current, body.friction) = (self.current, self.friction(tick));
    }
}

impl Pieces<'_> {
    /// Looks at what surrounds a piece. It changes no state.
    pub(super) fn survey<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        id: usize,
        tick: &Tick<'_>,
    ) -> Load {
        let piece = &self.store.pieces[id];
        let mut load = Load {
            mass: piece.mass,
            gyration: piece.gyration,
            weight: piece.mass,
            weariness: weariness(piece),
            ..Load::default()
        };
        let (mut is_wet, mut is_sandy) = (false, false);
        for member in self.store.rim(id) {
            for side in SIDES {
                let tag = grid.tag(stepped(member.place.get(), side, 1));
                (is_wet, is_sandy) =
                    (is_wet | tag.is(Matter::Liquid), is_sandy | tag.is(Matter::Powder));
            }
        }
        if is_wet {
            self.float(grid, id, &mut load, tick);
        }
        if is_sandy {
            load.is_sandy = true;
            self.weigh_piles(grid, id, &mut load, tick.gravity);
        }
        if tick.atmosphere.has_closed() {
            self.feel_gas(grid, id, &mut load, tick);
        }
        let inertia = load.inertia();
        load.burden.thrust =
            load.force.map(|part| (part / inertia).clamp(-STRONGEST >> 8, STRONGEST >> 8) << 8);
        load
    }
}
