//! A file of elements that is edited during play, and the brush's colour.

use siltbox_tests::Folder;

use crate::player::{Player, cells, outcome};

fn with_blank_world() -> Folder {
    let folder = Folder::default();
    folder.write("blank.silt", "siltbox 1\nscene sand\nrules 2\nsize 80 40\n");
    folder
}

#[test]
fn a_saved_pack_takes_effect_and_a_mistake_shows_its_line_while_the_last_good_one_stays() {
    let folder = with_blank_world();
    folder.write("p.silt", "element goo solid anchor about \"Sticks\"\nelement spare gas");
    let mut player =
        Player::start(&folder, "--open blank.silt --elements p.silt --record play.silt");
    player.press("/goo").see("Sticks").press("\r").drag((20, 3), (40, 3)).catch_up();

    folder.write("p.silt", "element goo powder\n\nreaction goo snad gives air air");
    player
        .see("p.silt:3: unknown element `snad`")
        .see("stays")
        .press("/spar")
        .see("spare  An element");
    player.press("\x1b").see_no("Palette");
    folder.write("p.silt", "element goo powder about \"Falls\"");
    player.see("read anew").see_no("snad").press("/goo").see("Falls").press("\r").watch(900);

    // What has cells stays, and a rewind does not bring the old version back.
    folder.write("p.silt", "element slime liquid about \"Oozes\"");
    player.press("/slim").see("Oozes").press("\r").press("p").see("paused").press(&",".repeat(20));
    player.catch_up().watch(600).press("/slim").see("Oozes").press("\r").quit();
    std::fs::remove_file(folder.path("p.silt")).unwrap();
    let goo = cells(&outcome(&folder, "play.silt"), "goo");
    assert!(goo.len() > 80 && goo.iter().all(|&(_, y)| y > 25), "{goo:?}");
}

#[test]
fn the_brush_takes_a_colour_by_keyboard_and_pointing_at_a_device_tells_its_setting() {
    let folder = with_blank_world();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("C").see("Colour of the brush").press("\x1b[B\x1b[C\r").see_no("Colour of");
    player
        .drag((10, 5), (10, 5))
        .press("C")
        .click("rainbow")
        .see_no("Colour of")
        .drag((20, 5), (20, 5));
    player
        .press("Cn/heater\r")
        .drag((50, 5), (50, 5))
        .press("}")
        .see("{ 600 °C } Stays hot.")
        .quit();
    let play = folder.read("play.silt");
    assert!(
        ["color 00005f", "color rainbow", "adjust 50 10 600"]
            .iter()
            .all(|part| play.contains(part)),
        "{play}"
    );
}
