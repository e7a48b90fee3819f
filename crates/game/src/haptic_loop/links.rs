//! The other two loops' ends of the haptic loop's channels.

use std::collections::VecDeque;

use ferrule_haptics::{Action, Controls, CueState, Impact, Notice, Request, TableView};
use rtrb::{Consumer, Producer};
use triple_buffer::{Input, Output};

/// The physics loop's end.
pub struct PhysicsLink {
    table: Input<TableView>,
    impacts: Producer<Impact>,
    actions: Consumer<Action>,
    state: Output<CueState>,
}

impl PhysicsLink {
    pub(super) fn new(
        table: Input<TableView>,
        impacts: Producer<Impact>,
        actions: Consumer<Action>,
        state: Output<CueState>,
    ) -> Self {
        Self { table, impacts, actions, state }
    }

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
    controls: Input<Controls>,
    requests: Producer<Request>,
    /// Requests that found the ring full, oldest first.
    waiting: VecDeque<Request>,
    notices: Consumer<Notice>,
    state: Output<CueState>,
}

impl GraphicsLink {
    pub(super) fn new(
        controls: Input<Controls>,
        requests: Producer<Request>,
        notices: Consumer<Notice>,
        state: Output<CueState>,
    ) -> Self {
        Self { controls, requests, waiting: VecDeque::new(), notices, state }
    }

    /// Call this on every frame.
    pub fn set_controls(&mut self, controls: Controls) {
        self.controls.write(controls);
        self.flush();
    }

    pub fn request(&mut self, request: Request) {
        self.waiting.push_back(request);
        self.flush();
    }

    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop().ok()
    }

    pub fn state(&mut self) -> &CueState {
        self.state.read()
    }

    fn flush(&mut self) {
        while self.waiting.front().is_some_and(|request| self.requests.push(*request).is_ok()) {
            self.waiting.pop_front();
        }
    }
}
