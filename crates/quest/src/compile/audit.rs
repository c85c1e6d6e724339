//! Warnings about a quest that has no errors: what can never be reached, and what can never be dodged.

use super::Compiler;
use super::reach::{Reach, Thing};
use crate::diagnostic::clip;
use crate::extends::Whole;
use crate::source::LONE_SCENE;
use crate::syntax::Span;
use crate::tables::*;
use std::collections::BTreeMap;

/// Seconds that a player takes to start moving.
const REACTION: f32 = 0.25;

impl Compiler<'_> {
    pub(super) fn audit(&mut self, abilities: &[Whole], scenes: &[Whole]) {
        let (q, mut warnings) = (&self.tables, self.orphan_states());
        let reach = Reach::of_quest(q);
        warnings.extend(self.foreign_variables(&reach));
        for (id, (scene, whole)) in q.scenes.iter().zip(scenes).enumerate().map(|(n, both)| (SceneId::from(n), both)) {
            let has_own_door = id == q.backdrop || Some(id) == q.lone_floor || scene.name == LONE_SCENE;
            if !(scene.template || has_own_door || reach.things.contains(&Thing::Scene(id))) {
                let message = "no chain of doors, flags and rewards leads to this scene; add a `door` or a `go`, or set the flag it waits for";
                warnings.push((whole.line.span, message.into()));
            }
            if !scene.template && !scene.turns {
                for (ability, message) in undodgeable(q, id, &mut reach.clone()) {
                    let line = &abilities[ability.0 as usize].line;
                    warnings.push((line.find("windup").or(line.find("area")).unwrap_or(line).span, message));
                }
            }
        }
        for (_, span) in self.endings.iter().filter(|(title, _)| !reach.endings.contains(&title[..])) {
            warnings.push((
                *span,
                "no chain of doors, flags and rewards leads to this ending; see what it waits for".into(),
            ));
        }
        warnings.into_iter().for_each(|(span, message)| self.faults.warn(span, message));
    }

    /// A line that several actors inherit is in use if any of them can get there.
    fn orphan_states(&self) -> Vec<(Span, String)> {
        let mut states = BTreeMap::new();
        for (kind, spans) in self.tables.kinds.iter().zip(&self.state_spans) {
            let reached = kind.chart.reachable(|_| true);
            for state in kind.chart.states() {
                states.entry(spans[state.index()]).or_insert((false, kind.chart.name(state))).0 |=
                    reached[state.index()];
            }
        }
        let message = |name| {
            format!("nothing leads to the state `{0}`; add `goto=\"{0}\"` to a transition, or remove it", clip(name))
        };
        states.into_iter().filter(|(_, (reached, _))| !reached).map(|(span, (_, name))| (span, message(name))).collect()
    }
}

/// The scene's area attacks on a new hero that cannot be walked out of from their centre.
fn undodgeable(q: &Tables, scene: SceneId, reach: &mut Reach) -> Vec<(AbilityId, String)> {
    let (hero, mut new_game) = (&q[q[scene].hero], Reach::none(q));
    new_game.assumed = q[scene].vars.iter().filter_map(|(id, start)| Some((*id, new_game.fixed(start)?))).collect();
    let mut others = reach.leads_to(Thing::Scene(scene));
    others.retain(|thing| matches!(*thing, Thing::Kind(id) if id != q[scene].hero && (q[id].side.is_none() || q[id].side != hero.side)));
    let judge = |thing| {
        let Thing::Ability(id) = thing else { return None };
        let (ability, speed) = (&q[id], new_game.fixed(&hero.stats[Stat::Speed as usize])? as f32);
        let Delivery::Area(area) = &ability.delivery else { return None };
        let hurts = ability
            .on_hit
            .iter()
            .any(|action| matches!(action.it, Action::Effect { effect: Effect::Damage, who: None, .. }));
        let radius = new_game.fixed(&area.radius)? as f32;
        let warning = (new_game.fixed(&ability.windup)? + new_game.fixed(&area.delay)?) as f32;
        let to_edge = match area.shape {
            Shape::Circle => radius,
            Shape::Cone { arc } => radius / 2.0 * libm::sinf((arc / 2.0).min(std::f32::consts::FRAC_PI_2)),
            Shape::Line { width } => width.min(radius) / 2.0,
        };
        let needed = REACTION + (to_edge + hero.size) / speed;
        (hurts && speed > 0.0 && warning < needed).then(|| {
            let (name, needed) = (clip(&ability.name), (needed * 100.0).ceil() / 100.0);
            (id, format!("`{name}` warns for {warning:.2} s, but the hero needs {needed:.2} s to react and walk out; lengthen its `windup`"))
        })
    };
    reach.within_scene(others).into_iter().filter_map(judge).collect()
}
