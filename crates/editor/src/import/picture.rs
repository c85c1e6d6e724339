//! Importing a picture: as it is, as a sheet of frames, or as a tileset.

use super::cutting::{Cut, CutPicture};
use super::error::ImportError;
use super::sheet::SheetLayout;
use super::tileset::TilesetPlan;
use super::{ImportDialog, Incoming, check_name, trial, wearing};
use crate::declare::{Blank, file_for, unused_name};
use crate::map::NewScene;
use crate::pose_player::PosePlayer;
use crate::project::LAST;
use crate::state::{Destination, EditorState};
use crate::theme;
use crate::widgets::NameField;
use eframe::egui::{ColorImage, ComboBox, ScrollArea, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use glam::UVec2;
use std::sync::Arc;
use wickmoor_analysis::free_name;
use wickmoor_assets::{Likeness, PictureError, guess_likeness};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Solid;

const PICTURE_ROOM: Vec2 = vec2(470.0, 470.0);
const FIELDS_WIDTH: f32 = 380.0;
/// The room that the dialog's heading, name and buttons take up.
const FRAME_HEIGHT: f32 = 210.0;
const MAX_TEXTURE_SIDE: f32 = 2048.0;

/// What a picture is to be.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Picture,
    Sheet,
    Tileset,
}

/// A sprite's declaration, and its poses as that cuts them.
struct Preview {
    declaration: String,
    player: Result<Option<PosePlayer>, ImportError>,
}

pub(super) struct PictureImport {
    file: Incoming,
    name: NameField,
    usage: Usage,
    /// Whether it is one still picture of pixels.
    can_be_cut: bool,
    image: ColorImage,
    /// It is made when the picture is first shown.
    texture: Option<TextureHandle>,
    cut: Cut,
    sheet: SheetLayout,
    tileset: TilesetPlan,
    /// The name of the actor that is to look like it.
    wearer: Option<String>,
    /// The field that is to name it.
    blank: Option<Blank>,
    preview: Option<Preview>,
}

fn is_taken(editor: &EditorState, name: &str) -> bool {
    let outlines = editor.project.current_outlines();
    editor.project.source().picture_names().any(|other| other.eq_ignore_ascii_case(name))
        || outlines.declarations("sprite").chain(outlines.declarations("tileset")).any(|line| line.title() == name)
}

impl PictureImport {
    pub(super) fn new(
        editor: &EditorState,
        file: Incoming,
        blank: Option<Blank>,
    ) -> Result<PictureImport, ImportError> {
        let trial = try_sprite(&file, "")?;
        let sprite = &trial.tables().sprites[0];
        let faulty = |cause: PictureError| ImportError::Faulty { file: file.name.clone(), message: cause.to_string() };
        let frames = wickmoor_assets::sprite_frames(sprite).map_err(faulty)?;
        let has_poses = !wickmoor_assets::animated_poses(sprite).map_err(faulty)?.is_empty();
        let can_be_cut = sprite.sheet.is_some() && frames.len() == 1 && !has_poses;
        let size = UVec2::from(frames[0].dimensions());
        let (usage, cell_size) = match guess_likeness(&frames[0]) {
            Likeness::Sheet { frame_size } if can_be_cut => (Usage::Sheet, frame_size),
            Likeness::Tileset { tile_size } if can_be_cut && blank.is_none() => (Usage::Tileset, tile_size),
            _ => (Usage::Picture, size),
        };
        let shown_side = if sprite.sheet.is_some() { size.max_element() as f32 } else { PICTURE_ROOM.x };
        let stem = file.plain_stem();
        let cut = Cut::new(size, cell_size);
        Ok(PictureImport {
            name: NameField::new(free_name(&stem, |name| is_taken(editor, name))),
            usage,
            can_be_cut,
            image: wickmoor_view::sprite_image(sprite, shown_side.min(MAX_TEXTURE_SIDE)).map_err(faulty)?,
            texture: None,
            cut,
            sheet: SheetLayout::guess(cut.count()),
            tileset: TilesetPlan::new(),
            wearer: wearing::hero_name(editor)
                .filter(|hero| blank.is_none() && stem.split('-').any(|word| word == hero)),
            blank,
            preview: None,
            file,
        })
    }

    /// The lines that go with the file. A picture that is used as it is needs none.
    fn declaration(&self, name: &str) -> Option<String> {
        match self.usage {
            Usage::Picture => None,
            Usage::Sheet => Some(self.sheet.declaration(name, self.cut)),
            Usage::Tileset => Some(self.tileset.declaration(name, self.cut)),
        }
    }

    fn show_picture(&mut self, ui: &mut Ui, room: Vec2) {
        let load = || ui.ctx().load_texture("imported", self.image.clone(), TextureOptions::NEAREST);
        let texture = self.texture.get_or_insert_with(load);
        let whole = Cut::new(self.cut.picture_size, self.cut.picture_size);
        let cut = if self.usage == Usage::Picture { Cut { cell_size: whole.picture_size, ..whole } } else { self.cut };
        let picture = CutPicture::show(ui, texture, cut, room);
        match self.usage {
            Usage::Picture => {}
            Usage::Sheet => self.sheet.mark(ui, &picture, cut.count()),
            Usage::Tileset => self.tileset.mark(&picture),
        }
    }

