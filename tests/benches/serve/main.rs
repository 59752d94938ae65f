//! The server under load, with real SSH connections on loopback. The clients share its machine.
//!
//! Every player pours sand or water all the time, and the owner of each room clears it every four
//! seconds. Two more in the first room time how long one's stroke takes to reach the other's screen.
//! Memory and processor time are read from `/proc`, so they are left out elsewhere than on Linux.

mod client;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use client::{Client, Link};
use siltbox_tests::{Folder, binary};
use tokio::time::{Instant, sleep, sleep_until};

const SETTLING: Duration = Duration::from_secs(8);
const MEASURING: Duration = Duration::from_secs(10);
/// From one report of a moving mouse to the next.
const MOVE: Duration = Duration::from_millis(33);

const CLEARING: Duration = Duration::from_secs(4);

/// The time until the rooms are next cleared.
fn until_clearing(start: Instant) -> Duration {
    let left = (start + 10 * CLEARING - Instant::now()).as_millis() % CLEARING.as_millis();
    Duration::from_millis(left as u64)
}

struct Load {
    name: &'static str,
    rooms: usize,
    players: usize,
    size: (u16, u16),
    /// Of players in the first room, besides those.
    bad_links: &'static [Link],
}

const LOADS: [Load; 4] = [
    Load { name: "room", rooms: 1, players: 16, size: (80, 24), bad_links: &[] },
    Load { name: "large-room", rooms: 1, players: 16, size: (160, 48), bad_links: &[] },
    Load {
        name: "bad-links",
        rooms: 1,
        players: 16,
        size: (80, 24),
        bad_links: &[Link::Slow, Link::Stalled],
    },
    Load { name: "crowd", rooms: 10, players: 100, size: (80, 24), bad_links: &[] },
];

/// Pours below the top rows, which are the timers'. Returns the frames a second from `start` on.
async fn pour(mut client: Client, nth: usize, load: &Load, start: Instant) -> f64 {
    let (columns, rows) = (usize::from(load.size.0), usize::from(load.size.1));
    let at = |step: usize| {
        (
            ((7 * nth + step) % (2 * columns - 2)).abs_diff(columns - 1) as u16,
            (6 + nth % (rows / 4)) as u16,
        )
    };
    client.press(["1[[", "2[["][nth / load.rooms % 2]).await;
    client.mouse(0, at(0)).await;
    for step in 1.. {
        let now = Instant::now();
        if now >= start + MEASURING {
            break;
        }
        client.frames *= usize::from(now >= start);
        client.mouse(32, at(step)).await;
        if nth < load.rooms && until_clearing(start) < MOVE {
            client.press("c").await;
        }
        client.watch(now + MOVE, |_| false).await;
    }
    client.frames as f64 / MEASURING.as_secs_f64()
}

/// The times from a dab of wall, or its erasing, to the frame that shows it to another player.
async fn time_strokes(mut painter: Client, mut viewer: Client, start: Instant) -> Vec<Duration> {
    let (mut times, spot) = (Vec::new(), (20, 2));
    let color = |screen: &vt100::Screen| screen.cell(spot.1, spot.0 - 1).map(|cell| cell.bgcolor());
    while Instant::now() < start + MEASURING {
        let pause = Instant::now() + Duration::from_millis(60 + times.len() as u64 * 7 % 40);
        tokio::join!(painter.watch(pause, |_| false), viewer.watch(pause, |_| false));
        // A dab that is cleared before the next frame would never be seen.
        if !(MOVE * 5..CLEARING - MOVE * 5).contains(&until_clearing(start)) {
            continue;
        }
        let (before, sent) =
            (viewer.screen.as_ref().and_then(|it| color(it.screen())), Instant::now());
        let empty = viewer
            .screen
            .as_ref()
            .and_then(|it| it.screen().cell(spot.1, 2))
            .map(|cell| cell.bgcolor());
        painter.press(if before == empty { "#" } else { "e" }).await;
        painter.mouse(0, spot).await;
        painter.mouse(3, spot).await;
        viewer.watch(sent + Duration::from_secs(1), |screen| color(screen) != before).await;
        times.extend((sent >= start).then(|| sent.elapsed()));
    }
    times.sort();
    times
}

