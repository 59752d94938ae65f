//! The verdicts for people, as JSON and as JUnit XML.

use std::io::{self, Write};

use serde_json::json;

use super::trial::{Status, Verdict};
use crate::messages::{print, printable, tell, warn};
use crate::scenes::dump::hex;
use crate::script::{CUT_OFF, Fault};

fn count(verdicts: &[Verdict], status: Status) -> usize {
    verdicts.iter().filter(|verdict| verdict.status == status).count()
}

fn name(verdict: &Verdict) -> String {
    printable(&verdict.path.display().to_string())
}

/// Explains a file that did not pass, after a line for every file if they are `listed`.
pub fn announce(verdict: &Verdict, listed: bool) {
    let name = name(verdict);
    let line = match (verdict.status, verdict.updated) {
        (Status::Passed, 0) => format!("ok       {name}"),
        (Status::Passed, hashes) => format!("updated  {name} (hashes: {hashes})"),
        (Status::Failed, _) => format!("FAILED   {name}"),
        (Status::Error, _) => format!("ERROR    {name}"),
    };
    // If nothing can be printed, printing the total says so.
    let _ = listed.then(|| print(line));
    verdict.warnings.iter().for_each(warn);
    match (&verdict.fault, verdict.outcome) {
        (Some(fault), _) => tell(fault),
        (None, Some(outcome)) if outcome.cut_off => {
            warn(Fault::new(&verdict.path, CUT_OFF));
        }
        (None, _) => {}
    }
    if let Some(folder) = verdict.evidence.as_ref().filter(|_| listed) {
        let _ = print(format!("evidence {}", printable(&folder.to_string_lossy())));
    }
}

/// Prints a verdict's faults as workflow commands of GitHub Actions.
pub fn annotate(verdict: &Verdict) {
    let escape = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let warnings = verdict.warnings.iter().map(|fault| ("warning", fault));
    for (level, fault) in warnings.chain(verdict.fault.iter().map(|fault| ("error", fault))) {
        // GitHub looks the name up in the repository, as git spells it.
        let file = fault.path.strip_prefix(".").unwrap_or(&fault.path).to_string_lossy();
        let file = escape(&printable(&file).replace(std::path::MAIN_SEPARATOR, "/"));
        let file = file.replace(':', "%3A").replace(',', "%2C");
        let line = fault.line.map(|line| format!(",line={line}")).unwrap_or_default();
        let _ = print(format!("::{level} file={file}{line}::{}", escape(&fault.summary())));
    }
}

pub fn total(verdicts: &[Verdict]) -> String {
    let [passed, failed, unreadable] =
        [Status::Passed, Status::Failed, Status::Error].map(|status| count(verdicts, status));
    format!("{passed} passed, {failed} failed, {unreadable} unreadable")
}

pub fn json(verdicts: &[Verdict]) -> String {
    let file = |verdict: &Verdict| {
        let (fault, outcome) = (verdict.fault.as_ref(), verdict.outcome);
        json!({
            "path": verdict.path.to_string_lossy(),
            "passed": verdict.status == Status::Passed,
            "status": (["passed", "failed", "error"][verdict.status as usize]),
            "message": fault.map(|fault| &fault.message),
            "line": fault.and_then(|fault| fault.line),
            "tick": outcome.map(|outcome| outcome.ticks).or(fault.and_then(|fault| fault.failed_at)),
            "hash": outcome.map(|outcome| hex(outcome.hash)),
            "checks": outcome.map(|outcome| outcome.checks),
            "updated": verdict.updated,
            "evidence": verdict.evidence.as_ref().map(|folder| folder.to_string_lossy()),
            "seconds": verdict.time.as_secs_f64(),
        })
    };
    json!({"files": verdicts.iter().map(file).collect::<Vec<_>>()}).to_string()
}

pub fn junit(out: &mut dyn Write, verdicts: &[Verdict]) -> io::Result<()> {
    let seconds: f64 = verdicts.iter().map(|verdict| verdict.time.as_secs_f64()).sum();
    let totals = format!(
        r#"name="siltbox" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
        verdicts.len(),
        count(verdicts, Status::Failed),
        count(verdicts, Status::Error),
        // The sum of nothing is minus zero.
        seconds.abs(),
    );
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {totals}>\n  <testsuite {totals}>")?;
    for verdict in verdicts {
        let (name, seconds) = (escape(&name(verdict)), verdict.time.as_secs_f64());
        let line = verdict.fault.as_ref().and_then(|fault| fault.line);
        let line = line.map(|line| format!(r#" line="{line}""#)).unwrap_or_default();
        let place = format!(r#"name="{name}" classname="siltbox" file="{name}"{line}"#);
        write!(out, r#"    <testcase {place} time="{seconds:.3}">"#)?;
        if let Some(fault) = &verdict.fault {
            let tag = if verdict.status == Status::Failed { "failure" } else { "error" };
            let (summary, text) = (escape(&fault.summary()), escape(&fault.to_string()));
            write!(out, r#"<{tag} message="{summary}">{text}</{tag}>"#)?;
        }
        writeln!(out, "</testcase>")?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

/// Text without control codes, as XML takes it in an attribute or an element.
fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "?");
    entities.into_iter().fold(text, |text, (sign, entity)| text.replace(sign, entity))
}
