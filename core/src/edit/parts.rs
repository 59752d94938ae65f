//! The edits of bodies and of what joins them, in the workshop and among sand.

use super::kind::{Beam, Chain, Hinge, Lattice, Particle, Spring, Throw, Wall};
use super::{Edit, Editor};
use crate::Error;
use crate::bodies::rig::PartKind;
use crate::bodies::{BodyId, HingeId, SpringId, WallId};

impl<K> Edit<'_, '_, K> {
    fn id(self, body: BodyId) -> Self {
        self.words(body.0)
    }

    fn holder(self, body: Option<BodyId>) -> Self {
        match body {
            Some(body) => self.id(body),
            None => self.words("world"),
        }
    }

    /// Returns the number of the first part of a kind that it makes.
    fn make(self, kind: PartKind) -> Result<u32, Error> {
        let number = self.world.rig().map_or(0, |rig| rig.next_number(kind));
        self.issue().map(|()| number)
    }
}

macro_rules! handles {
    ($($kind:ident $part:ident $id:ident $doc:literal;)*) => {$(
        impl Edit<'_, '_, $kind> {
            #[doc = concat!("Carries the edit out, and returns ", $doc, ".")]
            pub fn apply(self) -> Result<$id, Error> {
                self.make(PartKind::$part).map($id)
            }
        }
    )*};
}

handles! {
    Particle Particle BodyId "the new body";
    Beam Beam BodyId "the new body";
    Chain Beam BodyId "the first link. The others have the numbers after it";
    Lattice Particle BodyId "the first body. The others have the numbers after it";
    Wall Wall WallId "the new wall";
    Spring Spring SpringId "the new spring";
    Hinge Hinge HingeId "the new joint";
}

calls! { verbs:
    /// Adds a disc.
    particle "particle" (at: pair) -> Particle;
    /// Adds a rigid box.
    beam "beam" (from: pair, to: pair) -> Beam;
    /// Adds beams in a row, each hinged to the last.
    chain "chain" (from: pair, to: pair, links: number) -> Chain;
    /// Adds rows of discs from corner to corner.
    lattice "lattice" (from: pair, to: pair, columns: number, rows: number) -> Lattice;
    /// Adds a box that never moves.
    wall "wall" (from: pair, to: pair) -> Wall;
    /// Joins two bodies by a spring.
    spring "spring" (body: id, other: id) -> Spring;
    /// Joins a body to another or, with `None`, to the world, and lets it turn there.
    hinge "hinge" (body: id, other: holder, at: pair) -> Hinge;
    /// The same, so that it cannot turn.
    weld "weld" (body: id, other: holder, at: pair) -> Hinge;
    /// Runs all motors that are not steady at this share of their speed, from -1 to 1.
    drive "drive" (share: number);
    /// Changes one setting of a template, and of all things made from it.
    template "template" (template: name, setting: name, value: number);
    /// Sets the restitution of the bodies that have none of their own.
    restitution "restitution" (restitution: number);
    /// Sets the friction of all that has none of its own.
    friction "friction" (friction: number);
    /// Sets the share of its speed that air takes from a body in a second.
    drag "drag" (drag: number);
    /// Fixes a body.
    pin "pin" (body: id);
    /// Frees it.
    unpin "unpin" (body: id);
    /// Sets a body's velocity.
    throw "throw" (body: id, velocity: pair) -> Throw;
    /// Draws a body to a place until it is released.
    grab "grab" (body: id, to: pair);
}

impl<'e, 'w> Editor<'e, 'w> {
    fn delete(self, kind: PartKind, number: u32) -> Edit<'e, 'w> {
        Edit::new(self.world, self.journal).words("delete").words(kind.name()).words(number)
    }

    /// Removes a body, with its springs and hinges.
    pub fn delete_body(self, body: BodyId) -> Edit<'e, 'w> {
        let is_beam = self.world.body(body).is_some_and(|body| body.is_beam());
        self.delete(if is_beam { PartKind::Beam } else { PartKind::Particle }, body.0)
    }

    /// Removes a wall.
    pub fn delete_wall(self, wall: WallId) -> Edit<'e, 'w> {
        self.delete(PartKind::Wall, wall.0)
    }

    /// Removes a spring.
    pub fn delete_spring(self, spring: SpringId) -> Edit<'e, 'w> {
        self.delete(PartKind::Spring, spring.0)
    }

    /// Removes a hinge or a weld.
    pub fn delete_hinge(self, hinge: HingeId) -> Edit<'e, 'w> {
        self.delete(PartKind::Hinge, hinge.0)
    }
}

calls! { options of Particle, Beam, Chain, Lattice, Wall, Spring, Hinge: {
    /// Made from this template.
    template "from" (template: name);
}}

calls! { options of Particle, Beam, Chain, Lattice, Wall: {
    /// Its own, in the place of the world's.
    friction "friction" (friction: number);
    /// Its colour.
    color "color" (color: rgb);
}}

calls! { options of Particle, Beam, Chain, Lattice: {
    /// It is 1 unless it is given.
    mass "mass" (mass: number);
    /// A mass that follows from its area.
    auto_mass "mass auto" ();
    /// Its own, in the place of the world's.
    restitution "restitution" (restitution: number);
    /// In cells a second.
    velocity "velocity" (velocity: pair);
    /// Adds up to so much to each part of the velocity, at random.
    jitter "jitter" (speed: number);
    /// In radians a second.
    spin "spin" (spin: number);
    /// In °C, among sand.
    temp "temp" (celsius: number);
    /// It neither moves nor turns.
    pinned "pinned" ();
}}

calls! { options of Particle, Lattice: {
    /// In cells.
    radius "radius" (radius: number);
}}

calls! { options of Beam, Chain, Wall: {
    /// In cells.
    thickness "thickness" (thickness: number);
}}

calls! { options of Chain, Spring, Hinge: {
    /// The force at which it gives way.
    breaks "breaks" (force: number);
}}

calls! { options of Chain: {
    /// Hinges each end to a body or, with `None`, to the world.
    ends "ends" (first: holder, last: holder);
    /// How far its middle hangs below the straight line.
    sag "sag" (cells: number);
}}

calls! { options of Lattice: {
    /// Puts springs of this template between neighbours.
    link "link" (template: name);
    /// Puts springs of this template across each square.
    brace "brace" (template: name);
    /// Odd rows lie between the columns.
    staggered "staggered" ();
}}

calls! { options of Wall: {
    /// The share of its bounce that a body keeps there.
    bounce "bounce" (bounce: number);
}}

calls! { options of Spring: {
    /// The force for each cell of stretch.
    stiffness "stiffness" (stiffness: number);
    /// At rest.
    length "length" (length: number);
    /// The force for each cell a second of stretching.
    damping "damping" (damping: number);
    /// Where it is fixed to the two, in the place of their centres.
    at "at" (first: pair, second: pair);
}}

calls! { options of Hinge: {
    /// Turns the first body at so many radians a second, with at most that torque.
    motor "motor" (speed: number, torque: number);
    /// The motor ignores [`Editor::drive`].
    steady "steady" ();
    /// The motor takes its power from this cell.
    wired "wired" (at: pair);
}}
