//! Diagnostics exactly as they are shown. Each `.kdl` file in `tests/snapshots` is added to the small quest, and the
//! `.txt` file beside it is the report, followed by the fixes. `WICKMOOR_REWRITE=1` writes those afresh.

use crate::support::{MINE, SVG, assert_file_holds, in_repository, read_text, report};
use std::path::PathBuf;
use wickmoor_quest::{Diagnostic, Fix, Report};

fn inputs() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(in_repository("crates/quest/tests/snapshots")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let inputs: Vec<PathBuf> = paths.filter(|path| path.extension().unwrap() == "kdl").collect();
    assert_ne!(inputs.len(), 0);
    inputs
}

fn check(text: &str) -> Report {
    report(&[(MINE, text), ("art/tree.svg", SVG)])
}

fn diagnostics(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.errors.iter().chain(&report.warnings)
}

fn apply(fix: &Fix, text: &str) -> String {
    let mut fixed = text.to_owned();
    fixed.replace_range(fix.bytes.clone(), &fix.replacement);
    fixed
}

#[test]
fn each_report_is_as_its_snapshot() {
    for input in inputs() {
        let text = read_text(&input);
        let report = check(&text);
        let mut snapshot = report.to_string();
        for diagnostic in diagnostics(&report) {
            let Some(fix) = &diagnostic.fix else { continue };
            let line = diagnostic.location.line;
            let fixed = apply(fix, &text);
            snapshot +=
                &format!("fix, line {line}: {} => {}\n", fix.label, fixed.lines().nth(line - 1).unwrap().trim());
        }
        assert_file_holds(&input.with_extension("txt"), &snapshot);
    }
}

#[test]
fn each_fix_removes_its_diagnostic_and_leaves_its_line_clean() {
    let mut fix_count = 0;
    for input in inputs() {
        let text = read_text(&input);
        for diagnostic in diagnostics(&check(&text)) {
            let Some(fix) = &diagnostic.fix else { continue };
            let after = check(&apply(fix, &text));
            let left = diagnostics(&after).find(|other| other.location.line == diagnostic.location.line);
            assert_eq!(left, None, "after fixing:\n{diagnostic}");
            fix_count += 1;
        }
    }
    assert!(fix_count >= 20, "only {fix_count} fixes were tried");
}
