//! Going round other actors, in turns.

use super::cache::consult;
use super::ground::Ground;
use super::lattice::Root;
use glam::IVec2;

/// The most cells that are looked at. A walker waits rather than go further out of its way than this finds.
const MAX_CELLS: u32 = 150;

/// The first cell of a short walk between two cells that enters none that `is_taken`, but for its last.
///
/// The search starts from the far end, so it is over at once if that is surrounded.
pub(crate) fn detour(ground: &Ground, from: IVec2, to: IVec2, is_taken: impl Fn(IVec2) -> bool) -> Option<IVec2> {
    let is_barred = |cell: IVec2| cell != to && is_taken(cell);
    consult(ground, |pathfinder| {
        let lattice = &mut pathfinder.lattice;
        let search = &mut *pathfinder.own_search;
        search.begin(lattice, Root::Node(to), Some(from));
        let mut cells_seen = 0;
        search.cost_of(from, u32::MAX, |cell| {
            cells_seen += 1;
            if cells_seen > MAX_CELLS || is_barred(cell) { 0 } else { lattice.links(cell) }
        })?;
        search.step_back(from, lattice.links(from), |cell| if is_barred(cell) { i32::MAX } else { 0 })
    })
}
