//! The map, with north up: in a corner of the view, or as the whole picture.
//!
//! It shows only cells that the player has seen, and only monsters that are in sight.

use core::ops::Range;

use super::legend::{DANGER, GATE, ITEM, KEYS, MONSTER, OIL, PLAYER, TERRAIN};
use crate::dungeon::ground::{Barrier, Ground};
use crate::dungeon::look::Idle;
use crate::dungeon::units::{EXIT, SEEN};
use crate::dungeon::{Body, Dungeon, Fighter, Look};
use crate::nav::{Cell, Filter, Terrain};
use crate::render::Frame;
use crate::{Rgb, Size};

/// How far away a monster shows, in steps.
const SIGHT: u32 = 7;

/// The least side of a cell, in pixels, in which an arrow shows where it points.
const ARROW: i32 = 5;

const FLOOR: Rgb = Rgb::hex(0x2c2a30);
const UNSEEN: Rgb = Rgb::hex(0x08080c);

/// Where the map lies on the screen.
pub(super) struct Map {
    columns: Range<i32>,
    rows: Range<i32>,
    /// The side of a cell, in pixels.
    side: i32,
    /// The left edge of column 0, and the bottom edge of row 0.
    origin: (i32, i32),
    /// What is behind it shows through.
    inset: bool,
    mono: bool,
}

impl Map {
    /// As large as the floor allows, and following the player over one that does not fit.
    pub fn whole(world: &Dungeon<'_>, player: &Body, frame: &Frame) -> Self {
        let (screen, floor) = (frame.size, world.grid().size());
        let fits = (screen.width / floor.width.max(1)).min(screen.height / floor.height.max(1));
        let side = fits.clamp(3, (screen.height / 8).max(3)) as i32;
        let origin = |pixels: u32, cells: u32, player: i32| {
            let slack = pixels as i32 - cells as i32 * side;
            if slack >= 0 { slack / 2 } else { (pixels as i32 / 2 - player).clamp(slack, 0) }
        };
        let (x, y) = middle(player, side);
        let Size { width, height } = screen;
        let origin =
            (origin(width, floor.width, x), height as i32 - origin(height, floor.height, y));
        let (columns, rows) = (0..width as i32, 0..height as i32);
        Self { columns, rows, side, origin, inset: false, mono: frame.mono }
    }

    /// The cells round the player, in the top right corner, if the screen has room.
    pub fn inset(player: &Body, frame: &Frame) -> Option<Self> {
        let Size { width, height } = frame.size;
        let side = (height.min(width) as i32 / 44).max(1);
        let (extent, right, cell) = (11 * side, width as i32 - side, player.nearest_cell());
        let (columns, rows) = (right - extent..right, side..side + extent);
        let origin = (right - (6 + i32::from(cell.x)) * side, (7 + i32::from(cell.y)) * side);
        let map = Self { columns, rows, side, origin, inset: true, mono: false };
        (width >= 48 && height >= 30 && !frame.mono).then_some(map)
    }

