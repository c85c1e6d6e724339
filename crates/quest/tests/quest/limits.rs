//! Quests that are too large, and files that are odd.

use crate::{report, shipped, source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_quest::{Quest, Source, readers_agree};

fn numbered(count: usize, line: &str) -> String {
    (0..count).map(|n| line.replace('@', &n.to_string()) + "\n").collect()
}

#[test]
fn what_is_past_a_limit_is_refused_by_that_limits_name() {
    let heir = numbered(2000, r#"actor "a@" extends="b""#);
    let terms = format!(
        "number \"n\" \"{}0\"\nactor \"b\" {{ enter {{\n{}}} }}",
        "time + ".repeat(99),
        numbered(20_000, "heal \"n\"")
    );
    for (text, limit) in [
        ("// x\n".repeat(500_000), "at most 2 MB"),
        (numbered(5001, "flag \"f@\""), "at most 5000 of `flag`"),
        (format!("actor \"b\" {{\n{}}}\n{heir}", numbered(1000, "pose \"p\"")), "1000000 lines, values and terms"),
        (terms, "1000000 lines, values and terms"),
        (format!("number \"n\" \"{}1\"", "(".repeat(40)), "400 terms, 32 deep"),
    ] {
        let errors = report("mine.kdl", &text).errors;
        assert!(
            errors.iter().any(|it| it.file == "mine.kdl" && it.message.contains(limit)),
            "{limit}: {:?}",
            errors.first()
        );
    }
    let (map, scenes) = (
        format!("2{}3\n{}", "1".repeat(510), numbered(511, &"1".repeat(512))),
        numbered(130, "scene \"s@\" extends=\"yard\""),
    );
    let report = Quest::check(source(&[("yard.txt", map.as_bytes()), ("mine.kdl", scenes.as_bytes())])).1;
    assert!(matches!(&report.errors[..], [only] if only.message.contains("33 million tiles")), "{report}");
}

#[test]
fn only_the_first_few_hundred_mistakes_are_told() {
    assert_eq!(report("mine.kdl", &numbered(3000, "actor \"a@\" { health \"x@\"; }")).errors.len(), 500);
}

#[test]
fn a_small_pack_cannot_unpack_to_millions_of_lines() {
    let mut bomb = Source::default();
    (0..3).for_each(|n| bomb.insert(&format!("{n}.kdl"), "a 1 1 1\n".repeat(90_000).as_bytes()));
    assert!(Source::from_pack(&bomb.to_pack()).unwrap_err().contains("at most 2 MB and 100000 lines"));
}

#[test]
fn a_named_file_that_is_too_large_is_not_called_missing() {
    for (line, path) in [
        (r#"sound "s" file="big.wav""#, "big.wav"),
        (r#"scene "s" { map "big.tmx"; hero "me"; }"#, "big.tmx"),
        (r#"scene "s" { tiles "plain"; map "big.txt"; hero "me"; }"#, "big.txt"),
        (r#"actor "a" { sprite "big"; }"#, "art/big.png"),
        (r#"actor "a" { sprite "big"; }"#, "art/big.svg"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("art")).unwrap();
        for (path, bytes) in source(&[("mine.kdl", line.as_bytes())]).files() {
            std::fs::write(folder.path().join(path), bytes).unwrap();
        }
        std::fs::File::create(folder.path().join(path)).unwrap().set_len(33 << 20).unwrap();
        let report = Quest::check(Source::open(folder.path()).unwrap()).1;
        assert!(report.errors.iter().any(|error| error.message.contains("at most 32 MB")), "{report}");
        std::fs::remove_file(folder.path().join("mine.kdl")).unwrap();
        assert!(Quest::new(Source::open(folder.path()).unwrap()).is_ok(), "{path} is not used");
    }
}

#[test]
fn the_quick_reader_reads_the_shipped_quest_as_the_full_parser_does() {
    let quest = shipped();
    assert!(quest.paths().filter(|path| path.ends_with(".kdl")).all(|path| readers_agree(quest.text(path).unwrap())));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn and_so_it_reads_any_text_that_it_takes(
        words in prop::collection::vec(prop::sample::select(&[
            "a", "a", "b-1", " ", " ", " ", "\t", "\n", "\n", ";", " {", "{", "}", " x=", "=", " 1", "0", "-", ".", "5", "e", " \"é\"",
            "\"", "\\\"", " \\\n", "#true", "true", "// c", "\u{2028}",
        ][..]), 0..12),
    ) {
        let text = format!("a{}", words.concat());
        prop_assert!(readers_agree(&text), "{text:?}");
    }
}
