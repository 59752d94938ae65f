//! `siltbox serve`, visited with OpenSSH's client. Without that client these tests pass unseen, so
//! that Rust alone is enough to run the others; the CI installs it, and says that it must be there.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};
use siltbox_tests::{Folder, binary};

use crate::player::{Player, cells, outcome};

struct Server {
    process: Child,
    port: u16,
    /// What it has printed after its first line.
    greeting: String,
}

/// A folder with a key for each of three people, if there is a client.
fn with_keys() -> Option<Folder> {
    let folder = Folder::default();
    for name in ["ann", "bob", "eve"] {
        let mut keygen = Command::new("ssh-keygen");
        let made =
            keygen.args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(folder.path(name)).status();
        if made.is_err() && env::var_os("SILTBOX_NEEDS_SSH").is_none() {
            eprintln!("skipped: OpenSSH's client is not installed");
            return None;
        }
        assert!(made.unwrap().success());
    }
    Some(folder)
}

impl Server {
    fn start(folder: &Folder, flags: &str) -> Self {
        let log = fs::File::options().create(true).append(true).open(folder.path("log")).unwrap();
        let mut command = Command::new(binary("siltbox"));
        command
            .args(format!("serve --listen 127.0.0.1:0 --state state {flags}").split_whitespace());
        let mut process = command
            .current_dir(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port =
            lines.next().unwrap().strip_prefix("listening on 127.0.0.1:").unwrap().parse().unwrap();
        Self { process, port, greeting: lines.take(4).collect() }
    }

    /// `who` is a name, or `name:key` for someone with another's key or with `none`.
    fn arguments(&self, who: &str, command: &str) -> String {
        let (name, key) = who.split_once(':').unwrap_or((who, who));
        format!("-F config -p {} -i {key} {name}@127.0.0.1 {command}", self.port)
    }

    fn visit(&self, folder: &Folder, who: &str, command: &str) -> Player {
        configure(folder);
        Player::spawn(
            folder,
            "ssh".as_ref(),
            &format!("PATH=/usr/bin:/bin -t {}", self.arguments(who, command)),
            (80, 24),
        )
    }

    fn ask(&self, folder: &Folder, who: &str, command: &str) -> Output {
        configure(folder);
        let mut ssh = Command::new("ssh");
        ssh.args(self.arguments(who, command).split_whitespace())
            .current_dir(folder.path(""))
            .output()
            .unwrap()
    }

    /// The state at the end of a room's recording, which is fetched and verified.
    fn fetch(&self, folder: &Folder, room: &str) -> serde_json::Value {
        let fetched = self.ask(folder, "ann", &format!("get {room}"));
        assert!(fetched.status.success() && fetched.stdout.ends_with(b"\nend\n"), "{fetched:?}");
        outcome(folder.write("room.silt", fetched.stdout), "room.silt")
    }
}

fn configure(folder: &Folder) {
    folder.write("config", "IdentitiesOnly yes\nIdentityAgent none\nStrictHostKeyChecking no\nUserKnownHostsFile /dev/null\nLogLevel ERROR\n");
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[track_caller]
fn assert_refused(output: &Output, sentence: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && output.stdout.is_empty() && said.contains(sentence),
        "{output:?}"
    );
}

/// Waits until a cell of the picture is not like the empty one at the start of its row.
#[track_caller]
fn see_paint(player: &mut Player, (x, y): (u16, u16)) {
    player.until("saw paint", |it| {
        let color = |x| it.screen().cell(y, x).map(vt100::Cell::bgcolor);
        color(x) != color(0)
    });
}

#[test]
fn two_players_draw_one_is_cut_off_the_server_is_killed_and_the_recording_has_both_strokes() {
    let Some(folder) = with_keys() else { return };
    let server = Server::start(&folder, "");
    let mut ann = server.visit(&folder, "ann", "join pit");
    ann.see("pit  ann*");
    let mut bob = server.visit(&folder, "bob", "");
    bob.see("1: ann").press("\r").see("ann*  bob");
    ann.see("bob came in").press("#").drag((10, 3), (30, 3)).catch_up();
    bob.press("/cooler\r").drag((50, 9), (70, 9)).press("Thi \u{9b}there\r");
    see_paint(&mut bob, (20, 3));
    see_paint(&mut ann, (60, 9));
    ann.see("bob: hi").see("●");

    bob.signal(Signal::KILL);
    ann.see("bob lost the link");
    let mut bob = server.visit(&folder, "bob", "");
    bob.see("ann*  bob").watch(1000);
    let greeting = server.greeting.clone();
    drop(server);

    let server = Server::start(&folder, "");
    assert_eq!(greeting.split("rooms").next(), server.greeting.split("rooms").next());
    assert!(greeting.contains("SHA256:") && greeting.contains("ssh -p "));
    assert_eq!(
        fs::metadata(folder.path("state/host_key")).unwrap().permissions().mode() & 0o777,
        0o600
    );
    let mut ann = server.visit(&folder, "ann", "");
    ann.see("pit  ann*").press("/heater\r").drag((10, 14), (30, 14)).catch_up();
    let state = server.fetch(&folder, "pit");
    assert!(["wall", "cooler", "heater"].iter().all(|element| cells(&state, element).len() > 80));
    assert!(
        folder.read("room.silt").contains("\nline wall ")
            && folder.read("room.silt").contains("\nline cooler ")
    );
    let picture =
        image::load_from_memory(&server.ask(&folder, "bob", "picture pit").stdout).unwrap();
    assert_eq!((picture.width(), picture.height()), (320, 152));

    // Who leaves by a key is not led back, and a room that is empty has no ticks.
    ann.press("q").see_no("pit  ann*");
    assert_eq!(ann.end(), 0);
    let asleep = server.fetch(&folder, "pit");
    server.visit(&folder, "ann", "").see("asleep").watch(500).quit();
    assert_eq!(server.fetch(&folder, "pit"), asleep);
}

#[test]
fn what_affects_everyone_is_for_the_owner_s_key_until_it_is_shared() {
    let Some(folder) = with_keys() else { return };
    let server = Server::start(&folder, "");
    let mut ann = server.visit(&folder, "ann", "join pit");
    ann.see("ann*").press("#").drag((10, 3), (30, 3)).catch_up();
    let mut eve = server.visit(&folder, "ann:eve", "join pit");
    eve.see("ann*  ann2 ").press("cngp,uT/out ann\r").see("for the room's owner").catch_up();
    assert!(cells(&server.fetch(&folder, "pit"), "wall").len() > 80 && !eve.shows("paused"));
    assert!(!folder.read("room.silt").contains("gravity"));

    ann.press("T/element goo snad\r").see("snad").press("T/element goo liquid\r");
    eve.see("ann defined").press("/goo\r").drag((50, 5), (50, 5)).catch_up();
    assert!(!cells(&server.fetch(&folder, "pit"), "goo").is_empty());
    ann.press("u");
    eve.see("ann undid");
    assert!(cells(&server.fetch(&folder, "pit"), "goo").is_empty());

    ann.press("T/out ann2\r");
    eve.see("ann has sent you out of pit").press("\r").see("The owner of that room");
    let mut bob = server.visit(&folder, "bob:none", "join pit");
    bob.see("ann*  bob ");
    ann.press("T/share bob\r");
    bob.see("bob*").press("c");
    ann.see("bob cleared the world");
    assert!(cells(&server.fetch(&folder, "pit"), "wall").is_empty());
}

#[test]
fn the_lobby_makes_a_dungeon_that_others_watch_and_lets_anyone_play_alone() {
    let Some(folder) = with_keys() else { return };
    let mut server = Server::start(&folder, "");
    let mut ann = server.visit(&folder, "ann", "");
    ann.see("Welcome, ann")
        .press("n../x\r")
        .see("letters, digits")
        .press("\x15crypt\t\t\t\r")
        .see("crypt  ann*");
    let mut bob = server.visit(&folder, "bob", "join crypt");
    bob.see("you are watching ann").press("wwww").catch_up();
    let commands = || {
        server.fetch(&folder, "crypt");
        folder
            .read("room.silt")
            .lines()
            .filter(|it| !it.starts_with("tick") && !it.starts_with("expect"))
            .count()
    };
    let before = commands();
    bob.press("wwww").catch_up().watch(300);
    assert_eq!(commands(), before);
    ann.press("w").catch_up().watch(300);
    assert!(commands() > before);

    bob.press("m")
        .see("Welcome")
        .press("a")
        .see("m lobby")
        .press("1")
        .see("m menu")
        .press("\x13")
        .see("saving is off");
    bob.press("m").see("m lobby").press("m").see("Welcome");
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    for player in [&mut ann, &mut bob] {
        player.see("The server is stopping").assert_restored();
    }
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn only_listed_keys_come_in_and_only_to_play_and_fetch() {
    let Some(folder) = with_keys() else { return };
    folder.write(
        "keys",
        format!(
            "\u{feff}# friends\r\n\r\nrestrict {}",
            folder.read("ann.pub").replace('\n', "\r\n")
        ),
    );
    let server = Server::start(&folder, "--authorized-keys keys");
    for stranger in ["ann:eve", "ann:none"] {
        assert_refused(&server.ask(&folder, stranger, "get pit"), "Permission denied");
    }
    for (command, sentence) in [
        ("get pit", "no room called pit"),
        ("get ../host_key", "letters, digits"),
        ("join pit", "ssh -t"),
        ("ls", "usage: "),
        ("get", "usage: "),
        ("-s sftp", "subsystem request failed"),
        (&format!("-W 127.0.0.1:{}", server.port), "open failed"),
        ("-o ExitOnForwardFailure=yes -N -R 0:127.0.0.1:1", "forwarding failed"),
    ] {
        assert_refused(
            &server.ask(&folder, "ann", &format!("-o LogLevel=INFO {command}")),
            sentence,
        );
    }
    folder.write("keys", folder.read("eve.pub"));
    assert_refused(&server.ask(&folder, "eve", "get pit"), "no room");
    assert_refused(&server.ask(&folder, "ann", "get pit"), "Permission denied");
    assert!(folder.read("log").contains("refused ann, whose key SHA256:"));

    folder.write("from", format!("\nfrom=\"10.0.0.1\" {}", folder.read("ann.pub")));
    for (flags, cause) in [
        ("--listen 0.0.0.0:0", "--authorized-keys FILE, or let anyone in with --public"),
        ("--authorized-keys ann", "ann:1: this is a private key"),
        ("--authorized-keys from", "from:2: siltbox cannot keep to the option"),
        ("--state state", "another server is using"),
    ] {
        let mut refused = folder.siltbox(&format!("serve {flags}"));
        assert_refused(&refused.timeout(Duration::from_secs(20)).output().unwrap(), cause);
    }
}

#[test]
fn past_a_limit_the_visitor_gets_a_sentence_and_the_others_play_on() {
    let Some(folder) = with_keys() else { return };
    let server = Server::start(&folder, "--max-connections 2 --max-rooms 1");
    let mut ann = server.visit(&folder, "ann", "join pit");
    ann.see("ann*");
    let mut bob = server.visit(&folder, "bob", "");
    bob.see("Welcome")
        .press("nother\r")
        .see("keeps 1 rooms")
        .press("\x1b")
        .see_no("keeps")
        .press("\x1b[D\x1b[C");
    assert_refused(&server.ask(&folder, "eve", "get pit"), "This server is full");
    bob.press(&format!("\x1b[200~{}", "x".repeat(300_000))).see("32 KB a second");
    ann.catch_up();
    drop(server);

    let server = Server::start(&folder, "--max-per-address 1 --idle 2 --login-time 3");
    let mut silent = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    assert_refused(&server.ask(&folder, "eve", "get pit"), "from one address");
    silent.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    silent.read_to_end(&mut Vec::new()).unwrap();
    server.visit(&folder, "bob", "").see("nobody was playing").assert_restored();
}

#[test]
fn the_table_of_the_best_outlasts_the_server_and_others_can_watch_its_entries() {
    let Some(folder) = with_keys() else { return };
    let server = Server::start(&folder, "");
    let mut ann = server.visit(&folder, "ann", "");
    ann.see("challenges").press("c").see("0 of 18 solved").press("\r");
    crate::challenges::fill_the_cup(&mut ann);
    ann.press("m").see("1 of 18 solved");
    drop(server);
    assert_eq!(fs::metadata(folder.path("state")).unwrap().permissions().mode() & 0o777, 0o700);

    let server = Server::start(&folder, "");
    let mut bob = server.visit(&folder, "bob", "");
    bob.see("challenges").press("c").see("0 of 18 solved").see("1 ann").press("1").see("Solved");
}
