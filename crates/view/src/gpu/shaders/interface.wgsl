// Draws one of egui's meshes. Colours are premultiplied, and in gamma space.

struct Fragment {
    @builtin(position) clip_position: vec4f,
    @location(0) texture_position: vec2f,
    @location(1) colour: vec4f,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

// `position` runs from 0 to 1 across the window, from its top left corner.
@vertex
fn place_vertex(@location(0) position: vec2f, @location(1) texture_position: vec2f, @location(2) colour: vec4f) -> Fragment {
    return Fragment(vec4f(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0), texture_position, colour);
}

@fragment
fn fill_triangle(fragment: Fragment) -> @location(0) vec4f {
    return fragment.colour * textureSampleLevel(picture, picture_sampler, fragment.texture_position, 0.0);
}
