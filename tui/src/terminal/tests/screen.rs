//! The backend's bytes, read back by a terminal emulator.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::Terminal;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Style as Paint};
use siltbox_core::Rgb;

use crate::terminal::backend::Screen;
use crate::terminal::ink::{Ink, error};
use crate::terminal::{Colors, PIXELS, Style};

/// A backend wired to an emulator.
pub struct Rig {
    pub terminal: Terminal<Screen>,
    emulator: vt100::Parser,
}

impl Rig {
    pub fn new(colors: Colors, unicode: bool, size: Size) -> Self {
        let Ok(terminal) = Terminal::new(Screen::new(Style { colors, unicode }, size));
        let side = |cells: u16| cells.try_into().unwrap();
        Self { terminal, emulator: vt100::Parser::new(side(size.height), side(size.width), 0) }
    }

    /// Draws a frame, and returns its bytes.
    pub fn draw(&mut self, buffer: &Buffer) -> Vec<u8> {
        let Ok(_) = self.terminal.draw(|frame| frame.buffer_mut().clone_from(buffer));
        let bytes = self.terminal.backend_mut().take_output();
        self.emulator.process(&bytes);
        bytes
    }

    fn cell(&self, place: Position) -> &vt100::Cell {
        self.emulator.screen().cell(place.y, place.x).expect("it is on the screen")
    }

    /// The colours that the upper and the lower half of a cell have.
    pub fn pixels(&self, place: Position) -> [Color; 2] {
        let (symbol, [fg, bg]) = self.drawn(place);
        match symbol {
            "▀" => [fg, bg],
            "▄" => [bg, fg],
            "█" => [fg, fg],
            " " => [bg, bg],
            other => panic!("{other:?} at {place} is no part of a picture"),
        }
    }

    /// The character of a cell, and its two colours.
    pub fn drawn(&self, place: Position) -> (&str, [Color; 2]) {
        let cell = self.cell(place);
        (cell.contents(), [cell.fgcolor(), cell.bgcolor()].map(color))
    }

    /// Checks that text is exact, and returns the largest error of a pixel.
    fn error(&self, buffer: &Buffer) -> f32 {
        let (mut worst, mut covered) = (0.0, false);
        for place in buffer.area.positions() {
            let (wanted, found) = (&buffer[place], self.cell(place));
            if std::mem::replace(&mut covered, wanted.symbol() == "砂") {
                continue;
            } else if wanted.symbol() == PIXELS {
                let pairs = self.pixels(place).into_iter().zip([wanted.fg, wanted.bg]);
                worst = pairs.map(|(a, b)| error(rgb(a), rgb(b)).sqrt()).fold(worst, f32::max);
            } else {
                assert_eq!(
                    (found.contents(), color(found.bgcolor())),
                    (wanted.symbol(), wanted.bg),
                    "{place}"
                );
                let marks = (color(found.fgcolor()), found.bold());
                assert!(
                    wanted.symbol() == " " || marks == (wanted.fg, !wanted.modifier.is_empty())
                );
            }
        }
        worst
    }
}

fn color(color: vt100::Color) -> Color {
    match color {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
    }
}

fn rgb(color: Color) -> Rgb {
    match color {
        Color::Rgb(r, g, b) => Rgb::new(r, g, b),
        Color::Indexed(index @ 16..) => Ink::Indexed(index).rgb(),
        other => panic!("{other} is no colour of a picture"),
    }
}

const SIZE: Size = Size::new(24, 12);

