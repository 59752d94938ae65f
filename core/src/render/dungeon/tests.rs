use crate::dungeon::tests::{level, play};
use crate::render::{Frame, Painter, Quality, View};
use crate::testing::{self, painted, picture};
use crate::{Rgb, SceneKind, Size, Storage, World};

/// The picture in a terminal of 80x24.
const SMALL: Size = Size::new(80, 44);

const CORRIDOR: &[&str] = &["########", "S......E", "########"];

/// How many pixels have one channel at least twice as bright as the others.
fn count(pixels: &[Rgb], channel: usize) -> usize {
    let stands_out = |pixel: &&Rgb| {
        let all = [pixel.r, pixel.g, pixel.b];
        (0..3).all(|other| other == channel || all[channel] > 60 && all[channel] / 2 >= all[other])
    };
    pixels.iter().filter(stands_out).count()
}

fn crowd() -> World<'static> {
    let things = "monster a 1 2 health 5 strength 1 attack-speed 9 speed 9 look demon
                  monster b 3 3 health 1 strength 0 attack-speed 1 speed 2 movement ghost
                  monster c 2 1 health 1 strength 0 attack-speed 1 speed 3 movement fly
                  heal d 1 1 healing 1\nweapon e 1 3 damage 2 attack-speed 60";
    level(&["#######", "#.....#", "S..D.DE", "#.~~..#", "#######"], things)
}

#[test]
fn bands_in_any_order_make_the_same_picture_at_any_size() {
    let (mut world, empty) = (crowd(), testing::world(SceneKind::Dungeon, 1, 1, 0, "tick 1"));
    play(&mut world, "press attack; press left; tick 22");
    for (width, height) in [(1, 1), (80, 44), (8192, 2), (2, 8192), (61, 97)] {
        let whole = Frame::new(Size::new(width, height));
        for frame in [whole, whole.with_quality(Quality::Low), whole.with_mono(true)] {
            for mode in 0..2 {
                assert!(painted(&world, frame, mode) == painted(&world, frame.with_band(3), mode));
            }
        }
        assert!(painted(&empty, whole, 0).iter().all(|&pixel| pixel == Rgb::BLACK));
    }
}

#[test]
fn a_painter_that_has_seen_a_whole_game_paints_like_a_new_one() {
    let mut world = crowd();
    let view = View::new(&world, SMALL);
    let mut painter = Painter::new(world.setup(), Frame::new(SMALL), Storage::heap()).unwrap();
    let mut pixels = vec![Rgb::BLACK; SMALL.area()];
    for key in
        ["attack", "forward", "right", "back", "left", "left", "open", "strafe-right"].repeat(3)
    {
        play(&mut world, &format!("press {key}"));
        for _ in 0..8 {
            play(&mut world, "tick 2");
            painter.prepare(&world, &view).unwrap();
            painter.paint(&world, &view, 0, &mut pixels);
        }
        assert!(pixels == picture(&world, SMALL, 0));
    }
    play(&mut world, "expect status dead");
}

#[test]
fn three_cells_away_a_monster_a_potion_and_a_door_each_show_their_colour() {
    let hall = ["##########", "S........E", "##########"];
    let gained = |world: World<'_>, channel| {
        let [with, without] = [world, level(&hall, "")].map(|world| picture(&world, SMALL, 0));
        count(&with, channel) as i32 - count(&without, channel) as i32
    };
    assert!(
        gained(level(&hall, "monster m 3 1 health 1 strength 1 attack-speed 1 speed 0"), 1) > 30
    );
    assert!(gained(level(&hall, "heal p 3 1 healing 1"), 0) > 20);
    let door = picture(&level(&["##########", "S..D.....E", "##########"], ""), SMALL, 0);
    let leaves = (18..30).flat_map(|y| (36..44).map(move |x| y * 80 + x));
    assert!(leaves.filter(|&at| door[at].r > 90 && door[at].r / 2 > door[at].b).count() > 50);
}

