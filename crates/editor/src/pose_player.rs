//! A sprite's poses, playing in each direction, as the game would show them.

use crate::theme;
use crate::thumbnails::fit_inside;
use eframe::egui::{self, Color32, ColorImage, Rect, Sense, TextureHandle, TextureOptions, Ui, pos2};
use glam::Vec2;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use wickmoor_assets::{ArtSizes, Facing, Mirror, PoseTimes, Poses, SpriteArt, animated_poses};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Pose, SpriteId};

const CELL_SIDE: f32 = 56.0;
/// A pose that plays once is begun again this often.
const ROUND_SECONDS: f64 = 1.6;
const FRAME_INTERVAL: Duration = Duration::from_millis(40);
const DIRECTIONS: [(&str, Vec2); 4] =
    [("down", Vec2::Y), ("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::NEG_Y)];

/// The poses of one sprite.
pub(crate) struct PosePlayer {
    quest: Arc<Quest>,
    sprite: SpriteId,
    art: SpriteArt,
    /// Standing, walking, and whichever others it has frames for.
    poses: Vec<Pose>,
    frames: HashMap<usize, Option<TextureHandle>>,
}

impl PosePlayer {
    /// There is none for an SVG, which has no frames, or for a picture that the check finds fault with.
    pub(crate) fn new(quest: Arc<Quest>, sprite: SpriteId) -> Option<PosePlayer> {
        let tables = quest.tables();
        tables[sprite].sheet.as_ref()?;
        let art = SpriteArt::decode(tables, sprite, &ArtSizes::of(tables)).ok()?;
        let names = animated_poses(&tables[sprite]).ok()?;
        let is_shown = |&pose: &Pose| {
            matches!(pose, Pose::Idle | Pose::Move) || names.iter().any(|name| name.built_in == Some(pose))
        };
        let poses = Pose::ALL.into_iter().filter(is_shown).collect();
        Some(PosePlayer { quest, sprite, art, poses, frames: HashMap::new() })
    }

    /// Whether it plays this sprite of this version of a quest.
    pub(crate) fn is_of(&self, quest: &Arc<Quest>, sprite: SpriteId) -> bool {
        Arc::ptr_eq(&self.quest, quest) && self.sprite == sprite
    }

    /// Shows a row for each pose, and a column for each direction.
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        egui::Grid::new("poses").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            ui.label("");
            for (name, _) in DIRECTIONS {
                ui.vertical_centered(|ui| ui.weak(name));
            }
            ui.end_row();
            for pose in self.poses.clone() {
                ui.weak(pose.name());
                for (name, heading) in DIRECTIONS {
                    self.show_cell(ui, pose, heading, &format!("{} {name}", pose.name()));
                }
                ui.end_row();
            }
        });
        ui.ctx().request_repaint_after(FRAME_INTERVAL);
    }

    fn show_cell(&mut self, ui: &mut Ui, pose: Pose, heading: Vec2, name: &str) {
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(CELL_SIDE), Sense::hover());
        ui.painter().rect_filled(rect, 4.0, theme::LINE);
        let time = ui.input(|input| input.time);
        let times = PoseTimes {
            clock_seconds: time as f32,
            seconds_in_pose: (time % ROUND_SECONDS) as f32,
            seconds_in_named_pose: 0.0,
        };
        let facing = Facing::FRONT.turned_towards(heading);
        let Some((frame, mirror)) =
            self.art.frame_at(Poses { built_in: pose, facing: Some(facing), ..Poses::IDLE }, times)
        else {
            return;
        };
        crate::widgets::name_area(&response, &format!("{name}, frame {}", frame + 1));
        let is_mirrored = match mirror {
            Mirror::WhenFacingLeft => facing.is_left(),
            other => other == Mirror::Always,
        };
        let [left, right] = if is_mirrored { [1.0, 0.0] } else { [0.0, 1.0] };
        if let Some(texture) = self.texture_of(ui, frame) {
            let place = fit_inside(texture.resolution_vec2(), rect.shrink(4.0));
            ui.painter().image(
                texture.id(),
                place,
                Rect::from_min_max(pos2(left, 0.0), pos2(right, 1.0)),
                Color32::WHITE,
            );
        }
    }

    fn texture_of(&mut self, ui: &Ui, frame: usize) -> Option<&TextureHandle> {
        let load = || {
            let bitmap = self.art.rasterise(&self.quest.tables()[self.sprite], frame, 1.0).pop()?.bitmap;
            let size = bitmap.size.to_array().map(|side| side as usize);
            let image = ColorImage::from_rgba_premultiplied(size, &bitmap.pixels);
            Some(ui.ctx().load_texture("frame", image, TextureOptions::NEAREST))
        };
        self.frames.entry(frame).or_insert_with(load).as_ref()
    }
}
