//! Live play: input becomes commands, and a world becomes an interface.
//!
//! Both front ends use this, so neither holds a rule of the game. Nothing here is state: a world
//! replays from its commands alone.

#[cfg(feature = "challenges")]
mod challenge;
mod deed;
#[cfg(any(feature = "sand", feature = "spheres", feature = "workshop"))]
mod gravity;
#[cfg(all(feature = "sand", feature = "rules-2"))]
mod hourglass;
mod hud;
mod input;
mod limits;
mod pen;

#[cfg(feature = "dungeon")]
mod dungeon;
#[cfg(feature = "ocean")]
mod ocean;
#[cfg(feature = "sand")]
mod sand;
#[cfg(feature = "spheres")]
mod spheres;
#[cfg(feature = "workshop")]
mod workshop;

use core::fmt::Arguments;

pub use deed::Deed;
#[cfg(all(feature = "sand", feature = "rules-2"))]
pub use hourglass::{Glass, Hourglass};
pub use hud::{Choice, Hud, OwnChoice};
pub use input::{Binding, Dye, Input, Key, Options, Touch};
use limits::Limited;
pub(crate) use pen::{Pen, Stroke};

use crate::referee::Referee;
use crate::render::{Camera, Cursor, Outline, View};
pub use crate::seats::SeatId;
use crate::sentence::Sentence;
use crate::world::AnyScene;
use crate::{Journal, Preset, SceneKind, Size, TICKS_PER_SECOND, World};

/// The controls of one scene.
pub(crate) trait Control: Default {
    type World<'w>: Limited<'w>;

    /// Whether the scene is seen from the side, with a pen and a camera.
    const FLAT: bool;

    const BINDINGS: &'static [Binding];

    /// Input that the shared keys and the pen have no use for. Letters are as on QWERTY.
    fn input(&mut self, input: Input, hand: &mut Hand<'_, Self::World<'_>>);

    fn stroke(&mut self, _stroke: Stroke, _hand: &mut Hand<'_, Self::World<'_>>) {}

    /// What goes on by itself: a held brush, a held key, an autopilot.
    fn before_tick(&mut self, _hand: &mut Hand<'_, Self::World<'_>>) {}

    /// Forgets the keys and buttons that are down, because their releases may never come.
    fn let_go(&mut self) {}

    /// Whether `before_tick` may issue commands while the pen is up.
    fn is_busy(&self) -> bool {
        false
    }

    /// The shape of the cursor in a flat scene.
    fn outline(&self, _world: &Self::World<'_>, _pen: &Pen) -> Outline {
        Outline::Cross
    }

    fn hud(&self, world: &Self::World<'_>, shared: &SharedControls, hud: &mut dyn Hud);
}

/// What the controls of all scenes have.
pub(crate) struct SharedControls {
    pub view: View,
    pub pen: Pen,
    pub screen: Size,
    pub options: Options,
    /// The last thing said, and at which tick.
    notice: Option<(Sentence, u64)>,
    /// The last thing done that affects everyone, until it is taken.
    deed: Option<Deed>,
}

/// How long a notice stays.
const NOTICE_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;

impl SharedControls {
    fn say(&mut self, text: Arguments<'_>, now: u64) {
        self.notice = Some((Sentence::new(text), now));
    }

    /// Whether the player may do something. If not, they are told.
    fn permits(&mut self, deed: Option<Deed>, now: u64) -> bool {
        let refused = deed.filter(|_| self.options.guest);
        refused.inspect(|_| self.say(format_args!("{}", Deed::REFUSAL), now)).is_none()
    }
}

/// A scene's controls read the world through this, and change it only by commands.
pub(crate) struct Hand<'h, S> {
    world: &'h mut S,
    referee: &'h mut Referee,
    journal: &'h mut dyn Journal,
    pub shared: &'h mut SharedControls,
    /// The ticks so far.
    pub now: u64,
}

