//! The marks that help a player: paths, rings, the called pocket, the legal area, the cursor and the pointer.

use ferrule_physics::{Spot, Table, Vector};

use crate::markings::LIFT;
use crate::marks::{End, Ink, Marks};
use crate::palette::Colour;
use crate::{Area, Path, Pointer, Ring, RingKind, Scene};

const WHITE: Colour = [255, 255, 255];
const GOLD: Colour = [255, 205, 84];
const RED: Colour = [255, 84, 64];

/// Those that lie on the table, under the balls.
pub fn on_table(scene: &Scene, table: &Table, viewer: Vector, marks: &mut Marks) {
    scene.legal_area.iter().for_each(|area| legal_area(area, marks));
    // From above, a pin is only a few pixels wide.
    for pin in scene.pins.iter().filter(|pin| (pin.pose.rotation * Vector::z()).z > 0.99) {
        let ink = Ink::new(if pin.red { RED } else { WHITE }, 0.5).outlined(0.002);
        marks.circle(pin.pose.translation.vector.xy().push(LIFT), 0.011, ink);
    }
    for [from, to] in &scene.lines {
        marks.stroke(from.push(LIFT), to.push(LIFT), 0.001, Ink::new(WHITE, 0.35));
    }
    if let Some((centre, radius)) = scene.zone {
        marks.circle(centre.push(LIFT), radius, Ink::new(GOLD, 0.1));
        marks.circle(centre.push(LIFT), radius, Ink::new(GOLD, 0.8).outlined(0.004));
    }
    scene.paths.iter().for_each(|path| trail(path, scene.ball_style.colour(path.ball), table, viewer, marks));
    scene.rings.iter().for_each(|ring| ball_ring(ring, table.ball_radius(), marks));
    if let Some(hole) = table.holes().iter().find(|hole| Some(hole.pocket) == scene.called_pocket) {
        let centre = (hole.mouth + hole.axis * 0.62 * hole.mouth_width).push(table.spec().bed.rail_height + 0.004);
        marks.circle(centre, 0.6 * hole.mouth_width, Ink::new(GOLD, 0.4).outlined(0.022).soft(0.02));
        marks.circle(centre, 0.6 * hole.mouth_width, Ink::new(GOLD, 0.95).outlined(0.007));
    }
    if let Some(cursor) = scene.cursor {
        let (centre, size) = (cursor.xy().push(LIFT), table.ball_radius());
        for way in [Vector::x(), Vector::y(), -Vector::x(), -Vector::y()] {
            marks.stroke(centre + way * 0.4 * size, centre + way * 1.9 * size, 0.0013, Ink::new(WHITE, 0.9));
        }
    }
}

/// Those that hang in the air, turned toward `viewer`.
pub fn in_the_air(scene: &Scene, viewer: Vector, marks: &mut Marks) {
    let end = |at, opacity| End { at, radius: 0.0012, ink: Ink::new(WHITE, opacity) };
    if let Some(cursor) = scene.cursor {
        marks.line([end(cursor.xy().push(0.0), 0.2), end(cursor, 0.8)], viewer - cursor);
        dot(cursor, 0.005, viewer, marks);
    }
    if let Some(Pointer { from, to }) = scene.pointer {
        marks.line([end(from, 0.8), end(to, 0.25)], viewer - to);
        dot(to, 0.006, viewer, marks);
    }
}

/// Moved a little toward the viewer, so that what it points at does not cut through it.
fn dot(at: Vector, radius: f64, viewer: Vector, marks: &mut Marks) {
    let Some(turn) = nalgebra::UnitQuaternion::rotation_between(&Vector::z(), &(viewer - at)) else { return };
    let (centre, axes) = (at + turn * Vector::z() * 2.0 * radius, [turn * Vector::x(), turn * Vector::y()]);
    marks.shape(centre, axes, Spot::repeat(1.4 * radius), 1.4 * radius, Ink::new([0, 0, 0], 0.6));
    marks.shape(centre, axes, Spot::repeat(radius), radius, Ink::new(WHITE, 1.0));
}

fn legal_area(&Area { min, max }: &Area, marks: &mut Marks) {
    let corners = [min, Spot::new(max.x, min.y), max, Spot::new(min.x, max.y)].map(|corner| corner.push(LIFT));
    for side in 0..4 {
        let ends = [corners[side], corners[(side + 1) % 4]];
        marks.line(ends.map(|at| End { at, radius: 0.012, ink: Ink::new(WHITE, 0.16).soft(0.024) }), Vector::z());
        marks.stroke(ends[0], ends[1], 0.0013, Ink::new(WHITE, 0.7));
    }
}

/// A line in the ball's colour, paled so that a dark ball's shows on any cloth, and a circle where it stops.
fn trail(path: &Path, colour: Colour, table: &Table, viewer: Vector, marks: &mut Marks) {
    let ink = Ink::new(colour.map(|channel| 90 + (0.647 * f64::from(channel)) as u8), 0.85);
    // Wider where the cloth is seen at a glancing angle, or it would thin to nothing at the far end.
    let radius = |point: &Vector| (0.0005 / (viewer - point).normalize().z.abs()).clamp(0.0016, 0.004);
    let beneath = |point: &Vector| point.xy().push(LIFT);
    for pair in path.points.windows(2) {
        marks.line(
            [&pair[0], &pair[1]].map(|point| End { at: beneath(point), radius: radius(point), ink }),
            Vector::z(),
        );
    }
    if let Some(last) = path.points.last().filter(|last| (last.xy().abs() - table.reach()).max() < 0.001) {
        marks.circle(beneath(last), 0.006, ink);
    }
}

fn ball_ring(ring: &Ring, radius: f64, marks: &mut Marks) {
    let ink = match ring.kind {
        RingKind::Legal => Ink::new(WHITE, 0.65).outlined(0.0026),
        RingKind::Chosen => Ink::new(GOLD, 0.95).outlined(0.005),
        RingKind::Refused => Ink { dashed: true, ..Ink::new(RED, 0.95).outlined(0.005) },
    };
    marks.circle(ring.centre.push(LIFT), 1.35 * radius, ink);
}
