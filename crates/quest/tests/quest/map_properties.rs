//! What the properties on a map set, and what is said of those that set nothing.

use crate::support::{MINE, assert_contains};
use crate::tiled::{Compiled, MAP, PLAIN, layer, map, objects, property, with_pictures};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Expr, Solid};

const CHEST: &str = r#"actor chest { var loot 0; }; scene s { map "maps/s.tmx"; marker gate 0 0; hero me at=gate; }"#;

fn chest_with(name: &str, value: &str) -> String {
    map("", &objects("", &format!(r#"<object class="chest">{}</object>"#, property(name, value))))
}

fn only_error(map: &str) -> String {
    let errors = Quest::check(with_pictures(&[(MINE, CHEST), (MAP, map)])).report.errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors[0].message.clone()
}

/// A map with one tile in its corner, which has this property.
fn tile_with(name: &str, value: &str) -> String {
    map(&format!(r#"<tile id="0">{}</tile>"#, property(name, value)), &layer("", "", &[(0, 0, PLAIN)]))
}

#[test]
fn a_value_names_a_number_in_any_spelling() {
    for value in ["KeyA", "KEY_A", "Key A", "key-a"] {
        let compiled = Compiled::of_quest(&chest_with("loot", value), &format!(r#"number "key-a" 7; {CHEST}"#));
        let kind = &compiled.tables[compiled.scene().placed[0].value.kind];
        assert_eq!(kind.vars[0].start, Expr::Number(7.0), "{value}");
    }
}

#[test]
fn a_value_that_means_nothing_yet_says_what_to_declare() {
    assert_contains(&only_error(&chest_with("loot", "KeyA")), r#"`number "key-a" 1`"#);
    assert_contains(&only_error(&chest_with("loot", "Health")), r#"`number "Health" 1`"#);
}

#[test]
fn an_error_in_a_property_names_it() {
    for (name, value) in [("Health", "lots"), ("loot", "1 +"), ("if", "3 > nobody")] {
        assert_contains(&only_error(&chest_with(name, value)), &format!("in the property `{name}`: "));
    }
}

#[test]
fn a_value_that_its_word_cannot_take_is_ignored_with_a_warning() {
    let strangers = [
        ("sprite", "enemies/slime.png"),
        ("move", "patrol"),
        ("size", "big"),
        ("light", "true"),
        ("talk", "Hi!"),
        ("blocks", "true"),
    ];
    for (name, value) in strangers {
        let compiled = Compiled::of_quest(&chest_with(name, value), CHEST);
        assert_contains(compiled.warnings("unused-object")[0], &format!("the property `{name}` is ignored"));
    }
    assert_eq!(Compiled::of_quest(&chest_with("Move", "Wander"), CHEST).warnings("unused-object"), [""; 0]);
}

#[test]
fn a_likely_property_is_suggested_and_can_be_made_solid() {
    for (name, value) in [("blocked", "true"), ("collide", "1"), ("COLLISION", "")] {
        let line = format!(r#"solid "{name}""#);
        assert_contains(Compiled::of_map(&tile_with(name, value), "").warnings("nothing-solid")[0], &line);
        let compiled = Compiled::of_map(&tile_with(name, value), &line);
        assert_eq!(compiled.solid_at(0.5, 0.5), Solid::Wall, "{name}");
        assert_eq!(compiled.warnings("unknown-name"), [""; 0]);
    }
    assert_eq!(Compiled::of_map(&tile_with("blocked", "false"), "solid blocked").solid_at(0.5, 0.5), Solid::No);
}

#[test]
fn likely_objects_are_suggested_and_the_floor_is_not() {
    let island: Vec<_> = (0..30).map(|cell| (cell % 6, cell / 6, PLAIN)).collect();
    let blocker = objects("Things", r#"<object name="blocker" width="10" height="10"/>"#);
    let compiled = Compiled::of_map(&map("", &(layer(r#"name="Base""#, "", &island) + &blocker)), "");
    let warning = compiled.warnings("nothing-solid")[0];
    assert_contains(warning, r#"`solid "blocker"`"#);
    assert!(!warning.contains("Base"), "{warning}");
}

#[test]
fn a_misspelt_solidity_and_a_painted_door_are_warned_of() {
    assert_contains(Compiled::of_map(&tile_with("solid", "ture"), "").warnings("wrong-value")[0], "`ture`");
    assert_contains(Compiled::of_map(&tile_with("to", "yard"), "").warnings("unused-object")[0], "is no door");
}
