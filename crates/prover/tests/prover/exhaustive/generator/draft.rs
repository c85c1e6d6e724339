//! A quest that is being generated, and the kinds of thing that it can remember.

use crate::exhaustive::files::Files;
use glam::IVec2;
use wickmoor_sim::Random;

/// The cells along each side of a map.
pub(super) const MAP_SIDE: usize = 13;
pub(super) const WALL: u8 = 0;
pub(super) const FLOOR: u8 = 1;
/// How often what opens a corridor is put before it, as a percentage.
const EARLY_PERCENT: usize = 90;

/// A cell of a scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub scene: usize,
    pub cell: IVec2,
    /// When it was dug. Whatever has a lower rank can be walked to without passing it.
    pub rank: usize,
}

/// A corridor from one site to another that was dug later.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    pub from: Spot,
    pub to: Spot,
}

impl Corridor {
    pub(super) fn middle(self) -> Spot {
        Spot { cell: (self.from.cell + self.to.cell) / 2, ..self.to }
    }
}

/// Something that is so or is not, as the lines that test it and change it.
#[derive(Clone)]
pub(super) struct Fact {
    pub holds: String,
    pub gain: String,
    pub lose: String,
    /// Whether it is a scene's variable, which other scenes cannot see.
    pub is_local: bool,
}

