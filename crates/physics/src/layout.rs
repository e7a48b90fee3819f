//! Where the balls lie.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Ball, BallSet, Spot, Vector};

/// The balls on a table, each on the cloth or raised above it.
///
/// It is stored as a map from names to `[x, y]`, or `[x, y, z]` for a raised ball.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Layout {
    balls: BallSet,
    raised: BallSet,
    /// Zero wherever it is not in use, so that equal layouts compare equal.
    centres: [[f64; 3]; Ball::COUNT],
}

impl Layout {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// The balls that are on the table.
    pub fn balls(&self) -> BallSet {
        self.balls
    }

    /// Where `ball` is, seen from above.
    pub fn get(&self, ball: Ball) -> Option<Spot> {
        self.balls.contains(ball).then(|| self.spot(ball))
    }

    /// The centre of `ball`, given the radius of the table's balls.
    pub fn position(&self, ball: Ball, radius: f64) -> Option<Vector> {
        self.get(ball).map(|spot| spot.push(self.height(ball).unwrap_or(radius)))
    }

    /// The height of the centre of a ball that was raised.
    pub fn height(&self, ball: Ball) -> Option<f64> {
        self.raised.contains(ball).then(|| self.centres[ball.index()][2])
    }

    /// Puts `ball` on the cloth.
    pub fn set(&mut self, ball: Ball, spot: Spot) {
        self.balls.insert(ball);
        self.raised.remove(ball);
        self.centres[ball.index()] = [spot.x, spot.y, 0.0];
    }

    /// Holds `ball` with its centre at `position`, from where it falls once a shot starts.
    pub fn raise(&mut self, ball: Ball, position: Vector) {
        self.balls.insert(ball);
        self.raised.insert(ball);
        self.centres[ball.index()] = position.into();
    }

    /// This layout, with `ball` on the cloth at `spot`.
    #[must_use]
    pub fn with(mut self, ball: Ball, spot: Spot) -> Self {
        self.set(ball, spot);
        self
    }

    /// Takes `ball` off the table.
    pub fn remove(&mut self, ball: Ball) {
        self.balls.remove(ball);
        self.raised.remove(ball);
        self.centres[ball.index()] = [0.0; 3];
    }

    /// Each ball and its spot.
    pub fn iter(&self) -> impl Iterator<Item = (Ball, Spot)> + Clone + '_ {
        self.balls.iter().map(|ball| (ball, self.spot(ball)))
    }

    fn spot(&self, ball: Ball) -> Spot {
        let [x, y, _] = self.centres[ball.index()];
        Spot::new(x, y)
    }

    fn coordinates(&self, ball: Ball) -> &[f64] {
        &self.centres[ball.index()][..2 + usize::from(self.raised.contains(ball))]
    }
}

impl FromIterator<(Ball, Spot)> for Layout {
    fn from_iter<I: IntoIterator<Item = (Ball, Spot)>>(balls: I) -> Self {
        let mut layout = Self::new();
        balls.into_iter().for_each(|(ball, spot)| layout.set(ball, spot));
        layout
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.balls.iter().map(|ball| (ball, self.coordinates(ball)))).finish()
    }
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.balls.len()))?;
        for ball in self.balls.iter() {
            map.serialize_entry(&ball, self.coordinates(ball))?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Balls;
        impl<'de> Visitor<'de> for Balls {
            type Value = Layout;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"balls and their places, such as {"cue": [-0.6, 0.1]}"#)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Layout, A::Error> {
                let mut layout = Layout::new();
                while let Some(ball) = map.next_key()? {
                    if layout.balls.contains(ball) {
                        return Err(A::Error::custom(format_args!("repeated ball `{ball}`")));
                    }
                    match map.next_value()? {
                        Place(spot, None) => layout.set(ball, spot),
                        Place(spot, Some(z)) => layout.raise(ball, spot.push(z)),
                    }
                }
                Ok(layout)
            }
        }
        deserializer.deserialize_map(Balls)
    }
}

/// `[x, y]` or `[x, y, z]`.
struct Place(Spot, Option<f64>);

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Coordinates;
        impl<'de> Visitor<'de> for Coordinates {
            type Value = Place;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a ball's place as [x, y] or [x, y, z]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Place, A::Error> {
                let x = numbers.next_element()?.ok_or_else(|| A::Error::invalid_length(0, &self))?;
                let y = numbers.next_element()?.ok_or_else(|| A::Error::invalid_length(1, &self))?;
                let z = numbers.next_element()?;
                if z.is_some() && numbers.next_element::<f64>()?.is_some() {
                    return Err(A::Error::invalid_length(4, &self));
                }
                Ok(Place(Spot::new(x, y), z))
            }
        }
        deserializer.deserialize_seq(Coordinates)
    }
}
