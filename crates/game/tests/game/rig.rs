//! The three loops on a virtual clock.

use std::path::Path;
use std::time::Duration;

use ferrule_ai::Level;
use ferrule_devices::Polled;
use ferrule_game::haptic_loop::HapticLoop;
use ferrule_game::physics_loop::PhysicsLoop;
use ferrule_game::store::{Scribe, Store};
use ferrule_game::{Activity, Key, Match, Player, Services, Session, Thinker, Venue, Wiring};
use ferrule_haptics::{FORCE_CEILING, Sample, Servo, Tick};
use ferrule_physics::{Ball, Layout, Spot, Stroke};
use ferrule_rules::{Game, Options};
use nalgebra::Vector2;
use tempfile::TempDir;

pub struct Rig {
    pub session: Session,
    /// While set, the graphics loop does not run.
    pub window_is_stalled: bool,
    /// What goes wrong with each of the device's readings.
    pub fault: fn(&mut Sample),
    haptic: HapticLoop,
    physics: PhysicsLoop,
    device: Box<dyn Polled>,
    millis: u64,
    pub home: TempDir,
}

pub fn contest(game: Game, opponent: Option<u8>, race_to: Option<u32>, seed: u64) -> Match {
    let second = opponent.map_or(Player::human("B"), |level| Player::computer(Level::new(level).unwrap()));
    let venue = Venue::open(game.about().table).unwrap();
    Match::new(game, Options { race_to, ..Options::default() }, venue, [Player::human("A"), second], seed).unwrap()
}

/// The cue ball at (−0.6, 0) and the 1 at (0.3, 0).
pub fn two_balls() -> Match {
    let layout = Layout::new().with(Ball::CUE, Spot::new(-0.6, 0.0)).with(Ball::numbered(1), Spot::new(0.3, 0.0));
    contest(Game::Practice, None, None, 1).practice_from(layout).unwrap()
}

impl Rig {
    pub fn with_mouse(contest: Match) -> Self {
        Self::new(contest, false, None)
    }

    pub fn with_simulated_hand(contest: Match) -> Self {
        Self::new(contest, true, None)
    }

    pub fn with_hands(contest: Match) -> Self {
        let mut rig = Self::with_mouse(contest);
        rig.device = Box::new(rig.session.attach_hands());
        rig.haptic.refit(rig.device.profile());
        rig
    }

    /// A second copy of the game, with the same home as another.
    pub fn sharing(home: &Path, contest: Match) -> Self {
        Self::new(contest, false, Some(home))
    }

    fn new(contest: Match, simulated: bool, shared: Option<&Path>) -> Self {
        let home = TempDir::new().unwrap();
        let store = Store::at(shared.unwrap_or(home.path()));
        let (scribe, _) = Scribe::start(store.clone()).unwrap();
        let services = Services { store, scribe, thinker: Thinker::Immediate, effort: 0.02 };
        let Wiring { mut haptic, physics, mut session, stylus } = Wiring::new(contest, services, simulated);
        session.preferences.coach = false;
        let device: Box<dyn Polled> = match stylus {
            Some(stylus) => Box::new(stylus),
            None => Box::new(session.attach_mouse()),
        };
        haptic.refit(device.profile());
        let mut rig =
            Self { session, window_is_stalled: false, fault: |_| (), haptic, physics, device, millis: 0, home };
        rig.run(200);
        rig
    }

    pub fn now(&self) -> Duration {
        Duration::from_millis(self.millis)
    }

    pub fn run(&mut self, millis: u64) {
        for _ in 0..millis {
            self.millis += 1;
            let now = self.now();
            let mut sample = self.device.read(now).unwrap();
            (self.fault)(&mut sample);
            let force = self.haptic.tick(Tick::on_time(now), &sample).newtons();
            assert!(
                force.norm() <= if sample.is_usable() { FORCE_CEILING + 1e-9 } else { 0.0 },
                "{force} for {sample:?}"
            );
            self.device.write(force);
            if self.millis.is_multiple_of(10) {
                self.physics.step(now);
            }
            if self.millis.is_multiple_of(16) && !self.window_is_stalled {
                self.session.step(now);
            }
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, most_seconds: u64, is_done: impl Fn(&Session) -> bool) {
        let end = self.millis + 1000 * most_seconds;
        while !is_done(&self.session) {
            assert!(
                self.millis < end,
                "after {most_seconds} s, still {:?} with {:?}",
                self.session.snapshot().activity,
                self.session.cue()
            );
            self.run(16);
        }
    }

    /// Until the table is a person's again.
    #[track_caller]
    pub fn settle(&mut self) {
        self.run(100);
        self.run_until(120, |session| session.snapshot().activity == Activity::Waiting);
        self.run(400);
    }

    pub fn key(&mut self, name: &str, down: bool) {
        self.session.key(&Key::named(name).unwrap(), down, false, self.now());
        self.run(48);
    }

    pub fn tap(&mut self, name: &str) {
        self.key(name, true);
        self.key(name, false);
    }

    /// A 125 Hz mouse moves steadily by these counts in all.
    pub fn slide(&mut self, right: f64, down: f64, millis: u64) {
        let reports = millis / 8;
        for _ in 0..reports {
            self.session.moved(Vector2::new(right, down) / reports as f64, self.now());
            self.run(8);
        }
        self.run(48);
    }

    pub fn point(&mut self, x: f64, y: f64) {
        self.session.pointed(Spot::new(x, y));
        self.run(300);
    }

    /// The stroke just played, once a cue that was let go has had time to reach the ball.
    pub fn rolling(&mut self) -> Option<Stroke> {
        self.run(300);
        self.session.contest().rolling.map(|attempt| attempt.stroke)
    }

    pub fn layout(&self) -> Layout {
        *self.session.position().layout()
    }

    /// Once all that is to be saved is on the disk.
    pub fn store(&self) -> &Store {
        self.session.services().scribe.flush();
        &self.session.services().store
    }
}
