//! The referees, against cases that a language model derived from the published rules. No human referee checked them.

mod carom;
mod eight_ball;
mod five_pins;
mod nine_ball;
mod racks;
mod script;
mod simulated;
mod wild;
