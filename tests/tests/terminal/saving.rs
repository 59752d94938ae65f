//! The files of live play: what each name gets, and what none of them may replace.

use std::fs::{self, File};
use std::io::BufReader;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use siltbox_tests::{Folder, binary};

use crate::player::{Player, blank, cells, outcome};
use crate::resuming::dots;

#[test]
fn the_extension_chooses_what_is_saved() {
    let folder = Folder::default();
    let fall = "siltbox 1\nscene sand\nsize 80 40\nrect steel 10 10 1 1\ntick 800\n\
                rect sand 30 0 20 20\ntick 100";
    folder.write("fall.silt", fall);
    let mut player = Player::start(&folder, "--open fall.silt");
    player.press("p").see("paused");
    for name in ["a.PNG", "a.gif", "a.silt", "a.snap"] {
        player.press(&format!("\x13{name}\r")).see(&format!("saved {name}"));
    }
    player.press("\x13\t\tpicked\r").see("saved picked.png");
    player.press("\x13a.jpg\r").see("end the name in .png").quit();

    folder.siltbox("run a.snap --png same.png --scale 16").assert().success();
    let picture = |name| image::open(folder.path(name)).unwrap().into_rgb8();
    assert!(
        picture("a.PNG") == picture("same.png") && picture("picked.png") == picture("same.png")
    );
    let recorded = outcome(&folder, "a.silt");
    assert_eq!(recorded["hash"], folder.dump("siltbox 1\nsnapshot a.snap")["hash"]);

    let film = |name| {
        let gif = GifDecoder::new(BufReader::new(File::open(folder.path(name)).unwrap())).unwrap();
        gif.into_frames().map(Result::unwrap)
    };
    let millis: u32 = film("a.gif").map(|frame| frame.delay().numer_denom_ms().0).sum();
    assert_eq!(millis, 10_050);
    let from = recorded["tick"].as_u64().unwrap() - 600;
    let same = format!("run a.silt --gif same.gif --scale 6 --from {from}");
    folder.siltbox(&same).assert().success();
    assert!(fs::read(folder.path("a.gif")).unwrap() == fs::read(folder.path("same.gif")).unwrap());
}

#[test]
fn quitting_waits_for_a_save() {
    let folder = Folder::default();
    folder.write("dive.silt", "siltbox 1\nscene ocean\nsize 40 20\npreset dive\ntick 45");
    let mut player = Player::start(&folder, "--open dive.silt");
    player.press("\x13a.gif\rq").see("saved a.gif");
    assert_eq!(player.end(), 0);
    assert_eq!(image::image_dimensions(folder.path("a.gif")).unwrap(), (480, 240));
}

#[test]
fn opening_a_picture_builds_it_in_sand_as_one_edit() {
    let folder = blank();
    folder.write("blue.ppm", "P3 1 1 255 0 0 255").write("cut.ppm", "P3 9 9 255 0");
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("p/steel\r").drag((10, 5), (10, 5)).press("\x0fcut.ppm\r").see("cannot read");
    player.press("\x15blue.ppm\r").see("u undoes").press("\x13built.silt\r").see("saved built");
    player.press("u").see("undone").quit();
    assert_eq!(cells(&outcome(&folder, "built.silt"), "air").len(), 80 * 40 - 40 * 40);
    assert_eq!(dots(&folder, "play.silt", [10]), [true]);
}

#[test]
fn opening_a_picture_pours_it_in_spheres_also_from_elsewhere() {
    for scene in ["spheres", "workshop", ""] {
        let folder = Folder::default();
        folder.write("pictures/blue.ppm", "P3 1 1 255 0 0 255");
        let mut player = Player::start(&folder, &format!("{scene} --size 12x12"));
        player.press("\x0fpictures\r").see("› pictures/").click(" blue.ppm ").see_no("Open");
        player.see("m menu").press("\x13poured.silt\r").see("saved poured.silt").quit();
        assert!(folder.read("poured.silt").contains("0000ff0000ff"));
        assert_eq!(outcome(&folder, "poured.silt")["scene"], "spheres");
    }
}

#[test]
fn no_flag_of_live_play_replaces_a_file_that_the_play_reads() {
    let folder = blank();
    folder.write("blue.ppm", "P3 1 1 255 0 0 255").write("level.json", "{}");
    folder.write("blue.silt", "siltbox 1\nscene sand\nimage blue.ppm");
    for (words, file) in [
        ("--open blank.silt --save blank.silt", "blank.silt"),
        ("--open blank.silt --save ./blank.silt --force", "blank.silt"),
        ("replay blank.silt --save blank.silt --force", "blank.silt"),
        ("sand --picture blue.ppm --record blue.ppm --force", "blue.ppm"),
        ("dungeon level.json --save level.json --force", "level.json"),
        ("--open blue.silt --save blue.ppm --force", "blue.ppm"),
    ] {
        let before = folder.read(file);
        let mut player = Player::spawn(&folder, &binary("siltbox"), words, (200, 24));
        assert_eq!((player.see("would be lost").end(), folder.read(file)), (2, before), "{words}");
    }
}

#[test]
fn a_snapshot_may_be_saved_where_it_was_opened() {
    let folder = blank();
    folder.siltbox("run blank.silt --save a.snap").assert().success();
    let mut player = Player::start(&folder, "--open a.snap --save ./a.snap");
    player.press("/steel\r").drag((10, 5), (10, 5)).catch_up().quit();
    assert_eq!(dots(&folder, "a.snap", [10]), [true]);
}

#[test]
fn the_files_of_one_play_are_refused_to_all_others_until_it_ends() {
    let folder = blank();
    let mut first = Player::start(&folder, "--open blank.silt --save a.snap --record a.silt");
    for words in [
        "sand --save a.snap",
        "sand --record ./a.silt --force",
        "sand --save a.silt --force",
        "run blank.silt --record a.silt",
    ] {
        let mut second = Player::spawn(&folder, &binary("siltbox"), words, (200, 24));
        assert_eq!(second.see("another siltbox").end(), 2, "{words}");
    }
    Player::start(&folder, "sand").press("\x13a.snap\r").see("another siltbox").quit();
    first
        .press("/steel\r")
        .drag((10, 5), (10, 5))
        .press("m2\x13a.silt\r")
        .see("--record is")
        .quit();
    outcome(&folder, "a.silt");
    assert_eq!(dots(&folder, "a.snap", [10]), [true]);
    let names = fs::read_dir(folder.path("")).unwrap().flatten().map(|entry| entry.file_name());
    assert!(names.into_iter().all(|name| !name.as_encoded_bytes().starts_with(b".")));

    let mut killed = Player::start(&folder, "sand --record a.silt --force");
    killed.signal(rustix::process::Signal::KILL).end_unseen();
    Player::start(&folder, "sand --record a.silt --force").quit();
}
