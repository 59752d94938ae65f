//! The ways in which spheres come into the world: a lattice, emitters and a spray.
//!
//! None of them puts a sphere where another is.

use super::Spheres;
use super::command::{MAX_ABREAST, Nozzle};
use super::law::{self, DIAMETER, FINER, RADIUS};
use super::scale::Scale;
use crate::bodies::Pair;
use crate::math::{Angle, Cells, Decimal, Dice, Purpose, Vec2};
use crate::text::within;
use crate::{Error, TICKS_PER_SECOND};

const LATTICE: Purpose = Purpose::new('o', 1);
const JET: Purpose = Purpose::new('o', 2);
const SPRAY: Purpose = Purpose::new('o', 3);

/// The distance between the places of a lattice, and how far a sphere may be from its own. A looser
/// one collapses so hard that it wedges spheres into full rows.
const PITCH: i32 = DIAMETER + 2 * JITTER;
const JITTER: i32 = DIAMETER / 256;

/// The same for a jet, which must be loose enough to swing.
const JET_PITCH: i32 = DIAMETER * 9 / 8;
const JET_JITTER: i32 = DIAMETER * 3 / 64;

type Places = heapless::Vec<[i32; 2], MAX_ABREAST>;

/// Pours rows of spheres until none are `left`. It waits while its mouth is blocked.
#[derive(Clone, Copy)]
pub struct Emitter {
    pub at: [i32; 2],
    pub velocity: [i32; 2],
    pub left: u32,
    pub abreast: u8,
    /// How far it swings to each side, and how fast, in 2^32nds of a swing a tick.
    pub sweep: Angle,
    pub pace: u32,
    pub phase: u32,
    /// How far the last row has gone. Less than [`Emitter::ROW`].
    pub gone: i32,
}

streamed!(Emitter: at velocity left pace phase abreast sweep gone);

impl Emitter {
    pub const ROW: i32 = JET_PITCH;

    pub fn new(nozzle: &Nozzle, scale: &Scale) -> Result<Self, Error> {
        let (at, velocity) = (scale.place(nozzle.at)?, scale.velocity(nozzle.velocity)?);
        if velocity.iter().all(|part| part.abs() < 1 << FINER) {
            return Err(error!(Invalid, "an emitter needs more velocity than {}", nozzle.velocity));
        }
        let longest = Decimal::whole(scale.size.longer() as i32);
        let width = scale.length(within("width", nozzle.width, Decimal::ZERO..=longest)?);
        let Pair(angle, period) = nozzle.sweep;
        let angle = within("angle", angle, Decimal::whole(-179)..=Decimal::whole(179))?;
        let period = within("period", period, Decimal::thousandths(100)..=Decimal::whole(3600))?;
        Ok(Self {
            at,
            velocity,
            left: nozzle.amount.of(scale.room()),
            abreast: (width / JET_PITCH).clamp(1, MAX_ABREAST as i32) as u8,
            sweep: Angle::from_degrees(angle),
            pace: ((1 << 48) / (period.to_bits(16) * i64::from(TICKS_PER_SECOND))) as u32,
            phase: 0,
            gone: Self::ROW - 1,
        })
    }

    /// The two ends of its mouth, in diameters.
    pub fn mouth(&self) -> [Vec2; 2] {
        let half =
            self.jet().with_length(Cells::from_bits(i32::from(self.abreast) * JET_PITCH / 2));
        [half, -half].map(|side| Vec2::from_bits(self.at) + side.turned())
    }

    /// The velocity of its jet now.
    fn jet(&self) -> Vec2 {
        let swing = Angle((self.phase >> 16) as u16).sin().to_bits() / 2;
        let turn = Angle(((self.sweep.signed() * swing) >> 15) as u16);
        let velocity = Vec2::from_bits(self.velocity);
        velocity * turn.cos() + velocity.turned() * turn.sin()
    }
}

fn jitter(dice: Dice, place: u32, most: i32) -> i32 {
    dice.between(place, [-most, most])
}

