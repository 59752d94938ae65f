//! What the tools need of the scene that holds a rig.

use crate::bodies::rig::{Edit, PartKind};
use crate::bodies::workshop::WorkshopCommand;
use crate::bodies::{Rig, Workshop};
use crate::math::Vec2;
use crate::play::{Hand, SharedControls};
#[cfg(feature = "sand")]
use crate::sand::{Command, Sand, elements::Matter};

pub(crate) trait Bench {
    fn rig(&self) -> &Rig<'_>;

    fn shared(&mut self) -> &mut SharedControls;

    /// Issues an edit. The player is told if it is refused.
    fn edit(&mut self, edit: Edit);

    fn is_challenged(&self) -> bool;

    /// Shows a message for a few seconds.
    fn tell(&mut self, text: &str);

    /// Whether the scene has something of its own at a place that a rope can hang from.
    fn is_solid(&self, _place: Vec2) -> bool {
        false
    }

    /// Issues an edit that makes one part. Gives that part's number, unless it was refused.
    fn make(&mut self, kind: PartKind, edit: Edit) -> Option<u32> {
        let number = self.rig().next_number(kind);
        self.edit(edit);
        (self.rig().next_number(kind) != number).then_some(number)
    }
}

impl Bench for Hand<'_, Workshop<'_>> {
    fn rig(&self) -> &Rig<'_> {
        &self.world.rig
    }

    fn shared(&mut self) -> &mut SharedControls {
        self.shared
    }

    fn edit(&mut self, edit: Edit) {
        self.issue(WorkshopCommand::Rig(edit.into()));
    }

    fn is_challenged(&self) -> bool {
        Hand::is_challenged(self)
    }

    fn tell(&mut self, text: &str) {
        self.say(format_args!("{text}"));
    }
}

#[cfg(feature = "sand")]
impl Bench for Hand<'_, Sand<'_>> {
    fn rig(&self) -> &Rig<'_> {
        self.world.rig()
    }

    fn shared(&mut self) -> &mut SharedControls {
        self.shared
    }

    fn edit(&mut self, edit: Edit) {
        self.issue(Command::Rig(edit.into()));
    }

    fn is_challenged(&self) -> bool {
        Hand::is_challenged(self)
    }

    fn tell(&mut self, text: &str) {
        self.say(format_args!("{text}"));
    }

    fn is_solid(&self, place: Vec2) -> bool {
        let cell = self.world.element_at(place.x.to_num(), place.y.to_num());
        cell.is_some_and(|(element, _)| self.world.definitions()[element].matter == Matter::Solid)
    }
}
