//! `map show`, `map convert`, `map render` and `map path`.

use super::files::{read, read_text, write_result};
use crate::answer::{Answer, printable};
use crate::error::{CommandError, InFile};
use crate::output::{self, OutputError, OutputKind};
use glam::IVec2;
use serde_json::json;
use std::path::Path;
use wickmoor_base::files::Disk;
use wickmoor_quest::read_file;
use wickmoor_tilemap::{Grid, MapData, Steps, grid_to_text, rebase_path, shortest_walk, walk_length};

#[derive(Debug, thiserror::Error)]
#[error("{},{} is outside the map, which runs from 0,0 to {},{}", cell.x, cell.y, last.x, last.y)]
struct OutsideMap {
    cell: IVec2,
    last: IVec2,
}

/// Its owner opened it, so it may name files anywhere. One that could be read in two ways is refused.
fn open(file: &Path) -> Result<MapData, CommandError> {
    let text = read_text(file)?;
    let map = MapData::read(&file.to_string_lossy(), &text, |path| read_file(&Disk, Path::new(path))).in_file(file)?;
    match map.ambiguity() {
        Some(error) => Err(error.clone()).in_file(file),
        None => Ok(map),
    }
}

pub(super) fn show(file: &Path) -> Result<Answer, CommandError> {
    let map = open(file)?;
    for error in map.unread_files() {
        eprintln!("warning: {}: {error}", file.display());
    }
    let size = map.size;
    let objects = map.object_count();
    let mut text = format!("{} by {} tiles; layers: {}; objects: {objects}\n", size.x, size.y, map.layers.len());
    let mut layers = Vec::new();
    for (n, layer) in map.layers.iter().enumerate() {
        let tiles = map.tiles_as_written(n);
        text += &format!("\n{}\n{}", printable(&layer.name), grid_to_text(&tiles, " "));
        layers.push(json!({ "name": layer.name, "tiles": tiles.rows().collect::<Vec<_>>() }));
    }
    Ok(Answer::new(text, json!({ "width": size.x, "height": size.y, "objects": objects, "layers": layers })))
}

pub(super) fn convert(
    input: &Path,
    output: &Path,
    layer: Option<&str>,
    is_forced: bool,
) -> Result<Answer, CommandError> {
    if output.exists() && !is_forced {
        return Err(OutputError::NotForced(output.to_owned()).into());
    }
    let map = open(input)?;
    let format = extension(output);
    let is_plain_copy = map.tilesets.is_none() && format == extension(input) && layer.is_none();
    let conversion = match &format[..] {
        "tmx" => map.to_tmx(&|name| rebase_path(&absolute(input), &absolute(output), name)),
        _ if is_plain_copy => return write_conversion(output, &read(input)?, &[]),
        "txt" => map.to_number_grid(layer, " "),
        "csv" => map.to_number_grid(layer, ","),
        _ => return Err(OutputError::UnknownMapFormat(output.to_owned()).into()),
    };
    let conversion = conversion.in_file(input)?;
    write_conversion(output, conversion.text.as_bytes(), &conversion.left_out)
}

fn write_conversion(output: &Path, bytes: &[u8], left_out: &[String]) -> Result<Answer, CommandError> {
    let mut answer = write_result(output, bytes)?;
    if !left_out.is_empty() {
        eprintln!("warning: {}: this leaves out {}", output.display(), printable(&left_out.join(", ")));
    }
    answer.json["left_out"] = json!(left_out);
    Ok(answer)
}

fn extension(file: &Path) -> String {
    match file.extension() {
        Some(extension) => extension.to_string_lossy().to_lowercase(),
        None => String::new(),
    }
}

/// If the current folder is unknown the path stays relative, and is then compared with another that is too.
fn absolute(file: &Path) -> String {
    std::path::absolute(file).unwrap_or_else(|_| file.to_owned()).to_string_lossy().into_owned()
}

pub(super) fn render(file: &Path, output: &Path) -> Result<Answer, CommandError> {
    output::check(output, OutputKind::Picture, Some(file))?;
    let map = open(file)?;
    if let Some(error) = map.unread_files().next() {
        return Err(error.clone()).in_file(file);
    }
    write_result(output, &map.render_png().in_file(file)?)
}

pub(super) fn path(file: &Path, from: IVec2, to: IVec2, solid: &[i32]) -> Result<Answer, CommandError> {
    let map = open(file)?;
    let last = map.size - 1;
    for cell in [from, to] {
        if cell.cmplt(IVec2::ZERO).any() || cell.cmpgt(last).any() {
            return Err(OutsideMap { cell, last }).in_file(file);
        }
    }
    let layers: Vec<Grid<i32>> = (0..map.layers.len()).map(|n| map.tiles_as_written(n)).collect();
    let walk = shortest_walk(from, to, Steps::Diagonal, |cell| is_open(&layers, solid, cell));
    let length = walk.map(|cells| walk_length(&cells));
    let text = match length {
        Some(length) => format!("{length:.3} tiles"),
        None => "There is no way.".to_owned(),
    };
    Ok(Answer::new(text, json!({ "length": length })))
}

fn is_open(layers: &[Grid<i32>], solid: &[i32], cell: IVec2) -> bool {
    for (n, layer) in layers.iter().enumerate() {
        let Some(tile) = layer.get(cell) else { return false };
        let is_no_tile = n > 0 && tile == 0;
        if solid.contains(&tile) && !is_no_tile {
            return false;
        }
    }
    !layers.is_empty()
}
