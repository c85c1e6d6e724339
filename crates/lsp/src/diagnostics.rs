//! The check's diagnostics, and the fixes that some of them have.

use crate::lines::Lines;
use crate::open_quest::OpenQuest;
use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionResponse, DiagnosticRelatedInformation, DiagnosticSeverity,
    PublishDiagnosticsParams, Range, WorkspaceEdit,
};
use std::collections::{BTreeMap, HashMap};
use wickmoor_quest::{Diagnostic, Severity};

/// What the client must be told after a check: the diagnostics of each file that has any, had any, or is open.
pub(crate) fn take_news(quest: &mut OpenQuest) -> Vec<PublishDiagnosticsParams> {
    let mut by_file: BTreeMap<&str, Vec<&Diagnostic>> = BTreeMap::new();
    for diagnostic in quest.report.errors.iter().chain(&quest.report.warnings) {
        by_file.entry(&diagnostic.location.file).or_default().push(diagnostic);
    }
    let files_with_diagnostics = by_file.keys().map(|&file| file.to_owned()).collect();
    for file in quest.files_with_diagnostics.iter().chain(quest.documents.keys()) {
        by_file.entry(file).or_default();
    }
    let mut news: Vec<PublishDiagnosticsParams> = Vec::new();
    for (file, found) in by_file {
        let Some(uri) = quest.uri(file) else { continue };
        let lines = quest.lines(file);
        let diagnostics = found.into_iter().map(|diagnostic| translate(quest, &lines, diagnostic));
        match news.iter_mut().find(|earlier| earlier.uri == uri) {
            Some(earlier) => earlier.diagnostics.extend(diagnostics),
            None => {
                let version = quest.documents.get(file).map(|document| document.version);
                news.push(PublishDiagnosticsParams { uri, version, diagnostics: diagnostics.collect() });
            }
        }
    }
    quest.files_with_diagnostics = files_with_diagnostics;
    quest.has_news = false;
    news
}

fn translate(quest: &OpenQuest, lines: &Lines, diagnostic: &Diagnostic) -> gen_lsp_types::Diagnostic {
    let related = diagnostic.related.as_ref().and_then(|related| {
        let location = quest.location(&related.location.file, &related.location.bytes)?;
        Some(vec![DiagnosticRelatedInformation { location, message: related.message.clone() }])
    });
    gen_lsp_types::Diagnostic {
        range: lines.range(&diagnostic.location.bytes),
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Hint => DiagnosticSeverity::Hint,
        }),
        code: Some(diagnostic.code.as_str().to_owned().into()),
        source: Some("wickmoor".to_owned()),
        message: diagnostic.message.clone().into(),
        related_information: related,
        ..Default::default()
    }
}

/// The fixes for the diagnostics on some lines of a file.
pub(crate) fn quick_fixes(quest: &mut OpenQuest, file: &str, range: Range) -> Vec<CodeActionResponse> {
    quest.finish_checking();
    let Some(document) = quest.documents.get(file) else { return Vec::new() };
    let lines = quest.lines(file);
    let mut actions = Vec::new();
    for diagnostic in quest.report.errors.iter().chain(&quest.report.warnings) {
        let Some(fix) = diagnostic.fix.as_ref().filter(|_| diagnostic.location.file == file) else { continue };
        let translated = translate(quest, &lines, diagnostic);
        if !(range.start.line..=range.end.line).contains(&translated.range.start.line) {
            continue;
        }
        let edit = quest.edit(file, lines.range(&fix.bytes), &fix.replacement);
        let changes = HashMap::from([(document.uri.clone(), vec![edit])]);
        actions.push(CodeActionResponse::CodeAction(CodeAction {
            title: fix.label.clone(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![translated]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
            ..Default::default()
        }));
    }
    actions
}
