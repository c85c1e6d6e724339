//! What stands in corridors. Each kind returns `None`, having placed nothing, if there is no room for all its pieces.

use super::draft::{Corridor, Draft, FLOOR, Fact, Spot, WALL};
use super::layout::{self, WAYS};
use super::switches;

/// The tile of a ledge that is hopped over in the first of the [`WAYS`].
const FIRST_LEDGE: u8 = 2;
const PIT: u8 = 6;
/// How many corridors are tried before a quest goes without an obstacle.
const ATTEMPTS: usize = 6;

type Obstacle = fn(&mut Draft, Corridor) -> Option<()>;

/// The commoner kinds are here more than once.
const OBSTACLES: [Obstacle; 21] = [
    lock,
    lock,
    lock,
    gate,
    gate,
    gate,
    boulder,
    changing_tile,
    ledge,
    thief,
    toll,
    slamming_gate,
    crate_and_plate,
    timed_gate,
    pot,
    pot_and_plate,
    wired_gate,
    counting_gate,
    blinking_gate,
    guarded_gate,
    lock,
];

/// Puts an obstacle in a free corridor.
pub(super) fn add(draft: &mut Draft) {
    for _ in 0..ATTEMPTS {
        let Some(corridor) = draft.take_corridor(|_| true) else { return };
        let obstacle = draft.pick(&OBSTACLES);
        if obstacle(draft, corridor).is_some() {
            return;
        }
        draft.free_corridors.push(corridor);
    }
}