#[test]
fn in_one_bit_a_wall_that_fills_the_view_is_not_a_blank_screen() {
    let world = &mut level(CORRIDOR, "");
    play(world, "press forward; tick 15; press left; tick 15");
    let pixels = painted(world, Frame::new(Size::new(128, 56)).with_mono(true), 0);
    let left_half = pixels.chunks(128).flat_map(|row| &row[20..64]);
    assert!((100..600).contains(&left_half.filter(|pixel| pixel.luma() > 128).count()));
}

#[test]
fn a_hit_shows_a_red_halo_and_a_potion_a_green_one() {
    let things = "monster m 3 1 health 9 strength 1 attack-speed 0.1 speed 0\nheal p 1 1 healing 1";
    let world = &mut level(CORRIDOR, things);
    let corner =
        |world: &World<'_>| [0, 1].map(|channel| count(&picture(world, SMALL, 0)[..1], channel));
    play(world, "press forward; tick 16");
    assert_eq!(corner(world), [0, 1]);
    play(world, "press forward; tick 120; press right; tick 15; expect health 9");
    assert_eq!(corner(world), [0, 0]);
    let dungeon = world.dungeon_mut().unwrap();
    let monster = dungeon.monsters().next().unwrap();
    dungeon.strike(monster, dungeon.player(), crate::dungeon::Amount::whole(1));
    assert_eq!(corner(world), [1, 0]);
}

#[test]
fn the_map_shows_the_exit_only_after_the_door_before_it_is_open() {
    let world = &mut level(&["#####", "SD..E", "#####"], "");
    assert_eq!(count(&picture(world, SMALL, 1), 1), 0);
    play(world, "press open; tick 40");
    // One cell, at five pixels a side.
    assert_eq!(count(&picture(world, SMALL, 1), 1), 25);
}

const ROOM: &[&str] =
    &["#######", "#.....#", "#.....#", "#S.E..#", "#.....#", "#.....#", "#######"];

#[test]
fn an_inner_exit_shows_green_steps_from_every_side_and_at_every_quality() {
    for rows in [
        ["#######", "#.....#", "#.....#", "#S.E..#", "#.....#", "#.....#", "#######"],
        ["#######", "#.....#", "#.....#", "#..E.S#", "#.....#", "#.....#", "#######"],
        ["#######", "#..S..#", "#.....#", "#..E..#", "#.....#", "#.....#", "#######"],
        ["#######", "#.....#", "#.....#", "#..E..#", "#.....#", "#..S..#", "#######"],
    ] {
        let (world, high) = (level(&rows, ""), Frame::new(Size::new(200, 120)));
        for frame in [high, high.with_quality(Quality::Low), high.with_mono(true)] {
            let pixels = painted(&world, frame, 0);
            let middle: Vec<Rgb> = (50..100).map(|y| pixels[y * 200 + 100]).collect();
            // Going down the picture, each riser is darker than the edge above it.
            let risers = middle.windows(2).filter(|pair| pair[0].g > pair[1].g.saturating_add(25));
            assert!(risers.count() >= 4, "{rows:?} {frame:?}");
            assert!(middle[0].g > 200 && (frame.mono || middle[0].g > middle[0].r + 50));
        }
    }
}

#[test]
fn a_walk_round_an_inner_exit_and_into_it_is_painted_the_same_in_bands() {
    let world = &mut level(ROOM, "");
    let keys = "forward strafe-left forward forward right strafe-right left strafe-right";
    for key in keys.split(' ') {
        play(world, &format!("press {key}"));
        for _ in 0..5 {
            play(world, "tick 3");
            for (width, height) in [(80, 44), (2048, 2), (2, 2048)] {
                let frame = Frame::new(Size::new(width, height));
                assert!(painted(world, frame, 0) == painted(world, frame.with_band(3), 0));
            }
        }
    }
    play(world, "tick 1; expect status won");
}

#[test]
fn the_map_draws_an_exit_as_steps() {
    let pixels = picture(&level(ROOM, ""), Size::new(42, 48), 1);
    let bright = |y: usize| (18..24).filter(|x| pixels[y * 42 + x].g > 200).count();
    assert_eq!((21..27).map(bright).collect::<Vec<_>>(), [2, 2, 4, 4, 6, 6]);
}
