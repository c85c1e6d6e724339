//! The actors, markers and doors that a map's objects stand for.

use crate::support::{MINE, assert_contains};
use crate::tiled::{Compiled, MAP, PLAIN, SOLID_TREE, layer, map, objects, property, with_pictures};
use glam::{ivec2, vec2};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Expr, Lasting, Rect, Solid, Stat};

const START_SCENE: &str = r#"scene s { map "maps/s.tmx"; hero me; }"#;

fn map_of(inside: &str) -> String {
    map("", &objects("", inside))
}

fn door(attributes: &str, to: &str) -> String {
    format!(r#"<object x="20" y="20" width="10" height="10" {attributes}>{}</object>"#, property("to", to))
}

#[test]
fn an_actor_is_placed_under_any_spelling_of_its_name() {
    let quest = r#"actor "old-post"; scene s { map "maps/s.tmx"; marker gate 0 0; hero me at=gate; }"#;
    for attribute in [r#"name="Old Post""#, r#"class="OldPost""#, r#"type="OLD_POST""#] {
        let compiled = Compiled::of_quest(&map_of(&format!(r#"<object {attribute} x="15" y="25"/>"#)), quest);
        let placed = &compiled.scene().placed[0].value;
        assert_eq!(compiled.tables[placed.kind].name, "old-post", "{attribute}");
        assert_eq!(placed.position, vec2(1.5, 2.5));
    }
}

#[test]
fn properties_set_stats_and_variables_under_any_spelling() {
    let quest = r#"actor bat { var "hit-count" 0; }; scene s { map "maps/s.tmx"; marker gate 0 0; hero me at=gate; }"#;
    let bat = r#"<object class="Bat"><properties><property name="Health" value="7"/><property name="talk" value=""/>
        <property name="hitCount" value="3"/><property name="loot" value="a cloak"/></properties></object>"#;
    let compiled = Compiled::of_quest(&map_of(bat), quest);
    let kind = &compiled.tables[compiled.scene().placed[0].value.kind];
    assert_eq!(kind.stats[Stat::MaxHealth], Expr::Number(7.0));
    assert_eq!(kind.vars[0].start, Expr::Number(3.0));
}

#[test]
fn a_name_with_spaces_is_a_marker_as_written_and_with_hyphens() {
    let front_door = map_of(r#"<object name="Front Door" x="10" y="20" width="30" height="10"/>"#);
    let lines = r#"door "Front Door" to=yard; after 1 if="inside(front-door, hero)" { finish; }"#;
    let compiled = Compiled::of_map(&front_door, lines);
    assert_eq!(compiled.marker("front-door"), Rect { min: vec2(1.0, 2.0), max: vec2(4.0, 3.0) });
    assert_eq!(compiled.scene().doors.len(), 1);
}

#[test]
fn a_name_as_written_wins_over_another_objects_spelling() {
    let compiled = Compiled::of_map(&map_of(r#"<object name="Well" x="10"/><object name="well" x="20"/>"#), "");
    assert_eq!(compiled.marker("well").min.x, 2.0);
    assert_eq!(compiled.marker("Well").min.x, 1.0);
}

#[test]
fn a_door_keeps_its_true_shape() {
    let polygon =
        format!(r#"<object x="20" y="20">{}<polygon points="0,0 40,0 0,40"/></object>"#, property("to", "yard"));
    let compiled = Compiled::of_map(&map_of(&polygon), "");
    let scene = compiled.scene();
    let area = scene.doors[0].value.area;
    assert_eq!(scene.markers[&area], Rect { min: vec2(2.0, 2.0), max: vec2(6.0, 6.0) });
    assert!(!scene.outlines[&area].contains(vec2(5.0, 5.0)));
}

#[test]
fn doors_that_share_a_name_each_have_their_own_area() {
    let second = door(r#"name="Exit""#, "yard").replace(r#"x="20""#, r#"x="50""#);
    let compiled = Compiled::of_map(&map_of(&(door(r#"name="Exit""#, "yard") + &second)), "");
    let scene = compiled.scene();
    let lefts: Vec<f32> = scene.doors.iter().map(|door| scene.markers[&door.value.area].min.x).collect();
    assert_eq!(lefts, [2.0, 5.0]);
}

#[test]
fn a_door_names_its_scene_in_any_spelling_or_by_its_map() {
    for (to, expected) in [("Yard", "yard"), ("../maps/s.tmx", "s")] {
        let compiled = Compiled::of_map(&map_of(&door("", to)), "");
        assert_eq!(compiled.tables[compiled.scene().doors[0].value.to.scene].name, expected);
    }
}

#[test]
fn a_door_that_points_to_an_object_arrives_there() {
    let pad = r#"<object id="1" width="10" height="10"><properties><property name="to" type="object" value="2"/>
        </properties></object><object id="2" x="50" y="60"/>"#;
    let compiled = Compiled::of_map(&map_of(pad), "");
    let scene = compiled.scene();
    assert_eq!(scene.markers[&scene.doors[0].value.to.at.unwrap()].middle(), vec2(5.0, 6.0));
}

#[test]
fn a_misspelt_scene_on_a_door_is_an_error() {
    let scene = r#"scene s { map "maps/s.tmx"; marker gate 0 0; hero me at=gate; }"#;
    let report = Quest::check(with_pictures(&[(MINE, scene), (MAP, &map_of(&door("", "yrad")))])).report;
    assert_contains(&report.errors[0].message, "did you mean `yard`");
}

#[test]
fn what_was_meant_for_another_game_is_no_error() {
    let strangers = [
        door("", "castle.tmx"),
        door(r#"class="Mail""#, "the king"),
        r#"<object name="2nd floor!" x="-500" y="9000" width="-5"/><object name="hero"/><object name="and"/>"#
            .to_owned(),
    ];
    let spawner = format!(r#"<tile id="0">{}</tile>"#, property("spawn", "dragon"));
    let compiled = Compiled::of_map(&map(&spawner, &objects("", &strangers.concat())), "");
    assert_eq!(compiled.scene().doors, []);
}

#[test]
fn a_class_that_does_nothing_is_warned_of_once_unless_the_quest_names_one() {
    let traps = map_of(r#"<object class="Trap" name="Pit"/><object class="Trap"/><object class="Trap"/>"#);
    assert_eq!(Compiled::of_map(&traps, "").warnings("unused-object").len(), 1);
    assert_eq!(Compiled::of_map(&traps, "camera pit").warnings("unused-object").len(), 0);
}

#[test]
fn with_no_marker_named_the_hero_starts_where_the_map_says() {
    for attribute in [r#"name="start""#, r#"name="Player Start""#, r#"class="Player""#, r#"class="Me""#] {
        let start = format!(r#"<object name="Spawn"/><object {attribute} x="15" y="25"/>"#);
        let compiled = Compiled::of_quest(&map_of(&start), START_SCENE);
        assert_eq!(compiled.start_of("s"), Some(vec2(1.5, 2.5)), "{attribute}");
        assert_eq!(compiled.scene().placed, [], "{attribute}");
    }
}

#[test]
fn an_object_that_is_spelt_like_the_hero_is_no_second_hero() {
    assert_eq!(Compiled::of_map(&map_of(r#"<object class="Me"/>"#), "").scene().placed, []);
}

#[test]
fn a_start_that_is_off_the_map_is_warned_of() {
    let compiled = Compiled::of_quest(&map_of(r#"<object name="start" x="500"/>"#), START_SCENE);
    assert_eq!(compiled.warnings("off-the-map").len(), 1);
}

#[test]
fn a_picture_of_the_player_is_neither_drawn_nor_solid() {
    let player = format!(r#"<object class="player" gid="{SOLID_TREE}" x="20" y="50"/>"#);
    let compiled = Compiled::of_quest(&map_of(&player), START_SCENE);
    assert_eq!(compiled.start_of("s"), Some(vec2(2.5, 4.5)));
    assert_eq!(compiled.scene().drawing.layers, []);
    assert!(compiled.scene().shapes.is_empty());
}

#[test]
fn a_map_with_no_start_needs_one_named() {
    let report = Quest::check(with_pictures(&[(MINE, START_SCENE), (MAP, &map_of(""))])).report;
    assert_contains(&report.errors[0].message, "say where the hero starts");
}

#[test]
fn a_map_of_objects_alone_has_its_size() {
    assert_eq!(Compiled::of_map(&map_of(""), "").scene().layout.size(), ivec2(8, 8));
}

#[test]
fn one_missing_picture_is_one_error_however_many_maps_need_it() {
    let painted = map("", &(layer("", "", &[(1, 1, PLAIN)]) + &layer("", "", &[(2, 2, PLAIN + 1)])));
    let quest = r#"scene s { map "maps/s.tmx"; marker gate 0 0; hero me at=gate; }
        scene t { map "maps/t.tmx"; marker gate 0 0; hero me at=gate; }"#;
    let mut source = with_pictures(&[(MINE, quest), (MAP, &painted), ("maps/t.tmx", &painted)]);
    source.remove("maps/ground.png");
    let errors = Quest::check(source).report.errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_contains(&errors[0].message, "ground.png");
}

#[test]
fn what_the_reader_leaves_out_is_warned_of_at_its_place() {
    let sign = map("", &format!("\n{}", objects("", r#"<object width="9" height="9"><text>Hello</text></object>"#)));
    let compiled = Compiled::of_map(&sign, "");
    let warning = compiled.report.warnings.iter().find(|warning| warning.code.as_str() == "not-shown").unwrap();
    assert_eq!(warning.location.file, MAP);
    assert_eq!(warning.location.line, 9);
}

#[test]
fn a_door_line_and_a_region_take_in_every_object_of_their_name() {
    let portal = |x: u32| format!(r#"<object name="Portal" x="{x}" y="20" width="10" height="10"/>"#);
    let compiled = Compiled::of_map(&map_of(&[10, 30, 50].map(portal).concat()), "door portal to=yard");
    let scene = compiled.scene();
    let lefts: Vec<f32> = scene.doors.iter().map(|door| scene.markers[&door.value.area].min.x).collect();
    assert_eq!(lefts, [1.0, 3.0, 5.0]);
    let marker = compiled.tables.marker_named("portal").unwrap();
    assert_eq!([1.5, 2.5, 5.5].map(|x| scene.is_inside(marker, vec2(x, 2.5))), [true, false, true]);
}

#[test]
fn an_actor_blocks_its_objects_size_unless_its_line_gives_one() {
    let gate = map_of(r#"<object class="bars" x="10" y="20" width="20" height="30"/>"#);
    for (blocks, size, feet) in
        [("blocks", ivec2(2, 3), vec2(2.0, 4.5)), ("blocks width=1", ivec2(1, 1), vec2(2.0, 3.5))]
    {
        let quest = format!(r#"actor bars {{ state shut {{ {blocks}; }}; }}; {START_SCENE}"#);
        let compiled =
            Compiled::of_quest(&gate.replace("<object class", "<object name=\"start\"/><object class"), &quest);
        let placed = &compiled.scene().placed[0].value;
        let mut lasting = compiled.tables[placed.kind].states.iter().flat_map(|state| &state.lasting);
        assert_eq!(lasting.next().unwrap().value, Lasting::Blocks { size, solid: Solid::Wall });
        assert_eq!(placed.position, feet);
    }
}

#[test]
fn a_picture_of_the_player_is_not_drawn_when_the_hero_starts_elsewhere() {
    let compiled = Compiled::of_map(&map_of(&format!(r#"<object class="player" gid="{SOLID_TREE}" y="50"/>"#)), "");
    assert_eq!(compiled.scene().drawing.layers, []);
    assert!(compiled.scene().shapes.is_empty());
}
