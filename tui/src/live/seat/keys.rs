//! The front end's own keys, as the help and the hints list them.

use siltbox_core::play::Binding;

use super::{Seat, contest};
use crate::live::gallery::Gallery;
use crate::live::room::{ORDERS, Room};
use crate::live::ui::help::{COLORS, HELP, quit};

const MENU: Binding = Binding::new("m", "menu").hinted("menu");
const LOBBY: Binding = Binding::new("m", "back to the lobby").hinted("lobby");
const LIST: Binding = Binding::new("m", "all challenges").hinted("list");
const GALLERY: Binding = Binding::new("n", "the gallery of ready-made worlds").hinted("gallery");
const TALK: Binding = Binding::new("T", "say something, or give an order");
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

impl Seat {
    /// The keys of the scene or the replay.
    fn own_keys(&self, room: &Room) -> Vec<Binding> {
        let controls = &room.player(self.place.seat).controls;
        if room.watched_by(self.place.seat).is_some() {
            return controls.bindings().filter(|key| key.keys == "v").collect();
        } else if room.is_replay() {
            // Of the scene's keys, those that only look. In the others, the keys that pan move.
            let zooms = controls.bindings().any(|key| key.keys == "i o");
            let looks = |key: &Binding| {
                key.keys == "v" || (zooms && ["i o", "w a s d"].contains(&key.keys))
            };
            return REPLAY.iter().copied().chain(controls.bindings().filter(looks)).collect();
        }
        let palette = if self.hud.choices.is_empty() { &[] } else { PALETTE };
        let dye = self.hud.dye.map(|_| DYE);
        let mut keys: Vec<_> = controls.bindings().filter(|key| key.keys != GALLERY.keys).collect();
        let later = keys.iter().position(|key| key.keys == "mouse").unwrap_or(keys.len());
        keys.splice(later..later, contest::keys(room));
        keys.extend(self.has_gallery(room).then_some(GALLERY).into_iter().chain(dye));
        [&keys, palette].concat()
    }

    /// Whether the player may replace the world's contents, and there is a choice.
    pub(super) fn has_gallery(&self, room: &Room) -> bool {
        let world = room.session.world();
        let is_free = !room.is_replay() && world.challenge().is_none();
        is_free && Gallery::suits(world.setup()) && room.player(self.place.seat).is_owner()
    }

    fn common_keys(&self, room: &Room) -> Vec<Binding> {
        let time =
            if room.is_replay() || !room.player(self.place.seat).is_owner() { &[] } else { TIME };
        [time, if self.has_files { FILES } else { &[] }, &[HIDE, COLORS]].concat()
    }

    /// The keys that are on screen whatever else has to go.
    pub(super) fn ways_out(&self, room: &Room) -> [Binding; 3] {
        let local = if room.session.world().challenge().is_some() { LIST } else { MENU };
        [HELP, if self.is_shared() { LOBBY } else { local }, quit(self.azerty)]
    }

    /// The most useful first: a narrow screen has room for about five.
    pub(super) fn hints(&self, room: &Room) -> Vec<Binding> {
        let mut keys = [self.own_keys(room), self.common_keys(room)].concat();
        keys.retain(|key| key.hint.is_some());
        keys.retain(|key| room.player(self.place.seat).is_owner() || key.keys != "c");
        // With a pen, the mouse finds the tools. What it does not find comes before them.
        if room.session.original().is_some() {
            keys.retain(|key| *key != PAUSE);
            keys.sort_by_key(|key| key.keys == "v");
        } else if keys.iter().any(|key| key.keys == "space" && key.hint == Some("pen")) {
            keys[1..].sort_by_key(|key| !["n", "tab", "v", "p"].contains(&key.keys));
        }
        keys
    }

    pub(super) fn help(&self, room: &Room) -> [(&'static str, Vec<Binding>); 2] {
        let name =
            if room.is_replay() { "replay" } else { room.session.world().setup().scene.name() };
        let orders = if room.player(self.place.seat).is_owner() { &ORDERS[..] } else { &[] };
        let (heading, talk) = match self.is_shared() {
            true => ("in a room", [&[TALK], orders].concat()),
            false => ("everywhere", Vec::new()),
        };
        [
            (name, self.own_keys(room)),
            (heading, [&talk, &self.common_keys(room), &self.ways_out(room)[1..]].concat()),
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
        let own =
            [TIME, FILES, PALETTE, &[TALK, DYE, HIDE, COLORS, HELP, MENU, quit(false)]].concat();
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
