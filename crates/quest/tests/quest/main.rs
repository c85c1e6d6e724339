mod limits;
mod packs;
mod warnings;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::path::Path;
use wickmoor_quest::{Quest, Report, Source};

const BASE: &str = r#"quest "Test" start="yard"
tileset "plain" {
    tile 0 "wall" solid="wall"
    tile 1 "floor"
    tile 2 "way in" role="entrance"
    tile 3 "way out" role="exit"
}
actor "me" { move "steer"; }
scene "yard" {
    tiles "plain"
    floor "yard.txt"
    hero "me"
}
"#;

fn source(files: &[(&str, &[u8])]) -> Source {
    let mut source = Source::default();
    for (path, bytes) in [("base.kdl", BASE.as_bytes()), ("yard.txt", b"2 1 3")].iter().chain(files) {
        source.insert(path, bytes);
    }
    source
}

fn report(file: &str, text: &str) -> Report {
    Quest::check(source(&[(file, text.as_bytes())])).1
}

/// `text` has exactly these errors, each given by its line and part of its message.
#[track_caller]
fn check(text: &str, expected: &[(usize, &str)]) {
    let report = report("mine.kdl", text);
    let fits = |(error, (line, message)): (&wickmoor_quest::Diagnostic, &(usize, &str))| {
        error.file == "mine.kdl" && error.line == *line && error.message.contains(message)
    };
    assert!(report.errors.len() == expected.len() && report.errors.iter().zip(expected).all(fits), "{report}");
}

fn shipped() -> Source {
    Source::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/wickmoor")).unwrap()
}

#[test]
fn the_shipped_quest_has_no_error_and_no_warning() {
    assert_eq!(Quest::check(shipped()).1, Report::default());
}

#[test]
fn a_mistake_is_shown_with_its_place_an_underline_and_a_remedy() {
    let text = "actor \"boss\" {\n\twhen \"health <= 66%\" goto=\"phse-2\"\n\tstate \"phase-2\"\n}";
    let expected = "mine.kdl:2:23: error: no state `phse-2`; did you mean `phase-2`?
     when \"health <= 66%\" goto=\"phse-2\"
                          ^^^^^^^^^^^^^\n";
    assert_eq!(report("mine.kdl", text).to_string(), expected);
}

#[test]
fn all_mistakes_are_found_in_one_run_without_echoes() {
    check(
        r#"actor "a" {
            helth 5
            move "chase" sped=3
            after 0.5s goto="b"
            state "s" parallel=true { damage 3; }
            when "helth > 1" goto="s"
            size "big"
            move "chace"
            talk
        }
        actor "b" extends="a"
        actor "b"
        ability "x" { area "circle"; projectile; }"#,
        &[
            (2, "no word `helth`; did you mean `health`?"),
            (3, "no field `sped`; did you mean `speed`?"),
            (4, "put this in quotes: \"0.5s\""),
            (4, "no state `b`"),
            (5, "write `#true`"),
            (5, "`damage` is an action; put it inside `enter { }`"),
            (6, "no name `helth`; did you mean `health`?"),
            (7, "should be a plain number"),
            (8, "did you mean `chase`?"),
            (9, "`talk` needs its `dialogue`; write `talk DIALOGUE`"),
            (12, "there is already an actor `b`"),
            (13, "there is already a `delivery`"),
        ],
    );
}

#[test]
fn slips_of_punctuation_cost_one_line_and_the_rest_is_still_checked() {
    for (line, message) in [
        ("side “night”", "straight double quotes"),
        ("side 'night'", "straight double quotes"),
        ("side \"night", "no closing quote"),
        ("size 0,5", "decimals with a point"),
        ("size .5", "put a 0 before"),
        ("ambient #ffc857", "put this in quotes"),
        ("# a note", "start a comment with //"),
        ("size = = 3", "this line cannot be read"),
        ("size 1 2", "one too many"),
        ("size tiles=1", "leave out `tiles=`"),
        ("size 1e99", "within a billion"),
    ] {
        check(
            &format!("actor \"a\" {{\n    {line}\n    helth 1\n}}\nactor \"b\" extends=\"a\""),
            &[(2, message), (3, "helth")],
        );
    }
    check(
        "actor \"a\" {\n    state \"s\" {\n}\nactor \"b\" extends=\"a\" {\n    helth 1\n}",
        &[(1, "never closed"), (5, "helth")],
    );
    check("actor \"a\" {\n}\n}\nflag \"f\" 1 2", &[(3, "closes nothing"), (4, "one too many")]);
}

