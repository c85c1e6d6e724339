//! The numbers by which the things in the tables refer to one another.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub u32);

        impl $id {
            /// The position of the thing in its table.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $id {
            #[inline]
            fn from(index: usize) -> Self {
                $id(index as u32)
            }
        }
    )*};
}

ids! {
    /// The id of a kind of actor.
    KindId,
    /// The id of an ability.
    AbilityId,
    /// The id of an item.
    ItemId,
    /// The id of a scene.
    SceneId,
    /// The id of a dialogue.
    DialogueId,
    /// The id of a tileset.
    TilesetId,
    /// The id of a sprite.
    SpriteId,
    /// The id of a sound effect.
    SoundId,
    /// The id of a tune.
    MusicId,
    /// The id of a flag, or of a scene's variable.
    GlobalId,
    /// The id of an event's name.
    EventId,
    /// The id of a marker's name. Markers of one name in several scenes share it.
    MarkerId,
    /// The id of a placed thing's name. Things of one name in several scenes share it.
    ThingId,
    /// The id of a side's name.
    SideId,
    /// The id of a text that players see.
    TextId,
}

impl EventId {
    /// The names of the events that the rules send, in the order of their ids.
    pub const BUILT_IN: [&str; 14] = [
        "hit", "died", "touch", "moved", "cast", "turn", "exit", "retry", "use", "lifted", "landed", "entered", "fell",
        "shrugged",
    ];
    /// The event of being hit.
    pub const HIT: EventId = EventId(0);
    /// The event of a death.
    pub const DIED: EventId = EventId(1);
    /// The event of being touched.
    pub const TOUCH: EventId = EventId(2);
    /// The event of having moved.
    pub const MOVED: EventId = EventId(3);
    /// The event of casting an ability.
    pub const CAST: EventId = EventId(4);
    /// The event of a turn passing.
    pub const TURN: EventId = EventId(5);
    /// The event of reaching the last floor's exit.
    pub const EXIT: EventId = EventId(6);
    /// The event of the player trying a trial again.
    pub const RETRY: EventId = EventId(7);
    /// The event of the hero using a thing with the talk button.
    pub const USE: EventId = EventId(8);
    /// The event of being lifted.
    pub const LIFTED: EventId = EventId(9);
    /// The event of coming down, after being thrown or dropped.
    pub const LANDED: EventId = EventId(10);
    /// The event of the hero coming into a room.
    pub const ENTERED: EventId = EventId(11);
    /// The event of falling into a pit.
    pub const FELL: EventId = EventId(12);
    /// The event of a blow being turned away by `immune`.
    pub const SHRUGGED: EventId = EventId(13);
}

impl TextId {
    /// The id of the text with nothing in it.
    pub const EMPTY: TextId = TextId(0);
}
