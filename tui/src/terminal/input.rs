//! Reads a terminal's bytes as keys, mouse events and replies.
//!
//! However a sequence is cut into packets, no part of it is ever taken for a letter. At worst its
//! first byte also counts as the Escape key, which only ever cancels. crossterm's reader makes no
//! such promise, and keeps replies to itself.

use std::mem;
use std::time::{Duration, Instant};

use ratatui::layout::Position;
use siltbox_core::play::{Key, Touch};

use super::event::{Event, Press, Report};

/// An ESC that stays alone for this long is the key.
const ESCAPE_DELAY: Duration = Duration::from_millis(60);
/// After such a silence, a byte that comes alone was typed, even if a sequence is unfinished.
const STALE: Duration = Duration::from_secs(3);
/// The most bytes kept of a sequence or a paste.
const LONGEST: usize = 1024;
const ESC: u8 = 0x1b;
const BEL: u8 = 7;
const CTRL_C: u8 = 3;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// After ESC, which may have been reported as the key already.
    Escape { reported: bool },
    /// After `ESC [` or `ESC O`, which is the byte.
    Sequence(u8),
    /// After `ESC [ M`: three raw bytes from a terminal without SGR mouse reports.
    OldMouse,
    /// In a string that ends with BEL or `ESC \`.
    String,
    /// In a paste, after so many bytes of its end mark.
    Paste(usize),
}

#[derive(Default)]
pub struct Parser {
    state: State,
    pending: Vec<u8>,
    last_byte: Option<Instant>,
    /// Whether a status has come, and with it the replies to all the first questions.
    answered: bool,
    reports: Vec<Report>,
}

impl Parser {
    /// What a packet completes.
    pub fn feed(&mut self, packet: &[u8], now: Instant) -> Vec<Report> {
        let stale = self.last_byte.replace(now).is_some_and(|last| now - last > STALE);
        let typed =
            packet.len() == 1 && stale && (self.pending.is_empty() || self.state == State::String);
        if packet == [CTRL_C] || typed {
            self.enter(State::Ground);
        }
        packet.iter().for_each(|&byte| self.advance(byte));
        mem::take(&mut self.reports)
    }

    /// When [`expire`](Self::expire) will have something to say.
    pub fn deadline(&self) -> Option<Instant> {
        (self.state == State::Escape { reported: false }).then_some(self.last_byte? + ESCAPE_DELAY)
    }

    /// The Escape key, once nothing has followed it in time.
    pub fn expire(&mut self, now: Instant) -> Option<Event> {
        self.deadline().filter(|&deadline| now >= deadline)?;
        self.state = State::Escape { reported: true };
        Some(Event::Key(Press::Plain(Key::Escape)))
    }

    fn enter(&mut self, state: State) -> Vec<u8> {
        self.state = state;
        mem::take(&mut self.pending)
    }

    fn keep(&mut self, byte: u8) {
        if self.pending.len() < LONGEST {
            self.pending.push(byte);
        }
    }

    fn emit(&mut self, event: Event) {
        self.reports.push(Report::Event(event));
    }

