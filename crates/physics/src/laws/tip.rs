//! The cue's tip on a ball: speed [A.30], squirt [A.31], spin and the miscue [2.1].

use super::SPIN_GAIN;
use crate::{MISCUE_LIMIT, Stroke, Table, Vector};

impl Table {
    /// The velocity and spin that `stroke` gives a ball at rest, before the slate answers a downward blow.
    pub fn launched(&self, stroke: &Stroke) -> (Vector, Vector) {
        let cue = &self.spec().cue;
        let [along, right, up] = stroke.axes();
        let offset = right * stroke.side + up * stroke.height;
        let offset_squared = stroke.side * stroke.side + stroke.height * stroke.height;
        let depth = (1.0 - offset_squared).max(0.0).sqrt();
        let contact = offset - along * depth;
        let mass_ratio = self.ball_mass(stroke.ball) / cue.mass;
        let full = (1.0 + cue.restitution) * stroke.speed;

        let (way, side, speed) = if stroke.miscues() {
            // The tip slides off, so the impulse lies on the edge of the friction cone, and ends once the tip and
            // the ball part along the ball's radius.
            let (sine, cosine) = (MISCUE_LIMIT, (1.0 - MISCUE_LIMIT * MISCUE_LIMIT).sqrt());
            let reach = offset_squared.sqrt();
            let across = along * reach + offset * (depth / reach);
            let way = across * sine - contact * cosine;
            let forward = way.dot(&along);
            let gripping = full * forward / (1.0 + mass_ratio * forward * forward + SPIN_GAIN * sine * sine);
            let slipping = full * depth / (cosine + mass_ratio * forward * depth);
            (way, stroke.side * sine / reach, gripping.min(slipping))
        } else {
            (along, stroke.side, full / (1.0 + mass_ratio + SPIN_GAIN * offset_squared))
        };

        let square = 1.0 - side * side;
        let squirt = SPIN_GAIN * side * square.sqrt() / (1.0 + cue.end_mass_ratio + SPIN_GAIN * square);
        let velocity = (way - right * squirt).normalize() * speed;
        (velocity, contact.cross(&velocity) * (SPIN_GAIN / self.ball_radius()))
    }
}
