//! Terminals of every size, colour and manner.

use std::collections::HashSet;

use siltbox_core::SceneKind;
use siltbox_tests::{Folder, binary};

use crate::player::{Player, blank, cells, outcome};

/// The characters and the colours above the palette.
fn picture(player: &Player) -> (HashSet<String>, Vec<vt100::Color>) {
    let places = (4..18).flat_map(|y| (0..80).map(move |x| (y, x)));
    let cells: Vec<_> = places.filter_map(|(y, x)| player.screen().cell(y, x)).collect();
    let symbols = cells.iter().map(|cell| cell.contents().to_owned()).collect();
    (symbols, cells.iter().map(|cell| cell.bgcolor()).collect())
}

#[test]
fn the_environment_decides_on_colours_and_characters() {
    use vt100::Color::{Default, Idx, Rgb};
    type Allowed = fn(&vt100::Color) -> bool;
    let cases: [(&str, Allowed); 5] = [
        ("COLORTERM=truecolor", |color| matches!(color, Rgb(..))),
        ("TERM=xterm", |color| matches!(color, Idx(16..))),
        ("TERM=linux", |color| matches!(color, Idx(..16))),
        ("NO_COLOR=1 COLORTERM=truecolor", |color| *color == Default),
        ("NO_COLOR=1 LANG=C", |color| *color == Default),
    ];
    for (environment, allowed) in cases {
        let folder = Folder::default();
        let mut player = Player::start(&folder, &format!("{environment} sand"));
        player.press("p").until(environment, |player| {
            let (symbols, colors) = picture(player);
            symbols.len() > 1 && colors.iter().all(allowed)
        });
        player.catch_up().quit();
        assert_eq!(player.output.is_ascii(), environment.ends_with("=C"), "{environment}");
    }
}

#[test]
fn a_terminal_whose_name_proves_rgb_gets_it_unless_a_flag_says_otherwise() {
    for (flags, name, gets_rgb) in [
        ("", "XTerm(379)", true),
        ("TERM=screen", "tmux 3.3a", true),
        ("", "unheard-of 1.0", false),
        ("--color 256", "XTerm(379)", false),
        ("NO_COLOR=1", "tmux 3.3a", false),
    ] {
        let folder = Folder::default();
        let mut player = Player::start(&folder, &format!("sand {flags}"));
        let has_sent =
            |player: &Player, text| String::from_utf8_lossy(&player.output).contains(text);
        assert!(has_sent(&player, "\x1b[>0q") && !has_sent(&player, "48;2;"));
        player.press(&format!("\x1bP>|{name}\x1b\\")).catch_up().quit();
        assert_eq!(has_sent(&player, "48;2;"), gets_rgb, "{name} {flags}");
        // Only xterm needs its blocks kept apart from their neighbours.
        assert_eq!(has_sent(&player, "\x0f"), name.starts_with("XTerm"), "{name} {flags}");
    }
}

#[test]
fn ctrl_t_goes_round_the_colour_modes_and_says_which_is_on() {
    use vt100::Color::{Default, Idx, Rgb};
    type Allowed = fn(&vt100::Color) -> bool;
    let modes: [(&str, Allowed); 4] = [
        ("16 colours", |color| matches!(color, Idx(..16))),
        ("no colour", |color| *color == Default),
        ("true colour", |color| matches!(color, Rgb(..))),
        ("256 colours", |color| matches!(color, Idx(16..))),
    ];
    // The text in the notice that does not look like most of it.
    let marked = |player: &Player| {
        let cells: Vec<_> = (16..64).filter_map(|x| player.screen().cell(8, x)).collect();
        let look = |cell: &vt100::Cell| (cell.bgcolor(), cell.inverse());
        let is_rare = |cell| cells.iter().filter(|other| look(other) == look(cell)).count() < 24;
        cells.iter().filter(|cell| is_rare(cell)).map(|cell| cell.contents()).collect::<String>()
    };
    for opening in ["--kiosk", "sand --color 256"] {
        let folder = Folder::default();
        let mut player = Player::start(&folder, opening);
        player.press("?").see("ctrl-t").press("?").see_no("Help");
        for (name, allowed) in modes {
            player.press("\x14").until(name, |player| {
                marked(player).trim() == name && picture(player).1.iter().all(allowed)
            });
        }
        // The player's choice outranks the terminal's name, and the notice goes even in a pause.
        player.press("p\x1bP>|XTerm(379)\x1b\\").see_no("256 colours");
        assert!(picture(&player).1.iter().all(modes[3].1));
        player.quit();
    }
}

