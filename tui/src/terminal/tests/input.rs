//! Byte sequences as xterm's and kitty's documents give them.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::layout::Position;
use siltbox_core::play::{Key, Touch};

use crate::terminal::event::{Event, Press, Report};
use crate::terminal::input::Parser;

const ESCAPE: Report = plain(Key::Escape);

const fn plain(key: Key) -> Report {
    Report::Event(Event::Key(Press::Plain(key)))
}

fn known() -> Vec<(&'static [u8], Vec<Report>)> {
    let event = |event| vec![Report::Event(event)];
    let mouse = |touch, x, y| event(Event::Mouse(touch, Position::new(x, y)));
    let release = |symbol| Report::Event(Event::Release(Key::Char(symbol)));
    vec![
        (b"q", vec![plain(Key::Char('q'))]),
        ("é".as_bytes(), vec![plain(Key::Char('é'))]),
        (b"\x13", event(Event::Key(Press::Ctrl('s')))),
        (b"\x1b[A", vec![plain(Key::Up)]),
        (b"\x1bOD", vec![plain(Key::Left)]),
        (b"\x1b[1;5C", vec![plain(Key::Right)]),
        (b"\x1b[Z", vec![plain(Key::BackTab)]),
        (b"\x1b[6~", event(Event::Key(Press::PageDown))),
        (b"\x1bOq", vec![]),
        (b"\x1b[[A", vec![]),
        (b"\x1b[?62;22c", vec![]),
        (b"\x1b[?2026;2$y", vec![]),
        (b"\x1b[>83;40900;0c", vec![Report::Model(83)]),
        (b"\x1b[0n", vec![Report::Status]),
        (b"\x1b[1;4R", vec![Report::Column(4)]),
        (b"\x1b[O", event(Event::FocusLost)),
        (b"\x1b[<0;300;7M", mouse(Touch::Press, 299, 6)),
        (b"\x1b[<34;1;1M", mouse(Touch::Move, 0, 0)),
        (b"\x1b[<2;5;6m", mouse(Touch::Release, 4, 5)),
        (b"\x1b[<65;5;6M", event(Event::Wheel(-1))),
        (b"\x1b[M qc", mouse(Touch::Press, 80, 66)),
        (b"\x1b[M#qc", mouse(Touch::Release, 80, 66)),
        (b"\x1b[200~quit\r\x1b[Ac\x1b[201~", event(Event::Paste("quit".into()))),
        (b"\x1b[?7u", vec![Report::ReportsReleases]),
        (b"\x1b[?0u", vec![]),
        (b"\x1b[99;5u", event(Event::Key(Press::Ctrl('c')))),
        // Ctrl-C on a Cyrillic layout, Ctrl-S on a Greek one with Caps Lock, Ctrl-J on Dvorak.
        (b"\x1b[1089::99;5u", event(Event::Key(Press::Ctrl('c')))),
        (b"\x1b[963::115;69u", event(Event::Key(Press::Ctrl('s')))),
        (b"\x1b[106::99;5u", event(Event::Key(Press::Ctrl('j')))),
        // Without Ctrl it is text, which may be part of a file's name.
        (b"\x1b[1089::99;1:2u", vec![plain(Key::Char('\u{441}'))]),
        (b"\x1b[57399;129u", vec![plain(Key::Char('0'))]),
        (b"\x1b[57408;129u", vec![plain(Key::Char('9'))]),
        (b"\x1b[57400;129:3u", vec![release('1')]),
        (b"\x1b[57409u", vec![plain(Key::Char('.'))]),
        (b"\x1b[57410u", vec![plain(Key::Char('/'))]),
        (b"\x1b[57413u", vec![plain(Key::Char('+'))]),
        (b"\x1b[57414u", vec![plain(Key::Enter)]),
        (b"\x1b[57416u", vec![plain(Key::Char(','))]),
        (b"\x1b[57426u", vec![plain(Key::Backspace)]),
        (b"\x1b[47:63;2u", vec![plain(Key::Char('?'))]),
        (b"\x1b[119;1:2u", vec![plain(Key::Char('w'))]),
        (b"\x1b[119;1:3u", vec![release('w'), release('W')]),
        (b"\x1b[1;1:3A", event(Event::Release(Key::Up))),
        (b"\x1b[57441;2u", vec![]),
        (b"\x1b[57419u", vec![plain(Key::Up)]),
        (b"\x1bP>|quick 1.0\x07", vec![Report::Name("quick 1.0".into())]),
    ]
}

/// What is made of packets, each of which comes after so many milliseconds.
fn read<'p>(packets: impl IntoIterator<Item = (u64, &'p [u8])>) -> Vec<Report> {
    let (mut parser, mut now, mut reports) = (Parser::default(), Instant::now(), Vec::new());
    for (delay, packet) in packets {
        now += Duration::from_millis(delay);
        reports.extend(parser.expire(now).map(Report::Event));
        reports.extend(parser.feed(packet, now));
    }
    reports
}

#[test]
fn sequences_mean_what_their_documents_say() {
    for (bytes, reports) in known() {
        assert_eq!(read([(0, bytes)]), reports, "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_sequence_cut_anywhere_and_delayed_means_the_same_but_for_an_escape() {
    for (bytes, reports) in known() {
        let halves = (1..bytes.len()).map(|cut| vec![&bytes[..cut], &bytes[cut..]]);
        for packets in halves.chain([bytes.chunks(1).collect()]) {
            for delay in [1, 100, 2500] {
                let mut found = read(packets.iter().map(|&packet| (delay, packet)));
                found.retain(|report| delay == 1 || *report != ESCAPE);
                assert_eq!(found, reports, "{packets:?} after {delay} ms");
            }
        }
    }
}

#[test]
fn keys_typed_after_escape_still_count() {
    let [q, bracket] = ['q', '['].map(|symbol| plain(Key::Char(symbol)));
    assert_eq!(read([(0, &b"\x1bq"[..])]), [ESCAPE, q.clone()]);
    assert_eq!(read([(0, &b"\x1b"[..]), (200, b"q")]), [ESCAPE, q]);
    assert_eq!(read([(0, &b"\x1b"[..]), (5000, b"[")]), [ESCAPE, bracket]);
}

#[test]
fn replies_in_strings_are_not_keys() {
    assert_eq!(read([(0, &b"\x1b]11;rgb:c0/c0/c0\x07\x1bP1$r0 q\x1b\\"[..])]), []);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn ctrl_c_gets_through_after_any_bytes(
        noise in prop::collection::vec(prop::sample::select(&b"\x1b\x1b[[O]M<?;:0129~uqR\x07\xc3\xff"[..]), 0..40),
    ) {
        let reports = read([(0, &noise[..]), (1, b"\x03")]);
        prop_assert_eq!(reports.last(), Some(&Report::Event(Event::Key(Press::Ctrl('c')))));
    }
}
