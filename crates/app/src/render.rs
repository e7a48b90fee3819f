//! `ferrule render`: a picture of a layout.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use ferrule_physics::{Ball, Simulation, Spot, Stroke, cue};
use ferrule_render::{CuePose, Eye, Gpu, Path, Quality, Scene};
use ferrule_shots::{Action, Shot};

/// Pixels. A square of this side takes about a gigabyte to draw.
const LONGEST_SIDE: u32 = 8192;
/// Up to 4K, a picture gets four samples a pixel. Past it, they cost gigabytes and no one could see them.
const MOST_MULTISAMPLED: u32 = 3840 * 2160;

#[derive(clap::Args)]
pub struct Args {
    /// A shot as JSON (of several, the first); standard input if left out
    file: Option<PathBuf>,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Where to look from
    #[arg(long, value_enum, default_value_t = View::Top)]
    view: View,
    /// The whole picture's width and height in pixels, each up to 8192
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// The left eye's view in the left half, and the right eye's in the right
    #[arg(long)]
    stereo: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    /// The whole table from above
    Top,
    /// Down the cue
    Player,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("give a width and a height from 1 to {LONGEST_SIDE} pixels, such as 1280x720"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut shots = ferrule_shots::open(args.file.as_deref())?.shots(None);
    let shot = shots
        .next()
        .context(r#"there is no shot to draw; give one such as {"table": "pool-9ft", "balls": {"cue": [0, 0]}}"#)???;
    let scene = scene(&shot)?;

    let is_png = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    anyhow::ensure!(is_png, "the picture is a PNG, so {} would be misnamed; end it in .png", args.output.display());
    let [width, height] = args.size;
    let quality = if width * height <= MOST_MULTISAMPLED { Quality::High } else { Quality::Low };
    let picture = Gpu::headless()?.photograph(&shot.table, &scene, &eyes(&shot, &args), args.size, quality)?;
    let mut png = Vec::new();
    picture.write_png(&mut png)?;
    std::fs::write(&args.output, png).with_context(|| format!("cannot write {}", args.output.display()))?;

    if shots.next().is_some() {
        crate::tell("drew the first shot; give the others one at a time");
    }
    Ok(ExitCode::SUCCESS)
}

/// The balls where they start, and where they will go.
fn scene(shot: &Shot) -> anyhow::Result<Scene> {
    let mut simulation = Simulation::new(shot.table.clone());
    shot.play(&mut simulation)?;
    let scene = Scene::of(&shot.table, &shot.layout);
    let cue = stroke(shot).and_then(|stroke| addressed(shot, stroke));
    Ok(Scene { cue, paths: Path::all(&simulation), called_pocket: shot.call.map(|call| call.pocket), ..scene })
}

fn stroke(shot: &Shot) -> Option<Stroke> {
    if let Action::Stroke(stroke) = shot.action { Some(stroke) } else { None }
}

/// Drawn back from the ball, and raised if it would otherwise pass through something.
fn addressed(shot: &Shot, stroke: Stroke) -> Option<CuePose> {
    const DRAWN_BACK: f64 = 0.04;
    let radius = shot.table.ball_radius();
    let held = Stroke { elevation: cue::least_elevation(&shot.table, &shot.layout, &stroke), ..stroke };
    let pose = cue::Pose::at_contact(&held, shot.layout.position(stroke.ball, radius)?, radius).advanced(-DRAWN_BACK);
    Some(CuePose { tip: pose.front(), direction: pose.axis, length: cue::LENGTH })
}

fn eyes(shot: &Shot, args: &Args) -> Vec<Eye> {
    let aspect = f64::from(args.size[0]) / f64::from(args.size[1]) / if args.stereo { 2.0 } else { 1.0 };
    let (spot, aim) = line_of_play(shot);
    let ball = spot.push(shot.table.ball_radius());
    let eye = match args.view {
        View::Top => Eye::top(&shot.table, aspect),
        View::Player => Eye::down_the_cue(ball, aim, 0.36, 0.95, aspect),
    };
    if !args.stereo {
        return vec![eye];
    }
    // The ball lies in the plane of the screen. From far off, the eyes part to a thirtieth of the distance, as a stereo
    // photographer's would, so that there is depth to see.
    let distance = eye.depth(ball);
    eye.pair(Eye::USUAL_SEPARATION.max(distance / 30.0), distance).to_vec()
}

/// The ball to be struck and the aim. With no stroke, the player looks from the cue ball toward the others.
fn line_of_play(shot: &Shot) -> (Spot, f64) {
    let stroke = stroke(shot);
    let ball = stroke.map_or(Ball::CUE, |stroke| stroke.ball);
    let spot = shot.layout.get(ball).unwrap_or(-Spot::x() * shot.table.length() / 4.0);
    let others = shot.layout.iter().filter(|&(other, _)| other != ball).map(|(_, other)| other - spot);
    let way = others.reduce(|sum, way| sum + way).unwrap_or(Spot::zeros() - spot);
    (spot, stroke.map_or(way.y.atan2(way.x), |stroke| stroke.aim))
}
