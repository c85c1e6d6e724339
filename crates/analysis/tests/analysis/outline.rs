//! Outlines, addresses, inheritance and structural edits.

use crate::support::{line, part, source};
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::vocabulary::WordId;
use wickmoor_syntax::Value;

fn outlines(text: &str) -> Outlines {
    Outlines::of(&source(text))
}

fn address(path: &[usize]) -> Address {
    Address { file: "mine.kdl".to_owned(), path: path.to_vec() }
}

fn heads<'t>(text: &'t str, items: Vec<&Item>) -> Vec<&'t str> {
    items.into_iter().map(|item| item.head(text)).collect()
}

#[test]
fn values_are_matched_to_parts_even_among_errors() {
    let text = "actor \"a\" template=#true {\n    helth 1\n    size = = 2\n    move speed=3 \"chase\" odd=1\n}";
    let outlines = outlines(text);
    let actor = outlines.named("actor", "a").unwrap();
    assert!(actor.is(WordId::TopActor));
    assert!(actor.is_on("template"));
    assert_eq!(actor.syntax_error_count(), 1);
    assert!(actor.children[0].word.is_none());
    let movement = actor.children_named("move").next().unwrap();
    assert_eq!(movement.number("speed"), Some(3.0));
    assert_eq!(movement.title(), "");
    let has_part: Vec<bool> = movement.values.iter().map(|value| value.part.is_some()).collect();
    assert_eq!(has_part, [true, true, false]);
}

#[test]
fn a_line_is_found_by_its_address_or_by_a_byte() {
    let text = "flag \"f\"\nactor \"a\" { state \"s\" { size 1; }; }";
    let outlines = outlines(text);
    let file = outlines.file("mine.kdl").unwrap();
    assert_eq!(outlines.at(&address(&[1, 0])).unwrap().head(text), "state \"s\"");
    assert_eq!(file.innermost_at(text.find('1').unwrap()).address, address(&[1, 0, 0]));
    assert_eq!(heads(text, line(&outlines, &[1]).descendants()), ["actor \"a\"", "state \"s\"", "size 1"]);
}

#[test]
fn an_address_follows_the_removal_of_an_earlier_line() {
    assert_eq!(address(&[2, 1]).after_removing(&address(&[0])), address(&[1, 1]));
    assert_eq!(address(&[2, 1]).after_removing(&address(&[2, 0])), address(&[2, 0]));
    assert_eq!(address(&[2, 1]).after_removing(&address(&[3])), address(&[2, 1]));
    assert_eq!(address(&[2, 1]).after_removing(&address(&[1, 0])), address(&[2, 1]));
    assert_eq!(address(&[2]).after_removing(&Address::of_file("other.kdl").child(0)), address(&[2]));
}

#[test]
fn an_address_knows_its_parent() {
    assert_eq!(address(&[2, 1]).parent(), Some(address(&[2])));
    assert_eq!(address(&[2, 1]).index(), Some(1));
    assert_eq!(address(&[]).parent(), None);
    assert!(address(&[2]).contains(&address(&[2, 1])));
    assert!(!address(&[2, 1]).contains(&address(&[2])));
}

#[test]
fn refreshing_follows_one_file() {
    let mut source = source("flag \"f\"");
    let before = Outlines::of(&source);
    let mut after = before.clone();
    after.refresh(&source, "yard.txt");
    assert!(after.is_same_as(&before));
    source.remove("mine.kdl");
    after.refresh(&source, "mine.kdl");
    assert!(!after.is_same_as(&before));
    assert_eq!(after.declarations("flag").count(), 0);
}

#[test]
fn inherited_lines_come_in_the_compilers_order() {
    let text = r#"actor "parent" { size 1; state "first"; state "second"; on "hit"; }
        actor "child" extends="parent" { state "third"; state "first" parallel=#true; on "died"; size 2; }"#;
    let outlines = outlines(text);
    assert_eq!(
        heads(text, outlines.merged_children(line(&outlines, &[1]))),
        [
            "on \"died\"",
            "size 2",
            "state \"first\" parallel=#true",
            "state \"second\"",
            "on \"hit\"",
            "state \"third\""
        ]
    );
}

#[test]
fn a_lineage_begins_at_a_place_and_stops_at_a_circle() {
    let text = "actor \"a\" extends=\"b\"\nactor \"b\" extends=\"a\"\nscene \"s\" { place \"a\" 1 1; }";
    let outlines = outlines(text);
    let lineage = outlines.lineage(line(&outlines, &[2, 0]));
    assert_eq!(heads(text, lineage), ["place \"a\" 1 1", "actor \"a\" extends=\"b\"", "actor \"b\" extends=\"a\""]);
}

#[test]
fn a_value_is_set_added_or_left_out_and_nothing_else_changes() {
    for (before, part_name, number, after) in [
        ("marker \"m\"  1 /* x */ 2 // c", "x", Some(3.5), "marker \"m\"  3.5 /* x */ 2 // c"),
        ("marker \"m\" width=2", "y", Some(4.0), "marker \"m\" \"\" 4 width=2"),
        ("prop \"p\" 1 2 { }", "size", Some(2.0), "prop \"p\" 1 2 size=2 { }"),
        ("prop \"p\" 1 2 size=1 size=3", "size", Some(2.0), "prop \"p\" 1 2 size=2"),
        ("prop \"p\" 1 2 \\\n size=1 // c", "size", None, "prop \"p\" 1 2 // c"),
    ] {
        let text = format!("scene \"s\" {{\n{before}\n}}");
        let outlines = outlines(&text);
        let item = line(&outlines, &[0, 0]);
        let values: Vec<Value> = number.map_or(Vec::new(), |number| vec![Value::Number(number)]);
        assert_eq!(item.with_values(&text, part(item, part_name), &values), format!("scene \"s\" {{\n{after}\n}}"));
    }
}

#[test]
fn lines_are_added_changed_copied_and_removed() {
    let text = "actor \"a\" {\n    // big\n    size 2\n}\n";
    let outlines = outlines(text);
    let size = line(&outlines, &[0, 0]);
    assert_eq!(line(&outlines, &[]).with_child(text, 0, "flag \"f\""), format!("{text}\nflag \"f\"\n"));
    assert_eq!(line(&outlines, &[0]).with_child(text, 1, "health 3"), text.replace("2\n", "2\n    health 3\n"));
    assert_eq!(size.with_head(text, "health 3"), text.replace("size 2", "health 3"));
    assert_eq!(size.copied(text), "// big\nsize 2");
    assert_eq!(size.removed(text), "actor \"a\" {\n    // big\n}\n");
    let emptied = size.removed_with_comments(text);
    assert_eq!(line(&self::outlines(&emptied), &[0]).without_empty_block(&emptied).unwrap(), "actor \"a\"\n");
}
