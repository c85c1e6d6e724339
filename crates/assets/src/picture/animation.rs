//! Frames in order, with their timing.

/// Frames in the order in which they are shown, over and over unless it stops.
#[derive(Clone)]
pub(super) struct Animation {
    /// There is at least one.
    pub steps: Vec<AnimationStep>,
    /// How many steps it shows when it is played once. One that goes to and fro ends where it began.
    pub steps_in_one_round: usize,
    /// How many steps it shows before it stops, if its maker said.
    pub stated_step_count: Option<usize>,
}

/// One frame of an animation, and how long it is shown.
#[derive(Clone, Copy)]
pub(super) struct AnimationStep {
    pub frame: usize,
    pub seconds: f32,
}

impl Animation {
    /// An animation that runs straight through its steps, for ever or for so many passes.
    pub(super) fn new(steps: Vec<AnimationStep>, passes: Option<usize>) -> Animation {
        let stated_step_count = passes.map(|passes| passes.saturating_mul(steps.len()));
        Animation { steps_in_one_round: steps.len(), stated_step_count, steps }
    }

    /// An animation that runs through its steps and back. Each way is one pass.
    pub(super) fn to_and_fro(mut steps: Vec<AnimationStep>, passes: Option<usize>) -> Animation {
        let steps_each_way = steps.len() - 1;
        // The way back leaves out both ends, so that neither is shown twice running.
        for index in (1..steps_each_way).rev() {
            steps.push(steps[index]);
        }
        let stated_step_count = passes.map(|passes| passes * steps_each_way + 1);
        Animation { steps, steps_in_one_round: 2 * steps_each_way + 1, stated_step_count }
    }

    /// The frame that shows at a time, if the animation stays on the last of `step_count` steps or else never stops.
    pub(super) fn frame_at(&self, seconds: f32, step_count: Option<usize>) -> usize {
        let length_seconds: f32 = self.steps.iter().map(|step| step.seconds).sum();
        let mut seconds_left = seconds.rem_euclid(length_seconds);
        let mut index = 0;
        while index + 1 < self.steps.len() && seconds_left >= self.steps[index].seconds {
            seconds_left -= self.steps[index].seconds;
            index += 1;
        }
        if let Some(step_count) = step_count {
            let rounds = seconds.div_euclid(length_seconds) as usize;
            let steps_taken = rounds.saturating_mul(self.steps.len()).saturating_add(index);
            index = steps_taken.min(step_count.saturating_sub(1)) % self.steps.len();
        }
        self.steps[index].frame
    }

    /// The frame that a walk is held on to stand: one that it comes back to between strides, or else its first.
    pub(super) fn standing_frame(&self) -> usize {
        match self.steps[..] {
            [first, second, third, fourth] if second.frame == fourth.frame && first.frame != third.frame => {
                second.frame
            }
            _ => self.steps[0].frame,
        }
    }
}
