//! The behaviour editor: charts, abilities, dialogue and all else that a quest declares.

mod chart;
mod diagram;
mod edits;
mod layout;
mod library;
mod picture;
mod preview;
mod side;

use crate::checker::Problem;
use crate::desk::{Desk, Go};
use crate::form::Form;
use crate::play::Play;
use crate::project::Outlines;
use crate::theme::*;
use chart::{Chart, has_chart, is_transition};
use diagram::Diagram;
use edits::Edit;
use eframe::egui::{self, Button, Color32, Context, Key, Modifiers, Panel, ScrollArea, Ui};
use preview::Preview;
use wickmoor_game::Pane;
use wickmoor_quest::outline::{Address, Item};
use wickmoor_quest::tables::KindId;

/// A line that is kept hold of while others come and go round it.
#[derive(Clone)]
struct Mark {
    address: Address,
    word: String,
    title: String,
}

impl Mark {
    fn of(item: &Item) -> Mark {
        Mark { address: item.address.clone(), word: item.name.clone(), title: item.title().to_owned() }
    }

    /// Where it was, if it is still there; or else its namesake among `lines`; or else whatever it has become.
    fn find<'a>(&mut self, outlines: &'a Outlines, lines: impl IntoIterator<Item = &'a Item>) -> Option<&'a Item> {
        let (there, is_it) =
            (outlines.at(&self.address), |it: &&Item| it.name == self.word && it.title() == self.title);
        let has_become =
            |it: &&Item| it.name == self.word || is_transition(it) && chart::TRANSITIONS.contains(&&self.word[..]);
        let found = there.filter(is_it).or_else(|| lines.into_iter().find(is_it)).or(there.filter(has_become))?;
        *self = Mark::of(found);
        Some(found)
    }
}

enum Dragged {
    Ability(String),
    State(usize),
}

/// What the outline and the diagram show beyond the chart itself.
struct Focus<'a> {
    chosen: &'a Address,
    play: Option<&'a Play>,
    problems: &'a [Problem],
    breaks: &'a [&'a str],
}

impl Focus<'_> {
    fn is_faulty(&self, item: &Item) -> bool {
        self.problems.iter().any(|it| it.is_error && it.address.as_ref().is_some_and(|at| item.address.holds(at)))
    }

    fn colour(&self, item: &Item, plain: Color32) -> Color32 {
        match () {
            _ if *self.chosen == item.address => GOLD,
            _ if self.is_faulty(item) => DANGER,
            _ => plain,
        }
    }
}

pub(crate) struct BehaviourEditor {
    /// The declaration that is open, and the state or transition of it whose form is shown.
    subject: Option<Mark>,
    chosen: Option<Mark>,
    diagram: Diagram,
    form: Form,
    preview: Preview,
    search: String,
}

impl BehaviourEditor {
    /// It opens on the actor with the most states, which is likely the boss.
    pub(crate) fn new(ctx: &Context, desk: &Desk) -> BehaviourEditor {
        let outlines = desk.project.outlines();
        let subject = outlines
            .all("actor")
            .max_by_key(|actor| actor.descendants().iter().filter(|it| it.name == "state").count())
            .map(Mark::of);
        BehaviourEditor {
            subject,
            chosen: None,
            diagram: Diagram::default(),
            form: Form::default(),
            preview: Preview::new(ctx),
            search: String::new(),
        }
    }

    pub(crate) fn wait(&mut self) {
        self.preview.wait();
    }

    fn choose(&mut self, desk: &Desk, line: &Address) {
        self.chosen = desk.project.outlines().at(line).map(Mark::of);
    }

    pub(crate) fn reveal(&mut self, desk: &Desk, line: &Address) {
        let outlines = desk.project.outlines();
        let lineage = std::iter::successors(Some(line.clone()), |line| line.parent().map(|(parent, _)| parent));
        let lineage: Vec<&Item> =
            lineage.filter(|line| !line.path.is_empty()).filter_map(|line| outlines.at(&line)).collect();
        let Some(subject) = lineage.iter().find(|it| has_chart(it)).or(lineage.last()) else { return };
        if self.subject.replace(Mark::of(subject)).is_none_or(|was| was.address != subject.address) {
            self.diagram = Diagram::default();
        }
        let within = lineage.iter().take_while(|it| it.address != subject.address);
        self.chosen = within.into_iter().find(|it| it.name == "state" || is_transition(it)).map(|it| Mark::of(it));
        self.form.reveal(line);
    }

