//! SCXML text to a chart.

use super::{Condition, Content, Scxml, ScxmlError, Step, Trigger, microseconds};
use crate::{Chart, Kind, StateId};
use roxmltree::Node;
use std::collections::BTreeMap;

const NEEDS_DATA: [&str; 9] =
    ["data", "assign", "script", "invoke", "foreach", "param", "content", "donedata", "finalize"];

const MAX_ELEMENTS: usize = 20_000;
const MAX_STATES: usize = 5000;

type Read<T> = Result<T, ScxmlError>;

impl Scxml {
    pub fn parse(text: &str) -> Result<Scxml, ScxmlError> {
        let document = crate::parse_xml(text).map_err(|(line, message)| ScxmlError { line, message })?;
        let root = document.root_element();
        if tag(root) != "scxml" {
            return Err(fault(root, format!("the file starts with <{}>, not <scxml>", tag(root))));
        }
        if let Some(node) = root.descendants().find(|&n| is_ours(n) && NEEDS_DATA.contains(&tag(n))) {
            return Err(fault(node, format!("<{}> is not supported: charts here have no data model", tag(node))));
        }
        let all = || root.descendants().filter(|&node| is_ours(node));
        let surplus = all().nth(MAX_ELEMENTS).or(all().filter(|&node| state_kind(node).is_some()).nth(MAX_STATES));
        if let Some(node) = surplus {
            return Err(fault(
                node,
                format!("a chart can have at most {MAX_STATES} states and {MAX_ELEMENTS} elements"),
            ));
        }
        let mut reader = Reader { chart: Chart::new("scxml"), nodes: vec![root], ids: BTreeMap::new() };
        reader.add_states(root, StateId::ROOT)?;
        if reader.chart.is_leaf(StateId::ROOT) {
            return Err(fault(root, "<scxml> holds no state".into()));
        }
        let mut transitions = Vec::new();
        let states = reader.chart.states().map(|s| reader.fill(s, &mut transitions)).collect::<Read<_>>()?;
        Ok(Scxml { chart: reader.chart, states, transitions })
    }
}

fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

/// Editors keep their layout in elements of other namespaces, which are passed over.
fn is_ours(node: Node) -> bool {
    node.is_element() && node.tag_name().namespace() == node.document().root_element().tag_name().namespace()
}

fn elements<'a, 'b>(node: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(|&n| is_ours(n))
}

fn fault(node: Node, message: String) -> ScxmlError {
    ScxmlError { line: node.document().text_pos_at(node.range().start).row, message }
}

fn needed(node: Node, attribute: &str) -> Read<String> {
    let missing = || fault(node, format!("<{}> needs `{attribute}`", tag(node)));
    node.attribute(attribute).map(|text| text.trim().to_owned()).ok_or_else(missing)
}

fn state_kind(node: Node) -> Option<Kind> {
    Some(match tag(node) {
        "state" => Kind::Plain,
        "parallel" => Kind::Parallel,
        "final" => Kind::Final,
        "history" if node.attribute("type") == Some("deep") => Kind::DeepHistory,
        "history" => Kind::ShallowHistory,
        _ => return None,
    })
}

struct Reader<'a, 'b> {
    chart: Chart,
    nodes: Vec<Node<'a, 'b>>,
    ids: BTreeMap<String, StateId>,
}

impl<'a, 'b> Reader<'a, 'b> {
    fn add_states(&mut self, parent: Node<'a, 'b>, parent_id: StateId) -> Read<()> {
        for node in elements(parent) {
            let Some(kind) = state_kind(node) else { continue };
            if matches!(tag(parent), "final" | "history") {
                return Err(fault(node, format!("<{}> cannot hold <{}>", tag(parent), tag(node))));
            }
            let name = node.attribute("id").map_or_else(|| format!("${}", self.nodes.len()), str::to_owned);
            let id = self.chart.add_state(parent_id, &name, kind);
            let id = id.ok_or_else(|| fault(node, "the chart has too many states".into()))?;
            if self.ids.insert(name.clone(), id).is_some() {
                return Err(fault(node, format!("two states have the id `{name}`")));
            }
            self.nodes.push(node);
            self.add_states(node, id)?;
        }
        Ok(())
    }

