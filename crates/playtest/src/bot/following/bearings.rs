//! Whether the bot has anything better to do than follow the route: an arrow, an enemy, or a danger to dodge.

use super::{Moment, SECOND};
use crate::bot::natures::has_arrows;
use glam::Vec2;
use std::collections::{BTreeSet, VecDeque};
use wickmoor_quest::tables::{Tables, TextId};
use wickmoor_sim::{Actor, ActorId, Event, Input};

/// In a quest that has arrows, one is waited for this long. A pause between two waves of a fight is no puzzle.
const AIMLESS_TICKS: u64 = 10 * SECOND;
/// An arrow or an enemy is given up on after this long with no headway.
pub(super) const STALL_TICKS: u64 = 30 * SECOND;
/// A trial is a test of skill, so there the bot is left to itself for longer.
const TRIAL_STALL_TICKS: u64 = 60 * SECOND;
/// An enemy that is this near breaks off a step.
const THREAT_RADIUS_IN_TILES: f32 = 5.0;

/// What the bot makes of the arrows and the enemies that it has met.
pub(super) struct Bearings {
    quest_has_arrows: bool,
    /// Whether the route is what it has last gone by.
    is_on_route: bool,
    /// The scene's time when there was last an arrow or an enemy.
    last_busy_time_ticks: u64,
    /// The words of an objective whose arrow led nowhere.
    useless_objective: Option<TextId>,
    /// The enemies of this scene that it could not get at.
    ignored_enemies: BTreeSet<ActorId>,
}

impl Bearings {
    pub(super) fn new(tables: &Tables) -> Bearings {
        Bearings {
            quest_has_arrows: has_arrows(tables),
            is_on_route: false,
            last_busy_time_ticks: 0,
            useless_objective: None,
            ignored_enemies: BTreeSet::new(),
        }
    }

    pub(super) fn join_route(&mut self) {
        self.is_on_route = true;
    }

    pub(super) fn leave_route(&mut self) {
        self.is_on_route = false;
    }

    /// Starts afresh in a new scene, and stops ignoring whoever hurts the hero.
    pub(super) fn note_events(&mut self, moment: &Moment) {
        let stage = moment.world.stage();
        for event in moment.events {
            match event {
                Event::Arrived => {
                    self.ignored_enemies.clear();
                    self.last_busy_time_ticks = stage.time_ticks;
                    self.is_on_route &= moment.quest.tables()[stage.scene].trial.is_none();
                }
                Event::Harm(harm) if harm.on_hero => {
                    self.ignored_enemies.retain(|&id| stage.actor(id).is_some_and(|enemy| Some(enemy.kind) != harm.by));
                }
                _ => {}
            }
        }
    }

    /// Whether the bot has no arrow and no enemy, or has got nowhere with those that it has.
    pub(super) fn is_at_a_loss(&mut self, moment: &Moment) -> bool {
        let tables = moment.quest.tables();
        let stage = moment.world.stage();
        let scene = &tables[stage.scene];
        let stall_ticks = if scene.trial.is_some() { TRIAL_STALL_TICKS } else { STALL_TICKS };
        if moment.ticks_without_headway >= stall_ticks {
            self.useless_objective = moment.world.hud(tables).objective.map(|objective| objective.text.text);
            self.ignored_enemies.extend(enemies_in_sight(moment).map(|enemy| enemy.id));
            return true;
        }
        if scene.trial.is_some() && !self.is_on_route {
            return false;
        }
        let has_arrow = self.has_arrow(moment);
        self.is_on_route &= !has_arrow;
        if has_arrow || self.enemies(moment).next().is_some() {
            self.last_busy_time_ticks = stage.time_ticks;
            return false;
        }
        // In turns there is no waiting, and one idle step may spoil a puzzle.
        let expects_arrow = self.quest_has_arrows && !self.is_on_route && !scene.turns;
        !expects_arrow || stage.time_ticks >= self.last_busy_time_ticks + AIMLESS_TICKS
    }

    fn has_arrow(&self, moment: &Moment) -> bool {
        self.quest_has_arrows
            && moment.world.hud(moment.quest.tables()).objective.is_some_and(|objective| {
                objective.position.is_some() && self.useless_objective != Some(objective.text.text)
            })
    }

    fn enemies<'a>(&self, moment: &Moment<'a>) -> impl Iterator<Item = &'a Actor> {
        enemies_in_sight(moment).filter(|enemy| !self.ignored_enemies.contains(&enemy.id))
    }

    /// Whether an enemy is near, with no wall between.
    pub(super) fn is_set_upon(&self, moment: &Moment) -> bool {
        let hero_position = moment.world.hero().position();
        self.enemies(moment).any(|enemy| {
            enemy.position().distance(hero_position) < THREAT_RADIUS_IN_TILES
                && moment.world.stage().walls.sees(hero_position, enemy.position())
        })
    }

    /// Where the next inputs of a step lead, if they lead through a shot, a warning or a prowler.
    ///
    /// A bot that has long been held up by such things takes the blow instead.
    pub(super) fn place_beyond_hazard(&self, moment: &Moment, inputs: &VecDeque<Input>) -> Option<Vec2> {
        if moment.ticks_without_headway >= STALL_TICKS || !has_hazard(moment) {
            return None;
        }
        let mut world = moment.world.clone();
        let mut events = Vec::new();
        for &input in inputs.iter().take(moment.aptitude.foresight_ticks as usize) {
            world.step(moment.quest, input, &mut events);
        }
        let is_hurt = events.iter().any(|event| matches!(event, Event::Harm(harm) if harm.on_hero));
        (is_hurt && !events.contains(&Event::Arrived)).then_some(world.hero().position())
    }
}

/// The enemies that show, and that could hurt the hero.
fn enemies_in_sight<'a>(moment: &Moment<'a>) -> impl Iterator<Item = &'a Actor> + use<'a> {
    let Moment { world, natures, quest, .. } = *moment;
    let sight = world.sight(quest.tables());
    let side = world.hero().side;
    let actors = world.stage().actors.iter();
    actors.filter(move |actor| {
        actor.is_enemy_of(side) && natures[actor.kind].is_dangerous && sight.shows(actor.position())
    })
}

/// Whether a shot, a warning or a prowler is on the screen.
fn has_hazard(moment: &Moment) -> bool {
    let tables = moment.quest.tables();
    let stage = moment.world.stage();
    let hero = moment.world.hero();
    let sight = moment.world.sight(tables);
    let is_prowler = |actor: &&Actor| moment.natures[actor.kind].prowls && actor.id != stage.director().id;
    stage.shots.iter().any(|shot| shot.caster.side != hero.side && sight.shows(shot.position))
        || stage.zones.iter().any(|zone| zone.threatens(hero, tables) && sight.on_screen(zone.position))
        || stage.actors.iter().filter(is_prowler).any(|prowler| sight.shows(prowler.position()))
}
