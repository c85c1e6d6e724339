//! Playing moves in the real rules.
//!
//! A search and a witness play a move with the same code. They differ only where skill or time is taken for granted: a
//! search puts the hero where it would have walked to, keeps foes asleep and ends a fight with one blow, while a
//! witness does all of it with real inputs.
//!
//! | Module | Job |
//! |---|---|
//! | `perform` | What each kind of move does |
//! | `walking`, `hands`, `fighting` | Getting somewhere; using, striking, throwing and pushing; feats of skill |
//! | `settling` | Waiting for the world to come to rest afterwards |

mod fighting;
mod hands;
mod perform;
mod settling;
mod walking;

use crate::context::Context;
use crate::fighter::Fighters;
use crate::model::{Aim, Holding, SceneModel, Sight};
use crate::request::Milestone;
use std::collections::BTreeSet;
use wickmoor_quest::tables::{DialogueKind, Tables};
use wickmoor_sim::{ActorId, Assists, Cue, Entry, Event, Input, PanelKind, World};

/// The assist that spares the hero all damage.
const SPARED: Assists = Assists { spared_quarters: 4, repeats: false, slowed: false, extra_checkpoints: false };

/// A world that moves are being played on.
pub(crate) struct Driver<'a> {
    context: Context<'a>,
    pub world: World,
    /// Without this, it is searching.
    live: Option<Live<'a>>,
    /// The events of the last tick.
    events: Vec<Event>,
    pub log: Log,
    is_spared: bool,
    /// The health that the hero is kept at, when only what kills at once is to count.
    kept_health: Option<f32>,
    /// The latest actor that has been looked at, to see whether it should be held.
    newest_actor: ActorId,
    /// What the aim has made of play so far.
    verdict: Option<Outcome>,
    /// How many times in a row a panel of no account has been answered.
    idle_answer_count: usize,
}

/// The part of a driver that plays with real inputs alone.
pub(crate) struct Live<'a> {
    pub inputs: Vec<Input>,
    pub style: Style<'a>,
    /// The values of the scene's view at which to stop, so as to quit.
    pub quits_at: Option<Vec<u64>>,
    /// The foes that could not be cleared out of the way.
    shunned: Vec<ActorId>,
}

/// How a witness goes about one move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style<'a> {
    /// Who fights. With nobody, the hero trades blows.
    pub fighters: Option<&'a dyn Fighters>,
    pub seed: u64,
    /// Whether foes that come near are fought before walking on.
    pub clears_way: bool,
    pub is_spared: bool,
    /// Whether a trial is skipped, and not played.
    pub skips: bool,
}

/// What a move has come across.
#[derive(Default)]
pub(crate) struct Log {
    pub sights: BTreeSet<Sight>,
    pub has_checkpoint: bool,
    pub has_talked: bool,
    /// The tick on which the hero had got to the place where the move is made.
    pub arrival_tick: Option<u64>,
    /// The saves that were made on the way, each as its tick and the values of the scene's view.
    pub saves: Vec<(u64, Vec<u64>)>,
    /// Whether a fight or a plan came to nothing, though it could be begun.
    pub is_thwarted: bool,
}

/// How a move has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// The world waits for the player.
    Rest,
    /// The hero is bound for another scene. Only a search stops there.
    Left(Entry),
    Fell,
    Goal,
    /// An ending that is not the goal has been reached, and play can go on after it.
    Ended,
    /// Play has come to what the aim rules out, or to an ending after which there is none.
    Barred,
    /// The world has not come to rest.
    Endless,
    /// The quest has run away.
    Stopped,
}

/// The move could not be made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failed;

/// Why a move stops before its end.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Halt {
    Failed,
    /// Something has come of it already, and the player has no more to do.
    Over,
}

impl<'a> Driver<'a> {
    /// A driver that takes walks and fights for granted.
    pub(crate) fn searching(context: Context<'a>, world: World) -> Driver<'a> {
        let mut driver = Driver::new(context, world, None);
        driver.is_spared = !driver.scene().has_deadly_traps;
        driver.kept_health = Some(driver.world.hero().health).filter(|_| !driver.is_spared);
        driver.hold_newcomers();
        driver
    }

    /// A driver that has only a player's controls.
    pub(crate) fn playing(context: Context<'a>, world: World, style: Style<'a>) -> Driver<'a> {
        let live = Live { inputs: Vec::new(), style, quits_at: None, shunned: Vec::new() };
        Driver { is_spared: style.is_spared, ..Driver::new(context, world, Some(live)) }
    }

