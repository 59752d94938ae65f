//! The facts of solids that fall.

mod breaking;
mod exactness;
mod falling;
mod floating;
mod pushing;
mod rule;

use super::*;

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    Tank::new(setup(2, width, height).without(Passes::NONE), script)
}

/// A piece in cells, cells a second and degrees.
#[derive(Clone, Copy, Debug)]
struct Seen {
    cells: u32,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    degrees: f64,
}

impl Tank {
    /// From left to right.
    fn pieces(&self) -> Vec<Seen> {
        let seen = self.sand().pieces().map(|piece| {
            let [[x, y], [vx, vy]] =
                [piece.position, piece.velocity].map(|pair| pair.map(|part| part.to_num()));
            Seen {
                cells: piece.cells,
                x,
                y,
                vx,
                vy,
                degrees: piece.angle.to_num::<f64>().to_degrees(),
            }
        });
        let mut pieces: Vec<_> = seen.collect();
        pieces.sort_by(|a, b| a.x.total_cmp(&b.x));
        pieces
    }

    #[track_caller]
    fn piece(&self) -> Seen {
        let pieces = self.pieces();
        assert_eq!(pieces.len(), 1, "{pieces:?}");
        pieces[0]
    }

    /// Ticks until the world sleeps, which it must within 25 seconds and with every piece still.
    #[track_caller]
    fn settle(&mut self) -> &mut Self {
        self.until(1500, |world| world.0.is_asleep());
        assert!(self.sand().pieces().all(|piece| piece.velocity == [0, 0] && piece.spin == 0));
        self
    }
}
