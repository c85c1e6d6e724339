//! The quests that a new one can begin as. `scripts/template-pictures` takes their pictures.

use crate::quests::{built_in_pack, unpack};
use clap::ValueEnum;
use std::sync::Arc;
use wickmoor_editor::Template;

/// The name of a template.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum TemplateName {
    /// One fight, with a boss
    #[default]
    Arena,
    /// A village and a dungeon, made of the built-in parts
    Adventure,
    /// The same kinds of thing in 16-pixel art, on a Tiled map
    Pixel,
}

impl TemplateName {
    pub(crate) fn template(self) -> Template {
        match self {
            TemplateName::Arena => Template {
                title: "Arena",
                description: "A glade, a toad and an ogre with two phases.",
                picture: include_bytes!("template_pictures/starter.png"),
                source: Arc::new(unpack(built_in_pack!("starter"))),
            },
            TemplateName::Adventure => Template {
                title: "Adventure",
                description: "A village and a dungeon, made of ready-made parts.",
                picture: include_bytes!("template_pictures/adventure.png"),
                source: Arc::new(unpack(built_in_pack!("adventure"))),
            },
            TemplateName::Pixel => Template {
                title: "Pixel",
                description: "The same parts in 16-pixel art, on a Tiled map.",
                picture: include_bytes!("template_pictures/pixel.png"),
                source: Arc::new(unpack(built_in_pack!("pixel"))),
            },
        }
    }
}

/// Every template, with the default first.
pub(crate) fn all() -> Vec<Template> {
    TemplateName::value_variants().iter().map(|name| name.template()).collect()
}
