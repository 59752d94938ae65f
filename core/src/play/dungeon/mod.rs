//! The dungeon's keys, status line and screens. The screens follow from the world alone.

mod autopilot;
#[cfg(test)]
mod tests;

use core::fmt::{self, Display};

use self::autopilot::Autopilot;
use super::{Binding, Control, Hand, Hud, Input, Key, SharedControls, Touch};
use crate::dungeon::rules::FULL_HEALTH;
use crate::dungeon::{Command, Dungeon, END_TICKS, Fighter, Press, Status};
use crate::math::mix;
use crate::render::dungeon::legend::{self, MAP_MODE};
use crate::{Rgb, TICKS_PER_SECOND};

/// How long a message stays.
const MESSAGE_TICKS: u16 = 6 * TICKS_PER_SECOND as u16;

/// The seeds of new dungeons stay below this, so that they are easy to pass on.
const SEEDS: u32 = 1_000_000;

/// The keys of rules 2.
pub(super) const NEWER_BINDINGS: &[Binding] = &[
    Binding::new("r", "drink a potion (or tab)").hinted("drink"),
    Binding::new("f", "throw a knife").hinted("knife"),
    Binding::new("t", "throw a torch, to light oil").hinted("torch"),
];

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
        Key::Char('f') => Press::Throw,
        Key::Char('t') | Key::Backspace => Press::Torch,
        Key::Char('r') | Key::Tab => Press::Drink,
        _ => return None,
    })
}

/// What Enter does once the game has ended, and its last picture has come to rest.
fn play_again(world: &Dungeon<'_>) -> Option<Command<'static>> {
    let command = match (world.generated_from(), world.status()) {
        (Some(seed), _) => {
            // Not the next number, which after the dungeon of the day would be tomorrow's.
            let seed = Some(u64::from(mix(seed as u32 ^ world.player.ticks) % SEEDS));
            Command::Generate { floors: world.floors() as u16, seed }
        }
        (None, Status::Dead) => Command::Retry,
        _ => Command::Start,
    };
    (world.since_end == END_TICKS).then_some(command)
}

impl Control for DungeonControls {
    type World<'w> = Dungeon<'w>;

    const FLAT: bool = false;
    const BINDINGS: &'static [Binding] = &[
        Binding::new("arrows", "step and turn").hinted("move"),
        Binding::new("space", "attack (or click)").hinted("attack"),
        Binding::new("enter", "open a door, pull a lever").hinted("open"),
        Binding::new("a d", "step sideways").hinted("strafe"),
        Binding::new("w s", "step forward and back"),
    ];

    fn input(&mut self, input: Input, hand: &mut Hand<'_, Dungeon<'_>>) {
        let is_known = |press: &Press| !press.is_newer() || hand.world().has_newer_rules();
        let Some(press) = press_for(input).filter(is_known) else { return };
        self.taken_over = true;
        let command = match hand.world().status() {
            Status::Playing => Some(Command::Press(press)),
            _ if input == Input::Key(Key::Backspace) => {
                play_again(hand.world()).map(|_| Command::Start)
            }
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
        if world.has_newer_rules() {
            show_pack(world, hud);
        }
        hud.reading("", format_args!("{} {damage}x{attack_speed}", world.weapon()));
        hud.reading("floor", format_args!("{}/{}", world.floor() + 1, world.floors()));
        hud.reading("", format_args!("{}", body.facing.name()));
        if shared.view.mode == MAP_MODE {
            legend::entries(world.has_newer_rules())
                .for_each(|(color, label)| hud.legend(color, format_args!("{label}")));
        }
        let tally = Tally(world);
        let has_one_life = world.generated_from().is_some();
        match world.status() {
            status @ (Status::Won | Status::Dead) if has_one_life => hud.banner(
                format_args!("{}", if status == Status::Won { "Victory" } else { "You died" }),
                format_args!(
                    "{}\n{tally}\nEnter: a new dungeon\nBackspace: this one again",
                    world.title()
                ),
            ),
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
                let life = if has_one_life { " You have one life." } else { "" };
                return hud.banner(
                    format_args!("{}", title.unwrap_or("The dungeon")),
                    format_args!(
                        "Find the green light of each floor's exit.{life}\nAn arrow or Enter starts"
                    ),
                );
            }
            Status::Playing => {}
        }
        world.log.recent(MESSAGE_TICKS).for_each(|line| hud.message(format_args!("{line}")));
    }
}

/// What the player carries, and the health of a boss that is after them.
fn show_pack(world: &Dungeon<'_>, hud: &mut dyn Hud) {
    if let Some((boss, _)) = world.bosses().find(|boss| boss.1)
        && let Some(fighter) = world.get::<Fighter>(boss)
    {
        let [health, full] =
            [fighter.health, world.full_health(boss)].map(|it| it.0.div_ceil(1000));
        hud.gauge("boss", health, full, Rgb::hex(0xc0_60f0));
    }
    let pack = world.pack();
    let counts = [
        ("potions", pack.potions().count() as u32),
        ("knives", pack.knives()),
        ("torches", pack.torches()),
    ];
    for (things, count) in counts.into_iter().filter(|carried| carried.1 > 0) {
        hud.reading(things, format_args!("{count}"));
    }
    pack.keys().for_each(|color| hud.reading("", format_args!("{color} key")));
}

/// How a game went.
struct Tally<'t, 'w>(&'t Dungeon<'w>);

impl Display for Tally<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (floor, slain) = (self.0.floor() + 1, self.0.player.slain);
        let seconds = self.0.player.ticks / TICKS_PER_SECOND;
        let (floors, minutes, seconds) = (self.0.floors(), seconds / 60, seconds % 60);
        write!(f, "Depth {floor} of {floors}, time {minutes}:{seconds:02}, {slain} slain")
    }
}
