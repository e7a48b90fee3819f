//! `ferrule render`.

use ferrule_render::Picture;

use crate::{Outcome, ferrule};

const LAYOUT: &str = r#"{"table": "carom", "balls": {"cue": [-0.7, 0], "yellow": [-0.4, -0.5], "red": [0.7, 0.35]}}"#;
const STROKE: &str =
    r#"{"table": "carom", "balls": {"cue": [-0.7, 0], "red": [0.3, 0]}, "stroke": {"speed": 0.25, "aim": 0}}"#;

fn run(input: &str, options: &[&str]) -> (Outcome, Option<Picture>) {
    let mut program = ferrule(&["render"]);
    let output = program.home.path().join("out.png");
    program.command.arg("-o").arg(&output).args(options);
    let outcome = program.run(input);
    let picture = std::fs::read(output).ok().map(|file| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let png::OutputInfo { width, height, .. } = reader.next_frame(&mut bytes).unwrap();
        Picture { width, height, pixels: bytes.as_chunks().0.to_vec() }
    });
    (outcome, picture)
}

fn picture(input: &str, options: &[&str]) -> Picture {
    let (outcome, picture) = run(input, options);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(0), ""), "{}", outcome.stderr);
    picture.unwrap()
}

/// Left, top, right and bottom of the pixels within `area` that pass `test`.
fn find(picture: &Picture, [left, top, right, bottom]: [u32; 4], test: fn([u8; 3]) -> bool) -> [f64; 4] {
    let places = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    let boxes = places.filter(|&(x, y)| test(picture.pixel(x, y))).map(|(x, y)| [x, y, x + 1, y + 1]);
    let joined = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    joined.expect("some such pixel").map(f64::from)
}

fn is_cloth([red, green, blue]: [u8; 3]) -> bool {
    green > 50 && green / 2 > red && green > blue
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 110 && red / 3 > green
}

#[test]
fn the_top_view_shows_each_ball_in_its_colour_at_its_place() {
    let picture = picture(LAYOUT, &[]);
    assert_eq!((picture.width, picture.height), (1280, 720));
    // The scale comes from the picture itself: cloth covers the 2.84 m bed and both 50 mm cushions.
    let [left, top, right, bottom] = find(&picture, [0, 0, 1280, 720], is_cloth);
    let scale = (right - left) / 2.94;
    let bed = [left + 30.0, top + 30.0, right - 30.0, bottom - 30.0].map(|edge| edge as u32);
    let is_white: fn([u8; 3]) -> bool = |pixel| pixel.iter().all(|&channel| channel > 150);
    let is_yellow: fn([u8; 3]) -> bool = |[red, green, blue]| red > 170 && green > 120 && blue < 70;
    let near_the_cue_ball = [bed[0], 330, 500, 390];
    for (x, y, area, test) in [
        (-0.7, 0.0, near_the_cue_ball, is_white),
        (-0.4, -0.5, bed, is_yellow),
        (0.7, 0.35, [640, bed[1], bed[2], bed[3]], is_red),
    ] {
        let [left, top, right, bottom] = find(&picture, area, test);
        let found = [((left + right) / 2.0 - 640.0) / scale, (360.0 - (top + bottom) / 2.0) / scale];
        assert!((found[0] - x).hypot(found[1] - y) < 0.005, "the ball at ({x}, {y}) is drawn at {found:?}");
        assert!(((right - left) / scale - 0.0615).abs() < 0.01, "it is {} m wide", (right - left) / scale);
    }
}

#[test]
fn a_stroke_adds_the_path_of_the_ball() {
    let without = STROKE.replace(r#", "stroke": {"speed": 0.25, "aim": 0}"#, "");
    // 0.2 m ahead of the cue ball.
    let [bare, stroked] = [without.as_str(), STROKE].map(|shot| picture(shot, &["--size", "1281x721"]).pixel(447, 360));
    assert!(is_cloth(bare) && stroked[0] > 150, "{bare:?} became {stroked:?}");
}

#[test]
fn in_stereo_a_far_ball_has_the_disparity_that_geometry_predicts() {
    let picture = picture(STROKE, &["--view", "player", "--stereo", "--size", "1280x480"]);
    let middle = |[left, _, right, _]: [f64; 4]| (left + right) / 2.0;
    let [left, right] =
        [0, 640].map(|start| middle(find(&picture, [start + 270, 130, start + 370, 230], is_red)) - f64::from(start));
    // The eyes are 63 mm apart and see 40° from top to bottom. They are 0.95 m from the cue ball, which is 0.1 rad below
    // their line of sight and in the plane of the screen; that line dips 0.26 rad, and the red is a metre further on.
    let (near, focal_length) = (0.95 * 0.1_f64.cos(), 240.0 / 20_f64.to_radians().tan());
    let expected = focal_length * 0.063 * (1.0 / (near + 0.26_f64.cos()) - 1.0 / near);
    assert!((left - right - expected).abs() < 1.0, "{} pixels, not {expected}", left - right);
}

#[test]
fn it_draws_the_first_of_the_shots_that_suggest_prints() {
    let layout = r#"{"table": "pool-7ft", "balls": {"cue": [0, 0], "1": [0.5, 0.2]}}"#;
    let suggested = ferrule(&["suggest", "--game", "nine-ball", "--seconds", "0.05"]).run([layout, layout].join("\n"));
    let (outcome, picture) = run(&suggested.stdout, &["--size", "99x160"]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("the first shot"), "{}", outcome.stderr);
    assert_eq!(picture.map(|picture| (picture.width, picture.height)), Some((99, 160)));
}

#[test]
fn bad_input_is_named_and_writes_no_file() {
    let overlapping = r#"{"table": "carom", "balls": {"cue": [0, 0], "red": [0.01, 0]}}"#;
    let cases: [(&str, &[&str], i32, &str); 6] = [
        ("", &[], 1, "no shot to draw"),
        (overlapping, &[], 1, "overlap"),
        (LAYOUT, &["--size", "0x720"], 2, "from 1 to 8192"),
        (LAYOUT, &["--size", "8193x720"], 2, "from 1 to 8192"),
        (LAYOUT, &["--size", "big"], 2, "such as 1280x720"),
        (LAYOUT, &["--view", "side"], 2, "top, player"),
    ];
    for (input, options, status, words) in cases {
        let (outcome, picture) = run(input, options);
        assert_eq!((outcome.status, picture), (Some(status), None), "{options:?}");
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

#[test]
fn with_no_adapter_it_says_so_in_one_sentence_that_names_the_doctor() {
    let mut program = ferrule(&["render", "-o", "never-written.png"]);
    // No machine has this back end, which is the browser's.
    program.command.env("WGPU_BACKEND", "webgpu");
    let outcome = program.run(LAYOUT);
    assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(1), 1), "{}", outcome.stderr);
    assert!(
        outcome.stderr.contains("no graphics adapter") && outcome.stderr.contains("`ferrule doctor`"),
        "{}",
        outcome.stderr
    );
}