    /// Draws its part of a band.
    pub fn draw(
        &self,
        world: &Dungeon<'_>,
        player: &Body,
        width: usize,
        top: i32,
        pixels: &mut [Rgb],
    ) {
        let band =
            top.max(self.rows.start)..(top + (pixels.len() / width) as i32).min(self.rows.end);
        if band.is_empty() {
            return;
        }
        let (grid, side) = (world.grid(), self.side);
        let first = self.columns.start - self.origin.0;
        for y in band.clone() {
            let from_bottom = self.origin.1 - 1 - y;
            let (row, up) = (from_bottom.div_euclid(side) as u16, from_bottom.rem_euclid(side));
            let (mut column, mut within) = (first.div_euclid(side), first.rem_euclid(side));
            let line = &mut pixels[(y - top) as usize * width..][..self.columns.end as usize];
            for pixel in &mut line[self.columns.start as usize..] {
                let cell = Cell::new(column as u16, row);
                let terrain = grid.at(cell);
                let mut color = self.color(terrain, world.ground(cell));
                if terrain.has(EXIT) {
                    color = color.map(|color| self.stairs(color, within, up));
                }
                *pixel = match color {
                    Some(color) if self.inset => pixel.mix(color, 208),
                    None if self.inset => pixel.mix(UNSEEN, 128),
                    _ => color.unwrap_or(if self.mono { Rgb::BLACK } else { UNSEEN }),
                };
                (column, within) =
                    if within + 1 == side { (column + 1, 0) } else { (column, within + 1) };
            }
        }
        // `covers` takes the offset from the middle in half pixels, with y up.
        let mut mark = |body: &Body, color: Rgb, covers: &dyn Fn(i32, i32) -> bool| {
            let (x, y) = middle(body, side);
            let (left, bottom) = (self.origin.0 + x - side / 2, self.origin.1 - 1 - y + side / 2);
            for (dx, dy) in (0..side).flat_map(|dy| (0..side).map(move |dx| (dx, dy))) {
                let (x, y) = (left + dx, bottom - dy);
                if band.contains(&y)
                    && self.columns.contains(&x)
                    && covers(2 * dx + 1 - side, 2 * dy + 1 - side)
                {
                    pixels[(y - top) as usize * width + x as usize] =
                        if self.mono { Rgb::WHITE } else { color };
                }
            }
        };
        for entity in world.entities() {
            let Some(body) = world.get::<Body>(entity) else { continue };
            let (eye, cell) = (player.nearest_cell(), body.nearest_cell());
            let Some(look) = world.looks.get(body.look()).filter(|_| grid.at(cell).has(SEEN))
            else {
                continue;
            };
            if world.get::<Fighter>(entity).is_none() {
                let keys = [Look::RED_KEY, Look::BLUE_KEY, Look::GOLD_KEY];
                let color = match keys.iter().position(|&key| key == body.look()) {
                    Some(key) => KEYS[key],
                    None if look.idle == Idle::Rigid => DANGER,
                    None => ITEM,
                };
                mark(body, color, &|x, y| x.abs() + y.abs() <= (side * 3 / 4).max(2));
            } else if eye.steps_to(cell) <= SIGHT && grid.is_clear(eye, cell, Filter::FLYER) {
                mark(body, MONSTER, &|x, y| x * x + y * y <= side * side * 3 / 4);
            }
        }
        let (dx, dy) = player.facing.step();
        mark(player, PLAYER, &|x, y| {
            side < ARROW || 2 * (x * dy - y * dx).abs() <= side - (x * dx + y * dy)
        });
        if side < ARROW && !self.mono {
            self.draw_beam(player, band, |x, y| (y - top) as usize * width + x as usize, pixels);
        }
    }

    /// A widening beam of light ahead of a player who is too small for an arrow.
    fn draw_beam(
        &self,
        player: &Body,
        band: Range<i32>,
        index: impl Fn(i32, i32) -> usize,
        pixels: &mut [Rgb],
    ) {
        let (side, (x, y), (dx, dy)) = (self.side, middle(player, self.side), player.facing.step());
        let (left, bottom) = (self.origin.0 + x - side / 2, self.origin.1 - 1 - y + side / 2);
        let around = || -3 * side..4 * side;
        for (right, up) in around().flat_map(|up| around().map(move |right| (right, up))) {
            // In half pixels from the player's middle.
            let [u, v] = [right, up].map(|along| 2 * along + 1 - side);
            let (ahead, aside) = (u * dx + v * dy, (u * dy - v * dx).abs());
            let (x, y) = (left + right, bottom - up);
            if ahead > side
                && 3 * aside <= ahead + side
                && band.contains(&y)
                && self.columns.contains(&x)
            {
                let pixel = &mut pixels[index(x, y)];
                *pixel = pixel.mix(PLAYER, (176 - 16 * ahead / side) as u32);
            }
        }
    }

    /// The exit's pixel at a place in its cell: steps that rise to the right, if there is room.
    fn stairs(&self, color: Rgb, right: i32, up: i32) -> Rgb {
        let steps = if self.side < 12 { 3 } else { 4 };
        let is_step = up * steps / self.side <= right * steps / self.side;
        match (is_step || self.side < 3, self.mono) {
            (true, true) => Rgb::WHITE,
            (true, false) => color,
            (false, true) => Rgb::BLACK,
            (false, false) => color.scaled(80),
        }
    }

    fn color(&self, terrain: Terrain, ground: Ground) -> Option<Rgb> {
        if !terrain.has(SEEN) {
            return None;
        }
        match ground.barrier().filter(|_| terrain.has(Terrain::DOOR)) {
            Some(Barrier::Lock(color)) => return Some(KEYS[color.index()]),
            Some(Barrier::Gate) => return Some(GATE),
            _ if ground.flame > 0 => return Some(DANGER),
            _ if ground.has_oil() && !terrain.has(Terrain::DOOR | EXIT) => return Some(OIL),
            _ => {}
        }
        let known = TERRAIN.iter().find(|entry| terrain.has(entry.0)).map(|entry| entry.2);
        Some(match known {
            Some(_) if self.mono && terrain.has(Terrain::WALL) => Rgb::WHITE,
            _ => known.unwrap_or(if self.mono { Rgb::BLACK } else { FLOOR }),
        })
    }
}

/// The pixel in the middle of a body, from the bottom left corner of the floor.
fn middle(body: &Body, side: i32) -> (i32, i32) {
    let along = |cells: crate::math::Cells| (((cells.to_bits() >> 10) * side + 32) >> 6) + side / 2;
    (along(body.position.x), along(body.position.y))
}
