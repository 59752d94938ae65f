//! The shows that are made to be held in the hand: water, coloured sand and an hourglass.

#[cfg(feature = "flow")]
use siltbox_core::Passes;
use siltbox_core::play::Glass;
use siltbox_core::{Capacity, SceneKind, Size};

use crate::show::Content;
use crate::{Layout, Show};

/// The most cells in a toy. A Pico moves so much water 30 times a second.
const CELLS: u32 = 64 * 64;

const GRAINS: &str = "clear
    rect sand 0 22% 100% 6% temp 20 color ff3030
    rect sand 0 28% 100% 6% temp 20 color ff9020
    rect sand 0 34% 100% 6% temp 20 color ffe030
    rect sand 0 40% 100% 6% temp 20 color 30e050
    rect sand 0 46% 100% 6% temp 20 color 3080ff
    rect sand 0 52% 100% 6% temp 20 color b050ff";

impl Show<'_> {
    /// A panel that is half full of water, which sloshes as it is tilted and shaken.
    #[cfg(feature = "flow")]
    pub const fn water(layout: Layout) -> Self {
        // It starts out of level, so that a board with no accelerometer has a wave to show.
        let water = "clear\nrect water 0 60% 100% 40% temp 20\nrect water 0 20% 25% 40% temp 20";
        Self::toy(Content::Toy(water), layout).without(Passes::AIR.and(Passes::PIECES))
    }

    /// Layers of coloured sand to tilt and to shake.
    pub const fn grains(layout: Layout) -> Self {
        Self::toy(Content::Toy(GRAINS), layout)
    }

    /// An hourglass that empties in so many seconds, up to a day, and runs again when it is turned
    /// over. [`Buttons::USE`](crate::Buttons::USE) and `PEN` turn it too.
    pub const fn hourglass(layout: Layout, seconds: u32) -> Self {
        let frame = layout.frame();
        let glass = if frame.leds && frame.mono { Glass::HiddenBulbs } else { Glass::Bulbs };
        Self::hourglass_of(glass, layout, seconds)
    }

    /// The same in a shape of one's choice.
    pub const fn hourglass_of(glass: Glass, layout: Layout, seconds: u32) -> Self {
        let mut show = Self::toy(Content::Hourglass(glass, seconds), layout);
        if layout.round {
            show.layout = show.layout.within_glass();
            show.setup = show.setup.with_size(show.layout.picture());
        }
        show
    }

    const fn toy(content: Content<'static>, mut layout: Layout) -> Self {
        let (Size { width, height }, mut scale) = (layout.upright(), 1);
        while !layout.leds
            && (width / scale) * (height / scale) > CELLS
            && scale < width
            && scale < height
        {
            scale += 1;
        }
        if layout.scale.is_none() {
            layout.scale = Some(scale);
        }
        let show = Self::new(SceneKind::Sand, layout).with_rules(2);
        let mut show = show.with_capacity(Capacity::NONE.with_cell_colors());
        show.content = content;
        show
    }
}
