//! What a script needs of storage, read while the program is compiled.
//!
//! The core's reader cannot run then. This one only looks at the first words of each line, and a
//! [`Stage`](crate::Stage) refuses a script whose header the core reads otherwise.

use siltbox_core::{Passes, SceneKind, Setup, Size};

/// The commands that may bring bodies among sand.
const BODIES: [&str; 7] = ["particle", "wall", "beam", "chain", "lattice", "fit", "state"];

/// The other commands that put something into a flat world.
const THINGS: [&str; 9] =
    ["preset", "rect", "scatter", "line", "triangle", "flood", "sphere", "fill", "emitter"];

/// What the commands of a script need room for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    /// How many `element` and `reaction` lines it has.
    pub definitions: usize,
    pub has_bodies: bool,
    /// Whether they put anything into a flat world, and do not only set it up.
    pub has_things: bool,
}

impl Needs {
    pub const fn of(script: &str) -> Self {
        let (mut needs, mut words) = (
            Self { definitions: 0, has_bodies: false, has_things: false },
            Words(script.as_bytes()),
        );
        while !words.0.is_empty() {
            let verb = words.next();
            needs.definitions += is_any(verb, &["element", "reaction"]) as usize;
            needs.has_bodies |=
                is_any(verb, &BODIES) || is_any(verb, &["preset"]) && brings_bodies(words.next());
            needs.has_things |= needs.has_bodies || is_any(verb, &THINGS);
            words.end_line();
        }
        needs
    }
}

/// Whether any scene's newest preset of this name has bodies.
const fn brings_bodies(name: &[u8]) -> bool {
    let mut scenes = SceneKind::ALL;
    while let [scene, other_scenes @ ..] = scenes {
        let mut presets = Setup::newest(*scene).presets();
        while let [preset, other_presets @ ..] = presets {
            if is_any(name, &[preset.name()]) && Needs::of(preset.script()).has_bodies {
                return true;
            }
            presets = other_presets;
        }
        scenes = other_scenes;
    }
    false
}

/// What the header of a script says.
///
/// # Panics
///
/// If it names no scene of this build, or has something else for a number.
pub(crate) const fn setup_of(script: &str) -> Setup {
    let (mut scene, mut size, mut seed, mut rules) = (None, None, 0, 1);
    let (mut without, mut words) = (Passes::NONE, Words(script.as_bytes()));
    while !words.0.is_empty() {
        let verb = words.next();
        if is_any(verb, &["scene"]) {
            scene = Some(scene_named(words.next()));
        } else if is_any(verb, &["size"]) {
            size = Some(Size::new(number(words.next()) as u32, number(words.next()) as u32));
        } else if is_any(verb, &["seed"]) {
            seed = number(words.next());
        } else if is_any(verb, &["rules"]) {
            rules = number(words.next()) as u32;
        } else if is_any(verb, &["without"]) {
            while let name @ [_, ..] = words.next() {
                without = without.and(pass_named(name));
            }
        } else if !verb.is_empty() && !is_any(verb, &["siltbox", "recording"]) {
            break;
        }
        words.end_line();
    }
    let setup =
        Setup::new(scene.expect("the script has no line such as `scene sand` before its commands"));
    let setup = setup.with_seed(seed).with_rules(rules).without(without);
    match size {
        Some(size) => setup.with_size(size),
        None => setup,
    }
}

const fn scene_named(name: &[u8]) -> SceneKind {
    let mut scenes = SceneKind::ALL;
    while let [scene, rest @ ..] = scenes {
        if is_any(name, &[scene.name()]) {
            return *scene;
        }
        scenes = rest;
    }
    panic!("the script's scene is misspelt, or its feature is not turned on");
}

const fn pass_named(name: &[u8]) -> Passes {
    match () {
        () if is_any(name, &["flow"]) => Passes::FLOW,
        () if is_any(name, &["air"]) => Passes::AIR,
        () if is_any(name, &["pieces"]) => Passes::PIECES,
        () => panic!("the script's `without` takes only flow, air and pieces"),
    }
}

const fn number(word: &[u8]) -> u64 {
    let Ok(text) = str::from_utf8(word) else { unreachable!() };
    match u64::from_str_radix(text, 10) {
        Ok(number) => number,
        Err(_) => {
            panic!("the script's `size`, `seed` and `rules` take whole numbers in plain digits")
        }
    }
}

const fn is_any(word: &[u8], mut names: &[&str]) -> bool {
    while let [name, rest @ ..] = names {
        if word.len() == name.len() && word.eq_ignore_ascii_case(name.as_bytes()) {
            return true;
        }
        names = rest;
    }
    false
}

/// What is left of a script.
struct Words<'t>(&'t [u8]);

impl<'t> Words<'t> {
    /// The next word of this line, or nothing. Commas, quotes and all that is not ASCII part words.
    const fn next(&mut self) -> &'t [u8] {
        while let [b' ' | b'\t' | b'\r' | 0 | b',' | b'"' | 0x80.., rest @ ..] = self.0 {
            self.0 = rest;
        }
        let all = self.0;
        while let [b'!' | b'$'..=b'+' | b'-'..=b'~', rest @ ..] = self.0 {
            self.0 = rest;
        }
        all.split_at(all.len() - self.0.len()).0
    }

    const fn end_line(&mut self) {
        while let [byte, rest @ ..] = self.0 {
            self.0 = rest;
            if *byte == b'\n' {
                break;
            }
        }
    }
}
