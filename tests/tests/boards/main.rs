//! `siltbox-sim`, as a user runs it.

mod toys;

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;

use assert_cmd::Command;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbImage};
use serde_json::Value;
use siltbox_tests::{Folder, binary, root};

const POUR: &str = "siltbox 1\nscene sand\nsize 64 48\nrect steel 0 40 64 8\n\
                    rect water 10 0 20 10\nrect sand 40 0 8 8\ntick 120\nexpect count water 200\n";

fn folder() -> Folder {
    let folder = Folder::default();
    folder.write("pour.silt", POUR);
    folder
}

fn sim(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(binary("siltbox-sim"));
    command.args(arguments.split_whitespace()).current_dir(folder.path(""));
    command
}

fn json(mut command: Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

fn png(folder: &Folder, arguments: &str) -> RgbImage {
    sim(folder, arguments).args(["--png", "out.png"]).assert().success();
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

fn colors(image: &RgbImage) -> usize {
    image.pixels().collect::<HashSet<_>>().len()
}

#[test]
fn each_panel_has_its_size_and_its_colours() {
    let panels = [
        ("st7789", (240, 240), 4..usize::MAX),
        ("ST7735", (160, 128), 4..usize::MAX),
        ("ili9341", (320, 240), 4..usize::MAX),
        ("ssd1306", (128, 64), 2..3),
        ("64x32 --depth grey2 --zoom 3", (192, 96), 3..5),
        ("8x8 --depth rgb888", (8, 8), 2..65),
    ];
    for (panel, size, range) in panels {
        let image = png(&folder(), &format!("pour.silt --display {panel}"));
        assert_eq!(image.dimensions(), size);
        assert!(range.contains(&colors(&image)), "{panel} has {} colours", colors(&image));
    }
}

#[test]
fn it_ends_at_the_hash_that_siltbox_does_at_any_frame_rate() {
    let folder = folder();
    let expected = json(folder.siltbox("run pour.silt"));
    for fps in [1, 7, 60] {
        let found = json(sim(&folder, &format!("pour.silt --display ssd1306 --fps {fps}")));
        assert_eq!((&found["tick"], &found["hash"]), (&expected["tick"], &expected["hash"]));
    }
}

#[test]
fn the_report_counts_far_fewer_bytes_than_full_frames_and_the_rate_that_they_allow() {
    let report = json(sim(&folder(), "pour.silt --display ili9341 --no-status"));
    let number = |key: &str| report[key].as_f64().unwrap();
    assert_eq!(number("bytes_per_full_frame"), 320.0 * 240.0 * 2.0 + 11.0);
    assert!(number("bytes_per_frame") < number("bytes_per_full_frame") / 2.0, "{report}");
    assert!((number("bus_fps") * number("bytes_per_frame") * 8.0 - 10e6).abs() < 1.0, "{report}");
}

#[test]
fn a_gif_lasts_as_long_as_the_script_and_ends_on_the_png() {
    let folder = folder();
    let last = png(&folder, "pour.silt --display ssd1306 --fps 10 --gif out.gif");
    let file = BufReader::new(File::open(folder.path("out.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert!((21..=22).contains(&frames.len()), "{} frames", frames.len());
    assert!(frames.iter().all(|frame| frame.delay().numer_denom_ms() == (100, 1)));
    let shown = image::DynamicImage::from(frames.last().unwrap().buffer().clone());
    assert!(shown.into_rgb8() == last);
}

#[test]
fn an_enlarged_gif_in_colour_ends_on_the_png() {
    let folder = folder();
    let last = png(&folder, "pour.silt --display st7735 --fps 5 --zoom 2 --gif out.gif");
    let file = BufReader::new(File::open(folder.path("out.gif")).unwrap());
    let shown = GifDecoder::new(file).unwrap().into_frames().last().unwrap().unwrap();
    assert!(image::DynamicImage::from(shown.into_buffer()).into_rgb8() == last);
}

#[test]
fn seconds_may_have_decimals() {
    let folder = folder();
    for (seconds, frames) in [("0", 1), ("0.1", 4), ("0.7", 22), ("1", 31)] {
        sim(&folder, &format!("--display 8x8 --seconds {seconds} --checksums sums"))
            .assert()
            .success();
        assert_eq!(folder.read("sums").lines().count(), frames);
    }
    for seconds in ["-0.1", "nan", "86400.5", "soon"] {
        sim(&folder, &format!("--seconds={seconds}")).assert().code(2);
    }
}

#[test]
fn it_warns_of_an_ambiguous_number() {
    let folder = folder();
    folder.write("hot.silt", "siltbox 1\nscene sand\nsize 8 8\nrect steel 0 0 8 8 temp 1,200");
    let told = sim(&folder, "hot.silt --display 8x8").assert().success().get_output().clone();
    assert!(told.stderr.starts_with(b"warning: hot.silt: line 4: `1,200` is ambiguous"));
}

#[test]
fn a_gif_keeps_the_time_of_its_readings_and_drops_what_a_browser_could_not_show() {
    let folder = folder();
    folder.write("keys.txt", "0 -\n5 -\n35 -\n500 -\n600 -");
    sim(&folder, "--readings keys.txt --display 8x8 --gif out.gif").assert().success();
    let file = BufReader::new(File::open(folder.path("out.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames();
    let delays: Vec<_> = frames.map(|frame| frame.unwrap().delay().numer_denom_ms().0).collect();
    assert_eq!(delays, [30, 470, 100, 100]);
}

#[test]
fn every_scene_shows_something_in_one_bit_and_its_recording_verifies() {
    let folder = Folder::default();
    for scene in ["sand", "spheres", "workshop", "dungeon", "ocean"] {
        let arguments = format!("--scene {scene} --display ssd1306 --no-status --seconds 2");
        let image = png(&folder, &format!("{arguments} --record {scene}.silt"));
        let lit = image.pixels().filter(|pixel| pixel.0 != [0; 3]).count();
        assert!((100..7000).contains(&lit), "{scene} lights {lit} of 8192 pixels");
    }
    folder.siltbox("verify .").assert().success();
}

#[test]
fn it_takes_levels_pictures_snapshots_and_encodings_as_siltbox_does() {
    let folder = folder();
    let utf16 = "\u{feff}".encode_utf16().chain(POUR.encode_utf16()).flat_map(u16::to_le_bytes);
    folder.write("wide.silt", utf16.collect::<Vec<_>>());
    folder.write("mac.silt", POUR.replace("\nrect", " # then\rrect"));
    folder.write("resumed.silt", "siltbox 1\nsnapshot pour.snap\ntick 9");
    folder.siltbox("run pour.silt --save pour.snap").assert().success();
    let own = ["wide.silt", "mac.silt", "resumed.silt", "pour.snap"].map(|name| folder.path(name));
    let with_files =
        ["dungeon", "sand"].map(|scene| root().join(format!("tests/replays/scripts/{scene}.silt")));
    for path in own.iter().chain(&with_files) {
        let programs = [sim(&folder, "--display 16x16 --fps 2"), folder.siltbox("run")];
        let [found, expected] = programs.map(|mut program| {
            program.arg(path);
            json(program)["hash"].clone()
        });
        assert_eq!(found, expected, "{}", path.display());
    }
}

#[test]
fn a_recording_that_was_cut_off_plays_from_a_pipe_with_a_warning() {
    let folder = folder();
    folder.siltbox("run pour.silt --record whole.silt").assert().success();
    let cut = folder.read("whole.silt").replace("end\n", "rect sa\n");
    let output = sim(&folder, "- --fps 1").write_stdin(cut).assert().success().get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("was cut off"));
    assert!(output.stdout.starts_with(b"sand at tick 120: hash "));
}

#[test]
fn a_failed_expectation_leaves_its_picture_and_bad_input_leaves_the_old_one() {
    let folder = folder();
    folder.write("wrong.silt", POUR.replace("water 200", "water 201"));
    folder.write("typo.silt", format!("{POUR}rect snad 0 0 1 1")).write("out.gif", "old");
    sim(&folder, "typo.silt --display 8x8 --gif out.gif").assert().code(2);
    assert_eq!(folder.read("out.gif"), "old");
    let failed = sim(&folder, "wrong.silt --png wrong.png").assert().code(1).get_output().clone();
    assert!(failed.stderr.starts_with(b"failed: wrong.silt: line 8"));
    assert!(
        image::open(folder.path("wrong.png")).unwrap().into_rgb8() == png(&folder, "pour.silt")
    );
}

#[test]
fn bad_input_has_status_2_and_names_its_place() {
    let folder = folder();
    folder.write("shoal.silt", "siltbox 1\nscene ocean\nfish 61");
    folder.write("typo.silt", POUR.replace("rect sand", "rect snad"));
    folder.write("host.silt", "siltbox 1\nscene dungeon\nlevel cave.json");
    folder.write("keys.txt", "0 -\n20 jump");
    let faults = [
        ("shoal.silt --board", "room for 60"),
        ("pour.silt --record ./pour.silt", "names that file twice"),
        ("typo.silt", "typo.silt: line 6"),
        ("host.silt", "cave.json"),
        ("absent.silt", "cannot read absent.silt"),
        ("pour.silt --display st7788", "st7789, st7735, ili9341, ssd1306"),
        ("pour.silt --display 0x9", "sides of 1 to 2048"),
        ("pour.silt --display ssd1306 --scale 65", "scales of 1 to 64"),
        ("pour.silt --png nowhere/out.png", "cannot write nowhere/out.png"),
        ("--readings keys.txt", "keys.txt: line 2: \"jump\""),
    ];
    for (arguments, text) in faults {
        let output = sim(&folder, arguments).assert().code(2).get_output().clone();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(text) && output.stdout.is_empty(), "{arguments}: {message}");
    }
}
