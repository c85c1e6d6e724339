//! Borrowing, and the other changed copies of a quest. Each is a change to files, so it survives being packed.

use crate::support::{BASE, MINE, SVG, source, tables};
use wickmoor_quest::tables::{Expr, Layout, Stat};
use wickmoor_quest::{Quest, ReadError, Source};

fn repacked(source: &Source) -> Source {
    Source::from_pack(&source.to_pack()).unwrap()
}

fn lender() -> Source {
    let declarations = r#"sprite "cat" { part "trunk"; }; actor "dog"; sprite "tree" { part "trunk"; }
        sound "meow" volume=0.75; sound "purr" /* A note. */
        music "jig""#;
    source(&[("art.kdl", declarations), ("art/pets/cat.svg", SVG), ("art/tree.svg", SVG)])
}

const BORROWER: &str = r#"actor "a" { sprite "cat"; music "jig"; enter { sound "purr"; }; }; sound "meow" volume=0.25"#;

#[test]
fn a_quest_borrows_only_when_it_says_so() {
    assert!(Quest::new(source(&[(MINE, BORROWER)]).borrowing_from(&lender())).is_err());
}

#[test]
fn a_borrowers_own_namesakes_win_and_it_gets_no_actors() {
    let base = BASE.replace("start=", "borrow=#true start=");
    let borrowed = source(&[("base.kdl", &base), (MINE, BORROWER), ("art/tree.svg", SVG)]).borrowing_from(&lender());
    assert_eq!(repacked(&borrowed).borrowing_from(&lender()), borrowed);
    let tables = tables(borrowed);
    assert_eq!(tables[tables.sound_named("meow").unwrap()].volume, 0.25);
    assert_eq!(tables[tables.sprite_named("tree").unwrap()].parts.len(), 0);
    assert_eq!(tables[tables.sprite_named("cat").unwrap()].parts.len(), 1);
    assert!(tables.kinds.iter().all(|kind| kind.name != "dog"));
}

#[test]
fn what_is_built_on_a_picture_that_the_borrower_has_its_own_of_is_not_lent() {
    let derived = r#"sprite "oak" extends="tree"; sprite "old-oak" extends="oak"; sprite "kitten" extends="cat"
        sprite "far-tree" file="tree" { part "trunk"; }"#;
    let mut lender = lender();
    lender.insert("more.kdl", derived.as_bytes());
    let base = BASE.replace("start=", "borrow=#true start=");
    let tables = tables(source(&[("base.kdl", &base), ("art/tree.svg", "<svg/>")]).borrowing_from(&lender));
    for (name, is_lent) in [("oak", false), ("old-oak", false), ("far-tree", false), ("kitten", true)] {
        assert_eq!(tables.sprite_named(name).is_some(), is_lent, "{name}");
    }
}

#[test]
fn a_number_can_be_given_another_expression() {
    let written = source(&[(MINE, r#"number "price" 5; actor "a" { health "price"; }"#)]);
    assert_eq!(written.with_number("cost", "1"), None);
    let tables = tables(repacked(&written.with_number("price", "time").unwrap()));
    assert_eq!(tables.kinds.iter().find(|kind| kind.name == "a").unwrap().stats[Stat::MaxHealth], Expr::Time);
}

#[test]
fn a_lone_grid_is_the_only_floor_of_its_scene() {
    let floors = "floor \"yard.txt\"; floor \"yard.txt\" // The second.\nfloor \"yard.txt\"";
    let base = BASE.replace("start=", "lone-floor=\"yard\" start=").replace("floor \"yard.txt\"", floors);
    let quest = source(&[("base.kdl", &base)]);
    let lone = quest.with_lone_map("my \"map\".txt", b"2 1 1 1 3", |_| Err(ReadError::Missing)).unwrap();
    assert_eq!(lone.scene, "yard");
    let tables = tables(repacked(&lone.source));
    let Layout::Floors(floors) = &tables.scenes[0].layout else { panic!("{:?}", tables.scenes) };
    assert_eq!(floors.len(), 1);
    assert_eq!(floors[0][0].size(), glam::ivec2(5, 1));
}

#[test]
fn art_can_be_taken_out_and_put_back() {
    let whole = lender();
    let bare = whole.without_art();
    assert_eq!(bare.text("art/tree.svg"), Some(""));
    assert_eq!(bare.with_art_of(&whole), whole);
}

#[test]
fn notes_and_maps_that_no_scene_names_are_not_used() {
    assert_eq!(source(&[("notes.txt", "Buy milk")]).only_what_is_used(), source(&[]));
}
