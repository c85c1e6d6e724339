//! What expressions and places depend on.

use super::{Builder, Site};
use crate::model::fact::{Fact, FactId, RoleId};
use crate::model::nature::text_variables;
use crate::model::rule::{Comparison, Condition, Reading, Term, TermId};
use wickmoor_quest::tables::{Binary, Expr, ItemId, KindId, Lasting, Place, Rect, Stat, Unary, Who};

/// The ways in which a `random`, or a die whose faces are worked out in play, is tried.
const WAYS_OF_A_RANGE: u32 = 12;

/// An expression being read.
struct Reader {
    role: RoleId,
    is_for_hero: bool,
    /// The distance beyond which an actor can make no difference to the expression, if there is one.
    range: Option<f32>,
    /// Whether it is reading one of the hero's stats. A stat may speak of itself, so none is followed further.
    is_in_stat: bool,
    found: Reading,
}

impl<'q> Builder<'q> {
    /// Takes a condition apart, and has a site read all that it does.
    pub(super) fn condition(&mut self, site: &mut Site<'q>, expr: &'q Expr) -> Condition {
        match expr {
            Expr::Number(number) => Condition::Constant(*number != 0.0),
            Expr::Unary { operator: Unary::Not, operand } => Condition::Not(Box::new(self.condition(site, operand))),
            Expr::Binary { operator: operator @ (Binary::And | Binary::Or), left, right } => {
                let parts = vec![self.condition(site, left), self.condition(site, right)];
                if *operator == Binary::And { Condition::All(parts) } else { Condition::Any(parts) }
            }
            _ => Condition::Term(self.term(site, expr)),
        }
    }

    fn term(&mut self, site: &mut Site<'q>, expr: &'q Expr) -> TermId {
        let reading = self.reading(site, range_of(expr), |builder, reader| builder.read_expr(reader, expr));
        let comparison = self.comparison(site.rule.role, expr);
        let mut exact = reading.counts.clone();
        if let Some(place) = comparison.and_then(|compared| exact.iter().position(|&fact| fact == compared.count)) {
            exact.remove(place);
        }
        site.rule.exact_reads.extend(exact);
        self.book.terms.push(Term { expr, role: site.rule.role, reading, comparison });
        TermId(self.book.terms.len() - 1)
    }

    /// Has a site read a number.
    pub(super) fn read(&mut self, site: &mut Site<'q>, expr: &Expr) {
        let reading = self.reading(site, None, |builder, reader| builder.read_expr(reader, expr));
        site.rule.exact_reads.extend(reading.counts);
    }

    /// Has a site depend on a condition, without needing it to hold.
    pub(super) fn depend_on(&mut self, site: &mut Site<'q>, condition: Option<&'q Expr>) {
        if let Some(condition) = condition {
            let parts = self.condition(site, condition);
            // It holds or it does not, but its terms are still among the rule's.
            let negation = Condition::Not(Box::new(parts.clone()));
            site.rule.guards.push(Condition::Any(vec![parts, negation]));
        }
    }

    pub(super) fn read_place(&mut self, site: &mut Site<'q>, place: &Place) -> Reading {
        let reading = self.reading(site, None, |builder, reader| builder.read_position(reader, place));
        site.rule.exact_reads.extend(&reading.counts);
        reading
    }

    fn reading(&mut self, site: &mut Site, range: Option<f32>, read: impl FnOnce(&mut Self, &mut Reader)) -> Reading {
        let mut reader = Reader {
            role: site.rule.role,
            is_for_hero: site.is_for_hero,
            range,
            is_in_stat: false,
            found: Reading { range: range.unwrap_or(0.0), ..Reading::default() },
        };
        read(self, &mut reader);
        if reader.found.reads_clock {
            self.also_read(site, Fact::Pace);
        }
        site.rule.reads.extend(&reader.found.facts);
        site.rule.chance_ways = site.rule.chance_ways.max(reader.found.chance_ways);
        reader.found
    }

    /// The count that an expression is, if it is nothing more.
    pub(super) fn count_of(&mut self, role: RoleId, expr: &Expr) -> Option<FactId> {
        let fact = match *expr {
            Expr::Global(global) => Fact::Global(global),
            Expr::Local(index) => Fact::Variable(role, index),
            Expr::Owned(item) => Fact::Item(item),
            Expr::Medal(scene) => Fact::Medal(scene),
            _ => return None,
        };
        Some(self.fact(fact))
    }

