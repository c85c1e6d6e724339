//! Menus: a tree of pages, walked with a stack. Each page is worked out afresh from the saves and settings.

use crate::storage::{SLOTS, Saves, Settings, Slot};
use wickmoor_quest::tables::{Medal, SceneId, TICKS, Tables};
use wickmoor_sim::Progress;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Main,
    Continue,
    NewGame,
    Overwrite(usize),
    Trials,
    Pause,
    Options,
    Sound,
    Picture,
    Controls,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Open(Page),
    Back,
    Load(usize),
    New(usize),
    Trial(usize, SceneId),
    Adjust(Setting),
    LeaveTrial,
    MainMenu,
    Editor,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Music,
    Effects,
    FullScreen,
    Shake,
}

impl Setting {
    /// `by` is -1 or 1 from the arrow keys, or 0 for a click, which goes up and round.
    pub(crate) fn adjust(self, settings: &mut Settings, by: i8) {
        let turn = |level: u8| match by {
            0 => (level + 1) % (Settings::LOUDEST + 1),
            _ => level.saturating_add_signed(by).min(Settings::LOUDEST),
        };
        match self {
            Setting::Music => settings.music = turn(settings.music),
            Setting::Effects => settings.effects = turn(settings.effects),
            Setting::FullScreen => settings.full_screen ^= true,
            Setting::Shake => settings.shake ^= true,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Item {
    pub label: String,
    pub detail: String,
    pub medal: Option<Medal>,
    /// Without one it is greyed out.
    pub order: Option<Order>,
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub title: String,
    /// Lines to read, in two columns.
    pub notes: Vec<(&'static str, &'static str)>,
    pub items: Vec<Item>,
}

/// What pages are worked out from.
pub(crate) struct Facts<'a> {
    pub q: &'a Tables,
    pub saves: &'a Saves,
    pub settings: &'a Settings,
    pub in_trial: bool,
    pub has_editor: bool,
}

fn item(label: &str, order: impl Into<Option<Order>>) -> Item {
    Item { label: label.to_owned(), order: order.into(), ..Item::default() }
}

fn open(label: &str, page: Page) -> Item {
    item(label, Order::Open(page))
}

fn setting(label: &str, which: Setting, detail: String) -> Item {
    Item { detail, ..item(label, Order::Adjust(which)) }
}

impl Facts<'_> {
    /// The slot last played, or else any that is used.
    fn latest(&self) -> Option<(usize, &Progress)> {
        [self.settings.slot]
            .into_iter()
            .chain(self.saves.used())
            .find_map(|slot| Some((slot, self.saves.progress(slot)?)))
    }

    fn slots(&self, order: impl Fn(usize, &Slot) -> Option<Order>) -> Vec<Item> {
        let describe = |slot: &Slot| match slot {
            Slot::Empty => "Empty".to_owned(),
            Slot::Locked => "Cannot be read".to_owned(),
            Slot::Saved(progress) => {
                let medals = self.q.trials().filter(|(scene, _)| progress.medal(&scene.name).is_some()).count();
                let (trials, minutes) = (self.q.trials().count(), progress.ticks_played / u64::from(60 * TICKS));
                let end = if progress.finished { ", finished" } else { "" };
                format!("{medals} of {trials} trials, {minutes} min{end}")
            }
        };
        let row = |n: usize| {
            let slot = &self.saves.slots[n];
            Item { detail: describe(slot), ..item(&format!("Slot {}", n + 1), order(n, slot)) }
        };
        (0..SLOTS).map(row).collect()
    }

    fn trials(&self) -> Vec<Item> {
        let Some((slot, progress)) = self.latest() else { return Vec::new() };
        let row = |(scene, trial): (&wickmoor_quest::tables::Scene, &wickmoor_quest::tables::Trial)| {
            let Some(record) = progress.trials.get(&scene.name) else { return item("Not found yet", None) };
            let best = record.best.map(|best| format!("{}: {}", trial.score_label, wickmoor_sim::state::figure(best)));
            let order = self.q.scene_named(&scene.name).map(|id| Order::Trial(slot, id));
            Item { detail: best.unwrap_or_default(), medal: record.medal, ..item(&trial.title, order) }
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
        items.push(item("Quit", Order::Quit));
        items
    }

    pub(crate) fn listing(&self, page: Page) -> Listing {
        let level = |level: u8| format!("◂ {level} ▸");
        let switch = |on: bool| if on { "On" } else { "Off" }.to_owned();
        let (settings, mut notes) = (self.settings, Vec::new());
        let (title, mut items) = match page {
            Page::Main => ("", self.main()),
            Page::Continue => {
                ("Continue", self.slots(|n, slot| matches!(slot, Slot::Saved(_)).then_some(Order::Load(n))))
            }
            Page::NewGame => {
                let order = |n, slot: &Slot| match slot {
                    Slot::Empty => Some(Order::New(n)),
                    Slot::Saved(_) => Some(Order::Open(Page::Overwrite(n))),
                    Slot::Locked => None,
                };
                ("New game", self.slots(order))
            }
            Page::Overwrite(n) => (
                "Overwrite this save?",
                vec![item("No, keep it", Order::Back), item("Yes, start again", Order::New(n))],
            ),
            Page::Trials => ("Trials", self.trials()),
            Page::Pause => {
                let mut items = vec![item("Resume", Order::Back)];
                items.extend(self.in_trial.then(|| item("Leave the trial", Order::LeaveTrial)));
                items.extend([
                    open("Options", Page::Options),
                    item("Main menu", Order::MainMenu),
                    item("Quit", Order::Quit),
                ]);
                ("Paused", items)
            }
            Page::Options => (
                "Options",
                vec![open("Sound", Page::Sound), open("Picture", Page::Picture), open("Controls", Page::Controls)],
            ),
            Page::Sound => {
                let music = setting("Music", Setting::Music, level(settings.music));
                ("Sound", vec![music, setting("Effects", Setting::Effects, level(settings.effects))])
            }
            Page::Picture => {
                let full = setting("Full screen", Setting::FullScreen, switch(settings.full_screen));
                ("Picture", vec![full, setting("Screen shake", Setting::Shake, switch(settings.shake))])
            }
            Page::Controls => {
                notes = CONTROLS.to_vec();
                ("Controls", Vec::new())
            }
        };
        if !matches!(page, Page::Main | Page::Pause | Page::Overwrite(_)) {
            items.push(item("Back", Order::Back));
        }
        Listing { title: title.to_owned(), notes, items }
    }
}

const CONTROLS: [(&str, &str); 8] = [
    ("Arrows or WASD", "Move"),
    ("E or Enter", "Talk, choose"),
    ("Space or left click", "Main action"),
    ("Mouse", "Aim"),
    ("1 to 6", "Cast an ability"),
    ("Right click", "Cast the last one again"),
    ("Q or Backspace", "Go back in a dialogue"),
    ("Esc", "Pause"),
];

/// The pages that are open, each with its cursor.
#[derive(Debug, Default)]
pub(crate) struct Menu(Vec<(Page, usize)>);

impl Menu {
    pub(crate) fn top(&self) -> Option<(Page, usize)> {
        self.0.last().copied()
    }

    pub(crate) fn open(&mut self, page: Page, facts: &Facts) {
        let items = facts.listing(page).items;
        let likely = |item: &Item| match (page, item.order) {
            (Page::Continue, order) => order == facts.latest().map(|(slot, _)| Order::Load(slot)),
            (Page::NewGame, order) => matches!(order, Some(Order::New(_))),
            (_, order) => order.is_some(),
        };
        self.0.push((page, items.iter().position(likely).unwrap_or(0)));
    }

    pub(crate) fn back(&mut self) {
        self.0.pop();
    }

    /// Says whether the cursor moved.
    pub(crate) fn point_at(&mut self, n: usize, items: &[Item]) -> bool {
        let usable = items.get(n).is_some_and(|item| item.order.is_some());
        usable && self.0.last_mut().is_some_and(|(_, cursor)| std::mem::replace(cursor, n) != n)
    }

    /// Round the ends, and past what is greyed out.
    pub(crate) fn step(&mut self, down: bool, items: &[Item]) -> bool {
        let (count, from) = (items.len(), self.top().map_or(0, |(_, cursor)| cursor));
        (1..count).any(|by| self.point_at(if down { from + by } else { from + count - by } % count, items))
    }
}
