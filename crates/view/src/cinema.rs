//! Eases the picture into and out of a `cinema`, which is a moment that the player only watches.

use crate::units::TICK_SECONDS;

const PROGRESS_PER_SECOND: f32 = 2.5;
/// The share of the remaining way that the zoom covers each tick.
const ZOOM_EASING: f32 = 0.04;

/// How far a cinema has set in.
pub(crate) struct CinemaTransition {
    /// From 0 in play to 1 in a cinema.
    pub progress: f32,
    /// How much closer than usual the world is seen, as a factor.
    pub zoom: f32,
}

impl CinemaTransition {
    /// A transition that is already over. `cinema_zoom` is `None` if there is no cinema.
    pub(crate) fn settled(cinema_zoom: Option<f32>) -> CinemaTransition {
        match cinema_zoom {
            Some(zoom) => CinemaTransition { progress: 1.0, zoom },
            None => CinemaTransition { progress: 0.0, zoom: 1.0 },
        }
    }

    /// Moves one tick towards a cinema with this zoom or, with `None`, towards play.
    pub(crate) fn advance(&mut self, cinema_zoom: Option<f32>) {
        let progress_per_second = if cinema_zoom.is_some() { PROGRESS_PER_SECOND } else { -PROGRESS_PER_SECOND };
        self.progress = (self.progress + progress_per_second * TICK_SECONDS).clamp(0.0, 1.0);
        self.zoom += (cinema_zoom.unwrap_or(1.0) - self.zoom) * ZOOM_EASING;
    }
}
