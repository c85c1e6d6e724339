// Draws the ground, one quad to a tile.
//
// For an edge, `parameters.rgb` is the colour of the rim. `style.x` has one bit for each of the nine tiles about this
// one, row by row, which is set if that tile has the same ground. Those tiles are blurred into a smooth field, from 0
// far outside the ground to 1 deep inside it. The shadow, the rim and the ground itself each begin at a level of it.
// Each fades in while the field rises by one part in `style.y`, and `style.z` is the shadow's opacity.

const SHADOW_LEVEL: f32 = 0.32;
const RIM_LEVEL: f32 = 0.42;
const INSIDE_LEVEL: f32 = 0.57;
// Two long waves cross the world and disturb the field, so that an edge wanders. These are in turns for each tile.
const FIRST_WANDER_WAVE: vec2f = vec2f(0.23, 0.11);
const SECOND_WANDER_WAVE: vec2f = vec2f(-0.17, 0.37);
const WANDER_STRENGTH: f32 = 0.06;

@fragment
fn fill_plain_ground(fragment: Fragment) -> @location(0) vec4f {
    let lighting = lighting_of(fragment);
    return through_fog(fragment.colour.rgb * lighting.colour, 1.0, lighting.visibility);
}

@fragment
fn fill_ground_edge(fragment: Fragment) -> @location(0) vec4f {
    let neighbours = u32(fragment.style.x);
    let rim_colour = fragment.parameters.rgb;
    let blurred = blur_neighbours(neighbours, to_unit_square(fragment.local_position));
    let field = blurred + wander_at(fragment.world_position) * WANDER_STRENGTH;

    let steepness = fragment.style.y;
    let shadow_opacity = fragment.style.z * share_above(SHADOW_LEVEL, field, steepness);
    let ground_opacity = share_above(RIM_LEVEL, field, steepness);
    let colour = mix(rim_colour, fragment.colour.rgb, share_above(INSIDE_LEVEL, field, steepness));
    let lighting = lighting_of(fragment);
    let opacity = max(ground_opacity, shadow_opacity);
    return through_fog(colour * lighting.colour * ground_opacity, opacity, lighting.visibility);
}

// The field at a point of the middle tile, whose corners are at 0 and 1.
fn blur_neighbours(neighbours: u32, position_in_tile: vec2f) -> f32 {
    let column_weights = spline_weights(position_in_tile.x);
    let top_row = dot(lowest_three_bits(neighbours), column_weights);
    let middle_row = dot(lowest_three_bits(neighbours >> 3u), column_weights);
    let bottom_row = dot(lowest_three_bits(neighbours >> 6u), column_weights);
    return dot(vec3f(top_row, middle_row, bottom_row), spline_weights(position_in_tile.y));
}

// The weights that a quadratic B-spline gives to three tiles in a line, at a share of the way across the middle one.
fn spline_weights(share: f32) -> vec3f {
    return vec3f(0.5 * (1.0 - share) * (1.0 - share), 0.5 + share - share * share, 0.5 * share * share);
}

fn lowest_three_bits(bits: u32) -> vec3f {
    return vec3f(vec3u(bits, bits >> 1u, bits >> 2u) & vec3u(1u));
}

fn wander_at(world_position: vec2f) -> f32 {
    return smooth_wave(dot(world_position, FIRST_WANDER_WAVE)) + smooth_wave(dot(world_position, SECOND_WANDER_WAVE));
}

fn share_above(level: f32, field: f32, steepness: f32) -> f32 {
    return smoothstep(0.0, 1.0, (field - level) * steepness + 0.5);
}
