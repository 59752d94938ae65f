//! The menu, the palette, the pen and the clock, each checked by the recording that it leaves.

use siltbox_core::SceneKind;
use siltbox_tests::{Folder, binary};

use crate::player::{Player, blank, cells, outcome};

#[test]
fn a_fast_stroke_of_the_mouse_is_unbroken_and_its_recording_verifies() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("/steel\r").drag((5, 10), (70, 10)).catch_up().quit();
    player.assert_restored();
    let steel = cells(&outcome(&folder, "play.silt"), "steel");
    assert!((5..=70).all(|x| steel.contains(&(x, 20))), "{steel:?}");
}

#[test]
fn boxes_of_the_mouse_touch_each_other_and_the_floor() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("/steel\rx").drag((5, 12), (5, 10)).drag((5, 13), (5, 13)).drag((5, 14), (5, 19));
    player.drag((9, 10), (9, 11)).press("/air\rx").drag((9, 10), (9, 11)).catch_up().quit();
    let column: Vec<_> = (20..40).map(|y| (5, y)).collect();
    assert_eq!(cells(&outcome(&folder, "play.silt"), "steel"), column);
}

#[test]
fn the_palette_works_by_mouse_alone_and_by_keyboard_alone() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.click("search").see("Palette").click(" stone ").see_no("Palette").drag((10, 5), (10, 5));
    player.press("/stee").see("› stee").press("\r").see_no("Palette");
    player.press(&"\x1b[C".repeat(30)).press("\r").catch_up().quit();
    let dump = outcome(&folder, "play.silt");
    assert!(cells(&dump, "stone").contains(&(10, 10)));
    assert!(cells(&dump, "steel").iter().any(|&(x, y)| x >= 40 && y == 10));
}

#[test]
fn every_scene_opens_from_the_menu_has_help_and_leaves_a_recording() {
    for (number, scene) in (1..).zip(SceneKind::ALL) {
        let folder = Folder::default();
        let mut player = Player::start(&folder, "--record play.silt");
        player.press(&number.to_string()).see("m menu").press(" \x1b[A\t\rv").catch_up();
        player.press("m").see(&format!("Resume {}", scene.name())).press("q");
        assert_eq!(player.end(), 0);
        assert_eq!(outcome(&folder, "play.silt")["scene"], scene.name());
    }
}

#[test]
fn a_paused_game_sends_nothing_and_steps_one_tick_at_a_time() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "sand");
    player.press("p").see("paused").until("fell silent", |player| {
        let sent = player.output.len();
        player.watch(400).output.len() == sent
    });
    player.press("\x13before\r").see("saved before").press("...\x13after\r").see("saved after");
    player.quit();
    let tick = |snapshot| {
        folder.siltbox(&format!("run {snapshot} --dump dump.json")).assert().success();
        serde_json::from_str::<serde_json::Value>(&folder.read("dump.json")).unwrap()["tick"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(tick("after"), tick("before") + 3);
}

#[test]
fn flags_work_before_the_scene_as_after_it() {
    let folder = Folder::default();
    Player::start(&folder, "--seed 7 --record play.silt sand --size 33x21").quit();
    let recording = folder.read("play.silt");
    assert!(
        recording.contains("\nseed 7\n") && recording.contains("\nsize 33 21\n"),
        "{recording}"
    );
}

#[test]
fn a_preset_opens_the_scene_that_has_it() {
    Player::start(&Folder::default(), "--preset cloth").see(" workshop ").quit();
}

#[test]
fn a_picture_becomes_sand_or_colours_spheres() {
    let folder = Folder::default();
    folder.write("blue.ppm", "P3 1 1 255 0 0 255");
    for (scene, line) in [("sand", "\nrect "), ("spheres", "0000ff0000ff")] {
        let flags = format!("--picture blue.ppm --size 12x12 --record {scene}.silt");
        Player::start(&folder, &format!("{scene} {flags}")).quit();
        let recording = folder.read(&format!("{scene}.silt"));
        assert!(recording.contains(line), "{recording}");
    }
}

#[test]
fn a_file_of_another_scene_is_refused_before_the_recording_is_touched() {
    let (folder, words) = (blank(), "ocean --open blank.silt --record old.silt --force");
    folder.write("old.silt", "precious");
    let mut player = Player::spawn(&folder, &binary("siltbox"), words, (80, 24));
    assert_eq!(player.see("holds the scene sand").end(), 2);
    assert_eq!(folder.read("old.silt"), "precious");
}

#[test]
fn the_help_gives_each_group_of_keys_a_column_if_they_fit() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "dungeon");
    let help = player.press("?").see("suspend").see("step sideways").screen().contents();
    assert!(
        help.lines().any(|row| row.contains("dungeon") && row.contains("everywhere")),
        "{help}"
    );
    player.quit();
}

#[test]
fn on_azerty_q_does_not_quit() {
    let folder = Folder::default();
    Player::start(&folder, "ocean --keys azerty").see("ctrl-c quit").press("q").catch_up().quit();
}

#[test]
fn flags_that_cannot_be_honoured_are_refused_with_the_reason() {
    let folder = blank();
    for (arguments, reason) in [
        ("sand", "ssh -t"),
        ("replay blank.silt", "siltbox run"),
        ("sand --size 0x4", "160x90"),
        ("sand --open blank.silt --seed 1", "its own seed"),
        ("sand --open blank.silt --preset x", "leave one out"),
        ("workshop --picture a.png", "spheres or sand"),
        ("sand --record blank.silt", "--force"),
        ("sand --save blank.silt", "--force"),
        ("sand --save missing/a.snap", "cannot write"),
    ] {
        let assert = folder.siltbox(arguments).assert().code(2);
        let message = String::from_utf8_lossy(&assert.get_output().stderr);
        assert!(message.contains(reason), "{arguments}: {message}");
    }
}

#[test]
fn the_status_line_names_the_workshop_s_tool_and_says_how_a_cart_drives() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "workshop");
    player.see("tool build").press("pc\t\t\t\t\t").see("tool beam");
    player.press("\r\t\r").see("tool wheel").see("drive stop").press("l").see("drive forward");
}
