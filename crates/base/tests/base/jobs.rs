//! Jobs give the same answers on a thread as in slices.

use wickmoor_base::jobs::{Crash, Job, Runner, Worker, once};

const RUNNERS: [Runner; 2] = [Runner::Thread, Runner::Polling];

/// A job of this many slices, which gives 0.
struct Countdown(u64);

impl Job for Countdown {
    type Output = u64;

    fn run_slice(&mut self) -> Option<u64> {
        self.0 -= 1;
        if self.0 == 0 { Some(0) } else { None }
    }
}

#[test]
fn each_poll_runs_one_slice_where_there_is_no_thread() {
    let mut worker = Worker::new(Runner::Polling, || {});
    worker.start(Countdown(3));
    assert_eq!([worker.poll(), worker.poll(), worker.poll(), worker.poll()], [None, None, Some(Ok(0)), None]);
    assert!(!worker.is_busy());
}

#[test]
fn a_new_job_takes_the_place_of_one_that_would_never_end() {
    for runner in RUNNERS {
        let mut worker = Worker::new(runner, || {});
        worker.start(Countdown(u64::MAX));
        assert_eq!(worker.poll(), None);
        worker.start(once(|| 7));
        worker.wait();
        assert_eq!(worker.poll(), Some(Ok(7)));
    }
}

#[test]
fn a_job_that_panics_is_reported_and_the_next_is_done() {
    for runner in RUNNERS {
        let mut worker = Worker::new(runner, || {});
        worker.start(once(|| panic!("the wick is wet")));
        worker.wait();
        assert_eq!(worker.poll(), Some(Err(Crash("the wick is wet".into()))));
        worker.start(Countdown(5));
        worker.wait();
        assert_eq!(worker.poll(), Some(Ok(0)));
    }
}
