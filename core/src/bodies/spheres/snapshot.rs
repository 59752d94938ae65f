//! The spheres as a stream of values, by number. Loading checks each against its range.

use super::command::MAX_ABREAST;
use super::field::Field;
use super::law::{DIAMETER, MAX_SPEED};
use super::pour::Emitter;
use super::scale::{MAX_SPAN, MAX_SPHERES, Scale};
use super::{BroadPhase, MAX_EMITTERS, Spheres};
use crate::Error;
use crate::bodies::load_gravity;
use crate::math::Decimal;
use crate::state::{Sink, Source};

impl Spheres<'_> {
    pub(super) fn write(&self, sink: &mut Sink<'_>) {
        sink.unhashed(|sink| sink.put(self.broad_phase as u8));
        sink.put(self.gravity);
        sink.put(self.scale.radius.billionths());
        sink.put([self.scale.substeps, self.period]);
        sink.put(self.palette.len() as u8);
        self.palette.iter().for_each(|&color| sink.put(color));
        for field in [self.hand, self.attractor] {
            sink.put(field.is_some());
            if let Some(Field { at: [x, y], radius, pulls }) = field {
                sink.put([x, y, radius]);
                sink.put(pulls);
            }
        }
        sink.put(self.emitters.len() as u8);
        for emitter in &self.emitters {
            sink.put([emitter.at, emitter.velocity]);
            sink.put([emitter.left, emitter.pace, emitter.phase]);
            sink.put(emitter.abreast);
            sink.put(emitter.sweep);
            sink.put(emitter.gone);
        }
        sink.put([self.swarm.len as u32, self.colored as u32]);
        self.swarm.iter().for_each(|(motion, _)| sink.put(motion));
        self.swarm.colors[..self.colored].iter().for_each(|&color| sink.put(color));
    }

    pub(super) fn read(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let phase: u8 =
            source.checked("broad phase", |&n| usize::from(n) < BroadPhase::ALL.len())?;
        self.broad_phase = BroadPhase::ALL[usize::from(phase)];
        self.gravity = load_gravity(source)?;
        let radius = Decimal::from_billionths(source.get()?);
        self.scale = Scale::new(self.scale.size, radius, source.get()?)
            .map_err(|_| error!(Damaged, "the snapshot holds an impossible radius or substep"))?;
        self.period = source.checked("palette", |&period| period <= MAX_SPHERES)?;
        let stops = 1..=self.palette.capacity() as u8;
        self.palette.clear();
        for _ in 0..source.checked("palette", |len| stops.contains(len))? {
            self.palette.extend([source.get::<crate::Rgb>()?]);
        }
        let scale = self.scale;
        let place =
            |source: &mut Source<'_>| source.checked("position", |&at| scale.confine(at) == at);
        let velocity = |source: &mut Source<'_>| {
            let possible = |part: &i32| (-MAX_SPEED..=MAX_SPEED).contains(part);
            source.checked("velocity", |parts: &[i32; 2]| parts.iter().all(possible))
        };
        for field in [&mut self.hand, &mut self.attractor] {
            if source.get()? {
                let (at, radii) = (place(source)?, 0..=MAX_SPAN * DIAMETER);
                let radius = source.checked("radius", |radius| radii.contains(radius))?;
                *field = Some(Field { at, radius, pulls: source.get()? });
            }
        }
        for _ in 0..source.checked("emitter", |&count: &u8| usize::from(count) <= MAX_EMITTERS)? {
            self.emitters.extend([Emitter {
                at: place(source)?,
                velocity: velocity(source)?,
                left: source.checked("emitter", |&left| left <= MAX_SPHERES)?,
                pace: source.get()?,
                phase: source.get()?,
                abreast: source.checked("emitter", |n| (1..=MAX_ABREAST as u8).contains(n))?,
                sweep: source.get()?,
                gone: source.checked("emitter", |gone| (0..Emitter::ROW).contains(gone))?,
            }]);
        }
        let [count, colored] = source
            .checked("number of spheres", |&[count, colored]: &[u32; 2]| {
                count <= colored && colored <= MAX_SPHERES
            })?;
        self.reserve(count)?;
        self.swarm.grow_to(colored as usize)?;
        for _ in 0..count {
            let ([x, y], [vx, vy]) = (place(source)?, velocity(source)?);
            self.swarm.push([x, y, vx, vy]);
        }
        self.colored = colored as usize;
        for color in &mut self.swarm.colors[..self.colored] {
            *color = source.get()?;
        }
        Ok(())
    }
}
