//! The way to the goal from wherever a player has got to.

use crate::context::{Cache, Context, Deadline};
use crate::driver::{Driver, Outcome, Style};
use crate::model::{Aim, Model, Precision};
use crate::moves::{Act, Move};
use crate::request::Monitor;
use crate::search::{BATCH_SIZE, Backlinks, Distances, Search, Stop};
use crate::survey::Survey;
use crate::witness::{Bearings, Route};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::SceneId;
use wickmoor_sim::{ActorId, Input, Start, StartError, World};

/// The most work that goes into a guide that has found the goal, and into one that has not.
const AMPLE_WORK: usize = 4000;
const MAX_WORK: usize = 20_000;
/// How many nodes a [`GuideMaker`] expands in one go.
const SLICE_SIZE: usize = 2;
/// The most moves that are tried for one piece of advice.
const MAX_LEADS_TRIED: usize = 3;
/// A foe is within reach if it is in sight, and within this many tiles.
const FIGHTING_TILES: f32 = 5.0;

/// The way to the goal from wherever a player has got to. It is worked out once, by a fixed amount of work and so
/// alike on every machine, and can be shared between threads.
pub struct Guide {
    subject: Subject,
    search: Search,
    distances: Distances,
}

/// A guide that is being worked out, a little at a time.
pub struct GuideMaker {
    subject: Subject,
    /// It is handed over to the guide.
    search: Option<Search>,
}

/// What a guide is to, and all that is needed to make its model again.
#[derive(Default)]
struct Subject {
    scene: Option<SceneId>,
    precision: Precision,
    cache: Cache,
    monitor: Monitor,
}

/// What a guide says to do next.
#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// Give these inputs, one a tick, from this very tick. They take one step of the route.
    Inputs(Vec<Input>),
    /// Beat this foe, which is within reach.
    Beat(ActorId),
    /// Win the trial that is in play.
    WinTrial,
}

impl Subject {
    fn model<'q>(&self, quest: &'q Quest) -> Model<'q> {
        Model::new(quest, self.scene.map_or(Aim::Ending, Aim::Scene), self.precision.clone())
    }

    fn context<'a>(&'a self, model: &'a Model) -> Context<'a> {
        Context { model, cache: &self.cache, deadline: Deadline { instant: None, monitor: &self.monitor } }
    }
}

impl GuideMaker {
    /// Does a few milliseconds of work, and returns the guide once it is ready.
    pub fn advance(&mut self, quest: &Quest) -> Option<Guide> {
        self.work_for(quest, SLICE_SIZE)
    }

    /// Expands about so many nodes. They are always taken a slice at a time, so every way of making a guide gives the
    /// same one.
    fn work_for(&mut self, quest: &Quest, node_count: usize) -> Option<Guide> {
        let model = self.subject.model(quest);
        let search = self.search.as_mut()?;
        for _ in 0..node_count / SLICE_SIZE {
            let stop = search.advance(self.subject.context(&model), SLICE_SIZE);
            if let Some(Stop::Boundless(count)) = stop {
                self.subject.precision.boundless_counts.push(count);
                self.subject.cache = Cache::default();
                *search = Search::new(self.subject.context(&self.subject.model(quest)), &search.start).ok()?;
                return None;
            }
            if stop.is_some() || search.work() > if search.graph.has_goal { AMPLE_WORK } else { MAX_WORK } {
                let distances = Backlinks::new(&model, &search.graph).distances_to_goal(false);
                return Some(Guide {
                    subject: std::mem::take(&mut self.subject),
                    search: self.search.take()?,
                    distances,
                });
            }
        }
        None
    }
}

impl Guide {
    /// A guide to an ending or, given a scene, to winning that scene when it is started alone.
    pub fn new(quest: &Quest, scene: Option<&str>) -> Result<Guide, StartError> {
        let mut maker = Guide::begin(quest, scene)?;
        loop {
            if let Some(guide) = maker.work_for(quest, BATCH_SIZE * BATCH_SIZE) {
                return Ok(guide);
            }
        }
    }

    /// Begins the guide that [`Guide::new`] would make.
    pub fn begin(quest: &Quest, scene: Option<&str>) -> Result<GuideMaker, StartError> {
        let start = scene.map_or_else(Start::default, |scene| Start::scene(scene, 0));
        let first_scene = World::new(quest, &start)?.stage().scene;
        let precision = Precision { searches_goal_trial: scene.is_some(), ..Precision::default() };
        let subject = Subject { scene: scene.map(|_| first_scene), precision, ..Subject::default() };
        let search = Search::new(subject.context(&subject.model(quest)), &start)?;
        Ok(GuideMaker { subject, search: Some(search) })
    }

    /// The next step from a world of the guide's own quest, if it knows of a way on. It takes some milliseconds.
    pub fn advise(&self, quest: &Quest, world: &World) -> Option<Advice> {
        if !self.search.graph.has_goal {
            return None;
        }
        let model = self.subject.model(quest);
        let context = self.subject.context(&model);
        let stage = world.stage();
        if model.tables[stage.scene].trial.is_some() && !model.scene(stage.scene).is_searched && !world.has_panel() {
            return Some(Advice::WinTrial);
        }
        let mut driver = Driver::playing(context, world.clone(), Style::default());
        if (world.has_panel() || world.is_hero_busy(model.tables)) && driver.settle() != Outcome::Endless {
            let inputs = driver.take_inputs();
            if !inputs.is_empty() {
                return Some(Advice::Inputs(inputs));
            }
        }
        let route = Route { context, graph: &self.search.graph, distances: &self.distances, leads_to_goal: true };
        let bearings = Bearings::new(context, world);
        let survey = Survey::new(context, &bearings.situation.world);
        route.leads(&bearings).iter().take(MAX_LEADS_TRIED).find_map(|lead| {
            let planned = match next_part(&survey, world, lead.successor.played.as_ref()?) {
                Part::Move(planned) => planned,
                Part::Feat(advice) => return Some(advice),
            };
            let mut driver = Driver::playing(context, world.clone(), Style::default());
            driver.perform_whole(&survey, &planned, &lead.successor).ok()?;
            Some(driver.take_inputs()).filter(|inputs| !inputs.is_empty()).map(Advice::Inputs)
        })
    }
}

/// The next part of a move.
enum Part {
    /// One that takes no skill, so the guide gives the inputs.
    Move(Move),
    /// One that the player has to bring off.
    Feat(Advice),
}

fn next_part(survey: &Survey, world: &World, planned: &Move) -> Part {
    match (&planned.act, planned.subject.and_then(|id| world.stage().actor(id))) {
        (Act::WinTrial(_), _) => Part::Feat(Advice::WinTrial),
        (Act::Gather(_), None) => Part::Move(Move::new(Act::Quit)),
        (Act::Beat(_), Some(foe)) => {
            let feet = world.hero().position();
            let is_near =
                feet.distance(foe.position()) < FIGHTING_TILES && world.stage().walls.sees(feet, foe.position());
            let stand = planned.stand.map(|node| survey.region.position(node));
            match stand.filter(|stand| !is_near && stand.distance(feet) > 1.0) {
                Some(stand) => Part::Move(Move { stand: planned.stand, ..Move::new(Act::Step(vec![stand])) }),
                None => Part::Feat(Advice::Beat(foe.id)),
            }
        }
        _ => Part::Move(planned.clone()),
    }
}
