//! Everything in `settings.toml`.

use ferrule_ai::Level;
use ferrule_devices::DeviceSettings;
use ferrule_game::{Fit, Keymap, Percent, Player, Preferences};
use ferrule_render::{BallStyle, Cloth, Quality};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub players: Players,
    pub controls: Preferences,
    pub picture: Picture,
    pub sound: Sound,
    pub headset: Fit,
    pub laboratory: Laboratory,
    pub devices: DeviceSettings,
    pub keys: Keymap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Players {
    pub first: String,
    pub second: String,
    /// Of the computer, in a match begun from the first menu.
    pub level: Level,
}

impl Default for Players {
    fn default() -> Self {
        Self { first: "Player 1".into(), second: "Player 2".into(), level: Level::ALL[1] }
    }
}

impl Players {
    /// Rulings and statistics go by name, so the two are never blank or alike.
    pub fn seated(&self, opponent: Option<Level>) -> [Player; 2] {
        let default = Self::default();
        let named =
            |name: &str, default: &str| Player::human(if name.trim().is_empty() { default } else { name.trim() });
        let first = named(&self.first, &default.first);
        let mut second = opponent.map_or_else(|| named(&self.second, &default.second), Player::computer);
        if second.name == first.name {
            second.name += " (2)";
        }
        [first, second]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Picture {
    /// Left out, it is chosen to suit the graphics adapter.
    pub quality: Option<Quality>,
    pub cloth: Cloth,
    pub balls: BallStyle,
    /// Upright, over each ball.
    pub numbers: bool,
    /// Round the balls that may be hit first.
    pub rings: bool,
    pub text_size: Percent<80, 150>,
    pub full_screen: bool,
    pub stereo: Stereo,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            quality: None,
            cloth: Cloth::default(),
            balls: BallStyle::default(),
            numbers: false,
            rings: true,
            text_size: Percent::clamped(100),
            full_screen: false,
            stereo: Stereo::Off,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Stereo {
    Off,
    #[strum(to_string = "Side by side")]
    SideBySide,
    #[strum(to_string = "Red and cyan")]
    Anaglyph,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sound {
    pub volume: Percent<0, 100>,
}

impl Default for Sound {
    fn default() -> Self {
        Self { volume: Percent::clamped(80) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Laboratory {
    /// Ask after every match, where it is otherwise only offered.
    pub questionnaire: bool,
}
