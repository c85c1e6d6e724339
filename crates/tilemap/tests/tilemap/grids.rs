//! Grids of numbers, as people really keep them.

use glam::{IVec2, ivec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_tilemap::{Grid, MapFile, NumberGrid, decode_text, encode_like};

pub(crate) fn read(bytes: &[u8]) -> Result<Grid<i32>, String> {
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
    assert_eq!(read(b"# nothing").unwrap_err(), "line 1: there are no tile numbers in this map: it has no rows");
}

/// The same map of 5 by 3.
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
    "#define W 5\nint start[] = {1, 2};\nconst int map[3][5] = {\n  {0,1,2,3,4}, /* top */\n  {5,6,7,8,9},\n  {1,1,0,1,1}\n};\n",
    "class A {\n int COLS = 5;\n int[] m = new int[]{\n  0, 1, 2, 3, 4,\n  5, 6, 7, 8, 9,\n  1, 1, 0, 1, 1\n };\n}\n",
    "String[] level = {\n  \"01234\",\n  \"56789\",\n  \"11011\",\n};\n",
    "LEVEL = (\n    (0, 1, 2, 3, 4),\n    (5, 6, 7, 8, 9),\n    (1, 1, 0, 1, 1),\n)\n",
    "return { -- cellar\n{0,1,2,3,4},\n{5,6,7,8,9},\n{1,1,0,1,1}}",
    "[header]\nwidth=5\nheight=3\norientation=isometric\n\n[layer]\ntype=floor\ndata=\n0,1,2,3,4,\n5,6,7,8,9,\n1,1,0,1,1\n\n[event]\nlocation=1,1,1,1\n",
    "0.0,1.0,2.0,3.0,4.0\n5.0,6.0,7.0,8.0,9.0\n1.0,1.0,0.0,1.0,1.0\n",
    "| 0 | 1 | 2 | 3 | 4 |\r| 5 | 6 | 7 | 8 | 9 |\r| 1 | 1 | 0 | 1 | 1 |\r",
    "m = [0 1 2 3 4; 5 6 7 8 9; 1 1 0 1 1];\n",
];

fn saved(file: &[u8], tiles: &Grid<i32>) -> Result<Vec<u8>, String> {
    let text = decode_text(file);
    let map = MapFile::parse("", &text, &mut |_| Err(String::new())).unwrap();
    Ok(encode_like(file, &map.with_tiles(&text, std::slice::from_ref(tiles), IVec2::ZERO)?))
}

#[test]
fn every_style_reads_alike_and_one_tile_changes_one_byte() {
    let mut tiles = read(STYLES[0].as_bytes()).unwrap();
    let (plain, _) = (tiles.clone(), tiles.set(ivec2(1, 1), 2));
    for text in STYLES {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        for file in [text.as_bytes().to_vec(), utf16] {
            assert_eq!(read(&file).as_ref(), Ok(&plain), "{text}");
            assert_eq!(saved(&file, &plain).unwrap(), file);
            let changed = saved(&file, &tiles).unwrap();
            assert_eq!(
                (changed.len(), changed.iter().zip(&file).filter(|(a, b)| a != b).count()),
                (file.len(), 1),
                "{text}"
            );
        }
    }
}

#[test]
fn a_wider_number_keeps_the_columns_or_is_refused() {
    let mut tiles = read(STYLES[0].as_bytes()).unwrap();
    tiles.set(ivec2(1, 1), 10);
    let text = |n: usize| saved(STYLES[n].as_bytes(), &tiles).map(|file| String::from_utf8(file).unwrap());
    assert!(text(2).unwrap().contains("\n 5 10  7  8  9\n") && text(3).unwrap().contains("\n5  10 7  8  9\n"));
    assert!(text(5).unwrap_err().contains("10 is no single digit"));
}

#[test]
fn a_square_on_one_line_is_folded_and_stays_on_its_line() {
    let mut tiles = read(b"0000012003400000\n").unwrap();
    assert_eq!((tiles.size(), tiles.get(ivec2(2, 2))), (ivec2(4, 4), Some(4)));
    tiles.set(ivec2(0, 3), 9);
    assert_eq!(saved(b"0000012003400000\n", &tiles).unwrap(), b"0000012003409000\n");
    assert_eq!(read(b"int m[2][3] = {1,2,3,4,5,6};  ").unwrap().size(), ivec2(3, 2));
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
        let why = read(text.as_bytes()).unwrap_err();
        assert!(why.starts_with(&format!("line {line}: ")) && why.contains(cause), "{text}\n{why}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_resized_map_reads_back_and_keeps_its_words(style in 0..STYLES.len(), width in 1..12, height in 1..9, seed in 0..1000) {
        let tiles = Grid::from_fn(ivec2(width, height), |at| (at.x * seed + at.y * 7 + seed) % 10);
        let words = |file: &[u8]| file.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        match saved(STYLES[style].as_bytes(), &tiles) {
            Ok(file) => prop_assert!(read(&file) == Ok(tiles) && (words(&file) >= words(STYLES[style].as_bytes()) || height < 3)),
            Err(why) => prop_assert!(width.min(height) <= 4, "{why}"),
        }
    }

    #[test]
    fn no_damage_makes_the_reader_panic(style in 0..STYLES.len(), cuts in prop::collection::vec((any::<usize>(), "[0-9 ,;\n\\[\\]{}()\"#=xé/*-]{0,3}"), 1..5)) {
        let mut text = STYLES[style].to_owned();
        for (at, new) in cuts {
            let at = text.floor_char_boundary(at % (text.len() + 1));
            text.replace_range(at..text.ceil_char_boundary(at + at % 3), &new);
        }
        if let Ok(tiles) = read(text.as_bytes()) {
            prop_assert_eq!(saved(text.as_bytes(), &tiles).unwrap_or(text.clone().into()), text.as_bytes());
        }
    }
}
