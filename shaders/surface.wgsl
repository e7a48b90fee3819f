// Everything made of triangles: cloth, wood, leather, the cue, the pins and the room.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Albedo; for the room, whose light is baked, radiance.
    @location(2) colour: vec3f,
    @location(3) uv: vec2f,
    // How much of each of the texture's four grains shows.
    @location(4) grain: vec4f,
    // Gloss, metal.
    @location(5) finish: vec2f,
}

struct Placement {
    @location(6) x: vec4f,
    @location(7) y: vec4f,
    @location(8) z: vec4f,
    @location(9) tint: vec3f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    @location(3) uv: vec2f,
    @location(4) @interpolate(flat, either) grain: vec4f,
    @location(5) @interpolate(flat, either) finish: vec2f,
    @location(6) to_eye: vec3f,
    // On an edge's strip, the distance from the edge in pixels, times the depth.
    @location(7) across: f32,
}

fn place(placement: Placement, v: vec4f) -> vec3f {
    return vec3f(dot(placement.x, v), dot(placement.y, v), dot(placement.z, v));
}

fn surface(vertex: Vertex, placement: Placement, eye: Eye) -> Surface {
    let position = place(placement, vec4f(vertex.position, 1.0));
    return Surface(
        eye.clip_from_table * vec4f(position, 1.0),
        position,
        place(placement, vec4f(vertex.normal, 0.0)),
        vertex.colour * placement.tint,
        vertex.uv,
        vertex.grain,
        vertex.finish,
        eye.position - position,
        0.0,
    );
}

@vertex
fn surface_vertex(vertex: Vertex, placement: Placement, view: View) -> Surface {
    return surface(vertex, placement, frame.eyes[eye_index(view)]);
}

fn grain_at(uv: vec2f) -> vec4f {
    let coarse = textureSample(grain_texture, grain_sampler, uv) - 0.5;
    if FINE_DETAIL {
        return coarse + vec4f(0.45, 0.35, 0.3, 0.0) * (textureSample(grain_texture, grain_sampler, uv * 3.7) - 0.5);
    }
    return coarse;
}

// Dark grain is also redder, as it is in wood.
fn graining(in: Surface) -> vec3f {
    return dot(grain_at(in.uv), in.grain) * vec3f(0.85, 1.05, 1.15);
}

fn lit_cloth(in: Surface, colour: vec3f) -> vec3f {
    let normal = normalize(in.normal);
    let lamps = lamps_from(in.position);
    // Fibres stand out of the weave, so cloth is lit a little past its horizon and pales at a glancing angle.
    let light = dot(max(facing(lamps, normal) * 0.85 + 0.15, vec3f(0.0)), lamps.light);
    let glancing = 1.0 - saturate(dot(normal, normalize(in.to_eye)));
    let sheen = glancing * glancing * glancing;
    let bounce = diluted(cloth_radiance(lamps)) * (0.9 - 0.9 * normal.z);
    return (colour + sheen * (0.3 * colour + 0.04 * colour.gbr + 0.04 * colour.brg)) * (LAMP_COLOUR * light + ROOM_LIGHT + bounce);
}

fn lit_solid(in: Surface, colour: vec3f, blur: f32) -> vec3f {
    let normal = normalize(in.normal);
    let to_eye = normalize(in.to_eye);
    let lamps = lamps_from(in.position);
    let gloss = in.finish.x;
    let metal = in.finish.y;
    let over_cloth = saturate(1.0 - 12.0 * beyond_noses(in.position.xy)) * step(-0.002, in.position.z);
    let bounce = cloth_radiance(lamps) * over_cloth;
    let light = LAMP_COLOUR * lamplight(lamps, normal) + ROOM_LIGHT * 2.0 + diluted(bounce) * (0.7 - 0.7 * normal.z);

    let ray = reflect(-to_eye, normal);
    let seen = mix(surroundings(in.position, ray, blur + 0.5 * (1.03 - gloss)), bounce, saturate(-8.0 * ray.z) * over_cloth);
    let coat = fresnel(dot(normal, to_eye)) * gloss;
    // A highlight is held down, so that glare never hides the grain, nor one sample of a thin one fills a pixel.
    let glare = seen * coat;
    let mirrored = glare / (1.3 + glare.r * (3.5 + 60.0 * blur * blur));
    return colour * light * (1.0 - 0.6 * metal) * (1.0 - 0.5 * coat) + mirrored + colour * metal * min(2.0 * seen, 0.4 + 0.08 * seen);
}