impl<'w, S: Limited<'w>> Hand<'_, S> {
    pub fn world(&self) -> &S {
        self.world
    }

    /// The world's challenge, once it has begun.
    #[cfg(feature = "challenges")]
    pub fn challenge(&self) -> Option<&crate::challenge::Challenge> {
        self.referee.challenge.as_deref().filter(|challenge| challenge.has_begun())
    }

    pub fn is_challenged(&self) -> bool {
        cfg_select! { feature = "challenges" => { self.challenge().is_some() } _ => { false } }
    }

    #[cfg(any(feature = "spheres", feature = "pieces"))]
    pub fn seat(&self) -> SeatId {
        self.shared.pen.seat
    }

    /// Applies and records a command, if there is one. Tells the player of a refusal or a warning.
    pub fn issue<'t>(&mut self, command: impl Into<Option<S::Command<'t>>>) {
        let Some(command) = command.into() else { return };
        // Guests need seats, and seats need a heap, so a chip spends no flash on this.
        let deed = S::deed(&command).filter(|_| cfg!(feature = "alloc"));
        if !self.shared.permits(deed, self.now) {
            return;
        }
        let allowed = if self.shared.options.limited { self.world.allow(&command) } else { Ok(()) };
        let issue = |()| self.referee.issue(self.world, &command, self.now, self.journal);
        let refusal = allowed.and_then(issue).err();
        // While its clock waits for the player, a message would stay for ever.
        if self.is_challenged() {
            self.shared.notice = None;
        }
        self.shared.deed = deed.filter(|_| refusal.is_none()).or(self.shared.deed);
        if let Some(problem) = refusal.or_else(|| self.world.take_warning()) {
            self.say(format_args!("{problem}"));
        }
    }

    /// Shows a message for a few seconds.
    pub fn say(&mut self, text: Arguments<'_>) {
        self.shared.say(text, self.now);
    }
}

macro_rules! any_controls {
    ([] $($feature:literal $name:ident $world:tt $painter:tt ($($controls:tt)*))*) => {
        #[allow(clippy::large_enum_variant, reason = "there is no heap to box a variant in")]
        enum AnyControls {
            $(#[cfg(feature = $feature)] $name($($controls)*),)*
        }

        impl AnyControls {
            fn new(scene: SceneKind) -> Self {
                match scene {
                    $(#[cfg(feature = $feature)] SceneKind::$name => Self::$name(Default::default()),)*
                }
            }

            fn is_flat(&self) -> bool {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name(_) => $($controls)*::FLAT,)*
                }
            }

            fn bindings(&self) -> &'static [Binding] {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name(_) => $($controls)*::BINDINGS,)*
                }
            }

            fn is_busy(&self) -> bool {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name(controls) => controls.is_busy(),)*
                }
            }
        }
    };
}

with_scenes!(any_controls);

/// Runs `$then` on the controls and the world of one scene, and on those of two does nothing.
macro_rules! match_pair {
    ([$pair:expr, $controls:ident, $scene:ident => $then:expr]
     $($feature:literal $name:ident $world:tt $painter:tt $any:tt)*) => {
        #[allow(unreachable_patterns, reason = "a build may have one scene")]
        match $pair {
            $(#[cfg(feature = $feature)]
            (AnyControls::$name($controls), AnyScene::$name($scene)) => $then,)*
            _ => {}
        }
    };
}

const NEXT_VIEW: Binding = Binding::new("v", "next view").hinted("view");
const NEXT_PRESET: Binding = Binding::new("n", "next preset").hinted("preset");

/// Something for a scene's controls to act on.
#[derive(Clone, Copy)]
enum Event {
    Input(Input),
    Stroke(Stroke),
    Tick,
    LetGo,
}

/// Plays one world.
pub struct Controls {
    shared: SharedControls,
    kind: SceneKind,
    rules: u32,
    scene: AnyControls,
    presets: &'static [Preset],
    preset: usize,
    #[cfg(feature = "challenges")]
    guide: challenge::Guide,
}

opaque_debug!(Controls: kind);

impl Controls {
    /// Controls for a world shown on a screen of so many pixels.
    pub fn new(world: &World<'_>, screen: Size, options: Options) -> Self {
        let (view, pen) = (View::new(world, screen), Pen::centred(world.setup().size));
        let kind = world.setup().scene;
        let shared = SharedControls { view, pen, screen, options, notice: None, deed: None };
        let presets = world.setup().presets();
        let preset = presets.iter().position(|preset| preset.name == world.preset);
        let (rules, scene) = (world.setup().rules, AnyControls::new(kind));
        let mut controls = Self {
            shared,
            kind,
            rules,
            scene,
            presets,
            preset: preset.unwrap_or(0),
            #[cfg(feature = "challenges")]
            guide: challenge::Guide::default(),
        };
        controls.frame(world);
        #[cfg(feature = "challenges")]
        controls.brief(world);
        controls
    }