    fn comparison(&mut self, role: RoleId, expr: &Expr) -> Option<Comparison> {
        if let Some(count) = self.count_of(role, expr) {
            return Some(Comparison { count, threshold: Some(1.0), is_exact: false });
        }
        let Expr::Binary { operator, left, right } = expr else { return None };
        let is_on_left = self.count_of(role, left).is_some();
        let count = self.count_of(role, if is_on_left { left } else { right })?;
        let bound = constant(if is_on_left { right } else { left });
        let is_bound_above = match operator {
            Binary::AtLeast | Binary::Less => is_on_left,
            Binary::Greater | Binary::AtMost => !is_on_left,
            Binary::Equal | Binary::Unequal => false,
            _ => return None,
        };
        let threshold = bound.map(|bound| if is_bound_above { bound.ceil() } else { bound.floor() + 1.0 });
        let is_exact = matches!(operator, Binary::Equal | Binary::Unequal) && bound != Some(0.0);
        Some(Comparison { count, threshold, is_exact })
    }

    fn note(&mut self, reader: &mut Reader, fact: Fact) {
        reader.found.facts.push(self.fact(fact));
    }

    fn read_expr(&mut self, reader: &mut Reader, expr: &Expr) {
        if let Some(count) = self.count_of(reader.role, expr) {
            reader.found.facts.push(count);
            reader.found.counts.push(count);
            return;
        }
        match expr {
            Expr::Unary { operator, operand } => {
                if *operator == Unary::Dice {
                    note_chance(reader, constant(operand).map_or(WAYS_OF_A_RANGE, |faces| faces as u32));
                }
                self.read_expr(reader, operand);
            }
            Expr::Binary { operator, left, right } => {
                if *operator == Binary::Random {
                    note_chance(reader, WAYS_OF_A_RANGE);
                }
                self.read_expr(reader, left);
                self.read_expr(reader, right);
            }
            Expr::If { condition, then, otherwise } => {
                for part in [condition, then, otherwise] {
                    self.read_expr(reader, part);
                }
            }
            Expr::Time => reader.found.reads_clock = true,
            Expr::Best(_) | Expr::Played => reader.found.reads_records = true,
            Expr::Shot | Expr::By(_) => reader.found.is_uncertain = true,
            Expr::Text(global) => self.note(reader, Fact::Global(*global)),
            Expr::SameText(texts) => {
                for global in text_variables(texts) {
                    self.note(reader, Fact::Global(global));
                }
            }
            Expr::RoomFor(item) => self.read_room(reader, *item),
            Expr::Wears(item) => {
                self.note(reader, Fact::Worn(*item));
                self.note(reader, Fact::Item(*item));
            }
            Expr::In(_) => self.note(reader, Fact::Chart(reader.role)),
            _ => self.read_about_actors(reader, expr),
        }
    }

    fn read_room(&mut self, reader: &mut Reader, item: ItemId) {
        let fact = self.fact(Fact::Item(item));
        // A `most` may speak of its own item.
        if !reader.found.facts.contains(&fact) {
            reader.found.facts.push(fact);
            let role = std::mem::replace(&mut reader.role, RoleId::HERO);
            self.read_expr(reader, &self.tables[item].most);
            reader.role = role;
        }
    }

    fn read_about_actors(&mut self, reader: &mut Reader, expr: &Expr) {
        match expr {
            Expr::VariableOf(place, name) => {
                for role in self.read_identity(reader, place) {
                    let variables = &self.tables[self.book.roles[role.0].kind].vars;
                    if let Some(index) = variables.iter().position(|variable| variable.name == **name) {
                        self.note(reader, Fact::Variable(role, index));
                        reader.found.counts.push(self.fact(Fact::Variable(role, index)));
                    }
                }
            }
            Expr::Stat(place, stat) => {
                if self.read_identity(reader, place).contains(&RoleId::HERO) {
                    self.read_stat_of_hero(reader, *stat);
                }
            }
            Expr::Health(place) => {
                for role in self.read_identity(reader, place) {
                    self.note(reader, Fact::Health(role));
                }
            }
            Expr::Light(place) | Expr::Is(place, _) => {
                self.read_identity(reader, place);
            }
            Expr::Count(kind) => self.read_census(reader, *kind, false),
            Expr::InRoom(kind) => self.read_census(reader, *kind, !self.scene.rooms.is_empty()),
            Expr::Carrying(kind) => {
                for role in self.family(*kind) {
                    self.note(reader, Fact::Carried(role));
                }
            }
            _ => self.read_about_places(reader, expr),
        }
    }

