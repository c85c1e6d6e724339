//! Scripted players. They see the whole world and may try the future on a copy, but act only through `Input`.
//! They show that a scene can be won, not how hard it is.

use crate::harness::*;
use std::collections::VecDeque;
use wickmoor_tilemap::{Grid, Steps, shortest_walk};

const WAYS: [(f32, f32); 9] =
    [(0., 0.), (1., 0.), (0., 1.), (-1., 0.), (0., -1.), (1., 1.), (-1., 1.), (-1., -1.), (1., -1.)];

pub(crate) fn cell(at: Vec2) -> IVec2 {
    at.floor().as_ivec2()
}

impl Play {
    /// The direction of the shortest walk to `goal` that keeps off `avoid`.
    fn way_to(&self, goal: Vec2, avoid: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let (stage, at) = (self.stage(), self.hero().at);
        let end = |c: IVec2| c == cell(at) || c == cell(goal);
        let walk = shortest_walk(cell(at), cell(goal), Steps::Diagonal, |c| {
            end(c) || stage.is_open(c) && !avoid(c.as_vec2() + 0.5)
        })?;
        let next = walk.get(1).filter(|_| walk.len() > 2).map_or(goal, |c| c.as_vec2() + 0.5);
        Some((next - at).normalize_or_zero())
    }

    fn way_round_posts(&self, goal: Vec2) -> Vec2 {
        let fixed = self.stage().actors.iter().filter(|a| self.q()[a.kind].body == wickmoor_quest::tables::Body::Fixed);
        let posts: Vec<(Vec2, f32)> = fixed.map(|a| (a.at, self.q()[a.kind].size + 0.3)).collect();
        let round = self.way_to(goal, |at| posts.iter().any(|&(post, size)| post.distance(at) < size));
        round.or_else(|| self.way_to(goal, |_| false)).unwrap_or((goal - self.hero().at).normalize_or_zero())
    }

    /// Stops early on leaving the scene.
    #[track_caller]
    pub(crate) fn walk_to(&mut self, goal: Vec2, within: f32) {
        let scene = self.stage().scene;
        for _ in 0..1500 {
            if self.hero().at.distance(goal) <= within || self.stage().scene != scene {
                return;
            }
            self.hold(idle().walking(self.way_round_posts(goal)), 2);
        }
        panic!("stuck at {} on the way to {goal}", self.hero().at);
    }

    /// From the village, through whoever keeps the trial, and past its introduction.
    pub(crate) fn enter(&mut self, trial: &str) {
        let (marker, answer) = match trial {
            "archery" => ("at-archer", "To the range"),
            "fortress" => ("at-herald", "Enter"),
            "maze" => ("at-fish", "Dive in"),
            "house" => ("at-house", if self.medal("house").is_some() { "Relive" } else { "Go in" }),
            _ => ("at-crypt", "Go down"),
        };
        self.walk_to(self.marker(marker), 0.9);
        self.press(Button::Talk);
        self.choose(answer);
        self.until(60, |play| play.scene_name() == trial);
        self.choose("Start");
    }

    pub(crate) fn leave(&mut self) {
        self.choose("Leave");
        self.until(60, |play| play.scene_name() == "village");
    }

    /// Plays the open trial for a medal, retrying if it must.
    pub(crate) fn win(&mut self) {
        for _ in 0..10 {
            match self.scene_name() {
                "archery" => self.shoot(0),
                "fortress" => self.dodge(20),
                "maze" => self.swim(8),
                "house" => self.banish(0),
                _ => self.delve(),
            }
            self.until(3600, |play| !play.playing());
            if self.world.outcome() == Outcome::Won {
                return;
            }
            self.press(Button::Retry);
        }
        panic!("{} was lost ten times", self.scene_name());
    }

    pub(crate) fn start_archery(&mut self) {
        if self.state() == "exploring" {
            self.walk_to(self.the("villager").at, 1.2);
            self.press(Button::Talk);
            self.choose("Start");
        }
        self.until(60, |play| play.is_in(play.hero(), "aiming"));
    }

    /// Shoots only when the arrow will hit, after wasting some.
    pub(crate) fn shoot(&mut self, mut wasted: u32) {
        self.start_archery();
        let mut ready = 0;
        while self.playing() {
            let target = self.the("roundel");
            let miss = target.at.x + target.velocity.x * 0.45 - self.hero().at.x;
            let steady = (6.0..21.0).contains(&(miss + self.hero().at.x)) && (5.5..21.5).contains(&target.at.x);
            let fire =
                self.stage().time >= ready && if wasted > 0 { miss.abs() > 3.0 } else { miss.abs() < 0.3 && steady };
            let input = walk(if wasted > 0 { 0.0 } else { (miss * 3.0).clamp(-1.0, 1.0) }, 0.0);
            if fire {
                (ready, wasted) = (self.stage().time + 31, wasted.saturating_sub(1));
            }
            self.step(if fire { input.pressing(Button::Action) } else { input });
        }
    }

