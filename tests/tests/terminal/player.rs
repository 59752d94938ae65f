//! Someone at a terminal: types, clicks, and waits until the screen shows something.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use siltbox_tests::{Folder, binary};

/// How long anything may take on a crowded machine.
const PATIENCE: Duration = Duration::from_secs(30);
const STATUS_QUERY: &[u8] = b"\x1b[5n";

pub struct Player {
    child: Box<dyn Child + Send + Sync>,
    line: Option<Line>,
    emulator: vt100::Parser,
    /// All that the program has written.
    pub output: Vec<u8>,
    /// How late status queries are answered, if at all.
    pub reply_delay: Option<Duration>,
    /// When each query that is not answered yet came.
    queries: Vec<Instant>,
}

/// The terminal's end of the line.
struct Line {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    packets: Receiver<Vec<u8>>,
}

impl Player {
    /// Runs `siltbox` at 80x24, and waits for its first frame. Words with `=` that come before the
    /// arguments set the environment.
    pub fn start(folder: &Folder, words: &str) -> Self {
        let mut player = Self::spawn(folder, &binary("siltbox"), words, (80, 24));
        player.see("? help");
        player
    }

    /// Runs an interactive shell that has `siltbox` on its path.
    pub fn shell(folder: &Folder) -> Self {
        let path = format!("PATH={}:/usr/bin:/bin", binary("siltbox").parent().unwrap().display());
        let mut player =
            Self::spawn(folder, "/bin/sh".as_ref(), &format!("PS1=ready: {path} -i"), (80, 24));
        player.see("ready:");
        player
    }

    pub fn spawn(folder: &Folder, program: &Path, words: &str, (cols, rows): (u16, u16)) -> Self {
        let mut command = CommandBuilder::new(program);
        command.env_clear();
        command.cwd(folder.path(""));
        command.env("HOME", folder.path(""));
        command.env("XDG_STATE_HOME", folder.path("state"));
        for word in
            ["TERM=xterm-256color", "LANG=C.UTF-8"].into_iter().chain(words.split_whitespace())
        {
            match word.split_once('=') {
                Some((name, value)) => command.env(name, value),
                None => command.arg(word),
            }
        }
        let pair =
            native_pty_system().openpty(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, keys) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        // With no room in the channel, a player who does not look stops the output.
        let (sender, packets) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let side = |cells: u16, usual: u16| cells.try_into().or(usual.try_into()).unwrap();
        Self {
            child,
            line: Some(Line { master: pair.master, keys, packets }),
            emulator: vt100::Parser::new(side(rows, 24), side(cols, 80), 0),
            output: Vec::new(),
            reply_delay: Some(Duration::ZERO),
            queries: Vec::new(),
        }
    }

    fn line(&mut self) -> &mut Line {
        self.line.as_mut().expect("the line is up")
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().contains(text)
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.line().keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the left button at one cell and lets go at another, both counted from 0.
    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        let report =
            |code, (x, y): (u16, u16), end| format!("\x1b[<{code};{};{}{end}", x + 1, y + 1);
        self.press(&[report(0, from, 'M'), report(32, to, 'M'), report(0, to, 'm')].concat())
    }

    /// Clicks on a text, the lowest on the screen if there are several.
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.see(text);
        let rows = (0..).zip(self.screen().rows(0, u16::MAX));
        let place =
            |(y, row): (u16, String)| Some((row[..row.find(text)?].chars().count() as u16, y));
        let place = rows.filter_map(place).last().expect("it is on one row");
        self.drag(place, place)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.line().master.resize(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        if let (Ok(rows), Ok(cols)) = (rows.try_into(), cols.try_into()) {
            self.emulator.screen_mut().set_size(rows, cols);
        }
        self
    }

