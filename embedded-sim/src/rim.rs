//! The wall that makes a world of sand as round as its panel.

use siltbox_core::sand::Element;
use siltbox_core::{Journal, World};

use crate::Layout;

/// Fills with wall each row's cells that the glass or the status bar hides, unless they are wall.
#[inline(never)]
pub(crate) fn mend(layout: &Layout, world: &mut World<'_>, journal: &mut impl Journal) {
    let (size, scale, (left, top)) = (world.setup().size, layout.scale(), layout.origin());
    if world.sand().is_none() || size != layout.picture() {
        return;
    }
    let middle = layout.upright().width / 2 - left;
    let seen = |y: u32| {
        let reach = if y < layout.hidden_rows() {
            0
        } else {
            layout.half_chord(top + y * scale + scale / 2)
        };
        let column = |pixel: u32| ((pixel + scale / 2) / scale).min(size.width) as u16;
        column(middle.saturating_sub(reach))..column(middle + reach)
    };
    for y in 0..size.height {
        for columns in [0..seen(y).start, seen(y).end..size.width as u16] {
            let cell = |world: &World<'_>, x: u16| Some(world.sand()?.cell(x.into(), y as i32)?.0);
            if columns.clone().all(|x| cell(world, x) == Some(Element::Wall)) {
                continue;
            }
            for x in columns.clone() {
                if cell(world, x) == Some(Element::Tap)
                    && let Some(below) = (y..size.height).find(|&y| seen(y).contains(&x))
                {
                    lower(world, x, [y, below], journal);
                }
            }
            world.fill(Element::Wall, columns, y as u16..y as u16 + 1, journal);
        }
    }
}

/// Brings a tap down to where it can still pour. Without room for a copy it is lost.
fn lower(world: &mut World<'_>, x: u16, [from, to]: [u32; 2], journal: &mut impl Journal) {
    let _ = [format_args!("copy {x} {from} 1 1"), format_args!("paste {x} {to}")]
        .into_iter()
        .try_for_each(|command| {
            let line: heapless::String<32> = heapless::format!("{command}").unwrap_or_default();
            world.execute(&line, journal).map(drop)
        });
}
