//! The palette of the Place tool: the quest's actors, each library's parts by the file that they are in, and the pictures.

use super::cards::show_card_grid;
use super::catalogue::Catalogue;
use super::things::look_of;
use super::tools::{Placeable, Toolbox};
use crate::state::EditorState;
use crate::widgets::{self, Search};
use eframe::egui::{RichText, ScrollArea, Ui, vec2};
use std::sync::Arc;
use wickmoor_analysis::{Item, Outlines};
use wickmoor_quest::vocabulary::{NameKind, WordId};
use wickmoor_quest::{BORROWED, LENT_LIBRARIES, Quest};

const OWN_GROUP: &str = "This quest";
const PICTURES_GROUP: &str = "Pictures";

/// Something that can be placed.
struct Entry {
    placeable: Placeable,
    caption: String,
    /// The comments above its declaration, which are its tooltip.
    about: String,
    /// The library that the quest must come to use first.
    unused_library: Option<String>,
}

struct Group {
    heading: String,
    entries: Vec<Entry>,
}

/// The palette.
#[derive(Default)]
pub(super) struct PlaceablePalette {
    search: Search,
    /// The heading of the one group that is shown, unless all are.
    group: Option<String>,
    /// It is compiled when it is first needed.
    catalogue: Option<Catalogue>,
    /// The groups, and the version of the quest that they were listed from.
    listed: Option<(Arc<Quest>, Vec<Group>)>,
}

impl PlaceablePalette {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, toolbox: &mut Toolbox) {
        let Some(quest) = editor.quest.clone() else { return };
        let is_up_to_date = |(listed_from, _): &(Arc<Quest>, Vec<Group>)| Arc::ptr_eq(listed_from, &quest);
        let (_, groups) =
            self.listed.take().filter(is_up_to_date).unwrap_or_else(|| (quest.clone(), self.list(editor, &quest)));
        widgets::heading(ui, "Things to place");
        let sought = self.search.show(ui, "things to place");
        self.show_group_buttons(ui, &groups);
        let mut match_count = 0;
        ScrollArea::vertical().id_salt(("placeables", &self.group, &sought)).auto_shrink(false).show(ui, |ui| {
            for group in groups
                .iter()
                .filter(|group| !sought.is_empty() || self.group.as_ref().is_none_or(|chosen| *chosen == group.heading))
            {
                let matches = |entry: &&Entry| {
                    [&entry.caption, &group.heading].iter().any(|text| text.to_lowercase().contains(&sought))
                };
                let entries: Vec<&Entry> = group.entries.iter().filter(matches).collect();
                match_count += entries.len();
                if let Some(entry) =
                    Self::show_group(ui, editor, &mut self.catalogue, &group.heading, &entries, toolbox)
                {
                    toolbox.placeable = Some(entry.placeable.clone());
                    if let Some((library, catalogue)) = entry.unused_library.as_ref().zip(self.catalogue.as_ref()) {
                        catalogue.use_library(editor, library);
                    }
                }
            }
            self.search.note_if_fruitless(ui, match_count);
        });
        self.listed = Some((quest, groups));
    }

    fn show_group_buttons(&mut self, ui: &mut Ui, groups: &[Group]) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            for heading in [None].into_iter().chain(groups.iter().map(|group| Some(&group.heading))) {
                let label = heading.map_or("All", String::as_str);
                let button = ui.selectable_label(self.group.as_ref() == heading, RichText::new(label).small());
                if button.accessible_name(format!("Show {label}")).clicked() {
                    self.group = heading.cloned();
                }
            }
        });
    }

    /// Returns the entry that is clicked.
    fn show_group<'a>(
        ui: &mut Ui,
        editor: &mut EditorState,
        catalogue: &mut Option<Catalogue>,
        heading: &str,
        entries: &[&'a Entry],
        toolbox: &Toolbox,
    ) -> Option<&'a Entry> {
        let quest = editor.quest.clone().filter(|_| !entries.is_empty())?;
        ui.label(widgets::title(heading, 12.0));
        let captions: Vec<[&str; 2]> = entries.iter().map(|entry| [entry.caption.as_str(), &entry.about]).collect();
        let selected = entries.iter().position(|entry| Some(&entry.placeable) == toolbox.placeable.as_ref());
        let clicked = show_card_grid(ui, &captions, selected, |painter, index, rect| {
            let entry = entries[index];
            let (tables, thumbnails) = match catalogue.as_mut().filter(|_| entry.unused_library.is_some()) {
                Some(catalogue) => (catalogue.quest.tables(), &mut catalogue.thumbnails),
                None => (quest.tables(), &mut editor.thumbnails),
            };
            if let Some(look) = look_of(tables, &entry.placeable) {
                thumbnails.draw_sprite(painter, tables, look.sprite, rect);
            }
        });
        clicked.map(|index| entries[index])
    }

    fn list(&mut self, editor: &EditorState, quest: &Quest) -> Vec<Group> {
        let mut groups = Vec::new();
        let outlines = Outlines::of(quest.source());
        let mut files: Vec<&Item> = outlines.all_files().collect();
        files.sort_by_key(|file| outlines.libraries().prefix_of(&file.address.file));
        for file in files {
            add_actors(&mut groups, quest, &outlines, file, None);
        }
        for library in editor.built_in_game.offered_libraries() {
            let prefix = format!("{library}:");
            if outlines.all_files().any(|file| outlines.libraries().prefix_of(&file.address.file) == prefix) {
                continue;
            }
            self.catalogue = self.catalogue.take().or_else(|| Catalogue::of(editor));
            let Some(catalogue) = &self.catalogue else { continue };
            let folder = format!("{LENT_LIBRARIES}{library}/");
            for file in catalogue.outlines.all_files().filter(|file| file.address.file.starts_with(&folder)) {
                add_actors(&mut groups, &catalogue.quest, &catalogue.outlines, file, Some(library));
            }
        }
        groups.push(Group { heading: PICTURES_GROUP.to_owned(), entries: pictures(quest) });
        groups
    }
}

