//! The areas that are *armed*: those whose borders the hero could not cross without something coming of it.

use super::ground::Ground;
use super::key::digest_of_inputs;
use super::scope::{Scope, Standpoint};
use crate::digest::Digest;
use crate::model::{Cause, Effect, Matter, RoleId, RuleId, TermId, all_hold};
use glam::{Vec2, vec2};
use std::sync::Arc;
use wickmoor_quest::tables::{Doorway, EventId, Rect, RoomId};
use wickmoor_sim::{Actor, ActorId, cell_of};

/// The gap, in tiles, across which two bodies are taken to touch. It is a little more than the rules allow.
const TOUCH_GAP: f32 = 0.08;
/// A node counts as in an area if any of these offsets from it is, so that standing near it is safe otherwise.
const WOBBLES: [Vec2; 2] = [vec2(0.04, 0.04), vec2(-0.04, -0.04)];

/// An armed area.
pub(crate) struct Area {
    pub kind: AreaKind,
    /// The actor that notices the hero there.
    pub owner: Option<ActorId>,
    /// A digest of what it is, which is the same in any world.
    pub(super) identity: u64,
    /// In order.
    pub nodes: Arc<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AreaKind {
    /// The hero touches something there.
    Touch,
    /// A term has another value there than it has on most of the map.
    Term(TermId),
    Room(RoomId),
    /// A floor's exit.
    Stairs,
    /// The door that has this position among the scene's.
    Door(usize),
}

/// A kind of area with its owner, before its nodes are known.
type Arming<'a> = (AreaKind, RoleId, Option<&'a Actor>);

/// `is_heeded` says whose areas are wanted.
pub(super) fn armed_areas(
    scope: &Scope,
    focus: &Matter,
    ground: &Ground,
    is_heeded: impl Fn(RoleId) -> bool,
) -> Vec<Area> {
    let mut armings = Vec::new();
    for &id in scope.scene.sentries.iter().filter(|&&id| focus.has_rule(id)) {
        let role = scope.scene.rule(id).role;
        for actor in scope.living(role).filter(|_| is_heeded(role)) {
            add_armings(scope, focus, id, actor, &mut armings);
        }
    }
    let mut areas: Vec<Area> = Vec::new();
    for (kind, role, actor) in armings {
        let cell = actor.filter(|_| scope.scene.role(role).is_spawned).map(|actor| cell_of(actor.position()));
        let identity = Digest::of(&(kind, actor.map(|_| role), cell));
        if areas.iter().all(|area| area.identity != identity) {
            let nodes = nodes_of(scope, ground, kind, actor);
            areas.push(Area { kind, owner: actor.map(|actor| actor.id), identity, nodes });
        }
    }
    if !ground.exits.is_empty() {
        let kind = AreaKind::Stairs;
        areas.push(Area { kind, owner: None, identity: Digest::of(&kind), nodes: Arc::clone(&ground.exits) });
    }
    areas
}

fn add_armings<'a>(scope: &Scope, focus: &Matter, id: RuleId, actor: &'a Actor, armings: &mut Vec<Arming<'a>>) {
    let rule = scope.scene.rule(id);
    if !scope.may_act(focus, id, actor, Standpoint::ANYWHERE) {
        return;
    }
    let rooms = &scope.tables[scope.scene.id].rooms;
    let wakes_to_act = actor.is_asleep() && matches!(rule.cause, Cause::When | Cause::Timer { .. });
    match rule.cause {
        Cause::Door(index) => armings.push((AreaKind::Door(index), rule.role, None)),
        Cause::Event(EventId::TOUCH) if actor.blocked_area().is_none() && !actor.is_aloft() => {
            armings.push((AreaKind::Touch, rule.role, Some(actor)));
        }
        Cause::Event(EventId::ENTERED) if rule.role <= RoleId::HERO => {
            armings.extend((1..=rooms.len()).map(|room| (AreaKind::Room(RoomId(room as u16)), rule.role, None)));
        }
        Cause::Event(EventId::ENTERED) if !rooms.is_empty() => {
            armings.push((AreaKind::Room(actor.room), rule.role, None));
        }
        _ if wakes_to_act && has_effect_on_waking(scope, focus, id, actor) => {
            armings.push((AreaKind::Room(actor.room), rule.role, None));
        }
        _ => {}
    }
    let mut judge = |term| scope.judge(term, actor, Standpoint::ANYWHERE);
    let mut open_terms = Vec::new();
    for guard in &rule.guards {
        guard.add_open_terms(&mut judge, &mut open_terms);
    }
    if let Effect::Set { parts, .. } = &rule.effect {
        parts.add_open_terms(&mut judge, &mut open_terms);
    }
    for term in open_terms {
        let reading = &scope.scene.term(term).reading;
        if reading.senses_hero && !reading.is_uncertain {
            armings.push((AreaKind::Term(scope.scene.first_alike[term.0]), rule.role, Some(actor)));
        }
    }
}

