// Balls, each an exact sphere traced on a square that faces the eye. Lengths here are in ball radii.

struct Ball {
    @location(0) centre: vec3f,
    // The quaternion that takes the table's frame to the ball's.
    @location(1) unturn: vec4f,
    // Colour, and the half-width of the band that has it: over 1 for a solid ball.
    @location(2) paint: vec4f,
    // The number's cell in the texture, the radius of its disc, the radius of the six spots, and 1 for a ghost.
    @location(3) marks: vec4f,
    // The nearest balls: offset, and a packed colour.
    @location(4) near_0: vec4u,
    @location(5) near_1: vec4u,
    @location(6) near_2: vec4u,
    @location(7) near_3: vec4u,
    @location(8) near_4: vec4u,
    @location(9) near_5: vec4u,
}

struct OnBall {
    @builtin(position) clip: vec4f,
    // On the square, from the ball's centre.
    @location(0) point: vec3f,
    // From the ball's centre, and the width of a pixel there.
    @location(1) @interpolate(flat, either) eye: vec4f,
    @location(2) @interpolate(flat, either) centre: vec3f,
    @location(3) @interpolate(flat, either) unturn: vec4f,
    @location(4) @interpolate(flat, either) paint: vec4f,
    @location(5) @interpolate(flat, either) marks: vec4f,
    @location(6) @interpolate(flat, either) near_0: vec4u,
    @location(7) @interpolate(flat, either) near_1: vec4u,
    @location(8) @interpolate(flat, either) near_2: vec4u,
    @location(9) @interpolate(flat, either) near_3: vec4u,
    @location(10) @interpolate(flat, either) near_4: vec4u,
    @location(11) @interpolate(flat, either) near_5: vec4u,
}

const IVORY = vec3f(0.95, 0.90, 0.76);
const INK = vec3f(0.006);
const SPOT_RED = vec3f(0.55, 0.012, 0.012);
// The number texture is 4 by 4 cells. From black to white is this far, in the disc's radii.
const NUMBER_RANGE = 1.0;

// The corners of an octagon round the unit circle, in the order of a triangle strip.
fn octagon(corner: u32) -> vec2f {
    let angle = (f32(corner / 2u) + 0.5) * select(0.7853982, -0.7853982, corner % 2u == 0u);
    return vec2f(cos(angle), sin(angle)) * 1.0823922;
}

@vertex
fn ball_vertex(@builtin(vertex_index) corner: u32, ball: Ball, view: View) -> OnBall {
    let eye = frame.eyes[eye_index(view)];
    let to_eye = (eye.position - ball.centre) / frame.ball_radius;
    let distance = length(to_eye);
    let forward = to_eye / distance;
    let right = normalize(cross(select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(forward.z) > 0.9), forward));
    let pixel = distance * eye.pixel;
    // An eye inside the ball sees none of it.
    let size = step(1.05, distance) * (distance * inverseSqrt(max(distance * distance - 1.0, 0.1)) + pixel);
    let offset = octagon(corner) * size;
    let point = right * offset.x + cross(forward, right) * offset.y;
    return OnBall(
        eye.clip_from_table * vec4f(ball.centre + point * frame.ball_radius, 1.0),
        point, vec4f(to_eye, pixel), ball.centre, ball.unturn, ball.paint, ball.marks,
        ball.near_0, ball.near_1, ball.near_2, ball.near_3, ball.near_4, ball.near_5,
    );
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// The markings come from the direction in the ball's own frame, so they have no seam and no pinched pole.
// Alpha is 1 on a number's ink.
fn painted(in: OnBall, normal: vec3f) -> vec4f {
    let own = rotate(in.unturn, normal);
    let across = dpdx(own);
    let down = dpdy(own);
    let blur = sqrt(across * across + down * down) + 0.004;
    var colour = mix(IVORY, in.paint.rgb, covered(in.paint.w - abs(own.y), blur.y));

    let disc = max(in.marks.y, 0.001);
    let disc_blur = max(blur.x, blur.y);
    let on_disc = covered(disc - length(own.xy), disc_blur) * step(0.01, in.marks.y);
    let in_cell = clamp(vec2f(own.x * sign(own.z), -own.y) / disc, vec2f(-0.97), vec2f(0.97)) * 0.5 + 0.5;
    let row = floor(in.marks.x / 4.0);
    let uv = (vec2f(in.marks.x - 4.0 * row, row) + in_cell) / 4.0;
    let in_ink = (textureSampleLevel(number_texture, number_sampler, uv, 0.0).r - 0.5) * NUMBER_RANGE * disc;
    let ink = on_disc * covered(in_ink, 0.8 * min(disc_blur, disc));
    // Ink is blended as a screen shows it, or small numbers would pale to nothing.
    colour = mix(colour, mix(INK, IVORY, (1.0 - ink) * (1.0 - ink)), on_disc);

    let nearest_axis = max(abs(own.x), max(abs(own.y), abs(own.z)));
    let off_axis = sqrt(max(1.0 - nearest_axis * nearest_axis, 0.0));
    let on_spot = covered(in.marks.z - off_axis, max(disc_blur, blur.z)) * step(0.01, in.marks.z);
    return vec4f(mix(colour, SPOT_RED, on_spot), ink);
}

