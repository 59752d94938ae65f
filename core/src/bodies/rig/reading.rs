//! What painters and editors ask of a rig. Nothing here changes it.

use super::template::TEMPLATES;
use super::{Changes, Hinge, Joining, Make, PartKind, Particle, Rig, Strung, Template};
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

impl Template {
    /// For constants, so that a wrong name stops the build.
    pub const fn named(name: &str) -> Self {
        let mut index = 0;
        while !TEMPLATES[index].name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            index += 1;
        }
        Self(index as u8)
    }
}

impl Rig<'_> {
    pub fn is_among_cells(&self) -> bool {
        self.is_among_cells
    }

    /// The number that the next part of a kind will get.
    pub fn next_number(&self, kind: PartKind) -> u32 {
        self.made[kind.listed() as usize]
    }

    /// What would make a hinge like this one where it is now.
    pub fn joining(&self, joint: &Joint<'_>) -> Joining {
        let (hinge, kind) = (joint.hinge, PartKind::Hinge);
        let template = self.templates().find(|&it| hinge.label.is_from(it));
        let usual = template.map_or(kind.plain(), |it| *self.template(it));
        let own = kind.traits().iter().map(|&which| (which, hinge.label.traits.get(which)));
        let changes = own
            .filter(|&(which, value)| value != usual.get(which))
            .fold(Changes::default(), |changes, (which, value)| changes.with(which, value));
        Joining {
            body: joint.body.label.number,
            other: joint.other.map(|it| it.label.number),
            at: joint.place().into(),
            make: Make { template, changes },
            is_weld: hinge.is_weld(),
            is_steady: hinge.has(Hinge::STEADY),
            terminal: hinge.terminal().map(Into::into),
        }
    }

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
