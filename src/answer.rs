//! What a command has to say, and printing it.

use crate::error::CommandError;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::ExitCode;
use wickmoor_quest::{Diagnostic, Location, Report};

/// The result of a command, both in words and as JSON.
pub(crate) struct Answer {
    pub text: String,
    pub json: Value,
    /// Words for standard error. The command has failed if there are any.
    pub complaint: Option<String>,
}

impl Answer {
    pub(crate) fn new(text: String, json: Value) -> Answer {
        Answer { text, json, complaint: None }
    }

    /// The answer of a command that could not be carried out.
    pub(crate) fn failure(complaint: String) -> Answer {
        Answer { text: String::new(), json: errors_as_json(&complaint), complaint: Some(complaint) }
    }

    /// Prints it, and gives the exit status. A closed pipe is the reader's choice, so failures to print are passed over.
    pub(crate) fn print(self, as_json: bool) -> ExitCode {
        let text = if as_json { self.json.to_string() } else { self.text };
        for line in text.lines() {
            if writeln!(io::stdout(), "{line}").is_err() {
                break;
            }
        }
        let Some(complaint) = self.complaint else { return ExitCode::SUCCESS };
        let _ = writeln!(io::stderr(), "{}", complaint.trim_end());
        ExitCode::FAILURE
    }
}

impl From<CommandError> for Answer {
    fn from(error: CommandError) -> Answer {
        let mut answer = Answer::failure(error.to_string());
        if let CommandError::Quest(report) = &error {
            answer.json = report_as_json(report);
        }
        answer
    }
}

/// The JSON of one error that has no place in a file.
pub(crate) fn errors_as_json(message: &str) -> Value {
    json!({ "errors": [{ "message": message.trim_end() }] })
}

/// The JSON of all that is wrong with a quest.
pub(crate) fn report_as_json(report: &Report) -> Value {
    let errors: Vec<Value> = report.errors.iter().map(diagnostic_as_json).collect();
    let warnings: Vec<Value> = report.warnings.iter().map(diagnostic_as_json).collect();
    json!({ "errors": errors, "warnings": warnings })
}

fn diagnostic_as_json(diagnostic: &Diagnostic) -> Value {
    let mut json = message_as_json(&diagnostic.location, &diagnostic.message);
    json["code"] = json!(diagnostic.code.as_str());
    if let Some(related) = &diagnostic.related {
        json["related"] = message_as_json(&related.location, &related.message);
    }
    if let Some(fix) = &diagnostic.fix {
        json["fix"] = json!({
            "label": fix.label,
            "start": fix.bytes.start,
            "end": fix.bytes.end,
            "replacement": fix.replacement,
        });
    }
    json
}

fn message_as_json(location: &Location, message: &str) -> Value {
    json!({ "file": location.file, "line": location.line, "column": location.column, "message": message })
}

/// Makes a stranger's text safe to print, since control characters could steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
