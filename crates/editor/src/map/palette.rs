//! The palettes: the tiles to paint with, and the actors and props to place.

use super::brush::{Brush, single_tile};
use super::cards::show_cards;
use super::open_scene::OpenScene;
use super::scene_maps::scene_lines;
use super::things::look_of;
use super::tile_sheets::{SheetPicker, tile_sheets};
use super::tools::{Placeable, Toolbox};
use crate::project::LAST;
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{Align2, DragValue, FontId, Painter, Rect, StrokeKind, Ui, Vec2, vec2};
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_quest::tables::{Solid, Tables, Tileset};
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_syntax::quote;
use wickmoor_tilemap::{EMPTY, Grid};

const NEW_TILE_MENU_SIZE: Vec2 = vec2(280.0, 360.0);
const MAX_TILE_NUMBER: i32 = 1_000_000;
/// The share of the panel's height that the cards have, when there are sheets below them.
const CARDS_SHARE: f32 = 0.35;

/// A card of the tile palette.
struct TileCard {
    caption: String,
    /// The tile that it shows.
    number: i32,
    /// The brush that it gives, if that is a terrain and not its one tile.
    terrain: Option<Brush>,
}

impl TileCard {
    fn is_for(&self, brush: &Brush) -> bool {
        match brush {
            Brush::Stamp(stamp) => {
                self.terrain.is_none() && stamp.size() == IVec2::ONE && stamp.get(IVec2::ZERO) == Some(self.number)
            }
            Brush::Terrain { set, colour } => self.terrain.is_some() && set.sample(*colour) == Some(self.number),
        }
    }

    fn matches(&self, sought: &str) -> bool {
        self.caption.to_lowercase().contains(sought) || self.number.to_string().contains(sought)
    }
}

/// The panel on the right while painting or placing, with what is typed in its search field.
#[derive(Default)]
pub(super) struct Palette {
    search: String,
}

impl Palette {
    /// Shows the tiles of the open scene.
    pub(super) fn show_tiles(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorState,
        scene: &OpenScene,
        toolbox: &mut Toolbox,
    ) {
        let Some(quest) = editor.quest.clone() else { return };
        let tables = quest.tables();
        let Some(compiled) = scene.compiled(tables) else { return };
        let tileset = &tables[compiled.tileset];
        let is_lone_map = editor.project.lone_scene().is_some();
        widgets::heading_with_buttons(ui, "Tiles", |ui| {
            if !is_lone_map && !is_maps_own(tileset) {
                ui.menu_button("Add a tile", |ui| show_new_tile_menu(ui, editor, tables, scene, toolbox));
            }
        });
        if scene.maps.files.is_empty() {
            widgets::note(
                ui,
                "This scene's maze is made afresh for each run, so it cannot be painted. This is one of them.",
            );
            return;
        }
        let sought = widgets::search_field(ui, &mut self.search);
        let sheets = if self.search.is_empty() { tile_sheets(tileset) } else { Vec::new() };
        let mut cards = tile_cards(editor, scene, tileset, &sheets);
        cards.retain(|card| card.matches(&sought));
        let brush = toolbox.brush.get_or_insert_with(|| Brush::Stamp(single_tile(first_open_tile(tileset))));
        let selected = cards.iter().position(|card| card.is_for(brush));
        if is_lone_map && !is_maps_own(tileset) {
            show_number_field(ui, brush);
        }
        let captions: Vec<String> = cards.iter().map(|card| card.caption.clone()).collect();
        let room = ui.available_size() * vec2(1.0, if sheets.is_empty() { 1.0 } else { CARDS_SHARE });
        let clicked = ui.allocate_ui(room, |ui| {
            show_cards(ui, &captions, selected, |painter, index, rect| {
                editor.thumbnails.draw_tile(painter, tables, compiled.tileset, cards[index].number, rect);
                draw_tile_badges(painter, tileset, cards[index].number, rect);
            })
        });
        if let Some(index) = clicked.inner {
            let card = cards.swap_remove(index);
            toolbox.take_brush(card.terrain.unwrap_or(Brush::Stamp(single_tile(card.number))));
        }
        let thumbnails = &mut editor.thumbnails;
        let mut picker = SheetPicker { tables, tileset: compiled.tileset, thumbnails, stamp: toolbox.stamp() };
        if !sheets.is_empty()
            && let Some(stamp) = picker.show(ui, &sheets)
        {
            toolbox.take_brush(Brush::Stamp(stamp));
        }
    }

