//! Scripts and branching actions, which are laid out as dialogues are, and the steps that only a script has.

use super::compiler::Compiler;
use super::dialogue::Draft;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::matcher::outside_script_message;
use crate::tables::{Action, Beat, Dialogue, DialogueId, DialogueKind, Gait, Move, Patrol, Walk, Wording};
use crate::vocabulary::WordId;
use crate::words::{action, script};
use glam::Vec2;
use wickmoor_syntax::clip;
use xxhash_rust::xxh3::Xxh3Default;

/// Whether a line is one of the actions that cannot be carried out by themselves.
pub(super) fn branches_or_speaks(line: &Line) -> bool {
    matches!(
        line.word.id,
        WordId::ActionIf | WordId::ActionElse | WordId::ActionPick | WordId::ActionSay | WordId::ActionAsk
    )
}

impl Compiler<'_> {
    /// The one action that stands for these lines, of which the first branches or speaks.
    pub(super) fn branching(&mut self, lines: &[Line]) -> Action {
        let draft = Draft::new(DialogueKind::Branching, Wording::default(), None);
        Action::Branching(self.add_inline_dialogue(lines, draft))
    }

    pub(super) fn script(&mut self, line: action::Script) -> Action {
        let kind = DialogueKind::Script { is_cinema: line.cinema() };
        let draft = Draft::new(kind, self.wording(line.speaker()), self.optional_id(line.portrait()));
        Action::Script(self.add_inline_dialogue(&line.lines, draft))
    }

    fn add_inline_dialogue(&mut self, lines: &[Line], mut draft: Draft) -> DialogueId {
        self.add_beats(lines, &mut draft);
        let mut hash = Xxh3Default::new();
        hash_lines(lines, &mut hash);
        self.tables.dialogues.push(Dialogue {
            name: lines.first().map(describe).unwrap_or_default(),
            kind: draft.kind,
            is_scoped: !self.scope.variables.is_empty() || !self.scope.states.is_empty(),
            lines_hash: hash.digest(),
            beats: draft.beats,
        });
        DialogueId::from(self.tables.dialogues.len() - 1)
    }

    /// Adds a `walk` or a `wait`.
    pub(super) fn add_timed_step(&mut self, line: &Line, step: script::Any, draft: &mut Draft) {
        if !draft.is_script() {
            self.faults.error(line.span, Code::MISPLACED_WORD, outside_script_message(line.word.name));
        }
        let test = draft.reserve();
        let only_if = match step {
            script::Any::Walk(walk) => {
                draft.beats.push(Beat::Walk(Box::new(self.walk(walk))));
                walk.r#if()
            }
            script::Any::Wait(wait) => {
                self.add_wait(wait, draft);
                wait.r#if()
            }
        };
        draft.skip_unless(test, self.condition(only_if));
    }

    fn walk(&mut self, line: script::Walk) -> Walk {
        let movement = Move {
            gait: Gait::Go,
            to: Some(self.place(line.to())),
            speed: self.optional_amount(line.speed()),
            keep: 0.0,
            glide_seconds: 0.0,
            axes: Vec2::ONE,
            diagonals: true,
            within: None,
            patrol: Patrol::default(),
        };
        Walk { who: self.optional_who(line.who()), movement, waits: line.wait() }
    }

    fn add_wait(&mut self, line: script::Wait, draft: &mut Draft) {
        if !line.values.iter().any(|given| given.part.name != script::Wait::IF) {
            let message = "say what to wait for, as in `wait \"1s\"` or `wait until=\"opened\"`";
            self.faults.error(line.span, Code::MISSING_VALUE, message);
        }
        draft.beats.extend(self.optional_amount(line.time()).map(Beat::Wait));
        draft.beats.extend(self.condition(line.until()).map(Beat::WaitUntil));
    }
}

/// A line's word and the start of its first value, for a message about the lines that it begins.
fn describe(line: &Line) -> String {
    match line.values.first().and_then(|first| first.value.text()) {
        Some(text) => format!("{} \"{}\"", line.word.name, clip(text)),
        None => line.word.name.to_owned(),
    }
}

fn hash_lines(lines: &[Line], hash: &mut Xxh3Default) {
    for line in lines {
        hash.update(line.word.name.as_bytes());
        for given in &line.values {
            hash.update(format!(" {}={}", given.part.name, given.value).as_bytes());
        }
        hash.update(b"{");
        hash_lines(&line.lines, hash);
        hash.update(b"}");
    }
}
