//! The state of a world of sand under one version of the rules, and the passes of its tick.

#[cfg(feature = "air")]
use super::air::Air;
use super::atmosphere::Atmosphere;
#[cfg(feature = "workshop")]
use super::bodies::Bodies;
use super::cell::{Cell, Heat};
use super::chemistry::{self, Context, Hit};
#[cfg(feature = "rules-2")]
use super::circuits::{Circuits, Scenery};
use super::clipboard::Clipboard;
use super::elements::ElementId;
#[cfg(feature = "flow")]
use super::flow::Flow;
use super::grid::Grid;
use super::heat::Conduction;
use super::level::Duty;
#[cfg(feature = "pieces")]
use super::pieces::{self, Pieces, Solids};
use super::pressure::ATMOSPHERE;
use super::version::{Rulebook, Rules};
use super::{Draws, Gravity, level, motion};
#[cfg(feature = "flow")]
use super::{elements::Matter, tag::Tag};
#[cfg(any(feature = "flow", feature = "air", feature = "pieces"))]
use crate::Passes;
use crate::math::div_round;
use crate::seats::Seats;
use crate::{Capacity, Error, Machine, Setup, Storage};

pub(crate) struct Simulation<'a, V: Rulebook, T = <V as Rules>::Tag> {
    pub grid: Grid<'a, V, T>,
    pub gravity: Gravity,
    conduction: Conduction<'a, T>,
    pub(super) seed: u64,
    pub(super) ledger: i64,
    /// How many edits have scattered cells, so that two in one tick draw differently.
    pub(super) scatters: u32,
    pub(super) clipboards: Seats<Clipboard<'a, T>>,
    /// Whether a liquid may be out of level. It only saves work.
    uneven: bool,
    #[cfg(feature = "rules-2")]
    pub circuits: Circuits<'a>,
    #[cfg(feature = "workshop")]
    pub bodies: Bodies<'a>,
    #[cfg(feature = "flow")]
    pub(super) flow: Option<Flow<'a>>,
    #[cfg(feature = "air")]
    pub(super) air: Option<Air<'a>>,
    #[cfg(feature = "pieces")]
    pub(super) solids: Option<Solids<'a>>,
}

/// Whether a world has a pass. For a version that cannot, the compiler knows.
#[cfg(any(feature = "flow", feature = "air", feature = "pieces"))]
const fn has<V: Rules>(setup: &Setup, pass: Passes) -> bool {
    V::HAS_HEAVY_PASSES && setup.has(pass)
}