    fn advance(&mut self, byte: u8) {
        match (self.state, byte) {
            (State::Paste(matched), _) => self.paste(matched, byte),
            (State::Escape { .. }, b'[' | b'O') => self.state = State::Sequence(byte),
            (State::Escape { reported: false }, b']' | b'P' | b'_') => self.state = State::String,
            (State::Escape { reported: true }, b'P') if !self.answered => {
                self.state = State::String;
            }
            (State::Escape { reported: false }, b'\\') => self.state = State::Ground,
            (State::String, BEL | ESC) => {
                let next =
                    if byte == ESC { State::Escape { reported: false } } else { State::Ground };
                if let Some(name) = self.enter(next).strip_prefix(b">|") {
                    self.reports.push(Report::Name(String::from_utf8_lossy(name).into()));
                }
            }
            (State::Escape { reported }, _) => {
                if !reported {
                    self.emit(Event::Key(Press::Plain(Key::Escape)));
                }
                self.state = State::Ground;
                self.advance(byte);
            }
            (_, ESC) => drop(self.enter(State::Escape { reported: false })),
            (State::Ground, _) => self.character(byte),
            (State::String, _) => self.keep(byte),
            (State::OldMouse, _) => {
                self.keep(byte.saturating_sub(b' '));
                if let [button, x, y] = self.pending[..] {
                    self.enter(State::Ground);
                    self.mouse([button, x, y].map(u32::from), button & 0x63 == 3);
                }
            }
            // The Linux console's function keys are `ESC [ [ A` and so on.
            (State::Sequence(b'['), b'[') if self.pending.is_empty() => self.keep(byte),
            (State::Sequence(b'['), b'M') if self.pending.is_empty() => {
                self.state = State::OldMouse;
            }
            (State::Sequence(_), 0x20..=0x3f) => self.keep(byte),
            (State::Sequence(_), _) => {
                let parameters = self.enter(State::Ground);
                self.sequence(&String::from_utf8_lossy(&parameters), byte);
            }
        }
    }

    fn character(&mut self, byte: u8) {
        if byte & 0xc0 != 0x80 {
            self.pending.clear();
        }
        self.keep(byte);
        let Ok(text) = str::from_utf8(&self.pending) else { return };
        let press = text.chars().next().and_then(press_of);
        self.pending.clear();
        self.reports.extend(press.map(|press| Report::Event(Event::Key(press))));
    }

    fn paste(&mut self, matched: usize, byte: u8) {
        self.keep(byte);
        let matched =
            if byte == PASTE_END[matched] { matched + 1 } else { usize::from(byte == ESC) };
        self.state = State::Paste(matched);
        if matched == PASTE_END.len() {
            let bytes = self.enter(State::Ground);
            let text = String::from_utf8_lossy(&bytes);
            self.emit(Event::Paste(text.chars().take_while(|c| !c.is_control()).collect()));
        }
    }

    fn sequence(&mut self, parameters: &str, name: u8) {
        let numbers = parameters.trim_start_matches(['<', '>', '?']);
        let number = |field: usize, part: usize| {
            numbers.split(';').nth(field)?.split(':').nth(part)?.parse::<u32>().ok()
        };
        let first = number(0, 0).unwrap_or(0);
        let press = match (parameters.chars().next(), name) {
            (Some('<'), b'M' | b'm') => {
                return self.mouse([0, 1, 2].map(|at| number(at, 0).unwrap_or(0)), name == b'm');
            }
            (Some('?'), b'u') if first & 2 != 0 => {
                return self.reports.push(Report::ReportsReleases);
            }
            (Some('>'), b'c') => return self.reports.push(Report::Model(first)),
            (Some('<'..='?' | '['), _) => return,
            (_, b'n') => {
                self.answered = true;
                return self.reports.push(Report::Status);
            }
            (_, b'R') => return self.reports.extend(number(1, 0).map(Report::Column)),
            (_, b'O') => return self.emit(Event::FocusLost),
            (_, b'~') if first == 200 => return self.state = State::Paste(0),
            (_, b'u') => return self.kitty_key(number),
            (_, b'A') => Press::Plain(Key::Up),
            (_, b'B') => Press::Plain(Key::Down),
            (_, b'C') => Press::Plain(Key::Right),
            (_, b'D') => Press::Plain(Key::Left),
            (_, b'Z') => Press::Plain(Key::BackTab),
            (_, b'H') => Press::Home,
            (_, b'F') => Press::End,
            (_, b'~') => match first {
                1 | 7 => Press::Home,
                3 => Press::Plain(Key::Backspace),
                4 | 8 => Press::End,
                5 => Press::PageUp,
                6 => Press::PageDown,
                _ => return,
            },
            _ => return,
        };
        self.key(press, number(1, 1));
    }

