//! Syntax matched against the vocabulary. After this, every word is known and every fixed value is of its kind.

use crate::diagnostic::{Faults, clip, no_such};
use crate::limits::{MAX_NAMES, MAX_SCENES};
use crate::syntax::{MAX_DEPTH, Node, Span, Value, siblings};
use crate::tables::Colour;
use crate::vocabulary::{self, Form, GROUPS, Part, Repeat, Word};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// Keeps arithmetic on positions and times far from overflow.
pub(crate) const MAX_NUMBER: f64 = 1e9;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub word: &'static Word,
    pub span: Span,
    pub given: Vec<Given>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub part: &'static Part,
    pub value: Value,
    pub span: Span,
}

impl Line {
    fn blank(word: &'static Word, span: Span) -> Line {
        let defaults = word.parts.iter().filter_map(|part| Some(Given { part, value: part.default.clone()?, span }));
        Line { word, span, given: defaults.collect(), lines: Vec::new() }
    }

    /// Its lines and values, at any depth.
    pub(crate) fn size(&self) -> usize {
        1 + self.given.len() + self.lines.iter().map(Line::size).sum::<usize>()
    }

    pub(crate) fn name(&self) -> &'static str {
        &self.word.name
    }

    /// What this line sets, for telling whether another sets the same. `None` if it only adds.
    pub(crate) fn slot(&self) -> Option<(&'static str, String)> {
        let first = || self.get(&self.word.parts[0].name).map(|given| &given.value);
        match self.word.repeat {
            Repeat::Once => Some((&self.word.family, String::new())),
            Repeat::Named => match first()? {
                Value::Text(name) => Some((&self.word.family, name.clone())),
                Value::Number(number) => Some((&self.word.family, number.to_string())),
                _ => None,
            },
            Repeat::Many => None,
        }
    }

    pub(crate) fn all(&self, part: &str) -> impl Iterator<Item = &Given> {
        debug_assert!(self.word.parts.iter().any(|p| p.name == part), "`{}` has no `{part}`", self.name());
        self.given.iter().filter(move |given| given.part.name == part && given.value != Value::Broken)
    }

    pub(crate) fn get(&self, part: &str) -> Option<&Given> {
        self.all(part).next()
    }

    pub(crate) fn span_of(&self, part: &str) -> Span {
        self.get(part).map_or(self.span, |given| given.span)
    }

    /// With all its digits, for what expressions work on.
    pub(crate) fn exact(&self, part: &str) -> Option<f64> {
        number_in(&self.get(part)?.value)
    }

    pub(crate) fn maybe_number(&self, part: &str) -> Option<f32> {
        self.exact(part).map(|number| number as f32)
    }

    pub(crate) fn number(&self, part: &str) -> f32 {
        self.maybe_number(part).unwrap_or_default()
    }

    pub(crate) fn switch(&self, part: &str) -> bool {
        self.number(part) != 0.0
    }

    pub(crate) fn maybe_text(&self, part: &str) -> Option<&str> {
        self.get(part)?.value.text()
    }

    pub(crate) fn text(&self, part: &str) -> &str {
        self.maybe_text(part).unwrap_or_default()
    }

    pub(crate) fn maybe_colour(&self, part: &str) -> Option<Colour> {
        colour(self.maybe_text(part)?)
    }

    pub(crate) fn colour(&self, part: &str) -> Colour {
        self.maybe_colour(part).unwrap_or_default()
    }

    /// The option that stands where the chosen name stands in the vocabulary.
    pub(crate) fn choice<T: Copy>(&self, part: &str, options: &[T]) -> T {
        let chosen = self.get(part).and_then(|given| {
            debug_assert_eq!(given.part.kind.split('|').count(), options.len());
            given.part.kind.split('|').position(|name| Some(name) == given.value.text())
        });
        options[chosen.unwrap_or(0)]
    }

    pub(crate) fn each<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Line> {
        self.lines.iter().filter(move |line| line.name() == word)
    }

    pub(crate) fn find(&self, word: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.name() == word)
    }

    /// The line inside this one with that word, or else one that holds the word's defaults.
    pub(crate) fn or_default(&self, word: &str) -> Cow<'_, Line> {
        self.find(word).map(Cow::Borrowed).unwrap_or_else(|| {
            let known = vocabulary::words(&["stat", "ability", "trial", "sprite"]).find(|known| known.name == word);
            Cow::Owned(Line::blank(known.expect("the compiler asks only for declared words"), self.span))
        })
    }
}

fn number_in(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Switch(on) => Some(f64::from(*on)),
        other => seconds(other.text()?),
    }
}

