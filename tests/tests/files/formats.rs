//! Image files of every format: whole, cut off, and no images at all.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::*;

/// Bands of water, sand and stone, in the colours of those elements.
fn bands() -> RgbImage {
    use siltbox_core::sand::Element::{Sand, Stone, Water};
    RgbImage::from_fn(48, 48, |x, y| {
        let siltbox_core::Rgb { r, g, b } = [Water, Sand, Stone][(x + y) as usize / 7 % 3].color();
        Rgb([r, g, b])
    })
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    bands().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn built(file: &[u8]) -> Ran {
    let folder = Folder::default();
    folder
        .write("picture", file)
        .write("s.silt", "siltbox 1\nscene sand\nsize 48 48\nimage picture");
    siltbox(&folder, "run s.silt")
}

#[test]
fn every_exact_format_gives_the_same_world() {
    let clean = built(&encoded(ImageFormat::Png)).says(0, &[]).out;
    let pixel = |Rgb([r, g, b]): &Rgb<u8>| format!("{r} {g} {b}# a pixel, 1 of 2304\r\n");
    let text =
        format!("P3\n48# wide\n48\n255\n{}", bands().pixels().map(pixel).collect::<String>());
    let files = [ImageFormat::Bmp, ImageFormat::WebP, ImageFormat::Gif].map(encoded);
    for file in files.into_iter().chain([text.into_bytes()]) {
        assert_eq!(built(&file).says(0, &[]).out, clean);
    }
}

#[test]
fn a_file_of_any_format_that_is_cut_off_is_refused() {
    use ImageFormat::*;
    for format in [Png, Jpeg, Gif, Bmp, WebP, Pnm] {
        let file = encoded(format);
        for tenths in [3, 6, 9] {
            built(&file[..file.len() * tenths / 10]).says(2, &["cannot read the image picture"]);
        }
    }
    let jpeg = encoded(Jpeg);
    built(&jpeg[..jpeg.len() - 30]).says(2, &["the file is cut off"]);
}

#[test]
fn a_progressive_jpeg_that_is_cut_off_is_refused() {
    let jpeg = include_bytes!("progressive.jpg");
    built(jpeg).says(0, &[]);
    for len in (200..jpeg.len() - 2).step_by(41) {
        built(&jpeg[..len]).says(2, &["the file is cut off"]);
    }
}

#[test]
fn a_jpeg_with_all_its_pixels_is_read_whatever_follows_them() {
    let jpeg = encoded(ImageFormat::Jpeg);
    let clean = built(&jpeg).says(0, &[]).out;
    for file in [&jpeg[..jpeg.len() - 2], &[&jpeg[..], b"a film"].concat()] {
        assert_eq!(built(file).says(0, &[]).out, clean);
    }
}

#[cfg(unix)]
#[test]
fn a_device_or_a_folder_is_no_image() {
    for (name, cause) in [("/dev/zero", "a device or a pipe"), (".", "it is a folder")] {
        let folder = Folder::default();
        folder.write("s.silt", format!("siltbox 1\nscene sand\nimage {name}"));
        siltbox(&folder, "run s.silt").says(2, &[cause]);
    }
}

#[test]
fn a_picture_of_too_many_spheres_is_refused_as_a_picture() {
    let folder = Folder::default();
    folder.write("s.silt", "siltbox 1\nscene spheres\nsize 8192 8192\npicture");
    siltbox(&folder, "run s.silt")
        .says(2, &["a picture in a world of 8192x8192", "larger `radius`"]);
}