#[test]
fn expressions_are_checked_for_sense() {
    for (condition, message) in [
        ("health", "not true or false"),
        ("hero > 3", "this is a place"),
        ("health = 3", "write `==`"),
        ("true && true", "write `and`"),
        ("health-1 > 0", "put spaces round the minus"),
        ("distance(3) > 0", "a place is needed"),
        ("min(1) > 0", "write this as `min(a, b)`"),
        ("distance > 0", "needs brackets"),
        ("hero.helth > 0", "did you mean `health`?"),
        ("in(nowhere)", "no state `nowhere`"),
        ("1 < health < 2", "two things at a time"),
        ("time > 2sec", "a number's unit"),
        ("(1 > 0", "a closing bracket"),
        (&"(".repeat(100_000), "too deeply nested"),
        (&"1+".repeat(100_000), "too long"),
    ] {
        check(&format!("actor \"a\" {{ pose \"p\" if=\"{condition}\"; }}"), &[(1, message)]);
    }
    check("number \"a\" \"b + 1\"\nnumber \"b\" \"a\"", &[(2, "`a` is worked out from itself")]);
    check("flag \"health\"\nflag \"two words\"", &[(1, "already means something"), (2, "only letters")]);
}

#[test]
fn circles_of_extends_and_of_hooks_are_reported_by_name() {
    check(
        "actor \"a\" extends=\"b\"\nactor \"b\" extends=\"a\"\nactor \"c\" extends=\"a\"\nability \"x\" extends=\"x\"",
        &[(1, "`a` extends `b` extends `a` goes round"), (4, "`x` extends `x`")],
    );
    check(
        "ability \"ping\" { on-hit { cast \"pong\"; }; }\nability \"pong\" { on-expiry { cast \"ping\"; }; }",
        &[(1, "`ping` casts `pong` casts `ping`, without end")],
    );
}

#[test]
fn events_that_nobody_sends_or_answers_are_warnings() {
    let report = report("mine.kdl", "actor \"a\" {\n on \"strat\"\n on \"hit\" { send \"start\"; }\n}");
    assert!(report.errors.is_empty() && report.warnings.len() == 2, "{report}");
    assert!(report.warnings[0].message.contains("did you mean `start`?"));
}

#[test]
fn excerpts_are_clipped_and_huge_nesting_is_refused() {
    let long = report("mine.kdl", &format!("flag \"f\" {}{}=1", " ".repeat(5000), "é".repeat(500)));
    assert!(long.to_string().lines().all(|line| line.chars().count() <= 204) && long.errors[0].excerpt.contains("é\n"));
    for rubbish in ["= \n", "= ", "\u{1}", "\u{1}\n", "/- ", "\\x"] {
        assert!(!report("mine.kdl", &rubbish.repeat(5000)).errors.is_empty());
    }
    check(&"actor \"a\" {".repeat(20_000), &[(1, "braces nest more than")]);
}

#[test]
fn a_bad_floor_names_the_file_row_and_column() {
    for (grid, line, message) in [
        ("1 1 3", 1, "row 1, column 1 on, this floor has no entrance"),
        ("# top\n2 1 1\n1 2 3", 3, "row 2, column 2 is a second entrance"),
        ("2 0 1\n0 1 3", 2, "the exit at row 2, column 3 cannot be reached"),
        ("1 2 1", 1, "no exit can be reached from the entrance at row 1, column 2"),
        ("2 1 3\n1 7 7", 2, "row 2, column 2 is the unknown tile 7"),
        ("2 1 3\n1 1\n1 1 1", 2, "row 2 has 2 tiles"),
    ] {
        let errors = report("yard.txt", grid).errors;
        assert!(errors.len() == 1 && (&errors[0].file[..], errors[0].line) == ("yard.txt", line), "{errors:?}");
        assert!(errors[0].message.contains(message), "{errors:?}");
    }
}

#[test]
fn a_broken_picture_or_a_missing_part_is_named() {
    let errors = report("art/tree.svg", "<svg>\n<g></svg>").errors;
    assert_eq!((&errors[0].file[..], errors[0].line), ("art/tree.svg", 2));
    let files: [(&str, &[u8]); 2] =
        [("art/tree.svg", b"<svg><g id='trunk'/></svg>"), ("a.kdl", b"sprite \"tree\" { part \"trnk\"; }")];
    assert!(Quest::check(source(&files)).1.errors[0].message.contains("did you mean `trunk`?"));
}

