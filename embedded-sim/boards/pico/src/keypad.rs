//! Buttons between a pin and ground.
//!
//! A frame may last longer than a tap, so the chip's edge detectors remember presses in between.

use embedded_hal::digital::InputPin;
use siltbox_embedded::Buttons;

use crate::hal::gpio::{DynPinId, FunctionSioInput, Interrupt, Pin, PullUp};

type Wire = (Buttons, Pin<DynPinId, FunctionSioInput, PullUp>);

pub struct Keypad {
    wires: heapless::Vec<Wire, 9>,
    /// The last two readings.
    recent: [Buttons; 2],
}

impl Keypad {
    pub fn new(wires: impl IntoIterator<Item = Wire>) -> Self {
        let mut wires = heapless::Vec::<Wire, 9>::from_iter(wires);
        for (_, pin) in &mut wires {
            pin.clear_interrupt(Interrupt::EdgeLow);
            // It stays masked in the processor, and is only polled.
            pin.set_interrupt_enabled(Interrupt::EdgeLow, true);
        }
        Self { wires, recent: [Buttons::empty(); 2] }
    }

    /// The buttons that are down, or have been since the last reading.
    pub fn read(&mut self) -> Buttons {
        let (mut down, recent) = (Buttons::empty(), self.recent[0] | self.recent[1]);
        for (button, pin) in &mut self.wires {
            // A contact also makes edges as it opens, which are no new press.
            let tapped = pin.interrupt_status(Interrupt::EdgeLow) && !recent.contains(*button);
            pin.clear_interrupt(Interrupt::EdgeLow);
            down |= button.when(tapped || pin.is_low() == Ok(true));
        }
        self.recent = [down, self.recent[0]];
        down
    }
}
