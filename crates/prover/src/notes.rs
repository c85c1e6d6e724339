//! What a search has had to assume, and what it has had to give up on.

use crate::model::Fact;
use crate::story::{count_name, kind_name};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{KindId, SceneId, Tables};

/// Something that a verdict rests on, or that stands in the way of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Note {
    /// Foes that are awake and about are got past.
    Harm,
    Beaten(SceneId, KindId),
    Unbeatable(SceneId, KindId),
    Evaded(SceneId, KindId),
    Trial(SceneId),
    LongRace(SceneId),
    Chance(SceneId),
    RandomLayout(SceneId),
    Supply(Fact),
    Loot(Fact),
    OneOrder(SceneId, KindId),
    Planned(SceneId),
    /// A recording uses an assist in a scene.
    Spared(SceneId),
    Skipped(SceneId),
    /// The search cannot follow all that happens in a scene. This is the only note that leaves a verdict open.
    Beyond(SceneId, Doubt),
}

/// Why a search cannot follow all that happens in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    NeverRests,
    RunsAway,
    OddSteering,
    Facing,
    Measuring,
    Records,
    /// It matters where something is that goes about by itself.
    Roamer(KindId),
    /// It matters where the hero puts something that it makes.
    Made(KindId),
    Reshaping,
    Typing,
    /// It matters whether something that is not pushed falls into a pit.
    Falling(KindId),
    /// It matters how much health a foe has left.
    Wounding(KindId),
}

impl Note {
    /// The note's sentence, with a gap for a list of names, and its name in that list.
    fn wording(self, tables: &Tables) -> (String, Option<String>) {
        let scene = |id: SceneId| format!("`{}`", tables[id].name);
        let kind = |id: KindId| Some(kind_name(tables, id));
        match self {
            Note::Harm => {
                ("The hero can get past any foe, and lives through any harm that does not kill at once.".into(), None)
            }
            Note::Beaten(id, foe) => {
                (format!("The hero can win its fights in {}, against {{}}.", scene(id)), kind(foe))
            }
            Note::Unbeatable(id, foe) => (
                format!(
                    "In {}, a foe that no ability of the hero's hurts is not killed some other way: {{}}.",
                    scene(id)
                ),
                kind(foe),
            ),
            Note::Evaded(id, foe) => (format!("In {}, the hero can keep clear of {{}}.", scene(id)), kind(foe)),
            Note::Trial(id) => ("Any medal can be won in {}.".into(), Some(scene(id))),
            Note::LongRace(id) => ("Time limits of over 30 seconds can be met, in {}.".into(), Some(scene(id))),
            Note::Chance(id) => {
                let sentence = "Chance was tried in up to 12 ways, and draws made at one moment fell together, in {}.";
                (sentence.into(), Some(scene(id)))
            }
            Note::RandomLayout(id) => ("One random layout stood for all, in {}.".into(), Some(scene(id))),
            Note::Supply(count) => {
                let sentence = "Having more {} never does harm, and what can be got again can be got in any amount.";
                (sentence.into(), Some(count_name(tables, count)))
            }
            Note::Loot(count) => (
                "Things that come back drop {} sooner or later, and other things never do.".into(),
                Some(count_name(tables, count)),
            ),
            Note::OneOrder(id, thing) => {
                (format!("In {}, it makes no difference which {{}} the hero goes to first.", scene(id)), kind(thing))
            }
            Note::Planned(id) => {
                ("What is pushed matters only where it is noticed or opens a way, in {}.".into(), Some(scene(id)))
            }
            Note::Spared(id) => (
                "A recording has the assist that spares the hero all damage on for a time, in {}.".into(),
                Some(scene(id)),
            ),
            Note::Skipped(id) => ("A recording uses the assist that skips a trial, in {}.".into(), Some(scene(id))),
            Note::Beyond(id, doubt) => (format!("In {}, {}.", scene(id), doubt.wording(tables)), None),
        }
    }
}

impl Doubt {
    fn wording(self, tables: &Tables) -> String {
        match self {
            Doubt::NeverRests => "something keeps the player waiting for minutes on end".into(),
            Doubt::RunsAway => "the quest runs away, and the scene is stopped".into(),
            Doubt::OddSteering => "the hero does not walk freely".into(),
            Doubt::Facing => "a condition goes by the way that the hero faces".into(),
            Doubt::Measuring => "a number goes by exactly where the hero stands".into(),
            Doubt::Records => "something goes by a best score, or by how long the game has been played".into(),
            Doubt::Roamer(kind) => format!("it matters where {} goes by itself", kind_name(tables, kind)),
            Doubt::Made(kind) => format!("it matters where the hero puts {}", kind_name(tables, kind)),
            Doubt::Falling(kind) => format!("it matters whether {} falls into a pit", kind_name(tables, kind)),
            Doubt::Wounding(kind) => format!("it matters how badly {} is hurt", kind_name(tables, kind)),
            Doubt::Typing => "what is typed is compared with another text, or is put into one".into(),
            Doubt::Reshaping => "an ability changes the map, or moves the hero, wherever it is aimed".into(),
        }
    }
}

/// The sentences for those of some notes that leave a verdict open, or for the others. Alike notes share one.
pub(crate) fn sentences(tables: &Tables, notes: &BTreeSet<Note>, of_doubts: bool) -> Vec<String> {
    let mut order = Vec::new();
    let mut names: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for note in notes.iter().filter(|note| matches!(note, Note::Beyond(..)) == of_doubts) {
        let (sentence, name) = note.wording(tables);
        if !names.contains_key(&sentence) {
            order.push(sentence.clone());
        }
        let list = names.entry(sentence).or_default();
        list.extend(name.filter(|name| !list.contains(name)));
    }
    let fill = |sentence: &String| match sentence.rsplit_once("{}") {
        Some((before, after)) if !names[sentence].is_empty() => format!("{before}{}{after}", listed(&names[sentence])),
        _ => sentence.clone(),
    };
    order.iter().map(fill).collect()
}

/// Some phrases as one, as in "a, b and c".
pub(crate) fn listed(phrases: &[String]) -> String {
    match phrases {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}
