//! Going back to a world: from the menu, from the list, and in a later run.

use siltbox_tests::Folder;

use crate::player::{Player, blank, cells, outcome};

/// Which of the dots at these columns a saved world has.
pub fn dots<const N: usize>(folder: &Folder, file: &str, columns: [usize; N]) -> [bool; N] {
    folder.siltbox(&format!("run {file} --dump dump.json")).assert().success();
    let steel = cells(&serde_json::from_str(&folder.read("dump.json")).unwrap(), "steel");
    columns.map(|x| steel.contains(&(x, 10)))
}

#[test]
fn a_scene_goes_on_where_it_was_left_with_its_tool_its_undo_and_its_files() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt --save a.snap");
    player.press("/steel\r").drag((10, 5), (10, 5)).drag((40, 5), (40, 5));
    player.press("m").see("Resume sand").see("saved a.snap");
    assert!(cells(&outcome(&folder, "play.silt"), "steel").contains(&(40, 10)));
    player.press("5").see(" ocean ").see("m menu").press("m").see("Resume ocean");
    player.press("1u").see("undone").drag((70, 5), (70, 5)).catch_up().quit();
    outcome(&folder, "play.silt");
    for file in ["play.silt", "a.snap"] {
        assert_eq!(dots(&folder, file, [10, 40, 70]), [true, false, true], "{file}");
    }
}

#[test]
fn each_scene_goes_on_in_a_later_run_and_a_new_world_leaves_the_old_one_in_the_list() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt");
    player.press("/steel\r").drag((10, 5), (10, 5)).catch_up().quit();
    Player::start(&folder, "ocean").quit();

    let mut player = Player::start(&folder, "");
    player.see("Recent").see("just now").see("Resume ocean");
    player.press("1").see("m menu").press("\x13old.snap\r").see("saved old.snap");
    player.press("m").click("New world").see("m menu").press("\x13new.snap\r").see("saved new");
    // The latest play of sand but for the present one.
    player.press("m\r\x0fsand").see("› sand").press("\r").see_no("Open");
    player.press("\x13back.snap\r").see("saved back.snap").quit();
    let drawn = ["old.snap", "new.snap", "back.snap"].map(|file| dots(&folder, file, [10])[0]);
    assert_eq!(drawn, [true, false, true]);
}

#[test]
fn a_seed_on_the_command_line_asks_for_a_new_world() {
    let folder = Folder::default();
    Player::start(&folder, "sand --seed 1").quit();
    Player::start(&folder, "--seed 2 --record play.silt").press("\r").see("m menu").quit();
    assert!(folder.read("play.silt").contains("\nseed 2\n"));
}

#[test]
fn the_list_shows_a_save_from_another_folder_with_its_age_and_its_picture() {
    let folder = Folder::default();
    folder.write("far/.keep", "");
    folder.write("lava.silt", "siltbox 1\nscene sand\nsize 80 40\nrect lava 0 0 80 40");
    let mut player = Player::start(&folder, "--open lava.silt");
    player.press("\x13far/hot.snap\r").see("saved far/hot.snap").quit();
    let three_hours_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(11_000);
    std::fs::File::open(folder.path("far/hot.snap"))
        .unwrap()
        .set_modified(three_hours_ago)
        .unwrap();

    let shows_lava = |player: &mut Player| {
        let is_hot = |color| matches!(color, vt100::Color::Rgb(200.., _, ..120));
        let mut places = (6..18).flat_map(|y| (4..16).map(move |x| (y, x)));
        let cell = |(y, x)| player.screen().cell(y, x).unwrap().clone();
        places.by_ref().map(cell).filter(|cell| is_hot(cell.fgcolor())).count() > 30
    };
    let mut player = Player::start(&folder, "workshop --color truecolor");
    player.press("\x0fhot").see("› hot").see("3 hours ago").until("saw its picture", shows_lava);
    // A script that was never saved from play gets a picture too.
    player.press("\x15none").see("nothing here").press("\x15lava").see("› lava");
    player.until("saw the script's picture", shows_lava);
    player.press("\x15hot").see("› hot").click(" hot.snap ").see_no("Open").see(" sand ").quit();
}

#[test]
fn the_list_fits_any_screen_and_shows_a_name_as_text() {
    let folder = blank();
    folder.write("\x1b[31m漢字\n.silt", "no script");
    let mut player = Player::start(&folder, "");
    player.see("Recent").press("o").see("漢字");
    for overlay in ["", "\x15blank.silt\r\x13"] {
        player.press(overlay);
        for (columns, rows) in [(2, 2), (5, 3), (19, 7), (40, 9), (250, 70), (80, 24)] {
            player.resize(columns, rows).watch(60);
        }
    }
    assert!(!player.output.windows(5).any(|bytes| bytes == b"\x1b[31m"));
    player.see("Save as").quit();
}

#[test]
fn a_kiosk_keeps_a_world_while_its_visitor_is_in_the_menu_and_says_that_saving_is_off() {
    let mut player = Player::start(&Folder::default(), "--kiosk sand");
    player.drag((10, 5), (10, 5)).press("m").see("Resume sand").press("\ru").see("undone");
    player.press("\x13").see("saving is off").press("\x0f").see("opening files is off").quit();
}
