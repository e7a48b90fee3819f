//! What the player can ask for, and the keys and buttons that ask for it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumMessage, IntoEnumIterator};

/// Each action's doc comment is its line in the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, EnumMessage)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Hold: lock the line and stroke, or carry a ball
    Lock,
    /// Hold: bridge, for ten times finer control
    Bridge,
    /// Hold and move: place the tip
    Tip,
    /// Hold and move: raise the butt
    Elevation,
    /// Hold and move: set the power
    Power,
    /// Centre the tip and lower the butt
    Centre,
    /// Strike at the set power; hurry rolling balls
    Strike,
    /// Aim or move left
    Left,
    /// Aim or move right
    Right,
    /// Move up
    Up,
    /// Move down
    Down,
    /// Aim at the next legal ball
    NextBall,
    /// Change the call, or call a safety
    Call,
    /// Play mode
    PlayMode,
    /// Camera mode
    CameraMode,
    /// Positioning mode
    PositioningMode,
    /// View: down the cue, standing, overhead
    View,
    /// Hold and move: pan
    Pan,
    /// Zoom in
    ZoomIn,
    /// Zoom out
    ZoomOut,
    /// Guide: none, line, rebounds, whole paths
    Guide,
    /// Hint
    Hint,
    /// Practice: stop the balls; again, put them back
    Stop,
    /// Practice: undo
    Undo,
    /// Practice: redo
    Redo,
    /// Replay the last shot, or leave the replay
    Replay,
    /// Pause the balls
    Pause,
    /// Replay: the shot before
    Previous,
    /// Replay: the shot after
    Next,
    /// Practice and replay: slow time
    Slower,
    /// Practice and replay: speed time up
    Faster,
    /// Save the layout
    SaveLayout,
    /// Practise from the last saved layout
    OpenLayout,
    /// Rules and controls
    Help,
    /// Full screen
    FullScreen,
    /// Cancel the shot, or open the menu
    Menu,
}

impl Action {
    pub fn description(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// Whether it lasts for as long as its key is down.
    pub fn is_held(self) -> bool {
        matches!(self, Self::Lock | Self::Bridge | Self::Tip | Self::Elevation | Self::Power | Self::Pan)
    }

    /// Whether a key that is kept down repeats it.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down | Self::ZoomIn | Self::ZoomOut)
    }

    fn default_keys(self) -> &'static [&'static str] {
        match self {
            Self::Lock => &["MouseLeft", "S"],
            Self::Bridge => &["MouseRight", "F"],
            Self::Tip => &["E"],
            Self::Elevation => &["B"],
            Self::Power => &["X"],
            Self::Centre => &["Q"],
            Self::Strike => &["Enter"],
            Self::Left => &["ArrowLeft"],
            Self::Right => &["ArrowRight"],
            Self::Up => &["ArrowUp"],
            Self::Down => &["ArrowDown"],
            Self::NextBall => &["N"],
            Self::Call => &["C"],
            Self::PlayMode => &["A"],
            Self::CameraMode => &["V"],
            Self::PositioningMode => &["G"],
            Self::View => &["O"],
            Self::Pan => &["MouseMiddle", "W"],
            Self::ZoomIn => &["="],
            Self::ZoomOut => &["-"],
            Self::Guide => &["T"],
            Self::Hint => &["I"],
            Self::Stop => &["Space"],
            Self::Undo => &["Z"],
            Self::Redo => &["Y"],
            Self::Replay => &["R"],
            Self::Pause => &["P"],
            Self::Previous => &[","],
            Self::Next => &["."],
            Self::Slower => &["["],
            Self::Faster => &["]"],
            Self::SaveLayout => &["F5"],
            Self::OpenLayout => &["F9"],
            Self::Help => &["H", "F1"],
            Self::FullScreen => &["F11"],
            Self::Menu => &["Escape"],
        }
    }
}

/// A key or a mouse button: one character, or one of [`Key::NAMES`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Key(String);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a key; use one character, or one of {names}", names = Key::NAMES.join(", "))]
pub struct UnknownKey(String);

impl Key {
    #[rustfmt::skip]
    pub const NAMES: &[&str] = &[
        "MouseLeft", "MouseRight", "MouseMiddle", "MouseBack", "MouseForward", "ArrowLeft", "ArrowRight", "ArrowUp",
        "ArrowDown", "Enter", "Space", "Escape", "Tab", "Backspace", "Delete", "Insert", "Home", "End", "PageUp",
        "PageDown", "Shift", "Control", "Alt", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    ];

