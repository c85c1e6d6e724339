//! The view of one world: what is kept from tick to tick, and the making of each frame from it.

use crate::animation::ActorAnimations;
use crate::atlas::{Atlas, Fineness};
use crate::cinema::CinemaTransition;
use crate::draw::{Canvas, MapPreview, draw_map_preview, draw_world};
use crate::effects::Effects;
use crate::floating_numbers::FloatingNumber;
use crate::frame::{Frame, FrameStats};
use crate::options::DisplayOptions;
use crate::pixel_grid::{PixelGrid, Projection};
use crate::quad::Quad;
use crate::units::{PIXELS_PER_TILE, TICK_SECONDS};
use glam::Vec2;
use wickmoor_assets::ArtSizes;
use wickmoor_quest::tables::{Colour, Rect, Tables};
use wickmoor_sim::{ActorId, Event, World};

/// The share of the remaining way that the ambient light covers each tick, when the scene changes it.
const AMBIENT_EASING: f32 = 0.03;
/// How strongly the brightness option bends the ambient light.
const BRIGHTNESS_STRENGTH: f32 = 1.2;
/// The shares of full resolution that are tried in turn when the atlas is full.
const ATLAS_QUALITIES: [f32; 4] = [1.0, 0.6, 0.3, 0.1];
/// What the clock reads in the picture of a scene that has not ticked.
const FIRST_PICTURE_SECONDS: f32 = 2.0 * TICK_SECONDS;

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
    /// That of the last frame, if it showed pixel art or a map's own pictures. Those keep their exact colours, and the
    /// camera keeps to whole pixels.
    exact_projection: Option<Projection>,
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
            exact_projection: None,
            last_frame_stats: FrameStats::default(),
        }
    }

    /// Forgets the pictures that an edit of the quest has changed. Call it when the quest is replaced.
    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites || ArtSizes::of(old) != ArtSizes::of(new) || old.tilesets != new.tilesets {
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

    /// The picture that the player sees. It fills a rectangle of this size, and is cropped if that has another shape.
    ///
    /// [`Viewport::fit`](crate::Viewport::fit) gives the size that shows all of it.
    pub fn frame(&mut self, world: &World, tables: &Tables, blend: f32, size_in_pixels: Vec2) -> Frame {
        let projection = Projection::new(&tables.style, size_in_pixels, self.zoom * self.cinema.zoom);
        let has_own_pictures = tables[tables[world.stage().scene].tileset].cell_size_in_pixels.is_some();
        self.exact_projection = (has_own_pictures || tables.style.pixels_per_tile.is_some()).then_some(projection);
        let display_scale = projection.grid.pixels_per_tile / PIXELS_PER_TILE;
        let fineness = match projection.enlargement {
            Some(_) => Fineness::exact(display_scale),
            // A cinema's zoom is left out, so that sprites are not rasterised afresh as it comes closer.
            None => {
                let unzoomed = Projection::new(&tables.style, size_in_pixels, self.zoom);
                Fineness::smooth(unzoomed.grid.pixels_per_tile / PIXELS_PER_TILE)
            }
        };
        self.fit_in_atlas(fineness, |view| view.paint_world(world, tables, blend, &projection))
    }

    /// A picture of a map with nothing running, for a display on which it is `width_in_pixels` wide.
    pub fn map_preview(&mut self, tables: &Tables, preview: &MapPreview, width_in_pixels: f32) -> Frame {
        let grid = PixelGrid { pixels_per_tile: width_in_pixels / preview.visible_area.size().x };
        let fineness = Fineness::smooth(grid.pixels_per_tile / PIXELS_PER_TILE);
        self.fit_in_atlas(fineness, |view| draw_map_preview(tables, &mut view.atlas, preview, grid))
    }

    /// The point of the world that is at the middle of the screen, with any shaking.
    pub fn camera(&self, world: &World, blend: f32) -> Vec2 {
        let camera = self.free_camera(world, blend);
        self.exact_projection.map_or(camera, |projection| projection.snapped_area(camera).middle())
    }

    /// How much was drawn in the last frame.
    pub fn frame_stats(&self) -> FrameStats {
        self.last_frame_stats
    }

    /// How large the world is drawn, as a factor: [`View::zoom`] together with a cinema's. Pixel art goes in steps.
    pub fn magnification(&self) -> f32 {
        let enlargement = self.exact_projection.and_then(|projection| projection.enlargement);
        self.zoom * self.cinema.zoom * enlargement.map_or(1.0, |enlargement| enlargement.rounding)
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

    /// Whether an actor is drawn, and is not hidden by fog or faded away.
    pub fn is_showing(&self, actor: ActorId) -> bool {
        self.animations.get(actor).is_some_and(|animation| animation.opacity > 0.0)
    }

    /// The numbers that rise from those who are hurt or healed. The view has no font, so the HUD draws them.
    pub fn floating_numbers(&self) -> &[FloatingNumber] {
        &self.effects.floating_numbers.numbers
    }

    /// The camera, before it is put on a whole pixel.
    fn free_camera(&self, world: &World, blend: f32) -> Vec2 {
        let stage = world.stage();
        let shake = if self.options.shakes { self.effects.shake_offset(self.clock_seconds) } else { Vec2::ZERO };
        stage.previous_camera.lerp(stage.camera, blend) + shake
    }

    fn forget_scene(&mut self) {
        self.animations = ActorAnimations::default();
        self.effects.clear();
        self.clock_seconds = 0.0;
        self.ambient = None;
    }

    /// Paints a frame. If the atlas fills up, it is emptied and the frame painted again, less finely if need be.
    fn fit_in_atlas(&mut self, fineness: Fineness, paint: impl Fn(&mut View) -> Frame) -> Frame {
        self.atlas.begin_frame(fineness);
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

    fn paint_world(&mut self, world: &World, tables: &Tables, blend: f32, projection: &Projection) -> Frame {
        let mood = world.mood(tables);
        let camera = self.camera(world, blend);
        let camera_shift = camera - self.free_camera(world, blend);
        let visible_area = Rect::around(camera, projection.size_in_tiles);
        // A power curve lifts the dark and leaves broad day alone.
        let exponent = (-self.options.brightness * BRIGHTNESS_STRENGTH).exp2();
        let ambient = self.ambient.unwrap_or(mood.ambient).powf(exponent);

        let mut canvas = Canvas::new(tables, &mut self.atlas, visible_area, projection.grid, ambient);
        canvas.camera_shift = camera_shift;
        canvas.clock_seconds = self.clock_seconds + blend * TICK_SECONDS;
        canvas.tile_seconds = (canvas.clock_seconds - FIRST_PICTURE_SECONDS).max(0.0);
        canvas.has_parallax = true;
        canvas.blend = blend;
        canvas.flash_strength = if self.options.flashes { 1.0 } else { 0.0 };
        canvas.hero_position = Some(world.hero().position());
        canvas.frame.vignette = if self.exact_projection.is_some() { 0.0 } else { 1.0 };
        canvas.frame.enlargement = projection.enlargement;
        canvas.frame.enlarged = projection.enlargement.map(|how| Quad::enlarged(visible_area, how.shown_size));
        // The edges of fog are too sharp for quick light.
        canvas.frame.has_quick_light = self.options.quick_light && mood.eyes.is_none();
        draw_world(&mut canvas, world, &mood, &mut self.animations, &self.effects);
        canvas.finish()
    }
}
