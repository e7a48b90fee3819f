// The menus and the score: egui's triangles, whose colours are sRGB with premultiplied alpha.

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var atlas_sampler: sampler;

// Whether the target's format does the sRGB encoding.
override TARGET_ENCODES: bool;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

// `place` runs from 0 to 1, starting at the top left.
@vertex
fn corner(@location(0) place: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0), uv, colour);
}

@fragment
fn tint(in: Corner) -> @location(0) vec4f {
    let colour = in.colour * textureSampleLevel(atlas, atlas_sampler, in.uv, 0.0);
    if TARGET_ENCODES {
        return vec4f(pow(colour.rgb, vec3f(2.2)), colour.a);
    }
    return colour;
}
