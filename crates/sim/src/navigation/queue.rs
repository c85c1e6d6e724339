//! The frontier of a search.

use glam::IVec2;

/// The priorities in the queue at any one time must lie within this of one another.
const BUCKET_COUNT: usize = 1024;
/// The entries that room is made for in advance.
const RESERVED_ENTRIES: usize = 4096;
/// The end of a linked list.
const NO_ENTRY: u32 = u32::MAX;

/// A priority queue for small whole numbers, as a ring of stacks (Dial's buckets).
///
/// Of equal priorities the latest comes first, so A* presses on along one of many equal walks and leaves the rest.
pub(super) struct BucketQueue {
    /// The top entry of each stack.
    tops: Box<[u32; BUCKET_COUNT]>,
    entries: Vec<Entry>,
    /// The first of the entries that are free to be used again.
    first_spare: u32,
    length: usize,
    /// No priority in the queue is lower than this.
    lowest: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    node: IVec2,
    next: u32,
}

impl Default for BucketQueue {
    fn default() -> BucketQueue {
        BucketQueue {
            tops: Box::new([NO_ENTRY; BUCKET_COUNT]),
            entries: Vec::with_capacity(RESERVED_ENTRIES),
            first_spare: NO_ENTRY,
            length: 0,
            lowest: u32::MAX,
        }
    }
}

impl BucketQueue {
    pub(super) fn clear(&mut self) {
        self.tops.fill(NO_ENTRY);
        self.entries.clear();
        self.first_spare = NO_ENTRY;
        self.length = 0;
        self.lowest = u32::MAX;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline]
    pub(super) fn push(&mut self, node: IVec2, priority: u32) {
        let top = &mut self.tops[priority as usize % BUCKET_COUNT];
        let entry = Entry { node, next: *top };
        if let Some(spare) = self.entries.get_mut(self.first_spare as usize) {
            *top = self.first_spare;
            self.first_spare = spare.next;
            *spare = entry;
        } else {
            *top = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.length += 1;
        self.lowest = self.lowest.min(priority);
    }

    /// Takes the node with the lowest priority, unless that is above `limit`.
    #[inline]
    pub(super) fn pop_within(&mut self, limit: u32) -> Option<IVec2> {
        while self.length > 0 && self.lowest <= limit {
            let top = &mut self.tops[self.lowest as usize % BUCKET_COUNT];
            if let Some(entry) = self.entries.get_mut(*top as usize) {
                let taken = std::mem::replace(top, entry.next);
                entry.next = std::mem::replace(&mut self.first_spare, taken);
                self.length -= 1;
                return Some(entry.node);
            }
            self.lowest += 1;
        }
        None
    }
}
