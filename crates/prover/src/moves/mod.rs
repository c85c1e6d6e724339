//! Listing what a player could do in a situation. These are only proposals: `driver` tries them in the real rules.
//!
//! | Module | Moves |
//! |---|---|
//! | `panels` | Answers, and the choices of a trial |
//! | `walks` | Steps into areas, doors, edges and ledges |
//! | `things`, `blows`, `throws` | Touching, using, striking, fighting, lifting and throwing |
//! | `crates` | Pushing and pulling |
//! | `alone` | What needs no place: waiting, casting, the bag, running out of things and quitting |
//! | `loot` | Gathering what things drop by chance |
//! | `stands`, `sensing`, `twins` | Where to stand, where a thing would be noticed, and which things are alike |

mod alone;
mod blows;
mod crates;
mod loot;
mod panels;
mod sensing;
mod stands;
mod things;
mod throws;
mod twins;
mod walks;

pub(crate) use blows::{clearing_task, strikes_on};
pub(crate) use crates::{Arrangement, Plan, Yard};
pub(crate) use loot::{Yield, yields_of};
pub(crate) use stands::stands_beside;

use crate::model::{Fact, RuleId, Supply};
use crate::notes::Note;
use crate::survey::Survey;
use glam::{IVec2, Vec2};
use std::mem::discriminant;
use std::sync::Arc;
use wickmoor_quest::tables::{AbilityId, ItemId, KindId, Medal, Stat, TICKS_PER_SECOND};
use wickmoor_sim::{ActorId, ButtonDeed};

/// What is added to the way that the hero can walk in the time that is left, in tiles.
const SPARE_TILES: f32 = 1.5;

/// One thing to try.
#[derive(Clone)]
pub(crate) struct Move {
    pub act: Act,
    /// The actor that it is done to.
    pub subject: Option<ActorId>,
    /// The node to go to first.
    pub stand: Option<u32>,
    /// The way to face there.
    pub facing: Vec2,
    /// The other actors that the same is then done to, one after another.
    pub group: Vec<ActorId>,
}

/// What is done in a move.
#[derive(Clone)]
pub(crate) enum Act {
    Reply(Reply),
    WinTrial(Medal),
    /// Walking on through these positions, into another area.
    Step(Vec<Vec2>),
    /// Walking to this position, and then on against a door, an edge or a ledge.
    Press(Vec2),
    Touch,
    Use,
    Lift,
    Strike(ButtonDeed),
    Throw(Load, Mark),
    Beat(Fight),
    /// Letting something that is kept out of play do its worst.
    Meet,
    Shove(Shove),
    Arrange(Arrangement),
    /// Casting an ability at nothing, or using an item.
    Cast(ButtonDeed),
    /// Putting an item on, or taking it off.
    Wear(ItemId),
    /// Opening the hero's own menu.
    Menu,
    Wait,
    /// Getting hurt.
    Suffer,
    Die,
    RunOut(Supply),
    /// Getting loot, by this rule.
    Gather(RuleId),
    Quit,
}

/// A fight to be won.
#[derive(Clone)]
pub(crate) struct Fight {
    /// The blows that may end it.
    pub blows: Vec<AbilityId>,
    /// Whether it matters that no other does.
    pub is_particular: bool,
}

/// A choice in a panel.
#[derive(Clone, PartialEq)]
pub(crate) enum Reply {
    /// The answer that leads to this beat.
    Answer(usize),
    Back,
    Type(String),
    StartTrial,
    LeaveTrial,
}

/// What is thrown.
#[derive(Clone)]
pub(crate) enum Load {
    Carried,
    /// A thing that is first lifted, from this node and facing this way.
    Fetched(ActorId, u32, Vec2),
    /// Whatever an ability makes.
    Made(ButtonDeed),
}

/// What a throw is meant to do.
#[derive(Clone)]
pub(crate) enum Mark {
    /// Strike the move's subject.
    Subject,
    /// Come to rest at one of these places.
    Places(Arc<[Vec2]>),
    Nothing,
}

/// A push or a pull by one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shove {
    /// The cell that the hero begins in.
    pub from: IVec2,
    pub step: IVec2,
    pub is_pull: bool,
}

/// Some moves that would all come to the same, of which the first that works is enough.
#[derive(Clone, Default)]
pub(crate) struct Task {
    pub attempts: Vec<Move>,
    /// The kind that its subject has many twins of. If it uses its subject up, the later ones need not be tried.
    pub twins: Option<KindId>,
    /// Whether it is of no use if it only does away with its subject.
    pub is_tentative: bool,
}

/// The tasks of one situation, with what listing them took for granted.
#[derive(Default)]
pub(crate) struct Agenda {
    pub tasks: Vec<Task>,
    pub notes: Vec<Note>,
    /// Whether crates have been planned for, though where one matters may depend on where the others are.
    pub is_rough: bool,
    /// The supplies that can be gathered here.
    supplies_at_hand: Vec<Fact>,
}

