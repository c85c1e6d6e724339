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
fn a_short_entity_is_taken_and_one_made_of_others_is_not() {
    assert!(parse_xml("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>").is_ok());
    let nested = "<!DOCTYPE a [<!ENTITY b 'c'>\n<!ENTITY d '&b;&b;'>]><a>&d;</a>";
    assert_eq!(parse_xml(nested).unwrap_err(), XmlError { line: 2, cause: XmlCause::Expansion });
}
