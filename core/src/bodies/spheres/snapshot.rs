//! The spheres as a stream of values, by number. Loading checks each against its range.

use super::command::MAX_ABREAST;
use super::field::Field;
use super::law::{DIAMETER, MAX_SPEED};
use super::pour::Emitter;
use super::scale::{MAX_SPAN, MAX_SPHERES, Scale};
use super::{BroadPhase, MAX_EMITTERS, Spheres};
use crate::bodies::load_gravity;
use crate::seats::Seats;
use crate::state::{Sink, Source};
use crate::{Error, Rgb};

impl Spheres<'_> {
    pub(super) fn write(&self, sink: &mut Sink<'_>) {
        sink.unhashed(|sink| sink.put(self.broad_phase as u8));
        sink.part("gravity");
        sink.put(self.gravity);
        sink.part("radius");
        sink.put(self.scale.radius);
        sink.part("substeps");
        sink.put(self.scale.substeps);
        sink.part("period of the palette");
        sink.put(self.period);
        sink.part("palette");
        sink.put(self.palette.len() as u8);
        self.palette.iter().for_each(|&color| sink.put(color));
        sink.part("hands");
        self.hands.save(sink, |sink, &hand| sink.put(hand));
        sink.part("attractor");
        sink.put(self.attractor);
        sink.part("emitters");
        sink.put(self.emitters.len() as u8);
        self.emitters.iter().for_each(|&emitter| sink.put(emitter));
        sink.part("bodies");
        sink.put(self.placed);
        sink.put([self.swarm.len as u32, self.colored as u32]);
        self.swarm.iter().for_each(|(motion, _)| sink.put(motion));
        sink.part("colours of bodies");
        self.swarm.colors[..self.colored].iter().for_each(|&color| sink.put(color));
    }

    pub(super) fn read(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.broad_phase = source.one_of("broad phase", &BroadPhase::ALL)?;
        self.gravity = load_gravity(source)?;
        self.scale = Scale::new(self.scale.size, source.get()?, source.get()?)
            .map_err(|_| error!(Damaged, "the snapshot holds an impossible radius or substep"))?;
        self.period = source.checked("palette", |&period| period <= MAX_SPHERES)?;
        let stops = 1..=self.palette.capacity() as u8;
        self.palette.clear();
        for _ in 0..source.checked("palette", |len| stops.contains(len))? {
            self.palette.extend([source.get::<Rgb>()?]);
        }
        let scale = self.scale;
        let is_place = |&at: &[i32; 2]| scale.confine(at) == at;
        let is_velocity =
            |parts: &[i32; 2]| parts.iter().all(|part| (-MAX_SPEED..=MAX_SPEED).contains(part));
        let is_field = |field: &Field| {
            is_place(&field.at) && (0..=MAX_SPAN * DIAMETER).contains(&field.radius)
        };
        self.hands = Seats::load(source, |source| source.checked("force", is_field))?;
        self.attractor = source.checked("force", |it: &Option<Field>| it.iter().all(is_field))?;
        for _ in 0..source.checked("emitter", |&count: &u8| usize::from(count) <= MAX_EMITTERS)? {
            self.emitters.extend([source.checked("emitter", |emitter: &Emitter| {
                is_place(&emitter.at)
                    && is_velocity(&emitter.velocity)
                    && emitter.left <= MAX_SPHERES
                    && (1..=MAX_ABREAST as u8).contains(&emitter.abreast)
                    && (0..Emitter::ROW).contains(&emitter.gone)
            })?]);
        }
        self.placed = source.get()?;
        let [count, colored] = source
            .checked("number of spheres", |&[count, colored]: &[u32; 2]| {
                count <= colored && colored <= MAX_SPHERES
            })?;
        self.reserve(count)?;
        self.swarm.grow_to(colored as usize)?;
        for _ in 0..count {
            let [x, y] = source.checked("position", is_place)?;
            let [vx, vy] = source.checked("velocity", is_velocity)?;
            self.swarm.push([x, y, vx, vy]);
        }
        self.colored = colored as usize;
        for color in &mut self.swarm.colors[..self.colored] {
            *color = source.get()?;
        }
        Ok(())
    }
}
