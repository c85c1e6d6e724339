//! The Behaviour tab: charts, abilities, dialogue and all else that a quest declares.
//!
//! `library` lists the declarations, and one of them is open. If that has a `chart`, it is shown by `diagram` and
//! `state_tree`; an ability or a dialogue is played by `preview`. `details` has the form of the selected line. The panels return what
//! the maker asks for, and this file has it done, by `edits` where a chart changes.

mod bookmark;
mod chart;
mod details;
mod diagram;
mod dialogue_excerpt;
mod edits;
mod game_link;
mod highlights;
mod library;
mod preview;
mod state_tree;
mod toolbar;

use crate::form::Form;
use crate::play::Play;
use crate::pose_player::PosePlayer;
use crate::setup::Setup;
use crate::state::{Destination, EditorState};
use crate::{theme, widgets};
use bookmark::Bookmark;
use chart::{Chart, has_chart, is_transition};
use details::{Details, DetailsAction};
use diagram::Diagram;
use dialogue_excerpt::Excerpt;
use edits::ChartAction;
use eframe::egui::{CentralPanel, Context, Frame, Panel, Ui, vec2};
use highlights::Highlights;
use library::{Library, LibraryAction};
use preview::{Preview, Subject};
use state_tree::StateTree;
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_game::{Pane, Session};
use wickmoor_quest::vocabulary::WordId;

const WIDE_FORM_WIDTH: f32 = 680.0;

/// The Behaviour tab.
pub(crate) struct BehaviourEditor {
    /// The declaration that is open.
    declaration: Option<Bookmark>,
    /// The state or transition of it whose form is shown.
    selected: Option<Bookmark>,
    library: Library,
    diagram: Diagram,
    form: Form,
    preview: Preview,
    poses: Option<PosePlayer>,
}

/// The lines that the bookmarks lead to in this frame.
struct OpenLines<'a> {
    declaration: Option<&'a Item>,
    chart: Option<Chart<'a>>,
    /// The selected line, or else the declaration.
    selected: Option<&'a Item>,
}

impl<'a> OpenLines<'a> {
    /// Whether there is neither a diagram nor a preview, so that the form has the middle of the window.
    fn is_form_wide(&self) -> bool {
        self.chart.is_none() && self.declaration.is_none_or(|line| line.name != "ability")
    }

    fn highlights(&self, editor: &'a EditorState, play: Option<&'a Play>) -> Highlights<'a> {
        let title = self.declaration.map(Item::title);
        let own = editor.breakpoints.iter().filter(|breakpoint| Some(breakpoint.actor_kind.as_str()) == title);
        let breakpoints = own.map(|breakpoint| breakpoint.state.as_str()).collect();
        Highlights { selected: self.selected, play, problems: &editor.problems, breakpoints }
    }
}

/// What the panels have asked for in this frame.
#[derive(Default)]
struct Requests {
    chart: Option<ChartAction>,
    library: Option<LibraryAction>,
    details: Option<DetailsAction>,
}

fn count_states(actor: &Item) -> usize {
    actor.descendants().iter().filter(|line| line.name == "state").count()
}

impl BehaviourEditor {
    /// Opens on the actor with the most states, which is likely to be the boss.
    pub(crate) fn new(context: &Context, setup: &Setup, outlines: &Outlines) -> BehaviourEditor {
        BehaviourEditor {
            declaration: outlines.declarations("actor").max_by_key(|actor| count_states(actor)).map(Bookmark::new),
            selected: None,
            library: Library::default(),
            diagram: Diagram::default(),
            form: Form::default(),
            preview: Preview::new(context, setup),
            poses: None,
        }
    }

    /// Returns once the preview has nothing left to work out.
    pub(crate) fn wait(&mut self) {
        self.preview.wait();
    }

