//! The physics loop: the director, joined to the other two loops by channels on which nobody waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ferrule_audio::Sounds;
use ferrule_devices::Timing;
use ferrule_devices::clock::{Pacer, now};
use ferrule_haptics::{Impact, Mode};
use ferrule_physics::{EventKind, Kinematics};
use nalgebra::Isometry3;
use rtrb::Consumer;
use triple_buffer::{Input, Output, triple_buffer};

use crate::autopilot::Autopilot;
use crate::director::{Command, Director, News, Snapshot};
use crate::haptic_loop::PhysicsLink;
use crate::outbox::Outbox;
use crate::priority::Priority;

pub const PERIOD: Duration = Duration::from_millis(10);

/// After a longer gap, such as a laptop's sleep, the shot goes on from where it was.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub struct PhysicsLoop {
    director: Director,
    autopilot: Option<Autopilot>,
    cue: PhysicsLink,
    commands: Consumer<Command>,
    news: Outbox<News>,
    sounds: Option<Sounds>,
    ear: Output<Ear>,
    snapshots: Input<(Snapshot, Option<Mode>)>,
    last_step: Option<Duration>,
}

/// Where the table is heard from, and how loudly.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ear {
    pub pose: Isometry3<f64>,
    pub volume: f64,
}

/// The graphics loop's end.
pub(crate) struct TableLink {
    pub commands: Outbox<Command>,
    pub news: Consumer<News>,
    pub ear: Input<Ear>,
    /// With the mode that the simulated hand needs.
    pub snapshots: Output<(Snapshot, Option<Mode>)>,
}

impl PhysicsLoop {
    pub(crate) fn new(director: Director, autopilot: Option<Autopilot>, cue: PhysicsLink) -> (Self, TableLink) {
        let (commands_in, commands) = Outbox::new();
        let (news, news_out) = Outbox::new();
        let (ear_in, ear) = triple_buffer(&Ear::default());
        let (snapshots, snapshots_out) = triple_buffer(&(director.snapshot(), None));
        (
            Self { director, autopilot, cue, commands, news, sounds: None, ear, snapshots, last_step: None },
            TableLink { commands: commands_in, news: news_out, ear: ear_in, snapshots: snapshots_out },
        )
    }

    /// Sounds come from this loop, so that they keep the events' time and not the frames'.
    pub fn sound_through(&mut self, sounds: Sounds) {
        self.sounds = Some(sounds);
    }

    pub fn step(&mut self, now: Duration) {
        self.director.now = now;
        while let Ok(command) = self.commands.pop() {
            self.director.obey(command);
        }
        while let Some(action) = self.cue.next_action() {
            self.director.act(action);
        }
        let elapsed = self.last_step.replace(now).map_or(PERIOD, |last| (now - last).min(LONGEST_STEP));
        self.director.step(elapsed.as_secs_f64(), |ahead, event| {
            let at = Duration::from_secs_f64((now.as_secs_f64() + ahead).max(0.0));
            if let EventKind::Ball { .. } | EventKind::Cushion { .. } | EventKind::Pocket { .. } = event.kind {
                self.cue.feel(Impact { at, speed: event.speed });
            }
            if let Some(sounds) = &mut self.sounds {
                sounds.play(event, at);
            }
        });

        let snapshot = self.director.snapshot();
        self.sound_rolling(&snapshot);
        let news = std::mem::take(&mut self.director.news);
        let mode =
            self.autopilot.as_mut().and_then(|pilot| pilot.step(&mut self.director, &snapshot, self.cue.state()));
        self.cue.publish(snapshot.for_the_cue());
        self.snapshots.write((snapshot, mode));
        // After the snapshot, so that whoever reads the news can see what it speaks of.
        news.into_iter().for_each(|news| self.news.send(news));
        self.news.flush();
    }

    fn sound_rolling(&mut self, table: &Snapshot) {
        if let Some(sounds) = &mut self.sounds {
            let Ear { pose, volume } = *self.ear.read();
            sounds.listen(pose);
            sounds.set_volume(volume);
            // Slow motion rolls more quietly, and a pause not at all.
            let slowed = |ball: Kinematics| Kinematics { velocity: ball.velocity * table.rate.min(1.0), ..ball };
            sounds.roll(table.bodies.moving().map(slowed));
        }
    }

    /// Steps at 100 Hz on a thread of its own, until the handle is dropped.
    pub fn spawn(mut self) -> std::io::Result<PhysicsThread> {
        let (stop, timing) = (Arc::<AtomicBool>::default(), Arc::<Timing>::default());
        let (stopped, record) = (Arc::clone(&stop), Arc::clone(&timing));
        let thread = thread::Builder::new().name("physics".into()).spawn(move || {
            Priority::Physics.take();
            let mut pacer = Pacer::new(PERIOD);
            while !stopped.load(Ordering::Relaxed) {
                let (tick, previous) = (pacer.wait(), self.last_step);
                self.step(tick.now);
                record.record(tick, previous, PERIOD, now() - tick.now);
            }
        })?;
        Ok(PhysicsThread { stop, timing, thread: Some(thread) })
    }
}

#[must_use = "dropping it stops the loop"]
pub struct PhysicsThread {
    stop: Arc<AtomicBool>,
    pub timing: Arc<Timing>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for PhysicsThread {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A panic on the thread has been reported already.
        self.thread.take().map(JoinHandle::join);
    }
}
