//! What `prove` prints, in words and as JSON.

use super::paragraphs::{joined, listed, numbered};
use crate::answer::Answer;
use serde_json::{Value, json};
use wickmoor_prover::{Proof, UnreachedKind, Witness};

/// What was proved.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Quest,
    Scene,
}

pub(super) fn summarise(proof: &Proof, subject: Subject, how_to_watch: Vec<String>) -> Answer {
    let paragraphs = [
        vec![verdict(proof, subject)],
        listed("Why it was not decided:", &proof.undecided),
        dead_end(proof, subject),
        way_to_win(proof),
        listed("No player can reach:", &unreached_with_kinds(proof)),
        listed("This was assumed:", &proof.assumed),
        how_to_watch,
    ];
    Answer::new(joined(&paragraphs), as_json(proof, subject))
}

fn verdict(proof: &Proof, subject: Subject) -> String {
    let noun = match subject {
        Subject::Quest => "quest",
        Subject::Scene => "scene",
    };
    match (proof.winnable, proof.dead_end) {
        (Some(true), Some(false)) => format!("The {noun} can be won, and no player can get stuck."),
        (Some(true), Some(true)) => format!("The {noun} can be won, but a player can get stuck."),
        (Some(true), None) => format!("The {noun} can be won. Whether a player can get stuck was not decided."),
        (Some(false), _) => format!("The {noun} cannot be won."),
        (None, Some(true)) => format!("A player can get stuck. Whether the {noun} can be won was not decided."),
        (None, _) => format!("It was not decided whether the {noun} can be won, or whether a player can get stuck."),
    }
}

/// The words for all being lost, with no full stop.
fn loss(proof: &Proof, subject: Subject) -> &'static str {
    let is_lost_from_the_start = proof.winnable == Some(false);
    match subject {
        Subject::Quest if is_lost_from_the_start => "No ending can be reached",
        Subject::Quest => "The ending can no longer be reached",
        Subject::Scene if is_lost_from_the_start => "There is no way to win the scene",
        Subject::Scene => "The scene can no longer be won",
    }
}

fn dead_end(proof: &Proof, subject: Subject) -> Vec<String> {
    if proof.dead_end != Some(true) {
        return Vec::new();
    }
    let mut lines = numbered(&story_of(proof.stuck.as_ref()));
    if let Some(last_step) = lines.last_mut() {
        last_step.push_str("  <- After this step, all is lost.");
        lines.insert(0, "How a player gets stuck:".to_owned());
    }
    let loss = loss(proof, subject);
    lines.push(match &proof.obstacle {
        Some(obstacle) => format!("{loss}. {obstacle}"),
        None => format!("{loss}."),
    });
    lines
}

fn way_to_win(proof: &Proof) -> Vec<String> {
    let mut lines = numbered(&story_of(proof.win.as_ref()));
    if !lines.is_empty() {
        lines.insert(0, "A way to win:".to_owned());
    }
    lines
}

fn unreached_with_kinds(proof: &Proof) -> Vec<String> {
    let mut lines = Vec::new();
    for unreached in &proof.unreached {
        let kind = match unreached.kind {
            UnreachedKind::Scene => "scene",
            UnreachedKind::Item => "item",
            UnreachedKind::Dialogue => "dialogue",
        };
        lines.push(format!("The {kind} `{}`", unreached.name));
    }
    lines
}

fn story_of(witness: Option<&Witness>) -> Vec<String> {
    let Some(witness) = witness else { return Vec::new() };
    witness.steps.iter().map(|step| step.text.clone()).collect()
}

fn as_json(proof: &Proof, subject: Subject) -> Value {
    let mut stuck = story_of(proof.stuck.as_ref());
    if proof.dead_end == Some(true) {
        let loss = loss(proof, subject);
        stuck.push(match &proof.obstacle {
            Some(obstacle) => format!("{loss}: {}", with_small_initial(obstacle)),
            None => format!("{loss}."),
        });
    }
    let unreached: Vec<&str> = proof.unreached.iter().map(|unreached| unreached.name.as_str()).collect();
    json!({
        "winnable": proof.winnable,
        "dead_end": proof.dead_end,
        "route": story_of(proof.win.as_ref()),
        "stuck": stuck,
        "unreached": unreached,
        "assumed": proof.assumed,
        "undecided": proof.undecided,
        "obstacle": proof.obstacle,
        "situations": proof.situation_count,
    })
}

fn with_small_initial(sentence: &str) -> String {
    let mut letters = sentence.chars();
    let Some(initial) = letters.next() else { return String::new() };
    initial.to_lowercase().chain(letters).collect()
}
