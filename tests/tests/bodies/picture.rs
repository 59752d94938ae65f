//! The last frame of a pour against the image that it was made from.

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use siltbox_tests::Folder;

const RED: [u8; 3] = [220, 40, 40];
const GREEN: [u8; 3] = [40, 200, 80];
const BLUE: [u8; 3] = [40, 80, 230];
const WHITE: [u8; 3] = [240, 240, 240];

fn quarters(width: u32, height: u32) -> RgbImage {
    let color =
        |x, y| [[RED, GREEN], [BLUE, WHITE]][(2 * y / height) as usize][(2 * x / width) as usize];
    RgbImage::from_fn(width, height, |x, y| Rgb(color(x, y)))
}

/// The world of 48 x 48 cells, a pixel to a cell, half a minute after `picture FILE`.
fn last_frame(folder: &Folder, file: &str) -> RgbImage {
    let script = format!("siltbox 1\nscene spheres\nsize 48 48\npicture {file}\ntick 1800\n");
    folder.write("pour.silt", script + "expect calm 0.05\n");
    let run =
        folder.siltbox("run pour.silt --png last.png --record poured.silt").assert().success();
    assert!(!run.get_output().stderr.contains(&b'%'), "a pipe gets no progress bar");
    image::open(folder.path("last.png")).unwrap().into_rgb8()
}

#[track_caller]
fn assert_colors(frame: &RgbImage, expected: &[(u32, u32, [u8; 3])]) {
    for &(x, y, color) in expected {
        // The median of nine pixels, because a pile has a hole here and there.
        let found = [0, 1, 2].map(|at| {
            let near = |n: u32| frame.get_pixel(x + n % 3 - 1, y + n / 3 - 1)[at];
            let mut values: Vec<u8> = (0..9).map(near).collect();
            values.sort_unstable();
            values[4]
        });
        assert!((0..3).all(|at| found[at].abs_diff(color[at]) < 40), "{found:?} at {x} {y}");
    }
}

#[test]
fn the_pour_settles_into_the_image_and_its_recording_needs_no_file() {
    let folder = Folder::default();
    let image = RgbImage::from_fn(480, 480, |x, y| {
        let in_disc = (f64::from(x) - 300.0).hypot(f64::from(y) - 260.0) < 110.0;
        Rgb(if in_disc { WHITE } else { [(x / 2) as u8, (y / 2) as u8, 128] })
    });
    image.save(folder.path("disc.png")).unwrap();
    let frame = last_frame(&folder, "disc.png");
    // The pile ends about two rows short of the top.
    let errors = frame.enumerate_pixels().filter(|&(_, y, _)| y >= 4).flat_map(|(x, y, found)| {
        let wanted = image.get_pixel(x * 10 + 5, (y * 10 - 15) * 48 / 46);
        [0, 1, 2].map(|channel| u32::from(found[channel].abs_diff(wanted[channel])))
    });
    let mean = f64::from(errors.sum::<u32>()) / (48.0 * 44.0 * 3.0);
    assert!(mean < 8.0, "the mean error is {mean} of 255");

    std::fs::remove_file(folder.path("disc.png")).unwrap();
    folder.siltbox("verify poured.silt").assert().success();
    folder.siltbox("run poured.silt --png again.png").assert().success();
    assert!(image::open(folder.path("again.png")).unwrap().into_rgb8() == frame);
}

#[test]
fn a_wide_image_makes_a_low_pile_and_a_narrow_one_has_margins() {
    let folder = Folder::default();
    quarters(200, 100).save(folder.path("wide.ppm")).unwrap();
    let wide =
        [(12, 8, [14, 18, 34]), (12, 31, RED), (36, 31, GREEN), (12, 42, BLUE), (36, 42, WHITE)];
    assert_colors(&last_frame(&folder, "wide.ppm"), &wide);
    quarters(2, 4).save(folder.path("narrow.gif")).unwrap();
    let narrow =
        [(5, 30, [22, 27, 44]), (18, 14, RED), (30, 14, GREEN), (18, 36, BLUE), (30, 36, WHITE)];
    assert_colors(&last_frame(&folder, "narrow.gif"), &narrow);
}

#[test]
fn the_colour_of_a_transparent_pixel_does_not_show() {
    let folder = Folder::default();
    let image = RgbaImage::from_fn(3, 3, |x, _| Rgba([240, 240, 240, [0, 128, 255][x as usize]]));
    image.save(folder.path("veil.png")).unwrap();
    let expected = [(8, 30, [22, 27, 44]), (24, 30, [131, 133, 142]), (40, 30, WHITE)];
    assert_colors(&last_frame(&folder, "veil.png"), &expected);
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let folder = Folder::default();
    quarters(64, 64).save(folder.path("plain.jpg")).unwrap();
    let mut bytes = std::fs::read(folder.path("plain.jpg")).unwrap();
    // An APP1 segment with one tag: orientation (0x0112) 6, a quarter turn clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    bytes.splice(2..2, *exif);
    let frame = last_frame(folder.write("my photo.jpg", bytes), "my photo.jpg");
    assert_colors(&frame, &[(12, 14, BLUE), (36, 14, RED), (12, 36, WHITE), (36, 36, GREEN)]);
}

#[test]
fn the_built_in_picture_has_its_sun_above_its_sea() {
    let frame = last_frame(&Folder::default(), "");
    assert_colors(&frame, &[(29, 22, [255, 246, 200]), (3, 45, [24, 46, 110])]);
}

#[test]
fn a_picture_pours_in_a_world_of_any_shape_and_a_bad_file_is_named() {
    let folder = Folder::default();
    for size in ["1 1", "2 30", "300 2", "7 5"] {
        let dump =
            folder.dump(&format!("siltbox 1\nscene spheres\nsize {size}\npicture\ntick 600"));
        assert!(!dump["bodies"].as_array().unwrap().is_empty(), "{size}");
    }
    folder
        .write("text.png", "no image")
        .write("a.silt", "siltbox 1\nscene spheres\npicture text.png");
    let run = folder.siltbox("run a.silt").assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("text.png"));
}
