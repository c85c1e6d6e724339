//! Going to the place that a panel asks for, in whichever tab shows it best.

use super::Workspace;
use super::bars::Tab;
use crate::proof::{DEAD_END, UNWINNABLE, WatchRequest, WitnessKind};
use crate::state::Destination;
use wickmoor_analysis::Problem;

impl Workspace {
    /// Shows what a panel has asked for in this frame, if anything.
    pub(super) fn go_to_destination(&mut self) {
        let destination = match self.editor.destination.take() {
            Some(Destination::Problem(problem)) if problem.diagnostic.code == DEAD_END => {
                self.load_witness(WatchRequest { kind: WitnessKind::DeadEnd, step: None });
                return;
            }
            Some(Destination::Problem(problem)) if problem.diagnostic.code == UNWINNABLE => {
                self.set_proof_window_open(true);
                return;
            }
            Some(Destination::Problem(problem)) if problem.diagnostic.cell.is_some() && self.play.is_none() => {
                self.tab = Tab::Map;
                self.map.reveal(&mut self.editor, &problem);
                return;
            }
            Some(Destination::Problem(problem)) => self.place_of(&problem),
            Some(destination) => destination,
            None => return,
        };
        match destination {
            Destination::Line(address) if self.can_show_forms() => {
                self.tab = Tab::Behaviour;
                self.behaviour.reveal(&self.editor.project.outlines(), &address);
            }
            Destination::NewDeclaration(address) => {
                self.tab = Tab::Behaviour;
                self.behaviour.reveal_new(&self.editor.project.outlines(), address);
            }
            Destination::Palette => {
                self.tab = Tab::Map;
                self.map.take_place_tool();
            }
            Destination::Import(blank) => self.importer.choose_file(blank),
            Destination::Text { file, bytes } => {
                self.tab = Tab::Text;
                self.text.reveal(file, bytes);
            }
            Destination::Scene(name) => {
                self.tab = Tab::Map;
                self.editor.scene = name;
            }
            Destination::Line(_) | Destination::Problem(_) => {}
        }
    }

    /// A problem with one value is shown in its form, and any other in the text.
    fn place_of(&self, problem: &Problem) -> Destination {
        match &problem.address {
            Some(address) if problem.part.is_some() && self.can_show_forms() => Destination::Line(address.clone()),
            _ => Destination::text_of_problem(problem),
        }
    }

    /// A lone map has no forms, and a maker who is in the Text tab is left there.
    fn can_show_forms(&self) -> bool {
        self.editor.project.lone_scene().is_none() && self.tab != Tab::Text
    }
}
