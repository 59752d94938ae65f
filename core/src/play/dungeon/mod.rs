//! The dungeon's keys, status line and screens. The screens follow from the world alone.

mod autopilot;
#[cfg(test)]
mod tests;

use core::fmt::{self, Display};

use self::autopilot::Autopilot;
use super::{Binding, Control, Hand, Hud, Input, Key, SharedControls, Touch};
use crate::dungeon::rules::FULL_HEALTH;
use crate::dungeon::{Command, Dungeon, END_TICKS, Fighter, Press, Status};
use crate::render::dungeon::legend::{self, MAP_MODE};
use crate::{Rgb, TICKS_PER_SECOND};

/// How long a message stays.
const MESSAGE_TICKS: u16 = 6 * TICKS_PER_SECOND as u16;

#[derive(Default)]
pub(crate) struct DungeonControls {
    autopilot: Autopilot,
    /// The player has pressed a key, which ends the autopilot.
    taken_over: bool,
}

fn press_for(input: Input) -> Option<Press> {
    let key = match input {
        Input::Key(Key::Char(letter)) => Key::Char(letter.to_ascii_lowercase()),
        Input::Key(key) => key,
        Input::Pointer(Touch::Press, ..) => return Some(Press::Attack),
        Input::Pointer(Touch::PressOther, ..) => return Some(Press::Open),
        _ => return None,
    };
    Some(match key {
        Key::Up | Key::Char('w') => Press::Forward,
        Key::Down | Key::Char('s') => Press::Back,
        Key::Left => Press::Left,
        Key::Right => Press::Right,
        Key::Char('a') => Press::StrafeLeft,
        Key::Char('d') => Press::StrafeRight,
        Key::Enter | Key::Char('e') => Press::Open,
        Key::Char(' ') => Press::Attack,
        _ => return None,
    })
}

/// What Enter does once the game has ended, and its last picture has come to rest.
fn play_again(world: &Dungeon<'_>) -> Option<Command<'static>> {
    let command = if world.status() == Status::Dead { Command::Retry } else { Command::Start };
    (world.since_end == END_TICKS).then_some(command)
}

impl Control for DungeonControls {
    type World<'w> = Dungeon<'w>;

    const FLAT: bool = false;
    const BINDINGS: &'static [Binding] = &[
        Binding::new("arrows", "step and turn").hinted("move"),
        Binding::new("space", "attack (or click)").hinted("attack"),
        Binding::new("enter", "open the door ahead").hinted("open"),
        Binding::new("a d", "step sideways").hinted("strafe"),
        Binding::new("w s", "step forward and back"),
    ];

    fn input(&mut self, input: Input, hand: &mut Hand<'_, Dungeon<'_>>) {
        let Some(press) = press_for(input) else { return };
        self.taken_over = true;
        let command = match hand.world().status() {
            Status::Playing => Some(Command::Press(press)),
            _ => play_again(hand.world()).filter(|_| press == Press::Open),
        };
        hand.issue(command);
    }

    fn before_tick(&mut self, hand: &mut Hand<'_, Dungeon<'_>>) {
        if hand.shared.options.autopilot && !self.taken_over {
            let command = match hand.world().status() {
                Status::Playing => self.autopilot.choose(hand.world()).map(Command::Press),
                _ => play_again(hand.world()),
            };
            hand.issue(command);
        }
    }

    fn hud(&self, world: &Dungeon<'_>, shared: &SharedControls, hud: &mut dyn Hud) {
        let Some((body, _, fighter)) = world.hero() else { return };
        let hearts = |fighter: &Fighter| fighter.health.0.div_ceil(1000);
        hud.gauge("health", hearts(&fighter), FULL_HEALTH.0 / 1000, Rgb::hex(0xe0_3840));
        let Fighter { damage, attack_speed, .. } = fighter;
        hud.reading("", format_args!("{} {damage}x{attack_speed}", world.weapon()));
        hud.reading("floor", format_args!("{}/{}", world.floor() + 1, world.floors()));
        hud.reading("", format_args!("{}", body.facing.name()));
        if shared.view.mode == MAP_MODE {
            legend::entries().for_each(|(color, label)| hud.legend(color, format_args!("{label}")));
        }
        let tally = Tally(world);
        match world.status() {
            Status::Won => hud.banner(
                format_args!("Victory"),
                format_args!("You have escaped.\n{tally}\nEnter plays again"),
            ),
            Status::Dead => hud.banner(
                format_args!("You died"),
                format_args!("{tally}\nEnter tries this floor again"),
            ),
            Status::Playing if !world.player.has_acted && fighter.health == FULL_HEALTH => {
                let title = Some(world.title()).filter(|title| !title.is_empty());
                return hud.banner(
                    format_args!("{}", title.unwrap_or("The dungeon")),
                    format_args!(
                        "Find the green light of each floor's exit.\nAn arrow or Enter starts"
                    ),
                );
            }
            Status::Playing => {}
        }
        world.log.recent(MESSAGE_TICKS).for_each(|line| hud.message(format_args!("{line}")));
    }
}

/// How a game went.
struct Tally<'t, 'w>(&'t Dungeon<'w>);

impl Display for Tally<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (floor, slain) = (self.0.floor() + 1, self.0.player.slain);
        let seconds = self.0.player.ticks / TICKS_PER_SECOND;
        write!(f, "Floor {floor}, {slain} slain, {}:{:02}", seconds / 60, seconds % 60)
    }
}
