//! Each mistake's message, code, place and fix, and what is still read round it.

use wickmoor_syntax::{MAX_DEPTH, MAX_ERRORS, Value, parse, print};

/// The code and the text at fault of each error.
fn errors(text: &str) -> Vec<(&'static str, &str)> {
    parse(text).errors.iter().map(|error| (error.code(), &text[error.span.clone()])).collect()
}

#[test]
fn each_mistake_has_its_own_message() {
    for (text, message) in [
        ("a \"night", "this text has no closing quote; end it with \" on the same line"),
        ("a “night”", "write text between straight double quotes: \"like this\""),
        ("a true", "write `#true`, with a #"),
        ("a -.5", "put a 0 before the point in `-.5`"),
        ("a 0,5", "write decimals with a point, and no commas between values"),
        ("a 0.5s", "put this in quotes: \"0.5s\""),
        ("# note", "start a comment with //, not #"),
        ("/* note", "this comment never ends; close it with */"),
        ("/- /- a", "one /- is enough"),
        ("}", "this } closes nothing; remove it, or add a { above"),
        ("a {", "this { is never closed; a } is missing somewhere inside or after it"),
        (&"a {".repeat(33), "braces nest more than 32 deep here"),
        (
            "= a",
            "this line cannot be read; write a word, its values, any name=value fields and any {, \
             all on one short line",
        ),
    ] {
        let messages: Vec<String> = parse(text).errors.iter().map(ToString::to_string).collect();
        assert_eq!(messages, [message]);
    }
}

#[test]
fn a_fix_mends_its_mistake() {
    for (text, code, mended) in [
        ("a \"night { b; }\n", "unclosed-text", "a \"night { b\"; }\n"),
        ("a #\"night", "unclosed-text", "a #\"night\"#"),
        ("a “night” 1", "wrong-quotes", "a \"night\" 1"),
        ("a 'night'", "wrong-quotes", "a \"night\""),
        ("a on=false", "bare-switch", "a on=#false"),
        ("a -.5", "leading-point", "a -0.5"),
        ("a 0,5", "comma-in-number", "a 0.5"),
        ("a 1, 2", "comma-in-number", "a 1 2"),
        ("a #ffc857", "needs-quotes", "a \"#ffc857\""),
        ("a art/tree.png // b", "needs-quotes", "a \"art/tree.png\" // b"),
        ("a distance(hero)", "needs-quotes", "a \"distance(hero)\""),
        ("a (health)", "needs-quotes", "a \"(health)\""),
        ("a 1.", "needs-quotes", "a \"1.\""),
        ("a null", "needs-quotes", "a \"null\""),
        ("a # it's {", "hash-comment", "a // it's {"),
        ("/-/- a", "repeated-slashdash", "/- a"),
        ("a\n}", "stray-brace", "a\n"),
    ] {
        let error = parse(text).errors.remove(0);
        assert_eq!(error.code(), code, "{text}");
        let fix = error.fix.unwrap();
        let mut fixed = text.to_owned();
        fixed.replace_range(fix.span, &fix.replacement);
        assert_eq!(fixed, mended);
    }
}

#[test]
fn there_is_no_fix_where_the_meaning_is_unclear() {
    for text in ["a \"\"\"\nb", "/* a", "a 1,x", "a {", "a = 1"] {
        assert_eq!(parse(text).errors[0].fix, None, "{text}");
    }
}

#[test]
fn a_mistaken_value_costs_only_itself() {
    for mistake in ["0.5s", "true", "“a b”", "a“b”c", ".5", "1s=2"] {
        let document = parse(&format!("a 1 {mistake} b=2"));
        let values: Vec<Value> = document.nodes[0].entries.iter().map(|entry| entry.value.clone()).collect();
        assert_eq!(values, [Value::Number(1.0), Value::Broken, Value::Number(2.0)], "{mistake}");
        assert_eq!(document.errors.len(), 1, "{mistake}");
    }
}

#[test]
fn an_unclosed_text_leaves_the_brace_at_the_end_of_its_line() {
    let text = "actor \"a {\n    size 1\n}";
    assert_eq!(errors(text), [("unclosed-text", "\"a")]);
    assert_eq!(print(&parse(text).nodes), "actor #null {\nsize 1 }\n");
}

#[test]
fn an_unreadable_line_costs_only_itself() {
    for line in ["size = = 3", "b \"x\"y", "b \"\\x\"", "5 b", "b 1=2", "b \\ c", "b\u{1}", ";", "b x="] {
        let text = format!("a {{\n    {line}\n    c 1\n}}\nd");
        assert_eq!(errors(&text), [("unreadable-line", line)]);
        assert_eq!(print(&parse(&text).nodes), "a {\nc 1 }\nd\n");
    }
}

#[test]
fn a_line_with_several_unreadable_nodes_is_reported_once() {
    assert_eq!(errors("= a; = b; c\n= d"), [("unreadable-line", "= a;"), ("unreadable-line", "= d")]);
}

#[test]
fn the_block_of_an_unreadable_line_is_kept_under_an_empty_name() {
    let text = "a\n{\n    b\n}\nc";
    assert_eq!(errors(text), [("unreadable-line", "{")]);
    assert_eq!(print(&parse(text).nodes), "a\n\"\" {\nb }\nc\n");
}

#[test]
fn words_after_a_block_do_not_cost_the_block() {
    let text = "a {\n    b\n} else {\n    c\n}\nd";
    assert_eq!(errors(text), [("unreadable-line", "else {")]);
    assert_eq!(print(&parse(text).nodes), "a {\nb }\nd\n");
}

#[test]
fn with_a_brace_missing_each_unindented_word_begins_a_declaration() {
    let document = parse("a {\n    b {\n}\n/-\nold\nc {\n    d\n}");
    assert_eq!(document.errors.len(), 1);
    assert_eq!(document.errors[0].span, 2..3);
    assert_eq!(print(&document.nodes), "a {\nb }\nc {\nd }\n");
}

#[test]
fn braces_nest_only_so_deep() {
    let nested = |depth| format!("{}{}", "a {".repeat(depth), "}".repeat(depth));
    assert_eq!(parse(&nested(MAX_DEPTH)).descendants().count(), MAX_DEPTH);
    assert_eq!(errors(&nested(MAX_DEPTH)), []);
    assert_eq!(errors(&nested(MAX_DEPTH + 1)), [("nested-too-deep", "{")]);
    assert_eq!(errors(&"/-a {".repeat(100_000)), [("nested-too-deep", "{")]);
}

#[test]
fn only_the_first_few_hundred_errors_are_kept() {
    assert_eq!(parse(&"a true\n".repeat(3000)).errors.len(), MAX_ERRORS);
}

#[test]
fn a_stray_brace_costs_nothing_else_on_its_line() {
    let text = "a 1 }b=2 {\n    c\n}";
    assert_eq!(errors(text), [("stray-brace", "}")]);
    assert_eq!(print(&parse(text).nodes), "a 1 b=2 {\nc }\n");
}
