//! Carrying over all that is on the stage besides its actors: shots, zones, casts, mail and panels.

use super::id_map::IdMap;
use super::{scripts, texts};
use crate::stage::{
    Cast, Departure, Letter, LetterOwner, OpenPanel, PanelContent, Remnant, Route, Sender, Shot, Stage, Zone,
};
use crate::systems::repainting;
use crate::world::World;
use wickmoor_quest::tables::{AbilityId, Delivery, Layout, Scene};

/// Translates the ids in everything but the actors, drops what cannot go on, and rebuilds the walls.
pub(super) fn carry_stage(world: &mut World, ids: &IdMap) {
    let stage = &mut world.stage;
    carry_deliveries(stage, ids);
    carry_casts(stage, ids);
    let mut old_mail = std::mem::take(&mut stage.mail);
    while let Some(scheduled) = old_mail.take_due(u64::MAX) {
        if let Some(letter) = carry_letter(scheduled.item, ids) {
            stage.mail.add(scheduled.due, letter);
        }
    }
    stage.departure = stage.departure.and_then(|departure| carry_departure(departure, stage, ids));
    stage.doors_underfoot = stage.doors_underfoot.iter().filter_map(|&door| ids.marker(door)).collect();
    stage.arrival_spot = ids.spot(stage.arrival_spot);
    repainting::carry_over(stage, ids.new);
    stage.rebuild_walls(ids.new);
    carry_panels(world, ids);
    scripts::carry_scripts(&mut world.stage, ids);
}

/// Keeps the shots, remnants and zones whose abilities still deliver such things.
fn carry_deliveries(stage: &mut Stage, ids: &IdMap) {
    let fires_shots = |ability: &AbilityId| matches!(ids.new[*ability].delivery, Delivery::Projectile(_));
    let lays_zones = |ability: &AbilityId| matches!(ids.new[*ability].delivery, Delivery::Area(_));
    for shot in std::mem::take(&mut stage.shots) {
        if let Some(ability) = ids.ability(shot.ability).filter(fires_shots) {
            stage.shots.push(Shot { ability, caster: ids.caster(shot.caster), ..shot });
        }
    }
    for remnant in std::mem::take(&mut stage.remnants) {
        if let Some(ability) = ids.ability(remnant.ability).filter(fires_shots) {
            stage.remnants.push(Remnant { ability, ..remnant });
        }
    }
    for zone in std::mem::take(&mut stage.zones) {
        if let Some(ability) = ids.ability(zone.ability).filter(lays_zones) {
            stage.zones.push(Zone { ability, caster: ids.caster(zone.caster), ..zone });
        }
    }
}

/// A cast that cannot go on takes its warnings with it.
fn carry_casts(stage: &mut Stage, ids: &IdMap) {
    for cast in std::mem::take(&mut stage.casts) {
        if let Some(cast) = carry_cast(cast, ids) {
            stage.casts.push(cast);
            continue;
        }
        for zone in &mut stage.zones {
            zone.cancel_with(cast.id, stage.time_ticks);
        }
    }
}

/// It gives `None` if the cast's ability is gone, or if its state is gone or casts another.
fn carry_cast(cast: Cast, ids: &IdMap) -> Option<Cast> {
    let state = match cast.state {
        Some(state) => Some(ids.casting_state(cast.caster.id, state)?),
        None => None,
    };
    Some(Cast { ability: ids.ability(cast.ability)?, state, caster: ids.caster(cast.caster), ..cast })
}

/// It gives `None` if the letter's event is gone, or if the state that owns it has been left.
fn carry_letter(letter: Letter, ids: &IdMap) -> Option<Letter> {
    let owner = match letter.owner {
        Some(owner) => Some(LetterOwner { state: ids.active_state(owner.actor, owner.state)?, ..owner }),
        None => None,
    };
    let sender = letter.sender.and_then(|sender| Some(Sender { kind: ids.kind_of_sender(sender)?, ..sender }));
    let blow = letter.blow.and_then(|ability| ids.ability(ability));
    Some(Letter { event: ids.event(letter.event)?, sender, owner, blow, ..letter })
}

/// It gives `None` if the scene or the floor that the hero was leaving for is gone.
fn carry_departure(departure: Departure, stage: &Stage, ids: &IdMap) -> Option<Departure> {
    match (departure.route, &ids.new[stage.scene].layout) {
        (Route::ToScene(entry), _) => Some(Departure { route: Route::ToScene(ids.entry(entry)?), ..departure }),
        (Route::ToNextFloor, Layout::Floors(floors)) if stage.floor + 1 < floors.len() => Some(departure),
        (Route::ToNextFloor, _) => None,
    }
}

fn carry_panels(world: &mut World, ids: &IdMap) {
    let stage = &mut world.stage;
    let scene = &ids.new[stage.scene];
    if let Some(panel) = world.panel.take()
        && let Some(content) = carry_panel_content(panel.content, scene, ids)
    {
        world.panel = Some(OpenPanel { content, ..panel });
    }
    stage.waiting_panel = stage.waiting_panel.take().and_then(|content| carry_panel_content(content, scene, ids));
    for conversation in std::mem::take(&mut stage.waiting_conversations) {
        if let Some(conversation) = texts::carry_conversation(conversation, ids) {
            stage.waiting_conversations.push_back(conversation);
        }
    }
}

/// It gives `None` for a panel that must close, because its dialogue has been edited or its trial is gone.
fn carry_panel_content(content: PanelContent, scene: &Scene, ids: &IdMap) -> Option<PanelContent> {
    match content {
        PanelContent::Intro | PanelContent::TrialEnd { .. } => scene.trial.is_some().then_some(content),
        PanelContent::Talk(conversation) => texts::carry_conversation(conversation, ids).map(PanelContent::Talk),
        PanelContent::Book(book) => book.page.is_in(ids.new).then_some(content),
        PanelContent::Defeat | PanelContent::Stopped { .. } => Some(content),
        PanelContent::Credits { ending, choice } => {
            Some(PanelContent::Credits { ending: Box::new(carry_panel_content(*ending, scene, ids)?), choice })
        }
        PanelContent::Ending { title, text, is_final } => {
            let title = texts::carry_message(title, ids);
            Some(PanelContent::Ending { title, text: texts::carry_message(text, ids), is_final })
        }
    }
}
