//! Finds what has changed on a panel, without a framebuffer.
//!
//! The picture is painted a band at a time, and a signature of each tile is kept in place of its
//! pixels. The signatures count only if the frame before was sent to its end, so a frame that
//! failed or was dropped half way is repaired by the next.

use core::fmt;
use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut, try_cast_slice};
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::primitives::Rectangle;
use siltbox_core::render::{Painter, View};
use siltbox_core::{Capacity, Error, ErrorKind, Rgb, Setup, Size, Storage, World};

use crate::bar::{Bar, Line};
use crate::keys::Keycap;
use crate::layout::TILE;
use crate::{Ink, Layout, Patch};

/// The margins that stay while the palette is open.
const BESIDE_BAR: usize = 3;

/// Why a frame was not shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawError<E> {
    /// The display failed. The next frame is sent whole.
    Display(E),
    /// The world is of another scene, or holds more than the screen was made for.
    Scene(Error),
}

impl<E: fmt::Debug> fmt::Display for DrawError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Display(error) => write!(f, "the display failed: {error:?}"),
            Self::Scene(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for DrawError<E> {}

/// Shows the worlds of one scene on one panel, for a program that drives a world itself. It has no
/// status bar. A [`Stage`](crate::Stage) has one, and does the driving.
///
/// ```
/// use embedded_graphics::mock_display::MockDisplay;
/// use embedded_graphics::pixelcolor::Rgb565;
/// use siltbox_embedded::siltbox_core::render::View;
/// use siltbox_embedded::siltbox_core::{Setup, Storage, World};
/// use siltbox_embedded::{Capacity, Layout, SceneKind, Screen};
///
/// const PANEL: Layout = Layout::new::<Rgb565>(64, 32);
/// const SETUP: Setup = Setup::new(SceneKind::Sand).with_size(PANEL.picture());
/// let mut cells = [0; World::storage_words(&SETUP, &Capacity::NONE)];
/// let mut band = [0; Screen::storage_words(&SETUP, &PANEL, &Capacity::NONE)];
/// let world = World::new(SETUP, Storage::borrowed(&mut cells, Capacity::NONE))?;
/// let mut screen = Screen::new(&SETUP, PANEL, Capacity::NONE, &mut band)?;
/// let (view, mut display) = (View::new(&world, PANEL.picture()), MockDisplay::<Rgb565>::new());
/// screen.draw(&world, &view, &mut display)?;
/// // Nothing has changed. The mock would panic at a pixel that came twice.
/// screen.draw(&world, &view, &mut display)?;
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Screen<'a> {
    layout: Layout,
    painter: Painter<'a>,
    band: &'a mut [Rgb],
    signatures: &'a mut [u32],
    bar: Bar,
    /// The palette's row, and then the keys that take the picture's place while it is open.
    keys: &'a mut [Keycap],
    is_open: bool,
    lettering: Option<Lettering<'a>>,
    /// Whether the panel shows what the signatures and the bar say.
    known: bool,
}

/// What paints the bar and the keys. They are pointers, so that a program with no stage does not
/// carry the fonts.
#[derive(Clone, Copy)]
struct Lettering<'a> {
    character: for<'p> fn(&'p mut Bar, &Layout, usize) -> Patch<'p>,
    rows_of_key: for<'p> fn(&'p mut Screen<'a>, &mut (usize, Range<u32>)) -> Patch<'p>,
}

/// The bytes of the signatures, of the band, and of the keys.
const fn own_bytes(layout: &Layout) -> (usize, usize, usize) {
    let Size { width, height } = layout.picture();
    let tiles = Size::new(width.div_ceil(TILE.width), height.div_ceil(TILE.height));
    let (mut band, keys) = (Size::new(width, layout.frame().band).area(), layout.keys());
    // Keys are painted in the band too.
    if keys.width > 0 && band < layout.upright().width as usize {
        band = layout.upright().width as usize;
    }
    (
        tiles.area().saturating_mul(size_of::<u32>()),
        band.saturating_mul(size_of::<Rgb>()),
        (keys.width * (keys.height + 1)) as usize * size_of::<Keycap>(),
    )
}

pub(crate) fn require(words: &[u64], needed: usize) -> Result<(), Error> {
    let has = words.len();
    let message = format_args!("this needs {needed} words of storage, and has {has}");
    if has < needed { Err(Error::new(ErrorKind::Full, message)) } else { Ok(()) }
}

impl<'a> Screen<'a> {
    /// The words of storage that a screen needs, for worlds of a capacity.
    pub const fn storage_words(setup: &Setup, layout: &Layout, capacity: &Capacity) -> usize {
        Painter::storage_words(setup, &layout.frame(), capacity)
            .saturating_add(Self::own_words(layout))
    }

    /// The words that are not the painter's.
    pub(crate) const fn own_words(layout: &Layout) -> usize {
        let (signatures, band, keys) = own_bytes(layout);
        signatures.saturating_add(band).saturating_add(keys).div_ceil(size_of::<u64>())
    }

