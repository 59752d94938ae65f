//! All pieces, with their members and maps in two pools. The size of the world sets every limit,
//! and what fits depends only on what is there, never on where it lies in a pool.

use core::ops::Range;

use bytemuck::Zeroable;

use super::piece::{FIRST_MEMBER, IN_HOLD, Member, Piece, Shape, is_corner};
use super::place::Bounds;
use super::shears::Shears;
use crate::rigid::{Body, ONE, Room, Vector};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The most cells of one piece, and the longest side of the box round it.
pub const LARGEST: usize = 32_768;
pub const LONGEST: usize = 512;

/// The most of the workshop's particles that meet pieces in one tick.
pub const MOST_PROXIES: usize = 256;

pub const fn least(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

/// The most pieces of a world.
pub const fn most_pieces(size: Size) -> usize {
    least(size.area() / 48 + 32, 2000)
}

/// The most cells of all its pieces and their holds together.
pub const fn most_cells(size: Size) -> usize {
    least(size.area(), LARGEST + size.area() / 8)
}

/// The same for the boxes round them.
const fn most_mapped(size: Size) -> usize {
    most_cells(size) + least(size.area(), LONGEST * LONGEST)
}

/// The ground is body 0, then come the pieces, and then the proxies.
pub const fn most_bodies(size: Size) -> usize {
    1 + most_pieces(size) + MOST_PROXIES
}

pub const fn contact_room(size: Size) -> Room {
    let contacts = 12 * most_pieces(size) + 1024;
    Room {
        pairs: 10 * most_pieces(size) + MOST_PROXIES,
        ground_pairs: most_bodies(size),
        contacts,
        ground_contacts: contacts / 4,
    }
}

/// How much of a pool is in use, and the end of what has been handed out.
#[derive(Clone, Copy, Default)]
struct Usage {
    live: usize,
    end: usize,
}

pub struct Store<'a> {
    /// Slot 0 is never used.
    pub pieces: Buffer<'a, Piece>,
    pub bodies: Buffer<'a, Body>,
    members: Buffer<'a, Member>,
    maps: Buffer<'a, u16>,
    /// Of the members, with the holds counted as live, and of the maps.
    usages: [Usage; 2],
    /// No slot from this on is used.
    end: usize,
    count: usize,
}

impl<'a> Store<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<Piece>(1 + most_pieces(size))
            + words_for::<Body>(most_bodies(size))
            + words_for::<Member>(most_cells(size))
            + words_for::<u16>(most_mapped(size))
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            pieces: storage.take(1 + most_pieces(size))?,
            bodies: storage.take(most_bodies(size))?,
            members: storage.take(most_cells(size))?,
            maps: storage.take(most_mapped(size))?,
            usages: Default::default(),
            end: 1,
            count: 0,
        })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Every slot that may be in use.
    pub fn slots(&self) -> Range<usize> {
        1..self.end
    }

    /// The pieces in a state.
    pub fn all(&self, state: u32) -> impl Iterator<Item = usize> {
        self.slots().filter(move |&id| self.pieces[id].state == state)
    }

    /// The body of the `nth` disc.
    pub fn proxy(&self, nth: usize) -> usize {
        self.pieces.len() + nth
    }

    #[inline]
    pub fn members(&self, id: usize) -> &[Member] {
        let piece = &self.pieces[id];
        &self.members[piece.first as usize..][..piece.cells as usize]
    }

    #[inline]
    pub fn members_mut(&mut self, id: usize) -> &mut [Member] {
        let piece = &self.pieces[id];
        &mut self.members[piece.first as usize..][..piece.cells as usize]
    }

    #[inline]
    pub fn rim(&self, id: usize) -> &[Member] {
        &self.members(id)[..self.pieces[id].rim as usize]
    }

    #[inline]
    pub fn shape(&self, id: usize) -> Shape<'_> {
        let Piece { map, frame, .. } = self.pieces[id];
        Shape { map: &self.maps[map as usize..][..frame.area()], frame }
    }

    /// For taking a piece apart, which is to be freed next.
    pub fn map_mut(&mut self, id: usize) -> (&mut [u16], &[Member]) {
        let Piece { map, frame, first, cells, .. } = self.pieces[id];
        let members = &self.members[first as usize..][..cells as usize];
        (&mut self.maps[map as usize..][..frame.area()], members)
    }

    /// The cells that the holds of further pieces could take.
    fn spare(&self) -> usize {
        self.members.len() - self.usages[0].live
    }

    /// The first free slot, if there is room for a piece of so many cells in a box.
    pub fn room_for(&self, cells: usize, frame: Bounds) -> Option<usize> {
        let fits = cells <= self.spare() && frame.area() <= self.maps.len() - self.usages[1].live;
        let mut slots =
            (1..self.pieces.len()).take_while(|_| fits && self.count + 1 < self.pieces.len());
        slots.find(|&id| self.pieces[id].state == 0)
    }

    pub fn free(&mut self, id: usize) {
        let piece = core::mem::replace(&mut self.pieces[id], Piece::zeroed());
        self.usages[0].live -= (piece.cells + piece.hold) as usize;
        self.usages[1].live -= piece.frame.area();
        self.count -= 1;
        while self.end > 1 && self.pieces[self.end - 1].state == 0 {
            self.end -= 1;
        }
    }

    /// Fills a free slot for which there is room, with members whose own places are in the piece's
    /// frame. Of two with one own place, `left_out` gets the second.
    pub fn insert(
        &mut self,
        id: usize,
        mut piece: Piece,
        members: &[Member],
        may_have_hold: bool,
        mut left_out: impl FnMut(Member),
    ) {
        let frame = piece.frame;
        if self.usages[0].end + members.len() > self.members.len()
            || self.usages[1].end + frame.area() > self.maps.len()
        {
            self.compact();
        }
        let (first, start, spare) = (self.usages[0].end, self.usages[1].end, self.spare());
        let map = &mut self.maps[start..][..frame.area()];
        map.fill(0);
        for (number, member) in (FIRST_MEMBER..).zip(members) {
            match &mut map[frame.index(member.own.get()).expect("the frame holds all members")] {
                entry @ 0 => *entry = number,
                _ => left_out(*member),
            }
        }
        [piece.corners, piece.rim, piece.cells] =
            arrange(map, frame, members, &mut self.members[first..]);
        let room = if may_have_hold { spare - piece.cells as usize } else { 0 };
        piece.hold = mark_hold(map, frame.height(), room);
        (piece.first, piece.map, piece.shears) =
            (first as u32, start as u32, Shears::new(piece.stamp));
        self.usages[0].end += piece.cells as usize;
        self.usages[0].live += (piece.cells + piece.hold) as usize;
        self.usages[1] =
            Usage { live: self.usages[1].live + frame.area(), end: start + frame.area() };
        (self.pieces[id], self.end, self.count) = (piece, self.end.max(id + 1), self.count + 1);
    }

    /// Gives a piece's body the radius that its members and its centre make.
    pub fn measure(&mut self, id: usize) {
        let Piece { centre, corners, .. } = self.pieces[id];
        let distance = |member: &Member| (Vector::whole(member.own.get()) - centre).length();
        let furthest = self.members(id)[..corners as usize].iter().map(distance).max();
        self.bodies[id].radius = furthest.unwrap_or(0) + ONE;
    }

    /// Closes the gaps in both pools, in which pieces lie in the same order.
    fn compact(&mut self) {
        let mut order = heapless::Vec::<u16, 2000>::new();
        order.extend(self.slots().filter(|&id| self.pieces[id].state != 0).map(|id| id as u16));
        order.sort_unstable_by_key(|&id| self.pieces[usize::from(id)].first);
        let (mut first, mut map) = (0, 0);
        for id in order {
            let piece = &mut self.pieces[usize::from(id)];
            let (cells, area) = (piece.cells as usize, piece.frame.area());
            self.members.copy_within(piece.first as usize..piece.first as usize + cells, first);
            self.maps.copy_within(piece.map as usize..piece.map as usize + area, map);
            (piece.first, piece.map) = (first as u32, map as u32);
            (first, map) = (first + cells, map + area);
        }
        (self.usages[0].end, self.usages[1].end) = (first, map);
    }
}

