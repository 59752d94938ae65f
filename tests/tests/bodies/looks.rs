//! What the sand's painter makes of steam, explosions and ice.

use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::{Machine, Rgb, SceneKind, Setup, Size, Storage, World};

const SIZE: Size = Size::new(80, 40);

/// Gives the colour of a cell.
fn painted(script: &str) -> impl Fn(usize, usize) -> Rgb + use<> {
    let setup = Setup::newest(SceneKind::Sand).with_size(SIZE);
    let mut world = World::new(setup, Storage::heap()).unwrap();
    world.run(script, &Machine::SERIAL).unwrap();
    let mut painter = Painter::new(&setup, Frame::new(SIZE), Storage::heap()).unwrap();
    let (view, mut pixels) = (View::new(&world, SIZE), vec![Rgb::BLACK; SIZE.area()]);
    painter.prepare(&world, &view).unwrap();
    painter.paint(&world, &view, 0, &mut pixels);
    move |x, y| pixels[80 * y + x]
}

#[test]
fn steam_is_paler_and_bluer_than_smoke() {
    let at = painted("rect steam 5 5 20 20\nrect smoke 50 5 20 20");
    let (steam, smoke) = (at(15, 15), at(60, 15));
    assert!(steam.g / 2 > smoke.g / 2 + 20 && steam.b > steam.r, "{steam:?} and {smoke:?}");
}

#[test]
fn an_explosion_flashes_and_then_its_wave_travels_outward() {
    let blue = |ticks: u32, x, y| {
        let script = "rect wall 44 20 9 20\nrect gunpowder 36 36 6 4\nrect fire 36 35 6 1";
        painted(&format!("{script}\ntick {ticks}"))(x, y).b
    };
    let peak = |x, y| (0..20).chain([600]).max_by_key(|&ticks| blue(ticks, x, y)).unwrap();
    let (flash, wave) = (peak(44, 37), peak(10, 25));
    assert!(
        blue(flash, 44, 37) > blue(0, 44, 37) + 20 && blue(wave, 10, 25) > blue(0, 10, 25) + 50
    );
    assert!(flash < wave && wave < 20, "{flash} and {wave}");
}

#[test]
fn ice_in_the_air_casts_no_shadow_on_a_pond() {
    let [open, under] =
        ["", "rect ice 30 5 10 15"].map(|ice| painted(&format!("rect water 0 25 80 15\n{ice}")));
    assert!((25..40).all(|y| open(35, y) == under(35, y)));
}
