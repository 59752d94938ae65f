//! A closer solve for the islands that need one: those with long chains, or very unequal masses.

use core::ops::Range;

use super::{COUNTED, DRIVEN, Mechanics, SHIFTED, Transit};
use crate::rigid::{self, ONE, Row, Vector, each_touching, times, wide_times};
use crate::storage::List;

/// The most steps of a solve, times its rows.
const BUDGET: usize = 6144;

/// How often contacts may start or stop pushing, or slipping, in one substep.
const ROUNDS: u32 = 6;

/// A solve has done enough once its errors sum to this part of the speed at which bodies rest.
const SETTLED: i64 = 256;

/// A contact or a joint that is further off than this is put right.
const ASKEW: i64 = ONE / 256;

/// A member of an island, or one of its axes: a sort in the two highest bits, and an index.
pub(super) const PAIR: u32 = 0;
pub(super) const PIVOT: u32 = 1 << 30;
pub(super) const CORD: u32 = 2 << 30;

fn split(code: u32) -> (u32, usize) {
    (code & 3 << 30, (code & !(3 << 30)) as usize)
}

impl Mechanics<'_> {
    fn bodies_of(&self, member: u32) -> [usize; 2] {
        match split(member) {
            (PAIR, nth) => self.contacts.pairs[nth].ids(),
            (PIVOT, nth) => self.pivots[nth].ids(),
            (_, nth) => self.cords[nth].ids(),
        }
    }

    /// The island of a member, if that needs the closer solve.
    fn demanding_island(&self, member: u32) -> Option<u16> {
        let transits = self.bodies_of(member).map(|id| &self.transits[id]);
        transits.into_iter().find(|it| it.has(super::DEMANDING)).map(|it| it.island)
    }

    /// Lists the members of those islands, each island's together.
    pub(super) fn list_members(&mut self, are_any: bool) {
        self.members.truncate(0);
        let lists = [
            (CORD, self.cords.len()),
            (PIVOT, self.pivots.len()),
            (PAIR, self.contacts.pairs.len()),
        ];
        for (sort, len) in lists.into_iter().take_while(|_| are_any) {
            for nth in (0..len).filter(|&nth| sort != CORD || self.cords[nth].is_firm()) {
                if let Some(island) = self.demanding_island(sort | nth as u32) {
                    let _is_reserved =
                        self.members.push([island.into(), sort | nth as u32], "members");
                }
            }
        }
        self.members.sort_unstable();
    }

    pub(super) fn refine(&mut self) {
        let mut start = 0;
        while let Some(&[island, _]) = self.members.get(start) {
            let end = start + self.members[start..].partition_point(|it| it[0] == island);
            self.refine_island(start..end);
            start = end;
        }
    }

    fn refine_island(&mut self, members: Range<usize>) {
        let (mut spent, mut is_settled) = (0, false);
        for round in 1..=ROUNDS {
            self.gather(members.clone());
            if round == 1 {
                self.factorize();
            }
            let steps = self.most_steps().saturating_sub(spent);
            let taken = rigid::solve_velocities(
                &mut self.bodies,
                &mut self.rows,
                &self.factors,
                self.resting / SETTLED,
                steps,
            );
            if taken == 0 {
                is_settled = steps > 0;
                break;
            }
            self.scatter();
            spent += taken;
            let change = self.each_pair_of(members.clone(), rigid::solve_unmended);
            if change <= self.resting / SETTLED || round == ROUNDS {
                break;
            }
        }
        if !is_settled {
            self.take_back_gain(members.clone());
        }
        self.each_pair_of(members.clone(), |two, contacts| {
            rigid::brace(two, contacts);
            0
        });
        if self.rows.iter().any(|row| row.mending() > ASKEW) {
            self.gather(members);
            let steps = self.most_steps() / 2;
            rigid::solve_positions(
                &mut self.bodies,
                &mut self.rows,
                &mut self.factors,
                ASKEW / 2,
                steps,
            );
            self.rows
                .iter()
                .flat_map(|row| row.bodies)
                .for_each(|id| self.transits[usize::from(id)].flags |= SHIFTED);
        }
    }

    /// Contacts and hinges can only take energy. If an unfinished solve has added some, as it may
    /// when it starts from the impulses of an impact, all of them are scaled back together.
    fn take_back_gain(&mut self, members: Range<usize>) {
        let (mut work, mut square, mut is_passive) = (0i128, 0i128, true);
        let heaviest = self.members[members.clone()]
            .iter()
            .flat_map(|it| self.bodies_of(it[1]))
            .filter(|&id| !self.bodies[id].is_fixed())
            .map(|id| self.bodies[id].heft())
            .max()
            .unwrap_or(0);
        self.each_body_of(members.clone(), |body, transit| {
            let mass = body.mass_within(heaviest);
            let (gain, turn) = (body.velocity - transit.unheld, body.spin - transit.unheld_spin);
            let gyration = body.gyration().unwrap_or(0);
            let product = |velocity: Vector, spin: i64| {
                let turning = wide_times(wide_times(turn, gyration, 24), spin, 12);
                mass * i128::from(
                    wide_times(gain.x, velocity.x, 12)
                        + wide_times(gain.y, velocity.y, 12)
                        + turning,
                )
            };
            (work, square) =
                (work - product(transit.unheld, transit.unheld_spin), square + product(gain, turn));
            is_passive &= !transit.has(DRIVEN);
        });
        is_passive &= self.members[members.clone()].iter().all(|it| split(it[1]).0 != CORD);
        if !is_passive || 2 * work >= square {
            return;
        }
        let share = ((work.max(0) << 24) / square.max(1)) as i64;
        self.each_body_of(members.clone(), |body, transit| {
            body.velocity = transit.unheld + (body.velocity - transit.unheld) * share;
            body.spin = transit.unheld_spin + times(body.spin - transit.unheld_spin, share);
        });
        for (sort, nth) in self.members[members].iter().map(|it| split(it[1])) {
            match sort {
                PAIR => self.contacts.all[self.contacts.pairs[nth].contacts()]
                    .iter_mut()
                    .for_each(|it| it.scale(share)),
                _ => self.pivots[nth]
                    .links()
                    .1
                    .iter_mut()
                    .for_each(|it| it.resume(times(it.impulse(), share))),
            }
        }
    }

    /// Visits each body of an island once.
    fn each_body_of(
        &mut self,
        members: Range<usize>,
        mut visit: impl FnMut(&mut rigid::Body, &Transit),
    ) {
        for is_first in [true, false] {
            for nth in members.clone() {
                for id in self.bodies_of(self.members[nth][1]) {
                    let transit = &mut self.transits[id];
                    if is_first && transit.has(super::DEMANDING) && !transit.has(COUNTED) {
                        visit(&mut self.bodies[id], transit);
                    }
                    transit.flags =
                        if is_first { transit.flags | COUNTED } else { transit.flags & !COUNTED };
                }
            }
        }
    }

    /// The rows of joints come first, and are the same throughout a substep.
    fn factorize(&mut self) {
        let joints = self.rows.iter().take_while(|row| split(row.source).0 != PAIR);
        self.factors.refill(joints.map(|_| bytemuck::Zeroable::zeroed()));
        rigid::factorize(&mut self.bodies, &self.rows, &mut self.factors);
    }

    fn most_steps(&self) -> u32 {
        (8 * self.rows.len() + 4).min(BUDGET / self.rows.len().max(1)) as u32
    }

    fn each_pair_of(
        &mut self,
        members: Range<usize>,
        work: impl Fn([&mut rigid::Body; 2], &mut [rigid::Contact]) -> i64,
    ) -> i64 {
        let (rigid::Contacts { pairs, all, .. }, mut sum) = (&mut self.contacts, 0);
        for (_, nth) in
            self.members[members].iter().map(|it| split(it[1])).filter(|it| it.0 == PAIR)
        {
            each_touching(&mut self.bodies, &pairs[nth..=nth], all, |two, contacts| {
                sum += work(two, contacts);
            });
        }
        sum
    }

    /// Copies the axes of joints, then the normals of contacts, and then their tangents, as far
    /// as there is room.
    fn gather(&mut self, members: Range<usize>) {
        let Self { bodies, contacts, pivots, cords, rows, most_rows, .. } = self;
        let members = self.members[members].iter().map(|it| split(it[1]));
        rows.truncate(0);
        let add = |rows: &mut List<'_, Row>,
                   row: Option<Row>,
                   ids: [usize; 2],
                   sort: u32,
                   index: usize| {
            if let Some(mut row) = row.filter(|_| rows.len() < *most_rows) {
                (row.bodies, row.source) = (ids.map(|id| id as u16), sort | index as u32);
                let _is_reserved = rows.push(row, "rows");
            }
        };
        for (sort, nth) in members.clone().filter(|it| it.0 != PAIR) {
            let (ids, links) = if sort == PIVOT { pivots[nth].links() } else { cords[nth].links() };
            for (link, which) in links.iter().rev().zip(0..) {
                add(rows, link.row(), ids, sort, 4 * nth + which);
            }
        }
        let (first, pairs) =
            (rows.len(), members.filter(|it| it.0 == PAIR).map(|it| &contacts.pairs[it.1]));
        for pair in pairs {
            for nth in pair.contacts() {
                add(
                    rows,
                    contacts.all[nth].row(pair.ids().map(|id| &bodies[id]), 0),
                    pair.ids(),
                    PAIR,
                    4 * nth,
                );
            }
        }
        for normal in first..rows.len() {
            let (ids, nth) =
                (rows[normal].bodies.map(usize::from), split(rows[normal].source).1 / 4);
            let mut tangent = contacts.all[nth].row(ids.map(|id| &bodies[id]), 1);
            tangent.iter_mut().for_each(|row| row.normal = normal as u32);
            add(rows, tangent, ids, PAIR, 4 * nth + 1);
        }
    }

    fn scatter(&mut self) {
        for row in self.rows.iter() {
            let (sort, index) = split(row.source);
            let (nth, which) = (index / 4, index % 4);
            let links = match sort {
                PAIR => {
                    self.contacts.all[nth].resume(which, row.impulse());
                    continue;
                }
                PIVOT => self.pivots[nth].links().1,
                _ => self.cords[nth].links().1,
            };
            links[links.len() - 1 - which].resume(row.impulse());
        }
    }
}
