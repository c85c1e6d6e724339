//! The value that holds all the tables, and the ways to look things up in it.

use super::{
    Ability, AbilityId, ActorKind, Asset, Credit, Dialogue, DialogueId, GlobalId, Item, ItemId, Journal, KindId,
    MarkerId, Music, MusicId, NamedPose, Page, Placement, PlacementId, Scene, SceneId, Sound, SoundId, Sprite,
    SpriteId, Style, Test, Text, TextId, Tileset, TilesetId, Trial,
};
use crate::libraries::Libraries;
use crate::span::Span;
use crate::vocabulary::NameKind;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

/// A compiled quest. Index it with an id to get the thing that has that id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables {
    /// The quest's title.
    pub title: TextId,
    /// The name that the quest's saves are kept under.
    pub saves: String,
    /// The scene where a new game begins.
    pub start: SceneId,
    /// The scene that plays behind the main menu.
    pub backdrop: SceneId,
    /// The picture that the main menu shows in place of the title.
    pub logo: Option<SpriteId>,
    /// The picture that stands for it, on its window and its program.
    pub icon: Option<SpriteId>,
    /// The code of the language that it is written in.
    pub language: String,
    /// The quest's own font.
    pub font: Option<Asset>,
    /// What its names, and those of its libraries, mean.
    pub libraries: Libraries,
    /// How it looks as a whole.
    pub style: Style,
    /// The scene that plays a grid of numbers which belongs to no quest.
    pub lone_floor: Option<SceneId>,
    /// The flags, followed by the scenes' variables.
    pub globals: Vec<Global>,
    /// Those of the flags that are `text` variables, each with what it says in a new game.
    pub text_variables: BTreeMap<GlobalId, TextId>,
    /// The texts that each `text` variable begins as, or is `set` to.
    pub stored_texts: BTreeMap<GlobalId, BTreeSet<TextId>>,
    /// The changes of name that saves follow, oldest first.
    pub renames: Vec<Rename>,
    /// Every `pose` line.
    pub poses: Vec<NamedPose>,
    /// The declared kinds of actor, followed by those made for particular scenes.
    pub kinds: Vec<ActorKind>,
    /// The abilities.
    pub abilities: Vec<Ability>,
    /// The items, templates included.
    pub items: Vec<Item>,
    /// The scenes, templates included.
    pub scenes: Vec<Scene>,
    /// The declared dialogues, followed by the scripts and the branching actions that are written inside other things.
    pub dialogues: Vec<Dialogue>,
    /// The tasks that the player is given.
    pub journal: Journal,
    /// The pages that the quest adds to the book, in the order written.
    pub pages: Vec<Page>,
    /// The pages of figures that an ending shows.
    pub ending_pages: Vec<Page>,
    /// How many items each slot holds, for those that have a `slot` line.
    pub slot_sizes: BTreeMap<String, usize>,
    /// Whether any expression asks for the assist of extra checkpoints.
    pub has_extra_checkpoints: bool,
    /// Who made the quest.
    pub credits: Vec<Credit>,
    /// The quest's own tests, without those of its libraries.
    pub tests: Vec<Test>,
    /// The declared tilesets, followed by those that maps bring with them.
    pub tilesets: Vec<Tileset>,
    /// The sprites: one for each picture under `art/`.
    pub sprites: Vec<Sprite>,
    /// Where each declared sprite's name is written. Whether its sheet can be cut only shows once that is decoded.
    pub sprite_declarations: BTreeMap<String, Span>,
    /// The sound effects.
    pub sounds: Vec<Sound>,
    /// The tunes.
    pub music: Vec<Music>,
    /// Every text that players see. Texts that are written alike share one entry.
    pub texts: Vec<Text>,
    /// The names of the markers, in the order of their ids.
    pub markers: Vec<String>,
    /// For each scene, the markers that a door, a `go` or the end of a trial brings the hero to.
    pub arrivals: BTreeMap<SceneId, BTreeSet<MarkerId>>,
    /// Whether some `teleport` leads to a place that is no marker, so that `arrivals` cannot list it.
    pub teleports_anywhere: bool,
    /// The names of the events, in the order of their ids.
    pub events: Vec<String>,
    /// The names of the sides, in the order of their ids.
    pub sides: Vec<String>,
}

/// A flag or a scene's variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Global {
    /// Its name in the quest.
    pub name: String,
    /// A flag's value in a new game. A scene's variable gets its first value from its scene.
    pub start: f64,
    /// Whether it is a flag, which saves hold.
    pub saved: bool,
}