    pub fn named(name: &str) -> Result<Self, UnknownKey> {
        if name.chars().count() == 1 {
            return Ok(Self(name.to_ascii_uppercase()));
        }
        let known = Self::NAMES.iter().find(|known| known.eq_ignore_ascii_case(name));
        known.map(|&known| Self(known.into())).ok_or_else(|| UnknownKey(name.into()))
    }

    pub fn is_mouse_button(&self) -> bool {
        self.0.starts_with("Mouse")
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.strip_prefix("Mouse"), self.0.strip_prefix("Arrow")) {
            (Some(button), _) => write!(f, "{button} button"),
            (_, Some(arrow)) => write!(f, "{arrow} arrow"),
            _ => f.write_str(match self.0.as_str() {
                "Escape" => "Esc",
                "," => "Comma",
                "." => "Full stop",
                "-" => "Minus",
                name => name,
            }),
        }
    }
}

/// Every action's keys. An action that a settings file leaves out keeps its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, Keys>")]
pub struct Keymap(BTreeMap<Action, Vec<Key>>);

impl Default for Keymap {
    fn default() -> Self {
        let keys_of = |action: Action| action.default_keys().iter().map(|&name| Key(name.into())).collect();
        Self(Action::iter().map(|action| (action, keys_of(action))).collect())
    }
}

/// An action's keys as a file gives them.
#[derive(Deserialize)]
#[serde(try_from = "Names")]
struct Keys(Vec<Key>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key in quotes, or a list of them")]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl TryFrom<Names> for Keys {
    type Error = UnknownKey;

    fn try_from(names: Names) -> Result<Self, UnknownKey> {
        match names {
            Names::One(name) => Ok(Self(vec![Key::named(&name)?])),
            Names::Many(names) => names.iter().map(|name| Key::named(name)).collect::<Result<_, _>>().map(Self),
        }
    }
}

impl From<BTreeMap<Action, Keys>> for Keymap {
    fn from(chosen: BTreeMap<Action, Keys>) -> Self {
        let mut keymap = Self::default();
        keymap.0.extend(chosen.into_iter().map(|(action, Keys(keys))| (action, keys)));
        keymap
    }
}

impl Keymap {
    /// Escape is always the menu's, so that no binding can shut the player out of the settings.
    pub fn action(&self, key: &Key) -> Option<Action> {
        if key.0 == "Escape" {
            return Some(Action::Menu);
        }
        self.0.iter().find(|(_, keys)| keys.contains(key)).map(|(&action, _)| action)
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[&action]
    }

    /// The keys for a prompt, such as "Left button or S".
    pub fn label(&self, action: Action) -> String {
        let names: Vec<String> = self.keys(action).iter().map(Key::to_string).collect();
        if names.is_empty() { "No key".into() } else { names.join(" or ") }
    }

    /// Replaces the action's key, or its mouse button, and keeps the one of the other kind.
    pub fn bind(&mut self, action: Action, key: Key) {
        let keys = self.0.entry(action).or_default();
        keys.retain(|old| old.is_mouse_button() != key.is_mouse_button());
        keys.push(key);
    }

    /// Another action that shares a key with this one.
    pub fn clash(&self, action: Action) -> Option<Action> {
        let shares = |other: &Action| self.keys(*other).iter().any(|key| self.keys(action).contains(key));
        Action::iter().filter(|&other| other != action).find(shares)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_default_key_has_two_jobs_and_none_needs_a_mouse() {
        let keymap = Keymap::default();
        for action in Action::iter() {
            assert_eq!(keymap.clash(action), None, "{action:?}");
            assert!(keymap.keys(action).iter().any(|key| !key.is_mouse_button()), "{action:?}");
            for name in action.default_keys() {
                assert_eq!(keymap.action(&Key::named(name).unwrap()), Some(action));
            }
        }
    }

    #[test]
    fn rebinding_a_key_keeps_the_mouse_button_and_flags_a_clash() {
        let mut keymap = Keymap::default();
        keymap.bind(Action::Lock, Key::named("e").unwrap());
        assert_eq!(keymap.label(Action::Lock), "Left button or E");
        assert_eq!(keymap.clash(Action::Lock), Some(Action::Tip));
    }
}
