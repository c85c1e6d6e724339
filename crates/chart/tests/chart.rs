//! Charts, run through the SCXML reader, and the parts that other hosts use directly.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::error::Error;
use wickmoor_chart::{Agenda, Chart, ChartError, Scheduled, Scxml, ScxmlRun, StateId, StateKind};

/// The leaves at the start and after each step, joined by ` > `.
fn run(body: &str, steps: &str) -> Result<String, Box<dyn Error>> {
    let scxml = Scxml::parse(&format!("<scxml>\n{body}</scxml>"))?;
    let mut run = ScxmlRun::start(&scxml)?;
    let mut seen = vec![run.leaves().join(" ")];
    for step in steps.split_whitespace() {
        run.step(step)?;
        seen.push(run.leaves().join(" "));
    }
    Ok(seen.join(" > "))
}

/// The message with which a chart is refused, or stopped as it starts.
#[track_caller]
fn refusal(body: &str) -> String {
    run(body, "").unwrap_err().to_string()
}

#[track_caller]
fn check(body: &str, steps: &str, expected: &str) {
    assert_eq!(run(body, steps).unwrap(), expected);
}

#[test]
fn an_event_raised_on_entry_waits_until_every_region_is_entered() {
    check(
        "<parallel id='p'><onentry><raise event='go'/></onentry>
           <state id='l'><state id='l1'><transition event='go' target='l2'/></state><state id='l2'/></state>
           <state id='r'><state id='r1'><transition event='go' target='r2'/></state><state id='r2'/></state>
         </parallel>",
        "",
        "l2 r2",
    );
}

#[test]
fn timers_fire_in_order_of_time_and_can_be_cancelled() {
    let chart = "<state id='a'>
          <onentry><send event='late' delay='2s'/><send id='x' event='soon' delay='.5s'/></onentry>
          <transition event='late' target='c'/><transition event='soon' target='b'/>
          <transition event='stop'><cancel sendid='x'/></transition>
        </state><state id='b'/><state id='c'/>";
    check(chart, "+499ms +5s", "a > a > b");
    check(chart, "stop +1s +1s", "a > a > a > c");
}

#[test]
fn history_holds_the_latest_exit_and_its_default_before_any() {
    let chart = |kind| {
        format!(
            "<state id='out'><transition event='in' target='h'/></state>
             <state id='box'><history id='h' type='{kind}'><transition target='b'/></history>
               <transition event='out' target='out'/><state id='a'/>
               <state id='b'><state id='b1'><transition event='n' target='b2'/></state>
                 <state id='b2'><transition event='n' target='a'/></state></state></state>"
        )
    };
    check(&chart("deep"), "in n out in n out in", "out > b1 > b2 > out > b2 > a > out > a");
    check(&chart("shallow"), "in n out in", "out > b1 > b2 > out > b1");
}

#[test]
fn events_match_by_whole_prefix_or_wildcard() {
    let chart = "<state id='a'><transition event='hit.* x' target='b'/><transition event='*' target='c'/></state>
                 <state id='b'/><state id='c'/>";
    for (event, end) in [("hit", "b"), ("hit.hard", "b"), ("x", "b"), ("hitch", "c")] {
        check(chart, event, &format!("a > {end}"));
    }
}

#[test]
fn an_internal_transition_does_not_leave_its_source() {
    let chart = "<state id='s'><onexit><raise event='left'/></onexit><transition event='left' target='gone'/>
          <transition event='in' type='internal' target='b'/><transition event='ex' target='b'/>
          <state id='a'/><state id='b'/></state><state id='gone'/>";
    check(chart, "in ex", "a > b > gone");
}

#[test]
fn a_parallel_state_is_done_when_all_regions_are() {
    check(
        "<parallel id='p'><transition event='done.state.p' target='end'/>
           <state id='l'><state id='l1'><transition event='l' target='l2'/></state><final id='l2'/></state>
           <state id='r'><state id='r1'><transition event='r' target='r2'/></state><final id='r2'/></state>
         </parallel><final id='end'/>",
        "l r l",
        "l1 r1 > l2 r1 > end > end",
    );
}

#[test]
fn branches_and_conditions_read_the_active_states() {
    check(
        "<state id='a'><onentry><if cond=\"In('b') || !In('a')\"><raise event='no'/>
           <elseif cond=\"In('a') &amp;&amp; !(In('b'))\"/><raise event='yes'/><else/><raise event='no'/></if></onentry>
           <transition event='yes' target='b'/><transition event='no' target='c'/></state>
         <state id='b'/><state id='c'/>",
        "",
        "b",
    );
}

#[test]
fn an_endless_loop_is_cut_off_by_name() {
    let chart = "<state id='a'><transition target='ping'/></state>
        <state id='ping'><transition target='pong'/></state><state id='pong'><transition target='ping'/></state>";
    assert_eq!(refusal(chart), "instant transitions go round without end in `ping`, `pong`");
}

