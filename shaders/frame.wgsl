// What every shader knows: the eyes, the table, and how a colour reaches the target.
// The renderer puts `View` and `eye_index` before this, since they differ with and without multiview.

struct Eye {
    clip_from_table: mat4x4f,
    position: vec3f,
    // The width of a pixel one metre ahead.
    pixel: f32,
}

struct Frame {
    eyes: array<Eye, 2>,
    cloth: vec3f,
    // 1, or less in a fade.
    brightness: f32,
    // From the centre to the noses.
    half_size: vec2f,
    rail_width: f32,
    ball_radius: f32,
    // Three lamps hang in a row along x.
    lamp_half_size: vec2f,
    lamp_spacing: f32,
    lamp_height: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var grain_texture: texture_2d<f32>;
@group(1) @binding(1) var grain_sampler: sampler;
@group(1) @binding(2) var number_texture: texture_2d<f32>;
@group(1) @binding(3) var number_sampler: sampler;

// Whether the target's format does the sRGB encoding.
override TARGET_ENCODES: bool;
override FINE_DETAIL: bool;

// A fit to the sRGB curve, within 1.2 steps of 255, that spares a processor three `pow`s a pixel.
fn srgb(linear: vec3f) -> vec3f {
    return linear * (1.167223 * inverseSqrt(linear + 0.00382) - 0.165);
}

// Radiance to the target's colour: straight in the shadows, with a shoulder for the highlights.
fn develop(radiance: vec3f) -> vec3f {
    let squared = radiance * radiance;
    let toned = max(radiance, vec3f(0.0)) * inverseSqrt(sqrt(1.0 + squared * squared)) * frame.brightness;
    if TARGET_ENCODES {
        return toned;
    }
    return srgb(toned);
}

// A developed colour as it would be with a small `share` more radiance.
fn brightened(developed: vec3f, share: vec3f) -> vec3f {
    return developed * (1.0 + share * select(0.55, 1.0, TARGET_ENCODES));
}

// The share of a pixel `width` across that lies inside an edge `inside` away.
fn covered(inside: f32, width: f32) -> f32 {
    return saturate(inside / width + 0.5);
}

// How far a point is outside the noses; negative on the playing surface.
fn beyond_noses(spot: vec2f) -> f32 {
    let outside = abs(spot) - frame.half_size;
    return max(outside.x, outside.y);
}
