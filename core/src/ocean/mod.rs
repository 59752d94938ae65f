//! A dive through an endless sea of shoals and sharks.
//!
//! The state is the diver and the fish. The floor, the plants and the sharks are functions of the
//! seed, the place and the time. Everything is computed from an anchor that follows the diver in
//! whole units, so no number grows with the distance swum.

pub(crate) mod arrow;
pub(crate) mod chunk;
mod command;
pub(crate) mod diver;
mod facts;
pub(crate) mod fish;
mod pilot;
mod quaternion;
pub(crate) mod seabed;
pub(crate) mod shark;
#[cfg(test)]
mod tests;

pub(crate) use command::Command;
pub use facts::{Shark, Swimmer};
pub(crate) use seabed::Seabed;

use self::chunk::Sea;
use self::diver::{Diver, DiverInput, spin};
use self::fish::{Shoals, Waters};
use self::pilot::Subject;
use self::shark::{Patrol, Pose};
use crate::math::{Angle, Cells, Decimal, Vec3};
use crate::scene::{About, Scene};
use crate::state::{Sink, Source};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Setup, Size, Storage};

/// The fish of a new ocean.
const USUAL_FISH: u32 = 800;

/// The most fish. Their box is then 3,610 units wide, and the grid tells places apart over 4,096.
pub(crate) const MAX_FISH: u32 = 1_000_000;

/// The state of the ocean scene.
pub struct Ocean<'a> {
    seed: u64,
    /// The ticks so far, which say where the sharks are.
    now: u64,
    pub(crate) diver: Diver,
    pub(crate) shoals: Shoals<'a>,
    /// The fish that the autopilot follows, while it steers.
    pilot: Option<u32>,
    /// False while the storage is too small for the usual fish and no `fish` has asked for fewer.
    stocked: bool,
}

impl Ocean<'_> {
    pub(crate) const fn storage_words(_: &Setup, capacity: &Capacity) -> usize {
        Shoals::storage_words(capacity.fish)
    }

    pub(crate) fn sea(&self) -> Sea {
        self.diver.sea(self.seed)
    }

    /// The sharks, or at least those within so many units of the diver.
    pub(crate) fn poses(&self, reach: i32) -> impl Iterator<Item = Pose> + use<> {
        let now = self.now;
        shark::patrols(self.sea(), reach).map(move |patrol| patrol.pose(now))
    }

    pub(crate) fn is_piloted(&self) -> bool {
        self.pilot.is_some()
    }

    /// At the origin, level with where the first shark passes.
    fn start(seed: u64) -> Diver {
        let mut diver = Diver::default();
        diver.at.z = Patrol::first_sighting(diver.sea(seed)).z - Cells::ONE;
        diver.at.z = diver.at.z.max(diver.floor(seed) + Cells::from_num(10));
        diver
    }

    fn stock(&mut self, count: u32) -> Result<(), Error> {
        self.shoals.stock(count, &self.diver, self.seed, self.now)?;
        self.stocked = true;
        Ok(())
    }

    /// The helm, taken from the autopilot if that had it.
    fn take_helm(&mut self) -> &mut DiverInput {
        if self.pilot.take().is_some() {
            self.diver.helm = DiverInput::default();
        }
        &mut self.diver.helm
    }

    /// Lets the autopilot set the helm.
    fn steer(&mut self, followed: u32, sharks: &[Vec3], now: u64) {
        let followed = pilot::choose(followed, &self.diver, &self.shoals, self.seed, now);
        let fish = self.shoals.get(followed);
        let fish = fish.map(|fish| Subject { at: fish.place(), velocity: fish.velocity() });
        let nearest = (0..sharks.len()).min_by_key(|&n| (sharks[n] - self.diver.at).length());
        let patrol = nearest.and_then(|n| shark::patrols(self.sea(), self.shoals.reach()).nth(n));
        let shark = patrol.map(|patrol| patrol.pose(self.now));
        let shark = shark.map(|pose| Subject { at: pose.at, velocity: pose.velocity() });
        self.diver.helm = pilot::helm(&self.diver, self.diver.floor(self.seed), fish, shark, now);
        self.pilot = Some(followed);
    }

    fn place(&mut self, [x, y, z]: [Decimal; 3]) {
        let depth = self.diver.floor(self.seed);
        let [x, y] = [x, y].map(|along| along.to_bits(16));
        let fraction = |bits: i64| Cells::from_bits(bits as i32).frac();
        self.diver.anchor = [(x >> 16) as i32, (y >> 16) as i32];
        self.diver.at = Vec3::new(fraction(x), fraction(y), z.to_cells());
        self.diver.velocity = Vec3::ZERO;
        self.diver.stay_in_water(self.seed);
        self.shoals.lift(self.diver.floor(self.seed) - depth, &self.sea().bed());
    }
}

