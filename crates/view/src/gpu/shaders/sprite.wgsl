// Draws a region of the atlas.
//
// `parameters` holds the region's top left and bottom right corners, `style` is a `Shading` from quad.rs, and `colour`
// is a premultiplied tint.

@fragment
fn fill_sprite(fragment: Fragment) -> @location(0) vec4f {
    let self_lit = fragment.style.x;
    let flash = fragment.style.y;
    let least_visibility = fragment.style.z;

    let atlas_position = mix(fragment.parameters.xy, fragment.parameters.zw, to_unit_square(fragment.local_position));
    let texel = textureSampleLevel(atlas, linear_sampler, atlas_position, 0.0);
    let lighting = lighting_of(fragment);
    let full_light = max(lighting.colour, vec3f(1.0));
    let lit = texel.rgb * mix(lighting.colour, full_light, self_lit);
    let premultiplied_white = vec3f(texel.a);
    let flashed = mix(lit, premultiplied_white, flash);
    return through_fog(flashed, texel.a, max(lighting.visibility, least_visibility)) * fragment.colour;
}
