//! `extends`: a declaration takes the lines of its ancestors, then its own.

use crate::diagnostic::{Faults, clip};
use crate::line::Line;
use std::collections::{BTreeMap, BTreeSet};

const MAX_ANCESTORS: usize = 32;

/// A declaration with all that it inherits.
#[derive(Clone)]
pub(crate) struct Whole {
    pub line: Line,
    /// Its own index among its kind, then its ancestors'.
    pub lineage: Vec<usize>,
}

/// A missing parent is left for the compiler to report, with other missing names.
pub(crate) fn resolve(lines: &[Line], faults: &mut Faults) -> Vec<Whole> {
    let places: BTreeMap<&str, usize> =
        lines.iter().enumerate().rev().map(|(n, line)| (line.text("name"), n)).collect();
    let parent = |n: usize| places.get(lines[n].maybe_text("extends")?).copied();
    let whole = |n: usize| {
        let mut lineage = vec![n];
        while let Some(next) = parent(lineage[lineage.len() - 1]) {
            let span = lines[n].span_of("extends");
            if next == n && lineage.iter().all(|&other| other >= n) {
                let names: Vec<_> = lineage.iter().chain([&n]).map(|&n| clip(lines[n].text("name"))).collect();
                faults.error(span, format!("`{}` goes round in a circle; break it", names.join("` extends `")));
            } else if lineage.len() > MAX_ANCESTORS {
                faults.error(span, format!("`extends` goes more than {MAX_ANCESTORS} deep from here"));
            }
            if lineage.contains(&next) || lineage.len() > MAX_ANCESTORS {
                break;
            }
            lineage.push(next);
        }
        let mut line = lines[n].clone();
        lineage[1..].iter().for_each(|&ancestor| inherit(&mut line, &lines[ancestor], faults));
        Whole { line, lineage }
    };
    (0..lines.len()).map(whole).collect()
}

/// The child's transitions and lasting words come first, so that they win. The parent's states keep their
/// order, so that its first state stays the first.
pub(crate) fn inherit(child: &mut Line, parent: &Line, faults: &mut Faults) {
    if !faults.fits() || !faults.spend(child.span, parent.size(), 0) {
        return;
    }
    let (mut own, mut lines): (Vec<_>, Vec<_>) = child.lines.drain(..).partition(|line| line.slot().is_some());
    let replaced: BTreeSet<_> = own.iter().filter_map(Line::slot).collect();
    for line in &parent.lines {
        match line.slot().filter(|slot| replaced.contains(slot)) {
            Some(slot) => lines.extend(own.extract_if(.., |line| line.slot().as_ref() == Some(&slot))),
            None => lines.push(line.clone()),
        }
    }
    lines.extend(own);
    child.lines = lines;
    if !child.given.iter().any(|given| given.part.name == "initial") {
        child.given.extend(parent.given.iter().filter(|given| given.part.name == "initial").cloned());
    }
}
