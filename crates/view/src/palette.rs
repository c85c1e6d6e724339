//! The colours that the view gives to things for which a quest names none.

use wickmoor_quest::tables::{Colour, Delivery, Tables};
use wickmoor_sim::{World, Zone};

pub(crate) const WHITE: Colour = Colour::ONE;
/// What harms the hero.
pub(crate) const DANGER: Colour = Colour::new(1.0, 0.33, 0.44);
/// What the hero's side does.
pub(crate) const FRIENDLY: Colour = Colour::new(1.0, 0.78, 0.34);
pub(crate) const HEALING: Colour = Colour::new(0.62, 0.95, 0.55);
/// Damage to anyone but the hero.
pub(crate) const DAMAGE: Colour = Colour::new(1.0, 0.95, 0.75);
/// A blow that did no harm.
pub(crate) const BLOCKED: Colour = Colour::new(0.7, 0.82, 1.0);
pub(crate) const DEATH: Colour = Colour::new(0.62, 0.5, 0.9);
/// The dark border that lets a pale mark show on any ground.
pub(crate) const OUTLINE: Colour = Colour::new(0.14, 0.1, 0.21);

/// The colour of a zone's warning and blast: its ability's own, or else one that tells whose it is.
pub(crate) fn zone_colour(zone: &Zone, world: &World, tables: &Tables) -> Colour {
    if let Delivery::Area(area) = &tables[zone.ability].delivery
        && let Some(colour) = area.colour
    {
        return colour;
    }
    if zone.threatens(world.hero(), tables) { DANGER } else { FRIENDLY }
}
