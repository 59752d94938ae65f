//! A ratatui backend that sends few bytes.
//!
//! ratatui tells it what should be on the screen. It keeps its own copy of what it has really
//! sent, and each frame closes as much of the gap between the two as the budget allows.

use std::convert::Infallible;
use std::mem;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Cell, CellWidth};
use ratatui::layout::{Position, Size};

use super::encoder::Dialect;
use super::fidelity::{Fidelity, Grids, Motion};
use super::look::{ShownCell, WantedCell};
use super::modes::{BEGIN_UPDATE, END_UPDATE};
use super::palette::Palette;
use super::{Colors, Style};

/// A screen whose frames are collected with [`take_output`](Self::take_output).
pub struct Screen {
    style: Style,
    size: Size,
    palette: Palette,
    fidelity: Fidelity,
    wanted: Vec<WantedCell>,
    shown: Vec<Option<ShownCell>>,
    /// How many cells ratatui has changed since the last frame.
    changed: usize,
    exact: bool,
    output: Vec<u8>,
    /// The bytes that the next frame should stay within.
    pub budget: usize,
    /// Whether the terminal has been seen to repeat characters.
    pub repeats: bool,
    /// Whether it is known to let blocks spill into their neighbours.
    pub spills: bool,
    /// Whether time is dearer than bytes, so that no frame which fits is made smaller.
    pub hurries: bool,
}

impl Screen {
    pub fn new(style: Style, size: Size) -> Self {
        let mut screen = Self {
            style,
            size,
            palette: Palette::new(style),
            fidelity: Fidelity::default(),
            wanted: Vec::new(),
            shown: Vec::new(),
            changed: 0,
            exact: false,
            output: Vec::new(),
            budget: usize::MAX / 4,
            repeats: false,
            spills: false,
            hurries: false,
        };
        screen.reset(size);
        screen
    }

    /// Starts again at a size, knowing nothing of what the terminal shows.
    pub fn reset(&mut self, size: Size) {
        let cells = usize::from(size.width) * usize::from(size.height);
        (self.size, self.exact) = (size, false);
        (self.wanted, self.shown) = (vec![WantedCell::BLANK; cells], vec![None; cells]);
    }

    /// Draws with other colours from the next [`reset`](Self::reset) on.
    pub fn set_colors(&mut self, colors: Colors) {
        self.style.colors = colors;
        self.palette = Palette::new(self.style);
    }

    /// Whether the terminal has been sent all that was drawn, in full detail.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The bytes of the frames since the last call. A frame that changes nothing has none.
    pub fn take_output(&mut self) -> Vec<u8> {
        mem::take(&mut self.output)
    }

    fn index(&self, x: u16, y: u16) -> Option<usize> {
        (x < self.size.width && y < self.size.height)
            .then(|| usize::from(y) * usize::from(self.size.width) + usize::from(x))
    }

    /// The cell after this one, if this one covers it.
    fn covered_by(&self, look: ShownCell, x: u16, y: u16) -> Option<usize> {
        matches!(look, ShownCell::Text(glyph) if glyph.wide).then(|| self.index(x + 1, y))?
    }
}

/// The shares of the cells that change from frame to frame in a calm picture, and in a busy one.
const CALM_PERCENT: usize = 1;
const BUSY_PERCENT: usize = 20;

/// The terminal's cursor stays hidden: text fields draw their own.
impl Backend for Screen {
    type Error = Infallible;

    fn draw<'a, I>(&mut self, content: I) -> Result<(), Infallible>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        for (x, y, cell) in content {
            let Some(index) = self.index(x, y) else { continue };
            let want = WantedCell::new(cell, self.style, &mut self.palette);
            self.wanted[index] = want;
            self.changed += 1;
            // Many fonts' blocks spill a sliver into the next cell, which shows plainly on black.
            if self.style.colors == Colors::Mono
                && self.style.unicode
                && self.shown[index] != Some(want.look)
            {
                for beside in [x.wrapping_sub(1), x + 1] {
                    if let Some(beside) = self
                        .index(beside, y)
                        .filter(|&at| self.shown[at] == Some(WantedCell::BLANK.look))
                    {
                        self.shown[beside] = None;
                    }
                }
            }
            // ratatui does not mention the cell under the right half of a wide character.
            if cell.cell_width() > 1
                && let Some(next) = self.index(x + 1, y)
            {
                self.wanted[next] = WantedCell::BLANK;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        let changed = mem::take(&mut self.changed);
        if self.exact && changed == 0 {
            return Ok(());
        }
        let Self { wanted, shown, palette, size, style, repeats, spills, .. } = self;
        let dialect = Dialect {
            columns: size.width,
            unicode: style.unicode,
            repeats: *repeats,
            spills: *spills,
        };
        let motion = match changed * 100 / wanted.len().max(1) {
            ..CALM_PERCENT => Motion::Calm,
            _ if self.hurries => Motion::Lively,
            BUSY_PERCENT.. if matches!(style.colors, Colors::True | Colors::Indexed) => {
                Motion::Shimmering
            }
            _ => Motion::Lively,
        };
        let grids = &mut Grids { wanted, shown, palette, dialect };
        let draft = self.fidelity.draft(grids, self.budget, motion);
        for change in &draft.changes {
            let index = self.index(change.x, change.y).expect("a change is on the screen");
            self.shown[index] = Some(change.look);
            if let Some(next) = self.covered_by(change.look, change.x, change.y) {
                self.shown[next] = None;
            }
        }
        self.wanted.iter_mut().for_each(|want| want.still = true);
        self.exact = draft.exact;
        if !draft.bytes.is_empty() {
            self.output.extend([BEGIN_UPDATE, &draft.bytes, END_UPDATE].concat());
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.reset(self.size);
        Ok(())
    }

    /// A full-screen `Terminal` only ever clears everything.
    fn clear_region(&mut self, _: ClearType) -> Result<(), Infallible> {
        self.clear()
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, _: P) -> Result<(), Infallible> {
        Ok(())
    }
}