/// A kind of thing that saves hold by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedName {
    /// A flag's name.
    Flag,
    /// A scene's name.
    Scene,
    /// A marker's name.
    Marker,
    /// A task's name.
    Task,
    /// An item's name.
    Item,
}

/// A change of name, which saves from before it follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rename {
    /// What was renamed.
    pub kind: SavedName,
    /// The name before.
    pub old: String,
    /// The name after.
    pub new: String,
}

impl Tables {
    /// The name that the tables have for what the quest calls `name`. That of a library's thing is like `parts:chest`.
    pub fn full_name<'a>(&self, kind: NameKind, name: &'a str) -> Cow<'a, str> {
        self.libraries.full_name(kind, name, "")
    }

    /// The declared kind of actor of this name.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        let name = self.full_name(NameKind::Actor, name);
        self.kinds.iter().position(|kind| kind.scene.is_none() && kind.name == name).map(KindId::from)
    }

    /// The scene of this name. A template does not count, and a whole world's name means the level where it starts.
    /// A level also goes by the name that its world gives it.
    pub fn scene_named(&self, name: &str) -> Option<SceneId> {
        let name = &*self.full_name(NameKind::Scene, name);
        let own = self.scenes.iter().position(|scene| scene.name == name && !scene.is_template);
        let of_world = || self.scenes.iter().position(|scene| scene.declared_as == name && !scene.is_template);
        let of_level =
            || self.scenes.iter().position(|scene| scene.level.as_deref() == Some(name) && !scene.is_template);
        own.or_else(of_world).or_else(of_level).map(SceneId::from)
    }

    /// The item of this full name. A template does not count.
    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        self.items.iter().position(|item| item.name == name && !item.is_template).map(ItemId::from)
    }

    /// Every item that the player could have, with its id, in the order written.
    pub fn concrete_items(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        self.items.iter().enumerate().filter(|(_, item)| !item.is_template).map(|(index, item)| (index.into(), item))
    }

    /// Whether an item is a library's, and nothing in the quest leads to it.
    pub fn is_unused_item(&self, item: &Item) -> bool {
        self.libraries.is_unused(NameKind::Item, &item.name)
    }

    /// The sprite of this name.
    pub fn sprite_named(&self, name: &str) -> Option<SpriteId> {
        let name = self.full_name(NameKind::Sprite, name);
        self.sprites.iter().position(|sprite| sprite.name == name).map(SpriteId::from)
    }

    /// The sound effect of this name.
    pub fn sound_named(&self, name: &str) -> Option<SoundId> {
        let name = self.full_name(NameKind::Sound, name);
        self.sounds.iter().position(|sound| sound.name == name).map(SoundId::from)
    }

    /// The marker of this name, in whichever scene.
    pub fn marker_named(&self, name: &str) -> Option<MarkerId> {
        self.markers.iter().position(|marker| marker == name).map(MarkerId::from)
    }

    /// Every trial with its scene, in the order written.
    pub fn trials(&self) -> impl Iterator<Item = (&Scene, &Trial)> {
        self.scenes.iter().filter_map(|scene| Some((scene, scene.trial.as_ref()?)))
    }

    /// The words of a text that has no values in it. For one that has, use [`Text::fill`].
    pub fn text(&self, id: TextId) -> &str {
        &self[id].written
    }

    /// The text that is written like this. It finds a text's new id after the quest has been edited.
    pub fn text_written(&self, written: &str) -> Option<TextId> {
        self.texts.iter().position(|text| text.written == written).map(TextId::from)
    }

    /// The placed thing that has this id, in whichever scene.
    pub fn placement(&self, id: PlacementId) -> Option<&Placement> {
        let placed = self.scenes.iter().flat_map(|scene| &scene.placed);
        placed.map(|guarded| &guarded.value).find(|placement| placement.id == id)
    }
}

macro_rules! index_by {
    ($($id:ident => $table:ident: $item:ty,)*) => {$(
        impl Index<$id> for Tables {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$table[id.index()]
            }
        }
    )*};
}

index_by! {
    KindId => kinds: ActorKind,
    AbilityId => abilities: Ability,
    ItemId => items: Item,
    SceneId => scenes: Scene,
    DialogueId => dialogues: Dialogue,
    TilesetId => tilesets: Tileset,
    SpriteId => sprites: Sprite,
    SoundId => sounds: Sound,
    MusicId => music: Music,
    GlobalId => globals: Global,
    TextId => texts: Text,
}
