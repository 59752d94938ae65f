//! No script and no state makes the core panic, at once or in the ticks and pictures that follow.
//!
//! The inputs are the files of `tests/replays`, spoilt at random from a fixed seed.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::replay::{Player, Recorder};
use siltbox_core::{Machine, Rgb, SceneKind, Size, Step, Storage, World};

use super::replays::text;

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
    assert_eq!(load(&world, &state(&world)).unwrap().hash(), world.hash());
}

fn state(world: &World<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut |piece| bytes.extend_from_slice(piece));
    bytes
}

fn load(like: &World<'_>, mut bytes: &[u8]) -> Result<World<'static>, siltbox_core::Error> {
    let mut read = |piece: &mut [u8]| std::io::Read::read_exact(&mut bytes, piece).is_ok();
    World::load(*like.setup(), Storage::heap(), &mut read)
}

/// The last state of a scene's recording.
fn saved(scene: SceneKind) -> World<'static> {
    let recording = std::fs::read_to_string(
        siltbox_tests::root()
            .join(format!("tests/replays/snapshots/{}-recorded.silt", scene.name())),
    );
    Player::new(&recording.unwrap()).unwrap().start(Storage::heap()).unwrap()
}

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
        cases: 400,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_odd_word_in_a_script_causes_a_panic(
        scene in select(SceneKind::ALL),
        changes in prop::collection::vec((any::<Index>(), select(ODD)), 1..30),
    ) {
        survive(&spoil(&text("", scene.name()), &changes));
    }

    #[test]
    fn no_odd_word_in_a_recorded_state_causes_a_panic(
        scene in select(SceneKind::ALL),
        change in (any::<Index>(), select(ODD)),
    ) {
        survive(&spoil(Recorder::from_state(String::new(), &saved(scene)).get_ref(), &[change]));
    }

    #[test]
    fn no_odd_byte_in_a_state_causes_a_panic(
        scene in select(SceneKind::ALL),
        changes in prop::collection::vec((any::<Index>(), select(&[0, 1, 0x7f, 0x80, 0xff][..])), 1..4),
        near_the_start: bool,
    ) {
        let world = saved(scene);
        let mut bytes = state(&world);
        // The settings and the counts come first, and would seldom be hit.
        let reach = if near_the_start { bytes.len().min(100) } else { bytes.len() };
        changes.into_iter().for_each(|(index, byte)| bytes[index.index(reach)] = byte);
        load(&world, &bytes).into_iter().for_each(goes_on);
    }
}
