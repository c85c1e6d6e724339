//! The shipped game, and the quests in the manual that borrow from it.

use crate::support::{in_repository, read_text, tables};
use wickmoor_base::files::Disk;
use wickmoor_quest::{Quest, Report, Source};

fn shipped() -> Source {
    let open = |folder| Source::open(&Disk, &in_repository(folder)).unwrap();
    open("quests/wickmoor").offering("parts", &open("quests/parts"))
}

/// The contents of a page's code blocks in one language.
fn code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

#[test]
fn the_shipped_quest_has_no_error_and_no_warning() {
    assert_eq!(Quest::check(shipped()).report, Report::default());
}

#[test]
fn the_first_quest_in_the_manual_is_clean() {
    let page = read_text(&in_repository("docs/quests.md"));
    let mut garden = Source::default();
    garden.insert("quest.kdl", code_blocks(&page, "kdl")[0].as_bytes());
    garden.insert("garden.txt", code_blocks(&page, "text")[0].as_bytes());
    assert_eq!(Quest::check(garden.borrowing_from(&shipped())).report, Report::default());
}

#[test]
fn the_examples_in_the_reference_make_a_clean_quest() {
    let page = wickmoor_quest::reference();
    let examples = code_blocks(&page, "kdl");
    assert!(examples.len() >= 10);
    let mut quest = Source::default();
    quest.insert("examples.kdl", examples.concat().as_bytes());
    quest.insert("lib/traps/traps.kdl", br#"number "sharpness" 1"#);
    quest.insert("yard.txt", ("1 ".repeat(12) + "\n").repeat(9).as_bytes());
    assert_eq!(Quest::check(quest.borrowing_from(&shipped())).report, Report::default());
}

/// Quests that borrow name these, so none may go.
#[test]
fn all_that_was_ever_lent_still_is() {
    let tables = tables(shipped());
    let lists = ["tests/frozen/lent-1.txt", "tests/frozen/lent-2.txt"].map(|path| read_text(&in_repository(path)));
    for line in lists.iter().flat_map(|list| list.lines()) {
        let is_there = match line.split_once(' ').unwrap() {
            ("sprite", name) => tables.sprite_named(name).is_some(),
            ("sound", name) => tables.sound_named(name).is_some(),
            ("music", name) => tables.music.iter().any(|music| music.name == name),
            _ => false,
        };
        assert!(is_there, "{line}");
    }
}
