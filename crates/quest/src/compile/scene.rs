//! Scenes, what stands in them, and their trials.

use super::Compiler;
use crate::diagnostic::no_such;
use crate::extends::inherit;
use crate::line::Line;
use crate::tables::*;
use glam::{Vec2, vec2};

fn position(line: &Line) -> Vec2 {
    vec2(line.number("x"), line.number("y"))
}

impl Compiler<'_> {
    pub(super) fn scene(&mut self, line: &Line) -> Scene {
        self.maybe_id::<SceneId>(line, "extends");
        let name = line.text("name");
        let mut scene = Scene { name: name.to_owned(), template: line.switch("template"), ..Scene::default() };
        if scene.template && self.mentions.is_none() {
            return scene;
        }
        self.scope.scene = self.names.find("scene", name);
        scene.title = line.find("title").map_or("", |title| title.text("text")).to_owned();
        scene.turns = line.find("turns").is_some();
        scene.practice = self.actions(line.find("practice"));
        for other in line.each("practice").flat_map(|practice| &practice.lines).filter(|inner| inner.name() != "set") {
            self.faults.error(other.span, "`practice` can only `set` flags");
        }
        self.lay_out(&mut scene, line);
        let director = ActorKind { body: Body::Floats, size: 0.0, ..self.actor(name, line, &[]) };
        scene.director = self.add_kind(director);
        match line.find("hero") {
            Some(hero) if hero.get("at").is_none() && line.find("floor").is_none() => {
                self.faults.error(hero.span, "say where the hero starts, with `at=` and a marker's name");
            }
            Some(hero) => (scene.hero, scene.hero_at) = (self.id(hero, "actor"), self.maybe_id(hero, "at")),
            None => self.faults.error(line.span, "this scene has no hero; add `hero \"an-actor\" at=\"a-marker\"`"),
        }
        for inner in &line.lines {
            self.furnish(&mut scene, inner);
        }
        self.scope.scene = None;
        scene
    }

    fn furnish(&mut self, scene: &mut Scene, line: &Line) {
        let size = scene.layout.size().as_vec2();
        if matches!(line.name(), "marker" | "place" | "prop")
            && size != Vec2::ZERO
            && position(line).clamp(Vec2::ZERO, size) != position(line)
        {
            let name = line.word.parts.first().and_then(|part| line.maybe_text(&part.name)).unwrap_or_default();
            let (name, [x, y]) = (crate::diagnostic::clip(name), size.to_array());
            self.faults.warn(line.span, format!("`{name}` is off the map, which runs from 0, 0 to {x}, {y}"));
        }
        match line.name() {
            "marker" => {
                self.mention("marker", line, "name");
                let (min, size) = (position(line), vec2(line.number("width"), line.number("height")));
                if size.min_element() < 0.0 {
                    self.faults.error(line.span, "a marker's width and height cannot be below 0");
                }
                scene
                    .markers
                    .insert(self.names.intern("marker", line.text("name")).into(), Rect { min, max: min + size });
            }
            "door" => {
                let door = (self.id(line, "area"), self.destination(line, "to"));
                scene.doors.push(self.guarded(line, door));
            }
            "place" | "prop" => {
                let kind = if line.name() == "place" { self.placed(line) } else { self.prop(line) };
                scene.placed.push(self.guarded(line, (kind, position(line))));
            }
            "spread" => {
                let (count, clear) = (line.number("count") as u32, line.number("clear"));
                scene.spread.push(Spread { kind: self.id(line, "actor"), count, clear });
            }
            "var" => {
                scene.vars.push((self.names.intern("variable", line.text("name")).into(), self.amount(line, "start")))
            }
            "trial" => scene.trial = Some(self.trial(line)),
            _ => {}
        }
    }

    fn add_kind(&mut self, mut kind: ActorKind) -> KindId {
        let id = self.tables.kinds.len().into();
        kind.lineage.push(id);
        self.tables.kinds.push(kind);
        id
    }

    fn placed(&mut self, line: &Line) -> KindId {
        let base: Option<KindId> = self.maybe_id(line, "actor");
        let Some(whole) =
            base.filter(|_| !line.lines.is_empty() && self.faults.fits()).map(|id| self.actors[id.0 as usize].clone())
        else {
            return base.unwrap_or_default();
        };
        let mut extended = line.clone();
        inherit(&mut extended, &whole.line, &mut self.faults);
        let kind = self.actor(line.text("actor"), &extended, &whole.lineage);
        self.add_kind(kind)
    }

    fn prop(&mut self, line: &Line) -> KindId {
        let size = line.number("size");
        let body = if size > 0.0 { Body::Fixed } else { Body::Floats };
        let mut kind = ActorKind { size, body, ..self.actor(line.text("sprite"), line, &[]) };
        let sprite = self.id(line, "sprite");
        let look =
            Look { sprite, scale: 1.0, lift: 0.0, opacity: Expr::Number(1.0), layer: Layer::Standing, turns: false };
        kind.states[0].lasting.push(Guarded { only_if: None, it: Lasting::Look(look) });
        self.add_kind(kind)
    }

    fn trial(&mut self, line: &Line) -> Trial {
        let score = line.or_default("score");
        if line.find("score").is_none() || line.find("medal").is_none() {
            self.faults.error(line.span, "a trial needs a `score` and at least one `medal`");
        }
        let mut medals: Vec<MedalRule> = line.each("medal").map(|medal| self.medal(medal)).collect();
        medals.sort_by_key(|rule| rule.medal);
        Trial {
            title: line.text("title").to_owned(),
            leave: self.destination(line, "leave"),
            again: self.maybe_id(line, "again"),
            intro: line.or_default("intro").text("text").to_owned(),
            portrait: self.maybe_id(&line.or_default("intro"), "portrait"),
            controls: line.each("control").map(|c| (c.text("keys").to_owned(), c.text("does").to_owned())).collect(),
            score_label: score.text("label").to_owned(),
            score: self.amount(&score, "amount"),
            lower_is_better: score.text("better") == "lower",
            medals,
            reward: line.find("reward").and_then(|reward| self.reward(reward)),
        }
    }

    fn medal(&mut self, line: &Line) -> MedalRule {
        MedalRule {
            medal: line.choice("metal", &Medal::ALL),
            earned: self.condition(line, "condition").unwrap_or_default(),
            hint: line.text("hint").to_owned(),
            gives: line.text("gives").to_owned(),
        }
    }

    fn reward(&mut self, line: &Line) -> Option<Reward> {
        let (name, icon) = (line.maybe_text("flag")?, self.maybe_id(line, "icon"));
        self.mention("variable", line, "flag");
        let flags = || self.tables.globals.iter().take_while(|global| global.saved).map(|flag| &flag.name[..]);
        let Some(flag) = flags().position(|flag| flag == name) else {
            self.faults.error(line.span_of("flag"), no_such("flag", name, flags()));
            return None;
        };
        Some(Reward {
            flag: flag.into(),
            title: line.text("title").to_owned(),
            text: line.text("text").to_owned(),
            icon,
        })
    }
}
