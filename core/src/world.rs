//! A scene with its clock. Lines of script and live play both change it through `issue`.

use core::fmt;

use xxhash_rust::xxh64::Xxh64;

use crate::referee::{Judged, Referee};
use crate::scene::Scene;
use crate::state::{Sink, Source};
use crate::text::{Doubt, Words};
use crate::{Capacity, Error, Machine, Preset, SceneKind, Setup, Storage};

/// Hears of every command that a world accepts. `()` forgets them.
pub trait Journal {
    /// `command` prints as one line of script, without the line's end.
    fn command(&mut self, command: &dyn fmt::Display);
}

impl Journal for () {
    fn command(&mut self, _: &dyn fmt::Display) {}
}

/// What is left for the caller to do after [`World::execute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<'t> {
    /// Nothing: the line was blank, or a command that has been carried out.
    Done,
    /// Nothing: the line was an expectation, and it holds.
    Checked,
    /// Call [`World::tick`] so many times.
    Ticks(u64),
    /// The line needs a host, which executes other commands in its place.
    Include {
        /// The first word, such as `level`.
        verb: &'static str,
        /// The rest, usually the name of a file. It may be empty.
        argument: &'t str,
    },
    /// The recording is complete.
    End,
}

macro_rules! any_scene {
    ([] $($feature:literal $name:ident ($($world:tt)*) $painter:tt $controls:tt)*) => {
        #[allow(clippy::large_enum_variant, reason = "there is no heap to box a variant in")]
        pub(crate) enum AnyScene<'a> {
            $(#[cfg(feature = $feature)] $name(crate::$($world)*<'a>),)*
        }

        $(#[cfg(feature = $feature)] opaque_debug!(crate::$($world)*<'_>);)*

        impl<'a> AnyScene<'a> {
            fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
                match setup.scene {
                    $(#[cfg(feature = $feature)]
                    SceneKind::$name => Scene::new(setup, storage).map(Self::$name),)*
                }
            }

            const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
                match setup.scene {
                    $(#[cfg(feature = $feature)]
                    SceneKind::$name => crate::$($world)*::storage_words(setup, capacity),)*
                }
            }
        }
    };
}

with_scenes!(any_scene);

macro_rules! match_scene {
    ([$any:expr, $scene:ident => $then:expr]
     $($feature:literal $name:ident $world:tt $painter:tt $controls:tt)*) => {
        match $any {
            $(#[cfg(feature = $feature)] AnyScene::$name($scene) => $then,)*
        }
    };
}

/// One running scene.
pub struct World<'a> {
    setup: Setup,
    ticks: u64,
    /// The name of the last preset, for controls to go on from. It is not state.
    pub(crate) preset: &'static str,
    /// What the last line left in doubt. It is not state either.
    doubt: Option<Doubt>,
    pub(crate) scene: AnyScene<'a>,
    pub(crate) referee: Referee,
}

opaque_debug!(World<'_>: setup ticks);

/// The verbs of every scene.
const VERBS: &[&str] = &[
    "tick",
    "expect",
    "preset",
    "end",
    #[cfg(feature = "rules-2")]
    "loop",
];

/// All that may start a line after the header of a scene's script.
pub(crate) fn verbs(scene: SceneKind) -> impl Iterator<Item = &'static str> + Clone {
    let verbs = scene.commands().chain(VERBS.iter().copied());
    cfg_select! {
        feature = "challenges" => { verbs.chain(crate::challenge::VERBS) }
        _ => { verbs }
    }
}

/// The most ticks on one line: over two years of game time.
const MAX_TICKS: u64 = u32::MAX as u64;

