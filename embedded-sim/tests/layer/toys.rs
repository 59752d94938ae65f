//! The hourglass keeps time, water follows the board, and a round panel has a round world.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use siltbox_core::play::Glass;
use siltbox_core::sand::Element;
use siltbox_embedded::{Buttons, Layout, SceneKind, Show, Stage};

use crate::panel::Panel;
use crate::stage::record;

/// The places of the cells of an element.
fn places(stage: &Stage<'_>, element: Element) -> Vec<(i32, i32)> {
    let sand = stage.world().sand().unwrap();
    let (width, height) = (sand.size().width as i32, sand.size().height as i32);
    let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    all.filter(|&(x, y)| sand.cell(x, y).unwrap().0 == element).collect()
}

/// The grains above the middle, and those below it.
fn bulbs(stage: &Stage<'_>) -> [usize; 2] {
    let (grains, middle) =
        (places(stage, Element::Sand), stage.world().setup().size.height as i32 - 1);
    let above = grains.iter().filter(|grain| 2 * grain.1 < middle).count();
    [above, grains.len() - above]
}

/// Plays at 30 frames a second while the board is held one way, and returns the milliseconds until
/// a bulb is empty.
fn drain(stage: &mut Stage<'_>, now: &mut u32, (x, y): (i32, i32), bulb: usize) -> u32 {
    let start = *now;
    while bulbs(stage)[bulb] > 0 {
        assert!(*now < start + 100_000, "{:?} grains stay", bulbs(stage));
        *now += 33;
        stage.tilt(x, y);
        stage.update(*now, Buttons::empty()).unwrap();
    }
    *now - start
}

#[test]
fn an_hourglass_of_any_size_empties_on_time_on_a_leaning_desk_and_again_when_it_is_turned() {
    let leds = |width, height| Layout::new::<Rgb888>(width, height).with_leds(true);
    let layouts = [
        Layout::new::<Rgb565>(240, 240),
        Layout::new::<Rgb565>(240, 240).with_round_glass(true),
        Layout::new::<BinaryColor>(128, 64),
        Layout::new::<BinaryColor>(8, 16),
        leds(5, 7),
        leds(8, 8),
        leds(16, 16),
        leds(64, 32),
        leds(9, 70),
        leds(33, 25),
    ];
    for (layout, seconds) in layouts.into_iter().zip([20, 60, 5].into_iter().cycle()) {
        let shapes = [(Show::hourglass(layout, seconds), (400, 900))];
        let diamonds = (layout == leds(16, 16))
            .then(|| (Show::hourglass_of(Glass::Diamonds, layout, seconds), (500, 850)));
        for (show, (x, y)) in shapes.into_iter().chain(diamonds) {
            record(&show, |stage| {
                let (mut now, [grains, _]) = (0, bulbs(stage));
                stage.update(now, Buttons::empty()).unwrap();
                for (down, bulb) in [((x, y), 0), ((-x, -y), 1)] {
                    let late = drain(stage, &mut now, down, bulb).checked_sub(1000 * seconds);
                    assert!(late.is_some_and(|late| late < 300), "{layout:?} is {late:?} ms late");
                    assert_eq!((bulbs(stage)[1 - bulb], stage.millis_left()), (grains, Some(0)));
                }
            });
        }
    }
}

#[test]
fn an_hourglass_waits_on_its_side_and_a_button_turns_it_with_what_has_run() {
    record(&Show::hourglass(Layout::new::<Rgb565>(64, 64), 60), |stage| {
        let mut hold = |seconds: std::ops::Range<u32>, (x, y), buttons| {
            for now in (seconds.start * 1000..seconds.end * 1000).step_by(25) {
                stage.tilt(x, y);
                stage.update(now, buttons).unwrap();
            }
            (stage.millis_left().unwrap() + 500) / 1000
        };
        assert_eq!(hold(0..20, (0, 1000), Buttons::empty()), 40);
        assert_eq!(hold(20..50, (1000, 0), Buttons::empty()), 40);
        assert_eq!(hold(50..55, (0, 1000), Buttons::empty()), 35);
        assert_eq!(hold(55..60, (0, 1000), Buttons::USE), 20);
    });
}