    /// Shows every actor and every sprite.
    pub(super) fn show_placeables(&mut self, ui: &mut Ui, editor: &mut EditorState, toolbox: &mut Toolbox) {
        let Some(quest) = editor.quest.clone() else { return };
        let tables = quest.tables();
        widgets::heading(ui, "Actors, then props");
        let sought = widgets::search_field(ui, &mut self.search);
        let actors = tables.kinds.iter().filter(|kind| kind.scene.is_none() && !kind.is_template);
        let actor_names = written_names(tables, NameKind::Actor, actors.map(|kind| &kind.name));
        let sprite_names = written_names(tables, NameKind::Sprite, tables.sprites.iter().map(|sprite| &sprite.name));
        let mut placeables: Vec<Placeable> = actor_names.into_iter().map(Placeable::Actor).collect();
        placeables.extend(sprite_names.into_iter().map(Placeable::Prop));
        placeables.retain(|placeable| placeable.name().to_lowercase().contains(&sought));
        let captions: Vec<String> = placeables.iter().map(placeable_caption).collect();
        let selected = placeables.iter().position(|placeable| Some(placeable) == toolbox.placeable.as_ref());
        let clicked = show_cards(ui, &captions, selected, |painter, index, rect| {
            if let Some(look) = look_of(tables, &placeables[index]) {
                editor.thumbnails.draw_sprite(painter, tables, look.sprite, rect);
            }
        });
        if let Some(index) = clicked {
            toolbox.placeable = Some(placeables.swap_remove(index));
        }
    }
}

/// Full names as the quest would write them, with its own before those of its libraries.
fn written_names<'a>(tables: &Tables, kind: NameKind, full_names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut full_names: Vec<&String> = full_names.collect();
    full_names.sort_by_key(|name| tables.libraries.library_of(name));
    full_names.into_iter().map(|name| tables.libraries.short_name(kind, name).to_owned()).collect()
}

fn placeable_caption(placeable: &Placeable) -> String {
    match placeable {
        Placeable::Actor(name) => name.clone(),
        Placeable::Prop(name) => format!("{name} prop"),
    }
}

/// Whether a tileset is made of a map's own pictures, and not declared in the quest.
fn is_maps_own(tileset: &Tileset) -> bool {
    tileset.cell_size_in_pixels.is_some()
}

fn first_open_tile(tileset: &Tileset) -> i32 {
    tileset.tiles.iter().find(|(_, tile)| tile.solid == Solid::No).map_or(0, |(&number, _)| number)
}

/// The terrains, then the tiles that are on none of the `sheets`, then any numbers on the map that the tileset lacks.
fn tile_cards(editor: &EditorState, scene: &OpenScene, tileset: &Tileset, sheets: &[Grid<i32>]) -> Vec<TileCard> {
    let mut cards = if is_maps_own(tileset) { terrain_cards(scene) } else { Vec::new() };
    let on_sheets: BTreeSet<i32> = sheets.iter().flat_map(Grid::rows).flatten().copied().collect();
    for (&number, tile) in &tileset.tiles {
        if !on_sheets.contains(&number) {
            cards.push(TileCard { caption: tile.name.clone(), number, terrain: None });
        }
    }
    // Each unknown number is an error at a cell, so a map with no such error need not be searched.
    if editor.problems.iter().any(|problem| problem.is_error() && problem.diagnostic.cell.is_some()) {
        for number in unknown_numbers(scene, tileset) {
            cards.push(TileCard { caption: format!("tile {number}"), number, terrain: None });
        }
    }
    cards
}

