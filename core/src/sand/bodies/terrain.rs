//! Under rules 2, the cells that bear a body: solids stop it, and powder does up to its strength.
//!
//! They become contacts of the rig's own solver, so a wheel grips them and a hinge feels them.

use super::super::Gravity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::probe::probe;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::{Footing, each_cell_near};
use crate::TICKS_PER_SECOND;
use crate::bodies::Rig;
use crate::bodies::rig::Particle;
use crate::math::Vec2;
use crate::rigid::{ONE, SUBSTEPS, Shape, Touch, Vector, times};

const HALF: Vector = Vector { x: ONE / 2, y: ONE / 2 };

const SOLID_FRICTION: i64 = ONE / 2;
const POWDER_FRICTION: i64 = ONE * 6 / 10;

/// What one grain bears, in the units of [`Touch::strength`]: the weight of 100 cells of water.
const STRENGTH: i64 = 20_000;

/// A grain's support is judged at 32 places on a square round it, and on one twice as wide. On a plain
/// surface 17 of them are ground, and at the crest of a heap 9.
const SURROUND: i32 = 4;
const CREST: i64 = 9;
const PLAIN: i64 = 17;

/// How far outside a body the middle of a grain that bears it can be.
const BEARING: i64 = ONE * 6 / 10;

/// How much smaller than its cell a grain counts as. One that rolls under a body does not lift it.
const SINKING: i64 = ONE / 4;

/// A body keeps one contact of each sort for each of so many parts of its surface.
const PATCHES: usize = 10;

/// What a key stands for, besides a patch: one of the body's corners, one of the cells', or powder.
const OWN_CORNERS: u32 = 1 << 8;
const CELL_CORNER: u32 = 0;
const POWDER: u32 = 1 << 4;

type Place = (i32, i32);

