//! Finding the scenes, items and dialogues that no player can reach.
//!
//! A proof leaves out whatever has no bearing on the ending, so what it has not come across is searched for again.

use crate::inquiry::{Brief, Inquiry};
use crate::model::{Aim, Fact, Model, Precision, RoleId, SceneModel, Sight, Slot, Trend};
use crate::notes::listed;
use crate::request::Phase;
use crate::search::{Search, Stop};
use crate::story::plain_name;
use crate::verdict::{Proof, Unreached, UnreachedKind};
use std::collections::BTreeSet;
use wickmoor_quest::tables::{Beat, DialogueId, DialogueKind, Lasting, SceneId, Tables};
use wickmoor_sim::StartError;

/// A round that has found something is begun again, since less then matters, once it has found no more in this much
/// work, or in half as much as it has done.
const LEAST_PATIENCE: usize = 150;
/// The sweep is given up after this much work in all.
const MAX_WORK: usize = 20_000;
/// The most things that are named as not decided.
const MAX_NAMED: usize = 8;

pub(crate) fn sweep(brief: &Brief, inquiry: Inquiry, proof: &mut Proof) -> Result<(), StartError> {
    brief.deadline.monitor.begin(Phase::Sweeping);
    let tables = brief.quest.tables();
    let mut unseen = all_sights(&inquiry.model);
    cross_off(&inquiry, &mut unseen);
    let mut unreached = BTreeSet::new();
    if has_seen_all(&inquiry) && !inquiry.graph().has_goal {
        unreached = surely_unreached(&inquiry, &unseen);
    }
    unreached.extend(unseen.iter().filter(|&&sight| !could_come_about(&inquiry.model, sight, |_| true)));
    unseen.retain(|sight| !unreached.contains(sight));
    drop(inquiry);
    let mut work_left = MAX_WORK;
    while !unseen.is_empty() && work_left > 0 && !brief.deadline.has_passed() {
        let round = Brief { aim: Aim::Sights(unseen.iter().copied().collect()), ..brief.clone() };
        let mut headway = Headway::default();
        let is_satisfied = |_: &Model, search: &Search| {
            headway.note(unseen.intersection(&search.sights).count(), search.work());
            headway.seen_count == unseen.len() || headway.has_dried_up(search.work()) || search.work() >= work_left
        };
        let inquiry = Inquiry::new(&round, Precision::default(), is_satisfied)?;
        work_left = work_left.saturating_sub(inquiry.search.work());
        cross_off(&inquiry, &mut unseen);
        if has_seen_all(&inquiry) {
            unreached.append(&mut unseen);
        } else if inquiry.stop != Stop::Satisfied {
            break;
        }
    }
    proof.unreached = unreached.into_iter().map(|sight| named(tables, sight)).collect();
    proof.unreached.sort();
    if !unseen.is_empty() && proof.undecided.is_empty() {
        let mut names: Vec<String> =
            unseen.iter().take(MAX_NAMED).map(|&sight| format!("`{}`", named(tables, sight).name)).collect();
        names.extend((unseen.len() > MAX_NAMED).then(|| format!("{} more", unseen.len() - MAX_NAMED)));
        proof.assumed.push(format!("A player can reach {}, which the search did not come across.", listed(&names)));
    }
    Ok(())
}

/// How a round is getting on.
#[derive(Default)]
struct Headway {
    seen_count: usize,
    work_at_last_find: usize,
}

impl Headway {
    fn note(&mut self, seen_count: usize, work: usize) {
        if seen_count > self.seen_count {
            *self = Headway { seen_count, work_at_last_find: work };
        }
    }

    fn has_dried_up(&self, work: usize) -> bool {
        self.seen_count > 0 && work > self.work_at_last_find + LEAST_PATIENCE.max(self.work_at_last_find / 2)
    }
}

fn has_seen_all(inquiry: &Inquiry) -> bool {
    let graph = inquiry.graph();
    inquiry.stop == Stop::Complete
        && inquiry.shortfalls().is_empty()
        && !graph.state_ids().any(|state| graph.node_of(state).is_rough)
}

