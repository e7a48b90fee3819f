//! From a shot's JSON to a [`Shot`] that is fit to run.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ferrule_physics::{Ball, Layout, Physics, Pocket, Spot, Stroke, Table, Vector};
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, JsonType, Peek};

use crate::{Action, Call, Id, Shot, Tables};

/// Three times the hardest break, m/s.
const STROKE_SPEED: RangeInclusive<f64> = 0.0..=50.0;
const LAUNCH_SPEED: RangeInclusive<f64> = 0.0..=100.0;
/// Ten times what a cue can give, rad/s.
const LAUNCH_SPIN: RangeInclusive<f64> = 0.0..=5000.0;
/// A day, s.
const UNTIL: RangeInclusive<f64> = 0.0..=86_400.0;

pub(crate) const KEYS: [&str; 9] = ["id", "table", "balls", "stroke", "launch", "physics", "until", "chance", "call"];

/// What is wrong, and the byte at which it was found, if it lies in one place.
pub(crate) struct Fault(pub Option<usize>, pub String);

/// Boxed, so that the results of the many small steps stay in registers.
type Parsed<T> = Result<T, Box<Fault>>;

/// The shot that `text` begins with, and its length.
pub(crate) fn shot(text: &[u8], tables: &mut Tables, line: usize) -> Parsed<(Shot, usize)> {
    let mut parser = Parser(Jiter::new(text));
    Ok((parser.shot(tables, line)?, parser.0.current_index()))
}

/// The `id` of a faulty shot, if it can be read before the JSON breaks down.
pub(crate) fn salvage_id(text: &[u8]) -> Option<Id> {
    let mut parser = Parser(Jiter::new(text));
    let mut found = parser.0.next_object().ok()?? == "id";
    while !found {
        parser.0.next_skip().ok()?;
        found = parser.0.next_key().ok()?? == "id";
    }
    parser.id().ok()
}

#[cold]
fn fault(at: Option<usize>, problem: impl Display) -> Box<Fault> {
    Box::new(Fault(at, problem.to_string()))
}

#[cold]
fn json_fault(error: JiterError, what: &dyn Display) -> Box<Fault> {
    use JsonErrorType::{EofWhileParsingList, EofWhileParsingObject, EofWhileParsingString, EofWhileParsingValue};
    let kind = |kind| match kind {
        JsonType::Null => "null",
        JsonType::Bool => "true or false",
        JsonType::Int | JsonType::Float => "a number",
        JsonType::String => "text in quotes",
        JsonType::Array => "a list in [ ]",
        JsonType::Object => "an object in { }",
    };
    match error.error_type {
        JiterErrorType::WrongType { expected, actual } => {
            fault(Some(error.index), format_args!("{what} must be {}, not {}", kind(expected), kind(actual)))
        }
        JiterErrorType::JsonError(
            EofWhileParsingList | EofWhileParsingObject | EofWhileParsingString | EofWhileParsingValue,
        ) => fault(None, "the shot is cut short: a closing bracket or quote is missing"),
        JiterErrorType::JsonError(cause) => fault(Some(error.index), format_args!("not valid JSON: {cause}")),
    }
}

/// The place of `name` among `names`, or else a message that lists them.
#[inline]
fn one_of(names: &[&str], name: &str, what: &str) -> Result<usize, String> {
    let unknown = || format!("unknown {what} `{name}`; use one of {}", names.join(", "));
    names.iter().position(|&known| known == name).ok_or_else(unknown)
}

fn ball_named(name: &str) -> Result<Ball, String> {
    name.parse().map_err(|error: ferrule_physics::UnknownBall| error.to_string())
}

struct Parser<'a>(Jiter<'a>);

