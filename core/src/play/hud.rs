//! What a scene has to say besides its picture. Each front end shows what it has room for.

use core::fmt::Arguments;

use super::Dye;
use crate::Rgb;

/// An entry of the palette: an element or a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Entries of one group come one after the other.
    pub group: &'static str,
    /// A word or two.
    pub name: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    /// Its swatch.
    pub color: Rgb,
    /// Whether it is in use. One entry in each of several groups may be.
    pub selected: bool,
}

/// A [`Choice`] whose texts belong to the world, as those of its own elements do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OwnChoice<'w> {
    /// All but the texts, with fixed ones in their place.
    pub choice: Choice,
    /// A word.
    pub name: &'w str,
    /// What it does, in a line.
    pub about: &'w str,
}

/// Receives the parts of the interface, the most important of each kind first. Texts may hold `°`
/// and names from level files.
#[allow(unused_variables, reason = "the names document the methods")]
pub trait Hud {
    /// Whether another reading would be shown. Those that are costly to work out ask first.
    fn has_room(&self) -> bool {
        true
    }

    /// A value for the status line. The label may be empty.
    fn reading(&mut self, label: &str, value: Arguments<'_>) {}

    /// A value that the player can edit, and whether it is the one that the keys change.
    fn setting(&mut self, label: &str, value: Arguments<'_>, focused: bool) {}

    /// A bar, such as health.
    fn gauge(&mut self, label: &str, value: u32, full: u32, color: Rgb) {}

    /// The next entry of the palette.
    fn choice(&mut self, choice: Choice) {}

    /// The same for an element of the world's own. Unless this is implemented, it comes as a
    /// [`choice`](Self::choice) without its name.
    fn own_choice(&mut self, own: OwnChoice<'_>) {
        self.choice(own.choice);
    }

    /// What the thing under the cursor is, and what it does.
    fn pointed(&mut self, name: &str, about: Arguments<'_>) {}

    /// The colour that the brush gives its cells, if the scene has such colours.
    fn dye(&mut self, dye: Dye) {}

    /// The next stop of the legend that explains this view's colours.
    fn legend(&mut self, color: Rgb, label: Arguments<'_>) {}

    /// The present value of a quantity to plot over time. All traces share one scale.
    fn trace(&mut self, label: &str, color: Rgb, value: i64) {}

    /// Something that a challenge asks for, how it stands, and whether it holds. The second may be empty.
    fn goal(&mut self, label: &str, progress: Arguments<'_>, is_met: bool) {}

    /// A recent event or a refusal, the oldest first.
    fn message(&mut self, text: Arguments<'_>) {}

    /// A title over the picture, with lines of text below it.
    fn banner(&mut self, title: Arguments<'_>, text: Arguments<'_>) {}
}
