//! The HTML report.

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
    assert!(report().contains("Deaths in field: 4"));
}

#[test]
fn a_report_is_told_from_any_other_page() {
    assert!(is_report(report().as_bytes()));
    assert!(!is_report(b"<!doctype html>\n<p>My own page.</p>"));
}