    /// A screen that knows nothing of its panel, and so sends its first frame whole.
    pub fn new(
        setup: &Setup,
        layout: Layout,
        capacity: Capacity,
        words: &'a mut [u64],
    ) -> Result<Self, Error> {
        let layout = layout.with_palette(false);
        layout.check()?;
        require(words, Self::storage_words(setup, &layout, &capacity))?;
        let (own, painter) = words.split_at_mut(Self::own_words(&layout));
        Self::in_storage(
            setup,
            layout.with_status_bar(false),
            Storage::borrowed(painter, capacity),
            own,
        )
    }

    /// `layout` is checked, and there are at least `own_words`.
    pub(crate) fn in_storage(
        setup: &Setup,
        layout: Layout,
        painter: Storage<'a>,
        words: &'a mut [u64],
    ) -> Result<Self, Error> {
        let (bytes, lens) = (cast_slice_mut::<_, u8>(words), own_bytes(&layout));
        let (signatures, rest) = bytes[..lens.0 + lens.1 + lens.2].split_at_mut(lens.0);
        let (band, keys) = rest.split_at_mut(lens.1);
        keys.fill(0);
        Ok(Self {
            painter: Painter::new(setup, layout.frame(), painter)?,
            band: cast_slice_mut(band),
            signatures: cast_slice_mut(signatures),
            layout,
            bar: Bar::new(),
            keys: cast_slice_mut(keys),
            is_open: false,
            lettering: None,
            known: false,
        })
    }

    /// The same with its layout's status bar and palette.
    pub(crate) fn with_lettering(self) -> Self {
        Self {
            lettering: Some(Lettering { character: Bar::patch, rows_of_key: Self::rows_of_key }),
            ..self
        }
    }

    /// The panel, and where the picture is on it.
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Sends the next frame whole, as after something else has drawn on the panel.
    pub fn invalidate(&mut self) {
        self.known = false;
    }

    /// Shows the status bar if it is hidden, and hides it if it is shown.
    pub(crate) fn toggle_status_bar(&mut self) {
        self.layout.bar = !self.layout.bar;
        self.invalidate();
    }

    /// The keys of the palette, to be set. If it is open, they hide the picture.
    pub(crate) fn keys(&mut self, is_open: bool) -> &mut [Keycap] {
        self.known &= core::mem::replace(&mut self.is_open, is_open) == is_open;
        self.keys
    }

    /// As many more rows of a key as the band holds. `rows` are those that are still to go, or none
    /// at first.
    fn rows_of_key<'p>(&'p mut self, (key, rows): &mut (usize, Range<u32>)) -> Patch<'p> {
        let Rectangle { top_left, size } = self.layout.key(*key);
        let top = if (*rows).is_empty() { 0 } else { rows.start };
        let part =
            Size::new(size.width, (self.band.len() as u32 / size.width).min(size.height - top));
        self.keys[*key].paint(size, top, &mut self.band[..part.area()]);
        *rows = top + part.height..size.height;
        let place = (top_left.x as u32, top_left.y as u32 + top);
        Patch::new(&self.layout, place, part, 1, self.band, size.width as usize)
    }

    pub(crate) fn set_status(&mut self, line: Line) {
        self.bar.wanted = line;
    }

    /// Sends what has changed to a display, each pixel once.
    pub fn draw<D: DrawTarget<Color: Ink>>(
        &mut self,
        world: &World<'_>,
        view: &View,
        display: &mut D,
    ) -> Result<(), DrawError<D::Error>> {
        let mut changes = self.changes(world, view).map_err(DrawError::Scene)?;
        while let Some(patch) = changes.next_patch() {
            display.fill_contiguous(&patch.area(), patch.colors()).map_err(DrawError::Display)?;
        }
        Ok(())
    }

    /// What has changed, for a driver of one's own, with DMA or `async`.
    pub fn changes<'c, 'w>(
        &'c mut self,
        world: &'c World<'w>,
        view: &'c View,
    ) -> Result<Changes<'c, 'a, 'w>, Error> {
        self.painter.prepare(world, view)?;
        Ok(Changes {
            whole: !core::mem::take(&mut self.known),
            margin: 0,
            characters: 0..self.layout.bar_columns(),
            keys: 0..if self.is_open { self.keys.len() } else { self.layout.keys().width as usize },
            key: (0, 0..0),
            top: if self.is_open { self.layout.picture().height } else { 0 },
            column: 0,
            painted: 0..0,
            hidden: self.layout.hidden_rows(),
            origin: self.layout.origin(),
            frame: (self.layout.picture(), self.layout.frame().band),
            screen: self,
            world,
            view,
        })
    }
}

/// The patches of one frame. They do not overlap. If it is dropped before its end, as when the
/// display fails, the next frame is sent whole.
pub struct Changes<'c, 'a, 'w> {
    screen: &'c mut Screen<'a>,
    world: &'c World<'w>,
    view: &'c View,
    whole: bool,
    /// What comes next: a margin, else a character, else a key, else the tile at `top` and `column`.
    margin: usize,
    characters: Range<usize>,
    keys: Range<usize>,
    /// The key that is being sent, and the rows of it that are still to go.
    key: (usize, Range<u32>),
    top: u32,
    column: u32,
    /// The rows that the band holds.
    painted: Range<u32>,
    hidden: u32,
    origin: (u32, u32),
    /// The size of the picture, and the rows in a band.
    frame: (Size, u32),
}

