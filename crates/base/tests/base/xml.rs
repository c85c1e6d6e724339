//! XML past a limit is refused with its line.

use wickmoor_base::xml::{XmlCause, XmlError, parse_xml};

#[test]
fn depth_is_limited_and_tags_that_close_themselves_add_none() {
    let flat = format!("<a>{}</a>", "<b c='>' d=\"'\"/>".repeat(300));
    assert!(parse_xml(&flat).is_ok());
    let deep = "<a b='/>'>\n".repeat(300);
    assert_eq!(parse_xml(&deep).unwrap_err(), XmlError { line: 201, cause: XmlCause::TooDeep });
}

#[test]
fn entities_may_shorten_a_file_and_may_not_swell_it() {
    assert_eq!(parse_xml(&with_entity("ab", 2)).unwrap().root_element().text(), Some("abab"));
    for text in [with_entity(&"x".repeat(10_000), 10_000), with_entity("&e;&e;", 1), with_entity("<b/>", 1)] {
        assert_eq!(parse_xml(&text).unwrap_err(), XmlError { line: 2, cause: XmlCause::Expansion });
    }
}

fn with_entity(value: &str, uses: usize) -> String {
    format!("<!DOCTYPE a [\n<!ENTITY e '{value}'>]><a>{}</a>", "&e;".repeat(uses))
}

#[test]
fn the_attributes_of_one_element_are_limited() {
    let with_attributes = |count: usize| {
        let attributes: String = (0..count).map(|n| format!(" c{n}='=='")).collect();
        format!("<a>\n<b{attributes}/></a>")
    };
    assert!(parse_xml(&with_attributes(500)).is_ok());
    assert_eq!(parse_xml(&with_attributes(501)).unwrap_err(), XmlError { line: 2, cause: XmlCause::TooManyAttributes });
}
