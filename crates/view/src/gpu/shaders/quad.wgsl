// What all the shaders share: the bindings, the vertex shader, and the reading of the light map.
//
// Positions are in tiles. Colours are in gamma space, as they are in SVG files and in egui's framebuffer, and every
// fragment shader gives its colour premultiplied by its opacity.

// The same as `SceneUniform` in renderer.rs.
struct Scene {
    camera: vec2f,
    half_screen: vec2f,
    fog_colour: vec3f,
    // How much darker the screen's corners are, from 0 to 1.
    vignette: f32,
}

// The same as `Quad` in quad.rs. Each fragment shader says what `parameters` and `style` mean to it.
struct QuadInstance {
    @location(0) centre: vec2f,
    @location(1) right: vec2f,
    @location(2) down: vec2f,
    @location(3) colour: vec4f,
    @location(4) parameters: vec4f,
    @location(5) style: vec4f,
}

// One point of a quad.
struct Fragment {
    @builtin(position) clip_position: vec4f,
    // From -1 to 1 across the quad, each way.
    @location(0) local_position: vec2f,
    @location(1) world_position: vec2f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    @location(3) @interpolate(flat, either) parameters: vec4f,
    @location(4) @interpolate(flat, either) style: vec4f,
    // The light at the quad's corners, blended. It is used only in quick light.
    @location(5) corner_light: vec3f,
}

// The light that falls on a point.
struct Lighting {
    colour: vec3f,
    // The share of the point that fog lets through.
    visibility: f32,
}

// Whether the light map is read at each corner, and not at each pixel.
override has_quick_light: bool;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var linear_sampler: sampler;
// The fog map in the light pass, the light map in the world pass, and pixel art in the pass that enlarges it.
@group(0) @binding(2) var pass_input: texture_2d<f32>;
@group(0) @binding(3) var atlas: texture_2d<f32>;
// How far eyes see before they meet a shape. draw/fog.rs describes it.
@group(0) @binding(4) var rays: texture_2d<f32>;

// A full vignette brightens the screen's middle by this share, and darkens it with the square of the distance.
const VIGNETTE_LIFT: f32 = 0.12;
const VIGNETTE_FALLOFF: f32 = 0.17;

@vertex
fn place_corner(@builtin(vertex_index) index: u32, quad: QuadInstance) -> Fragment {
    return corner_of(quad, index);
}

fn corner_of(quad: QuadInstance, index: u32) -> Fragment {
    let local_position = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let world_position = quad.centre + quad.right * local_position.x + quad.down * local_position.y;
    let screen_position = to_screen(world_position);
    let clip_position = vec4f(screen_position.x, -screen_position.y, 0.0, 1.0);
    var corner_light = vec3f(1.0);
    if has_quick_light {
        corner_light = read_light_map(world_position).colour;
    }
    return Fragment(
        clip_position,
        local_position,
        world_position,
        quad.colour,
        quad.parameters,
        quad.style,
        corner_light,
    );
}

// From -1 to 1 across the screen, each way, with y growing downwards.
fn to_screen(world_position: vec2f) -> vec2f {
    return (world_position - scene.camera) / scene.half_screen;
}

// From the range -1 to 1, to the range 0 to 1.
fn to_unit_square(position: vec2f) -> vec2f {
    return position * 0.5 + 0.5;
}

fn read_light_map(world_position: vec2f) -> Lighting {
    let screen_position = to_screen(world_position);
    let texel = textureSampleLevel(pass_input, linear_sampler, to_unit_square(screen_position), 0.0);
    let vignette = 1.0 + scene.vignette * (VIGNETTE_LIFT - VIGNETTE_FALLOFF * dot(screen_position, screen_position));
    return Lighting(texel.rgb * vignette, texel.a);
}

fn lighting_of(fragment: Fragment) -> Lighting {
    if has_quick_light {
        // Quick light is never used in fog.
        return Lighting(fragment.corner_light, 1.0);
    }
    return read_light_map(fragment.world_position);
}

// A premultiplied colour as it is seen through fog, with its opacity.
fn through_fog(colour: vec3f, opacity: f32, visibility: f32) -> vec4f {
    return vec4f(mix(scene.fog_colour * opacity, colour, visibility), opacity);
}

// A wave from -0.5 to 0.5 that repeats at each whole number. It is cheaper than a sine.
fn smooth_wave(turns: f32) -> f32 {
    let triangle_wave = abs(fract(turns) * 2.0 - 1.0);
    return triangle_wave * triangle_wave * (3.0 - 2.0 * triangle_wave) - 0.5;
}