impl<'a> World<'a> {
    /// The words of borrowed storage that a world needs.
    pub const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
        AnyScene::storage_words(setup, capacity)
    }

    /// An empty world.
    pub fn new(setup: Setup, mut storage: Storage<'a>) -> Result<Self, Error> {
        setup.check()?;
        storage.require(Self::storage_words(&setup, &storage.capacity()))?;
        let scene = AnyScene::new(&setup, &mut storage)?;
        Ok(Self { setup, ticks: 0, preset: "", doubt: None, scene, referee: Referee::default() })
    }

    /// The scene, size, seed and rules.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The ticks so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Advances 1/60 s. An ocean whose storage is too small for the usual fish needs `fish N`
    /// first, or it has none and its hashes are not those of any other.
    pub fn tick(&mut self, machine: &Machine<'_>) {
        #[cfg(all(feature = "events", feature = "workshop"))]
        if let (Some(_), Some(rig)) = (machine.listener, self.rig_mut()) {
            rig.listen();
        }
        with_scenes!(match_scene &mut self.scene, scene => scene.tick(self.ticks, machine));
        self.ticks += 1;
        #[cfg(feature = "challenges")]
        self.watch_goals();
        #[cfg(all(feature = "events", feature = "workshop"))]
        if let (Some(listener), Some(rig)) = (machine.listener, self.rig_mut()) {
            rig.take_contacts().into_iter().for_each(|contact| listener.contact(contact));
        }
        #[cfg(feature = "rules-2")]
        self.repeat_if_due();
    }

    /// Whether ticks are known to change nothing but the clock until the next command.
    pub fn is_asleep(&self) -> bool {
        #[cfg(feature = "rules-2")]
        if self.referee.repeat.is_some() {
            return false;
        }
        #[cfg(feature = "challenges")]
        if self.begun_challenge().is_some_and(|it| it.verdict() == crate::challenge::Verdict::Open)
        {
            return false;
        }
        with_scenes!(match_scene &self.scene, scene => scene.is_asleep())
    }

    /// Carries out one line from the body of a script. A refused line changes nothing, except
    /// that `preset` stands for many: see [`load_preset`](Self::load_preset).
    pub fn execute<'t>(
        &mut self,
        line: &'t str,
        journal: &mut dyn Journal,
    ) -> Result<Step<'t>, Error> {
        self.execute_numbered((0, line), journal)
    }

    /// The same for a line whose number is known. An error may then be placed on an earlier one.
    pub(crate) fn execute_numbered<'t>(
        &mut self,
        (number, line): (u32, &'t str),
        journal: &mut dyn Journal,
    ) -> Result<Step<'t>, Error> {
        let mut words = Words::for_world(line, self.setup.size, self.setup.rules);
        words.line = number;
        let step = self.carry_out(&mut words, journal);
        self.doubt = words.doubt;
        step
    }

    fn carry_out<'t>(
        &mut self,
        words: &mut Words<'t>,
        journal: &mut dyn Journal,
    ) -> Result<Step<'t>, Error> {
        let about = self.setup.scene.about();
        if words.is_empty() {
            return Ok(Step::Done);
        }
        let verb = words.keyword("command", verbs(self.setup.scene))?;
        #[cfg(feature = "challenges")]
        if crate::challenge::VERBS.contains(&verb) {
            return self.set_term(verb, words, journal).map(|()| Step::Done);
        } else if (verb == "loop" || about.includes.contains(&verb))
            && self.begun_challenge().is_some()
        {
            return Err(error!(Forbidden, "this challenge does not allow `{verb}`"));
        }
        if about.includes.contains(&verb) {
            return Ok(Step::Include { verb, argument: words.clone().rest() });
        }
        if matches!(verb, "tick" | "expect") {
            with_scenes!(match_scene &self.scene, scene => scene.ready())?;
        }
        if VERBS.contains(&verb) {
            self.check_whole()?;
        }
        match verb {
            "tick" => {
                let ticks = words.integer("number of ticks", 0..=MAX_TICKS)?;
                words.finish().map(|()| Step::Ticks(ticks))
            }
            "expect" => self.expect(words).map(|()| Step::Checked),
            "preset" => {
                let preset =
                    words.choose("preset", self.setup.presets().iter(), |preset| preset.name)?;
                words.finish()?;
                self.load_preset(preset, journal).map(|()| Step::Done)
            }
            #[cfg(feature = "rules-2")]
            "loop" => self.set_repeat(words, journal).map(|()| Step::Done),
            "end" => words.finish().map(|()| Step::End),
            _ => with_scenes!(match_scene &mut self.scene, scene => {
                let line = (verb, words);
                parse_and_issue(scene, &mut self.referee, line, self.ticks, journal).map(|()| Step::Done)
            }),
        }
    }

    /// Refuses to go on, or to end, while a definition waits for a name that has not come.
    pub(crate) fn check_whole(&self) -> Result<(), Error> {
        with_scenes!(match_scene &self.scene, scene => scene.check_whole())
    }

    /// What the last line did differently than it may have meant, such as limit a stiffness or
    /// read `1,200` as 1.2.
    pub fn take_warning(&mut self) -> Option<Error> {
        let own = with_scenes!(match_scene &mut self.scene, scene => Scene::take_warning(scene));
        self.doubt.take().map(Doubt::warning).or(own)
    }

    /// Carries out lines from the body of a script, ticks included. No journal hears them: while
    /// recording, use [`Recorder::run`](crate::replay::Recorder::run).
    pub fn run(&mut self, lines: &str, machine: &Machine<'_>) -> Result<(), Error> {
        self.run_with(lines, &mut (), |world, ()| world.tick(machine))
    }

    pub(crate) fn run_with<J: Journal>(
        &mut self,
        lines: &str,
        journal: &mut J,
        tick: impl Fn(&mut Self, &mut J),
    ) -> Result<(), Error> {
        for (number, line) in (1..).zip(lines.lines()) {
            let step = self.execute_numbered((number, line), journal);
            match step.map_err(|error| error.or_on_line(number))? {
                Step::Ticks(ticks) => (0..ticks).for_each(|_| tick(self, journal)),
                Step::Include { verb, .. } => return Err(needs_host(verb).on_line(number)),
                Step::Done | Step::Checked | Step::End => {}
            }
        }
        self.check_whole()
    }

    /// Replaces the contents with a preset's. The journal hears its commands, not its name. If
    /// one does not fit the world or its storage, those before it stay carried out.
    pub fn load_preset(&mut self, preset: &Preset, journal: &mut dyn Journal) -> Result<(), Error> {
        self.preset = preset.name;
        for line in preset.script.lines() {
            self.execute(line, journal).map_err(|error| {
                Error::new(error.kind(), format_args!("preset {}: {error}", preset.name))
            })?;
        }
        Ok(())
    }

    #[inline(never)]
    fn expect(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let own = [
            "hash",
            #[cfg(feature = "challenges")]
            "challenge",
        ];
        match words.keyword("expectation", self.setup.scene.facts().chain(own))? {
            "hash" => {}
            #[cfg(feature = "challenges")]
            "challenge" => return self.expect_verdict(words),
            fact => {
                return with_scenes!(match_scene &self.scene, scene => scene.expect(fact, words));
            }
        }
        let expected = words.hex("hash", 16)?;
        words.finish()?;
        match self.hash() {
            found if found == expected => Ok(()),
            found => Err(error!(Expectation, "expected hash {expected:016x}, found {found:016x}")),
        }
    }

    /// Checks a fact of the scene's own.
    #[cfg(feature = "challenges")]
    pub(crate) fn expect_of_scene(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let fact = words.keyword("expectation", self.setup.scene.facts())?;
        with_scenes!(match_scene &self.scene, scene => scene.expect(fact, words))
    }

    /// XXH64 of the state: equal on two machines only if their worlds are.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh64::new(self.setup.seed);
        hasher.update(self.setup.scene.name().as_bytes());
        Sink::collect(true, &mut |bytes| hasher.update(bytes), |sink| {
            self.setup.write_hashed(sink);
            self.write(sink);
        });
        hasher.digest()
    }

    /// A hash for each part of the state, such as `gravity` or `springs`, with its name. It tells
    /// in what two worlds differ. The names are for people, and may change in any release.
    #[cfg(feature = "alloc")]
    pub fn part_hashes(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        let mut parts = alloc::collections::BTreeMap::new();
        let take = &mut |name: &'static str, bytes: &[u8]| {
            if !name.is_empty() && !bytes.is_empty() {
                parts.entry(name).or_insert_with(|| Xxh64::new(0)).update(bytes);
            }
        };
        Sink::collect_parts(take, |sink| self.write(sink));
        parts.into_iter().map(|(name, hasher)| (name, hasher.digest()))
    }

    /// Hands the whole state to `out`, piece by piece. The setup is not part of it.
    pub fn save(&self, out: &mut dyn FnMut(&[u8])) {
        Sink::collect(false, out, |sink| self.write(sink));
    }

    fn write(&self, sink: &mut Sink<'_>) {
        sink.put(self.ticks);
        with_scenes!(match_scene &self.scene, scene => scene.save(sink));
        self.referee.save(&self.setup, sink);
    }

    /// The world that [`save`](Self::save) wrote. `read` fills its argument with the next bytes,
    /// or returns false if there are too few.
    pub fn load(
        setup: Setup,
        storage: Storage<'a>,
        read: &mut dyn FnMut(&mut [u8]) -> bool,
    ) -> Result<Self, Error> {
        let mut world = Self::new(setup, storage)?;
        let mut source = Source(read);
        world.ticks = source.checked("tick", |&ticks| ticks < 1 << 48)?;
        with_scenes!(match_scene &mut world.scene, scene => scene.load(&mut source))?;
        world.referee.load(&setup, &mut source)?;
        Ok(world)
    }
}

