//! What a stage makes of buttons, touches and tilt.

use embedded_graphics::prelude::Point;
use siltbox_core::play::{Input, Key, Touch};

use super::Stage;
use crate::pad::Action;

/// What the finger has come down on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finger {
    /// It may still be on the key that has ended the show before.
    Unknown,
    Up,
    /// It was last at this place on the panel.
    OnPicture(Point),
    OnKey,
}

impl Stage<'_> {
    /// Takes the reading of an accelerometer: how hard things are pulled along the panel's own x
    /// and y, in thousandths of g. Upright, that is `(0, 1000)`. A jolt of more than 1.5 g throws
    /// things about. A script that is still playing is not disturbed.
    pub fn tilt(&mut self, x: i32, y: i32) {
        let (down, moved) =
            (self.screen.layout().rotation.undo([x, y]), self.tilt_filter.has_settled());
        let throws = self.show.is_flat() && self.millis_left().is_none();
        let Some(down) =
            self.script.is_none().then(|| self.tilt_filter.read(down, throws)).flatten()
        else {
            return;
        };
        if moved {
            self.idle.put_off();
        }
        #[cfg(all(feature = "sand", feature = "rules-2"))]
        if let Some(hourglass) = &mut self.hourglass {
            // No gravity of its own is refused.
            let _ = hourglass.tilt(down, &mut self.world, &mut self.tape);
            return;
        }
        self.controls.input(Input::Tilt(down), &mut self.world, &mut self.tape);
    }

    /// Takes the reading of a touch screen, before each [`update`](Self::update): where the finger
    /// is in the panel's own pixels, or `None` while it is lifted. On the picture it uses the tool,
    /// and on the [palette](crate::Layout::with_palette) it presses a key.
    pub fn touch(&mut self, place: Option<Point>) {
        let pointer = |touch, Point { x, y }| Input::Pointer(touch, x, y);
        self.finger = match (self.finger, place) {
            (Finger::OnPicture(last), None) => {
                self.input(pointer(Touch::Release, last));
                Finger::Up
            }
            (_, None) => {
                self.palette.release();
                Finger::Up
            }
            (Finger::Unknown, Some(place)) if self.key_at(place).is_some() => Finger::OnKey,
            (Finger::Unknown | Finger::Up, Some(place)) => {
                let key = self.key_at(place);
                if key.is_none() && !self.palette.is_open() {
                    self.input(pointer(Touch::Press, place));
                    Finger::OnPicture(place)
                } else {
                    self.idle.put_off();
                    key.and_then(|key| self.palette.press(key))
                        .into_iter()
                        .for_each(|action| self.act(action));
                    Finger::OnKey
                }
            }
            (Finger::OnPicture(last), Some(place)) if place != last => {
                self.input(pointer(Touch::Move, place));
                Finger::OnPicture(place)
            }
            (finger, Some(_)) => finger,
        };
    }

    fn key_at(&self, place: Point) -> Option<usize> {
        let layout = self.screen.layout();
        (0..self.palette.len()).find(|&key| layout.key(key).contains(layout.seen(place)))
    }

    /// Takes an event of a mouse or a keyboard. A pointer's place is in the panel's own pixels.
    pub fn input(&mut self, input: Input) {
        let layout = self.screen.layout();
        self.act(Action::Input(match input {
            Input::Pointer(touch, x, y) => {
                let (x, y) = layout.pixel(layout.seen(Point::new(x, y)));
                Input::Pointer(touch, x, y)
            }
            other => other,
        }));
    }

    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Input(input) => self.play(input),
            Action::NextView => {
                self.controls.look(Key::Char('v'), &self.world);
            }
            Action::ToggleBar => self.screen.toggle_status_bar(),
            Action::NextPreset => self.next_preset(),
            Action::Leave => self.turns = 0,
        }
        self.idle.put_off();
        // A stroke changes neither, and they are too slow to work out in each of its frames.
        if !matches!(action, Action::Input(Input::Pointer(Touch::Move, ..))) {
            self.status.outdate();
            self.palette.is_stale = true;
            self.mend_rim();
        }
    }

    fn play(&mut self, input: Input) {
        #[cfg(all(feature = "sand", feature = "rules-2"))]
        if let Some(hourglass) = &mut self.hourglass {
            if let Input::Key(Key::Enter | Key::Char(' ')) | Input::Pointer(Touch::Press, ..) =
                input
            {
                let _ = hourglass.turn_over(&mut self.world, &mut self.tape);
            }
            return;
        }
        // Any key that may lead to a command takes over from a script.
        self.script = None;
        let before = self.tape.commands;
        self.controls.input(input, &mut self.world, &mut self.tape);
        if self.tape.commands != before {
            self.idle.keep();
        }
    }
}
