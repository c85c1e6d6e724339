//! Playing a way that a search has found, with real inputs from a new game.
//!
//! Real play strays from a search: foes push the hero about, and chance falls as it will. So no list of moves is
//! followed. After each move the world is looked up in the graph, and the best move from there is made.

mod route;

pub(crate) use route::{Bearings, Lead, Route};

use crate::driver::{Driver, Log, Outcome, Style};
use crate::expansion::Target;
use crate::fighter::Fighters;
use crate::model::{Fact, Supply};
use crate::moves::{Act, Move};
use crate::notes::Note;
use crate::search::StateId;
use crate::situation::count_of;
use crate::story::{Story, Telling};
use crate::survey::Survey;
use crate::verdict::Witness;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use wickmoor_quest::Quest;
use wickmoor_sim::{Actor, Input, Recording, Start, World};

/// How many seeds are tried if chance has a part in the quest, and if it has one only in the fights.
const SEEDS_WITH_CHANCE: u64 = 12;
const SEEDS_WITHOUT_CHANCE: u64 = 2;
/// The moves that may be made beyond the search's own, and the gatherings.
const SPARE_MOVES: u32 = 60;
const MAX_GATHERINGS: u32 = 400;
/// What is added to the cost of a state each time that it is made for, so that play does not go round in circles.
const REVISIT_COST: u32 = 15;
const MAX_REVISITS: u32 = 8;
/// The most moves that are tried from one world.
const MAX_LEADS_TRIED: usize = 4;

/// A witness, with what it has had to lean on.
pub(crate) struct Played {
    pub witness: Witness,
    pub notes: BTreeSet<Note>,
    /// The state that it ends in, unless that is the goal.
    pub end: Option<StateId>,
}

/// Real play could not follow the route.
pub(crate) struct Lost {
    /// The last step that was taken or tried.
    pub step: Option<String>,
}

/// One attempt at a witness.
struct Player<'a> {
    route: Route<'a>,
    fighters: Option<&'a dyn Fighters>,
    world: World,
    inputs: Vec<Input>,
    story: Story,
    notes: BTreeSet<Note>,
    revisit_costs: FxHashMap<StateId, u32>,
}

/// What has come of playing one move in one style.
struct Take {
    world: World,
    inputs: Vec<Input>,
    outcome: Outcome,
    log: Log,
    state: Option<StateId>,
    distance: u32,
    note: Option<Note>,
}

/// Plays a route from a start, with each of some seeds until that works.
pub(crate) fn play(
    route: Route,
    start: &Start,
    fighters: Option<&dyn Fighters>,
    has_chance: bool,
) -> Result<Played, Lost> {
    let mut lost = Lost { step: None };
    let seed_count = if has_chance { SEEDS_WITH_CHANCE } else { SEEDS_WITHOUT_CHANCE };
    for seed in 0..seed_count {
        let start = Start { seed, ..start.clone() };
        let quest = route.context.model.quest;
        let world = World::new(quest, &start).expect("the start has been tried");
        let mut player = Player {
            route,
            fighters,
            world,
            inputs: Vec::new(),
            story: Story::default(),
            notes: BTreeSet::new(),
            revisit_costs: FxHashMap::default(),
        };
        match player.play() {
            Ok(end) => {
                let witness =
                    Witness { steps: player.story.into_steps(), recording: record(quest, &start, &player.inputs) };
                return Ok(Played { witness, notes: player.notes, end });
            }
            Err(latest) => lost = latest,
        }
    }
    Err(lost)
}

fn record(quest: &Quest, start: &Start, inputs: &[Input]) -> Recording {
    let mut recording = Recording::new(quest, start);
    let mut world = World::new(quest, start).expect("the start has been tried");
    let mut events = Vec::new();
    for &input in inputs {
        events.clear();
        world.step(quest, input, &mut events);
        recording.push(input, &world);
    }
    recording
}

impl<'a> Player<'a> {
    /// Plays to the end of the route, and returns the state that it ends in.
    fn play(&mut self) -> Result<Option<StateId>, Lost> {
        let context = self.route.context;
        let mut driver = Driver::playing(context, self.world.clone(), Style::default());
        driver.look_at_progress();
        let outcome = driver.settle();
        self.inputs = driver.take_inputs();
        self.world = driver.world;
        let distance = self.route.distances.of(StateId::NEW_GAME).ok_or(Lost { step: None })?;
        if distance == 0 {
            return Ok(Some(StateId::NEW_GAME));
        }
        if outcome == Outcome::Goal {
            return Ok(None);
        }
        // Hardly any move costs less than 2.
        let move_limit = distance / 2 + SPARE_MOVES;
        let mut moves_left = move_limit;
        let mut gatherings_left = MAX_GATHERINGS;
        while moves_left > 0 && gatherings_left > 0 && !context.deadline.has_passed() {
            let bearings = Bearings::new(context, &self.world);
            if let Some(state) = self.route.locate(&bearings).filter(|&state| self.route.distances.of(state) == Some(0))
            {
                return Ok(Some(state));
            }
            let (take, is_gathering) = self.make_move(&bearings)?;
            if take.outcome == Outcome::Goal || take.distance == 0 {
                return Ok(take.state);
            }
            if is_gathering {
                self.revisit_costs.clear();
                moves_left = move_limit;
                gatherings_left -= 1;
            }
            moves_left -= 1;
        }
        Err(Lost { step: self.story.last_text() })
    }

