//! The dungeon and path finding, through the binary.

mod bot;
mod files;
mod fittings;
mod paths;

/// What a run wrote to the standard output and the standard error, if it ends with `status`.
#[track_caller]
fn outputs(folder: &siltbox_tests::Folder, arguments: &str, status: i32) -> [String; 2] {
    let run = folder.siltbox(arguments).assert().code(status);
    [&run.get_output().stdout, &run.get_output().stderr]
        .map(|bytes| String::from_utf8_lossy(bytes).into())
}
