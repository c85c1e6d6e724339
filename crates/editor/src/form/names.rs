//! The names that a value could be, for completing it and for filling in a new line.

use crate::project::{Outlines, free_name};
use crate::state::EditorState as Desk;
use wickmoor_quest::outline::{Address, Item, written};
use wickmoor_quest::tables::{EventId, Stat};
use wickmoor_quest::vocabulary::{self, Form, Part, Repeat, Value, Word};

/// The lines, at any depth, of the actor or scene that `item` is in, and of all that it extends.
fn kin<'a>(outlines: &'a Outlines, item: &Item) -> Vec<&'a Item> {
    let lineage = std::iter::successors(Some(item.address.clone()), |line| line.parent().map(|(parent, _)| parent));
    let holder = |line: Address| {
        outlines.at(&line).filter(|it| it.address.path.len() == 1 || matches!(&it.name[..], "place" | "prop"))
    };
    lineage.filter_map(holder).take(1).flat_map(|it| outlines.lineage(it)).flat_map(Item::descendants).collect()
}

fn declared(desk: &Desk, item: &Item, kind: &str) -> Vec<String> {
    let (outlines, q) = (desk.project.outlines(), desk.quest.as_ref().map(|quest| quest.tables()));
    let titles = |lines: Vec<&Item>, words: &[&str]| -> Vec<String> {
        lines
            .into_iter()
            .filter(|it| words.contains(&&it.name[..]) && !it.is_on("template"))
            .map(|it| it.title().to_owned())
            .collect()
    };
    let everything = || outlines.files().flat_map(Item::descendants).collect::<Vec<_>>();
    let mut names = match (kind, q) {
        ("sprite", Some(q)) => q.sprites.iter().map(|it| it.name.clone()).collect(),
        ("sound", Some(q)) => q.sounds.iter().map(|it| it.name.clone()).collect(),
        ("music", Some(q)) => q.music.iter().map(|it| it.name.clone()).collect(),
        ("marker", Some(q)) => [titles(kin(&outlines, item), &["marker"]), q.markers.clone()].concat(),
        ("state", _) => titles(kin(&outlines, item), &["state", "history"]),
        ("ground", _) => titles(kin(&outlines, item), &["ground"]),
        ("variable", _) => [titles(kin(&outlines, item), &["var"]), titles(everything(), &["flag", "var"])].concat(),
        ("event", _) => {
            EventId::BUILT_IN.map(str::to_owned).into_iter().chain(titles(everything(), &["send", "on"])).collect()
        }
        ("side" | "pose", _) => titles(everything(), &[kind]),
        ("file", _) => desk
            .project
            .paths()
            .filter(|path| path.ends_with(".txt") || path.ends_with(".csv"))
            .map(str::to_owned)
            .collect(),
        _ => titles(outlines.files().flat_map(|file| &file.inside).collect(), &[kind]),
    };
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| !name.is_empty() && seen.insert(name.clone()));
    names
}

/// What a part of the kind `name` is a name of.
fn kind_of<'a>(word: &'a str, part: &'a Part) -> &'a str {
    match (&part.kind[..], word, &part.name[..]) {
        ("name", "set" | "reward", _) => "variable",
        ("name", "side" | "pose", _) => word,
        ("name", _, name @ ("event" | "ground")) => name,
        (kind, ..) => kind,
    }
}

/// Each with a word on what it is.
pub(super) fn known(desk: &Desk, item: &Item, part: &Part) -> Vec<(String, String)> {
    let of =
        |kind: &str| declared(desk, item, kind).into_iter().map(|name| (name, kind.to_owned())).collect::<Vec<_>>();
    if !part.is_expression() {
        return of(kind_of(&item.name, part));
    }
    let stats = Stat::ALL
        .iter()
        .map(|(_, name)| *name)
        .chain(["max-health", "max-light"])
        .map(|name| (name.to_owned(), "stat".to_owned()));
    let words = vocabulary::words(&["expression"]).map(|word| {
        let takes: Vec<&str> = word.parts.iter().map(|part| &part.name[..]).collect();
        if takes.is_empty() {
            (word.name.clone(), "built in".to_owned())
        } else {
            (format!("{}(", word.name), takes.join(", "))
        }
    });
    let grammar = ["and", "or", "not", "true", "false"].map(|word| (word.to_owned(), String::new()));
    stats
        .chain(words)
        .chain(grammar)
        .chain(["variable", "number", "actor", "marker", "state", "scene"].into_iter().flat_map(of))
        .collect()
}

