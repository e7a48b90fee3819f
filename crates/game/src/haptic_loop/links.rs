//! The other two loops' ends of the haptic loop's channels.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ferrule_haptics::{Action, Controls, CueState, Impact, Notice, Request, TableView};
use rtrb::{Consumer, Producer};
use triple_buffer::{Input, Output};

use crate::outbox::Outbox;

/// The physics loop's end.
pub struct PhysicsLink {
    pub(super) table: Input<TableView>,
    pub(super) impacts: Producer<Impact>,
    pub(super) actions: Consumer<Action>,
    pub(super) state: Output<CueState>,
}

impl PhysicsLink {
    /// Call this on every step: the cue gives no force while its view is old.
    pub fn publish(&mut self, view: TableView) {
        self.table.write(view);
    }

    /// Impacts go in the order of their times. One that finds the ring full would be stale, and is dropped.
    pub fn feel(&mut self, impact: Impact) {
        self.impacts.push(impact).ok();
    }

    pub fn next_action(&mut self) -> Option<Action> {
        self.actions.pop().ok()
    }

    pub fn state(&mut self) -> &CueState {
        self.state.read()
    }
}

/// The graphics loop's end.
pub struct GraphicsLink {
    pub(super) controls: Input<Controls>,
    /// While this is set, the cue is inactive whatever the controls say.
    pub(crate) cut_off: Arc<AtomicBool>,
    pub(super) requests: Outbox<Request>,
    pub(super) notices: Consumer<Notice>,
    pub(super) state: Output<CueState>,
}

impl GraphicsLink {
    /// Call this on every frame.
    pub fn set_controls(&mut self, controls: Controls) {
        self.controls.write(controls);
        self.requests.flush();
    }

    pub fn request(&mut self, request: Request) {
        self.requests.send(request);
    }

    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop().ok()
    }

    pub fn state(&mut self) -> &CueState {
        self.state.read()
    }
}
