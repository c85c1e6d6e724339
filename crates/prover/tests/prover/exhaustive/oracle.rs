//! The search of every state: forwards from a start by every move, and then backwards from the endings.

use super::controls::{self, Move};
use super::snapshot::{Saves, Snapshot};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, VecDeque};
use wickmoor_quest::Quest;
use wickmoor_sim::{Outcome, Progress, Start, World};

/// A quest with more states than this is not tiny, and is given up.
const MAX_STATES: usize = 3000;

/// What is true of a quest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// An ending can be reached from every state.
    Safe,
    /// An ending can be reached from the start, but not from every state.
    DeadEnd,
    Unwinnable,
}

/// Every state that can be reached from a start. They are numbered as they were found, with the nearest first.
#[derive(Default)]
pub(super) struct Survey {
    states: Vec<State>,
    /// The scenes that are entered.
    pub scenes: BTreeSet<String>,
    /// The items that are owned at some time.
    pub items: BTreeSet<String>,
}

struct State {
    /// Each move that leads here. The first is the last move of a shortest way, unless this is the start.
    arrivals: Vec<Arrival>,
    can_win: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    by: Move,
}

impl Survey {
    /// The survey from a new game, unless there are too many states.
    pub(super) fn of_new_game(quest: &Quest) -> Option<Survey> {
        Survey::from(quest, &World::new(quest, &Start::game(Progress::default(), 0)).unwrap())
    }

    /// The survey from a world, unless there are too many states.
    pub(super) fn from(quest: &Quest, world: &World) -> Option<Survey> {
        let mut survey = Survey::default();
        let mut saves = Saves::default();
        let mut numbers = FxHashMap::default();
        let start = controls::play(quest, world, Move::Wait);
        numbers.insert(Snapshot::of(quest, &start, &mut saves), survey.add(quest, &start));
        let mut waiting = VecDeque::from([start]);
        for from in 0..MAX_STATES {
            let Some(world) = waiting.pop_front() else {
                survey.spread_wins_backwards();
                return Some(survey);
            };
            if world.outcome() == Outcome::Won {
                continue;
            }
            for by in controls::moves(quest, &world) {
                let next = controls::play(quest, &world, by);
                let number = *numbers.entry(Snapshot::of(quest, &next, &mut saves)).or_insert_with(|| {
                    let number = survey.add(quest, &next);
                    waiting.push_back(next);
                    number
                });
                survey.states[number].arrivals.push(Arrival { from, by });
            }
        }
        None
    }

    pub(super) fn verdict(&self) -> Verdict {
        if !self.states[0].can_win {
            Verdict::Unwinnable
        } else if self.states.iter().all(|state| state.can_win) {
            Verdict::Safe
        } else {
            Verdict::DeadEnd
        }
    }

    /// The fewest moves that lead into a dead end, if there is one.
    pub(super) fn way_to_dead_end(&self) -> Option<Vec<Move>> {
        let mut number = self.states.iter().position(|state| !state.can_win)?;
        let mut moves = Vec::new();
        while number != 0 {
            let arrival = self.states[number].arrivals[0];
            moves.push(arrival.by);
            number = arrival.from;
        }
        moves.reverse();
        Some(moves)
    }

    /// Notes a new state, and returns its number.
    fn add(&mut self, quest: &Quest, world: &World) -> usize {
        self.scenes.insert(world.scene_name(quest).to_owned());
        for (item, &count) in &world.progress().items {
            if count > 0 {
                self.items.insert(item.clone());
            }
        }
        self.states.push(State { arrivals: Vec::new(), can_win: world.outcome() == Outcome::Won });
        self.states.len() - 1
    }

    fn spread_wins_backwards(&mut self) {
        let mut waiting: Vec<usize> = (0..self.states.len()).filter(|&number| self.states[number].can_win).collect();
        while let Some(number) = waiting.pop() {
            for arrival in self.states[number].arrivals.clone() {
                if !self.states[arrival.from].can_win {
                    self.states[arrival.from].can_win = true;
                    waiting.push(arrival.from);
                }
            }
        }
    }
}
