//! What holds for every text, however wrong.

use crate::generator::Generator;
use wickmoor_syntax::{Node, Span, edit, parse, tokenize};

fn random_texts() -> Vec<String> {
    let mut generator = Generator::new(5);
    let mut texts = Vec::new();
    for _ in 0..3000 {
        texts.push(generator.soup() + &generator.soup() + &generator.soup());
        texts.push(generator.damaged_document());
    }
    texts
}

#[test]
fn the_tokens_join_to_make_the_text() {
    for text in random_texts() {
        let joined: String = tokenize(&text).map(|token| &text[token.span]).collect();
        assert_eq!(joined, text);
    }
}

/// Checks that the nodes follow one another within `outer`, and that their parts lie within them.
fn assert_nested(text: &str, nodes: &[Node], outer: &Span) {
    let mut position = outer.start;
    for node in nodes {
        let mut places = vec![position, node.span.start, node.name_span.start, node.name_span.end];
        for entry in &node.entries {
            places.extend([entry.span.start, entry.value_start, entry.span.end]);
        }
        if let Some(braces) = node.braces {
            places.extend([braces.open, braces.close.unwrap_or(braces.open)]);
            assert_nested(text, &node.children, &(braces.open + 1..braces.close.unwrap_or(node.span.end)));
        }
        places.extend([node.span.end, outer.end]);
        assert!(places.is_sorted(), "{text:?}");
        assert!(places.iter().all(|&place| text.is_char_boundary(place)), "{text:?}");
        position = node.span.end;
    }
}

#[test]
fn spans_nest_and_errors_point_into_the_text() {
    for text in random_texts() {
        let document = parse(&text);
        assert_nested(&text, &document.nodes, &(0..text.len()));
        for error in document.errors {
            assert!(text.get(error.span).is_some_and(|at_fault| !at_fault.is_empty()), "{text:?}");
        }
    }
}

#[test]
fn any_node_of_any_text_can_be_edited() {
    for text in random_texts() {
        for node in parse(&text).descendants() {
            assert!(edit::insert_child(&text, node, 1, "new 1").contains("new 1"), "{text:?}");
            assert!(edit::remove_node_with_comments(&text, node).len() < text.len(), "{text:?}");
            assert!(!edit::copy_node(&text, node).is_empty(), "{text:?}");
        }
    }
}

/// A parser that took quadratic time, or recursed on any of these, would not finish.
#[test]
fn long_runs_of_rubbish_are_errors() {
    for rubbish in
        ["= ", "= ;", "\u{1}\n", "/- ", "\\x", "/*", "(", "(a) ", "(\"", "#", "“", "}", "#\"\"\"\n", "\\\"a\\\n", "{}"]
    {
        assert_ne!(parse(&rubbish.repeat(100_000)).errors, [], "{rubbish:?}");
    }
}
