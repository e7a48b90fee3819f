//! The colours of balls and cloth.

use ferrule_physics::Ball;

use crate::{BallStyle, Cloth};

/// As on a screen: sRGB, 0 to 255.
pub type Colour = [u8; 3];

const IVORY: Colour = [247, 242, 226];

impl BallStyle {
    /// A ball's colour, as sRGB. 9 to 15 repeat 1 to 7, as stripes.
    pub fn colour(self, ball: Ball) -> Colour {
        const CLASSIC: [Colour; 8] =
            [[250, 190, 8], [14, 56, 178], [214, 20, 22], [86, 30, 140], [250, 104, 10], [4, 116, 62], [122, 20, 26], [14, 14, 16]];
        // Apart in lightness or along blue to yellow, which red-green colour blindness leaves.
        const COLOUR_BLIND: [Colour; 8] =
            [[250, 226, 40], [10, 50, 190], [196, 50, 0], [190, 150, 255], [244, 150, 10], [0, 150, 150], [92, 20, 50], [14, 14, 16]];
        let set = match self {
            Self::Classic => CLASSIC,
            Self::ColourBlind => COLOUR_BLIND,
        };
        match (ball, ball.number()) {
            (_, Some(number)) => set[usize::from(number - 1) % 8],
            (Ball::YELLOW, _) => set[0],
            (Ball::RED, _) => set[2],
            _ => IVORY,
        }
    }
}

impl Cloth {
    /// As sRGB.
    pub fn colour(self) -> Colour {
        match self {
            Self::Blue => [22, 112, 170],
            Self::Green => [20, 116, 66],
            Self::Burgundy => [124, 26, 42],
            Self::Grey => [108, 116, 124],
            Self::Camel => [168, 128, 78],
        }
    }
}

pub fn linear(colour: Colour) -> [f32; 3] {
    colour.map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
}
