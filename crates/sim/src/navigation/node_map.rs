//! A value for each node of a lattice, at a cost that follows the nodes that are used and not the size of the map.

use glam::IVec2;

/// A page is a square of nodes, whose side is two to this power.
const PAGE_SHIFT: i32 = 3;
const PAGE_SIDE: i32 = 1 << PAGE_SHIFT;
const PAGE_LENGTH: usize = (PAGE_SIDE * PAGE_SIDE) as usize;
/// The most pages that room is made for in advance. A map that needs more gets them as it goes.
const MAX_RESERVED_PAGES: usize = 4096;

/// A grid whose pages come into being as they are written to. Every other node has the default value.
#[derive(Default)]
pub(super) struct NodeMap<T> {
    pages_across: i32,
    /// Where each page starts in `values`. Those that have not been written to all share the blank page at 0.
    page_starts: Vec<u32>,
    written_pages: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> NodeMap<T> {
    /// Gives every node of a lattice of this size the default value.
    pub(super) fn reset(&mut self, size: IVec2) {
        for page in self.written_pages.drain(..) {
            self.page_starts[page as usize] = 0;
        }
        self.reserve(size);
        self.pages_across = pages_for(size).x;
        self.values.resize(PAGE_LENGTH, T::default());
    }

    /// Makes room for a lattice of this size, and changes no value.
    pub(super) fn reserve(&mut self, size: IVec2) {
        let page_count = pages_for(size).element_product() as usize;
        if self.page_starts.len() < page_count {
            self.page_starts.resize(page_count, 0);
            let reserved_pages = page_count.min(MAX_RESERVED_PAGES);
            self.written_pages.reserve(reserved_pages);
            self.values.reserve((reserved_pages + 1) * PAGE_LENGTH);
        }
    }

    /// Gives every node the value that it has in another map.
    pub(super) fn copy_from(&mut self, other: &NodeMap<T>) {
        self.pages_across = other.pages_across;
        self.page_starts.clone_from(&other.page_starts);
        self.written_pages.clone_from(&other.written_pages);
        self.values.clone_from(&other.values);
    }

    /// The value of a node, which must be on the lattice.
    #[inline]
    pub(super) fn get(&self, node: IVec2) -> T {
        self.values[self.page_starts[self.page_of(node)] as usize + place_in_page(node)]
    }

    /// The value of a node, to be changed. The node must be on the lattice.
    #[inline]
    pub(super) fn get_mut(&mut self, node: IVec2) -> &mut T {
        let page = self.page_of(node);
        let mut start = self.page_starts[page] as usize;
        if start == 0 {
            start = self.add_page(page);
        }
        &mut self.values[start + place_in_page(node)]
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> usize {
        let start = self.values.len();
        self.values.resize(start + PAGE_LENGTH, T::default());
        self.page_starts[page] = start as u32;
        self.written_pages.push(page as u32);
        start
    }

    #[inline]
    fn page_of(&self, node: IVec2) -> usize {
        ((node.y >> PAGE_SHIFT) * self.pages_across + (node.x >> PAGE_SHIFT)) as usize
    }
}

fn pages_for(size: IVec2) -> IVec2 {
    (size + PAGE_SIDE - 1) / PAGE_SIDE
}

#[inline]
fn place_in_page(node: IVec2) -> usize {
    ((node.y & (PAGE_SIDE - 1)) * PAGE_SIDE + (node.x & (PAGE_SIDE - 1))) as usize
}
