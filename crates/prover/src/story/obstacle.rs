//! Why the goal is out of reach from a state.

use super::names::{count_name, quoted, scene_name, thing_name};
use crate::model::{Fact, Model, RoleId, SceneModel, Term};
use crate::notes::listed;
use crate::search::{Graph, StateId};
use crate::wants::{Barrier, Lack, Want};
use std::cmp::Reverse;
use wickmoor_quest::tables::{Expr, Tables};

/// The most things that are named.
const MAX_REASONS: usize = 3;

/// A sentence that says what stands in the way of a player who does all that can still be done from a state.
pub(crate) fn obstacle(model: &Model, graph: &Graph, from: StateId) -> String {
    let mut sentence = reasons(model, graph, from) + ".";
    if let Some(initial) = sentence.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    sentence
}

fn reasons(model: &Model, graph: &Graph, from: StateId) -> String {
    let closure = graph.closure_of(from);
    let furthest = closure.into_iter().max_by_key(|&state| (graph.boldness_of(state), Reverse(state))).unwrap_or(from);
    let closure = graph.closure_of(furthest);
    let mut wants: Vec<Want> = Vec::new();
    let mut scenes = Vec::new();
    for node in closure.iter().map(|&state| graph.node_of(state)) {
        if !scenes.contains(&node.scene) {
            scenes.push(node.scene);
        }
        for want in &node.wants {
            match wants.iter_mut().find(|known| known.scene == want.scene && known.barrier == want.barrier) {
                Some(known) => known.lack = known.lack.or(want.lack),
                None => wants.push(*want),
            }
        }
    }
    keep_telling_wants(model, &mut wants);
    if wants.is_empty() {
        let names: Vec<String> =
            scenes.iter().take(MAX_REASONS).map(|&scene| scene_name(model.tables, scene)).collect();
        let place =
            if scenes.len() > MAX_REASONS { "the scenes that can be reached".to_owned() } else { listed(&names) };
        return format!("nothing that can be done in {place} leads there");
    }
    let reasons: Vec<String> = wants.iter().take(MAX_REASONS).map(|want| reason(model, want)).collect();
    reasons.join("; ")
}

/// Leaves only the wants that best explain a dead end, with those that bar a way first.
fn keep_telling_wants(model: &Model, wants: &mut Vec<Want>) {
    let is_giver = |want: &Want| matches!(want.barrier, Barrier::Giver(_));
    let count_wanted = |want: &Want| {
        let scene = model.scene(want.scene);
        Some(scene.fact(scene.term(want.lack?.term).comparison?.count))
    };
    // What can be gathered is seldom what has been lost.
    let is_for_supply =
        |want: &Want| is_giver(want) && count_wanted(want).is_some_and(|count| model.supply(count).is_some());
    if wants.iter().any(|want| want.lack.is_some() && !is_for_supply(want)) {
        wants.retain(|want| !is_for_supply(want));
    }
    if wants.iter().any(|want| want.lack.is_some()) {
        wants.retain(|want| want.lack.is_some());
    }
    let wanted_by_ways: Vec<Fact> = wants.iter().filter(|want| !is_giver(want)).filter_map(count_wanted).collect();
    wants.retain(|want| !is_giver(want) || count_wanted(want).is_none_or(|count| !wanted_by_ways.contains(&count)));
    wants.sort_by_key(is_giver);
}

fn reason(model: &Model, want: &Want) -> String {
    let tables = model.tables;
    let scene = model.scene(want.scene);
    let here = scene_name(tables, want.scene);
    let barrier = match want.barrier {
        Barrier::Gate(RoleId::DIRECTOR) | Barrier::Giver(RoleId::DIRECTOR) => here,
        Barrier::Gate(role) | Barrier::Giver(role) => format!("{} in {here}", thing_name(tables, scene, role)),
        Barrier::Door(index) => {
            format!("the door from {here} to {}", scene_name(tables, tables[want.scene].doors[index].value.to.scene))
        }
    };
    match want.lack {
        Some(lack) => format!("{barrier} {}", need(tables, scene, lack)),
        None => format!("{barrier} stays shut"),
    }
}

fn need(tables: &Tables, scene: &SceneModel, lack: Lack) -> String {
    let term = scene.term(lack.term);
    if let Expr::By(ability) = term.expr {
        return format!("needs a blow from {}", quoted(&tables[*ability].name));
    }
    let Some(comparison) = term.comparison.filter(|comparison| scene.fact(comparison.count).role().is_none()) else {
        return vain_wait(tables, scene, term);
    };
    let fact = scene.fact(comparison.count);
    let name = count_name(tables, fact);
    let count = lack.count.unwrap_or(0.0);
    let threshold = comparison.threshold.unwrap_or(0.0);
    if count >= threshold || comparison.is_exact {
        return format!("goes by {name}, which is {count}");
    }
    match fact {
        Fact::Item(_) if threshold <= 1.0 => format!("needs {name}, and none is left within reach"),
        Fact::Item(_) => format!("needs {threshold} of {name}, and the hero has {count}"),
        _ if threshold <= 1.0 => format!("needs {name}, which cannot be had"),
        _ => format!("needs {name} to be {threshold}, and it is {count}"),
    }
}

/// The clause for a term that is no plain comparison. It names what the term goes by.
fn vain_wait(tables: &Tables, scene: &SceneModel, term: &Term) -> String {
    let mut names = Vec::new();
    for &id in &term.reading.facts {
        let fact = scene.fact(id);
        let name = match (fact, fact.role()) {
            (_, Some(role)) if role > RoleId::HERO => thing_name(tables, scene, role),
            (Fact::Global(_) | Fact::Item(_) | Fact::Worn(_) | Fact::Medal(_), _) => count_name(tables, fact),
            _ => continue,
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        return "waits for what never happens".to_owned();
    }
    names.truncate(MAX_REASONS);
    format!("waits in vain on {}", listed(&names))
}
