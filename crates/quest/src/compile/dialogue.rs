//! Dialogue trees, laid flat as beats with jumps between them.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Argument, Line};
use crate::tables::{Beat, Choice, Dialogue, Expr, SpriteId, TextId};
use crate::vocabulary::WordId;
use crate::words::kinds::Condition;
use crate::words::{choice, dialogue, top};

/// A dialogue that is being laid out.
struct Script {
    beats: Vec<Beat>,
    /// Who speaks unless a line says otherwise, and their picture.
    speaker: TextId,
    portrait: Option<SpriteId>,
}

impl Script {
    /// Adds a beat that does nothing, to be filled in once what follows it is known, and gives its position.
    fn reserve(&mut self) -> usize {
        let position = self.beats.len();
        self.beats.push(Beat::Jump(position + 1));
        position
    }

    /// Makes a reserved beat skip all that has been added since, unless the condition holds.
    fn skip_unless(&mut self, reserved: usize, condition: Option<Expr>) {
        if let Some(condition) = condition {
            self.beats[reserved] = Beat::Unless { condition, skip_to: self.beats.len() };
        }
    }

    /// Makes reserved beats jump to whatever is added next.
    fn join(&mut self, exits: Vec<usize>) {
        for exit in exits {
            self.beats[exit] = Beat::Jump(self.beats.len());
        }
    }
}

impl Compiler<'_> {
    pub(super) fn dialogue(&mut self, line: top::Dialogue) -> Dialogue {
        let speaker = self.text(line.speaker());
        let mut script = Script { beats: Vec::new(), speaker, portrait: self.optional_id(line.portrait()) };
        self.add_beats(&line.lines, &mut script);
        Dialogue { name: line.name().text_or_empty().to_owned(), beats: script.beats }
    }

    fn add_beats(&mut self, lines: &[Line], script: &mut Script) {
        for run in lines.chunk_by(continues_branch) {
            let line = &run[0];
            match dialogue::Any::of(line) {
                Some(dialogue::Any::Say(say)) => self.add_say(say, script),
                Some(dialogue::Any::If(_)) => self.add_branches(run, script),
                Some(dialogue::Any::Else(_)) => {
                    let message = "`else` must come straight after an `if`, on a line of its own";
                    self.faults.error(line.span, Code::MISPLACED_WORD, message);
                }
                Some(dialogue::Any::Back(_)) => script.beats.push(Beat::Back),
                None => {
                    if let Some(action) = self.guarded_action(line) {
                        script.beats.push(Beat::Do(action));
                    }
                }
            }
        }
    }

    /// Adds an `if` and each `else` that follows it.
    fn add_branches(&mut self, branches: &[Line], script: &mut Script) {
        let mut exits = Vec::new();
        for branch in branches {
            let condition = branch_condition(branch).and_then(|condition| self.condition(condition));
            let test = script.reserve();
            self.add_beats(&branch.lines, script);
            exits.push(script.reserve());
            script.skip_unless(test, condition);
        }
        script.join(exits);
    }

    fn add_say(&mut self, line: dialogue::Say, script: &mut Script) {
        let test = script.reserve();
        let question = script.reserve();
        let text = self.wording(line.text());
        let mut choices = Vec::new();
        let mut exits = Vec::new();
        for answer in line.each::<choice::Choice>() {
            let leads_to = script.beats.len();
            let choice = Choice {
                text: self.wording(answer.text()),
                detail: self.wording(answer.detail()),
                needs: self.condition(answer.needs()),
                leads_to,
            };
            choices.push(self.guarded(answer.r#if(), choice));
            self.add_beats(&answer.lines, script);
            if answer.again() {
                script.beats.push(Beat::Again { question, answer: leads_to });
            }
            exits.push(script.reserve());
        }
        script.join(exits);

        let mut speaker = script.speaker;
        let mut portrait = self.optional_id(line.portrait());
        if line.speaker().is_given() {
            speaker = self.text(line.speaker());
        } else if portrait.is_none() {
            portrait = script.portrait;
        }
        script.beats[question] = Beat::Say { speaker, portrait, text, choices, then: script.beats.len() };
        script.skip_unless(test, self.condition(line.r#if()));
    }
}

/// Whether `line` is an `else` that belongs with the line before it.
fn continues_branch(before: &Line, line: &Line) -> bool {
    line.word.id == WordId::DialogueElse && branch_condition(before).is_some()
}

/// The condition of an `if` or an `else`. It is `None` for any other line.
fn branch_condition(line: &Line) -> Option<Argument<'_, Condition>> {
    match dialogue::Any::of(line)? {
        dialogue::Any::If(branch) => Some(branch.condition()),
        dialogue::Any::Else(branch) => Some(branch.r#if()),
        dialogue::Any::Say(_) | dialogue::Any::Back(_) => None,
    }
}
