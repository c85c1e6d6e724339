//! What `test` prints, in words and as JSON.

use super::paragraphs::{joined, listed, numbered};
use crate::answer::{Answer, printable};
use serde_json::{Value, json};
use wickmoor_playtest::{TestFailure, TestResult};

const NO_TESTS: &str = "This quest has no tests. To begin, add this line to any of its .kdl files:

    test \"It can be won\" { can-reach; }";

/// A test that has been run.
pub(super) struct FinishedTest<'a> {
    pub name: &'a str,
    pub result: TestResult,
    /// The command that shows the play which makes it fail, if that was recorded.
    pub watch_command: Option<String>,
}

pub(super) fn summarise(tests: &[FinishedTest]) -> Answer {
    let mut paragraphs = vec![tests.iter().map(row).collect()];
    let mut failed = Vec::new();
    let mut places = Vec::new();
    for test in tests {
        let Some(failure) = &test.result.failure else { continue };
        paragraphs.push(failure_in_words(test, failure));
        failed.push(failure_as_json(test.name, failure));
        places.push(place(failure));
    }
    let assumed = all_assumed(tests);
    paragraphs.push(listed("This was assumed:", &assumed));

    let passed = tests.len() - failed.len();
    let json = json!({ "passed": passed, "failed": failed, "assumed": assumed });
    if tests.is_empty() {
        return Answer::new(NO_TESTS.to_owned(), json);
    }
    let score = format!("{passed} of {} passed.", tests.len());
    if places.is_empty() {
        paragraphs.push(vec![score]);
        return Answer::new(joined(&paragraphs), json);
    }
    let complaint = printable(&format!("{score} See {}.", places.join(", ")));
    Answer { text: joined(&paragraphs) + "\n", json, complaint: Some(complaint) }
}

fn row(test: &FinishedTest) -> String {
    let verdict = test.result.failure.as_ref().map_or("passed", verdict);
    format!("{verdict:<12} {}", test.name)
}

fn verdict(failure: &TestFailure) -> &'static str {
    if failure.is_decided { "failed" } else { "not decided" }
}

fn place(failure: &TestFailure) -> String {
    format!("{}:{}", failure.location.file, failure.location.line)
}

fn failure_in_words(test: &FinishedTest, failure: &TestFailure) -> Vec<String> {
    let outcome = if failure.is_decided { "failed" } else { "was not decided" };
    let mut lines = vec![format!("{}: \"{}\" {outcome}.", place(failure), test.name), failure.reason.clone()];
    lines.extend(numbered(&failure.story));
    if let Some(command) = &test.watch_command {
        lines.push(format!("To watch this: {command}"));
    } else if failure.recording.is_some() {
        lines.push("To watch this, add --record DIR.".to_owned());
    }
    lines
}

fn failure_as_json(name: &str, failure: &TestFailure) -> Value {
    json!({
        "name": name,
        "place": place(failure),
        "verdict": verdict(failure),
        "reason": failure.reason,
        "story": failure.story,
    })
}

/// Each assumption once, in the order that they were made.
fn all_assumed(tests: &[FinishedTest]) -> Vec<String> {
    let mut assumed = Vec::new();
    for assumption in tests.iter().flat_map(|test| &test.result.assumed) {
        if !assumed.contains(assumption) {
            assumed.push(assumption.clone());
        }
    }
    assumed
}