impl Parser<'_> {
    #[cold]
    fn here(&self, problem: impl Display) -> Box<Fault> {
        fault(Some(self.0.current_index()), problem)
    }

    /// Reads an object. `key` gives each key a number below 32 and a meaning, and `value` reads what follows it.
    #[inline]
    fn object<K: Display>(
        &mut self,
        what: &str,
        key: impl Fn(&str) -> Result<(usize, K), String>,
        mut value: impl FnMut(&mut Self, K) -> Parsed<()>,
    ) -> Parsed<u32> {
        let mut seen = 0;
        loop {
            let name = if seen == 0 { self.0.next_object() } else { self.0.next_key() };
            let Some(name) = name.map_err(|error| json_fault(error, &what))? else { return Ok(seen) };
            let (index, key) = key(name).map_err(|problem| self.here(problem))?;
            if seen >> index & 1 != 0 {
                return Err(self.here(format_args!("repeated key `{key}` in {what}")));
            }
            seen |= 1 << index;
            value(self, key)?;
        }
    }

    /// Reads an object whose keys are among `keys`, of which it must have the first `needed`.
    #[inline]
    fn fields(
        &mut self,
        what: &str,
        keys: &[&'static str],
        needed: usize,
        value: impl FnMut(&mut Self, &'static str) -> Parsed<()>,
    ) -> Parsed<()> {
        let key = |name: &str| one_of(keys, name, "key").map(|index| (index, keys[index]));
        let present = self.object(what, key, value)?.trailing_ones() as usize;
        if present < needed {
            Err(self.here(format_args!("missing key `{}` in {what}", keys[present])))
        } else {
            Ok(())
        }
    }

    /// Reads an object whose keys are balls.
    #[inline]
    fn by_ball(&mut self, what: &str, value: impl FnMut(&mut Self, Ball) -> Parsed<()>) -> Parsed<()> {
        let key = |name: &str| ball_named(name).map(|ball| (ball.index(), ball));
        self.object(what, key, value).map(drop)
    }

    #[inline]
    fn name<T>(&mut self, what: &str, meaning: impl FnOnce(&str) -> Result<T, String>) -> Parsed<T> {
        let name = self.0.next_str().map_err(|error| json_fault(error, &what))?;
        meaning(name).map_err(|problem| self.here(problem))
    }

    #[inline]
    fn within(&self, what: &dyn Display, value: f64, range: RangeInclusive<f64>, unit: &str) -> Parsed<f64> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(self.here(format_args!("{what} is {value:?}, but must be {} to {}{unit}", range.start(), range.end())))
    }

    #[inline]
    fn number(&mut self, what: &str, range: RangeInclusive<f64>, unit: &str) -> Parsed<f64> {
        let value = self.0.next_float().map_err(|error| json_fault(error, &what))?;
        self.within(&what, value, range, unit)
    }

    /// A list of `fewest` to three numbers, and how many there were.
    #[inline]
    fn numbers(&mut self, what: &dyn Display, fewest: usize) -> Parsed<(Vector, usize)> {
        let (mut numbers, mut count) = (Vector::zeros(), 0);
        let mut next = self.0.next_array().map_err(|error| json_fault(error, what))?;
        while let Some(peek) = next.filter(|_| count < 3) {
            numbers[count] =
                self.0.known_float(peek).map_err(|error| json_fault(error, &format_args!("each part of {what}")))?;
            next = self.0.array_step().map_err(|error| json_fault(error, what))?;
            count += 1;
        }
        if count < fewest || next.is_some() {
            return Err(
                self.here(format_args!("{what} must be {}[x, y, z]", if fewest < 3 { "[x, y] or " } else { "" }))
            );
        }
        Ok((numbers, count))
    }

    fn id(&mut self) -> Parsed<Id> {
        let start = self.0.current_index();
        self.0.next_skip().map_err(|error| json_fault(error, &"id"))?;
        let text = str::from_utf8(self.0.slice_to_current(start).trim_ascii());
        text.map(Id::new).map_err(|_| self.here("the id is not UTF-8; save the file as UTF-8"))
    }

    fn shot(&mut self, tables: &mut Tables, line: usize) -> Parsed<Shot> {
        let (mut id, mut table, mut layout, mut has_balls) = (None, None::<Arc<Table>>, Layout::new(), false);
        let (mut action, mut physics, mut until, mut chance, mut call) =
            (Action::None, Physics::Real, None, None, None);
        self.fields("a shot", &KEYS, 0, |parser, key| {
            match key {
                "id" => id = Some(parser.id()?),
                "balls" => has_balls = parser.layout(&mut layout).map(|()| true)?,
                _ if parser.0.peek() == Ok(Peek::Null) => {
                    parser.0.known_null().map_err(|error| json_fault(error, &key))?
                }
                "table" => table = Some(parser.name("`table`", |name| tables.find(Some(name)))?),
                "stroke" | "launch" if action != Action::None => {
                    return Err(parser.here("give `stroke` or `launch`, not both"));
                }
                "stroke" => action = Action::Stroke(parser.stroke()?),
                "launch" => action = Action::Launch(parser.launches()?),
                "physics" => {
                    let which = parser.name("`physics`", |name| one_of(&["real", "ideal"], name, "physics"))?;
                    physics = [Physics::Real, Physics::Ideal][which];
                }
                "until" => until = Some(parser.number("`until`", UNTIL, " s")?),
                "chance" => chance = Some(parser.number("`chance`", 0.0..=1.0, "")?),
                _ => call = Some(parser.call()?),
            }
            Ok(())
        })?;

        let table = table.map_or_else(|| tables.find(None), Ok).map_err(|problem| fault(None, problem))?;
        if !has_balls {
            return Err(fault(None, "missing key `balls`"));
        }
        table.check(&layout).map_err(|error| fault(None, error))?;
        let absent = match &action {
            Action::None => None,
            Action::Stroke(stroke) => Some(("stroke", stroke.ball)).filter(|&(_, ball)| !layout.balls().contains(ball)),
            Action::Launch(balls) => {
                balls.iter().map(|launch| ("launch", launch.0)).find(|&(_, ball)| !layout.balls().contains(ball))
            }
        };
        if let Some((key, ball)) = absent {
            return Err(fault(None, format_args!("`{key}` is for ball {ball}, which is not in `balls`")));
        }
        Ok(Shot { id, table, layout, action, physics, until, chance, call, line })
    }

    fn layout(&mut self, layout: &mut Layout) -> Parsed<()> {
        self.by_ball("`balls`", |parser, ball| {
            match parser.numbers(&format_args!("the place of ball {ball}"), 2)? {
                (place, 2) => layout.set(ball, Spot::new(place.x, place.y)),
                (place, _) => layout.raise(ball, place),
            }
            Ok(())
        })
    }

    fn stroke(&mut self) -> Parsed<Stroke> {
        let mut stroke = Stroke::default();
        self.fields("`stroke`", &["speed", "aim", "side", "height", "elevation", "ball"], 2, |parser, key| {
            match key {
                "speed" => stroke.speed = parser.number("stroke.speed", STROKE_SPEED, " m/s")?,
                "aim" => stroke.aim = parser.number("stroke.aim", -1e6..=1e6, "°")?.to_radians(),
                "side" => stroke.side = parser.number("stroke.side", -1.0..=1.0, " ball radius")?,
                "height" => stroke.height = parser.number("stroke.height", -1.0..=1.0, " ball radius")?,
                "elevation" => stroke.elevation = parser.number("stroke.elevation", 0.0..=90.0, "°")?.to_radians(),
                _ => stroke.ball = parser.name("stroke.ball", ball_named)?,
            }
            Ok(())
        })?;
        let offset = Spot::new(stroke.side, stroke.height).norm();
        self.within(&"the offset of stroke.side and stroke.height", offset, 0.0..=1.0, " ball radius").map(|_| stroke)
    }

    fn launches(&mut self) -> Parsed<Vec<(Ball, Vector, Vector)>> {
        let mut launches = Vec::new();
        self.by_ball("`launch`", |parser, ball| {
            let (mut velocity, mut spin) = (Vector::zeros(), Vector::zeros());
            parser.fields("a ball's launch", &["velocity", "spin"], 0, |parser, key| {
                let (vector, range, unit) = if key == "spin" {
                    (&mut spin, LAUNCH_SPIN, " rad/s")
                } else {
                    (&mut velocity, LAUNCH_SPEED, " m/s")
                };
                let what = format_args!("the {key} of ball {ball}");
                *vector = parser.numbers(&what, 3)?.0;
                parser.within(&what, vector.norm(), range, unit).map(drop)
            })?;
            launches.push((ball, velocity, spin));
            Ok(())
        })?;
        Ok(launches)
    }

    fn call(&mut self) -> Parsed<Call> {
        let (mut ball, mut pocket) = (Ball::CUE, 0);
        self.fields("`call`", &["ball", "pocket"], 2, |parser, key| {
            match key {
                "ball" => ball = parser.name("call.ball", ball_named)?,
                _ => {
                    pocket =
                        parser.name("call.pocket", |name| one_of(&Pocket::ALL.map(Pocket::name), name, "pocket"))?
                }
            }
            Ok(())
        })?;
        Ok(Call { ball, pocket: Pocket::ALL[pocket] })
    }
}
