//! How a stage comes by its first world, and by each later one.

use core::fmt::Write;

use siltbox_core::play::{Controls, Options};
use siltbox_core::replay::{Player, Text};
use siltbox_core::{Error, ErrorKind, Storage, World};

use super::{Finger, Stage};
use crate::idle::Idle;
use crate::outline::Needs;
use crate::pace::Pace;
use crate::pad::Pad;
use crate::palette::{Kind, Palette};
use crate::show::Content;
use crate::status::Status;
use crate::tape::Tape;
use crate::tilt_filter::TiltFilter;
use crate::{Screen, Show};

impl<'a> Stage<'a> {
    /// It and its steps are not inlined, so that a chip's stack holds the copies of the world that
    /// each makes only while that one runs.
    #[inline(never)]
    pub(super) fn open(
        show: &Show<'a>,
        words: &'a mut [u64],
        out: Option<&'a mut dyn Write>,
    ) -> Result<Self, Error> {
        let mut script = match show.content {
            Content::Script(script) => Some(Player::new(script)?),
            _ => None,
        };
        if script.as_ref().is_some_and(|script| *script.setup() != show.setup) {
            let message = format_args!("a constant show needs a header in plain words and digits");
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        let ([storage, painter], own) = show.share(words)?;
        let has_state = script.as_ref().is_some_and(Player::has_state);
        let mut started = match &mut script {
            Some(script) => script.start(storage),
            None => World::new(show.setup, storage),
        };
        let world = started.as_mut().map_err(|error| error.clone())?;
        let mut tape = Tape::new(out, world, has_state);
        let start = Start::new(show, world, &mut tape)?;
        Self::assemble(show, (started, start), script, tape, (painter, own))
    }

    #[inline(never)]
    fn assemble(
        show: &Show<'a>,
        (world, start): (Result<World<'a>, Error>, Start),
        script: Option<Player<Text<'a>>>,
        tape: Tape<'a>,
        (painter, own): (Storage<'a>, &'a mut [u64]),
    ) -> Result<Self, Error> {
        let (world, mut options) = (world?, Options::default());
        (options.releases, options.autopilot) = (true, script.is_none());
        let kind = match show.content {
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            Content::Hourglass(..) => Kind::Hourglass,
            _ if show.is_flat() => Kind::Entries,
            _ => Kind::Buttons,
        };
        Ok(Self {
            show: *show,
            screen: Screen::in_storage(&show.setup, show.layout, painter, own)?.with_lettering(),
            controls: Controls::new(&world, show.layout.picture(), options),
            world,
            tape,
            script,
            pad: Pad::new(),
            tilt_filter: TiltFilter::default(),
            pace: Pace::new(show.rate),
            status: Status::default(),
            palette: Palette::new(show.layout.keys(), kind),
            finger: Finger::Unknown,
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            hourglass: start.hourglass,
            idle: Idle::new(show, start.is_own),
            turns: if start.is_own { 1 } else { show.preset_count() },
        })
    }

    /// A toy has no presets. It starts again, and its show is over.
    pub(super) fn next_preset(&mut self) {
        match self.show.content {
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            Content::Toy(_) | Content::Hourglass(..) => {
                // It has been built once, so it can be again.
                let start = Start::new(&self.show, &mut self.world, &mut self.tape);
                self.hourglass = start.ok().and_then(|start| start.hourglass);
                (self.idle, self.turns) = (Idle::new(&self.show, true), 0);
            }
            _ => {
                let next = (self.controls.preset() + 1) % self.show.preset_count();
                self.controls.choose_preset(next, &mut self.world, &mut self.tape);
                self.idle.start_preset();
            }
        }
        // A preset sets gravity, so the next reading is news.
        self.tilt_filter = TiltFilter::default();
        self.end_script();
    }

    pub(super) fn end_script(&mut self) {
        self.script = None;
        self.palette.is_stale = true;
        self.status.outdate();
        self.mend_rim();
    }

    /// A script's hashes are its own, so its world is made round only once it has ended.
    pub(super) fn mend_rim(&mut self) {
        #[cfg(feature = "sand")]
        if self.show.layout.round && self.script.is_none() && self.millis_left().is_none() {
            crate::rim::mend(&self.show.layout, &mut self.world, &mut self.tape);
        }
    }
}

/// The frames a second that any board is taken to reach in an hourglass.
#[cfg(all(feature = "sand", feature = "rules-2"))]
const SUREST_RATE: u32 = 30;

/// What the first commands of a show have made.
struct Start {
    /// Whether its world is no preset.
    is_own: bool,
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    hourglass: Option<super::Hourglass>,
}

impl Start {
    #[inline(never)]
    fn new(show: &Show<'_>, world: &mut World<'_>, tape: &mut Tape<'_>) -> Result<Self, Error> {
        let (commands, is_own) = match show.content {
            Content::Script(_) => ("", true),
            Content::Presets(commands) => (commands, false),
            Content::Opening(commands) => {
                (commands, show.is_flat() && Needs::of(commands).has_things)
            }
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            Content::Toy(commands) => (commands, true),
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            Content::Hourglass(glass, seconds) => {
                // A slow chip gives a tick to each frame, and a grain crosses in a frame at most.
                let rate = show.rate.min(SUREST_RATE);
                let hourglass = super::Hourglass::new(glass, seconds, rate, world, tape)?;
                return Ok(Self { is_own: true, hourglass: Some(hourglass) });
            }
        };
        for line in commands.lines() {
            world.execute(line, tape)?;
        }
        // The sand's storage may have no room for bodies.
        let presets = show.setup.presets();
        let first = presets.iter().find(|it| !Needs::of(it.script()).has_bodies);
        if let Some(first) =
            first.filter(|_| show.is_flat()).or(presets.first()).filter(|_| !is_own)
        {
            world.load_preset(first, tape)?;
        }
        #[cfg(feature = "sand")]
        if show.layout.round && !matches!(show.content, Content::Script(_)) {
            crate::rim::mend(&show.layout, world, tape);
        }
        Ok(Self {
            is_own,
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            hourglass: None,
        })
    }
}
