//! What stands on a site and makes a fact hold.

use super::draft::{Draft, Fact, Spot};

type Switch = fn(&mut Draft, Spot, &Fact);

const SWITCHES: [Switch; 11] = [pickup, dispenser, area, lever, lever, crystal, shop, riddle, fuse, charm, arrival];
/// The switches that suit a fact that is counted.
const KEY_SOURCES: [Switch; 6] = [dispenser, pickup, pickup, pickup, shop, riddle];

pub(super) fn place_any(draft: &mut Draft, site: Spot, fact: &Fact) {
    let switch = draft.pick(&SWITCHES);
    switch(draft, site, fact);
}

pub(super) fn place_key(draft: &mut Draft, site: Spot) {
    let source = draft.pick(&KEY_SOURCES);
    let key = draft.key.clone();
    source(draft, site, &key);
}

/// Places a switch that makes a fact hold for a time.
pub(super) fn place_timed(draft: &mut Draft, site: Spot, fact: &Fact, seconds: f32) {
    let Fact { gain, lose, .. } = fact;
    let off = format!(r#"state "off" {{ on "use" goto="on" {{ {gain}; }}; }}"#);
    draft.place(site, &format!(r#"{off}; state "on" {{ after {seconds} goto="off" {{ {lose}; }}; }}"#));
}

/// A thing that is taken by touch. It is gone for good, or only for the visit.
fn pickup(draft: &mut Draft, site: Spot, fact: &Fact) {
    let gain = &fact.gain;
    match draft.between(0, 4) {
        0 => draft.place(site, &format!(r#"on "touch" {{ {gain}; remove; }}"#)),
        1 | 2 => draft.place(site, &format!(r#"once; on "touch" {{ {gain}; remove; }}"#)),
        _ => {
            let taken = draft.flag();
            let lines = format!(r#"on "touch" {{ {gain}; {}; remove; }}"#, taken.gain);
            draft.place_with(site, &format!(r#"if="not {}""#, taken.holds), &lines);
        }
    }
}

/// A thing that, when it is used, leaves a pickup in its place. Leaving the scene loses that.
fn dispenser(draft: &mut Draft, site: Spot, fact: &Fact) {
    if fact.is_local {
        return pickup(draft, site, fact);
    }
    let name = draft.name("prize");
    draft.top_lines.push(format!(r#"actor "{name}" extends="thing" {{ on "use" {{ {}; remove; }}; }}"#, fact.gain));
    let is_forever = draft.chance(50);
    draft.place(site, &format!(r#"on "use" {{ spawn "{name}"; remove forever=#{is_forever}; }}"#));
}

/// An area that is watched by a thing, or by the scene's timer.
fn area(draft: &mut Draft, site: Spot, fact: &Fact) {
    if draft.chance(50) {
        return draft.place_tripwire(site, &fact.gain);
    }
    let Fact { holds, gain, .. } = fact;
    let area = draft.mark(site);
    let seconds = if draft.is_in_turns(site) { 1.0 } else { 0.05 };
    draft.scenes[site.scene]
        .lines
        .push(format!(r#"every {seconds} if="inside({area}) and not {holds}" {{ {gain}; }}"#));
}

/// A lever that can be thrown back again, or else one that stays.
fn lever(draft: &mut Draft, site: Spot, fact: &Fact) {
    let Fact { holds, gain, lose, .. } = fact;
    let mut lines = format!(r#"on "use" if="not {holds}" {{ {gain}; }}"#);
    if draft.chance(65) {
        lines += &format!(r#"; on "use" {{ {lose}; }}"#);
    }
    draft.place(site, &lines);
}

/// A thing that breaks at the second blow.
fn crystal(draft: &mut Draft, site: Spot, fact: &Fact) {
    let is_once = draft.chance(50);
    draft.place(site, &format!(r#"health 2; lingers 0; once #{is_once}; on "died" {{ {}; }}"#, fact.gain));
}

/// A shop that also sells something useless.
fn shop(draft: &mut Draft, site: Spot, fact: &Fact) {
    let mut wares = format!(r#"choice "Buy" needs="has(coin)" again=#true {{ take "coin"; {}; }}"#, fact.gain);
    if draft.chance(50) {
        wares += r#"; choice "Ale" needs="has(coin)" { take "coin"; }"#;
    }
    draft.place_talker(site, &format!(r#"say "Wares?" {{ {wares}; choice "Leave"; }}"#));
}

/// Two questions, of which only one pair of answers is right. A wrong one may end the asking for good.
fn riddle(draft: &mut Draft, site: Spot, fact: &Fact) {
    let over = draft.flag();
    let penalty = if draft.chance(50) { over.gain.as_str() } else { r#"say "Wrong.""# };
    let right = format!(r#"choice "Right" {{ {}; {}; }}"#, fact.gain, over.gain);
    let second = format!(r#"say "Second?" {{ choice "Wrong" {{ {penalty}; }}; {right}; choice "Back" {{ back; }}; }}"#);
    let first = format!(r#"say "First?" {{ choice "Leave"; choice "Go on" {{ {second}; }}; }}"#);
    draft.place_talker(site, &format!(r#"if "{}" {{ say "No more."; }}; else {{ {first}; }}"#, over.holds));
}

/// A switch that works only after a wait. It is too short to get anywhere in.
fn fuse(draft: &mut Draft, site: Spot, fact: &Fact) {
    let seconds = if draft.is_in_turns(site) { 2.0 } else { 0.1 };
    let burning = format!(r#"state "burning" {{ after {seconds} goto="spent" {{ {}; }}; }}"#, fact.gain);
    draft.place(site, &format!(r#"state "new" {{ on "use" goto="burning"; }}; {burning}; state "spent""#));
}

/// An item that works when it is used on the site. Some are also used up elsewhere, to no purpose.
fn charm(draft: &mut Draft, site: Spot, fact: &Fact) {
    if fact.is_local {
        return lever(draft, site, fact);
    }
    let name = draft.name("charm");
    let near = draft.flag();
    let area = draft.mark(site);
    let away = format!(r#"state "away" {{ enter {{ {}; }}; when "inside({area})" goto="near"; }}"#, near.lose);
    let here = format!(r#"state "near" {{ enter {{ {}; }}; when "not inside({area})" goto="away"; }}"#, near.gain);
    draft.place(site, &format!("{away}; {here}"));
    let guard = if draft.chance(50) { near.holds.as_str() } else { "true" };
    let on_use = format!(r#"on-use if="{guard}" {{ {} if="{}"; }}"#, fact.gain, near.holds);
    draft.top_lines.push(format!(r#"item "{name}" start=1 {{ spends "{name}"; {on_use}; }}"#));
}

/// No switch at all: the fact is made to hold on entering the site's scene.
fn arrival(draft: &mut Draft, site: Spot, fact: &Fact) {
    draft.scenes[site.scene].opening_actions.push(fact.gain.clone());
    draft.free_sites.push(site);
}
