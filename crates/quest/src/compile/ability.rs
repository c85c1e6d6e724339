//! Abilities, and the check that their hooks come to an end.

use super::blows::things_hit;
use super::compiler::Compiler;
use super::handling::thrown_abilities;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::Line;
use crate::tables::{
    Ability, Action, Actions, Area, Dash, Delivery, Guarded, Motion, Place, Projectile, Shape, Summon,
};
use crate::words::choices::{AreaShape, Flight};
use crate::words::{ability, effect, top};
use wickmoor_syntax::clip;

impl Compiler<'_> {
    pub(super) fn ability(&mut self, line: top::Ability, lineage: &[usize]) -> Ability {
        self.id_or_template(line.extends());
        let title = line.find::<ability::Title>();
        let pattern = line.find_or_default::<ability::Pattern>();
        let mut on_hit = self.actions(&line);
        on_hit.extend(self.hook(line.find::<ability::OnHit>().as_deref()));
        let aim = line.find::<ability::Aim>().map(|aim| self.place(aim.at()));
        let aims_ahead = aim.as_ref().is_some_and(Place::is_ahead_of_self);
        Ability {
            name: line.name().text_or_empty().to_owned(),
            lineage: lineage.iter().map(|&index| index.into()).collect(),
            title: self.title_or_name(title.map(ability::Title::text), &line),
            icon: title.and_then(|title| self.optional_id(title.icon())),
            needs: line.find::<ability::Needs>().and_then(|needs| self.condition(needs.condition())),
            cost: self.amount(line.find_or_default::<ability::Cost>().amount()),
            cooldown: self.amount(line.find_or_default::<ability::Cooldown>().time()),
            windup: self.amount(line.find_or_default::<ability::Windup>().time()),
            recovery: self.amount(line.find_or_default::<ability::Recovery>().time()),
            pace: line.find_or_default::<ability::Pace>().share(),
            repeats: line.find_or_default::<ability::Repeats>().repeats(),
            aim,
            dash: line.find::<ability::Dash>().map(|dash| Dash { distance: dash.distance(), speed: dash.speed() }),
            count: self.amount(pattern.count()),
            interval: self.amount(pattern.interval()),
            fan_radians: pattern.fan().to_radians(),
            delivery: self.delivery(line, aims_ahead),
            on_windup: self.hook(line.find::<ability::OnWindup>().as_deref()),
            on_cast: self.hook(line.find::<ability::OnCast>().as_deref()),
            on_hit,
            on_expiry: self.hook(line.find::<ability::OnExpiry>().as_deref()),
        }
    }

    /// The actions inside a line that may have been left out.
    pub(super) fn hook(&mut self, line: Option<&&Line>) -> Actions {
        line.map_or(Vec::new(), |line| self.actions(line))
    }

    fn delivery(&mut self, line: top::Ability, aims_ahead: bool) -> Delivery {
        for inner in line.lines.iter().filter_map(ability::Any::of) {
            match inner {
                ability::Any::Area(area) => return Delivery::Area(self.area(area, aims_ahead)),
                ability::Any::Projectile(projectile) => {
                    return Delivery::Projectile(self.projectile(projectile, line.find_or_default()));
                }
                ability::Any::Summon(summon) => return Delivery::Summon(self.summon(summon)),
                ability::Any::Itself(_) => return Delivery::Caster,
                // These are no deliveries. They are listed so that a new word has to be given its place.
                ability::Any::Title(_)
                | ability::Any::Needs(_)
                | ability::Any::Cost(_)
                | ability::Any::Cooldown(_)
                | ability::Any::Windup(_)
                | ability::Any::Recovery(_)
                | ability::Any::Pace(_)
                | ability::Any::Repeats(_)
                | ability::Any::Aim(_)
                | ability::Any::Dash(_)
                | ability::Any::Pattern(_)
                | ability::Any::Motion(_)
                | ability::Any::OnWindup(_)
                | ability::Any::OnCast(_)
                | ability::Any::OnHit(_)
                | ability::Any::OnExpiry(_) => {}
            }
        }
        if let Some(damage) = line.find::<effect::Damage>()
            && !effect::Shared(&damage).who().is_given()
            && !line.template()
        {
            self.trail.undelivered_damage.push((self.tables.abilities.len().into(), damage.span));
        }
        Delivery::Caster
    }

    /// Warns of each `damage` that has no delivery, unless its ability is what some thrown thing strikes with.
    pub(super) fn check_deliveries(&mut self) {
        let thrown = thrown_abilities(&self.tables);
        for &(_, span) in self.trail.undelivered_damage.iter().filter(|(ability, _)| !thrown.contains(ability)) {
            let message = "with no `area` or `projectile` this hurts its own caster; add one, or `self` if you mean it";
            self.faults.warn(span, Code::HURTS_CASTER, message);
        }
    }

    fn area(&mut self, line: ability::Area, aims_ahead: bool) -> Area {
        Area {
            shape: match line.shape() {
                AreaShape::Circle => Shape::Circle,
                AreaShape::Cone => Shape::Cone { arc: line.arc().to_radians() },
                AreaShape::Line => Shape::Line { width: line.width() },
            },
            radius: self.amount(line.radius()),
            at: self.place(line.at()),
            follows: line.follows(),
            delay: self.amount(line.delay()),
            lasts: self.amount(line.lasts()),
            pulse_seconds: line.pulse(),
            hits: line.hits(),
            colour: line.colour(),
            sprite: self.optional_id(line.sprite()),
            turns_sprite: line.turns(),
            glows: line.glow(),
            spares: line.spares(),
            things: things_hit(line, aims_ahead),
        }
    }

    fn projectile(&mut self, line: ability::Projectile, motion: ability::Motion) -> Projectile {
        Projectile {
            sprite: self.optional_id(line.sprite()),
            speed: self.amount(line.speed()),
            lasts: self.amount(line.lasts()),
            size: line.size(),
            from: self.place(line.from()),
            delay_seconds: line.delay(),
            pierce: line.pierce(),
            walls: line.walls(),
            off_screen: line.off_screen(),
            height: line.height(),
            spin: line.spin(),
            trail: line.trail(),
            motion: self.motion(motion),
        }
    }

    fn motion(&mut self, line: ability::Motion) -> Motion {
        let turn = line.turn().to_radians();
        match line.how() {
            Flight::Straight => Motion::Straight,
            Flight::Homing => Motion::Homing { turn, range: line.range(), bounces: 0 },
            Flight::Bouncing => Motion::Homing { turn, range: line.range(), bounces: line.bounces() },
            Flight::Ellipse => Motion::Ellipse { width: self.amount(line.width()) },
            Flight::Returning => Motion::Returning,
        }
    }

    fn summon(&mut self, line: ability::Summon) -> Summon {
        Summon {
            kind: self.id(line.actor()),
            at: self.place(line.at()),
            lasts: self.optional_amount(line.lasts()),
            most: line.most(),
        }
    }

    /// Reports each circle of abilities that cast one another, at the first ability that is in it.
    pub(super) fn check_hooks(&mut self, declarations: &[Declaration]) {
        let abilities = &self.tables.abilities;
        for (first, declaration) in declarations.iter().enumerate() {
            let onward = |&index: &usize| certain_casts(&abilities[index]).filter(move |&next| next >= first);
            let Some(circle) = pathfinding::prelude::bfs_loop(&first, onward) else { continue };
            let names: Vec<String> = circle.iter().map(|&index| clip(&abilities[index].name)).collect();
            let message = format!("`{}`, without end; remove one `cast`, or give it an `if=`", names.join("` casts `"));
            self.faults.error(declaration.line.name::<()>().span(), Code::CIRCLE, message);
        }
    }
}

/// The abilities that this one always casts. A circle with an `if=` in it may well end, so the rules cut that off.
fn certain_casts(ability: &Ability) -> impl Iterator<Item = usize> {
    ability.hooks().into_iter().flatten().filter_map(|action| match action {
        Guarded { only_if: None, value: Action::Cast(id) } => Some(id.index()),
        _ => None,
    })
}
