//! Equal spheres under gravity in a box.
//!
//! Inside, lengths are in diameters and times in substeps, so that a contact needs no parameters.
//! Room for the spheres that emitters have yet to pour is set aside when they are made, so a tick
//! never runs out of it.

pub(crate) mod command;
pub(crate) mod field;
mod grid;
#[cfg(feature = "simd")]
mod lanes;
pub(crate) mod law;
pub(crate) mod pour;
pub(crate) mod quadtree;
mod room;
pub(crate) mod scale;
mod snapshot;
mod step;
mod swarm;
#[cfg(test)]
mod tests;

use command::{Command, Disc, Stops};
use field::Field;
use fixed::types::I32F32;
use law::{MAX_SPEED, Motion};
use pour::Emitter;
use scale::{MAX_SPHERES, Scale};
use swarm::Swarm;

use super::{Body, GRAVITY, facts};
use crate::math::{Decimal, Vec2};
use crate::scene::{About, Scene};
use crate::seats::Seats;
use crate::state::{Sink, Source};
use crate::text::{Words, within};
use crate::{Capacity, Error, Machine, Rgb, Setup, Size, Storage};

pub(crate) const MAX_EMITTERS: usize = 16;

/// Substeps in a tick of a new world. Overlap falls with their square; with 8, the worst in a pile
/// 100 deep comes close to a tenth of a diameter.
const SUBSTEPS: u32 = 10;

/// The colours of new spheres in a new world.
const PALETTE: [u32; 6] = [0xff_4f6e, 0xff_a23c, 0xff_e266, 0x4f_e0a8, 0x3f_a0ff, 0xa0_6bff];

/// How the pairs of spheres that may touch are found. No position depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BroadPhase {
    Grid,
    Quadtree,
    Brute,
}

impl BroadPhase {
    pub const ALL: [Self; 3] = [Self::Grid, Self::Quadtree, Self::Brute];

    pub const fn name(self) -> &'static str {
        ["grid", "quadtree", "brute"][self as usize]
    }
}

/// The state of the spheres scene.
pub struct Spheres<'a> {
    seed: u64,
    pub(crate) scale: Scale,
    pub(crate) gravity: Vec2,
    pub(crate) broad_phase: BroadPhase,
    swarm: Swarm<'a>,
    pub(crate) emitters: heapless::Vec<Emitter, MAX_EMITTERS, u8>,
    /// The players', and one that stays.
    pub(crate) hands: Seats<Field>,
    attractor: Option<Field>,
    /// New spheres go through these colours once in `period` numbers.
    palette: Stops,
    period: u32,
    /// The numbers below this have their colour: all spheres, and some yet to come.
    colored: usize,
    /// The number from which spheres may have been placed inside others since the last tick.
    placed: Option<u32>,
    /// How much closer two spheres may come before the grid needs a sort; negative if it does.
    slack: i32,
    tests: u64,
}