fn terrain_cards(scene: &OpenScene) -> Vec<TileCard> {
    let mut cards = Vec::new();
    let tilesets = scene.maps.files.iter().filter_map(|file| file.data.tilesets.as_ref());
    for set in tilesets.flat_map(|tilesets| &tilesets.terrains) {
        for (name, colour) in set.names.iter().zip(1..=u8::MAX) {
            if let Some(number) = set.sample(colour) {
                let terrain = Some(Brush::Terrain { set: set.clone(), colour });
                cards.push(TileCard { caption: format!("{name} terrain"), number, terrain });
            }
        }
    }
    cards
}

/// The numbers on the map that the tileset lacks. A lone grid may be another game's.
fn unknown_numbers(scene: &OpenScene, tileset: &Tileset) -> BTreeSet<i32> {
    let rows = scene.maps.layers.iter().flat_map(Grid::rows);
    let first_of_each_run = rows.flat_map(|row| row.chunk_by(i32::eq)).map(|run| run[0]);
    first_of_each_run.filter(|&number| number != EMPTY && tileset.tile(number).is_none()).collect()
}

/// Shows a field for painting a number that has no card.
fn show_number_field(ui: &mut Ui, brush: &mut Brush) {
    let Brush::Stamp(stamp) = brush else { return };
    let mut number = stamp.get(IVec2::ZERO).unwrap_or(0);
    let field = DragValue::new(&mut number).range(0..=MAX_TILE_NUMBER).clamp_existing_to_range(false);
    if ui.add(field.prefix("Any number: ")).changed() {
        *stamp = single_tile(number);
    }
}

/// Marks a tile's picture with whether it is solid, and with its number if the maker chose that.
fn draw_tile_badges(painter: &Painter, tileset: &Tileset, number: i32, rect: Rect) {
    let solid = tileset.tile(number).map_or(Solid::No, |tile| tile.solid);
    if solid != Solid::No {
        let height = if solid == Solid::Wall { 9.0 } else { 4.0 };
        let colour = if solid == Solid::Wall { theme::DANGER } else { theme::GOLD };
        let badge = Align2::RIGHT_BOTTOM.anchor_size(rect.max - vec2(2.0, 2.0), vec2(9.0, height));
        painter.rect(badge, 1.0, colour, (1.0, theme::INK), StrokeKind::Outside);
    }
    if !is_maps_own(tileset) {
        let corner = rect.min + vec2(2.0, 0.0);
        painter.text(corner + vec2(1.0, 1.0), Align2::LEFT_TOP, number, FontId::proportional(10.0), theme::INK);
        painter.text(corner, Align2::LEFT_TOP, number, FontId::proportional(10.0), theme::CREAM);
    }
}

/// Offers every sprite as a new tile. That takes the next free number, so nothing that is painted changes.
fn show_new_tile_menu(
    ui: &mut Ui,
    editor: &mut EditorState,
    tables: &Tables,
    scene: &OpenScene,
    toolbox: &mut Toolbox,
) {
    let outlines = editor.project.outlines();
    let tiles_lines = scene_lines(&outlines, &scene.name, "tiles");
    let Some(tileset) = tiles_lines.first().and_then(|line| outlines.named("tileset", line.title())) else { return };
    ui.set_min_size(NEW_TILE_MENU_SIZE);
    ui.set_max_size(NEW_TILE_MENU_SIZE);
    let short_name = |name| tables.libraries.short_name(NameKind::Sprite, name);
    let names: Vec<String> = tables.sprites.iter().map(|sprite| short_name(&sprite.name).to_owned()).collect();
    let clicked = show_cards(ui, &names, None, |painter, index, rect| {
        editor.thumbnails.draw_sprite(painter, tables, index.into(), rect);
    });
    let Some(index) = clicked else { return };
    let highest = tileset.children_named("tile").filter_map(|tile| tile.number("number")).fold(-1.0, f32::max);
    let number = highest as i32 + 1;
    let sprite = quote(&names[index]);
    let line = format!("tile {number} {sprite} solid=\"low\" {{ stand {sprite}; }}");
    editor.change("adding a tile", |project| project.insert_lines(&tileset.address, LAST, &line));
    toolbox.take_brush(Brush::Stamp(single_tile(number)));
    ui.close();
}
