//! Trees of lines, answers and branches, laid flat as beats with jumps between them.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Argument, Line, TypedLine};
use crate::tables::{Beat, Binary, Chance, Choice, Dialogue, DialogueKind, Expr, SpriteId, Wording};
use crate::vocabulary::WordId;
use crate::words::{action, chance, choice, script, top};

/// A dialogue that is being laid out.
pub(super) struct Draft {
    pub kind: DialogueKind,
    pub beats: Vec<Beat>,
    /// Who speaks unless a line says otherwise, and their picture.
    speaker: Wording,
    portrait: Option<SpriteId>,
    /// How many answers the lines that are being added are inside.
    answer_depth: usize,
}

impl Draft {
    pub(super) fn new(kind: DialogueKind, speaker: Wording, portrait: Option<SpriteId>) -> Draft {
        Draft { kind, beats: Vec::new(), speaker, portrait, answer_depth: 0 }
    }

    pub(super) fn is_script(&self) -> bool {
        matches!(self.kind, DialogueKind::Script { .. })
    }

    /// Adds a beat that does nothing, to be filled in once what follows it is known, and gives its position.
    pub(super) fn reserve(&mut self) -> usize {
        let position = self.beats.len();
        self.beats.push(Beat::Jump(position + 1));
        position
    }

    /// Makes a reserved beat skip all that has been added since, unless the condition holds.
    pub(super) fn skip_unless(&mut self, reserved: usize, condition: Option<Expr>) {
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
        let mut draft =
            Draft::new(DialogueKind::Declared, self.wording(line.speaker()), self.optional_id(line.portrait()));
        self.add_beats(&line.lines, &mut draft);
        Dialogue { name: line.name().text_or_empty().to_owned(), beats: draft.beats, ..Dialogue::default() }
    }

    pub(super) fn add_beats(&mut self, lines: &[Line], draft: &mut Draft) {
        for run in lines.chunk_by(continues_branch) {
            let line = &run[0];
            if let Some(step) = script::Any::of(line) {
                self.add_timed_step(line, step, draft);
                continue;
            }
            match action::Any::of(line) {
                Some(action::Any::Say(say)) => self.add_say(say, draft),
                Some(action::Any::Ask(ask)) => self.add_ask(ask, draft),
                Some(action::Any::Pick(pick)) => self.add_pick(pick, draft),
                Some(action::Any::If(_)) => self.add_branches(run, draft),
                Some(action::Any::Else(_)) => {
                    let message = "`else` must come straight after an `if`, on a line of its own";
                    self.faults.error(line.span, Code::MISPLACED_WORD, message);
                }
                Some(action::Any::Script(_)) if draft.is_script() => {
                    let message = "this is in a script already; put its steps here, without `script { }` round them";
                    self.faults.error(line.span, Code::MISPLACED_WORD, message);
                }
                _ if line.word.id == WordId::DialogueBack => self.add_back(line, draft),
                _ => draft.beats.extend(self.guarded_action(line).map(Beat::Do)),
            }
        }
    }

    fn add_back(&mut self, line: &Line, draft: &mut Draft) {
        if draft.kind != DialogueKind::Declared && draft.answer_depth == 0 {
            let message = "`back` returns to an earlier question; put it inside a `choice`";
            self.faults.error(line.span, Code::MISPLACED_WORD, message);
        }
        draft.beats.push(Beat::Back);
    }

    /// Adds an `if` and each `else` that follows it.
    fn add_branches(&mut self, branches: &[Line], draft: &mut Draft) {
        let mut exits = Vec::new();
        for branch in branches {
            let condition = self.branch_condition(branch);
            let test = draft.reserve();
            self.add_beats(&branch.lines, draft);
            exits.push(draft.reserve());
            draft.skip_unless(test, condition);
        }
        draft.join(exits);
    }

    /// The condition of an `if` or an `else`. Like any action, an `if` may have an `if=`, and then both must hold.
    fn branch_condition(&mut self, branch: &Line) -> Option<Expr> {
        let own = action::If::of(branch).and_then(|line| self.condition(line.condition()));
        let shared = self.condition(action::Shared(branch).r#if());
        own.into_iter().chain(shared).reduce(|a, b| Expr::binary(Binary::And, a, b))
    }

    fn add_pick(&mut self, line: action::Pick, draft: &mut Draft) {
        let test = draft.reserve();
        let draw = draft.reserve();
        let mut chances = Vec::new();
        let mut exits = Vec::new();
        for outcome in line.each::<chance::Chance>() {
            let chance = Chance { weight: self.amount(outcome.weight()), leads_to: draft.beats.len() };
            chances.push(self.guarded(outcome.r#if(), chance));
            self.add_beats(&outcome.lines, draft);
            exits.push(draft.reserve());
        }
        draft.join(exits);
        draft.beats[draw] = Beat::Pick { chances, then: draft.beats.len() };
        draft.skip_unless(test, self.condition(action::Shared(&line).r#if()));
    }

    fn add_ask(&mut self, line: action::Ask, draft: &mut Draft) {
        let test = draft.reserve();
        let speaker = self.speaker(line.speaker(), draft);
        draft.beats.extend(self.ask(line, speaker).map(Beat::Ask));
        draft.skip_unless(test, self.condition(action::Shared(&line).r#if()));
    }

    fn add_say(&mut self, line: action::Say, draft: &mut Draft) {
        let test = draft.reserve();
        let question = draft.reserve();
        let text = self.wording(line.text());
        let mut choices = Vec::new();
        let mut exits = Vec::new();
        draft.answer_depth += 1;
        for answer in line.each::<choice::Choice>() {
            let leads_to = draft.beats.len();
            let choice = Choice {
                text: self.wording(answer.text()),
                detail: self.wording(answer.detail()),
                needs: self.condition(answer.needs()),
                leads_to,
            };
            choices.push(self.guarded(answer.r#if(), choice));
            self.add_beats(&answer.lines, draft);
            if answer.again() {
                draft.beats.push(Beat::Again { question, answer: leads_to });
            }
            exits.push(draft.reserve());
        }
        draft.answer_depth -= 1;
        draft.join(exits);

        let speaker = self.speaker(line.speaker(), draft);
        let mut portrait = self.optional_id(line.portrait());
        if portrait.is_none() && !line.speaker().is_given() {
            portrait = draft.portrait;
        }
        draft.beats[question] = Beat::Say { speaker, portrait, text, choices, then: draft.beats.len() };
        draft.skip_unless(test, self.condition(action::Shared(&line).r#if()));
    }

    /// Whom a line names as its speaker, or else the dialogue's.
    fn speaker(&mut self, named: Argument<Wording>, draft: &Draft) -> Wording {
        if named.is_given() { self.wording(named) } else { draft.speaker.clone() }
    }
}

/// Whether `line` is an `else` that belongs with the line before it.
fn continues_branch(before: &Line, line: &Line) -> bool {
    line.word.id == WordId::ActionElse && matches!(before.word.id, WordId::ActionIf | WordId::ActionElse)
}
