//! Following the prover's route, where the quest does not say where to go.
//!
//! `bearings` judges whether the bot is at a loss. If it is, the [`Follower`] asks the guide for one step, plays it, and
//! asks again. The steps know nothing of skill, so at any danger the follower hands the controls back to the bot.
//! `trail` counts how far the route has got.

mod bearings;
mod trail;

use super::mind::Quarry;
use super::natures::Natures;
use crate::guide::LazyGuide;
use crate::skill::Aptitude;
use bearings::{Bearings, STALL_TICKS};
use glam::Vec2;
use std::collections::VecDeque;
use std::sync::Arc;
use trail::Trail;
use wickmoor_prover::Advice;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{TICKS_PER_SECOND, Tables};
use wickmoor_sim::{ActorId, Event, Input, PanelKind, World};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// The bot's first wait after the guide has had no answer. It doubles each time, up to the longest.
const FIRST_RETRY_TICKS: u64 = SECOND;
const LONGEST_RETRY_TICKS: u64 = 16 * SECOND;
/// How long it waits for the world to come to rest before it asks regardless.
const LONGEST_SETTLING_TICKS: u64 = 5 * SECOND;
/// How long it goes for a foe, or plays a trial, before it may ask again.
const FEAT_TICKS: u64 = 60 * SECOND;
/// How long it is left to fight after an enemy has broken off a step.
const FIGHTING_TICKS: u64 = SECOND;
/// How long it finds its own way past a shot, a warning or a prowler.
const DODGING_TICKS: u64 = SECOND;

/// What the follower goes by in one tick.
pub(super) struct Moment<'a> {
    pub quest: &'a Quest,
    pub world: &'a World,
    /// The events of the last tick.
    pub events: &'a [Event],
    pub natures: &'a Natures,
    pub aptitude: &'a Aptitude,
    pub ticks_without_headway: u64,
}

/// Who has the controls for one tick.
pub(super) enum Lead {
    /// The route, which gives this input.
    Route(Input),
    /// The bot, which may be told what to go for.
    Bot(Option<Quarry>),
}

/// What the follower is doing.
enum Activity {
    /// Leaving the bot to itself, until this tick at least.
    Resting { until_tick: u64 },
    /// Standing still, to ask the way on this tick.
    Thinking { until_tick: u64 },
    /// Leaving the bot to answer a panel.
    Reading,
    /// Playing a step, of which these inputs are left.
    Stepping(VecDeque<Input>),
    /// Having the bot beat a foe.
    Hunting { foe: ActorId, until_tick: u64 },
    /// Having the bot dodge its way to a point of the route.
    Dodging { towards: Vec2, until_tick: u64 },
}

/// The part of the bot that follows the prover's route.
pub(super) struct Follower {
    guide: Arc<LazyGuide>,
    activity: Activity,
    bearings: Bearings,
    trail: Trail,
    /// The length of the trail when the last step began.
    trail_length_before_step: usize,
    retry_ticks: u64,
}

impl Follower {
    pub(super) fn new(tables: &Tables, guide: Arc<LazyGuide>) -> Follower {
        Follower {
            guide,
            activity: Activity::Resting { until_tick: 0 },
            bearings: Bearings::new(tables),
            trail: Trail::default(),
            trail_length_before_step: 0,
            retry_ticks: FIRST_RETRY_TICKS,
        }
    }

    /// A count that grows while the route gets somewhere.
    pub(super) fn headway(&self) -> usize {
        self.trail.len()
    }

    /// Whether it may ask the guide on the next tick.
    pub(super) fn is_about_to_ask(&self) -> bool {
        matches!(self.activity, Activity::Thinking { .. })
    }

    /// Says who has the controls for the next tick.
    pub(super) fn lead(&mut self, moment: &Moment) -> Lead {
        self.bearings.note_events(moment);
        let world = moment.world;
        let now = world.ticks();
        let has_arrived = moment.events.contains(&Event::Arrived);
        match self.activity {
            Activity::Resting { until_tick } => {
                let is_due = (now >= until_tick || has_arrived) && moment.is_time_to_look();
                if !is_due || !self.bearings.is_at_a_loss(moment) {
                    return Lead::Bot(None);
                }
                self.activity = Activity::Thinking { until_tick: now + 1 };
                self.wait(moment)
            }
            Activity::Thinking { until_tick } if now < until_tick => Lead::Route(Input::default()),
            Activity::Thinking { until_tick } => self.think(moment, now - until_tick),
            Activity::Reading if world.has_panel() => Lead::Bot(None),
            Activity::Stepping(_) => self.step(moment),
            Activity::Hunting { foe, until_tick } if now < until_tick && !has_arrived => {
                match world.stage().actor(foe).filter(|foe| foe.is_alive()) {
                    Some(foe) => Lead::Bot(Some(Quarry::of(foe))),
                    None => self.think_for(moment.aptitude.reaction_ticks, now),
                }
            }
            Activity::Dodging { towards, until_tick } if now < until_tick && !has_arrived => {
                Lead::Bot(Some(Quarry::nobody_at(towards)))
            }
            Activity::Reading | Activity::Hunting { .. } | Activity::Dodging { .. } => self.think_for(1, now),
        }
    }