impl Changes<'_, '_, '_> {
    /// The next patch. Asking for it says that the one before has been sent.
    pub fn next_patch(&mut self) -> Option<Patch<'_>> {
        while self.whole
            && !(self.screen.is_open && self.margin == BESIDE_BAR)
            && let Some(&margin) = self.screen.layout.margins().get(self.margin)
        {
            self.margin += 1;
            if !margin.is_zero_sized() {
                return Some(Patch::black(&self.screen.layout, margin));
            }
        }
        if let Some(Lettering { character, rows_of_key }) = self.screen.lettering {
            let (whole, bar) = (self.whole, &self.screen.bar);
            if let Some(column) = self.characters.find(|&column| whole || bar.differs(column)) {
                return Some(character(&mut self.screen.bar, &self.screen.layout, column));
            }
            let mut news = || self.keys.find(|&key| self.screen.keys[key].take_news() || whole);
            if let Some(key) = if self.key.1.is_empty() { news() } else { Some(self.key.0) } {
                self.key.0 = key;
                return Some(rows_of_key(self.screen, &mut self.key));
            }
        }
        let Some((columns, rows)) = self.next_run() else {
            self.screen.known = true;
            return None;
        };
        let Screen { layout, band, .. } = &*self.screen;
        let (scale, (left, top)) = (layout.scale(), self.origin);
        let place = (left + columns.start * scale, top + rows.start * scale);
        let size = Size::new(columns.len() as u32, rows.len() as u32);
        let source = &band[self.index(columns.start, rows.start)..];
        Some(Patch::new(layout, place, size, scale, source, self.frame.0.width as usize))
    }

    /// The columns and the rows of the next run of changed tiles.
    fn next_run(&mut self) -> Option<(Range<u32>, Range<u32>)> {
        let (size, band) = self.frame;
        while self.top < size.height {
            if self.top == self.painted.end {
                let pixels = &mut self.screen.band[..(size.width * band) as usize];
                self.screen.painter.paint(self.world, self.view, self.top, pixels);
                self.painted = self.top..self.top + band;
            }
            let rows = self.top.max(self.hidden)..size.height.min(self.top + TILE.height);
            let mut run: Option<Range<u32>> = None;
            while self.column < size.width && !rows.is_empty() {
                let columns = self.column..size.width.min(self.column + TILE.width);
                self.column = columns.end;
                if self.tile_changed(&columns, &rows) {
                    run = Some(run.map_or(columns.start, |run| run.start)..columns.end);
                } else if run.is_some() {
                    break;
                }
            }
            if let Some(run) = run {
                return Some((run, rows));
            }
            (self.top, self.column) = (self.top + TILE.height, 0);
        }
        None
    }

    /// Where a pixel of the picture is in the band.
    fn index(&self, column: u32, row: u32) -> usize {
        ((row - self.painted.start) * self.frame.0.width + column) as usize
    }

    /// Compares a tile with the last frame's, and remembers it.
    fn tile_changed(&mut self, columns: &Range<u32>, rows: &Range<u32>) -> bool {
        let pixels = &self.screen.band[self.index(columns.start, rows.start)..];
        let signature = sign(pixels, columns.len(), rows.len(), self.frame.0.width as usize);
        let across = self.frame.0.width.div_ceil(TILE.width);
        let tile = self.top / TILE.height * across + columns.start / TILE.width;
        let before = core::mem::replace(&mut self.screen.signatures[tile as usize], signature);
        self.whole || before != signature
    }
}

/// The signature of a tile whose rows start `stride` apart: the round of XXH32, a word at a time.
/// The round can be undone, so a change within one word always shows; a larger one is missed once
/// in 2^32, until the tile changes again.
#[inline(never)]
fn sign(pixels: &[Rgb], width: usize, height: usize, stride: usize) -> u32 {
    let round = |signature: u32, word: &u32| {
        let sum = signature.wrapping_add(word.wrapping_mul(0x85eb_ca77));
        sum.rotate_left(13).wrapping_mul(0x9e37_79b1)
    };
    const WORDS: usize = TILE.width as usize * size_of::<Rgb>() / 4;
    let tile = &pixels[..(height - 1) * stride + width];
    match try_cast_slice::<u8, u32>(cast_slice(tile)) {
        Ok(words) if stride.is_multiple_of(4) => (0..height).fold(0, |signature, row| {
            let row = &words[row * (stride / 4 * 3)..][..width / 4 * 3];
            match row.as_array::<WORDS>() {
                // Of a known length, so that the loop is unrolled.
                Some(whole) => whole.iter().fold(signature, round),
                None => row.iter().fold(signature, round),
            }
        }),
        // Only in pictures whose width is no multiple of 4.
        _ => (tile.chunks(stride).flat_map(|row| &row[..width]))
            .fold(0, |signature, &Rgb { r, g, b }| {
                round(signature, &u32::from_le_bytes([r, g, b, 0]))
            }),
    }
}
