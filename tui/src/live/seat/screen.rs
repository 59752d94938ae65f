//! Puts a game's screen together. The world is painted only if it may have changed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Game, Overlay};
use crate::live::Foreground;
use crate::live::hud::Hud;
use crate::live::layout::Layout;
use crate::live::picture::{pixels_in, show};
use crate::live::ui::{Canvas, bars, layers, palette};
use crate::messages::printable;

impl Game {
    /// Shares out a screen, and fits the world to its part.
    pub(super) fn arrange(&mut self, screen: Rect) {
        let shelf =
            if self.is_replay() { 1 } else { palette::rows(&self.hud.choices, screen.width) };
        let layout = if self.bare { Layout::bare(screen) } else { Layout::new(screen, shelf) };
        if layout.picture != self.layout.picture {
            self.controls.resize(self.session.world(), pixels_in(layout.picture));
            self.repaint = true;
        }
        self.layout = layout;
    }

    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        if self.has_changed() {
            self.refresh_hud();
        }
        self.arrange(buffer.area);
        if self.repaint {
            let (world, size) = (self.session.world(), pixels_in(self.layout.picture));
            self.history.note(&self.hud, world.ticks());
            if let Err(error) = self.picture.paint(world, self.controls.view(), size) {
                self.say(error.to_string());
            }
        }
        (self.repaint, self.redraw) = (false, false);
        show(buffer, self.layout.picture, |x, y| self.picture.at(x, y));

        let mut canvas = Canvas::new(buffer);
        self.draw_bars(&mut canvas);
        // Even a hidden interface says that a game is over or a disk is full.
        let bare = Hud { banner: self.hud.banner.clone(), ..Hud::default() };
        let hud = if self.bare { &bare } else { &self.hud };
        let saving = || Some(printable(&format!("saving {}…", self.session.saving()?.display())));
        let notice = self.notice.as_ref().map(|notice| notice.0.clone());
        let notice = notice.or_else(saving).or_else(|| self.session.trouble());
        let notice = notice.or_else(|| self.pack.as_ref()?.fault());
        layers::draw(&mut canvas, self.layout.picture, hud, &self.history, notice.as_deref());
        let keys = self.help();
        match &mut self.overlay {
            None => {}
            Some(Overlay::Help(help)) => help.draw(&mut canvas, &keys, self.azerty),
            Some(Overlay::Search(search)) => search.draw(&mut canvas, &self.hud.choices),
            Some(Overlay::Dyes(dyes)) => dyes.draw(&mut canvas),
            Some(Overlay::Prompt(prompt)) => prompt.draw(&mut canvas),
            Some(Overlay::Browser(browser)) => browser.draw(&mut canvas),
        }
        self.buttons = canvas.buttons;
    }

    fn draw_bars(&self, canvas: &mut Canvas<'_>) {
        let Layout { shelf, status, hints, .. } = self.layout;
        let progress = self.session.progress();
        if let Some(progress) = &progress {
            bars::timeline(canvas, shelf, progress);
        }
        let choices = if progress.is_some() { &[][..] } else { &self.hud.choices };
        let is_described = palette::draw(canvas, shelf, choices, self.browsed, self.hovered);
        let halt = (self.rewind.map(|_| "rewind")).or(self.clock.is_paused().then_some("paused"));
        let name = self.session.world().setup().scene.name();
        let name = if progress.is_some() { "replay" } else { name };
        bars::status(canvas, status, name, halt, &self.clock, &self.hud);
        let described =
            self.hovered.or(self.caption.map(|_| self.browsed)).filter(|_| !is_described);
        let described = described.and_then(|index| choices.get(index));
        let pointed = self.pointing.and(self.hud.pointed.as_ref());
        match (described.map(|choice| (&*choice.name, &*choice.about)))
            .or(pointed.map(|(name, about)| (name.as_str(), about.as_str())))
        {
            Some((name, about)) => bars::caption(canvas, hints, name, about),
            None => _ = bars::hints(canvas, hints, &self.hints(), &self.ways_out(), self.azerty),
        }
    }
}
