//! The lines that each kind of declaration begins with, so that a new one is valid and does something.

use wickmoor_analysis::Outlines;
use wickmoor_syntax::quote;

pub(super) const GROUND_COLOUR: &str = "#5c9c52";

/// The word of each declaration that can be added, and the lines inside a new one.
const TEMPLATES: &[(&str, &[&str])] = &[
    ("actor", &[r#"side "enemy""#, "health 30", r#"state "waiting""#]),
    ("ability", &[r#"windup "0.9s""#, r#"aim "target""#, r#"area "circle" radius=1.5 at="aim""#, "damage 10"]),
    ("item", &[]),
    ("dialogue", &[r#"say "Good evening.""#]),
    ("flag", &[]),
    ("text", &[]),
    ("number", &[]),
    ("tileset", &[r##"ground "grass" "#5c9c52""##, r#"tile 0 "wall" solid="wall""#, r#"tile 1 "grass""#]),
    ("sound", &[r#"tone "sine" 440"#]),
    ("music", &[r#"voice "flute" { notes "c4 e4 g4:2"; }"#]),
];

/// Whether a declaration with this word can be added with nothing but a name.
pub(crate) fn can_declare(word: &str) -> bool {
    TEMPLATES.iter().any(|&(other, _)| other == word)
}

/// The text of a new declaration.
pub(super) fn text_of(outlines: &Outlines, word: &str, name: &str) -> String {
    let template = TEMPLATES.iter().find(|&&(other, _)| other == word).map_or(&[][..], |&(_, lines)| lines);
    let mut lines: Vec<String> = template.iter().map(|&line| line.to_owned()).collect();
    let mut text = format!("{word} {}", quote(name));
    let last_sprite = || outlines.declarations("actor").flat_map(|actor| actor.children_named("sprite")).last();
    match word {
        "number" => text += " 1",
        "actor" if let Some(sprite) = last_sprite() => lines.insert(0, format!("sprite {}", quote(sprite.title()))),
        _ => {}
    }
    if !lines.is_empty() {
        text += &format!(" {{\n    {}\n}}", lines.join("\n    "));
    }
    text
}
