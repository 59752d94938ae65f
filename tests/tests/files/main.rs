//! Scripts, recordings, snapshots and pictures, through the binary and through the library.

mod diff;
mod docs;
mod edits;
mod events;
mod evidence;
mod export;
mod formats;
mod frozen;
mod images;
mod library;
mod overlap;
mod packs;
mod pictures;
mod reading;
mod replays;
mod robustness;
mod run;
mod snapshots;
mod typing;
mod usage;
mod verify;

use serde_json::Value;
use siltbox_tests::Folder;

/// Water falls onto a floor of steel, and none is lost.
const POUR: &str = "siltbox 1
scene sand
size 64 48
seed 7
rect steel 0 40 64 8
rect water 10 0 20 10 temp 80.5
tick 130
expect count water 200
";

/// What a run of the binary came to.
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Holds it to an exit status, and to words on standard error.
    #[track_caller]
    fn says(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        words.iter().for_each(|word| assert!(self.err.contains(word), "{word}: {}", self.err));
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

fn siltbox(folder: &Folder, arguments: &str) -> Ran {
    let output = folder.siltbox(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { status: output.status.code().expect("no signal ends it"), out, err }
}

/// The last hash of a run that must pass.
#[track_caller]
fn hash(folder: &Folder, arguments: &str) -> String {
    let ran = siltbox(folder, &format!("run --json {arguments}")).says(0, &[]);
    ran.json()["hash"].as_str().unwrap().into()
}

/// A folder with `pour.silt`.
fn with_pour() -> Folder {
    let folder = Folder::default();
    folder.write("pour.silt", POUR);
    folder
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
