//! The meaning of each kind of expression and of place.

use super::first_lasting;
use super::scope::Scope;
use crate::cells::cell_of;
use crate::limits::ACTION_EFFORT;
use crate::message::Message;
use crate::random::Random;
use crate::stage::{Actor, ActorIndex};
use crate::world::World;
use glam::{Vec2, vec2};
use wickmoor_quest::tables::{
    Axis, Binary, Expr, KindId, Lasting, MarkerId, Place, Region, SightCone, Stat, TICKS_PER_SECOND, Tables, Unary,
    Wording,
};
use wickmoor_tilemap::EMPTY;

/// The distance, in tiles or steps, to somewhere that is missing or out of reach.
pub(super) const FAR_AWAY: f32 = 1e6;
/// How often `anywhere` tries for a position that is clear of the hero, before it takes any.
const CLEARANCE_TRIES: usize = 16;

/// A reader of expressions, which has its own copy of the world's random generator.
pub(crate) struct Evaluator<'world, 'tables> {
    pub world: &'world World,
    pub tables: &'tables Tables,
    random: Random,
    pub(super) spends_effort: bool,
    /// Whether it is looking up a `sight`. In that word's own condition, `sees` does without the cone.
    is_finding_sight: bool,
}

/// What a place comes to: a position, and the actor there if the place names one.
#[derive(Clone, Copy, Debug)]
struct Location {
    position: Vec2,
    actor: Option<ActorIndex>,
}

impl<'world, 'tables> Evaluator<'world, 'tables> {
    /// An evaluator for whoever only looks at the world, which does not use up the tick's effort.
    #[inline]
    pub(crate) fn for_observer(world: &'world World, tables: &'tables Tables) -> Self {
        Evaluator { world, tables, random: world.random.clone(), spends_effort: false, is_finding_sight: false }
    }

    /// An evaluator whose work counts against the tick's effort.
    #[inline]
    pub(crate) fn for_rules(world: &'world World, tables: &'tables Tables) -> Self {
        Evaluator { spends_effort: true, ..Evaluator::for_observer(world, tables) }
    }

    #[inline]
    pub(crate) fn into_random(self) -> Random {
        self.random
    }

    /// Whether there is no condition, or it holds.
    #[inline]
    pub(crate) fn allows(&mut self, condition: &Option<Expr>, scope: &Scope) -> bool {
        condition.as_ref().is_none_or(|condition| self.exact(condition, scope) != 0.0)
    }

    /// An expression's value to about seven digits, for a length, a speed or health.
    pub(crate) fn number(&mut self, expression: &Expr, scope: &Scope) -> f32 {
        self.exact(expression, scope) as f32
    }

    /// An expression's value with all its digits. A truth is 1 or 0.
    #[inline]
    pub(crate) fn exact(&mut self, expression: &Expr, scope: &Scope) -> f64 {
        // The commonest kinds are spared the call that the rest take.
        match expression {
            Expr::Number(number) => *number,
            Expr::Binary { operator, left, right } => self.binary(*operator, left, right, scope),
            _ => self.any_expression(expression, scope),
        }
    }

