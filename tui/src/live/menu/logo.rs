//! The name in pixels, laid over a picture.

use siltbox_core::{Rgb, Size};

const LETTERS: [&str; 7] = [
    "      ## ##  ##   ##                  ",
    "         ##  ##   ##                  ",
    " #### ## ## ##### #####   ####  ##  ##",
    "##    ## ##  ##   ##  ## ##  ##  #### ",
    " ###  ## ##  ##   ##  ## ##  ##   ##  ",
    "   ## ## ##  ##   ##  ## ##  ##  #### ",
    "####  ## ##   ### #####   ####  ##  ##",
];

/// Row by row, from dry sand to lava. All are among xterm's 256 colours.
const SHADES: [u32; 7] = [0xffffd7, 0xffffaf, 0xffd787, 0xffd75f, 0xffaf5f, 0xff875f, 0xff5f00];

/// How much the outline darkens the picture, in 256ths.
const SHADOW: u32 = 200;

/// The pixel of a picture of `size` with the name on it. A picture too small stays as it is.
pub fn over(below: Rgb, x: u32, y: u32, size: Size) -> Rgb {
    let (width, height) = (LETTERS[0].len() as u32, LETTERS.len() as u32);
    let scale = (size.width / (width + 2)).min(size.height / (2 * height + 2));
    if scale == 0 {
        return below;
    }
    let scale = (scale / 2).max(1);
    let (left, top) = ((size.width - width * scale) / 2, 2 * scale);
    let letter = |x: u32, y: u32| {
        let (column, row) = (x.checked_sub(left)? / scale, (y.checked_sub(top)? / scale) as usize);
        (LETTERS.get(row)?.as_bytes().get(column as usize) == Some(&b'#')).then_some(row)
    };
    let mut around =
        (0..9).map(|at| ((x + at % 3).saturating_sub(1), (y + at / 3).saturating_sub(1)));
    match letter(x, y) {
        Some(row) => Rgb::hex(SHADES[row]),
        None if y <= top + height * scale && around.any(|(x, y)| letter(x, y).is_some()) => {
            below.mix(Rgb::BLACK, SHADOW)
        }
        None => below,
    }
}
