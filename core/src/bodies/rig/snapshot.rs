//! The rig as a stream of values. Loading checks each against the range that commands keep it in.

use super::Hold;
use super::contact::{CONTACTS, Contact, OBSTACLE};
use super::edit::THINNEST;
use super::fine::{CELL, Fine};
use super::joints::{Anchor, BREAKING, Tie, WORLD};
use super::making::MAX_REACH;
use super::mechanics::{DROWSY, TURNS};
use super::rotor::{MAX_SPIN, Rotor};
use super::template::{TEMPLATES, Traits};
use super::travel::{MAX_STEP, SIDES};
use super::{Grip, Hinge, Label, PartKind, Particle, Rig, Setting, Spring, Template, Trait, Wall};
use crate::Error;
use crate::math::Decimal;
use crate::rigid::ONE;
use crate::seats::Seats;
use crate::state::{Sink, Source};

fn get_fine(source: &mut Source<'_>, what: &str, least: i64, most: Fine) -> Result<Fine, Error> {
    source
        .checked(what, |Fine { x, y }| (least..=most.x).contains(x) && (least..=most.y).contains(y))
}

fn get_bounded(source: &mut Source<'_>, what: &str, most: i64) -> Result<Fine, Error> {
    get_fine(source, what, -most, Fine { x: most, y: most })
}

/// A body may have been turned with a far anchor on it, but none is further than the world is long.
fn is_near(Anchor(place): &Anchor) -> bool {
    place.iter().all(|part| part.unsigned_abs() <= (MAX_REACH as u32) << 16)
}

