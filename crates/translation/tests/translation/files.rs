//! Reading and writing PO files.

use wickmoor_base::text::decode_text;
use wickmoor_translation::po::{Mistake, read};

/// A file with all that Poedit, Weblate and `msgmerge` write.
const FROM_TOOLS: &str = r#"# Someone's heading.
#
msgid ""
msgstr ""
"Language: de\n"
"Plural-Forms: nplurals=2; "
"plural=n != 1;\n"
"X-Generator: Some editor 3.4\n"

# A translator's remark.
#. A note
#: a.kdl:1 b.kdl:2
#, fuzzy, max-length:40
#| msgid "An old "
#| "line"
msgctxt "menu"
msgid ""
"A \"long\" "
"line\n"
msgstr "Eine\tZeile\\\n"

msgid "{n} key"
msgid_plural "{n} keys"
msgstr[0] "ein Schlüssel"
msgstr[1] ""
"{n} Schlüssel"

#, fuzzy
#~| msgid "Older"
#~ msgid "Gone"
#~ msgstr ""
#~ "Weg"
"#;

#[test]
fn all_that_tools_write_is_read() {
    let (file, errors) = read(FROM_TOOLS);
    assert_eq!(errors, []);
    assert_eq!(file.field("plural-forms"), Some("nplurals=2; plural=n != 1;"));
    let [line, keys, gone] = &file.entries[..] else { panic!("{file:?}") };
    assert_eq!(line.context.as_deref(), Some("menu"));
    assert_eq!(line.original, "A \"long\" line\n");
    assert_eq!(line.translations, ["Eine\tZeile\\\n"]);
    assert_eq!(line.comments, ["A translator's remark."]);
    assert!(line.is_fuzzy());
    assert_eq!(keys.translations, ["ein Schlüssel", "{n} Schlüssel"]);
    assert!(keys.is_translated());
    assert!(gone.is_obsolete);
    assert_eq!(gone.translations, ["Weg"]);
}

#[test]
fn what_is_written_loses_nothing() {
    let written = read(FROM_TOOLS).0.to_string();
    for kept in ["# Someone's heading.", "X-Generator", "max-length:40", "#| \"line\"", "#~| msgid \"Older\""] {
        assert!(written.contains(kept), "{kept}");
    }
    assert_eq!(read(&written).0.to_string(), written);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = read(FROM_TOOLS).0.to_string();
    let windows = format!("\u{feff}{}", FROM_TOOLS.replace('\n', "\r\n"));
    let indented = FROM_TOOLS.replace("\nmsg", "\n\tmsg").replace("\"\n", "\"  \n");
    let tight = FROM_TOOLS.replace("\n\n", "\n").replace("msgstr \"", "msgstr\"");
    for saved in [&windows, &indented, &tight, FROM_TOOLS.trim_end()] {
        assert_eq!(read(&decode_text(saved.as_bytes())).0.to_string(), clean);
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_costs_only_its_entry() {
    for (entry, line, mistake) in [
        ("msgid \"a\"\nmsgstr \"b", "msgstr \"b", Mistake::NoQuotes),
        ("msgid \"a\"\nmsgstr “b”", "msgstr “b”", Mistake::NoQuotes),
        ("msgid \"a\"\nmsgstr \"a \"b\" c\"", "msgstr \"a \"b\" c\"", Mistake::BareQuote),
        ("msgid \"a\"\nmsgstr \"\\q\"", "msgstr \"\\q\"", Mistake::UnknownEscape),
        ("msgid \"a\"\nmsgstr \"\u{fffd}\"", "msgstr \"\u{fffd}\"", Mistake::NotUtf8),
        ("msgid \"a\"\nmgsstr \"b\"", "mgsstr \"b\"", Mistake::UnknownLine),
        ("msgid \"a\"", "msgid \"a\"", Mistake::NoTranslation),
        ("msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[4000000000] \"c\"", "msgstr[4000000000] \"c\"", Mistake::OutOfOrder),
        ("msgid \"first\"\nmsgstr \"again\"", "msgstr \"again\"", Mistake::Repeated),
    ] {
        let text = format!("msgid \"first\"\nmsgstr \"1\"\n\n{entry}\n\nmsgid \"last\"\nmsgstr \"2\"\n");
        let (file, errors) = read(&text);
        let found: Vec<_> = errors.iter().map(|error| (&text[error.bytes.clone()], error.mistake)).collect();
        assert_eq!(found, [(line, mistake)]);
        let originals: Vec<&str> = file.entries.iter().map(|entry| entry.original.as_str()).collect();
        assert_eq!(originals, ["first", "last"]);
    }
}

#[test]
fn whatever_is_read_of_a_damaged_file_is_written_soundly() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut letters: Vec<char> = FROM_TOOLS.chars().collect();
        for _ in 0..random.usize(1..5) {
            let place = random.usize(..letters.len());
            match random.choice(['"', '\\', '\n', '#', '~', '|', 'é', ' ']).filter(|_| random.bool()) {
                Some(letter) => letters.insert(place, letter),
                None => drop(letters.drain(place..letters.len().min(place + random.usize(..12)))),
            }
        }
        let damaged: String = letters.into_iter().collect();
        let (file, errors) = read(&damaged);
        assert!(errors.iter().all(|error| damaged.get(error.bytes.clone()).is_some()));
        let (again, errors) = read(&file.to_string());
        assert_eq!(errors, [], "{damaged}");
        assert_eq!(again.entries.len(), file.entries.len(), "{damaged}");
    }
}

#[test]
fn a_letter_can_be_written_as_its_bytes() {
    let (file, errors) = read(
        r#"msgid "a"
        msgstr "Sch\303\266n \xc3\xa9""#,
    );
    assert_eq!(errors, []);
    assert_eq!(file.entries[0].translations, ["Schön é"]);
}
