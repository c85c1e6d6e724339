//! Changes that stand in for play which a prover takes for granted, such as a walk or a fight.

use super::{Luck, LuckMeter};
use crate::eval::Scope;
use crate::random::Random;
use crate::save::progress::Progress;
use crate::stage::{ActorId, Caster, Entry, Grip, Wakefulness};
use crate::start::{Start, StartError};
use crate::systems::arrival::Intro;
use crate::systems::{
    actions, arrival, blocking, camera, cast_queue, charts, doors, items, panels, spawning, strikes, trials,
};
use crate::world::{Story, World};
use glam::Vec2;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{AbilityId, GlobalId, ItemId, Medal, Stat, Tables};

/// The factor on the damage of a blow that is to end a fight.
const OVERWHELMING_POWER: f32 = 1e6;

impl World {
    /// As [`World::new`], with chance falling as it is told to.
    pub fn with_luck(quest: &Quest, start: &Start, luck: Luck) -> Result<World, StartError> {
        let mut world = World::before_first_scene(quest.tables(), start, Story::Told);
        world.set_luck(luck);
        world.enter_first_scene(quest.tables(), start)?;
        Ok(world)
    }

    /// The world of a hero who comes in somewhere, in full health and with some progress.
    pub fn arriving(quest: &Quest, progress: Progress, entry: Entry, luck: Luck) -> World {
        let mut world = World::before_first_scene(quest.tables(), &Start::game(progress, 0), Story::Told);
        world.set_luck(luck);
        world.between_ticks(quest.tables(), |context| arrival::enter_scene(context, entry, Intro::Shown));
        world
    }

    /// Has chance fall one way from now on. Whatever else is random begins its sequence again, so that what follows
    /// does not depend on what went before.
    pub fn set_luck(&mut self, luck: Luck) {
        self.random = Random::new(luck.way.into());
        self.scratch.luck = LuckMeter::new(luck);
    }

    /// Whether anything has gone by the luck since it was set.
    pub fn has_used_luck(&self) -> bool {
        self.scratch.luck.was_consulted()
    }

    /// Puts the hero at a position, as if it had walked there and stopped.
    pub fn put_hero(&mut self, tables: &Tables, position: Vec2) {
        let hero = self.hero_index();
        self.stage.actors.teleport(hero, position);
        self.stage.actors[hero].halt();
        if matches!(self.stage.handling.grip, Grip::Straining { .. }) {
            self.stage.handling.grip = Grip::Free;
        }
        doors::forget_doors_left(self, tables, &[]);
        camera::snap(self, tables);
    }

    /// Moves an actor and nothing else, so as to see what an expression would then come to.
    pub fn suppose_at(&mut self, tables: &Tables, id: ActorId, position: Vec2) {
        let Some(index) = self.stage.actors.index_of(id) else { return };
        self.stage.actors.teleport(index, position);
        let room = tables[self.stage.scene].rooms.room_at(position);
        self.stage.actors[index].room = room;
        if id == self.player.actor {
            self.stage.visit.room = room;
            let director = self.stage.director().id;
            if let Some(director) = self.stage.actors.index_of(director) {
                self.stage.actors[director].room = room;
            }
        }
    }

    /// Moves a thing, and the tiles that it blocks.
    pub fn put_thing(&mut self, tables: &Tables, id: ActorId, position: Vec2) {
        self.suppose_at(tables, id, position);
        blocking::update_blocks(self, tables);
    }

    /// Takes actors out of the scene, with nobody noticing.
    pub fn take_away(&mut self, tables: &Tables, ids: &[ActorId]) {
        for &id in ids {
            if let Some(index) = self.stage.actors.index_of(id) {
                spawning::remove(self, index);
            }
        }
        spawning::clear_away(self, tables);
    }

    /// Puts an actor to sleep wherever the hero is. If it `is_lifted` too, it takes up no room and cannot be hit.
    pub fn hold(&mut self, id: ActorId, is_lifted: bool) {
        let Some(index) = self.stage.actors.index_of(id) else { return };
        cast_queue::interrupt_casts(&mut self.stage, index);
        self.stage.actors[index].halt();
        self.stage.actors[index].wakefulness = Wakefulness::Held;
        self.stage.actors.set_aloft(index, is_lifted);
    }

    /// Undoes [`World::hold`].
    pub fn release(&mut self, id: ActorId) {
        if let Some(index) = self.stage.actors.index_of(id)
            && self.stage.actors[index].is_held()
        {
            self.stage.actors[index].wakefulness = Wakefulness::Awake;
            self.stage.actors.set_aloft(index, false);
        }
    }

    /// Strikes an actor from behind, with one of the hero's abilities and with overwhelming power.
    pub fn smite(&mut self, tables: &Tables, id: ActorId, ability: AbilityId) {
        let Some(victim) = self.stage.actors.index_of(id) else { return };
        let actor = &self.stage.actors[victim];
        let caster = Caster { power: OVERWHELMING_POWER, ..Caster::of(self.hero()) };
        let scope = Scope::of_impact(&self.stage, caster, actor.position(), actor.facing);
        self.between_ticks(tables, |context| {
            strikes::strike(context, victim, ability, scope);
            charts::deliver_mail(context);
        });
    }

    /// Fills the hero's light and ends its cooldowns, as resting would.
    pub fn rest_hero(&mut self) {
        let index = self.hero_index();
        let hero = &mut self.stage.actors[index];
        hero.light = hero.stat(Stat::MaxLight);
        hero.cooldowns.clear();
    }

    /// Sets the health of a hero who is alive.
    pub fn set_hero_health(&mut self, health: f32) {
        let index = self.hero_index();
        if self.stage.actors[index].is_alive() {
            self.stage.actors[index].health = health;
        }
    }

    /// Takes all of the hero's health, as a lost fight would.
    pub fn fell_hero(&mut self, tables: &Tables) {
        let hero = self.hero_index();
        self.stage.actors[hero].health = 0.0;
        self.between_ticks(tables, |context| strikes::fell(context, hero));
    }

    /// Sets a flag or a scene's variable.
    pub fn set_value(&mut self, tables: &Tables, global: GlobalId, value: f64) {
        self.between_ticks(tables, |context| actions::set_global(context, global, value));
    }

    /// Sets how many of an item the player has, with no `on-get`.
    pub fn set_owned(&mut self, tables: &Tables, item: ItemId, count: u32) {
        items::set_count(&mut self.progress, tables, &tables[item], count);
    }

    /// Ends the trial in play with a medal.
    pub fn award_medal(&mut self, tables: &Tables, medal: Medal) {
        let Some(trial) = &tables[self.stage.scene].trial else { return };
        self.between_ticks(tables, |context| {
            panels::close_all(context);
            trials::end_with(context, trial, medal);
        });
    }
}
