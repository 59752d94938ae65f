//! Lights figures and puts their parts on the screen: monsters, items, torches and the player's hands.

use super::cast::has_banner;
use super::eye::{Eye, flicker, pulse, scenery, sine};
use super::pose::{FRONT, Figure, stroke, upright};
use super::rods::{Disc, Finish, Rod, Rods};
use super::shading::{Lighting, Place, RANGE, Torch, UNIT, direction};
use super::vicinity::Vicinity;
use crate::dungeon::look::Idle;
use crate::dungeon::rules::PLAYER_WIND_UP;
use crate::dungeon::units::{DOORWAY, ENTRY, EXIT};
use crate::dungeon::{Body, Dungeon, Facing, Handle, Look, Material, Status};
use crate::nav::{Cell, Terrain};
use crate::render::light::{BITS, Linear, ONE};
use crate::render::{Frame, Quality};
use crate::{Error, Rgb};

/// Parts nearer to the eye than this are not drawn.
const NEAR: i32 = ONE / 6;
/// From the left and above, as the eye sees it.
const KEY_LIGHT: Place = [-UNIT * 3 / 5, 0, UNIT * 3 / 5];
/// The light of a torch on a wall, of a burning cell, and of the exit.
const SCONCE_LIGHT: Linear = Linear([ONE * 8 / 10, ONE * 4 / 10, ONE / 10]);
const FIRE_LIGHT: Linear = Linear([ONE * 6 / 10, ONE * 22 / 100, ONE / 25]);
const EXIT_LIGHT: Linear = Linear([ONE / 10, ONE, ONE / 4]);

pub(super) struct FigurePainter<'s, 'a, 'w> {
    pub world: &'s Dungeon<'w>,
    pub frame: &'s Frame,
    pub eye: Eye,
    /// As the eye sees it.
    pub torch: Torch,
    pub vicinity: &'s mut Vicinity<'a>,
    pub rods: &'s mut Rods<'a>,
}

