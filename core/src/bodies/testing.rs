//! What the tests of spheres and particles share.

use std::fmt::Display;

use super::Body;
use crate::play::{Controls, Input, Key, Options, Touch};
use crate::render::{Frame, Painter, View};
use crate::testing::{fast, machines, picture, world};
use crate::{Journal, Rgb, SceneKind, Size, Step, Storage, World};

/// A body in floats.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub radius: f64,
    pub mass: f64,
}

impl Seen {
    pub fn speed(&self) -> f64 {
        self.vx.hypot(self.vy)
    }

    pub fn distance(&self, other: &Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

pub fn seen(world: &World<'_>) -> Vec<Seen> {
    let mut bodies: Vec<Body> = vec![];
    #[cfg(feature = "workshop")]
    bodies.extend(world.workshop().into_iter().flat_map(|scene| scene.bodies()));
    #[cfg(feature = "spheres")]
    bodies.extend(world.spheres().into_iter().flat_map(|scene| scene.bodies()));
    let see = |Body { position: [x, y], velocity: [vx, vy], radius, mass, .. }| {
        let [x, y, vx, vy, radius, mass] = [x, y, vx, vy, radius, mass].map(|it| it.to_num());
        Seen { x, y, vx, vy, radius, mass }
    };
    bodies.into_iter().map(see).collect()
}

/// The bodies after so many more ticks.
pub fn run(world: &mut World<'_>, ticks: u32) -> Vec<Seen> {
    let machine = fast();
    (0..ticks).for_each(|_| world.tick(&machine));
    seen(world)
}

/// The lines of a recording.
#[derive(Default)]
struct Tape(String);

impl Journal for Tape {
    fn command(&mut self, command: &dyn Display) {
        self.0 += &format!("{command}\n");
    }
}

#[track_caller]
pub fn assert_refused(world: &mut World<'_>, line: &str, cause: &str) {
    let before = world.hash();
    let error = world.execute(line, &mut ()).expect_err(line);
    assert!(error.message().contains(cause), "{line}: {error}");
    assert_eq!(world.hash(), before, "{line}");
}

fn load(like: &World<'_>, mut bytes: &[u8]) -> Result<World<'static>, crate::Error> {
    World::load(*like.setup(), Storage::heap(), &mut |into| {
        bytes.split_off(..into.len()).map(|next| into.copy_from_slice(next)).is_some()
    })
}

/// Holds a script to all that makes a scene exact: its recording replays to one hash on every
/// machine, a snapshot runs on to the same, a damaged one does no harm, and bands do not show.
pub fn assert_exact(scene: SceneKind, script: &str) {
    let (mut first, mut tape) = (world(scene, 64, 48, 5, ""), Tape::default());
    for line in script.lines() {
        if let Step::Ticks(ticks) = first.execute(line, &mut tape).expect(line) {
            run(&mut first, ticks as u32);
            tape.command(&line);
        }
    }
    let mut bytes = vec![];
    first.save(&mut |piece| bytes.extend(piece));
    let mut loaded = load(&first, &bytes).unwrap();
    [&mut first, &mut loaded].into_iter().for_each(|world| drop(run(world, 30)));
    assert_eq!(loaded.hash(), first.hash());
    for machine in machines() {
        let mut again = world(scene, 64, 48, 5, "");
        again.run(&format!("{}tick 30", tape.0), &machine).unwrap();
        assert_eq!(again.hash(), first.hash());
    }

    for round in 0..600 {
        let (mut damaged, draw) = (bytes.clone(), crate::math::mix(round + 1));
        let reach = if round % 2 == 0 { bytes.len() } else { bytes.len().min(200) };
        damaged[(draw >> 8) as usize % reach] = draw as u8;
        if let Ok(mut world) = load(&first, &damaged) {
            run(&mut world, 2);
            picture(&world, Size::new(32, 24), round as usize % scene.views().len());
        }
    }

    for size in [Size::new(23, 17), Size::new(64, 48), Size::new(300, 200)] {
        for mode in 0..scene.views().len() {
            let mut view = View::new(&first, size);
            view.mode = mode;
            let frame = Frame::new(size).with_band(3);
            let mut painter = Painter::new(first.setup(), frame, Storage::heap()).unwrap();
            let mut pixels = vec![Rgb::hex(0x12_3456); size.area()];
            painter.prepare(&first, &view).unwrap();
            painter.paint(&first, &view, 0, &mut pixels);
            assert!(pixels == picture(&first, size, mode), "view {mode} at {size}");
        }
    }
}

/// Runs random commands of some `shapes`, with values from the ends of every range for each `_`.
/// Each must be carried out, or refused with nothing changed; nothing may panic or overflow.
pub fn assert_sturdy(scene: SceneKind, shapes: &[&str]) {
    const VALUES: [&str; 20] = [
        "0", "0", "1", "1", "2", "3", "0.000001", "0.01", "0.5", "50%", "100%", "64", "-1", "-179",
        "1900", "-7500", "10000", "16384", "1e9", "-9e9",
    ];
    let mut count = 0;
    let mut draw = |bound: usize| {
        count += 1;
        crate::math::mix(count) as usize % bound
    };
    for (width, height) in [(1, 1), (3, 8192), (8192, 8192), (40, 30)].repeat(6) {
        let (mut world, mut accepted) = (world(scene, width, height, 0, ""), 0);
        for _ in 0..500 {
            let words = shapes[draw(shapes.len())].split(' ');
            let words =
                words.map(|word| if word == "_" { VALUES[draw(VALUES.len())] } else { word });
            let (line, before) = (words.collect::<Vec<_>>().join(" "), world.hash());
            if world.execute(&line, &mut ()).is_err() {
                assert_eq!(world.hash(), before, "{line}");
                continue;
            }
            accepted += 1;
            run(&mut world, 1);
            picture(&world, Size::new(9, 40), draw(scene.views().len()));
        }
        assert!(accepted > 25, "only {accepted} in {width}x{height}");
    }
}

/// Someone at the controls of a world of 64 x 48 cells, with a pixel to a cell.
pub struct Player {
    world: World<'static>,
    controls: Controls,
    tape: Tape,
}

impl Player {
    pub fn new(scene: SceneKind, script: &str) -> Self {
        let world = world(scene, 64, 48, 0, script);
        let controls = Controls::new(&world, Size::new(64, 48), Options::default());
        Self { world, controls, tape: Tape::default() }
    }

    pub fn input(&mut self, input: Input) {
        self.controls.input(input, &mut self.world, &mut self.tape);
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
