//! The order of a compilation: match the lines, apply `extends`, declare every name, fill the tables, and audit them.

use super::compiler::Compiler;
use super::linking::Linker;
use super::mention::Mention;
use super::names::Names;
use super::reach::Reachable;
use crate::diagnostic::{Code, Report};
use crate::extends::{self, Declaration};
use crate::faults::{Fault, Faults};
use crate::libraries::Libraries;
use crate::line::{Line, TypedLine};
use crate::matcher::{Matcher, drop_repeats};
use crate::paths::{FONT_EXTENSIONS, is_language_code};
use crate::source::Source;
use crate::span::Span;
use crate::tables::{Rename, Tables};
use crate::vocabulary::{self, Group, NameKind};
use crate::words::top;

/// The outcome of compiling a quest.
pub(crate) struct Compiled {
    pub tables: Tables,
    pub report: Report,
    /// Whether any errors are only those of unfinished maps.
    pub can_run: bool,
}

/// What the compiler takes a quest's text to mean, for tools.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// Every place where a name is declared or used. A line that is inherited has a mention for each heir.
    pub mentions: Vec<Mention>,
}

/// Checks and compiles a quest.
pub(crate) fn compile(source: &Source) -> Compiled {
    // Nothing else reads this text at run time, and it must not be left out of the program.
    std::hint::black_box(vocabulary::TEXT);
    let Output { tables, faults, .. } = run(source, None);
    let can_run = faults.can_run();
    let mut report = faults.into_report(source);
    report.warnings.splice(0..0, source.stray_bytes().warnings);
    Compiled { tables, report, can_run }
}

/// Resolves a quest's names, those in template scenes included. It works on a quest that has errors too.
pub fn inspect(source: &Source) -> Inspection {
    Inspection { mentions: run(source, Some(Vec::new())).mentions.expect("mentions were asked for") }
}

struct Output {
    tables: Tables,
    faults: Faults,
    mentions: Option<Vec<Mention>>,
}

/// The lines at the top of a quest's files, sorted by word.
#[derive(Default)]
struct TopLines<'a> {
    quest: Option<top::Quest<'a>>,
    uses: Vec<top::Use<'a>>,
    style: Option<top::Style<'a>>,
    flags: Vec<top::Flag<'a>>,
    texts: Vec<top::Text<'a>>,
    renames: Vec<top::Renamed<'a>>,
    numbers: Vec<top::Number<'a>>,
    actors: Vec<&'a Line>,
    abilities: Vec<&'a Line>,
    items: Vec<&'a Line>,
    scenes: Vec<&'a Line>,
    dialogues: Vec<top::Dialogue<'a>>,
    slots: Vec<top::Slot<'a>>,
    pages: Vec<top::Page<'a>>,
    tasks: Vec<top::Task<'a>>,
    credits: Vec<top::Credits<'a>>,
    tests: Vec<top::Test<'a>>,
    tilesets: Vec<top::Tileset<'a>>,
    sprites: Vec<&'a Line>,
    sounds: Vec<top::Sound<'a>>,
    music: Vec<top::Music<'a>>,
}

