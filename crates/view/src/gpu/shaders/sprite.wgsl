// Draws a region of the atlas, and enlarges pixel art.
//
// `parameters` holds the region's top left and bottom right corners, `style` is a `Shading` from quad.rs, and `colour`
// is a premultiplied tint.

// One point of a sprite. Sprites fill most pixels, so all that can be is worked out at their corners.
struct SpriteFragment {
    @builtin(position) clip_position: vec4f,
    @location(0) atlas_position: vec2f,
    @location(1) world_position: vec2f,
    // What the texel's colour is multiplied by. It is used only in quick light.
    @location(2) quick_gain: vec3f,
    // What a flash adds to an opaque texel.
    @location(3) @interpolate(flat, either) flash_colour: vec3f,
    @location(4) @interpolate(flat, either) tint: vec4f,
    @location(5) @interpolate(flat, either) style: vec4f,
}

@vertex
fn place_sprite_corner(@builtin(vertex_index) index: u32, quad: QuadInstance) -> SpriteFragment {
    let corner = corner_of(quad, index);
    return SpriteFragment(
        corner.clip_position,
        position_in_region(corner),
        corner.world_position,
        gain_of(corner.corner_light, quad.colour, quad.style),
        quad.colour.rgb * quad.style.y,
        quad.colour,
        quad.style,
    );
}

@fragment
fn fill_smooth_sprite(fragment: SpriteFragment) -> @location(0) vec4f {
    return shade(fragment, textureSampleLevel(atlas, linear_sampler, fragment.atlas_position, 0.0));
}

@fragment
fn fill_crisp_sprite(fragment: SpriteFragment) -> @location(0) vec4f {
    let atlas_size = vec2f(textureDimensions(atlas));
    return shade(fragment, textureLoad(atlas, vec2i(fragment.atlas_position * atlas_size), 0));
}

// For a list that has both kinds. At the middle of a texel, filtering gives that texel alone.
@fragment
fn fill_mixed_sprite(fragment: SpriteFragment) -> @location(0) vec4f {
    let is_crisp = fragment.style.w > 0.5;
    let atlas_size = vec2f(textureDimensions(atlas));
    let middle_of_texel = (floor(fragment.atlas_position * atlas_size) + 0.5) / atlas_size;
    let position = select(fragment.atlas_position, middle_of_texel, is_crisp);
    return shade(fragment, textureSampleLevel(atlas, linear_sampler, position, 0.0));
}

// Here the region is in pixels of the small picture.
@fragment
fn fill_enlarged(fragment: Fragment) -> @location(0) vec4f {
    return textureLoad(pass_input, vec2i(position_in_region(fragment)), 0);
}

fn position_in_region(fragment: Fragment) -> vec2f {
    return mix(fragment.parameters.xy, fragment.parameters.zw, to_unit_square(fragment.local_position));
}

// What a texel's colour is multiplied by: the light on it, its tint, and what a flash leaves of it.
fn gain_of(light: vec3f, tint: vec4f, style: vec4f) -> vec3f {
    let self_lit = style.x;
    let flash = style.y;
    return mix(light, max(light, vec3f(1.0)), self_lit) * tint.rgb * (1.0 - flash);
}

fn shade(fragment: SpriteFragment, texel: vec4f) -> vec4f {
    let opacity = texel.a * fragment.tint.a;
    let flash = fragment.flash_colour * texel.a;
    if has_quick_light {
        return vec4f(texel.rgb * fragment.quick_gain + flash, opacity);
    }
    let least_visibility = fragment.style.z;
    let lighting = read_light_map(fragment.world_position);
    let colour = texel.rgb * gain_of(lighting.colour, fragment.tint, fragment.style) + flash;
    return through_fog(colour, opacity, max(lighting.visibility, least_visibility));
}
