//! Turns changed cells into few bytes.
//!
//! The bytes draw exactly the changes, wherever the cursor was. They start from the terminal's
//! default attributes, and end in them.

use super::ink::{Blend, Ink, SHADES, error};
use super::look::{Glyph, ShownCell};

/// A cell to draw.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub x: u16,
    pub y: u16,
    pub look: ShownCell,
}

/// What an encoding may count on.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub columns: u16,
    /// Whether the terminal has block characters.
    pub unicode: bool,
    /// Whether it has REP, which repeats the last character.
    pub repeats: bool,
    /// Whether a block may spill a sliver into a character that is sent along with it.
    pub spills: bool,
}

/// The bytes for changes that are given in reading order.
pub fn encode(changes: &[Change], dialect: Dialect) -> Vec<u8> {
    let by_place = Encoder::run(changes, dialect);
    // A colour takes up to 19 bytes and a jump about 6, so it can pay to draw colour by colour.
    if by_place.len() < changes.len() * JUMP_BYTES {
        return by_place;
    }
    let mut sorted = changes.to_vec();
    sorted.sort_by_cached_key(|change| match change.look {
        ShownCell::Text(_) => None,
        // By background and then foreground, so that from one group to the next only one changes.
        ShownCell::Pixels(pixels) => {
            Pen::DEFAULT.ways(pixels).map(|(_, pen)| (pen.bg, pen.fg)).min()
        }
    });
    let by_color = Encoder::run(&sorted, dialect);
    if by_color.len() < by_place.len() { by_color } else { by_place }
}

/// The usual length of a move of the cursor.
const JUMP_BYTES: usize = 6;

/// So many backspaces are no longer than the sequence that moves left.
const BACKSPACES: u16 = 4;

/// The colours that the terminal draws with.
#[derive(Clone, Copy, PartialEq)]
struct Pen {
    fg: Ink,
    bg: Ink,
}

impl Pen {
    const DEFAULT: Self = Self { fg: Ink::Default, bg: Ink::Default };

    /// The ways to draw two pixels, each as a character and the pen that it needs.
    fn ways(self, [upper, lower]: [Ink; 2]) -> impl Iterator<Item = (char, Self)> {
        let [usual, other] = if let Ink::Blend(Blend { ground, dots, quarters }) = upper {
            let pen = Self { fg: Ink::numbered(dots), bg: Ink::numbered(ground) };
            [(SHADES[usize::from(quarters)], pen); 2]
        } else if upper == lower {
            [(' ', Self { bg: upper, ..self }), ('█', Self { fg: upper, ..self })]
        } else {
            [('▀', Self { fg: upper, bg: lower }), ('▄', Self { fg: lower, bg: upper })]
        };
        let Self { fg, bg } = other.1;
        let clean = other != usual && bg != Ink::Default && error(fg.rgb(), bg.rgb()) <= SEAM;
        [usual, other].into_iter().take(1 + usize::from(clean))
    }

    /// About how many bytes it takes to draw one way and then the next few cells.
    fn cost(self, (symbol, pen): (char, Self), next: &[Change]) -> usize {
        let change = |from, to| match to {
            _ if from == to => 0,
            Ink::True(_) => 17,
            Ink::Indexed(_) => 10,
            _ => 4,
        };
        let rest = match next.split_first() {
            Some((Change { look: ShownCell::Pixels(pixels), .. }, rest)) => {
                pen.ways(*pixels).map(|way| pen.cost(way, rest)).min().unwrap_or(0)
            }
            _ => 0,
        };
        symbol.len_utf8() + change(self.fg, pen.fg) + change(self.bg, pen.bg) + rest
    }
}

/// In many fonts `▄` and `█` stop short of the cell's floor, and leave a line of background. They
/// are used only where that is within this [`error`] of the foreground, and so cannot be seen.
const SEAM: f32 = 12.0 * 12.0;

