// The shadows of a sphere on the cloth, drawn only where they fall.

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    @location(1) @interpolate(flat, either) sphere: vec4f,
}

// A lamp's half-width as an angle, which is how fast a penumbra spreads.
const PENUMBRA = 0.17;
// The sky that a sphere hides is ignored beyond this many radii.
const CONTACT_REACH = 2.4;

@vertex
fn shadow_vertex(@builtin(vertex_index) corner: u32, @location(0) sphere: vec4f, view: View) -> Shadow {
    let lamps = lamps_from(sphere.xyz);
    let x = -lamps.x / lamps.z * sphere.z;
    let y = -lamps.y / lamps.z * sphere.z;
    let size = (sphere.w + PENUMBRA * sphere.z / lamps.z) / lamps.z;
    let contact = CONTACT_REACH * sphere.w;
    let low = min(vec2f(x.z - size.z, min(y.y - size.y, 0.0)), vec2f(-contact));
    let high = max(vec2f(x.x + size.x, max(y.y + size.y, 0.0)), vec2f(contact));
    let spot = sphere.xy + select(low, high, vec2((corner & 1u) != 0u, (corner & 2u) != 0u));
    return Shadow(frame.eyes[eye_index(view)].clip_from_table * vec4f(spot, 1e-4, 1.0), spot, sphere);
}

@fragment
fn shadow_fragment(in: Shadow) -> @location(0) vec4f {
    let radius = in.sphere.w;
    let to_centre = in.sphere.xyz - vec3f(in.spot, 0.0);
    let squared = dot(to_centre, to_centre);
    let lamps = lamps_from(vec3f(in.spot, 0.0));
    // Each lamp is hidden by how narrowly the ray to it misses, over the distance to the sphere.
    let along = facing(lamps, to_centre);
    let miss = sqrt(max(squared - along * along, vec3f(0.0)));
    let penumbra = PENUMBRA * abs(along) + 0.04 * radius;
    let seen = smoothstep(vec3f(-1.0), vec3f(1.0), (miss - radius) / penumbra);
    let weights = lamps.z * lamps.light;
    let lamp_share = mix(1.0, dot(seen, weights) / dot(vec3f(1.0), weights), saturate(radius / penumbra.y));

    let fading = saturate(1.0 - dot(to_centre.xy, to_centre.xy) / (CONTACT_REACH * CONTACT_REACH * radius * radius));
    let hidden = min(radius * radius * to_centre.z * inverseSqrt(squared) / squared, 1.0) * fading;
    var light = mix(0.2, 1.0, lamp_share) * (1.0 - 0.92 * hidden);
    if !TARGET_ENCODES {
        light = sqrt(light);
    }
    return vec4f(0.0, 0.0, 0.0, (1.0 - light) * step(beyond_noses(in.spot), frame.rail_width * 0.6));
}