impl Move {
    /// A move that is made from wherever the hero is.
    pub(crate) fn new(act: Act) -> Move {
        Move { act, subject: None, stand: None, facing: Vec2::ZERO, group: Vec::new() }
    }

    fn at(act: Act, subject: Option<ActorId>, stand: u32, facing: Vec2) -> Move {
        Move { subject, stand: Some(stand), facing, ..Move::new(act) }
    }
}

impl Task {
    fn of(attempts: impl IntoIterator<Item = Move>) -> Task {
        Task { attempts: attempts.into_iter().collect(), ..Task::default() }
    }

    fn subject(&self) -> Option<ActorId> {
        self.attempts.first()?.subject
    }
}

impl Agenda {
    /// Leaves out all that a search need not try where a supply is at hand. Whatever can be done with none can be done
    /// by gathering it here and running out elsewhere, so it is always gathered, and never runs out.
    pub(crate) fn keep_supplied(&mut self, survey: &Survey) {
        let is_at_hand = |count: Fact| self.supplies_at_hand.contains(&count);
        let gathers = |task: &Task| matches!(task.attempts[0].act, Act::Gather(rule) if is_at_hand(survey.scope.scene.first_write(rule)));
        if let Some(gathering) = self.tasks.iter().position(gathers) {
            self.tasks = vec![self.tasks.swap_remove(gathering)];
        } else {
            self.tasks.retain(|task| !matches!(task.attempts[0].act, Act::RunOut(supply) if is_at_hand(supply.count)));
        }
    }

    /// Leaves out the moves whose places cannot be got to before time is up. They come to the same as waiting, on one side
    /// or the other of whatever then shuts, and making them afterwards.
    pub(crate) fn keep_what_is_in_time(&mut self, survey: &Survey) {
        if survey.scope.scene.has_quick_ground {
            return;
        }
        let hero = survey.scope.world.hero();
        let ticks_left = survey.pending.iter().map(|pending| pending.ticks).max().unwrap_or(0);
        let tiles = hero.stat(Stat::Speed) * ticks_left as f32 / TICKS_PER_SECOND as f32 + SPARE_TILES;
        let is_near = |node: u32| survey.region.position(node).distance(hero.position()) <= tiles;
        for task in &mut self.tasks {
            task.attempts.retain(|attempt| attempt.stand.is_none_or(is_near));
        }
        self.tasks.retain(|task| !task.attempts.is_empty());
    }

    fn add(&mut self, task: Task) {
        if !task.attempts.is_empty() {
            self.tasks.push(task);
        }
    }

    fn add_move(&mut self, only: Move) {
        self.add(Task::of([only]));
    }
}

/// All that is worth trying in a situation. With `may_arrange` off, crates are pushed only to open a way.
pub(crate) fn agenda(survey: &Survey, may_arrange: bool) -> Agenda {
    let mut agenda = Agenda::default();
    if survey.scope.world.has_panel() {
        panels::add_replies(survey, &mut agenda);
        return agenda;
    }
    if survey.scope.world.stage().carried().is_some() {
        throws::add_throws_of_load(survey, &mut agenda);
    } else {
        crates::add_pushes(survey, may_arrange, &mut agenda);
    }
    add_dealings(survey, |_| true, &mut agenda);
    twins::sort_out_twins(survey, &mut agenda);
    walks::add_ways_out(survey, &mut agenda);
    loot::add_gatherings(survey, &mut agenda);
    alone::add_moves(survey, &mut agenda);
    agenda
}

/// The ways of doing to one more actor of a group what has been done to another, with the likest first.
pub(crate) fn attempts_like(survey: &Survey, subject: ActorId, act: &Act) -> Vec<Move> {
    let mut agenda = Agenda::default();
    add_dealings(survey, |id| id == subject, &mut agenda);
    let is_fight = |act: &Act| matches!(act, Act::Beat(_));
    agenda.tasks.retain(|task| task.subject() == Some(subject) && is_fight(&task.attempts[0].act) == is_fight(act));
    agenda.tasks.sort_by_key(|task| discriminant(&task.attempts[0].act) != discriminant(act));
    agenda.tasks.into_iter().flat_map(|task| task.attempts).collect()
}

fn add_dealings(survey: &Survey, is_wanted: impl Fn(ActorId) -> bool, agenda: &mut Agenda) {
    let armoury = blows::Armoury::new(survey);
    for member in survey.scope.others().filter(|member| is_wanted(member.actor.id)) {
        things::add_dealings(survey, &armoury, member, agenda);
    }
    walks::add_steps(survey, agenda);
}