/// xterm clips a font's glyphs to each run of characters, not to their cells. A sliver that a block
/// leaves in its neighbour would stay when the block has gone. Any control code ends a run, and
/// this one (SI) chooses the character set that is in use anyway.
const END_OF_RUN: u8 = 0x0f;

/// How many cells ahead the choice of a character looks. More saves under 1%.
const LOOKAHEAD: usize = 2;

struct Encoder {
    bytes: Vec<u8>,
    dialect: Dialect,
    pen: Pen,
    /// Whether text is bold, and whether it is reversed.
    marks: (bool, bool),
    /// The cursor's column, unless it is at the margin, where terminals disagree, and its row.
    cursor: Option<(Option<u16>, u16)>,
    /// The last character, and the length of the bytes just after it.
    last: Option<(char, usize)>,
}

impl Encoder {
    fn run(mut changes: &[Change], dialect: Dialect) -> Vec<u8> {
        let bytes = Vec::with_capacity(changes.len() * 16);
        let mut encoder = Self {
            bytes,
            dialect,
            pen: Pen::DEFAULT,
            marks: (false, false),
            cursor: None,
            last: None,
        };
        while let Some(first) = changes.first() {
            let alike = |(x, change): &(u16, &Change)| {
                (change.x, change.y, change.look) == (*x, first.y, first.look)
            };
            let count = (first.x..).zip(changes).take_while(alike).count();
            changes = &changes[count..];
            encoder.draw(first, count as u16, &changes[..changes.len().min(LOOKAHEAD)]);
        }
        if (encoder.pen, encoder.marks) != (Pen::DEFAULT, (false, false)) {
            encoder.bytes.extend(b"\x1b[m");
        }
        encoder.bytes
    }

    /// Draws `count` equal cells side by side.
    fn draw(&mut self, first: &Change, count: u16, next: &[Change]) {
        self.move_to(first.x, first.y);
        let (symbol, pen, marks) = match first.look {
            ShownCell::Text(Glyph { symbol, fg, bg, bold, reverse, .. }) => {
                let fg = if symbol == ' ' && !reverse { self.pen.fg } else { fg };
                (symbol, Pen { fg, bg }, (bold, reverse))
            }
            ShownCell::Pixels(pixels) => {
                let cost = |way: &(char, Pen)| {
                    self.pen.cost(*way, next) + self.repetition_bytes(way.0, count - 1)
                };
                let ways = self.pen.ways(pixels).take(if self.dialect.unicode { 2 } else { 1 });
                let (symbol, pen) = ways.min_by_key(cost).expect("there is always one way");
                (symbol, pen, (false, false))
            }
        };
        self.select(pen, marks);
        if let Some((last, end)) = self.last.filter(|_| self.dialect.spills)
            && end == self.bytes.len()
            && last != symbol
            && (is_block(last) || is_block(symbol))
        {
            self.bytes.push(END_OF_RUN);
        }
        let mut utf8 = [0; 4];
        let utf8 = symbol.encode_utf8(&mut utf8).as_bytes();
        self.bytes.extend(utf8);
        if self.repetition_bytes(symbol, count - 1) < utf8.len() * usize::from(count - 1) {
            self.control(count - 1, b'b');
        } else {
            (1..count).for_each(|_| self.bytes.extend(utf8));
            self.last = Some((symbol, self.bytes.len()));
        }
        // Terminals disagree on the width of letters outside the European scripts and the boxes.
        let sure = matches!(symbol, ..'\u{300}' | '\u{2500}'..'\u{25a0}');
        let column = Some(first.x + count).filter(|&x| sure && x < self.dialect.columns);
        self.cursor = Some((column, first.y));
    }

    fn repetition_bytes(&self, symbol: char, count: u16) -> usize {
        let plain = symbol.len_utf8() * usize::from(count);
        if self.dialect.repeats { plain.min(control_bytes(count)) } else { plain }
    }

