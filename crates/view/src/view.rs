//! The view of one world: what is kept from tick to tick, and the making of each frame from it.

use crate::animation::ActorAnimations;
use crate::atlas::Atlas;
use crate::cinema::CinemaTransition;
use crate::draw::{Canvas, MapPreview, draw_map_preview, draw_world};
use crate::effects::{Effects, FloatingNumber};
use crate::frame::{Frame, FrameStats};
use crate::options::DisplayOptions;
use crate::units::{PIXELS_PER_TILE, TICK_SECONDS};
use glam::Vec2;
use wickmoor_quest::tables::{Colour, Rect, Tables};
use wickmoor_sim::{ActorId, Event, SCREEN_SIZE, World};

/// The share of the remaining way that the ambient light covers each tick, when the scene changes it.
const AMBIENT_EASING: f32 = 0.03;
/// How strongly the brightness option bends the ambient light.
const BRIGHTNESS_STRENGTH: f32 = 1.2;
/// The shares of full resolution that are tried in turn when the atlas is full.
const ATLAS_QUALITIES: [f32; 3] = [1.0, 0.6, 0.3];

/// A view of a world, which remembers enough from tick to tick to draw it smoothly.
///
/// Call [`View::observe`] after each tick, and [`View::frame`] for each picture. Where a method takes `blend`, that is
/// how far the picture lies between the last tick but one, at 0, and the last tick, at 1.
pub struct View {
    /// The player's choices about how the world is drawn.
    pub options: DisplayOptions,
    /// How large the world is drawn, as a factor. Above 1, less of it is shown.
    pub zoom: f32,
    /// Whether a `cinema` is drawn as plain play is.
    pub ignores_cinema: bool,
    atlas: Atlas,
    animations: ActorAnimations,
    effects: Effects,
    cinema: CinemaTransition,
    /// The time since the scene began. It is counted in ticks observed, so that equal runs give equal pictures.
    clock_seconds: f32,
    /// The ambient light as it is drawn, which follows the scene's gradually. It is `None` until a tick is observed.
    ambient: Option<Colour>,
    last_frame_stats: FrameStats,
}

impl View {
    /// A view that has seen nothing yet. The seed decides how its sparks fly.
    pub fn new(seed: u64) -> View {
        View {
            options: DisplayOptions::default(),
            zoom: 1.0,
            ignores_cinema: false,
            atlas: Atlas::new(),
            animations: ActorAnimations::default(),
            effects: Effects::new(seed),
            cinema: CinemaTransition::settled(None),
            clock_seconds: 0.0,
            ambient: None,
            last_frame_stats: FrameStats::default(),
        }
    }