/// The ticks that a room has had, by its recording.
async fn ticks(port: u16, room: usize) -> (u64, Instant) {
    let fetching =
        Client::connect(port, "counter", &format!("get room{room}"), None, Link::Fast).await;
    let (asked, text) =
        (Instant::now(), String::from_utf8(fetching.output().await).expect("it is text"));
    (text.lines().filter_map(|line| line.strip_prefix("tick ")?.parse::<u64>().ok()).sum(), asked)
}

/// The megabytes that a process has in memory, and the seconds of processor time that it has had.
fn usage(process: u32) -> Option<(f64, f64)> {
    let read = |name: &str| fs::read_to_string(format!("/proc/{process}/{name}")).ok();
    let kilobytes: f64 =
        read("status")?.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    let hundredths: f64 =
        read("stat")?.split(' ').skip(13).take(2).flat_map(str::parse::<f64>).sum();
    Some((kilobytes / 1000.0, hundredths / 100.0))
}

async fn measure(load: &'static Load, port: u16, process: u32) {
    let join = async |nth: usize, link: Link| {
        let command = format!("join room{}", nth % load.rooms);
        Client::connect(port, &format!("p{nth}"), &command, Some(load.size), link).await
    };
    let (start, mut pourers) = (Instant::now() + SETTLING, Vec::new());
    for nth in 0..load.players {
        pourers.push(tokio::spawn(pour(join(nth, Link::Fast).await, nth, load, start)));
        // The first in a room owns it.
        sleep(Duration::from_millis(if nth < load.rooms { 100 } else { 0 })).await;
    }
    for &link in load.bad_links {
        let mut client = join(0, link).await;
        tokio::spawn(async move { client.watch(start + MEASURING, |_| false).await });
    }
    let (painter, mut viewer) = (join(0, Link::Fast).await, join(0, Link::Fast).await);
    let side = |cells: u16| cells.try_into().expect("a terminal has a size");
    viewer.screen = Some(vt100::Parser::new(side(load.size.1), side(load.size.0), 0));
    let strokes = tokio::spawn(time_strokes(painter, viewer, start));

    assert!(Instant::now() < start, "the players took too long to come in");
    sleep_until(start).await;
    let (before, (first, then)) = (usage(process), ticks(port, 0).await);
    sleep_until(start + MEASURING - MOVE * 10).await;
    let (after, (last, now)) = (usage(process), ticks(port, 0).await);
    let mut frames = Vec::new();
    for pourer in pourers {
        frames.push(pourer.await.expect("no player fails"));
    }
    frames.sort_by(f64::total_cmp);
    let (strokes, seconds) = (strokes.await.expect("no player fails"), (now - then).as_secs_f64());
    let stroke = |percent: usize| strokes[(strokes.len() - 1) * percent / 100].as_millis();
    print!(
        "{:11} {:4.1} ticks/s; frames/s {:4.1}, the slowest {:4.1}; a stroke takes {} ms, 95% within {}, the worst {}",
        load.name,
        (last - first) as f64 / seconds,
        frames[frames.len() / 2],
        frames[0],
        stroke(50),
        stroke(95),
        stroke(100),
    );
    if let (Some(before), Some(after)) = (before, after) {
        let each = after.0 / (load.players + load.bad_links.len() + 2) as f64;
        print!(
            "; {:.0} MB, {each:.1} each; {:.0}% of a core",
            after.0,
            100.0 * (after.1 - before.1) / seconds
        );
    }
    println!();
}

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    for load in LOADS.iter().filter(|load| names.is_empty() || names.contains(&load.name.into())) {
        let state = Folder::default();
        let mut server = Command::new(binary("siltbox"));
        server.args(["serve", "--listen", "127.0.0.1:0", "--state"]).arg(state.path(""));
        let mut server =
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("it starts");
        let mut lines = BufReader::new(server.stdout.take().expect("it is piped")).lines();
        let port = lines.next().and_then(|line| line.ok()?.rsplit(':').next()?.parse().ok());
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().expect("it starts");
        let measured =
            runtime.block_on(runtime.spawn(measure(load, port.expect("it listens"), server.id())));
        let _ = server.kill().and_then(|()| server.wait());
        measured.expect("the benchmark runs");
    }
}
