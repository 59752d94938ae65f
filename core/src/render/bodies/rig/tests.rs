//! What can be told from the pictures of rules 2.

use crate::render::{Frame, Quality};
use crate::testing::{painted, picture, world_of};
use crate::{Rgb, SceneKind, Setup, Size, World};

const SIZE: Size = Size::new(60, 40);

const ALL_PARTS: &str = "beam 5 30 25 33 from timber\nparticle 8 31 from wheel spin 3
    particle 22 32 from wheel\nhinge 1 0 8 31 from motor\nweld 2 0 22 32
    beam 30 5 50 8 from girder pinned\nparticle 40 20 from ball\nspring 3 4 from coil at 35 6 40 20
    chain 2 2 25 2 6 ends world world sag 4 from link breaks 900
    lattice 40 28 52 37 4 3 from flesh link gel brace gel\ntick 20";

fn workshop(size: Size, script: &str) -> World<'static> {
    world_of(Setup::new(SceneKind::Workshop).with_rules(2).with_size(size), script)
}

/// Gives the colour at a place, in a picture of so many pixels a cell.
fn seen(script: &str, scale: u32) -> impl Fn(f64, f64) -> Rgb + use<> {
    let size = Size::new(SIZE.width * scale, SIZE.height * scale);
    let pixels = picture(&workshop(SIZE, script), size, 0);
    let pixel = move |part: f64| (part * f64::from(scale)) as usize;
    move |x, y| pixels[pixel(y) * size.width as usize + pixel(x)]
}

#[test]
fn a_disc_of_three_pixels_shows_a_quarter_turn() {
    let after =
        |ticks| seen(&format!("gravity 0 0\nparticle 30 20 radius 3 spin 1.57\ntick {ticks}"), 1);
    let (before, after) = (after(0), after(60));
    for (x, y) in [(28.5, 18.5), (31.5, 18.5), (28.5, 21.5), (31.5, 21.5)] {
        assert!(before(x, y).luma().abs_diff(after(x, y).luma()) > 30, "at {x} {y}");
    }
}

#[test]
fn a_dark_seam_parts_two_stacked_beams() {
    let at = seen("beam 10 18 50 18 thickness 4\nbeam 10 22 50 22 thickness 4", 2);
    assert!(at(30.0, 19.9).luma() + 30 < at(30.0, 18.0).luma().min(at(30.0, 22.0).luma()));
}

#[test]
fn only_a_pinned_beam_is_striped() {
    let stripes = |option| {
        let at = seen(&format!("beam 10 20.5 50 20.5 thickness 3 {option}"), 1);
        let luma = |x: i32| at(f64::from(x), 20.5).luma();
        (12..48).filter(|&x| luma(x) > luma(x + 1) + 20).count()
    };
    assert!(stripes("") == 0 && stripes("pinned") > 5);
}

#[test]
fn a_soft_block_has_no_holes_until_a_particle_is_cut_out() {
    let block = "lattice 10 5 40 35 4 4 from flesh link gel brace gel";
    let (whole, cut) = (seen(block, 1), seen(&format!("{block}\ndelete particle 5"), 1));
    for (x, y) in (10..40).flat_map(|x| (5..35).map(move |y| (f64::from(x), f64::from(y)))) {
        assert!(whole(x, y).g > 140, "at {x} {y}");
    }
    assert!(cut(20.0, 15.0).g < 60 && cut(35.0, 30.0).g > 140);
}

/// The mass weighs 200.
#[test]
fn joints_turn_red_near_the_force_that_breaks_them() {
    for (joint, y) in [
        ("hinge 0 world 30 10", 10.0),
        ("particle 30 2 pinned\nspring 0 1 stiffness 2000 damping 200", 10.0),
    ] {
        let redness = |force| {
            let script =
                format!("particle 30 20 radius 3 mass 10\n{joint} breaks {force}\ntick 60");
            let at = seen(&script, 1);
            i32::from(at(30.0, y).r) - i32::from(at(30.0, y).g)
        };
        assert!(redness(250) > 40 && redness(2500) <= 0, "{joint}: {}", redness(250));
    }
}

#[test]
fn bands_change_no_pixel_in_any_kind_of_frame() {
    let world = workshop(SIZE, ALL_PARTS);
    for size in [Size::new(15, 10), SIZE, Size::new(320, 240)] {
        let whole = Frame::new(size);
        for frame in [whole, whole.with_mono(true), whole.with_quality(Quality::Low)] {
            for mode in 0..2 {
                let is_same =
                    painted(&world, frame.with_band(1), mode) == painted(&world, frame, mode);
                assert!(is_same, "{frame:?}");
            }
        }
    }
}

#[test]
fn parts_of_extreme_sizes_are_painted_at_every_zoom() {
    use crate::math::{Cells, Vec2};
    use crate::render::{Camera, Painter, View};

    let script = "beam 0 0 8192 8192 thickness 8000 pinned\nbeam 4096 4096 4096.06 4096 thickness 0.05
        particle 4096 4096 radius 4096 spin 900\nparticle 8000 100 radius 0.01
        beam 0 4096 8192 4096 thickness 4000 spin 900\nhinge 2 0 4096 4096 from motor\nweld 4 0 4100 4096
        hinge 1 world 0 8192\nspring 0 4 at 0 0 8192 8192\nspring 2 4 length 16000
        spring 2 3 length 0\nlattice 0 0 8192 8192 2 2 radius 0.01 link gel brace gel";
    let world = workshop(Size::new(8192, 8192), script);
    for (step, origin) in [(256, 0), (16_384, 4_090), (2_048, 0), (2_048, 4_095), (1 << 24, 0)] {
        for (mono, mode) in [(false, 0), (false, 1), (true, 0)] {
            let (frame, origin) = (Frame::new(SIZE).with_mono(mono), Cells::from_num(origin));
            let camera = Camera { origin: Vec2::new(origin, origin), step: Cells::from_bits(step) };
            let view = View { camera, mode, marked: Some(0), ..View::new(&world, SIZE) };
            let mut painter = Painter::new(world.setup(), frame, crate::Storage::heap()).unwrap();
            let mut pixels = vec![Rgb::BLACK; SIZE.area()];
            painter.paint(&world, &view, 0, &mut pixels);
            assert!(pixels.iter().any(|pixel| pixel.luma() > 40), "{camera:?}");
        }
    }
}