    /// Takes what has come, and answers the queries that are due.
    fn look(&mut self) {
        let Some(line) = &mut self.line else { return thread::sleep(Duration::from_millis(2)) };
        if let Ok(packet) = line.packets.recv_timeout(Duration::from_millis(2)) {
            let unread = self.output.len().saturating_sub(STATUS_QUERY.len() - 1);
            self.emulator.process(&packet);
            self.output.extend(packet);
            let queries = self.output[unread..].windows(STATUS_QUERY.len());
            self.queries
                .extend(queries.filter(|&bytes| bytes == STATUS_QUERY).map(|_| Instant::now()));
        }
        let Some(delay) = self.reply_delay else { return };
        for _ in self.queries.extract_if(.., |asked| asked.elapsed() >= delay) {
            // The program may have ended.
            let _ = line.keys.write_all(b"\x1b[0n");
        }
    }

    /// Waits until something holds between two frames.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while self.is_mid_frame() || !holds(self) {
            assert!(start.elapsed() < PATIENCE, "never {what}:\n{}", self.screen().contents());
            self.look();
        }
        self
    }

    fn is_mid_frame(&self) -> bool {
        let mark = self.output.windows(8).rev().find(|bytes| bytes.starts_with(b"\x1b[?2026"));
        self.line.is_some() && mark.is_some_and(|mark| mark.ends_with(b"h"))
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(&format!("saw {text:?}"), |player| player.shows(text))
    }

    #[track_caller]
    pub fn see_no(&mut self, text: &str) -> &mut Self {
        self.until(&format!("lost {text:?}"), |player| !player.shows(text))
    }

    pub fn watch(&mut self, millis: u64) -> &mut Self {
        let start = Instant::now();
        self.until("waited", |_| start.elapsed() >= Duration::from_millis(millis))
    }

    /// Returns once all that was typed has been acted on, by opening and closing the help.
    #[track_caller]
    pub fn catch_up(&mut self) -> &mut Self {
        self.press("?").see("Help").press("?").see_no("Help")
    }

    pub fn pid(&self) -> Pid {
        self.child.process_id().and_then(|id| Pid::from_raw(id.cast_signed())).expect("it runs")
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    /// Closes the terminal's end, as a dropped connection does.
    pub fn hang_up(&mut self) -> &mut Self {
        // The reading thread lets go of its copy after the next output, which Ctrl-L makes.
        self.press("\x0c").line = None;
        self
    }

    /// Whether the terminal edits and echoes lines, as a shell expects.
    pub fn is_cooked(&mut self) -> bool {
        let modes = self.line().master.get_termios().expect("a pty has modes").local_flags.bits();
        let cooked = rustix::termios::LocalModes::ICANON | rustix::termios::LocalModes::ECHO;
        modes & cooked.bits() == cooked.bits()
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        self.until("left the other screen", |player| !player.screen().alternate_screen());
        let screen = self.screen();
        assert!(!screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.until("had line editing", Self::is_cooked);
    }

    /// Waits for the end, and returns the exit status.
    #[track_caller]
    pub fn end(&mut self) -> u32 {
        self.until("ended", |player| player.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().exit_code()
    }

    /// Waits for the end without taking any output.
    #[track_caller]
    pub fn end_unseen(&mut self) -> u32 {
        let line = self.line.take();
        let status = self.end();
        self.line = line;
        status
    }

    #[track_caller]
    pub fn quit(&mut self) {
        assert_eq!(self.press("\x03").end(), 0, "{}", self.screen().contents());
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

/// Verifies a recording, and returns the state at its end.
#[track_caller]
pub fn outcome(folder: &Folder, recording: &str) -> serde_json::Value {
    folder.siltbox(&format!("verify {recording}")).assert().success();
    folder.dump(&folder.read(recording))
}

/// An empty sand world of the size that 80x24 shows, as `blank.silt`. It has no gravity, so what
/// is painted stays where it is.
pub fn blank() -> Folder {
    let folder = Folder::default();
    folder.write("blank.silt", "siltbox 1\nscene sand\nsize 80 40\ngravity 0 0\n");
    folder
}

/// The cells of an element in a dump, by column and row.
pub fn cells(dump: &serde_json::Value, element: &str) -> Vec<(usize, usize)> {
    let rows = dump["cells"].as_array().expect("it is sand").iter().enumerate();
    let cells = rows
        .flat_map(|(y, row)| row.as_array().unwrap().iter().enumerate().map(move |cell| (y, cell)));
    cells.filter(|(_, (_, name))| *name == element).map(|(y, (x, _))| (x, y)).collect()
}
