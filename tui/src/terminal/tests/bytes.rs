//! The backend's bytes against ratatui's own, for the very same screens of real scenes.

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size as Cells};
use ratatui::style::Color;
use siltbox_core::play::{Controls, Options};
use siltbox_core::render::{Frame, Painter};
use siltbox_core::{Machine, Rgb, SceneKind, Setup, Size, Storage, World};

use super::screen::Rig;
use crate::terminal::{Colors, PIXELS};

const CELLS: Cells = Cells::new(120, 40);
const FRAMES: usize = 8;

/// The first preset of a scene, at 20 frames a second, from its third second on.
fn film(scene: SceneKind) -> Vec<Buffer> {
    let size = Size::new(CELLS.width.into(), 2 * u32::from(CELLS.height));
    let setup = Setup::new(scene).with_size(scene.size_for(size));
    let mut world = World::new(setup, Storage::heap()).unwrap();
    world.load_preset(&scene.presets()[0], &mut ()).unwrap();
    let mut options = Options::default();
    options.autopilot = true;
    let mut controls = Controls::new(&world, size, options);
    let mut painter = Painter::new(&setup, Frame::new(size), Storage::heap()).unwrap();
    let mut pixels = vec![Rgb::BLACK; size.area()];
    let shoot = |frame| {
        for _ in 0..if frame == 0 { 120 } else { 3 } {
            controls.before_tick(&mut world, &mut ());
            world.tick(&Machine::SERIAL);
        }
        painter.prepare(&world, controls.view()).unwrap();
        painter.paint(&world, controls.view(), 0, &mut pixels);
        screen(|x, y| {
            let pixels = [0, 1].map(|half| {
                let Rgb { r, g, b } = pixels[usize::from((2 * y + half) * CELLS.width + x)];
                Color::Rgb(r, g, b)
            });
            (PIXELS, pixels)
        })
    };
    (0..FRAMES).map(shoot).collect()
}

fn screen<'s>(cells: impl Fn(u16, u16) -> (&'s str, [Color; 2])) -> Buffer {
    let mut buffer = Buffer::empty(CELLS.into());
    for place in Rect::from(CELLS).positions() {
        let (symbol, [fg, bg]) = cells(place.x, place.y);
        buffer[place].set_symbol(symbol).set_fg(fg).set_bg(bg);
    }
    buffer
}

/// Our bytes as a share of the stock backend's, which is given what the emulator shows of ours.
fn share(film: &[Buffer], colors: Colors, budget: usize) -> f64 {
    crossterm::style::force_color_output(true);
    let mut rig = Rig::new(colors, true, CELLS);
    rig.terminal.backend_mut().budget = budget;
    let (mut ours, mut stock, mut before) = (0, Vec::new(), Buffer::empty(CELLS.into()));
    for frame in film {
        ours += rig.draw(frame).len();
        let shown = screen(|x, y| match rig.drawn((x, y).into()) {
            blend @ ("░" | "▒", _) => blend,
            _ => (PIXELS, rig.pixels((x, y).into())),
        });
        CrosstermBackend::new(&mut stock).draw(before.diff(&shown).into_iter()).unwrap();
        before = shown;
    }
    ours as f64 / stock.len() as f64
}

/// A scene's shares in 256 colours, in true colour at 1 Mbit/s, and in true colour without a limit.
/// With `--nocapture` they are printed, as docs/ssh.md has them.
fn shares(scene: SceneKind) -> [f64; 3] {
    const UNLIMITED: usize = 1 << 30;
    const ONE_MEGABIT: usize = 5000;
    let film = film(scene);
    let links =
        [(Colors::Indexed, UNLIMITED), (Colors::True, ONE_MEGABIT), (Colors::True, UNLIMITED)];
    let shares = links.map(|(colors, budget)| share(&film, colors, budget));
    println!("{}: {shares:.2?}", scene.name());
    shares
}

#[test]
fn sand_takes_half_the_bytes_of_the_stock_backend() {
    assert!(shares(SceneKind::Sand).iter().all(|&share| share <= 0.5));
}

#[test]
fn the_ocean_takes_about_half_the_bytes_of_the_stock_backend_unless_each_pixel_has_its_own_colour()
{
    let [indexed, limited, unlimited] = shares(SceneKind::Ocean);
    assert!(indexed <= 0.6 && limited <= 0.5 && unlimited <= 0.8);
}

/// A share would not tell if finer colours made both backends send more.
#[test]
fn a_frame_of_the_ocean_takes_four_bytes_a_cell_in_256_colours_and_two_in_16() {
    let film = film(SceneKind::Ocean);
    for (colors, most) in [(Colors::Indexed, 4.05), (Colors::Basic, 2.05)] {
        let mut rig = Rig::new(colors, true, CELLS);
        let bytes: usize = film.iter().map(|frame| rig.draw(frame).len()).sum();
        let each = bytes as f64 / (FRAMES * film[0].content.len()) as f64;
        assert!(each <= most, "{each} in {colors:?}");
    }
}

#[test]
#[ignore = "slow, and needed only for the figures"]
fn the_other_scenes_take_half_the_bytes_of_the_stock_backend_on_a_slow_link() {
    for scene in [SceneKind::Spheres, SceneKind::Workshop, SceneKind::Dungeon] {
        assert!(shares(scene)[1] <= 0.5);
    }
}
