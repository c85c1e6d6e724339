//! Colouring.

use wickmoor_analysis::{HighlightClass, highlight};

fn stretches(text: &str, class: HighlightClass) -> Vec<&str> {
    highlight(text).into_iter().filter(|stretch| stretch.class == class).map(|stretch| &text[stretch.span]).collect()
}

#[test]
fn each_token_has_its_class() {
    let text = "actor \"a \\\" // b\" { size -1.5; /* c */ move chase \\\n  far=#true } // d\nsay \"half";
    assert_eq!(stretches(text, HighlightClass::Word), ["actor", "size", "move", "say"]);
    assert_eq!(stretches(text, HighlightClass::Text), ["\"a \\\" // b\"", "\"half"]);
    assert_eq!(stretches(text, HighlightClass::Literal), ["-1.5", "#true"]);
    assert_eq!(stretches(text, HighlightClass::Comment), ["/* c */", "// d"]);
}

#[test]
fn what_a_slashdash_turns_off_is_coloured_as_a_comment() {
    let text = "/-\nactor \"off\" { size 1; }\nactor /-\"old\" \"on\" { /-speed 2\n size 3 }";
    assert_eq!(stretches(text, HighlightClass::Word), ["actor", "size"]);
    assert_eq!(stretches(text, HighlightClass::Text), ["\"on\""]);
    assert_eq!(stretches(text, HighlightClass::Literal), ["3"]);
}

#[test]
fn the_stretches_cover_any_half_typed_text() {
    let whole = "é \"“a\\u{1}\" #\"\"\"\n b\n \"\"\"# /* { */ (t)0x1 \\ // c\n }";
    for (end, _) in whole.char_indices() {
        let text = &whole[..end];
        let joined: String = highlight(text).into_iter().map(|stretch| &text[stretch.span]).collect();
        assert_eq!(joined, text);
    }
}
