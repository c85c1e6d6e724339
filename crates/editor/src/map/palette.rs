//! The palette of the tiles to paint with.

use super::brush::{Brush, single_tile};
use super::cards::show_cards;
use super::new_things::footing_of;
use super::open_scene::OpenScene;
use super::scene_maps::scene_lines;
use super::tile_sheets::{SheetPicker, tile_sheets};
use super::tools::Toolbox;
use super::wall_marks;
use crate::project::LAST;
use crate::silhouette::Footing;
use crate::state::EditorState;
use crate::theme;
use crate::widgets::{self, Search};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Align2, DragValue, FontId, Painter, PopupCloseBehavior, Rect, StrokeKind, Ui, Vec2, vec2};
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_analysis::{Item, Outlines};
use wickmoor_quest::tables::{Solid, Tileset};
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

/// The panel on the right while painting.
#[derive(Default)]
pub(super) struct Palette {
    search: Search,
    /// The search in the menu of new tiles.
    picture_search: Search,
    is_marking_walls: bool,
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
            if !is_lone_map && !tileset.is_maps_own {
                self.show_buttons(ui, editor, scene, toolbox, !tileset.pictures.is_empty());
            }
        });
        if scene.maps.files.is_empty() {
            widgets::note(
                ui,
                "This scene's maze is made afresh for each run, so it cannot be painted. This is one of them.",
            );
            return;
        }
        let sought = self.search.show(ui, "tiles");
        let sheets = if sought.is_empty() { tile_sheets(tileset) } else { Vec::new() };
        let mut cards = tile_cards(editor, scene, tileset, &sheets);
        cards.retain(|card| card.matches(&sought));
        self.search.note_if_fruitless(ui, cards.len());
        let brush =
            toolbox.brush.get_or_insert_with(|| Brush::Stamp(single_tile(first_open_tile(tileset).unwrap_or(0))));
        let selected = cards.iter().position(|card| card.is_for(brush));
        if is_lone_map && !tileset.is_maps_own {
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
        if !sheets.is_empty() {
            self.show_sheets(ui, editor, scene, toolbox, &sheets);
        }
    }

    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorState,
        scene: &OpenScene,
        toolbox: &mut Toolbox,
        has_picture: bool,
    ) {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Add a tile").config(config).ui(ui, |ui| self.show_new_tile_menu(ui, editor, scene, toolbox));
        if has_picture {
            ui.toggle_value(&mut self.is_marking_walls, "Mark walls").on_hover_text(wall_marks::HELP);
        }
    }

    /// Shows the tiles that are cut from pictures. A click takes a stamp or, while walls are being marked, marks one.
    fn show_sheets(
        &self,
        ui: &mut Ui,
        editor: &mut EditorState,
        scene: &OpenScene,
        toolbox: &mut Toolbox,
        sheets: &[Grid<i32>],
    ) {
        let Some(quest) = editor.quest.clone() else { return };
        let tables = quest.tables();
        let Some(tileset) = scene.compiled(tables).map(|compiled| compiled.tileset) else { return };
        let is_marking = self.is_marking_walls && !tables[tileset].is_maps_own;
        if is_marking {
            widgets::note(ui, wall_marks::HELP);
        }
        let stamp = toolbox.stamp().filter(|_| !is_marking);
        let mut picker = SheetPicker { tables, tileset, thumbnails: &mut editor.thumbnails, stamp, is_marking };
        let Some(picked) = picker.show(ui, sheets) else { return };
        let outlines = editor.project.outlines();
        if !is_marking {
            toolbox.take_brush(Brush::Stamp(picked));
        } else if let Some(line) = tileset_line(&outlines, scene)
            && let Some(number) = picked.get(IVec2::ZERO)
        {
            let solid = wall_marks::after_click(tables[tileset].tile(number).map_or(Solid::No, |tile| tile.solid));
            editor.change("marking a wall", |project| wall_marks::mark(project, line, number, solid));
        }
    }

    /// Offers every sprite as a new tile. That takes the next free number, so nothing that is painted changes.
    fn show_new_tile_menu(&mut self, ui: &mut Ui, editor: &mut EditorState, scene: &OpenScene, toolbox: &mut Toolbox) {
        let outlines = editor.project.outlines();
        let Some((quest, tileset)) = editor.quest.clone().zip(tileset_line(&outlines, scene)) else { return };
        let tables = quest.tables();
        ui.set_min_size(NEW_TILE_MENU_SIZE);
        ui.set_max_size(NEW_TILE_MENU_SIZE);
        let sought = self.picture_search.show(ui, "pictures");
        let name_of =
            |index: usize| tables.libraries.short_name(NameKind::Sprite, &tables.sprites[index].name).to_owned();
        let sprites: Vec<usize> =
            (0..tables.sprites.len()).filter(|&index| name_of(index).to_lowercase().contains(&sought)).collect();
        self.picture_search.note_if_fruitless(ui, sprites.len());
        let names: Vec<String> = sprites.iter().map(|&index| name_of(index)).collect();
        let clicked = show_cards(ui, &names, None, |painter, index, rect| {
            editor.thumbnails.draw_sprite(painter, tables, sprites[index].into(), rect);
        });
        let Some(index) = clicked else { return };
        let written =
            tileset.children_named("tile").filter_map(|tile| tile.number("number")).map(|number| number as i32);
        let compiled =
            scene.compiled(tables).and_then(|compiled| tables[compiled.tileset].tiles.keys().next_back().copied());
        let number = written.chain(compiled).max().map_or(0, |highest| highest.saturating_add(1));
        let solid = match footing_of(editor, &names[index]) {
            Footing::Flat => "no",
            Footing::Round(_) | Footing::Cells { is_low: true, .. } => "low",
            Footing::Cells { .. } => "wall",
        };
        let sprite = quote(&names[index]);
        let line = format!("tile {number} {sprite} solid=\"{solid}\" {{ stand {sprite}; }}");
        editor.change("adding a tile", |project| project.insert_lines(&tileset.address, LAST, &line));
        toolbox.take_brush(Brush::Stamp(single_tile(number)));
        ui.close();
    }
}

/// The line that declares a scene's tileset, unless its map brings its own.
fn tileset_line<'a>(outlines: &'a Outlines, scene: &OpenScene) -> Option<&'a Item> {
    outlines.named("tileset", scene_lines(outlines, &scene.name, "tiles").first()?.title())
}

/// The first tile that stops nothing and spawns nothing.
pub(super) fn first_open_tile(tileset: &Tileset) -> Option<i32> {
    tileset.tiles.iter().find(|(_, tile)| tile.solid == Solid::No && tile.spawn.is_none()).map(|(&number, _)| number)
}

/// The terrains, then the tiles that are on none of the `sheets`, then any numbers on the map that the tileset lacks.
fn tile_cards(editor: &EditorState, scene: &OpenScene, tileset: &Tileset, sheets: &[Grid<i32>]) -> Vec<TileCard> {
    let mut cards = if tileset.is_maps_own { terrain_cards(scene) } else { Vec::new() };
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
    if !tileset.is_maps_own {
        let corner = rect.min + vec2(2.0, 0.0);
        painter.text(corner + vec2(1.0, 1.0), Align2::LEFT_TOP, number, FontId::proportional(10.0), theme::INK);
        painter.text(corner, Align2::LEFT_TOP, number, FontId::proportional(10.0), theme::CREAM);
    }
}
