//! What a proof has found, as problems for the list.

use super::job::ProofError;
use crate::state::EditorState;
use std::collections::BTreeSet;
use wickmoor_analysis::{Item, Problem};
use wickmoor_prover::{Proof, Unreached, UnreachedKind};
use wickmoor_quest::tables::SceneId;
use wickmoor_quest::{Code, Diagnostic, Location, Outlooks, Severity};

/// A situation from which no ending can be reached. A click on it shows the way there.
pub(crate) const DEAD_END: Code = Code::new("dead-end");
/// A quest in which no ending can be reached at all.
pub(crate) const UNWINNABLE: Code = Code::new("unwinnable");
const PROVER_FAILED: Code = Code::new("prover-failed");

/// What the world view and the Share dialog say of a proof. With no proof, there is nothing in it.
#[derive(Default)]
pub(crate) struct Findings {
    pub unreached: Vec<Unreached>,
    /// The scene in which the last step into a dead end is taken.
    pub dead_end_scene: Option<SceneId>,
    has_dead_end: bool,
    is_unwinnable: bool,
}

impl Findings {
    pub(super) fn of(proof: &Proof) -> Findings {
        let is_unwinnable = proof.winnable == Some(false);
        let stuck = proof.stuck.as_ref().filter(|_| !is_unwinnable);
        Findings {
            unreached: proof.unreached.clone(),
            dead_end_scene: stuck.and_then(|witness| witness.steps.last()).map(|step| step.scene),
            has_dead_end: proof.dead_end == Some(true),
            is_unwinnable,
        }
    }

    /// What a maker should know before giving the quest to players.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        if self.is_unwinnable {
            Some("The quest cannot be won.")
        } else {
            self.has_dead_end.then_some("A player can get stuck in this quest.")
        }
    }
}

/// Whether a proof has anything for the list.
pub(super) fn has_any(proof: &Proof) -> bool {
    proof.winnable == Some(false) || proof.dead_end == Some(true) || !proof.unreached.is_empty()
}

pub(super) fn is_ending(line: &Item) -> bool {
    line.word.is_some_and(|word| word.name == "ending")
}

/// What stands in for a proof that never finished.
pub(super) fn failure(error: &ProofError) -> Problem {
    let message = format!("{error} The quest is proved again after the next edit.");
    Problem::from(Diagnostic::new(Severity::Error, PROVER_FAILED, Location::whole_file("the prover"), message))
}

/// The verdict, the check's problems, and then what cannot be reached. What both have found is listed once.
pub(super) fn merge(proof: &Proof, mut checked: Vec<Problem>, editor: &EditorState) -> Vec<Problem> {
    let mut problems = Vec::new();
    if proof.winnable == Some(false) {
        checked.retain(|problem| !unreachable_line(problem, editor).is_some_and(is_ending));
        problems.push(unwinnable(proof, editor));
    } else if proof.dead_end == Some(true) {
        problems.push(dead_end(proof, editor));
    }
    let mut unreached_problems = Vec::new();
    for unreached in causes(&proof.unreached, editor) {
        let line = declaration(unreached, editor);
        let mut message = format!("no player can reach the {} `{}`", word_for(unreached.kind), unreached.name);
        let is_same = |other: &Item| line.is_some_and(|line| line.address == other.address);
        if let Some(index) = checked.iter().position(|problem| unreachable_line(problem, editor).is_some_and(is_same)) {
            // The check's words have the remedy.
            message += &format!(": {}", checked.remove(index).diagnostic.message);
        }
        unreached_problems.push(warning(Code::UNREACHABLE, line, &message, editor));
    }
    problems.extend(checked);
    problems.extend(unreached_problems);
    problems
}