    /// Makes the best move that works. It also says whether that was a gathering.
    fn make_move(&mut self, bearings: &Bearings) -> Result<(Take, bool), Lost> {
        let survey = Survey::new(self.route.context, &bearings.situation.world);
        let mut leads = self.route.leads(bearings);
        leads.sort_by_key(|lead| lead.total_cost() + self.revisit_cost(lead));
        for lead in leads.iter().take(MAX_LEADS_TRIED) {
            let Some(planned) = &lead.successor.played else { continue };
            let is_gathering = matches!(planned.act, Act::Gather(_));
            // Whatever has been broken is back after quitting.
            let quitting = Move::new(Act::Quit);
            let planned = if is_gathering && planned.subject.is_none() { &quitting } else { planned };
            if let Some(state) = lead.state {
                *self.revisit_costs.entry(state).or_default() += REVISIT_COST;
            }
            if self.revisit_cost(lead) > MAX_REVISITS * REVISIT_COST {
                break;
            }
            let Some(mut take) = self.best_take(bearings, &survey, lead, planned) else { continue };
            self.story.add(&Telling {
                survey: &survey,
                played: planned,
                before: &self.world,
                after: &take.world,
                log: &take.log,
                successor: &lead.successor,
            });
            let gathered = self.supply_gained(&take.world);
            if let Some(count) = gathered {
                self.story.note_gathering(survey.scope.tables, count, bearings.digest_of_save());
            }
            self.world.clone_from(&take.world);
            self.inputs.append(&mut take.inputs);
            self.notes.extend(take.note);
            return Ok((take, is_gathering || gathered.is_some()));
        }
        if let Some(Lead { successor, .. }) = leads.first()
            && let Some(played) = &successor.played
        {
            let log = Log::default();
            self.story.add(&Telling {
                survey: &survey,
                played,
                before: &self.world,
                after: &self.world,
                log: &log,
                successor,
            });
        }
        Err(Lost { step: self.story.last_text() })
    }

    fn revisit_cost(&self, lead: &Lead) -> u32 {
        let Some(state) = lead.state else { return 0 };
        self.revisit_costs.get(&state).copied().unwrap_or(0)
    }

    /// A supply that the hero was short of, and has more of in a later world.
    fn supply_gained(&self, later: &World) -> Option<Fact> {
        let context = self.route.context;
        let is_gained = |supply: &&Supply| {
            let before = count_of(context, &self.world, supply.count);
            before < supply.enough && count_of(context, later, supply.count) > before
        };
        context.model.supplies.iter().find(is_gained).map(|supply| supply.count)
    }

    /// Plays a move in each style, the most honest first, until it comes out as it should.
    fn best_take(&self, bearings: &Bearings, survey: &Survey, lead: &Lead, planned: &Move) -> Option<Take> {
        let mut best: Option<Take> = None;
        for style in self.styles(planned) {
            let Some(take) = self.take(bearings, survey, lead, planned, style) else { continue };
            let is_gathering = matches!(lead.successor.played.as_ref()?.act, Act::Gather(_));
            let is_gathered = is_gathering || self.supply_gained(&take.world).is_some();
            if take.distance <= lead.distance || is_gathered {
                return Some(take);
            }
            if best.as_ref().is_none_or(|best| take.distance < best.distance) {
                best = Some(take);
            }
        }
        best
    }

    fn styles(&self, planned: &Move) -> Vec<Style<'a>> {
        let plain = Style { fighters: self.fighters, seed: self.world.ticks(), ..Style::default() };
        if matches!(planned.act, Act::WinTrial(_)) {
            return vec![plain, Style { is_spared: true, ..plain }, Style { skips: true, ..plain }];
        }
        let hero = self.world.hero();
        let is_foe = |actor: &Actor| actor.is_alive() && actor.is_enemy_of(hero.side);
        let may_fight = !matches!(planned.act, Act::Meet) && self.world.stage().actors.iter().any(is_foe);
        let mut styles = Vec::new();
        // Once a scene has needed the assist, doing without it is not worth the time.
        if !self.notes.contains(&Note::Spared(self.world.stage().scene)) {
            if may_fight && self.fighters.is_some() {
                styles.push(Style { clears_way: true, ..plain });
            }
            styles.push(plain);
        }
        // A hero who cannot be hurt has no need of skill.
        let reckless = Style { is_spared: true, fighters: None, ..plain };
        styles.push(reckless);
        if may_fight {
            styles.push(Style { is_spared: true, clears_way: true, ..plain });
        }
        styles
    }

    /// Plays a move on a copy of the world, unless that fails or loses the way.
    fn take(&self, before: &Bearings, survey: &Survey, lead: &Lead, planned: &Move, style: Style<'a>) -> Option<Take> {
        let context = self.route.context;
        let mut driver = Driver::playing(context, self.world.clone(), style);
        let outcome = driver.perform_whole(survey, planned, &lead.successor).ok()?;
        let note = match style {
            Style { skips: true, .. } => Some(Note::Skipped(before.scene())),
            Style { is_spared: true, .. } => Some(Note::Spared(before.scene())),
            _ => None,
        };
        let inputs = driver.take_inputs();
        let mut take = Take { inputs, world: driver.world, log: driver.log, outcome, state: None, distance: 0, note };
        match outcome {
            Outcome::Goal => return self.route.leads_to_goal.then_some(take),
            Outcome::Rest => {}
            _ => return None,
        }
        let after = Bearings::new(context, &take.world);
        take.state = self.route.locate(&after);
        take.distance = match take.state {
            Some(state) => self.route.distances.of(state)?,
            None if matches!(lead.successor.target, Target::Goal) => lead.total_cost(),
            None if after.follow_from(context, before, &lead.successor) => {
                take.state = lead.state;
                lead.distance
            }
            None => lead.total_cost() + REVISIT_COST,
        };
        Some(take)
    }
}
