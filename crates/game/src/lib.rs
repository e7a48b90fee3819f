//! The three loops, the modes and the match. It knows no window and no graphics device.

mod autopilot;
pub mod camera;
mod contest;
mod director;
mod fit;
mod guide;
pub mod haptic_loop;
mod keys;
mod lesson;
mod loops;
mod outbox;
pub mod physics_loop;
mod playback;
mod preferences;
mod priority;
mod session;
pub mod sim_hand;
pub mod store;
pub mod telemetry;
mod thinker;

pub use camera::{Camera, View};
pub use contest::{Attempt, Match, MatchError, Player, Turn, Venue, fresh_seed};
pub use director::{Activity, Command, Edit, Services, Snapshot, TIME_SCALES};
pub use fit::{Fit, Within};
pub use guide::{Guide, GuideLevel};
pub use keys::{Action, Key, Keymap};
pub use lesson::Lesson;
pub use loops::{Loops, RunReport, Wiring};
pub use playback::Bodies;
pub use preferences::{Percent, Preferences};
pub use session::{Buzz, Errand, Grasp, Hold, Prompt, Session, Summons, Wearer, sentence};
pub use thinker::Thinker;
