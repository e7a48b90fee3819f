//! Where the player looks from. Looking around never changes the aim.

use std::f64::consts::FRAC_PI_2;

use ferrule_physics::{Table, Vector, turn_between};
use nalgebra::{UnitQuaternion, Vector2};
use serde::{Deserialize, Serialize};

/// From the bottom of the picture to the top. Narrow, as a wide lens stretches balls near the edge.
pub const FIELD_OF_VIEW: f64 = 38f64.to_radians();
/// Seconds for the camera to cover 63 % of the way to a new view.
const GLIDE: f64 = 0.18;
/// Slower after a stroke, as a player stays down to watch it.
const RISE: f64 = 0.55;
/// Metres and radians, too few to see. The glide then ends, and a still table need not be drawn again.
const ARRIVED: f64 = 2e-4;
const LOWEST_PITCH: f64 = 6f64.to_radians();
/// Round a table that is shown whole, m.
const FLOOR_SHOWN: f64 = 0.05;
const CLOSEST: f64 = 0.2;
const FURTHEST: f64 = 7.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum View {
    #[default]
    #[strum(to_string = "Down the cue")]
    Cue,
    Standing,
    Overhead,
}

impl View {
    pub fn next(self) -> Self {
        match self {
            Self::Cue => Self::Standing,
            Self::Standing => Self::Overhead,
            Self::Overhead => Self::Cue,
        }
    }
}

/// What there is to look at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A shot being lined up on the ball at this place.
    Aim { ball: Vector, heading: f64, elevation: f64 },
    /// The whole table, from where the player stands.
    Play,
    /// The whole table, from above.
    Plan,
    /// The table, slowly circled, behind the menu.
    Display,
    /// Whatever the player chooses, in camera mode.
    Free,
}

/// An eye on a sphere about a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub target: Vector,
    /// Of the line of sight, anticlockwise from +x.
    pub heading: f64,
    /// Of the line of sight, below level.
    pub pitch: f64,
    pub distance: f64,
}

impl Orbit {
    /// From an eye's own axes (x right, y up, looking along −z) to the table's.
    pub fn orientation(&self) -> UnitQuaternion<f64> {
        UnitQuaternion::from_euler_angles(FRAC_PI_2 - self.pitch, 0.0, self.heading - FRAC_PI_2)
    }

    pub fn position(&self) -> Vector {
        self.target + self.orientation() * Vector::z() * self.distance
    }

    /// The nearest view from this direction that holds the whole table.
    fn framing(table: &Table, heading: f64, pitch: f64, (aspect, clear_height): (f64, f64)) -> Self {
        let mut orbit = Self { target: Vector::zeros(), heading, pitch, distance: CLOSEST };
        let bed = &table.spec().bed;
        let reach = table.outer_edge().add_scalar(FLOOR_SHOWN);
        let slope = (FIELD_OF_VIEW / 2.0).tan();
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, y)| orbit.orientation().inverse() * Vector::new(x * reach.x, y * reach.y, bed.rail_height));
        // Each pair of opposite planes of the view is pushed up against the table, and the eye goes where they meet.
        let fit = |axis: usize, slope: f64| {
            let furthest = |side: f64| corners.iter().map(|c| side * c[axis] + c.z * slope).fold(f64::MIN, f64::max);
            ((furthest(1.0) - furthest(-1.0)) / 2.0, (furthest(1.0) + furthest(-1.0)) / (2.0 * slope))
        };
        let ((right, across), (up, along)) = (fit(0, slope * aspect * 0.97), fit(1, slope * clear_height));
        let beyond = up / pitch.tan();
        orbit.target = orbit.orientation() * Vector::new(right, up, -beyond);
        orbit.distance = across.max(along) + beyond;
        orbit
    }

    fn approach(&mut self, goal: &Self, share: f64) {
        let angle = turn_between(self.heading, goal.heading).abs() + (goal.pitch - self.pitch).abs();
        if angle + (goal.target - self.target).norm() + (goal.distance - self.distance).abs() < ARRIVED {
            *self = *goal;
            return;
        }
        self.target = self.target.lerp(&goal.target, share);
        self.heading += turn_between(self.heading, goal.heading) * share;
        self.pitch += (goal.pitch - self.pitch) * share;
        self.distance += (goal.distance - self.distance) * share;
    }
}

pub struct Camera {
    pub view: View,
    /// Width over height of the picture.
    pub aspect: f64,
    /// The share of the picture's height that the score and the prompts leave for the table.
    pub clear_height: f64,
    orbit: Orbit,
    goal: Orbit,
    subject: Subject,
    /// The player's changes to the present view.
    zoom: f64,
    tilt: f64,
    shift: Vector,
}

impl Camera {
    pub fn new(table: &Table) -> Self {
        let (aspect, clear_height) = (16.0 / 9.0, 0.76);
        let orbit = Orbit::framing(table, 0.5, 0.45, (aspect, clear_height));
        let subject = Subject::Display;
        Self {
            view: View::Cue,
            aspect,
            clear_height,
            orbit,
            goal: orbit,
            subject,
            zoom: 1.0,
            tilt: 0.0,
            shift: Vector::zeros(),
        }
    }

    pub fn orbit(&self) -> &Orbit {
        &self.orbit
    }

    /// Where it is gliding to. In camera mode only the player changes that.
    pub fn goal(&self) -> &Orbit {
        &self.goal
    }

    pub fn set_view(&mut self, view: View) {
        (self.view, self.zoom, self.tilt, self.shift) = (view, 1.0, 0.0, Vector::zeros());
    }

