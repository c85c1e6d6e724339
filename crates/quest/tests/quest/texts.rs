//! The table of texts that players see.

use crate::support::{MINE, source, tables};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Beat, Expr, TextId};

#[test]
fn a_wording_is_a_text_with_gaps_and_an_expression_for_each() {
    let tables = tables(source(&[(MINE, r#"dialogue "d" { say "{time} of {3}."; }"#)]));
    let Beat::Say { speaker, text, .. } = &tables.dialogues[0].beats[1] else { panic!("{:?}", tables.dialogues) };
    assert_eq!(speaker.text, TextId::EMPTY);
    assert_eq!(text.values, [Expr::Time, Expr::Number(3.0)]);
    assert_eq!(tables[text.text].fill([1, 3]), "1 of 3.");
    assert_eq!(tables.text_written("{time} of {3}."), Some(text.text));
}

#[test]
fn texts_that_are_written_alike_share_an_id_and_know_each_place() {
    let text = r#"actor "a" { defeat "Alas"; }; actor "heir" extends="a"; ability "b" { title "Alas"; }"#;
    let source = source(&[(MINE, text)]);
    let tables = tables(source.clone());
    let spans = &tables[tables.abilities[0].title].spans;
    assert_eq!(spans.len(), 2);
    for &span in spans {
        assert_eq!(source.path_of(span), Some(MINE));
        assert_eq!(&text[span.bytes()], "\"Alas\"");
    }
}

#[test]
fn braces_are_plain_letters_in_a_text_that_has_no_values() {
    let tables = tables(source(&[(MINE, r#"ability "b" { title "{time}"; on-cast { banner "{time}"; }; }"#)]));
    assert_eq!(tables[tables.abilities[0].title].fill([7]), "{time}");
    assert_eq!(tables.texts.iter().filter(|text| text.written == "{time}").count(), 2);
}

#[test]
fn only_what_players_see_is_in_the_table() {
    let tables = tables(source(&[(MINE, r#"actor "a" { side "wild"; }"#)]));
    let written: Vec<&str> = tables.texts.iter().map(|text| text.written.as_str()).collect();
    assert_eq!(written, ["", "Test"]);
    assert_eq!(tables.text(tables.title), "Test");
}

#[test]
fn a_choice_of_two_words_goes_by_the_number_before_it_or_else_the_first() {
    let text = r#"dialogue "d" { say "{1} of {min(2, 3)} key{,s}"; say "{Here is, Here are} {1} of {2}"; }"#;
    let tables = tables(source(&[(MINE, text)]));
    let keys = &tables[tables.text_written("{1} of {min(2, 3)} key{,s}").unwrap()];
    assert_eq!(keys.count_gap, Some(1));
    assert_eq!([keys.fill_singular([0, 1]), keys.fill([0, 2])], ["0 of 1 key", "0 of 2 keys"]);
    let here = &tables[tables.text_written("{Here is, Here are} {1} of {2}").unwrap()];
    assert_eq!(here.count_gap, Some(0));
    assert_eq!(here.fill([2, 2]), "Here are 2 of 2");
}

#[test]
fn a_choice_needs_a_number() {
    let report = Quest::new(source(&[(MINE, r#"dialogue "d" { say "{key,keys}"; }"#)])).unwrap_err();
    assert!(report.errors[0].message.contains("needs a number"));
}

#[test]
fn the_words_of_a_choice_are_not_taken_for_settings() {
    let text = r#"actor "a" { setting "key" kind="number" optional=#true; defeat "{time} {key,keys}"; }"#;
    assert!(tables(source(&[(MINE, text)])).text_written("{time} {key,keys}").is_some());
}
