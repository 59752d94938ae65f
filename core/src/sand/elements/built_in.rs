//! The elements of rules 2. The build script has made these tables from `core/elements`.

use super::properties::Lit;
use super::reaction::{Change, Effect, Reaction, Surroundings};
use super::{
    AIR_CONDUCTIVITY, Appearance, ElementId, Elements, Light, Matter, Phase, Properties, Role,
    Texture,
};
use crate::Rgb;

include!(concat!(env!("OUT_DIR"), "/elements.rs"));

const _: () = assert!(ROWS[ElementId::AIR.0 as usize].conductivity == AIR_CONDUCTIVITY);

impl Elements<'_> {
    pub const RULES_2: Elements<'static> =
        Elements { rows: &ROWS, reactions: &REACTIONS, built_in: &LABELS, labels: &[], text: &[] };
}
