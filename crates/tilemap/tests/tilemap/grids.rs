//! Grids of numbers, as people really keep them.

use crate::support::{layer_names, rows};
use glam::{IVec2, ivec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_base::text::{decode_text, encode_like};
use wickmoor_tilemap::{EMPTY, EditError, Grid, MapData, MapEdit, MapError, read_number_grid};

const RIGHT_ALIGNED: &str = STYLES[2];
const LEFT_ALIGNED: &str = STYLES[3];
const PACKED: &str = STYLES[5];

/// The same map of 5 by 3, in each style.
const STYLES: [&str; 22] = [
    "0 1 2 3 4\n5 6 7 8 9\n1 1 0 1 1\n",
    "0,1,2,3,4,\r\n5,6,7,8,9,\r\n1,1,0,1,1",
    " 0  1  2  3  4\n 5  6  7  8  9\n 1  1  0  1  1\n",
    "0  1  2  3  4\n5  6  7  8  9\n1  1  0  1  1\n",
    "00 01 02 03 04\n05 06 07 08 09\n01 01 00 01 01\n",
    "01234\r\r\n56789\r\r\n11011\r\r\n",
    "Level 2\n5 3\n01234\n56789\n11011\n\n0 = wall\n1 floor\n",
    "3\n5\n0\t1\t2\t3\t4\n5\t6\t7\t8\t9\n1\t1\t0\t1\t1\n",
    "5 3\nThe cellar\n2 1\n0 1 2 3 4 # top\n\n5 6 7 8 9\n\n1 1 0 1 1\n",
    "Size: 5x3\n0;1;2;3;4\n5;6;7;8;9\n1;1;0;1;1\n",
    "width=5\nheight=3\n0 1 2 3 4\n5 6 7 8 9\n1 1 0 1 1\nLegend: 0 wall, 1 floor, 2 door\n",
    "[[0, 1, 2, 3, 4],\n [5, 6, 7, 8, 9],\n [1, 1, 0, 1, 1]]\n",
    "[0,1,2,3,4]\n[5,6,7,8,9]\n[1,1,0,1,1]\n",
    "#define W 5\nint start[] = {1, 2};\n\
     const int map[3][5] = {\n  {0,1,2,3,4}, /* top */\n  {5,6,7,8,9},\n  {1,1,0,1,1}\n};\n",
    "class A {\n int COLS = 5;\n int[] m = new int[]{\n  0, 1, 2, 3, 4,\n  5, 6, 7, 8, 9,\n  1, 1, 0, 1, 1\n };\n}\n",
    "String[] level = {\n  \"01234\",\n  \"56789\",\n  \"11011\",\n};\n",
    "LEVEL = (\n    (0, 1, 2, 3, 4),\n    (5, 6, 7, 8, 9),\n    (1, 1, 0, 1, 1),\n)\n",
    "return { -- cellar\n{0,1,2,3,4},\n{5,6,7,8,9},\n{1,1,0,1,1}}",
    "[header]\nwidth=5\nheight=3\norientation=isometric\n\n\
     [layer]\ntype=floor\ndata=\n0,1,2,3,4,\n5,6,7,8,9,\n1,1,0,1,1\n\n[event]\nlocation=1,1,1,1\n",
    "0.0,1.0,2.0,3.0,4.0\n5.0,6.0,7.0,8.0,9.0\n1.0,1.0,0.0,1.0,1.0\n",
    "| 0 | 1 | 2 | 3 | 4 |\r| 5 | 6 | 7 | 8 | 9 |\r| 1 | 1 | 0 | 1 | 1 |\r",
    "m = [0 1 2 3 4; 5 6 7 8 9; 1 1 0 1 1];\n",
];

fn read(file: &[u8]) -> Result<Grid<i32>, MapError> {
    read_number_grid(&decode_text(file))
}

#[track_caller]
fn refusal(file: &[u8]) -> String {
    read(file).unwrap_err().to_string()
}

/// The file with these tiles.
fn saved(file: &[u8], tiles: &Grid<i32>) -> Result<Vec<u8>, EditError> {
    let text = decode_text(file);
    let edit = MapEdit::SetTiles { layers: std::slice::from_ref(tiles), object_shift: IVec2::ZERO };
    let new_text = MapData::read_alone("", &text).unwrap().edit(&text, &edit)?;
    Ok(encode_like(file, &new_text))
}

/// The map of `STYLES`, with this tile in place of its 6.
fn sample_with(tile: i32) -> Grid<i32> {
    let mut tiles = read(STYLES[0].as_bytes()).unwrap();
    tiles.set(ivec2(1, 1), tile);
    tiles
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}0 1 2\r\n3 4 5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        &b"0 1 2\n3 4 5\n"[..],
        b"\xef\xbb\xbf0,1,2,\r\n3,4,5,",
        b"# caf\xe9\r0\t1\t2 // top\r\r3;4;5\r",
        b"012\n345",
        b"0.0, 1E+00, \"2\"\n,,\n3,4,5",
        &utf16,
    ] {
        assert_eq!(rows(&read(file).unwrap()), [[0, 1, 2], [3, 4, 5]]);
    }
}

