//! The game's state as a scene to draw.

use std::time::Duration;

use ferrule_game::camera::FIELD_OF_VIEW;
use ferrule_game::{Activity, Session};
use ferrule_haptics::Mode;
use ferrule_physics::{Ball, Pin, Vector, cue};
use ferrule_render::{Area, BallPose, CuePose, Eye, Fov, Path, PinPose, Ring, RingKind, Scene};
use ferrule_rules::Call;
use ferrule_ui::settings::Picture;

pub fn eye(session: &Session) -> Eye {
    let (orbit, aspect) = (session.camera.orbit(), session.camera.aspect);
    let (up, right) = (FIELD_OF_VIEW / 2.0, ((FIELD_OF_VIEW / 2.0).tan() * aspect).atan());
    Eye::orbit(orbit.target, orbit.heading, orbit.pitch, orbit.distance, Fov { left: -right, right, up, down: -up })
}

pub fn scene(session: &Session, picture: &Picture, now: Duration) -> Scene {
    let (table, cue) = (session.snapshot(), session.cue());
    let balls = table.bodies.balls(table.ahead(now)).map(|(ball, pose)| {
        let carried = cue.carried.filter(|&(carried, _)| carried == ball);
        let racked = BallPose::as_racked(ball, carried.map_or(pose.translation.vector, |(_, centre)| centre));
        BallPose { rotation: pose.rotation * racked.rotation, ..racked }
    });
    let pins = Pin::ALL.into_iter().zip(table.bodies.pins);
    let mut scene = Scene {
        balls: balls.collect(),
        pins: pins.filter_map(|(pin, pose)| Some(PinPose { pose: pose?, red: pin == Pin::Red })).collect(),
        lines: session.position().game().lines(session.table()),
        cloth: picture.cloth,
        ball_style: picture.balls,
        ..Scene::default()
    };
    if !session.on_display {
        let held = cue.pose.filter(|_| table.replay.is_none() && table.contest.shooter().computer.is_none());
        let drawn = |pose: cue::Pose| CuePose { tip: pose.front(), direction: pose.axis, length: cue::LENGTH };
        scene.cue = table.demonstrated_cue().or(held).map(drawn);
        add_aids(&mut scene, session, picture);
    }
    scene
}

fn add_aids(scene: &mut Scene, session: &Session, picture: &Picture) {
    let (position, cue, guide) = (session.position(), session.cue(), session.guide());
    if let Call::Pot { pocket, .. } = session.call() {
        scene.called_pocket = Some(pocket);
    }
    scene.zone = session.contest().drill.map(|drill| (drill.zone.centre, drill.zone.radius));
    if session.snapshot().activity != Activity::Waiting {
        return;
    }
    scene.paths =
        guide.shown().iter().filter_map(|&(ball, time)| Path::until(guide.simulation(), ball, time)).collect();
    scene.ghost = guide.contact().map(|(_, centre)| centre);
    let is_positioning = session.mode() == Mode::Positioning;
    if is_positioning {
        scene.cursor = cue.cursor.filter(|_| cue.carried.is_none());
        let area = position.in_hand().map(|hand| hand.area(session.table()));
        scene.legal_area = area.map(|area| Area { min: area.min, max: area.max });
    }

    let targets = position.targets();
    // With one ball or none to avoid, rings on all the rest are clutter.
    let is_a_choice = !position.is_free() && targets.len() + 2 < position.layout().balls().len();
    let in_hand = cue.carried.map(|(ball, _)| ball).or(cue.nearest).filter(|_| is_positioning);
    let ring = |ball: Ball, centre: Vector| {
        let kind = match guide.contact() {
            _ if in_hand == Some(ball) => RingKind::Chosen,
            Some((met, _)) if met == ball && !targets.contains(ball) && !position.is_free() => RingKind::Refused,
            _ if matches!(session.call(), Call::Pot { ball: called, .. } if called == ball) => RingKind::Chosen,
            _ if picture.rings && is_a_choice && !position.is_opening() && targets.contains(ball) => RingKind::Legal,
            _ => return None,
        };
        Some(Ring { centre: centre.xy(), kind })
    };
    scene.rings = scene.balls.iter().filter_map(|pose| ring(pose.ball, pose.position)).collect();
}