/// Whether a sleeper's rule would go off as the hero came into its room, with no need to come nearer.
fn has_effect_on_waking(scope: &Scope, focus: &Matter, id: RuleId, actor: &Actor) -> bool {
    let rule = scope.scene.rule(id);
    let has_timer = match rule.cause {
        Cause::Timer { transition, .. } => scope.world.stage().timers_of(actor).any(|(timer, _)| timer == transition),
        _ => true,
    };
    let may_hold = all_hold(&rule.guards, &mut |term| scope.judge(term, actor, Standpoint::HERE)) != Some(false);
    has_timer && may_hold && scope.may_act(focus, id, actor, Standpoint::HERE)
}

fn nodes_of(scope: &Scope, ground: &Ground, kind: AreaKind, actor: Option<&Actor>) -> Arc<Vec<u32>> {
    let mut digest = Digest::default();
    digest.add(&(ground.key, kind, actor.map(|actor| (actor.kind, actor.position().to_array().map(f32::to_bits)))));
    if let Some((AreaKind::Term(term), actor)) = Some(kind).zip(actor) {
        digest.add(&digest_of_inputs(scope, term, actor, &[]));
    }
    let walls = &scope.world.stage().walls;
    let scene = &scope.tables[scope.scene.id];
    scope.context.cache.areas.get(digest.long(), || match (kind, actor) {
        (AreaKind::Term(term), Some(actor)) => nodes_of_term(scope, ground, term, actor),
        (AreaKind::Touch, Some(actor)) => {
            let reach = actor.radius() + scope.world.hero().radius() + TOUCH_GAP;
            let mut nodes: Vec<u32> =
                ground.nodes_around(Rect::around(actor.position(), Vec2::splat(2.0 * reach))).collect();
            nodes.retain(|&node| ground.position(node).distance(actor.position()) < reach);
            nodes
        }
        (AreaKind::Room(room), _) => ground
            .open_nodes()
            .filter(|&node| is_near(ground, node, |point| scene.rooms.room_at(point) == room))
            .collect(),
        (AreaKind::Door(index), _) => {
            let region = scene.region(scene.doors[index].value.area);
            let Some(doorway) = region.and_then(|region| Doorway::new(region, walls.size())) else { return Vec::new() };
            ground.open_nodes().filter(|&node| is_near(ground, node, |point| doorway.is_underfoot(point))).collect()
        }
        _ => Vec::new(),
    })
}

fn is_near(ground: &Ground, node: u32, is_inside: impl Fn(Vec2) -> bool) -> bool {
    let position = ground.position(node);
    is_inside(position) || (!ground.is_in_turns && WOBBLES.into_iter().any(|wobble| is_inside(position + wobble)))
}

/// The nodes at which a term has the less common of its two values.
fn nodes_of_term(scope: &Scope, ground: &Ground, term: TermId, actor: &Actor) -> Vec<u32> {
    let expr = scope.scene.term(term).expr;
    let hero = scope.world.hero().id;
    let mut supposed = scope.world.clone();
    let wobbles = if ground.is_in_turns { &[Vec2::ZERO][..] } else { &WOBBLES };
    let mut holding = Vec::new();
    let mut failing = Vec::new();
    for node in ground.open_nodes() {
        for &wobble in wobbles {
            supposed.suppose_at(scope.tables, hero, ground.position(node) + wobble);
            let holds = supposed.evaluate_for_hero(scope.tables, actor.id, expr) != Some(0.0);
            let nodes = if holds { &mut holding } else { &mut failing };
            if nodes.last() != Some(&node) {
                nodes.push(node);
            }
        }
    }
    if holding.len() <= failing.len() { holding } else { failing }
}