    #[inline(never)]
    fn any_expression(&mut self, expression: &Expr, scope: &Scope) -> f64 {
        let world = self.world;
        let tables = self.tables;
        let stage = &world.stage;
        match expression {
            Expr::Number(number) => *number,
            Expr::Global(id) => world.global(*id),
            Expr::Local(variable) => scope.own_actor(stage).map_or(0.0, |actor| actor.variables[*variable]),
            Expr::VariableOf(who, name) => self.variable_of(who, name, scope),
            Expr::Text(_) => 0.0,
            Expr::SameText(texts) => truth(self.is_same_text(texts)),
            Expr::Stat(who, stat) => self.actor(who, scope).map_or(0.0, |actor| actor.stat(*stat).into()),
            Expr::Health(who) => self.actor(who, scope).map_or(0.0, |actor| actor.health.into()),
            Expr::Light(who) => self.actor(who, scope).map_or(0.0, |actor| actor.light.into()),
            Expr::Time => stage.time_ticks as f64 / f64::from(TICKS_PER_SECOND),
            Expr::Shot => scope.delivery_number.into(),
            Expr::Floor => stage.floor as f64 + 1.0,
            Expr::Unary { operator, operand } => self.unary(*operator, operand, scope),
            Expr::Binary { operator, left, right } => self.binary(*operator, left, right, scope),
            Expr::If { condition, then, otherwise } => {
                let branch = if self.exact(condition, scope) != 0.0 { then } else { otherwise };
                self.exact(branch, scope)
            }
            Expr::Coordinate(place, Axis::X) => self.position(place, scope).map_or(0.0, |point| point.x.into()),
            Expr::Coordinate(place, Axis::Y) => self.position(place, scope).map_or(0.0, |point| point.y.into()),
            Expr::Distance(to, from) => self.distance(to, from, scope).unwrap_or(FAR_AWAY).into(),
            Expr::Steps(place) => self.steps_to(place, scope),
            Expr::Sees(place) => truth(self.sees(place, scope)),
            Expr::Tile(place) => self.tile_at(place, scope).into(),
            Expr::Inside(marker, who) => truth(self.is_inside(*marker, who, scope)),
            Expr::Is(who, kind) => truth(self.actor(who, scope).is_some_and(|actor| actor.is_a(tables, *kind))),
            Expr::By(ability) => truth(scope.answered_blow.is_some_and(|blow| tables[blow].lineage.contains(ability))),
            Expr::Count(kind) => stage.actors.count_living(&tables[*kind].family) as f64,
            Expr::Carrying(kind) => truth(stage.carried().is_some_and(|thing| thing.is_a(tables, *kind))),
            Expr::InRoom(kind) => self.count_in_room(*kind, scope) as f64,
            Expr::In(state) => truth(scope.own_actor(stage).is_some_and(|actor| actor.machine.is_in(*state))),
            Expr::Owned(item) => self.owned(*item).into(),
            Expr::RoomFor(item) => self.room_for(*item, scope).into(),
            Expr::Wears(item) => truth(world.progress.wears(&tables[*item])),
            Expr::Best(scene) => world.progress.best_score(&tables[*scene].name).unwrap_or(0.0),
            Expr::Played => world.progress.ticks_played as f64 / f64::from(TICKS_PER_SECOND),
            Expr::ExtraCheckpoints => truth(world.player.controls.assists.extra_checkpoints),
            Expr::Medal(scene) => world.progress.medal(&tables[*scene].name).map_or(0.0, |medal| (medal as u8).into()),
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Expr, scope: &Scope) -> f64 {
        let value = self.exact(operand, scope);
        match operator.apply(value) {
            Some(result) => result,
            // The one operator that depends on chance is `dice`.
            None => self.roll(value as usize) as f64 + 1.0,
        }
    }

    #[inline(never)]
    fn binary(&mut self, operator: Binary, left: &Expr, right: &Expr, scope: &Scope) -> f64 {
        if let Some(truth) = self.compare_steps(operator, left, right, scope) {
            return truth;
        }
        let left = self.exact(left, scope);
        match operator {
            Binary::And if left == 0.0 => return truth(false),
            Binary::Or if left != 0.0 => return truth(true),
            _ => {}
        }
        let right = self.exact(right, scope);
        if operator.is_out_of_range(left, right) {
            let stage = &self.world.stage;
            let kind = scope.own_actor(stage).map_or(self.tables[stage.scene].director, |actor| actor.kind);
            self.world.scratch.arithmetic_faults.note(kind);
        }
        match operator.apply(left, right) {
            Some(result) => result,
            // The one operator that depends on chance is `random`.
            None => left + (right - left) * self.draw_share(),
        }
    }

    /// A whole number from 0 up to, but not including, `limit`.
    fn roll(&mut self, limit: usize) -> usize {
        match self.world.scratch.luck.consult() {
            Some(luck) => luck.outcome_among(limit),
            None => self.random.below(limit),
        }
    }

    /// A number from 0 to 1.
    fn draw_share(&mut self) -> f64 {
        match self.world.scratch.luck.consult() {
            Some(luck) => luck.share(),
            None => self.random.unit().into(),
        }
    }

    fn distance(&mut self, to: &Place, from: &Place, scope: &Scope) -> Option<f32> {
        // Both are worked out even if the first is missing, since the second may draw random numbers.
        let to = self.position(to, scope);
        let from = self.position(from, scope);
        Some(to?.distance(from?))
    }

    fn sees(&mut self, place: &Place, scope: &Scope) -> bool {
        let stage = &self.world.stage;
        let Some(seen) = self.locate(place, scope) else { return false };
        let Some(viewer) = scope.own_actor(stage) else { return false };
        if let Some(cone) = scope.actor.and_then(|index| self.sight_cone(index))
            && !cone.covers(viewer.facing, seen.position - viewer.position())
        {
            return false;
        }
        let sightlines = stage.walls.seen_by(viewer);
        match seen.actor {
            Some(index) => sightlines.reaches(viewer.position(), &stage.actors[index]),
            None => sightlines.sees(viewer.position(), seen.position),
        }
    }

    /// The living of a kind in the actor's own room. Where no actor asks, that is the hero's room.
    fn count_in_room(&self, kind: KindId, scope: &Scope) -> usize {
        let stage = &self.world.stage;
        let family = &self.tables[kind].family;
        let count_in_scene = stage.actors.count_living(family);
        if self.tables[stage.scene].rooms.is_empty() {
            return count_in_scene;
        }
        // Once the tick's effort has run out, the rules take them all to be here.
        if self.spends_effort && !self.world.scratch.effort.spend(count_in_scene) {
            return count_in_scene;
        }
        let room = scope.own_actor(stage).map_or(stage.room(), |actor| actor.room);
        let members = stage.actors.of_kinds(family).map(|index| &stage.actors[index]);
        members.filter(|actor| actor.is_alive() && actor.room == room).count()
    }

    fn tile_at(&mut self, place: &Place, scope: &Scope) -> i32 {
        let Some(position) = self.position(place, scope) else { return EMPTY };
        self.world.stage.tile_number_at(self.tables, cell_of(position))
    }

    /// The cone within which an actor sees, if it has a `sight`.
    #[inline]
    pub(crate) fn sight_cone(&mut self, index: ActorIndex) -> Option<SightCone> {
        if !self.tables[self.world.stage.actors[index].kind].has_sight || self.is_finding_sight {
            return None;
        }
        self.is_finding_sight = true;
        let cone = first_lasting!(self, index, Lasting::Sight(cone) => *cone);
        self.is_finding_sight = false;
        cone
    }

    fn is_inside(&mut self, marker: MarkerId, who: &Place, scope: &Scope) -> bool {
        let Some(position) = self.position(who, scope) else { return false };
        self.tables[self.world.stage.scene].is_inside(marker, position)
    }

    /// A text with its values worked out.
    pub(crate) fn message(&mut self, wording: &Wording, scope: &Scope) -> Message {
        let values = wording.values.iter().map(|value| self.exact(value, scope)).collect();
        Message { text: wording.text, values, inserts: self.inserts(wording) }
    }

    /// The position of a place, unless the place is missing.
    #[inline]
    pub(crate) fn position(&mut self, place: &Place, scope: &Scope) -> Option<Vec2> {
        Some(self.locate(place, scope)?.position)
    }

    /// The actor that a place names, if it names one that is there.
    pub(crate) fn actor_index(&mut self, place: &Place, scope: &Scope) -> Option<ActorIndex> {
        self.locate(place, scope)?.actor
    }

    #[inline]
    fn actor(&mut self, place: &Place, scope: &Scope) -> Option<&'world Actor> {
        self.actor_index(place, scope).map(|index| &self.world.stage.actors[index])
    }

