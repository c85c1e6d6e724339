//! A quest as the rules and the view read it. These tables follow the language from version to version, so
//! they are shared between Wickmoor's own crates and promised to nobody else.

mod ability;
mod action;
mod actor;
mod expr;
mod media;
mod phrase;
mod scene;

pub use ability::*;
pub use action::*;
pub use actor::*;
pub use expr::*;
pub use media::*;
pub use phrase::*;
pub use scene::*;

use serde::{Deserialize, Serialize};
use std::ops::Index;

/// Ticks in a second of game time.
pub const TICKS: u32 = 60;

/// In one scene at a time.
pub const MAX_ACTORS: usize = 20_000;

/// Red, green and blue, from 0 to 1.
pub type Colour = glam::Vec3;

macro_rules! ids {
    ($($id:ident $(=> $table:ident: $item:ty)?,)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub u32);

        impl From<usize> for $id {
            fn from(index: usize) -> Self {
                $id(index as u32)
            }
        }

        $(impl Index<$id> for Tables {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.0 as usize]
            }
        })?
    )*};
}

ids! {
    KindId => kinds: ActorKind,
    AbilityId => abilities: Ability,
    SceneId => scenes: Scene,
    DialogueId => dialogues: Dialogue,
    TilesetId => tilesets: Tileset,
    SpriteId => sprites: Sprite,
    SoundId => sounds: Sound,
    MusicId => music: Music,
    GlobalId => globals: Global,
    EventId,
    MarkerId,
    SideId,
}

impl EventId {
    /// The events that the rules send, in the order of their ids.
    pub const BUILT_IN: [&str; 8] = ["hit", "died", "touch", "moved", "cast", "turn", "exit", "retry"];
    pub const HIT: EventId = EventId(0);
    pub const DIED: EventId = EventId(1);
    pub const TOUCH: EventId = EventId(2);
    pub const MOVED: EventId = EventId(3);
    pub const CAST: EventId = EventId(4);
    pub const TURN: EventId = EventId(5);
    pub const EXIT: EventId = EventId(6);
    pub const RETRY: EventId = EventId(7);
}

/// A flag, which is saved, or a scene's variable, which is not.
#[derive(Clone, Debug, PartialEq)]
pub struct Global {
    pub name: String,
    pub start: f64,
    pub saved: bool,
}

/// What saves hold by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedName {
    Flag,
    Scene,
    Marker,
}

/// A change of name, which saves from before it follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rename {
    pub kind: SavedName,
    pub old: String,
    pub new: String,
}

/// A `pose` line. Whether the pose exists may only show once a picture is decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPose {
    pub name: String,
    /// Of every actor that has the line.
    pub sprites: Vec<SpriteId>,
    /// Where the name is written.
    pub file: String,
    pub bytes: std::ops::Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables {
    pub title: String,
    pub saves: String,
    pub start: SceneId,
    pub backdrop: SceneId,
    pub logo: Option<SpriteId>,
    pub font: Option<Asset>,
    pub lone_floor: Option<SceneId>,
    pub globals: Vec<Global>,
    /// Oldest first.
    pub renames: Vec<Rename>,
    pub poses: Vec<NamedPose>,
    pub kinds: Vec<ActorKind>,
    pub abilities: Vec<Ability>,
    pub scenes: Vec<Scene>,
    pub dialogues: Vec<Dialogue>,
    pub tilesets: Vec<Tileset>,
    pub sprites: Vec<Sprite>,
    pub sounds: Vec<Sound>,
    pub music: Vec<Music>,
    /// Names, in the order of their ids.
    pub markers: Vec<String>,
    pub events: Vec<String>,
    pub sides: Vec<String>,
    pub dialogue_names: Vec<String>,
}

impl Tables {
    pub fn scene_named(&self, name: &str) -> Option<SceneId> {
        self.scenes.iter().position(|s| s.name == name && !s.template).map(SceneId::from)
    }

    pub fn sprite_named(&self, name: &str) -> Option<SpriteId> {
        self.sprites.iter().position(|s| s.name == name).map(SpriteId::from)
    }

    pub fn sound_named(&self, name: &str) -> Option<SoundId> {
        self.sounds.iter().position(|s| s.name == name).map(SoundId::from)
    }

    pub fn marker_named(&self, name: &str) -> Option<MarkerId> {
        self.markers.iter().position(|m| m == name).map(MarkerId::from)
    }

    /// Every trial, in the order written.
    pub fn trials(&self) -> impl Iterator<Item = (&Scene, &Trial)> {
        self.scenes.iter().filter_map(|scene| Some((scene, scene.trial.as_ref()?)))
    }
}
