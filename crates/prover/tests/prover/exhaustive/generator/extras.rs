//! What stands on a site and is needed by no obstacle, though it may save a player or strand one.

use super::draft::{Draft, Spot};
use super::switches;

type Extra = fn(&mut Draft, Spot);

const EXTRAS: [Extra; 7] = [checkpoint, checkpoint, teleporter, switches::place_key, purse, beggar, curse];

/// Puts something on a free site, if there is one.
pub(super) fn add(draft: &mut Draft) {
    let Some(site) = draft.take_site(|_| true) else { return };
    let extra = draft.pick(&EXTRAS);
    extra(draft, site);
}

fn checkpoint(draft: &mut Draft, site: Spot) {
    if draft.chance(50) {
        draft.place_tripwire(site, "checkpoint");
    } else {
        draft.place(site, r#"on "use" { checkpoint; }"#);
    }
}

/// A pad that leads to another site of its scene.
fn teleporter(draft: &mut Draft, site: Spot) {
    let Some(landing) = draft.take_site(|other| other.scene == site.scene) else { return };
    let area = draft.mark(landing);
    let event = draft.pick(&["touch", "use"]);
    draft.place(site, &format!(r#"on "{event}" {{ teleport "{area}" who="hero"; }}"#));
}

fn purse(draft: &mut Draft, site: Spot) {
    let is_forever = draft.chance(50);
    draft.place(site, &format!(r#"on "touch" {{ give "coin"; remove forever=#{is_forever}; }}"#));
}

/// Someone who gives a coin for a key.
fn beggar(draft: &mut Draft, site: Spot) {
    let trade = format!(r#"choice "Sell" if="{}" {{ {}; give "coin"; }}"#, draft.key.holds, draft.key.lose);
    draft.place_talker(site, &format!(r#"say "A key?" {{ choice "No"; {trade}; }}"#));
}

/// Something that undoes a fact: a blow to an idol, or merely entering the site's scene.
fn curse(draft: &mut Draft, site: Spot) {
    let mut facts = draft.saved_facts.clone();
    facts.push(draft.key.clone());
    let lose = draft.pick(&facts).lose;
    if draft.chance(50) {
        draft.place(site, &format!(r#"on "hit" {{ {lose}; }}"#));
    } else {
        draft.scenes[site.scene].opening_actions.push(lose);
    }
}