#[test]
fn a_mark_line_endings_and_odd_paths_make_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("my quêst");
    std::fs::create_dir_all(root.join("mes cartes")).unwrap();
    let text = BASE.replace("yard.txt", "mes cartes/forêt 1.txt");
    std::fs::write(root.join("début.KDL"), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    std::fs::write(root.join("._début.kdl"), b"\0\x05\x16\x07").unwrap();
    std::fs::write(root.join("mes cartes/forêt 1.txt"), "\u{feff}2,1,3\r\n").unwrap();
    assert_eq!(Quest::new(Source::open(&root).unwrap()).unwrap().tables(), Quest::new(source(&[])).unwrap().tables());
}

#[test]
fn a_quest_cannot_reach_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (root, outside) = (folder.path().join("quest"), folder.path().join("outside.txt"));
    std::fs::create_dir(&root).unwrap();
    std::fs::write(&outside, "2 1 3").unwrap();
    for path in ["../outside.txt", &outside.to_string_lossy().replace('\\', "/")] {
        std::fs::write(root.join("quest.kdl"), BASE.replace("yard.txt", path)).unwrap();
        assert!(
            Quest::new(Source::open(&root).unwrap()).unwrap_err().to_string().contains("no map in the quest's folder")
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, root.join("yard.txt")).unwrap();
        assert!(Source::open(&root).unwrap_err().to_string().contains("outside the quest's folder"));
    }
}

#[test]
fn a_pack_is_the_same_every_time_and_a_bad_one_is_refused_with_the_reason() {
    assert!(shipped().to_pack() == shipped().to_pack());
    let pack = source(&[]).to_pack();
    let refusal = |bytes: &[u8]| Source::from_pack(bytes).unwrap_err();
    for length in 0..pack.len() {
        assert!(refusal(&pack[..length]).contains("truncated"));
    }
    for at in 0..pack.len() {
        let mut altered = pack.clone();
        altered[at] ^= 0x10;
        let reason =
            ["not a Wickmoor pack", "from a newer Wickmoor", "altered"][usize::from(at >= 8) + usize::from(at >= 12)];
        assert!(refusal(&altered).contains(reason), "byte {at}: {}", refusal(&altered));
    }
}

/// With `WICKMOOR_REWRITE` set, writes the page instead.
#[test]
fn the_reference_page_is_the_vocabulary() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/language.md");
    if std::env::var_os("WICKMOOR_REWRITE").is_some() {
        std::fs::write(&page, wickmoor_quest::reference()).unwrap();
    }
    assert!(
        std::fs::read_to_string(page).unwrap().replace('\r', "") == wickmoor_quest::reference(),
        "run with WICKMOOR_REWRITE=1"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mangled_quest_gives_a_quest_or_errors_that_point_into_it(
        file in prop::sample::select(&["hero.kdl", "tiles.kdl", "scenes/boss.kdl", "scenes/crypt.kdl", "maps/crypt-1.txt"][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0usize..9, "[{}\"#=;é\\\\/*()\n -]{0,2}"), 1..5),
    ) {
        static SHIPPED: std::sync::LazyLock<Source> = std::sync::LazyLock::new(shipped);
        let mut text: Vec<char> = SHIPPED.text(file).unwrap().chars().collect();
        for (at, length, with) in edits {
            let at = at.index(text.len() - 9);
            text.splice(at..at + length, with.chars());
        }
        let mut source = SHIPPED.clone();
        source.insert(file, String::from_iter(text).as_bytes());
        let (quest, report) = Quest::check(source.clone());
        prop_assert_eq!(quest.is_some(), report.errors.is_empty());
        for error in report.errors {
            prop_assert!(error.line <= source.text(&error.file).map_or(1, |text| text.split('\n').count()));
        }
    }
}

#[test]
fn the_first_quest_in_the_manual_is_clean() {
    let page = include_str!("../../../../docs/quests.md").replace('\r', "");
    let block = |kind| page.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap();
    let (mut garden, shipped) = (Source::default(), shipped());
    garden.insert("quest.kdl", block("kdl").as_bytes());
    garden.insert("garden.txt", block("text").as_bytes());
    assert_eq!(Quest::check(garden.borrowing_from(&shipped)).1, Report::default());
}

