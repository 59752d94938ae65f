//! Level files and maps, clean, faulty and as people save them.

use image::{DynamicImage, ImageFormat, RgbImage};
use serde_json::{Value, json};
use siltbox_tests::Folder;

use crate::outputs;

const ROWS: &[&str] = &["#####", "S.D.E", "#.~.#", "#####"];

const LEVEL: &str = r#"{"name": "Café", "floors": [{"name": "Top", "map": "maps/top.ppm",
  "rewards": [{"name": "Sting", "origin": [1, 2], "type": "weapon", "damage": 2.5, "attackSpeed": 1}],
  "monsters": [{"name": "Blob", "origin": [2, 1], "model": "Models/Slime.fbx",
                "health": 3, "strength": 1, "attackSpeed": 1, "speed": 1}]}]}"#;

const PLAY: &str = "siltbox 1\nscene dungeon\nlevel level.json\npress forward\ntick 15\n";

fn image(rows: &[&str]) -> RgbImage {
    RgbImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        image::Rgb(match rows[y as usize].as_bytes()[x as usize] {
            b'#' => [0, 0, 0],
            b'.' => [255, 255, 255],
            b'D' => [0xaa, 0x77, 0x22],
            b'~' => [0, 0, 255],
            b'S' => [255, 0, 0],
            b'E' => [0, 255, 0],
            b',' => [250, 253, 255],
            _ => [255, 0, 255],
        })
    })
}

pub fn p6(rows: &[&str]) -> Vec<u8> {
    [format!("P6\n{} {}\n255\n", rows[0].len(), rows.len()).into_bytes(), image(rows).into_raw()]
        .concat()
}

pub fn folder(level: impl AsRef<[u8]>, map: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::default();
    folder.write("level.json", level).write("maps/top.ppm", map);
    folder
}

fn clean() -> Value {
    folder(LEVEL, p6(ROWS)).dump(PLAY)
}

#[test]
fn a_level_has_y_up_and_its_recording_plays_without_the_files() {
    let dump = clean();
    let player = ["x", "y", "facing", "health", "weapon"].map(|key| dump["player"][key].clone());
    assert_eq!(json!(player), json!([1, 2, "east", 10, "Sting"]));
    let monster = ["name", "x", "y", "health"].map(|key| dump["monsters"][0][key].clone());
    assert_eq!(json!(monster), json!(["Blob", 2, 1, 3]));

    let first = folder(LEVEL, p6(ROWS));
    outputs(first.write("play.silt", PLAY), "run play.silt --record played.silt", 0);
    assert_eq!(Folder::default().dump(&first.read("played.silt")), dump);
}

