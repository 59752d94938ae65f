//! The pen and the camera of the flat scenes, worked by pointer or by keys alike.

use super::{Binding, Input, Key, Touch};
use crate::Size;
use crate::math::{Cells, Vec2};
use crate::render::Camera;
use crate::seats::SeatId;

pub(super) const BINDINGS: &[Binding] = &[
    Binding::new("mouse", "use the tool; right: erase"),
    Binding::new("arrows", "move the cursor"),
    Binding::new("space", "pen down, pen up").hinted("pen"),
    Binding::new("enter", "use the tool once"),
    Binding::new("backspace", "as the right button, once"),
    Binding::new("i o", "zoom in, out"),
    Binding::new("w a s d", "pan"),
];

/// Arrow keys that follow within this many ticks count as held.
const REPEAT_TICKS: u64 = 6;

/// What the pen did. It is now at [`Pen::at`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Start,
    /// It moved here from this place while it was down.
    Drag(Vec2),
    End,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pen {
    /// Whose it is.
    pub seat: SeatId,
    /// Always inside the world.
    pub at: Vec2,
    /// Where the last stroke started.
    pub start: Vec2,
    pub down: bool,
    /// Whether the last stroke was started with the other button.
    pub other: bool,
    /// How far the pointer reaches below its place. It is zero after a key.
    reach: Cells,
    /// Whether it has been used, and so should be seen.
    pub(super) shown: bool,
    /// The last arrow, its tick, and how many like it came in a row.
    run: Option<(Key, u64, i32)>,
}

/// The world's size, the screen's and the pointer's.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub world: Size,
    pub screen: Size,
    pub tall_pointer: bool,
}

type Strokes = [Option<Stroke>; 2];

impl Pen {
    pub(super) fn centred(world: Size) -> Self {
        let half = |side: u32| Cells::saturating_from_num(side / 2) + const { Cells::lit("0.5") };
        Self { at: Vec2::new(half(world.width), half(world.height)), ..Self::default() }
    }

    /// The strokes that an input makes, or `None` if it is not for the pen.
    pub(super) fn input(
        &mut self,
        input: Input,
        camera: &mut Camera,
        extent: Extent,
        now: u64,
    ) -> Option<Strokes> {
        let strokes = match input {
            Input::Pointer(touch, x, y) => {
                let drag = self.move_to(camera.place(x, y), extent.world);
                match touch {
                    Touch::Press | Touch::PressOther => {
                        [self.lift(), self.press(touch == Touch::PressOther)]
                    }
                    Touch::Move => [drag, None],
                    Touch::Release => [drag, self.lift()],
                }
            }
            Input::Key(Key::Char(' ') | Key::Enter) if self.down => [self.lift(), None],
            Input::Key(Key::Char(' ')) => [self.press(false), None],
            Input::Key(key @ (Key::Enter | Key::Backspace)) => {
                [self.press(key == Key::Backspace), self.lift()]
            }
            Input::Key(key @ (Key::Up | Key::Down | Key::Left | Key::Right)) => {
                [self.walk(key, camera, extent, now), None]
            }
            _ => return None,
        };
        let is_tall = extent.tall_pointer && matches!(input, Input::Pointer(..));
        (self.shown, self.reach) = (true, if is_tall { camera.step } else { Cells::ZERO });
        Some(strokes)
    }

    /// Two opposite corners of the box that the stroke spans. The lower may be under the world.
    #[cfg(feature = "sand")]
    pub(super) fn corners(&self) -> [Vec2; 2] {
        let [upper, lower] =
            if self.start.y <= self.at.y { [self.start, self.at] } else { [self.at, self.start] };
        [upper, lower + Vec2::new(Cells::ZERO, self.reach)]
    }

    #[cfg(feature = "pieces")]
    pub(super) fn has_been_down(&self) -> bool {
        self.start != Vec2::ZERO
    }

    fn press(&mut self, other: bool) -> Option<Stroke> {
        (self.down, self.other, self.start) = (true, other, self.at);
        Some(Stroke::Start)
    }

    pub(super) fn lift(&mut self) -> Option<Stroke> {
        core::mem::take(&mut self.down).then_some(Stroke::End)
    }

    fn move_to(&mut self, place: Vec2, world: Size) -> Option<Stroke> {
        let inside = |part: Cells, side: u32| {
            part.clamp(
                Cells::ZERO,
                Cells::saturating_from_num(side) - const { Cells::lit("0.002") },
            )
        };
        let from = self.at;
        self.at = Vec2::new(inside(place.x, world.width), inside(place.y, world.height));
        (self.down && self.at != from).then_some(Stroke::Drag(from))
    }

    /// One step by an arrow key. The camera follows.
    fn walk(&mut self, key: Key, camera: &mut Camera, extent: Extent, now: u64) -> Option<Stroke> {
        let held = match self.run {
            // While the game is paused no time passes, and every step stays small.
            Some((last, then, count))
                if last == key && (1..=REPEAT_TICKS).contains(&now.wrapping_sub(then)) =>
            {
                count + 1
            }
            _ => 0,
        };
        self.run = Some((key, now, held.min(12)));
        let step = toward(key, camera.step.saturating_mul_int(1 + held / 4));
        let drag = self.move_to(self.at + step, extent.world);
        let Vec2 { x, y } = camera.project(self.at);
        if x < 0 || y < 0 || x >= extent.screen.width || y >= extent.screen.height {
            let origin = camera.origin + step;
            *camera = Camera { origin, ..*camera }.confined(extent.world, extent.screen);
        }
        drag
    }

    pub(super) fn moved_camera(&self, key: char, camera: Camera, extent: Extent) -> Camera {
        let widest = Camera::fit(extent.world, extent.screen).step;
        // Steps are powers of two, so that cells come out equally large.
        let power = (camera.step.to_bits() as u32).next_power_of_two().min(1 << 30);
        let power = Cells::from_bits(power as i32);
        let step = match key {
            'i' => (power / 2).max(Camera::FINEST).min(widest),
            'o' if power == camera.step => power.saturating_mul_int(2).min(widest),
            'o' => widest,
            _ => camera.step,
        };
        let pan = toward(Key::Char(key), step.saturating_mul_int(8));
        // The pen stays at its place on the screen.
        let origin = self.at - camera.project(self.at) * step + pan;
        Camera { origin, step }.confined(extent.world, extent.screen)
    }
}

fn toward(key: Key, length: Cells) -> Vec2 {
    match key {
        Key::Up | Key::Char('w') => Vec2::new(Cells::ZERO, -length),
        Key::Down | Key::Char('s') => Vec2::new(Cells::ZERO, length),
        Key::Left | Key::Char('a') => Vec2::new(-length, Cells::ZERO),
        Key::Right | Key::Char('d') => Vec2::new(length, Cells::ZERO),
        _ => Vec2::ZERO,
    }
}