    #[inline]
    fn locate(&mut self, place: &Place, scope: &Scope) -> Option<Location> {
        let actors = &self.world.stage.actors;
        // The commonest kinds are spared the call that the rest take.
        let index = match place {
            Place::Me => scope.actor?,
            Place::Hero => actors.index_of(self.world.player.actor)?,
            _ => return self.any_place(place, scope),
        };
        Some(Location { position: actors[index].position(), actor: Some(index) })
    }

    #[inline(never)]
    fn any_place(&mut self, place: &Place, scope: &Scope) -> Option<Location> {
        let stage = &self.world.stage;
        let at_actor = |index: ActorIndex| Location { position: stage.actors[index].position(), actor: Some(index) };
        let at_point = |position: Vec2| Location { position, actor: None };
        let location = match place {
            Place::Me => at_actor(scope.actor?),
            Place::Hero => at_actor(stage.actors.index_of(self.world.player.actor)?),
            // A scene's variables are worked out before its director has appeared.
            Place::Scene if stage.actors.is_empty() => return None,
            Place::Scene => at_actor(ActorIndex::DIRECTOR),
            Place::Target => at_actor(self.target(scope)?),
            Place::Owner => at_actor(stage.actors.index_of(scope.own_actor(stage)?.owner?)?),
            Place::Other => at_actor(stage.actors.index_of(scope.other?)?),
            Place::Nearest(kind) => at_actor(self.nearest(*kind, scope)?),
            Place::Thing(thing) => at_actor(self.thing(*thing)?),
            Place::Aim => at_point(scope.aim?),
            Place::Here => at_point(scope.here(stage)?),
            Place::Home => at_point(scope.own_actor(stage)?.home),
            Place::Marker(marker) => at_point(stage.marker_area(self.tables, *marker)?.middle()),
            Place::Point(point) => at_point(self.vector(&point.x, &point.y, scope)),
            Place::Offset(offset) => {
                let from = self.position(&offset.from, scope)?;
                at_point(from + self.vector(&offset.x, &offset.y, scope))
            }
            Place::Ahead(ahead) => {
                let actor = self.actor(&ahead.of, scope)?;
                at_point(actor.position() + actor.facing * self.number(&ahead.distance, scope))
            }
            Place::Near(near) => {
                let from = self.position(&near.from, scope)?;
                let direction = self.random.direction();
                at_point(from + direction * self.number(&near.distance, scope))
            }
            Place::Anywhere { area, clearance } => at_point(self.anywhere(*area, clearance, scope)?),
        };
        Some(location)
    }

