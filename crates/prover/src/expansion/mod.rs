//! Trying every move from one situation, or every way of arriving at one place.
//!
//! | Module | Job |
//! |---|---|
//! | `expander` | Trying one task in as many ways as could end differently |
//! | `concluding` | Making the end of a move into a successor |
//! | `exits` | Telling when all that is left of a visit is to leave |

mod concluding;
mod exits;
mod expander;

use crate::context::Context;
use crate::doubts::add_doubts;
use crate::driver::Driver;
use crate::model::{Fact, Sight};
use crate::moves::{Act, Move, Task, agenda};
use crate::notes::Note;
use crate::situation::Situation;
use crate::survey::Survey;
use crate::wants::{Want, find_wants};
use exits::only_exits;
use expander::{Expander, Origin};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use std::collections::BTreeSet;
use std::sync::Arc;
use wickmoor_sim::{Entry, Luck, Progress, World};

/// All that has come of trying the moves from one situation.
#[derive(Default)]
pub(crate) struct Expansion {
    pub successors: Vec<Successor>,
    pub notes: Vec<Note>,
    pub sights: BTreeSet<Sight>,
    pub wants: Vec<Want>,
    /// Whether a plan for crates has failed where some other might not have.
    pub is_rough: bool,
}

/// What one move has led to.
#[derive(Clone)]
pub(crate) struct Successor {
    /// The move. Arriving is none.
    pub played: Option<Move>,
    pub target: Target,
    /// The values of the slots in the view of the scene where it was played.
    pub view: Vec<u64>,
    /// A save that has those values, if the move has changed them.
    pub progress: Option<Arc<Progress>>,
    /// The place that it has saved, if it has reached a checkpoint.
    pub checkpoint: Option<Entry>,
    /// Whether it is cut short by quitting, as soon as it has saved that view.
    pub is_cut_short: bool,
}

impl Successor {
    /// The supply that the move is rid of, if no player can simply do that.
    pub(crate) fn supposed_loss(&self) -> Option<Fact> {
        match self.played.as_ref()?.act {
            Act::RunOut(supply) if !supply.is_ammunition => Some(supply.count),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) enum Target {
    Situation(Box<Found>),
    Scene(Entry),
    /// The place where the game was last saved.
    Save,
    Goal,
}

/// A situation that a move has led to.
#[derive(Clone)]
pub(crate) struct Found {
    pub key: u128,
    pub is_hurried: bool,
    /// It is left out if the search has it already.
    pub situation: Option<Situation>,
    /// The only places that can be left for, if nothing that a save holds can change any more in this visit.
    pub only_exits: Option<Vec<Entry>>,
}

/// Whom a situation is expanded for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// A search, which says whether it has the situation with a key already.
    Search(&'a (dyn Fn(u128) -> bool + Sync)),
    /// A player, who wants every move.
    Play,
}

pub(crate) fn expand(context: Context, situation: &Situation, purpose: Purpose) -> Expansion {
    let world = &situation.world;
    let survey = Survey::new(context, world);
    let view = context.model.read_view(world.stage().scene, world.progress());
    let mut agenda = agenda(&survey, situation.pushed_in_vain_at.is_none());
    if let Purpose::Search(_) = purpose {
        agenda.keep_supplied(&survey);
    }
    let way_count = survey.rules().map(|(_, rule)| rule.chance_ways).max().unwrap_or(0);
    let key = survey.key(&view);
    let origin = Origin { survey: &survey, view, key, pushed_in_vain_at: situation.pushed_in_vain_at, way_count };
    let expander = Expander { context, purpose, origin: Some(origin) };
    if matches!(purpose, Purpose::Search(_)) && expander.is_calm_after_waiting(&agenda.tasks) {
        agenda.keep_what_is_in_time(&survey);
    }
    let mut expansion = Expansion {
        notes: agenda.notes,
        wants: find_wants(&survey),
        is_rough: agenda.is_rough,
        ..Expansion::default()
    };
    add_doubts(&survey, &mut expansion.notes);
    let bundles = bundle_twins(&agenda.tasks);
    if only_exits(&survey).is_some_and(|exits| exits.is_empty()) {
        // All that can come of this visit is the goal, so one way there is enough.
        for bundle in &bundles {
            let is_won = expansion.successors.iter().any(|successor| matches!(successor.target, Target::Goal));
            if !is_won || matches!(bundle[0].attempts[0].act, Act::Quit) {
                expansion.absorb(expander.try_bundle(bundle));
            }
        }
    } else {
        for part in bundles.par_iter().map(|bundle| expander.try_bundle(bundle)).collect::<Vec<Expansion>>() {
            expansion.absorb(part);
        }
    }
    expansion
}

/// Tries arriving somewhere, with chance falling each way. `make` gives the world for some luck.
pub(crate) fn arrive(context: Context, make: impl Fn(Luck) -> World, purpose: Purpose) -> Expansion {
    let expander = Expander { context, purpose, origin: None };
    let mut expansion = Expansion::default();
    let mut way_count = 1;
    let mut way = 0;
    while way < way_count {
        let world = make(Luck { way, way_count });
        let scene = context.model.scene(world.stage().scene);
        let mut driver = Driver::searching(context, world);
        driver.look_at_progress();
        let outcome = driver.settle();
        let most_ways = scene.matter.rules.iter().map(|&rule| scene.rule(rule).chance_ways).max().unwrap_or(0);
        if driver.world.has_used_luck() && most_ways > 1 {
            way_count = most_ways;
            expansion.notes.push(Note::Chance(scene.id));
        }
        expander.conclude(driver, outcome, None, &mut expansion);
        way += 1;
    }
    expansion
}

/// Puts the tasks for twins together, and each other task by itself.
fn bundle_twins(tasks: &[Task]) -> Vec<Vec<&Task>> {
    let mut bundles: Vec<Vec<&Task>> = Vec::new();
    for task in tasks {
        match bundles.iter_mut().find(|bundle| task.twins.is_some() && bundle[0].twins == task.twins) {
            Some(bundle) => bundle.push(task),
            None => bundles.push(vec![task]),
        }
    }
    for bundle in &mut bundles {
        bundle.sort_by_key(|task| task.attempts[0].subject);
    }
    bundles
}

impl Expansion {
    fn absorb(&mut self, other: Expansion) {
        self.successors.extend(other.successors);
        self.notes.extend(other.notes);
        self.sights.extend(other.sights);
        self.is_rough |= other.is_rough;
    }
}
