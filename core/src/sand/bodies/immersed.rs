//! The liquid and the powder round a particle, as both versions of the rules measure them. A cell
//! of water has mass 1.

use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::super::{CELL_A_TICK, Gravity};
use super::{HALF, area};
use crate::TICKS_PER_SECOND;
use crate::bodies::rig::Particle;
use crate::math::{Cells, Vec2};
use crate::rigid::{Vector, wide_times};

/// The deepest pile whose weight counts. Below that, a pile bears itself.
pub const DEEPEST_LOAD: i32 = 24;

/// The share of its speed through a liquid that a slow particle loses in a second.
pub const VISCOSITY: Cells = Cells::lit("8");

/// How many cells of other bodies a particle looks past for the liquid around them all.
pub const HULL: i32 = 96;

#[derive(Clone, Copy)]
pub struct Immersed<'i, 'a, V: Version> {
    pub particle: &'i Particle,
    pub grid: &'i Grid<'a, V>,
    pub gravity: &'i Gravity,
    /// Whether liquids have momentum.
    pub flows: bool,
}

/// How a disc stands in liquid. Masses have 16 fraction bits.
#[cfg_attr(not(feature = "rules-2"), allow(dead_code))]
pub struct Wetting {
    pub displaced: i64,
    /// How much more of it stands on one side than on the other.
    pub lopsided: i64,
    /// The mass of a cell of the densest.
    pub heaviest: i64,
    /// Whether a part of it is dry.
    pub is_afloat: bool,
    /// In cells a second.
    pub current: Vec2,
}

impl<V: Version> Immersed<'_, '_, V> {
    pub fn matter(&self, tag: V::Tag) -> Matter {
        self.grid.version.kind(tag).matter
    }

    /// The mass of a cell, with 16 fraction bits.
    pub fn mass_of(&self, tag: V::Tag) -> i64 {
        let element = self.grid.version.kind(tag).element;
        (i64::from(self.grid.elements()[element].density) << 16) / 1000
    }

    pub fn mass(&self) -> i64 {
        self.particle.mass().to_bits(16)
    }

    /// The cell at an offset from the particle's, in gravity's frame.
    pub fn index(&self, down: i32, side: i32) -> Option<usize> {
        let (Vec2 { x, y }, (dx, dy)) =
            (self.particle.position(), self.gravity.to_world(Velocity { down, side }));
        self.grid.find(x.to_num::<i32>() + dx, y.to_num::<i32>() + dy)
    }

    pub fn tag(&self, down: i32, side: i32) -> V::Tag {
        self.index(down, side).map_or(Tag::BORDER, |index| self.grid.tags[index])
    }

    pub fn tag_at(&self, x: i32, y: i32) -> V::Tag {
        self.grid.find(x, y).map_or(Tag::BORDER, |index| self.grid.tags[index])
    }

    /// For each line of cells that crosses the particle at right angles to `axis`: its offset,
    /// and half of the chord.
    pub fn chords(&self, (ax, ay): (i32, i32)) -> impl Iterator<Item = (i32, Cells)> + use<V> {
        let (Vec2 { x, y }, radius) = (self.particle.position(), self.particle.radius());
        let within = (x.frac() - HALF) * ax + (y.frac() - HALF) * ay;
        let reach = radius.to_num::<i32>() + 1;
        (-reach..=reach).filter_map(move |line| {
            let off = Cells::from_num(line) - within;
            let square = (radius.wide_mul(radius) - off.wide_mul(off)).to_bits();
            (square > 0 || line == 0)
                .then(|| (line, Cells::from_bits(square.max(1).isqrt() as i32)))
        })
    }

    /// The first liquid, powder or solid beside a slice of the particle, past other bodies and
    /// past the gap that a moving body leaves.
    pub fn beside(&self, down: i32, half: Cells, toward: i32) -> Option<usize> {
        let cells =
            (1..HULL).map_while(|cells| self.index(down, toward * (half.to_num::<i32>() + cells)));
        let tags = &self.grid.tags;
        cells
            .skip_while(|&index| tags[index] == Tag::COVERED)
            .take(3)
            .find(|&index| !tags[index].is_gas())
    }

    /// The velocity of a cell of liquid. Under the flow, the least only says that it is awake.
    pub fn current(&self, index: usize) -> Velocity {
        let Velocity { down, side } = Velocity::of(self.grid.words[index]);
        let least = i32::from(self.flows);
        Velocity { down: down - down.clamp(-least, least), side: side - side.clamp(-least, least) }
    }

    /// Archimedes: each slice of the particle displaces the liquid that stands beside it.
    pub fn wetting(&self) -> Wetting {
        let (mut wet, mut whole, mut lopsided, mut heaviest, mut is_afloat) = (0, 0, 0, 0, false);
        let (mut current, mut samples) = (Velocity::default(), 0);
        for (down, half) in self.chords(self.gravity.down) {
            let [left, right] = [-1, 1].map(|toward| match self.beside(down, half, toward) {
                None => Some(0),
                Some(index) if self.grid.kind(index).matter == Matter::Liquid => {
                    let Velocity { down, side } = self.current(index);
                    heaviest = heaviest.max(self.mass_of(self.grid.tags[index]));
                    current = Velocity { down: current.down + down, side: current.side + side };
                    samples += 1;
                    Some(self.mass_of(self.grid.tags[index]))
                }
                Some(_) => None,
            });
            let (left, right) = (left.or(right).unwrap_or(0), right.or(left).unwrap_or(0));
            wet += i64::from(half.to_bits()) * (left + right) / 2;
            whole += i64::from(half.to_bits());
            lopsided += left - right;
            is_afloat |= left + right == 0;
        }
        let displaced = ((area(self.particle) >> 4) * (wet / whole)) >> 12;
        let (x, y) = self.gravity.to_world(current);
        let per_second = |sum: i32| {
            Cells::from_num(sum * TICKS_PER_SECOND as i32 / CELL_A_TICK / samples.max(1))
        };
        let current = Vec2::new(per_second(x), per_second(y));
        Wetting { displaced, lopsided, heaviest, is_afloat, current }
    }

    /// The mass of the powder that rests on the particle.
    pub fn pile(&self) -> i64 {
        let mut load = 0;
        for (side, half) in self.chords(self.gravity.side) {
            let above =
                (0..DEEPEST_LOAD).map(|cells| self.tag(-half.to_num::<i32>() - cells, side));
            let pile = (0..)
                .zip(above)
                .skip_while(|&(cells, tag)| cells < 3 && self.matter(tag) != Matter::Powder);
            load += pile
                .map(|(_, tag)| tag)
                .take_while(|&tag| self.matter(tag) == Matter::Powder)
                .map(|tag| self.mass_of(tag))
                .sum::<i64>();
        }
        load
    }
}

/// The sum of what acts on a body. Masses have 16 fraction bits, and forces are such masses times
/// cells a tick squared.
#[derive(Default)]
pub(super) struct Load {
    pub force: Vector,
    pub torque: i64,
    /// Of the liquid and the powder that move with it.
    pub mass: i64,
}

impl Load {
    pub fn push(&mut self, arm: Vector, way: Vector, force: i64) {
        let force = way.map(|part| wide_times(part, force, 24));
        self.force += force;
        self.torque += wide_times(arm.x, force.y, 24) - wide_times(arm.y, force.x, 24);
    }
}