#[test]
fn refusals_name_the_cause_and_the_line() {
    for (body, expected) in [
        ("<datamodel>\n<data id='x'/></datamodel><state/>", "line 3: <data> is not supported"),
        ("<state><onentry><assign/></onentry></state>", "line 2: <assign> is not supported"),
        ("<script/>", "line 2: <script> is not supported"),
        ("<state>\n\n<invoke/></state>", "line 4: <invoke> is not supported"),
        ("<state><transition target='x'/></state>", "line 2: no state has the id `x`"),
        ("<state id='a'/><state id='a'/>", "line 2: two states have the id `a`"),
        ("<state id='a'><transition target='a b'/></state><state id='b'/>", "line 2: `a` and `b` are not in separate"),
        ("<state><history id='h'><transition target='h'/></history><state/></state>", "line 2: a history cannot"),
        ("<state><transition cond='x > 1'/></state>", "line 2: a `cond` can hold only"),
        (&"<state>".repeat(100_000), "line 2: elements nest more than"),
    ] {
        let message = refusal(body);
        assert!(message.starts_with(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_transitions_leave_one_leaf_in_each_region(
        targets in prop::collection::vec(prop::sample::select(&["a", "b", "c", "d", "h", "l", "r", "p", "z"][..]), 7),
        events in prop::collection::vec(prop::sample::select(&["x", "y"][..]), 12),
    ) {
        let mut body = "<parallel id='p'><history id='h' type='deep'/>@
               <state id='l'>@<state id='a'>@</state><state id='b'>@</state></state>
               <state id='r'><state id='c'>@</state><state id='d'>@</state></state>
             </parallel><state id='z'>@</state>".to_owned();
        for (target, event) in targets.iter().zip(["x", "y"].iter().cycle()) {
            body = body.replacen('@', &format!("<transition event='{event}' target='{target}'/>"), 1);
        }
        for leaves in run(&body, &events.join(" ")).unwrap().split(" > ") {
            prop_assert!(["a c", "a d", "b c", "b d", "z"].contains(&leaves), "{leaves}");
        }
    }
}

/// A state that does an action many times on entry, and is entered again on the event `a`.
fn state_that_repeats(action: &str) -> String {
    format!("<state id='p'><onentry>{}</onentry><transition event='a' target='p'/></state>", action.repeat(500))
}

#[test]
fn a_chart_past_a_limit_is_refused_by_its_name() {
    for (chart, limit) in [
        ("<state/>".repeat(5001), "at most 5000 states"),
        (state_that_repeats("<send event='a'/>"), "over 10000 at once"),
        (state_that_repeats("<raise event='a'/>"), "without end"),
    ] {
        let message = refusal(&chart);
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn a_step_that_is_no_time_is_refused() {
    let error = run("<state/>", "+soon").unwrap_err();
    assert_eq!(error.to_string(), "`+soon` is not a time; write it like +250ms or +2s");
}

#[test]
fn an_agenda_gives_what_is_due_by_time_and_then_by_arrival() {
    let mut agenda = Agenda::default();
    agenda.add(5, "second");
    agenda.add(9, "later");
    agenda.add(5, "third");
    agenda.add(2, "first");
    assert_eq!(agenda.take_due(5), Some(Scheduled { due: 2, item: "first" }));
    assert_eq!(agenda.take_due(5), Some(Scheduled { due: 5, item: "second" }));
    assert_eq!(agenda.take_due(5), Some(Scheduled { due: 5, item: "third" }));
    assert_eq!(agenda.take_due(5), None);
}

#[test]
fn a_state_is_reachable_only_by_possible_transitions() {
    let mut chart = Chart::new("door");
    let [shut, open, broken] =
        ["shut", "open", "broken"].map(|name| chart.add_state(StateId::ROOT, name, StateKind::Plain).unwrap());
    let opening = chart.add_transition(shut, vec![open], false).unwrap();
    chart.add_transition(open, vec![broken], false).unwrap();
    let mut flood = wickmoor_chart::Flood::new(&chart);
    flood.spread_from(StateId::ROOT, |transition| transition == opening);
    assert_eq!([shut, open, broken].map(|state| flood.has_reached(state)), [true, true, false]);
}

#[test]
fn a_state_cannot_start_outside_itself() {
    let mut chart = Chart::new("door");
    let [shut, open] = ["shut", "open"].map(|name| chart.add_state(StateId::ROOT, name, StateKind::Plain).unwrap());
    let expected = ChartError::NotInside { target: "open".to_owned(), owner: "shut".to_owned() };
    assert_eq!(chart.set_initial(shut, vec![open]), Err(expected));
}