    /// `CSI code:shifted:base-layout ; modifiers:kind u`, of the kitty keyboard protocol.
    fn kitty_key(&mut self, number: impl Fn(usize, usize) -> Option<u32>) {
        const NAMED_KEYS: std::ops::RangeInclusive<u32> = 57344..=63743;
        let modifiers = number(1, 0).unwrap_or(1).saturating_sub(1);
        let (shift, ctrl, other) = (modifiers & 1 != 0, modifiers & 4 != 0, modifiers & 0x3a != 0);
        let (code, kind) = (number(0, 0), number(1, 1));
        if let Some(press) = code.and_then(keypad) {
            return self.key(press, kind);
        }
        let Some(plain) = code.filter(|code| !NAMED_KEYS.contains(code)).and_then(char::from_u32)
        else {
            return;
        };
        let shifted = number(0, 1).and_then(char::from_u32).unwrap_or(plain.to_ascii_uppercase());
        if kind == Some(RELEASED) {
            // Shift may have come up first, so the key is released under both its names.
            let names = [Some(plain), Some(shifted).filter(|&shifted| shifted != plain)];
            return names
                .into_iter()
                .flatten()
                .filter_map(press_of)
                .for_each(|p| self.key(p, kind));
        }
        // Where a layout has no Latin letter, a shortcut goes by the key's place on a US keyboard.
        let by_place = number(0, 2).and_then(char::from_u32).filter(|_| !plain.is_ascii());
        let press = match plain {
            _ if other => None,
            _ if ctrl => Some(Press::Ctrl(by_place.unwrap_or(plain))),
            '\t' if shift => Some(Press::Plain(Key::BackTab)),
            _ => press_of(if shift { shifted } else { plain }),
        };
        press.into_iter().for_each(|press| self.key(press, kind));
    }

    fn key(&mut self, press: Press, kind: Option<u32>) {
        match (press, kind) {
            (Press::Plain(key), Some(RELEASED)) => self.emit(Event::Release(key)),
            (_, Some(RELEASED)) => {}
            _ => self.emit(Event::Key(press)),
        }
    }

    fn mouse(&mut self, [code, x, y]: [u32; 3], released: bool) {
        let cell = |count: u32| u16::try_from(count.saturating_sub(1)).unwrap_or(u16::MAX);
        // Shift, Alt and Ctrl are bits 2 to 4.
        let touch = match code & !0x1c {
            64 => return self.emit(Event::Wheel(1)),
            65 => return self.emit(Event::Wheel(-1)),
            0..=3 if released => Touch::Release,
            0 => Touch::Press,
            2 => Touch::PressOther,
            32..=35 => Touch::Move,
            _ => return,
        };
        self.emit(Event::Mouse(touch, Position::new(cell(x), cell(y))));
    }
}

/// The kitty protocol's number for a key that comes up.
const RELEASED: u32 = 3;

/// The keys of the keypad, which the kitty protocol gives numbers of their own.
fn keypad(code: u32) -> Option<Press> {
    Some(match code {
        57399..=57416 => return press_of(b"0123456789./*-+\r=,"[code as usize - 57399].into()),
        57417 => Press::Plain(Key::Left),
        57418 => Press::Plain(Key::Right),
        57419 => Press::Plain(Key::Up),
        57420 => Press::Plain(Key::Down),
        57421 => Press::PageUp,
        57422 => Press::PageDown,
        57423 => Press::Home,
        57424 => Press::End,
        57426 => Press::Plain(Key::Backspace),
        _ => return None,
    })
}

fn press_of(symbol: char) -> Option<Press> {
    Some(match symbol {
        '\r' | '\n' => Press::Plain(Key::Enter),
        '\t' => Press::Plain(Key::Tab),
        '\x08' | '\x7f' => Press::Plain(Key::Backspace),
        '\x1b' => Press::Plain(Key::Escape),
        '\x01'..='\x1a' => Press::Ctrl(char::from(symbol as u8 - 1 + b'a')),
        _ if symbol.is_control() => return None,
        _ => Press::char(symbol),
    })
}
