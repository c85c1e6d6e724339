//! Work that the window does not wait for.
//!
//! A [`Job`] is done a slice at a time. A [`Worker`] runs the slices on a thread of its own or, where there are no
//! threads, one each time that it is polled.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

/// Work that can be done in slices, each short enough to fit in a frame or a few.
pub trait Job: Send + 'static {
    /// What the work comes to.
    type Output;

    /// Does the next slice. It gives the output once the work is done, and is not called again after that.
    fn run_slice(&mut self) -> Option<Self::Output>;
}

/// Makes a job of one slice.
pub fn once<Output>(work: impl FnOnce() -> Output + Send + 'static) -> impl Job<Output = Output> {
    Once(Some(work))
}

struct Once<Work>(Option<Work>);

impl<Output, Work: FnOnce() -> Output + Send + 'static> Job for Once<Work> {
    type Output = Output;

    fn run_slice(&mut self) -> Option<Output> {
        let work = self.0.take()?;
        Some(work())
    }
}

/// Where a worker's slices are run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    /// On a thread of the worker's own.
    Thread,
    /// On the caller's thread, one for each [`Worker::poll`].
    Polling,
}

impl Default for Runner {
    /// A thread, except in a browser, which has none without headers that static hosts cannot set.
    fn default() -> Runner {
        if cfg!(target_arch = "wasm32") { Runner::Polling } else { Runner::Thread }
    }
}

/// A job that panicked, with what the panic said. Its worker goes on to the next job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Wickmoor has hit a fault of its own ({0}).")]
pub struct Crash(pub String);

/// What a panic said.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    if let Some(literal) = panic.downcast_ref::<&str>() {
        literal
    } else if let Some(formatted) = panic.downcast_ref::<String>() {
        formatted
    } else {
        "no reason was given"
    }
}

/// Does jobs one at a time. A new job takes the place of any that is unfinished, between two of its slices.
pub struct Worker<Output> {
    driver: Driver<Output>,
    /// The numbers of the last job that was started, and of the last that ended.
    started: u64,
    ended: u64,
    answer: Option<Result<Output, Crash>>,
    wake: Wake,
}

type Wake = Arc<dyn Fn() + Send + Sync>;

enum Driver<Output> {
    Thread { jobs: Sender<NumberedJob<Output>>, answers: Receiver<Answer<Output>> },
    Polling(Option<NumberedJob<Output>>),
}

struct NumberedJob<Output> {
    number: u64,
    job: Box<dyn Job<Output = Output>>,
}

struct Answer<Output> {
    number: u64,
    result: Result<Output, Crash>,
}

impl<Output: Send + 'static> Worker<Output> {
    /// Makes an idle worker. It calls `wake`, on any thread, whenever it should be polled.
    pub fn new(runner: Runner, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake: Wake = Arc::new(wake);
        let driver = match runner {
            Runner::Polling => Driver::Polling(None),
            Runner::Thread => {
                let (jobs, waiting) = channel();
                let (answered, answers) = channel();
                let wake = wake.clone();
                std::thread::spawn(move || work_on_thread(&waiting, &answered, &wake));
                Driver::Thread { jobs, answers }
            }
        };
        Worker { driver, started: 0, ended: 0, answer: None, wake }
    }

    /// Starts a job.
    pub fn start(&mut self, job: impl Job<Output = Output>) {
        self.started += 1;
        let job = NumberedJob { number: self.started, job: Box::new(job) };
        match &mut self.driver {
            Driver::Thread { jobs, .. } => {
                jobs.send(job).expect("the thread catches panics, so it outlives the worker");
            }
            Driver::Polling(current) => {
                *current = Some(job);
                (self.wake)();
            }
        }
    }

    /// Whether the last job's end is still to be seen by [`Worker::poll`] or [`Worker::wait`].
    pub fn is_busy(&self) -> bool {
        self.ended < self.started
    }

    /// Takes the latest answer, if one has come. Call it every frame while the worker is busy.
    pub fn poll(&mut self) -> Option<Result<Output, Crash>> {
        let answer = match &mut self.driver {
            Driver::Thread { answers, .. } => answers.try_iter().last(),
            Driver::Polling(current) => run_slice(current),
        };
        self.note(answer);
        if self.is_busy() && matches!(self.driver, Driver::Polling(_)) {
            (self.wake)();
        }
        self.answer.take()
    }

    /// Returns once the last job is done. Its answer is kept for [`Worker::poll`].
    pub fn wait(&mut self) {
        while self.is_busy() {
            let answer = match &mut self.driver {
                Driver::Thread { answers, .. } => Some(answers.recv().expect("the thread outlives the worker")),
                Driver::Polling(current) => run_slice(current),
            };
            self.note(answer);
        }
    }

    fn note(&mut self, answer: Option<Answer<Output>>) {
        if let Some(answer) = answer {
            self.ended = answer.number;
            self.answer = Some(answer.result);
        }
    }
}

/// Runs a slice of the current job, if there is one. A job that ends is taken away.
fn run_slice<Output: 'static>(current: &mut Option<NumberedJob<Output>>) -> Option<Answer<Output>> {
    let NumberedJob { number, job } = current.as_mut()?;
    let number = *number;
    let result = match catch_unwind(AssertUnwindSafe(|| job.run_slice())) {
        Ok(None) => return None,
        Ok(Some(output)) => Ok(output),
        Err(panic) => Err(Crash(panic_message(&*panic).to_owned())),
    };
    *current = None;
    Some(Answer { number, result })
}

/// Runs until the worker is dropped. The last job that was started gets at least one slice even then.
fn work_on_thread<Output: 'static>(
    jobs: &Receiver<NumberedJob<Output>>,
    answers: &Sender<Answer<Output>>,
    wake: &Wake,
) {
    let mut current = None;
    loop {
        let next = match &current {
            Some(_) => jobs.try_recv(),
            None => jobs.recv().map_err(TryRecvError::from),
        };
        match next {
            Ok(job) => current = Some(jobs.try_iter().last().unwrap_or(job)),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return,
        }
        if let Some(answer) = run_slice(&mut current)
            && answers.send(answer).is_ok()
        {
            wake();
        }
    }
}
