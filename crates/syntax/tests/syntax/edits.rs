//! Edits change only the bytes that they must.

use wickmoor_syntax::{Node, edit, parse};

fn node(text: &str, path: &[usize]) -> Node {
    parse(text).node_at(path).unwrap().clone()
}

#[test]
fn a_head_is_replaced_and_its_block_kept() {
    let text = "when \"a\" goto=\"b\" { say \"c\"; } // d";
    assert_eq!(edit::replace_head(text, &node(text, &[0]), "after 1"), "after 1 { say \"c\"; } // d");
}

#[test]
fn an_entry_is_removed_with_the_gap_before_it() {
    for (text, removed) in [("a 1 \\\n    b=2 3", " \\\n    b=2"), ("a 1 \\ // c\n    b=2\nd", "    b=2")] {
        assert_eq!(&text[edit::entry_span_with_gap(text, &node(text, &[0]).entries[1])], removed);
    }
}

#[test]
fn a_node_is_appended_after_an_empty_line() {
    assert_eq!(edit::append_node("a\n\n\n", "b {\n    c\n}"), "a\n\nb {\n    c\n}\n");
    assert_eq!(edit::append_node("\n", "b"), "b\n");
}

#[test]
fn a_child_is_inserted_in_the_style_of_its_file() {
    for (text, index, expected) in [
        ("a 1 /-2 // c", 0, "a 1 /-2 {\n    new 1\n} // c"),
        ("a {\n  b // c\n  d\n}", 1, "a {\n  b // c\n  new 1\n  d\n}"),
        ("a {\n\tb\n}", 9, "a {\n\tb\n\tnew 1\n}"),
        ("a { b; c /* d */ }", 1, "a {\n    b\n    new 1\n    c; /* d */\n}"),
        ("a { /* b */ }", 0, "a { /* b */\n    new 1\n}"),
        ("a {\n    b\n\n    // c\n    new 2\n}", 1, "a {\n    b\n\n    new 1\n    // c\n    new 2\n}"),
    ] {
        assert_eq!(edit::insert_child(text, &node(text, &[0]), index, "new 1"), expected);
    }
}

#[test]
fn a_node_is_removed_with_its_own_lines_or_from_a_shared_one() {
    for (text, expected) in [
        ("a {\n    b\n    // c\n    d // e\n}", "a {\n    b\n    // c\n}"),
        ("a {\n    b\n\n    d\n}", "a {\n    b\n}"),
        ("a { b; d; e; }", "a { b; e; }"),
    ] {
        assert_eq!(edit::remove_node(text, &node(text, &[0, 1])), expected);
    }
}

#[test]
fn a_node_is_moved_with_the_comments_above_it() {
    let text = "a { // b\n    // c\n    d {\n        e\n    }\n}";
    let moved = node(text, &[0, 0]);
    assert_eq!(edit::copy_node(text, &moved), "// c\nd {\n    e\n}");
    assert_eq!(edit::remove_node_with_comments(text, &moved), "a { // b\n}");
}

#[test]
fn braces_go_only_when_nothing_is_between_them() {
    for (text, expected) in [("a 1 {\n} // b", Some("a 1 // b")), ("a { /* b */ }", None), ("a", None)] {
        assert_eq!(edit::remove_empty_block(text, &node(text, &[0])).as_deref(), expected);
    }
}
