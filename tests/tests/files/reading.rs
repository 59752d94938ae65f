//! What a program reads of a world, and how it looks at one.

use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::sand::{Element, ElementInfo, Matter};
use siltbox_core::{Cells, Machine, Rgb, SceneKind, Setup, Size, Storage, Vec2, World};

fn sand(size: Size, lines: &str) -> World<'static> {
    let setup = Setup::newest(SceneKind::Sand).with_size(size);
    let mut world = World::new(setup, Storage::heap()).unwrap();
    world.run(lines, &Machine::SERIAL).unwrap();
    world
}

fn at(x: f64, y: f64) -> Vec2 {
    Vec2::new(Cells::from_num(x), Cells::from_num(y))
}

#[test]
fn an_element_tells_its_matter_and_density_and_is_read_from_its_name() {
    let world = sand(
        Size::new(8, 8),
        "element goo powder density 1400\nrect water 0 0 1 1\nrect goo 0 1 1 1",
    );
    let column = world.sand().unwrap().cells_in(-9..1, -9..3);
    let read: Vec<_> = column.map(|(_, cell)| (cell.matter, cell.density)).collect();
    assert_eq!(
        read,
        [(Matter::Liquid, 1_000_000), (Matter::Powder, 1_400_000), (Matter::Gas, 1204)]
    );
    assert!(Element::ALL.iter().all(|element| element.name().parse() == Ok(*element)));
    assert!("watter".parse::<Element>().unwrap_err().message().contains("water"));
    assert!("water oil".parse::<Element>().is_err());
}

#[test]
fn a_ray_stops_where_it_enters_a_cell_and_slips_through_no_corner() {
    let world = sand(Size::new(40, 40), "rect wall 30 0 1 40\nline wall 0 19 19 0");
    let ray = |from, to| {
        let is_solid = |cell: &ElementInfo<'_>| cell.matter == Matter::Solid;
        world.sand().unwrap().ray(from, to, is_solid).map(|hit| (hit.cell, hit.place))
    };
    assert_eq!(ray(at(20.0, 20.5), at(40.0, 30.5)), Some(((30, 25), at(30.0, 25.5))));
    assert_eq!(ray(at(9000.0, 5.5), at(-9000.0, 5.5)), Some(((30, 5), at(31.0, 5.5))));
    assert_eq!(ray(at(30.5, 1.0), at(30.5, 1.0)), Some(((30, 1), at(30.5, 1.0))));
    assert_eq!(ray(at(20.0, 20.0), at(29.99, 39.0)), None);
    assert!((0..10).all(|x| ray(at(x.into(), 0.0), at(f64::from(x) + 15.0, 15.0)).is_some()));
}

/// Ticks, and holds each changed cell to the changed region. Returns the width of the widest.
#[track_caller]
fn follow_changes(world: &mut World<'_>, ticks: u32, what: &str) -> usize {
    let elements = |world: &World<'_>| -> Vec<_> {
        let cells = world.sand().unwrap().cells_in(0..i32::MAX, 0..i32::MAX);
        cells.map(|(place, cell)| (place, cell.color, cell.density)).collect()
    };
    let (mut before, mut widest) = (elements(world), 0);
    for tick in 0..ticks {
        world.tick(&Machine::SERIAL);
        let (columns, rows) = world.sand().unwrap().changed_region().unwrap_or_default();
        let after = elements(world);
        for (((x, y), ..), _) in before.iter().zip(&after).filter(|(old, new)| old != new) {
            assert!(columns.contains(x) && rows.contains(y), "{what}: {x} {y} in {tick}");
        }
        (before, widest) = (after, widest.max(columns.len()));
    }
    widest
}

#[test]
fn no_cell_changes_outside_the_changed_region_which_is_small_for_a_drip() {
    let mut world = sand(Size::new(96, 130), "tick 90");
    assert_eq!(world.sand().unwrap().changed_region(), None);
    world.run("rect sand 40 0 2 2", &Machine::SERIAL).unwrap();
    assert!((2..30).contains(&follow_changes(&mut world, 120, "a drip")));
    for script in [
        "rect wood 10 5 9 3\nparticle 70 9 radius 3",
        "rect ice 60 120 9 9\nrect heater 60 129 9 1",
        "rect wall 20 60 1 70\nrect water 0 60 20 70\ntick 200\nrect air 20 125 1 5",
        "rect gunpowder 70 124 9 6\nrect sand 60 110 30 9\ntick 200\nheat 600 74 127 74 127",
        "rect door 20 30 2 50\nrect battery 20 29 2 1",
    ] {
        world.run(&format!("clear\ntick 90\n{script}"), &Machine::SERIAL).unwrap();
        follow_changes(&mut world, 120, script);
    }
}

#[test]
fn the_changed_region_holds_for_every_preset_of_both_rules() {
    for setup in [Setup::new(SceneKind::Sand), Setup::newest(SceneKind::Sand)] {
        for preset in setup.presets() {
            let mut world =
                World::new(setup.with_size(Size::new(104, 70)), Storage::heap()).unwrap();
            world.run(&format!("preset {}\ntick 120", preset.name()), &Machine::SERIAL).unwrap();
            follow_changes(&mut world, 20, preset.name());
        }
    }
}

#[test]
fn the_camera_shows_the_cell_that_it_says_at_any_zoom() {
    let (world, screen) = (sand(Size::new(200, 100), "rect wall 150 30 1 1"), Size::new(64, 48));
    let empty = sand(Size::new(200, 100), "");
    let mut painter = Painter::new(world.setup(), Frame::new(screen), Storage::heap()).unwrap();
    let mut view = View::new(&world, screen);
    for zoom in [1, 2, 4, 16] {
        view.look_at(&world, screen, at(150.0, 30.0), Cells::from_num(zoom));
        assert_eq!((view.zoom().to_num(), view.pixel_of(at(150.0, 30.0))), (zoom, (32, 24)));
        let [with, without] = [&world, &empty].map(|world| {
            let mut pixels = vec![Rgb::BLACK; screen.area()];
            painter.prepare(world, &view).unwrap();
            painter.paint(world, &view, 0, &mut pixels);
            pixels
        });
        let shown = (0..64 * 48).filter(|&pixel| view.cell_at(pixel % 64, pixel / 64) == (150, 30));
        let is_wall =
            |&pixel: &i32| with[pixel as usize].luma() > without[pixel as usize].luma() + 20;
        assert!(
            shown.clone().eq((0..64 * 48).filter(is_wall))
                && shown.count() == (zoom * zoom) as usize,
            "{zoom}"
        );
    }
    view.look_at(&world, screen, Vec2::new(Cells::MAX, Cells::MIN), Cells::MAX);
    assert_eq!((view.zoom().to_num(), view.cell_at(63, 0)), (32, (199, 0)));
    view.look_at(&world, screen, Vec2::ZERO, Cells::ZERO);
    assert_eq!(view, View::new(&world, screen));
}
