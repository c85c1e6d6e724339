//! The tiles to paint with, and the actors and props to place.

use super::MapEditor;
use super::paint::Brush;
use super::plan::scene_lines;
use super::sheets;
use super::things::look_of;
use super::tools::{Tool, one_tile};
use crate::desk::Desk;
use crate::theme::*;
use eframe::egui::{self, Align2, FontId, Painter, Rect, ScrollArea, Sense, StrokeKind, TextEdit, Ui, vec2};
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_quest::outline::quoted;
use wickmoor_quest::tables::{Solid, Tables};
use wickmoor_tilemap::{EMPTY, Grid};

const CARD_SIZE: egui::Vec2 = vec2(62.0, 74.0);

/// Only the cards in view are drawn, so a tileset of thousands costs no more. Gives the one that is clicked.
fn cards(
    ui: &mut Ui,
    names: &[String],
    chosen: Option<usize>,
    mut draw: impl FnMut(&Painter, usize, Rect),
) -> Option<usize> {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let (across, mut clicked) = (((ui.available_width() - 6.0) / (CARD_SIZE.x + 4.0)).max(1.0) as usize, None);
    ScrollArea::vertical().auto_shrink([false, true]).show_rows(
        ui,
        CARD_SIZE.y,
        names.len().div_ceil(across),
        |ui, rows| {
            for first in rows.map(|row| row * across) {
                ui.horizontal(|ui| {
                    for (n, name) in names.iter().enumerate().skip(first).take(across) {
                        let (rect, response) = ui.allocate_exact_size(CARD_SIZE, Sense::click());
                        let (painter, is_chosen) = (ui.painter_at(rect), chosen == Some(n));
                        let edge = if is_chosen {
                            GOLD
                        } else if response.hovered() {
                            BRASS
                        } else {
                            CARD
                        };
                        painter.rect(rect, 6.0, CARD, (2.0, edge), StrokeKind::Inside);
                        draw(&painter, n, Rect::from_min_size(rect.min + vec2(8.0, 4.0), vec2(46.0, 46.0)));
                        let mut job = egui::text::LayoutJob::simple(
                            name.clone(),
                            FontId::proportional(if name.split(' ').any(|word| word.len() > 9) { 8.0 } else { 9.5 }),
                            CREAM,
                            CARD_SIZE.x - 4.0,
                        );
                        (job.halign, job.wrap.max_rows) = (egui::Align::Center, 2);
                        painter.galley(rect.center_top() + vec2(0.0, 50.0), painter.layout_job(job), CREAM);
                        clicked = clicked.or(named(response, name).on_hover_text(name).clicked().then_some(n));
                    }
                });
            }
        },
    );
    clicked
}

impl MapEditor {
    fn search(&mut self, ui: &mut Ui) -> impl Fn(&str) -> bool + use<> {
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name("Search");
        let wanted = self.search.trim().to_lowercase();
        move |name: &str| name.to_lowercase().contains(&wanted)
    }

