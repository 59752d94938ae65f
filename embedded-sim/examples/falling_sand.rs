//! A complete use. On a board, the display is its driver, and the time and buttons are its own.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use siltbox_embedded::{Buttons, Layout, SceneKind, Show, Stage};
use static_cell::ConstStaticCell;

const PANEL: Layout = Layout::new::<Rgb565>(160, 128).with_scale(2);
const SHOW: Show = Show::newest(SceneKind::Sand, PANEL);

// A show too large for the chip's memory fails here, when the program is linked.
static STORAGE: ConstStaticCell<[u64; SHOW.storage_words()]> = ConstStaticCell::new([0; _]);

fn main() -> Result<(), Box<dyn core::error::Error>> {
    let mut display = SimulatorDisplay::<Rgb565>::new(Size::new(160, 128));
    let mut stage = Stage::new(&SHOW, STORAGE.take())?;
    let mut millis = 0;
    while millis < 2000 {
        millis += stage.update_delay(millis);
        let buttons = Buttons::USE.when(millis > 1000);
        stage.update(millis, buttons)?;
        stage.draw(&mut display)?;
    }
    println!("after {} ticks the hash is {:016x}", stage.world().ticks(), stage.world().hash());
    Ok(())
}
