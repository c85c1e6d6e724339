//! `map path`.

use crate::{Answer, read};
use glam::IVec2;
use serde_json::json;
use std::path::Path;
use wickmoor_tilemap::{NumberGrid, Steps, decode_text, shortest_walk, walk_length};

pub(crate) fn path(file: &Path, from: IVec2, to: IVec2, solid: &[i32]) -> Result<Answer, String> {
    let grid = NumberGrid::parse(&decode_text(&read(file)?)).map_err(|e| format!("{}: {e}", file.display()))?;
    let (tiles, last) = (grid.tiles(), grid.tiles().size() - 1);
    if let Some(IVec2 { x, y }) = [from, to].into_iter().find(|&end| tiles.get(end).is_none()) {
        return Err(format!(
            "{}: {x},{y} is outside the map, which runs from 0,0 to {},{}",
            file.display(),
            last.x,
            last.y
        ));
    }
    let open = |cell| tiles.get(cell).is_some_and(|tile| !solid.contains(&tile));
    let length = shortest_walk(from, to, Steps::Diagonal, open).map(|cells| walk_length(&cells));
    Ok(Answer::new(
        length.map_or("There is no way.".into(), |length| format!("{length:.3} tiles")),
        json!({ "length": length }),
    ))
}