    /// `wish` if that is unharmed for a while, and otherwise the way that fares best.
    fn safest(&self, wish: Vec2, ticks: u32) -> Vec2 {
        let harm = |way: Vec2| {
            let (mut world, mut events) = (self.world.clone(), Vec::new());
            let hurt = |_: &u32| {
                world.step(&self.quest, idle().walking(way), &mut events);
                world.stage().hero().health < self.hero().health
            };
            ticks - (0..ticks).find(hurt).unwrap_or(ticks)
        };
        if harm(wish) == 0 {
            return wish;
        }
        let ways = WAYS.into_iter().map(|way| Vec2::from(way).normalize_or_zero());
        ways.min_by_key(|&way| (harm(way), (way.distance(wish) * 100.0) as u32)).unwrap()
    }

    pub(crate) fn dodge(&mut self, seconds: u64) {
        while self.playing() && self.stage().time < seconds * 60 {
            let home = self.marker("middle") - self.hero().at;
            let wish = if home.length() > 4.0 { home.normalize() } else { Vec2::ZERO };
            self.hold(idle().walking(self.safest(wish, 32)), 6);
        }
    }

    /// Steps from the nearest of `starts` to every cell that `open` allows at that count.
    fn flood(&self, starts: &[Vec2], open: impl Fn(IVec2, u32) -> bool) -> Grid<u32> {
        let mut steps = Grid::from_fn(self.stage().walls.size(), |_| u32::MAX);
        let mut queue: VecDeque<_> = starts.iter().map(|&at| (cell(at), 0)).collect();
        while let Some((at, count)) = queue.pop_front() {
            if self.stage().is_open(at) && steps.get(at) == Some(u32::MAX) && (count == 0 || open(at, count)) {
                steps.set(at, count);
                queue.extend([IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|way| (at + way, count + 1)));
            }
        }
        steps
    }

    /// To the nearest egg that can be reached ahead of the sharks, or else away from them.
    pub(crate) fn swim(&mut self, eggs: usize) {
        while self.playing() && self.stage().time < 60 * 600 {
            let places = |kind| self.all(kind).iter().map(|actor| actor.at).collect::<Vec<_>>();
            let theirs = self.flood(&places("shark"), |_, _| true);
            let safe = self.flood(&[self.hero().at], |at, mine| theirs.get(at).unwrap() > mine.min(14) + 2);
            let steps = |at: Vec2| safe.get(cell(at)).filter(|&steps| steps < u32::MAX);
            let wanted = places(if self.var("eggs") < eggs as f64 { "egg" } else { "nest" });
            let prize = wanted.into_iter().filter(|&at| steps(at).is_some()).min_by_key(|&at| steps(at));
            let refuge = safe.iter().filter(|&(_, steps)| steps < 30).max_by_key(|&(at, _)| theirs.get(at));
            let goal = prize.unwrap_or(refuge.unwrap().0.as_vec2() + 0.5);
            let wish = self.way_to(goal, |at| steps(at).is_none()).unwrap_or_default();
            self.hold(idle().walking((wish * 12.0 - self.hero().velocity).normalize_or_zero()), 5);
        }
    }

    pub(crate) fn click(&mut self, at: Vec2) {
        self.step(idle().aiming(at).pressing(Button::Click));
    }

    /// Clicks every ghost, after letting some go.
    pub(crate) fn banish(&mut self, missed: u32) {
        let health = self.hero().stat(Stat::MaxHealth) - missed as f32;
        while self.playing() {
            let ghosts = [self.all("ghost"), self.all("old-tenant")].concat();
            let spare = (self.hero().health - health) as usize;
            if let Some(at) = ghosts.get(spare).map(|ghost| ghost.at) {
                self.click(at);
            }
            self.wait(24);
        }
    }

    /// One step, or a blow, and the wait for the next turn.
    pub(crate) fn turn(&mut self, way: IVec2) {
        self.step(idle().walking(way.as_vec2()));
        self.settle();
    }

    pub(crate) fn settle(&mut self) {
        self.wait(2);
        self.until(200, |play| !play.playing() || play.stage().awaits_hero() && play.stage().fade() == 0.0);
        self.wait(1);
    }

    pub(crate) fn menu(&mut self, path: &[&str]) {
        self.press(Button::Action);
        path.iter().for_each(|label| self.choose(label));
        self.settle();
    }

