//! The program has no known panic to provoke, so this test runs itself in a pty and panics there.

use std::io::Read;
use std::{env, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::layout::Size;

use crate::terminal::{Colors, Console, Limits, Settings, Style, Tty};

const INSIDE: &str = "SILTBOX_TEST_INSIDE_A_PTY";

#[test]
fn a_panic_restores_the_terminal_and_is_told_afterwards() {
    if env::var_os(INSIDE).is_some() {
        let style = Style { colors: Colors::Indexed, unicode: true };
        let limits = Limits { fps: 60, kbps: None };
        let (tty, inbox) = Tty::connect().unwrap();
        let _console = Console::open(
            Settings {
                style,
                colors_are_guessed: false,
                limits,
                largest: Size::MAX,
                suspends: false,
            },
            tty,
            inbox,
        );
        panic!("on purpose");
    }
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]);
    command.env(INSIDE, "1");
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let modes = pty.master.get_termios();
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = String::new();
    pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();

    assert!(!child.wait().unwrap().success());
    let places = ["\x1b[?1049h", "\x1b[?1049l", "on purpose"].map(|text| output.find(text));
    assert!(places[0].is_some() && places.is_sorted(), "{output:?}");
    assert_eq!(pty.master.get_termios(), modes);
}
