//! Telling when all that is left of a visit to a scene is to leave it.

use crate::model::{Cause, Effect, Fact};
use crate::survey::Survey;
use wickmoor_sim::Entry;

/// The only places that a situation can be left for, if nothing that a save holds can change before that.
pub(super) fn only_exits(survey: &Survey) -> Option<Vec<Entry>> {
    let scope = &survey.scope;
    let scene = &scope.tables[scope.scene.id];
    let has_supplies = scope.scene.view.iter().any(|&slot| scope.context.model.supply_in(slot).is_some());
    if scene.trial.is_some() || !scene.edges.is_empty() || has_supplies || scope.scene.has_pits_that_lead_on {
        return None;
    }
    let mut exits = Vec::new();
    for (_, rule) in survey.rules() {
        let is_saved = |&fact: &_| scope.scene.is_saved(scope.tables, fact) && survey.focus.has_fact(fact);
        let is_only_heard = |&fact: &_| matches!(scope.scene.fact(fact), Fact::Heard(_));
        match rule.effect {
            Effect::Leave(destination) => exits.push(destination.into()),
            Effect::Checkpoint => return None,
            _ if rule.cause != Cause::Setup && rule.writes.iter().any(|fact| is_saved(fact) || is_only_heard(fact)) => {
                return None;
            }
            _ => {}
        }
    }
    Some(exits)
}
