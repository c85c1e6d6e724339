use glam::{IVec2, ivec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_tilemap::{Grid, NumberGrid, Steps, decode_text, first_obstacle, shortest_walk, walk_length};

fn read(bytes: &[u8]) -> Result<Grid<i32>, String> {
    NumberGrid::parse(&decode_text(bytes)).map(|grid| grid.tiles().clone()).map_err(|e| e.to_string())
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let clean = read(b"0 1 2\n3 4 5\n").unwrap();
    assert_eq!((clean.size(), clean.get(ivec2(2, 1))), (ivec2(3, 2), Some(5)));
    let utf16: Vec<u8> = "\u{feff}0 1 2\r\n3 4 5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        &b"\xef\xbb\xbf0,1,2,\r\n3,4,5,"[..],
        b"# caf\xe9\r0\t1\t2 // top\r\r3;4;5\r",
        b"012\n345",
        b"0.0, 1E+00, \"2\"\n,,\n3,4,5",
        &utf16,
    ] {
        assert_eq!(read(saved).unwrap(), clean);
    }
}

#[test]
fn a_bad_grid_names_the_line_and_the_cause() {
    assert_eq!(read(b"\n0 1\n0 1 2\n0 1 2").unwrap_err(), "line 2: row 1 has 2 tiles where other rows have 3");
    assert_eq!(read(b"010\n0O0").unwrap_err(), "line 2: `O` is not a tile number; write a whole number");
    assert_eq!(read(b"1,,1\n1,,1").unwrap_err(), "line 1: an empty cell is not a tile number; write a whole number");
    assert_eq!(read(b"1,1\n#N/A,1").unwrap_err(), "line 2: `#N/A` is not a tile number; write a whole number");
    assert_eq!(read(b"# nothing").unwrap_err(), "line 1: there are no tile numbers in this map");
}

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
