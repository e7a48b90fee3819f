//! What one tick gives each mode, and what it takes back.

use std::time::Duration;

use arrayvec::ArrayVec;
use ferrule_physics::Layout;
use nalgebra::Vector3;

use crate::transient::Transient;
use crate::watch::Button;
use crate::{Action, Controls, CueState, Event, Input, Notice, Profile, Refusal, Sample, TableView};

pub(crate) struct Moment<'a> {
    pub now: Duration,
    /// Since the last tick, s.
    pub elapsed: f64,
    pub sample: &'a Sample,
    /// Whether the sample is newer than the last tick's.
    pub is_news: bool,
    pub profile: &'a Profile,
    pub controls: &'a Controls,
    pub view: &'a TableView,
    /// The balls at `now`.
    pub layout: &'a Layout,
}

impl Moment<'_> {
    pub fn is(&self, input: Input) -> bool {
        self.profile.input == input
    }
}

#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub state: CueState,
    /// A tick makes at most five.
    pub events: ArrayVec<Event, 8>,
    /// How far the hand is past the proxy, in the device's frame, m.
    pub contact: Vector3<f64>,
    /// How far the hand is from where the guides would have it, as if they were as stiff as a contact, m.
    pub guide: Vector3<f64>,
    /// What holds the hand was moved, so the old force must die away rather than end.
    pub is_anchored_anew: bool,
    pub hit: Option<Transient>,
}

impl Outcome {
    pub fn notice(&mut self, notice: Notice) {
        self.events.try_push(Event::Notice(notice)).ok();
    }

    pub fn act(&mut self, action: Action) {
        self.events.try_push(Event::Action(action)).ok();
    }

    /// Answers a held button once. A stylus is answered only when the press is plainly not a tap.
    pub fn refuse_press(&mut self, refusal: Refusal, button: &mut Button, moment: &Moment) {
        if button.is_insistent() || button.is_held() && !moment.is(Input::Stylus) {
            button.spend();
            self.notice(Notice::Refused(refusal));
        }
    }
}