@fragment
fn cloth_fragment(in: Surface) -> @location(0) vec4f {
    return vec4f(develop(lit_cloth(in, in.colour * (1.0 + grain_at(in.uv).r * in.grain.r))), 1.0);
}

@fragment
fn solid_fragment(in: Surface) -> @location(0) vec4f {
    // A bevel that turns far within a pixel blurs what it mirrors, or it would sparkle.
    return vec4f(develop(lit_solid(in, in.colour * (1.0 + graining(in)), 2.5 * length(fwidth(in.normal)))), 1.0);
}

// The bed and the room fill most of the picture, and their light changes slowly: it is developed at their vertices.

@vertex
fn bed_vertex(vertex: Vertex, placement: Placement, view: View) -> Surface {
    var out = surface(vertex, placement, frame.eyes[eye_index(view)]);
    out.colour = develop(lit_cloth(out, out.colour));
    return out;
}

@fragment
fn bed_fragment(in: Surface) -> @location(0) vec4f {
    return vec4f(brightened(in.colour, vec3f(grain_at(in.uv).r * in.grain.r)), 1.0);
}

@vertex
fn room_vertex(vertex: Vertex, placement: Placement, view: View) -> Surface {
    var out = surface(vertex, placement, frame.eyes[eye_index(view)]);
    out.colour = develop(out.colour);
    return out;
}

@fragment
fn room_fragment(in: Surface) -> @location(0) vec4f {
    // A dim wall crosses few steps of 255, so a little noise hides the bands.
    let noise = fract(dot(in.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(brightened(in.colour, graining(in) + 0.05 * noise), 1.0);
}

// Without multisampling, each outline and crease is drawn again as a strip two pixels wide that fades to both sides.

// How far a strip is moved toward the eye, in pixels' widths, to clear the faces that meet at it.
const EDGE_LIFT = 2.5;

@vertex
fn edge_vertex(vertex: Vertex, placement: Placement, @location(10) along: vec3f, view: View) -> Surface {
    let eye = frame.eyes[eye_index(view)];
    var out = surface(vertex, placement, eye);
    // `along` is reversed for the strip's other side.
    let direction = place(placement, vec4f(along, 0.0));
    let sideways = normalize(cross(direction, out.to_eye));
    let depth = max(abs(out.clip.w), 0.02);
    out.clip = eye.clip_from_table * vec4f(out.position + sideways * depth * eye.pixel, 1.0);
    // On a level surface seen from low down, a pixel is a long way: the strip lies down with it, or half would be buried.
    let on_the_level = out.normal.z > 0.7 || out.position.z == 0.0;
    let lying = select(0.0, max(-sideways.z, 0.0) / max(normalize(out.to_eye).z, 0.05), on_the_level);
    out.clip.z *= 1.0 + (EDGE_LIFT + lying) * eye.pixel;
    out.across = vertex.uv.x * depth;
    return out;
}

fn faded(in: Surface, radiance: vec3f) -> vec4f {
    return vec4f(develop(radiance), 1.0) * saturate(1.0 - abs(in.across) * in.clip.w);
}

@fragment
fn cloth_edge_fragment(in: Surface) -> @location(0) vec4f {
    return faded(in, lit_cloth(in, in.colour));
}

@fragment
fn solid_edge_fragment(in: Surface) -> @location(0) vec4f {
    return faded(in, lit_solid(in, in.colour, 0.02));
}

@fragment
fn room_edge_fragment(in: Surface) -> @location(0) vec4f {
    return faded(in, in.colour);
}