    fn new(context: Context<'a>, world: World, live: Option<Live<'a>>) -> Driver<'a> {
        Driver {
            context,
            world,
            live,
            events: Vec::new(),
            log: Log::default(),
            is_spared: false,
            kept_health: None,
            newest_actor: ActorId::default(),
            verdict: None,
            idle_answer_count: 0,
        }
    }

    /// The real inputs that have been given so far.
    pub(crate) fn take_inputs(&mut self) -> Vec<Input> {
        self.live.as_mut().map_or_else(Vec::new, |live| std::mem::take(&mut live.inputs))
    }

    fn tables(&self) -> &'a Tables {
        self.context.tables()
    }

    fn scene(&self) -> &'a SceneModel<'a> {
        self.context.model.scene(self.world.stage().scene)
    }

    fn is_in_turns(&self) -> bool {
        self.tables()[self.world.stage().scene].turns
    }

    /// Plays one tick.
    fn tick(&mut self, input: Input) {
        let input = if self.is_spared { input.assisted(SPARED) } else { input };
        self.events.clear();
        self.world.step(self.context.model.quest, input, &mut self.events);
        if let Some(live) = &mut self.live {
            live.inputs.push(input);
        } else {
            self.hold_newcomers();
            if let Some(health) = self.kept_health.filter(|&health| self.world.hero().health < health) {
                self.world.set_hero_health(health);
            }
        }
        if self.world.has_panel() || !self.events.is_empty() {
            self.take_note();
        }
    }

    fn idle(&mut self) {
        self.tick(Input::default());
    }

    /// Plays one tick of the player's own, once the player has control.
    fn act(&mut self, input: Input) -> Result<(), Halt> {
        self.regain_control()?;
        self.tick(input);
        Ok(())
    }

    fn has_cue(&self, cue: Cue) -> bool {
        self.events.contains(&Event::Cue(cue))
    }

    fn hold_newcomers(&mut self) {
        let newest = self.world.stage().actors.as_slice().last().map_or(self.newest_actor, |actor| actor.id);
        if newest > self.newest_actor {
            hold_actors(self.context, &mut self.world, self.newest_actor);
            self.newest_actor = newest;
        }
    }

    /// Notes what the last tick has shown, saved and reached.
    fn take_note(&mut self) {
        self.log.has_checkpoint |= self.has_cue(Cue::Checkpoint);
        self.log.has_talked |= self.world.conversations().next().is_some();
        if self.world.has_panel()
            && let Some(talk) = self.world.conversations().next()
            && self.tables()[talk.dialogue].kind == DialogueKind::Declared
        {
            self.log.sights.insert(Sight::Dialogue(talk.dialogue));
        }
        let has_saved = self.events.contains(&Event::Save);
        if has_saved || self.events.contains(&Event::Arrived) {
            self.look_at_progress();
        }
        if has_saved && self.world.is_at_rest() {
            let view = self.context.model.read_view(self.world.stage().scene, self.world.progress());
            if self.live.as_ref().is_some_and(|live| live.quits_at.as_ref() == Some(&view)) {
                self.verdict.get_or_insert(Outcome::Rest);
            }
            self.log.saves.push((self.world.ticks(), view));
        }
    }

    /// Notes the scene and the items, and whether a milestone has been reached.
    pub(crate) fn look_at_progress(&mut self) {
        let tables = self.tables();
        self.log.sights.insert(Sight::Scene(self.world.stage().scene));
        for (name, _) in self.world.progress().items.iter().filter(|&(_, &count)| count > 0) {
            self.log.sights.extend(tables.item_named(name).map(Sight::Item));
        }
        let verdict = match &self.context.model.aim {
            Aim::Answer(question) if question.without.is_some_and(|without| self.is_at(without)) => Outcome::Barred,
            Aim::Answer(question) if self.is_at(question.goal) => Outcome::Goal,
            Aim::Scene(scene) if self.world.stage().scene != *scene => self.outcome_of_leaving(),
            _ => return,
        };
        self.verdict.get_or_insert(verdict);
    }

    /// What it comes to that the hero leaves the scene that is being proved.
    fn outcome_of_leaving(&self) -> Outcome {
        let is_trial = matches!(self.context.model.aim, Aim::Scene(scene) if self.tables()[scene].trial.is_some());
        if is_trial { Outcome::Barred } else { Outcome::Goal }
    }

    fn is_at(&self, milestone: Milestone) -> bool {
        let stage = self.world.stage();
        let holds = |condition| self.world.evaluate(self.tables(), stage.director().id, condition) != Some(0.0);
        let is_ending =
            || self.world.panel(self.tables()).is_some_and(|panel| matches!(panel.kind, PanelKind::Ending { .. }));
        let needs_ending = milestone.is_ending || (milestone.scene.is_none() && milestone.condition.is_none());
        milestone.scene.is_none_or(|scene| scene == stage.scene)
            && milestone.condition.is_none_or(holds)
            && (!needs_ending || is_ending())
    }
}

/// Keeps out of play those actors that should be, of all that have appeared after one.
pub(crate) fn hold_actors(context: Context, world: &mut World, after: ActorId) {
    let scene = context.model.scene(world.stage().scene);
    let mut held = Vec::new();
    for actor in world.stage().actors.iter().filter(|actor| actor.id > after && actor.is_alive()) {
        let holding = scene.role_of(world, actor).map_or(Holding::Free, |role| scene.holdings[role.0]);
        if holding != Holding::Free && !actor.is_held() && !actor.is_aloft() {
            held.push((actor.id, holding == Holding::Lifted));
        }
    }
    for (id, is_lifted) in held {
        world.hold(id, is_lifted);
    }
}
