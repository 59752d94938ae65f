//! Carries out the rig's commands. Every check comes before the first change.

use super::fine::Fine;
use super::joints::Anchor;
use super::mechanics::Counts;
use super::rotor::{MAX_SPIN, per_tick};
use super::sweep;
use super::units::Units;
use super::{
    AUTO, Changes, Command, Edit, Grip, Hold, Label, Lattice, MAX_HINGES, MAX_PARTICLES,
    MAX_SPRINGS, MAX_WALLS, Make, PartKind, Rig, Setting, Spring, Template, Trait,
};
use crate::math::Decimal;
use crate::rigid::Vector;
use crate::seats::SeatId;
use crate::setup::needs_rules;
use crate::text::within;
use crate::{Error, TICKS_PER_SECOND};

/// A thinner beam would be lost in the overlap that contacts allow.
pub(super) const THINNEST: Decimal = Decimal::thousandths(50);

/// In radians a tick, from radians a second.
pub(super) fn checked_spin(spin: Decimal) -> Result<i64, Error> {
    let most = (MAX_SPIN >> 24) as i32 * TICKS_PER_SECOND as i32;
    within("spin", spin, Decimal::whole(-most)..=Decimal::whole(most)).map(per_tick)
}

impl Rig<'_> {
    /// Refuses a value outside its range.
    pub fn check_setting(&self, setting: Setting, value: Decimal) -> Result<Decimal, Error> {
        let most = match setting {
            Setting::Drag => 100,
            Setting::Friction if self.turns() => 10,
            _ => 1,
        };
        within(setting.name(), value, Decimal::ZERO..=Decimal::whole(most))
    }

    /// Carries out a command, or refuses it and changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), Error> {
        if let Some(word) = command.edit.newer_word().filter(|_| !self.turns()) {
            return Err(needs_rules(word, 2));
        }
        if !matches!(command.edit, Edit::Delete(..)) {
            self.clear_away();
        }
        self.carry_out(
            command.edit,
            if command.fitted { Units::stage(self.size) } else { Units::CELLS },
        )?;
        self.wake();
        Ok(())
    }

    fn carry_out(&mut self, edit: Edit, units: Units) -> Result<(), Error> {
        match edit {
            Edit::Particle(at, launch) => {
                let one = Lattice { corners: [at; 2], columns: 1, rows: 1, ..Lattice::default() };
                self.add_lattice(&one, &launch, units)?;
            }
            Edit::Lattice(lattice, launch) => self.add_lattice(&lattice, &launch, units)?,
            Edit::Wall(from, to, make) => self.add_wall([from, to], &make, units)?,
            Edit::Spring(a, b, make, at) => self.string([a, b], &make, at, units)?,
            Edit::Beam(from, to, launch) => {
                let one = super::Chain { places: [from, to], links: 1, ..Default::default() };
                self.add_chain(&one, &launch, units)?;
            }
            Edit::Chain(chain, launch) => self.add_chain(&chain, &launch, units)?,
            Edit::Hinge(joining) => self.join(&joining, units)?,
            Edit::Drive(share) => {
                self.drive =
                    within("share of their speed", share, Decimal::whole(-1)..=Decimal::ONE)?;
            }
            Edit::Template(template, changes) => {
                let changes = self.checked(template.stock().kind, changes, units)?;
                self.change_template(template, &changes);
            }
            Edit::Set(setting, value) => {
                self.settings[setting as usize] = self.check_setting(setting, value)?;
            }
            Edit::Pin(number, pinned) => {
                let index = self.index_of(PartKind::Particle, number)?;
                let particle = &mut self.particles[index];
                particle.pinned = pinned.into();
                if pinned {
                    particle.launch(Fine::ZERO, Some(0));
                }
                self.retune_springs_of(index);
            }
            Edit::Throw(number, velocity, spin) => {
                let index = self.index_of(PartKind::Particle, number)?;
                if self.particles[index].is_pinned() {
                    return Err(error!(Invalid, "body {number} is pinned: `unpin` it first"));
                }
                let spin = spin.map(checked_spin).transpose()?;
                self.particles[index].launch(units.velocity(velocity)?, spin);
            }
            Edit::Grab(number, to, seat) => {
                let hand = units.place(to).inside(self.size)?.into();
                self.grab(self.index_of(PartKind::Particle, number)?, hand, seat)?;
            }
            Edit::Release(seat) => self.holds.set(seat, None),
            Edit::Delete(kind, number) => self.delete(kind, number)?,
        }
        Ok(())
    }

    /// A disc is held by its centre, and a beam where it is nearest to the hand at first.
    fn grab(&mut self, index: usize, hand: Fine, seat: SeatId) -> Result<(), Error> {
        if let Some(hold) = self.holds.get_mut(seat).filter(|hold| hold.index == index) {
            hold.hand = hand;
            return Ok(());
        }
        if self.turns() && seat != SeatId::FIRST {
            let counts = self.counts();
            self.mechanics.reserve(Counts { other_hands: counts.other_hands + 1, ..counts })?;
        }
        let particle = &self.particles[index];
        let half = if particle.is_beam() { particle.half() } else { Vector::ZERO };
        let Vector { x, y } = particle.in_own_frame(hand.place());
        let place = Vector { x: x.clamp(-half.x, half.x), y: y.clamp(-half.y, half.y) };
        let grip = Grip { anchor: Anchor::new(place), impulses: [0; 2] };
        self.holds.set(seat, Some(Hold { index, hand, grip }));
        Ok(())
    }

    pub(super) fn index_of(&self, kind: PartKind, number: u32) -> Result<usize, Error> {
        let kind = kind.listed();
        let found = match kind {
            PartKind::Wall => self.walls.binary_search_by_key(&number, |it| it.label.number),
            PartKind::Spring => self.springs.binary_search_by_key(&number, |it| it.label.number),
            PartKind::Hinge => self.hinges.binary_search_by_key(&number, |it| it.label.number),
            _ => self.particles.binary_search_by_key(&number, |it| it.label.number),
        };
        let is_there = |&index: &usize| match kind {
            PartKind::Wall => self.walls[index].label.deleted == 0,
            PartKind::Spring => !self.is_deleted(&self.springs[index]),
            PartKind::Hinge => !self.is_unhinged(&self.hinges[index]),
            _ => self.particles[index].label.deleted == 0,
        };
        let name = if kind == PartKind::Particle { "body" } else { kind.name() };
        let may_break = self.turns() && matches!(kind, PartKind::Spring | PartKind::Hinge);
        let or_broken = if may_break { ", or has broken" } else { "" };
        found.ok().filter(is_there).ok_or_else(|| match self.made[kind as usize] {
            made if number < made => error!(Invalid, "{name} {number} has been deleted{or_broken}"),
            made => error!(Invalid, "there is no {name} {number}: {made} made, counted from 0"),
        })
    }

    /// Makes sure that there are room and numbers for more parts, and returns the counts with them.
    pub(super) fn reserve(&mut self, kind: PartKind, more: usize) -> Result<Counts, Error> {
        self.reserve_beyond(self.counts(), kind, more)
    }

    /// The same for parts that come with others, since the solver's room depends on all together.
    pub(super) fn reserve_beyond(
        &mut self,
        mut counts: Counts,
        kind: PartKind,
        more: usize,
    ) -> Result<Counts, Error> {
        let (name, len, most) = match kind {
            PartKind::Particle => ("particles", &mut counts.particles, MAX_PARTICLES),
            PartKind::Beam => ("particles and beams", &mut counts.particles, MAX_PARTICLES),
            PartKind::Wall => ("walls", &mut counts.walls, MAX_WALLS),
            PartKind::Spring => ("springs", &mut counts.springs, MAX_SPRINGS),
            PartKind::Hinge => ("hinges", &mut counts.hinges, MAX_HINGES),
        };
        let wanted = len.saturating_add(more);
        if wanted > most {
            return Err(error!(Full, "a world holds at most {most} {name}, not {wanted}"));
        }
        if self.made[kind.listed() as usize].checked_add(more as u32).is_none() {
            return Err(error!(Full, "the numbers for {name} are used up: `clear` starts anew"));
        }
        *len = wanted;
        counts.beams += if kind == PartKind::Beam { more } else { 0 };
        match kind {
            PartKind::Particle | PartKind::Beam => {
                self.particles.reserve(more, name)?;
                self.spans.reserve(more, name)?;
                self.strips.grow_to(sweep::groups(wanted), name)?;
            }
            PartKind::Wall => self.walls.reserve(more, name)?,
            PartKind::Spring => self.springs.reserve(more, name)?,
            PartKind::Hinge => self.hinges.reserve(more, name)?,
        }
        if self.turns() {
            self.ties.reserve_in_all(counts.springs, "springs")?;
            self.mechanics.reserve(counts)?;
        }
        Ok(counts)
    }

    /// The changes in cells, if all are in range.
    fn checked(&self, kind: PartKind, changes: Changes, units: Units) -> Result<Changes, Error> {
        changes.of(kind).try_fold(changes, |changes, (which, value)| {
            let lengths = if value == AUTO { 0 } else { which.lengths() };
            let value = which.check((0..lengths).fold(value, |value, _| units.scale(value, 0)))?;
            let value = match (which, kind) {
                (Trait::Radius, _) => self.fitting(value)?,
                (Trait::Thickness, PartKind::Beam) => {
                    let side = Decimal::whole(self.size.shorter() as i32);
                    within("thickness of a beam", value, THINNEST..=side)?
                }
                _ => value,
            };
            Ok(changes.with(which, value))
        })
    }

    pub(super) fn fitting(&self, radius: Decimal) -> Result<Decimal, Error> {
        let (size, side) = (self.size, self.size.shorter());
        if radius > Decimal::thousandths(i64::from(side) * 500) {
            return Err(error!(Invalid, "a radius of {radius} does not fit a world of {size}"));
        }
        Ok(radius)
    }

    /// The label of a new part, still without its number.
    pub(super) fn label(&self, kind: PartKind, make: &Make, units: Units) -> Result<Label, Error> {
        let mut traits = make.template.map_or(kind.plain(), |template| *self.template(template));
        traits.change(kind, &self.checked(kind, make.changes, units)?);
        let template = make.template.map_or(Label::NO_TEMPLATE, |template| template.0.into());
        Ok(Label { traits, number: 0, template, deleted: 0 })
    }

    pub(super) fn numbered(&mut self, kind: PartKind, label: Label) -> Label {
        self.made[kind as usize] += 1;
        Label { number: self.made[kind as usize] - 1, ..label }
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
        self.hinges.iter_mut().for_each(|hinge| change(&mut hinge.label));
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
        if self.turns() {
            return self.springs.iter_mut().for_each(Spring::refresh);
        }
        self.particles.iter_mut().for_each(|particle| particle.load = 0);
        self.springs.iter_mut().for_each(|spring| spring.attach(&mut self.particles));
        self.rebalance();
    }

    /// The same after a change to one particle.
    fn retune_springs_of(&mut self, index: usize) {
        if self.turns() {
            return;
        }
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
