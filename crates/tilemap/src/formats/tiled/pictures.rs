//! Fetching the pictures of tilesets and image layers, each once.

use super::colour::parse_transparent_colour;
use super::element::Element;
use super::error::{Cause, Fault, NotShown, Warnings};
use super::tile_data::decode_base64;
use crate::file_paths::resolve_path;
use crate::formats::importer::NamedFiles;
use crate::formats::span::excerpt;
use crate::model::{MAX_PICTURE_SIDE, Picture};
use glam::{UVec2, uvec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All of a map's pictures.
#[derive(Default)]
pub(super) struct Pictures {
    pub list: Vec<Picture>,
    files: BTreeMap<String, PictureFile>,
    /// The index in `list` of each file with each transparent colour.
    indexes: BTreeMap<(String, Option<[u8; 3]>), usize>,
}

/// The content of a picture's file. One that is left out or cannot be read has no bytes and no size.
#[derive(Clone, Default)]
struct PictureFile {
    bytes: Arc<[u8]>,
    size_in_pixels: Option<UVec2>,
}

/// A picture that has been added.
#[derive(Clone, Copy)]
pub(super) struct AddedPicture {
    pub index: usize,
    /// The size of its file's picture, if that is at hand.
    pub actual_size: Option<UVec2>,
    /// The size that it had when the file that names it was saved, if that says.
    pub stated_size: Option<UVec2>,
}

impl AddedPicture {
    /// Its size in pixels, as well as that is known.
    pub(super) fn size(&self) -> Option<UVec2> {
        self.actual_size.or(self.stated_size)
    }
}

impl Pictures {
    /// Adds the picture of an `<image>` in the file at `naming_path`.
    ///
    /// One that cannot be read is added blank, so that its tiles are still known. It is warned of only once.
    pub(super) fn add(
        &mut self,
        files: &mut NamedFiles,
        naming_path: &str,
        image: &Element,
        warnings: &mut Warnings,
    ) -> AddedPicture {
        let transparent_colour = parse_transparent_colour(image.get_or_empty("trans"));
        if transparent_colour.is_none() && !image.get_or_empty("trans").is_empty() {
            warnings.add_not_shown(image.span_of("trans"), NotShown::Colour(excerpt(image.get_or_empty("trans"))));
        }
        let stated_size = stated_size(image);
        let mut index = self.list.len();
        let mut path = naming_path.to_owned();
        let file = if let Some(embedded) = image.child("data") {
            measured(&path, decode_base64(embedded), image, warnings)
        } else {
            path = resolve_path(naming_path, image.get_or_empty("source"));
            index = *self.indexes.entry((path.clone(), transparent_colour)).or_insert(index);
            let file = self.files.entry(path.clone()).or_insert_with(|| {
                let bytes = files.read(&path).map_err(|error| image.fault_at("source", Cause::UnreadableFile(error)));
                measured(&path, bytes, image, warnings)
            });
            file.clone()
        };
        if index == self.list.len() {
            self.list.push(Picture { path, bytes: file.bytes, transparent_colour });
        }
        AddedPicture { index, actual_size: file.size_in_pixels, stated_size }
    }
}

/// Whether an `<image>` names a file or holds one. Tiled writes an empty one where none has been chosen.
pub(super) fn is_chosen(image: &Element) -> bool {
    !image.get_or_empty("source").is_empty() || image.child("data").is_some()
}

fn stated_size(image: &Element) -> Option<UVec2> {
    let size = uvec2(image.lenient_number("width", 0), image.lenient_number("height", 0));
    (size.min_element() > 0 && size.max_element() <= MAX_PICTURE_SIDE).then_some(size)
}

/// A picture's bytes with its size. If it cannot be read, that is added to `warnings`.
fn measured(path: &str, bytes: Result<Vec<u8>, Fault>, image: &Element, warnings: &mut Warnings) -> PictureFile {
    let file = bytes.and_then(|bytes| {
        if bytes.is_empty() {
            return Ok(PictureFile::default());
        }
        let picture = Picture { path: path.to_owned(), bytes: bytes.into(), transparent_colour: None };
        let size = picture.size_in_pixels().map_err(|error| image.fault_at("source", Cause::Picture(error)))?;
        Ok(PictureFile { bytes: picture.bytes, size_in_pixels: Some(size) })
    });
    file.unwrap_or_else(|fault| {
        warnings.unread.push(fault);
        PictureFile::default()
    })
}