    pub(super) fn palette(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(quest) = desk.quest.clone() else { return };
        let (q, Some(scene)) = (quest.tables(), quest.tables().scene_named(&self.scene)) else { return };
        let (id, tileset) = (q[scene].tileset, &q[q[scene].tileset]);
        let can_add = desk.project.lone_scene().is_none() && tileset.cell.is_none();
        heading(ui, "Tiles", |ui| can_add.then(|| ui.menu_button("Add a tile", |ui| self.new_tile(ui, desk, q))));
        if self.plan.sheets.is_empty() {
            return note(
                ui,
                "This scene's maze is made afresh for each run, so it cannot be painted. This is one of them.",
            );
        }
        let fits = self.search(ui);
        let terrains = self
            .plan
            .sheets
            .iter()
            .filter_map(|sheet| sheet.map.tiled())
            .flat_map(|map| &map.terrains)
            .filter(|_| tileset.cell.is_some());
        let mut all: Vec<(String, i32, Option<Brush>)> = Vec::new();
        for (terrain, (name, colour)) in
            terrains.flat_map(|it| it.names.iter().zip(1..=u8::MAX).map(move |colour| (it, colour)))
        {
            all.extend(
                terrain
                    .sample(colour)
                    .map(|tile| (format!("{name} terrain"), tile, Some(Brush::Terrain(terrain.clone(), colour)))),
            );
        }
        // A lone grid may be another game's, with numbers that ours lacks.
        let used = self
            .plan
            .layers
            .iter()
            .flat_map(|layer| layer.rows())
            .flat_map(|row| row.chunk_by(i32::eq))
            .map(|run| run[0]);
        let has_unknown = desk.problems.iter().any(|problem| problem.cell.is_some() && problem.is_error);
        let unknown: BTreeSet<i32> =
            used.take_while(|_| has_unknown).filter(|&tile| tile != EMPTY && tileset.tile(tile).is_none()).collect();
        let sheets = if self.search.is_empty() { sheets::sheets(tileset) } else { Vec::new() };
        let on_sheets: BTreeSet<i32> = sheets.iter().flat_map(Grid::rows).flatten().copied().collect();
        let loose = tileset.tiles.iter().filter(|(number, _)| !on_sheets.contains(number));
        all.extend(loose.map(|(&number, tile)| (tile.name.clone(), number, None)));
        all.extend(unknown.into_iter().map(|number| (format!("tile {number}"), number, None)));
        all.retain(|(name, number, _)| fits(name) || fits(&number.to_string()));
        let first_open =
            || tileset.tiles.iter().find(|(_, tile)| tile.solid == Solid::No).map_or(0, |(&number, _)| number);
        let brush = self.brush.get_or_insert_with(|| Brush::Stamp(one_tile(first_open())));
        let chosen = all.iter().position(|(_, number, terrain)| match &*brush {
            Brush::Stamp(stamp) => {
                terrain.is_none() && stamp.size() == IVec2::ONE && stamp.get(IVec2::ZERO) == Some(*number)
            }
            Brush::Terrain(own, colour) => terrain.is_some() && own.sample(*colour) == Some(*number),
        });
        if let (Brush::Stamp(stamp), true) = (brush, desk.project.lone_scene().is_some() && tileset.cell.is_none()) {
            let mut number = stamp.get(IVec2::ZERO).unwrap_or(0);
            if ui
                .add(
                    egui::DragValue::new(&mut number)
                        .range(0..=1_000_000)
                        .clamp_existing_to_range(false)
                        .prefix("Any number: "),
                )
                .changed()
            {
                *stamp = one_tile(number);
            }
        }
        let names: Vec<String> = all.iter().map(|(name, ..)| name.clone()).collect();
        let draw = |painter: &Painter, n: usize, rect: Rect| {
            desk.pictures.tile(painter, q, id, all[n].1, rect);
            if let Some(solid) = tileset.tile(all[n].1).map(|tile| tile.solid).filter(|&solid| solid != Solid::No) {
                let height = if solid == Solid::Wall { 9.0 } else { 4.0 };
                let mark = Align2::RIGHT_BOTTOM.anchor_size(rect.max - vec2(2.0, 2.0), vec2(9.0, height));
                painter.rect(
                    mark,
                    1.0,
                    if solid == Solid::Wall { DANGER } else { GOLD },
                    (1.0, INK),
                    StrokeKind::Outside,
                );
            }
            for (offset, colour) in [(1.0, INK), (0.0, CREAM)].into_iter().filter(|_| tileset.cell.is_none()) {
                painter.text(
                    rect.min + vec2(2.0 + offset, offset),
                    Align2::LEFT_TOP,
                    all[n].1,
                    FontId::proportional(10.0),
                    colour,
                );
            }
        };
        let room = ui.available_size() * vec2(1.0, if sheets.is_empty() { 1.0 } else { 0.35 });
        if let Some(n) = ui.allocate_ui(room, |ui| cards(ui, &names, chosen, draw)).inner {
            let (_, number, terrain) = all.swap_remove(n);
            self.take_stamp(one_tile(number));
            self.brush = terrain.or(self.brush.take());
        }
        let stamp = if let Some(Brush::Stamp(stamp)) = &self.brush { Some(stamp) } else { None };
        if !sheets.is_empty()
            && let Some(stamp) = sheets::show(ui, (q, id), &sheets, &mut desk.pictures, stamp)
        {
            self.take_stamp(stamp);
        }
    }

    /// It takes the next free number, so nothing that is painted changes.
    fn new_tile(&mut self, ui: &mut Ui, desk: &mut Desk, q: &Tables) {
        let outlines = desk.project.outlines();
        let Some(tileset) = scene_lines(&outlines, &self.scene, "tiles")
            .first()
            .and_then(|line| outlines.named("tileset", line.title()))
        else {
            return;
        };
        let number = tileset.each("tile").filter_map(|tile| tile.number("number")).fold(-1.0, f32::max) as i32 + 1;
        ui.set_min_size(vec2(280.0, 360.0));
        ui.set_max_size(vec2(280.0, 360.0));
        let names: Vec<String> = q.sprites.iter().map(|sprite| sprite.name.clone()).collect();
        if let Some(n) = cards(ui, &names, None, |painter, n, rect| desk.pictures.sprite(painter, q, n.into(), rect)) {
            let line = format!("tile {number} {0} solid=\"low\" {{ stand {0}; }}", quoted(&names[n]));
            desk.change("adding a tile", |project| project.insert(&tileset.address, usize::MAX, &line));
            self.take_stamp(one_tile(number));
            ui.close();
        }
    }

    pub(super) fn cast(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(quest) = desk.quest.clone() else { return };
        heading(ui, "Actors, then props", |_| ());
        let (q, fits) = (quest.tables(), self.search(ui));
        let actors = q
            .kinds
            .iter()
            .filter(|kind| kind.scene.is_none() && !kind.template)
            .map(|kind| ("place", kind.name.clone()));
        let props = q.sprites.iter().map(|sprite| ("prop", sprite.name.clone()));
        let all: Vec<(&str, String)> = actors.chain(props).filter(|(_, name)| fits(name)).collect();
        let names: Vec<String> = all
            .iter()
            .map(|(word, name)| if *word == "prop" { format!("{name} prop") } else { name.clone() })
            .collect();
        let draw = |painter: &Painter, n: usize, rect| {
            look_of(q, all[n].0, &all[n].1)
                .into_iter()
                .for_each(|look| desk.pictures.sprite(painter, q, look.sprite, rect));
        };
        if let Some(n) = cards(ui, &names, all.iter().position(|it| Some(it) == self.placing.as_ref()), draw) {
            (self.placing, self.tool) = (Some(all[n].clone()), Tool::Place);
        }
    }
}