fn guess_for(desk: &Desk, holder: &Item, word: &str, part: &Part) -> Value {
    let text = |text: &str| Value::Text(text.to_owned());
    match (&part.default, &part.kind[..]) {
        (Some(Value::Switch(on)), _) if part.form == Form::Field => Value::Switch(!on),
        (Some(Value::Number(0.0)) | None, "amount" | "time") if part.unit() == Some("s") => text("1s"),
        (Some(Value::Number(0.0)) | None, "amount") if part.unit() == Some("points") => Value::Number(10.0),
        (Some(default), _) => default.clone(),
        (None, "number" | "whole" | "amount" | "any" | "literal") => Value::Number(1.0),
        (None, "condition") if word == "when" => text("health <= 50%"),
        (None, "condition") => text("true"),
        (None, "place" | "who") => text("hero"),
        (None, "colour") => text("#ffc857"),
        (None, "text" | "wording") => text("Some words"),
        (None, choices) if choices.contains('|') => text(choices.split('|').next().unwrap_or_default()),
        _ => text(declared(desk, holder, kind_of(word, part)).first().unwrap_or(&part.name)),
    }
}

/// A likely value for a part that the line lacks.
pub(super) fn guess(desk: &Desk, item: &Item, part: &Part) -> Value {
    guess_for(desk, item, &item.name, part)
}

/// The word with a likely value for all that it needs, to go inside `holder`.
pub(crate) fn new_line(desk: &Desk, holder: &Item, word: &Word) -> String {
    let outlines = desk.project.outlines();
    let rivals: Vec<&Item> =
        if word.group == "top" { outlines.all(&word.name).collect() } else { kin(&outlines, holder) };
    let rivals = || rivals.iter().filter(|it| it.name == word.name);
    let value = |(n, part): (usize, &Part)| match &part.kind[..] {
        "name" if n == 0 && word.repeat == Repeat::Named => {
            Value::Text(free_name(&format!("new-{}", word.name), |name| rivals().any(|it| it.title() == name)))
        }
        "whole" if n == 0 && word.repeat == Repeat::Named => {
            Value::Number(rivals().filter_map(|it| it.number(&part.name)).fold(-1.0, f32::max) as f64 + 1.0)
        }
        choices if n == 0 && word.repeat == Repeat::Named && choices.contains('|') => Value::Text(
            choices.split('|').find(|&choice| !rivals().any(|it| it.title() == choice)).unwrap_or_default().to_owned(),
        ),
        _ => guess_for(desk, holder, &word.name, part),
    };
    let parts = word
        .parts
        .iter()
        .enumerate()
        .filter(|(n, part)| part.needed || *n == 0 && part.form != Form::Field && part.default.is_some());
    parts.fold(word.name.clone(), |line, (n, part)| format!("{line} {}", written(part, &value((n, part)))))
}

pub(super) fn complete(desk: &Desk, item: &Item, part: &Part, word: &str) -> Vec<(String, String)> {
    let known = known(desk, item, part);
    let is_whole = known.iter().any(|(name, _)| name == word);
    let mut fitting: Vec<_> = known.into_iter().filter(|(name, _)| !is_whole && name.contains(word)).collect();
    fitting.retain(|(name, _)| name.starts_with(word) || !part.is_expression());
    fitting.sort_by_key(|(name, _)| !name.starts_with(word));
    fitting
}
pub(super) fn missing_fields(item: &Item) -> Vec<&'static Part> {
    item.word.iter().flat_map(|w| &w.parts).filter(|p| p.form == Form::Field && item.get(&p.name).is_none()).collect()
}
pub(super) fn words_to_offer(item: &Item, wanted: &str) -> Vec<&'static Word> {
    let word = item.word.unwrap();
    let is_list = word.holds.iter().any(|it| it == "action");
    word.holds
        .iter()
        .flat_map(|g| vocabulary::words(std::slice::from_ref(g)))
        .filter(|new| {
            !(new.repeat == Repeat::Once && !is_list && item.each(&new.name).next().is_some())
                && new.name != "state"
                && (new.name.contains(wanted) || new.help.to_lowercase().contains(wanted))
        })
        .collect()
}
pub(super) fn best_word(item: &Item, wanted: &str) -> Option<&'static Word> {
    words_to_offer(item, wanted)
        .into_iter()
        .min_by_key(|new| (!new.name.contains(wanted), new.name.len()))
        .filter(|_| !wanted.is_empty())
}
pub(super) struct Insertion {
    pub index: usize,
    pub replaces: bool,
}
pub(super) fn place_for(item: &Item, word: &Word) -> Insertion {
    let rival = item.inside.iter().position(|it| {
        word.repeat == Repeat::Once && it.word.is_some_and(|it| it.family == word.family && it.name != word.name)
    });
    Insertion {
        index: rival.unwrap_or(item.inside.iter().rposition(|line| !super::is_state(line)).map_or(0, |n| n + 1)),
        replaces: rival.is_some(),
    }
}
pub(super) fn group_help(word: &Word) -> &'static str {
    &vocabulary::GROUPS.iter().find(|g| g.name == word.group).unwrap().help
}
