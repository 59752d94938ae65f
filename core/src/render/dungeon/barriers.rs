//! The surfaces of rules 2: secret walls, gates, locked and burning doors, and oil and soot on the
//! floor. Each is laid over a texture, so none takes memory.

use super::eye::sine;
use super::leaves::{BURNING, CRACKED, GATE, LOCKED, is_crack};
use super::legend::KEYS;
use super::masonry::Texture;
use super::surfaces::Surfaces;
use crate::Rgb;
use crate::dungeon::Material;
use crate::dungeon::ground::Ground;
use crate::nav::Cell;
use crate::render::light::{BITS, ONE};

const EMBER: Rgb = Rgb::hex(0xff_5010);

impl Surfaces<'_> {
    /// The material and the slope of one of these at a place. A `pixel` is so wide there.
    #[inline(never)]
    pub(super) fn barrier<const HIGH: bool>(
        &self,
        (texture, level): (u8, u8),
        [u, v]: [i32; 2],
        pixel: i32,
    ) -> (Material, [i32; 2]) {
        let base = if texture == CRACKED { Texture::Wall } else { Texture::Door };
        let (material, slope) = self.atlas.sample::<HIGH>(base as u8, level, u, v);
        let off_centre = (u - ONE / 2).abs();
        let material = match texture {
            CRACKED if is_crack(u, v, pixel) => Material::new(material.base.scaled(70), 255),
            CRACKED => material,
            GATE => return (Material::hex(0x68_7080, 150).glowing(2), [0; 2]),
            BURNING => {
                let now = self.eye.now & 0xffff;
                let heat = (v + sine(u * 70 + v * 30 + now * 1500) / 3).clamp(0, ONE) >> (BITS - 8);
                let base = material.base.scaled(90).mix(EMBER, heat as u32);
                Material { base, ..material }.glowing((heat / 5) as u8)
            }
            _ => {
                let down = v - ONE * 9 / 16;
                let is_keyhole = off_centre < ONE / 32 && (-ONE / 20..ONE / 14).contains(&down);
                let is_plate = off_centre + down.abs() < ONE / 4 || down.abs() < ONE / 24;
                match KEYS[usize::from(texture - LOCKED) % KEYS.len()] {
                    _ if is_keyhole => Material::hex(0, 255),
                    color if is_plate => return (Material::new(color, 140).glowing(12), [0; 2]),
                    _ => Material { base: material.base.scaled(150), ..material },
                }
            }
        };
        (material, slope)
    }

    /// The paving at a place, under its oil, its fire or its soot.
    #[inline(always)]
    pub(super) fn stain(&self, material: &mut Material, slope: &mut [i32; 2], [x, y]: [i32; 2]) {
        let cell = Cell::new((x >> BITS) as u16, (y >> BITS) as u16);
        if self.grid.contains(cell)
            && let Some(&ground) = self.stains.get(self.grid.index(cell))
            && ground.is_stained()
        {
            *material = self.stained(*material, ground, [x, y]);
            *slope = slope.map(|part| if ground.has_oil() { part / 4 } else { part });
        }
    }

    #[inline(never)]
    fn stained(&self, paving: Material, ground: Ground, [x, y]: [i32; 2]) -> Material {
        let swirl = |speed: i32| sine(x * 19 + sine(y * 23 + (self.eye.now & 0xffff) * speed) * 5);
        if ground.flame > 0 {
            let heat = (ONE + swirl(1100) / 2) * i32::from(ground.flame.min(16)) / ONE;
            Material::new(paving.base.scaled(80).mix(EMBER, 8 * heat as u32), 255)
                .glowing(2 * heat as u8)
        } else if ground.has_oil() {
            // A film of oil shows colours.
            let sheen = Rgb::hex(0x30_1440).mix(Rgb::hex(0x38_3408), (128 + swirl(0) / 33) as u32);
            Material::new(sheen.mix(paving.base, 30), 50).glowing(2)
        } else {
            Material::new(paving.base.scaled(130), 255)
        }
    }
}
