//! `loop`: a preset that starts anew by itself, until someone changes the world.

use crate::setup::needs_rules;
use crate::text::Words;
use crate::{Error, Journal, World};

/// The next start of a preset.
#[derive(Clone, Copy, Default)]
pub(crate) struct Repeat {
    /// Its name, padded with zeros. A place in a list would depend on the build's features.
    preset: [u8; 16],
    tick: u64,
}

streamed!(Repeat: preset tick);

fn padded(name: &str) -> [u8; 16] {
    core::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0))
}

impl World<'_> {
    /// Carries out the rest of a line `loop PRESET TICKS`.
    pub(crate) fn set_repeat(
        &mut self,
        words: &mut Words<'_>,
        journal: &mut dyn Journal,
    ) -> Result<(), Error> {
        if self.setup().rules < 2 {
            return Err(needs_rules("loop", 2));
        }
        let name =
            words.choose("preset", self.setup().presets().iter(), |preset| preset.name)?.name;
        let ticks = words.integer("number of ticks", 1..=u32::MAX)?;
        words.finish()?;
        self.referee.repeat =
            Some(Repeat { preset: padded(name), tick: self.ticks() + u64::from(ticks) });
        journal.command(&format_args!("loop {name} {ticks}"));
        Ok(())
    }

    /// Call after each tick.
    #[inline]
    pub(crate) fn repeat_if_due(&mut self) {
        let now = self.ticks();
        if let Some(repeat) = self.referee.repeat.take_if(|repeat| repeat.tick <= now) {
            self.start_anew(repeat);
        }
    }

    #[inline(never)]
    fn start_anew(&mut self, repeat: Repeat) {
        #[cfg(feature = "sand")]
        let balance = self.sand().map(|sand| sand.energy().wrapping_sub(sand.ledger()));
        if let Some(preset) =
            self.setup().presets().iter().find(|it| padded(it.name) == repeat.preset)
        {
            // Of one that does not fit, as much stays as `preset` would leave.
            let _ = self.load_preset(preset, &mut ());
        }
        // Nobody has edited the world, so its energy less its ledger must not change.
        #[cfg(feature = "sand")]
        #[allow(irrefutable_let_patterns, reason = "a build may have one scene")]
        if let (Some(balance), crate::world::AnyScene::Sand(sand)) = (balance, &mut self.scene) {
            sand.set_ledger(sand.energy().wrapping_sub(balance));
        }
    }
}