impl<'a> Scene<'a> for Ocean<'a> {
    type Command<'t> = Command;

    const ABOUT: About = About {
        summary: "Dive through an endless sea of shoals and sharks",
        size: Size::new(200, 110),
        max_side: 8192,
        verbs: command::VERBS,
        includes: &[],
        facts: facts::FACTS,
        versions: &[presets!("ocean": "dive", "tour")],
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (seed, shoals) = (setup.seed, Shoals::new(storage)?);
        let diver = Self::start(seed);
        let mut ocean = Self { seed, now: 0, diver, shoals, pilot: None, stocked: false };
        // A small chip goes on to ask for fewer, and `ready` refuses to tick until it has.
        ocean.stocked = ocean.stock(USUAL_FISH).is_ok();
        Ok(ocean)
    }

    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<Command, Error> {
        Command::parse(verb, words)
    }

    fn apply(&mut self, command: &Command, _: u64) -> Result<(), Error> {
        match *command {
            Command::Fish(count) => self.stock(count)?,
            Command::Swim(strokes) => self.take_helm().swim = strokes.map(Decimal::to_cells),
            Command::Turn(rates) => self.take_helm().turn = rates.map(spin),
            Command::Boost(on) => self.take_helm().boost = on,
            Command::Look(angles) => {
                self.take_helm();
                [self.diver.yaw, self.diver.pitch] = angles.map(Angle::from_degrees);
                self.diver.spin = self.diver.helm.turn;
            }
            Command::Autopilot(true) => self.pilot = self.pilot.or(Some(u32::MAX)),
            Command::Autopilot(false) => _ = self.take_helm(),
            Command::Place(place) => self.place(place),
            Command::Clear => {
                (self.diver, self.pilot) = (Self::start(self.seed), None);
                self.shoals.stock(self.shoals.count(), &self.diver, self.seed, self.now)?;
            }
        }
        Ok(())
    }

    fn ready(&self) -> Result<(), Error> {
        if self.stocked {
            return Ok(());
        }
        Err(error!(
            Full,
            "the storage has no room for the usual {USUAL_FISH} fish; say `fish N` first"
        ))
    }

    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        self.check(fact, words)
    }

    fn tick(&mut self, now: u64, machine: &Machine<'_>) {
        let moved = self.diver.step(self.seed);
        self.now = now + 1;
        let sharks: heapless::Vec<Vec3, { chunk::LIVE }> =
            self.poses(self.shoals.reach()).map(|pose| pose.at).collect();
        self.shoals.step(&Waters::new(self.sea(), moved, &sharks, now), machine);
        if let Some(followed) = self.pilot {
            self.steer(followed, &sharks, now);
        }
    }

    fn save(&self, sink: &mut Sink<'_>) {
        sink.part("clock");
        sink.put(self.now);
        sink.part("diver");
        self.diver.save(sink);
        sink.part("autopilot");
        sink.put(self.pilot.is_some());
        sink.put(self.pilot.unwrap_or(0));
        sink.part("fish");
        self.shoals.save(sink);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.now = source.get()?;
        self.diver = Diver::load(source)?;
        self.pilot = source.get::<bool>()?.then_some(source.get()?);
        self.stocked = true;
        self.shoals.load(source)
    }
}