impl<'a, V: Rulebook> Simulation<'a, V> {
    pub(super) const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
        let size = setup.size;
        let words =
            Grid::<V>::storage_words(size, capacity) + Conduction::<V::Tag>::storage_words(size);
        let words = words + Clipboard::<V::Tag>::storage_words(capacity);
        #[cfg(feature = "rules-2")]
        let words = words + Circuits::storage_words::<V>(size);
        #[cfg(feature = "workshop")]
        let words = words + crate::bodies::Rig::storage_words(setup, capacity);
        #[cfg(feature = "flow")]
        let words =
            words + if has::<V>(setup, Passes::FLOW) { Flow::storage_words(setup) } else { 0 };
        #[cfg(feature = "air")]
        let words = words + if has::<V>(setup, Passes::AIR) { Air::storage_words(size) } else { 0 };
        #[cfg(feature = "pieces")]
        let words =
            words + if has::<V>(setup, Passes::PIECES) { Solids::storage_words(size) } else { 0 };
        words
    }

    pub(super) fn new(version: V, setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        #[cfg_attr(not(any(feature = "air", feature = "pieces")), allow(unused_mut))]
        let mut grid = Grid::new(version, setup.size, storage)?;
        Ok(Self {
            #[cfg(feature = "air")]
            air: has::<V>(setup, Passes::AIR).then(|| Air::new(&mut grid, storage)).transpose()?,
            #[cfg(feature = "pieces")]
            solids: has::<V>(setup, Passes::PIECES)
                .then(|| Solids::new(&mut grid, storage))
                .transpose()?,
            #[cfg(feature = "rules-2")]
            circuits: Circuits::new(&grid, storage)?,
            grid,
            gravity: Gravity::default(),
            conduction: Conduction::new(setup.size, storage)?,
            seed: setup.seed,
            ledger: 0,
            scatters: 0,
            clipboards: Seats::of_first(Clipboard::new(storage)?),
            uneven: true,
            #[cfg(feature = "workshop")]
            bodies: Bodies::new(setup, storage)?,
            #[cfg(feature = "flow")]
            flow: has::<V>(setup, Passes::FLOW).then(|| Flow::new(setup, storage)).transpose()?,
        })
    }

    pub(super) fn draws(&self, now: u64) -> Draws {
        Draws { seed: self.seed, now }
    }

    /// The element and the temperature of the cell at a place, if that is in the world.
    pub(super) fn cell(&self, x: i32, y: i32) -> Option<(ElementId, Heat)> {
        let index = self.grid.find(x, y)?;
        let kind = self.grid.kind(index);
        Some((kind.element, kind.temperature(self.grid.words[index])))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.indices().map(|index| self.grid.get(index))
    }

    pub(super) fn mean_temperature(&self) -> Heat {
        let temperature = |index| self.grid.kind(index).temperature(self.grid.words[index]);
        let sum: i64 = self.grid.indices().map(|index| i64::from(temperature(index))).sum();
        div_round(sum, self.grid.size.area() as i64) as Heat
    }

    pub(super) fn energy(&self) -> i64 {
        let elements = self.grid.elements();
        let energy = self.cells().map(|cell| elements.energy(cell)).sum::<i64>();
        #[cfg(feature = "workshop")]
        let energy = energy + self.bodies.energy();
        energy
    }

    pub(super) fn tick(&mut self, now: u64, machine: &Machine<'_>) {
        if self.is_asleep() && !machine.is_plain() {
            return;
        }
        let (flows, draws) = (self.flows(), self.draws(now));
        let (grid, gravity) = (&mut self.grid.lend(), &self.gravity);
        #[cfg(feature = "workshop")]
        let covered = self.bodies.cover(grid, gravity, flows, machine);
        self.uneven |= grid.sleep.is_touched();
        grid.sleep.wake();
        self.conduction.step(grid, now, machine);
        #[cfg(feature = "rules-2")]
        if V::HAS_CIRCUITS {
            let is_piece = |_index: usize| {
                cfg_select! {
                    feature = "pieces" => {
                        self.solids.as_ref().is_some_and(|solids| solids.pieces.number_at(_index) != 0)
                    }
                    _ => { false }
                }
            };
            let added = self.circuits.drive(grid, Scenery { gravity, now, is_piece: &is_piece });
            self.ledger = self.ledger.wrapping_add(added);
        }

        #[cfg(feature = "pieces")]
        let mut solids = self.solids.as_mut().filter(|_| V::HAS_HEAVY_PASSES);
        let has_targets = [
            #[cfg(feature = "workshop")]
            self.bodies.rig.has_particles(),
            #[cfg(feature = "pieces")]
            solids.as_ref().is_some_and(|solids| solids.pieces.are_any()),
        ];
        let mut on_hit = |hit: Hit| match hit.is_on_solid {
            #[cfg(feature = "pieces")]
            true => solids.iter_mut().for_each(|solids| solids.pieces.take_hit(hit)),
            #[cfg(feature = "workshop")]
            false => self.bodies.take_hit(hit),
            #[cfg(not(all(feature = "workshop", feature = "pieces")))]
            _ => {}
        };
        let context =
            Context { gravity, reactive: self.conduction.reactive(), draws, flows, machine };
        let added =
            chemistry::step(grid, context, has_targets.contains(&true).then_some(&mut on_hit));
        self.ledger = self.ledger.wrapping_add(added);

        let make_moves =
            |grid: &mut Grid<'_, _>| motion::step(grid, gravity, draws, flows, machine);
        match () {
            #[cfg(feature = "air")]
            () if grid.has_air() && !flows => super::air::with_bubbles(grid, gravity, make_moves),
            () => make_moves(grid),
        }
        #[cfg_attr(not(feature = "air"), allow(unused_mut))]
        let mut atmosphere = Atmosphere::default();
        #[cfg(feature = "air")]
        if let Some(air) = self.air.as_mut().filter(|_| V::HAS_HEAVY_PASSES) {
            #[cfg(feature = "workshop")]
            self.bodies.sweep_gas(grid);
            let seals = |_grid: &Grid<'_, _>, _visit: &mut dyn FnMut((i32, i32))| {
                #[cfg(feature = "pieces")]
                solids
                    .iter()
                    .for_each(|solids| solids.pieces.each_seal(_grid, (now, gravity), _visit));
            };
            air.step(grid, gravity, draws, &seals, machine);
            #[cfg(feature = "workshop")]
            self.bodies.feel_gas(grid, air);
            self.uneven |= air.may_press_anew(self.conduction.is_flowing());
            // Their seals come and go, and pockets with them.
            #[cfg(feature = "pieces")]
            {
                self.uneven |= solids.as_ref().is_some_and(|solids| solids.pieces.are_restless());
            }
            (atmosphere.pockets, atmosphere.is_restless) = (Some(&air.pockets), !air.is_asleep());
            atmosphere.highest = air.pockets.highest;
        }
        if now.is_multiple_of(level::PERIOD)
            && (self.uneven || grid.sleep.is_touched() || machine.is_plain())
        {
            let duty = if flows { Duty::Watch } else { Duty::Level };
            self.uneven = level::step(grid, gravity, draws, duty, atmosphere, machine);
        }
        #[cfg(feature = "flow")]
        if let Some(flow) = self.flow.as_mut().filter(|_| flows) {
            let has_changed = self.conduction.is_flowing() || grid.sleep.is_stirring();
            if flow.step(grid, gravity, draws, has_changed, atmosphere, machine) {
                level::step(grid, gravity, draws, Duty::Finish, atmosphere, machine);
            }
        }
        #[cfg(feature = "workshop")]
        {
            #[cfg(feature = "rules-2")]
            self.bodies
                .rig
                .power(|cell| self.circuits.is_powered(grid, (cell.x.to_num(), cell.y.to_num())));
            self.bodies.step(grid, gravity, covered, flows, machine);
        }
        #[cfg(all(feature = "workshop", feature = "rules-2"))]
        {
            // The pieces move the rig along with themselves.
            let is_alone = cfg_select! {
                feature = "pieces" => { solids.is_none() }
                _ => { true }
            };
            if V::BODIES_TURN && is_alone && self.bodies.rig.has_particles() {
                super::bodies::terrain::move_alone(&mut self.bodies.rig, grid, gravity, None);
            }
        }
        #[cfg(feature = "pieces")]
        if let Some(solids) = solids {
            let mut tick = pieces::Tick::new(gravity, draws);
            (tick.is_plain, tick.atmosphere) = (machine.is_plain(), atmosphere);
            #[cfg(feature = "flow")]
            {
                tick.flow = self.flow.as_ref();
            }
            let has_changed =
                self.conduction.is_flowing() || grid.sleep.is_stirring() || atmosphere.is_restless;
            solids.step(
                grid,
                #[cfg(feature = "workshop")]
                &mut self.bodies.rig,
                has_changed,
                &tick,
            );
        }
        #[cfg(feature = "rules-2")]
        if V::HAS_CIRCUITS {
            self.circuits.step(grid, machine);
        }
    }

    /// `None` in a world without them. For a version that cannot have any, the compiler knows.
    #[cfg(feature = "pieces")]
    pub fn pieces(&self) -> Option<&Pieces<'a>> {
        self.solids.as_ref().filter(|_| V::HAS_HEAVY_PASSES).map(|solids| &solids.pieces)
    }

    /// Whether it has the flow. For a version that cannot, the compiler knows.
    pub fn flows(&self) -> bool {
        cfg_select! {
            feature = "flow" => { V::HAS_HEAVY_PASSES && self.flow.is_some() }
            _ => { false }
        }
    }

    /// Whether the flow has any liquid in motion.
    #[cfg(feature = "flow")]
    pub fn has_currents(&self) -> bool {
        self.flows() && self.flow.as_ref().is_some_and(|flow| flow.is_at_work())
    }

    /// The velocity of a cell of liquid that flows, in 64ths of a cell a tick.
    #[cfg(feature = "flow")]
    pub fn current(&self, index: usize) -> Option<(i32, i32)> {
        let flow =
            self.flow.as_ref().filter(|_| self.flows() && self.grid.tags[index].is(Matter::Liquid));
        flow.map(|flow| flow.current(index))
    }

    /// The pressure of the gas at a place, in 65,536ths of an atmosphere.
    pub fn pressure(&self, _place: (i32, i32)) -> i32 {
        #[cfg(feature = "air")]
        if let Some(air) = &self.air {
            return air.pressure(&self.grid, _place);
        }
        ATMOSPHERE
    }

    /// The wind at a place, in 1024ths of a cell a tick.
    #[cfg(feature = "air")]
    pub fn wind(&self, place: (i32, i32)) -> [i32; 2] {
        self.air.as_ref().map_or([0; 2], |air| air.wind(place))
    }

    /// The pressure of the wave at a place, as the speed that it gives the wind.
    #[cfg(feature = "air")]
    pub fn wave(&self, place: (i32, i32)) -> i32 {
        self.air.as_ref().map_or(0, |air| air.wave(place))
    }

    #[cfg(feature = "air")]
    pub fn has_wave_above(&self, pressure: i32) -> bool {
        self.air.as_ref().is_some_and(|air| air.has_wave_above(pressure))
    }

    pub(super) fn is_asleep(&self) -> bool {
        #[cfg(feature = "air")]
        if self.air.as_ref().is_some_and(|air| !air.is_asleep()) {
            return false;
        }
        #[cfg(feature = "flow")]
        if self.flow.as_ref().is_some_and(|flow| !flow.is_asleep()) {
            return false;
        }
        #[cfg(feature = "pieces")]
        if self.solids.as_ref().is_some_and(|solids| !solids.is_asleep()) {
            return false;
        }
        #[cfg(feature = "workshop")]
        if self.bodies.rig.has_particles() {
            return false;
        }
        !(self.uneven || self.conduction.is_flowing() || self.grid.sleep.is_touched())
    }
}
