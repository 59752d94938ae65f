//! What the end-to-end tests share: the built binaries, and folders to run them in.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use siltbox_core::{Executor, Machine};
use tempfile::TempDir;

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are in a workspace")
}

/// A binary of the workspace, built with the same profile as the test.
pub fn binary(name: &str) -> PathBuf {
    let test = env::current_exe().expect("the test knows its path");
    let folder = test.ancestors().nth(2).expect("tests are built in PROFILE/deps");
    let path = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is missing: run `cargo build --workspace`", path.display());
    path
}

/// The tuned kernels with this processor's vector unit.
pub fn one_thread() -> Machine<'static> {
    Machine::SERIAL.with_simd(fearless_simd::Level::new())
}

/// The threads of the pool that the caller is in.
pub struct Rayon;

impl Executor for Rayon {
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        rayon::join(a, b);
    }
}

/// An empty folder that is also the home of the programs run in it.
pub struct Folder(TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(TempDir::new().expect("there is a temporary folder"))
    }
}

impl Folder {
    /// The path of a file in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that it is in.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("it is writable");
        fs::write(path, contents).expect("it is writable");
        self
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `siltbox`, with arguments that are parted by spaces.
    pub fn siltbox(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary("siltbox"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_STATE_HOME", self.path("state"));
        command
    }

    /// Runs a script that must pass, and returns its `--dump`.
    pub fn dump(&self, script: &str) -> serde_json::Value {
        self.write("dumped.silt", script);
        self.siltbox("run dumped.silt --dump dump.json").assert().success();
        serde_json::from_str(&self.read("dump.json")).expect("a dump is JSON")
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;
