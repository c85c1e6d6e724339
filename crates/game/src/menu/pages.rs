//! The main menu, the pause menu, and the pages about saves.

use super::{Facts, Item, Listing, Order, Page, item, open};
use crate::storage::{SLOTS, Slot};
use wickmoor_quest::tables::TICKS;
use wickmoor_sim::Progress;

fn quit() -> Option<Item> {
    crate::platform::CAN_QUIT.then(|| item("Quit", Order::Quit))
}

impl Facts<'_> {
    /// A slot's save, under the quest's names of today.
    fn saved(&self, slot: usize) -> Option<Progress> {
        let mut progress = self.saves.progress(slot)?.clone();
        progress.follow_renames(self.q);
        Some(progress)
    }

    /// The slot last played, or else any that is used.
    pub(super) fn latest(&self) -> Option<(usize, Progress)> {
        let last_played = self.saves.last_played.unwrap_or(self.settings.slot);
        [last_played].into_iter().chain(self.saves.used()).find_map(|slot| Some((slot, self.saved(slot)?)))
    }

    fn slots(&self, order: impl Fn(usize, &Slot) -> Option<Order>) -> Vec<Item> {
        let describe = |n: usize| match self.saved(n) {
            None if self.saves.slots[n] == Slot::Locked => "Cannot be read".to_owned(),
            None => "Empty".to_owned(),
            Some(progress) => {
                let medals = self.q.trials().filter(|(scene, _)| progress.medal(&scene.name).is_some()).count();
                let (trials, minutes) = (self.q.trials().count(), progress.ticks_played / u64::from(60 * TICKS));
                let end = if progress.finished { ", finished" } else { "" };
                format!("{medals} of {trials} trials, {minutes} min{end}")
            }
        };
        let row = |n: usize| {
            let slot = &self.saves.slots[n];
            Item { detail: describe(n), ..item(&format!("Slot {}", n + 1), order(n, slot)) }
        };
        (0..SLOTS).map(row).collect()
    }

    fn trials(&self) -> Vec<Item> {
        let Some((slot, progress)) = self.latest() else { return Vec::new() };
        let row = |(scene, trial): (&wickmoor_quest::tables::Scene, &wickmoor_quest::tables::Trial)| {
            let Some(record) = progress.trials.get(&scene.name) else { return item("Not found yet", None) };
            let best = record.best.map(|best| format!("{}: {}", trial.score_label, wickmoor_sim::state::figure(best)));
            let order = self.q.scene_named(&scene.name).map(|id| Order::Trial(slot, id));
            Item {
                detail: best.unwrap_or_default(),
                medal: record.medal.map(|medal| (medal, progress.is_assisted(&scene.name))),
                ..item(&trial.title, order)
            }
        };
        self.q.trials().map(row).collect()
    }

    fn main(&self) -> Vec<Item> {
        let resume = match self.saves.used().collect::<Vec<_>>()[..] {
            [] => None,
            [only] => Some(Order::Load(only)),
            _ => Some(Order::Open(Page::Continue)),
        };
        let found_any = self.latest().is_some_and(|(_, progress)| !progress.trials.is_empty());
        let mut items = vec![
            item("Continue", resume),
            open("New game", Page::NewGame),
            item("Trials", found_any.then_some(Order::Open(Page::Trials))),
            open("Options", Page::Options),
        ];
        items.extend(self.has_editor.then(|| item("Make a quest", Order::Editor)));
        items.extend(quit());
        items
    }

    pub(crate) fn listing(&self, page: Page) -> Listing {
        let (title, note, mut items) = match page {
            Page::Main => ("", "", self.main()),
            Page::Continue => {
                ("Continue", "", self.slots(|n, slot| matches!(slot, Slot::Saved(_)).then_some(Order::Load(n))))
            }
            Page::NewGame => {
                let order = |n, slot: &Slot| match slot {
                    Slot::Empty => Some(Order::New(n)),
                    Slot::Saved(_) => Some(Order::Open(Page::Overwrite(n))),
                    Slot::Locked => None,
                };
                ("New game", "", self.slots(order))
            }
            Page::Overwrite(n) => (
                "Overwrite this save?",
                "A copy of it is kept aside, with the other saves.",
                vec![item("No, keep it", Order::Back), item("Yes, start again", Order::New(n))],
            ),
            Page::Trials => ("Trials", "", self.trials()),
            Page::Pause => {
                let mut items = vec![item("Resume", Order::Back)];
                items.extend(self.in_trial.then(|| item("Leave the trial", Order::LeaveTrial)));
                items.extend(self.can_skip.then(|| open("Skip the trial", Page::Skip)));
                items.extend([open("Options", Page::Options), item("Main menu", Order::MainMenu)]);
                items.extend(quit());
                ("Paused", "", items)
            }
            Page::Skip => (
                "Skip the trial",
                "You get its first medal and its reward, and the story goes on. You can come back to it whenever you like.",
                vec![item("Skip it", Order::SkipTrial)],
            ),
            _ => self.options(page),
        };
        if !matches!(page, Page::Main | Page::Pause | Page::Overwrite(_) | Page::Press(..)) {
            items.push(item("Back", Order::Back));
        }
        Listing { title: title.to_owned(), note, items }
    }
}
