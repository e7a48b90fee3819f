// The light on and around the table. White cloth at the table's centre would have a radiance of about 1.

const LAMP_COLOUR = vec3f(1.0, 0.97, 0.91);
const LAMP_POWER = 1.22;
// Brighter than `LAMP_POWER` implies, to stand in for the glare that a real eye adds.
const LAMP_RADIANCE = 42.0;
const ROOM_LIGHT = vec3f(0.115, 0.098, 0.085);

// The three lamps from one point: each vector holds one value for each lamp.
struct Lamps {
    x: vec3f,
    y: vec3f,
    z: vec3f,
    // On a surface that faces the lamp.
    light: vec3f,
}

fn lamps_from(point: vec3f) -> Lamps {
    let x = vec3f(-1.0, 0.0, 1.0) * frame.lamp_spacing - point.x;
    let y = -point.y;
    let z = frame.lamp_height - point.z;
    let nearness = inverseSqrt(x * x + y * y + z * z);
    let up = z * nearness;
    return Lamps(x * nearness, y * nearness, up, LAMP_POWER * max(up, vec3f(0.0)) * up * nearness * nearness);
}

fn facing(lamps: Lamps, normal: vec3f) -> vec3f {
    return normal.x * lamps.x + normal.y * lamps.y + normal.z * lamps.z;
}

fn lamplight(lamps: Lamps, normal: vec3f) -> f32 {
    return dot(max(facing(lamps, normal), vec3f(0.0)), lamps.light);
}

// What the lit cloth throws back up.
fn cloth_radiance(lamps: Lamps) -> vec3f {
    return frame.cloth * (dot(lamps.z, lamps.light) + 0.1);
}

// Light from the cloth, less most of its colour: an eye in the room discounts that, and an eye on a screen does not.
fn diluted(bounce: vec3f) -> vec3f {
    return mix(bounce, vec3f(dot(bounce, vec3f(0.5))), 0.65);
}

// Schlick's approximation for a clear coat of index 1.5.
fn fresnel(cosine: f32) -> f32 {
    let glancing = 1.0 - saturate(cosine);
    let squared = glancing * glancing;
    return 0.04 + 0.96 * squared * squared * glancing;
}

// The lamps and the room along a ray, blurred over `blur` radians.
fn surroundings(point: vec3f, ray: vec3f, blur: f32) -> vec3f {
    let rise = max(ray.z, 0.05);
    let reach = max(frame.lamp_height - point.z, 0.01) / rise;
    var hit = abs(point.xy + ray.xy * reach);
    hit.x = min(hit.x, abs(hit.x - frame.lamp_spacing));
    // A box filter, so that a highlight smaller than a pixel dims and does not flicker.
    let spread = blur * reach / rise;
    let share = clamp((frame.lamp_half_size + spread - hit) / (2.0 * spread), vec2f(0.0), min(vec2f(1.0), frame.lamp_half_size / spread));
    // A diffuser is brightest in the middle, and has a faint halo.
    let off_centre = hit / (frame.lamp_half_size + spread);
    let glow = 1.0 / (1.0 + dot(off_centre, off_centre));
    let lamp = (share.x * share.y * (0.25 + glow) + 0.035 * glow) * smoothstep(0.15, 0.45, ray.z);

    // The wall lights, as a ring of soft patches a little above the horizon.
    let level = saturate(1.0 - abs(ray.z - 0.2) * 4.0);
    let turn = 4.0 * ray.x * ray.y * (ray.x * ray.x - ray.y * ray.y);
    let patches = turn * turn * level * level;
    return LAMP_COLOUR * (LAMP_RADIANCE * lamp) + vec3f(1.0, 0.72, 0.45) * (0.03 * saturate(1.2 + 2.0 * ray.z) + 0.07 * level + 0.7 * patches * patches);
}
