// Draws the light map. Its colour is the light that falls on each place, and its alpha is what fog lets through.
//
// For fog, `parameters.xy` is the corner of the fog map. For an eye's sight, `parameters.zw` is where the eye is,
// `style.x` is how far it sees, and `style.y` is its row of `rays`.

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
// Sight fades between these distances past the near side of a shape, so that the shape itself can be seen.
const SIGHT_INTO_SHAPE: vec2f = vec2f(0.15, 0.9);
const TURN: f32 = 6.2831853;
const EXPLORED_VISIBILITY: f32 = 0.5;
// Walls are drawn taller than their tiles, so what has been explored is shifted up a little with them.
const EXPLORED_SHIFT: vec2f = vec2f(0.0, 0.25);

@fragment
fn fill_lamp(fragment: Fragment) -> @location(0) vec4f {
    let brightness = 1.0 - smoothstep(LAMP_CORE, 1.0, length(fragment.local_position));
    return vec4f(fragment.colour.rgb * brightness, 0.0);
}

@fragment
fn fill_sight(fragment: Fragment) -> @location(0) vec4f {
    let nearness = 1.0 - smoothstep(SIGHT_CORE, 1.0, length(fragment.local_position));
    let map_corner = fragment.parameters.xy;
    let past_cells = line_of_sight(fragment.world_position - map_corner, fragment.parameters.zw - map_corner);
    return vec4f(0.0, 0.0, 0.0, past_cells * sight_past_shapes(fragment) * nearness);
}

@fragment
fn fill_explored(fragment: Fragment) -> @location(0) vec4f {
    let position = fragment.world_position - fragment.parameters.xy + EXPLORED_SHIFT;
    return vec4f(0.0, 0.0, 0.0, EXPLORED_VISIBILITY * explored_at(position));
}

// From 1 in front of the nearest shape, to 0 well behind it. Three rays are weighed, to soften a shadow's edge.
fn sight_past_shapes(fragment: Fragment) -> f32 {
    let ray_count = i32(textureDimensions(rays).x);
    let turns = atan2(fragment.local_position.y, fragment.local_position.x) / TURN + 0.5;
    let place_among_rays = turns * f32(ray_count);
    let weights = spline_weights(fract(place_among_rays));
    var sight = 0.0;
    for (var step = 0; step < 3; step += 1) {
        let ray = (i32(place_among_rays) + ray_count + step - 1) & (ray_count - 1);
        let reach = textureLoad(rays, vec2i(ray, i32(fragment.style.y)), 0).r;
        let past_shape = (length(fragment.local_position) - reach) * fragment.style.x;
        sight += weights[step] * (1.0 - smoothstep(SIGHT_INTO_SHAPE.x, SIGHT_INTO_SHAPE.y, past_shape));
    }
    return sight;
}

// From 1 where nothing is between a point and an eye, to 0 where a wall is. Positions from here on are on the fog map.
fn line_of_sight(position: vec2f, eye: vec2f) -> f32 {
    let stride = (eye - position) / SIGHT_STEPS;
    // This stays at 1 until the walk has left the wall that it started in.
    var own_wall = 1.0;
    var steps_in_wall = 0.0;
    for (var steps_taken = 0.0; steps_taken < SIGHT_STEPS; steps_taken += 1.0) {
        let wall = wall_at(position + stride * steps_taken);
        own_wall = min(own_wall, wall);
        steps_in_wall += wall - own_wall * OWN_WALL_DISCOUNT;
    }
    return 1.0 - smoothstep(THINNEST_WALL, THICKEST_WALL, steps_in_wall * length(stride));
}

// From 0 to 1. The fog map is filtered, so that walls have round corners and their shadows have soft edges.
fn wall_at(position: vec2f) -> f32 {
    return smoothstep(0.3, 0.7, read_fog_map(position).r);
}

// From 0 to 1.
fn explored_at(position: vec2f) -> f32 {
    return smoothstep(0.2, 0.6, read_fog_map(position).g);
}

fn read_fog_map(position: vec2f) -> vec4f {
    let map_size = vec2f(textureDimensions(pass_input));
    return textureSampleLevel(pass_input, linear_sampler, position / map_size, 0.0);
}
