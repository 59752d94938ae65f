//! Makes pieces, takes them apart, and returns them to the ground.

use core::ops::Range;

use bytemuck::Zeroable;

use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::owners::{self, GROUND, Owner, SUSPECT};
use super::piece::{AWAKE, FIRST_MEMBER, Member, Piece, STANDING};
use super::place::{Bounds, Packed, RING, stepped};
use super::rest::is_resting;
use super::shards::Cracks;
use super::shears::{Shears, Stamp};
use super::store::{LARGEST, LONGEST};
use super::{Pieces, SMALLEST};
use crate::rigid::{Body, ONE, Rotation, Vector};

/// No own place is further from zero on an axis.
pub const FRAME: i32 = 10_000;

/// The frame that members are given in, and how that moves.
pub struct Origin {
    /// The slot that the new piece takes over, if it is the heir of another.
    slot: Option<usize>,
    centre: Vector,
    stamp: Option<Stamp>,
    blast: i64,
    /// The centre in the world, the angle, the velocity and the spin.
    motion: (Vector, i64, Vector, i64),
}

impl Origin {
    pub const GROUND: Self = Self {
        slot: None,
        centre: Vector::ZERO,
        stamp: None,
        blast: 0,
        motion: (Vector::ZERO, 0, Vector::ZERO, 0),
    };
}

/// The mass of some members, and its centre in their own frame.
pub fn weigh<V: Version>(grid: &Grid<'_, V>, members: &[Member]) -> (i64, Vector) {
    let (mut mass, mut x, mut y) = (0, 0, 0);
    for member in members {
        let (density, own) = (grid.mass(member.place.get()), member.own.get());
        (mass, x, y) =
            (mass + density, x + density * i64::from(own.0), y + density * i64::from(own.1));
    }
    (mass, Vector { x, y }.map(|moment| moment / mass * ONE + moment % mass * ONE / mass))
}

/// The moment of inertia over the mass, with 16 fraction bits.
fn gyration<V: Version>(grid: &Grid<'_, V>, members: &[Member], mass: i64, centre: Vector) -> i64 {
    let inertia = |member: &Member| {
        let Vector { x, y } = (Vector::whole(member.own.get()) - centre).map(|part| part >> 16);
        // A square has a sixth of its side squared.
        grid.mass(member.place.get()) * ((x * x + y * y + (1 << 16) / 6) >> 4)
    };
    (members.iter().map(inertia).sum::<i64>() / mass) << 4
}