    pub(crate) fn as_text(&self, desk: &Desk) -> Option<Go> {
        desk.project.outlines().at(&self.chosen.as_ref().or(self.subject.as_ref())?.address).map(Go::text_of)
    }

    /// A scene that the open actor is in, unless it is in the one on the map.
    pub(crate) fn scene_for(&self, desk: &Desk) -> Option<String> {
        let (subject, q) = (self.subject.as_ref()?, desk.quest.as_ref()?.tables());
        if subject.word == "scene" {
            return q.scene_named(&subject.title).map(|_| subject.title.clone());
        }
        let casts = |kind: KindId| {
            q[kind].states.iter().filter_map(|state| state.ability).any(|it| q[it].name == subject.title)
        };
        let is_it = |kind: KindId| {
            if subject.word == "ability" {
                casts(kind)
            } else {
                q[kind].lineage.iter().any(|&it| q[it].name == subject.title)
            }
        };
        let scenes = q
            .scene_named(&desk.scene)
            .map(|scene| &q[scene])
            .into_iter()
            .chain(q.scenes.iter().filter(|scene| !scene.template));
        let has_it = |scene: &&wickmoor_quest::tables::Scene| {
            let on_tiles = q[scene.tileset].tiles.values().filter_map(|tile| tile.spawn);
            let placed = scene.placed.iter().map(|it| it.it.0).chain(scene.spread.iter().map(|it| it.kind));
            placed.chain(on_tiles).chain([scene.hero]).any(is_it)
        };
        scenes.into_iter().find(has_it).map(|scene| scene.name.clone())
    }

