//! A shot as one line of JSON.

use ferrule_physics::{Ball, Physics, Stroke};
use serde_json::{Value, json};

use crate::{Action, Shot};

/// The shortest angle in degrees that reads back as exactly `radians`, or else the nearest.
fn degrees(radians: f64) -> f64 {
    let near = radians.to_degrees();
    let tidy = (near * 1e6).round() / 1e6;
    [tidy, near, near.next_up(), near.next_down()]
        .into_iter()
        .find(|angle| angle.to_radians() == radians)
        .unwrap_or(near)
}

/// Keeps the keys in the order given, which a [`Value`] would not, and leaves out those with no value.
pub(crate) fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let fields = fields.into_iter().filter_map(|(key, value)| Some(format!(r#""{key}":{}"#, value?)));
    format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
}

pub(crate) fn text(value: impl Into<Value>) -> Option<String> {
    Some(value.into().to_string())
}

fn stroke(stroke: &Stroke) -> String {
    object([
        ("speed", text(stroke.speed)),
        ("aim", text(degrees(stroke.aim))),
        ("elevation", text(degrees(stroke.elevation))),
        ("side", text(stroke.side)),
        ("height", text(stroke.height)),
        ("ball", text(stroke.ball.name()).filter(|_| stroke.ball != Ball::CUE)),
    ])
}

impl Shot {
    /// The shot as one line of JSON, without a line break.
    pub fn to_json(&self) -> String {
        let action = match &self.action {
            Action::None => ("stroke", None),
            Action::Stroke(struck) => ("stroke", Some(stroke(struck))),
            Action::Launch(balls) => {
                let launches = balls
                    .iter()
                    .map(|(ball, velocity, spin)| (ball.name(), text(json!({"velocity": velocity, "spin": spin}))));
                ("launch", Some(object(launches)))
            }
        };
        object([
            ("id", self.id.as_ref().map(|id| id.0.to_string())),
            ("table", text(self.table.name())),
            ("balls", serde_json::to_string(&self.layout).ok()),
            action,
            ("physics", text("ideal").filter(|_| self.physics == Physics::Ideal)),
            ("until", self.until.and_then(text)),
            ("chance", self.chance.and_then(text)),
            ("call", self.call.and_then(|call| text(json!({"ball": call.ball, "pocket": call.pocket})))),
        ])
    }
}
