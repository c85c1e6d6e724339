//! Warnings about a quest as a whole: what never happens, what cannot be dodged, and what is not remembered.

use super::compiler::Compiler;
use super::reach::{Granted, Reach, Reachable};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Fault;
use crate::line::Line;
use crate::tables::{Ability, Action, ActorKind, Delivery, Effect, EventId, GlobalId, SceneId, Shape, Stat, Tables};
use crate::words::ability;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_PI_2;
use wickmoor_syntax::clip;

/// The time that a player takes to start moving.
const REACTION_SECONDS: f32 = 0.25;

impl Compiler<'_> {
    /// Warns of events that are waited for and never sent, and of those that are sent and never waited for.
    pub(super) fn check_events(&mut self) {
        let built_in = (0..EventId::BUILT_IN.len()).map(EventId::from);
        let sent_in_order: Vec<EventId> = self.trail.events_sent.iter().map(|&(id, _)| id).chain(built_in).collect();
        let sent: BTreeSet<EventId> = sent_in_order.iter().copied().collect();
        let heard: BTreeSet<EventId> = self.trail.events_heard.iter().map(|&(id, _)| id).collect();
        let name_of = |id: EventId| self.tables.events[id.index()].as_str();
        for &(id, span) in self.trail.events_heard.iter().filter(|(id, _)| !sent.contains(id)) {
            let fault = self.faults.no_such(span, "event", name_of(id), sent_in_order.iter().map(|&id| name_of(id)));
            let fault = fault.prefixed("this never happens, as nothing sends it").with_code(Code::UNSENT_EVENT);
            self.faults.add_warning(fault);
        }
        for &(id, span) in self.trail.events_sent.iter().filter(|(id, _)| !heard.contains(id)) {
            let message = format!("nothing answers this; add `on \"{}\"` to whoever should", clip(name_of(id)));
            self.faults.warn(span, Code::UNANSWERED_EVENT, message);
        }
    }

    /// Adds the warnings that need complete tables. Call it only for a quest with no error.
    pub(super) fn audit(&mut self, abilities: &[Declaration], scenes: &[Declaration]) {
        self.check_something_is_solid(scenes);
        let reach = Reach::of_quest(&self.tables, &Granted::default());
        let mut warnings = self.unreached(&reach, scenes);
        warnings.extend(self.foreign_variables(&reach));
        warnings.extend(self.useless_memory(&reach));
        for (index, scene) in self.tables.scenes.iter().enumerate() {
            if !scene.is_template && !scene.turns {
                warnings.extend(undodgeable_attacks(&self.tables, index.into(), &reach, abilities));
            }
        }
        for warning in warnings {
            self.faults.add_warning(warning);
        }
    }

    /// Outside its scene, a scene's `var` reads 0 and forgets what is set. A line that serves several scenes is in
    /// order if any of them has the variable.
    fn foreign_variables(&self, reach: &Reach) -> Vec<Fault> {
        let mut valid_uses = BTreeSet::new();
        let mut foreign_uses = BTreeMap::new();
        for (index, scene) in self.tables.scenes.iter().enumerate().filter(|(_, scene)| !scene.is_template) {
            let scene_thing = Reachable::Scene(index.into());
            let mut users = reach.within_scene(reach.leads_to(scene_thing));
            users.insert(scene_thing);
            let declared: BTreeSet<GlobalId> = scene.vars.iter().map(|var| var.global).collect();
            for &(span, global) in users.iter().filter_map(|user| self.trail.variable_uses.get(user)).flatten() {
                if declared.contains(&global) {
                    valid_uses.insert((span, global));
                } else {
                    foreign_uses.entry((span, global)).or_insert(&scene.name);
                }
            }
        }
        foreign_uses.retain(|usage, _| !valid_uses.contains(usage));
        let mut warnings = Vec::new();
        for ((span, global), scene) in foreign_uses {
            let variable = &self.names.globals[global.index()];
            let message = format!(
                "`{}` is another scene's `var`, so in `{}` it starts at 0 each time; \
                 to carry it between scenes make it a `flag`, or else give this scene its own `var`",
                clip(&variable.name),
                clip(scene)
            );
            warnings
                .push(Fault::new(span, Code::FOREIGN_VARIABLE, message).related(variable.span, "it is declared here"));
        }
        warnings
    }
}

/// Warnings of the area attacks in a scene that a new hero could not walk out of, from their centre.
fn undodgeable_attacks(tables: &Tables, scene_id: SceneId, reach: &Reach, declarations: &[Declaration]) -> Vec<Fault> {
    let scene = &tables[scene_id];
    let hero = &tables[scene.hero];
    let mut enemies = reach.leads_to(Reachable::Scene(scene_id));
    enemies.retain(|&thing| match thing {
        Reachable::Kind(id) => id != scene.hero && (tables[id].side.is_none() || tables[id].side != hero.side),
        _ => false,
    });
    let new_game = Reach::at_start_of(tables, scene);
    let mut warnings = Vec::new();
    for thing in reach.within_scene(enemies) {
        if let Reachable::Ability(id) = thing
            && let Some(message) = too_short_a_warning(&tables[id], hero, &new_game)
        {
            warnings.push(Fault::new(warning_line(&declarations[id.index()].line).span, Code::UNDODGEABLE, message));
        }
    }
    warnings
}

/// The line of an ability that has most to do with how long it warns.
fn warning_line(ability: &Line) -> &Line {
    match (ability.find::<ability::Windup>(), ability.find::<ability::Area>()) {
        (Some(windup), _) => *windup,
        (None, Some(area)) => *area,
        (None, None) => ability,
    }
}

/// The message for an area attack that strikes before the hero can leave it, if its numbers are known.
fn too_short_a_warning(ability: &Ability, hero: &ActorKind, new_game: &Reach) -> Option<String> {
    let Delivery::Area(area) = &ability.delivery else { return None };
    let is_damage = |action: &Action| matches!(action, Action::Effect { effect: Effect::Damage, who: None, .. });
    let speed = new_game.constant_value(&hero.stats[Stat::Speed])? as f32;
    if speed <= 0.0 || !ability.on_hit.iter().any(|action| is_damage(&action.value)) {
        return None;
    }
    let radius = new_game.constant_value(&area.radius)? as f32;
    let distance_to_edge = match area.shape {
        Shape::Circle => radius,
        Shape::Cone { arc } => radius / 2.0 * libm::sinf((arc / 2.0).min(FRAC_PI_2)),
        Shape::Line { width } => width.min(radius) / 2.0,
    };
    let warning_seconds = (new_game.constant_value(&ability.windup)? + new_game.constant_value(&area.delay)?) as f32;
    let needed_seconds = REACTION_SECONDS + (distance_to_edge + hero.radius) / speed;
    if warning_seconds >= needed_seconds {
        return None;
    }
    let rounded_up = (needed_seconds * 100.0).ceil() / 100.0;
    Some(format!(
        "`{}` warns for {warning_seconds:.2} s, but the hero needs {rounded_up:.2} s to react and walk out; \
         lengthen its `windup`",
        clip(&ability.name)
    ))
}
