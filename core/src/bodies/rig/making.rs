//! The commands that make parts. Every check comes before the first change.

use bytemuck::Zeroable;

use super::edit::checked_spin;
use super::fine::{Fine, Share};
use super::joints::{Anchor, Tie, WORLD};
use super::rotor::Rotor;
use super::sweep::Span;
use super::units::Units;
use super::{
    Chain, Changes, End, Hinge, Joining, Label, Lattice, Launch, MAX_SIDE, Make, Pair, PartKind,
    Particle, Rig, Spring, Trait, Wall,
};
use crate::Error;
use crate::math::{Dice, Purpose};
use crate::rigid::{ONE, Rotation, Vector};

/// How far from the origin a wall may end, in cells.
pub(super) const MAX_REACH: i32 = 2 * MAX_SIDE as i32;

/// Of a beam.
const SHORTEST: i64 = ONE / 20;

const JITTER: Purpose = Purpose::new('w', 0);

/// A [`Launch`] that has been checked.
struct Start {
    label: Label,
    velocity: Fine,
    jitter: i64,
    spin: i64,
    pinned: bool,
}

impl Rig<'_> {
    fn start(&self, kind: PartKind, launch: &Launch, units: Units) -> Result<Start, Error> {
        let label = self.label(kind, &launch.make, units)?;
        if kind == PartKind::Particle {
            self.fitting(label.traits.get(Trait::Radius))?;
        }
        Ok(Start {
            label,
            velocity: units.velocity(launch.velocity)?,
            jitter: units.velocity(Pair(launch.jitter, launch.jitter))?.x,
            spin: launch.spin.map_or(Ok(0), checked_spin)?,
            pinned: launch.pinned,
        })
    }

    fn add_body(&mut self, start: &Start, at: Fine, rotor: Rotor) -> Result<(), Error> {
        let label = self.numbered(PartKind::Particle, start.label);
        let dice = Dice::new(self.seed, 0, JITTER).within(label.number);
        let draw = |axis| start.jitter * Share(dice.roll(axis) as i32 / 2);
        let velocity = start.velocity + Fine { x: draw(0), y: draw(1) };
        let velocity = if start.pinned { Fine::ZERO } else { velocity };
        let spin = if start.pinned || rotor.block != 0 { 0 } else { start.spin };
        let rotor = self.turns().then_some(Rotor { spin, ..rotor });
        self.add_particle(Particle::new(label, [at, velocity], start.pinned, rotor))
    }

    pub(super) fn add_particle(&mut self, particle: Particle) -> Result<(), Error> {
        self.beams += usize::from(particle.is_beam());
        self.spans.push(Span::of(self.particles.len()), "particles")?;
        self.particles.push(particle, "particles")
    }

    fn inside(&self, place: Pair, units: Units) -> Result<Fine, Error> {
        units.place(place).inside(self.size).map(Fine::from)
    }

    pub(super) fn add_lattice(
        &mut self,
        shape: &Lattice,
        launch: &Launch,
        units: Units,
    ) -> Result<(), Error> {
        let (from, to) =
            (self.inside(shape.corners[0], units)?, self.inside(shape.corners[1], units)?);
        let start = self.start(PartKind::Particle, launch, units)?;
        let (columns, rows) = (shape.columns as usize, shape.rows as usize);
        if shape.staggered && shape.link.or(shape.brace).is_some() {
            return Err(error!(Invalid, "a `staggered` lattice cannot have `link` or `brace`"));
        }
        let counts = self.reserve(
            PartKind::Particle,
            columns * rows - usize::from(shape.staggered) * (rows / 2),
        )?;
        let links = shape.link.map_or(0, |_| 2 * columns * rows - columns - rows);
        let braces = shape.brace.map_or(0, |_| 2 * (columns - 1) * (rows - 1));
        self.reserve_beyond(counts, PartKind::Spring, links + braces)?;

        let (first, is_block) = (self.particles.len(), links > 0 && braces > 0);
        let block = if is_block { self.made[PartKind::Particle as usize] + 1 } else { 0 };
        let between = |from: i64, to: i64, halves: usize, count: usize| {
            from + (to - from) * halves as i64 / (2 * count as i64 - 2).max(1)
        };
        for row in 0..rows {
            let odd = usize::from(shape.staggered) * (row % 2);
            for column in 0..columns - odd {
                let x = between(from.x, to.x, 2 * column + odd, columns);
                let at = Fine { x, y: between(from.y, to.y, 2 * row, rows) };
                self.add_body(&start, at, Rotor { block, ..Rotor::NEW })?;
            }
        }
        let sides = [if to.x < from.x { 3 } else { 1 }, if to.y < from.y { 4 } else { 2 }];
        for cell in 0..if links + braces > 0 { columns * rows } else { 0 } {
            let (right, below) = (cell % columns + 1 < columns, cell / columns + 1 < rows);
            for (template, ends, side) in [
                (shape.link.filter(|_| right), [0, 1], sides[0]),
                (shape.link.filter(|_| below), [0, columns], sides[1]),
                (shape.brace.filter(|_| right && below), [0, columns + 1], 0),
                (shape.brace.filter(|_| right && below), [1, columns], 0),
            ] {
                if let Some(template) = template {
                    let label = self.label(PartKind::Spring, &template.into(), units)?;
                    let ends = ends.map(|end| first + cell + end);
                    let places = ends.map(|end| self.particles[end].at);
                    self.add_spring(ends, places, label, side * u16::from(is_block))?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_wall(
        &mut self,
        [from, to]: [Pair; 2],
        make: &Make,
        units: Units,
    ) -> Result<(), Error> {
        let end = |end| units.place(end).at_most("end of a wall", MAX_REACH).map(Fine::from);
        let (ends, label) = ([end(from)?, end(to)?], self.label(PartKind::Wall, make, units)?);
        if ends[0] == ends[1] {
            return Err(error!(Invalid, "a wall needs two different ends, not {to} twice"));
        }
        self.reserve(PartKind::Wall, 1)?;
        let label = self.numbered(PartKind::Wall, label);
        self.walls.push(Wall::new(label, ends), "walls")?;
        self.particles.iter_mut().for_each(|particle| particle.clearance = 0);
        Ok(())
    }

    /// `spring`.
    pub(super) fn string(
        &mut self,
        [a, b]: [u32; 2],
        make: &Make,
        at: Option<[Pair; 2]>,
        units: Units,
    ) -> Result<(), Error> {
        let ends = [self.index_of(PartKind::Particle, a)?, self.index_of(PartKind::Particle, b)?];
        let label = self.label(PartKind::Spring, make, units)?;
        if a == b {
            return Err(error!(Invalid, "a spring needs two bodies, not body {a} twice"));
        }
        let place = |side: usize| {
            at.map_or(Ok(self.particles[ends[side]].at), |at| self.inside(at[side], units))
        };
        let places = [place(0)?, place(1)?];
        self.reserve(PartKind::Spring, 1)?;
        self.add_spring(ends, places, label, 0)
    }

    /// Where a place lies on the body of an index, or in the world.
    fn anchor(&self, end: usize, place: Vector) -> Anchor {
        Anchor::new(self.particles.get(end).map_or(place, |body| body.in_own_frame(place)))
    }

    fn add_spring(
        &mut self,
        ends: [usize; 2],
        places: [Fine; 2],
        label: Label,
        side: u16,
    ) -> Result<(), Error> {
        let label = self.numbered(PartKind::Spring, label);
        let mut spring =
            Spring::new(label, ends.map(|end| end as u16), (places[0] - places[1]).polar().0);
        if self.turns() {
            let anchors = [0, 1].map(|side| self.anchor(ends[side], places[side].place()));
            self.ties.push(Tie { anchors, side, ..Tie::zeroed() }, "springs")?;
            spring.refresh();
        } else {
            spring.attach(&mut self.particles);
            spring.balance(&self.particles);
            if let Some(limit) = spring.limit(&self.particles) {
                self.limited = Some((label.number, limit));
            }
            self.balanced = false;
        }
        self.springs.push(spring, "springs")
    }

    /// `hinge` and `weld`.
    pub(super) fn join(&mut self, joining: &Joining, units: Units) -> Result<(), Error> {
        let &Joining { body, other, at, is_weld, is_steady, terminal, .. } = joining;
        let second = other.map_or(Ok(WORLD.into()), |it| self.index_of(PartKind::Particle, it));
        let ends = [self.index_of(PartKind::Particle, body)?, second?];
        if other == Some(body) {
            let name = if is_weld { "weld" } else { "hinge" };
            return Err(error!(
                Invalid,
                "a {name} needs two bodies, or one and `world`, not body {body} twice"
            ));
        }
        if terminal.is_some() && !self.is_among_cells {
            return Err(error!(Invalid, "a motor is `wired` only in the sand scene"));
        }
        let (place, label) =
            (self.inside(at, units)?, self.label(PartKind::Hinge, &joining.make, units)?);
        let terminal = terminal.map(|cell| self.inside(cell, units)).transpose()?;
        self.reserve(PartKind::Hinge, 1)?;
        let flags = [
            (is_weld, Hinge::WELD),
            (is_steady, Hinge::STEADY),
            (terminal.is_some(), Hinge::WIRED),
        ];
        let hinge = self.add_hinge(ends, place.place(), label)?;
        hinge.flags = flags.into_iter().map(|(has, flag)| flag * u16::from(has)).sum();
        hinge.terminal = Anchor::new(terminal.unwrap_or_default().place());
        Ok(())
    }

    fn add_hinge(
        &mut self,
        ends: [usize; 2],
        place: Vector,
        label: Label,
    ) -> Result<&mut Hinge, Error> {
        let label = self.numbered(PartKind::Hinge, label);
        let [a, b] = ends.map(|end| self.particles.get(end).map_or(0, |body| body.rotor().angle));
        let (anchors, ends) = (ends.map(|end| self.anchor(end, place)), ends.map(|end| end as u16));
        self.hinges
            .push(Hinge { label, angle: a - b, anchors, ends, ..Hinge::zeroed() }, "hinges")?;
        Ok(self.hinges.last_mut().expect("it has just been added"))
    }

    /// A beam is a chain of one link with free ends.
    pub(super) fn add_chain(
        &mut self,
        chain: &Chain,
        launch: &Launch,
        units: Units,
    ) -> Result<(), Error> {
        let [from, to] =
            [self.inside(chain.places[0], units)?, self.inside(chain.places[1], units)?]
                .map(Fine::place);
        let (start, links) = (self.start(PartKind::Beam, launch, units)?, i64::from(chain.links));
        let changes = chain
            .breaks
            .map_or_else(Changes::default, |it| Changes::default().with(Trait::Breaks, it));
        let label = self.label(PartKind::Hinge, &Make { template: None, changes }, units)?;
        let end = |end: End| match end {
            End::Free => Ok(None),
            End::World => Ok(Some(WORLD.into())),
            End::Body(number) => self.index_of(PartKind::Particle, number).map(Some),
        };
        let ends = [end(chain.ends[0])?, end(chain.ends[1])?];
        let bottom = self.extent().place().y;
        let sag = units.scale(chain.sag, 0).to_bits(24).clamp(-2 * bottom, 2 * bottom);
        // On a parabola through its ends.
        let joint = |nth: i64| {
            let drop = Vector { x: 0, y: 4 * sag * nth / links * (links - nth) / links };
            from + (to - from).map(|part| part * nth / links) + drop
        };
        if (0..=links).any(|nth| !(0..=bottom).contains(&joint(nth).y)) {
            return Err(error!(Invalid, "a sag of {} takes the chain out of the world", chain.sag));
        }
        if (0..links).any(|nth| (joint(nth + 1) - joint(nth)).polar().0 < SHORTEST) {
            let name = if links == 1 { "a beam" } else { "each link" };
            return Err(error!(Invalid, "{name} needs ends that are at least 0.05 cells apart"));
        }
        let counts = self.reserve(PartKind::Beam, links as usize)?;
        let hinges = links as usize - 1 + ends.iter().flatten().count();
        self.reserve_beyond(counts, PartKind::Hinge, hinges)?;

        let mut last = ends[0];
        for nth in 0..links {
            let (index, (length, way)) =
                (self.particles.len(), (joint(nth + 1) - joint(nth)).polar());
            let rotor =
                Rotor { half_length: length / 2, angle: Rotation(way).angle(), ..Rotor::NEW };
            self.add_body(
                &start,
                Fine::of_place((joint(nth) + joint(nth + 1)).map(|sum| sum / 2)),
                rotor,
            )?;
            if let Some(last) = last.replace(index) {
                self.add_hinge([index, last], joint(nth), label)?;
            }
        }
        if let Some((last, end)) = last.zip(ends[1]) {
            self.add_hinge([last, end], to, label)?;
        }
        Ok(())
    }
}
