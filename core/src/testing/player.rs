//! Plays a scene as a front end would, and keeps the lines that come of it.

use super::{Tape, fast, world};
use crate::play::{Controls, Input, Key, Options, Touch};
use crate::{SceneKind, Size, World};

/// Someone at the controls of a world of 64 x 48 cells, with a pixel to a cell.
pub struct Player {
    pub world: World<'static>,
    pub controls: Controls,
    tape: Tape,
}

impl Player {
    pub fn new(scene: SceneKind, script: &str) -> Self {
        Self::of(world(scene, 64, 48, 0, script))
    }

    pub fn of(world: World<'static>) -> Self {
        let controls = Controls::new(&world, Size::new(64, 48), Options::default());
        Self { world, controls, tape: Tape::default() }
    }

    pub fn input(&mut self, input: Input) {
        self.controls.input(input, &mut self.world, &mut self.tape);
    }

    pub fn lift(&mut self) {
        self.controls.lift(&mut self.world, &mut self.tape);
    }

    pub fn keys(&mut self, keys: impl IntoIterator<Item = Key>) {
        keys.into_iter().for_each(|key| self.input(Input::Key(key)));
    }

    /// Presses a button at the first pixel, goes on to the next in each tick, and lets go.
    pub fn drag(&mut self, button: Touch, path: &[(i32, i32)]) {
        for (step, &(x, y)) in path.iter().enumerate() {
            self.input(Input::Pointer(if step == 0 { button } else { Touch::Move }, x, y));
            self.wait(u32::from(step > 0));
        }
        let (x, y) = path[path.len() - 1];
        self.input(Input::Pointer(Touch::Release, x, y));
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.controls.before_tick(&mut self.world, &mut self.tape);
            self.world.tick(&fast());
        }
    }

    #[track_caller]
    pub fn run(&mut self, script: &str) {
        self.world.run(script, &fast()).unwrap();
    }

    /// The lines recorded since the last call.
    pub fn recorded(&mut self) -> String {
        std::mem::take(&mut self.tape.0)
    }
}