impl FigurePainter<'_, '_, '_> {
    /// Lights the lamps, and then adds all that may be in view.
    pub fn set(&mut self) -> Result<(), Error> {
        let (world, grid) = (self.world, self.world.grid());
        let bodies = || {
            let bodies =
                world.entities().filter_map(|entity| Some((entity, world.get::<Body>(entity)?)));
            bodies.filter_map(|(entity, body)| Some((entity, body, world.looks.get(body.look())?)))
        };
        for cell in self.vicinity.cells().filter(|&cell| grid.contains(cell)) {
            if let Some(at) = self.sconce(cell).filter(|_| self.vicinity.is_lit_from(cell)) {
                let flame = flicker(self.eye.now, u32::from(cell.x ^ cell.y << 8));
                self.vicinity.shine(&grid, at, SCONCE_LIGHT * flame);
            } else if grid.at(cell).has(EXIT) {
                self.vicinity.shine(&grid, centre(cell), EXIT_LIGHT);
            }
        }
        for (_, body, look) in bodies() {
            if let Some((color, _)) = look.light.filter(|_| self.vicinity.is_lit_from(body.cell)) {
                self.vicinity.shine(&grid, feet(body), Linear::of(color) * (3 * ONE / 2));
            }
        }
        self.rods.clear();
        if world.has_fire {
            self.fires()?;
        }
        self.hands()?;
        for (entity, body, look) in bodies() {
            if self.vicinity.is_near_view(body.nearest_cell(), 1) {
                self.stand(look, feet(body), Figure::of(world, self.eye, entity, body, look))?;
            }
        }
        for cell in self.vicinity.cells().filter(|&cell| grid.contains(cell)) {
            if let Some((at, torch)) = self.sconce(cell).zip(world.looks.get(Look::TORCH))
                && self.vicinity.is_near_view(cell, 1)
            {
                let (size, time) =
                    (ONE * 3 / 4, self.eye.now % 4096 + i32::from(cell.x ^ cell.y) * 7);
                self.stand(
                    torch,
                    at,
                    Figure { axes: upright(FRONT, size, size), time, ..Figure::default() },
                )?;
            }
        }
        self.rods.sort();
        Ok(())
    }

    /// Adds the light and the flames of the cells that burn.
    #[inline(never)]
    fn fires(&mut self) -> Result<(), Error> {
        let (world, grid) = (self.world, self.world.grid());
        let Some(flames) = world.looks.get(Look::FLAMES) else { return Ok(()) };
        for cell in self.vicinity.cells() {
            let steps = i32::from(world.ground(cell).flame);
            if steps == 0 || !self.vicinity.is_lit_from(cell) {
                continue;
            }
            let (name, dying) = (u32::from(cell.x ^ cell.y << 8), steps.min(12) * ONE / 12);
            // Among many, one in four shines for all, which spares a small chip most of the work.
            let leader = Cell::new(cell.x & !1, cell.y & !1);
            if cell == leader || !world.is_burning(leader) {
                let share = (flicker(self.eye.now, name) * dying) >> BITS;
                self.vicinity.shine(&grid, centre(cell), FIRE_LIGHT * (2 * share));
            }
            if !self.vicinity.is_near_view(cell, 0) {
                continue;
            }
            let dice = scenery(7).roll(name);
            let (time, height) =
                (self.eye.now % 4096 + (dice & 255) as i32, dying * (6 + (dice >> 30) as i32) / 8);
            let width = if dice & 256 == 0 { ONE } else { -ONE };
            let mut axes = upright(FRONT, ONE, height);
            axes[0][0] = width;
            let mut at = self.eye.to_view(centre(cell));
            if grid.at(cell).has(Terrain::DOOR) {
                at[1] -= ONE * 5 / 8;
            }
            if at[1] > ONE / 2 {
                let lighting = self.torch.light::<false>(at, Linear::default());
                self.parts(flames, &Figure { at, axes, time, ..Figure::default() }, lighting)?;
            }
        }
        Ok(())
    }

    /// Where a torch hangs on a wall of a cell, if one does.
    fn sconce(&self, cell: Cell) -> Option<Place> {
        if !cell.x.wrapping_sub(cell.y).wrapping_add(3000).is_multiple_of(3) {
            return None;
        }
        let (grid, dice) =
            (self.world.grid(), scenery(6).within(cell.y.into()).roll(cell.x.into()));
        let mut sides = (0..4).map(|turn| Facing::ALL[(dice as usize % 4 + turn) % 4].step());
        let (dx, dy) = sides.find(|&side| grid.at(cell.offset(side)).has(Terrain::WALL))?;
        let hangs = (dice >> 8).is_multiple_of(2)
            && !grid.at(cell).has(Terrain::WALL | DOORWAY | ENTRY | EXIT)
            && !has_banner(cell.offset((dx, dy)))
            && [cell, cell.offset((dx, dy))]
                .iter()
                .all(|&it| self.world.ground(it).barrier().is_none());
        let [x, y, _] = centre(cell);
        hangs.then_some([x + dx * (ONE * 43 / 100), y + dy * (ONE * 43 / 100), ONE * 38 / 100])
    }

    /// Adds a figure whose `at` is an offset from a place on the floor, with its glow and shadow.
    fn stand(&mut self, look: &Look, place: Place, figure: Figure) -> Result<(), Error> {
        let feet = self.eye.to_view(place);
        let figure = Figure { at: [0, 1, 2].map(|axis| feet[axis] + figure.at[axis]), ..figure };
        if !(NEAR..RANGE * ONE).contains(&feet[1]) {
            return Ok(());
        }
        let lamps = self.vicinity.light(place[0], place[1]);
        let mut lighting = self.torch.light::<true>([feet[0], feet[1], 0], lamps * (ONE / 2));
        // Light from further aside shows a shape better. Near figures do not glare, and far ones
        // are not lost in the dark.
        lighting.to_torch =
            direction([0, 1, 2].map(|i| (lighting.to_torch[i] + KEY_LIGHT[i]) / 2)).0;
        lighting.direct = Linear(lighting.direct)
            .mix(self.torch.strength * (lighting.haze * 2 / 5), ONE * 2 / 3)
            .0;
        let flash = Linear([2 * ONE, ONE, ONE]) * figure.flash;
        lighting.ambient =
            (Linear(lighting.ambient) * (ONE / 2) + Linear([lighting.haze / 16; 3]) + flash).0;
        self.parts(look, &figure, lighting)?;
        if self.frame.quality == Quality::Low || self.frame.mono {
            return Ok(());
        }
        let (none, size) = (Material::hex(0, 0), figure.scale());
        if let Some((color, height)) = look.light {
            let middle =
                [figure.at[0], figure.at[1], figure.at[2] + i32::from(height) * size / 100];
            let direct = (Linear::of(color) * (lighting.haze / 2)).0;
            let glow = [self.disc(middle, size / 2); 2];
            let rod = Rod::new(
                glow,
                feet[1] - ONE / 3,
                &none,
                Finish::Glow,
                Lighting { direct, ..lighting },
            );
            self.rods.push(rod, feet[1] + ONE / 3)?;
        }
        if place[2] == 0 && look.idle != Idle::Rigid {
            let width = if look.idle == Idle::Display { size / 9 } else { size / 4 };
            let depth = size * (ONE / 4) / feet[1].max(ONE);
            let ends = [-width, width].map(|by| self.disc([feet[0] + by, feet[1], feet[2]], depth));
            self.rods.push(
                Rod::new(ends, feet[1], &none, Finish::Shadow, lighting),
                feet[1] + ONE / 2,
            )?;
        }
        Ok(())
    }

    /// The torch on the left, and the weapon on the right.
    fn hands(&mut self) -> Result<(), Error> {
        let (world, eye) = (self.world, self.eye);
        let Some((_, _, fighter)) = world.hero().filter(|_| world.status() == Status::Playing)
        else {
            return Ok(());
        };
        let strike = stroke(&fighter, PLAYER_WIND_UP);
        // The weapon hangs low until it can strike again.
        let tired =
            fighter.attack_speed.period().map_or(0, |period| pulse(fighter.since_stroke, period));
        let [right, bottom] = eye.centre.map(|half| (half << BITS) / eye.focal);
        let weapon = (Handle::new(world.player.weapon.look), 1, 2600 + strike * 2, strike, tired);
        for (look, side, lean, strike, tired) in [weapon, (Look::TORCH, -1, -1500, 0, 0)] {
            if side < 0 && self.frame.mono {
                continue;
            }
            let size = if side < 0 { ONE * 7 / 10 } else { ONE * 8 / 10 };
            let [sin, cos] = [lean, lean + (1 << 14)].map(|angle| (sine(angle) * size) >> BITS);
            let x = side * (right * 7 / 10 + eye.stride / 60) - strike / 4;
            let z =
                -bottom - if side < 0 { ONE / 6 } else { ONE / 20 } - eye.stride / 50 - tired / 12
                    + strike.abs() / 8;
            let axes = [[cos, 0, sin], [0, -size / 8, 0], [-sin, 0, cos]];
            let figure = Figure {
                at: [x, ONE, z],
                axes,
                time: eye.now % 4096,
                held: true,
                ..Figure::default()
            };
            let lamps = self.vicinity.light(eye.at[0], eye.at[1]) + Linear([ONE / 12; 3]);
            let lighting = self.torch.light::<true>([ONE, ONE * 2, -ONE / 3], lamps);
            for look in [look, Look::HAND].into_iter().filter_map(|look| world.looks.get(look)) {
                self.parts(look, &figure, lighting)?;
            }
        }
        Ok(())
    }

    fn parts(&mut self, look: &Look, figure: &Figure, lighting: Lighting) -> Result<(), Error> {
        let scale = figure.scale();
        for part in look.parts {
            let Some(&material) = self.world.materials.get(part.material) else { continue };
            let material = if self.frame.mono { stark(material) } else { material };
            for side in [1, -1].into_iter().take(1 + usize::from(part.paired)) {
                let places = [0, 1].map(|end| figure.place(part, end, side));
                if places.iter().any(|place| place[1] < NEAR) {
                    continue;
                }
                let ends = [0, 1].map(|end| {
                    self.disc(places[end], i32::from(part.ends[end][3]).max(0) * scale / 100)
                });
                let middle = (places[0][1] + places[1][1]) / 2;
                let (depth, rank) = if figure.held {
                    (0, middle - ONE + NEAR / 2)
                } else {
                    (middle - ONE / 16 - figure.proud, middle)
                };
                let finish = if part.flat { Finish::Flat } else { Finish::Round };
                self.rods.push(Rod::new(ends, depth, &material, finish, lighting), rank)?;
            }
        }
        Ok(())
    }

    fn disc(&self, [x, y, z]: Place, radius: i32) -> Disc {
        let scale = i64::from((self.eye.focal << BITS) / y.max(NEAR));
        let [x, z, radius] =
            [x, z, radius].map(|length| ((i64::from(length) * scale) >> BITS) as i32);
        Disc { x: self.eye.centre[0] + x, y: self.eye.centre[1] - z, radius }
    }
}

/// For a screen of one bit: white, with black eyes.
fn stark(material: Material) -> Material {
    let is_dark = material.base.luma() < 24 || material.emission > 100;
    Material {
        base: if is_dark { Rgb::BLACK } else { Rgb::WHITE },
        ..Material::hex(0, 255).glowing(128)
    }
}

fn centre(cell: Cell) -> Place {
    [i32::from(cell.x) * ONE + ONE / 2, i32::from(cell.y) * ONE + ONE / 2, 0]
}

fn feet(body: &Body) -> Place {
    let [x, y] =
        [body.position.x, body.position.y].map(|along| (along.to_bits() >> (16 - BITS)) + ONE / 2);
    [x, y, 0]
}
