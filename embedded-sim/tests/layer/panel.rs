//! A display that takes only whole rectangles within it, each pixel once a frame, and can fail.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

#[derive(Clone, Debug, PartialEq)]
pub struct Panel<C> {
    size: Size,
    /// `None` until it is first drawn.
    pub pixels: Vec<Option<C>>,
    drawn: Vec<bool>,
    /// The rectangles that it takes before it fails in the middle of one.
    pub fails_after: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct LooseWire;

impl<C: PixelColor> Panel<C> {
    pub fn new(width: u32, height: u32) -> Self {
        let (size, area) = (Size::new(width, height), (width * height) as usize);
        Self { size, pixels: vec![None; area], drawn: vec![false; area], fails_after: None }
    }

    /// Ends a frame, and returns how many pixels it had.
    pub fn end_frame(&mut self) -> usize {
        self.drawn.iter_mut().map(std::mem::take).filter(|&drawn| drawn).count()
    }

    pub fn at(&self, x: u32, y: u32) -> C {
        self.pixels[(y * self.size.width + x) as usize].expect("every pixel is drawn")
    }
}

impl<C> OriginDimensions for Panel<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for Panel<C> {
    type Color = C;
    type Error = LooseWire;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, _: I) -> Result<(), LooseWire> {
        panic!("single pixels cost a window each");
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), LooseWire>
    where
        I: IntoIterator<Item = C>,
    {
        assert!(!area.is_zero_sized() && area.intersection(&self.bounding_box()) == *area);
        let fails = self.fails_after == Some(0);
        self.fails_after = self.fails_after.and_then(|left| left.checked_sub(1));
        let mut colors = colors.into_iter();
        for Point { x, y } in area.points() {
            let (index, color) =
                (y as usize * self.size.width as usize + x as usize, colors.next());
            assert!(color.is_some(), "{area:?} has too few pixels");
            assert!(!std::mem::replace(&mut self.drawn[index], true), "({x}, {y}) came twice");
            self.pixels[index] = color.filter(|_| !fails);
        }
        assert!(colors.next().is_none(), "{area:?} has too many pixels");
        if fails { Err(LooseWire) } else { Ok(()) }
    }
}
