//! `map show`, `convert`, `render` and `path`.

use crate::output::{self, Kind};
use crate::{Answer, read, read_text};
use glam::IVec2;
use serde_json::json;
use std::path::Path;
use wickmoor_tilemap::tiled::{Tiled, grids_as_tmx, unflipped};
use wickmoor_tilemap::{EMPTY, Layer, MapFile, Steps, rebased, shortest_walk, walk_length};

fn about(file: &Path, why: impl std::fmt::Display) -> String {
    format!("{}: {why}", file.display())
}

/// Its owner opened it, so it may name files anywhere.
fn open(file: &Path) -> Result<MapFile, String> {
    let mut beside = |path: &str| wickmoor_quest::read_file(Path::new(path));
    let map = MapFile::parse(&file.to_string_lossy(), &read_text(file)?, &mut beside);
    let map = map.map_err(|e| about(file, e))?;
    map.doubt().cloned().map_or(Ok(map), |doubt| Err(about(file, doubt)))
}

fn warnings(file: &Path, map: &MapFile) -> Vec<String> {
    map.tiled().iter().flat_map(|map| &map.missing).map(|why| about(file, why)).collect()
}

pub(crate) fn show(file: &Path) -> Result<Answer, String> {
    let map = open(file)?;
    let (size, layers, objects) = (map.size(), map.layers_as_written(), map.objects());
    let mut text = format!("{} by {} tiles; layers: {}; objects: {objects}\n", size.x, size.y, layers.len());
    for layer in &layers {
        text += &format!("\n{}\n{}", layer.name.replace(char::is_control, " "), rows(layer, " "));
    }
    warnings(file, &map).iter().for_each(|warning| eprintln!("warning: {warning}"));
    let layer = |layer: &Layer| json!({ "name": layer.name, "tiles": layer.tiles.rows().collect::<Vec<_>>() });
    let layers: Vec<_> = layers.iter().map(layer).collect();
    Ok(Answer::new(text, json!({ "width": size.x, "height": size.y, "objects": objects, "layers": layers })))
}

fn rows(layer: &Layer, gap: &str) -> String {
    layer.tiles.rows().map(|row| row.iter().map(i32::to_string).collect::<Vec<_>>().join(gap) + "\n").collect()
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn whole_path(file: &Path) -> String {
    std::path::absolute(file).unwrap_or_else(|_| file.to_owned()).to_string_lossy().into_owned()
}

pub(crate) fn convert(input: &Path, output: &Path, wanted: Option<&str>, force: bool) -> Result<Answer, String> {
    if output.exists() && !force {
        return Err(about(output, "this exists, so it is left alone; name another file, or add --force to replace it"));
    }
    let (map, kind) = (open(input)?, extension(output));
    let (mut layers, mut lost) = (map.layers(), Vec::new());
    let bytes = match (&kind[..], map.tiled()) {
        ("tmx", Some(tiled)) => {
            let (xml, left_out) = tiled.to_tmx(&|name| rebased(&whole_path(input), &whole_path(output), name));
            lost.extend_from_slice(left_out);
            xml.into_bytes()
        }
        ("tmx", None) => {
            lost.extend((map.objects() > 0).then(|| format!("{} objects", map.objects())));
            grids_as_tmx(&layers).map_err(|why| about(input, why))?.into_bytes()
        }
        (_, None) if kind == extension(input) && wanted.is_none() => read(input)?,
        ("txt" | "csv", tiled) => {
            let names: Vec<&str> = layers.iter().map(|layer| &layer.name[..]).collect();
            let Some(n) = names.iter().position(|&name| wanted.is_none_or(|wanted| wanted == name)) else {
                return Err(about(input, format!("there is no such tile layer; it has [{}]", names.join(", "))));
            };
            let mut layer = layers.remove(n);
            if tiled.is_some() {
                let plain = layer.tiles.map(|tile| if tile == EMPTY { tile } else { unflipped(tile) });
                lost.extend((std::mem::replace(&mut layer.tiles, plain) != layer.tiles).then(|| "flips".to_owned()));
            }
            lost.extend(layers.iter().map(|other| format!("the layer `{}` (choose with --layer)", other.name)));
            lost.extend((map.objects() > 0).then(|| format!("{} objects", map.objects())));
            plain_grid(&layer, if kind == "csv" { "," } else { " " }).into_bytes()
        }
        _ => return Err(about(output, "name a file that ends in .txt, .csv or .tmx")),
    };
    let mut answer = Answer::wrote(output, &bytes)?;
    if !lost.is_empty() {
        eprintln!(
            "warning: {}",
            about(output, format!("this leaves out {}", lost.join(", "))).replace(char::is_control, " ")
        );
    }
    answer.json["left_out"] = json!(lost);
    Ok(answer)
}

/// With its size above it, where the rows alone could be misread.
fn plain_grid(layer: &Layer, gap: &str) -> String {
    let (text, size) = (rows(layer, gap), layer.tiles.size());
    if wickmoor_tilemap::NumberGrid::parse(&text).is_ok_and(|grid| *grid.tiles() == layer.tiles) {
        return text;
    }
    format!("width={} height={}\n{text}", size.x, size.y)
}

pub(crate) fn render(file: &Path, output: &Path) -> Result<Answer, String> {
    output::check(output, Kind::Picture, Some(file))?;
    let map = open(file)?;
    if let Some(first) = warnings(file, &map).into_iter().next() {
        return Err(first);
    }
    let png = map.tiled().map(Tiled::render).unwrap_or_else(|| {
        let numbered = Tiled::parse("", &grids_as_tmx(&map.layers())?, &mut |_| Ok(Vec::new()));
        numbered.map_err(|e| e.message)?.render()
    });
    Answer::wrote(output, &png.map_err(|why| about(file, why))?)
}

pub(crate) fn path(file: &Path, from: IVec2, to: IVec2, solid: &[i32]) -> Result<Answer, String> {
    let map = open(file)?;
    let (layers, last) = (map.layers_as_written(), map.size() - 1);
    if let Some(IVec2 { x, y }) = [from, to].into_iter().find(|end| end.clamp(IVec2::ZERO, last) != *end) {
        return Err(about(file, format!("{x},{y} is outside the map, which runs from 0,0 to {},{}", last.x, last.y)));
    }
    // Above the lowest layer, 0 is no tile.
    let blocks =
        |n: usize, cell| layers[n].tiles.get(cell).is_none_or(|tile| solid.contains(&tile) && (n == 0 || tile != 0));
    let open = |cell| !layers.is_empty() && !(0..layers.len()).any(|n| blocks(n, cell));
    let length = shortest_walk(from, to, Steps::Diagonal, open).map(|cells| walk_length(&cells));
    Ok(Answer::new(
        length.map_or("There is no way.".into(), |length| format!("{length:.3} tiles")),
        json!({ "length": length }),
    ))
}
