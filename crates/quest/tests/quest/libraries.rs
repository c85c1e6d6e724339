//! Libraries: what names mean in them and outside them, and how they are found, lent and packed.

use crate::support::{BASE, MINE, SVG, assert_contains, assert_found, report, source, tables};
use std::path::Path;
use wickmoor_base::files::{Files, Memory};
use wickmoor_quest::tables::{Action, ActorKind, Expr, Place, Stat, Tables};
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_quest::{Quest, Report, Rules, Source};

const TRAPS: &str = "lib/traps/traps.kdl";
const USE_TRAPS: &str = "use \"lib/traps\"\n";
const TRAP_LINES: &str = r#"
flag "sprung"
number "sting" 2
actor "dart" { sprite "spike"; }
actor "trap" { sprite "spike"; power "sting"; enter { spawn "dart"; set "sprung"; sound "hit"; }; }
sound "hit" { tone "sine" 440; }
"#;

/// The small quest with the library of traps, and these lines of its own.
fn with_traps(lines: &str) -> Source {
    source(&[(MINE, lines), (TRAPS, TRAP_LINES), ("lib/traps/art/spike.svg", SVG)])
}

fn using_traps(lines: &str) -> Source {
    with_traps(&format!("{USE_TRAPS}{lines}"))
}

fn kind<'a>(tables: &'a Tables, name: &str) -> &'a ActorKind {
    &tables[tables.kind_named(name).unwrap()]
}

/// The full name of what an actor spawns as it appears.
fn spawned_by<'a>(tables: &'a Tables, name: &str) -> &'a str {
    let Action::Spawn { kind: spawned, .. } = kind(tables, name).states[0].enter[0].value else { panic!("no spawn") };
    &tables[spawned].name
}

fn picture_of<'a>(tables: &'a Tables, name: &str) -> &'a str {
    &tables[kind(tables, name).look().unwrap().sprite].file.path
}

fn lender() -> Source {
    let mut parts = Source::default();
    parts.insert("traps.kdl", TRAP_LINES.as_bytes());
    parts.insert("art/spike.svg", SVG.as_bytes());
    Source::default().offering("parts", &parts)
}

#[test]
fn a_library_is_named_by_short_names_and_by_full_ones() {
    let tables = tables(using_traps(
        r#"actor "a" { enter { spawn "trap"; }; }
           actor "b" { power "traps:sting + count(traps:dart)"; enter { spawn "traps:trap" if="traps:sprung"; }; }"#,
    ));
    assert_eq!(spawned_by(&tables, "a"), "traps:trap");
    assert_eq!(spawned_by(&tables, "b"), "traps:trap");
}