// The table along a ray that goes down: cloth with the ball's own shadow on it, a cushion, or a rail.
fn table_along(centre: vec3f, normal: vec3f, ray: vec3f, cloth: vec3f) -> vec3f {
    let start = centre + normal * frame.ball_radius;
    let hit = start.xy + ray.xy * (max(start.z, 0.0) / max(-ray.z, 0.001));
    let from_ball = (hit - centre.xy) / frame.ball_radius;
    let open = smoothstep(0.3, 3.0, dot(from_ball, from_ball));
    let beyond = beyond_noses(hit);
    return mix(cloth * mix(0.12, 1.0, open), vec3f(0.05, 0.018, 0.008) + 0.15 * cloth, saturate(beyond * 8.0 + 0.3));
}

// What neighbours do to a point on a ball.
struct Company {
    // The share of the sky that they hide, and the light that they throw back instead.
    hidden: f32,
    thrown: vec3f,
    seen: vec3f,
}

fn with_neighbour(so_far: Company, near: vec4u, normal: vec3f, ray: vec3f, blur: f32) -> Company {
    let offset = bitcast<vec3f>(near.xyz) - normal;
    let paint = unpack4x8unorm(near.w);
    let squared = dot(offset, offset);
    // A ball d away and θ off the normal hides cos θ / d² of the sky.
    let hidden = paint.a * saturate(dot(offset, normal) * inverseSqrt(squared)) / max(squared, 1.0);

    let along = dot(offset, ray);
    let miss = squared - along * along;
    let mirrored = paint.a * covered(1.0 - miss, 2.0 * blur * max(along, 0.5)) * step(0.0, along);
    let height = ray.z * (along - sqrt(max(1.0 - miss, 0.0))) - offset.z;
    let lit = paint.rgb * (0.22 + 0.9 * saturate(height + 0.15));
    return Company(so_far.hidden + hidden, so_far.thrown + hidden * paint.rgb, mix(so_far.seen, lit, mirrored));
}

struct BallPixel {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn ball_fragment(in: OnBall) -> BallPixel {
    let pixel = in.eye.w;
    let to_square = length(in.point - in.eye.xyz);
    let sight = (in.point - in.eye.xyz) / to_square;
    let past = dot(in.point, sight);
    let closest = in.point - sight * past;
    let miss = length(closest);
    let coverage = covered(1.0 - miss, pixel);
    // A pixel on the outline takes the colour of the part of it that the ball covers.
    let inward = min(miss, max(1.0 - 0.4 * pixel, 0.0));
    let square_on = sqrt(1.0 - inward * inward);
    let normal = closest * (inward / max(miss, 1e-6)) - sight * square_on;
    let albedo = painted(in, normal);
    if coverage <= 0.0 {
        discard;
    }

    let position = in.centre + normal * frame.ball_radius;
    let lamps = lamps_from(position);
    let cloth = cloth_radiance(lamps);
    let ray = reflect(sight, normal);
    let blur = 0.012 + pixel * (0.6 + 0.4 / square_on);
    let below = covered(-ray.z, 2.0 * blur);
    let seen = mix(surroundings(position, ray, blur), table_along(in.centre, normal, ray, 1.25 * cloth), below);

    // Farthest first, so that nearer neighbours cover them in the reflection.
    var company = Company(0.0, vec3f(0.0), seen);
    company = with_neighbour(company, in.near_5, normal, ray, blur);
    company = with_neighbour(company, in.near_4, normal, ray, blur);
    company = with_neighbour(company, in.near_3, normal, ray, blur);
    company = with_neighbour(company, in.near_2, normal, ray, blur);
    company = with_neighbour(company, in.near_1, normal, ray, blur);
    company = with_neighbour(company, in.near_0, normal, ray, blur);
    let open = 1.0 - min(company.hidden, 0.9);

    // Light sinks a little into resin, which softens the edge of the lit side.
    let direct = dot(max(facing(lamps, normal) * 0.84 + 0.16, vec3f(0.0)), lamps.light);
    let underside = saturate(-normal.z);
    let bounce = diluted(cloth) * (0.5 - 0.5 * normal.z) * (1.0 - 0.9 * underside * underside);
    let light = (LAMP_COLOUR * direct + ROOM_LIGHT * (2.3 + 1.5 * normal.z) + 1.4 * bounce) * open + 0.16 * company.thrown;
    // A highlight is dimmed on the ink, so that it never wipes out a number.
    let coat = (fresnel(square_on) + 0.025) * (1.0 - 0.85 * albedo.a);
    let above_pocket = smoothstep(-0.11, 0.0, position.z);
    let radiance = (albedo.rgb * light * (1.0 - coat) + company.seen * coat) * mix(0.07, 1.0, above_pocket);

    let rim = 1.0 - square_on;
    let alpha = coverage * mix(1.0, 0.14 + 0.7 * rim * rim, in.marks.w);
    let colour = develop(mix(radiance, vec3f(1.6), in.marks.w));
    return BallPixel(vec4f(colour, 1.0) * alpha, min(in.clip.z * to_square / (to_square - past - square_on), 1.0));
}
