// Colours are in gamma space, as in the SVG sources and in egui's framebuffer, and premultiplied.

struct Scene {
    camera: vec2f,
    half_screen: vec2f,
    // The fourth number is the strength of the vignette.
    fog: vec4f,
}

// Light is read at each corner, and not at each pixel.
override quick: bool;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var smooth_sampler: sampler;
// For the light pass the tiles; otherwise the light, with what fog lets through in its alpha.
@group(0) @binding(2) var under: texture_2d<f32>;
@group(0) @binding(3) var atlas: texture_2d<f32>;

struct Point {
    @builtin(position) position: vec4f,
    // From -1 to 1 across the quad.
    @location(0) local: vec2f,
    @location(1) world: vec2f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    @location(3) @interpolate(flat, either) a: vec4f,
    @location(4) @interpolate(flat, either) b: vec4f,
    @location(5) light: vec3f,
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) middle: vec2f,
    @location(1) axes: vec4f,
    @location(2) colour: vec4f,
    @location(3) a: vec4f,
    @location(4) b: vec4f,
) -> Point {
    let local = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let world = middle + axes.xy * local.x + axes.zw * local.y;
    let clip = (world - scene.camera) / scene.half_screen;
    var light = vec3f(1.0);
    if quick {
        light = light_at(world).rgb;
    }
    return Point(vec4f(clip.x, -clip.y, 0.0, 1.0), local, world, colour, a, b, light);
}

fn lighting(p: Point) -> vec4f {
    if quick {
        return vec4f(p.light, 1.0);
    }
    return light_at(p.world);
}

fn light_at(world: vec2f) -> vec4f {
    let screen = (world - scene.camera) / scene.half_screen;
    let light = textureSampleLevel(under, smooth_sampler, screen * 0.5 + 0.5, 0.0);
    let vignette = 1.0 + scene.fog.w * (0.12 - 0.17 * dot(screen, screen));
    return vec4f(light.rgb * vignette, light.a);
}

// What fog lets through of a premultiplied colour.
fn fogged(colour: vec3f, opacity: f32, light: vec4f) -> vec3f {
    return mix(scene.fog.rgb * opacity, colour, light.a);
}

// Filtered, so that walls have round corners and shadows have soft edges.
fn wall_at(world: vec2f) -> f32 {
    let at = world / vec2f(textureDimensions(under));
    return smoothstep(0.3, 0.7, textureSampleLevel(under, smooth_sampler, at, 0.0).r);
}

// Adds up the wall between a pixel and the eye. A wall may show its near side; nothing behind one does.
fn in_sight(world: vec2f, eye: vec2f) -> f32 {
    let steps = 32.0;
    let stride = (eye - world) / steps;
    var own = 1.0;
    var depth = 0.0;
    for (var n = 0.0; n < steps; n += 1.0) {
        let wall = wall_at(world + stride * n);
        own = min(own, wall);
        depth += wall - own * 0.62;
    }
    return 1.0 - smoothstep(0.1, 0.7, depth * length(stride));
}

@fragment
fn light(p: Point) -> @location(0) vec4f {
    let reach = length(p.local);
    if p.b.x < 0.5 {
        let falloff = 1.0 - smoothstep(0.1, 1.0, reach);
        return vec4f(p.colour.rgb * falloff, 0.0);
    }
    if p.b.x < 1.5 {
        return vec4f(0.0, 0.0, 0.0, in_sight(p.world, p.a.xy) * (1.0 - smoothstep(0.55, 1.0, reach)));
    }
    // Walls are drawn taller than their tiles, so memory is shifted up a little with them.
    let at = (p.world + vec2f(0.0, 0.25)) / vec2f(textureDimensions(under));
    return vec4f(0.0, 0.0, 0.0, 0.5 * smoothstep(0.2, 0.6, textureSampleLevel(under, smooth_sampler, at, 0.0).g));
}

fn spline(t: f32) -> vec3f {
    return vec3f(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t - t * t, 0.5 * t * t);
}

fn row(mask: u32) -> vec3f {
    return vec3f(vec3u(mask, mask >> 1u, mask >> 2u) & vec3u(1u));
}

fn wave(t: f32) -> f32 {
    let saw = abs(fract(t) * 2.0 - 1.0);
    return saw * saw * (3.0 - 2.0 * saw) - 0.5;
}

