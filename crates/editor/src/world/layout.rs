//! Where each scene's card goes: in columns, by how many doors lie between it and the start.

use eframe::egui::{Rect, Vec2, pos2, vec2};
use std::collections::{BTreeSet, VecDeque};
use wickmoor_quest::Outlooks;
use wickmoor_quest::tables::{SceneId, Tables};

/// A card's size at its largest, and the room that it takes with the gap round it.
const CARD_SIZE: Vec2 = vec2(230.0, 165.0);
const SLOT_SIZE: Vec2 = vec2(300.0, 190.0);
const MIN_SCALE: f32 = 0.42;
/// The most scenes that nothing leads to which stand in one column.
const MAX_STRAYS_IN_COLUMN: usize = 3;

/// The scenes, in columns.
pub(super) struct Columns {
    columns: Vec<Vec<SceneId>>,
    /// Those that no chain of doors leads to from the start, whatever the doors wait for.
    pub cut_off: BTreeSet<SceneId>,
}

impl Columns {
    /// The scenes that cannot be come to follow the others.
    pub(super) fn of(tables: &Tables, outlooks: &Outlooks) -> Columns {
        let scenes = (0..tables.scenes.len()).map(SceneId::from).filter(|&scene| !tables[scene].is_template);
        let mut unplaced: BTreeSet<SceneId> = scenes.collect();
        let mut columns: Vec<Vec<SceneId>> = Vec::new();
        spread(&mut columns, &mut unplaced, outlooks, tables.start, 0);
        let cut_off = unplaced.clone();
        let mut first_column = columns.len();
        while let Some(&scene) = unplaced.first() {
            while columns.get(first_column).is_some_and(|column| column.len() >= MAX_STRAYS_IN_COLUMN) {
                first_column += 1;
            }
            spread(&mut columns, &mut unplaced, outlooks, scene, first_column);
        }
        Columns { columns, cut_off }
    }

    /// Each scene's card, from the top left of the whole, and the size of the whole. It fits `room` if it legibly can.
    pub(super) fn cards(&self, room: Vec2) -> (Vec<(SceneId, Rect)>, Vec2) {
        let longest = self.columns.iter().map(Vec::len).max().unwrap_or(0);
        let slots = vec2(self.columns.len() as f32, longest as f32);
        let scale = (room / (slots * SLOT_SIZE)).min_elem().clamp(MIN_SCALE, 1.0);
        let size = (slots * SLOT_SIZE * scale).max(room);
        let left = (size.x - slots.x * SLOT_SIZE.x * scale) / 2.0;
        let mut cards = Vec::new();
        for (column, scenes) in self.columns.iter().enumerate() {
            for (row, &scene) in scenes.iter().enumerate() {
                let x = left + (column as f32 + 0.5) * SLOT_SIZE.x * scale;
                let y = size.y / 2.0 + (row as f32 + 0.5 - scenes.len() as f32 / 2.0) * SLOT_SIZE.y * scale;
                cards.push((scene, Rect::from_center_size(pos2(x, y), CARD_SIZE * scale)));
            }
        }
        (cards, size)
    }
}

/// Puts a scene in a column, and all that it leads to in those after it.
fn spread(
    columns: &mut Vec<Vec<SceneId>>,
    unplaced: &mut BTreeSet<SceneId>,
    outlooks: &Outlooks,
    start: SceneId,
    first: usize,
) {
    let mut pending = VecDeque::from([(start, first)]);
    while let Some((scene, column)) = pending.pop_front() {
        if unplaced.remove(&scene) {
            columns.resize_with(columns.len().max(column + 1), Vec::new);
            columns[column].push(scene);
            pending.extend(outlooks.from(scene).scenes.iter().map(|&next| (next, column + 1)));
        }
    }
}
