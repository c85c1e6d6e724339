//! Holds the parser to the `kdl` crate: both accept the same texts, and read the same nodes and values from them.
//!
//! The known differences are listed in `DIFFERENCES`, but for the zero-width space and the limit on nesting.

use crate::generator::Generator;
use kdl::{KdlDocument, KdlValue};
use wickmoor_syntax::{Entry, Node, Value, parse, print};

/// The nodes that we read, printed plainly, or nothing if there is an error.
fn our_reading(text: &str) -> Option<String> {
    let document = parse(text);
    document.errors.is_empty().then(|| print(&document.nodes))
}

/// The same, by the `kdl` crate.
fn oracle_reading(text: &str) -> Option<String> {
    KdlDocument::parse_v2(text).ok().map(|document| print(&convert(&document)))
}

fn convert(document: &KdlDocument) -> Vec<Node> {
    let mut nodes = Vec::new();
    for node in document.nodes() {
        let mut entries = Vec::new();
        for entry in node.entries() {
            let name = entry.name().map(|name| name.value().to_owned());
            entries.push(Entry { name, value: convert_value(entry.value()), span: 0..0, value_start: 0 });
        }
        let children = node.children().map_or(Vec::new(), convert);
        nodes.push(Node { name: node.name().value().to_owned(), entries, children, ..Node::default() });
    }
    nodes
}

fn convert_value(value: &KdlValue) -> Value {
    match value {
        KdlValue::String(text) => Value::Text(text.clone()),
        KdlValue::Integer(number) => Value::Number(*number as f64),
        KdlValue::Float(number) => Value::Number(*number),
        KdlValue::Bool(is_on) => Value::Switch(*is_on),
        KdlValue::Null => Value::Null,
    }
}

/// A kind of text that only one of the two parsers accepts.
struct Difference {
    reason: &'static str,
    example: &'static str,
    we_accept: bool,
    /// Whether a text could be of this kind.
    may_explain: fn(&str) -> bool,
}

const DIFFERENCES: &[Difference] = &[
    Difference {
        reason: "we take curly and single quotes for attempts at quoting, and give the remedy",
        example: "a 'b'",
        we_accept: false,
        may_explain: |text| has_error(text, "wrong-quotes"),
    },
    Difference {
        reason: "we take a byte order mark between tokens for a space",
        example: "a \u{feff}b",
        we_accept: true,
        may_explain: |text| text.chars().skip(1).any(|character| character == '\u{feff}'),
    },
    Difference {
        reason: "we take whole numbers beyond 128 bits, and leave the limit to the checker",
        example: "a 1000000000000000000000000000000000000000",
        we_accept: true,
        may_explain: |text| text.split(|character: char| !character.is_ascii_hexdigit()).any(|run| run.len() > 31),
    },
    Difference {
        reason: "`kdl` wrongly refuses a `;` after a node that is commented out",
        example: "/-a; b",
        we_accept: true,
        may_explain: |text| text.split_once("/-").is_some_and(|(_, after)| after.contains(';')),
    },
    Difference {
        reason: "`kdl` wrongly takes a `/-` that comments out another",
        example: "a /-/-1 2",
        we_accept: false,
        may_explain: |text| has_error(text, "repeated-slashdash"),
    },
    Difference {
        reason: "beside a node that is commented out, `kdl` wrongly needs no terminator after a block or a keyword",
        example: "a {}/-b",
        we_accept: false,
        may_explain: |text| text.contains("/-") && text.contains(['}', '#']),
    },
    Difference {
        reason: "`kdl` wrongly takes triple quotes as the start of a raw text of one line",
        example: "a #\"\"\"b\"#",
        we_accept: false,
        may_explain: |text| text.contains("#\"\"\"") && has_error(text, "unclosed-text"),
    },
];

fn has_error(text: &str, code: &str) -> bool {
    parse(text).errors.iter().any(|error| error.code() == code)
}

/// How a number of texts fared.
#[derive(Debug, Default)]
struct Tally {
    both_accepted: usize,
    both_refused: usize,
    known_differences: usize,
}

/// Reads each text with both parsers, and panics at a difference that is not a known one.
fn compare(count: usize, mut next_text: impl FnMut() -> String) -> Tally {
    let mut tally = Tally::default();
    for _ in 0..count {
        let text = next_text();
        match (our_reading(&text), oracle_reading(&text)) {
            (Some(ours), Some(theirs)) => {
                assert_eq!(ours, theirs, "{text:?}");
                tally.both_accepted += 1;
            }
            (None, None) => tally.both_refused += 1,
            (ours, _) => {
                let we_accept = ours.is_some();
                let is_known =
                    DIFFERENCES.iter().any(|known| known.we_accept == we_accept && (known.may_explain)(&text));
                assert!(is_known, "we accept: {we_accept}, unlike `kdl`: {text:?}");
                tally.known_differences += 1;
            }
        }
    }
    tally
}

#[test]
fn every_valid_document_is_read_as_the_oracle_reads_it() {
    let mut generator = Generator::new(1);
    let tally = compare(1500, || generator.document());
    assert_eq!(tally.both_accepted, 1500, "{tally:?}");
}

#[test]
fn token_soup_is_accepted_exactly_when_the_oracle_accepts_it() {
    let mut generator = Generator::new(2);
    let tally = compare(30_000, || generator.soup());
    assert!(tally.both_accepted > 7500, "{tally:?}");
    assert!(tally.both_refused > 7500, "{tally:?}");
    assert!(tally.known_differences < 30, "{tally:?}");
}

#[test]
fn a_damaged_document_is_accepted_exactly_when_the_oracle_accepts_it() {
    let mut generator = Generator::new(3);
    let tally = compare(3000, || generator.damaged_document());
    assert!(tally.both_accepted > 750, "{tally:?}");
    assert!(tally.both_refused > 750, "{tally:?}");
    assert!(tally.known_differences < 30, "{tally:?}");
}

#[test]
fn each_known_difference_is_real() {
    for Difference { reason, example, we_accept, may_explain } in DIFFERENCES {
        assert_eq!(our_reading(example).is_some(), *we_accept, "{reason}");
        assert_eq!(oracle_reading(example).is_none(), *we_accept, "{reason}");
        assert!(may_explain(example), "{reason}");
    }
}

#[test]
fn a_zero_width_space_parts_words_for_us_alone() {
    assert_eq!(our_reading("a\u{200b}b").unwrap(), "a \"b\"\n");
    assert_eq!(oracle_reading("a\u{200b}b").unwrap(), "\"a\u{200b}b\"\n");
}
