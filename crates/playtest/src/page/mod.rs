//! The balance report: one HTML page that needs nothing else, and runs no script.

mod svg;

use crate::Batch;
use std::collections::BTreeMap;
use svg::{Bar, escape};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Medal;

/// One number of the quest, and the batches played with each value of it.
pub struct Sweep {
    pub name: String,
    pub values: Vec<(String, Vec<Batch>)>,
}

fn card(title: &str, inside: &str) -> String {
    format!("<section><h3>{}</h3>{inside}</section>\n", escape(title))
}

fn group(title: &str, cards: &[String]) -> String {
    format!("<h2>{}</h2>\n<div class=\"cards\">\n{}</div>\n", escape(title), cards.concat())
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("<li>{}</li>", escape(&item))).collect();
    if items.is_empty() { "<p>None.</p>".into() } else { format!("<ul>{items}</ul>") }
}

fn amounts(means: Vec<(String, f64)>) -> String {
    let (most, sum) = (means.first().map_or(1.0, |first| first.1), means.iter().map(|it| it.1).sum::<f64>());
    let bar = |(label, mean): (String, f64)| Bar {
        label,
        figure: format!("{mean:.1} ({:.0}%)", mean / sum * 100.0),
        length: mean / most,
        whisker: None,
    };
    svg::bars(means.into_iter().map(bar))
}

fn overview(batches: &[Batch], unreached: Vec<String>) -> String {
    let rate = |batch: &Batch| {
        let [low, rate, high] = batch.win_rate();
        let figure = format!("{:.0}% ({:.0} to {:.0})", rate * 100.0, low * 100.0, high * 100.0);
        Bar { label: batch.skill.name().into(), figure, length: rate, whisker: Some([low, high]) }
    };
    let table = |heads: &[&str], cells: &dyn Fn(&Batch) -> Vec<String>| {
        let row = |batch: &Batch| {
            format!("<tr><td>{}</td><td>{}</td></tr>", batch.skill.name(), cells(batch).join("</td><td>"))
        };
        format!(
            "<table><tr><th>Skill</th><th>{}</th></tr>{}</table>",
            heads.join("</th><th>"),
            batches.iter().map(row).collect::<String>()
        )
    };
    let results = table(&["Won", "Lost", "Timed out", "Bronze", "Silver", "Gold"], &|batch| {
        let medals = Medal::ALL.map(|medal| batch.medals(medal));
        [[batch.wins(), batch.losses(), batch.timeouts()], medals].concat().iter().map(usize::to_string).collect()
    });
    let times = table(&["Shortest", "Median", "Longest"], &|batch| {
        let extreme = |pick| batch.runs.iter().map(|run| run.seconds).reduce(pick).unwrap_or(0.0);
        [extreme(f32::min as fn(f32, f32) -> f32), batch.median_seconds(), extreme(f32::max)]
            .map(|time| format!("{time:.0} s"))
            .into()
    });
    let win_rates = card("Win rate, with its 95% interval", &svg::bars(batches.iter().map(rate)));
    group(
        "Overview",
        &[
            win_rates,
            card("Results and medals", &results),
            card("Times", &times),
            card("States never entered", &list(unreached)),
        ],
    )
}

fn details(batch: &Batch) -> String {
    let health: Vec<&[f32]> = batch.runs.iter().map(|run| &run.health[..]).collect();
    let mut cards = vec![
        card("Health over time, a line a run", &svg::health(&health)),
        card("Damage taken a run, by source", &amounts(batch.mean(|run| &run.damage_taken))),
        card("Casts a run", &amounts(batch.mean(|run| &run.casts))),
        card("Damage dealt a run, by ability", &amounts(batch.mean(|run| &run.damage_dealt))),
    ];
    let mut places = BTreeMap::<_, Vec<_>>::new();
    batch.runs.iter().flat_map(|run| &run.deaths).for_each(|death| places.entry(&death.place).or_default().push(death));
    for (place, deaths) in places {
        let note = if deaths.iter().any(|it| it.walls != deaths[0].walls) {
            "<p>Walls differed; the first run's are drawn.</p>"
        } else {
            ""
        };
        cards.push(card(&format!("Deaths in {place}: {}", deaths.len()), &(svg::deaths(&deaths) + note)));
    }
    let stalls = batch.stalls().take(10).map(|(seed, place)| format!("Seed {seed} {place}"));
    cards.extend((batch.timeouts() > 0).then(|| card("Where it stalled", &list(stalls))));
    group(&format!("The {}", batch.skill.name()), &cards)
}

/// Said near the top of every report.
const CAVEAT: &str = "These are a bot's results, not a playtest by people.";

/// Whether a file that begins with these bytes is a report.
pub fn is_report(beginning: &[u8]) -> bool {
    String::from_utf8_lossy(beginning).contains(&format!("{CAVEAT}</p>"))
}

/// `batches` has one for each skill, on the quest as it is written.
pub fn page(quest: &Quest, scene: Option<&str>, batches: &[Batch], sweep: Option<&Sweep>) -> String {
    let title = escape(&format!("{}: {}", quest.tables().title, scene.unwrap_or("the whole quest")));
    let runs = batches.first().map_or(&[][..], |batch| &batch.runs);
    let mut body = format!(
        "<h1>{title}</h1>\n<p>{} runs for each skill, from seed {}. {CAVEAT}</p>\n",
        runs.len(),
        runs.first().map_or(0, |run| run.seed)
    );
    body += &overview(batches, Batch::unreached_states(batches, quest, scene.is_none()));
    if let Some(sweep) = sweep {
        let chart = |(n, batch): (usize, &Batch)| {
            let rates: Vec<_> =
                sweep.values.iter().map(|(value, batches)| (&value[..], batches[n].win_rate())).collect();
            card(batch.skill.name(), &svg::sweep(&rates))
        };
        body += &group(
            &format!("Win rate against {}", sweep.name),
            &batches.iter().enumerate().map(chart).collect::<Vec<_>>(),
        );
    }
    body.extend(batches.iter().rev().map(details));
    let head = r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">"#;
    format!(
        "<!doctype html>\n<html lang=\"en\">\n{head}\n<title>{title}</title>\n<style>\n{}</style>\n{body}</html>\n",
        include_str!("style.css")
    )
}
