//! Holds syntax trees against the vocabulary. It gives lines, and reports words and values that do not fit.

use crate::compile::{is_name, is_reserved};
use crate::diagnostic::Code;
use crate::faults::{Fault, Faults};
use crate::limits::{MAX_NAMES, MAX_SCENES};
use crate::line::{Line, PartValue};
use crate::setting::Fill;
use crate::span::Span;
use crate::value_check::checked_value;
use crate::vocabulary::{self, Form, Group, Part, Slot, Word, WordId};
use crate::words::stat;
use std::collections::BTreeMap;
use wickmoor_syntax::{Node, Value, clip};

/// Whether a line is inside an actor. There, a value that may be a setting's name is checked later, when the settings
/// are put in.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Actor,
    Other,
}

/// What is needed to match the nodes of one file.
pub(crate) struct Matcher<'a> {
    /// The file's position among the quest's.
    pub file: usize,
    pub faults: &'a mut Faults,
}

impl Matcher<'_> {
    /// The lines for those of the nodes whose words are in `groups`.
    pub(crate) fn lines(&mut self, nodes: &[Node], groups: &[Group]) -> Vec<Line> {
        self.lines_within(nodes, groups, Within::Other)
    }

    fn lines_within(&mut self, nodes: &[Node], groups: &[Group], within: Within) -> Vec<Line> {
        let mut lines = Vec::with_capacity(nodes.len());
        // A node with no name could not be read, and the parser has said so.
        for node in nodes.iter().filter(|node| !node.name.is_empty()) {
            match vocabulary::find_word(groups, &node.name) {
                Some(word) => lines.push(self.line(word, node, within)),
                None => self.report_unknown_word(node, groups),
            }
        }
        lines
    }

    fn line(&mut self, word: &'static Word, node: &Node, within: Within) -> Line {
        let span = Span::new(self.file, &node.name_span);
        let mut line = Line::new(word, span, self.values(word, node, span, within));
        if word.has_settings() {
            line.fills = self.fills(word, node);
        }
        if word.holds.is_empty() && !node.children.is_empty() {
            let message = format!("`{}` takes no {{ }}; write {}", word.name, word.usage());
            self.faults.error(span, Code::UNEXPECTED_BLOCK, message);
        } else {
            let within = if word.has_settings() { Within::Actor } else { within };
            line.lines = self.lines_within(&node.children, word.holds, within);
        }
        // Actions are done in order, so the same one may well come twice.
        if !word.holds.contains(&Group::Action) {
            drop_repeats(&mut line.lines, self.faults);
        }
        line
    }

    /// The fields that are none of the word's own.
    fn fills(&mut self, word: &Word, node: &Node) -> Vec<Fill> {
        let mut fills = Vec::new();
        let mut first_spans = BTreeMap::new();
        for entry in &node.entries {
            let Some(name) = entry.name.as_ref().filter(|name| word.fields().all(|part| part.name != **name)) else {
                continue;
            };
            let span = Span::new(self.file, &entry.span);
            match first_spans.insert(name, span) {
                Some(first) => self.report_repeated_field(name, span, first),
                None => fills.push(Fill { name: name.clone(), value: entry.value.clone(), span, is_inherited: false }),
            }
        }
        fills
    }

    fn values(&mut self, word: &'static Word, node: &Node, word_span: Span, within: Within) -> Vec<PartValue> {
        let mut values: Vec<PartValue> = Vec::with_capacity(word.parts.len());
        let mut has_stray_entry = false;
        for (entry, part) in node.entries.iter().zip(word.match_entries(&node.entries)) {
            let span = Span::new(self.file, &entry.span);
            let Some(part) = part else {
                if let Some(name) = &entry.name {
                    if !word.has_settings() {
                        self.report_unknown_field(word, name, span);
                    } else if word.part(name).is_none() {
                        continue;
                    }
                } else if !has_stray_entry && entry.value != Value::Broken {
                    self.report_extra_value(word, span);
                }
                has_stray_entry = true;
                continue;
            };
            if part.form == Form::Field
                && let Some(first) = values.iter().find(|other| other.is_for(part))
            {
                self.report_repeated_field(part.name, span, first.span);
            }
            let is_checked_later = if word.id == WordId::StatSetting {
                part.name == stat::Setting::DEFAULT
            } else {
                within == Within::Actor && may_name_a_setting(&entry.value)
            };
            let value = if is_checked_later {
                entry.value.clone()
            } else {
                let value_span = Span::new(self.file, &(entry.value_start..entry.span.end));
                checked_value(self.faults, part, &entry.value, span, Some(value_span))
            };
            values.push(PartValue::new(part, value, span));
        }
        // A stray entry was probably meant for whatever is missing.
        let is_missing = |part: &&Part| part.needed && !values.iter().any(|given| given.is_for(part));
        if !has_stray_entry && let Some(part) = word.parts.iter().find(is_missing) {
            let message = format!("`{}` needs its `{}`; write {}", word.name, part.name, word.usage());
            self.faults.error(word_span, Code::MISSING_VALUE, message);
        }
        values
    }

    fn report_repeated_field(&mut self, name: &str, span: Span, first: Span) {
        let fault = Fault::new(span, Code::DUPLICATE_FIELD, format!("`{}=` is given twice; remove one", clip(name)));
        self.faults.add_error(fault.related(first, "it is first given here").replacing(span, ""));
    }

    fn report_unknown_field(&mut self, word: &Word, name: &str, span: Span) {
        let fault = unknown_field(self.faults, word, name, span, &[]);
        self.faults.add_error(fault);
    }

    fn report_extra_value(&mut self, word: &Word, span: Span) {
        let fields: Vec<String> = word.fields().map(|part| format!("`{}=`", part.name)).collect();
        let remedy = if fields.is_empty() {
            format!("write {}", word.usage())
        } else {
            format!("after {} come only fields: {}", word.usage(), fields.join(", "))
        };
        self.faults.error(span, Code::EXTRA_VALUE, format!("this value is one too many; {remedy}"));
    }

    fn report_unknown_word(&mut self, node: &Node, groups: &[Group]) {
        let span = Span::new(self.file, &node.name_span);
        if let Some(message) = where_it_belongs(&node.name) {
            self.faults.error(span, Code::MISPLACED_WORD, message);
        } else {
            let known = vocabulary::words(groups).map(|word| word.name);
            let fault = self.faults.no_such(span, "word", &node.name, known);
            self.faults.add_error(fault.with_code(Code::UNKNOWN_WORD));
        }
    }
}

