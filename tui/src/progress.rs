//! Progress bars for long work: on a terminal, and never in a pipe or over live play.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

static HIDDEN: AtomicBool = AtomicBool::new(false);

/// Keeps new bars off the screen, while something else owns it.
pub fn hide(hidden: bool) {
    HIDDEN.store(hidden, Ordering::Relaxed);
}

/// A bar for `total` units of some work. It goes away when it is dropped.
pub fn bar(work: &str, total: u64) -> ProgressBar {
    if HIDDEN.load(Ordering::Relaxed) {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {eta:>4}");
    ProgressBar::new(total)
        .with_style(style.expect("the template is well formed").progress_chars("=> "))
        .with_message(work.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