#[test]
fn a_bad_grid_names_the_line_and_the_cause() {
    assert_eq!(refusal(b"\n0 1\n0 1 2\n0 1 2"), "line 2: row 1 has 2 tiles where other rows have 3");
    assert_eq!(refusal(b"010\n0O0"), "line 2: `O` is not a tile number; write a whole number");
    assert_eq!(refusal(b"1,,1\n1,,1"), "line 1: an empty cell is not a tile number; write a whole number");
    assert_eq!(refusal(b"1,1\n#N/A,1"), "line 2: `#N/A` is not a tile number; write a whole number");
    assert_eq!(refusal(b"# nothing"), "line 1: there are no tile numbers in this map: it has no rows");
}

#[test]
fn every_style_reads_alike_and_one_tile_changes_one_byte() {
    let original = sample_with(6);
    for text in STYLES {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        for file in [text.as_bytes().to_vec(), utf16] {
            assert_eq!(read(&file).unwrap(), original, "{text}");
            assert_eq!(saved(&file, &original).unwrap(), file);
            let changed = saved(&file, &sample_with(2)).unwrap();
            assert_eq!(changed.len(), file.len(), "{text}");
            assert_eq!(changed.iter().zip(&file).filter(|(new, old)| new != old).count(), 1, "{text}");
        }
    }
}

#[test]
fn a_wider_number_keeps_the_columns() {
    for (style, row) in [(RIGHT_ALIGNED, "\n 5 10  7  8  9\n"), (LEFT_ALIGNED, "\n5  10 7  8  9\n")] {
        let text = decode_text(&saved(style.as_bytes(), &sample_with(10)).unwrap());
        assert!(text.contains(row), "{text}");
    }
}

#[test]
fn packed_digits_take_a_wider_number_only_if_they_may_be_restyled() {
    let error = saved(PACKED.as_bytes(), &sample_with(10)).unwrap_err();
    assert!(error.to_string().contains("10 is no single digit"), "{error}");
    let text = decode_text(PACKED.as_bytes());
    let edit = MapEdit::SetTilesRestyled { layers: &[sample_with(10)] };
    let restyled = MapData::read_alone("", &text).unwrap().edit(&text, &edit).unwrap();
    assert_eq!(restyled, "0 1 2 3 4\n5 10 7 8 9\n1 1 0 1 1\n");
}

#[test]
fn a_square_on_one_line_is_folded_and_stays_on_its_line() {
    let mut tiles = read(b"0000012003400000\n").unwrap();
    assert_eq!(rows(&tiles), [[0, 0, 0, 0], [0, 1, 2, 0], [0, 3, 4, 0], [0, 0, 0, 0]]);
    tiles.set(ivec2(0, 3), 9);
    assert_eq!(saved(b"0000012003400000\n", &tiles).unwrap(), b"0000012003409000\n");
    assert_eq!(read(b"int m[2][3] = {1,2,3,4,5,6};  ").unwrap().size(), ivec2(3, 2));
}

#[test]
fn a_flare_map_has_layers_in_which_0_is_no_tile() {
    let text = "[layer]\ntype=floor\ndata=\n0,1,2\n[layer]\ntype=props\ndata=\n0,7,0\n[event]\nlocation=1,1\n";
    let map = MapData::read_alone("", text).unwrap();
    assert_eq!(layer_names(&map), ["floor", "props"]);
    assert_eq!(map.layers[1].tiles.cells(), [EMPTY, 7, EMPTY]);
    assert_eq!(map.tiles_as_written(1).cells(), [0, 7, 0]);
    assert_eq!(&text[map.tile_span(1, ivec2(1, 0))], "7");
    assert_eq!(map.object_count(), 1);
}

#[test]
fn a_map_that_could_be_read_in_two_ways_has_a_warning() {
    let map = MapData::read_alone("", "1 1 1\n# 0 #\n1 1 1").unwrap();
    assert_eq!(map.ambiguity().map(|warning| warning.line), Some(2));
}

