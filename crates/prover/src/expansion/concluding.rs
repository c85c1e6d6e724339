//! Making the end of a move into a successor.

use super::exits::only_exits;
use super::expander::{Aftermath, Expander, Origin};
use super::{Expansion, Found, Purpose, Successor, Target};
use crate::driver::{Driver, Outcome};
use crate::model::Supply;
use crate::moves::{Act, Move};
use crate::notes::{Doubt, Note};
use crate::situation::{Situation, count_of, digest_of_setting, tidy};
use crate::survey::{Pending, Scope, Survey, digest_of_facts};
use std::sync::Arc;
use wickmoor_quest::tables::Destination;
use wickmoor_sim::{ActorId, World};

impl Expander<'_> {
    /// Whether the hero has enough of a supply after a move. Spending some leaves enough.
    fn has_enough(&self, supply: &Supply, count: f64, played: Option<&Move>) -> bool {
        let has_run_out = played.is_some_and(|played| matches!(played.act, Act::RunOut(lost) if lost == *supply));
        let before = self.origin.as_ref().map(|origin| count_of(self.context, origin.survey.scope.world, supply.count));
        count > 0.0 || (!has_run_out && before.is_some_and(|before| before > 0.0))
    }

    /// Adds what a move has led to.
    pub(super) fn conclude(
        &self,
        mut driver: Driver,
        outcome: Outcome,
        played: Option<&Move>,
        expansion: &mut Expansion,
    ) -> Aftermath {
        let model = self.context.model;
        let scene = driver.world.stage().scene;
        expansion.sights.append(&mut driver.log.sights);
        tidy(self.context, &mut driver.world, |supply, count| self.has_enough(supply, count, played));
        let view = model.read_view(scene, driver.world.progress());
        let is_changed = self.origin.as_ref().is_none_or(|origin| origin.view != view);
        let mut successor = Successor {
            played: played.cloned(),
            target: Target::Save,
            progress: is_changed.then(|| Arc::new(driver.world.progress().clone())),
            checkpoint: driver.log.has_checkpoint.then(|| driver.world.saved_entry(model.tables)),
            view,
            is_cut_short: false,
        };
        self.add_cuts(&driver, &successor, expansion);
        let mut aftermath = Aftermath::default();
        successor.target = match outcome {
            Outcome::Rest => match self.take_stock(driver.world, &successor, &mut aftermath) {
                Some(found) => Target::Situation(Box::new(found)),
                None => return aftermath,
            },
            Outcome::Left(entry) => Target::Scene(entry),
            Outcome::Fell => Target::Save,
            Outcome::Goal => Target::Goal,
            Outcome::Ended => Target::Scene(Destination { scene: model.tables.start, at: None }.into()),
            Outcome::Barred => return aftermath,
            Outcome::Endless | Outcome::Stopped => {
                let doubt = if outcome == Outcome::Endless { Doubt::NeverRests } else { Doubt::RunsAway };
                expansion.notes.push(Note::Beyond(scene, doubt));
                Target::Save
            }
        };
        expansion.successors.push(successor);
        aftermath
    }

    /// Adds quitting in the middle of a move, after any save that differs from those before and after it.
    fn add_cuts(&self, driver: &Driver, whole: &Successor, expansion: &mut Expansion) {
        let Some(origin) = &self.origin else { return };
        let model = self.context.model;
        let slots = &origin.survey.scope.scene.view;
        for pair in driver.log.saves.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1 && pair[0].1 != pair[1].1) {
            let mut view = pair[0].1.clone();
            for (value, &slot) in view.iter_mut().zip(slots) {
                if let Some(supply) = model.supply_in(slot) {
                    let has_enough = self.has_enough(supply, f64::from_bits(*value), whole.played.as_ref());
                    *value = if has_enough { supply.enough } else { 0.0 }.to_bits();
                }
            }
            // A digest needs a save to stand for it, and only the first and the last are at hand.
            let is_at_hand = |(place, &slot): (usize, &usize)| {
                !model.slots[slot].is_digest() || view[place] == origin.view[place] || view[place] == whole.view[place]
            };
            let is_one_of_many = whole.played.as_ref().is_some_and(|played| !played.group.is_empty());
            if view != origin.view && view != whole.view && !is_one_of_many && slots.iter().enumerate().all(is_at_hand)
            {
                expansion.successors.push(Successor {
                    view,
                    target: Target::Save,
                    checkpoint: None,
                    is_cut_short: true,
                    ..whole.clone()
                });
            }
        }
    }

    /// The situation that a move has led to, unless it is only the old one a little later.
    fn take_stock(&self, world: World, successor: &Successor, aftermath: &mut Aftermath) -> Option<Found> {
        let survey = Survey::new(self.context, &world);
        let key = survey.key(&successor.view);
        let mut pushed_in_vain_at = None;
        if let Some((origin, played)) = self.origin.as_ref().zip(successor.played.as_ref()) {
            let is_passing_time = matches!(played.act, Act::Wait | Act::Step(_));
            if (key == origin.key || (key.timeless == origin.key.timeless && !is_passing_time))
                && successor.checkpoint.is_none()
            {
                return None;
            }
            let subject = played.subject.and_then(|id| origin.survey.scope.member(id));
            let is_left = |role| {
                survey
                    .rules_of(role)
                    .any(|(_, rule)| rule.is_set_off_by_hand() && survey.scope.living(role).next().is_some())
            };
            let is_gone = |id: ActorId| world.stage().actor(id).is_none_or(|actor| !actor.is_alive());
            aftermath.has_used_up_subject = subject.is_some_and(|subject| {
                is_gone(subject.actor.id) || (!is_left(subject.role) && !matches!(played.act, Act::Step(_)))
            });
            let is_new = |pending: &Pending| origin.survey.pending.iter().all(|old| old.source != pending.source);
            aftermath.has_started_clock = survey.is_hurried() && survey.pending.iter().any(is_new);
            aftermath.parts_cut_off = origin.survey.region.parts_cut_off_from(&survey.region);
            pushed_in_vain_at = self.vanity_after(origin, played, &survey, &successor.view);
        }
        let only_exits = only_exits(&survey);
        let is_hurried = survey.is_hurried();
        let is_known = matches!(self.purpose, Purpose::Search(is_known) if is_known(key.whole));
        let situation = (!is_known).then_some(Situation { world, pushed_in_vain_at });
        Some(Found { key: key.whole, is_hurried, situation, only_exits })
    }

    /// The setting under which crates have been arranged to no lasting effect, if that is how things stand after a move.
    fn vanity_after(&self, origin: &Origin, played: &Move, after: &Survey, view: &[u64]) -> Option<u64> {
        let is_covering = matches!(&played.act, Act::Arrange(arrangement) if arrangement.is_covering());
        if !is_covering && origin.pushed_in_vain_at.is_none() {
            return None;
        }
        let setting = digest_of_setting(&after.scope, view);
        if setting != digest_of_setting(&origin.survey.scope, &origin.view) {
            return None;
        }
        if !is_covering {
            return Some(setting);
        }
        let before = &origin.survey.scope;
        let mut driver = Driver::searching(self.context, after.scope.world.clone());
        driver.world.put_hero(before.tables, before.world.hero().position());
        let crates = || before.others().filter(|member| before.scene.role(member.role).is_crate);
        for member in crates() {
            driver.world.suppose_at(before.tables, member.actor.id, member.actor.position());
        }
        // Their tiles follow once all of them have moved.
        driver.settle();
        let facts = |scope: &Scope| digest_of_facts(scope, &origin.survey.focus, &[]);
        (facts(&Scope::new(self.context, &driver.world)) == facts(before)).then_some(setting)
    }
}
