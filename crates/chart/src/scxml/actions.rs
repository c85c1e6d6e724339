//! Reading SCXML's executable content: `<raise>`, `<send>`, `<cancel>` and `<if>`.

use super::condition::Condition;
use super::error::{Cause, ScxmlError};
use super::model::{Action, Branch, parse_microseconds};
use super::nodes::{child_elements, required_attribute, tag};
use crate::chart::Chart;
use roxmltree::Node;

/// Reads the actions inside an element.
pub(super) fn read_actions(parent: Node, chart: &Chart) -> Result<Vec<Action>, ScxmlError> {
    let mut actions = Vec::new();
    for node in child_elements(parent) {
        if let Some(action) = read_action(node, chart)? {
            actions.push(action);
        }
    }
    Ok(actions)
}

/// Reads an element's `cond`, which must be there.
pub(super) fn read_condition(node: Node, chart: &Chart) -> Result<Condition, ScxmlError> {
    let text = required_attribute(node, "cond")?;
    Condition::parse(&text, chart).map_err(|error| Cause::Condition(error).at(node))
}

/// Reads one action. `<log>` is allowed, and gives none.
fn read_action(node: Node, chart: &Chart) -> Result<Option<Action>, ScxmlError> {
    if tag(node) == "log" {
        return Ok(None);
    }
    for attribute in node.attributes() {
        if attribute.name().ends_with("expr") || attribute.name() == "idlocation" {
            let element = tag(node).to_owned();
            return Err(Cause::AttributeNeedsData { element, attribute: attribute.name().to_owned() }.at(node));
        }
    }
    let action = match tag(node) {
        "raise" => Action::Raise { event: required_attribute(node, "event")? },
        "send" => read_send(node)?,
        "cancel" => Action::Cancel { send_id: required_attribute(node, "sendid")? },
        "if" => read_if(node, chart)?,
        other => return Err(Cause::UnknownAction(other.to_owned()).at(node)),
    };
    Ok(Some(action))
}

fn read_if(node: Node, chart: &Chart) -> Result<Action, ScxmlError> {
    let mut branches = Vec::new();
    let mut branch = Branch { condition: Some(read_condition(node, chart)?), actions: Vec::new() };
    for child in child_elements(node) {
        match tag(child) {
            "elseif" => {
                branches.push(branch);
                branch = Branch { condition: Some(read_condition(child, chart)?), actions: Vec::new() };
            }
            "else" => {
                branches.push(branch);
                branch = Branch { condition: None, actions: Vec::new() };
            }
            _ => {
                if let Some(action) = read_action(child, chart)? {
                    branch.actions.push(action);
                }
            }
        }
    }
    branches.push(branch);
    Ok(Action::If(branches))
}

fn read_send(node: Node) -> Result<Action, ScxmlError> {
    let event = required_attribute(node, "event")?;
    if let Some(send_type) = node.attribute("type")
        && send_type != "scxml"
        && !send_type.ends_with("#SCXMLEventProcessor")
    {
        return Err(Cause::UnknownSendType(send_type.to_owned()).at(node));
    }
    match node.attribute("target") {
        Some("#_internal" | "_internal") => return Ok(Action::Raise { event }),
        Some(other) => return Err(Cause::ForeignSendTarget(other.to_owned()).at(node)),
        None => {}
    }
    let delay_microseconds = match node.attribute("delay") {
        Some(delay) if !matches!(delay.trim(), "" | "0") => {
            parse_microseconds(delay).ok_or_else(|| Cause::BadDelay(delay.to_owned()).at(node))?
        }
        _ => 0,
    };
    Ok(Action::Send { event, send_id: node.attribute("id").map(str::to_owned), delay_microseconds })
}