#[test]
fn an_hourglass_that_cannot_be_is_refused() {
    for (side, seconds, cause) in [(4, 60, "at least 5x7"), (16, 0, "1 to 86400 seconds")] {
        let show = Show::hourglass(Layout::new::<Rgb888>(side, side), seconds);
        let error = Stage::new(&show, &mut vec![0; show.storage_words()]).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

/// The mean place of some cells.
fn middle(cells: &[(i32, i32)]) -> [f64; 2] {
    let mean = |part: fn(&(i32, i32)) -> i32| {
        f64::from(cells.iter().map(part).sum::<i32>()) / cells.len() as f64
    };
    [mean(|cell| cell.0), mean(|cell| cell.1)]
}

/// Plays frames of one tick each, and returns the middle of an element after each.
fn hold(stage: &mut Stage<'_>, element: Element, frames: u64, (x, y): (i32, i32)) -> Vec<[f64; 2]> {
    let frame = |_| {
        stage.tilt(x, y);
        stage.update(stage.world().ticks() as u32 * 40 + 40, Buttons::empty()).unwrap();
        middle(&places(stage, element))
    };
    (0..frames).map(frame).collect()
}

#[test]
fn tilted_water_swings_past_its_new_level_and_back() {
    record(&Show::water(Layout::new::<Rgb565>(64, 64).with_status_bar(false)), |stage| {
        stage.update(0, Buttons::empty()).unwrap();
        assert_eq!(places(stage, Element::Water).len() / 100, 64 * 64 / 200);
        hold(stage, Element::Water, 900, (0, 1000));
        let path = hold(stage, Element::Water, 900, (342, 940));
        // A surface at 20 degrees moves the middle by width² x slope / (12 x depth).
        let level = 31.5 + 64.0 * 64.0 * 0.364 / (12.0 * 32.0);
        assert!((path[899][0] - level).abs() < 0.5, "{:?}", path[899]);
        let peak = path.iter().position(|place| place[0] > level + 1.5).expect("it overshoots");
        assert!(path[peak..].iter().any(|place| place[0] < level - 0.8));
    });
}

#[test]
fn a_shake_throws_sand_up_and_it_comes_down_again_even_on_a_board_that_is_then_laid_flat() {
    record(&Show::grains(Layout::new::<Rgb565>(64, 64)), |stage| {
        stage.update(0, Buttons::empty()).unwrap();
        let rest = hold(stage, Element::Sand, 100, (0, 1000))[99][1];
        // One frame of a jolt that presses it down.
        hold(stage, Element::Sand, 1, (0, 2500));
        let path = hold(stage, Element::Sand, 200, (0, 0));
        assert!(path.iter().any(|place| place[1] < rest - 20.0));
        assert!((path[199][1] - rest).abs() < 1.0);
    });
}

#[test]
fn with_fewer_ticks_a_second_sand_takes_that_much_longer_to_land() {
    let show = Show::script(
        "siltbox 1\nscene sand\nsize 8 32\nrect sand 4 0 1 1",
        Layout::new::<Rgb565>(8, 32),
    )
    .unwrap();
    let [usual, slow] = [60, 6].map(|rate| {
        let mut landed = None;
        record(&show.with_ticks_per_second(rate), |stage| {
            landed = (0..9000).find(|&now| {
                stage.update(now, Buttons::empty()).unwrap();
                places(stage, Element::Sand).iter().any(|grain| grain.1 == 31)
            });
        });
        landed.unwrap()
    });
    assert!(slow.abs_diff(10 * usual) < 10, "{usual} and {slow} ms");
}

#[test]
fn on_round_glass_no_sand_and_no_letter_is_ever_out_of_sight() {
    let layout = Layout::new::<Rgb565>(240, 240).with_round_glass(true);
    let is_seen =
        |x: i32, y: i32, slack: i32| (x - 120).pow(2) + (y - 120).pow(2) <= (120 + slack).pow(2);
    // The first preset has drains, which would leave no sand to look at.
    let show = Show::newest(SceneKind::Sand, layout).with_opening("rect sand 30% 30% 40% 30%");
    record(&show, |stage| {
        stage.update(0, Buttons::empty()).unwrap();
        for down in [(0, 1000), (700, 700), (-700, -700)] {
            hold(stage, Element::Sand, 150, down);
            let grains = places(stage, Element::Sand);
            assert!(
                grains.len() > 100
                    && grains.iter().all(|&(x, y)| is_seen(2 * x + 1, 2 * y + 1, 1) && y >= 13),
                "{} grains",
                grains.len()
            );
        }
        let mut panel = Panel::<Rgb565>::new(240, 240);
        stage.draw(&mut panel).unwrap();
        assert_eq!(panel.end_frame(), 240 * 240);
        let bar = (0..26).flat_map(|y| (0..240).map(move |x| (x, y)));
        let letters: Vec<_> = bar.filter(|&(x, y)| panel.at(x, y) != Rgb565::default()).collect();
        assert!(letters.len() > 50 && letters.iter().all(|&(x, y)| is_seen(x as i32, y as i32, 0)));
    });
}
