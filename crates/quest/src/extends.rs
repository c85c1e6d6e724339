//! `extends`: a declaration takes the lines of its ancestors, except where it has its own.
//!
//! [`lineage`] and [`merge_lines`] are the whole of the rule. They work on any type, so that an editor can apply them
//! to its own view of a file.

use crate::diagnostic::Code;
use crate::faults::{Fault, Faults};
use crate::libraries::QUEST_PREFIX;
use crate::line::{Argument, Line, TypedLine};
use crate::setting::Fill;
use crate::words::{stat, top};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::clip;

const MAX_ANCESTORS: usize = 32;

/// A declaration followed by its parent, its grandparent and so on. It stops short at a circle, or at a great depth.
pub fn lineage<T: Copy + PartialEq>(start: T, parent_of: impl Fn(T) -> Option<T>) -> Vec<T> {
    let mut lineage = vec![start];
    let mut oldest = start;
    while let Some(parent) = parent_of(oldest) {
        if lineage.contains(&parent) || lineage.len() > MAX_ANCESTORS {
            break;
        }
        lineage.push(parent);
        oldest = parent;
    }
    lineage
}

/// A declaration's own lines, with those of one ancestor that they do not replace.
///
/// Own lines that have no slot, such as transitions and lasting words, come first, so that they win. A line that
/// replaces another takes its position, so that the ancestor's first state stays the first.
pub fn merge_lines<T, K: Ord>(
    own: Vec<T>,
    inherited: impl IntoIterator<Item = T>,
    slot_of: impl Fn(&T) -> Option<K>,
) -> Vec<T> {
    let mut merged = Vec::new();
    let mut slotted = Vec::new();
    let mut own_slots = BTreeSet::new();
    for line in own {
        if let Some(slot) = slot_of(&line) {
            own_slots.insert(slot);
            slotted.push(line);
        } else {
            merged.push(line);
        }
    }
    for line in inherited {
        match slot_of(&line) {
            Some(slot) if own_slots.contains(&slot) => {
                merged.extend(slotted.extract_if(.., |own_line| slot_of(own_line).as_ref() == Some(&slot)));
            }
            _ => merged.push(line),
        }
    }
    merged.extend(slotted);
    merged
}

/// An actor, an ability, an item, a scene or a sprite, with all that it inherits.
pub(crate) struct Declaration {
    pub line: Line,
    /// Its own position among the declarations of its kind, followed by its ancestors'.
    pub lineage: Vec<usize>,
}

/// The `extends=` of a line whose word has one.
fn parent_argument(line: &Line) -> Option<Argument<'_, ()>> {
    match top::Any::of(line)? {
        top::Any::Actor(actor) => Some(actor.extends().read_as()),
        top::Any::Ability(ability) => Some(ability.extends().read_as()),
        top::Any::Item(item) => Some(item.extends().read_as()),
        top::Any::Scene(scene) => Some(scene.extends().read_as()),
        top::Any::Sprite(sprite) => Some(sprite.extends().read_as()),
        _ => None,
    }
}

/// Gives each declaration of one kind its ancestors' lines. A missing parent is left for the compiler to report.
pub(crate) fn resolve(lines: &[&Line], faults: &mut Faults) -> Vec<Declaration> {
    let mut indexes = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        indexes.entry(line.name::<()>().text_or_empty()).or_insert(index);
    }
    let parent_of = |index: usize| {
        let name = parent_argument(lines[index])?.text()?;
        indexes.get(name).or_else(|| indexes.get(name.strip_prefix(QUEST_PREFIX)?)).copied()
    };
    let mut declarations = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        let lineage = lineage(index, parent_of);
        if let Some(left_out) = parent_of(lineage[lineage.len() - 1]) {
            report_cut_lineage(lines, &lineage, left_out, faults);
        }
        let mut line = Line::clone(line);
        for &ancestor in &lineage[1..] {
            inherit(&mut line, lines[ancestor], faults);
        }
        declarations.push(Declaration { line, lineage });
    }
    declarations
}

/// Says why a lineage ends before `left_out`. A circle is reported only at the first declaration that is in it.
fn report_cut_lineage(lines: &[&Line], lineage: &[usize], left_out: usize, faults: &mut Faults) {
    let span_of = |index: usize| parent_argument(lines[index]).map_or(lines[index].span, Argument::span);
    let start = lineage[0];
    if left_out == start && lineage.iter().all(|&other| other >= start) {
        let circle = lineage.iter().chain([&start]);
        let names: Vec<String> = circle.map(|&index| clip(lines[index].name::<()>().text_or_empty())).collect();
        let message = format!("`{}` goes round in a circle; break it", names.join("` extends `"));
        let mut fault = Fault::new(span_of(start), Code::CIRCLE, message);
        if let [_, .., last] = lineage {
            fault = fault.related(span_of(*last), "the circle closes here");
        }
        faults.add_error(fault);
    } else if lineage.len() > MAX_ANCESTORS {
        let message = format!("`extends` goes more than {MAX_ANCESTORS} deep from here");
        faults.error(span_of(start), Code::TOO_LARGE, message);
    }
}

/// Adds to `child` the lines of `parent`, and its initial state if the child names none.
pub(crate) fn inherit(child: &mut Line, parent: &Line, faults: &mut Faults) {
    if faults.is_refused() || !faults.spend_work(child.span, parent.size()) {
        return;
    }
    inherit_fills(child, parent);
    inherit_saving(child, parent);
    child.lines = merge_lines(std::mem::take(&mut child.lines), parent.lines.iter().cloned(), Line::slot);
    if child.initial_state().is_none()
        && let Some(initial) = parent.initial_state()
    {
        child.values.push(initial.clone());
    }
}

/// Adds to `child` what `parent` fills, but for the settings that the child fills or declares afresh.
fn inherit_fills(child: &mut Line, parent: &Line) {
    let mut own: BTreeSet<&str> = child.each::<stat::Setting>().map(|line| line.name().text_or_empty()).collect();
    own.extend(child.fills.iter().map(|fill| fill.name.as_str()));
    let kept = parent.fills.iter().filter(|fill| !own.contains(fill.name.as_str()));
    let inherited: Vec<Fill> = kept.map(|fill| Fill { is_inherited: true, ..fill.clone() }).collect();
    child.fills.extend(inherited);
}

/// A variable that replaces another is saved as that one is, unless it says otherwise.
fn inherit_saving(child: &mut Line, parent: &Line) {
    let mut saving = BTreeMap::new();
    for var in parent.each::<stat::Var>() {
        if let Some(saved) = var.values.iter().find(|given| given.part.name == stat::Var::SAVED) {
            saving.insert(var.name().text_or_empty(), saved);
        }
    }
    for line in &mut child.lines {
        if let Some(var) = stat::Var::of(line).filter(|var| var.saved().is_none())
            && let Some(&saved) = saving.get(var.name().text_or_empty())
        {
            line.values.push(saved.clone());
        }
    }
}