impl Spheres<'_> {
    /// The most spheres in a world.
    pub const MAX_COUNT: u32 = MAX_SPHERES;

    pub(crate) const fn storage_words(_: &Setup, capacity: &Capacity) -> usize {
        Swarm::storage_words(capacity.spheres)
    }

    /// The spheres, in order of creation.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        let (scale, radius) = (&self.scale, self.radius());
        self.swarm.iter().enumerate().map(move |(number, ([x, y, vx, vy], color))| Body {
            number: number as u32,
            position: [x, y].map(|part| scale.in_cells(part)),
            velocity: [vx, vy].map(|part| scale.speed_in_cells(part)),
            radius,
            length: I32F32::ZERO,
            angle: I32F32::ZERO,
            spin: I32F32::ZERO,
            mass: I32F32::ONE,
            color,
        })
    }

    /// The radius of every sphere, in cells.
    pub fn radius(&self) -> I32F32 {
        I32F32::from_bits(self.scale.radius.to_bits(32))
    }

    /// How many spheres the emitters have yet to pour.
    pub fn pending(&self) -> u32 {
        self.emitters.iter().map(|emitter| emitter.left).sum()
    }

    /// The pairs that were tested for contact in the last tick. Unlike the positions, this depends
    /// on the broad phase and the machine.
    pub(crate) fn pair_tests(&self) -> u64 {
        self.tests
    }

    /// Each sphere in its own units and its colour, by number.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (Motion, Rgb)> + Clone {
        self.swarm.iter()
    }

    /// Makes sure that `more` spheres fit, besides those that there are and that are to come.
    fn reserve(&mut self, more: u32) -> Result<(), Error> {
        let wanted = self.swarm.len as u32 + self.pending() + more;
        fitting(wanted, &self.scale)?;
        self.swarm.grow_to(wanted as usize)
    }

    /// Adds a sphere that has been reserved.
    fn add(&mut self, [x, y]: [i32; 2], velocity: [i32; 2]) {
        let [vx, vy] = velocity.map(|part| part.clamp(-MAX_SPEED, MAX_SPEED));
        self.swarm.push([x, y, vx, vy]);
        self.color_up_to(self.swarm.len);
        self.slack = -1;
    }

    fn color_up_to(&mut self, count: usize) {
        let period = if self.period == 0 { self.scale.room() / 2 + 1 } else { self.period };
        let stops = self.palette.len();
        for number in self.colored..count {
            let place = (u64::from(number as u32 % period) << 8) * stops as u64 / u64::from(period);
            let [from, to] =
                [0, 1].map(|next| self.palette[((place >> 8) as usize + next) % stops]);
            self.swarm.colors[number] = from.mix(to, place as u32 & 255);
        }
        self.colored = self.colored.max(count);
    }

    /// Changes the radius or the substeps. Everything keeps its place and velocity in cells.
    fn rescale(&mut self, radius: Decimal, substeps: u32) -> Result<(), Error> {
        let (old, new) = (self.scale, Scale::new(self.scale.size, radius, substeps)?);
        fitting(self.swarm.len as u32 + self.pending(), &new)?;
        let place = |at: [i32; 2]| new.confine(at.map(|part| new.length_from(&old, part)));
        let velocity = |velocity: [i32; 2]| velocity.map(|part| new.velocity_from(&old, part));
        let [x, y, vx, vy] = self.swarm.parts_mut();
        for slot in 0..x.len() {
            [x[slot], y[slot]] = place([x[slot], y[slot]]);
            [vx[slot], vy[slot]] = velocity([vx[slot], vy[slot]]);
        }
        for emitter in &mut self.emitters {
            (emitter.at, emitter.velocity) = (place(emitter.at), velocity(emitter.velocity));
        }
        for field in self.hands.values_mut().chain(&mut self.attractor) {
            (field.at, field.radius) = (place(field.at), new.length_from(&old, field.radius));
        }
        if new.radius > old.radius && self.swarm.len > 0 {
            self.placed = Some(0);
        }
        (self.scale, self.slack) = (new, -1);
        Ok(())
    }

    fn disc(&self, disc: &Disc) -> Result<([i32; 2], i32), Error> {
        let radii = Decimal::ZERO..=Decimal::whole(self.scale.size.longer() as i32);
        Ok((
            self.scale.place(disc.centre)?,
            self.scale.length(within("radius", disc.radius, radii)?),
        ))
    }
}

fn fitting(wanted: u32, scale: &Scale) -> Result<(), Error> {
    let (room, Scale { size, radius, .. }) = (scale.room(), scale);
    if wanted > MAX_SPHERES {
        return Err(error!(Full, "a world holds at most {MAX_SPHERES} spheres, not {wanted}"));
    }
    if wanted > room {
        return Err(error!(Full, "{room} spheres of radius {radius} fit in {size}, not {wanted}"));
    }
    Ok(())
}

