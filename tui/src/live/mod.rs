//! Play in a terminal: one loop, which shows the menu, the challenges, a server's lobby, or a seat in a room.
//!
//! Nothing here knows a scene. Input goes to the core's controls, and what they describe is laid
//! out. The loop sleeps whenever neither the clock nor the link has work for it.

mod challenges;
mod clock;
mod gallery;
mod history;
mod host;
mod house;
mod hud;
mod layout;
mod lobby;
mod menu;
mod options;
mod pack;
mod parked;
mod picture;
mod place;
mod recent;
mod room;
mod seat;
mod ui;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use siltbox_core::SceneKind;

pub use self::host::{Host, Visit};
pub use self::house::House;
use self::lobby::Lobby;
use self::menu::Menu;
use self::options::Opening;
pub use self::options::{Command, Options};
pub use self::room::Visitor;
use self::seat::Seat;
use crate::session::Session;
use crate::terminal::{Console, Event, Tty};
use crate::{commands, messages, progress};

/// What has the screen.
trait Foreground {
    /// Lets time pass.
    fn advance(&mut self, now: Instant);

    /// When time next has to pass, if ever.
    fn next_advance(&self, now: Instant) -> Option<Instant>;

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow;

    /// Takes what other threads have finished.
    fn collect(&mut self, _host: &mut Host) -> Flow {
        Flow::Stay
    }

    /// Shows a message from a game that is parked.
    fn tell(&mut self, notice: String);

    /// Whether it looks different than when it was last drawn.
    fn has_changed(&self) -> bool;

    fn draw(&mut self, buffer: &mut Buffer);

    /// Hears that the terminal tells when keys come up.
    fn expect_releases(&mut self) {}

    /// Hears that colour has come or gone. Without it, scenes are painted in another way.
    fn set_mono(&mut self, _mono: bool) {}

    fn close(self: Box<Self>, _host: &mut Host) {}
}

/// What follows an event.
enum Flow {
    Stay,
    Menu,
    Challenges,
    Play(Box<Session>),
    /// Back to a game that was parked.
    Return(Box<Seat>),
    /// To a seat in a server's room.
    Join(Box<Seat>),
    /// Or without a server to the menu, with what the player is to be told in a lobby.
    Lobby(Option<String>),
    Quit,
}

/// The longest that a flood of input keeps the clock and the screen waiting.
const INPUT_SLICE: Duration = Duration::from_millis(10);
/// A rough picture is made exact once it has stood for this long. In one that moves on, nobody
/// would see the difference.
const STILLNESS: Duration = Duration::from_millis(100);
/// The longest sleep, when there is nothing at all to do.
const NAP: Duration = Duration::from_secs(1);

/// Runs a command in the terminal. With no command, opens the menu.
pub fn run(command: Option<Command>, options: Options) -> miette::Result<ExitCode> {
    if let Some(Command::Challenge { challenge, list, json, judge, options: own }) = &command {
        match (judge, challenge) {
            _ if *list => return commands::challenge::list(*json),
            (Some(file), Some(name)) => {
                return commands::challenge::judge(
                    name,
                    file,
                    own.threads.count.or(options.threads.count),
                    *json,
                );
            }
            _ => {}
        }
    }
    let (opening, options) = options::resolve(command, options)?;
    let mut host = Host::new(options)?;
    let original = match &opening {
        Opening::Challenge(name) => name.as_deref().map(crate::challenges::find).transpose()?,
        _ => None,
    };
    host.screen = host.terminal.fit(Tty::require()?);
    let first = if let Opening::Challenge(_) = opening { Flow::Challenges } else { Flow::Menu };
    // This may be slow or fail, so it happens while the terminal is still the shell's.
    let session = match opening {
        Opening::Menu => None,
        Opening::Challenge(_) => original.map(|it| host.contest(it)).transpose()?,
        Opening::Scene(scene, contents) => Some(host.start(scene, contents)?),
        Opening::Replay(file) => Some(Session::replay(&file, &host.config())?),
        Opening::File(file, scene) => Some(Session::open(&file, scene, &host.config())?),
    };
    let (tty, inbox) = Tty::connect()?;
    let mut console = Console::open(host.terminal, tty, inbox)?;
    progress::hide(true);
    messages::hold(true);
    play(session.map_or(first, |session| Flow::Play(session.into())), &mut console, &mut host);
    let saving = host.parked.end_all();
    drop(console);
    messages::hold(false);
    for file in saving {
        messages::tell(format_args!("still saving {}", file.display()));
        // If this fails, the save only cannot be interrupted.
        #[cfg(unix)]
        let _ = crate::files::remove_drafts_on(&[signal_hook::consts::SIGINT]);
    }
    let farewell = host.parked.finish();
    host.farewells.iter().chain(&farewell.lines).for_each(messages::tell);
    Ok(if farewell.failed { ExitCode::from(2) } else { ExitCode::SUCCESS })
}