/// Typed access to the scene, for reading.
macro_rules! accessors {
    ($($feature:literal $method:ident $name:ident $module:ident;)*) => {
        impl<'a> World<'a> {$(
            #[doc = concat!("The state, if the scene is `", $feature, "`.")]
            #[cfg(feature = $feature)]
            pub fn $method(&self) -> Option<&crate::$module::$name<'a>> {
                #[allow(unreachable_patterns, reason = "a build may have one scene")]
                match &self.scene {
                    AnyScene::$name(scene) => Some(scene),
                    _ => None,
                }
            }
        )*}
    };
}

accessors! {
    "sand" sand Sand sand;
    "spheres" spheres Spheres bodies;
    "workshop" workshop Workshop bodies;
    "dungeon" dungeon Dungeon dungeon;
    "ocean" ocean Ocean ocean;
}

#[cfg(feature = "sand")]
impl World<'_> {
    /// The sand's `rect` without its text, for a chip whose flash has no room to read scripts.
    /// The journal hears that `rect`. In another scene it does nothing.
    #[inline]
    pub fn fill(
        &mut self,
        element: crate::sand::Element,
        columns: core::ops::Range<u16>,
        rows: core::ops::Range<u16>,
        journal: &mut impl Journal,
    ) {
        #[allow(irrefutable_let_patterns, reason = "a build may have one scene")]
        if let AnyScene::Sand(sand) = &mut self.scene {
            let (x, y) = (columns.start.into(), rows.start.into());
            let (width, height) = (columns.len() as u32, rows.len() as u32);
            sand.fill(element, x, y, crate::Size::new(width, height), self.ticks);
            self.referee.note_edit();
            journal.command(&format_args!("rect {element} {x} {y} {width} {height}"));
        }
    }
}

