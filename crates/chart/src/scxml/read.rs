//! Reading SCXML text: first all the states, so that every id is known, and then what each of them holds.

use super::actions::{read_actions, read_condition};
use super::error::{Cause, ScxmlError};
use super::model::{Scxml, StateContent, TransitionContent};
use super::nodes::{attribute_words, child_elements, is_scxml_element, tag};
use crate::chart::{Chart, StateId, StateKind};
use roxmltree::Node;
use std::collections::BTreeMap;
use wickmoor_base::xml::parse_xml;

/// The elements that mean nothing without a data model.
const DATA_ELEMENTS: [&str; 9] =
    ["data", "assign", "script", "invoke", "foreach", "param", "content", "donedata", "finalize"];

const MAX_ELEMENTS: usize = 20_000;
const MAX_STATES: usize = 5000;

impl Scxml {
    /// Reads the text of an SCXML file.
    pub fn parse(text: &str) -> Result<Scxml, ScxmlError> {
        let document = parse_xml(text)?;
        let root = document.root_element();
        check_is_supported(root)?;
        let mut reader = Reader {
            chart: Chart::new("scxml"),
            state_nodes: vec![root],
            states_by_id: BTreeMap::new(),
            transitions: Vec::new(),
        };
        reader.add_states(root, StateId::ROOT)?;
        if reader.chart.is_leaf(StateId::ROOT) {
            return Err(Cause::NoStates.at(root));
        }
        let mut states = Vec::new();
        for state in reader.chart.states() {
            states.push(reader.read_state_content(state)?);
        }
        Ok(Scxml { chart: reader.chart, states, transitions: reader.transitions })
    }
}

/// Refuses a file that is not SCXML, needs a data model, or is too large.
fn check_is_supported(root: Node) -> Result<(), ScxmlError> {
    if tag(root) != "scxml" {
        return Err(Cause::WrongRoot(tag(root).to_owned()).at(root));
    }
    let elements = root.descendants().filter(|&node| is_scxml_element(node));
    if let Some(node) = elements.clone().find(|&node| DATA_ELEMENTS.contains(&tag(node))) {
        return Err(Cause::ElementNeedsData(tag(node).to_owned()).at(node));
    }
    let surplus_element = elements.clone().nth(MAX_ELEMENTS);
    let surplus_state = elements.filter(|&node| state_kind(node).is_some()).nth(MAX_STATES);
    match surplus_element.or(surplus_state) {
        Some(node) => Err(Cause::TooLarge { max_states: MAX_STATES, max_elements: MAX_ELEMENTS }.at(node)),
        None => Ok(()),
    }
}

/// The kind of state that an element declares, if it declares one.
fn state_kind(node: Node) -> Option<StateKind> {
    match tag(node) {
        "state" => Some(StateKind::Plain),
        "parallel" => Some(StateKind::Parallel),
        "final" => Some(StateKind::Final),
        "history" if node.attribute("type") == Some("deep") => Some(StateKind::DeepHistory),
        "history" => Some(StateKind::ShallowHistory),
        _ => None,
    }
}

/// A chart that is being read.
struct Reader<'a, 'input> {
    chart: Chart,
    /// The element of each state, by the state's index.
    state_nodes: Vec<Node<'a, 'input>>,
    states_by_id: BTreeMap<String, StateId>,
    transitions: Vec<TransitionContent>,
}

impl<'a, 'input> Reader<'a, 'input> {
    /// Adds all the states inside an element, at any depth.
    fn add_states(&mut self, parent_node: Node<'a, 'input>, parent: StateId) -> Result<(), ScxmlError> {
        for node in child_elements(parent_node) {
            let Some(kind) = state_kind(node) else { continue };
            if matches!(tag(parent_node), "final" | "history") {
                let parent = tag(parent_node).to_owned();
                return Err(Cause::CannotHoldStates { parent, child: tag(node).to_owned() }.at(node));
            }
            let name = match node.attribute("id") {
                Some(id) => id.to_owned(),
                None => format!("${}", self.state_nodes.len()),
            };
            let state = self.chart.add_state(parent, &name, kind).ok_or_else(|| Cause::TooManyStates.at(node))?;
            if self.states_by_id.contains_key(&name) {
                return Err(Cause::DuplicateId(name).at(node));
            }
            self.states_by_id.insert(name, state);
            self.state_nodes.push(node);
            self.add_states(node, state)?;
        }
        Ok(())
    }

    /// Reads a state's actions, and adds its initial states and its transitions to the chart.
    fn read_state_content(&mut self, state: StateId) -> Result<StateContent, ScxmlError> {
        let node = self.state_nodes[state.index()];
        let done_event = format!("done.state.{}", self.chart.name(state));
        let mut content = StateContent { done_event, ..StateContent::default() };
        self.set_initial(state, node, "initial")?;
        for child in child_elements(node) {
            match tag(child) {
                "onentry" => content.on_entry.extend(read_actions(child, &self.chart)?),
                "onexit" => content.on_exit.extend(read_actions(child, &self.chart)?),
                "initial" => {
                    let Some(transition) = child_elements(child).find(|&inner| tag(inner) == "transition") else {
                        return Err(Cause::InitialWithoutTransition.at(child));
                    };
                    self.set_initial(state, transition, "target")?;
                    content.on_default = read_actions(transition, &self.chart)?;
                }
                "transition" if self.chart.kind(state).is_history() => {
                    self.set_initial(state, child, "target")?;
                    content.on_default = read_actions(child, &self.chart)?;
                }
                "transition" => self.add_transition(state, child)?,
                "datamodel" => {}
                _ if state_kind(child).is_some() => {}
                other => {
                    let parent = tag(node).to_owned();
                    return Err(Cause::MisplacedElement { parent, child: other.to_owned() }.at(child));
                }
            }
        }
        Ok(content)
    }

    /// Makes `state` start in the states that an attribute of `node` names.
    fn set_initial(&mut self, state: StateId, node: Node, attribute: &str) -> Result<(), ScxmlError> {
        let targets = self.states_named_in(node, attribute)?;
        self.chart.set_initial(state, targets).map_err(|error| Cause::Chart(error).at(node))
    }

    fn states_named_in(&self, node: Node, attribute: &str) -> Result<Vec<StateId>, ScxmlError> {
        let mut states = Vec::new();
        for id in attribute_words(node, attribute) {
            match self.states_by_id.get(id) {
                Some(&state) => states.push(state),
                None => return Err(Cause::UnknownId(id.to_owned()).at(node)),
            }
        }
        Ok(states)
    }

    fn add_transition(&mut self, source: StateId, node: Node) -> Result<(), ScxmlError> {
        let is_internal = node.attribute("type") == Some("internal");
        let targets = self.states_named_in(node, "target")?;
        self.chart.add_transition(source, targets, is_internal).map_err(|error| Cause::Chart(error).at(node))?;
        let event_prefixes = attribute_words(node, "event").map(without_wildcard).collect();
        let condition = if node.has_attribute("cond") { Some(read_condition(node, &self.chart)?) } else { None };
        let actions = read_actions(node, &self.chart)?;
        self.transitions.push(TransitionContent { event_prefixes, condition, actions });
        Ok(())
    }
}

/// `hit.*` means the same as `hit`, and `*` is the empty prefix.
fn without_wildcard(event: &str) -> String {
    event.trim_end_matches('*').trim_end_matches('.').to_owned()
}