    /// Opens the declaration that holds a line, selects the state or transition round it, and scrolls to it.
    pub(crate) fn reveal(&mut self, outlines: &Outlines, address: &Address) {
        let enclosing = enclosing_lines(outlines, address);
        let Some(outermost) = enclosing.len().checked_sub(1) else { return };
        let depth = enclosing.iter().position(|line| has_chart(line)).unwrap_or(outermost);
        let declaration = enclosing[depth];
        if self.declaration.as_ref().is_none_or(|open| open.address != declaration.address) {
            self.diagram = Diagram::default();
        }
        self.declaration = Some(Bookmark::new(declaration));
        let selected = enclosing[..depth].iter().copied().find(|line| line.name == "state" || is_transition(line));
        self.selected = selected.map(Bookmark::new);
        self.form.reveal(address);
    }

    /// Opens a declaration that has just been added, with its name selected.
    pub(crate) fn reveal_new(&mut self, outlines: &Outlines, address: Address) {
        self.reveal(outlines, &address);
        self.form.focus_first_field_of(address);
    }

    /// The game in the preview of an ability or a dialogue.
    pub(crate) fn previewed_session(&self) -> Option<&Session> {
        self.preview.session()
    }

    /// Where the selected line is in the Text tab.
    pub(crate) fn selection_as_text(&self, outlines: &Outlines) -> Option<Destination> {
        let bookmark = self.selected.as_ref().or(self.declaration.as_ref())?;
        outlines.at(&bookmark.address).map(Destination::text_of_line)
    }

    /// The name of a scene in which the open declaration can be seen at work.
    pub(crate) fn scene_to_play(&self, editor: &EditorState) -> Option<String> {
        game_link::scene_showing(editor.tables()?, self.declaration.as_ref()?, &editor.scene)
    }

