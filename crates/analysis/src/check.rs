//! All the diagnostics of a quest, and the line of its outline that each is about.

use crate::door_check::door_warnings;
use crate::map_hints::{MapHint, map_hints};
use crate::outline::{Address, Outlines};
use wickmoor_assets::check_assets;
use wickmoor_quest::{Checked, Diagnostic, Quest, Report, Severity, Source};
use wickmoor_translation::check_translations;

/// The outcome of checking a quest.
pub struct Analysis {
    /// The quest, if the rules can run it. That may be so despite errors, such as a floor with no exit yet.
    pub quest: Option<Quest>,
    /// Its errors and warnings.
    pub report: Report,
    /// The report's warnings about doors, with their scenes.
    door_warnings: Vec<MapHint>,
}

/// A diagnostic, with what an editor needs to show it in a form or on a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// What is wrong, and where in the text.
    pub diagnostic: Diagnostic,
    /// The line of the quest that it is in.
    pub address: Option<Address>,
    /// The name of the part whose value is at fault.
    pub part: Option<&'static str>,
    /// The scene whose map it is about, if it is a hint or about a door. Other diagnostics name the map's own file.
    pub scene: Option<String>,
}

/// Compiles a quest and, if it can run, decodes its pictures, sounds and font, reads its translations and tries its doors.
pub fn check(source: Source) -> Analysis {
    let Checked { quest, mut report } = Quest::draft(source);
    if let Some(quest) = &quest {
        check_assets(quest, &mut report);
        check_translations(quest, &mut report);
    }
    let door_warnings = quest.as_ref().map_or_else(Vec::new, door_warnings);
    for warning in &door_warnings {
        report.add(warning.diagnostic.clone());
    }
    Analysis { quest, report, door_warnings }
}

impl Analysis {
    /// Hints about the maps, for someone who is painting them. They are worked out at each call.
    pub fn map_hints(&self) -> Vec<MapHint> {
        self.quest.as_ref().map_or_else(Vec::new, map_hints)
    }

    /// Every diagnostic: errors, then warnings, then hints. `outlines` are those of the text that was checked.
    pub fn problems(&self, outlines: &Outlines) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut doors = self.door_warnings.iter().peekable();
        for diagnostic in self.report.errors.iter().chain(&self.report.warnings) {
            let scene = doors.next_if(|door| door.diagnostic == *diagnostic).map(|door| door.scene.clone());
            problems.push(Problem { scene, ..Problem::in_outline(diagnostic.clone(), outlines) });
        }
        for MapHint { scene, diagnostic } in self.map_hints() {
            problems.push(Problem { scene: Some(scene), ..Problem::from(diagnostic) });
        }
        problems
    }
}

/// A problem that is about no line of the outline.
impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Problem {
        Problem { diagnostic, address: None, part: None, scene: None }
    }
}

impl Problem {
    /// Whether it is an error, and not a warning or a hint.
    pub fn is_error(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }

    fn in_outline(diagnostic: Diagnostic, outlines: &Outlines) -> Problem {
        let byte = diagnostic.location.bytes.start;
        let item = outlines.file(&diagnostic.location.file).map(|file| file.innermost_at(byte));
        let Some(item) = item.filter(|item| item.word.is_some()) else {
            return Problem::from(diagnostic);
        };
        let value = item.values.iter().find(|value| value.span.contains(&byte));
        let part = value.and_then(|value| value.part).map(|part| part.name);
        Problem { diagnostic, address: Some(item.address.clone()), part, scene: None }
    }
}
