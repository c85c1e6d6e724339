// Draws the light map. Its colour is the light that falls on each place, and its alpha is what fog lets through.
//
// `style.x` is the kind of light. For an eye's sight, `parameters.xy` is where the eye is.

// The kinds, as quad.rs numbers them. Any other is the thinning of fog over what has been explored.
const LIGHT_LAMP: u32 = 0u;
const LIGHT_SIGHT: u32 = 1u;

// The shares of their radii at which a lamp's light and an eye's sight begin to fade.
const LAMP_CORE: f32 = 0.1;
const SIGHT_CORE: f32 = 0.55;
// How many points are looked at between a pixel and an eye.
const SIGHT_STEPS: f32 = 32.0;
// The wall that a pixel is itself part of counts for this much less, so that a wall's near side can be seen.
const OWN_WALL_DISCOUNT: f32 = 0.62;
// Sight begins to fade behind the first thickness of wall, and is gone behind the second.
const THINNEST_WALL: f32 = 0.1;
const THICKEST_WALL: f32 = 0.7;
const EXPLORED_VISIBILITY: f32 = 0.5;
// Walls are drawn taller than their tiles, so what has been explored is shifted up a little with them.
const EXPLORED_SHIFT: vec2f = vec2f(0.0, 0.25);

@fragment
fn fill_light(fragment: Fragment) -> @location(0) vec4f {
    let kind = u32(fragment.style.x);
    let share_of_radius = length(fragment.local_position);
    if kind == LIGHT_LAMP {
        let brightness = 1.0 - smoothstep(LAMP_CORE, 1.0, share_of_radius);
        return vec4f(fragment.colour.rgb * brightness, 0.0);
    }
    if kind == LIGHT_SIGHT {
        let nearness = 1.0 - smoothstep(SIGHT_CORE, 1.0, share_of_radius);
        let unblocked = line_of_sight(fragment.world_position, fragment.parameters.xy);
        return vec4f(0.0, 0.0, 0.0, unblocked * nearness);
    }
    return vec4f(0.0, 0.0, 0.0, EXPLORED_VISIBILITY * explored_at(fragment.world_position + EXPLORED_SHIFT));
}

// From 1 where nothing is between a point and an eye, to 0 where a wall is.
fn line_of_sight(world_position: vec2f, eye: vec2f) -> f32 {
    let stride = (eye - world_position) / SIGHT_STEPS;
    // This stays at 1 until the walk has left the wall that it started in.
    var own_wall = 1.0;
    var steps_in_wall = 0.0;
    for (var steps_taken = 0.0; steps_taken < SIGHT_STEPS; steps_taken += 1.0) {
        let wall = wall_at(world_position + stride * steps_taken);
        own_wall = min(own_wall, wall);
        steps_in_wall += wall - own_wall * OWN_WALL_DISCOUNT;
    }
    return 1.0 - smoothstep(THINNEST_WALL, THICKEST_WALL, steps_in_wall * length(stride));
}

// From 0 to 1. The fog map is filtered, so that walls have round corners and their shadows have soft edges.
fn wall_at(world_position: vec2f) -> f32 {
    return smoothstep(0.3, 0.7, read_fog_map(world_position).r);
}

// From 0 to 1.
fn explored_at(world_position: vec2f) -> f32 {
    return smoothstep(0.2, 0.6, read_fog_map(world_position).g);
}

fn read_fog_map(world_position: vec2f) -> vec4f {
    let map_size = vec2f(textureDimensions(pass_input));
    return textureSampleLevel(pass_input, linear_sampler, world_position / map_size, 0.0);
}
