//! Gives the mouse to what lies under it. A drag stays with what it started on.

use ratatui::layout::Position;
use siltbox_core::play::{Input, Touch};

use super::{Overlay, Seat};
use crate::live::Flow;
use crate::live::host::Host;
use crate::live::ui::Action;
use crate::terminal::Press;

/// What a mouse button went down on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    Picture,
    Timeline,
}

impl Seat {
    pub(super) fn on_mouse(&mut self, touch: Touch, place: Position, host: &mut Host) -> Flow {
        let action = self.buttons.at(place);
        let pressed = matches!(touch, Touch::Press | Touch::PressOther);
        self.hovered = match action {
            Some(Action::Choose(index)) if self.grip.is_none() && self.overlay.is_none() => {
                Some(index)
            }
            _ => None,
        };
        let in_picture = self.overlay.is_none() && self.layout.picture.contains(place);
        if pressed {
            self.grip = match action {
                Some(Action::Seek(_)) => Some(Grip::Timeline),
                _ => in_picture.then_some(Grip::Picture),
            };
        }
        let grip = if touch == Touch::Release { self.grip.take() } else { self.grip };
        match (grip, action, &mut self.overlay) {
            (Some(Grip::Timeline), ..) => {
                let on_line = Position { y: self.layout.shelf.y, ..place };
                if let Some(Action::Seek(tick)) = self.buttons.at(on_line) {
                    self.seek(tick);
                }
            }
            _ if grip.is_some() || in_picture => {
                // A row points at its upper pixel, but the last one has to reach the floor.
                let is_last = place.y + 1 == self.layout.picture.bottom();
                let y = 2 * i32::from(place.y) + i32::from(is_last);
                self.send(Input::Pointer(touch, place.x.into(), y));
            }
            (_, Some(Action::Choose(index)), Some(Overlay::Search(search))) if !pressed => {
                search.focus = index;
            }
            (_, Some(Action::Choose(entry)), Some(Overlay::Dyes(dyes))) if !pressed => {
                dyes.focus = entry;
            }
            (_, Some(Action::Choose(tile)), Some(Overlay::Gallery(gallery))) if !pressed => {
                gallery.focus = tile;
            }
            (.., Some(Overlay::Browser(_))) => {
                return self.browse(|browser, world| browser.point((touch, action), host, world));
            }
            _ if !pressed => {}
            (_, Some(Action::Choose(index)), Some(Overlay::Prompt(prompt))) => {
                prompt.choose(index);
            }
            (_, Some(Action::Choose(index)), _) => self.choose(index),
            (_, Some(Action::Browse(index)), _) => self.browsed = index,
            (_, Some(Action::Press(press)), _) => {
                let flow = self.on_key(press, host);
                if let (true, Press::Plain(key)) = (self.releases, press) {
                    self.send(Input::Release(key));
                }
                return flow;
            }
            (_, _, Some(Overlay::Prompt(_))) => {}
            _ => self.overlay = None,
        }
        Flow::Stay
    }
}
