//! Settings that are filled by the properties of Tiled's objects and the fields of LDtk's entities.

use crate::support::{MINE, assert_contains};
use crate::tiled::{Compiled, MAP, PLAIN, layer, map, objects, with_pictures};
use crate::worlds::{WHOLE, entity, level, source};
use glam::vec2;
use wickmoor_quest::tables::{Action, ActorKind, Expr, Place, Scene, Stat, Who};
use wickmoor_quest::{Quest, Source};

const ACTORS: &str = r#"
    sound "big-bang" { tone "sine" 100; }
    actor "gate" { var "open" #false; on "open" { set "open"; }; }
    actor "lever" { setting "opens" kind="thing" many=#true; enter { send "open" to="opens"; }; }
    actor "bell" {
        setting "ring-count" kind="number"; setting "sound" kind="sound"; setting "loud" kind="switch"
        setting "how" kind="choice" options="fixed floats"
        health "ring-count"; body "how"; enter { sound "sound" if="loud"; }
    }
    actor "sentry" { setting "posts" kind="marker" many=#true; enter { spawn "gate" at="posts"; }; }
    actor "runner" { setting "route" kind="route"; }
    actor "sign" { setting "says" kind="text" many=#true; enter { banner "{says}"; }; }
    actor "stairs" { setting "to" kind="scene"; setting "at" kind="marker"; on "touch" { go "to" at="at"; }; }
"#;

fn tiled(inside: &str) -> Source {
    let quest = format!(r#"{ACTORS} scene s {{ map "{MAP}"; marker corner 0 0; hero me at=corner; }}"#);
    with_pictures(&[(MINE, &quest), (MAP, &map("", &objects("", inside)))])
}

fn object(class: &str, properties: &str) -> String {
    format!(r#"<object id="1" class="{class}"><properties>{properties}</properties></object>"#)
}

fn ldtk(levels: &[String]) -> Source {
    source(&format!("{ACTORS}{WHOLE}"), levels)
}

fn field(name: &str, value: &str) -> String {
    format!(r#"{{"__identifier": "{name}", "__value": {value}}}"#)
}

fn pointer(entity: &str, level: &str) -> String {
    format!(r#"{{"entityIid": "{entity}", "levelIid": "{level}-id"}}"#)
}

fn first_kind<'a>(compiled: &'a Compiled, scene: &Scene) -> &'a ActorKind {
    &compiled.tables[scene.placed[0].value.kind]
}

/// The positions, among the scene's placements, of the things that its first sends to.
fn recipients(compiled: &Compiled, scene: &Scene) -> Vec<usize> {
    let mut found = Vec::new();
    for action in &first_kind(compiled, scene).states[0].enter {
        let Action::Send { to: Some(Who::One(Place::Thing(thing))), .. } = &action.value else { panic!("{action:?}") };
        found.push(scene.things[thing]);
    }
    found
}

#[track_caller]
fn only_error(source: Source) -> String {
    let errors = Quest::check(source).report.errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors[0].message.clone()
}

#[test]
fn properties_fill_settings_in_any_spelling() {
    let properties = r#"<property name="RingCount" type="int" value="3"/><property name="Sound" value="Big Bang"/>
        <property name="loud" value="yes"/><property name="HOW" value="Fixed"/>"#;
    let compiled = Compiled::new(tiled(&object("bell", properties)));
    let kind = first_kind(&compiled, compiled.scene());
    assert_eq!(kind.stats[Stat::MaxHealth], Expr::Number(3.0));
    assert!(kind.body.takes_room());
    assert_eq!(kind.states[0].enter[0].only_if, Some(Expr::Number(1.0)));
}

#[test]
fn a_missing_or_wrong_property_is_named() {
    assert_contains(&only_error(tiled(&object("lever", ""))), "give this object a property `opens`");
    let wrong = object("lever", r#"<property name="Opens" value="nothing"/>"#);
    assert_contains(&only_error(tiled(&wrong)), "in the property `Opens`: no placed thing with the name `nothing`");
}

#[test]
fn a_thing_is_named_or_pointed_to() {
    let gates = r#"<object id="7" class="gate"/><object id="8" class="gate" name="East Gate"/>"#;
    let cases = [
        (r#"<property name="opens" type="object" value="7"/>"#, vec![1]),
        (r#"<property name="opens" value="east-gate"/>"#, vec![2]),
        (r#"<property name="opens" value="East Gate, East Gate"/>"#, vec![2, 2]),
        (
            r#"<property name="opens" type="list"><item type="object" value="8"/><item type="object" value="7"/></property>"#,
            vec![2, 1],
        ),
    ];
    for (property, expected) in cases {
        let compiled = Compiled::new(tiled(&(object("lever", property) + gates)));
        assert_eq!(recipients(&compiled, compiled.scene()), expected, "{property}");
    }
}

#[test]
fn an_actors_name_is_a_marker_as_a_quest_would_write_it() {
    let compiled = Compiled::new(tiled(r#"<object class="gate" name="East Gate" x="30" y="20"/>"#));
    assert_eq!(compiled.marker("east-gate").middle(), vec2(3.0, 2.0));
}

#[test]
fn a_pointer_to_what_is_gone_or_is_no_actor_is_refused() {
    let lever = object("lever", r#"<property name="opens" type="object" value="7"/>"#);
    assert_contains(&only_error(tiled(&lever)), "is not there");
    assert_contains(&only_error(tiled(&(lever + r#"<object id="7"/>"#))), "places no actor");
}

#[test]
fn a_tile_whose_actor_has_a_setting_to_fill_cannot_be_painted() {
    let painting = |tiles| {
        let mut source = tiled("");
        source.insert(MAP, map(r#"<tile id="0" class="lever"/>"#, &layer("", "", tiles)).as_bytes());
        source
    };
    assert_contains(&only_error(painting(&[(1, 1, PLAIN)])), "place the tile as an object");
    assert_eq!(Quest::check(painting(&[])).report.errors, []);
}

#[test]
fn a_line_that_is_pointed_to_is_a_route_and_needs_no_name() {
    let runner = object("runner", r#"<property name="route" type="object" value="7"/>"#);
    let line = r#"<object id="7" x="10" y="10"><polyline points="0,0 30,0 30,20"/></object>"#;
    let compiled = Compiled::new(tiled(&(runner + line)));
    let outline = compiled.scene().outlines.values().next().unwrap();
    assert_eq!(outline.points(), [vec2(1.0, 1.0), vec2(4.0, 1.0), vec2(4.0, 3.0)]);
}

#[test]
fn an_array_of_entities_is_a_list_of_things() {
    let opens = field("Opens", &format!("[{}, {}]", pointer("b", "Cave"), pointer("a", "Cave")));
    let entities = [entity("Lever", "l", &opens), entity("Gate", "a", ""), entity("Gate", "b", "")];
    let compiled = Compiled::new(ldtk(&[level("Cave", 0, &entities.join(","))]));
    assert_eq!(recipients(&compiled, compiled.named("cave")), [2, 1]);
}

#[test]
fn an_array_of_points_is_a_list_of_markers() {
    let posts = field("posts", r#"[{"cx": 2, "cy": 0}, {"cx": 0, "cy": 1}]"#);
    let compiled = Compiled::new(ldtk(&[level("Cave", 0, &entity("Sentry", "s", &posts))]));
    let scene = compiled.named("cave");
    let Action::Spawn { at: Place::Marker(second), .. } = &first_kind(&compiled, scene).states[0].enter[1].value else {
        panic!("it spawns at no marker");
    };
    assert_eq!(scene.markers[second].middle(), vec2(0.5, 1.5));
}

#[test]
fn an_array_of_texts_keeps_their_commas() {
    let says = field("says", r#"["Well, well.", "Go on."]"#);
    let compiled = Compiled::new(ldtk(&[level("Cave", 0, &entity("Sign", "s", &says))]));
    assert!(compiled.tables.text_written("Well, well.").is_some());
}

#[test]
fn an_entity_on_another_level_gives_a_scene_and_a_marker_but_is_no_thing() {
    let far = level("Attic", 100, &entity("Gate", "g", ""));
    let fields = [field("to", &pointer("g", "Attic")), field("at", &pointer("g", "Attic"))].join(",");
    let compiled = Compiled::new(ldtk(&[level("Cave", 0, &entity("stairs", "s", &fields)), far.clone()]));
    let Action::Go(destination) = &first_kind(&compiled, compiled.named("cave")).transitions[0].actions[0].value else {
        panic!("it goes nowhere");
    };
    assert_eq!(compiled.tables[destination.scene].name, "attic");

    let lever = entity("Lever", "l", &field("opens", &pointer("g", "Attic")));
    assert_contains(&only_error(ldtk(&[level("Cave", 0, &lever), far])), "points into another level");
}

#[test]
fn a_property_that_is_nearly_a_setting_is_warned_of() {
    let lever = object("lever", r#"<property name="opens" value="g"/><property name="Open" value="g"/>"#);
    let compiled = Compiled::new(tiled(&format!(r#"{lever}<object id="2" class="gate" name="g"/>"#)));
    let expected = "the property `Open` is ignored: `lever` has no such setting; did you mean `opens`?";
    assert_eq!(compiled.warnings("unused-object"), [expected]);
}

#[test]
fn any_other_unused_property_is_warned_of_once_if_the_actor_has_settings() {
    let properties = r#"<property name="says" value="Hi"/><property name="author" value="me"/>
        <property name="blank" value=""/><property name="speed" value="2"/><property name="if" value="true"/>"#;
    let sign = object("sign", properties);
    let all = [sign.replace(r#"id="1""#, r#"id="2""#), sign, object("gate", r#"<property name="note" value="x"/>"#)];
    let expected = "the property `author` is ignored: `sign` has no such setting; choose from `says`";
    assert_eq!(Compiled::new(tiled(&all.concat())).warnings("unused-object"), [expected]);
}

#[test]
fn a_missing_setting_is_blamed_on_its_near_miss() {
    let sign = object("sign", r#"<property name="sasy" value="Hi"/>"#);
    assert_contains(&only_error(tiled(&sign)), "rename the property `sasy` to `says`");
}