impl<'a> TopLines<'a> {
    fn sort(lines: &'a [Line]) -> TopLines<'a> {
        let mut sorted = TopLines::default();
        for line in lines.iter().filter_map(top::Any::of) {
            match line {
                top::Any::Quest(quest) => sorted.quest = Some(quest),
                top::Any::Use(line) => sorted.uses.push(line),
                top::Any::Style(style) => sorted.style = Some(style),
                top::Any::Flag(flag) => sorted.flags.push(flag),
                top::Any::Text(text) => sorted.texts.push(text),
                top::Any::Renamed(renamed) => sorted.renames.push(renamed),
                top::Any::Number(number) => sorted.numbers.push(number),
                top::Any::Actor(actor) => sorted.actors.push(*actor),
                top::Any::Ability(ability) => sorted.abilities.push(*ability),
                top::Any::Item(item) => sorted.items.push(*item),
                top::Any::Scene(scene) => sorted.scenes.push(*scene),
                top::Any::Dialogue(dialogue) => sorted.dialogues.push(dialogue),
                top::Any::Slot(slot) => sorted.slots.push(slot),
                top::Any::Page(page) => sorted.pages.push(page),
                top::Any::Task(task) => sorted.tasks.push(task),
                top::Any::Credits(credits) => sorted.credits.push(credits),
                top::Any::Test(test) => sorted.tests.push(test),
                top::Any::Tileset(tileset) => sorted.tilesets.push(tileset),
                top::Any::Sprite(sprite) => sorted.sprites.push(*sprite),
                top::Any::Sound(sound) => sorted.sounds.push(sound),
                top::Any::Music(music) => sorted.music.push(music),
            }
        }
        sorted
    }
}

/// With `mentions`, template scenes are compiled too, and the tables are of no use.
fn run(source: &Source, mentions: Option<Vec<Mention>>) -> Output {
    let mut faults = Faults::default();
    let libraries = Libraries::of(source);
    let lines = read_lines(source, &libraries, &mut faults);
    let top = TopLines::sort(&lines);
    let actors = extends::resolve(&top.actors, &mut faults);
    let abilities = extends::resolve(&top.abilities, &mut faults);
    let items = extends::resolve(&top.items, &mut faults);
    let sprites = extends::resolve(&top.sprites, &mut faults);
    let mut scenes = extends::resolve(&top.scenes, &mut faults);

    let mut compiler = Compiler { mentions, ..Compiler::new(source, &actors, faults) };
    compiler.names = Names::new(source, libraries);
    compiler.note_library_declarations(&lines);
    if let Some(style) = top.style {
        compiler.style_settings(style);
    }
    for line in &lines {
        compiler.declare(line);
    }
    compiler.declare_sprites(&sprites, &top.sprites);
    compiler.plan_scenes(&mut scenes);
    compiler.declare_text_variables(&top.texts);
    compiler.declare_globals(&top.flags, &scenes);
    compiler.declare_markers(&scenes);
    compiler.declare_things(&scenes);
    compiler.note_unfilled_actors();
    compiler.named_numbers(&top.numbers);
    compiler.check_uses(&top.uses);

    compiler.fill_tables(&top, &items, &abilities, &scenes);
    compiler.find_unused();
    compiler.tests(&top.tests);
    compiler.sprites(&sprites, &top.sprites);
    compiler.warn_of_doubtful_stand_ins(&top.uses);
    compiler.join_levels();
    compiler.apply_map_actions(&scenes);
    compiler.check_surfaces_in_turns(&scenes);
    compiler.check_object_classes();
    compiler.check_solid_names(&scenes);
    compiler.check_map_properties(&scenes);
    compiler.check_deliveries();
    compiler.check_events();
    compiler.check_item_uses();
    if !compiler.faults.has_errors() {
        compiler.audit(&abilities, &scenes);
    }
    // This comes after the audit, to which a margin is no wall.
    compiler.shut_unpainted_margins();
    compiler.drop_library_warnings();
    compiler.finish()
}

/// The lines at the top of every file, without any that repeats a declaration.
fn read_lines(source: &Source, libraries: &Libraries, faults: &mut Faults) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, file) in source.all_files().iter().enumerate() {
        let Some(document) = &file.document else { continue };
        if let Some(error) = file.size_error {
            faults.error(Span::new(index, &(0..0)), Code::TOO_LARGE, error);
        }
        for error in &document.errors {
            let mut fault = Fault::new(Span::new(index, &error.span), Code::new(error.code()), error);
            if let Some(fix) = &error.fix {
                fault = fault.replacing(Span::new(index, &fix.span), fix.replacement.as_str());
            }
            faults.add_error(fault);
        }
        let mut own_lines = Matcher { file: index, faults }.lines(&document.nodes, &[Group::Top]);
        Linker { source, libraries, path: &file.path }.link(&mut own_lines);
        lines.extend(own_lines);
    }
    drop_repeats(&mut lines, faults);
    lines
}

