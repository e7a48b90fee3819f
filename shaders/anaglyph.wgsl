// Joins two eyes' pictures, held side by side, for red and cyan glasses.

@group(0) @binding(0) var eyes: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn join(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let left = textureLoad(eyes, vec2u(pixel.xy), 0).rgb;
    let right = textureLoad(eyes, vec2u(pixel.xy) + vec2u(textureDimensions(eyes).x / 2u, 0u), 0).rgb;
    // The left eye gets its whole picture as red, or blue cloth would be black to it; and a red ball lends the right
    // eye a little green for the same reason.
    return vec4f(dot(left, vec3f(0.35, 0.5, 0.15)), mix(right.g, right.r, 0.2), right.b, 1.0);
}
