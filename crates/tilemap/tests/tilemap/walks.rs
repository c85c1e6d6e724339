//! Paths and lines of sight.

use crate::grids::read;
use glam::{IVec2, ivec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_tilemap::{Steps, WAYS, first_obstacle, shortest_walk, walk_length};

#[test]
fn a_walk_goes_round_corners_and_never_cuts_them() {
    let map = read(b"111\n101\n111\n000\n111").unwrap();
    let length =
        |to, steps| shortest_walk(IVec2::ZERO, to, steps, |at| map.get(at) == Some(1)).map(|w| walk_length(&w));
    assert_eq!(length(ivec2(2, 2), Steps::Diagonal), Some(4.0));
    assert_eq!(length(ivec2(2, 2), Steps::Straight), Some(4.0));
    assert_eq!(length(ivec2(0, 4), Steps::Diagonal), None);
    let open = shortest_walk(IVec2::ZERO, ivec2(2, 2), Steps::Diagonal, |at| map.get(at).is_some()).unwrap();
    assert_eq!(walk_length(&open), 2.0 * 2f64.sqrt());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Recordings of format 1 were made with that crate's choice among equal walks.
    #[test]
    fn a_walk_is_the_very_one_that_the_pathfinding_crate_finds(walls in prop::collection::vec(0..5, 196), x in 0..14, y in 0..14) {
        let (from, to) = (ivec2(6, 7), ivec2(x, y));
        let open = |at: IVec2| at.min_element() >= 0 && at.max_element() < 14 && (walls[(at.y * 14 + at.x) as usize] > 0 || at == from);
        let next = |at: IVec2, count| WAYS.into_iter().take(count).filter(move |way| [*way, way.with_x(0), way.with_y(0)].iter().all(|&way| open(at + way))).map(move |way| at + way);
        let cost = |gap: IVec2| gap.abs().min_element() * 414_214 + gap.abs().max_element() * 1_000_000;
        let diagonal = pathfinding::prelude::astar(&from, |&at| next(at, 8).map(move |cell| (cell, cost(cell - at))), |&at| cost(to - at), |&at| at == to);
        prop_assert_eq!(shortest_walk(from, to, Steps::Diagonal, open), diagonal.map(|(cells, _)| cells));
        prop_assert_eq!(shortest_walk(from, to, Steps::Straight, open), pathfinding::prelude::bfs(&from, |&at| next(at, 4), |&at| at == to));
    }

    #[test]
    fn no_line_crosses_a_wall_unnoticed(x0 in -50f32..4.9, y0 in -50f32..50.0, x1 in 5.1f32..90.0, y1 in -50f32..50.0) {
        let (from, to) = (vec2(x0, y0), vec2(x1, y1));
        let along = first_obstacle(from, to, |cell| cell.x == 5).unwrap();
        prop_assert!((from.lerp(to, along).x - 5.0).abs() < 1e-3);
        prop_assert_eq!(first_obstacle(to, from, |cell| cell.x == 95), None);
    }
}
