//! Areas: laying a zone, and striking whoever is in it once its warning is over.

use super::context::ActionContext;
use super::strikes::strike;
use super::{actions, facing};
use crate::cells::cell_of;
use crate::eval;
use crate::eval::Scope;
use crate::event::{Event, Events};
use crate::stage::{Actor, ActorIndex, Cast, Stage, Zone};
use crate::time::to_ticks;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Area, Delivery, Shape, Tables, ThingsHit};

/// Lays a zone, whose warning begins at once.
pub(super) fn lay_zone(world: &mut World, tables: &Tables, cast: &Cast, area: &Area, rotation: Vec2, scope: &Scope) {
    let Some(position) = eval::position(world, tables, &area.at, scope) else { return };
    let now = world.stage.time_ticks;
    let windup_end_tick = now + cast.windup_ticks;
    let start_tick = windup_end_tick + eval::ticks(world, tables, &area.delay, scope);
    let end_tick = start_tick + eval::ticks(world, tables, &area.lasts, scope);
    let radius = eval::number(world, tables, &area.radius, scope).max(0.0);
    let sweep = match tables[cast.ability].dash {
        Some(dash) if area.follows => dash.distance,
        _ => 0.0,
    };
    world.stage.zones.push(Zone {
        ability: cast.ability,
        caster: cast.caster,
        shape: area.shape,
        position,
        heading: rotation.rotate(cast.heading),
        radius,
        sweep,
        warning_tick: now,
        start_tick,
        end_tick,
        cast: cast.id,
        last_cancellable_tick: if area.follows { end_tick } else { windup_end_tick.saturating_sub(1) },
        next_blast_tick: Some(start_tick),
        victims: world.scratch.spare_victim_lists.pop().unwrap_or_default(),
        hits_left: area.hits.unwrap_or(u32::MAX),
        has_struck_thing: false,
        delivery_number: scope.delivery_number as u16,
        is_over: false,
    });
}

/// Advances every zone by a tick, and takes away those that have ended.
pub(crate) fn advance_zones(context: &mut ActionContext) {
    for place in 0..context.world.stage.zones.len() {
        let zone = &context.world.stage.zones[place];
        if let Delivery::Area(area) = &context.tables[zone.ability].delivery
            && !zone.is_over
        {
            advance_zone(context, place, area);
        }
    }
    for mut zone in context.world.stage.zones.extract_if(.., |zone| zone.is_over) {
        zone.victims.clear();
        context.world.scratch.spare_victim_lists.push(zone.victims);
    }
}

fn advance_zone(context: &mut ActionContext, place: usize, area: &Area) {
    let stage = &mut context.world.stage;
    let now = stage.time_ticks;
    let zone = &mut stage.zones[place];
    if area.follows
        && let Some(caster) = stage.actors.get(zone.caster.id)
    {
        zone.position = caster.position();
    }
    if now < zone.start_tick {
        return;
    }
    blast_if_due(zone, area, now, context.events);
    strike_victims(context, place, area);

    let zone = &mut context.world.stage.zones[place];
    if now >= zone.end_tick || zone.hits_left == 0 {
        zone.is_over = true;
        let Zone { ability, caster, position, heading, delivery_number, .. } = *zone;
        let scope = Scope::of_impact(&context.world.stage, caster, position, heading).numbered(delivery_number);
        actions::run(context, &context.tables[ability].on_expiry, &scope);
    }
}

/// At a zone's start and at each pulse, it forgets whom it has struck, so that they are struck again.
fn blast_if_due(zone: &mut Zone, area: &Area, now_tick: u64, events: &mut Events) {
    let Some(due_tick) = zone.next_blast_tick.filter(|&due_tick| now_tick >= due_tick) else { return };
    let next_pulse_tick = area.pulse_seconds.map(|seconds| due_tick + to_ticks(seconds).max(1));
    zone.next_blast_tick = next_pulse_tick.filter(|&tick| tick < zone.end_tick);
    zone.victims.clear();
    zone.has_struck_thing = false;
    events.push(Event::Blast(zone.clone()));
}

fn strike_victims(context: &mut ActionContext, place: usize, area: &Area) {
    let mut targets = std::mem::take(&mut context.world.scratch.zone_targets);
    find_targets(&context.world.stage, &context.world.stage.zones[place], area, &mut targets);
    for &target in &targets {
        let stage = &mut context.world.stage;
        let victim = &stage.actors[target];
        let zone = &mut stage.zones[place];
        if zone.hits_left == 0 || !victim.is_alive() {
            continue;
        }
        zone.hits_left -= 1;
        zone.has_struck_thing |= victim.side.is_none();
        zone.victims.insert(zone.victims.partition_point(|&id| id < victim.id), victim.id);
        let Zone { ability, caster, position, heading, delivery_number, .. } = *zone;
        let outwards = (victim.position() - position).normalize_or(heading);
        let scope = Scope::of_impact(stage, caster, victim.position(), outwards).numbered(delivery_number);
        strike(context, target, ability, scope);
    }
    context.world.scratch.zone_targets = targets;
}

/// Fills `targets` with the actors that a zone has still to strike, with the frontmost on the screen first.
fn find_targets(stage: &Stage, zone: &Zone, area: &Area, targets: &mut Vec<ActorIndex>) {
    let reach = match zone.shape {
        Shape::Line { width } => zone.radius + width.abs(),
        Shape::Circle | Shape::Cone { .. } => zone.radius,
    };
    let can_strike = |actor: &Actor| zone.can_hit(actor, area.spares) && zone.victims.binary_search(&actor.id).is_err();
    let sightlines = stage.sightlines_of(zone.caster.id);
    targets.clear();
    stage.actors.visit_near(zone.position, reach, |index| {
        let actor = &stage.actors[index];
        if zone.covers(actor.position(), actor.radius())
            && can_strike(actor)
            && sightlines.reaches(zone.position, actor)
        {
            targets.push(index);
        }
    });
    // An actor that blocks is also struck at any of its tiles.
    let first_cell = cell_of(zone.position - reach);
    let last_cell = cell_of(zone.position + reach);
    for owned in stage.walls.blocks().iter().filter(|owned| owned.block.meets(first_cell, last_cell)) {
        let mut points = owned.block.nearest_points(zone.position, reach);
        if points.any(|point| zone.covers(point, 0.0) && sightlines.sees_edge(zone.position, point))
            && let Some(index) = stage.actors.index_of(owned.owner)
            && can_strike(&stage.actors[index])
            && !targets.contains(&index)
        {
            targets.push(index);
        }
    }
    let depth = |index: ActorIndex| stage.actors[index].position().y;
    targets.sort_unstable_by(|&a, &b| depth(b).total_cmp(&depth(a)).then(b.cmp(&a)));
    match area.things {
        ThingsHit::All => {}
        ThingsHit::Faced => facing::keep_faced(stage, zone, targets),
        ThingsHit::Only => targets.retain(|&index| stage.actors[index].side.is_none()),
        ThingsHit::None => targets.retain(|&index| stage.actors[index].side.is_some()),
    }
}
