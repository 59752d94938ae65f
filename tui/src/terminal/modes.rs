//! The control sequences that take a terminal over, question it, and give it back.
//!
//! They are those of xterm's `ctlseqs`, and of kitty's keyboard protocol. A terminal that lacks
//! one ignores it, or shows it on a screen that is cleared at once.

use super::PIXELS;

/// The other screen, no cursor, no wrapping.
const TAKE_SCREEN: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[m\x1b[2J";
/// GNU screen and mosh have no other screen, so the last frame is erased. That takes two steps,
/// since what is erased in one goes into screen's scrollback.
const RETURN_SCREEN: &str = "\x1b[m\x1b[2H\x1b[J\x1b[H\x1b[K\x1b[?7h\x1b[?25h\x1b[?1049l";

/// All mouse events in the SGR form; marked pastes; focus events; key releases by the kitty
/// protocol.
const START_REPORTS: &str =
    "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?1004h\x1b[<u\x1b[>7u";
const STOP_REPORTS: &str =
    "\x1b[<u\x1b[?1004l\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

/// Between these a terminal shows nothing of a frame until it has all of it (mode 2026).
pub const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
pub const END_UPDATE: &[u8] = b"\x1b[?2026l";

pub const STATUS_QUERY: &str = "\x1b[5n";

/// The cursor's column after the [`questions`], if the terminal repeats characters.
pub const REPEATED_COLUMN: u32 = 4;

/// Takes a terminal over. Reports and answers are asked for only if its bytes are `parsed`: a
/// Windows console hands on a sequence that it does not know as if its characters were typed.
pub fn enter(parsed: bool, unicode: bool) -> String {
    if parsed {
        [TAKE_SCREEN, START_REPORTS, &questions(unicode)].concat()
    } else {
        TAKE_SCREEN.into()
    }
}

/// Undoes [`enter`].
pub fn leave(parsed: bool) -> String {
    [if parsed { STOP_REPORTS } else { "" }, RETURN_SCREEN].concat()
}

/// Asks whether the terminal reports releases, for its name (XTVERSION) and its model (DA2), and
/// whether it repeats characters.
fn questions(unicode: bool) -> String {
    // Some terminals repeat only ASCII, so the probe uses what pictures use.
    let symbol = if unicode { PIXELS } else { " " };
    format!("\x1b[?u\x1b[>0q\x1b[>c\x1b[H{symbol}\x1b[2b\x1b[6n\x1b[2J")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_whose_bytes_are_not_parsed_is_asked_to_send_nothing() {
        let sent = enter(false, true) + &leave(false);
        for sequence in sent.split("\x1b[").skip(1) {
            let sets_output =
                ["?1049", "?25", "?7"].contains(&sequence.trim_end_matches(['h', 'l']));
            let draws = sequence.ends_with(['m', 'H', 'J', 'K']);
            assert!(sets_output || draws, "{sequence:?}");
        }
        assert!(enter(true, true).contains("\x1b[>7u") && leave(true).contains("\x1b[<u"));
    }
}
