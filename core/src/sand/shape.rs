//! The regions that edits cover. Each is convex, so it is one span of rows in each column, and
//! may reach outside the world.

use core::fmt;
use core::ops::Range;

use crate::Size;
use crate::math::div_round;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Brush {
    /// The cells across, at least 1.
    pub size: i32,
    pub square: bool,
}

impl Brush {
    /// The offsets from the brush's middle cell that it covers along an axis.
    pub fn extent(self) -> Range<i32> {
        -((self.size - 1) / 2)..self.size / 2 + 1
    }

    /// The same in the column at an offset.
    fn span(self, dx: i32) -> Option<Range<i32>> {
        if !self.extent().contains(&dx) {
            return None;
        }
        // In half cells from the true centre, which for an even size is a corner.
        let even = 1 - self.size % 2;
        let room = (self.size.pow(2) - 2).max(0) - (2 * dx - even).pow(2);
        let half = if self.square { self.size - 1 } else { room.max(0).isqrt().max(even) };
        Some(-((half - even) / 2)..(half + even) / 2 + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The top left cell, and the size.
    Rect(Point, Size),
    /// All that a brush covers on its way between two cells.
    Line(Point, Point, Brush),
    Triangle([Point; 3]),
}

impl Shape {
    /// Each column of a world that it covers, with the rows that it covers there.
    pub fn spans(self, world: Size) -> impl Iterator<Item = (i32, Range<i32>)> {
        let clip = |range: Range<i32>, side: u32| range.start.max(0)..range.end.min(side as i32);
        let columns = match self {
            Self::Rect(corner, size) => corner.x..corner.x + size.width as i32,
            Self::Line(a, b, brush) => {
                a.x.min(b.x) + brush.extent().start..a.x.max(b.x) + brush.extent().end
            }
            Self::Triangle([a, b, c]) => a.x.min(b.x).min(c.x)..a.x.max(b.x).max(c.x) + 1,
        };
        clip(columns, world.width).filter_map(move |x| Some((x, clip(self.span(x)?, world.height))))
    }

    fn span(self, x: i32) -> Option<Range<i32>> {
        const THIN: Brush = Brush { size: 1, square: true };
        match self {
            Self::Rect(corner, size) => Some(corner.y..corner.y + size.height as i32),
            Self::Line(a, b, brush) => swept(a, b, brush, x),
            Self::Triangle([a, b, c]) => [(a, b), (b, c), (c, a)]
                .into_iter()
                .filter_map(|(a, b)| swept(a, b, THIN, x))
                .reduce(union),
        }
    }
}

fn union(a: Range<i32>, b: Range<i32>) -> Range<i32> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// The rows of column `x` that a brush covers on its way.
fn swept(a: Point, b: Point, brush: Brush, x: i32) -> Option<Range<i32>> {
    let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
    let (dx, dy) = (i64::from(b.x - a.x), i64::from(b.y - a.y));
    let steps = dx.max(dy.abs()).max(1);
    // Only the steps that bring the brush near this column.
    let step_at = |column: i32| (i64::from(column - a.x) * steps).checked_div(dx);
    let first = step_at(x - brush.size).unwrap_or(0).max(0);
    let last = step_at(x + brush.size).unwrap_or(steps).min(steps);
    let stamp = |step: i64| {
        let along = |start: i32, length: i64| start + div_round(length * step, steps) as i32;
        let (rows, y) = (brush.span(x - along(a.x, dx))?, along(a.y, dy));
        Some(y + rows.start..y + rows.end)
    };
    (first..=last).filter_map(stamp).reduce(union)
}