    /// Glides toward the view of `subject`, for `seconds`.
    pub fn follow(&mut self, subject: Subject, table: &Table, seconds: f64) {
        if let (Subject::Aim { heading: old, .. }, Subject::Aim { heading, .. }) = (self.subject, subject) {
            // Small turns of the cue show at once: a camera that lags the aim feels like a slow mouse.
            let turn = turn_between(old, heading);
            if self.view != View::Overhead && turn.abs() < 0.1 {
                self.orbit.heading += turn;
            }
        } else if subject != self.subject {
            self.shift = Vector::zeros();
        }
        self.subject = subject;
        self.goal = self.goal_for(subject, table, seconds);
        let lag = if subject == Subject::Play && self.view != View::Overhead { RISE } else { GLIDE };
        self.orbit.approach(&self.goal, 1.0 - (-seconds / lag).exp());
    }

    fn goal_for(&self, subject: Subject, table: &Table, seconds: f64) -> Orbit {
        let adjusted = |orbit: Orbit| Orbit {
            target: orbit.target + self.shift,
            distance: (orbit.distance * self.zoom).clamp(CLOSEST, 2.0 * FURTHEST),
            ..orbit
        };
        let room = (self.aspect, self.clear_height);
        let plan = Orbit::framing(table, if self.aspect >= 1.0 { FRAC_PI_2 } else { 0.0 }, FRAC_PI_2, room);
        match (subject, self.view) {
            (Subject::Free, _) => self.goal,
            (Subject::Display, _) => {
                let heading = self.goal.heading + 0.05 * seconds;
                // The menu takes the left of the picture.
                Orbit {
                    target: Vector::new(-heading.sin(), heading.cos(), -0.2) * 0.55,
                    heading,
                    pitch: 0.45,
                    distance: 3.1,
                }
            }
            (_, View::Overhead) => adjusted(plan),
            (Subject::Plan, _) => plan,
            (Subject::Play, _) => Orbit::framing(table, self.goal.heading, 0.62, room),
            (Subject::Aim { ball, heading, elevation }, view) => {
                let (ahead, pitch, distance) = if view == View::Cue { (0.3, 0.3, 1.1) } else { (0.5, 0.52, 2.1) };
                let target = ball + Vector::new(heading.cos(), heading.sin(), 0.0) * ahead * self.zoom.min(1.0);
                // The eye stays above a raised cue, up to where it would look straight down the shaft.
                let pitch = (pitch + self.tilt).max(0.8 * elevation.min(0.5) + LOWEST_PITCH).min(1.4);
                adjusted(Orbit { target, heading, pitch, distance })
            }
        }
    }

    /// Turns about the target in camera mode; otherwise only the eye's height changes.
    pub fn turn(&mut self, heading: f64, pitch: f64) {
        if self.subject == Subject::Free {
            self.goal.heading += heading;
            self.goal.pitch = (self.goal.pitch + pitch).clamp(LOWEST_PITCH, FRAC_PI_2);
        } else {
            self.tilt = (self.tilt + pitch).clamp(-0.13, 0.8);
        }
    }

    /// Slides over the cloth by this share of the distance, to the right and up the picture.
    pub fn pan(&mut self, by: Vector2<f64>, table: &Table) {
        let (sin, cos) = self.orbit.heading.sin_cos();
        let step = Vector::new(sin * by.x + cos * by.y, sin * by.y - cos * by.x, 0.0) * self.orbit.distance;
        let moved = if self.subject == Subject::Free { &mut self.goal.target } else { &mut self.shift };
        *moved = (*moved + step).cap_magnitude(0.6 * table.length());
    }

    /// Multiplies the distance.
    pub fn zoom(&mut self, factor: f64) {
        if self.subject == Subject::Free {
            self.goal.distance = (self.goal.distance * factor).clamp(CLOSEST, FURTHEST);
        } else {
            self.zoom = (self.zoom * factor).clamp(0.2, 2.5);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_that_has_arrived_keeps_every_bit_whatever_the_frames_length() {
        let table = Table::named("pool-9ft").unwrap();
        let aim = Subject::Aim { ball: Vector::new(-0.635, 0.1, 0.028575), heading: 0.3, elevation: 0.04 };
        for subject in [aim, Subject::Play, Subject::Plan] {
            let mut camera = Camera::new(&table);
            (0..2).for_each(|_| camera.follow(subject, &table, 60.0));
            let arrived = camera.orbit;
            for milliseconds in 1..250 {
                camera.follow(subject, &table, f64::from(milliseconds) / 1000.0);
                assert_eq!(camera.orbit, arrived, "{subject:?}");
            }
        }
    }

    #[test]
    fn the_whole_table_is_in_the_clear_of_the_picture_at_any_window_shape() {
        let table = Table::named("pool-9ft").unwrap();
        for (subject, aspect) in
            [Subject::Plan, Subject::Play].into_iter().flat_map(|s| [0.4, 1.0, 1.78, 4.0].map(|a| (s, a)))
        {
            let mut camera = Camera::new(&table);
            (camera.aspect, camera.clear_height) = (aspect, 0.6);
            camera.follow(subject, &table, 60.0);
            for (x, y) in [(1.27, 0.635), (1.27, -0.635), (-1.27, 0.635), (-1.27, -0.635)] {
                let seen = camera.orbit.orientation().inverse() * (Vector::new(x, y, 0.0) - camera.orbit.position());
                let slope = (FIELD_OF_VIEW / 2.0).tan();
                assert!(
                    seen.x.abs() < -seen.z * slope * aspect && seen.y.abs() < -seen.z * slope * 0.6,
                    "{subject:?} {aspect}"
                );
            }
        }
    }
}
