//! Dialogue trees, laid flat.

use super::Compiler;
use crate::line::Line;
use crate::tables::*;

/// A name and a portrait.
type Speaker<'a> = (&'a str, Option<SpriteId>);

impl Compiler<'_> {
    pub(super) fn dialogue(&mut self, line: &Line) -> Dialogue {
        let mut beats = Vec::new();
        let speaker = (line.text("speaker"), self.maybe_id(line, "portrait"));
        self.beats(&line.lines, speaker, &mut beats);
        Dialogue(beats)
    }

    fn beats(&mut self, lines: &[Line], speaker: Speaker, beats: &mut Vec<Beat>) {
        for run in lines.chunk_by(|before, line| line.name() == "else" && matches!(before.name(), "if" | "else")) {
            let line = &run[0];
            match line.name() {
                "if" => self.branches(run, speaker, beats),
                "else" => self.faults.error(line.span, "`else` must come straight after an `if`, on a line of its own"),
                "say" => self.say(line, speaker, beats),
                "back" => beats.push(Beat::Back),
                _ => beats.push(Beat::Do(self.action(line))),
            }
        }
    }

    fn branches(&mut self, run: &[Line], speaker: Speaker, beats: &mut Vec<Beat>) {
        let mut exits = Vec::new();
        for line in run {
            let condition = self.condition(line, if line.name() == "if" { "condition" } else { "if" });
            let test = gap(beats);
            self.beats(&line.lines, speaker, beats);
            exits.push(gap(beats));
            skip_unless(beats, test, condition);
        }
        join(beats, exits);
    }

    fn say(&mut self, line: &Line, speaker: Speaker, beats: &mut Vec<Beat>) {
        let (test, said) = (gap(beats), gap(beats));
        let mut choices = Vec::new();
        let mut exits = Vec::new();
        for choice in &line.lines {
            let [text, detail] = ["text", "detail"].map(|part| self.wording(choice, part));
            let (needs, leads_to) = (self.condition(choice, "needs"), beats.len());
            choices.push(self.guarded(choice, Choice { text, detail, needs, leads_to }));
            self.beats(&choice.lines, speaker, beats);
            beats.extend(choice.switch("again").then_some(Beat::Again(said, leads_to)));
            exits.push(gap(beats));
        }
        join(beats, exits);
        let (name, portrait) = line.maybe_text("speaker").map_or(speaker, |other| (other, None));
        let (speaker, portrait) = (name.to_owned(), self.maybe_id(line, "portrait").or(portrait));
        beats[said] = Beat::Say { speaker, portrait, text: self.wording(line, "text"), choices, then: beats.len() };
        skip_unless(beats, test, self.condition(line, "if"));
    }
}

/// A beat that does nothing, to be filled in once what follows it is known.
fn gap(beats: &mut Vec<Beat>) -> usize {
    beats.push(Beat::Jump(beats.len() + 1));
    beats.len() - 1
}

fn skip_unless(beats: &mut [Beat], test: usize, condition: Option<Expr>) {
    if let Some(condition) = condition {
        beats[test] = Beat::Unless(condition, beats.len());
    }
}

fn join(beats: &mut [Beat], exits: Vec<usize>) {
    exits.into_iter().for_each(|exit| beats[exit] = Beat::Jump(beats.len()));
}
