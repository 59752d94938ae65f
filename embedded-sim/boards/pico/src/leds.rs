//! A panel of LEDs: a frame in memory, and a driver that sends it whole.

use siltbox_embedded::{DrawError, Error, Matrix, Stage};

use crate::{Card, Panel};

/// Takes the levels of red, green and blue of each LED along a chain.
pub trait Driver {
    fn send(&mut self, levels: impl Iterator<Item = [u8; 3]>);
}

pub struct Leds<D, const PIXELS: usize> {
    pub matrix: &'static mut Matrix<PIXELS>,
    pub driver: D,
}

impl<D: Driver, const PIXELS: usize> Panel for Leds<D, PIXELS> {
    const SCROLLS: bool = true;

    #[inline(never)]
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        if let Err(DrawError::Scene(error)) = stage.draw(self.matrix) {
            return Err(error);
        }
        self.driver.send(self.matrix.levels());
        Ok(())
    }

    fn card(&mut self, card: Card<'_>) -> bool {
        let Ok(has_more) = card.draw(self.matrix);
        self.driver.send(self.matrix.levels());
        has_more
    }
}
