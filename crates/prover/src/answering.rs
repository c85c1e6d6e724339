//! Deciding whether play can come to one milestone.

use crate::inquiry::{Brief, Inquiry, hopes};
use crate::model::Precision;
use crate::notes::sentences;
use crate::request::Phase;
use crate::search::{Backlinks, StateId};
use crate::story::obstacle;
use crate::verdict::Reply;
use wickmoor_sim::StartError;

pub(crate) fn answer(brief: &Brief) -> Result<Reply, StartError> {
    let mut precision = Precision::default();
    loop {
        brief.deadline.monitor.begin(Phase::Searching);
        let inquiry = Inquiry::new(brief, precision, |_, search| search.graph.has_goal)?;
        let (reply, finer) = weigh(&inquiry);
        match finer.filter(|_| !brief.deadline.has_passed()) {
            Some(finer) => precision = finer,
            None => return Ok(reply),
        }
    }
}

/// What a search has shown, and how to search again if that would settle more.
fn weigh(inquiry: &Inquiry) -> (Reply, Option<Precision>) {
    let graph = inquiry.graph();
    let backlinks = Backlinks::new(&inquiry.model, graph);
    let mut notes = inquiry.search.notes.clone();
    let mut reply = Reply::default();
    let mut finer = None;
    if graph.has_goal {
        match inquiry.play(&backlinks.distances_to_goal(false), true) {
            Ok(played) => {
                notes.extend(played.notes);
                reply.is_reachable = Some(true);
                reply.witness = Some(played.witness);
            }
            Err(lost) => {
                reply.undecided.push(inquiry.excuse("get there", &lost));
                finer = inquiry.with_exact_counts(&[]);
            }
        }
    } else if hopes(graph, &backlinks).of(StateId::NEW_GAME).is_none() {
        reply.is_reachable = Some(false);
        reply.obstacle = Some(obstacle(&inquiry.model, graph, StateId::NEW_GAME));
    } else {
        reply.undecided = inquiry.shortfalls();
        if reply.undecided.is_empty() {
            reply.undecided.push("Time ran out.".to_owned());
        }
        finer = inquiry.with_fewer_shortcuts();
    }
    reply.assumed = sentences(inquiry.model.tables, &notes, false);
    (reply, finer)
}
