//! A shot as it is written in a file, and the checks that make a [`Shot`] of it.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use ferrule_physics::{Ball, Layout, Physics, Stroke, Vector};
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Action, Call, Id, Shot, Tables};

/// Three times the hardest break, m/s.
const STROKE_SPEED: RangeInclusive<f64> = 0.0..=50.0;
const LAUNCH_SPEED: RangeInclusive<f64> = 0.0..=100.0;
/// Ten times what a cue can give, rad/s.
const LAUNCH_SPIN: RangeInclusive<f64> = 0.0..=5000.0;
/// A day, s.
const UNTIL: RangeInclusive<f64> = 0.0..=86_400.0;

/// The keys that a shot may begin with.
pub(crate) const KEYS: [&str; 9] = ["id", "table", "balls", "stroke", "launch", "physics", "until", "chance", "call"];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written<'a> {
    #[serde(borrow, default, deserialize_with = "even_if_null", skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    table: Option<Name<'a>>,
    balls: Layout,
    #[serde(skip_serializing_if = "Option::is_none")]
    stroke: Option<WrittenStroke>,
    #[serde(skip_serializing_if = "Option::is_none")]
    launch: Option<Launches>,
    #[serde(skip_serializing_if = "Option::is_none")]
    physics: Option<Physics>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<Call>,
}

fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

/// Serde borrows a `Cow` only where it is a field's own type.
#[derive(Serialize, Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a stroke such as {"speed": 2.5, "aim": -6.3}"#)]
struct WrittenStroke {
    speed: f64,
    aim: f64,
    #[serde(default)]
    elevation: f64,
    #[serde(default)]
    side: f64,
    #[serde(default)]
    height: f64,
    #[serde(default, skip_serializing_if = "is_cue")]
    ball: Ball,
}

fn is_cue(ball: &Ball) -> bool {
    *ball == Ball::CUE
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a launch such as {"velocity": [1, 0, 0]}"#)]
struct Launch {
    #[serde(default)]
    velocity: [f64; 3],
    #[serde(default)]
    spin: [f64; 3],
}

struct Launches(Vec<(Ball, Launch)>);

impl Serialize for Launches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(ball, launch)| (ball, launch)))
    }
}

impl<'de> Deserialize<'de> for Launches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Launches {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"balls and their launches, such as {"cue": {"velocity": [1, 0, 0]}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(ball) = map.next_key()? {
            if self.0.iter().any(|&(earlier, _)| earlier == ball) {
                return Err(A::Error::custom(format_args!("repeated ball `{ball}` in `launch`")));
            }
            self.0.push((ball, map.next_value()?));
        }
        Ok(self)
    }
}

#[inline]
fn within(what: impl fmt::Display, value: f64, range: RangeInclusive<f64>, unit: &str) -> Result<f64, String> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(format!("{what} is {value:?}, but must be {} to {}{unit}", range.start(), range.end()))
}

impl Written<'_> {
    pub fn id(&self) -> Option<Id> {
        self.id.map(Id::new)
    }

    pub fn check(&self, tables: &mut Tables, line: usize) -> Result<Shot, String> {
        let table = tables.find(self.table.as_ref().map(|name| &*name.0))?;
        table.check(&self.balls).map_err(|error| error.to_string())?;
        let present = |ball: Ball, key: &str| match self.balls.balls().contains(ball) {
            true => Ok(ball),
            false => Err(format!("`{key}` is for ball {ball}, which is not in `balls`")),
        };
        let action = match (&self.stroke, &self.launch) {
            (None, None) => Action::None,
            (Some(_), Some(_)) => return Err("give `stroke` or `launch`, not both".to_owned()),
            (Some(stroke), None) => {
                let offset = (stroke.side * stroke.side + stroke.height * stroke.height).sqrt();
                within("the offset of stroke.side and stroke.height", offset, 0.0..=1.0, " ball radius")?;
                Action::Stroke(Stroke {
                    ball: present(stroke.ball, "stroke")?,
                    speed: within("stroke.speed", stroke.speed, STROKE_SPEED, " m/s")?,
                    aim: stroke.aim.to_radians(),
                    elevation: within("stroke.elevation", stroke.elevation, 0.0..=90.0, "°")?.to_radians(),
                    side: stroke.side,
                    height: stroke.height,
                })
            }
            (None, Some(Launches(launches))) => {
                let checked = launches.iter().map(|(ball, launch)| {
                    let (velocity, spin) = (Vector::from(launch.velocity), Vector::from(launch.spin));
                    within(format_args!("the velocity of ball {ball}"), velocity.norm(), LAUNCH_SPEED, " m/s")?;
                    within(format_args!("the spin of ball {ball}"), spin.norm(), LAUNCH_SPIN, " rad/s")?;
                    Ok((present(*ball, "launch")?, velocity, spin))
                });
                Action::Launch(checked.collect::<Result<_, String>>()?)
            }
        };
        Ok(Shot {
            action,
            until: self.until.map(|until| within("until", until, UNTIL, " s")).transpose()?,
            chance: self.chance.map(|chance| within("chance", chance, 0.0..=1.0, "")).transpose()?,
            id: self.id(),
            table,
            layout: self.balls,
            physics: self.physics.unwrap_or_default(),
            call: self.call,
            line,
        })
    }
}

/// The `id` of a faulty shot, if it can be read before the JSON breaks down.
pub(crate) fn salvage_id(text: &[u8]) -> Option<Id> {
    struct Search<'a>(&'a mut Option<Id>);
    impl<'de> Visitor<'de> for Search<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a shot")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while map.next_key::<String>()?.is_some_and(|key| key != "id") {
                map.next_value::<IgnoredAny>()?;
            }
            *self.0 = Some(Id::new(map.next_value()?));
            Ok(())
        }
    }
    let mut id = None;
    serde_json::Deserializer::from_slice(text).deserialize_map(Search(&mut id)).ok();
    id
}

/// The shortest angle in degrees that reads back as exactly `radians`, or else the nearest.
fn degrees(radians: f64) -> f64 {
    let near = radians.to_degrees();
    let tidy = (near * 1e6).round() / 1e6;
    [tidy, near, near.next_up(), near.next_down()]
        .into_iter()
        .find(|angle| angle.to_radians() == radians)
        .unwrap_or(near)
}

impl Shot {
    /// The shot as one line of JSON, without a line break.
    pub fn to_json(&self) -> String {
        let mut written = Written {
            id: self.id.as_ref().map(|id| &*id.0),
            table: Some(Name(self.table.name().into())),
            balls: self.layout,
            stroke: None,
            launch: None,
            physics: Some(self.physics).filter(|&physics| physics != Physics::Real),
            until: self.until,
            chance: self.chance,
            call: self.call,
        };
        match self.action {
            Action::None => {}
            Action::Stroke(Stroke { ball, speed, aim, elevation, side, height }) => {
                let (aim, elevation) = (degrees(aim), degrees(elevation));
                written.stroke = Some(WrittenStroke { speed, aim, elevation, side, height, ball });
            }
            Action::Launch(ref balls) => {
                let launch = |&(ball, velocity, spin): &(Ball, Vector, Vector)| {
                    (ball, Launch { velocity: velocity.into(), spin: spin.into() })
                };
                written.launch = Some(Launches(balls.iter().map(launch).collect()));
            }
        }
        serde_json::to_string(&written).expect("every key is a string")
    }
}
