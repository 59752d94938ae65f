//! The 256 colours that a cell can have as its own. They are those of a terminal with 256 colours,
//! and in its order, so that such a terminal shows them as they are.

use crate::Rgb;

/// The colour of a number.
pub(crate) fn color(number: u8) -> Rgb {
    const BASIC: [u32; 16] = [
        0x00_0000, 0x80_0000, 0x00_8000, 0x80_8000, 0x00_0080, 0x80_0080, 0x00_8080, 0xc0_c0c0,
        0x80_8080, 0xff_0000, 0x00_ff00, 0xff_ff00, 0x00_00ff, 0xff_00ff, 0x00_ffff, 0xff_ffff,
    ];
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    match usize::from(number) {
        basic @ ..16 => Rgb::hex(BASIC[basic]),
        cube @ ..232 => {
            let level = |place: usize| LEVELS[(cube - 16) / place % 6];
            Rgb::new(level(36), level(6), level(1))
        }
        _ => {
            let level = 8 + 10 * (number - 232);
            Rgb::new(level, level, level)
        }
    }
}

/// The number of the colour that is nearest to one.
pub(crate) fn nearest(wanted: Rgb) -> u8 {
    let distance = |&number: &u8| {
        let (Rgb { r, g, b }, square) = (color(number), |a: u8, b| u32::from(a.abs_diff(b)).pow(2));
        3 * square(r, wanted.r) + 4 * square(g, wanted.g) + 2 * square(b, wanted.b)
    };
    (0..=u8::MAX).min_by_key(distance).unwrap_or(0)
}

/// The number of the hue that a rainbow has at a tick. It goes round the 30 brightest in 4 seconds.
pub(crate) fn rainbow(now: u64) -> u8 {
    const TICKS_A_HUE: u64 = 8;
    let step = (now / TICKS_A_HUE % 30) as u8;
    let (rising, falling) = (step % 5, 5 - step % 5);
    let [r, g, b] = match step / 5 {
        0 => [5, rising, 0],
        1 => [falling, 5, 0],
        2 => [0, 5, rising],
        3 => [0, falling, 5],
        4 => [rising, 0, 5],
        _ => [5, 0, falling],
    };
    16 + 36 * r + 6 * g + b
}
