//! The colours of the interface. All are among xterm's 256, so they look alike on any terminal.

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use siltbox_core::Rgb;

pub const fn color(rgb: Rgb) -> Color {
    Color::Rgb(rgb.r, rgb.g, rgb.b)
}

const fn ink(hex: u32) -> Style {
    Style::new().fg(color(Rgb::hex(hex)))
}

const fn on(style: Style, hex: u32) -> Style {
    style.bg(color(Rgb::hex(hex)))
}

pub const BRIGHT: Style = ink(0xeeeeee);
pub const TEXT: Style = ink(0xc6c6c6);
pub const DIM: Style = ink(0x8a8a8a);
pub const FAINT: Style = ink(0x4e4e4e);
pub const ACCENT: Style = ink(0xffaf5f);
pub const MET: Style = ink(0x5fff87);
pub const ALARM: Style = ink(0xff5f5f);

pub const GROUND: Style = on(TEXT, 0x121212);
pub const PANEL: Style = on(TEXT, 0x1c1c1c);
pub const RAISED: Style = on(TEXT, 0x262626);
pub const HOVERED: Style = on(BRIGHT, 0x444444);
/// These two are bright enough to be reversed where there is no colour.
pub const CHOSEN: Style = on(ink(0x121212), 0xffaf5f).bold();
pub const HALTED: Style = on(ink(0x121212), 0x87d7ff).bold();

/// A patch of a colour, which stops short of the one in the row above.
pub fn swatch(rgb: Rgb) -> Span<'static> {
    Span::styled("▇▇", color(rgb))
}