/// Copies the members that a map numbers into the order of a piece, and numbers them anew. Returns
/// where the corners, the rim and all of them end.
fn arrange(
    map: &mut [u16],
    frame: Bounds,
    members: &[Member],
    arranged: &mut [Member],
) -> [u32; 3] {
    let depth = |map: &[u16], own| match (Shape { map, frame }).faces(own) {
        faces if is_corner(faces) => 0,
        faces => 2 - usize::from(faces != [false; 4]),
    };
    let mut counts = [0; 3];
    for (index, own) in frame.places().enumerate() {
        if map[index] != 0 {
            counts[depth(map, own)] += 1;
        }
    }
    let mut ends = [0, counts[0], counts[0] + counts[1]];
    for (index, own) in frame.places().enumerate() {
        if map[index] != 0 {
            let end = &mut ends[depth(map, own)];
            arranged[usize::from(*end)] = members[usize::from(map[index] - FIRST_MEMBER)];
            (map[index], *end) = (FIRST_MEMBER + *end, *end + 1);
        }
    }
    ends.map(u32::from)
}

/// Marks the empty cells that have the piece on three of their four sides, unless they are more
/// than `room`. Returns how many it has marked.
fn mark_hold(map: &mut [u16], height: usize, room: usize) -> u32 {
    let is_solid = |entry: &u16| *entry >= FIRST_MEMBER;
    let mut rows = [(u16::MAX, 0); LONGEST];
    for (x, column) in (0..).zip(map.chunks(height)) {
        for (row, _) in rows.iter_mut().zip(column).filter(|(_, entry)| is_solid(entry)) {
            *row = (row.0.min(x), x);
        }
    }
    let mut marked = 0;
    for (x, column) in (0..).zip(map.chunks_mut(height)) {
        let top = column.iter().position(is_solid).unwrap_or(height);
        let bottom = column.iter().rposition(is_solid).unwrap_or(0);
        for (y, (entry, row)) in column.iter_mut().zip(rows).enumerate() {
            let walls =
                [top < y, y < bottom, row.0 < x, x < row.1].map(u8::from).iter().sum::<u8>();
            if *entry == 0 && walls >= 3 {
                (*entry, marked) = (IN_HOLD, marked + 1);
            }
        }
    }
    if marked > room {
        map.iter_mut().filter(|entry| **entry == IN_HOLD).for_each(|entry| *entry = 0);
        return 0;
    }
    marked as u32
}