impl Rig<'_> {
    fn put_traits(&self, sink: &mut Sink<'_>, kind: PartKind, traits: &Traits) {
        self.traits(kind).for_each(|which| sink.put(traits.get(which)));
    }

    fn get_traits(&self, source: &mut Source<'_>, kind: PartKind) -> Result<Traits, Error> {
        let mut traits = kind.plain();
        for which in self.traits(kind) {
            let is_possible = |&value: &Decimal| {
                let is_too_thin =
                    (kind, which) == (PartKind::Beam, Trait::Thickness) && value < THINNEST;
                which.check(value).is_ok()
                    && !is_too_thin
                    && (self.turns() || !which.needs_newer(value))
            };
            traits.set(which, source.checked(which.name(), is_possible)?);
        }
        Ok(traits)
    }

    fn put_label(&self, sink: &mut Sink<'_>, kind: PartKind, label: &Label) {
        sink.put(label.number);
        sink.put(label.template as u8);
        self.put_traits(sink, kind, &label.traits);
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        for setting in Setting::ALL {
            sink.part(setting.name());
            sink.put(self.settings[setting as usize]);
        }
        sink.part("templates");
        // Only those that were edited, so that a new template changes no hash.
        for template in Template::all().filter(|&it| *self.template(it) != it.stock().traits) {
            sink.put(template.0);
            self.put_traits(sink, template.stock().kind, self.template(template));
        }
        sink.put(Label::NO_TEMPLATE as u8);
        sink.part("");
        sink.put(
            [self.particles().len(), self.walls().count(), self.springs().count()]
                .map(|n| n as u32),
        );
        sink.part("numbers for new parts");
        self.made[..3].iter().for_each(|&made| sink.put(made));
        sink.part("bodies");
        self.particles().for_each(|particle| self.put_particle(sink, particle));
        sink.part("walls");
        for wall in self.walls() {
            self.put_label(sink, PartKind::Wall, &wall.label);
            sink.put(wall.ends);
        }
        sink.part("springs");
        for (index, spring) in self.springs.iter().enumerate().filter(|it| !self.is_deleted(it.1)) {
            self.put_label(sink, PartKind::Spring, &spring.label);
            sink.put(spring.ends().map(|end| self.deletions.settled(end) as u16));
            sink.put(spring.made);
            self.ties.get(index).into_iter().for_each(|&tie| sink.put(tie));
        }
        sink.part("hands");
        self.holds.save(sink, |sink, hold| {
            sink.put(self.deletions.settled(hold.index) as u16);
            sink.put(hold.hand);
        });
        if self.turns() {
            self.save_mechanics(sink);
        }
    }

    fn put_particle(&self, sink: &mut Sink<'_>, particle: &Particle) {
        if self.turns() {
            let Rotor { angle, spin, half_length, block, calm, is_free, .. } = *particle.rotor();
            sink.put([half_length, angle, spin]);
            sink.put(block);
            sink.put(if self.is_roused { 0 } else { calm });
            sink.put(is_free != 0);
        }
        self.put_label(sink, particle.kind(), &particle.label);
        sink.put(particle.at);
        sink.put(particle.velocity);
        sink.put(particle.is_pinned());
        sink.put(particle.heat);
        if !self.turns() {
            let contacts = self.contacts_of(particle);
            sink.put(contacts.len() as u8);
            for contact in contacts {
                sink.put(contact.other);
                sink.put([contact.push, contact.rub]);
            }
        }
    }

    fn save_mechanics(&self, sink: &mut Sink<'_>) {
        sink.part("drive");
        sink.put(self.drive);
        sink.part("hands");
        self.holds.values().for_each(|hold| sink.put(hold.grip));
        sink.part("hinges");
        sink.put([self.hinges().count() as u32, self.made[PartKind::Hinge as usize]]);
        for (hinge, _) in self.hinges() {
            self.put_label(sink, PartKind::Hinge, &hinge.label);
            sink.put(self.deletions.settled_ends(hinge));
            sink.put([hinge.anchors[0], hinge.anchors[1], hinge.terminal]);
            sink.put(hinge.angle);
            sink.put(hinge.impulses);
            sink.put([hinge.strain, hinge.flags]);
        }
        sink.part("contacts");
        self.mechanics.save(sink);
    }

    /// Reads what `save` wrote into an empty rig.
    pub fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        for setting in Setting::ALL {
            self.settings[setting as usize] = source
                .checked(setting.name(), |&value| self.check_setting(setting, value).is_ok())?;
        }
        while let Some(template) = self.get_template(source, None)? {
            self.templates[usize::from(template.0)] =
                self.get_traits(source, template.stock().kind)?;
        }
        let [particles, walls, springs] = source.get::<[u32; 3]>()?.map(|count| count as usize);
        self.reserve(PartKind::Particle, particles)?;
        self.reserve(PartKind::Wall, walls)?;
        self.reserve(PartKind::Spring, springs)?;
        self.made[..3].copy_from_slice(&source.get::<[u32; 3]>()?);
        for _ in 0..particles {
            let particle = self.get_particle(source, [particles, walls])?;
            self.add_particle(particle)?;
        }
        for _ in 0..walls {
            let label =
                self.get_label(source, PartKind::Wall, self.walls.last().map(|it| &it.label))?;
            let mut end = || get_bounded(source, "wall", i64::from(MAX_REACH) * CELL);
            self.walls.push(Wall::new(label, [end()?, end()?]), "walls")?;
        }
        for _ in 0..springs {
            let last = self.springs.last().map(|last| &last.label);
            let label = self.get_label(source, PartKind::Spring, last)?;
            let ends = source.checked("spring", |&[a, b]: &[u16; 2]| {
                a != b && usize::from(a.max(b)) < particles
            })?;
            let longest = i64::from(MAX_REACH) * CELL;
            let made = source.checked("length", |length| (0..=longest).contains(length))?;
            self.springs.push(Spring::new(label, ends, made), "springs")?;
            if self.turns() {
                let is_possible = |tie: &Tie| {
                    tie.anchors.iter().all(is_near) && tie.strain < BREAKING && tie.side <= 4
                };
                self.ties.push(source.checked("spring", is_possible)?, "springs")?;
            }
        }
        self.holds = Seats::load(source, |source| {
            let index: u16 = source.checked("grip", |&index| usize::from(index) < particles)?;
            let hand = get_fine(source, "grip", 0, self.extent())?;
            Ok(Hold { index: index.into(), hand, grip: Grip::default() })
        })?;
        if self.turns() {
            self.load_mechanics(source)?;
        }
        self.retune();
        self.limited = None;
        Ok(())
    }

    fn get_particle(
        &self,
        source: &mut Source<'_>,
        [particles, walls]: [usize; 2],
    ) -> Result<Particle, Error> {
        let rotor = self.turns().then(|| get_rotor(source)).transpose()?;
        let is_beam = rotor.is_some_and(|rotor| rotor.half_length != 0);
        let last = self.particles.last().map(|last| &last.label);
        let label = self.get_label(
            source,
            if is_beam { PartKind::Beam } else { PartKind::Particle },
            last,
        )?;
        let at = get_fine(source, "position", 0, self.extent())?;
        // A command may give a velocity and as much jitter again.
        let velocity = get_bounded(source, "velocity", 2 * MAX_STEP)?;
        let mut particle = Particle::new(label, [at, velocity], source.get()?, rotor);
        particle.heat = source.checked("heat", |heat: &i64| heat.unsigned_abs() < 1 << 62)?;
        if !self.turns() {
            let touching: u8 = source.checked("contact", |&n| usize::from(n) <= CONTACTS)?;
            particle.touching = touching.into();
            for contact in &mut particle.contacts_mut()[..touching.into()] {
                let other = source.checked("contact", |&other: &u16| match other & OBSTACLE {
                    0 => {
                        usize::from(other) < particles && usize::from(other) != self.particles.len()
                    }
                    _ => usize::from(other & !OBSTACLE) < SIDES + walls,
                })?;
                let push = source.checked("contact", |&push| push >= 0)?;
                *contact = Contact::new(other, push, source.get()?);
            }
        }
        Ok(particle)
    }

    fn load_mechanics(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.drive =
            source.checked("drive", |it| (Decimal::whole(-1)..=Decimal::ONE).contains(it))?;
        for hold in self.holds.values_mut() {
            hold.grip = source.checked("grip", |grip: &Grip| is_near(&grip.anchor))?;
        }
        let [hinges, made] = source.get::<[u32; 2]>()?;
        self.reserve(PartKind::Hinge, hinges as usize)?;
        self.made[PartKind::Hinge as usize] = made;
        for _ in 0..hinges {
            let label =
                self.get_label(source, PartKind::Hinge, self.hinges.last().map(|it| &it.label))?;
            let is_body = |end: u16| usize::from(end) < self.particles.len();
            let ends = source.checked("hinge", |&[a, b]: &[u16; 2]| {
                a != b && is_body(a) && (is_body(b) || b == WORLD)
            })?;
            let [first, second, terminal] =
                source.checked("hinge", |it: &[Anchor; 3]| it.iter().all(is_near))?;
            let angle = source.checked("angle", |angle| (-2 * TURNS..2 * TURNS).contains(angle))?;
            let impulses = source.get()?;
            let [strain, flags] = source.checked("hinge", |&[strain, flags]: &[u16; 2]| {
                strain < BREAKING && flags < 2 * Hinge::POWERED
            })?;
            let anchors = [first, second];
            self.hinges.push(
                Hinge { label, angle, anchors, terminal, impulses, ends, strain, flags, unused: 0 },
                "hinges",
            )?;
        }
        self.load_contacts(source)
    }

    fn get_label(
        &self,
        source: &mut Source<'_>,
        kind: PartKind,
        last: Option<&Label>,
    ) -> Result<Label, Error> {
        let free = last.map_or(0, |last| last.number + 1)..self.made[kind.listed() as usize];
        let number = source.checked("number", |number| free.contains(number))?;
        let template =
            self.get_template(source, Some(kind))?.map_or(Label::NO_TEMPLATE, |it| it.0.into());
        Ok(Label { number, template, deleted: 0, traits: self.get_traits(source, kind)? })
    }

    fn get_template(
        &self,
        source: &mut Source<'_>,
        kind: Option<PartKind>,
    ) -> Result<Option<Template>, Error> {
        let is_none = |index: u8| u16::from(index) == Label::NO_TEMPLATE;
        let index = source.checked("template", |&index: &u8| {
            let stock = TEMPLATES[..self.templates().len()].get(usize::from(index));
            is_none(index) || stock.is_some_and(|stock| kind.is_none_or(|kind| stock.kind == kind))
        })?;
        Ok((!is_none(index)).then_some(Template(index)))
    }
}

fn get_rotor(source: &mut Source<'_>) -> Result<Rotor, Error> {
    let half_length =
        source.checked("length", |it| (0..=i64::from(MAX_REACH) * ONE / 2).contains(it))?;
    let angle = source.checked("angle", |angle| (-TURNS..TURNS).contains(angle))?;
    let spin = source.checked("spin", |spin| (-MAX_SPIN..=MAX_SPIN).contains(spin))?;
    let (block, calm) = (source.get()?, source.checked("rest", |&calm| calm <= DROWSY)?);
    let is_free = source.get::<bool>()?.into();
    Ok(Rotor { half_length, angle, spin, block, calm, is_free, mass: 0 })
}
