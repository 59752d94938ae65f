//! No script and no state makes the core panic, at once or in the ticks and pictures that follow.
//!
//! The inputs are the files of `tests/replays` and the challenges, spoilt at random from a fixed seed.
//! `PROPTEST_CASES` asks for more of them.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use siltbox_core::challenge::BUILT_IN;
use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::replay::{Player, Recorder};
use siltbox_core::{Machine, Rgb, Setup, Size, Step, Storage, World};

use super::replays::{names, text};

/// Values at the edges of every type and limit, and things that are no values.
#[rustfmt::skip]
const ODD: &[&str] = &[
    "", "0", "-0", "1", "-1", "0.000000001", "0.001", "0,5", "255", "256", "-273.15", "8192",
    "32767", "-32768", "65536", "2147483647", "-2147483648", "4294967296", "9223372036",
    "-9223372036", "1e9", "1e99", "100%", "-100%", "9000000000%", "50%+", "nan", "\"", "\"\"", "#",
    "é", "\u{0}", "\u{1b}[2J", "1*4294967295", "ffffff", "temp", "velocity", "end", "state",
];

/// Plays a few ticks of each `tick` line, and goes on past the lines that are refused.
fn survive(script: &str) {
    let Ok(mut player) = Player::new(script) else { return };
    // A world may be large, and that takes only time.
    if player.setup().size.area() > 1 << 16 {
        return;
    }
    let Ok(mut world) = player.start(Storage::heap()) else { return };
    for line in script.lines() {
        match world.execute(line, &mut ()) {
            Ok(Step::Ticks(ticks)) => (0..ticks.min(3)).for_each(|_| world.tick(&Machine::SERIAL)),
            Err(error) => assert!(!error.message().contains(char::is_control)),
            Ok(_) => {}
        }
    }
    goes_on(world);
}

/// Ticks it, paints it in every view, and loads what it saves.
fn goes_on(mut world: World<'_>) {
    (0..3).for_each(|_| world.tick(&Machine::SERIAL));
    let size = Size::new(24, 16);
    let mut painter = Painter::new(world.setup(), Frame::new(size), Storage::heap()).unwrap();
    let mut view = View::new(&world, size);
    for mode in 0..world.setup().scene.views().len() {
        view.mode = mode;
        painter.prepare(&world, &view).unwrap();
        painter.paint(&world, &view, 0, &mut vec![Rgb::BLACK; size.area()]);
    }
    assert_eq!(load(world.setup(), &state(&world)).unwrap().hash(), world.hash());
}

fn state(world: &World<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut |piece| bytes.extend_from_slice(piece));
    bytes
}

fn load(setup: &Setup, mut bytes: &[u8]) -> Result<World<'static>, siltbox_core::Error> {
    let mut read = |piece: &mut [u8]| std::io::Read::read_exact(&mut bytes, piece).is_ok();
    World::load(*setup, Storage::heap(), &mut read)
}

/// The recording of each scene and version, and each challenge once it has begun.
static SCRIPTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let challenges = BUILT_IN.iter().map(|it| format!("{}begin\ntick 5\n", it.script()));
    names().map(|(_, name)| text("", &name)).chain(challenges.step_by(3)).collect()
});

/// The setup and the state at the end of each, and for the sand also at ticks on the way.
static STATES: LazyLock<Vec<(Setup, Vec<u8>)>> = LazyLock::new(|| {
    let mut states = Vec::new();
    for script in &*SCRIPTS {
        let mut player = Player::new(script).unwrap();
        let mut world = player.start(Storage::heap()).unwrap();
        while player.tick(&mut world, &Machine::SERIAL, &mut ()).unwrap() {
            if world.sand().is_some() && world.ticks() % 100 == 20 {
                states.push((*world.setup(), state(&world)));
            }
        }
        states.push((*world.setup(), state(&world)));
    }
    states
});

fn spoil(script: &str, changes: &[(Index, &str)]) -> String {
    let mut words: Vec<_> = script.split_inclusive([' ', '\n']).map(String::from).collect();
    for (index, odd) in changes {
        let word = index.get_mut(&mut words);
        word.replace_range(..word.len() - 1, odd);
    }
    words.concat()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases.max(400),
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_odd_word_in_a_script_causes_a_panic(
        script: Index,
        changes in prop::collection::vec((any::<Index>(), select(ODD)), 1..30),
    ) {
        survive(&spoil(&SCRIPTS[script.index(SCRIPTS.len())], &changes));
    }

    #[test]
    fn no_odd_word_in_a_recorded_state_causes_a_panic(
        saved: Index,
        change in (any::<Index>(), select(ODD)),
    ) {
        let (setup, bytes) = saved.get(&STATES);
        survive(&spoil(Recorder::from_state(String::new(), &load(setup, bytes).unwrap()).get_ref(), &[change]));
    }

    #[test]
    fn no_odd_byte_in_a_state_causes_a_panic(
        saved: Index,
        changes in prop::collection::vec((any::<Index>(), select(&[0, 1, 0x7f, 0x80, 0xff][..])), 1..4),
        part in 0..3,
    ) {
        let (setup, mut bytes) = saved.get(&STATES).clone();
        // Settings, counts and parts come before the cells and after them, and would seldom be hit.
        let length = bytes.len();
        let reach = [0..length.min(100), length.saturating_sub(2000)..length, 0..length];
        let part = &mut bytes[reach[part as usize].clone()];
        changes.into_iter().for_each(|(index, byte)| *index.get_mut(part) = byte);
        load(&setup, &bytes).into_iter().for_each(goes_on);
    }
}