    /// The same for a player who shares the world, and has a hand and a clipboard of their own.
    #[must_use]
    pub fn with_seat(mut self, seat: SeatId) -> Self {
        self.shared.pen.seat = seat;
        self
    }

    /// The seat that its commands name.
    pub fn seat(&self) -> SeatId {
        self.shared.pen.seat
    }

    /// Takes the last thing that the player has done which affects everyone.
    pub fn take_deed(&mut self) -> Option<Deed> {
        self.shared.deed.take()
    }

    /// Fits the view to a screen of another size.
    pub fn resize(&mut self, world: &World<'_>, screen: Size) {
        self.shared.screen = screen;
        self.frame(world);
    }

    /// Shows the whole world, or a preset that is much smaller than that.
    fn frame(&mut self, world: &World<'_>) {
        let (size, screen) = (world.setup().size, self.shared.screen);
        let preset = self.presets.iter().find(|preset| preset.name == world.preset);
        self.shared.view.camera = match preset.and_then(Preset::extent) {
            Some((extent, is_afloat)) if cfg!(feature = "rules-2") => {
                Camera::close_on(extent, is_afloat, size, screen)
            }
            _ => Camera::fit(size, screen),
        };
    }

    /// What they know of the player and the device.
    pub fn options(&self) -> &Options {
        &self.shared.options
    }