#[test]
fn nothing_is_guessed() {
    for (text, line, cause) in [
        ("5 4\n0 1 2 3 4\n5 6 7 8 9\n1 1 0 1 1", 1, "the header says `5 4`, but there are 3 rows of 5"),
        ("Cellar\nheight: 4\n0 1 2 3 4\n5 6 7 8 9", 2, "the header says `4`"),
        ("int m[3][4] = {{1,2,3},{4,5,6},{7,8,9}};", 1, "the header says `3 by 4`"),
        ("[header]\nwidth=4\n[layer]\ndata=\n1,2,3", 2, "the header says `4`"),
        ("0 1 X 3 4\n5 6 7 8 9\n1 1 0 1 1", 1, "`X` is not a tile number"),
        ("0 1 2 3 4\n5 6 7 8 9\n1 1 O 1", 3, "`O` is not a tile number"),
        ("01234\n56789\n1101l", 3, "`l` is not a tile number"),
        ("{{X,1,2},\n{3,4,5},\n{6,7,8}}", 1, "not all tile numbers"),
        ("0 1 2 3 4\n5 6 7 8 9\n1 1", 3, "row 3 has 2 tiles"),
        ("0 1 2\n3 4 5\nLevel two\n6 7 8", 3, "lies between rows"),
        ("a = [[1,2],[3,4]]\nb = [[1,2],[3,4]]", 2, "a second grid"),
        ("[[[1,2],[3,4]],\n[[1,2],[3,4]]]", 2, "a second grid"),
        ("[[1,2],\n[3,4]", 1, "never closed"),
        ("010101010101010101", 1, "their width is unclear"),
        ("4\n-6 7 8\n1 1 0 1 1", 1, "the header says"),
        ("2 3\n1 2 3 4 5 6", 1, "either of these could be the width"),
        ("1\t\t1\t1\n1\t1\t\t1\n1\t1\t1\t\n", 1, "an empty cell"),
        ("1\t1\t\n\t1\t1\n", 2, "an empty cell"),
        ("4 3 1 1\n1 1 1 1\n1 0 0 1\n1 1 1 1", 1, "could be the map's size or its first row"),
        ("1,5;1,5;2,0\n1,0;1,0;2,0", 1, "parted by `;` and in another way"),
        ("# layer 1\n1 1 1\n1 0 1\n\n# layer 2\n2 2 2\n2 0 2", 6, "a second grid"),
        ("1111\n#001\n1001\n1111", 2, "just as wide as a row"),
        ("1 1 1\n# 0 #\n1 1 1", 2, "just as wide as a row"),
        ("2 3\n1 1\n1 1\n1 1", 1, "could be the map's size or its first row"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert_eq!(error.line, line, "{text}\n{error}");
        assert!(error.message().contains(cause), "{text}\n{error}");
    }
}

fn letter_count(file: &[u8]) -> usize {
    file.iter().filter(|byte| byte.is_ascii_alphabetic()).count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_resized_map_reads_back_and_keeps_its_words(
        style in prop::sample::select(&STYLES[..]),
        width in 1..12,
        height in 1..9,
        seed in 0..1000,
    ) {
        let tiles = Grid::from_fn(ivec2(width, height), |cell| (cell.x * seed + cell.y * 7 + seed) % 10);
        match saved(style.as_bytes(), &tiles) {
            Ok(file) => {
                prop_assert_eq!(read(&file).unwrap(), tiles);
                // A row that is removed takes its comment with it.
                if height >= 3 {
                    prop_assert!(letter_count(&file) >= letter_count(style.as_bytes()));
                }
            }
            Err(error) => prop_assert!(width.min(height) <= 4, "{error}"),
        }
    }

    #[test]
    fn no_damage_makes_the_reader_panic(
        style in prop::sample::select(&STYLES[..]),
        damage in prop::collection::vec((any::<usize>(), "[0-9 ,;\n\\[\\]{}()\"#=xé/*-]{0,3}"), 1..5),
    ) {
        let mut text = style.to_owned();
        for (roll, replacement) in damage {
            let start = text.floor_char_boundary(roll % (text.len() + 1));
            text.replace_range(start..text.ceil_char_boundary(start + start % 3), &replacement);
        }
        if let Ok(tiles) = read(text.as_bytes())
            && let Ok(file) = saved(text.as_bytes(), &tiles)
        {
            prop_assert_eq!(file, text.as_bytes());
        }
    }
}
