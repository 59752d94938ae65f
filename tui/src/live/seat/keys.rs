//! The front end's own keys, as the help and the hints list them.

use siltbox_core::play::Binding;

use super::Game;
use crate::live::ui::help::{COLORS, HELP, quit};

const MENU: Binding = Binding::new("m", "menu").hinted("menu");
const PAUSE: Binding = Binding::new("p", "pause; . steps one tick").hinted("pause");
const SPEED: Binding = Binding::new("+ -", "faster, slower").hinted("speed");
const HIDE: Binding = Binding::new("h", "hide the interface").hinted("hide");

const TIME: &[Binding] = &[
    PAUSE,
    Binding::new(",", "rewind while held").hinted("rewind"),
    Binding::new("u", "undo; y redoes").hinted("undo"),
    SPEED,
];

const FILES: &[Binding] = &[
    Binding::new("ctrl-s", "save, or make a PNG or GIF").hinted("save"),
    Binding::new("ctrl-o", "open a play, save or picture").hinted("open"),
    Binding::new("ctrl-z", "suspend"),
];

const PALETTE: &[Binding] =
    &[Binding::new("/", "search the palette"), Binding::new("pgup pgdn", "previous, next group")];

const DYE: Binding = Binding::new("C", "colour of the brush, or a rainbow");

const REPLAY: &[Binding] = &[
    Binding::new("space", "pause; . and , step").hinted("pause"),
    Binding::new("left right", "back, on 5 seconds").hinted("seek"),
    Binding::new("enter", "take over from here").hinted("take over"),
    SPEED,
    Binding::new("pgup pgdn", "back, on a minute"),
    Binding::new("home end", "to the start, the end"),
    Binding::new("0 to 9", "to that tenth"),
    Binding::new("mouse", "drag along the timeline"),
];

impl Game {
    /// The keys of the scene or the replay.
    fn own_keys(&self) -> Vec<Binding> {
        if self.is_replay() {
            // Of the scene's keys, those that only look. In the others, the keys that pan move.
            let zooms = self.controls.bindings().any(|key| key.keys == "i o");
            let looks = |key: &Binding| {
                key.keys == "v" || (zooms && ["i o", "w a s d"].contains(&key.keys))
            };
            return REPLAY.iter().copied().chain(self.controls.bindings().filter(looks)).collect();
        }
        let palette = if self.hud.choices.is_empty() { &[] } else { PALETTE };
        let dye = self.hud.dye.map(|_| DYE);
        self.controls.bindings().chain(dye).chain(palette.iter().copied()).collect()
    }

    fn common_keys(&self) -> Vec<Binding> {
        let time = if self.is_replay() { &[] } else { TIME };
        [time, if self.has_files { FILES } else { &[] }, &[HIDE, COLORS]].concat()
    }

    /// The keys that are on screen whatever else has to go.
    pub(super) fn ways_out(&self) -> [Binding; 3] {
        [HELP, MENU, quit(self.azerty)]
    }

    /// The most useful first: a narrow screen has room for about five.
    pub(super) fn hints(&self) -> Vec<Binding> {
        let mut keys = [self.own_keys(), self.common_keys()].concat();
        keys.retain(|key| key.hint.is_some());
        // With a pen, the mouse finds the tools. What it does not find comes before them.
        if keys.iter().any(|key| key.keys == "n") {
            keys[2..].sort_by_key(|key| !["n", "v", "p"].contains(&key.keys));
        }
        keys
    }

    pub(super) fn help(&self) -> [(&'static str, Vec<Binding>); 2] {
        let name =
            if self.is_replay() { "replay" } else { self.session.world().setup().scene.name() };
        [
            (name, self.own_keys()),
            ("everywhere", [&self.common_keys(), &self.ways_out()[1..]].concat()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use siltbox_core::play::{Controls, Options};
    use siltbox_core::{SceneKind, Setup, Size, Storage, World};

    use super::*;

    /// The front end sees a key first, so a scene's use of it would never be reached.
    #[test]
    fn no_scene_gives_another_meaning_to_a_key_of_every_scene() {
        let own = [TIME, FILES, PALETTE, &[DYE, HIDE, COLORS, HELP, MENU, quit(false)]].concat();
        let listed = own.iter().flat_map(|binding| binding.keys.split(' '));
        let taken: Vec<_> = listed.chain([".", "y", "="]).collect();
        for &scene in SceneKind::ALL {
            let size = Size::new(16, 16);
            let world = World::new(Setup::newest(scene).with_size(size), Storage::heap()).unwrap();
            for binding in Controls::new(&world, size, Options::default()).bindings() {
                let clash = binding.keys.split(' ').find(|key| taken.contains(key));
                assert_eq!(clash, None, "{} has {binding:?}", scene.name());
            }
        }
    }
}