    fn move_to(&mut self, x: u16, y: u16) {
        let Some((column, row)) = self.cursor.filter(|cursor| cursor.1 <= y) else {
            return self.jump(x, y);
        };
        let (down, sideways) = (y - row, |cells| if cells == 0 { 0 } else { control_bytes(cells) });
        let from_margin = 1 + sideways(x);
        // A Windows console adds a return to each line feed.
        let column = column.filter(|_| down == 0 || !cfg!(windows));
        let from_here = column.map_or(usize::MAX, |column| match column.checked_sub(x) {
            Some(back) => sideways(back).min(back.into()),
            None => sideways(x - column),
        });
        let absolute = control_bytes(y + 1) + 1 + digits(x + 1);
        if from_margin.min(from_here) + usize::from(down) >= absolute {
            return self.jump(x, y);
        }
        let column = column.filter(|_| from_here <= from_margin).unwrap_or_else(|| {
            self.bytes.push(b'\r');
            0
        });
        self.bytes.extend((0..down).map(|_| b'\n'));
        match column.checked_sub(x) {
            Some(back @ ..=BACKSPACES) => self.bytes.extend((0..back).map(|_| b'\x08')),
            Some(back) => self.control(back, b'D'),
            None => self.control(x - column, b'C'),
        }
    }

    fn jump(&mut self, x: u16, y: u16) {
        self.bytes.extend(b"\x1b[");
        self.number(y + 1);
        self.bytes.push(b';');
        self.number(x + 1);
        self.bytes.push(b'H');
    }

    /// One sequence for all the attributes that change.
    fn select(&mut self, pen: Pen, marks: (bool, bool)) {
        let start = self.bytes.len();
        self.bytes.push(0x1b);
        if marks.0 != self.marks.0 {
            self.parameters(&[if marks.0 { 1 } else { 22 }]);
        }
        if marks.1 != self.marks.1 {
            self.parameters(&[if marks.1 { 7 } else { 27 }]);
        }
        for (from, to, base) in [(self.pen.fg, pen.fg, 30), (self.pen.bg, pen.bg, 40)] {
            match to {
                _ if from == to => {}
                Ink::Default => self.parameters(&[base + 9]),
                Ink::Basic(index @ ..8) => self.parameters(&[base + index]),
                Ink::Basic(index) => self.parameters(&[base + 60 + index - 8]),
                Ink::Indexed(index) => self.parameters(&[base + 8, 5, index]),
                Ink::True([r, g, b]) => self.parameters(&[base + 8, 2, r, g, b]),
                Ink::Blend(_) => unreachable!("a pen holds the two colours of a blend apart"),
            }
        }
        match self.bytes.get_mut(start + 1) {
            Some(first_separator) => {
                *first_separator = b'[';
                self.bytes.push(b'm');
            }
            None => self.bytes.truncate(start),
        }
        (self.pen, self.marks) = (pen, marks);
    }

    fn parameters(&mut self, values: &[u8]) {
        for &value in values {
            self.bytes.push(b';');
            self.number(value.into());
        }
    }

    /// A control sequence whose count is 1 unless it says otherwise.
    fn control(&mut self, count: u16, name: u8) {
        self.bytes.extend(b"\x1b[");
        if count != 1 {
            self.number(count);
        }
        self.bytes.push(name);
    }

    fn number(&mut self, value: u16) {
        if value >= 10 {
            self.number(value / 10);
        }
        self.bytes.push(b'0' + (value % 10) as u8);
    }
}

/// Whether a character reaches the sides of its cell, as lines and blocks do.
fn is_block(symbol: char) -> bool {
    matches!(symbol, '\u{2500}'..'\u{25a0}')
}

fn digits(value: u16) -> usize {
    value.checked_ilog10().map_or(1, |log| log as usize + 1)
}

fn control_bytes(count: u16) -> usize {
    if count == 1 { 3 } else { 3 + digits(count) }
}
