//! Someone who plays a challenge with keys alone, on the picture of an 80x24 terminal.

use siltbox_core::challenge::{BUILT_IN, Verdict};
use siltbox_core::play::{Choice, Controls, Hud, Input, Key, Options};
use siltbox_core::replay::{Player, Recorder};
use siltbox_core::{Machine, Size, Storage, World};

const PICTURE: Size = Size::new(80, 42);

type Cell = (i32, i32);

pub struct Keyboard {
    pub world: World<'static>,
    controls: Controls,
    recorder: Recorder<String>,
    pen: Cell,
}

/// The names of the palette's entries that are in use.
#[derive(Default)]
struct InHand(Vec<&'static str>);

impl Hud for InHand {
    fn choice(&mut self, choice: Choice) {
        self.0.extend(choice.selected.then_some(choice.name));
    }
}

pub fn script(name: &str) -> &'static str {
    BUILT_IN.iter().find(|it| it.name() == name).unwrap().script()
}

impl Keyboard {
    pub fn new(name: &str) -> Self {
        let mut world = Player::new(script(name)).unwrap().start(Storage::heap()).unwrap();
        assert_eq!(world.setup().size, PICTURE, "{name} fits");
        let mut recorder = Recorder::new(String::new(), world.setup());
        let (_, commands) = script(name).split_once("\n\n").unwrap();
        recorder.run(&mut world, &format!("{commands}begin"), &Machine::SERIAL).unwrap();
        let controls = Controls::new(&world, PICTURE, Options::default());
        let mut keyboard = Self { world, controls, recorder, pen: (0, 0) };
        // The first key puts the brief away. The corner is where the pen is known to be.
        keyboard.key(Key::Enter, 1).key(Key::Left, 80).key(Key::Up, 42);
        keyboard
    }

    fn key(&mut self, key: Key, times: i32) -> &mut Self {
        for _ in 0..times {
            self.controls.input(Input::Key(key), &mut self.world, &mut self.recorder);
        }
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |it, key| it.key(Key::Char(key), 1))
    }

    /// Presses Tab until a tool is in hand.
    pub fn take(&mut self, tool: &str) -> &mut Self {
        for _ in 0..9 {
            let mut hand = InHand::default();
            self.controls.hud(&self.world, &mut hand);
            if hand.0.contains(&tool) {
                return self;
            }
            self.key(Key::Tab, 1);
        }
        panic!("there is no {tool}");
    }

    pub fn go(&mut self, to: Cell) -> &mut Self {
        let (x, y) = (to.0 - self.pen.0, to.1 - self.pen.1);
        self.pen = to;
        self.key(Key::Right, x).key(Key::Left, -x).key(Key::Down, y).key(Key::Up, -y)
    }

    pub fn click(&mut self, at: Cell) -> &mut Self {
        self.go(at).key(Key::Enter, 1)
    }

    pub fn drag(&mut self, from: Cell, to: Cell) -> &mut Self {
        self.go(from).press(" ").go(to).press(" ")
    }

    /// Holds the pen down for some ticks.
    pub fn pour(&mut self, at: Cell, ticks: u32) -> &mut Self {
        self.go(at).press(" ").wait(ticks).press(" ")
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.controls.before_tick(&mut self.world, &mut self.recorder);
            self.recorder.tick(&mut self.world, &siltbox_tests::one_thread());
        }
        self
    }

    /// Waits for the verdict, and gives it with the recording.
    pub fn finish(mut self) -> (Verdict, String) {
        let verdict = |it: &Self| it.world.challenge().unwrap().verdict();
        while verdict(&self) == Verdict::Open {
            self.wait(1);
        }
        (verdict(&self), self.recorder.finish(&self.world).unwrap())
    }
}
