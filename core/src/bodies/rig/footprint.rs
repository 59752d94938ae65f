//! How many cells the parts of a rig cover, which is what it costs to paint them or to make room
//! for them among cells.

use super::fine::{CELL, Fine};
use super::template::Traits;
use super::{Edit, Label, Make, PartKind, Rig, Trait};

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
    /// The cells under its particles and walls, once for each part: now, or after an edit of the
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
        let added = match after {
            Some(Edit::Particle(_, launch)) => disc(&made(PartKind::Particle, &launch.make)),
            Some(&Edit::Wall(from, to, ref make)) => {
                let end =
                    |end: super::Pair| end.at_most("", super::edit::MAX_REACH).map(Fine::from);
                end(from)
                    .and_then(|from| Ok([from, end(to)?]))
                    .map_or(0, |ends| plank(&made(PartKind::Wall, make), ends))
            }
            _ => 0,
        };
        let discs = self.particles().map(|it| disc(&changed(PartKind::Particle, &it.label)));
        let planks = self.walls().map(|it| plank(&changed(PartKind::Wall, &it.label), it.ends));
        added + discs.chain(planks).sum::<u64>()
    }
}
