//! The JSON that Haply's Inverse service speaks. Lists may be missing, and unknown fields are ignored.

use nalgebra::{Quaternion, Vector3};
use serde::Deserialize;

/// Asks for a snapshot, and so for any device that has come since the last.
pub(super) const ASK_FOR_SNAPSHOT: &str = r#"{"session":{"force_render_full_state":{}}}"#;

/// Version 3.5 of the service renamed the key that holds a force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Values,
    Vector,
}

impl Dialect {
    /// From the answer to `GET /version`, which newer services may wrap in an envelope.
    pub fn of(answer: &str) -> Option<Self> {
        let answer: serde_json::Value = serde_json::from_str(answer).ok()?;
        let version = answer.get("data").unwrap_or(&answer).get("project_version")?.as_str()?;
        let mut numbers = version.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse::<u32>);
        Some(if (numbers.next()?, numbers.next()?) < (3, 5) { Self::Values } else { Self::Vector })
    }

    /// `quoted_id` is the device's id as a JSON string.
    pub fn set_force(self, quoted_id: &str, force: Vector3<f64>) -> String {
        let key = if self == Self::Values { "values" } else { "vector" };
        let force = format_args!(r#"{{"{key}":{{"x":{:.6},"y":{:.6},"z":{:.6}}}}}"#, force.x, force.y, force.z);
        format!(r#"{{"inverse3":[{{"device_id":{quoted_id},"commands":{{"set_cursor_force":{force}}}}}]}}"#)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub inverse3: Vec<Arm>,
    wireless_verse_grip: Vec<Grip>,
    verse_grip: Vec<Grip>,
    custom_verse_grip: Vec<Grip>,
}

impl State {
    /// The first grip that is awake. One that sleeps keeps its last buttons, which must not count as held.
    pub fn grip(&self) -> Option<&GripState> {
        let mut grips = self.wireless_verse_grip.iter().chain(&self.verse_grip).chain(&self.custom_verse_grip);
        let is_awake = |status: &GripStatus| ![status.connected, status.awake, status.ready].contains(&Some(false));
        grips.find(|grip| is_awake(&grip.status)).map(|grip| &grip.state)
    }
}

#[derive(Deserialize)]
pub(super) struct Arm {
    pub device_id: String,
    #[serde(default)]
    pub state: ArmState,
    pub status: ArmStatus,
}

#[derive(Default, Deserialize)]
pub(super) struct ArmState {
    cursor_position: Option<Numbers>,
}

impl ArmState {
    pub fn position(&self) -> Option<Vector3<f64>> {
        let Numbers { x, y, z, .. } = self.cursor_position?;
        Some(Vector3::new(x?, y?, z?))
    }
}

#[derive(Deserialize)]
pub(super) struct ArmStatus {
    pub calibrated: bool,
    pub power_supply: bool,
    pub ready: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Grip {
    state: GripState,
    status: GripStatus,
}

#[derive(Default, Deserialize)]
struct GripStatus {
    connected: Option<bool>,
    awake: Option<bool>,
    ready: Option<bool>,
}

#[derive(Default, Deserialize)]
pub(super) struct GripState {
    /// A wired grip's only one.
    button: Option<bool>,
    buttons: Option<GripButtons>,
    orientation: Option<Numbers>,
}

impl GripState {
    pub fn buttons(&self) -> ferrule_haptics::Buttons {
        let GripButtons { a, b } = self.buttons.unwrap_or_default();
        ferrule_haptics::Buttons { first: a || self.button == Some(true), second: b }
    }

    /// A grip that has not yet measured one sends zeros.
    pub fn orientation(&self) -> Option<Quaternion<f64>> {
        let Numbers { w, x, y, z } = self.orientation?;
        Some(Quaternion::new(w?, x?, y?, z?)).filter(|turn| turn.norm() > 0.0)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct GripButtons {
    a: bool,
    b: bool,
}

/// JSON has only `null` for a number that is not one.
#[derive(Clone, Copy, Deserialize)]
struct Numbers {
    w: Option<f64>,
    x: Option<f64>,
    y: Option<f64>,
    z: Option<f64>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dialect_changes_at_version_3_5() {
        let of = |version: &str| Dialect::of(&format!(r#"{{"project_version": "{version}"}}"#));
        assert_eq!(["3.1.0.0", "3.4.19"].map(of), [Some(Dialect::Values); 2]);
        assert_eq!(["3.5.0", "3.10.0-rc1", "4.0"].map(of), [Some(Dialect::Vector); 3]);
        assert_eq!(of("unknown"), None);
        assert_eq!(Dialect::of(r#"{"ok": true, "data": {"project_version": "3.4.0"}}"#), Some(Dialect::Values));
    }

    #[test]
    fn a_sleeping_grip_gives_way_to_a_wired_one() {
        let state: State = serde_json::from_str(
            r#"{"wireless_verse_grip": [{"state": {"buttons": {"a": false, "b": true}}, "status": {"awake": false}}],
                "verse_grip": [{"state": {"button": true, "hall": 3}, "status": {"error": 0, "ready": true}}]}"#,
        )
        .unwrap();
        assert_eq!(state.grip().unwrap().buttons(), ferrule_haptics::Buttons { first: true, second: false });
    }

    #[test]
    fn no_damaged_message_gives_a_number_that_is_not_finite() {
        use rand::seq::IndexedRandom;
        use rand::{RngExt, SeedableRng};
        let whole =
            br#"{"inverse3": [{"device_id": "1", "state": {"cursor_position": {"x": 0.25, "y": -1200, "z": 1e30}},
            "status": {"calibrated": true, "power_supply": true, "ready": true}}],
            "verse_grip": [{"state": {"button": true, "orientation": {"w": 1000, "x": 0, "y": 0, "z": 0}}}]}"#;
        let (mut random, mut read) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
        for _ in 0..100_000 {
            let mut text = whole.to_vec();
            for _ in 0..random.random_range(1..4) {
                text[random.random_range(0..whole.len())] = *b"{}[]\",:-.e09 \xff".choose(&mut random).unwrap();
            }
            let Ok(state) = serde_json::from_slice::<State>(&text) else { continue };
            let places = state.inverse3.iter().filter_map(|arm| arm.state.position()).map(|place| place.push(0.0));
            let turn = state.grip().and_then(GripState::orientation).map(|turn| turn.coords);
            assert!(places.chain(turn).all(|numbers| numbers.iter().all(|number| number.is_finite())));
            read += 1;
        }
        assert!(read > 1000);
    }
}
