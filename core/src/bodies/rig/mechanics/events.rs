//! The contacts of a tick, kept only while somebody listens.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Rig;
use super::touch::wall_of;
use crate::bodies::{BodyId, WallId};
use crate::events::{Contact, Touched};
use crate::rigid::{Contacts, Pair};

#[derive(Default)]
pub(super) struct Heard {
    /// Those that have rebounded in this substep, which leaves no load on their contacts.
    pub struck: Vec<Pair>,
    contacts: BTreeSet<Contact>,
}

impl Rig<'_> {
    pub fn listen(&mut self) {
        self.mechanics.heard = Some(Heard::default());
    }

    /// Ends the listening.
    pub fn take_contacts(&mut self) -> BTreeSet<Contact> {
        self.mechanics.heard.take().unwrap_or_default().contacts
    }

    /// At the end of a substep.
    pub(super) fn note_contacts(&mut self) {
        let Some(Heard { struck, contacts }) = &mut self.mechanics.heard else { return };
        let Contacts { pairs, all, .. } = &self.mechanics.contacts;
        let pressed =
            pairs.iter().filter(|pair| all[pair.contacts()].iter().any(|it| it.is_loaded()));
        let body = |id: u16| BodyId(self.particles[usize::from(id) - 1].label.number);
        contacts.extend(struck.drain(..).chain(pressed.copied()).map(|pair| {
            let [a, b] = pair.bodies;
            let (first, other) = match wall_of(&pair, &self.walls) {
                Some(wall) => (a, Touched::Wall(WallId(wall.label.number))),
                None if b >= Pair::FIXTURES => (a, Touched::Border),
                None if b == 0 => (a, Touched::Cells),
                None => (a.min(b), Touched::Body(body(a.max(b)))),
            };
            Contact { body: body(first), other }
        }));
    }
}