    /// Opens the chart of an actor that has been clicked in the game; otherwise the game follows the chart.
    fn keep_with(&mut self, desk: &Desk, play: &mut Play, outlines: &Outlines) {
        if std::mem::take(&mut play.picked)
            && let Some((actor, kind)) = play.watched()
        {
            let lines = || {
                outlines
                    .all("scene")
                    .flat_map(|scene| &scene.inside)
                    .filter(|it| has_chart(it) && it.title() == kind.name)
            };
            let gap = |it: &&Item| {
                (glam::vec2(it.number("x").unwrap_or(0.0), it.number("y").unwrap_or(0.0)).distance(actor.at) * 10.0)
                    as u32
            };
            let own = lines()
                .filter(|it| kind.scene.is_some() && (it.name == "prop" || !it.inside.is_empty()))
                .min_by_key(gap);
            own.or(outlines.named("actor", &kind.name)).into_iter().for_each(|item| self.reveal(desk, &item.address));
        }
        if let Some(subject) =
            self.subject.as_ref().filter(|it| matches!(&it.word[..], "actor" | "scene" | "place" | "prop"))
        {
            play.follow(&subject.title);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, mut play: Option<&mut Play>, pane: &mut Pane) {
        let outlines = desk.project.outlines();
        play.iter_mut().for_each(|play| self.keep_with(desk, play, &outlines));
        let subject =
            self.subject.as_mut().and_then(|mark| mark.find(&outlines, outlines.files().flat_map(|file| &file.inside)));
        let chart = subject.filter(|it| has_chart(it)).map(|it| Chart::of(&outlines, it));
        let states = chart.iter().flat_map(|chart| &chart.states).map(|state| state.item);
        let chosen = self.chosen.as_mut().and_then(|mark| mark.find(&outlines, states)).or(subject);
        let (problems, breaks, nowhere) = (desk.problems.clone(), desk.breaks.clone(), Address::default());
        let breaks: Vec<&str> = breaks
            .iter()
            .filter(|(kind, _)| subject.is_some_and(|it| it.title() == kind))
            .map(|(_, state)| &state[..])
            .collect();
        let focus = Focus {
            chosen: chosen.map_or(&nowhere, |it| &it.address),
            play: None,
            problems: &problems,
            breaks: &breaks,
        };
        let mut edit = None;

        let deep = egui::Frame::NONE.fill(DEEP);
        let is_wide = chart.is_none() && subject.is_none_or(|it| it.name != "ability");
        Panel::left("library").default_size(200.0).show(ui, |ui| {
            if let Some(chart) = &chart {
                // Below the list, which then stays put whether or not there is an outline.
                let panel = Panel::bottom("outline").resizable(false).exact_size(ui.available_height() * 0.42);
                panel.frame(egui::Frame::NONE).show(ui, |ui| {
                    heading(ui, "Outline", |_| ());
                    let (area, focus) =
                        (ScrollArea::vertical().auto_shrink(false), Focus { play: play.as_deref(), ..focus });
                    edit = area.show(ui, |ui| self.outline(ui, chart, &focus)).inner;
                });
            }
            self.library(ui, desk);
        });
        if let Some(chosen) = chosen.filter(|_| !is_wide) {
            Panel::right("form")
                .default_size(330.0)
                .max_size((ui.available_width() * 0.4).max(260.0))
                .min_size(260.0)
                .show(ui, |ui| self.side(ui, desk, chosen, chart.as_ref(), play.as_deref()));
        }
        if let Some(play) = &mut play {
            Panel::top("game")
                .resizable(true)
                .default_size(ui.available_height() * 0.47)
                .min_size(160.0)
                .frame(deep.inner_margin(6))
                .show(ui, |ui| {
                    Panel::right("live")
                        .default_size(240.0)
                        .max_size(ui.available_width() * 0.33)
                        .show(ui, |ui| play.insight(ui));
                    play.show(ui, desk, pane);
                    ui.take_available_height();
                });
        }
        if let Some((chart, chosen)) = chart.as_ref().zip(chosen) {
            edit = Panel::top("chart tools")
                .show(ui, |ui| self.toolbar(ui, chart, chosen, play.is_some()))
                .inner
                .or(edit.take());
        }
        egui::CentralPanel::default().frame(if is_wide { egui::Frame::central_panel(ui.style()) } else { deep }).show(
            ui,
            |ui| match (&chart, subject) {
                (Some(chart), _) => {
                    edit = self.diagram.show(ui, chart, &Focus { play: play.as_deref(), ..focus }).or(edit.take())
                }
                (_, Some(subject)) if is_wide => {
                    ui.set_max_width(680.0);
                    self.side(ui, desk, subject, None, None);
                }
                (_, Some(ability)) if play.is_none() => self.preview.show(ui, desk, ability.title(), pane),
                (_, Some(_)) => note(ui, "The preview shows while the game is stopped."),
                _ => note(ui, "Choose something on the left."),
            },
        );
        if let Some((edit, chart)) = edit
            .zip(chart.as_ref())
            .filter(|(edit, _)| matches!(edit, Edit::Select(_)) || outlines.is_same_as(&desk.project.outlines()))
        {
            self.apply(desk, chart, edit);
            ui.ctx().request_repaint();
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, chart: &Chart, chosen: &Item, playing: bool) -> Option<Edit> {
        let state = chart.at(&chosen.address).filter(|&state| state > 0);
        let parent = state.and_then(|state| chart.states[state].parent);
        let siblings = parent.map_or(&[][..], |parent| &chart.states[parent].children);
        let sibling = |by: isize| {
            siblings.get(siblings.iter().position(|&it| Some(it) == state)?.checked_add_signed(by)?).copied()
        };
        let moved =
            |into: Option<usize>, before| state.zip(into).map(|(state, into)| Edit::Move { state, into, before });
        let buttons = [
            ("Add state", "A new state after this one", Some(Edit::Add { into: parent.unwrap_or(0), after: state })),
            (
                "Add inside",
                "A new state inside this one",
                state.filter(|_| chosen.name == "state").map(|into| Edit::Add { into, after: None }),
            ),
            (
                "Earlier",
                "The first state is the one to begin in",
                sibling(-1).and_then(|above| moved(parent, Some(above))),
            ),
            ("Later", "Moves it down among its neighbours", sibling(1).and_then(|_| moved(parent, sibling(2)))),
            ("Nest", "Puts it inside the state before it", moved(sibling(-1), None)),
            (
                "Unnest",
                "Takes it out of the state round it",
                moved(parent.and_then(|it| chart.states[it].parent), None),
            ),
        ];
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let clicked = buttons.into_iter().filter_map(|(name, help, edit)| {
                ui.add_enabled(edit.is_some(), Button::new(name)).on_hover_text(help).clicked().then_some(edit)
            });
            let edit = clicked.last().flatten();
            if ui.button("Fit").on_hover_text("The wheel zooms, and a drag on the background pans").clicked() {
                self.diagram.fit();
            }
            if !playing {
                ui.add(
                    egui::Label::new(egui::RichText::new("Drag from state to state for a transition.").small().weak())
                        .truncate(),
                );
            }
            edit.or(state.filter(|_| pressed(ui, Modifiers::NONE, Key::Delete)).map(Edit::Delete))
        };
        ui.horizontal_wrapped(row).inner
    }
}
