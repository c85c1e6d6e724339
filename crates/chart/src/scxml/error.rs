//! The reasons for which an SCXML file is refused.

use super::condition::ConditionError;
use crate::chart::ChartError;
use roxmltree::Node;
use wickmoor_base::xml::{XmlCause, XmlError};

/// A reason why a text cannot be read as SCXML, with its line.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScxmlError {
    /// The line at fault, counted from 1.
    pub line: usize,
    cause: Cause,
}

/// What is wrong with an SCXML file. The strings are names and values from the file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Xml(XmlCause),
    #[error(transparent)]
    Chart(ChartError),
    #[error(transparent)]
    Condition(ConditionError),
    #[error("the file starts with <{0}>, not <scxml>")]
    WrongRoot(String),
    #[error("<{0}> is not supported: charts here have no data model")]
    ElementNeedsData(String),
    #[error("`{attribute}` on <{element}> is not supported: it needs a data model")]
    AttributeNeedsData { element: String, attribute: String },
    #[error("a chart can have at most {max_states} states and {max_elements} elements")]
    TooLarge { max_states: usize, max_elements: usize },
    #[error("the chart has too many states")]
    TooManyStates,
    #[error("<scxml> holds no state")]
    NoStates,
    #[error("<{element}> needs `{attribute}`")]
    MissingAttribute { element: String, attribute: &'static str },
    #[error("<{parent}> cannot hold <{child}>")]
    CannotHoldStates { parent: String, child: String },
    #[error("<{child}> does not belong in <{parent}>")]
    MisplacedElement { parent: String, child: String },
    #[error("two states have the id `{0}`")]
    DuplicateId(String),
    #[error("no state has the id `{0}`")]
    UnknownId(String),
    #[error("<initial> needs a <transition>")]
    InitialWithoutTransition,
    #[error("<{0}> is not something a chart can do here")]
    UnknownAction(String),
    #[error("<send> of type `{0}` is not supported")]
    UnknownSendType(String),
    #[error("<send> can reach only this chart, not `{0}`")]
    ForeignSendTarget(String),
    #[error("`{0}` is not a delay; write it like 250ms or 1.5s")]
    BadDelay(String),
}

impl Cause {
    /// The error of this cause at the line where `node` begins.
    pub(super) fn at(self, node: Node) -> ScxmlError {
        let line = node.document().text_pos_at(node.range().start).row as usize;
        ScxmlError { line, cause: self }
    }
}

impl From<XmlError> for ScxmlError {
    fn from(error: XmlError) -> ScxmlError {
        ScxmlError { line: error.line, cause: Cause::Xml(error.cause) }
    }
}
