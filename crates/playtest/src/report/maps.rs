//! The cards that mark one skill's deaths and timeouts on maps.

use super::ground::{self, Canvas, Drawings, RULE_SPACING, Symbol};
use super::html::{card, escape, list, note};
use super::{counted, source_label};
use crate::batch::Batch;
use crate::run::{Mishap, MishapKind, Sketch};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Rect, Tables};
use wickmoor_sim::cell_of;

/// The most maps that are drawn for one skill, and the most further places that are listed.
const MOST_MAPS: usize = 6;
const MOST_PLACES_LISTED: usize = 12;
const MOST_CAUSES_LISTED: usize = 4;
/// The most marks of one kind on a map. Those that stand for the most are kept.
const MOST_MARKS: usize = 200;
/// The radius of a mark, as a share of its map's width.
const MARK_RADIUS_SHARE: f32 = 0.018;
/// A map that is narrower than this for its height is shown smaller, and so needs larger marks.
const NARROWEST_ASPECT: f32 = 0.8;
/// A mark that stands for many is up to this many times as wide as one that stands for one.
const MOST_MARK_GROWTH: f32 = 2.0;

/// A kind of mark.
#[derive(Clone, Copy)]
struct Mark {
    symbol: Symbol,
    /// Its size beside that of a death.
    scale: f32,
    is_diamond: bool,
}

const fn round_mark(class: &'static str, meaning: &'static str, scale: f32) -> Mark {
    Mark { symbol: Symbol { class, meaning }, scale, is_diamond: false }
}

const DEATH: Mark = round_mark("death", "death", 1.0);
const LAST_BLOW: Mark = round_mark("death", "last blow", 1.0);
const EARLIER_BLOW: Mark = round_mark("blow", "earlier blow", 0.5);
const ARRIVAL: Mark = round_mark("arrival", "start", 0.8);
const ELSEWHERE: Mark = round_mark("elsewhere", "in another maze", 0.8);
const TIMEOUT: Mark = Mark { symbol: Symbol { class: "timeout", meaning: "timeout" }, scale: 1.3, is_diamond: true };

/// The mishaps that go on one map. There is at least one, and the first gives the map.
struct Site<'a> {
    /// The seed of the first mishap's run.
    seed: u64,
    mishaps: Vec<&'a Mishap>,
}

/// A card for each of the places with the most mishaps, and one that lists the rest.
pub(super) fn cards(batch: &Batch, tables: &Tables, drawings: &mut Drawings) -> Vec<String> {
    let mut sites_by_district = BTreeMap::new();
    for run in &batch.runs {
        for mishap in &run.mishaps {
            let district = (&mishap.place_name, mishap.sketch.first_cell.to_array());
            let site = sites_by_district.entry(district).or_insert(Site { seed: run.seed, mishaps: Vec::new() });
            site.mishaps.push(mishap);
        }
    }
    let mut sites: Vec<Site> = sites_by_district.into_values().collect();
    sites.sort_by_key(|site| Reverse(site.mishaps.len()));

    let mut cards: Vec<String> = sites.iter().take(MOST_MAPS).map(|site| site.card(tables, drawings)).collect();
    let others: Vec<String> = sites.iter().skip(MOST_MAPS).map(Site::title).collect();
    if !others.is_empty() {
        cards.push(card("Places that are not drawn", &list(&others, MOST_PLACES_LISTED)));
    }
    cards
}