#[test]
fn the_quest_and_the_library_each_keep_their_own_namesake() {
    let mut source =
        using_traps(r#"actor "dart"; flag "sting"; number "sprung" 1; actor "a" { enter { spawn "dart"; }; }"#);
    source.insert("art/spike.svg", SVG.as_bytes());
    let tables = tables(source);
    assert_eq!(spawned_by(&tables, "a"), "dart");
    assert_eq!(spawned_by(&tables, "trap"), "traps:dart");
    assert_eq!(kind(&tables, "trap").stats[Stat::Power], Expr::Number(2.0));
    assert_eq!(picture_of(&tables, "trap"), "lib/traps/art/spike.svg");
}

#[test]
fn an_own_name_hides_a_librarys_of_another_kind() {
    let tables = tables(using_traps(r#"number "sprung" 7; actor "a" { power "sprung"; }"#));
    assert_eq!(kind(&tables, "a").stats[Stat::Power], Expr::Number(7.0));
}

#[test]
fn a_scenes_marker_hides_a_librarys_actor() {
    let tables =
        tables(using_traps(r#"scene "s" extends="yard" { marker "trap" 1 0; enter { spawn "dart" at="trap"; }; }"#));
    let director = &tables[tables[tables.scene_named("s").unwrap()].director];
    assert!(matches!(director.states[0].enter[0].value, Action::Spawn { at: Place::Marker(_), .. }));
}

#[test]
fn inherited_lines_mean_what_they_meant_in_the_library() {
    let tables = tables(using_traps(r#"actor "trap" extends="traps:trap" { health 5; }; actor "dart""#));
    assert_eq!(kind(&tables, "trap").name, "trap");
    assert_eq!(spawned_by(&tables, "trap"), "traps:dart");
}

#[test]
fn a_name_that_two_libraries_offer_is_an_error_only_where_it_is_used() {
    let files =
        |lines| [(MINE, lines), ("one/a.kdl", r#"actor "rat"; flag "f""#), ("two/a.kdl", r#"actor "rat"; flag "f""#)];
    assert_eq!(report(&files(r#"use "one"; use "two"; actor "a" extends="two:rat""#)), Report::default());
    let found = report(&files("use \"one\"; use \"two\"\nactor \"a\" extends=\"rat\"\nactor \"b\" { power \"f\"; }"));
    assert_found(&found.errors, MINE, &[(2, "could be `one:rat` or `two:rat`"), (3, "could be `one:f` or `two:f`")]);
}

#[test]
fn a_library_sees_the_quests_names_only_when_it_says_so() {
    let files = |lines| [(MINE, r#"use "lib""#), ("lib/a.kdl", lines)];
    assert_found(&report(&files(r#"actor "a" extends="me""#)).errors, "lib/a.kdl", &[(1, "write `quest:me`")]);
    assert_eq!(report(&files(r#"actor "a" extends="quest:me" { power "count(quest:me)"; }"#)).errors, []);
}

#[test]
fn a_library_can_use_another_even_in_a_circle() {
    let tables = tables(source(&[
        (MINE, r#"use "lib/one""#),
        ("lib/one/a.kdl", r#"use "two"; actor "a" { enter { spawn "b"; }; }"#),
        ("lib/two/b.kdl", r#"use "one"; actor "b" { enter { spawn "a"; }; }"#),
    ]));
    assert_eq!(spawned_by(&tables, "a"), "two:b");
    assert_eq!(tables.kind_named("b"), None);
}

#[test]
fn replace_swaps_a_declaration_wherever_the_library_names_it() {
    let tables = tables(with_traps(
        r#"use "lib/traps" { replace "actor" "dart" with="bolt"; replace "number" "sting"; }
           actor "bolt" extends="traps:dart"
           number "sting" "9""#,
    ));
    assert_eq!(spawned_by(&tables, "trap"), "bolt");
    assert_eq!(kind(&tables, "trap").stats[Stat::Power], Expr::Number(9.0));
    assert_eq!(kind(&tables, "dart").name, "bolt");
}

#[test]
fn a_replaced_parent_passes_to_the_librarys_heirs() {
    let tables = tables(source(&[
        (MINE, r#"use "lib" { replace "actor" "beast"; }; actor "beast" extends="lib:beast" { power 3; }"#),
        ("lib/a.kdl", r#"actor "beast" { speed 1; }; actor "rat" extends="beast""#),
    ]));
    assert_eq!(kind(&tables, "rat").stats[Stat::Power], Expr::Number(3.0));
    assert_eq!(kind(&tables, "rat").stats[Stat::Speed], Expr::Number(1.0));
}

#[test]
fn a_wrong_replacement_is_reported_where_it_is_written() {
    let lines = r#"use "lib/traps" {
        replace "acter" "dart"
        replace "actor" "drat"
        replace "actor" "dart"
        replace "actor" "trap" with="mee"
    }"#;
    let expected =
        [(2, "did you mean `actor`"), (3, "did you mean `dart`"), (4, "of your own"), (5, "did you mean `me`")];
    assert_found(&Quest::check(with_traps(lines)).report.errors, MINE, &expected);
}

#[test]
fn own_art_takes_the_quests_pictures_and_sounds() {
    let mut source = with_traps(r#"use "lib/traps" own-art=#true; sound "hit" { tone "saw" 100; }"#);
    source.insert("art/spike.svg", SVG.as_bytes());
    let tables = tables(source);
    assert_eq!(picture_of(&tables, "trap"), "art/spike.svg");
    assert_eq!(kind(&tables, "trap").states[0].enter[2].value, Action::Sound(tables.sound_named("hit").unwrap()));
}

#[test]
fn the_engine_finds_its_sounds_in_a_library() {
    let tables = tables(using_traps(""));
    assert_eq!(tables[tables.sound_named("hit").unwrap()].name, "traps:hit");
}

#[test]
fn a_missing_library_is_the_only_error() {
    let found = Quest::check(with_traps("use \"lib/trap\"\nactor \"a\" extends=\"nothing\"")).report;
    assert_found(&found.errors, MINE, &[(1, "no library `lib/trap`")]);
    for path in ["", ".", "..", "../lib", "/"] {
        assert_contains(&report(&[(MINE, &format!("use {path:?}"))]).to_string(), "no library");
    }
}

#[test]
fn libraries_need_different_and_plain_names() {
    let twins = report(&[(MINE, "use \"a/lib\"\nuse \"b/lib\""), ("a/lib/a.kdl", ""), ("b/lib/a.kdl", "")]);
    assert_found(&twins.errors, MINE, &[(2, "two libraries are called `lib`")]);
    let spaced = report(&[(MINE, r#"use "my lib""#), ("my lib/a.kdl", "")]);
    assert_found(&spaced.errors, MINE, &[(1, "letters, digits and hyphens")]);
}

#[test]
fn a_misspelt_name_is_held_against_the_short_names() {
    let found = Quest::check(using_traps(r#"actor "a" extends="trapp""#)).report;
    assert_found(&found.errors, MINE, &[(2, "did you mean `trap`?")]);
}

#[test]
fn only_what_the_quest_comes_to_is_used() {
    let unused = tables(using_traps(""));
    assert!(unused.libraries.is_unused(NameKind::Actor, "traps:dart"));
    assert!(!unused[unused.sprite_named("spike").unwrap()].is_used);
    let used = tables(using_traps(r#"actor "a" extends="trap""#));
    assert!(!used.libraries.is_unused(NameKind::Actor, "traps:dart"));
    assert!(used[used.sprite_named("spike").unwrap()].is_used);
}

#[test]
fn a_library_is_warned_of_only_where_it_is_used() {
    let library = r#"actor "rat" { on "squeak"; state "a"; state "b"; }; scene "attic" extends="quest:yard""#;
    assert_eq!(report(&[(MINE, r#"use "lib""#), ("lib/a.kdl", library)]), Report::default());
    let found = report(&[(MINE, r#"use "lib"; actor "a" extends="rat""#), ("lib/a.kdl", library)]);
    assert_found(&found.warnings, "lib/a.kdl", &[(1, "nothing leads to the state `b`")]);
}

#[test]
fn an_unused_declaration_answers_no_event() {
    let found = report(&[
        (MINE, r#"use "lib"; actor "a" { enter { send "squeak"; }; }"#),
        ("lib/a.kdl", r#"actor "rat" { on "squeak"; }"#),
    ]);
    assert_found(&found.warnings, MINE, &[(1, "nothing answers this")]);
}

#[test]
fn a_librarys_quest_line_is_left_out() {
    let tables =
        tables(source(&[(MINE, r#"use "lib""#), ("lib/a.kdl", r#"quest "Demo" start="nowhere" borrow=#true"#)]));
    assert_eq!(tables.text(tables.title), "Test");
}

#[test]
fn the_programs_library_travels_in_packs_and_recordings() {
    let lent = source(&[(MINE, r#"use "parts"; actor "a" extends="trap""#)]).borrowing_from(&lender());
    let repacked = Source::from_pack(&lent.only_what_is_used().to_pack()).unwrap();
    assert_eq!(repacked.borrowing_from(&lender()), lent);
    let recorded = Rules::of(&lent).into_source();
    assert_eq!(spawned_by(&tables(recorded.clone()), "a"), "parts:dart");
    let dressed = tables(recorded.with_art_of(&lender()));
    assert_eq!(*dressed[dressed.sprite_named("spike").unwrap()].file.bytes, *SVG.as_bytes());
}

#[test]
fn a_quests_own_folder_wins_over_the_programs_library() {
    let own = source(&[(MINE, r#"use "parts""#), ("parts/a.kdl", r#"actor "rat""#)]);
    assert_eq!(own.clone().borrowing_from(&lender()), own);
}

#[test]
fn a_librarys_files_are_read_from_its_own_folder() {
    let library = r#"sound "bell" file="audio/bell.wav"
        sprite "big" file="spike"
        scene "attic" { tiles "quest:plain"; floor "attic.txt"; hero "quest:me"; }"#;
    let files = [
        (MINE, r#"use "lib""#),
        ("lib/a.kdl", library),
        ("lib/attic.txt", "2 3"),
        ("lib/audio/bell.wav", ""),
        ("lib/art/spike.png", ""),
        ("notes/art/sketch.png", ""),
    ];
    let memory = Memory::default();
    for (path, bytes) in source(&files).files() {
        memory.create(&Path::new("/quest").join(path), bytes).unwrap();
    }
    let opened = Source::open(&memory, Path::new("/quest")).unwrap().only_what_is_used();
    assert_eq!(opened, source(&files[..5]));
    let tables = tables(opened);
    assert_eq!(tables[tables.sprite_named("big").unwrap()].file.path, "lib/art/spike.png");
}

#[test]
fn a_librarys_picture_is_preferred_to_a_borrowed_one() {
    let mut game = lender();
    game.insert("art/spike.svg", SVG.as_bytes());
    game.insert("art/tree.svg", SVG.as_bytes());
    let base = BASE.replace("start=", "borrow=#true start=");
    let lines = r#"use "parts" own-art=#true; actor "a" { sprite "spike"; }; actor "b" { sprite "tree"; }"#;
    let borrowed = source(&[("base.kdl", &base), (MINE, lines)]).borrowing_from(&game);
    assert_eq!(Source::from_pack(&borrowed.to_pack()).unwrap(), borrowed);
    let tables = tables(borrowed);
    assert_eq!(picture_of(&tables, "a"), "(built in)/libraries/parts/art/spike.svg");
    assert_eq!(picture_of(&tables, "b"), "art/(built in)/tree.svg");
}

#[test]
fn a_map_places_a_librarys_actor_by_any_spelling() {
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
        <objectgroup><object id="1" class="Trap" x="8" y="8"/><object id="2" name="start" x="24" y="8"/></objectgroup>
    </map>"#;
    let mut source = using_traps(r#"scene "s" { tiles "plain"; map "s.tmx"; hero "me" at="start"; }"#);
    source.insert("s.tmx", map.as_bytes());
    let tables = tables(source);
    let placed = &tables[tables.scene_named("s").unwrap()].placed[0].value;
    assert_eq!(tables[placed.kind].name, "traps:trap");
    assert!(!tables.libraries.is_unused(NameKind::Actor, "traps:trap"));
}

#[test]
fn a_placed_things_name_hides_a_librarys_actor() {
    let lines = r#"scene "s" extends="yard" { place "trap" 1 0 name="trap"; enter { spawn "dart" at="trap"; }; }"#;
    let tables = tables(using_traps(lines));
    let director = &tables[tables[tables.scene_named("s").unwrap()].director];
    assert!(matches!(director.states[0].enter[0].value, Action::Spawn { at: Place::Thing(_), .. }));
}

#[test]
fn a_setting_means_what_it_means_where_it_is_filled() {
    let library = r#"actor "rat"; number "bulk" 1
        actor "nest" {
            setting "holds" kind="actor" default="rat"
            setting "might" kind="number" default="bulk"
            power "might"
            enter { spawn "holds"; }
        }"#;
    let lines = r#"use "lib"; actor "rat"; number "bulk" 5; actor "lair" extends="nest" holds="rat" might="bulk""#;
    let tables = tables(source(&[(MINE, lines), ("lib/a.kdl", library)]));
    assert_eq!(spawned_by(&tables, "nest"), "lib:rat");
    assert_eq!(spawned_by(&tables, "lair"), "rat");
    assert_eq!(kind(&tables, "nest").stats[Stat::Power], Expr::Number(1.0));
    assert_eq!(kind(&tables, "lair").stats[Stat::Power], Expr::Number(5.0));
}

#[test]
fn players_never_see_a_librarys_name_in_a_title() {
    let tables = tables(source(&[(MINE, r#"use "lib""#), ("lib/a.kdl", r#"item "rope"; ability "swing""#)]));
    assert_eq!(tables.text(tables.items[0].title), "rope");
    assert_eq!(tables.text(tables.abilities[0].title), "swing");
}

#[test]
fn what_extends_its_own_name_extends_the_librarys_namesake() {
    let tables = tables(using_traps(r#"actor "trap" extends="trap" { health 5; }"#));
    assert_eq!(spawned_by(&tables, "trap"), "traps:dart");
}

#[test]
fn slips_with_a_librarys_names_get_their_own_remedies() {
    let found = Quest::check(using_traps("actor \"a\" extends=\"trps:trap\"\nsprite \"spike\" { shadow 1; }")).report;
    assert_found(&found.errors, MINE, &[(2, "did you mean `traps:trap`?"), (3, r#"add `extends="traps:spike"`"#)]);
}

#[test]
fn too_many_use_lines_are_refused() {
    let found = Quest::check(with_traps(&USE_TRAPS.repeat(10_000))).report;
    assert_found(&found.errors, MINE, &[(201, "at most 200 `use` lines")]);
}

#[test]
fn a_doubtful_picture_that_a_library_is_given_is_warned_of() {
    let warnings = |lines: &str| {
        let mut source = with_traps(lines);
        source.insert("art/hud/spike.svg", SVG.as_bytes());
        source.insert("art/items/spike.svg", SVG.as_bytes());
        Quest::check(source).report.warnings
    };
    let own_art = r#"use "lib/traps" own-art=#true"#;
    let user = r#"actor "mine" extends="trap""#;
    let remedy = r#"`sprite "spike" file="hud/spike"`"#;
    assert_found(&warnings(&format!("{own_art}\n{user}")), MINE, &[(1, remedy)]);
    assert_found(&warnings(&format!("use \"lib/traps\" {{\nreplace sprite spike; }}\n{user}")), MINE, &[(2, remedy)]);
    assert_eq!(warnings(&format!(r#"{own_art}; {user}; sprite "spike" file="items/spike""#)), []);
    assert_eq!(warnings(own_art), []);
}

#[test]
fn a_missing_library_is_offered_one_of_a_like_name() {
    for (written, meant) in [("traps", "lib/traps"), ("lib/trap", "lib/traps"), ("part", "parts")] {
        let found = Quest::check(with_traps(&format!("use {written:?}")).borrowing_from(&lender())).report;
        assert_found(&found.errors, MINE, &[(1, &format!("did you mean `{meant}`?"))]);
    }
}

#[test]
fn a_name_that_the_programs_library_has_is_offered_the_use_line() {
    let errors = |lines: &str| Quest::check(source(&[(MINE, lines)]).borrowing_from(&lender())).report.errors;
    for line in [r#"extends="trap""#, r#"extends="parts:trap""#, r#"{ sprite "spike"; }"#, r#"{ speed "trap.power"; }"#]
    {
        assert_found(&errors(&format!("actor a {line}")), MINE, &[(1, r#"add the line `use "parts"`"#)]);
    }
    assert!(!errors(r#"actor a extends="spike""#)[0].message.contains("use \"parts\""));
}
