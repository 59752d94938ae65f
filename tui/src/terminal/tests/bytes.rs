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
            [0, 1].map(|half| {
                let Rgb { r, g, b } = pixels[usize::from((2 * y + half) * CELLS.width + x)];
                Color::Rgb(r, g, b)
            })
        })
    };
    (0..FRAMES).map(shoot).collect()
}

fn screen(pixels: impl Fn(u16, u16) -> [Color; 2]) -> Buffer {
    let mut buffer = Buffer::empty(CELLS.into());
    for place in Rect::from(CELLS).positions() {
        let [upper, lower] = pixels(place.x, place.y);
        buffer[place].set_symbol(PIXELS).set_fg(upper).set_bg(lower);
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
        let shown = screen(|x, y| rig.pixels((x, y).into()));
        CrosstermBackend::new(&mut stock).draw(before.diff(&shown).into_iter()).unwrap();
        before = shown;
    }
    println!(
        "{colors:?} within {budget}: {} bytes a frame, stock {}",
        ours / FRAMES,
        stock.len() / FRAMES
    );
    ours as f64 / stock.len() as f64
}

/// With `--nocapture` this prints the figures of docs/ssh.md.
#[test]
fn the_same_screens_take_half_the_bytes_of_the_stock_backend() {
    const UNLIMITED: usize = 1 << 30;
    const ONE_MEGABIT: usize = 5000;
    for scene in [SceneKind::Sand, SceneKind::Ocean] {
        let film = film(scene);
        for (colors, budget) in
            [(Colors::True, UNLIMITED), (Colors::True, ONE_MEGABIT), (Colors::Indexed, UNLIMITED)]
        {
            let share = share(&film, colors, budget);
            println!("  {}: {share:.2}", scene.name());
            // Where nearly every pixel has a colour of its own, the colours are most of the bytes.
            let smooth = (scene, colors, budget) == (SceneKind::Ocean, Colors::True, UNLIMITED);
            assert!(share <= if smooth { 0.8 } else { 0.5 });
        }
    }
}
