//! The steps of a witness, with those that say the same made into one.

use super::names::{count_name, place_name, scene_name};
use super::telling::Telling;
use crate::model::Fact;
use crate::moves::Act;
use crate::verdict::Step;
use wickmoor_quest::tables::Tables;

/// How a step ends if the hero then only waits.
const AND_WAIT: &str = ", and wait.";

/// The steps of a witness so far.
#[derive(Default)]
pub(crate) struct Story {
    steps: Vec<Step>,
    /// The latest step, if it only brought the hero somewhere. It is told only if it is the last.
    aside: Option<Step>,
    gathering: Option<Gathering>,
}

/// A run of steps that add to one supply, and gain nothing else.
#[derive(Clone, Copy)]
struct Gathering {
    count: Fact,
    /// A digest of the save throughout.
    save: u64,
    /// How many steps the story had after the first of them.
    step_count: usize,
}

impl Story {
    pub(crate) fn add(&mut self, telling: &Telling) {
        let Telling { played, before, after, .. } = *telling;
        let tables = telling.tables();
        let scene = before.stage().scene;
        let position = telling.position();
        for text in telling.fights_on_the_way() {
            self.steps.push(Step { text, tick: before.ticks(), scene, position });
        }
        let tick = telling.log.arrival_tick.unwrap_or(before.ticks());
        let Some(text) = telling.sentence() else {
            let place = place_name(tables, after.stage().scene, after.hero().position());
            let text = format!("Walk to {place} in {}.", scene_name(tables, after.stage().scene));
            self.aside = Some(Step { text, tick, scene, position });
            return;
        };
        self.aside = None;
        if let Some(last) = self.steps.last_mut() {
            let planned = telling.successor.played.as_ref().unwrap_or(played);
            let is_told_once = matches!(planned.act, Act::Gather(_) | Act::Beat(_) | Act::Quit | Act::Wait);
            if is_told_once && last.text == text {
                return;
            }
            if matches!(played.act, Act::Wait) && after.stage().scene == scene {
                if !last.text.ends_with(AND_WAIT) {
                    last.text = last.text.trim_end_matches('.').to_owned() + AND_WAIT;
                }
                return;
            }
        }
        self.steps.push(Step { text, tick, scene, position });
    }

    /// Notes that the latest step has added to a supply. If nothing else has been gained since an earlier one did, all
    /// the steps after that one become one.
    pub(crate) fn note_gathering(&mut self, tables: &Tables, count: Fact, save: u64) {
        if let Some(earlier) = self.gathering
            && earlier.count == count
            && earlier.save == save
            && let [first, later @ ..] = &mut self.steps[earlier.step_count..]
        {
            let scene = later.last().map_or(first.scene, |latest| latest.scene);
            first.text = format!("Gather more {} in {}.", count_name(tables, count), scene_name(tables, scene));
            self.steps.truncate(earlier.step_count + 1);
        } else {
            self.gathering = Some(Gathering { count, save, step_count: self.steps.len() });
        }
    }

    pub(crate) fn last_text(&self) -> Option<String> {
        self.aside.as_ref().or(self.steps.last()).map(|step| step.text.clone())
    }

    pub(crate) fn into_steps(self) -> Vec<Step> {
        self.steps.into_iter().chain(self.aside).collect()
    }
}
