//! A small game on `siltbox-core`: dig down to the gold before the monster finds you.
//!
//! The arrows walk, jump and swim, `a` `s` `d` dig, `f` throws a hot ball, `u` goes back a second or
//! two, and `q` ends. With a file's name, it records the world there for `siltbox replay`.

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::{cursor, execute, queue, terminal};
use siltbox_core::nav::{Cell, Grid, Query, Search, Terrain};
use siltbox_core::render::{Frame, Painter, View};
use siltbox_core::replay::Recorder;
use siltbox_core::sand::{Matter, Sand};
use siltbox_core::{Cells, Machine, Rgb, SceneKind, Setup, Size, Storage, Vec2, World};

type Outcome<T> = Result<T, Box<dyn Error>>;
type Place = (i32, i32);

const SIZE: Size = Size::new(160, 80);
const GOLD: Place = (120, 74);

struct Game {
    world: World<'static>,
    recorder: Recorder<String>,
    /// The cell of the figure's feet. It is three cells tall.
    figure: Place,
    facing: i32,
    /// The steps that it still rises.
    lift: u32,
    monster: Place,
}

impl Game {
    fn new() -> Outcome<Self> {
        let setup = Setup::newest(SceneKind::Sand).with_size(SIZE);
        let mut world = World::new(setup, Storage::heap())?;
        let mut recorder = Recorder::new(String::new(), &setup);
        let log = &mut recorder;
        let brown = Rgb::hex(0x8a_5a3c);
        world.edit(log).element("earth", Matter::Solid).color(brown).anchor().apply()?;
        world.edit(log).rect("earth", (0, 40), (160, 40)).apply()?;
        world.edit(log).triangle("sand", (2, 39), (14, 31), (26, 39)).apply()?;
        world.edit(log).line("sand", (100, 56), (140, 60)).size(7).apply()?;
        world
            .edit(log)
            .line("water", (58, 42), (84, 42))
            .size(20)
            .replacing("earth")
            .temp(25)
            .apply()?;
        world.edit(log).line("air", GOLD, GOLD).size(9).apply()?;
        Ok(Self { world, recorder, figure: (40, 39), facing: 1, lift: 0, monster: (4, 70) })
    }

    /// For rollback. The recording goes back too.
    fn try_clone(&self) -> Outcome<Self> {
        let (text, unwritten) = (self.recorder.get_ref().clone(), self.recorder.unwritten());
        Ok(Self {
            world: self.world.try_clone()?,
            recorder: Recorder::continued(text, unwritten),
            ..*self
        })
    }