    /// Shows the tab.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, mut play: Option<&mut Play>, pane: &mut Pane) {
        let outlines = editor.project.outlines();
        if let Some(play) = &mut play {
            self.keep_in_step_with(play, &outlines);
        }
        let open = self.follow_bookmarks(&outlines);
        let mut requests = Requests::default();
        Panel::left("library").default_size(200.0).show(ui, |ui| {
            self.show_lists(ui, editor, &open, play.as_deref(), &mut requests);
        });
        if !open.is_form_wide()
            && let Some(line) = open.selected
        {
            let details = Details { line, chart: open.chart.as_ref(), play: play.as_deref() };
            let max_width = (ui.available_width() * 0.4).max(260.0);
            let panel = Panel::right("form").default_size(330.0).max_size(max_width).min_size(260.0);
            requests.details = panel.show(ui, |ui| details.show(ui, editor, &mut self.form)).inner;
        }
        if let Some(play) = &mut play {
            show_game(ui, editor, play, pane);
        }
        if let Some(chart) = &open.chart {
            let action = self.show_chart(ui, chart, &open.highlights(editor, play.as_deref()));
            requests.chart = action.or(requests.chart);
        } else if open.is_form_wide() {
            if let Some(line) = open.declaration.filter(|_| play.is_none()) {
                self.show_side_preview(ui, editor, line, pane);
            }
            requests.details = self.show_wide_form(ui, editor, open.declaration);
        } else if let Some(ability) = open.declaration {
            let name = outlines.full_name(ability);
            CentralPanel::default().frame(Frame::NONE.fill(theme::DEEP)).show(ui, |ui| match play {
                Some(_) => widgets::note(ui, "The preview shows while the game is stopped."),
                None => self.preview.show(ui, editor, Subject::Ability(name.clone()), &name, pane),
            });
        }
        if requests.chart.is_some() || requests.library.is_some() || requests.details.is_some() {
            self.carry_out(editor, &outlines, &open, requests);
            ui.ctx().request_repaint();
        }
    }

    /// Opens the chart of an actor that has been clicked in the game. Otherwise the game follows the open chart.
    fn keep_in_step_with(&mut self, play: &mut Play, outlines: &Outlines) {
        if let Some(clicked) = play.take_clicked_actor()
            && let Some(line) = game_link::line_of_actor(outlines, clicked.kind, clicked.actor.position())
        {
            self.reveal(outlines, &line.address);
        }
        if let Some(declaration) = &self.declaration
            && matches!(declaration.word.as_str(), "actor" | "scene" | "place" | "prop")
        {
            play.watch_kind(&game_link::name_in_tables(outlines.libraries(), declaration));
        }
    }

    fn follow_bookmarks<'a>(&mut self, outlines: &'a Outlines) -> OpenLines<'a> {
        let declarations = outlines.files().flat_map(|file| &file.children);
        let declaration = self.declaration.as_mut().and_then(|bookmark| bookmark.follow(outlines, declarations));
        let chart = declaration.filter(|line| has_chart(line)).map(|line| Chart::new(outlines, line));
        let states: Vec<&Item> = match &chart {
            Some(chart) => chart.states.iter().map(|state| state.line).collect(),
            None => Vec::new(),
        };
        let selected = self.selected.as_mut().and_then(|bookmark| bookmark.follow(outlines, states));
        OpenLines { declaration, chart, selected: selected.or(declaration) }
    }

    fn show_lists(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorState,
        open: &OpenLines,
        play: Option<&Play>,
        requests: &mut Requests,
    ) {
        if let Some(chart) = &open.chart {
            // It goes below the library, which then stays put whether or not there is a chart.
            let panel = Panel::bottom("outline").resizable(false).exact_size(ui.available_height() * 0.42);
            let tree = StateTree { chart, diagram: &self.diagram, highlights: &open.highlights(editor, play) };
            requests.chart = panel.frame(Frame::NONE).show(ui, |ui| tree.show(ui)).inner;
        }
        requests.library = self.library.show(ui, editor, self.declaration.as_ref().map(|open| &open.address));
    }

    /// Shows a dialogue being played, or a sprite's poses, beside its form.
    fn show_side_preview(&mut self, ui: &mut Ui, editor: &EditorState, line: &Item, pane: &mut Pane) {
        if line.is(WordId::TopDialogue) {
            let panel = Panel::right("dialogue preview").resizable(false).exact_size(ui.available_width() * 0.46);
            panel.show(ui, |ui| {
                widgets::heading(ui, "Preview");
                widgets::note(ui, "It plays from the line that you are working on, as in a new game. Click in it to go on, or to answer.");
                let subject = Subject::Dialogue(Excerpt::of(&editor.project, line, self.form.line_in_hand()));
                let size = vec2(ui.available_width(), ui.available_height().min(ui.available_width() * 0.5625));
                ui.allocate_ui(size, |ui| self.preview.show(ui, editor, subject, line.title(), pane));
            });
        } else if line.is(WordId::TopSprite)
            && let Some(quest) = &editor.quest
            && let Some(sprite) = quest.tables().sprite_named(&editor.project.current_outlines().full_name(line))
        {
            let old = self.poses.take().filter(|poses| poses.is_of(quest, sprite));
            self.poses = old
                .or_else(|| quest.tables()[sprite].sheet.as_ref().and_then(|_| PosePlayer::new(quest.clone(), sprite)));
            if let Some(poses) = &mut self.poses {
                Panel::right("poses").resizable(false).exact_size(320.0).show(ui, |ui| poses.show(ui));
            }
        }
    }

    fn show_chart(&mut self, ui: &mut Ui, chart: &Chart, highlights: &Highlights) -> Option<ChartAction> {
        let selected = highlights.selected?;
        let is_playing = highlights.play.is_some();
        let toolbar = Panel::top("chart tools").show(ui, |ui| toolbar::show(ui, chart, selected, is_playing));
        let frame = Frame::NONE.fill(theme::DEEP);
        let diagram = CentralPanel::default().frame(frame).show(ui, |ui| self.diagram.show(ui, chart, highlights));
        diagram.inner.or(toolbar.inner)
    }

    fn show_wide_form(&mut self, ui: &mut Ui, editor: &mut EditorState, line: Option<&Item>) -> Option<DetailsAction> {
        let panel = CentralPanel::default().show(ui, |ui| {
            let Some(line) = line else {
                widgets::note(ui, "Choose something on the left.");
                return None;
            };
            ui.set_max_width(WIDE_FORM_WIDTH.min(ui.available_width()));
            Details { line, chart: None, play: None }.show(ui, editor, &mut self.form)
        });
        panel.inner
    }

    /// `outlines` and `open` are as they were at the start of the frame.
    fn carry_out(&mut self, editor: &mut EditorState, outlines: &Outlines, open: &OpenLines, requests: Requests) {
        // A form may have changed the text since, and an edit by the old addresses could then hit the wrong line.
        let is_text_unchanged = outlines.is_same_as(&editor.project.outlines());
        if let Some(action) = requests.chart
            && let Some(chart) = &open.chart
            && (is_text_unchanged || matches!(action, ChartAction::Select(_)))
        {
            self.apply(editor, chart, action);
        }
        match requests.details {
            Some(DetailsAction::Delete) => self.delete_selected(editor, open),
            Some(DetailsAction::Open(address)) => self.reveal(&editor.project.outlines(), &address),
            None => {}
        }
        match requests.library {
            Some(LibraryAction::Open(address)) => self.reveal(&editor.project.outlines(), &address),
            Some(LibraryAction::Declare(section)) => {
                if let Some(added) = section.declare(editor, self.declaration.as_ref().map(|open| &open.address)) {
                    self.reveal_new(&editor.project.outlines(), added);
                }
            }
            None => {}
        }
    }

    fn delete_selected(&mut self, editor: &mut EditorState, open: &OpenLines) {
        let Some(line) = open.selected else { return };
        if let Some(chart) = &open.chart
            && let Some(state) = chart.inner_state_at(&line.address)
        {
            self.apply(editor, chart, ChartAction::DeleteState(state));
            return;
        }
        let label = format!("deleting `{}`", details::display_name(line));
        editor.change(&label, |project| project.remove_line(&line.address));
        self.selected = None;
        if self.declaration.as_ref().is_some_and(|open| open.address == line.address) {
            self.declaration = None;
        }
    }

    fn apply(&mut self, editor: &mut EditorState, chart: &Chart, action: ChartAction) {
        let to_select = match action {
            ChartAction::Select(address) => Some(address),
            ChartAction::ToggleFold(state) => {
                self.diagram.toggle_fold(chart.name(state));
                None
            }
            ChartAction::AddState { parent, after } => {
                self.diagram.unfold(chart.name(parent));
                let added = edits::add_state(editor, chart, parent, after);
                if let Some(address) = &added {
                    self.form.focus_first_field_of(address.clone());
                }
                added
            }
            ChartAction::DeleteState(state) => {
                edits::delete_state(editor, chart, state);
                self.selected = None;
                None
            }
            ChartAction::MoveState { state, parent, before } => edits::move_state(editor, chart, state, parent, before),
            ChartAction::AddTransition { from, to } => edits::add_transition(editor, chart, from, to),
            ChartAction::GiveAbility { state, ability } => edits::give_ability(editor, chart, state, &ability),
        };
        if let Some(address) = to_select {
            self.selected = editor.project.outlines().at(&address).map(Bookmark::new);
        }
    }
}

/// The line at an address, then each line round it, out to its declaration.
fn enclosing_lines<'a>(outlines: &'a Outlines, address: &Address) -> Vec<&'a Item> {
    let mut lines = Vec::new();
    let mut address = address.clone();
    while let Some(parent) = address.parent() {
        if let Some(line) = outlines.at(&address) {
            lines.push(line);
        }
        address = parent;
    }
    lines
}

/// Shows the running game above the diagram, with the watched actor's figures beside it.
fn show_game(ui: &mut Ui, editor: &mut EditorState, play: &mut Play, pane: &mut Pane) {
    let frame = Frame::NONE.fill(theme::DEEP).inner_margin(6);
    let panel = Panel::top("game").resizable(true).default_size(ui.available_height() * 0.47).min_size(160.0);
    panel.frame(frame).show(ui, |ui| {
        let figures = Panel::right("live").default_size(240.0).max_size(ui.available_width() * 0.33);
        figures.show(ui, |ui| play.show_watched_actor(ui));
        play.show(ui, editor, pane);
        ui.take_available_height();
    });
}