/// Plays on a server, in the room of this name, or where the link dropped, or else from the lobby.
/// The console is opened only for someone who gets in. Returns what they should be told at the end.
pub fn visit(
    mut host: Host,
    room: Option<&str>,
    open: impl FnOnce(&Host) -> miette::Result<Console>,
) -> miette::Result<Vec<String>> {
    let left = || host.visit.as_ref().and_then(|visit| visit.house.left_by(&visit.visitor));
    let flow = match room {
        Some(name) => Flow::Join(Seat::join(host.room(name, SceneKind::Sand)?, &host)?.into()),
        None => match left().map(|entry| Seat::join(entry, &host)) {
            Some(Ok(seat)) => Flow::Join(seat.into()),
            _ => Flow::Lobby(None),
        },
    };
    play(flow, &mut open(&host)?, &mut host);
    Ok(host.farewells)
}

/// Goes from one foreground to the next, until the player quits.
fn play(mut flow: Flow, console: &mut Console, host: &mut Host) {
    while !matches!(flow, Flow::Quit) {
        host.parked.tend(Instant::now());
        let mut foreground: Box<dyn Foreground> = match (flow, &host.visit) {
            (Flow::Lobby(notice), Some(Visit { house, visitor, .. })) => {
                Box::new(Lobby::new(Arc::clone(house), visitor.name.clone(), notice))
            }
            (Flow::Menu | Flow::Lobby(_), _) => Box::new(Menu::new(host)),
            (Flow::Challenges, _) => Box::new(challenges::List::new(host)),
            (Flow::Play(session), _) => Box::new(Seat::alone(*session, host)),
            (Flow::Return(mut seat), _) => {
                seat.wake(host);
                seat
            }
            (Flow::Join(seat), _) => seat,
            (Flow::Stay | Flow::Quit, _) => break,
        };
        flow = show(&mut *foreground, console, host);
        foreground.close(host);
    }
}

/// Shows the menu or a game until the player leaves it.
fn show(foreground: &mut dyn Foreground, console: &mut Console, host: &mut Host) -> Flow {
    let (mut last_input, mut last_change) = (Instant::now(), Instant::now());
    loop {
        let now = Instant::now();
        let (chores, notices) = (host.parked.tend(now), host.parked.notices());
        if !notices.is_empty() {
            foreground.tell(notices.join("; "));
        }
        let next_frame = |foreground: &dyn Foreground, console: &mut Console, last_change| {
            let polish = console.is_rough().then_some(last_change + STILLNESS);
            let wanted: Instant = if foreground.has_changed() { now } else { polish? };
            Some(wanted.max(console.next_frame(now)))
        };
        if next_frame(foreground, console, last_change).is_some_and(|due| due <= now) {
            last_change = if foreground.has_changed() { now } else { last_change };
            console.draw(|frame| foreground.draw(frame.buffer_mut()));
        }
        let frame = next_frame(foreground, console, last_change);
        let idle = host.patience().map(|patience| last_input + patience);
        if idle.is_some_and(|idle| now >= idle) {
            host.farewells.push("siltbox ended because nobody was playing.".into());
            return Flow::Quit;
        }
        let deadlines = [frame, idle, chores, foreground.next_advance(now)].into_iter().flatten();
        let mut next = console.wait(deadlines.fold(now + NAP, Instant::min));
        // Ticks that are owed come first, so that input lands on the tick at which it came.
        foreground.advance(Instant::now());
        match foreground.collect(host) {
            Flow::Stay => {}
            flow => return if next == Some(Event::Quit) { Flow::Quit } else { flow },
        }
        if console.reports_releases() {
            foreground.expect_releases();
        }
        let start = Instant::now();
        while let Some(event) = next.take().or_else(|| console.wait(start)) {
            if event == Event::Resize {
                host.screen = console.size();
            }
            match event {
                Event::Quit => return Flow::Quit,
                Event::Resize if host.follow(console.colors()) => {
                    foreground.set_mono(host.is_mono());
                }
                Event::Resize | Event::FocusLost => {}
                _ => last_input = start,
            }
            match foreground.handle(event, host) {
                Flow::Stay if start.elapsed() < INPUT_SLICE => {}
                Flow::Stay => break,
                flow => return flow,
            }
        }
    }
}