/// The fault of a field that is neither the word's own nor one of these settings.
pub(crate) fn unknown_field(faults: &mut Faults, word: &Word, name: &str, span: Span, settings: &[&str]) -> Fault {
    if word.part(name).is_some() {
        let message = format!("leave out `{name}=`; write {}", word.usage());
        return Fault::new(span, Code::UNKNOWN_FIELD, message).substituting(&format!("{name}="), "");
    }
    let what = if settings.is_empty() { "field" } else { "setting or field" };
    let known = settings.iter().copied().chain(word.fields().map(|part| part.name));
    faults.no_such(span, what, name, known).with_code(Code::UNKNOWN_FIELD)
}

/// Whether a value is a name that a setting could have.
fn may_name_a_setting(value: &Value) -> bool {
    value.text().is_some_and(|text| is_name(text) && !is_reserved(text))
}

/// The remedy for a word that is in the wrong place. It is `None` if the word has no right place.
fn where_it_belongs(name: &str) -> Option<String> {
    if matches!(name, "goto" | "if") {
        return Some(format!("here `{name}` is a field; write `{name}=\"...\"` on the line that it belongs to"));
    }
    if vocabulary::find_word(&[Group::Script], name).is_some() {
        return Some(outside_script_message(name));
    }
    let line_groups = Group::ALL.into_iter().filter(|&group| group != Group::Expression);
    let mut likeliest_first = [Group::Lasting].into_iter().chain(line_groups);
    let group = likeliest_first.find(|&group| vocabulary::find_word(&[group], name).is_some())?;
    let place = match group {
        Group::Action | Group::Effect => {
            return Some(format!(
                "`{name}` is an action; put it inside `enter {{ }}`, `exit {{ }}`, a transition or a hook"
            ));
        }
        Group::Lasting => {
            return Some(format!("`{name}` lasts as long as a state; put it directly in an actor, a scene or a state"));
        }
        Group::Top => "at the top of a file".to_owned(),
        // The help of every other group begins by saying where its words go.
        _ => group.help().split(['.', ':']).next()?.to_lowercase(),
    };
    Some(format!("`{name}` does not belong here; it goes {place}. Is a brace out of place?"))
}

/// The remedy for a word that only a script can have.
pub(crate) fn outside_script_message(name: &str) -> String {
    format!("`{name}` takes time, so it is a step of a script; put it, and the actions round it, inside `script {{ }}`")
}

/// Reports and removes each line that sets what an earlier one does.
pub(crate) fn drop_repeats(lines: &mut Vec<Line>, faults: &mut Faults) {
    let mut first_spans: BTreeMap<Slot, Span> = BTreeMap::new();
    let mut family_counts: BTreeMap<&str, usize> = BTreeMap::new();
    lines.retain(|line| {
        let Some(slot) = line.slot() else { return true };
        let count = family_counts.entry(slot.family).or_insert(0);
        *count += 1;
        let most = if line.word.id == WordId::TopScene { MAX_SCENES } else { MAX_NAMES };
        if *count > most {
            faults.refuse(line.span, format!("there can be at most {most} of `{}` in one place", slot.family));
        }
        if faults.is_refused() {
            return false;
        }
        if let Some(&first) = first_spans.get(&slot) {
            let fault = Fault::new(line.span, Code::DUPLICATE, repeat_message(&slot));
            faults.add_error(fault.related(first, "the first is here"));
            return false;
        }
        first_spans.insert(slot, line.span);
        true
    });
}

fn repeat_message(Slot { family, name }: &Slot) -> String {
    if name.is_empty() {
        return format!("there is already a `{family}` here, and only one can count; remove one");
    }
    let article = if family.starts_with('a') { "an" } else { "a" };
    format!("there is already {article} {family} `{}`; rename or remove one", clip(name))
}
