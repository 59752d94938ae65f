//! How many cells the parts of a rig cover, which is what it costs to paint them or to make room
//! for them among cells.

use super::fine::{CELL, Fine};
use super::template::Traits;
use super::{Chain, Edit, Label, Lattice, Make, PartKind, Rig, Trait};

/// A length in sixteenths of a cell.
fn length_of(traits: &Traits, which: Trait) -> u64 {
    traits.get(which).to_bits(4).clamp(0, 1 << 20) as u64
}

fn disc(traits: &Traits) -> u64 {
    length_of(traits, Trait::Radius).pow(2) * 355 / 113 / 256
}

fn plank(traits: &Traits, [from, to]: [Fine; 2]) -> u64 {
    ((to - from).polar().0 / CELL) as u64 * length_of(traits, Trait::Thickness).max(16) / 16
}

impl Rig<'_> {
    /// The cells under its bodies and walls, once for each part: now, or after an edit of the
    /// kind that the controls make.
    pub fn covered(&self, after: Option<&Edit>) -> u64 {
        let changed = |kind: PartKind, label: &Label| {
            let mut traits = label.traits;
            if let Some(Edit::Template(template, changes)) = after
                && label.is_from(*template)
            {
                traits.change(kind, changes);
            }
            traits
        };
        let made = |kind: PartKind, make: &Make| {
            let mut traits =
                make.template.map_or(kind.plain(), |template| *self.template(template));
            traits.change(kind, &make.changes);
            traits
        };
        let span = |from: super::Pair, to: super::Pair| {
            let end = |end: super::Pair| end.at_most("", super::making::MAX_REACH).map(Fine::from);
            end(from).and_then(|from| Ok([from, end(to)?])).unwrap_or_default()
        };
        let added = match after {
            Some(Edit::Particle(_, launch)) => disc(&made(PartKind::Particle, &launch.make)),
            Some(Edit::Lattice(Lattice { columns, rows, .. }, launch)) => {
                disc(&made(PartKind::Particle, &launch.make)) * u64::from(columns * rows)
            }
            Some(&Edit::Wall(from, to, ref make)) => {
                plank(&made(PartKind::Wall, make), span(from, to))
            }
            Some(
                &(Edit::Beam(from, to, ref launch)
                | Edit::Chain(Chain { places: [from, to], .. }, ref launch)),
            ) => plank(&made(PartKind::Beam, &launch.make), span(from, to)),
            _ => 0,
        };
        let bodies = self.particles().map(|it| match changed(it.kind(), &it.label) {
            traits if it.is_beam() => plank(&traits, it.ends().map(Fine::from)),
            traits => disc(&traits),
        });
        let planks = self.walls().map(|it| plank(&changed(PartKind::Wall, &it.label), it.ends));
        added + bodies.chain(planks).sum::<u64>()
    }
}