/// The first part of a substep of the rig.
pub fn prepare<V: Version>(
    rig: &mut Rig<'_>,
    grid: &Grid<'_, V>,
    gravity: &Gravity,
    mut footing: Option<&mut (dyn Footing + '_)>,
) {
    rig.prepare(Some(&mut |particle, shape, reach, visit| {
        // The middles of cells are at whole numbers here.
        let shape = Shape { centre: shape.centre - HALF, ..*shape };
        let ground = Ground { grid, gravity, particle, shape, reach };
        let mut solids = heapless::Vec::<Touch, { 2 * PATCHES }>::new();
        let is_met_later =
            |place| footing.as_ref().is_some_and(|it| it.is_met_later(particle, place));
        ground.each_solid(&is_met_later, |touch| _ = solids.push(touch));
        for &touch in &solids {
            if let Some(footing) = &mut footing {
                let speed = Vec2::from(Vector {
                    x: -ground.velocity(touch.point).dot(touch.normal).min(0),
                    y: 0,
                })
                .x;
                let place = (touch.point - touch.normal * (touch.gap + ONE / 2)).rounded();
                footing.press(
                    particle,
                    place,
                    (-touch.normal).into(),
                    speed.saturating_mul_int(TICKS_PER_SECOND as i32),
                    gravity.vector,
                );
            }
            visit(Touch { point: touch.point + HALF, ..touch });
        }
        ground.each_powder(|touch| visit(Touch { point: touch.point + HALF, ..touch }));
    }));
}

/// All substeps of a rig that meets no piece.
pub fn move_alone<V: Version>(
    rig: &mut Rig<'_>,
    grid: &Grid<'_, V>,
    gravity: &Gravity,
    mut footing: Option<&mut (dyn Footing + '_)>,
) {
    for _ in 0..SUBSTEPS {
        prepare(rig, grid, gravity, footing.as_deref_mut());
        rig.solve();
        rig.advance();
        rig.relax();
    }
    rig.end_tick();
}

/// The cells round one body.
struct Ground<'g, 'a, V: Version> {
    grid: &'g Grid<'a, V>,
    gravity: &'g Gravity,
    particle: &'g Particle,
    shape: Shape,
    reach: i64,
}

/// The grains that one patch of a body lies on.
#[derive(Clone, Copy, Default)]
struct Bed {
    nearest: Option<Touch>,
    /// The mass and the number of those that bear it.
    mass: i64,
    grains: i64,
}

impl<V: Version> Ground<'_, '_, V> {
    fn tag(&self, (x, y): Place) -> V::Tag {
        self.grid.find(x, y).map_or(Tag::AIR, |index| self.grid.tags[index])
    }

    /// Of a place on the body when the tick began, in cells a tick.
    fn velocity(&self, place: Vector) -> Vector {
        let velocity =
            Vector::from(self.particle.velocity()).map(|part| part / i64::from(TICKS_PER_SECOND));
        velocity + (place - self.shape.centre).turned() * self.particle.spin()
    }

    /// Which part of the body faces a direction at a place: an eighth of a disc, or an end or a
    /// quarter of a side of a beam.
    fn patch(&self, place: Vector, outward: Vector) -> usize {
        let Shape { centre, rotation, half, is_box } = self.shape;
        if !is_box {
            let Vector { x, y } = outward;
            return usize::from(x > 0)
                | usize::from(y > 0) << 1
                | usize::from(x.abs() > y.abs()) << 2;
        }
        let (way, along) = (rotation.turn_back(outward), rotation.turn_back(place - centre).x);
        match way.x.abs() > way.y.abs() {
            true => 8 + usize::from(way.x > 0),
            false => {
                4 * usize::from(way.y > 0) + ((along + half.x) * 2 / half.x).clamp(0, 3) as usize
            }
        }
    }

    /// Visits the cells of a sort that are within reach, each as a disc, with the patch that it faces.
    fn each_near(
        &self,
        is_wanted: impl Fn(Place) -> bool,
        mut visit: impl FnMut(usize, Place, Touch),
    ) {
        let shape = Shape { centre: self.shape.centre + HALF, ..self.shape };
        each_cell_near(&shape, self.reach + BEARING, self.grid.size, |place| {
            if is_wanted(place) {
                let (distance, outward) = self.shape.nearest(Vector::whole(place));
                let point = Vector::whole(place) - outward * distance;
                visit(
                    self.patch(point, outward),
                    place,
                    touch(0, point, -outward, distance - ONE / 2),
                );
            }
        });
    }

    /// A disc, or each corner of a beam, meets the smooth outline of the solids. The corners of
    /// that outline meet a beam's sides.
    #[inline(never)]
    fn each_solid(&self, is_met_later: &dyn Fn(Place) -> bool, mut visit: impl FnMut(Touch)) {
        let is_solid = |place| {
            let tag = self.tag(place);
            tag.is_solid() && tag < Tag::COVERED && !is_met_later(place)
        };
        for (corner, (middle, radius)) in (1..).zip(self.shape.knobs()) {
            let mut nearest = [None::<Touch>; 9];
            probe(is_solid, middle, radius + ONE / 2 + self.reach, |feature| {
                let (key, gap) =
                    (corner * OWN_CORNERS + feature.facing, feature.distance - radius - ONE / 2);
                keep_nearer(
                    &mut nearest[feature.facing as usize],
                    touch(key, middle - feature.normal * radius, feature.normal, gap),
                );
            });
            nearest.into_iter().flatten().for_each(&mut visit);
        }
        if self.shape.is_box {
            let is_open = |(x, y): Place, dx: i32, dy: i32| {
                !is_solid((x + dx, y + dy)) || !is_solid((x - dx, y - dy))
            };
            let mut nearest = [None; PATCHES];
            self.each_near(
                |place| is_solid(place) && is_open(place, 1, 0) && is_open(place, 0, 1),
                |patch, _, touch| {
                    keep_nearer(
                        &mut nearest[patch],
                        Touch { key: CELL_CORNER + patch as u32, ..touch },
                    );
                },
            );
            nearest.into_iter().flatten().for_each(visit);
        }
    }

    fn is_ground(&self, (x, y): Place) -> bool {
        let tag = self.grid.find(x, y).map(|index| self.grid.tags[index]);
        tag.is_none_or(|tag| !tag.is_gas() && !tag.is(Matter::Liquid))
    }

    /// The share of its strength that a grain has. A crest or an edge crumbles.
    fn soundness(&self, (x, y): Place) -> i64 {
        let square = (-SURROUND..SURROUND).flat_map(|along| {
            [(along, -SURROUND), (SURROUND, along), (-along, SURROUND), (-SURROUND, -along)]
        });
        let is_support = |place| self.is_ground(place) && self.tag(place) < Tag::COVERED;
        let support = |step: i32| {
            square.clone().filter(|(dx, dy)| is_support((x + step * dx, y + step * dy))).count()
        };
        let support = support(1).min(support(2)) as i64;
        let share = (support - CREST).clamp(2, PLAIN - CREST) * ONE / (PLAIN - CREST);
        times(times(share, share), times(share, share))
    }

    /// Whether a grain lies on so many cells that are neither gas nor liquid.
    fn is_bedded(&self, (x, y): Place, depth: i32) -> bool {
        let (dx, dy) = self.gravity.down;
        let is_ground = |cells: i32| self.is_ground((x + dx * cells, y + dy * cells));
        self.tag((x, y)).is(Matter::Powder)
            && (!self.tag((x, y)).has(MOVING) || is_ground(1))
            && (1..=depth).all(is_ground)
    }

    /// A fast body also has to throw the grains out of its way.
    // Its arrays would add to its caller's on a small stack.
    #[inline(never)]
    fn each_powder(&self, mut visit: impl FnMut(Touch)) {
        let (mut beds, depth) =
            ([Bed::default(); PATCHES], (self.shape.half.y / ONE).min(5) as i32 + 2);
        self.each_near(
            |place| self.is_bedded(place, depth),
            |patch, (x, y), touch| {
                let bed = &mut beds[patch];
                keep_nearer(
                    &mut bed.nearest,
                    Touch { key: POWDER + patch as u32, gap: touch.gap + SINKING, ..touch },
                );
                if touch.gap < BEARING {
                    let density =
                        self.grid.elements()[self.grid.kind(self.grid.index(x, y)).element].density;
                    (bed.mass, bed.grains) = (bed.mass + i64::from(density), bed.grains + 1);
                }
            },
        );
        for bed in beds {
            let Some(touch) = bed.nearest else { continue };
            let speed = (-self.velocity(touch.point).dot(touch.normal)).clamp(0, 64 * ONE);
            let ploughing = (times(speed, speed) * bed.mass / 2) >> 24;
            let grain = (touch.point - touch.normal * (touch.gap - SINKING + ONE / 2)).rounded();
            let bearing = times(bed.grains.max(1) * STRENGTH, self.soundness(grain));
            visit(Touch {
                friction: POWDER_FRICTION,
                strength: Some(bearing + ploughing),
                ..touch
            });
        }
    }
}

fn touch(key: u32, point: Vector, normal: Vector, gap: i64) -> Touch {
    Touch {
        key,
        point,
        normal,
        gap,
        friction: SOLID_FRICTION,
        is_round: false,
        springs_back: true,
        strength: None,
    }
}

fn keep_nearer(nearest: &mut Option<Touch>, touch: Touch) {
    if nearest.is_none_or(|nearest| touch.gap < nearest.gap) {
        *nearest = Some(touch);
    }
}