    fn vector(&mut self, x: &Expr, y: &Expr, scope: &Scope) -> Vec2 {
        vec2(self.number(x, scope), self.number(y, scope))
    }

    fn target(&self, scope: &Scope) -> Option<ActorIndex> {
        let stage = &self.world.stage;
        let seeker = scope.own_actor(stage)?;
        stage.actors.nearest_enemy(scope.here(stage)?, seeker.stat(Stat::Range), seeker.side, |_| true)
    }

    /// The nearest living actor of a kind. Once the tick's effort has run out, the rules find none.
    fn nearest(&self, kind: KindId, scope: &Scope) -> Option<ActorIndex> {
        if self.spends_effort && !self.world.scratch.effort.spend(ACTION_EFFORT) {
            return None;
        }
        let here = scope.here(&self.world.stage).unwrap_or(Vec2::ZERO);
        self.world.stage.actors.nearest_of_kinds(here, &self.tables[kind].family)
    }

    fn anywhere(&mut self, marker: MarkerId, clearance: &Expr, scope: &Scope) -> Option<Vec2> {
        let stage = &self.world.stage;
        let area = stage.marker_area(self.tables, marker)?;
        let clearance = self.number(clearance, scope);
        let hero_position = stage.actor(self.world.player.actor).map_or(Vec2::splat(FAR_AWAY), Actor::position);
        for _ in 0..CLEARANCE_TRIES {
            let position = self.random_position_in(area);
            if position.distance(hero_position) >= clearance {
                return Some(position);
            }
        }
        Some(self.random_position_in(area))
    }

    /// A shape that fills little of its box may be missed by every try, and then gives its point nearest to the last.
    fn random_position_in(&mut self, area: Region) -> Vec2 {
        const MAX_TRIES: usize = 16;

        let mut position = area.bounds.min;
        for _ in 0..MAX_TRIES {
            position = area.bounds.min + area.bounds.size() * vec2(self.random.unit(), self.random.unit());
            if area.outline.is_none() || area.contains(position) {
                return position;
            }
        }
        area.nearest(position)
    }
}

/// A truth as the number that expressions use for it.
#[inline]
fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}
