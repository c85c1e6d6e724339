//! A situation: a world at rest, with all that does not matter in it made the same.

use crate::context::Context;
use crate::digest::Digest;
use crate::driver::hold_actors;
use crate::model::{Fact, GroundHarm, Holding, RoleId, Supply};
use crate::survey::Scope;
use wickmoor_quest::tables::Stat;
use wickmoor_sim::{ActorId, World, cell_of};

/// A world that stands for all those with the same key.
#[derive(Clone)]
pub(crate) struct Situation {
    pub world: World,
    /// A digest of the walls and the save, if crates were last arranged under them to no lasting effect. Whatever more
    /// could be done with the crates could then have been done from where they began.
    pub pushed_in_vain_at: Option<u64>,
}

/// Makes a world at rest into a situation's. `has_enough` says that of a supply, given its count in that world.
pub(crate) fn tidy(context: Context, world: &mut World, has_enough: impl Fn(&Supply, f64) -> bool) {
    let tables = context.tables();
    let scene = context.model.scene(world.stage().scene);
    // Scenery would only make each tick slower.
    let is_scenery = |actor: &&_| scene.role_of(world, actor).is_some_and(|role| scene.is_scenery[role.0]);
    let scenery: Vec<ActorId> = world.stage().actors.iter().filter(is_scenery).map(|actor| actor.id).collect();
    if !scenery.is_empty() {
        world.take_away(tables, &scenery);
    }
    if !scene.loot.roles.is_empty() {
        let is_loot = |actor: &&_| scene.role_of(world, actor).is_some_and(|role| scene.loot.roles.contains(&role));
        let loot: Vec<ActorId> = world.stage().actors.iter().filter(is_loot).map(|actor| actor.id).collect();
        world.take_away(tables, &loot);
    }
    if scene.holdings.iter().any(|&holding| holding != Holding::Free) {
        hold_actors(context, world, ActorId::default());
    }
    world.rest_hero();
    let minds_health = scene.book.facts.find(Fact::Health(RoleId::HERO)).is_some_and(|id| scene.matter.has_fact(id));
    let is_in_harm = scene.book.ground_harm == GroundHarm::Severe
        && world.stage().surface_at(tables, cell_of(world.hero().position())).hurts.is_some();
    if !minds_health && !is_in_harm {
        world.set_hero_health(world.hero().stat(Stat::MaxHealth));
    }
    for supply in &context.model.supplies {
        let count = count_of(context, world, supply.count);
        let coarse = if has_enough(supply, count) { supply.enough } else { 0.0 };
        if count != coarse {
            set_count(context, world, supply.count, coarse);
        }
    }
}

/// The count of an item, or the value of a flag or of a scene's variable.
pub(crate) fn count_of(context: Context, world: &World, count: Fact) -> f64 {
    match count {
        Fact::Item(item) => world.progress().owned(&context.tables()[item]).into(),
        Fact::Global(global) => world.value_of(global),
        _ => 0.0,
    }
}

pub(crate) fn set_count(context: Context, world: &mut World, count: Fact, value: f64) {
    match count {
        Fact::Item(item) => world.set_owned(context.tables(), item, value as u32),
        Fact::Global(global) => world.set_value(context.tables(), global, value),
        _ => {}
    }
}

/// A digest of all that would have to change for crates to be of new use: the other walls, and the save.
pub(crate) fn digest_of_setting(scope: &Scope, view: &[u64]) -> u64 {
    let mut digest = Digest::default();
    digest.add(&view);
    for member in scope.others().filter(|member| !scope.scene.role(member.role).is_crate) {
        if let Some(area) = member.actor.blocked_area() {
            digest.add(&[cell_of(area.min), cell_of(area.max)]);
        }
    }
    for (place, tile) in scope.world.stage().changed_tiles() {
        digest.add(&(place.cell(), tile));
    }
    digest.short()
}
