// Flat marks: guides, rings, sights and the soft shadows of long things. Each is a rounded box, filled or outlined.

struct MarkVertex {
    @location(0) position: vec3f,
    // From the box's centre, along its sides.
    @location(1) local: vec2f,
    // Half the box's size, its corners' radius, and half its outline's width (0 fills it).
    @location(2) shape: vec4f,
    // sRGB, and opacity.
    @location(3) colour: vec4f,
    // The edge's softness, whether it is dashed, and between which distances beyond the noses it shows.
    @location(4) style: vec4f,
}

struct Mark {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    @location(1) local: vec2f,
    @location(2) shape: vec4f,
    @location(3) colour: vec4f,
    @location(4) style: vec4f,
}

@vertex
fn mark_vertex(vertex: MarkVertex, view: View) -> Mark {
    let clip = frame.eyes[eye_index(view)].clip_from_table * vec4f(vertex.position, 1.0);
    return Mark(clip, vertex.position.xy, vertex.local, vertex.shape, vertex.colour, vertex.style);
}

@fragment
fn mark_fragment(in: Mark) -> @location(0) vec4f {
    let from_core = abs(in.local) - in.shape.xy + in.shape.z;
    let outside = length(max(from_core, vec2f(0.0))) + min(max(from_core.x, from_core.y), 0.0) - in.shape.z;
    // The distance folds at the middle of a thin line, so its slope is taken from the box's own axes.
    let past_side = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), from_core.x > from_core.y);
    let outward = normalize(max(from_core, vec2f(0.0)) + 1e-7 * past_side) * select(vec2f(1.0), vec2f(-1.0), in.local < vec2f(0.0));
    let pixel = length(vec2f(dot(outward, dpdx(in.local)), dot(outward, dpdy(in.local))));
    let width = 1.2 * pixel + in.style.x + 1e-6;
    // Between two edges, so that a line thinner than a pixel pales and does not break up.
    let thickness = select(2.0 * min(in.shape.x, in.shape.y), 2.0 * in.shape.w, in.shape.w > 0.0);
    let inside = in.shape.w - outside;
    var alpha = covered(inside, width) - covered(inside - thickness, width);
    alpha = mix(alpha, alpha * alpha * (3.0 - 2.0 * alpha), in.style.x / width);

    let turn = outward * outward;
    alpha *= 1.0 - in.style.y * smoothstep(0.55, 0.75, abs(8.0 * turn.x * turn.y - 1.0));
    let beyond = beyond_noses(in.spot);
    alpha *= in.colour.a * step(in.style.z, beyond) * step(beyond, in.style.w);

    var colour = in.colour.rgb;
    if TARGET_ENCODES {
        // Such a target blends in linear light; this opacity looks there as `alpha` does over mid-toned cloth.
        let cloth = 0.4;
        let tone = dot(colour, vec3f(1.0 / 3.0));
        alpha *= (2.0 * cloth + alpha * (tone - cloth)) / (cloth + tone);
        colour = pow(colour, vec3f(2.2));
    }
    return vec4f(colour * frame.brightness, 1.0) * alpha;
}
