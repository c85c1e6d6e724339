//! The prover's guide for one plan, which is made only if a run asks the way.

use std::sync::OnceLock;
use wickmoor_prover::{Advice, Guide, GuideMaker};
use wickmoor_quest::Quest;
use wickmoor_sim::World;

/// A guide that is made on first use, and shared by all the runs and threads of a plan.
pub(crate) struct LazyGuide {
    scene: Option<String>,
    guide: OnceLock<Option<Guide>>,
}

impl LazyGuide {
    /// A guide to the end of a scene or, with none, of the quest.
    pub(crate) fn new(scene: Option<String>) -> LazyGuide {
        LazyGuide { scene, guide: OnceLock::new() }
    }

    /// Whether it leads to the end of this scene or, given none, of the quest.
    pub(crate) fn is_for(&self, scene: Option<&str>) -> bool {
        self.scene.as_deref() == scene
    }

    pub(crate) fn is_made(&self) -> bool {
        self.guide.get().is_some()
    }

    /// Does a few milliseconds of the making. Between calls, `unfinished` holds what has been done so far.
    pub(crate) fn make_a_little(&self, quest: &Quest, unfinished: &mut Option<GuideMaker>) {
        let Some(mut maker) = unfinished.take().or_else(|| Guide::begin(quest, self.scene.as_deref()).ok()) else {
            self.guide.get_or_init(|| None);
            return;
        };
        match maker.advance(quest) {
            Some(guide) => {
                self.guide.get_or_init(|| Some(guide));
            }
            None => *unfinished = Some(maker),
        }
    }

    /// The next step from a world. The first call makes the guide.
    pub(crate) fn advise(&self, quest: &Quest, world: &World) -> Option<Advice> {
        // A guide is refused only for a start that is refused, and the run that asks has made this very start.
        let guide = self.guide.get_or_init(|| Guide::new(quest, self.scene.as_deref()).ok());
        guide.as_ref()?.advise(quest, world)
    }
}
