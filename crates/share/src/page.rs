//! What a site's page, and the browser that installs it, are told of the quest.

use serde_json::{Map, Value, json};
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_translation::{Area, Phrase, Translator, offered_languages};

/// The site's icons, each with its side in pixels. A browser wants both in order to install it.
pub(crate) const ICONS: [(&str, u32); 2] = [("icon-192.png", 192), ("icon-512.png", 512)];
/// The colour round the game, and behind its icon while it starts.
const BACKGROUND: &str = "#0d0916";

/// The page's own texts as JSON by language, the quest's own first. It needs them before the player has been downloaded.
pub(crate) fn words(quest: &Quest) -> String {
    let shared = Arc::new(quest.clone());
    let mut languages = Map::new();
    for language in offered_languages(quest) {
        let translator = Translator::preferring(shared.clone(), std::slice::from_ref(&language));
        let mut words = Map::new();
        for &phrase in Phrase::ALL.iter().filter(|phrase| phrase.area() == Area::Page) {
            words.insert(format!("{phrase:?}"), translator.phrase(phrase).into());
        }
        languages.insert(language.tag().to_owned(), words.into());
    }
    Value::Object(languages).to_string()
}

/// The web app manifest. It has no `id`, so each site is known by its own address.
pub(crate) fn manifest(quest: &Quest) -> String {
    let tables = quest.tables();
    let icons =
        ICONS.map(|(name, side)| json!({ "src": name, "sizes": format!("{side}x{side}"), "type": "image/png" }));
    let view = tables.style.view_size;
    let manifest = json!({
        "name": tables.text(tables.title),
        "start_url": "./",
        "scope": "./",
        "display": "fullscreen",
        "orientation": if view.x > view.y { "landscape" } else { "any" },
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    });
    format!("{manifest:#}\n")
}

/// Text as it is written in HTML or XML. Braces are escaped too, so that it cannot pass for a placeholder.
pub(crate) fn escape_markup(text: &str) -> String {
    text.replace(char::is_control, " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
        .replace('{', "&#123;")
}
