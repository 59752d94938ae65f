//! The pieces' state as a stream: the pen and the hand, the solids that wait for a tick, each piece
//! with its members, and the impulses of the contacts. Every other solid is ground or an anchor.

use bytemuck::Zeroable;

use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::build::FRAME;
use super::hand::Hand;
use super::load::STRONGEST;
use super::owners::{ANCHOR, FORMED, GROUND, Owner, PAINTED, SINKING, SUSPECT};
use super::piece::{AWAKE, Burden, Calm, Member, Piece, STANDING};
use super::place::{Bounds, Packed, Place, stepped};
use super::shears::{PHASES, Stamp};
use super::store::{LARGEST, LONGEST};
use super::{Pieces, waits};
use crate::Error;
use crate::rigid::{Body, HALF_TURN, ONE, TOP_SPEED, Vector};
use crate::rigid::{Contacts, Impulse};
use crate::seats::Seats;
use crate::state::{Sink, Source};

const WAITING: [Owner; 4] = [SUSPECT, FORMED, PAINTED, SINKING];

fn is_within(vector: Vector, most: i64) -> bool {
    vector.x.unsigned_abs().max(vector.y.unsigned_abs()) <= most as u64
}

fn is_an_angle(angle: i64) -> bool {
    (-HALF_TURN..=HALF_TURN).contains(&angle)
}

/// No point of a world or of a frame is further out.
const FAR: i64 = 11_000 * ONE;

