//! Finds room for bitmaps in the atlas's texture, and queues them to be uploaded.

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use wickmoor_assets::Bitmap;
use wickmoor_quest::tables::Rect;

/// The width and height of the texture, in pixels.
///
/// It is no power of two, since its rows would then evict one another from the cache of a processor that draws.
pub(crate) const ATLAS_SIDE: u32 = 4080;

thread_local! {
    /// The upload queue of the packer that last drew. Several views, such as the editor's, take turns at one texture.
    static TEXTURE_HOLDER: RefCell<Weak<Mutex<Vec<Upload>>>> = const { RefCell::new(Weak::new()) };
}

/// A bitmap that is waiting to be copied into the texture.
pub(crate) struct Upload {
    pub corner: UVec2,
    pub bitmap: Bitmap,
}

/// The uploads that are waiting. The atlas and its frames share one queue, so a frame that is never drawn loses none.
#[derive(Clone, Default)]
pub(crate) struct UploadQueue {
    uploads: Arc<Mutex<Vec<Upload>>>,
}

impl UploadQueue {
    /// Empties the queue, and gives what was in it.
    pub(crate) fn take_all(&self) -> Vec<Upload> {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Upload>> {
        // A panic on another thread cannot leave the list half changed.
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The free space of the texture.
pub(super) struct Packer {
    allocator: AtlasAllocator,
    queue: UploadQueue,
    /// Whether a bitmap has been refused for lack of room.
    pub has_overflowed: bool,
}

impl Packer {
    pub(super) fn new() -> Packer {
        let allocator = AtlasAllocator::new(size2(ATLAS_SIDE as i32, ATLAS_SIDE as i32));
        Packer { allocator, queue: UploadQueue::default(), has_overflowed: false }
    }

    /// Whether what this has packed is still in the texture, because no other packer has taken it since.
    pub(super) fn holds_texture(&self) -> bool {
        TEXTURE_HOLDER.with_borrow(|holder| holder.as_ptr() == Arc::as_ptr(&self.queue.uploads))
    }

    /// Notes that the texture is about to be overwritten by this packer.
    pub(super) fn take_texture(&self) {
        TEXTURE_HOLDER.set(Arc::downgrade(&self.queue.uploads));
    }

    pub(super) fn upload_queue(&self) -> UploadQueue {
        self.queue.clone()
    }

    /// Frees the whole texture.
    pub(super) fn clear(&mut self) {
        self.allocator.clear();
        self.queue.lock().clear();
        self.has_overflowed = false;
    }

    /// Places a bitmap, and gives its region less `inset_pixels` on each side. It is `None` if there is no room.
    pub(super) fn pack(&mut self, bitmap: Bitmap, inset_pixels: f32) -> Option<Rect> {
        let Some(allocation) = self.allocator.allocate(size2(bitmap.size.x as i32, bitmap.size.y as i32)) else {
            self.has_overflowed = true;
            return None;
        };
        let corner = uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        let min = (corner.as_vec2() + inset_pixels) / ATLAS_SIDE as f32;
        let max = ((corner + bitmap.size).as_vec2() - inset_pixels) / ATLAS_SIDE as f32;
        self.queue.lock().push(Upload { corner, bitmap });
        Some(Rect { min, max })
    }
}