    fn fill(&mut self, state: StateId, transitions: &mut Vec<Trigger>) -> Read<Content> {
        let node = self.nodes[state.index()];
        let mut content =
            Content { done_event: format!("done.state.{}", self.chart.name(state)), ..Default::default() };
        self.start_at(state, node, "initial")?;
        for child in elements(node) {
            match tag(child) {
                "onentry" => content.on_entry.extend(self.steps(child)?),
                "onexit" => content.on_exit.extend(self.steps(child)?),
                "initial" => {
                    let first = elements(child).find(|&n| tag(n) == "transition");
                    let first = first.ok_or_else(|| fault(child, "<initial> needs a <transition>".into()))?;
                    self.start_at(state, first, "target")?;
                    content.on_default = self.steps(first)?;
                }
                "transition" if self.chart.kind(state).is_history() => {
                    self.start_at(state, child, "target")?;
                    content.on_default = self.steps(child)?;
                }
                "transition" => transitions.push(self.transition(state, child)?),
                "datamodel" => {}
                _ if state_kind(child).is_some() => {}
                other => return Err(fault(child, format!("<{other}> does not belong in <{}>", tag(node)))),
            }
        }
        Ok(content)
    }

    fn start_at(&mut self, state: StateId, node: Node, attribute: &str) -> Read<()> {
        let targets = self.targets(node, attribute)?;
        self.chart.set_initial(state, targets).map_err(|why| fault(node, why))
    }

    fn targets(&self, node: Node, attribute: &str) -> Read<Vec<StateId>> {
        let find =
            |name| self.ids.get(name).copied().ok_or_else(|| fault(node, format!("no state has the id `{name}`")));
        node.attribute(attribute).unwrap_or_default().split_whitespace().map(find).collect()
    }

    fn transition(&mut self, source: StateId, node: Node) -> Read<Trigger> {
        let internal = node.attribute("type") == Some("internal");
        let targets = self.targets(node, "target")?;
        self.chart.add_transition(source, targets, internal).map_err(|why| fault(node, why))?;
        let events = node.attribute("event").unwrap_or_default().split_whitespace();
        Ok(Trigger {
            events: events.map(|e| e.trim_end_matches('*').trim_end_matches('.').to_owned()).collect(),
            condition: node.has_attribute("cond").then(|| self.condition(node)).transpose()?,
            steps: self.steps(node)?,
        })
    }

    fn condition(&self, node: Node) -> Read<Condition> {
        Condition::parse(&needed(node, "cond")?, &self.chart).map_err(|why| fault(node, why))
    }

    fn steps(&self, parent: Node) -> Read<Vec<Step>> {
        elements(parent).filter_map(|node| self.step(node).transpose()).collect()
    }

    fn step(&self, node: Node) -> Read<Option<Step>> {
        let computed = node.attributes().find(|a| a.name().ends_with("expr") || a.name() == "idlocation");
        Ok(Some(match (tag(node), computed) {
            ("log", _) => return Ok(None),
            (name, Some(attribute)) => {
                let why = format!("`{}` on <{name}> is not supported: it needs a data model", attribute.name());
                return Err(fault(node, why));
            }
            ("raise", _) => Step::Raise(needed(node, "event")?),
            ("send", _) => send(node)?,
            ("cancel", _) => Step::Cancel(needed(node, "sendid")?),
            ("if", _) => self.branches(node)?,
            (other, _) => return Err(fault(node, format!("<{other}> is not something a chart can do here"))),
        }))
    }

    fn branches(&self, node: Node) -> Read<Step> {
        let mut branches = Vec::new();
        let mut open = (Some(self.condition(node)?), Vec::new());
        for child in elements(node) {
            match tag(child) {
                "elseif" => branches.push(std::mem::replace(&mut open, (Some(self.condition(child)?), Vec::new()))),
                "else" => branches.push(std::mem::take(&mut open)),
                _ => open.1.extend(self.step(child)?),
            }
        }
        branches.push(open);
        Ok(Step::If(branches))
    }
}

fn send(node: Node) -> Read<Step> {
    let event = needed(node, "event")?;
    if let Some(kind) = node.attribute("type").filter(|&t| t != "scxml" && !t.ends_with("#SCXMLEventProcessor")) {
        return Err(fault(node, format!("<send> of type `{kind}` is not supported")));
    }
    match node.attribute("target") {
        Some("#_internal" | "_internal") => return Ok(Step::Raise(event)),
        Some(other) => return Err(fault(node, format!("<send> can reach only this chart, not `{other}`"))),
        None => {}
    }
    let delay = node.attribute("delay").filter(|d| !matches!(d.trim(), "" | "0")).unwrap_or("0s");
    let bad_delay = || fault(node, format!("`{delay}` is not a delay; write it like 250ms or 1.5s"));
    let delay_us = microseconds(delay).ok_or_else(bad_delay)?;
    Ok(Step::Send { event, id: node.attribute("id").map(str::to_owned), delay_us })
}