/// A lock that takes a key. Now and then there is no key for it.
fn lock(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    if draft.chance(85) {
        let site = draft.take_site_for(corridor, false)?;
        switches::place_key(draft, site);
    }
    let Fact { holds: has_key, lose: spend, .. } = draft.key.clone();
    let mut lines = String::new();
    let mut is_shut = "true".to_owned();
    let is_talked_to = draft.chance(25);
    let open = match draft.between(0, 3) {
        0 => format!("remove forever=#{}", draft.chance(70)),
        // A dialogue cannot see its speaker's variables.
        1 if !is_talked_to => {
            lines += r#"var "open" #false saved=#true; "#;
            is_shut = "not open".to_owned();
            r#"set "open""#.to_owned()
        }
        _ => {
            let fact = draft.flag_or_variable(corridor.to.scene);
            is_shut = format!("not {}", fact.holds);
            fact.gain
        }
    };
    lines += &format!(r#"blocks if="{is_shut}"; "#);
    if is_talked_to {
        let unlock = format!(r#"choice "Unlock" if="{has_key}" {{ {spend}; {open}; }}"#);
        let talk = draft.talk_line(&format!(r#"say "Locked." {{ choice "Leave"; {unlock}; }}"#));
        lines += &format!(r#"{talk} if="{is_shut}""#);
    } else {
        let event = draft.pick(&["touch", "use", "hit"]);
        lines += &format!(r#"on "{event}" if="{has_key} and {is_shut}" {{ {spend}; {open}; }}"#);
    }
    draft.place(corridor.middle(), &lines);
    Some(())
}

/// A new fact, with a switch for it that is mostly before a corridor.
fn switched_fact(draft: &mut Draft, corridor: Corridor) -> Option<Fact> {
    let site = draft.take_site_for(corridor, false)?;
    let fact = if site.scene == corridor.to.scene { draft.fact(site.scene) } else { draft.flag() };
    switches::place_any(draft, site, &fact);
    Some(fact)
}

/// A gate that is open while a fact holds. Now and then another is shut meanwhile.
fn gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let fact = switched_fact(draft, corridor)?;
    draft.place(corridor.middle(), &format!(r#"blocks if="not {}""#, fact.holds));
    if draft.chance(35)
        && let Some(other) = draft.take_corridor(|other| other.to.scene == corridor.to.scene || !fact.is_local)
    {
        draft.place(other.middle(), &format!(r#"blocks if="{}""#, fact.holds));
    }
    Some(())
}

/// A boulder that is there or not, by what held as its scene began.
fn boulder(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let site = draft.take_site_for(corridor, false)?;
    let fact = draft.flag();
    switches::place_any(draft, site, &fact);
    let negation = draft.pick(&["not ", "not ", ""]);
    draft.place_with(corridor.middle(), &format!(r#"if="{negation}{}""#, fact.holds), "blocks");
    Some(())
}

/// A wall or a pit that `set-tile` takes away, for good or for the visit.
fn changing_tile(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let site = draft.take_site_for(corridor, true)?;
    let tile = draft.pick(&[WALL, WALL, PIT]);
    draft.set_tile(corridor.middle(), tile);
    let area = draft.mark(corridor.middle());
    let is_saved = draft.chance(50);
    let afterwards = draft.pick(&["", "", "remove forever=#true;"]);
    draft.place(site, &format!(r#"on "use" {{ set-tile {FLOOR} at="{area}" saved=#{is_saved}; {afterwards} }}"#));
    Some(())
}

/// A ledge, which mostly leads onwards.
fn ledge(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let onwards = (corridor.to.cell - corridor.from.cell).signum();
    let way = if draft.chance(85) { onwards } else { -onwards };
    let place = WAYS.iter().position(|&other| other == way)?;
    draft.set_tile(corridor.middle(), FIRST_LEDGE + place as u8);
    Some(())
}

/// A thief who cannot be walked round, and who takes all of something or else strikes once.
fn thief(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let mut thefts = vec![draft.key.lose.clone(), r#"take "coin""#.to_owned()];
    thefts.extend(draft.saved_facts.iter().map(|fact| fact.lose.clone()));
    let theft = draft.pick(&thefts);
    match draft.between(0, 2) {
        0 => draft.place(corridor.middle(), &format!(r#"on "touch" {{ {theft}; {theft}; }}"#)),
        1 => draft.place(corridor.middle(), &format!(r#"once; on "touch" {{ {theft}; remove; }}"#)),
        _ => draft.place_tripwire(corridor.middle(), &theft),
    }
    Some(())
}

/// A keeper who stops the hero at each crossing, and sends back whoever does not pay.
fn toll(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let site = draft.take_site(|site| site == corridor.from)?;
    let back = draft.mark(site);
    let pay = r#"choice "Pay" needs="has(coin)" { take "coin"; }"#;
    let refuse = format!(r#"choice "Refuse" {{ teleport "{back}" who="hero"; }}"#);
    let question = draft.name("toll");
    draft.place_tripwire(corridor.middle(), &format!(r#"say "{question}" {{ {pay}; {refuse}; }}"#));
    Some(())
}

/// A corridor that shuts behind a hero who comes to its end.
fn slamming_gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let site = draft.take_site(|site| site == corridor.to)?;
    if draft.chance(35) {
        let area = draft.mark(corridor.middle());
        let is_saved = draft.chance(50);
        draft.place_tripwire(site, &format!(r#"set-tile {WALL} at="{area}" saved=#{is_saved}"#));
    } else {
        let fact = draft.flag_or_variable(site.scene);
        draft.place_tripwire(site, &fact.gain);
        draft.place(corridor.middle(), &format!(r#"blocks if="{}""#, fact.holds));
    }
    Some(())
}

/// A gate that is open while a crate is on a plate. The crate starts in the corridor that leads to the plate.
fn crate_and_plate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let sites = draft.free_sites.clone();
    let is_before = |run: Corridor| run.to.scene == corridor.to.scene && run.to.rank < corridor.to.rank;
    let run = draft.take_corridor(|run| is_before(run) && sites.contains(&run.to))?;
    let site = draft.take_site(|site| site == run.to)?;
    if site == corridor.from || draft.chance(30) {
        layout::widen(draft, site);
    }
    let name = draft.name("crate");
    let mut kinds = vec!["pushable speed=10", "pushable speed=10 pull=#true"];
    if draft.is_in_turns(site) {
        kinds.push(r#"body "movable""#);
    }
    let kind = draft.pick(&kinds);
    draft.place_with(run.middle(), &format!(r#"name="{name}""#), kind);
    plate_and_gate(draft, site, &name, corridor);
    Some(())
}

/// In turns, a gate that is open while a pot is on a plate. The pot must be carried or thrown there.
fn pot_and_plate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    if !draft.is_in_turns(corridor.to) {
        return None;
    }
    let site = draft.take_site_for(corridor, true)?;
    let name = draft.name("pot");
    let distance = draft.between(1, 2);
    let home = draft.take_corridor(|home| home.to == site).map_or(site, Corridor::middle);
    draft.place_with(home, &format!(r#"name="{name}""#), &format!("liftable distance={distance}"));
    plate_and_gate(draft, site, &name, corridor);
    Some(())
}

fn plate_and_gate(draft: &mut Draft, site: Spot, name: &str, corridor: Corridor) {
    let Fact { holds, gain, lose, .. } = draft.flag_or_variable(site.scene);
    let bare = format!(r#"state "bare" {{ when "distance({name}) < 0.3" goto="pressed" {{ {gain}; }}; }}"#);
    let pressed = format!(r#"state "pressed" {{ when "distance({name}) > 0.3" goto="bare" {{ {lose}; }}; }}"#);
    draft.place(site, &format!("{bare}; {pressed}"));
    draft.place(corridor.middle(), &format!(r#"blocks if="not {holds}""#));
}

/// In turns, where the oracle counts time exactly, a gate that a switch opens for a while.
fn timed_gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    if !draft.is_in_turns(corridor.to) {
        return None;
    }
    let site = draft.take_site_for(corridor, true)?;
    let fact = draft.flag_or_variable(site.scene);
    let turns = draft.between(2, 7);
    switches::place_timed(draft, site, &fact, turns as f32);
    draft.place(corridor.middle(), &format!(r#"blocks if="not {}""#, fact.holds));
    Some(())
}

/// A pot that must be lifted out of the way, and that breaks where it lands.
fn pot(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let is_forever = draft.chance(50);
    let lines = format!(r#"blocks low=#true; liftable distance=2; on "landed" {{ remove forever=#{is_forever}; }}"#);
    draft.place(corridor.middle(), &lines);
    Some(())
}

/// A gate with states of its own, which a lever works by sending it an event.
fn wired_gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let site = draft.take_site_for(corridor, true)?;
    let name = draft.name("gate");
    let states = r#"state "shut" { blocks; on "work" goto="open"; }; state "open" { on "work" goto="shut"; }"#;
    draft.place_with(corridor.middle(), &format!(r#"name="{name}""#), states);
    let afterwards = draft.pick(&["", "remove;", "remove forever=#true;"]);
    draft.place(site, &format!(r#"on "use" {{ send "work" to="{name}"; {afterwards} }}"#));
    Some(())
}

/// A gate that is open only while a number is just right: the hero's coins, or a dial that may stick at its end.
fn counting_gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let wanted = draft.between(1, 2);
    if draft.chance(40) {
        let comparison = draft.pick(&["<", "!=", ">="]);
        draft.place(corridor.middle(), &format!(r#"blocks if="owned(coin) {comparison} {wanted}""#));
        return Some(());
    }
    let site = draft.take_site_for(corridor, false)?;
    let dial = draft.name("dial");
    draft.top_lines.push(format!(r#"flag "{dial}" 0"#));
    let function = draft.pick(&["min", "remainder"]);
    draft.place(site, &format!(r#"on "use" {{ set "{dial}" "{function}({dial} + 1, 3)"; }}"#));
    draft.place(corridor.middle(), &format!(r#"blocks if="{dial} != {wanted}""#));
    Some(())
}

/// In turns, a gate that opens and shuts by itself, or that shuts for the visit after a while.
fn blinking_gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    if !draft.is_in_turns(corridor.to) {
        return None;
    }
    let states = if draft.chance(50) {
        r#"state "shut" { blocks; after 2 goto="open"; }; state "open" { after 1 goto="shut"; }"#.to_owned()
    } else {
        format!(r#"state "open" {{ after {} goto="shut"; }}; state "shut" {{ blocks; }}"#, draft.between(4, 9))
    };
    draft.place(corridor.middle(), &states);
    Some(())
}

/// A gate that is shut while an idol stands.
fn guarded_gate(draft: &mut Draft, corridor: Corridor) -> Option<()> {
    let site = draft.take_site_for(corridor, true)?;
    let name = draft.name("idol");
    let is_once = draft.chance(50);
    draft.place_with(site, &format!(r#"name="{name}""#), &format!("health 1; lingers 0; once #{is_once}"));
    draft.place(corridor.middle(), &format!(r#"blocks if="{name}.health > 0""#));
    Some(())
}
