//! What a tick knows of a body besides its motion.

use bytemuck::{Pod, Zeroable};

use super::super::joints::Anchor;
use crate::rigid::{Body, Vector, times};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Transit {
    /// Since the pairs were found: how far its fastest part has moved, how far it will in this
    /// substep, and how far it may.
    pub travelled: i64,
    pub step: i64,
    pub leeway: i64,
    /// Half of its length and of its thickness, and the less of the two.
    pub half: Vector,
    pub core: i64,
    /// How far from the centre turning moves its surface: zero for a disc.
    pub swing: i64,
    /// Its moment of inertia over its mass, and what the pull of its hinges adds to that.
    pub gyration: i64,
    pub tautness: i64,
    /// What forces other than springs add in a tick.
    pub pull: Vector,
    pub twist: i64,
    /// In a demanding island: the velocity and the spin that it would have if nothing held it.
    pub unheld: Vector,
    pub unheld_spin: i64,
    /// Where it is hinged to the world.
    pub(super) mount: Anchor,
    pub restitution: i32,
    pub friction: i32,
    /// In a soft block: its neighbours, going round clockwise, and the springs to them.
    pub neighbours: [u16; 4],
    pub threads: [u32; 4],
    /// Its place in that block at rest.
    pub(super) home: Anchor,
    /// These lead to the first of the bodies that hinges join it to, that springs do too, and
    /// that it may touch too.
    pub assembly: u16,
    pub cluster: u16,
    pub island: u16,
    /// How many bodies its island has, and the powers of two of the least and the most mass.
    pub size: u16,
    pub masses: [u8; 2],
    /// The power of two by which its island is hard to solve.
    pub demand: u8,
    pub unused: [u8; 3],
    /// The last round of blows in which it was struck, and how many it has taken.
    pub struck: u8,
    pub blows: u8,
    pub flags: u32,
    /// Of the first of an assembly: its hinges less its bodies.
    pub surplus: i32,
}

/// It is simulated in this tick.
pub const AWAKE: u32 = 1;
/// It, or of the first of an island any of them, keeps its island awake.
pub const LIVELY: u32 = 2;
/// A motor or the hand works on it.
pub const DRIVEN: u32 = 4;
/// Its rotation is not that of its angle.
pub const STALE: u32 = 8;
/// A joint is fixed to it off its centre, and so needs its rotation in each substep.
pub const LEVERED: u32 = 16;
/// A hinge or a firm spring holds it, or of the first of an island any of them.
pub const JOINTED: u32 = 32;
/// It has a `mount`.
pub const MOUNTED: u32 = 64;
/// A contact or a joint has pushed on it in the last substep.
pub const HELD_UP: u32 = 128;
/// Its island needs the [closer solve](super::refine).
pub const DEMANDING: u32 = 256;
/// That has left it a move to make which is no velocity.
pub const SHIFTED: u32 = 512;
/// It is a disc that touches a wall at its side.
pub const WALLED: u32 = 1024;
/// It is getting new pairs: see [`strays`](super::strays).
pub const STRAY: u32 = 2048;
/// More than one other thing has pushed on it in the last substep.
pub const WEDGED: u32 = 4096;
/// Of the first of an assembly: one of them is taut.
pub const SHIVERS: u32 = 8192;
/// Of the first of an assembly: its joints may hold something twice.
pub const BRACED: u32 = 16_384;
/// Of the first of an assembly: that is hinged to the world.
pub const ANCHORED: u32 = 32_768;
/// It has been counted in a sum over its island.
pub const COUNTED: u32 = 65_536;

impl Transit {
    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// No part of the body's surface is faster.
    #[inline(always)]
    pub fn pace(&self, body: &Body) -> i64 {
        body.velocity.reach() + if self.swing == 0 { 0 } else { times(body.spin.abs(), self.swing) }
    }
}