    fn sand(&self) -> &Sand<'_> {
        self.world.sand().expect("the scene is sand")
    }

    fn fits(&self, (x, y): Place) -> bool {
        let cells = self.sand().cells_in(x..x + 1, y - 2..y + 1);
        cells.filter(|(_, cell)| matches!(cell.matter, Matter::Gas | Matter::Liquid)).count() == 3
    }

    fn swims(&self) -> bool {
        let (x, y) = self.figure;
        self.sand().element(x, y).is_some_and(|cell| cell.matter == Matter::Liquid)
    }

    fn press(&mut self, key: KeyCode) -> Outcome<()> {
        let (x, y) = self.figure;
        match key {
            KeyCode::Left | KeyCode::Right => {
                self.facing = if key == KeyCode::Left { -1 } else { 1 };
                let mut steps = (0..3).map(|up| (x + self.facing, y - up));
                self.figure = steps.find(|&step| self.fits(step)).unwrap_or(self.figure);
            }
            KeyCode::Up if self.swims() || !self.fits((x, y + 1)) => self.lift = 6,
            KeyCode::Char(key @ ('a' | 's' | 'd')) => {
                let toward = [(x - 3, y - 1), (x, y + 1), (x + 3, y - 1)];
                let to = toward["asd".find(key).unwrap_or(1)];
                let dig = self.world.edit(&mut self.recorder).line("air", (x, y - 1), to);
                dig.size(3).square().apply()?;
            }
            KeyCode::Char('f') => {
                let ball = self.world.edit(&mut self.recorder).particle((x, y - 3)).temp(900);
                // At the top of the world there is no room to throw.
                let _ = ball.velocity((60 * self.facing, -90)).apply();
            }
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, search: &mut Search<'_>) -> Outcome<()> {
        self.recorder.tick(&mut self.world, &Machine::SERIAL);
        let (now, (x, y)) = (self.world.ticks(), self.figure);
        if now.is_multiple_of(if self.swims() && self.lift == 0 { 12 } else { 3 }) {
            let next = (x, if self.lift > 0 { y - 1 } else { y + 1 });
            self.lift = self.lift.saturating_sub(1);
            self.figure = if self.fits(next) { next } else { self.figure };
        }
        // The monster burrows, but takes a tunnel if there is one, and hates water most.
        let cost = |(x, y): Place| match self.sand().element(x, y).map(|cell| cell.matter) {
            Some(Matter::Gas) => 1,
            Some(Matter::Liquid) => 8,
            _ => 3,
        };
        if now.is_multiple_of(8 * u64::from(cost(self.monster))) {
            let grid = Grid::new(SIZE, vec![Terrain::default(); SIZE.area()])?;
            let [from, to] =
                [self.monster, self.figure].map(|(x, y)| Cell::new(x as u16, y as u16));
            let place = |cell: Cell| (cell.x.into(), cell.y.into());
            let path =
                search.find_cheapest(&grid, Query::new(from, to), |cell| cost(place(cell)))?;
            self.monster = path.and_then(|mut path| path.next()).map_or(self.monster, place);
        }
        Ok(())
    }

    fn ending(&self) -> Option<&'static str> {
        let is_near =
            |(x, y): Place| (x - self.figure.0).abs() < 2 && (y - self.figure.1).abs() < 3;
        let caught = is_near(self.monster).then_some("The monster has you. u goes back, q ends");
        is_near(GOLD).then_some("The gold is yours! q ends").or(caught)
    }

    /// Two pixels to a character, and a last row of text.
    fn draw(&self, painter: &mut Painter<'_>, out: &mut impl Write) -> Outcome<()> {
        let middle = |(x, y): Place| {
            Vec2::new(Cells::from_num(2 * x + 1) / 2, Cells::from_num(2 * y + 1) / 2)
        };
        let screen = painter.frame().size;
        let (mut view, mut pixels) =
            (View::new(&self.world, screen), vec![Rgb::BLACK; screen.area()]);
        view.look_at(
            &self.world,
            screen,
            middle(self.figure),
            Cells::from_num(1 + screen.height / 80),
        );
        painter.prepare(&self.world, &view)?;
        painter.paint(&self.world, &view, 0, &mut pixels);
        let in_sight = self
            .sand()
            .ray(middle(self.figure), middle(self.monster), |cell| cell.matter != Matter::Gas)
            .is_none();
        let color = |x: u32, y: u32| {
            let (column, row) = view.cell_at(x as i32, y as i32);
            let is_by = |(x, y): Place| (column - x).abs() + (row - y).abs() < 2;
            let Rgb { r, g, b } = match self.figure.1 - row {
                2 if column == self.figure.0 => Rgb::hex(0xff_d8b0),
                0 | 1 if column == self.figure.0 => Rgb::hex(0x40_e070),
                _ if is_by(self.monster) => Rgb::hex(if in_sight { 0xff_3040 } else { 0xb0_30c0 }),
                _ if is_by(GOLD) => Rgb::hex(0xff_e020),
                _ => pixels[(y * screen.width + x) as usize],
            };
            Color::Rgb { r, g, b }
        };
        for row in 0..screen.height / 2 {
            queue!(out, cursor::MoveTo(0, row as u16))?;
            for x in 0..screen.width {
                queue!(
                    out,
                    SetColors(Colors::new(color(x, 2 * row), color(x, 2 * row + 1))),
                    Print('▀')
                )?;
            }
        }
        let help = "Gold lies deep to the right. Arrows move, a s d dig, f throws, u goes back";
        let (text, width) = (self.ending().unwrap_or(help), screen.width as usize - 1);
        Ok(execute!(out, ResetColor, Print(format!("\r\n{text:width$.width$}")))?)
    }
}

