//! One run of the bot, and what is counted in it.

use crate::Skill;
use crate::bot::Bot;
use crate::headway::Headway;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::*;
use wickmoor_sim::{Event, Outcome, Progress, Recording, Start, World};
use wickmoor_tilemap::Grid;

const SECOND: u64 = TICKS as u64;
const LONGEST_SCENE: u64 = 20 * 60 * SECOND;
const LONGEST_GAME: u64 = 3 * 60 * 60 * SECOND;

#[derive(Clone, Debug)]
pub struct Plan {
    /// Without one, the whole quest from a new game, retrying whatever is lost.
    pub scene: Option<String>,
    pub skill: Skill,
    /// Of the first run; each after it has the next.
    pub seed: u64,
    pub runs: usize,
    pub record: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Won,
    Lost,
    /// With where it stalled.
    Timeout(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Death {
    /// The scene, and its floor if it has several.
    pub place: String,
    pub at: Vec2,
    pub walls: Grid<Solid>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub seed: u64,
    pub end: End,
    pub seconds: f32,
    /// The best medal in each trial played.
    pub medals: BTreeMap<String, Option<Medal>>,
    /// The score, if the scene is a trial.
    pub score: Option<f64>,
    pub damage_taken: BTreeMap<String, f64>,
    pub damage_dealt: BTreeMap<String, f64>,
    pub casts: BTreeMap<String, f64>,
    /// How often each answer in a dialogue was given; what each flag and variable came to; and how often the hero
    /// fell, by the scene and its states.
    pub choices: BTreeMap<String, f64>,
    pub variables: BTreeMap<String, f64>,
    pub falls: BTreeMap<String, f64>,
    pub faults: BTreeSet<String>,
    pub recording: Option<Recording>,
    /// The hero's share of health, each second.
    pub(crate) health: Vec<f32>,
    pub(crate) deaths: Vec<Death>,
    /// Kinds of actor, each with a state of its chart.
    pub(crate) entered: BTreeSet<(KindId, usize)>,
}

impl Run {
    pub fn play(quest: &Quest, plan: &Plan, seed: u64) -> Result<Run, String> {
        let start =
            plan.scene.as_ref().map_or(Start::game(Progress::default(), seed), |scene| Start::scene(scene, seed));
        let (mut world, q, mut events) = (World::new(quest, &start)?, quest.tables(), Vec::new());
        let (mut bot, first) = (Bot::new(quest, plan.skill, seed, &world), world.stage().scene);
        let active = world
            .stage()
            .actors
            .iter()
            .flat_map(|actor| actor.machine.active().iter().map(|state| (actor.kind, state.index())));
        let mut run = Run {
            seed,
            end: End::Won,
            seconds: 0.0,
            medals: BTreeMap::new(),
            score: None,
            damage_taken: BTreeMap::new(),
            damage_dealt: BTreeMap::new(),
            casts: BTreeMap::new(),
            choices: BTreeMap::new(),
            variables: BTreeMap::new(),
            falls: BTreeMap::new(),
            faults: BTreeSet::new(),
            recording: plan.record.then(|| Recording::new(quest, &start)),
            health: Vec::new(),
            deaths: Vec::new(),
            entered: active.collect(),
        };
        let mut headway = Headway::default();
        let trial = plan.scene.as_ref().filter(|_| q[first].trial.is_some());
        let longest = if plan.scene.is_some() { LONGEST_SCENE } else { LONGEST_GAME };
        run.end = loop {
            let (input, alive) = (bot.input(&world, &events), world.stage().hero().is_alive());
            events.clear();
            world.step(quest, input, &mut events);
            run.recording.iter_mut().for_each(|recording| recording.push(input, &world));
            run.count(&world, q, &events, alive);
            let (stage, now) = (world.stage(), world.ticks());
            headway.observe(&world, q, &events, bot.discoveries());
            if trial.is_some() && stage.scene == first {
                run.score = Some(stage.score());
            }
            match (&plan.scene, world.outcome()) {
                (Some(_), Outcome::Won) => break End::Won,
                (Some(_), Outcome::Lost) => break End::Lost,
                (Some(_), _) if stage.scene != first => {
                    let lacks_medal = trial.is_some_and(|name| world.progress().medal(name).is_none());
                    break if lacks_medal { End::Lost } else { End::Won };
                }
                (None, _) if world.progress().finished => break End::Won,
                _ if now >= longest || headway.has_stalled(now) => {
                    break End::Timeout(whereabouts(&world, q));
                }
                _ => {}
            }
        };
        run.seconds = world.ticks() as f32 / TICKS as f32;
        run.medals = world.progress().trials.iter().map(|(name, record)| (name.clone(), record.medal)).collect();
        let own =
            q[world.stage().scene].vars.iter().map(|(id, _)| &q[*id]).chain(q.globals.iter().filter(|it| it.saved));
        run.variables = own.filter_map(|it| Some((it.name.clone(), world.variable(quest, &it.name)?))).collect();
        Ok(run)
    }

    fn count(&mut self, world: &World, q: &Tables, events: &[Event], was_alive: bool) {
        let (stage, hero) = (world.stage(), world.stage().hero());
        for event in events {
            match event {
                Event::Harm(harm) if harm.amount > 0.0 => {
                    let source = harm.ability.map(|id| &q[id].name).or(harm.by.map(|id| &q[id].name));
                    let table = if harm.on_hero { &mut self.damage_taken } else { &mut self.damage_dealt };
                    *table.entry(source.cloned().unwrap_or_default()).or_default() += f64::from(harm.amount);
                }
                Event::Used(id) => *self.casts.entry(q[*id].name.clone()).or_default() += 1.0,
                Event::Chose(answer) => *self.choices.entry(answer.clone()).or_default() += 1.0,
                Event::Entered(kind, state) => drop(self.entered.insert((*kind, state.index()))),
                Event::Fault(why) => drop(self.faults.insert(why.clone())),
                _ => {}
            }
        }
        if world.ticks() % SECOND == 1 {
            self.health.push(if hero.stat(Stat::MaxHealth) > 0.0 {
                hero.health / hero.stat(Stat::MaxHealth)
            } else {
                1.0
            });
        }
        if was_alive && !hero.is_alive() {
            let states = stage.actors[0].machine.leaves(&q[stage.actors[0].kind].chart);
            *self.falls.entry(states.fold(place(world, q), |all, state| format!("{all}/{state}"))).or_default() += 1.0;
            self.health.push(0.0);
            self.deaths.push(Death { place: place(world, q), at: hero.at, walls: stage.walls.clone() });
        }
    }
}

fn place(world: &World, q: &Tables) -> String {
    let scene = &q[world.stage().scene];
    match scene.layout {
        Layout::Floors(_) => format!("{}, floor {}", scene.name, world.stage().floor + 1),
        _ => scene.name.clone(),
    }
}

fn whereabouts(world: &World, q: &Tables) -> String {
    let at = world.stage().hero().at;
    let goal = world.hud(q).objective.map_or("no objective".into(), |(text, _)| format!("the objective \"{text}\""));
    format!("in {} at {:.0}, {:.0}, with {goal}", place(world, q), at.x, at.y)
}
