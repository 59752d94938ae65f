//! The shapes of the animals, in hundredths of the length from the middle to the nose. x is
//! forward, y left and z up.

/// A cut across the body.
pub struct Ring {
    pub x: i32,
    /// Of its middle.
    pub z: i32,
    /// From its middle to the back, and to a flank.
    pub height: i32,
    pub width: i32,
}

pub struct Model {
    /// From the nose to the tail.
    pub rings: &'static [Ring],
    /// The corners of a ring: 4 or 8.
    pub sides: usize,
    /// From the back down to the belly.
    pub colors: [u32; 5],
    /// Flat triangles, each with a colour. One that is off the middle has a twin on the right.
    pub fins: &'static [(u32, [[i8; 3]; 3])],
    /// How far the tail swings.
    pub sway: i32,
}

const fn ring(x: i32, z: i32, height: i32, width: i32) -> Ring {
    Ring { x, z, height, width }
}

const SLATE: u32 = 0x94989c;
const DARK: u32 = 0x0c1016;

pub const SHARK: Model = Model {
    rings: &[
        ring(102, 3, 0, 0),
        ring(93, 2, 5, 6),
        ring(78, 1, 10, 11),
        ring(56, 0, 15, 14),
        ring(28, 0, 17, 15),
        ring(0, 0, 16, 13),
        ring(-30, 1, 11, 9),
        ring(-56, 2, 6, 5),
        ring(-72, 3, 4, 3),
        ring(-84, 4, 0, 0),
    ],
    sides: 8,
    colors: [0x707478, 0x82868a, 0xa8aaac, 0xffffff, 0xffffff],
    fins: &[
        // The dorsal fin, swept back, and the small second one.
        (SLATE, [[38, 0, 15], [20, 0, 38], [4, 0, 14]]),
        (SLATE, [[20, 0, 38], [1, 0, 50], [8, 0, 20]]),
        (SLATE, [[-38, 0, 9], [-52, 0, 18], [-50, 0, 6]]),
        // The tail, with the longer lobe on top.
        (SLATE, [[-66, 0, 6], [-90, 0, 33], [-87, 0, 3]]),
        (SLATE, [[-90, 0, 33], [-110, 0, 48], [-87, 0, 3]]),
        (SLATE, [[-66, 0, 6], [-87, 0, 3], [-68, 0, -1]]),
        (SLATE, [[-68, 0, -1], [-87, 0, 3], [-99, 0, -28]]),
        // Pectoral, pelvic and anal fins.
        (SLATE, [[54, 12, -6], [34, 34, -24], [28, 12, -9]]),
        (SLATE, [[34, 34, -24], [12, 48, -37], [28, 12, -9]]),
        (SLATE, [[-14, 6, -11], [-34, 13, -21], [-28, 5, -9]]),
        (SLATE, [[-46, 0, -5], [-60, 0, -13], [-56, 0, -3]]),
        // An eye, the mouth and three gills.
        (DARK, [[85, 10, 4], [79, 11, 6], [79, 12, 2]]),
        (DARK, [[86, 6, -5], [68, 12, -5], [72, 8, -10]]),
        (DARK, [[59, 14, 5], [57, 15, 0], [59, 13, -6]]),
        (DARK, [[54, 14, 5], [52, 15, 0], [54, 13, -6]]),
        (DARK, [[49, 14, 5], [47, 15, 0], [49, 13, -6]]),
    ],
    sway: 26,
};

const GOLD: u32 = 0xffd428;

/// A fusilier: silver, with a blue back and a yellow tail.
pub const FISH: Model = Model {
    rings: &[
        ring(100, 0, 0, 0),
        ring(68, 1, 18, 10),
        ring(16, 0, 28, 13),
        ring(-28, 0, 20, 9),
        ring(-66, 0, 5, 2),
    ],
    sides: 8,
    colors: [0x183c78, 0x3878b0, 0xd0e4f8, 0xe8f0f8, 0xffffff],
    fins: &[
        (GOLD, [[-54, 0, 0], [-112, 0, 36], [-88, 0, 0]]),
        (GOLD, [[-54, 0, 0], [-112, 0, -36], [-88, 0, 0]]),
        (GOLD, [[30, 0, 24], [-8, 0, 38], [-36, 0, 16]]),
        (DARK, [[80, 9, 5], [68, 11, 12], [68, 12, 0]]),
    ],
    sway: 40,
};

/// The same from further off.
pub const SMALL_FISH: Model = Model {
    rings: &[ring(102, 0, 0, 0), ring(52, 0, 27, 14), ring(-10, 0, 28, 13), ring(-76, 0, 0, 0)],
    sides: 4,
    fins: FISH.fins.split_at(3).0,
    ..FISH
};

/// The same from afar.
pub const FRY: Model = Model {
    rings: &[ring(104, 0, 0, 0), ring(28, 0, 38, 18), ring(-84, 0, 0, 0)],
    sides: 4,
    fins: &[(GOLD, [[-46, 0, 0], [-106, 0, 32], [-106, 0, -32]])],
    ..FISH
};
