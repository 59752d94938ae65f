//! Carries out the rig's commands. Every check comes before the first change.

use super::command::Lattice;
use super::fine::{Fine, Share};
use super::sweep::{self, Span};
use super::{
    AUTO, Changes, Command, Edit, Label, Launch, MAX_PARTICLES, MAX_SIDE, MAX_SPRINGS, MAX_WALLS,
    Make, Pair, PartKind, Particle, Rig, Setting, Spring, Template, Trait, Wall,
};
use crate::math::{Decimal, Dice, Purpose};
use crate::text::within;
use crate::{Error, Size};

/// The stage that `fit` scales to the world, centred and standing on its floor.
const STAGE: Size = Size::new(120, 90);

/// The most velocity along an axis that a command gives, in cells a second.
const MAX_SPEED: i32 = 7_500;

/// How far from the origin a wall may end, in cells.
pub(super) const MAX_REACH: i32 = 2 * MAX_SIDE as i32;

const JITTER: Purpose = Purpose::new('w', 0);

/// Turns a command's numbers into cells: they are multiplied by `over / under`.
#[derive(Clone, Copy)]
struct Units {
    over: i64,
    under: i64,
    origin: [i64; 2],
}

impl Units {
    const CELLS: Self = Self { over: 1, under: 1, origin: [0; 2] };

    fn stage(world: Size) -> Self {
        let [width, height, wide, high] =
            [world.width, world.height, STAGE.width, STAGE.height].map(i64::from);
        let (over, under) =
            if width * high < height * wide { (width, wide) } else { (height, high) };
        let spare = |side, stage| (side * under - stage * over) * Decimal::ONE.billionths() / under;
        Self { over, under, origin: [spare(width, wide) / 2, spare(height, high)] }
    }

    fn scale(self, value: Decimal, plus: i64) -> Decimal {
        let scaled = value.billionths().saturating_mul(self.over) / self.under;
        Decimal::from_billionths(scaled.saturating_add(plus))
    }

    fn place(self, Pair(x, y): Pair) -> Pair {
        Pair(self.scale(x, self.origin[0]), self.scale(y, self.origin[1]))
    }

    fn velocity(self, Pair(x, y): Pair) -> Result<Fine, Error> {
        let velocity = Pair(self.scale(x, 0), self.scale(y, 0)).at_most("velocity", MAX_SPEED)?;
        Ok(Fine::from(velocity).per_step())
    }
}

impl Setting {
    /// Refuses a value outside its range.
    pub fn check(self, value: Decimal) -> Result<Decimal, Error> {
        let most = if self == Self::Drag { 100 } else { 1 };
        within(self.name(), value, Decimal::ZERO..=Decimal::whole(most))
    }
}

