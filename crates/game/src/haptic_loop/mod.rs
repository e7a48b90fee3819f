//! The haptic loop: the cue, joined to the other two loops by channels on which nobody waits.

mod links;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ferrule_haptics::{
    Action, Controls, Cue, CueState, Event, Impact, Notice, Profile, Request, SafeForce, Sample, Servo, TableView, Tick,
};
pub use links::{GraphicsLink, PhysicsLink};
use rtrb::{Consumer, Producer, RingBuffer};
use triple_buffer::{Input, Output, triple_buffer};

use crate::outbox::{Outbox, RING};
use crate::telemetry::Recorder;

/// The most requests, and impacts, that one tick takes, so that a backlog cannot make it late.
const PER_TICK: usize = 16;

/// The servo that a device runs.
pub struct HapticLoop {
    cue: Cue,
    table: Output<TableView>,
    controls: Output<Controls>,
    cut_off: Arc<AtomicBool>,
    requests: Consumer<Request>,
    impacts: Consumer<Impact>,
    actions: Producer<Action>,
    notices: Producer<Notice>,
    /// One for each of the other loops.
    states: [Input<CueState>; 2],
    recorder: Option<Recorder>,
}

impl HapticLoop {
    /// The loop for a device, and the ends that the physics and graphics loops keep.
    pub fn new(profile: &Profile, table: &TableView, controls: Controls) -> (Self, PhysicsLink, GraphicsLink) {
        let (table_in, table) = triple_buffer(table);
        let (controls_in, controls) = triple_buffer(&controls);
        let (requests_in, requests) = Outbox::new();
        let (impacts_in, impacts) = RingBuffer::new(RING);
        let (actions, actions_out) = RingBuffer::new(RING);
        let (notices, notices_out) = RingBuffer::new(RING);
        let (for_physics, physics_state) = triple_buffer(&CueState::default());
        let (for_graphics, graphics_state) = triple_buffer(&CueState::default());
        let (cue, states) = (Cue::new(profile), [for_physics, for_graphics]);
        let cut_off = Arc::<AtomicBool>::default();
        (
            Self {
                cue,
                table,
                controls,
                cut_off: Arc::clone(&cut_off),
                requests,
                impacts,
                actions,
                notices,
                states,
                recorder: None,
            },
            PhysicsLink { table: table_in, impacts: impacts_in, actions: actions_out, state: physics_state },
            GraphicsLink {
                controls: controls_in,
                cut_off,
                requests: requests_in,
                notices: notices_out,
                state: graphics_state,
            },
        )
    }

    /// Makes the loop ready for another device. The links, the aim and the telemetry carry on.
    pub fn refit(&mut self, profile: &Profile) {
        self.cue.refit(profile);
    }

    /// Hands every tick from now on to `recorder`.
    pub fn record(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
    }

    fn take_messages(&mut self, now: Duration) {
        for request in std::iter::from_fn(|| self.requests.pop().ok()).take(PER_TICK) {
            self.cue.request(request);
        }
        let due = std::iter::from_fn(|| {
            self.impacts.peek().ok().filter(|impact| impact.at <= now)?;
            self.impacts.pop().ok()
        });
        if let Some(hardest) = due.take(PER_TICK).max_by(|a, b| a.speed.total_cmp(&b.speed)) {
            self.cue.feel(hardest, now);
        }
    }
}

impl Servo for HapticLoop {
    fn tick(&mut self, tick: Tick, sample: &Sample) -> SafeForce {
        self.take_messages(tick.now);
        let is_cut_off = self.cut_off.load(Ordering::Acquire);
        let controls = *self.controls.read();
        let controls = Controls { active: controls.active && !is_cut_off, ..controls };
        let force = self.cue.tick(tick.now, sample, &controls, self.table.read());
        for state in &mut self.states {
            state.write(*self.cue.state());
        }
        for event in self.cue.events() {
            // A ring is full only when its reader has been gone for a thousand events, by when they mean nothing.
            let _delivered = match *event {
                Event::Action(action) => self.actions.push(action).is_ok(),
                Event::Notice(notice) => self.notices.push(notice).is_ok(),
            };
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record(tick, sample, force, self.cue.state());
        }
        force
    }
}
