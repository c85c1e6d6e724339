//! Deciding whether the goal can be reached, and whether it can be put out of reach.

use crate::inquiry::{Brief, Inquiry, hopes};
use crate::model::{Aim, Model, Precision};
use crate::notes::{Note, sentences};
use crate::request::Phase;
use crate::search::{Backlinks, Distances, Search, StateId};
use crate::story::obstacle;
use crate::sweep::sweep;
use crate::verdict::Proof;
use crate::witness::Played;
use std::collections::BTreeSet;
use wickmoor_sim::StartError;

/// A search that has done this much work stops as soon as it has both a win and a dead end. A smaller one is finished,
/// so that its story is surely the shortest.
const AMPLE_WORK: usize = 3000;

/// A proof in the making.
#[derive(Default)]
struct Findings {
    proof: Proof,
    /// What the witnesses have leant on.
    notes: BTreeSet<Note>,
    /// How to search again, if that would settle more.
    finer: Option<Precision>,
}

pub(crate) fn prove(brief: &Brief) -> Result<Proof, StartError> {
    let mut findings = Findings::default();
    let mut precision = Precision::default();
    loop {
        brief.deadline.monitor.begin(Phase::Searching);
        let mut next_look = AMPLE_WORK;
        let inquiry = Inquiry::new(brief, precision, |model, search| has_both(model, search, &mut next_look))?;
        findings.proof.undecided.clear();
        findings.weigh(&inquiry);
        match findings.finer.take().filter(|_| !brief.deadline.has_passed()) {
            Some(finer) => precision = finer,
            None => return findings.conclude(brief, inquiry),
        }
    }
}

/// Whether a search has a win and a dead end. It looks only at `next_look`, which it then doubles.
fn has_both(model: &Model, search: &Search, next_look: &mut usize) -> bool {
    if !search.graph.has_goal {
        return false;
    }
    if model.precision.searches_goal_trial {
        return true;
    }
    if search.work() < *next_look {
        return false;
    }
    *next_look = 2 * search.work();
    let hopes = hopes(&search.graph, &Backlinks::new(model, &search.graph));
    search.graph.state_ids().any(|state| hopes.of(state).is_none())
}

impl Findings {
    fn weigh(&mut self, inquiry: &Inquiry) {
        let graph = inquiry.graph();
        self.proof.situation_count += graph.state_count() as u64;
        let backlinks = Backlinks::new(&inquiry.model, graph);
        let hopes = hopes(graph, &backlinks);
        if hopes.of(StateId::NEW_GAME).is_none() && self.proof.win.is_none() {
            self.note_unwinnable(inquiry);
            return;
        }
        if self.proof.win.is_none() || inquiry.model.precision.searches_goal_trial {
            self.find_win(inquiry, &backlinks);
        }
        if matches!(inquiry.model.aim, Aim::Scene(scene) if inquiry.model.tables[scene].trial.is_some()) {
            // A trial can always be begun again.
            self.proof.dead_end = self.proof.winnable.map(|_| false);
        } else if self.proof.stuck.is_none() {
            self.find_dead_end(inquiry, &backlinks, &hopes);
        }
    }

    fn note_unwinnable(&mut self, inquiry: &Inquiry) {
        let graph = inquiry.graph();
        let at_start = Backlinks::new(&inquiry.model, graph).distances([StateId::NEW_GAME], false);
        self.proof.winnable = Some(false);
        self.proof.dead_end = Some(true);
        self.proof.stuck = inquiry.play(&at_start, false).ok().map(|played| played.witness);
        self.proof.obstacle = Some(obstacle(&inquiry.model, graph, StateId::NEW_GAME));
    }

    fn find_win(&mut self, inquiry: &Inquiry, backlinks: &Backlinks) {
        if !inquiry.graph().has_goal {
            self.finer = inquiry.with_fewer_shortcuts();
            return;
        }
        match inquiry.play(&backlinks.distances_to_goal(false), true) {
            Ok(Played { witness, notes, .. }) => {
                let was_skipped =
                    matches!(inquiry.model.aim, Aim::Scene(scene) if notes.contains(&Note::Skipped(scene)));
                if was_skipped {
                    self.finer = Some(Precision { searches_goal_trial: true, ..inquiry.model.precision.clone() });
                    return;
                }
                self.notes.extend(notes);
                self.proof.winnable = Some(true);
                self.proof.win = Some(witness);
            }
            Err(lost) => {
                self.finer = inquiry.with_exact_counts(&[]);
                self.proof.undecided.push(inquiry.excuse("win", &lost));
            }
        }
    }

    fn find_dead_end(&mut self, inquiry: &Inquiry, backlinks: &Backlinks, hopes: &Distances) {
        let graph = inquiry.graph();
        let lost_states = || graph.state_ids().filter(|&state| hopes.of(state).is_none());
        if lost_states().next().is_none() {
            let to_goal = backlinks.distances_to_goal(false);
            let is_all_won = graph.state_ids().all(|state| to_goal.of(state).is_some());
            if is_all_won && inquiry.shortfalls().is_empty() && self.proof.win.is_some() {
                self.proof.dead_end = Some(false);
            } else if !is_all_won {
                self.finer = self.finer.take().or(inquiry.with_fewer_shortcuts());
            }
            return;
        }
        let to_dead_end = backlinks.distances(lost_states(), false);
        match inquiry.play(&to_dead_end, false) {
            Ok(Played { witness, notes, end }) => {
                let reason = obstacle(&inquiry.model, graph, end.or(lost_states().next()).unwrap_or(StateId::NEW_GAME));
                self.notes.extend(notes);
                self.proof.dead_end = Some(true);
                self.proof.stuck = Some(witness);
                self.proof.obstacle = Some(reason);
            }
            Err(lost) => {
                let is_only_supposed = to_dead_end.of(StateId::NEW_GAME).is_none();
                let suspects = if is_only_supposed { graph.supposed_losses() } else { Vec::new() };
                self.finer = self.finer.take().or(inquiry.with_exact_counts(&suspects));
                self.proof.undecided.push(inquiry.excuse("get stuck", &lost));
            }
        }
    }

    fn conclude(mut self, brief: &Brief, inquiry: Inquiry) -> Result<Proof, StartError> {
        let mut proof = self.proof;
        if proof.winnable.is_some() && proof.dead_end.is_some() {
            proof.undecided.clear();
        } else {
            proof.undecided.extend(inquiry.shortfalls());
            if proof.undecided.is_empty() {
                proof.undecided.push("Time ran out.".to_owned());
            }
        }
        self.notes.extend(&inquiry.search.notes);
        proof.assumed = sentences(brief.quest.tables(), &self.notes, false);
        if matches!(brief.aim, Aim::Ending) {
            sweep(brief, inquiry, &mut proof)?;
        }
        Ok(proof)
    }
}