/// What cannot be reached, but for what lies in or beyond a scene that cannot.
fn causes<'a>(unreached: &'a [Unreached], editor: &EditorState) -> Vec<&'a Unreached> {
    let Some(tables) = editor.tables() else { return unreached.iter().collect() };
    let scenes = unreached.iter().filter(|one| one.kind == UnreachedKind::Scene);
    let scenes: BTreeSet<SceneId> = scenes.filter_map(|scene| tables.scene_named(&scene.name)).collect();
    if scenes.is_empty() {
        return unreached.iter().collect();
    }
    let outlooks = Outlooks::of(tables);
    let first_scenes = outlooks.first_out_of_reach(&scenes);
    let is_consequence = |one: &Unreached| {
        let mut beyond = scenes.iter().map(|&scene| outlooks.from(scene));
        match one.kind {
            UnreachedKind::Scene => tables.scene_named(&one.name).is_some_and(|scene| !first_scenes.contains(&scene)),
            UnreachedKind::Item => beyond.any(|outlook| outlook.items.iter().any(|&id| tables[id].name == one.name)),
            UnreachedKind::Dialogue => {
                beyond.any(|outlook| outlook.dialogues.iter().any(|&id| tables[id].name == one.name))
            }
        }
    };
    unreached.iter().filter(|one| !is_consequence(one)).collect()
}

/// The line that a problem says cannot be reached, if it is of that kind.
fn unreachable_line<'a>(problem: &Problem, editor: &'a EditorState) -> Option<&'a Item> {
    if problem.diagnostic.code != Code::UNREACHABLE {
        return None;
    }
    editor.project.current_outlines().at(problem.address.as_ref()?)
}

fn unwinnable(proof: &Proof, editor: &EditorState) -> Problem {
    let message = format!("The quest cannot be won. {}", proof.obstacle.as_deref().unwrap_or(""));
    let ending = editor.project.current_outlines().files().flat_map(Item::descendants).find(|line| is_ending(line));
    warning(UNWINNABLE, ending, message.trim_end(), editor)
}

fn dead_end(proof: &Proof, editor: &EditorState) -> Problem {
    let fatal_step = proof.stuck.as_ref().and_then(|witness| witness.steps.last());
    let opening = match fatal_step {
        Some(step) => format!("A dead end follows “{}”", step.text),
        None => "There is a dead end.".to_owned(),
    };
    let message = format!("{opening} {}", proof.obstacle.as_deref().unwrap_or(""));
    let mut problem = warning(DEAD_END, None, message.trim_end(), editor);
    problem.scene = fatal_step.and_then(|step| Some(editor.tables()?[step.scene].name.clone()));
    problem
}

/// A warning about a line or, with none, about the `quest` line.
fn warning(code: Code, line: Option<&Item>, message: &str, editor: &EditorState) -> Problem {
    let line = line.or_else(|| editor.project.current_outlines().declarations("quest").next());
    let location = match line {
        Some(line) => {
            let word = line.span.start..line.span.start + line.name.len();
            editor.project.source().locate_bytes(&line.address.file, word)
        }
        None => Location::whole_file("the prover"),
    };
    let diagnostic = Diagnostic::new(Severity::Warning, code, location, message);
    Problem { address: line.map(|line| line.address.clone()), ..Problem::from(diagnostic) }
}

/// The word that declares a kind of thing.
pub(crate) fn word_for(kind: UnreachedKind) -> &'static str {
    match kind {
        UnreachedKind::Scene => "scene",
        UnreachedKind::Item => "item",
        UnreachedKind::Dialogue => "dialogue",
    }
}

/// The line that declares something. For a level of a world, that is the world's `scene` line.
fn declaration<'a>(unreached: &Unreached, editor: &'a EditorState) -> Option<&'a Item> {
    let tables = editor.tables()?;
    let name = match unreached.kind {
        UnreachedKind::Scene => &tables[tables.scene_named(&unreached.name)?].declared_as,
        UnreachedKind::Item | UnreachedKind::Dialogue => &unreached.name,
    };
    let outlines = editor.project.current_outlines();
    let mut lines = outlines.all_files().flat_map(|file| file.children_named(word_for(unreached.kind)));
    lines.find(|line| outlines.full_name(line) == *name)
}
