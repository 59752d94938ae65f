//! Puts a seat's screen together. The world is painted only if it may have changed.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Overlay, Seat};
use crate::live::Foreground;
use crate::live::house;
use crate::live::hud::Hud;
use crate::live::layout::Layout;
use crate::live::picture::{pixels_in, show};
use crate::live::room::Room;
use crate::live::ui::{Canvas, bars, elided, layers, palette};
use crate::messages::printable;

impl Seat {
    /// Shares out a screen, and fits the world to its part.
    pub(super) fn arrange(&mut self, screen: Rect) {
        let is_replay = house::read(&self.place.room).is_replay();
        let shelf = if is_replay { 1 } else { palette::rows(&self.hud.choices, screen.width) };
        let is_bare = self.bare && !matches!(self.overlay, Some(Overlay::Talk(_)));
        let layout = if is_bare {
            Layout::bare(screen)
        } else {
            Layout::new(screen, shelf, self.is_shared())
        };
        if layout.picture != self.layout.picture {
            self.room().resize(self.place.seat, pixels_in(layout.picture));
            self.place.bell.repaint();
        }
        self.layout = layout;
    }

    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        self.arrange(buffer.area);
        let shared = Arc::clone(&self.place.room);
        let room = &*house::read(&shared);
        let has_changed = self.has_changed();
        let has_to_paint = self.place.bell.answer();
        if has_changed {
            self.refresh_hud(room);
        }
        if has_to_paint {
            let (world, size) = (room.session.world(), pixels_in(self.layout.picture));
            self.history.note(&self.hud, world.ticks());
            let view = room.player(self.place.seat).controls.view();
            if let Err(error) = self.picture.paint(world, view, size) {
                self.say(error.to_string());
            }
        }
        show(buffer, self.layout.picture, |x, y| self.picture.at(x, y));

        let mut canvas = Canvas::new(buffer);
        self.draw_bars(&mut canvas, room);
        if self.is_shared() && !self.layout.company.is_empty() {
            self.draw_company(&mut canvas, room);
        }
        // Even a hidden interface says that a game is over or a disk is full.
        let bare = Hud { banner: self.hud.banner.clone(), ..Hud::default() };
        let hud = if self.bare { &bare } else { &self.hud };
        let saving = || Some(printable(&format!("saving {}…", room.session.saving()?.display())));
        let notice = self.notice.as_ref().map(|notice| notice.0.clone());
        let notice = notice.or_else(saving).or_else(|| room.session.trouble());
        let notice = notice.or_else(|| room.pack.as_ref()?.fault());
        layers::draw(&mut canvas, self.layout.picture, hud, &self.history, notice.as_deref());
        let keys = self.help(room);
        match &mut self.overlay {
            None | Some(Overlay::Talk(_)) => {}
            Some(Overlay::Help(help)) => help.draw(&mut canvas, &keys, self.azerty),
            Some(Overlay::Search(search)) => search.draw(&mut canvas, &self.hud.choices),
            Some(Overlay::Dyes(dyes)) => dyes.draw(&mut canvas),
            Some(Overlay::Gallery(gallery)) => gallery.draw(&mut canvas),
            Some(Overlay::Prompt(prompt)) => prompt.draw(&mut canvas),
            Some(Overlay::Browser(browser)) => browser.draw(&mut canvas),
        }
        self.buttons = canvas.buttons;
    }

    fn draw_bars(&self, canvas: &mut Canvas<'_>, room: &Room) {
        let Layout { shelf, status, hints, .. } = self.layout;
        let progress = room.session.progress();
        if let Some(progress) = &progress {
            bars::timeline(canvas, shelf, progress);
        }
        let choices = if progress.is_some() { &[][..] } else { &self.hud.choices };
        let is_described = palette::draw(canvas, shelf, choices, self.browsed, self.hovered);
        let halt =
            room.is_rewinding().then_some("rewind").or(room.clock.is_paused().then_some("paused"));
        let name = room.session.world().setup().scene.name();
        let name = room.session.original().map_or(name, |original| &original.name);
        let name = &elided(&printable(name), 16);
        let name = if progress.is_some() { "replay" } else { name };
        bars::status(canvas, status, name, halt, &room.clock, &self.hud);
        let described =
            self.hovered.or(self.caption.map(|_| self.browsed)).filter(|_| !is_described);
        let described = described.and_then(|index| choices.get(index));
        let pointed = self.pointing.and(self.hud.pointed.as_ref());
        match (described.map(|choice| (&*choice.name, &*choice.about)))
            .or(pointed.map(|(name, about)| (name.as_str(), about.as_str())))
        {
            Some((name, about)) => bars::caption(canvas, hints, name, about),
            None => {
                _ = bars::hints(
                    canvas,
                    hints,
                    &self.hints(room),
                    &self.ways_out(room),
                    self.azerty,
                );
            }
        }
    }
}