/// Adds the actors of one file to their group. A library's hero is left out, and so is what it has no picture of.
fn add_actors(groups: &mut Vec<Group>, quest: &Quest, outlines: &Outlines, file: &Item, unused_library: Option<&str>) {
    let path = file.address.file.as_str();
    let is_own = outlines.libraries().prefix_of(path).is_empty();
    let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(path);
    let heading = if is_own { OWN_GROUP.to_owned() } else { widgets::as_heading(stem) };
    let tables = quest.tables();
    for line in file.children.iter().filter(|line| line.is(WordId::TopActor) && !line.is_on("template")) {
        let caption = tables.libraries.short_name(NameKind::Actor, &outlines.full_name(line)).to_owned();
        let placeable = Placeable::Actor(caption.clone());
        let is_steered = line.children_named("move").any(|gait| gait.title() == "steer");
        let is_helper = look_of(tables, &placeable).is_none() && outlines.settings_of(line).is_empty();
        if !is_own && (is_steered || is_helper) {
            continue;
        }
        let about = line.comments(quest.source().text(path).unwrap_or("")).join(" ").replace('`', "");
        let entry = Entry { placeable, caption, about, unused_library: unused_library.map(str::to_owned) };
        match groups.iter_mut().find(|group| group.heading == heading) {
            Some(group) => group.entries.push(entry),
            None => groups.push(Group { heading: heading.clone(), entries: vec![entry] }),
        }
    }
}

/// Every sprite as a prop: the quest's own first, then what it borrows, and then its libraries'.
fn pictures(quest: &Quest) -> Vec<Entry> {
    let tables = quest.tables();
    let mut sprites: Vec<_> = tables.sprites.iter().collect();
    sprites.sort_by_key(|sprite| (tables.libraries.library_of(&sprite.name), sprite.file.path.contains(BORROWED)));
    let mut entries = Vec::new();
    for sprite in sprites {
        let name = tables.libraries.short_name(NameKind::Sprite, &sprite.name);
        let placeable = Placeable::Prop(name.to_owned());
        entries.push(Entry { placeable, caption: format!("{name} prop"), about: String::new(), unused_library: None });
    }
    entries
}
