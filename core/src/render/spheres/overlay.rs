//! Shows how the broad phase finds pairs: the grid's cells, the quadtree's squares, or the rays of
//! brute force from one sphere to all others.

use crate::bodies::Spheres;
use crate::bodies::spheres::BroadPhase;
use crate::bodies::spheres::law::DIAMETER;
use crate::bodies::spheres::quadtree::{self, Square};
use crate::math::{Cells, Vec2};
use crate::render::bodies::{Band, Lens, PIXEL, bar};
use crate::storage::{List, words_for};
use crate::{Capacity, Error, Rgb, Storage};

const INK: Rgb = Rgb::hex(0x9d_ffd8);

/// Lines closer than this would hide the spheres, and are left out.
const CLOSEST: i32 = 3 * PIXEL;

/// The most rays that stand for brute force.
const RAYS: usize = 48;

/// The quadtree's keys. The world's own are from the middle of a tick, and not in a snapshot.
pub struct Overlay<'a>(List<'a, i32>);

impl<'a> Overlay<'a> {
    pub const fn storage_words(capacity: &Capacity) -> usize {
        words_for::<i32>(capacity.spheres)
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        storage.list(storage.capacity().spheres).map(Self)
    }

    pub fn prepare(&mut self, world: &Spheres<'_>) -> Result<(), Error> {
        self.0.truncate(0);
        if world.broad_phase == BroadPhase::Quadtree {
            for ([x, y, ..], _) in world.iter() {
                self.0.push(quadtree::key(x, y), "spheres")?;
            }
            self.0.sort_unstable();
        }
        Ok(())
    }

    /// `lens` counts in diameters.
    pub fn draw(&self, band: &mut Band<'_>, lens: &Lens, world: &Spheres<'_>) {
        let [width, height] = world.scale.far.map(|far| far + DIAMETER / 2);
        let (ink, faint) = if band.frame.mono { (Rgb::WHITE, PIXEL) } else { (INK, PIXEL / 3) };
        let mut line = |ends: [[i32; 2]; 2]| {
            // In the middle of a pixel, so that it is sharp.
            let seen =
                |[x, y]: [i32; 2]| lens.place(Vec2::from_bits([x.min(width), y.min(height)]));
            let ends = ends.map(|end| seen(end).map(|part| part & !(PIXEL - 1) | (PIXEL / 2)));
            bar(band, ends, PIXEL / 2, |_, _| (ink, faint));
        };
        let is_clear = |length: i32| lens.length(Cells::from_bits(length)) >= CLOSEST;
        match world.broad_phase {
            BroadPhase::Grid => {
                let pitch = (0..14).map(|doublings| DIAMETER << doublings).find(|&it| is_clear(it));
                let lines =
                    |side: i32| (0..side).step_by(pitch.unwrap_or(i32::MAX) as usize).skip(1);
                lines(width).for_each(|x| line([[x, 0], [x, height]]));
                lines(height).for_each(|y| line([[0, y], [width, y]]));
            }
            BroadPhase::Quadtree => {
                Square::root(world.scale.span(), self.0.len()).branches(&self.0, &mut |square| {
                    let ([x, y], half) =
                        (square.corner.map(|it| it * DIAMETER), square.side * (DIAMETER / 2));
                    let [right, bottom] = [x, y].map(|it| (it + half).saturating_add(half));
                    if is_clear(half) && x + half < width {
                        line([[x + half, y], [x + half, bottom]]);
                    }
                    if is_clear(half) && y + half < height {
                        line([[x, y + half], [right, y + half]]);
                    }
                });
            }
            BroadPhase::Brute => {
                let places = world.iter().map(|([x, y, ..], _)| [x, y]);
                let (every, newest) = (places.len().div_ceil(RAYS).max(1), places.clone().last());
                places.step_by(every).for_each(|other| line([newest.unwrap_or(other), other]));
            }
        }
    }
}
