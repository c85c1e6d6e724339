//! The sprites' pictures, each decoded when it is first needed.

use wickmoor_assets::{ArtSizes, SpriteArt};
use wickmoor_quest::tables::{SpriteId, Tables};

/// The pictures of one quest's sprites.
#[derive(Default)]
pub(super) struct SpritePictures {
    sizes: Option<ArtSizes>,
    /// By sprite. The inner `None` is a damaged file.
    decoded: Vec<Option<Option<SpriteArt>>>,
}

impl SpritePictures {
    /// It is `None` for a damaged file.
    #[inline]
    pub(super) fn get(&mut self, tables: &Tables, id: SpriteId) -> Option<&SpriteArt> {
        if self.decoded.len() <= id.index() {
            self.decoded.resize_with(id.index() + 1, || None);
        }
        let sizes = self.sizes.get_or_insert_with(|| ArtSizes::of(tables));
        self.decoded[id.index()].get_or_insert_with(|| SpriteArt::decode(tables, id, sizes).ok()).as_ref()
    }
}
