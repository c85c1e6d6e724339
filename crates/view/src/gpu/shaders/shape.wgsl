// Draws shapes: discs, glows, bars, wedges, and the outlined sectors and lanes that show where a blow will land.
//
// The whole part of `style.x` is the kind of shape. For an outlined one, `style` is a `Fill` from quad.rs, and
// `parameters.zw` is half the quad's size. No shape is darkened by the scene's light.

// The kinds, as quad.rs numbers them. Any other spot is a plain bar, and any other outlined shape is a sector.
const SHAPE_DISC: f32 = 0.0;
const SHAPE_GLOW: f32 = 1.0;
const SHAPE_WEDGE: f32 = 3.0;
const SHAPE_LANE: f32 = 5.0;

// The room that quad.rs leaves round an outlined shape.
const OUTLINE_MARGIN: f32 = 0.1;
const EDGE_SOFTNESS: f32 = 0.015;
// The bright rim fades in between these distances from the edge, which are below 0 since they are inside it.
const RIM_START: f32 = -0.085;
const RIM_FULL: f32 = -0.06;
const RIM_OPACITY: f32 = 0.9;
const RIM_WHITENESS: f32 = 0.35;
const FILL_FRONT_SOFTNESS: f32 = 0.008;
const STRIPES_PER_TILE: f32 = 1.3;
const STRIPE_OPACITY: f32 = 0.55;
const PALE_STRIPE_WHITENESS: f32 = 0.3;
const DARK_STRIPE_DARKNESS: f32 = 0.7;

@fragment
fn fill_spot(fragment: Fragment) -> @location(0) vec4f {
    let is_glow = fragment.style.x == SHAPE_GLOW;
    // A wedge is the half of its quad that has the first corner.
    let is_cut_off = fragment.style.x == SHAPE_WEDGE && fragment.local_position.x + fragment.local_position.y > 0.0;
    let coverage = select(f32(!is_cut_off), disc_coverage(fragment), fragment.style.x == SHAPE_DISC);
    let strength = select(coverage, glow_strength(fragment), is_glow) * fragment.colour.a;
    // A glow has no opacity, and so its colour is added to what is under it.
    return vec4f(fragment.colour.rgb * strength, select(strength, 0.0, is_glow));
}

@fragment
fn fill_outlined(fragment: Fragment) -> @location(0) vec4f {
    let measures = select(measure_sector(fragment), measure_lane(fragment), fragment.style.x >= SHAPE_LANE);
    return outlined(fragment, measures.x, measures.y);
}

fn disc_coverage(fragment: Fragment) -> f32 {
    let softness = fragment.parameters.x;
    return 1.0 - smoothstep(1.0 - softness, 1.0, length(fragment.local_position));
}

fn glow_strength(fragment: Fragment) -> f32 {
    let least_visibility = fragment.parameters.x;
    let visibility = max(lighting_of(fragment).visibility, least_visibility);
    let falloff = max(1.0 - length(fragment.local_position), 0.0);
    return falloff * falloff * visibility;
}

// In tiles from an outlined shape's centre, with x along its heading.
fn position_in_shape(fragment: Fragment) -> vec2f {
    return fragment.local_position * fragment.parameters.zw;
}

// This and `measure_lane` give the last two arguments of `outlined`.
fn measure_sector(fragment: Fragment) -> vec2f {
    let side = fragment.parameters.xy;
    let radius = fragment.parameters.z - OUTLINE_MARGIN;
    let position = position_in_shape(fragment);
    let from_centre = length(position);

    let along_side = position.x * side.x + abs(position.y) * side.y;
    let across_side = abs(position.y) * side.x - position.x * side.y;
    let beyond_side = select(across_side, from_centre * sign(across_side), along_side < 0.0);
    // A whole circle has no sides, so every point is well inside them.
    let outside_sides = select(beyond_side, -1.0, all(side == vec2f(0.0)));
    return vec2f(max(from_centre - radius, outside_sides), from_centre / radius);
}

fn measure_lane(fragment: Fragment) -> vec2f {
    let corner_radius = fragment.parameters.x;
    let half_size = fragment.parameters.zw - OUTLINE_MARGIN;
    let position = position_in_shape(fragment);

    // The distance from a smaller box with square corners, less the radius that rounds them.
    let beyond_box = abs(position) - (half_size - corner_radius);
    let outside_box = length(max(beyond_box, vec2f(0.0))) + min(max(beyond_box.x, beyond_box.y), 0.0);
    return vec2f(outside_box - corner_radius, position.x / half_size.x * 0.5 + 0.5);
}

// `distance_outside` is in tiles, and is below 0 inside the shape. `way_along` runs from 0 to 1 the way that it fills.
fn outlined(fragment: Fragment, distance_outside: f32, way_along: f32) -> vec4f {
    // This is 1 or 0, since a half is added to the kind of a striped shape.
    let stripe_strength = fract(fragment.style.x) * 2.0;
    let base_opacity = fragment.style.y;
    let filled_opacity = fragment.style.z;
    let progress = fragment.style.w;

    let inside = 1.0 - smoothstep(-EDGE_SOFTNESS, EDGE_SOFTNESS, distance_outside);
    let rim = smoothstep(RIM_START, RIM_FULL, distance_outside);
    let filled = 1.0 - smoothstep(progress - FILL_FRONT_SOFTNESS, progress, way_along);
    // The fill is strongest at its advancing front.
    let fill_gradient = 0.45 + 0.55 * way_along / max(progress, 0.01);
    let opacity = inside * max(rim * RIM_OPACITY, base_opacity + filled_opacity * filled * fill_gradient);

    // There are pale stripes and dark ones, so that they show on any ground.
    let diagonal_wave = smooth_wave((fragment.world_position.x + fragment.world_position.y) * STRIPES_PER_TILE);
    let stripe_wave = stripe_strength * inside * (1.0 - rim) * diagonal_wave;
    let pale = crest_of(stripe_wave);
    let dark = crest_of(-stripe_wave);
    let whiteness = max(rim * RIM_WHITENESS, pale * PALE_STRIPE_WHITENESS);
    let colour = mix(fragment.colour.rgb, vec3f(1.0), whiteness) * (1.0 - DARK_STRIPE_DARKNESS * dark);
    let striped_opacity = max(opacity, mix(opacity, STRIPE_OPACITY, pale + dark));
    return vec4f(colour, 1.0) * striped_opacity * fragment.colour.a;
}

// 1 near the top of a `smooth_wave`, and otherwise 0.
fn crest_of(wave: f32) -> f32 {
    return smoothstep(0.3, 0.4, wave);
}