/// Reads `0.5s`, `250ms` or `2 turns`.
pub(crate) fn seconds(text: &str) -> Option<f64> {
    let units = [("ms", 0.001), ("turns", 1.0), ("turn", 1.0), ("s", 1.0), ("", 1.0)];
    let (number, scale) = units.iter().find_map(|(unit, scale)| Some((text.trim().strip_suffix(unit)?, scale)))?;
    number.trim().parse::<f64>().ok().filter(|n| (0.0..=MAX_NUMBER).contains(n)).map(|n| n * scale)
}

fn colour(text: &str) -> Option<Colour> {
    let digits: Vec<f32> =
        text.strip_prefix('#')?.chars().map(|c| Some(c.to_digit(16)? as f32)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] => Some(Colour::new(r, g, b) / 15.0),
        [r, s, g, h, b, c] => Some((Colour::new(r, g, b) * 16.0 + Colour::new(s, h, c)) / 255.0),
        _ => None,
    }
}

pub(crate) struct Matcher<'a> {
    pub file: usize,
    pub faults: &'a mut Faults,
}

impl Matcher<'_> {
    pub(crate) fn lines<S: AsRef<str>>(&mut self, nodes: &[Node], groups: &[S], depth: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        for (node, inside) in siblings(nodes).filter(|(node, _)| !node.name.is_empty()) {
            let span = Span::new(self.file, &node.bytes);
            match vocabulary::words(groups).find(|word| word.name == node.name) {
                _ if depth > MAX_DEPTH => self.faults.error(span, format!("braces nest more than {MAX_DEPTH} deep")),
                Some(word) => lines.push(self.line(word, node, inside, depth)),
                None => self.faults.error(span, misplaced(&node.name, groups)),
            }
        }
        lines
    }

    /// `value`, or with a warning the limit that it is beyond.
    fn within_limits(&mut self, part: &Part, value: &Value, span: Span) -> Value {
        let (Some(range), Some(number)) = (&part.range, number_in(value)) else { return value.clone() };
        if range.contains(&number) {
            return value.clone();
        }
        let used = number.clamp(*range.start(), *range.end());
        let limits = part.limits().unwrap_or_default();
        self.faults.warn(span, format!("`{}` has a limit: it is {limits}, so {used} is used here", part.name));
        Value::Number(used)
    }

    fn line(&mut self, word: &'static Word, node: &Node, inside: &[Node], depth: usize) -> Line {
        let mut line = Line::blank(word, Span::new(self.file, &node.bytes));
        let mut given: Vec<Given> = Vec::new();
        let mut values = word.parts.iter().filter(|part| part.form != Form::Field).peekable();
        let fields = || word.parts.iter().filter(|part| part.form == Form::Field);
        let mut confused = false;
        for entry in &node.entries {
            let span = Span::new(self.file, &entry.bytes);
            let part = match &entry.name {
                Some(name) => fields().find(|part| part.name == *name),
                None => values.next_if(|part| part.form == Form::Value).or_else(|| values.peek().copied()),
            };
            let Some(part) = part else {
                let repeated = std::mem::replace(&mut confused, true);
                match &entry.name {
                    Some(name) if word.parts.iter().any(|part| part.name == *name) => {
                        self.faults.error(span, format!("leave out `{name}=`; write {}", usage(word)));
                    }
                    Some(name) => self.faults.error(span, no_such("field", name, fields().map(|p| &p.name[..]))),
                    None if entry.value == Value::Broken || repeated => {}
                    None if fields().next().is_some() => {
                        let names: Vec<String> = fields().map(|part| format!("`{}=`", part.name)).collect();
                        let message = format!(
                            "this value is one too many; after {} come only fields: {}",
                            usage(word),
                            names.join(", ")
                        );
                        self.faults.error(span, message);
                    }
                    None => self.faults.error(span, format!("this value is one too many; write {}", usage(word))),
                }
                continue;
            };
            if part.form == Form::Field && given.iter().any(|other| other.part.name == part.name) {
                self.faults.error(span, format!("`{}=` is given twice; remove one", part.name));
            }
            let value = match misfit(part, &entry.value) {
                Some(message) => {
                    self.faults.error(span, message);
                    Value::Broken
                }
                None => self.within_limits(part, &entry.value, span),
            };
            given.push(Given { part, value, span });
        }
        let lacks = |part: &Part| !given.iter().any(|other| other.part.name == part.name);
        if let Some(part) = word.parts.iter().find(|part| part.needed && lacks(part) && !confused) {
            self.faults.error(line.span, format!("`{}` needs its `{}`; write {}", word.name, part.name, usage(word)));
        }
        line.given.retain(|default| lacks(default.part));
        line.given.extend(given);
        if word.holds.is_empty() && !inside.is_empty() {
            self.faults.error(line.span, format!("`{}` takes no {{ }}; write {}", word.name, usage(word)));
        } else {
            line.lines = self.lines(inside, &word.holds, depth + 1);
        }
        if !word.holds.iter().any(|group| group == "action") {
            drop_repeats(&mut line.lines, self.faults);
        }
        line
    }
}

