//! `map show`, `map convert`, `map render` and `map path`.

use super::files::{read, write_result};
use super::map_file::{OpenMap, open};
use crate::answer::{Answer, printable};
use crate::error::{CommandError, InFile};
use crate::output::{self, OutputError, OutputKind};
use glam::IVec2;
use serde_json::json;
use std::path::Path;
use wickmoor_tilemap::{Grid, Steps, grid_to_text, rebase_path, shortest_walk, walk_length};

#[derive(Debug, thiserror::Error)]
#[error("{},{} is outside the map, which runs from 0,0 to {},{}", cell.x, cell.y, last.x, last.y)]
struct OutsideMap {
    cell: IVec2,
    last: IVec2,
}

pub(super) fn show(file: &Path, level: Option<&str>) -> Result<Answer, CommandError> {
    let OpenMap { data: map, file, level, levels } = open(file, level)?;
    for error in map.unread_files().chain(map.not_shown()) {
        eprintln!("warning: {}: {error}", file.display());
    }
    let size = map.size;
    let objects = map.object_count();
    let mut text = format!("{} by {} tiles; layers: {}; objects: {objects}\n", size.x, size.y, map.layers.len());
    if let Some(level) = &level {
        text += &format!("level: {}; all levels: {}\n", printable(level), printable(&levels.join(", ")));
    }
    let mut layers = Vec::new();
    for (n, layer) in map.layers.iter().enumerate() {
        let tiles = map.tiles_as_written(n);
        text += &format!("\n{}\n{}", printable(&layer.name), grid_to_text(&tiles, " "));
        let mut described = json!({ "name": layer.name, "tiles": tiles.rows().collect::<Vec<_>>() });
        if !layer.loose_tiles.is_empty() {
            text += &format!("and {} more, which share a cell or are off the grid\n", layer.loose_tiles.len());
            described["loose_tiles"] = json!(layer.loose_tiles.len());
        }
        layers.push(described);
    }
    let mut json = json!({ "width": size.x, "height": size.y, "objects": objects, "layers": layers });
    if level.is_some() {
        json["level"] = json!(level);
        json["levels"] = json!(levels);
    }
    Ok(Answer::new(text, json))
}

pub(super) fn convert(
    input: &Path,
    output: &Path,
    level: Option<&str>,
    layer: Option<&str>,
    is_forced: bool,
) -> Result<Answer, CommandError> {
    if output.exists() && !is_forced {
        return Err(OutputError::NotForced(output.to_owned()).into());
    }
    let OpenMap { data: map, file: own_file, level, .. } = open(input, level)?;
    let format = extension(output);
    let is_plain_copy = level.is_none() && map.tilesets.is_none() && format == extension(input) && layer.is_none();
    let conversion = match &format[..] {
        "tmx" => map.to_tmx(&|name| rebase_path(&absolute(&own_file), &absolute(output), name)),
        _ if is_plain_copy => return write_conversion(output, &read(input)?, &[]),
        "txt" => map.to_number_grid(layer, " "),
        "csv" => map.to_number_grid(layer, ","),
        _ => return Err(OutputError::UnknownMapFormat(output.to_owned()).into()),
    };
    let mut conversion = conversion.in_file(input)?;
    let loose_count: usize = map.layers.iter().map(|layer| layer.loose_tiles.len()).sum();
    if loose_count > 0 {
        conversion.left_out.push(format!("{loose_count} tiles that share a cell or are off the grid"));
    }
    if format == "tmx" && map.has_own_art() && !map.capabilities.edit_tiles {
        conversion.left_out.push("the tilesets' pictures".to_owned());
    }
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

pub(super) fn render(file: &Path, level: Option<&str>, output: &Path) -> Result<Answer, CommandError> {
    output::check(output, OutputKind::Picture, Some(file))?;
    let map = open(file, level)?;
    if let Some(error) = map.data.unread_files().next() {
        return Err(error.clone()).in_file(&map.file);
    }
    for error in map.data.not_shown() {
        eprintln!("warning: {}: {error}", map.file.display());
    }
    write_result(output, &map.data.render_png().in_file(&map.file)?)
}

pub(super) fn path(
    file: &Path,
    level: Option<&str>,
    from: IVec2,
    to: IVec2,
    solid: &[i32],
) -> Result<Answer, CommandError> {
    let map = open(file, level)?.data;
    let last = map.size - 1;
    for cell in [from, to] {
        if cell.cmplt(IVec2::ZERO).any() || cell.cmpgt(last).any() {
            return Err(OutsideMap { cell, last }).in_file(file);
        }
    }
    if map.has_own_art() {
        let numbers: Vec<String> = solid.iter().map(i32::to_string).collect();
        eprintln!(
            "warning: {}: only the tiles in --solid ({}) stop this walk; in play, shapes, layers and properties \
             make the walls, and `check` says whether a quest's doors can be reached",
            file.display(),
            numbers.join(",")
        );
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