    pub(crate) fn delve(&mut self) {
        for _ in 0..2000 {
            if self.playing() {
                self.delve_a_turn();
            }
        }
    }

    pub(crate) fn delve_a_turn(&mut self) {
        let (stage, q, from) = (self.stage(), self.q(), cell(self.hero().at));
        let holds = |kind: &str, c: IVec2| self.all(kind).iter().any(|actor| cell(actor.at) == c);
        // Now and then it takes a blow, since dodging two enemies in turn can go on for ever.
        let wary = stage.time / 60 % 12 < 9;
        let doomed = |c: IVec2| wary && stage.zones.iter().any(|zone| zone.covers(c.as_vec2() + 0.5, 0.32));
        let beside = WAYS[1..].iter().map(|&way| Vec2::from(way).as_ivec2());
        let mut beside =
            beside.filter(|&way| stage.walk(from, from + way, Steps::Diagonal).is_some_and(|walk| walk.len() == 2));
        let is_exit =
            |&c: &IVec2| stage.tiles_at(q, c).any(|tile| tile.role == Some(wickmoor_quest::tables::Role::Exit));
        let exit = stage.walls.iter().map(|(c, _)| c).find(is_exit).unwrap();
        let open =
            |c| stage.is_open(c) || holds("cracked-wall", c) || self.var("keys") > 0.0 && holds("locked-door", c);
        let route = |goal| {
            shortest_walk(from, goal, Steps::Diagonal, |c| open(c) && !holds("crate", c))
                .or_else(|| shortest_walk(from, goal, Steps::Straight, open))
        };
        let walk = route(exit).or_else(|| route(cell(self.the("key").at))).unwrap();
        if doomed(from)
            && let Some(way) = beside
                .clone()
                .filter(|&way| !doomed(from + way) && !holds("skeleton", from + way))
                .min_by_key(|&way| !walk.contains(&(from + way)))
        {
            self.turn(way);
        } else if self.hero().health <= 14.0 && self.var("potions") > 0.0 {
            self.menu(&["Items", "Potions", "Drink"]);
        } else if let Some(way) = beside.find(|&way| holds("skeleton", from + way)) {
            self.turn(way);
        } else {
            let mut way = walk[1] - from;
            if way.x * way.y != 0 && !(stage.is_open(from + ivec2(way.x, 0)) && stage.is_open(from + ivec2(0, way.y))) {
                way.x = 0;
            }
            if doomed(from + way) { self.menu(&["Wait"]) } else { self.turn(way) }
        }
    }

    /// A few ticks of fighting with these hotbar slots, or of walking to `onward` if nobody is left.
    pub(crate) fn fight(&mut self, slots: &[u8], onward: Vec2) {
        let at = self.hero().at;
        let enemies = [self.all("mob"), self.all("snuffer")].concat();
        let Some(enemy) = enemies.into_iter().min_by_key(|enemy| (enemy.at.distance(at) * 10.0) as u32) else {
            return self.hold(idle().walking(self.way_round_posts(onward)), 4);
        };
        let close = enemy.at.distance(at) < 1.4 + self.q()[enemy.kind].size;
        let wish = if close { Vec2::ZERO } else { self.way_round_posts(enemy.at) };
        let (hotbar, hurt) = (self.world.hud(self.q()).hotbar, self.hero().health < 70.0);
        let ready = |&&slot: &&u8| {
            let it = &hotbar[usize::from(slot)];
            slot > 0
                && it.learned
                && it.affordable
                && it.cooling == 0.0
                && (slot != 3 || hurt)
                && (slot > 1 || self.hero().light > 55.0)
        };
        let mut input = idle().walking(self.safest(wish, 44)).aiming(enemy.at).holding(Button::Action);
        if let Some(&slot) = slots.iter().find(ready) {
            input = input.pressing(Button::Slot(slot));
        }
        self.hold(input, 6);
    }

    /// Fights north until the scene is left or the game ends.
    pub(crate) fn fight_on(&mut self, slots: &[u8], mut watch: impl FnMut(&Play)) {
        let scene = self.stage().scene;
        while self.playing() && self.stage().scene == scene {
            assert!(self.stage().time < 60 * 900, "still at {} in {}", self.hero().at, self.state());
            self.fight(slots, if self.scene_name() == "moor" { self.marker("north-road") } else { self.hero().at });
            watch(self);
        }
    }
}

/// Flare, and the rest in the order that they are worth casting.
pub(crate) const ALL_SIX: [u8; 6] = [0, 3, 5, 2, 4, 1];
pub(crate) const FLARE_AND_SPARK: [u8; 2] = [0, 4];