pub(crate) fn drop_repeats(lines: &mut Vec<Line>, faults: &mut Faults) {
    let (mut seen, mut counts) = (BTreeSet::new(), BTreeMap::new());
    lines.retain(|line| {
        let Some((family, name)) = line.slot() else { return true };
        let (count, most) = (counts.entry(family).or_insert(0), if family == "scene" { MAX_SCENES } else { MAX_NAMES });
        *count += 1;
        if *count > most {
            faults.refuse(line.span, format!("there can be at most {most} of `{family}` in one place"));
        }
        let message = match &name[..] {
            "" => format!("there is already a `{family}` here, and only one can count; remove one"),
            name => {
                let article = if family.starts_with('a') { "an" } else { "a" };
                format!("there is already {article} {family} `{}`; rename or remove one", clip(name))
            }
        };
        faults.fits() && seen.insert((family, name)) || {
            faults.error(line.span, message);
            false
        }
    });
}

fn misplaced<S: AsRef<str>>(name: &str, groups: &[S]) -> String {
    let has_it =
        |group: &&vocabulary::Group| group.name != "expression" && group.words.iter().any(|word| word.name == name);
    match GROUPS.iter().filter(has_it).min_by_key(|group| group.name != "lasting") {
        _ if matches!(name, "goto" | "if") => {
            format!("here `{name}` is a field; write `{name}=\"...\"` on the line that it belongs to")
        }
        Some(group) if matches!(&group.name[..], "action" | "effect") => {
            format!("`{name}` is an action; put it inside `enter {{ }}`, `exit {{ }}`, a transition or a hook")
        }
        Some(group) if group.name == "lasting" => {
            format!("`{name}` lasts as long as a state; put it directly in an actor, a scene or a state")
        }
        Some(group) => {
            let place = group.help.split(['.', ':']).next().filter(|_| group.name != "top");
            let place = place.unwrap_or("at the top of a file").to_lowercase();
            format!("`{name}` does not belong here; it goes {place}. Is a brace out of place?")
        }
        None => no_such("word", name, vocabulary::words(groups).map(|word| &word.name[..])),
    }
}

fn usage(word: &Word) -> String {
    let parts = word.parts.iter().filter(|part| part.needed || part.form != Form::Field).map(|part| match part.form {
        Form::Field => format!(" {}={}", part.name, part.kind.to_uppercase()),
        _ => format!(" {}", part.name.to_uppercase()),
    });
    format!("`{}{}`", word.name, parts.collect::<String>())
}

/// Why `value` cannot be this part, if it cannot.
fn misfit(part: &Part, value: &Value) -> Option<String> {
    let wanted = match (&part.kind[..], value) {
        (_, Value::Broken) => return None,
        (_, Value::Number(n)) if n.is_nan() || n.abs() > MAX_NUMBER => "a number within a billion of 0",
        ("number" | "amount" | "any" | "literal", Value::Number(_)) => return None,
        ("switch" | "condition" | "any" | "literal", Value::Switch(_)) => return None,
        ("whole", Value::Number(n)) if n.fract() == 0.0 && *n >= 0.0 => return None,
        ("time", Value::Number(n)) if *n >= 0.0 => return None,
        ("time", Value::Text(text)) if seconds(text).is_some() => return None,
        ("colour", Value::Text(text)) if colour(text).is_some() => return None,
        ("number", _) => "a plain number without quotes, such as 2.5",
        ("whole", _) => "a whole number from 0 up, without quotes",
        ("time", _) => "a time, such as \"0.5s\" or \"250ms\"",
        ("colour", _) => "a colour, such as \"#ffc857\"",
        ("switch", _) => "#true or #false",
        ("literal", _) => "#true, #false or a number",
        (kind, Value::Text(text)) if kind.contains('|') => {
            return (!kind.split('|').any(|name| name == text)).then(|| no_such("choice", text, kind.split('|')));
        }
        ("text" | "wording", Value::Text(_)) => return None,
        (_, Value::Text(text)) if !text.trim().is_empty() => return None,
        ("amount" | "any", _) => "a number, or an expression in quotes",
        ("condition", _) => "a condition in quotes, such as \"health < 50%\"",
        ("text" | "wording", _) => "text in quotes",
        _ => "a name in quotes",
    };
    Some(format!("`{}` should be {wanted}", part.name))
}