/// A run of pixels or of text: where it starts, its length, its symbol, its colours, whether bold.
type Stroke = (u16, u16, usize, &'static str, Color, Color, bool);

fn frames() -> impl Strategy<Value = Vec<Vec<Stroke>>> {
    // Few colours, so that the pen is often right already.
    let ink = || {
        let few = (0..4_u8).prop_map(|step| Color::Rgb(20 * step, 90, 200));
        prop_oneof![3 => few, 1 => any::<[u8; 3]>().prop_map(|[r, g, b]| Color::Rgb(r, g, b))]
    };
    let symbol = prop::sample::select(&[PIXELS, PIXELS, PIXELS, PIXELS, "a", " ", "█", "砂"][..]);
    let length = prop_oneof![1..3_usize, 1..30_usize];
    let stroke = (0..SIZE.width, 0..SIZE.height, length, symbol, ink(), ink(), any::<bool>());
    prop::collection::vec(prop::collection::vec(stroke, 0..60), 1..5)
}

/// The screens that strokes make, each frame's over those before.
fn buffers(frames: &[Vec<Stroke>]) -> impl Iterator<Item = Buffer> {
    frames.iter().scan(Buffer::empty(SIZE.into()), |buffer, strokes| {
        for &(x, y, length, symbol, fg, bg, bold) in strokes {
            if x > 0 && buffer[(x - 1, y)].symbol() == "砂" {
                buffer[(x - 1, y)].reset();
            }
            let paint = Paint::reset().fg(fg).bg(bg);
            buffer.set_string(x, y, symbol.repeat(length), if bold { paint.bold() } else { paint });
        }
        Some(buffer.clone())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_emulator_ends_up_with_the_intended_screen(frames in frames(), repeats: bool) {
        let mut rig = Rig::new(Colors::True, true, SIZE);
        rig.terminal.backend_mut().repeats = repeats;
        for buffer in buffers(&frames) {
            let bytes = rig.draw(&buffer);
            prop_assert!(rig.error(&buffer) <= 10.0);
            if !rig.terminal.backend().is_exact() {
                rig.draw(&buffer);
            }
            prop_assert_eq!(rig.error(&buffer), 0.0);
            prop_assert!(bytes.is_empty() || bytes.starts_with(b"\x1b[?2026h") && bytes.ends_with(b"\x1b[?2026l"));
            prop_assert!(rig.draw(&buffer).is_empty());
        }
    }

    #[test]
    fn where_blocks_spill_none_is_sent_in_one_run_with_another_character(frames in frames(), repeats: bool) {
        let mut rig = Rig::new(Colors::True, true, SIZE);
        (rig.terminal.backend_mut().repeats, rig.terminal.backend_mut().spills) = (repeats, true);
        for buffer in buffers(&frames) {
            let bytes = String::from_utf8(rig.draw(&buffer)).unwrap();
            prop_assert!(rig.error(&buffer) <= 10.0);
            let texts = bytes.split('\x1b').filter_map(|piece| piece.split_once(|c: char| c.is_ascii_alphabetic()));
            for run in texts.flat_map(|(_, text)| text.split(char::is_control)) {
                let block = run.chars().find(|&symbol| "▀▄█".contains(symbol));
                prop_assert!(block.is_none_or(|block| run.chars().all(|symbol| symbol == block)), "{run:?}");
            }
        }
    }

    #[test]
    fn a_block_that_stops_short_of_its_floor_shows_no_other_colour_there(frames in frames()) {
        let mut rig = Rig::new(Colors::True, true, SIZE);
        for buffer in buffers(&frames) {
            rig.draw(&buffer);
            for place in buffer.area.positions().filter(|&place| buffer[place].symbol() == PIXELS) {
                if let ("▄" | "█", [fg, bg]) = rig.drawn(place) {
                    prop_assert!(error(rgb(fg), rgb(bg)).sqrt() <= 12.0, "{fg} on {bg}");
                }
            }
        }
    }

    #[test]
    fn on_a_tight_budget_text_is_exact_at_once_and_pixels_in_the_end(frames in frames(), budget in 50..900_usize) {
        let mut rig = Rig::new(Colors::True, true, SIZE);
        rig.terminal.backend_mut().budget = budget;
        let mut last = Buffer::default();
        for buffer in buffers(&frames) {
            rig.draw(&buffer);
            rig.error(&buffer);
            last = buffer;
        }
        for _ in 0..last.content.len() {
            if !rig.terminal.backend().is_exact() {
                prop_assert!(rig.draw(&last).len() <= 2 * budget + 60);
            }
        }
        prop_assert!(rig.terminal.backend().is_exact());
        prop_assert_eq!(rig.error(&last), 0.0);
    }

    #[test]
    fn each_mode_keeps_to_its_own_codes(frames in frames(), unicode: bool) {
        for colors in [Colors::Indexed, Colors::Basic, Colors::Mono] {
            let mut rig = Rig::new(colors, unicode, SIZE);
            let bytes: Vec<u8> = buffers(&frames).flat_map(|buffer| rig.draw(&buffer)).collect();
            prop_assert!(unicode || bytes.is_ascii());
            for mut codes in attributes(&bytes).iter().map(|codes| codes.iter()) {
                while let Some(code) = codes.next() {
                    prop_assert!(match (colors, code) {
                        (_, 0 | 1 | 22) | (Colors::Mono, 7 | 27) => true,
                        (Colors::Indexed | Colors::Basic, 39 | 49) => true,
                        (Colors::Indexed, 38 | 48) => codes.next() == Some(&5) && codes.next() >= Some(&16),
                        (Colors::Basic, 30..=37 | 40..=47 | 90..=97 | 100..=107) => true,
                        _ => false,
                    }, "{code} in {colors:?}");
                }
            }
        }
    }
}

/// The parameters of each SGR sequence.
fn attributes(bytes: &[u8]) -> Vec<Vec<u8>> {
    let text = String::from_utf8_lossy(bytes);
    let sequences = text.split("\x1b[").filter_map(|rest| {
        let end = rest.find(|c: char| c.is_ascii_alphabetic())?;
        rest[end..].starts_with('m').then(|| &rest[..end])
    });
    sequences
        .map(|codes| codes.split(';').map(|code| code.parse().unwrap_or(0)).collect())
        .collect()
}