    /// Changes the options, as when a terminal turns out to report releases.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.shared.options
    }

    /// What to paint.
    pub fn view(&self) -> &View {
        &self.shared.view
    }

    /// Whether the player is in the middle of something, so that ticks matter even while the
    /// world is asleep.
    pub fn is_busy(&self) -> bool {
        self.shared.pen.down || self.scene.is_busy()
    }

    /// The keys and gestures, for help.
    pub fn bindings(&self) -> impl Iterator<Item = Binding> + use<> {
        let pen = if self.scene.is_flat() { pen::BINDINGS } else { &[] };
        let newer: &[Binding] = match self.kind {
            #[cfg(feature = "dungeon")]
            SceneKind::Dungeon if self.rules >= 2 => dungeon::NEWER_BINDINGS,
            _ => &[],
        };
        let guided = cfg_select! {
            feature = "challenges" => { self.guide.bindings.clone() }
            _ => { None::<[Binding; 0]> }
        };
        let own = if guided.is_some() { &[] } else { self.scene.bindings() };
        let has_presets = guided.is_none() && self.scene.is_flat() && self.presets.len() > 1;
        (guided.into_iter().flatten().chain(own.iter().chain(newer).chain(pen).copied()))
            .chain((self.kind.views().len() > 1).then_some(NEXT_VIEW))
            .chain(has_presets.then_some(NEXT_PRESET))
    }

    /// Acts on one input. The commands that it leads to go to the world and the journal.
    pub fn input(&mut self, input: Input, world: &mut World<'_>, journal: &mut dyn Journal) {
        #[cfg(feature = "challenges")]
        let Some(input) = self.guided(input, world) else { return };
        let SharedControls { options, screen, .. } = self.shared;
        let input = match input {
            Input::Key(key) if self.look(key, world) => return,
            Input::Key(key) => Input::Key(options.as_qwerty(key)),
            Input::Release(key) => Input::Release(options.as_qwerty(key)),
            other => other,
        };
        let (flat, tall_pointer) = (self.scene.is_flat(), options.tall_pointer);
        let extent = pen::Extent { world: world.setup().size, screen, tall_pointer };
        let SharedControls { view, pen, .. } = &mut self.shared;
        if flat && input == Input::Key(Key::Char('n')) {
            self.next_preset(world, journal);
        } else if flat
            && let Some(strokes) = pen.input(input, &mut view.camera, extent, world.ticks())
        {
            for stroke in strokes.into_iter().flatten() {
                self.act(Event::Stroke(stroke), world, journal);
            }
        } else {
            self.act(Event::Input(input), world, journal);
        }
        self.place_cursor(world);
    }

    /// Acts on a key if all that it changes is how the world is looked at, as in a replay.
    /// Returns whether it did.
    pub fn look(&mut self, key: Key, world: &World<'_>) -> bool {
        let SharedControls { view, pen, screen, options, .. } = &mut self.shared;
        let extent = pen::Extent {
            world: world.setup().size,
            screen: *screen,
            tall_pointer: options.tall_pointer,
        };
        match options.as_qwerty(key) {
            Key::Char('v') => view.mode = (view.mode + 1) % self.kind.views().len(),
            Key::Char(key @ ('i' | 'o' | 'w' | 'a' | 's' | 'd')) if self.scene.is_flat() => {
                view.camera = pen.moved_camera(key, view.camera, extent);
            }
            _ => return false,
        }
        true
    }

    /// Ends the stroke in progress and lets go of held keys, as before a rewind or when the focus
    /// is lost.
    pub fn lift(&mut self, world: &mut World<'_>, journal: &mut dyn Journal) {
        if let Some(stroke) = self.shared.pen.lift() {
            self.act(Event::Stroke(stroke), world, journal);
        }
        self.act(Event::LetGo, world, journal);
        self.place_cursor(world);
    }

    /// Call before every tick of live play, for held brushes and keys.
    pub fn before_tick(&mut self, world: &mut World<'_>, journal: &mut dyn Journal) {
        self.act(Event::Tick, world, journal);
        // An outline may cling to something that moves.
        self.place_cursor(world);
    }

    /// The place of the last preset among [`Setup::presets`](crate::Setup::presets).
    pub fn preset(&self) -> usize {
        self.preset
    }

    /// Replaces the world's contents with the next preset.
    pub fn next_preset(&mut self, world: &mut World<'_>, journal: &mut dyn Journal) {
        let next = if self.preset + 1 < self.presets.len() { self.preset + 1 } else { 0 };
        self.choose_preset(next, world, journal);
    }

    /// The same with the one at a place among [`Setup::presets`](crate::Setup::presets).
    pub fn choose_preset(
        &mut self,
        index: usize,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) {
        let Some(preset) = self.presets.get(index) else { return };
        if cfg!(feature = "alloc") && !self.shared.permits(Some(Deed::Preset), world.ticks()) {
            return;
        }
        self.lift(world, journal);
        (self.shared.deed, self.preset) = (Some(Deed::Preset), index);
        let loaded = world.load_preset(preset, journal);
        self.frame(world);
        match loaded {
            Ok(()) => self
                .shared
                .say(format_args!("{}: {}", preset.name(), preset.summary()), world.ticks()),
            Err(error) => self.shared.say(format_args!("{error}"), world.ticks()),
        }
    }

    /// Describes the interface.
    pub fn hud(&self, world: &World<'_>, hud: &mut dyn Hud) {
        cfg_select! {
            feature = "challenges" => {
                match world.begun_challenge() {
                    Some(challenge) => self.challenge_hud(world, challenge, hud),
                    None => self.scene_hud(world, hud),
                }
            }
            _ => { self.scene_hud(world, hud); }
        }
        if let Some((text, since)) = &self.shared.notice
            && world.ticks().wrapping_sub(*since) < NOTICE_TICKS
        {
            hud.message(format_args!("{}", text.as_str()));
        }
    }

    fn scene_hud(&self, world: &World<'_>, hud: &mut dyn Hud) {
        with_scenes!(match_pair (&self.scene, &world.scene), controls, scene => {
            controls.hud(scene, &self.shared, hud);
        });
    }

    fn act(&mut self, event: Event, world: &mut World<'_>, journal: &mut dyn Journal) {
        let (now, shared, referee) = (world.ticks(), &mut self.shared, &mut world.referee);
        with_scenes!(match_pair (&mut self.scene, &mut world.scene), controls, world => {
            let hand = &mut Hand { world, referee, journal, shared, now };
            match event {
                Event::Input(input) => controls.input(input, hand),
                Event::Stroke(stroke) => controls.stroke(stroke, hand),
                Event::Tick => controls.before_tick(hand),
                Event::LetGo => controls.let_go(),
            }
        });
    }

    fn place_cursor(&mut self, world: &World<'_>) {
        let SharedControls { view, pen, .. } = &mut self.shared;
        with_scenes!(match_pair (&self.scene, &world.scene), controls, scene => {
            view.cursor = pen.shown.then(|| Cursor { at: pen.at, outline: controls.outline(scene, pen) });
        });
    }
}
