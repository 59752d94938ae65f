//! What painters and editors ask of a rig. Nothing here changes it.

use super::{Hinge, Particle, Rig, Strung};
use crate::math::{Cells, Vec2};

/// A hinge as it is now.
#[derive(Clone, Copy)]
pub struct Joint<'r> {
    pub hinge: &'r Hinge,
    pub body: &'r Particle,
    /// `None` for the world.
    pub other: Option<&'r Particle>,
}

impl Joint<'_> {
    pub fn place(&self) -> Vec2 {
        self.body.in_world(self.hinge.anchors[0].get()).into()
    }

    /// No less than the distance from its place to the centre of its body, and cheaper to find.
    pub fn arm(&self) -> Cells {
        let Vec2 { x, y } = Vec2::from_bits(self.hinge.anchors[0].0);
        x.saturating_abs().saturating_add(y.saturating_abs())
    }
}

/// Four neighbours in a soft block whose two braces still hold.
pub struct Square<'r> {
    /// In order round it.
    pub corners: [&'r Particle; 4],
    pub braces: [Strung<'r>; 2],
}

impl Particle {
    /// The radius of the largest disc that it covers.
    pub fn girth(&self) -> Cells {
        match self.is_beam() {
            true => Vec2::from(self.half()).x.min(self.thickness() / 2),
            false => self.radius(),
        }
    }
}

impl Strung<'_> {
    /// Whether both of its ends are in one soft block.
    pub fn is_in_block(&self) -> bool {
        self.bodies[0].block().is_some() && self.bodies[0].block() == self.bodies[1].block()
    }
}

impl Rig<'_> {
    pub fn joints(&self) -> impl DoubleEndedIterator<Item = Joint<'_>> + Clone {
        self.hinges.iter().filter(|hinge| !self.is_unhinged(hinge)).map(|hinge| Joint {
            hinge,
            body: &self.particles[usize::from(hinge.ends[0])],
            other: self.particles.get(usize::from(hinge.ends[1])),
        })
    }

    /// The neighbours along the rows and columns of soft blocks that are still linked.
    pub fn links(&self) -> impl Iterator<Item = [&Particle; 2]> {
        let springs = self.springs.iter().zip(self.ties.iter());
        springs
            .filter(|(spring, tie)| tie.side != 0 && !self.is_deleted(spring))
            .map(|(spring, _)| spring.ends().map(|end| &self.particles[end]))
    }

    /// A lattice makes the two braces of a square one after the other, which is how they are found.
    pub fn squares(&self) -> impl Iterator<Item = Square<'_>> {
        let mut last = None;
        self.springs().filter(Strung::is_in_block).filter_map(move |second| {
            let first: Strung<'_> = last.replace(second)?;
            let ([a, c], [b, d]) = (first.bodies, second.bodies);
            let follows = |a: &Particle, b: &Particle| a.label.number + 1 == b.label.number;
            (follows(a, b) && follows(d, c) && a.block() == b.block())
                .then_some(Square { corners: [a, b, c, d], braces: [first, second] })
        })
    }
}