    /// Stands still until the guide can be asked. If little is to be hoped of it, the bot plays on meanwhile.
    fn wait(&self, moment: &Moment) -> Lead {
        let has_had_no_answer = self.retry_ticks > FIRST_RETRY_TICKS;
        if has_had_no_answer || moment.ticks_without_headway >= STALL_TICKS {
            return Lead::Bot(None);
        }
        Lead::Route(Input::default())
    }

    fn think_for(&mut self, ticks: u64, now: u64) -> Lead {
        self.activity = Activity::Thinking { until_tick: now + ticks };
        Lead::Route(Input::default())
    }

    fn rest_for(&mut self, ticks: u64, now: u64) -> Lead {
        self.activity = Activity::Resting { until_tick: now + ticks };
        Lead::Bot(None)
    }

    /// Asks the guide, if there is still a need and the world is ready for it.
    fn think(&mut self, moment: &Moment, ticks_waited: u64) -> Lead {
        let world = moment.world;
        if !self.bearings.is_at_a_loss(moment) {
            return self.rest_for(0, world.ticks());
        }
        let advice = match world.panel(moment.quest.tables()) {
            // Only an answer can be a step of the route.
            Some(panel) if !matches!(panel.kind, PanelKind::Talk { .. }) || panel.choices.is_empty() => None,
            None if !moment.is_settled() && ticks_waited < LONGEST_SETTLING_TICKS => return self.wait(moment),
            _ => self.guide.advise(moment.quest, world),
        };
        self.take_advice(moment, advice)
    }

    fn take_advice(&mut self, moment: &Moment, advice: Option<Advice>) -> Lead {
        let now = moment.world.ticks();
        self.activity = match advice {
            Some(Advice::Inputs(inputs)) if !inputs.is_empty() => Activity::Stepping(inputs.into()),
            Some(Advice::Beat(foe)) => Activity::Hunting { foe, until_tick: now + FEAT_TICKS },
            Some(Advice::WinTrial) => {
                self.bearings.leave_route();
                return self.rest_for(FEAT_TICKS, now);
            }
            _ if moment.world.has_panel() => {
                self.activity = Activity::Reading;
                return Lead::Bot(None);
            }
            _ => {
                let wait_ticks = self.retry_ticks;
                self.retry_ticks = (2 * wait_ticks).min(LONGEST_RETRY_TICKS);
                self.bearings.leave_route();
                return self.rest_for(wait_ticks, now);
            }
        };
        self.retry_ticks = FIRST_RETRY_TICKS;
        self.trail_length_before_step = self.trail.len();
        self.bearings.join_route();
        if matches!(self.activity, Activity::Stepping(_)) {
            self.next_input(moment)
        } else {
            Lead::Route(Input::default())
        }
    }

    /// Goes on with a step, unless the hero is hurt or in danger.
    fn step(&mut self, moment: &Moment) -> Lead {
        let now = moment.world.ticks();
        let is_hurt = moment.events.iter().any(|event| matches!(event, Event::Harm(harm) if harm.on_hero));
        if !is_hurt && (!moment.is_time_to_look() || moment.world.has_panel()) {
            return self.next_input(moment);
        }
        self.trail.extend(moment);
        if self.bearings.is_set_upon(moment) {
            return self.rest_for(FIGHTING_TICKS, now);
        }
        if is_hurt {
            return self.think_for(1, now);
        }
        if let Activity::Stepping(inputs) = &self.activity
            && let Some(towards) = self.bearings.place_beyond_hazard(moment, inputs)
        {
            self.activity = Activity::Dodging { towards, until_tick: now + DODGING_TICKS };
            return Lead::Bot(Some(Quarry::nobody_at(towards)));
        }
        self.next_input(moment)
    }

    fn next_input(&mut self, moment: &Moment) -> Lead {
        let Activity::Stepping(inputs) = &mut self.activity else { return Lead::Bot(None) };
        let input = inputs.pop_front().unwrap_or_default();
        if inputs.is_empty() {
            self.trail.extend(moment);
            // Old ground takes no thought, which lets even a slow thinker through a timed gate at the second try.
            let was_new = self.trail.len() > self.trail_length_before_step;
            let pause_ticks = if was_new { moment.aptitude.pause_between_steps_ticks } else { 0 };
            self.activity = Activity::Thinking { until_tick: moment.world.ticks() + 1 + pause_ticks };
        }
        Lead::Route(input)
    }
}

impl Moment<'_> {
    /// Whether the bot takes stock on this tick. On arriving it does so at once, before it can take a wrong step.
    pub(super) fn is_time_to_look(&self) -> bool {
        self.world.ticks().is_multiple_of(self.aptitude.decision_interval_ticks)
            || self.events.contains(&Event::Arrived)
    }

    /// Whether nothing is under way that the player would wait for.
    fn is_settled(&self) -> bool {
        let stage = self.world.stage();
        let is_heros_turn = !self.quest.tables()[stage.scene].turns || stage.awaits_hero();
        self.world.is_at_rest() && stage.darkness() == 0.0 && is_heros_turn
    }
}
