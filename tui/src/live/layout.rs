//! Shares a screen out between a game's picture and the rows under it.

use ratatui::layout::{Rect, Size as Cells};
use siltbox_core::play::{Controls, Options};
use siltbox_core::{SceneKind, Setup, Size, Storage, World};

use super::hud::Hud;
use super::picture::pixels_in;
use super::ui::palette;

/// The parts of a game's screen, from the top. Those without room have no height.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub picture: Rect,
    /// Who is in the room, or the line of chat that is being typed.
    pub company: Rect,
    /// The palette, or a replay's timeline.
    pub shelf: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Layout {
    /// The picture keeps at least half of the rows.
    pub fn new(screen: Rect, shelf_rows: u16, has_company: bool) -> Self {
        let mut spare = screen.height / 2;
        let [status, hints, company, shelf] = [1, 1, has_company.into(), shelf_rows].map(|rows| {
            let rows = rows.min(spare);
            spare -= rows;
            rows
        });
        let mut top = screen.y;
        let [picture, company, shelf, status, hints] =
            [screen.height - company - shelf - status - hints, company, shelf, status, hints].map(
                |height| {
                    top += height;
                    Rect { y: top - height, height, ..screen }
                },
            );
        Self { picture, company, shelf, status, hints }
    }

    /// Nothing but the picture.
    pub fn bare(screen: Rect) -> Self {
        Self { picture: screen, ..Self::default() }
    }
}

/// The world for presets, in the place of one with a cell for each pixel. Those of the spheres have
/// about one to a cell, and a ball needs five pixels or so to look round.
pub fn for_presets(setup: Setup) -> Setup {
    let pixels = match setup.scene {
        SceneKind::Spheres => (setup.size.width.min(setup.size.height) / 8).clamp(1, 6),
        _ => 1,
    };
    setup.with_size(Size::new(setup.size.width / pixels, setup.size.height / pixels))
}

/// The pixels that a screen leaves for a scene's picture.
pub fn picture_size(setup: Setup, screen: Cells, has_company: bool) -> Size {
    // The palette's height is known only once there are controls, and those need a world.
    let size = Size::new(16, 16);
    let world = World::new(setup.with_size(size), Storage::heap());
    let hud = world.map(|world| Hud::of(&Controls::new(&world, size, Options::default()), &world));
    let rows = palette::rows(&hud.unwrap_or_default().choices, screen.width);
    pixels_in(Layout::new(screen.into(), rows, has_company).picture)
}