impl Pieces<'_> {
    /// Makes a piece that is awake of some of what has been found, if room can be made.
    pub(super) fn make<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        found: Range<usize>,
        origin: &Origin,
    ) -> Option<usize> {
        let frame = Bounds::of(self.found[found.clone()].iter().map(|member| member.own.get()));
        let id = self.make_room(grid, found.len(), frame)?;
        let id = origin.slot.filter(|&slot| self.store.pieces[slot].state == 0).unwrap_or(id);
        let members = &self.found[found];
        members.iter().for_each(|member| self.owners[member.place.get()] = id as Owner);
        let (mass, centre) = weigh(grid, members);
        let gyration = gyration(grid, members, mass, centre);

        let (place, angle, velocity, spin) = origin.motion;
        let arm = Rotation::new(angle).turn(centre - origin.centre);
        let mut body = Body::zeroed();
        (body.centre, body.velocity, body.spin) =
            (place + arm, velocity + arm.turned() * spin, spin);
        body.set_angle(angle);

        let (pivot, span) = (centre.rounded(), frame.width().max(frame.height()) as i64 * ONE);
        let is_central =
            |stamp: &Stamp| (Vector::whole(stamp.pivot.get()) - centre).reach() < span / 4;
        let stamp = origin.stamp.filter(is_central).unwrap_or_else(|| {
            let place = origin.stamp.map_or(pivot, |stamp| Shears::new(stamp).to_world(pivot));
            let turned = origin.stamp.unwrap_or(Stamp::zeroed());
            Stamp { pivot: Packed::new(pivot), place: Packed::new(place), ..turned }
        });
        let piece = Piece {
            mass,
            gyration,
            centre,
            stamp,
            frame,
            state: AWAKE,
            blast: origin.blast,
            ..Piece::zeroed()
        };
        let owners = &mut self.owners;
        self.store.insert(id, piece, members, true, |member| {
            owners.put_waiting(member.place.get(), SUSPECT);
        });
        self.store.bodies[id] = body;
        self.store.measure(id);
        self.store.bodies[id].limit();
        Some(id)
    }

    /// A free slot. Pieces at rest become ground if need be, but not for a speck.
    fn make_room<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        cells: usize,
        frame: Bounds,
    ) -> Option<usize> {
        loop {
            if let Some(id) = self.store.room_for(cells, frame) {
                return Some(id);
            }
            let mut slots = self.store.slots().take_while(|_| cells >= SMALLEST);
            let id = slots.find(|&id| self.may_retire(grid, id))?;
            self.dissolve(id, GROUND);
            self.has_loose_ground = true;
        }
    }

    /// Whether it rests on anything but other pieces, which could leave it hanging.
    fn may_retire<V: Version>(&self, grid: &Grid<'_, V>, id: usize) -> bool {
        let is_borne = |member: &Member| {
            let below = stepped(member.place.get(), self.down, 1);
            !grid.tag(below).is_gas() && owners::piece(self.owners[below]).is_none()
        };
        let piece = &self.store.pieces[id];
        piece.state != 0
            && is_resting(piece)
            && !self.hands.holds(id)
            && self.store.rim(id).iter().any(is_borne)
    }

    /// Leaves the cells of a piece where they are, as `GROUND` or as `SUSPECT` ground.
    pub(super) fn dissolve(&mut self, id: usize, ground: Owner) {
        for member in self.store.members(id) {
            if self.owners[member.place.get()] == id as Owner {
                self.owners.put_waiting(member.place.get(), ground);
            }
        }
        self.remove_piece(id);
    }

    pub(super) fn remove_piece(&mut self, id: usize) {
        self.store.free(id);
        self.hands.let_go_of(id);
    }

    /// Frees a piece's slot, and gives the frame of its members.
    fn take_apart(&mut self, id: usize) -> Origin {
        let (piece, body) = (self.store.pieces[id], self.store.bodies[id]);
        self.store.free(id);
        let motion = (body.centre, body.angle, body.velocity, body.spin);
        Origin {
            slot: Some(id),
            centre: piece.centre,
            stamp: Some(piece.stamp),
            blast: piece.blast,
            motion,
        }
    }

    /// Adds the first `len` cells that have been found to a piece, unless that makes it too large.
    pub(super) fn graft<V: Version>(&mut self, grid: &Grid<'_, V>, id: usize, len: usize) -> bool {
        let piece @ Piece { shears, .. } = self.store.pieces[id];
        let owns = self.found[..len].iter().map(|member| shears.to_own(member.place.get()));
        let (frame, cells) = (owns.fold(piece.frame, Bounds::and), len + piece.cells as usize);
        let furthest =
            [frame.left, frame.top, frame.right, frame.bottom].map(i32::abs).into_iter().max();
        if cells > LARGEST || frame.width().max(frame.height()) > LONGEST || furthest > Some(FRAME)
        {
            return false;
        }
        self.found.copy_within(..len, piece.cells as usize);
        let (old, new) = self.found[..cells].split_at_mut(piece.cells as usize);
        old.copy_from_slice(self.store.members(id));
        new.iter_mut()
            .for_each(|member| member.own = Packed::new(shears.to_own(member.place.get())));
        let origin = self.take_apart(id);
        if self.make_or_ground(grid, 0..cells, &origin) != Some(id) {
            self.hands.let_go_of(id);
        }
        true
    }

    fn make_or_ground<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        found: Range<usize>,
        origin: &Origin,
    ) -> Option<usize> {
        let made = self.make(grid, found.clone(), origin);
        for member in self.found[found].iter().take_while(|_| made.is_none()) {
            self.owners.put_waiting(member.place.get(), SUSPECT);
        }
        made
    }

    /// Rebuilds a piece from the cells that it still has, as one piece for each part that holds
    /// together. That is judged in its own frame, where no rounding can tear it.
    pub(super) fn split<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        id: usize,
        cracks: Option<&Cracks>,
    ) {
        if self.store.pieces[id].state == STANDING && cracks.is_none() {
            return self.dissolve(id, SUSPECT);
        }
        let (len, largest) = self.gather_parts(grid, id, cracks);
        let origin = self.take_apart(id);
        let heir = self.rebuild(grid, largest.clone(), &origin, cracks);
        let (origin, mut start) = (Origin { slot: None, ..origin }, 0);
        if heir != Some(id) {
            self.hands.let_go_of(id);
        }
        while start < len {
            let end = (start + 1..len).find(|&nth| self.starts_part(nth)).unwrap_or(len);
            if start != largest.start {
                self.rebuild(grid, start..end, &origin, cracks);
            }
            start = end;
        }
    }

    fn starts_part(&self, nth: usize) -> bool {
        self.part_starts[nth / 64] >> (nth % 64) & 1 != 0
    }

    fn rebuild<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        part: Range<usize>,
        origin: &Origin,
        cracks: Option<&Cracks>,
    ) -> Option<usize> {
        if part.len() < SMALLEST {
            self.crumble(grid, part);
            return None;
        }
        let id = self.make_or_ground(grid, part, origin)?;
        cracks
            .into_iter()
            .for_each(|cracks| cracks.scatter(&mut self.store.bodies[id], origin.motion.0));
        Some(id)
    }

    /// Lists what is left of a piece part by part. Returns its cells, and its largest part.
    fn gather_parts<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        id: usize,
        cracks: Option<&Cracks>,
    ) -> (usize, Range<usize>) {
        let (frame, (owners, found)) =
            (self.store.pieces[id].frame, (&self.owners, &mut *self.found));
        let (map, members) = self.store.map_mut(id);
        let shard = |member: Member| cracks.map_or(0, |cracks| cracks.shard(grid, member));
        // Takes the member at an own place off the map, if it is still there and of a shard.
        let mut take = |own, wanted: u8| {
            let entry = &mut map[frame.index(own)?];
            let member = members[usize::from(entry.checked_sub(FIRST_MEMBER)?)];
            (owners[member.place.get()] == id as Owner && shard(member) == wanted).then(|| {
                *entry = 0;
                member
            })
        };
        let (mut len, mut done, mut largest) = (0, 0, 0..0);
        self.part_starts[..members.len().div_ceil(64)].fill(0);
        for &first in members {
            let (start, wanted) = (len, shard(first));
            let Some(first) = take(first.own.get(), wanted) else { continue };
            self.part_starts[start / 64] |= 1 << (start % 64);
            (found[len], len) = (first, len + 1);
            while done < len {
                let own = found[done].own.get();
                for member in
                    RING.into_iter().filter_map(|step| take(stepped(own, step, 1), wanted))
                {
                    (found[len], len) = (member, len + 1);
                }
                done += 1;
            }
            largest = if len - start > largest.len() { start..len } else { largest };
        }
        (len, largest)
    }
}
