//! Plural rules.

use crate::support::{language, quest};
use wickmoor_translation::{PluralError, PluralRule, update};

fn forms_of(code: &str, counts: &[u64]) -> Vec<usize> {
    let update = update(&quest("", &[]), &language(code)).unwrap();
    let rule = PluralRule::parse(update.file.field("Plural-Forms").unwrap()).unwrap();
    counts.iter().map(|&count| rule.form_of(count)).collect()
}

#[test]
fn a_new_file_has_its_languages_rule() {
    let counts = [0, 1, 2, 5, 11, 21, 22, 112];
    assert_eq!(forms_of("de", &counts), [1, 0, 1, 1, 1, 1, 1, 1]);
    assert_eq!(forms_of("fr_CA", &counts), [0, 0, 1, 1, 1, 1, 1, 1]);
    assert_eq!(forms_of("ja", &counts), [0; 8]);
    assert_eq!(forms_of("ru", &counts), [2, 0, 1, 2, 2, 0, 1, 2]);
    assert_eq!(forms_of("pl", &counts), [2, 0, 1, 2, 2, 2, 1, 2]);
    assert_eq!(forms_of("ar", &counts), [0, 1, 2, 3, 4, 4, 4, 4]);
}

#[test]
fn operators_bind_as_in_c() {
    let form = |expression| PluralRule::parse(&format!("nplurals=6; plural={expression};")).unwrap().form_of(7);
    assert_eq!(form("n - 2 - 1"), 4);
    assert_eq!(form("1 + n % 2 * 3"), 4);
    assert_eq!(form("1 || 0 && 0"), 1);
    assert_eq!(form("!n == 0"), 1);
    assert_eq!(form("n != 7 ? 0 : n >= 7 ? 2 : 3"), 2);
    assert_eq!(form("n / 0 + n % 0"), 0);
    assert_eq!(form("n"), 5);
}

#[test]
fn a_rule_that_is_no_rule_is_refused() {
    let error_of = |field: &str| PluralRule::parse(field).unwrap_err();
    assert_eq!(error_of("nplurals=0; plural=0;"), PluralError::FormCount);
    assert_eq!(error_of("nplurals=99999999; plural=0;"), PluralError::FormCount);
    assert_eq!(error_of("nplurals=2; plural=(n > 1;"), PluralError::Expression);
    assert_eq!(error_of(&format!("nplurals=2; plural={}n;", "(".repeat(100_000))), PluralError::Expression);
}
