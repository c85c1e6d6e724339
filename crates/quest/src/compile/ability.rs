//! Abilities, and the check that their hooks come to an end.

use super::Compiler;
use crate::diagnostic::clip;
use crate::extends::Whole;
use crate::line::Line;
use crate::tables::*;

impl Compiler<'_> {
    pub(super) fn ability(&mut self, line: &Line) -> Ability {
        self.maybe_id::<AbilityId>(line, "extends");
        let (title, pattern) = (line.find("title"), line.or_default("pattern"));
        let delivery = line.lines.iter().find(|inner| inner.word.family == "delivery");
        if let Some(damage) = line
            .find("damage")
            .filter(|damage| delivery.is_none() && damage.get("who").is_none() && !line.switch("template"))
        {
            self.faults.warn(
                damage.span,
                "with no `area` or `projectile` this hurts its own caster; add one, or `self` if you mean it".into(),
            );
        }
        let delivery =
            delivery.map_or(Delivery::Caster, |delivery| self.delivery(delivery, &line.or_default("motion")));
        Ability {
            name: line.text("name").to_owned(),
            title: title.map_or(line.text("name"), |title| title.text("text")).to_owned(),
            icon: title.and_then(|title| self.maybe_id(title, "icon")),
            needs: line.find("needs").and_then(|needs| self.condition(needs, "condition")),
            cost: self.amount(&line.or_default("cost"), "amount"),
            cooldown: self.amount(&line.or_default("cooldown"), "time"),
            windup: self.amount(&line.or_default("windup"), "time"),
            recovery: self.amount(&line.or_default("recovery"), "time"),
            pace: line.or_default("pace").number("share"),
            repeats: line.or_default("repeats").switch("repeats"),
            aim: line.find("aim").map(|aim| self.place(aim, "at")),
            dash: line.find("dash").map(|d| Dash { distance: d.number("distance"), speed: d.number("speed") }),
            count: self.amount(&pattern, "count"),
            interval: self.amount(&pattern, "interval"),
            fan: pattern.number("fan").to_radians(),
            delivery,
            on_windup: self.actions(line.find("on-windup")),
            on_cast: self.actions(line.find("on-cast")),
            on_hit: [self.actions(Some(line)), self.actions(line.find("on-hit"))].concat(),
            on_expiry: self.actions(line.find("on-expiry")),
        }
    }

    fn delivery(&mut self, line: &Line, motion: &Line) -> Delivery {
        match line.name() {
            "area" => {
                let (arc, width) = (line.number("arc").to_radians(), line.number("width"));
                Delivery::Area(Area {
                    shape: line.choice("shape", &[Shape::Circle, Shape::Cone { arc }, Shape::Line { width }]),
                    radius: self.amount(line, "radius"),
                    at: self.place(line, "at"),
                    follows: line.switch("follows"),
                    delay: self.amount(line, "delay"),
                    lasts: self.amount(line, "lasts"),
                    pulse: line.maybe_number("pulse"),
                    hits: line.maybe_number("hits").map(|hits| hits as u32),
                    colour: line.maybe_colour("colour"),
                    sprite: self.maybe_id(line, "sprite"),
                })
            }
            "projectile" => Delivery::Projectile(Projectile {
                sprite: self.maybe_id(line, "sprite"),
                speed: self.amount(line, "speed"),
                lasts: self.amount(line, "lasts"),
                size: line.number("size"),
                from: self.place(line, "from"),
                delay: line.number("delay"),
                pierce: line.number("pierce") as u32,
                walls: line.switch("walls"),
                off_screen: line.switch("off-screen"),
                height: line.number("height"),
                spin: line.number("spin"),
                trail: line.maybe_colour("trail"),
                motion: self.motion(motion),
            }),
            "summon" => Delivery::Summon(Summon {
                kind: self.id(line, "actor"),
                at: self.place(line, "at"),
                lasts: self.maybe_amount(line, "lasts"),
                most: line.maybe_number("most").map(|most| most as u32),
            }),
            _ => Delivery::Caster,
        }
    }

    fn motion(&mut self, line: &Line) -> Motion {
        let homing =
            |bounces| Motion::Homing { turn: line.number("turn").to_radians(), range: line.number("range"), bounces };
        match line.text("how") {
            "homing" => homing(0),
            "bouncing" => homing(line.number("bounces") as u32),
            "ellipse" => Motion::Ellipse { width: self.amount(line, "width") },
            "returning" => Motion::Returning,
            _ => Motion::Straight,
        }
    }

    /// A circle of casts with an `if=` in it may well end, so that is left for the rules to cut off.
    pub(super) fn check_hooks(&mut self, wholes: &[Whole]) {
        let abilities = &self.tables.abilities;
        let casts = |n: usize| {
            let Ability { on_windup, on_cast, on_hit, on_expiry, .. } = &abilities[n];
            [on_windup, on_cast, on_hit, on_expiry].into_iter().flatten().filter_map(|action| match action {
                Guarded { only_if: None, it: Action::Cast(id) } => Some(id.0 as usize),
                _ => None,
            })
        };
        for (first, whole) in wholes.iter().enumerate() {
            let onward = |&n: &usize| casts(n).filter(move |&next| next >= first);
            let Some(circle) = pathfinding::prelude::bfs_loop(&first, onward) else { continue };
            let names: Vec<String> = circle.iter().map(|&n| clip(&abilities[n].name)).collect();
            let message = format!("`{}`, without end; remove one `cast`, or give it an `if=`", names.join("` casts `"));
            self.faults.error(whole.line.span_of("name"), message);
        }
    }
}