impl Spheres<'_> {
    /// Puts spheres at rest on the free places of a square lattice, from the floor up.
    pub(super) fn fill(&mut self, count: u32, now: u64) -> Result<(), Error> {
        self.reserve(count)?;
        // Touching, if that is what it takes.
        let mut most = 0;
        for pitch in [PITCH, DIAMETER] {
            let sites = Sites::new(&self.scale, pitch);
            let free = self.mark_taken(&sites, count);
            most = most.max(free);
            if free < count {
                continue;
            }
            let (dice, last) =
                (Dice::new(self.seed, now, LATTICE), self.swarm.len + count as usize);
            let mut site = 0;
            while self.swarm.len < last {
                if self.swarm.spare[0][site as usize / 32] >> (site % 32) & 1 == 0 {
                    let ([x, y], dice) = (sites.place(site), dice.within(site));
                    let place = [x + jitter(dice, 0, JITTER), y + jitter(dice, 1, sites.spare)];
                    self.add(self.scale.confine(place), [0; 2]);
                }
                site += 1;
            }
            return Ok(());
        }
        Err(error!(Full, "the lattice has room for {most} more spheres, not {count}"))
    }

    /// Sets a bit of scratch for each site that a sphere is in the way of, as far as `count` more
    /// could need. Returns how many of those sites are free.
    fn mark_taken(&mut self, sites: &Sites, count: u32) -> u32 {
        let (len, [x, y, ..]) = (self.swarm.len, &self.swarm.motion);
        // A sphere is in the way of nine sites at most, and the scratch has 32 bits for each.
        let known = (sites.columns * sites.rows).min(count as i32 + 9 * len as i32);
        let taken = &mut self.swarm.spare[0][..(known as usize).div_ceil(32)];
        taken.fill(0);
        for (&x, &y) in x[..len].iter().zip(&**y) {
            let column = (x - RADIUS + sites.across / 2) / sites.across;
            let row = (sites.floor - y + sites.up / 2) / sites.up;
            for row in (row - 1).max(0)..=row + 1 {
                for column in (column - 1).max(0)..(column + 2).min(sites.columns) {
                    let site = row * sites.columns + column;
                    let [at_x, at_y] = sites.place(site as u32);
                    if site < known && law::depth(at_x - x, at_y - y) > 0 {
                        taken[site as usize / 32] |= 1 << (site % 32);
                    }
                }
            }
        }
        known as u32 - taken.iter().map(|bits| bits.count_ones()).sum::<u32>()
    }

    /// Lets every emitter pour for a tick.
    pub(super) fn emit(&mut self, now: u64) {
        for index in 0..self.emitters.len() {
            let mut emitter = self.emitters[index];
            let (jet, dice) = (emitter.jet(), Dice::new(self.seed, now, JET).within(index as u32));
            let ahead = jet.with_length(Cells::ONE);
            let (aside, at) = (ahead.turned(), Vec2::from_bits(emitter.at));
            emitter.gone += (jet.length().to_bits() >> FINER) * self.scale.substeps as i32;
            while emitter.gone >= Emitter::ROW {
                emitter.gone -= Emitter::ROW;
                let middle = at + ahead * Cells::from_bits(emitter.gone);
                let place = |lane: u8| {
                    let offset =
                        (2 * i32::from(lane) + 1 - i32::from(emitter.abreast)) * JET_PITCH / 2;
                    let offset =
                        offset + jitter(dice.within(emitter.left), lane.into(), JET_JITTER);
                    (middle + aside * Cells::from_bits(offset)).to_bits()
                };
                let row = (0..emitter.abreast).map(place).collect();
                emitter.left -= self.add_where_free(row, jet.to_bits(), emitter.left);
            }
            emitter.phase = emitter.phase.wrapping_add(emitter.pace);
            self.emitters[index] = emitter;
        }
        self.emitters.retain(|emitter| emitter.left > 0);
    }

    /// Scatters spheres at rest over the free places of a disc.
    pub(super) fn spray(&mut self, [x, y]: [i32; 2], radius: i32, now: u64) -> Result<(), Error> {
        let (dice, pitch) = (Dice::new(self.seed, now, SPRAY), (radius / 3).max(JET_PITCH));
        let shift = [0, 1].map(|axis| jitter(dice, axis, (pitch / 2).min(radius / 2)));
        let offsets =
            (0..49).map(|n| [(n % 7 - 3) * pitch + shift[0], (n / 7 - 3) * pitch + shift[1]]);
        let is_inside = |&offset: &[i32; 2]| Vec2::from_bits(offset).length().to_bits() <= radius;
        let mut places: Places = (offsets.filter(is_inside))
            .map(|[dx, dy]| [x.saturating_add(dx), y.saturating_add(dy)])
            .collect();
        self.keep_free(&mut places);
        self.reserve(places.len() as u32)?;
        places.into_iter().for_each(|place| self.add(place, [0; 2]));
        Ok(())
    }

    /// Returns how many it added.
    fn add_where_free(&mut self, mut places: Places, velocity: [i32; 2], most: u32) -> u32 {
        self.keep_free(&mut places);
        places.truncate(most as usize);
        places.iter().for_each(|&place| self.add(place, velocity));
        places.len() as u32
    }

    /// Drops the places that are outside the world or in a sphere.
    fn keep_free(&self, places: &mut Places) {
        places.retain(|&place| self.scale.confine(place) == place);
        let bounds = |axis: usize| {
            let along = places.iter().map(|place| place[axis]);
            along.clone().min().unwrap_or(0) - DIAMETER..along.max().unwrap_or(0) + DIAMETER
        };
        let ([x, y, ..], across, down) = (self.swarm.parts(), bounds(0), bounds(1));
        for (x, y) in x.iter().zip(y).filter(|(x, y)| down.contains(*y) && across.contains(*x)) {
            places.retain(|place| law::depth(place[0] - x, place[1] - y) < JET_JITTER / 3);
        }
    }
}

/// A square lattice over the whole world, counted along its rows from the floor up.
struct Sites {
    columns: i32,
    rows: i32,
    /// The distances between columns and between rows.
    across: i32,
    up: i32,
    floor: i32,
    /// How far a sphere can leave its row without touching the next.
    spare: i32,
}

impl Sites {
    fn new(scale: &Scale, pitch: i32) -> Self {
        let [columns, rows] = scale.far.map(|far| (far - RADIUS) / pitch + 1);
        let across = ((scale.far[0] - RADIUS) / (columns - 1).max(1)).max(pitch);
        Self {
            columns,
            rows,
            across,
            up: pitch,
            floor: scale.far[1],
            spare: (pitch - DIAMETER) / 2,
        }
    }

    fn place(&self, site: u32) -> [i32; 2] {
        let (column, row) = (site as i32 % self.columns, site as i32 / self.columns);
        [RADIUS + column * self.across, self.floor - row * self.up]
    }
}
