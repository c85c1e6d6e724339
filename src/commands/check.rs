//! `check`.

use crate::answer::{Answer, report_as_json};
use crate::quests;
use std::path::Path;

pub(super) fn check(quest: Option<&Path>) -> Answer {
    let report = match quests::read(quest) {
        Ok(source) => wickmoor_analysis::check(source).report,
        Err(report) => report,
    };
    let errors = counted(report.errors.len(), "error");
    let warnings = counted(report.warnings.len(), "warning");
    let text = format!("{report}{errors}, {warnings}");
    let json = report_as_json(&report);
    if report.errors.is_empty() {
        Answer::new(format!("{text}\nTo learn whether it can be won, or has a dead end, run `wickmoor prove`."), json)
    } else {
        Answer { text: String::new(), json, complaint: Some(text) }
    }
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}