#[test]
fn the_examples_in_the_reference_make_a_clean_quest() {
    let (page, mut quest) = (wickmoor_quest::reference(), Source::default());
    let examples: Vec<&str> = page.split("```kdl\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 10);
    quest.insert("examples.kdl", examples.concat().as_bytes());
    quest.insert("yard.txt", ("1 ".repeat(12) + "\n").repeat(9).as_bytes());
    assert_eq!(Quest::check(quest.borrowing_from(&shipped())).1, Report::default());
}

#[test]
fn a_quest_borrows_only_when_it_says_so_and_its_own_namesakes_win() {
    let mine = "actor \"a\" { sprite \"cat\"; enter { sound \"meow\"; }; }\nsound \"meow\" volume=0.25";
    let (mut quest, shipped) = (source(&[("mine.kdl", mine.as_bytes())]), shipped());
    assert!(Quest::new(quest.clone().borrowing_from(&shipped)).is_err());
    quest.insert("base.kdl", BASE.replace("start=", "borrow=#true start=").as_bytes());
    quest.insert("art/hero.svg", b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    let pack = Quest::new(quest.borrowing_from(&shipped)).unwrap().source().to_pack();
    let quest = Quest::new(Source::from_pack(&pack).unwrap().borrowing_from(&shipped)).unwrap();
    let q = quest.tables();
    assert!(q[q.sound_named("meow").unwrap()].volume == 0.25 && q[q.sprite_named("hero").unwrap()].parts.is_empty());
    assert!(!q[q.sprite_named("cat").unwrap()].parts.is_empty());
}

/// Quests that borrow name these, so none may go.
#[test]
fn all_that_was_ever_lent_still_is() {
    let quest = Quest::new(shipped()).unwrap();
    for line in include_str!("../../../../tests/frozen/lent-1.txt").lines() {
        let (q, (kind, name)) = (quest.tables(), line.split_once(' ').unwrap());
        let found = [
            ("sprite", q.sprite_named(name).is_some()),
            ("sound", q.sound_named(name).is_some()),
            ("music", q.music.iter().any(|it| it.name == name)),
        ];
        assert!(found.contains(&(kind, true)), "{line}");
    }
}

/// `mine.kdl` after renaming the name at the first `declaration`.
fn renamed(text: &str, declaration: &str, new: &str) -> Result<String, String> {
    let at = text.find(declaration).unwrap() + declaration.find('"').unwrap();
    let files = source(&[("mine.kdl", text.as_bytes())]).renamed("mine.kdl", at, new)?.files;
    Ok(files.into_iter().find(|(path, _)| path == "mine.kdl").unwrap().1)
}

#[test]
fn a_rename_follows_meaning_and_not_spelling() {
    // Each @ is the name that is renamed; each plain `it` is something else.
    for (declaration, text) in [
        (
            "state \"it\"",
            r#"actor "a" initial="@" { state "@" { when "in(@)" goto="b"; }; state "b"; } // it
            actor "c" extends="a" { state "@" { done goto="@"; }; }
            actor "d" { state "it" { done goto="it"; }; }"#,
        ),
        (
            "var \"it\"",
            r#"actor "a" { var "@"; enter { set "@" "@ + 1"; }; counter "it" "it \"is\" {@}"; }
            flag "it"; actor "b" { enter { set "it"; }; }"#,
        ),
        (
            "actor \"it\"",
            r#"actor "@" { on "it" from="@" { send "it" to="@"; spawn "@" at="near(@, count(@))"; }; }
            ability "it"; scene "t" template=#true { place "@" 1 1; }"#,
        ),
        (
            "marker \"it\"",
            r#"scene "s" extends="yard" { marker "@" 1 1; objective "it" at="@"; door "@" to="t" at="it"; }
            scene "t" extends="yard" { marker "it" 1 1; door "it" to="s" at="@"; }"#,
        ),
    ] {
        assert_eq!(renamed(&text.replace('@', "it"), declaration, "new-name"), Ok(text.replace('@', "new-name")));
    }
    let shadowing = "flag \"f\" 1\nactor \"a\" { var \"v\"; health \"v + f\"; }";
    for (new, why) in [("f", "mean something else"), ("two words", "only letters"), ("health", "already means")] {
        assert!(renamed(shadowing, "var \"v\"", new).unwrap_err().contains(why), "{new}");
    }
}

#[test]
fn a_tiled_map_brings_its_own_tiles_actors_markers_and_doors() {
    let map = r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8">
        <tile id="0"/><tile id="1"><objectgroup><object/></objectgroup></tile></tileset>
        <layer><data encoding="csv">1,2,1</data></layer><objectgroup><object name="gate" x="4" y="4"/>
        <object x="16" width="8" height="8"><properties><property name="to" value="yard"/></properties></object>
        <object class="me" x="20" y="4"/>
        <object class="mee"/></objectgroup></map>"#;
    let scene = b"scene \"s\" { map \"maps/s.tmx\"; hero \"me\" at=\"gate\"; }";
    let (quest, report) = Quest::check(source(&[("mine.kdl", scene), ("maps/s.tmx", map.as_bytes())]));
    assert!(report.warnings.iter().any(|it| it.line == 6 && it.message.contains("did you mean `me`")), "{report}");
    let (quest, q) = (quest.as_ref().unwrap(), quest.as_ref().unwrap().tables());
    let scene = &q[q.scene_named("s").unwrap()];
    assert_eq!((scene.doors.len(), scene.placed[0].it.1), (1, glam::vec2(2.5, 0.5)));
    assert_eq!(q[scene.tileset].tiles[&1].solid, wickmoor_quest::tables::Solid::Wall);
    let files = quest.source().renamed("base.kdl", BASE.find("\"me\"").unwrap(), "you").unwrap().files;
    assert!(files.contains(&("maps/s.tmx".into(), map.replace("\"me\"", "\"you\""))));
}

#[test]
fn a_tiled_map_cannot_name_a_file_outside_the_quest() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset source="../set.tsx"/><layer><data><tile/></data></layer></map>"#;
    let scene = "scene \"s\" { map \"s.tmx\"; marker \"m\" 0 0; hero \"me\" at=\"m\"; }";
    std::fs::create_dir(folder.path().join("quest")).unwrap();
    for (path, text) in [
        ("set.tsx", "<tileset/>"),
        ("quest/s.tmx", map),
        ("quest/a.kdl", BASE),
        ("quest/b.kdl", scene),
        ("quest/yard.txt", "2 3"),
    ] {
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let report = Quest::new(Source::open(&folder.path().join("quest")).unwrap()).unwrap_err();
    assert!(report.to_string().contains("`../set.tsx` cannot be read"), "{report}");
}

/// With `lines` added to the first scene, `top` has exactly these warnings.
#[track_caller]
fn warns(lines: &str, top: &str, expected: &[&str]) {
    let base = BASE.replace("    hero \"me\"", &format!("    hero \"me\"\n{lines}"));
    let report = Quest::check(source(&[("base.kdl", base.as_bytes()), ("mine.kdl", top.as_bytes())])).1;
    let fits = report.warnings.iter().zip(expected).all(|(warning, words)| warning.message.contains(words));
    assert!(report.errors.is_empty() && report.warnings.len() == expected.len() && fits, "{report}");
}

#[test]
fn a_warning_too_short_to_walk_out_of_is_a_warning() {
    let ogre = |ability| {
        format!("actor \"ogre\" {{ side \"x\"; state \"s\" ability=\"a\"; }}\nability \"a\" {{ {ability}; damage 1; }}")
    };
    let placed = "place \"ogre\" 1 1";
    warns(
        placed,
        &ogre("windup 1.2; area \"circle\" radius=2.65"),
        &["`a` warns for 1.20 s, but the hero needs 1.25 s"],
    );
    warns(placed, &ogre("windup 1; area \"circle\" radius=2.65 delay=0.3"), &[]);
    warns(placed, &ogre("windup 0.6; area \"line\" radius=9 width=1"), &[]);
    warns(placed, &ogre("windup 0.6; area \"cone\" radius=4"), &["needs 0.84 s"]);
    warns(&format!("{placed}; turns"), &ogre("area \"circle\""), &[]);
}

#[test]
fn a_state_that_nothing_leads_to_is_a_warning() {
    let states = r#"state "a" { after 1 goto="deep"; }; state "b" { state "first"; state "deep"; }; state "x" { after 1 goto="y"; }; state "y""#;
    warns(states, "", &["`first`", "`x`", "`y`"]);
    warns(r#"state "p" parallel=#true { state "l"; state "r" { state "inner"; }; }"#, "", &[]);
}

#[test]
fn a_scene_or_an_ending_that_no_flags_or_rewards_reach_is_a_warning() {
    let top = r#"flag "key"; flag "crown"
        scene "test" extends="yard" { state "s"
            trial "T" leave="yard" { score "S" 1; medal "gold" "time > 1"; reward "key" "Key"; }; }
        scene "vault" extends="yard" { state "s" { enter { set "crown"; }; }; }
        scene "hall" extends="yard" { state "s" { enter { ending "End" "" if="crown and medal(test) > 0"; }; }; }"#;
    let doors =
        |test| format!(r#"state "s" {{ after 1 {{ go "test" if="{test}"; go "vault" if="key"; go "hall"; }}; }}"#);
    warns(&doors("time > 5"), top, &[]);
    warns(&doors("crown"), top, &["this scene", "this scene", "this ending"]);
}