fn play(game: &mut Game, out: &mut impl Write) -> Outcome<()> {
    let (columns, rows) = terminal::size()?;
    let screen = Size::new(columns.max(1).into(), 2 * u32::from(rows.max(2) - 1));
    let mut painter = Painter::new(game.world.setup(), Frame::new(screen), Storage::heap())?;
    let mut search = Search::new(SIZE.area(), Storage::heap())?;
    let mut past = [game.try_clone()?, game.try_clone()?];
    loop {
        let due = Instant::now() + Duration::from_secs(1) / 30;
        for _ in 0..2 {
            if game.ending().is_none() {
                game.tick(&mut search)?;
                if game.world.ticks().is_multiple_of(60) {
                    past.rotate_left(1);
                    past[1] = game.try_clone()?;
                }
            }
        }
        game.draw(&mut painter, out)?;
        while event::poll(due.saturating_duration_since(Instant::now()))? {
            match event::read()? {
                Event::Key(key) if key.is_release() => {}
                Event::Key(key) => match key.code {
                    // In raw mode Ctrl-C comes as a key.
                    KeyCode::Char('q' | 'c') | KeyCode::Esc => return Ok(()),
                    KeyCode::Char('u') => {
                        (*game, past[1]) = (past[0].try_clone()?, past[0].try_clone()?);
                    }
                    code if game.ending().is_none() => game.press(code)?,
                    _ => {}
                },
                _ => {}
            }
        }
    }
}

fn main() -> Outcome<()> {
    let file = std::env::args_os().nth(1).map(std::fs::File::create_new).transpose()?;
    let (mut game, mut out) = (Game::new()?, io::BufWriter::with_capacity(1 << 20, io::stdout()));
    terminal::enable_raw_mode()?;
    execute!(out, terminal::EnterAlternateScreen, cursor::Hide)?;
    let played = play(&mut game, &mut out);
    execute!(out, ResetColor, cursor::Show, terminal::LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    let recording = game.recorder.finish(&game.world)?;
    file.map_or(Ok(()), |mut file| file.write_all(recording.as_bytes()))?;
    played
}

#[test]
fn whoever_swims_and_digs_gets_the_gold_and_whoever_waits_is_caught() -> Outcome<()> {
    let (mut game, mut search) = (Game::new()?, Search::new(SIZE.area(), Storage::heap())?);
    let (mut idle, mut swam) = (game.try_clone()?, false);
    for tick in 0..1500 {
        let keys = match game.figure.0 < GOLD.0 {
            true if game.swims() => [KeyCode::Up, KeyCode::Right],
            true => [KeyCode::Null, KeyCode::Right],
            false => [KeyCode::Null, KeyCode::Char('s')],
        };
        if game.ending().is_none() {
            keys.into_iter().filter(|_| tick % 4 == 0).try_for_each(|key| game.press(key))?;
            game.tick(&mut search)?;
        }
        swam |= game.swims();
        idle.tick(&mut search)?;
    }
    assert!(swam && game.ending().is_some_and(|text| text.contains("gold")), "{:?}", game.figure);
    assert!(idle.ending().is_some_and(|text| text.contains("monster")), "{:?}", idle.monster);
    let recording = game.recorder.finish(&game.world)?;
    assert_eq!(siltbox_core::replay::run(&recording)?.hash, game.world.hash());
    Ok(())
}