#[test]
fn a_scene_that_loses_its_colour_looks_as_if_it_had_begun_without() {
    let folder = Folder::default();
    let hall = |flags: &str, keys: &str| {
        folder.write("hall.silt", "siltbox 1\nscene dungeon\n");
        let mut player = Player::start(&folder, &format!("replay hall.silt {flags}"));
        player.see("paused").press(keys).catch_up().see_no("no colour");
        let rows: Vec<_> = player.screen().rows(0, 80).take(20).collect();
        player.quit();
        rows
    };
    assert_eq!(hall("--color 16", "\x14"), hall("--color mono", ""));
}

#[test]
fn gnu_screen_gets_256_colours_whatever_the_environment_claims() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "COLORTERM=truecolor sand");
    assert!(String::from_utf8_lossy(&player.output).contains("\x1b[>c"));
    player.press("\x1b[>83;40900;0c").until("had 256 colours", |player| {
        picture(player).1.iter().all(|color| matches!(color, vt100::Color::Idx(16..)))
    });
    player.quit();
}

#[test]
fn a_terminal_with_one_screen_is_left_blank_with_the_cursor_at_the_top() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "ocean");
    player.quit();
    player.assert_restored();
    let output = String::from_utf8_lossy(&player.output);
    let mut emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    emulator.process(output.replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes());
    let screen = emulator.screen();
    assert_eq!((screen.contents().trim(), screen.cursor_position()), ("", (0, 0)));
    let mut cells = (0..24 * 80).filter_map(|at| screen.cell(at / 80, at % 80));
    assert!(cells.all(|cell| cell.bgcolor() == vt100::Color::Default));
}

#[test]
fn any_size_will_do_for_every_screen() {
    let openings = SceneKind::ALL.iter().map(|scene| scene.name()).chain(["", "replay blank.silt"]);
    for opening in openings {
        let folder = blank();
        let mut player = Player::spawn(&folder, &binary("siltbox"), opening, (0, 0));
        player.see("? help");
        for overlay in ["?", "?/", "\x1b\x13"] {
            player.press(overlay);
            for (columns, rows) in [(1, 1), (2, 30), (150, 2), (0, 0), (7, 5), (33, 9)] {
                let sent = player.resize(columns, rows).output.len();
                player.until("drew", |player| player.output.len() > sent);
            }
        }
        player.resize(80, 24).see("? help").quit();
    }
}

#[test]
fn resizing_keeps_the_world() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("/steel\r").drag((78, 19), (78, 19)).catch_up();
    player
        .resize(40, 12)
        .catch_up()
        .resize(160, 44)
        .catch_up()
        .drag((20, 10), (20, 10))
        .catch_up()
        .quit();
    let steel = cells(&outcome(&folder, "play.silt"), "steel");
    assert!(steel.contains(&(78, 38)) && steel.contains(&(10, 10)), "{steel:?}");
}

#[test]
fn split_sequences_pastes_and_releases_neither_quit_nor_clear() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("/steel\r").drag((10, 5), (10, 5)).catch_up();
    // Replies of ours would land in the middle of the sequences, as no terminal's do.
    player.reply_delay = None;
    for packet in
        ["\x1b", "Oq", "\x1b", "[?62;22", "c", "\x1b[200~quic", "k\x1b[201~", "\x1b[113;1:3u"]
    {
        player.press(packet).watch(120);
    }
    player.catch_up().quit();
    assert!(cells(&outcome(&folder, "play.silt"), "steel").contains(&(10, 10)));
}

#[test]
fn a_terminal_that_never_answers_still_plays() {
    let folder = Folder::default();
    let mut player = Player::spawn(&folder, &binary("siltbox"), "ocean", (80, 24));
    player.reply_delay = None;
    player.see("? help").catch_up().catch_up().quit();
    player.assert_restored();
}

#[test]
fn the_keypad_chooses_a_scene_and_ctrl_c_quits_on_a_cyrillic_layout() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "");
    player.press("\x1b[57402;129u").see("m menu").see("kinetic");
    assert_eq!(player.press("\x1b[1089::99;5u").end(), 0);
}
