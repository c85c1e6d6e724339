//! How play stands, for tests and for the browser's console.

use serde_json::{Value, json};
use wickmoor_game::Game;

/// How far above its feet the middle of a character is taken to be.
const BODY_HEIGHT_TILES: f32 = 0.4;

/// The state of a game, with the places on the canvas of its buttons and its characters.
pub(crate) fn status(game: &Game) -> Value {
    let quest = game.session().quest();
    let world = game.session().world();
    let mut targets = Vec::new();
    for (label, area) in game.targets() {
        let centre = area.center();
        targets.push(
            json!({ "label": label, "x": centre.x, "y": centre.y, "width": area.width(), "height": area.height() }),
        );
    }
    let mut actors = Vec::new();
    for actor in world.characters(quest.tables()) {
        let feet = actor.position();
        let middle = game.position_in_window(feet.with_y(feet.y - BODY_HEIGHT_TILES));
        actors.push(json!({ "kind": quest.tables()[actor.kind].name, "x": middle.x, "y": middle.y }));
    }
    json!({
        "screen": format!("{:?}", game.screen()),
        "device": format!("{:?}", game.device()),
        "language": game.translator().language().tag(),
        "scene": world.scene_name(quest),
        "hero": world.hero().position(),
        "last_cast": world.hero().last_cast_frame,
        "has_panel": world.has_panel(),
        "is_free": !world.has_panel() && world.cinema_zoom(quest.tables()).is_none(),
        "progress": world.progress(),
        "targets": targets,
        "actors": actors,
    })
}
