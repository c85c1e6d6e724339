//! Some nodes of a lattice that are known to be joined, which spare the marking out of their whole region.

use super::lattice::{Lattice, Root};
use super::node_map::NodeMap;
use super::search::Search;
use glam::IVec2;

/// How many districts can have members.
const DISTRICT_COUNT: usize = 8;

/// Nodes that can be walked to from all the others in their district. Each is searched only once, as it joins.
#[derive(Default)]
pub(super) struct Network {
    members: NodeMap<bool>,
    /// The number of each district that has members, with the first of them.
    first_members: [Option<(u32, IVec2)>; DISTRICT_COUNT],
    /// Whether a search has failed to join it. The nodes of that search are among the members, so it is of no more use.
    is_spoilt: bool,
}

impl Network {
    pub(super) fn reset(&mut self, size: IVec2) {
        self.members.reset(size);
        self.first_members = Default::default();
        self.is_spoilt = false;
    }

    /// Whether two nodes of a district can be shown to be joined. If they cannot, they still may be.
    pub(super) fn joins(
        &mut self,
        lattice: &mut Lattice,
        search: &mut Search,
        district: u32,
        [start, end]: [IVec2; 2],
    ) -> bool {
        let mut slots = self.first_members.iter_mut();
        let Some(slot) = slots.find(|slot| slot.is_none_or(|(number, _)| number == district)) else { return false };
        let (_, first_member) = *slot.get_or_insert((district, start));
        *self.members.get_mut(first_member) = true;
        for (node, aim) in [(end, first_member), (start, end)] {
            if self.is_spoilt || self.members.get(node) {
                continue;
            }
            search.begin(lattice, Root::Node(node), Some(aim));
            let enrol = |node| (lattice.links(node), std::mem::replace(self.members.get_mut(node), true));
            self.is_spoilt = search.spread(u32::MAX, enrol).is_none();
        }
        !self.is_spoilt
    }
}