// Ground that has no edge near.
@fragment
fn plain(p: Point) -> @location(0) vec4f {
    let light = lighting(p);
    return vec4f(fogged(p.colour.rgb * light.rgb, 1.0, light), 1.0);
}

// The tiles round about are blurred into a smooth field; its half-way line, made to wander, is the edge.
@fragment
fn ground(p: Point) -> @location(0) vec4f {
    let mask = u32(p.b.x);
    let across = spline(p.local.x * 0.5 + 0.5);
    let rows = vec3f(dot(row(mask), across), dot(row(mask >> 3u), across), dot(row(mask >> 6u), across));
    let wander = wave(dot(p.world, vec2f(0.23, 0.11))) + wave(dot(p.world, vec2f(-0.17, 0.37)));
    let field = dot(rows, spline(p.local.y * 0.5 + 0.5)) + wander * 0.06;
    let cover = smoothstep(0.41, 0.43, field);
    let shade = 0.16 * smoothstep(0.31, 0.33, field);
    let colour = mix(p.a.rgb, p.colour.rgb, smoothstep(0.56, 0.58, field));
    let light = lighting(p);
    return vec4f(fogged(colour * light.rgb * cover, max(cover, shade), light), max(cover, shade));
}

@fragment
fn sprite(p: Point) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, smooth_sampler, mix(p.a.xy, p.a.zw, p.local * 0.5 + 0.5), 0.0);
    let light = lighting(p);
    let lit = texel.rgb * mix(light.rgb, max(light.rgb, vec3f(1.0)), p.b.x);
    let seen = vec4f(light.rgb, max(light.a, p.b.z));
    return vec4f(fogged(mix(lit, vec3f(texel.a), p.b.y), texel.a, seen), texel.a) * p.colour;
}

// `edge` is the distance outside the shape, in tiles, and `along` runs from 0 to 1 the way it fills.
fn outlined(p: Point, edge: f32, along: f32) -> vec4f {
    let inside = 1.0 - smoothstep(-0.015, 0.015, edge);
    let rim = smoothstep(-0.085, -0.06, edge);
    let filled = 1.0 - smoothstep(p.b.w - 0.008, p.b.w, along);
    let opacity = inside * max(rim * 0.9, p.b.y + p.b.z * filled * (0.45 + 0.55 * along / max(p.b.w, 0.01)));
    // Pale stripes and dark ones, so that it shows on any ground.
    let across = fract(p.b.x) * 2.0 * inside * (1.0 - rim) * wave((p.world.x + p.world.y) * 1.3);
    let pale = smoothstep(0.3, 0.4, across);
    let dark = smoothstep(0.3, 0.4, -across);
    let colour = mix(p.colour.rgb, vec3f(1.0), max(rim * 0.35, pale * 0.3)) * (1.0 - 0.7 * dark);
    return vec4f(colour, 1.0) * max(opacity, mix(opacity, 0.55, pale + dark)) * p.colour.a;
}

@fragment
fn shape(p: Point) -> @location(0) vec4f {
    let reach = length(p.local);
    let at = p.local * p.a.zw;
    switch u32(p.b.x) {
        case 0u: {
            return vec4f(p.colour.rgb, 1.0) * p.colour.a * (1.0 - smoothstep(1.0 - p.a.x, 1.0, reach));
        }
        case 1u: {
            let falloff = max(1.0 - reach, 0.0);
            return vec4f(p.colour.rgb * p.colour.a * falloff * falloff * max(lighting(p).a, p.a.x), 0.0);
        }
        case 2u: {
            let beyond = atan2(abs(at.y), at.x) - p.a.y;
            let side = select(length(at) * sin(clamp(beyond, -1.57, 1.57)), -1.0, p.a.y > 3.1);
            return outlined(p, max(length(at) - p.a.x, side), length(at) / p.a.x);
        }
        case 3u: {
            let out = abs(at) - (p.a.zw - 0.1 - p.a.x);
            let edge = length(max(out, vec2f(0.0))) + min(max(out.x, out.y), 0.0) - p.a.x;
            return outlined(p, edge, at.x / (p.a.z - 0.1) * 0.5 + 0.5);
        }
        default: {
            return vec4f(p.colour.rgb, 1.0) * p.colour.a;
        }
    }
}