impl Rig<'_> {
    /// Carries out a command, or refuses it and changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), Error> {
        let units = if command.fitted { Units::stage(self.size) } else { Units::CELLS };
        if !matches!(command.edit, Edit::Delete(..)) {
            self.clear_away();
        }
        match command.edit {
            Edit::Particle(at, launch) => {
                let one = Lattice { corners: [at; 2], columns: 1, rows: 1, ..Lattice::default() };
                self.add_lattice(&one, &launch, units)?;
            }
            Edit::Lattice(lattice, launch) => self.add_lattice(&lattice, &launch, units)?,
            Edit::Wall(from, to, make) => {
                let end =
                    |end| units.place(end).at_most("end of a wall", MAX_REACH).map(Fine::from);
                let (ends, label) =
                    ([end(from)?, end(to)?], self.label(PartKind::Wall, &make, units)?);
                if ends[0] == ends[1] {
                    return Err(error!(Invalid, "a wall needs two different ends, not {to} twice"));
                }
                self.reserve(PartKind::Wall, 1)?;
                let label = self.numbered(PartKind::Wall, label);
                self.walls.push(Wall::new(label, ends), "walls")?;
                self.particles.iter_mut().for_each(|particle| particle.clearance = 0);
            }
            Edit::Spring(a, b, make) => {
                let ends =
                    [self.index_of(PartKind::Particle, a)?, self.index_of(PartKind::Particle, b)?];
                let label = self.label(PartKind::Spring, &make, units)?;
                if a == b {
                    return Err(error!(Invalid, "a spring needs two bodies, not body {a} twice"));
                }
                self.reserve(PartKind::Spring, 1)?;
                self.add_spring(ends, label)?;
            }
            Edit::Template(template, changes) => {
                let changes = self.checked(template.stock().kind, changes, units)?;
                self.change_template(template, &changes);
            }
            Edit::Set(setting, value) => self.settings[setting as usize] = setting.check(value)?,
            Edit::Pin(number, pinned) => {
                let index = self.index_of(PartKind::Particle, number)?;
                let particle = &mut self.particles[index];
                particle.pinned = pinned.into();
                if pinned {
                    particle.velocity = Fine::ZERO;
                }
                self.retune_springs_of(index);
            }
            Edit::Throw(number, velocity) => {
                let index = self.index_of(PartKind::Particle, number)?;
                if self.particles[index].is_pinned() {
                    return Err(error!(Invalid, "body {number} is pinned: `unpin` it first"));
                }
                self.particles[index].velocity = units.velocity(velocity)?;
            }
            Edit::Grab(number, to) => {
                let hand = units.place(to).inside(self.size)?.into();
                self.held = Some((self.index_of(PartKind::Particle, number)?, hand));
            }
            Edit::Release => self.held = None,
            Edit::Delete(kind, number) => self.delete(kind, number)?,
        }
        Ok(())
    }

    pub(super) fn index_of(&self, kind: PartKind, number: u32) -> Result<usize, Error> {
        let found = match kind {
            PartKind::Particle => {
                self.particles.binary_search_by_key(&number, |it| it.label.number)
            }
            PartKind::Wall => self.walls.binary_search_by_key(&number, |it| it.label.number),
            PartKind::Spring => self.springs.binary_search_by_key(&number, |it| it.label.number),
        };
        let is_there = |&index: &usize| match kind {
            PartKind::Particle => self.particles[index].label.deleted == 0,
            PartKind::Wall => self.walls[index].label.deleted == 0,
            PartKind::Spring => !self.is_deleted(&self.springs[index]),
        };
        let name = if kind == PartKind::Particle { "body" } else { kind.name() };
        found.ok().filter(is_there).ok_or_else(|| match self.made[kind as usize] {
            made if number < made => error!(Invalid, "{name} {number} has been deleted"),
            made => error!(Invalid, "there is no {name} {number}: {made} made, counted from 0"),
        })
    }

    /// Makes sure that there are room and numbers for more parts.
    pub(super) fn reserve(&mut self, kind: PartKind, more: usize) -> Result<(), Error> {
        let (name, len, most) = match kind {
            PartKind::Particle => ("particles", self.particles.len(), MAX_PARTICLES),
            PartKind::Wall => ("walls", self.walls.len(), MAX_WALLS),
            PartKind::Spring => ("springs", self.springs.len(), MAX_SPRINGS),
        };
        let wanted = len.saturating_add(more);
        if wanted > most {
            return Err(error!(Full, "a world holds at most {most} {name}, not {wanted}"));
        }
        if self.made[kind as usize].checked_add(more as u32).is_none() {
            return Err(error!(Full, "the numbers for {name} are used up: `clear` starts anew"));
        }
        match kind {
            PartKind::Particle => {
                self.particles.reserve(more, name)?;
                self.spans.reserve(more, name)?;
                self.strips.grow_to(sweep::groups(wanted), name)
            }
            PartKind::Wall => self.walls.reserve(more, name),
            PartKind::Spring => self.springs.reserve(more, name),
        }
    }

    /// The changes in cells, if all are in range.
    fn checked(&self, kind: PartKind, changes: Changes, units: Units) -> Result<Changes, Error> {
        changes.of(kind).try_fold(changes, |changes, (which, value)| {
            let scaled = which.is_length() && value != AUTO;
            let value = which.check(if scaled { units.scale(value, 0) } else { value })?;
            Ok(changes
                .with(which, if which == Trait::Radius { self.fitting(value)? } else { value }))
        })
    }

    fn fitting(&self, radius: Decimal) -> Result<Decimal, Error> {
        let (size, side) = (self.size, self.size.shorter());
        if radius > Decimal::thousandths(i64::from(side) * 500) {
            return Err(error!(Invalid, "a radius of {radius} does not fit a world of {size}"));
        }
        Ok(radius)
    }

    /// The label of a new part, still without its number.
    fn label(&self, kind: PartKind, make: &Make, units: Units) -> Result<Label, Error> {
        let mut traits = make.template.map_or(kind.plain(), |template| *self.template(template));
        traits.change(kind, &self.checked(kind, make.changes, units)?);
        let template = make.template.map_or(Label::NO_TEMPLATE, |template| template.0.into());
        Ok(Label { traits, number: 0, template, deleted: 0 })
    }

    fn numbered(&mut self, kind: PartKind, label: Label) -> Label {
        self.made[kind as usize] += 1;
        Label { number: self.made[kind as usize] - 1, ..label }
    }

    fn add_lattice(&mut self, shape: &Lattice, launch: &Launch, units: Units) -> Result<(), Error> {
        let corner = |index: usize| units.place(shape.corners[index]).inside(self.size);
        let (from, to) = (Fine::from(corner(0)?), Fine::from(corner(1)?));
        let label = self.label(PartKind::Particle, &launch.make, units)?;
        self.fitting(label.traits.get(Trait::Radius))?;
        let velocity = units.velocity(launch.velocity)?;
        let jitter = units.velocity(Pair(launch.jitter, launch.jitter))?.x;
        let (columns, rows) = (shape.columns as usize, shape.rows as usize);
        if shape.staggered && shape.link.or(shape.brace).is_some() {
            return Err(error!(Invalid, "a `staggered` lattice cannot have `link` or `brace`"));
        }
        self.reserve(
            PartKind::Particle,
            columns * rows - usize::from(shape.staggered) * (rows / 2),
        )?;
        let links = shape.link.map_or(0, |_| 2 * columns * rows - columns - rows);
        let braces = shape.brace.map_or(0, |_| 2 * (columns - 1) * (rows - 1));
        self.reserve(PartKind::Spring, links + braces)?;

        let (first, dice) = (self.particles.len(), Dice::new(self.seed, 0, JITTER));
        let between = |from: i64, to: i64, halves: usize, count: usize| {
            from + (to - from) * halves as i64 / (2 * count as i64 - 2).max(1)
        };
        for row in 0..rows {
            let odd = usize::from(shape.staggered) * (row % 2);
            for column in 0..columns - odd {
                let x = between(from.x, to.x, 2 * column + odd, columns);
                let at = Fine { x, y: between(from.y, to.y, 2 * row, rows) };
                let label = self.numbered(PartKind::Particle, label);
                let draw = |axis| jitter * Share(dice.within(label.number).roll(axis) as i32 / 2);
                let velocity = velocity + Fine { x: draw(0), y: draw(1) };
                let velocity = if launch.pinned { Fine::ZERO } else { velocity };
                self.add_particle(Particle::new(label, at, velocity, launch.pinned))?;
            }
        }
        for cell in 0..if links + braces > 0 { columns * rows } else { 0 } {
            let (right, below) = (cell % columns + 1 < columns, cell / columns + 1 < rows);
            for (template, ends) in [
                (shape.link.filter(|_| right), [0, 1]),
                (shape.link.filter(|_| below), [0, columns]),
                (shape.brace.filter(|_| right && below), [0, columns + 1]),
                (shape.brace.filter(|_| right && below), [1, columns]),
            ] {
                if let Some(template) = template {
                    let label = self.label(PartKind::Spring, &template.into(), units)?;
                    self.add_spring(ends.map(|end| first + cell + end), label)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_particle(&mut self, particle: Particle) -> Result<(), Error> {
        self.spans.push(Span::of(self.particles.len()), "particles")?;
        self.particles.push(particle, "particles")
    }

    fn add_spring(&mut self, ends: [usize; 2], label: Label) -> Result<(), Error> {
        let length = (self.particles[ends[0]].at - self.particles[ends[1]].at).polar().0;
        let label = self.numbered(PartKind::Spring, label);
        let mut spring = Spring::new(label, ends.map(|end| end as u16), length);
        spring.attach(&mut self.particles);
        spring.balance(&self.particles);
        if let Some(limit) = spring.limit(&self.particles) {
            self.limited = Some((label.number, limit));
        }
        self.balanced = false;
        self.springs.push(spring, "springs")
    }

    fn change_template(&mut self, template: Template, changes: &Changes) {
        let kind = template.stock().kind;
        let change = |label: &mut Label| {
            if label.is_from(template) {
                label.traits.change(kind, changes);
            }
        };
        self.templates[usize::from(template.0)].change(kind, changes);
        for particle in self.particles.iter_mut() {
            change(&mut particle.label);
            particle.refresh();
        }
        for wall in self.walls.iter_mut() {
            change(&mut wall.label);
            wall.refresh();
        }
        self.springs.iter_mut().for_each(|spring| change(&mut spring.label));
        self.forget_contacts_if(changes.of(kind).any(|(which, _)| which == Trait::Radius));
        self.retune();
    }

    /// Contacts go by index, and belong to the smaller particle. They are found again at once.
    pub(super) fn forget_contacts_if(&mut self, changed: bool) {
        if changed {
            self.particles.iter_mut().for_each(|particle| particle.touching = 0);
        }
    }

    /// Derives the numbers of all springs anew, and notes one that has become limited.
    pub(super) fn retune(&mut self) {
        self.particles.iter_mut().for_each(|particle| particle.load = 0);
        self.springs.iter_mut().for_each(|spring| spring.attach(&mut self.particles));
        self.rebalance();
    }

    /// The same after a change to one particle.
    fn retune_springs_of(&mut self, index: usize) {
        for spring in self.springs.iter_mut().filter(|spring| spring.ends().contains(&index)) {
            spring.add_load(&mut self.particles, -1);
            spring.attach(&mut self.particles);
        }
        self.rebalance();
    }

    fn rebalance(&mut self) {
        for spring in self.springs.iter_mut() {
            let before = spring.pace;
            spring.balance(&self.particles);
            if let Some(limit) = spring.limit(&self.particles).filter(|_| spring.pace != before) {
                self.limited = Some((spring.label.number, limit));
            }
        }
        self.balanced = true;
    }
}
