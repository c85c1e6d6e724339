//! The HTML report.

mod maps;
mod summary;

use crate::field::field_source;
use crate::harness::*;
use wickmoor_playtest::{Skill, Sweep, SweepPoint, html_report, is_report};

const MARKUP: &str = "<script>alert(1)</script>";

/// A quest whose names are all markup. The hero is killed when `fuse` runs out, unless the quest has ended by then.
fn fused_source() -> Source {
    let scene = format!(r#"enter {{ cast "{MARKUP}"; }}; after 3 {{ ending "End" ""; }}; state "a"; state "{MARKUP}""#);
    let top = format!(r#"number "fuse" 1; ability "{MARKUP}" {{ area "circle" radius=99 delay="fuse"; damage 99; }}"#);
    field_source(MARKUP, &scene, &top)
}

fn fuse_sweep() -> Sweep {
    let mut points = Vec::new();
    for value in ["1s", "9s"] {
        let quest = compile(fused_source().with_number("fuse", value).unwrap());
        points
            .push(SweepPoint { value: value.into(), batches: vec![bot_plays_scene(&quest, "field", Skill::Idle, 4)] });
    }
    Sweep { name: "fuse".into(), points }
}

fn report() -> String {
    let quest = compile(fused_source());
    let batches = [bot_plays_scene(&quest, "field", Skill::Idle, 4)];
    html_report(&quest, Some("field"), &batches, Some(&fuse_sweep()))
}

#[test]
fn a_sweep_shows_what_a_number_does() {
    let wins: Vec<usize> = fuse_sweep().points.iter().map(|point| point.batches[0].wins()).collect();
    assert_eq!(wins, [0, 4]);
    assert!(report().contains("Win rate against fuse"));
}

#[test]
fn the_page_stands_alone_and_keeps_a_quests_text_as_text() {
    let html = report();
    assert!(!html.contains("<script"));
    assert!(!html.contains("http"));
    assert!(html.matches("&lt;script&gt;").count() >= 4);
}

#[test]
fn the_page_maps_the_deaths() {
    assert!(report().contains("4 deaths in field"));
}

#[test]
fn the_page_begins_with_the_summary_in_which_a_sweeps_name_stays_text() {
    let quest = compile(fused_source());
    let batches = [bot_plays_scene(&quest, "field", Skill::Idle, 4)];
    let html = html_report(&quest, Some("field"), &batches, Some(&Sweep { name: MARKUP.into(), ..fuse_sweep() }));
    assert!(html.contains("</h1>\n<p class=\"summary\">On these few runs, this scene "));
    assert!(!html.contains("<script"));
}

#[test]
fn the_page_explains_the_skills_that_were_played() {
    let html = report();
    assert!(html.contains(&Skill::Idle.description()));
    assert!(!html.contains(&Skill::Expert.description()));
}

#[test]
fn the_manual_gives_the_skills_the_figures_that_the_bot_plays_with() {
    let manual = include_str!("../../../../../docs/playtesting.md");
    for skill in Skill::ALL {
        let row = format!("| `{}` | {} |", skill.name(), skill.description());
        assert!(manual.contains(&row), "docs/playtesting.md lacks the row: {row}");
    }
}

#[test]
fn the_smallest_of_many_bars_are_gathered_into_one() {
    let quest = compile(fused_source());
    let mut batch = bot_plays_scene(&quest, "field", Skill::Idle, 1);
    batch.runs[0].casts = (1..=12).map(|n| (format!("spell-{n}"), f64::from(n))).collect();
    assert!(html_report(&quest, None, &[batch], None).contains("<span>4 others</span><span>10.0 (13%)</span>"));
}

#[test]
fn a_report_is_told_from_any_other_page() {
    assert!(is_report(report().as_bytes()));
    assert!(!is_report(b"<!doctype html>\n<p>My own page.</p>"));
}
