//! Bytes to text and back.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_base::text::{decode_text, encode_like, from_windows_1252, stray_byte};

const MIXED: &[u8] = b"caf\xc3\xa9\r\n\r\n# na\xefve \xff\r\n1 2\r\n";

#[test]
fn a_stray_byte_is_found_by_its_line_and_garbles_nothing_else() {
    assert_eq!(decode_text(MIXED), "café\n\n# na\u{fffd}ve \u{fffd}\n1 2\n");
    assert_eq!(stray_byte(MIXED).unwrap().line, 3);
    assert_eq!(stray_byte("a true \u{fffd}".as_bytes()), None);
    assert_eq!(stray_byte(b"1\0 \x002\0").unwrap().line, 1, "UTF-16 with no mark");
}

#[test]
fn converting_changes_only_the_stray_bytes() {
    assert_eq!(from_windows_1252(MIXED).unwrap(), "café\r\n\r\n# naïve ÿ\r\n1 2\r\n".as_bytes());
    assert_eq!(from_windows_1252("café".as_bytes()), None);
}

#[test]
fn stray_bytes_stay_with_their_lines_through_an_edit() {
    assert_eq!(encode_like(b"a \xe9\nb \xe8\n", "b \u{fffd}\nc\na \u{fffd}\n"), b"b \xe8\nc\na \xe9\n");
    assert_eq!(encode_like(b"1 2 # \xe9\n", "1 3 # \u{fffd}\n"), b"1 3 # \xe9\n");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_comment_keeps_its_bytes_whatever_they_are(comment in prop::collection::vec(any::<u8>(), 0..12)) {
        let file = |tiles: &[u8]| [b"# ", &comment[..], b" #\n", tiles].concat();
        let edited = decode_text(&file(b"1 2\n")).replace("\n1 2\n", "\n1 3\n");
        prop_assert_eq!(encode_like(&file(b"1 2\n"), &edited), file(b"1 3\n"));
    }
}
