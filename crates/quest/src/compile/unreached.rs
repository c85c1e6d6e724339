//! Warnings of states, scenes and endings that play never comes to.
//!
//! Each names a cause. Whatever is warned of is then granted, so that nothing is said of what only lies beyond it.

use super::compiler::Compiler;
use super::outlook::Outlooks;
use super::reach::{Granted, Reach, Reachable};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Fault;
use crate::span::Span;
use crate::tables::{Scene, SceneId};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_chart::{Chart, Flood, StateId};
use wickmoor_syntax::clip;

/// One scene's reward may open the next, so they are granted in turn. Each turn goes over the whole quest.
const MAX_SCENES_GRANTED_SINGLY: usize = 16;

impl Compiler<'_> {
    /// The warnings, given the reach of all possible play.
    pub(super) fn unreached(&self, reach: &Reach, declarations: &[Declaration]) -> Vec<Fault> {
        let mut granted = Granted::default();
        let mut warnings = self.unreached_states(&mut granted);
        if !self.scenes_beyond(reach).is_empty() {
            self.grant_unreached_scenes(&mut granted);
            warnings.extend(self.warn_of_scenes(&granted.scenes, declarations));
        }
        if !self.endings_beyond(reach).is_empty() {
            granted.scenes.extend(self.scenes_beyond(&Reach::of_quest(&self.tables, &granted)));
            for span in self.endings_beyond(&Reach::of_quest(&self.tables, &granted)) {
                let message = "no chain of doors, flags and rewards leads to this ending; see what it waits for";
                warnings.push(Fault::new(span, Code::UNREACHABLE, message));
            }
        }
        warnings
    }

    /// The warnings of states that nothing leads to.
    fn unreached_states(&self, granted: &mut Granted) -> Vec<Fault> {
        let in_use = self.states_in_use();
        let mut causes = BTreeMap::new();
        for (index, (kind, spans)) in self.tables.kinds.iter().zip(&self.trail.state_spans).enumerate() {
            let chart = &kind.chart;
            for state in first_states_out_of_reach(chart, |state| in_use.contains(&spans[state.index()])) {
                causes.insert(spans[state.index()], chart.name(state));
                granted.states.entry(index.into()).or_default().extend(with_all_inside(chart, state));
            }
        }
        let mut warnings = Vec::new();
        for (span, name) in causes {
            let name = clip(name);
            let message =
                format!("nothing leads to the state `{name}`; add `goto=\"{name}\"` to a transition, or remove it");
            warnings.push(Fault::new(span, Code::UNREACHABLE, message));
        }
        warnings
    }

    /// Where the states are that something leads to. One that several actors inherit counts if any can get there.
    fn states_in_use(&self) -> BTreeSet<Span> {
        let mut in_use = self.trail.states_in_use.clone();
        for (kind, spans) in self.tables.kinds.iter().zip(&self.trail.state_spans) {
            let mut flood = Flood::new(&kind.chart);
            flood.spread_from(StateId::ROOT, |_| true);
            let reached = kind.chart.states().filter(|&state| flood.has_reached(state));
            in_use.extend(reached.map(|state| spans[state.index()]));
        }
        in_use
    }

    /// The scenes that need a way in, and are not reached.
    fn scenes_beyond(&self, reach: &Reach) -> BTreeSet<SceneId> {
        let tables = &self.tables;
        let mut unreached = BTreeSet::new();
        for (index, (scene, plan)) in tables.scenes.iter().zip(&self.plans.scenes).enumerate() {
            let id = SceneId::from(index);
            let needs_no_door = id == tables.backdrop || Some(id) == tables.lone_floor || plan.is_lone();
            if !scene.is_template && !needs_no_door && !reach.contains(Reachable::Scene(id)) {
                unreached.insert(id);
            }
        }
        unreached
    }

    /// Grants the scenes with no way in at all, and then the first of those that are still out of reach.
    fn grant_unreached_scenes(&self, granted: &mut Granted) {
        let outlooks = Outlooks::of(&self.tables);
        let has_way_in = outlooks.have_way_in();
        let unreached = self.scenes_beyond(&Reach::of_quest(&self.tables, granted));
        granted.scenes.extend(unreached.into_iter().filter(|scene| !has_way_in[scene.index()]));
        let still_unreached = self.scenes_beyond(&Reach::of_quest(&self.tables, granted));
        let mut left = still_unreached.clone();
        for (index, scene) in outlooks.first_out_of_reach(&still_unreached).into_iter().enumerate() {
            if !left.contains(&scene) {
                continue;
            }
            granted.scenes.push(scene);
            if index < MAX_SCENES_GRANTED_SINGLY {
                left = self.scenes_beyond(&Reach::of_quest(&self.tables, granted));
            }
        }
        granted.scenes.sort();
    }

    /// One warning for each `scene` line that these scenes come from.
    fn warn_of_scenes(&self, unreached: &[SceneId], declarations: &[Declaration]) -> Vec<Fault> {
        let mut by_line: BTreeMap<usize, Vec<&Scene>> = BTreeMap::new();
        let mut overlaps = BTreeMap::new();
        for &id in unreached {
            let scene = &self.tables[id];
            let plan = &self.plans.scenes[id.index()];
            by_line.entry(plan.origin).or_default().push(scene);
            if let Some(other) = plan.maps.first().and_then(|first| self.trail.overlaps.get(&first.map.key)) {
                overlaps.entry(plan.origin).or_insert((&scene.name, other));
            }
        }
        let mut warnings = Vec::new();
        for (origin, scenes) in by_line {
            let mut message = unreached_message(&scenes);
            if let Some((scene, other)) = overlaps.get(&origin) {
                message += &format!(
                    ". The map of `{}` overlaps `{}` in its world, so the two are not joined; move them edge to edge",
                    clip(scene),
                    clip(other)
                );
            }
            warnings.push(Fault::new(declarations[origin].line.span, Code::UNREACHABLE, message));
        }
        warnings
    }

    /// Where the endings are that are not reached. Settings can give one line several titles.
    fn endings_beyond(&self, reach: &Reach) -> BTreeSet<Span> {
        let mut unreached: BTreeSet<Span> = self.trail.endings.iter().map(|&(_, span)| span).collect();
        for (title, span) in &self.trail.endings {
            if reach.contains(Reachable::Ending(*title)) {
                unreached.remove(span);
            }
        }
        unreached
    }
}

