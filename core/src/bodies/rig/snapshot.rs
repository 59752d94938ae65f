//! The rig as a stream of values. Loading checks each against the range that commands keep it in.

use super::contact::{CONTACTS, Contact, OBSTACLE};
use super::edit::MAX_REACH;
use super::fine::{CELL, Fine};
use super::template::{TEMPLATES, Traits};
use super::travel::{MAX_STEP, SIDES};
use super::{Label, PartKind, Particle, Rig, Setting, Spring, Template, Wall};
use crate::Error;
use crate::state::{Sink, Source};

fn put_traits(sink: &mut Sink<'_>, kind: PartKind, traits: &Traits) {
    kind.traits().iter().for_each(|&which| sink.put(traits.get(which)));
}

fn get_traits(source: &mut Source<'_>, kind: PartKind) -> Result<Traits, Error> {
    let mut traits = kind.plain();
    for &which in kind.traits() {
        traits.set(which, source.checked(which.name(), |&value| which.check(value).is_ok())?);
    }
    Ok(traits)
}

fn put_label(sink: &mut Sink<'_>, kind: PartKind, label: &Label) {
    sink.put(label.number);
    sink.put(label.template as u8);
    put_traits(sink, kind, &label.traits);
}

fn get_fine(source: &mut Source<'_>, what: &str, least: i64, most: Fine) -> Result<Fine, Error> {
    source
        .checked(what, |Fine { x, y }| (least..=most.x).contains(x) && (least..=most.y).contains(y))
}

fn get_bounded(source: &mut Source<'_>, what: &str, most: i64) -> Result<Fine, Error> {
    get_fine(source, what, -most, Fine { x: most, y: most })
}

impl Rig<'_> {
    pub fn save(&self, sink: &mut Sink<'_>) {
        sink.put(self.settings);
        // Only those that were edited, so that a new template changes no hash.
        for template in Template::all().filter(|&it| *self.template(it) != it.stock().traits) {
            sink.put(template.0);
            put_traits(sink, template.stock().kind, self.template(template));
        }
        sink.put(Label::NO_TEMPLATE as u8);
        sink.put(
            [self.particles().len(), self.walls().count(), self.springs().count()]
                .map(|n| n as u32),
        );
        sink.put(self.made);
        for particle in self.particles() {
            put_label(sink, PartKind::Particle, &particle.label);
            sink.put(particle.at);
            sink.put(particle.velocity);
            sink.put(particle.is_pinned());
            sink.put(particle.heat);
            let contacts = self.contacts_of(particle);
            sink.put(contacts.len() as u8);
            for contact in contacts {
                sink.put(contact.other);
                sink.put([contact.push, contact.rub]);
            }
        }
        for wall in self.walls() {
            put_label(sink, PartKind::Wall, &wall.label);
            sink.put(wall.ends);
        }
        for (spring, _) in self.springs() {
            put_label(sink, PartKind::Spring, &spring.label);
            sink.put(spring.ends().map(|end| self.deletions.settled(end) as u16));
            sink.put(spring.made);
        }
        sink.put(self.held.is_some());
        if let Some((index, hand)) = self.held {
            sink.put(self.deletions.settled(index) as u16);
            sink.put(hand);
        }
    }

    /// Reads what `save` wrote into an empty rig.
    pub fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        for setting in Setting::ALL {
            self.settings[setting as usize] =
                source.checked(setting.name(), |&value| setting.check(value).is_ok())?;
        }
        while let Some(template) = get_template(source, None)? {
            self.templates[usize::from(template.0)] = get_traits(source, template.stock().kind)?;
        }
        let counts = source.get::<[u32; 3]>()?.map(|count| count as usize);
        for kind in PartKind::ALL {
            self.reserve(kind, counts[kind as usize])?;
        }
        let [particles, walls, springs] = counts;
        self.made = source.get()?;
        for index in 0..particles {
            let last = self.particles.last().map(|last| &last.label);
            let label = self.get_label(source, PartKind::Particle, last)?;
            let at = get_fine(source, "position", 0, self.extent())?;
            // A command may give a velocity and as much jitter again.
            let velocity = get_bounded(source, "velocity", 2 * MAX_STEP)?;
            let mut particle = Particle::new(label, at, velocity, source.get()?);
            particle.heat = source.checked("heat", |heat: &i64| heat.unsigned_abs() < 1 << 62)?;
            let touching: u8 = source.checked("contact", |&n| usize::from(n) <= CONTACTS)?;
            particle.touching = touching.into();
            for contact in &mut particle.contacts[..touching.into()] {
                let other = source.checked("contact", |&other: &u16| match other & OBSTACLE {
                    0 => usize::from(other) < particles && usize::from(other) != index,
                    _ => usize::from(other & !OBSTACLE) < SIDES + walls,
                })?;
                let push = source.checked("contact", |&push| push >= 0)?;
                *contact = Contact::new(other, push, source.get()?);
            }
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
        }
        if source.get()? {
            let index: u16 = source.checked("grip", |&index| usize::from(index) < particles)?;
            self.held = Some((index.into(), get_fine(source, "grip", 0, self.extent())?));
        }
        self.retune();
        self.limited = None;
        Ok(())
    }

    fn get_label(
        &self,
        source: &mut Source<'_>,
        kind: PartKind,
        last: Option<&Label>,
    ) -> Result<Label, Error> {
        let free = last.map_or(0, |last| last.number + 1)..self.made[kind as usize];
        let number = source.checked("number", |number| free.contains(number))?;
        let template =
            get_template(source, Some(kind))?.map_or(Label::NO_TEMPLATE, |it| it.0.into());
        Ok(Label { number, template, deleted: 0, traits: get_traits(source, kind)? })
    }
}

fn get_template(
    source: &mut Source<'_>,
    kind: Option<PartKind>,
) -> Result<Option<Template>, Error> {
    let is_none = |index: u8| u16::from(index) == Label::NO_TEMPLATE;
    let index = source.checked("template", |&index: &u8| {
        let stock = TEMPLATES.get(usize::from(index));
        is_none(index) || stock.is_some_and(|stock| kind.is_none_or(|kind| stock.kind == kind))
    })?;
    Ok((!is_none(index)).then_some(Template(index)))
}