    fn read_about_places(&mut self, reader: &mut Reader, expr: &Expr) {
        match expr {
            Expr::Coordinate(place, _) | Expr::Tile(place) => {
                self.read_position(reader, place);
                reader.found.senses_far |= reader.found.senses_hero;
                if matches!(expr, Expr::Tile(_)) {
                    self.note(reader, Fact::Tiles);
                }
            }
            Expr::Inside(marker, place) => {
                self.book.named_markers.insert(*marker);
                self.read_position(reader, place);
            }
            Expr::Distance(to, from) => {
                if *from != Place::Me {
                    reader.range = None;
                }
                self.read_position(reader, to);
                self.read_position(reader, from);
            }
            Expr::Steps(place) | Expr::Sees(place) => {
                reader.range = None;
                self.read_position(reader, place);
                self.read_position(reader, &Place::Me);
                reader.found.senses_walls = true;
                for role in self.role_ids() {
                    if self.book.roles[role.0].is_crate && !reader.found.senses_hero {
                        self.note(reader, Fact::Position(role));
                    }
                }
                reader.found.senses_far |= reader.found.senses_hero;
                let kind = &self.tables[self.book.roles[reader.role.0].kind];
                if kind.all_lasting().any(|word| matches!(word, Lasting::Sight(_))) {
                    self.note(reader, Fact::Chart(reader.role));
                }
            }
            _ => {}
        }
    }

    fn read_census(&mut self, reader: &mut Reader, kind: KindId, is_by_room: bool) {
        let own_extent = self.book.roles[reader.role.0].extent;
        for role in self.family(kind) {
            if role == RoleId::HERO {
                reader.found.senses_hero |= is_by_room;
                continue;
            }
            let room_of = |extent: Rect| self.scene.rooms.room_at(extent.middle());
            let extents = own_extent.zip(self.book.roles[role.0].extent);
            if is_by_room && extents.is_some_and(|(own, other)| room_of(own) != room_of(other)) {
                continue;
            }
            self.note(reader, Fact::Presence(role));
            reader.found.counted_roles.push(role);
        }
        // These two are in whichever room the hero is.
        reader.found.senses_hero |= is_by_room && reader.role <= RoleId::HERO;
    }

    fn read_stat_of_hero(&mut self, reader: &mut Reader, stat: Stat) {
        if reader.is_in_stat {
            return;
        }
        let role = std::mem::replace(&mut reader.role, RoleId::HERO);
        reader.is_in_stat = true;
        self.read_expr(reader, &self.tables[self.scene.hero].stats[stat]);
        for (id, item) in self.tables.concrete_items() {
            if item.bonuses.iter().any(|bonus| bonus.stat == stat) && !self.tables.is_unused_item(item) {
                self.read_expr(reader, &Expr::Wears(id));
                reader.found.counts.push(self.fact(Fact::Item(id)));
            }
        }
        reader.role = role;
        reader.is_in_stat = false;
    }

    /// Has a site read one of the hero's stats.
    pub(super) fn read_stat(&mut self, site: &mut Site<'q>, stat: Stat) {
        self.read(site, &Expr::Stat(Place::Hero, stat));
    }

    /// Reads which actor a place names, and gives the roles that it may have.
    fn read_identity(&mut self, reader: &mut Reader, place: &Place) -> Vec<RoleId> {
        let roles = self.roles_at(reader.role, reader.is_for_hero, place);
        let is_known = match place {
            Place::Other => reader.is_for_hero,
            Place::Target | Place::Owner => false,
            _ => true,
        };
        reader.found.is_uncertain |= !is_known;
        for &role in roles.iter().filter(|&&role| is_known && role > RoleId::HERO) {
            self.note(reader, Fact::Presence(role));
        }
        roles
    }

