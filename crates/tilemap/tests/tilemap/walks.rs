//! Paths and lines of sight.

use crate::grids::read;
use glam::{IVec2, ivec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_tilemap::{Steps, first_obstacle, shortest_walk, walk_length};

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

    #[test]
    fn no_line_crosses_a_wall_unnoticed(x0 in -50f32..4.9, y0 in -50f32..50.0, x1 in 5.1f32..90.0, y1 in -50f32..50.0) {
        let (from, to) = (vec2(x0, y0), vec2(x1, y1));
        let along = first_obstacle(from, to, |cell| cell.x == 5).unwrap();
        prop_assert!((from.lerp(to, along).x - 5.0).abs() < 1e-3);
        prop_assert_eq!(first_obstacle(to, from, |cell| cell.x == 95), None);
    }
}
