//! A quest as the rules and the view read it.
//!
//! [`Tables`] holds one list for each kind of declaration. Things refer to one another by ids, which index those
//! lists: `tables[scene_id]` is a [`Scene`]. Everything here is plain data, with every name resolved and every
//! default filled in. Lengths are in tiles, times in seconds and angles in radians, unless a field says otherwise.

mod ability;
mod action;
mod actor;
mod credits;
mod crossing;
mod dialogue;
mod doorway;
mod drawing;
mod expr;
mod facing;
mod footprint;
mod handling;
mod ids;
mod inline;
mod item;
mod journal;
mod lasting;
mod operator;
mod page;
mod placement;
mod pose;
mod rect;
mod region;
mod repainting;
mod rooms;
mod root;
mod scene;
mod sheet;
mod solid_shapes;
mod sound;
mod sprite;
mod stat;
mod style;
mod surface;
mod test;
mod text;
mod tileset;
mod trial;
mod walkable;

pub use ability::{Ability, Area, Dash, Delivery, Motion, Projectile, Shape, Spared, Summon, ThingsHit};
pub use action::{Action, Actions, Destination, Effect, Stick};
pub use actor::{ActorKind, Body, Clause, LocalVariable, State, Transition, Trigger};
pub use credits::{Credit, roll_ticks};
pub use dialogue::{Ask, Beat, Chance, Choice, Dialogue, DialogueKind, Walk};
pub use doorway::{Approach, Doorway};
pub use drawing::{Drawing, DrawnCells, DrawnLayer, DrawnPicture, FreeTile, LayerLook, MapDepth};
pub use expr::{Ahead, Axis, Expr, Guarded, Near, Offset, Place, Point, Who};
pub use facing::{Faces, Patrol, SightCone, Turn};
pub use footprint::{Footprint, MAX_WALL_RADIUS, MIN_WALL_RADIUS, meets_walls, wall_radius};
pub use handling::{Liftable, Pushable};
pub use ids::{
    AbilityId, DialogueId, EventId, GlobalId, ItemId, KindId, MarkerId, MusicId, SceneId, SideId, SoundId, SpriteId,
    TextId, ThingId, TilesetId,
};
pub use item::{Ammunition, Bonus, Item, ItemAction, ItemUse};
pub use journal::{Journal, Task};
pub use lasting::{Bar, Counter, Gait, Haze, Icons, Lasting, Layer, Look, Motes, Move, Widget};
pub(crate) use operator::MAX_NUMBER;
pub use operator::{Binary, Unary};
pub use page::{MAX_OWN_PAGES, Page, PageContent, PageFigure};
pub use placement::{KeyBasis, Placement, PlacementId};
pub use pose::{Direction, NamedPose, Pose, PoseName};
pub use rect::Rect;
pub use region::Region;
pub use repainting::{NumberOrName, Repainting, SetTile, TileWalls};
pub use rooms::{RoomGrid, RoomId, Rooms};
pub use root::{Global, Rename, SavedName, Tables};
pub use scene::{Door, Edge, Layout, Scene, SceneVariable, Spread};
pub use sheet::{Frames, Lane, Lanes, SheetCell, SpriteSheet};
pub use solid_shapes::{SolidShape, SolidShapes};
pub use sound::{Instrument, MAX_SOUND_SECONDS, MAX_TUNE_SECONDS, Music, Note, Sound, Tone, Wave};
pub use sprite::{Ease, Light, PartMotion, Sprite, SpritePart, Sway};
pub use stat::{PerStat, Stat};
pub use style::{BoxPicture, DialogueBoxStyle, Style};
pub use surface::{Belt, GroundDamage, MapSurfaces, Pit, Surface};
pub use test::{BotSkill, Claim, ClaimKind, Journey, Moment, Test, WinRange};
pub use text::{Text, TextOperand, Wording};
pub use tileset::{Ground, Role, Scatter, Solid, Stand, Tile, TileFrame, Tileset};
pub use trial::{Control, Medal, MedalRule, Reward, Trial};
pub use walkable::Walkable;

use std::sync::Arc;

/// The number of ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 60;

/// The most actors that a scene holds at a time.
pub const MAX_ACTORS: usize = 20_000;

/// Red, green and blue, each from 0 to 1.
pub type Colour = glam::Vec3;

/// A picture, sound or font file, not yet decoded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asset {
    /// The file's path within the quest.
    pub path: String,
    /// The file's contents. They are empty in a quest that comes from a recording.
    pub bytes: Arc<[u8]>,
}