/// The states that are not in use, but for those that are inside another such state, or that one leads to.
fn first_states_out_of_reach(chart: &Chart, is_in_use: impl Fn(StateId) -> bool) -> Vec<StateId> {
    let is_outermost = |&state: &StateId| !is_in_use(state) && chart.parent(state).is_some_and(&is_in_use);
    let mut states: Vec<StateId> = chart.states().filter(is_outermost).collect();
    // The first pass may keep a state that a later one leads to, and the second, which goes backwards, drops it.
    for _ in 0..2 {
        let mut flood = Flood::new(chart);
        states.retain(|&state| {
            let is_consequence = flood.has_reached(state);
            for start in with_all_inside(chart, state) {
                flood.spread_from(start, |_| true);
            }
            !is_consequence
        });
        states.reverse();
    }
    states
}

fn with_all_inside(chart: &Chart, outer: StateId) -> impl Iterator<Item = StateId> {
    chart.states().skip(outer.index()).take_while(move |&state| state == outer || chart.is_inside(state, outer))
}

/// The message for the scenes of one `scene` line that nothing leads to. There are several only if it names a world.
fn unreached_message(scenes: &[&Scene]) -> String {
    const MAX_LISTED: usize = 5;
    if scenes.iter().all(|scene| scene.name == scene.declared_as) {
        return "no chain of doors, flags and rewards leads to this scene; \
                add a `door` or a `go`, or set the flag it waits for"
            .to_owned();
    }
    let names: Vec<String> = scenes.iter().take(MAX_LISTED).map(|scene| clip(&scene.name)).collect();
    let more =
        if scenes.len() > MAX_LISTED { format!(" and {} more", scenes.len() - MAX_LISTED) } else { String::new() };
    let levels = if scenes.len() == 1 { "level" } else { "levels" };
    format!(
        "no edge, door or `go` leads to the {levels} `{}`{more} of this world; \
         a level is joined to those that it touches",
        names.join("`, `")
    )
}