impl Compiler<'_> {
    fn fill_tables(
        &mut self,
        top: &TopLines,
        items: &[Declaration],
        abilities: &[Declaration],
        scenes: &[Declaration],
    ) {
        self.tables.sounds = top.sounds.iter().map(|&line| self.sound(line)).collect();
        self.tables.music = top.music.iter().map(|&line| self.music(line)).collect();
        self.tables.tilesets = top.tilesets.iter().map(|&line| self.tileset(line)).collect();
        // Scripts and branching actions get the ids after these, as they are met.
        self.tables.dialogues.resize_with(top.dialogues.len(), Default::default);
        self.items(items);
        for (index, &line) in top.dialogues.iter().enumerate() {
            self.scope.thing = Some(Reachable::Dialogue(index.into()));
            self.tables.dialogues[index] = self.dialogue(line);
        }
        for (index, declaration) in abilities.iter().enumerate() {
            self.scope.thing = Some(Reachable::Ability(index.into()));
            let ability = self.ability(top::Ability::wrap(&declaration.line), &declaration.lineage);
            self.tables.abilities.push(ability);
        }
        self.check_hooks(abilities);
        self.check_unfilled_lines();
        for (index, declaration) in self.actors.iter().enumerate() {
            self.scope.thing = Some(Reachable::Kind(index.into()));
            let kind = self.declared_actor(declaration);
            self.tables.kinds.push(kind);
        }
        for (index, declaration) in scenes.iter().enumerate() {
            self.scope.thing = Some(Reachable::Scene(index.into()));
            let scene = self.scene(top::Scene::wrap(&declaration.line));
            self.tables.scenes.push(scene);
        }
        self.scope.thing = None;
        for &line in &top.slots {
            self.slot(line);
        }
        for &line in &top.pages {
            self.page(line);
        }
        self.tables.journal = self.journal(&top.tasks);
        self.tables.credits = top.credits.iter().flat_map(|&line| self.credits(line)).collect();
        self.add_namesakes();
        self.gather_families();
        self.tables.renames = top.renames.iter().map(|&line| rename(line)).collect();
        self.tables.events = self.names.in_order(NameKind::Event);
        self.tables.sides = self.names.in_order(NameKind::Side);
        self.tables.markers = self.names.in_order(NameKind::Marker);
        if let Some(style) = top.style {
            self.style_pictures(style);
        }
        match top.quest {
            Some(line) => self.quest(line),
            None => self.report_missing_quest(),
        }
    }

    fn quest(&mut self, line: top::Quest) {
        self.tables.title = self.text(line.title());
        self.tables.saves = line.saves().text().unwrap_or(line.title().text_or_empty()).to_owned();
        self.tables.start = self.id(line.start());
        self.tables.backdrop = self.optional_id(line.backdrop()).unwrap_or(self.tables.start);
        self.tables.logo = self.optional_id(line.logo());
        self.tables.icon = self.optional_id(line.icon());
        self.tables.lone_floor = self.optional_id(line.lone_floor());
        self.tables.font = self.asset(line.font(), &FONT_EXTENSIONS);
        self.tables.language = line.language().text_or_empty().to_owned();
        if !is_language_code(&self.tables.language) {
            let message = "this is not a language's code, such as `fr` or `pt_BR`";
            self.faults.error(line.language().span(), Code::WRONG_VALUE, message);
        }
    }

    fn report_missing_quest(&mut self) {
        // A line that could not be read may well be it.
        if !self.source.all_files().iter().any(|file| file.has_syntax_errors()) {
            let message = "nothing says where to begin; add `quest \"Title\" start=\"a-scene\"`";
            self.faults.error(Span::NOWHERE, Code::MISSING_LINE, message);
        }
    }

    fn finish(mut self) -> Output {
        self.tables.libraries = self.names.libraries;
        let tables = Tables { texts: self.texts.finish(), poses: self.poses.into_values().collect(), ..self.tables };
        Output { tables, faults: self.faults, mentions: self.mentions }
    }
}

fn rename(line: top::Renamed) -> Rename {
    Rename { kind: line.kind(), old: line.old().text_or_empty().to_owned(), new: line.new().text_or_empty().to_owned() }
}