#[test]
fn levels_as_people_save_them_give_the_same_state() {
    let texts = [
        format!("\u{feff}{}", LEVEL.replace('\n', "\r\n")),
        format!("// Mine\n{}", LEVEL.replace("1}]", "1, /* more */},]")),
        LEVEL.replace("2.5", "\"2,5\"").replace("[1, 2]", "[\"1\", 2.0]"),
        LEVEL
            .replace("attackSpeed", "ATTACKSPEED")
            .replace("floors", "Floors")
            .replace("weapon", "Weapon"),
        LEVEL.replace("maps/top.ppm", r"Maps\\TOP.PPM"),
        LEVEL.replace('/', "\\"),
        LEVEL.replace("\"health\"", "\"movement\": null, \"loot\": {\"gold\": []}, \"health\""),
    ];
    let utf16 = format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = LEVEL.chars().map(|letter| letter as u8).collect();
    let clean = clean();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(
            folder(&bytes, p6(ROWS)).dump(PLAY),
            clean,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn maps_as_programs_save_them_give_the_same_state() {
    let scaled = |most: u32| {
        image(ROWS).into_raw().into_iter().map(move |value| u32::from(value) * most / 255)
    };
    let p3 = |most| {
        let values: String = scaled(most).map(|value| format!("{value} ")).collect();
        format!("P3\r\n# Made by hand\r\n5 4 # cells\r\n{most}\r\n{values}").into_bytes()
    };
    let wide = |most| {
        let values = scaled(most).flat_map(|value| (value as u16).to_be_bytes());
        format!("P6 5 4 {most}\n").bytes().chain(values).collect()
    };
    let png = |image: DynamicImage| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    let rgb = DynamicImage::from(image(ROWS));
    let pngs = [png(rgb.to_rgba8().into()), png(rgb.to_rgb16().into()), png(rgb)];
    let narrow =
        b"P6 5 4 15\n".iter().copied().chain(scaled(15).map(|value| value as u8)).collect();
    let clean = clean();
    let marked = ["\u{feff}".as_bytes(), &p3(255)].concat();
    let crlf = [b"P6\r\n5 4\r\n255\r\n", &image(ROWS).into_raw()[..]].concat();
    // A lone CR ends this header, and the LF is the red of a wall.
    let lone_cr = [b"P6 5 4 255\r\n", &image(ROWS).into_raw()[1..]].concat();
    let pnms = [p3(255), p3(15), p3(1000), wide(65_535), wide(1023), narrow, marked, crlf, lone_cr];
    for map in pnms.into_iter().chain(pngs) {
        assert_eq!(folder(LEVEL, map).dump(PLAY), clean);
    }
}

#[test]
fn a_map_that_cannot_be_read_names_the_cause() {
    for (map, cause) in [(&p6(ROWS)[..30], "is cut off"), (b"#####", "not a PNG, JPEG, GIF, BMP")] {
        let [_, faults] = outputs(&folder(LEVEL, map), "check level.json", 2);
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn a_colour_near_a_known_one_is_read_as_it_with_a_warning() {
    let folder = folder(LEVEL, p6(&["#####", "S.D,E", "#.~.#", "#####"]));
    let [verdict, warning] = outputs(&folder, "check level.json", 0);
    assert_eq!(verdict, "floors[0] \"Top\" can be finished in 4 moves\n");
    assert!(
        warning.contains("#FAFDFF in maps/top.ppm at (3, 2), column 3, row 1 is read as floor")
    );
    assert_eq!(folder.dump(PLAY), clean());
}

#[test]
fn check_says_which_floor_cannot_be_finished() {
    let folder = folder(r#"{"floors": [{"map": "moat.ppm"}, {"map": "maps/top.ppm"}]}"#, p6(ROWS));
    let [verdicts, _] =
        outputs(folder.write("moat.ppm", p6(&["###", "S~E", "###"])), "check level.json", 1);
    assert!(verdicts.starts_with("floors[0] \"Floor 1\" cannot be finished"));
    assert!(verdicts.ends_with("floors[1] \"Floor 2\" can be finished in 4 moves\n"));
}

#[test]
fn all_faults_are_listed_at_once_each_with_its_place() {
    let level = r#"{"floors": [
        {"map": "gone.png"},
        {"map": "maps/top.ppm",
         "rewards": [{"name": "Cup", "origin": [0, 0], "type": "heal", "healing": "lots"},
                     {"origin": [1, 9], "type": "hat"}],
         "monsters": [{"origin": [1, 1], "strength": 1, "attackSpeed": 1, "speed": -1}]},
        {"map": "wide.ppm"}]}"#;
    let folder = folder(level, p6(&["#S##E", "S.?.#", "#...#", "#####"]));
    let [_, faults] =
        outputs(folder.write("wide.ppm", "P6 257 90000 255\n"), "check level.json", 2);
    for fault in [
        "level.json has 11 faults",
        "line 2, floors[0]: the map gone.png is missing",
        "line 3, floors[1]: unknown colour #FF00FF in maps/top.ppm at (2, 2), column 2, row 1",
        "line 3, floors[1]: at (1, 3) the entry is one of several",
        "line 3, floors[1]: at (0, 2) the entry is one of several",
        "line 4, floors[1].rewards[0] \"Cup\": `healing` must be a number from 0 to 1000000, not `lots`",
        "line 4, floors[1].rewards[0] \"Cup\": at (0, 0) the potion is in a wall",
        "line 5, floors[1].rewards[1]: `type` must be one of weapon, heal, key, knives, torches, not `hat`",
        "line 5, floors[1].rewards[1]: at (1, 9) the",
        "line 6, floors[1].monsters[0]: `health` is missing",
        "line 6, floors[1].monsters[0]: `speed` must be a number from 0",
        "line 7, floors[2]: the map wide.ppm is 257x90000, and a floor may be up to 256x256",
    ] {
        assert!(faults.contains(fault), "{fault} is not in {faults}");
    }
}

#[test]
fn a_file_that_is_no_level_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "must be an object with `floors`"),
        ("{}", "`floors` must list 1 to 1000 floors, not 0"),
        ("{\"floors\": [\n{]}", "line 2"),
        ("{“floors”: []}", "`“floors”: []}` has typographic quotes"),
        ("```json\n{}\n```", "line 1 column 1: ````json`"),
        (&"[".repeat(100_000), "nesting depth"),
    ] {
        let [_, message] = outputs(&folder(text, ""), "check level.json", 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn names_keep_their_quotes_and_lose_their_control_codes() {
    let name = r#"a \"b\" \\' #c\u001b[2J\n\u009b\u202e"#;
    let level = LEVEL.replace("Blob", name).replace("Top", name);
    let good = folder(&level, p6(ROWS));
    assert_eq!(good.dump(PLAY)["monsters"][0]["name"], "a \"b\" \\' #c?[2J???");
    let faulty = folder(level.replace("top.ppm", name), "");
    for text in
        [outputs(&good, "check level.json", 0), outputs(&faulty, "check level.json", 2)].concat()
    {
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
    }
}

#[test]
fn the_stem_of_a_model_picks_the_look_with_a_fallback_by_type() {
    for (model, movement, look) in [
        ("Bats/SlimeWarrior.fbx", "walk", "warrior"),
        ("ogre_2.obj", "walk", "demon"),
        ("Teapot.fbx", "walk", "slime"),
        ("Sword.fbx", "fly", "bat"),
    ] {
        let level =
            LEVEL.replace("Models/Slime.fbx", &format!("{model}\", \"movement\": \"{movement}"));
        let folder = folder(level, p6(ROWS));
        outputs(folder.write("play.silt", PLAY), "run play.silt --record played.silt", 0);
        assert!(
            folder.read("played.silt").contains(&format!("{movement} look {look}\n")),
            "{model}"
        );
    }
}

#[test]
fn the_largest_floor_with_a_thousand_monsters_is_checked_and_played() {
    let mut rows = vec![".".repeat(256); 256];
    rows[128] = format!("S{}E", ".".repeat(254));
    let monster = |n| json!({"origin": [5 + n % 40 * 6, n / 40 * 10], "health": 1, "strength": 0, "attackSpeed": 1, "speed": 9});
    let level = json!({"floors": [{"map": "maps/top.ppm", "monsters": (0..1000).map(monster).collect::<Value>()}]});
    let folder =
        folder(level.to_string(), p6(&rows.iter().map(String::as_str).collect::<Vec<_>>()));
    assert!(outputs(&folder, "check level.json", 0)[0].contains("255 moves"));
    let dump = folder.dump(&format!("{PLAY}tick 300"));
    let places =
        dump["monsters"].as_array().unwrap().iter().map(|at| (at["x"].as_u64(), at["y"].as_u64()));
    assert_eq!(places.collect::<std::collections::HashSet<_>>().len(), 1000);
}

#[test]
fn the_entry_and_the_exit_may_be_anywhere() {
    for (rows, moves) in [
        (&["#####", "#S..#", "###.#", "#E..#", "#####"][..], 6),
        (&["S..", "##.", "E.."], 6),
        (&["S...E"], 4),
    ] {
        let folder = folder(r#"{"floors": [{"map": "maps/top.ppm"}]}"#, p6(rows));
        let [verdict, _] = outputs(&folder, "check level.json", 0);
        assert!(verdict.ends_with(&format!("in {moves} moves\n")), "{verdict}");
        assert_eq!(folder.dump(PLAY)["player"]["facing"], "east");
    }
}

#[test]
fn a_list_that_is_too_long_is_refused_before_the_rest_is_parsed() {
    let list = |count| "{\"origin\": [1, 1]},\n".repeat(count);
    // Neither file is whole, so the parser would say something else.
    let floors = format!("{{\"floors\": [\n{}", list(1001));
    let things = format!(
        "{{floors: [{{monsters: [{0}]}}, {{notes: [{0}], 'Rewards': [{1}], \"monsters\": [{1}{{",
        list(10_000),
        list(5000)
    );
    for (text, cause) in [
        (floors, "line 1002: `floors` must list 1 to 1000 floors"),
        (things, "line 30001, floors[1]: a floor has up to 10000 rewards and monsters"),
    ] {
        let [_, message] = outputs(&folder(text, ""), "check level.json", 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_ambiguous_number_in_a_level_is_refused_with_both_readings() {
    let folder = folder(LEVEL.replace("2.5", "\"2,500\""), p6(ROWS));
    let [_, message] = outputs(&folder, "check level.json", 2);
    assert!(message.contains("`damage` is `2,500`, which is ambiguous: write 2500 or 2.500"));
}

#[test]
fn an_unknown_theme_is_ignored_with_a_warning() {
    let folder = folder(LEVEL.replace("\"map\"", "\"theme\": \"cript\", \"map\""), p6(ROWS));
    let [_, warning] = outputs(&folder, "check level.json", 0);
    assert!(warning.contains("`theme` is none of keep, cistern, crypt, forge"), "{warning}");
    assert_eq!(folder.dump(PLAY), clean());
}
