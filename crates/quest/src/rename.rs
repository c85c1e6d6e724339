//! Renaming, by what the compiler takes each name to mean.

use crate::compile::{Mention, compile};
use crate::diagnostic::clip;
use crate::outline::quoted;
use crate::source::has_extension;
use crate::syntax::Span;
use crate::{BORROWED, Source};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::{Splice, splice};

/// What a change of name comes to.
pub struct Renaming {
    /// The name as it was.
    pub old: String,
    /// `flag`, `scene` or `marker`, if it is a name that saves can hold.
    pub saved_as: Option<&'static str>,
    /// The path and the new text of each file that changes.
    pub files: Vec<(String, String)>,
}

fn in_same_scope(a: &Mention, b: &Mention) -> bool {
    a.kind == b.kind && (a.owner.is_none() || b.owner.is_none() || a.owner == b.owner)
}

/// A line that two actors inherit is one mention in each, and so ties their names together.
fn namesakes<'a>(all: &'a [Mention], first: &'a Mention) -> Vec<&'a Mention> {
    let (mut found, mut rest): (Vec<_>, Vec<_>) =
        (vec![first], all.iter().filter(|it| it.name == first.name).collect());
    for n in 0.. {
        let Some(&known) = found.get(n) else { break };
        found.extend(rest.extract_if(.., |it| in_same_scope(it, known) || (it.span, it.at) == (known.span, known.at)));
    }
    found
}

impl Source {
    /// What changes when the name in the value at this byte becomes `new`, everywhere.
    /// If that could change what the quest does, there is only the reason.
    #[doc(hidden)]
    pub fn renamed(&self, file: &str, byte: usize, new: &str) -> Result<Renaming, String> {
        let before = compile(self, false);
        if !before.runs {
            return Err("the quest has errors, which may hide uses of the name; mend them first".into());
        }
        let (all, file) = (compile(self, true).mentions, self.find(file));
        let first = all.iter().find(|it| Some(it.span.file as usize) == file && it.span.start as usize == byte);
        let first = first.ok_or("this is not a name that the quest declares")?;
        let found = namesakes(&all, first);
        let old = first.name.clone();
        let saved_as = match &first.kind[..] {
            "variable" if before.tables.globals.iter().any(|global| global.saved && global.name == old) => Some("flag"),
            "scene" => Some("scene"),
            "marker" => Some("marker"),
            _ => None,
        };
        if new.trim() != new || new.is_empty() {
            return Err("a name cannot be empty, or begin or end with a space".into());
        } else if all.iter().any(|it| it.name == new && found.iter().any(|known| in_same_scope(it, known))) {
            return Err(format!("`{}` is taken", clip(new)));
        }
        let mut values: BTreeMap<Span, BTreeSet<usize>> = BTreeMap::new();
        found.iter().for_each(|it| values.entry(it.span).or_default().extend([it.at]));
        let mut splices: BTreeMap<usize, Vec<Splice>> = BTreeMap::new();
        for (span, starts) in values {
            let (file, bytes) = (&self.files[span.file as usize], span.start as usize..span.end as usize);
            let entry = file.nodes.iter().flat_map(|node| &node.entries).find(|entry| entry.bytes.start == span.start);
            let old = entry.and_then(|entry| entry.value.text()).unwrap_or(&file.text()[bytes.clone()]);
            let plain = has_extension(&file.path, "kdl") || !new.contains(['"', '\\', '&', '<']);
            if file.path.contains(BORROWED)
                || !plain
                || !starts.iter().all(|&at| old.get(at..).is_some_and(|it| it.starts_with(&first.name)))
            {
                return Err(format!("`{}` uses the name in a way that cannot be changed from here", file.path));
            }
            let value = splice(old, starts.iter().map(|&at| (at..at + first.name.len(), new.to_owned())).collect());
            let text = match entry {
                Some(entry) => entry.name.as_ref().map_or(String::new(), |name| format!("{name}=")) + &quoted(&value),
                None => value,
            };
            splices.entry(span.file as usize).or_default().push((bytes, text));
        }
        let changed =
            splices.into_iter().map(|(n, splices)| (self.files[n].path.clone(), splice(self.files[n].text(), splices)));
        let (changed, mut source): (Vec<_>, _) = (changed.collect(), self.clone());
        changed.iter().for_each(|(path, text)| source.insert(path, text.as_bytes()));
        let after = compile(&source, false);
        if let Some(error) = after.report.errors.first().filter(|_| !after.runs) {
            let advice = "expressions speak of this name, so use only letters, digits and hyphens in it";
            return Err(if new.contains(char::is_whitespace) { advice.into() } else { error.message.clone() });
        }
        let kinds = |mentions: Vec<Mention>| {
            let mut counts = BTreeMap::new();
            mentions.into_iter().for_each(|it| *counts.entry(it.kind).or_insert(0) += 1);
            counts
        };
        let actors = |tables: &crate::tables::Tables| {
            let spawns = tables.tilesets.iter().flat_map(|set| set.tiles.values()).filter_map(|tile| tile.spawn);
            spawns.count() + tables.scenes.iter().map(|scene| scene.placed.len()).sum::<usize>()
        };
        if kinds(compile(&source, true).mentions) != kinds(all) || actors(&before.tables) != actors(&after.tables) {
            return Err(format!("with `{}`, some names would come to mean something else", clip(new)));
        }
        Ok(Renaming { old, saved_as, files: changed })
    }
}