impl<'a> Scene<'a> for Spheres<'a> {
    type Command<'t> = Command<'t>;

    const ABOUT: About = About {
        summary: "Thousands of spheres that pour, pile up and settle into a picture",
        size: Size::new(120, 120),
        max_side: 8192,
        verbs: command::VERBS,
        includes: &["picture"],
        facts: facts::FACTS,
        versions: &[presets!("spheres": "fountain", "marbles", "wave", "orbit")],
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            seed: setup.seed,
            scale: Scale::new(setup.size, Decimal::thousandths(500), SUBSTEPS)?,
            gravity: GRAVITY,
            broad_phase: BroadPhase::Grid,
            swarm: Swarm::new(storage)?,
            emitters: heapless::Vec::new(),
            hands: Seats::EMPTY,
            attractor: None,
            palette: PALETTE.into_iter().map(Rgb::hex).collect(),
            period: 0,
            colored: 0,
            placed: None,
            slack: -1,
            tests: 0,
        })
    }

    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<Command<'t>, Error> {
        Command::parse(verb, words)
    }

    fn apply(&mut self, command: &Command<'_>, now: u64) -> Result<(), Error> {
        match command {
            Command::Sphere(at, velocity) => {
                let (at, velocity) = (self.scale.place(*at)?, self.scale.velocity(*velocity)?);
                self.reserve(1)?;
                self.placed.get_or_insert(self.swarm.len as u32);
                self.add(at, velocity);
            }
            Command::Fill(amount) => self.fill(amount.of(self.scale.room()), now)?,
            Command::Emitter(nozzle) => {
                let emitter = Emitter::new(nozzle, &self.scale)?;
                self.reserve(emitter.left)?;
                let full = |_| error!(Full, "a world holds at most {MAX_EMITTERS} emitters");
                self.emitters.push(emitter).map_err(full)?;
            }
            Command::Spray(disc) => {
                let (at, radius) = self.disc(disc)?;
                self.spray(at, radius, now)?;
            }
            Command::Stop => self.emitters.clear(),
            Command::Push(disc, seat) | Command::Pull(disc, seat) => {
                let (at, radius) = self.disc(disc)?;
                let pulls = matches!(command, Command::Pull(..));
                self.hands.set(*seat, Some(Field { at, radius, pulls }));
            }
            Command::Release(seat) => self.hands.set(*seat, None),
            Command::Attractor(disc) => {
                let (at, radius) = self.disc(disc)?;
                self.attractor = (radius > 0).then_some(Field { at, radius, pulls: true });
            }
            Command::Gravity(gravity) => self.gravity = gravity.to_gravity()?,
            Command::Radius(radius) => self.rescale(*radius, self.scale.substeps)?,
            Command::Substeps(substeps) => self.rescale(self.scale.radius, *substeps)?,
            Command::BroadPhase(phase) => (self.broad_phase, self.slack) = (*phase, -1),
            Command::Palette(period, stops) => {
                (self.period, self.palette) = (period.of(self.scale.room()), stops.clone());
            }
            Command::Colors(first, digits) => {
                let (first, colors) = (*first as usize, command::colors(digits));
                let (end, known) = (first + colors.len(), self.swarm.len + self.pending() as usize);
                if end > known {
                    return Err(error!(
                        Invalid,
                        "there are {known} spheres with those to come, and these colours need {end}"
                    ));
                }
                self.color_up_to(end);
                self.swarm.colors[first..].iter_mut().zip(colors).for_each(|(old, new)| *old = new);
            }
            Command::Clear => {
                (self.swarm.len, self.colored, self.tests) = (0, 0, 0);
                (self.hands, self.attractor, self.placed) = (Seats::EMPTY, None, None);
                self.emitters.clear();
            }
        }
        Ok(())
    }

    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        facts::check(fact, words, self.bodies())
    }

    fn tick(&mut self, now: u64, machine: &Machine<'_>) {
        if let Some(first) = self.placed.take() {
            self.make_room(first);
        }
        self.feel_fields();
        if self.swarm.len > 0 {
            self.integrate(now, machine);
        }
        self.emit(now);
    }

    fn is_asleep(&self) -> bool {
        self.swarm.len == 0 && self.emitters.is_empty() && self.placed.is_none()
    }

    fn save(&self, sink: &mut Sink<'_>) {
        self.write(sink);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.read(source)
    }
}
