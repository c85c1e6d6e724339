//! The scenes: their sites and corridors, the doors between them, and the ending.

use super::draft::{Corridor, Draft, FLOOR, MAP_SIDE, SceneDraft, Spot, WALL};
use super::switches;
use glam::{IVec2, ivec2};

/// The cells from one site to the next.
const SPACING: i32 = 4;
/// The column and the row of the top left site.
const MARGIN: i32 = 2;
/// The four ways, in the order of the tileset's ledges.
pub(super) const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The two ends of a scene. Each has only one corridor, so a door there is in nobody's way.
struct Ends {
    entrance: Spot,
    /// The corridor that leads to the exit.
    last: Corridor,
}

/// Digs one to three scenes in a row, with the ending in the last.
pub(super) fn dig(draft: &mut Draft) {
    let scene_count = draft.pick(&[1, 1, 1, 2, 2, 3]);
    let mut previous: Option<Ends> = None;
    for _ in 0..scene_count {
        let site_count = if scene_count == 1 { draft.between(6, 8) } else { draft.between(4, 7 - scene_count) };
        let ends = dig_scene(draft, site_count);
        if let Some(previous) = previous {
            join(draft, previous.last.to, ends.entrance);
        }
        previous = Some(ends);
    }
    let last = previous.unwrap().last;
    if draft.chance(12) {
        add_race(draft, last);
    }
    add_ending(draft, last.to);
}

fn dig_scene(draft: &mut Draft, site_count: usize) -> Ends {
    let scene = draft.scenes.len();
    let is_in_turns = draft.chance(45);
    let entrance = Spot { scene, cell: ivec2(MARGIN, MARGIN), rank: scene * MAP_SIDE };
    let mut lines = vec![format!(r#"tiles "plain"; map "map-{scene}.txt""#)];
    lines.push(format!(r#"marker "in" {MARGIN}.5 {MARGIN}.5; hero "me" at="in""#));
    if is_in_turns {
        lines.push("turns".to_owned());
    }
    draft.scenes.push(SceneDraft {
        is_in_turns,
        tiles: [[WALL; MAP_SIDE]; MAP_SIDE],
        lines,
        opening_actions: Vec::new(),
    });

    let mut sites = vec![entrance];
    while sites.len() < site_count {
        let from = if sites.len() == 1 { entrance } else { draft.pick(&sites[1..]) };
        let to = Spot { scene, cell: from.cell + draft.pick(&WAYS) * SPACING, rank: entrance.rank + sites.len() };
        let is_on_map = to.cell.min_element() > 0 && to.cell.max_element() < MAP_SIDE as i32;
        if is_on_map && sites.iter().all(|site| site.cell != to.cell) {
            dig_corridor(draft, Corridor { from, to });
            sites.push(to);
        }
    }
    let last = *draft.free_corridors.last().unwrap();
    let inner_sites = &sites[1..site_count - 1];
    draft.free_sites.extend(inner_sites);
    if draft.chance(50) {
        dig_loop(draft, inner_sites);
    }
    if draft.chance(25) {
        let site = draft.pick(inner_sites);
        widen(draft, site);
    }
    Ends { entrance, last }
}

fn dig_corridor(draft: &mut Draft, corridor: Corridor) {
    let step = (corridor.to.cell - corridor.from.cell).signum();
    for distance in 0..=SPACING {
        draft.set_tile(Spot { cell: corridor.from.cell + step * distance, ..corridor.from }, FLOOR);
    }
    draft.free_corridors.push(corridor);
}

/// Joins two neighbouring sites that have no corridor between them, if there are any.
fn dig_loop(draft: &mut Draft, sites: &[Spot]) {
    for (place, &from) in sites.iter().enumerate() {
        for &to in &sites[place + 1..] {
            let is_joined = draft.free_corridors.iter().any(|corridor| corridor.from == from && corridor.to == to);
            if from.cell.distance_squared(to.cell) == SPACING * SPACING && !is_joined {
                return dig_corridor(draft, Corridor { from, to });
            }
        }
    }
}

/// Makes a site the middle of a room of three cells by three, so that what stands there can be walked round.
pub(super) fn widen(draft: &mut Draft, site: Spot) {
    for y in -1..=1 {
        for x in -1..=1 {
            draft.set_tile(Spot { cell: site.cell + ivec2(x, y), ..site }, FLOOR);
        }
    }
}

/// Leads from one scene's exit to the next one's entrance and, mostly, back again.
fn join(draft: &mut Draft, exit: Spot, entrance: Spot) {
    let way_on = draft.mark(exit);
    let next = format!("scene-{}", entrance.scene);
    if draft.chance(80) {
        let condition = door_condition(draft);
        draft.scenes[exit.scene].lines.push(format!(r#"door "{way_on}" to="{next}" {condition}"#));
    } else {
        draft.place_talker(exit, &format!(r#"say "Cross?" {{ choice "No"; choice "Yes" {{ go "{next}"; }}; }}"#));
    }
    if draft.chance(60) {
        let way_back = draft.mark(entrance);
        let door = format!(r#"door "{way_back}" to="scene-{}" at="{way_on}""#, exit.scene);
        draft.scenes[entrance.scene].lines.push(door);
    }
}

/// The field that, now and then, keeps a door shut until a switch is worked.
fn door_condition(draft: &mut Draft) -> String {
    if draft.chance(25)
        && let Some(site) = draft.take_site(|_| true)
    {
        let fact = draft.flag();
        switches::place_any(draft, site, &fact);
        return format!(r#"if="{}""#, fact.holds);
    }
    String::new()
}

/// Puts a gate before the ending that a switch opens for a time.
///
/// In real time that is either ample or hopeless, since a player can cut corners that the oracle does not.
fn add_race(draft: &mut Draft, last: Corridor) {
    let Some(run_up) = draft.take_corridor(|corridor| corridor.to == last.from) else { return };
    let Some(site) = draft.take_site(|site| site == run_up.from) else { return };
    draft.take_corridor(|corridor| corridor.to == last.to);
    let seconds = if draft.is_in_turns(site) { draft.between(3, 7) as f32 } else { draft.pick(&[0.1, 1.2, 1.2]) };
    let fact = draft.variable(site.scene);
    switches::place_timed(draft, site, &fact, seconds);
    draft.place(last.middle(), &format!(r#"blocks if="not {}""#, fact.holds));
}

fn add_ending(draft: &mut Draft, site: Spot) {
    let ending = r#"ending "Won" "That is all.""#;
    match draft.between(0, 3) {
        0 => draft.place(site, &format!(r#"on "touch" {{ {ending}; }}"#)),
        1 => draft.place(site, &format!(r#"on "use" {{ {ending}; }}"#)),
        2 => draft.place_tripwire(site, ending),
        _ => {
            let fare = format!(r#"say "A coin?" {{ choice "No"; choice "Pay" needs="has(coin)" {{ {ending}; }}; }}"#);
            draft.place_talker(site, &fare);
        }
    }
}