    fn show_fields(&mut self, ui: &mut Ui, editor: &EditorState) {
        if self.can_be_cut {
            ui.horizontal(|ui| {
                for (usage, label) in
                    [(Usage::Picture, "One picture"), (Usage::Sheet, "A sheet"), (Usage::Tileset, "A tileset")]
                {
                    ui.radio_value(&mut self.usage, usage, label);
                }
            });
        }
        if self.usage != Usage::Picture {
            self.cut.show_fields(ui);
        }
        match self.usage {
            Usage::Picture => {}
            Usage::Sheet => self.sheet.show_fields(ui, self.cut.count()),
            Usage::Tileset => return self.tileset.show_fields(ui),
        }
        if self.blank.is_none() {
            ui.horizontal(|ui| self.show_wearer(ui, editor));
        }
        self.show_preview(ui);
    }

    fn show_wearer(&mut self, ui: &mut Ui, editor: &EditorState) {
        const NOBODY: &str = "nobody yet";
        ui.weak("It is the look of");
        let list = ComboBox::from_id_salt("wearer").selected_text(self.wearer.as_deref().unwrap_or(NOBODY)).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut self.wearer, None, NOBODY);
                for name in wearing::wearers(editor) {
                    ui.selectable_value(&mut self.wearer, Some(name.clone()), name);
                }
            },
        );
        list.response.accessible_name("Who wears it");
    }

    fn show_preview(&mut self, ui: &mut Ui) {
        let declaration = self.declaration(trial::NAME).unwrap_or_default();
        self.preview.take_if(|preview| preview.declaration != declaration);
        let preview = self.preview.get_or_insert_with(|| {
            let trial = try_sprite(&self.file, &declaration);
            Preview { declaration, player: trial.map(|quest| PosePlayer::new(quest, 0.into())) }
        });
        match &mut preview.player {
            Ok(Some(player)) => player.show(ui),
            Ok(None) => {}
            Err(error) => {
                ui.colored_label(theme::DANGER, error.to_string().replace('`', ""));
            }
        }
    }

    /// The scene that is to be painted with a new tileset, if one is wanted.
    fn scene_for_tileset(&self, editor: &EditorState, tileset: &str) -> Option<(String, NewScene)> {
        if self.usage != Usage::Tileset || !self.tileset.makes_scene {
            return None;
        }
        let floor = self.tileset.plainest_floor(&self.image, self.cut).unwrap_or(0);
        let wall = self.tileset.first(Solid::Wall, self.cut.count()).unwrap_or(floor);
        let name = unused_name(editor.project.current_outlines(), &format!("{tileset}-room"));
        let scene = NewScene::of_tiles(editor, &name, tileset, wall, floor);
        Some((name, scene))
    }
}

/// Tries some lines about the picture, with an actor that wears it, so that any fault in it is an error.
fn try_sprite(file: &Incoming, lines: &str) -> Result<Arc<Quest>, ImportError> {
    trial::try_out(file, "", &format!("actor \"model\" {{ sprite \"{}\"; }}\n{lines}", trial::NAME))
}

impl ImportDialog for PictureImport {
    fn width(&self) -> f32 {
        PICTURE_ROOM.x + FIELDS_WIDTH + 12.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        self.name.show(ui, "Name of the picture");
        let height = PICTURE_ROOM.y.min(ui.ctx().content_rect().height() - FRAME_HEIGHT).max(100.0);
        ui.horizontal_top(|ui| {
            self.show_picture(ui, vec2((ui.available_width() - FIELDS_WIDTH - 12.0).max(100.0), height));
            ui.vertical(|ui| {
                let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                area.show(ui, |ui| self.show_fields(ui, editor));
            });
        });
    }

    fn carry_out(&mut self, editor: &mut EditorState) -> Result<String, ImportError> {
        let name = self.name.text();
        let path = format!("art/{name}.{}", self.file.extension());
        check_name(name, is_taken(editor, name) || editor.project.is_path_taken(&path))?;
        if self.usage != Usage::Picture && self.cut.count().min_element() == 0 {
            return Err(ImportError::NoTiles);
        }
        try_sprite(&self.file, &self.declaration(trial::NAME).unwrap_or_default())?;
        let scene = self.scene_for_tileset(editor, name);
        let wearer = self.wearer.as_ref().filter(|_| self.usage != Usage::Tileset);
        let main_file = file_for(editor.project.current_outlines(), None)?;
        editor.project.change("importing a picture", |project| {
            project.add_file(&path, &self.file.bytes)?;
            if let Some(blank) = &self.blank {
                blank.fill(project, name)?;
            }
            if let Some(declaration) = self.declaration(name) {
                project.insert_lines(&main_file, LAST, &declaration)?;
            }
            if let Some(wearer) = wearer {
                wearing::wear(project, wearer, name)?;
            }
            scene.as_ref().map_or(Ok(()), |(_, scene)| scene.write(project))
        })?;
        editor.destination = scene.map(|(scene, _)| Destination::Scene(scene));
        Ok(match wearer {
            Some(wearer) => format!("Imported {name}, which {wearer} now looks like."),
            None if self.usage == Usage::Tileset => format!("Imported the tileset {name}."),
            None => format!("Imported {name}. The Place tool has it under Pictures."),
        })
    }
}