    /// Forgets the pictures that an edit of the quest has changed. Call it when the quest is replaced.
    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites || old.tilesets != new.tilesets {
            self.atlas = Atlas::new();
        }
    }

    /// Follows the world through one tick. Call it once after each, with that tick's events.
    pub fn observe(&mut self, world: &World, tables: &Tables, events: &[Event]) {
        if events.contains(&Event::Arrived) {
            self.forget_scene();
        }

        let cinema_zoom = if self.ignores_cinema { None } else { world.cinema_zoom(tables) };
        let is_first_tick_of_scene = self.clock_seconds == 0.0;
        if is_first_tick_of_scene {
            self.cinema = CinemaTransition::settled(cinema_zoom);
        }
        self.cinema.advance(cinema_zoom);
        self.clock_seconds += TICK_SECONDS;

        let mood = world.mood(tables);
        self.ambient = match self.ambient {
            Some(ambient) => Some(ambient.lerp(mood.ambient, AMBIENT_EASING)),
            None => Some(mood.ambient),
        };
        self.animations.observe(world, tables, &mood);
        self.effects.observe(world, tables, events);
    }

    /// The picture that the player sees, for a display on which it is `width_in_pixels` wide.
    pub fn frame(&mut self, world: &World, tables: &Tables, blend: f32, width_in_pixels: f32) -> Frame {
        // A cinema's zoom is left out, so that sprites are not rasterised afresh as it comes closer.
        let display_pixels_per_tile = width_in_pixels * self.zoom / SCREEN_SIZE.x;
        let size_in_tiles = SCREEN_SIZE / self.magnification();
        self.fit_in_atlas(display_pixels_per_tile, |view| view.paint_world(world, tables, blend, size_in_tiles))
    }

    /// The middle of the player's picture, cropped so that it fills a rectangle of any shape.
    pub fn frame_filling(&mut self, world: &World, tables: &Tables, size_in_pixels: Vec2) -> Frame {
        let display_pixels_per_tile = (size_in_pixels / SCREEN_SIZE).max_element();
        let size_in_tiles = size_in_pixels / display_pixels_per_tile;
        self.fit_in_atlas(display_pixels_per_tile, |view| view.paint_world(world, tables, 1.0, size_in_tiles))
    }

    /// A picture of a map with nothing running, for a display on which it is `width_in_pixels` wide.
    pub fn map_preview(&mut self, tables: &Tables, preview: &MapPreview, width_in_pixels: f32) -> Frame {
        let display_pixels_per_tile = width_in_pixels / preview.visible_area.size().x;
        self.fit_in_atlas(display_pixels_per_tile, |view| draw_map_preview(tables, &mut view.atlas, preview))
    }

    /// The point of the world that is at the middle of the screen, with any shaking.
    pub fn camera(&self, world: &World, blend: f32) -> Vec2 {
        let stage = world.stage();
        let shake = if self.options.shakes { self.effects.shake_offset(self.clock_seconds) } else { Vec2::ZERO };
        stage.previous_camera.lerp(stage.camera, blend) + shake
    }

    /// How much was drawn in the last frame.
    pub fn frame_stats(&self) -> FrameStats {
        self.last_frame_stats
    }

    /// How large the world is drawn, as a factor: [`View::zoom`] together with a cinema's.
    pub fn magnification(&self) -> f32 {
        self.zoom * self.cinema.zoom
    }

    /// How far a cinema has set in, from 0 in play to 1.
    pub fn cinema_progress(&self) -> f32 {
        self.cinema.progress
    }

    /// The point just above an actor's head, if the actor is drawn.
    pub fn point_above_head(&self, actor: ActorId, blend: f32) -> Option<Vec2> {
        let animation = self.animations.get(actor)?;
        Some(animation.position(blend) - Vec2::Y * animation.drawn_height)
    }

    /// The numbers that rise from those who are hurt or healed. The view has no font, so the HUD draws them.
    pub fn floating_numbers(&self) -> &[FloatingNumber] {
        &self.effects.floating_numbers
    }

    fn forget_scene(&mut self) {
        self.animations = ActorAnimations::default();
        self.effects.clear();
        self.clock_seconds = 0.0;
        self.ambient = None;
    }

    /// Paints a frame. If the atlas fills up, it is emptied and the frame painted again, less finely if need be.
    fn fit_in_atlas(&mut self, display_pixels_per_tile: f32, paint: impl Fn(&mut View) -> Frame) -> Frame {
        self.atlas.begin_frame(display_pixels_per_tile / PIXELS_PER_TILE);
        let mut frame = paint(self);
        for quality in ATLAS_QUALITIES {
            if !self.atlas.has_overflowed() {
                break;
            }
            self.atlas.clear(quality);
            frame = paint(self);
        }
        self.last_frame_stats = frame.stats();
        frame
    }

    fn paint_world(&mut self, world: &World, tables: &Tables, blend: f32, size_in_tiles: Vec2) -> Frame {
        let mood = world.mood(tables);
        let visible_area = Rect::around(self.camera(world, blend), size_in_tiles);
        // A power curve lifts the dark and leaves broad day alone.
        let exponent = (-self.options.brightness * BRIGHTNESS_STRENGTH).exp2();
        let ambient = self.ambient.unwrap_or(mood.ambient).powf(exponent);

        let mut canvas = Canvas::new(tables, &mut self.atlas, visible_area, ambient);
        canvas.clock_seconds = self.clock_seconds + blend * TICK_SECONDS;
        canvas.blend = blend;
        canvas.flash_strength = if self.options.flashes { 1.0 } else { 0.0 };
        canvas.hero_position = Some(world.hero().position());
        canvas.frame.vignette = 1.0;
        // The edges of fog are too sharp for quick light.
        canvas.frame.has_quick_light = self.options.quick_light && mood.eyes.is_none();
        draw_world(&mut canvas, world, &mood, &mut self.animations, &self.effects);
        canvas.finish()
    }
}
