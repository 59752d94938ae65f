//! `--png` and `--gif`, read back by an independent decoder.

use std::fs::File;
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage};

use super::*;

fn png(folder: &Folder, arguments: &str) -> RgbImage {
    hash(folder, &format!("{arguments} --png p.png"));
    image::open(folder.path("p.png")).unwrap().into_rgb8()
}

/// Each frame as it is shown, with its milliseconds.
fn gif(folder: &Folder, arguments: &str) -> Vec<(RgbImage, u128)> {
    hash(folder, &format!("{arguments} --gif g.gif"));
    let decoder = GifDecoder::new(BufReader::new(File::open(folder.path("g.gif")).unwrap()));
    let frames = decoder.unwrap().into_frames().map(Result::unwrap).map(|frame| {
        let delay = std::time::Duration::from(frame.delay()).as_millis();
        (DynamicImage::from(frame.into_buffer()).into_rgb8(), delay)
    });
    frames.collect()
}

/// Of all channels, in steps of 255.
fn mean_error(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn a_picture_has_the_scale_the_view_and_the_tick_that_were_asked_for() {
    let folder = with_pour();
    let is_water = |pixel: &image::Rgb<u8>| pixel[2] > 120 && pixel[2] > pixel[0] + 50;
    let (first, last) = (png(&folder, "pour.silt --to 0 --scale 8"), png(&folder, "pour.silt"));
    assert_eq!((first.dimensions(), last.dimensions()), ((512, 384), (64, 48)));
    assert!(is_water(&first[(15 * 8, 5 * 8)]) && !is_water(&first[(15 * 8, 39 * 8)]));
    assert!(!is_water(&last[(15, 5)]) && is_water(&last[(15, 39)]));
    assert_ne!(png(&folder, "pour.silt --view Temperature"), last);
    siltbox(&folder, "run pour.silt --png p.png --view x").says(2, &["try normal, temperature"]);
    siltbox(&folder, "run pour.silt --png p.png --scale 4000000000").says(2, &["8192"]);
}

#[test]
fn an_animation_runs_in_real_time_over_its_range_of_ticks() {
    let folder = with_pour();
    let frames = gif(&folder, "pour.silt --fps 30 --from 10 --to 68");
    assert_eq!(frames.len(), 30);
    assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u128>(), 1000);
    for (frame, tick) in [(0, 10), (1, 12), (29, 68)] {
        assert!(
            mean_error(&frames[frame].0, &png(&folder, &format!("pour.silt --to {tick}"))) < 0.5
        );
    }
    siltbox(&folder, "run pour.silt --gif h.gif --from 131").says(2, &["past the last tick, 130"]);
    assert!(!folder.path("h.gif").exists());
}

#[test]
fn an_animation_of_thousands_of_colours_stays_close_to_its_pictures() {
    let folder = Folder::default();
    folder.write("sea.silt", "siltbox 1\nscene ocean\ntick 30");
    let (last, _) = gif(&folder, "sea.silt --fps 10").pop().unwrap();
    assert!(mean_error(&last, &png(&folder, "sea.silt")) < 3.0);
}