/// Every scene, the quest's own items and dialogues, and those of a library that its placed things have.
fn all_sights(model: &Model) -> BTreeSet<Sight> {
    let tables = model.tables;
    let is_own = |name: &str| plain_name(name) == name;
    let mut sights = BTreeSet::new();
    for (id, _) in tables.concrete_items().filter(|(_, item)| is_own(&item.name)) {
        sights.insert(Sight::Item(id));
    }
    for (index, dialogue) in tables.dialogues.iter().enumerate() {
        let has_lines = dialogue.beats.iter().any(|beat| matches!(beat, Beat::Say { .. } | Beat::Ask(_)));
        if dialogue.kind == DialogueKind::Declared && is_own(&dialogue.name) && has_lines {
            sights.insert(Sight::Dialogue(DialogueId::from(index)));
        }
    }
    for scene in &model.scenes {
        let is_placed = |role: RoleId| role != RoleId::HERO && !scene.role(role).is_spawned;
        sights.extend(sights_in(tables, scene, is_placed));
    }
    // It is seen behind the main menu.
    sights.remove(&Sight::Scene(tables.backdrop));
    sights
}

/// A scene, with the items that some of its roles give and the dialogues that they open.
fn sights_in(tables: &Tables, scene: &SceneModel, counts: impl Fn(RoleId) -> bool) -> BTreeSet<Sight> {
    let mut sights = BTreeSet::from([Sight::Scene(scene.id)]);
    for rule in scene.book.rules.iter().filter(|rule| counts(rule.role)) {
        for &fact in &rule.writes {
            sights.extend(match scene.fact(fact) {
                Fact::Item(item) if rule.trend() == Some(Trend::Up) => Some(Sight::Item(item)),
                Fact::Heard(id) if tables[id].kind == DialogueKind::Declared => Some(Sight::Dialogue(id)),
                _ => None,
            });
        }
    }
    sights
}

/// Takes away what a search has come across, and all that is in the trials which it took to be won.
fn cross_off(inquiry: &Inquiry, unseen: &mut BTreeSet<Sight>) {
    let seen = &inquiry.search.sights;
    unseen.retain(|sight| !seen.contains(sight));
    for scene in
        inquiry.model.scenes.iter().filter(|scene| !scene.is_searched && seen.contains(&Sight::Scene(scene.id)))
    {
        let tables = inquiry.model.tables;
        let mut inside = sights_in(tables, scene, |role| role != RoleId::HERO);
        for word in tables[scene.role(RoleId::HERO).kind].all_lasting() {
            if let Lasting::Talk { dialogue, .. } = *word {
                inside.insert(Sight::Dialogue(dialogue));
            }
        }
        unseen.retain(|sight| !inside.contains(sight));
    }
}

/// What a search that was never cut short by an ending would have come across, if anyone could.
fn surely_unreached(inquiry: &Inquiry, unseen: &BTreeSet<Sight>) -> BTreeSet<Sight> {
    let model = &inquiry.model;
    let is_entered = |scene: SceneId| inquiry.search.sights.contains(&Sight::Scene(scene));
    let is_sure = |&sight: &Sight| match sight {
        Sight::Scene(_) => true,
        Sight::Item(item) if model.slots.contains(&Slot::Item(item)) => true,
        _ => !could_come_about(model, sight, is_entered),
    };
    unseen.iter().copied().filter(is_sure).collect()
}

/// Whether any line in some scenes gives an item, or opens a dialogue.
fn could_come_about(model: &Model, sight: Sight, counts: impl Fn(SceneId) -> bool) -> bool {
    let fact = match sight {
        Sight::Scene(_) => return true,
        Sight::Item(item) => Fact::Item(item),
        Sight::Dialogue(dialogue) => Fact::Heard(dialogue),
    };
    let writes_it = |scene: &SceneModel| scene.book.facts.find(fact).is_some_and(|id| !scene.writers[id.0].is_empty());
    model.scenes.iter().any(|scene| counts(scene.id) && writes_it(scene))
}

fn named(tables: &Tables, sight: Sight) -> Unreached {
    match sight {
        Sight::Scene(scene) => Unreached { kind: UnreachedKind::Scene, name: tables[scene].name.clone() },
        Sight::Item(item) => Unreached { kind: UnreachedKind::Item, name: plain_name(&tables[item].name).to_owned() },
        Sight::Dialogue(dialogue) => {
            Unreached { kind: UnreachedKind::Dialogue, name: plain_name(&tables[dialogue].name).to_owned() }
        }
    }
}
