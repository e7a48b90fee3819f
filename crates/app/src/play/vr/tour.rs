//! Camera mode by stylus or mouse. The desktop camera's motion is taken in strides, since a gliding view sickens.

use ferrule_game::{Hold, Session};
use ferrule_haptics::Mode;
use ferrule_physics::{Table, turn_between};
use ferrule_xr::Body;

const TURN: f64 = 15f64.to_radians();

/// A zoom by this ratio is a step of this length, m.
const STEP: (f64, f64) = (1.2, 0.25);

/// The camera's heading and distance at the last stride.
#[derive(Default)]
pub struct Tour(Option<(f64, f64)>);

impl Tour {
    pub fn follow(&mut self, session: &Session, body: &mut Body, table: &Table) {
        if session.mode() != Mode::Camera || session.hold() == Hold::Simulated {
            self.0 = None;
            return;
        }
        let orbit = session.camera.goal();
        let (heading, distance) = self.0.get_or_insert((orbit.heading, orbit.distance));
        let turns = (turn_between(*heading, orbit.heading) / TURN).trunc();
        let steps = (*distance / orbit.distance).log(STEP.0).trunc();
        if turns != 0.0 || steps != 0.0 {
            (*heading, *distance) = (*heading + turns * TURN, *distance / STEP.0.powf(steps));
            body.stride(turns * TURN, steps * STEP.1, table);
        }
    }
}
