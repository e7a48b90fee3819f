//! The colours of balls and cloth.

use ferrule_physics::Ball;

use crate::{BallStyle, Cloth};

/// As on a screen: sRGB, 0 to 255.
pub type Colour = [u8; 3];

const IVORY: Colour = [249, 243, 226];

impl BallStyle {
    /// A ball's colour, as sRGB. 9 to 15 repeat 1 to 7, as stripes.
    pub fn colour(self, ball: Ball) -> Colour {
        const CLASSIC: [Colour; 8] = [
            [246, 178, 4],
            [10, 44, 160],
            [200, 14, 18],
            [76, 24, 122],
            [240, 92, 6],
            [0, 138, 96],
            [108, 16, 22],
            [14, 14, 16],
        ];
        // Apart in lightness or along blue to yellow, which red-green colour blindness leaves.
        const COLOUR_BLIND: [Colour; 8] = [
            [250, 226, 40],
            [10, 50, 190],
            [196, 50, 0],
            [190, 150, 255],
            [244, 150, 10],
            [0, 150, 150],
            [92, 20, 50],
            [14, 14, 16],
        ];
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
            Self::Blue => [12, 96, 152],
            Self::Green => [20, 104, 52],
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
