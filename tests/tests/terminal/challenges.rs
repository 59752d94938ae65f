//! Challenges, the gallery and the dungeon of the day, as a player meets them.

use siltbox_tests::Folder;

use crate::player::{Player, outcome};

/// Solves the first challenge, from its brief on.
pub fn fill_the_cup(player: &mut Player) {
    player.see("Press Enter").press("\r").see("80 of sand in the cup");
    player.press(&"\x1b[C".repeat(11)).press(" ").see("Solved").see("Par: material 100");
}

#[test]
fn a_win_is_scored_and_kept_and_its_recording_is_a_solution() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "challenge cup");
    fill_the_cup(&mut player);
    player.press("n").see("Into the basket").quit();

    let mut player = Player::start(&folder, "");
    player.press("c").see("1 of 18 solved").quit();
    let listed = folder.siltbox("challenge --list --json").assert().success();
    let listed: serde_json::Value = serde_json::from_slice(&listed.get_output().stdout).unwrap();
    let best = listed["challenges"][0]["recording"].as_str().unwrap();
    folder.siltbox("challenge cup --judge").arg(best).assert().success();
}

#[test]
fn the_gallery_shows_the_presets_and_loads_the_chosen_one() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "sand --record play.silt");
    player.see("drag to draw").press("n").see("cascade").click("volcano").press("\r");
    player.see("volcano: Hot gas").quit();
    assert!(folder.read("play.silt").contains("\nloop volcano "));
}

#[test]
fn the_dungeon_of_the_day_is_the_same_for_two_players_and_a_generated_one_is_not() {
    let folder = Folder::default();
    let seed = |flag: &str| {
        Player::start(&folder, &format!("dungeon {flag} --record play.silt --force")).quit();
        assert_eq!(outcome(&folder, "play.silt")["floors"], 6);
        folder.read("play.silt").lines().rfind(|line| line.contains("seed ")).unwrap().to_owned()
    };
    // Midnight may come between two of them.
    let days = [seed("--daily"), seed("--daily"), seed("--daily")];
    assert!(days[0] == days[1] || days[1] == days[2]);
    assert_ne!(seed("--generate"), seed("--generate"));
}
