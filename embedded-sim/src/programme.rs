//! The round of shows that a board plays. Firmware and the simulator share it, so they agree.

#[cfg(all(feature = "sand", feature = "rules-2"))]
use siltbox_core::play::Glass;
use siltbox_core::{Error, SceneKind};

use crate::{Layout, Show};

/// The seconds that a show waits before it gives way to the next.
const TURN: u32 = 20;

/// On LEDs with fewer rows or columns, presets and the scenes with depth are not to be made out.
const FEWEST_LEDS: u32 = 32;

/// The toys of this build.
const TOYS: &[&str] = &[
    #[cfg(feature = "flow")]
    "water",
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    "grains",
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    "hourglass",
];

/// Scripts, and then the scenes and the toys. LEDs have the toys before the scenes.
///
/// Each show gives way to the next by itself, but for the last script and a toy that comes first.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Programme<'t> {
    /// The panel.
    pub layout: Layout,
    /// The user's own worlds.
    pub scripts: &'t [&'t str],
    /// The scene or the toy that follows them: one of [`names`](Self::names).
    pub start: Option<&'t str>,
    /// How long the hourglass takes, in seconds.
    pub timer: u32,
    /// The shape of the hourglass, unless the panel is to choose. Diamonds have room for nothing else.
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    pub glass: Option<Glass>,
    /// For [`Show::with_idle_seconds`], in every show.
    pub idle_seconds: Option<Option<u32>>,
    /// For [`Show::with_ticks_per_second`], in every show.
    pub ticks_per_second: Option<u32>,
    /// The newest rules that the scenes are played under. The toys need 2.
    pub rules: u32,
}

impl<'t> Programme<'t> {
    /// All that this build has, with an hourglass of three minutes.
    pub const fn new(layout: Layout) -> Self {
        Self {
            layout,
            scripts: &[],
            start: None,
            timer: 180,
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            glass: None,
            idle_seconds: None,
            ticks_per_second: None,
            rules: u32::MAX,
        }
    }

    /// The scenes and the toys of this build.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        SceneKind::ALL.iter().map(|scene| scene.name()).chain(TOYS.iter().copied())
    }

    /// One round, with the name of each show. A script has none.
    pub fn shows(&self) -> impl Iterator<Item = (Option<&'static str>, Result<Show<'t>, Error>)> {
        let scripts = (1..).zip(self.scripts).map(|(number, script)| {
            let stays = number == self.scripts.len();
            (None, Show::script(script, self.layout).map(|show| self.set(show, stays)))
        });
        let (room, leds) = (self.layout.upright(), self.layout.leds);
        let is_tiny = leds && room.width.min(room.height) < FEWEST_LEDS;
        let names = Self::names().filter(move |&name| match TOYS.contains(&name) {
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            _ if self.glass == Some(Glass::Diamonds) => name == "hourglass",
            _ if Some(name) == self.start => true,
            true => self.rules >= 2,
            false => !is_tiny || name == "spheres" || TOYS.is_empty() || self.rules < 2,
        });
        let start = self.start.or(TOYS.first().copied().filter(|_| leds));
        let first = names.clone().position(|name| Some(name) == start).unwrap_or(0);
        let names = names.clone().skip(first).chain(names.take(first));
        scripts.chain(
            (0..).zip(names).map(|(number, name)| (Some(name), self.named(name, number == 0))),
        )
    }

    fn named(&self, name: &str, _is_first: bool) -> Result<Show<'t>, Error> {
        let layout = self.layout;
        Ok(match name {
            #[cfg(feature = "flow")]
            "water" => self.set(Show::water(layout), _is_first),
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            "grains" => self.set(Show::grains(layout), _is_first),
            #[cfg(all(feature = "sand", feature = "rules-2"))]
            "hourglass" => {
                let own = self.glass.map(|glass| Show::hourglass_of(glass, layout, self.timer));
                self.set(own.unwrap_or(Show::hourglass(layout, self.timer)), _is_first)
            }
            _ => {
                let scene: SceneKind = name.parse()?;
                self.set(
                    Show::new(scene, layout).with_rules(scene.newest_rules().min(self.rules)),
                    true,
                )
            }
        })
    }

    /// `is_usual` leaves it to the show how long its worlds stay.
    fn set(&self, show: Show<'t>, is_usual: bool) -> Show<'t> {
        let idle = self.idle_seconds.or((!is_usual).then_some(Some(TURN)));
        let show = idle.map_or(show, |seconds| show.with_idle_seconds(seconds));
        self.ticks_per_second.map_or(show, |ticks| show.with_ticks_per_second(ticks))
    }
}