impl Site<'_> {
    fn sketch(&self) -> &Sketch {
        &self.mishaps[0].sketch
    }

    fn title(&self) -> String {
        let mut place = self.mishaps[0].place_name.clone();
        if self.is_part_of_map() {
            let middle = self.sketch().area().middle();
            place += &format!(" near {:.0}, {:.0}", middle.x, middle.y);
        }
        let timeouts = self.mishaps.iter().filter(|mishap| mishap.kind == MishapKind::Timeout).count();
        match self.mishaps.len() - timeouts {
            0 => format!("{} in {place}", counted(timeouts, "timeout")),
            deaths if timeouts == 0 => format!("{} in {place}", counted(deaths, "death")),
            deaths => format!("{} and {} in {place}", counted(deaths, "death"), counted(timeouts, "timeout")),
        }
    }

    fn is_part_of_map(&self) -> bool {
        self.sketch().cells.size() != self.sketch().map_size
    }

    fn card(&self, tables: &Tables, drawings: &mut Drawings) -> String {
        let area = self.sketch().area();
        let radius = area.size().x.max(area.size().y * NARROWEST_ASPECT) * MARK_RADIUS_SHARE;
        let mut canvas = ground::draw(self.sketch(), tables, drawings);
        let ground_symbols = std::mem::take(&mut canvas.symbols);
        self.draw_marks(radius, &mut canvas);

        let title = self.title();
        let frame = area.grown(radius);
        let view_box = format!("{:.1} {:.1} {:.1} {:.1}", frame.min.x, frame.min.y, frame.size().x, frame.size().y);
        let label = escape(&title);
        let map =
            format!(r#"<svg class="map" viewBox="{view_box}" role="img" aria-label="{label}">{}</svg>"#, canvas.svg);
        let keys: String = canvas.symbols.iter().chain(&ground_symbols).map(key).collect();
        card(&title, &format!(r#"{map}<ul class="legend">{keys}</ul>{}"#, note(&self.caption())))
    }

    fn draw_marks(&self, radius: f32, canvas: &mut Canvas) {
        let sketch = self.sketch();
        let area = sketch.area();
        let mut positions: BTreeMap<Symbol, Vec<Vec2>> = BTreeMap::new();
        let arrival = self.mishaps[0].arrival;
        if area.contains(arrival) && !self.mishaps[0].is_pointer {
            positions.insert(ARRIVAL.symbol, vec![arrival]);
        }
        for mishap in &self.mishaps {
            let mark = match mishap.kind {
                _ if sketch.is_maze && mishap.sketch.cells != sketch.cells => ELSEWHERE,
                MishapKind::Timeout => TIMEOUT,
                MishapKind::Death { .. } if mishap.is_pointer => LAST_BLOW,
                MishapKind::Death { .. } => DEATH,
            };
            positions.entry(mark.symbol).or_default().push(area.nearest(mishap.position));
            let blows = mishap.earlier_blows.iter().filter(|&&blow| area.contains(blow));
            positions.entry(EARLIER_BLOW.symbol).or_default().extend(blows);
        }
        for mark in [EARLIER_BLOW, ARRIVAL, ELSEWHERE, TIMEOUT, LAST_BLOW, DEATH] {
            for cluster in clusters(positions.get(&mark.symbol).map_or(&[], Vec::as_slice), radius) {
                canvas.path(mark.symbol, "mark", &mark.outline(&cluster, radius));
            }
        }
    }

    fn caption(&self) -> String {
        let sketch = self.sketch();
        let mut sentences = Vec::from_iter(self.causes());
        if self.mishaps.iter().any(|mishap| mishap.is_pointer && mishap.kind != MishapKind::Timeout) {
            let meaning = "so a blow is marked where its dealer was, or at the pointer if that is not known";
            sentences.push(format!("The hero is a pointer, {meaning}."));
        }
        if self.mishaps.iter().any(|mishap| mishap.sketch.cells != sketch.cells) {
            let reason = if sketch.is_maze { "The maze is new each time" } else { "The map changes in play" };
            sentences.push(format!("{reason}, and is drawn as it was on seed {}.", self.seed));
        }
        let size = format!("{} by {} tiles, ruled every {RULE_SPACING}", sketch.map_size.x, sketch.map_size.y);
        if self.is_part_of_map() {
            let Rect { min, max } = sketch.area();
            sentences.push(format!("This is from {}, {} to {}, {} on a map of {size}.", min.x, min.y, max.x, max.y));
        } else {
            sentences.push(format!("The map is {size}."));
        }
        if self.mishaps.len() > 1 {
            sentences.push("A larger mark stands for several.".to_owned());
        }
        sentences.join(" ")
    }

    /// A sentence on what dealt the last blows, if the hero fell here.
    fn causes(&self) -> Option<String> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for mishap in &self.mishaps {
            if let MishapKind::Death { cause } = &mishap.kind {
                *counts.entry(source_label(cause)).or_default() += 1;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let mut causes: Vec<String> = counts.iter().map(|(cause, count)| format!("{cause} ({count})")).collect();
        if causes.len() > MOST_CAUSES_LISTED {
            causes.truncate(MOST_CAUSES_LISTED);
            causes.push("and others".to_owned());
        }
        (!causes.is_empty()).then(|| format!("Last blows: {}.", causes.join(", ")))
    }
}

/// Some positions that are too close together to be marked apart.
struct Cluster {
    /// The first of them.
    position: Vec2,
    count: usize,
}

/// Gathers positions by squares of some side, and gives the largest clusters first.
fn clusters(positions: &[Vec2], side: f32) -> Vec<Cluster> {
    let mut by_square = BTreeMap::new();
    for &position in positions {
        by_square.entry(cell_of(position / side).to_array()).or_insert(Cluster { position, count: 0 }).count += 1;
    }
    let mut clusters: Vec<Cluster> = by_square.into_values().collect();
    clusters.sort_by_key(|cluster| Reverse(cluster.count));
    clusters.truncate(MOST_MARKS);
    clusters
}

impl Mark {
    /// The commands of its path, given the radius of one death's mark.
    fn outline(self, cluster: &Cluster, radius: f32) -> String {
        let radius = radius * self.scale * (cluster.count as f32).cbrt().min(MOST_MARK_GROWTH);
        let start = format!("M{:.1} {:.1}m-{radius:.2} 0", cluster.position.x, cluster.position.y);
        // An arc's radius is given as 0.01, which SVG enlarges to that of an exact half circle.
        let width = format!("{:.2}", 2.0 * radius);
        let radius = format!("{radius:.2}");
        if self.is_diamond {
            format!("{start}l{radius} -{radius} {radius} {radius} -{radius} {radius}z")
        } else {
            format!("{start}a.01 .01 0 1 0 {width} 0 .01 .01 0 1 0 -{width} 0z")
        }
    }
}

/// One entry of a legend.
fn key(symbol: &Symbol) -> String {
    format!(r#"<li><span class="key {}"></span>{}</li>"#, symbol.class, symbol.meaning)
}
