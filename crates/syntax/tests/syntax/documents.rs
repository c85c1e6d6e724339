//! Valid documents: their values, their spans, and printing them again.

use crate::generator::Generator;
use wickmoor_syntax::{Braces, Document, Value, clip, parse, print, quote};

#[track_caller]
fn parse_valid(text: &str) -> Document {
    let document = parse(text);
    assert_eq!(document.errors, [], "{text:?}");
    document
}

#[test]
fn every_way_of_writing_a_value_is_read() {
    let text = |text: &str| Value::Text(text.to_owned());
    for (written, value) in [
        ("0xff", Value::Number(255.0)),
        ("-0o17", Value::Number(-15.0)),
        ("0b1_01", Value::Number(5.0)),
        ("1_000.5e-1", Value::Number(100.05)),
        ("(tiles)3", Value::Number(3.0)),
        ("#-inf", Value::Number(f64::NEG_INFINITY)),
        ("#false", Value::Switch(false)),
        ("#null", Value::Null),
        ("forêt", text("forêt")),
        ("\"a \\\n    b\\u{e9}\\s\"", text("a bé ")),
        ("##\"C:\\\"#\"##", text("C:\\\"#")),
        ("\"\"\"\n    one\n\n      \"two\"\n    \"\"\"", text("one\n\n  \"two\"")),
    ] {
        assert_eq!(parse_valid(&format!("a {written}")).nodes[0].entries[0].value, value, "{written}");
    }
}

#[test]
fn what_a_slashdash_comments_out_is_left_out_even_from_a_line_of_its_own() {
    let document = parse_valid("/-\nactor \"old\" {\n    size 1\n}\nactor /-\"x\" \"new\" /-{ a } { /-b; c }");
    assert_eq!(print(&document.nodes), "actor \"new\" {\nc }\n");
}

#[test]
fn a_line_may_be_of_any_length() {
    assert_eq!(parse_valid(&format!("a{}", " 0x1".repeat(5000))).nodes[0].entries.len(), 5000);
}

#[test]
fn the_tree_knows_where_each_part_stands() {
    let text = "a 1 // of a\n\n// far\n\n// near\n// nearer\nactor \"b\" size = (t)2 /-3 { c 4; } // after";
    let document = parse_valid(text);
    let node = &document.nodes[1];
    assert_eq!(&text[node.name_span.clone()], "actor");
    assert_eq!(&text[node.head_span()], "actor \"b\" size = (t)2");
    assert_eq!(&text[node.span.clone()], "actor \"b\" size = (t)2 /-3 { c 4; }");
    assert_eq!(&text[node.entries[1].span.clone()], "size = (t)2");
    assert_eq!(Some(node.entries[1].value_start), text.find('2'));
    assert_eq!(node.braces, Some(Braces { open: text.find('{').unwrap(), close: text.find('}') }));
    assert_eq!(node.comments_start, text.find("// near"));
    assert_eq!(&text[node.children[0].span.clone()], "c 4");
}

#[test]
fn nodes_and_entries_can_be_looked_up() {
    let text = "a \"x\" on=#true { b { c 7 }; d }\ne";
    let document = parse_valid(text);
    let names: Vec<&str> = document.descendants().map(|node| node.name.as_str()).collect();
    assert_eq!(names, ["a", "b", "c", "d", "e"]);
    assert_eq!(document.node_at(&[0, 1]).unwrap().name, "d");
    assert_eq!(document.node_at(&[0, 2]), None);
    assert_eq!(document.nodes[0].first_text(), Some("x"));
    assert_eq!(document.nodes[0].property("on").and_then(Value::switch), Some(true));
    assert_eq!(document.entry_starting_at(text.find('7').unwrap()).unwrap().value.number(), Some(7.0));
    assert_eq!(document.entry_starting_at(text.find('d').unwrap()), None);
}

#[test]
fn any_text_reads_back_from_its_quotes() {
    let text: String = ('\0'..'\u{3100}').chain(['\u{feff}', '😀']).collect();
    assert_eq!(parse_valid(&format!("a {}", quote(&text))).nodes[0].first_text(), Some(text.as_str()));
}

#[test]
fn printed_nodes_read_back_the_same() {
    let mut generator = Generator::new(4);
    for _ in 0..500 {
        let printed = print(&parse_valid(&generator.document()).nodes);
        assert_eq!(print(&parse_valid(&printed).nodes), printed);
    }
}

#[test]
fn long_text_is_clipped_for_messages() {
    assert_eq!(clip(&"é".repeat(60)), "é".repeat(60));
    assert_eq!(clip(&"é".repeat(61)), "é".repeat(60) + "…");
}