impl Pieces<'_> {
    fn waiting(&self) -> impl Iterator<Item = Place> {
        let next = |from: Place| self.owners.next_waiting(from, waits);
        core::iter::successors(next((0, 0)), move |&last| next(stepped(last, (0, 1), 1)))
    }

    pub(super) fn save(&self, contacts: &Contacts<'_>, sink: &mut Sink<'_>) {
        self.drawing.save(sink, |_, ()| {});
        sink.put(self.has_loose_ground);
        sink.put(self.waiting().count() as u32);
        for place in self.waiting() {
            sink.put(Packed::new(place));
            sink.put(
                WAITING.iter().position(|&owner| owner == self.owners[place]).unwrap_or(0) as u8
            );
        }
        sink.put(self.store.count() as u32);
        for id in self.store.slots().filter(|&id| self.store.pieces[id].state != 0) {
            let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
            sink.put([id as u32, piece.state]);
            sink.list(self.store.members(id));
            sink.put(piece.hold > 0);
            sink.put([piece.mass, piece.gyration]);
            sink.put(piece.centre);
            sink.put([body.centre, body.velocity]);
            sink.put([body.angle, body.spin]);
            sink.put(piece.stamp);
            sink.put(piece.calms);
            sink.put(piece.burden);
        }
        self.hands.save(sink, |sink, &hand| sink.put(hand));
        sink.list(&contacts.remembered);
    }

    pub(super) fn load<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        contacts: &mut Contacts<'_>,
        source: &mut Source<'_>,
    ) -> Result<(), Error> {
        for place in grid
            .indices()
            .filter(|&index| grid.tags[index].is_solid())
            .map(|index| grid.place(index))
        {
            self.owners[place] = if grid.row(place).is_anchor { ANCHOR } else { GROUND };
        }
        self.drawing = Seats::load(source, |_| Ok(()))?;
        self.has_loose_ground = source.get()?;
        for _ in 0..source.get::<u32>()? {
            let place =
                source.checked("solid", |place: &Packed| self.owners.get(place.get()) == GROUND)?;
            self.owners.put_waiting(place.get(), source.one_of("solid", &WAITING)?);
        }
        for _ in 0..source.get::<u32>()? {
            self.load_piece(source)?;
        }
        let is_possible = |hand: &Hand| {
            let piece = self.store.pieces.get(hand.piece as usize);
            let is_near = |piece: &Piece| {
                is_within(hand.own, FAR) && is_within(hand.own - piece.centre, 1024 * ONE)
            };
            is_within(hand.target, FAR)
                && hand.piece != 0
                && piece.is_some_and(|piece| piece.state == AWAKE && is_near(piece))
        };
        self.hands = Seats::load(source, |source| source.checked("hand", is_possible))?;
        contacts.load_remembered(source, |impulse: &Impulse| {
            impulse.bodies.iter().all(|&id| usize::from(id) < self.store.bodies.len())
        })
    }

    fn load_piece(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let is_free = |id: u32| {
            id > 0 && self.store.pieces.get(id as usize).is_some_and(|piece| piece.state == 0)
        };
        let [id, state] = source.checked("piece", |&[id, state]: &[u32; 2]| {
            is_free(id) && (STANDING..=AWAKE).contains(&state)
        })?;
        let cells = source.checked("size of a piece", |&cells: &u32| {
            (1..=LARGEST.min(self.found.len())).contains(&(cells as usize))
        })? as usize;
        for nth in 0..cells {
            let is_possible = |member: &Member| {
                let (x, y) = member.own.get();
                self.owners.get(member.place.get()) == GROUND && x.abs().max(y.abs()) <= FRAME
            };
            self.found[nth] = source.checked("cell of a piece", is_possible)?;
            self.owners[self.found[nth].place.get()] = id as Owner;
        }
        let frame = Bounds::of(self.found[..cells].iter().map(|member| member.own.get()));
        let fits = frame.width().max(frame.height()) <= LONGEST
            && self.store.room_for(cells, frame).is_some();
        let has_hold = source.checked("size of a piece", |_| fits)?;
        let [mass, gyration] = source.checked("mass", |values: &[i64; 2]| {
            values.iter().all(|value| (1..1 << 36).contains(value))
        })?;
        let centre = source.checked("centre of a piece", |&centre: &Vector| {
            is_within(centre, FAR) && frame.index(centre.rounded()).is_some()
        })?;
        let world = Bounds::EMPTY
            .and((0, 0))
            .widened(1 << 14)
            .within(self.owners.size)
            .widened(2 * LONGEST as i32);
        let [place, velocity] =
            source.checked("motion of a piece", |&[place, velocity]: &[Vector; 2]| {
                is_within(place, FAR)
                    && world.index(place.rounded()).is_some()
                    && is_within(velocity, 2 * TOP_SPEED)
            })?;
        let [angle, spin] = source.checked("turn of a piece", |&[angle, spin]: &[i64; 2]| {
            is_an_angle(angle) && (-ONE..=ONE).contains(&spin)
        })?;
        let stamp = source.checked("place of a piece", |stamp: &Stamp| {
            let is_placed = frame.widened(LONGEST as i32).index(stamp.pivot.get()).is_some()
                && world.index(stamp.place.get()).is_some();
            is_placed && is_an_angle(stamp.angle.into()) && stamp.phase < PHASES
        })?;
        let calms = source.checked("rest of a piece", |calms: &[Calm; 3]| {
            calms.iter().all(|calm| {
                is_within(calm.centre, FAR)
                    && is_an_angle(calm.angle.into())
                    && calm.ticks < 1 << 16
            })
        })?;
        let burden = source.checked("load on a piece", |burden: &Burden| {
            let masses = [burden.displaced, burden.liquid, burden.powder, burden.grains];
            masses.iter().all(|mass| (0..1 << 48).contains(mass))
                && is_within(burden.thrust, STRONGEST)
        })?;
        let piece =
            Piece { mass, gyration, centre, stamp, calms, burden, state, frame, ..Piece::zeroed() };
        let (id, mut is_whole) = (id as usize, true);
        self.store.insert(id, piece, &self.found[..cells], has_hold, |_| is_whole = false);
        let body = &mut self.store.bodies[id];
        *body = Body::zeroed();
        (body.centre, body.velocity, body.spin) = (place, velocity, spin);
        body.set_angle(angle);
        self.store.measure(id);
        if is_whole {
            Ok(())
        } else {
            Err(error!(Damaged, "the snapshot holds an impossible piece"))
        }
    }
}