#[cfg(feature = "dungeon")]
impl<'a> World<'a> {
    /// The dungeon, for a program that adds behaviours of its own.
    ///
    /// This is the one way to change a world that no journal hears of: a behaviour is code, which
    /// no line of script can hold. The hash and the snapshot do cover what it changes. So a
    /// recording of such a world plays only in a program that makes the same changes at the same
    /// ticks, and anywhere else fails at its next `expect hash`.
    pub fn dungeon_mut(&mut self) -> Option<&mut crate::dungeon::Dungeon<'a>> {
        #[allow(unreachable_patterns, reason = "a build may have one scene")]
        match &mut self.scene {
            AnyScene::Dungeon(scene) => Some(scene),
            _ => None,
        }
    }
}

pub(crate) fn needs_host(verb: &str) -> Error {
    error!(Unsupported, "`{verb}` needs a host; `siltbox export` makes a script that does not")
}

// Not inlined: a preset's lines nest, and each level would hold every scene's command on the stack.
#[inline(never)]
fn parse_and_issue<'a, S: Judged<'a>>(
    scene: &mut S,
    referee: &mut Referee,
    (verb, words): (&str, &mut Words<'_>),
    now: u64,
    journal: &mut dyn Journal,
) -> Result<(), Error> {
    let command = scene.parse(verb, words)?;
    words.finish()?;
    referee.issue(scene, &command, now, journal)
}
