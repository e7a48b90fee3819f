// The menus, on a rectangle in the room.

@group(2) @binding(0) var panel_texture: texture_2d<f32>;
@group(2) @binding(1) var panel_sampler: sampler;

// Whether sampling gives linear light, as an sRGB texture does.
override PANEL_DECODES: bool;

struct OnPanel {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn panel_vertex(@builtin(vertex_index) corner: u32, @location(0) position: vec3f, view: View) -> OnPanel {
    let clip = frame.eyes[eye_index(view)].clip_from_table * vec4f(position, 1.0);
    return OnPanel(clip, vec2f(f32(corner & 1u), f32(corner >> 1u)));
}

@fragment
fn panel_fragment(in: OnPanel) -> @location(0) vec4f {
    // The texture has no smaller copies, so four samples keep distant text from shimmering.
    let a = 0.125 * dpdx(in.uv) + 0.375 * dpdy(in.uv);
    let b = 0.375 * dpdx(in.uv) - 0.125 * dpdy(in.uv);
    let texel = 0.25 * (textureSample(panel_texture, panel_sampler, in.uv + a) + textureSample(panel_texture, panel_sampler, in.uv - a)
        + textureSample(panel_texture, panel_sampler, in.uv + b) + textureSample(panel_texture, panel_sampler, in.uv - b));
    let from_edge = saturate(min(in.uv, 1.0 - in.uv) / fwidth(in.uv));

    var colour = texel.rgb / max(texel.a, 0.001);
    if TARGET_ENCODES && !PANEL_DECODES {
        colour = select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour < vec3f(0.04045));
    }
    if PANEL_DECODES && !TARGET_ENCODES {
        colour = srgb(colour);
    }
    // The alpha was chosen for blending after the gamma curve. Before it, the same would let five times as much by.
    let cover = select(texel.a, 1.0 - pow(saturate(1.0 - texel.a), 2.2), TARGET_ENCODES);
    return vec4f(colour * frame.brightness, 1.0) * cover * from_edge.x * from_edge.y;
}
