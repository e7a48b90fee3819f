//! The names of balls, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const NAMES: [&str; Ball::COUNT] =
    ["cue", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "yellow", "red"];

/// A ball's name: `cue`, `1` to `15`, `yellow` or `red`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Ball(u8);

impl Ball {
    /// The white ball.
    pub const CUE: Self = Self(0);
    /// The second player's ball on a pocketless table.
    pub const YELLOW: Self = Self(16);
    /// The object ball on a pocketless table.
    pub const RED: Self = Self(17);
    /// How many names there are, and so the length of an array indexed by [`Ball::index`].
    pub const COUNT: usize = 18;

    /// A pool ball.
    ///
    /// # Panics
    /// Unless `number` is 1 to 15.
    pub const fn numbered(number: u8) -> Self {
        assert!(matches!(number, 1..=15), "pool balls are numbered 1 to 15");
        Self(number)
    }

    /// The number painted on it, if any.
    pub const fn number(self) -> Option<u8> {
        if matches!(self.0, 1..=15) { Some(self.0) } else { None }
    }

    /// Below [`Ball::COUNT`]; a numbered ball's is its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every ball, in the order of [`Ball::index`].
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// As written in files.
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no ball has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown ball `{0}`; the balls are cue and 1 to 15, or on a pocketless table cue, yellow and red")]
pub struct UnknownBall(pub String);

impl FromStr for Ball {
    type Err = UnknownBall;

    fn from_str(name: &str) -> Result<Self, UnknownBall> {
        match *name.as_bytes() {
            [b'c', b'u', b'e'] => Ok(Self::CUE),
            [digit @ b'1'..=b'9'] => Ok(Self(digit - b'0')),
            [b'1', digit @ b'0'..=b'5'] => Ok(Self(10 + digit - b'0')),
            [b'y', b'e', b'l', b'l', b'o', b'w'] => Ok(Self::YELLOW),
            [b'r', b'e', b'd'] => Ok(Self::RED),
            _ => Err(UnknownBall(name.to_owned())),
        }
    }
}

impl Serialize for Ball {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Ball {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;
        impl serde::de::Visitor<'_> for Name {
            type Value = Ball;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a ball's name in quotes")
            }

            fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Ball, E> {
                name.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Name)
    }
}

/// A set of balls. It is stored as a list of names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Ball>", into = "Vec<Ball>")]
pub struct BallSet(u32);

impl BallSet {
    /// No ball.
    pub const EMPTY: Self = Self(0);
    /// The cue ball and 1 to 15.
    pub const POOL: Self = Self::numbered(1, 15).with(Ball::CUE);
    /// The cue ball, the yellow and the red.
    pub const CAROM: Self = Self::of(Ball::CUE).with(Ball::YELLOW).with(Ball::RED);

    /// One ball.
    pub const fn of(ball: Ball) -> Self {
        Self(1 << ball.0)
    }

    /// The pool balls from `first` to `last`, both included.
    pub const fn numbered(first: u8, last: u8) -> Self {
        Self((2 << Ball::numbered(last).0) - (1 << Ball::numbered(first).0))
    }

    /// This set and `ball`.
    #[must_use]
    pub const fn with(self, ball: Ball) -> Self {
        Self(self.0 | Self::of(ball).0)
    }

    /// This set less `ball`.
    #[must_use]
    pub const fn without(self, ball: Ball) -> Self {
        Self(self.0 & !Self::of(ball).0)
    }

    /// Adds `ball`.
    pub const fn insert(&mut self, ball: Ball) {
        *self = self.with(ball);
    }

    /// Takes `ball` out.
    pub const fn remove(&mut self, ball: Ball) {
        *self = self.without(ball);
    }

    /// Whether `ball` is in the set.
    pub const fn contains(self, ball: Ball) -> bool {
        self.0 & Self::of(ball).0 != 0
    }

    /// How many balls there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The balls, lowest [`Ball::index`] first.
    pub fn iter(self) -> impl Iterator<Item = Ball> + Clone {
        bits(self.0).map(|index| Ball(index as u8))
    }
}

/// The places of the ones in `mask`, lowest first.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let place = mask.trailing_zeros();
            mask &= mask - 1;
            place as usize
        })
    })
}

impl FromIterator<Ball> for BallSet {
    fn from_iter<I: IntoIterator<Item = Ball>>(balls: I) -> Self {
        balls.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl From<Vec<Ball>> for BallSet {
    fn from(balls: Vec<Ball>) -> Self {
        balls.into_iter().collect()
    }
}

impl From<BallSet> for Vec<Ball> {
    fn from(set: BallSet) -> Self {
        set.iter().collect()
    }
}

impl BitOr for BallSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for BallSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for BallSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for BallSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