    fn read_position(&mut self, reader: &mut Reader, place: &Place) {
        match place {
            Place::Home | Place::Scene => {}
            Place::Marker(marker) | Place::Anywhere { area: marker, .. } => {
                self.book.named_markers.insert(*marker);
            }
            Place::Aim | Place::Owner => reader.found.is_uncertain = true,
            Place::Other if !reader.is_for_hero => reader.found.is_uncertain = true,
            Place::Target if reader.role == RoleId::HERO => reader.found.is_uncertain = true,
            Place::Target => reader.found.senses_hero = true,
            Place::Point(point) => {
                self.read_expr(reader, &point.x);
                self.read_expr(reader, &point.y);
            }
            Place::Offset(offset) => {
                self.read_position(reader, &offset.from);
                self.read_expr(reader, &offset.x);
                self.read_expr(reader, &offset.y);
            }
            Place::Ahead(ahead) => {
                self.read_position(reader, &ahead.of);
                self.read_expr(reader, &ahead.distance);
                reader.found.senses_facing |=
                    self.roles_at(reader.role, reader.is_for_hero, &ahead.of) == [RoleId::HERO];
            }
            Place::Near(near) => self.read_position(reader, &near.from),
            Place::Me | Place::Here | Place::Hero | Place::Other | Place::Nearest(_) | Place::Thing(_) => {
                let roles = self.roles_at(reader.role, reader.is_for_hero, place);
                reader.found.crate_mention_count +=
                    u32::from(roles.iter().any(|role| self.book.roles[role.0].is_crate));
                for role in roles {
                    if role == RoleId::HERO {
                        reader.found.senses_hero = true;
                    } else if role != RoleId::DIRECTOR && self.is_in_range(reader, role) {
                        self.note(reader, Fact::Position(role));
                        self.note(reader, Fact::Presence(role));
                    }
                }
            }
        }
    }

    fn is_in_range(&self, reader: &Reader, role: RoleId) -> bool {
        let Some(range) = reader.range else { return true };
        let extents = self.book.roles[reader.role.0].extent.zip(self.book.roles[role.0].extent);
        extents.is_none_or(|(own, other)| own.distance(other.nearest(own.nearest(other.middle()))) <= range)
    }

    /// The roles of a kind, and of those that extend it.
    pub(super) fn family(&self, kind: KindId) -> Vec<RoleId> {
        self.role_ids().filter(|role| self.tables[self.book.roles[role.0].kind].lineage.contains(&kind)).collect()
    }

    /// The roles that the actor at a place may have.
    fn roles_at(&self, role: RoleId, is_for_hero: bool, place: &Place) -> Vec<RoleId> {
        match place {
            Place::Me | Place::Here => vec![role],
            Place::Hero => vec![RoleId::HERO],
            Place::Other if is_for_hero => vec![RoleId::HERO],
            Place::Scene => vec![RoleId::DIRECTOR],
            Place::Nearest(kind) => self.family(*kind),
            Place::Thing(thing) => {
                let placement = self.scene.things.get(thing).map(|&index| self.scene.placed[index].value.id);
                let is_it = |role: &RoleId| self.book.roles[role.0].spot.as_ref().map(|spot| spot.id) == placement;
                self.role_ids().filter(|role| placement.is_some() && is_it(role)).collect()
            }
            Place::Other | Place::Owner | Place::Target => self.role_ids().collect(),
            _ => Vec::new(),
        }
    }

    /// The roles that an action may be done to. The site reads whatever decides among them.
    pub(super) fn recipients(&mut self, site: &mut Site<'q>, who: &Who) -> Vec<RoleId> {
        match who {
            Who::One(place) => {
                let roles = self.roles_at(site.rule.role, site.is_for_hero, place);
                if matches!(place, Place::Nearest(_)) && roles.len() > 1 {
                    self.read_place(site, place);
                }
                roles
            }
            Who::Every(kind) => self.family(*kind),
            Who::All => self.role_ids().collect(),
        }
    }
}

fn note_chance(reader: &mut Reader, ways: u32) {
    reader.found.is_uncertain = true;
    reader.found.chance_ways = reader.found.chance_ways.max(ways.min(WAYS_OF_A_RANGE));
}

/// The value of an expression that is only arithmetic on numbers.
pub(super) fn constant(expr: &Expr) -> Option<f64> {
    match expr {
        Expr::Number(number) => Some(*number),
        Expr::Unary { operator, operand } => operator.apply(constant(operand)?),
        Expr::Binary { operator, left, right } => operator.apply(constant(left)?, constant(right)?),
        _ => None,
    }
}

/// The number that an expression compares a distance with, or the least of several distances.
fn range_of(expr: &Expr) -> Option<f32> {
    fn is_distance(expr: &Expr) -> bool {
        match expr {
            Expr::Binary { operator: Binary::Min, left, right } => is_distance(left) && is_distance(right),
            _ => matches!(expr, Expr::Distance(..)),
        }
    }
    let Expr::Binary { operator, left, right } = expr else { return None };
    let is_order = matches!(operator, Binary::Less | Binary::AtMost | Binary::AtLeast | Binary::Greater);
    constant(right).filter(|_| is_order && is_distance(left)).map(|range| range as f32)
}
