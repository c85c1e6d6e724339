//! What can be read in a pack is what plays.

use crate::source;
use wickmoor_quest::{Envelope, Quest, Source};

#[test]
fn a_pack_of_either_format_plays_its_text_and_not_a_tree_that_differs() {
    let written = source(&[("mine.kdl", b"number \"price\" 5; flag \"f\"; actor \"a\" { health \"price\"; }")]);
    let forged = written.with_number("price", "500").unwrap();
    let tables = |source: Source| Quest::new(source).unwrap().tables().clone();
    assert_ne!(tables(forged.clone()), tables(written.clone()));
    let format_1 = Envelope { signature: *b"WICKPACK", version: 1, what: "pack" }.seal(&forged);
    for pack in [format_1, forged.to_pack()] {
        assert_eq!(tables(Source::from_pack(&pack).unwrap()), tables(written.clone()));
    }
}