impl Fact {
    fn of_variable(name: &str, is_local: bool) -> Fact {
        let gain = format!(r#"set "{name}""#);
        Fact { holds: name.to_owned(), lose: format!("{gain} #false"), gain, is_local }
    }

    fn of_item(name: &str) -> Fact {
        let gain = format!(r#"give "{name}""#);
        Fact { holds: format!("has({name})"), gain, lose: format!(r#"take "{name}""#), is_local: false }
    }
}

pub(super) struct SceneDraft {
    pub is_in_turns: bool,
    pub tiles: [[u8; MAP_SIDE]; MAP_SIDE],
    pub lines: Vec<String>,
    /// What happens each time that it is entered.
    pub opening_actions: Vec<String>,
}

pub(super) struct Draft {
    random: Random,
    name_count: usize,
    /// The lines outside any scene.
    pub top_lines: Vec<String>,
    pub scenes: Vec<SceneDraft>,
    /// The sites that have nothing on them.
    pub free_sites: Vec<Spot>,
    /// The corridors that have nothing in them.
    pub free_corridors: Vec<Corridor>,
    /// Having a small key. They are counted, and any of them opens any lock.
    pub key: Fact,
    /// The facts that hold corridors open, and that every scene can see.
    pub saved_facts: Vec<Fact>,
}

impl Draft {
    pub(super) fn new(seed: u64) -> Draft {
        let mut draft = Draft {
            random: Random::new(seed),
            name_count: 0,
            top_lines: Vec::new(),
            scenes: Vec::new(),
            free_sites: Vec::new(),
            free_corridors: Vec::new(),
            key: Fact::of_item("key"),
            saved_facts: Vec::new(),
        };
        let coins = draft.between(1, 2);
        draft.top_lines.push(format!(r#"item "coin" most=2 start={coins}"#));
        if draft.chance(50) {
            draft.top_lines.push(r#"item "key" most=2"#.to_owned());
        } else {
            draft.top_lines.push(r#"flag "keys" 0"#.to_owned());
            draft.key.holds = "keys > 0".to_owned();
            draft.key.gain = r#"set "keys" "min(keys + 1, 2)""#.to_owned();
            draft.key.lose = r#"set "keys" "max(keys - 1, 0)""#.to_owned();
        }
        draft
    }

    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.random.below(100) < percent
    }

    pub(super) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.random.below(most - least + 1)
    }

    pub(super) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())].clone()
    }

    /// A name that nothing else has.
    pub(super) fn name(&mut self, stem: &str) -> String {
        self.name_count += 1;
        format!("{stem}-{}", self.name_count)
    }

    pub(super) fn flag(&mut self) -> Fact {
        let name = self.name("flag");
        self.top_lines.push(format!(r#"flag "{name}""#));
        Fact::of_variable(&name, false)
    }

    pub(super) fn variable(&mut self, scene: usize) -> Fact {
        let name = self.name("var");
        self.scenes[scene].lines.push(format!(r#"var "{name}" #false"#));
        Fact::of_variable(&name, true)
    }

    /// A new flag or, less often, a new variable of a scene.
    pub(super) fn flag_or_variable(&mut self, scene: usize) -> Fact {
        if self.chance(65) { self.flag() } else { self.variable(scene) }
    }

    /// A new flag, item or variable, for a corridor of a scene to depend on.
    pub(super) fn fact(&mut self, scene: usize) -> Fact {
        let fact = if self.chance(25) {
            let name = self.name("tool");
            self.top_lines.push(format!(r#"item "{name}""#));
            Fact::of_item(&name)
        } else {
            self.flag_or_variable(scene)
        };
        if !fact.is_local {
            self.saved_facts.push(fact.clone());
        }
        fact
    }

    pub(super) fn is_in_turns(&self, spot: Spot) -> bool {
        self.scenes[spot.scene].is_in_turns
    }

    pub(super) fn set_tile(&mut self, spot: Spot, tile: u8) {
        self.scenes[spot.scene].tiles[spot.cell.y as usize][spot.cell.x as usize] = tile;
    }

    /// Marks a cell as an area, and returns the marker's name.
    pub(super) fn mark(&mut self, spot: Spot) -> String {
        let name = self.name("area");
        let IVec2 { x, y } = spot.cell;
        self.scenes[spot.scene].lines.push(format!(r#"marker "{name}" {x} {y} width=1 height=1"#));
        name
    }

    pub(super) fn place(&mut self, spot: Spot, lines: &str) {
        self.place_with(spot, "", lines);
    }

    /// Places a thing whose `place` line has more fields.
    pub(super) fn place_with(&mut self, spot: Spot, fields: &str, lines: &str) {
        let IVec2 { x, y } = spot.cell;
        self.scenes[spot.scene].lines.push(format!(r#"place "thing" {x} {y} {fields} {{ {lines}; }}"#));
    }

    /// Places a thing that acts each time that the hero steps into its cell.
    pub(super) fn place_tripwire(&mut self, spot: Spot, actions: &str) {
        let area = self.mark(spot);
        let armed = format!(r#"state "armed" {{ when "inside({area})" goto="sprung" {{ {actions}; }}; }}"#);
        self.place(spot, &format!(r#"{armed}; state "sprung" {{ when "not inside({area})" goto="armed"; }}"#));
    }

    /// Declares a dialogue, and returns the line that lets it be heard from the next cell but no further.
    pub(super) fn talk_line(&mut self, beats: &str) -> String {
        let name = self.name("talk");
        self.top_lines.push(format!(r#"dialogue "{name}" speaker="{name}" {{ {beats}; }}"#));
        format!(r#"talk "{name}" reach=0.8"#)
    }

    pub(super) fn place_talker(&mut self, spot: Spot, beats: &str) {
        let talk = self.talk_line(beats);
        self.place(spot, &talk);
    }

    /// Takes one of the free sites that suit, if any does.
    pub(super) fn take_site(&mut self, suits: impl Fn(Spot) -> bool) -> Option<Spot> {
        let suitable: Vec<Spot> = self.free_sites.iter().copied().filter(|&site| suits(site)).collect();
        if suitable.is_empty() {
            return None;
        }
        let site = self.pick(&suitable);
        self.free_sites.retain(|&other| other != site);
        Some(site)
    }

    /// Takes a site for whatever opens a corridor. It mostly comes before the corridor.
    pub(super) fn take_site_for(&mut self, corridor: Corridor, is_local: bool) -> Option<Spot> {
        let is_early = self.chance(EARLY_PERCENT);
        let end = corridor.to;
        self.take_site(|site| (site.scene == end.scene || !is_local) && (site.rank < end.rank || !is_early))
    }

    /// Takes one of the free corridors that suit, if any does.
    pub(super) fn take_corridor(&mut self, suits: impl Fn(Corridor) -> bool) -> Option<Corridor> {
        let places = 0..self.free_corridors.len();
        let suitable: Vec<usize> = places.filter(|&place| suits(self.free_corridors[place])).collect();
        if suitable.is_empty() {
            return None;
        }
        let place = self.pick(&suitable);
        Some(self.free_corridors.remove(place))
    }

    pub(super) fn into_files(self) -> Files {
        let mut lines = self.top_lines.join("\n") + "\n";
        let mut maps = Vec::new();
        for (number, scene) in self.scenes.iter().enumerate() {
            lines += &format!("scene \"scene-{number}\" {{\n    {}\n", scene.lines.join("\n    "));
            if !scene.opening_actions.is_empty() {
                lines += &format!("    enter {{ {}; }}\n", scene.opening_actions.join("; "));
            }
            lines += "}\n";
            let rows = scene.tiles.map(|row| row.map(|tile| tile.to_string()).join(" "));
            maps.push(rows.join("\n") + "\n");
        }
        Files { lines, maps }
    }
}
