//! The graphics loop: input, the game's step, and a picture, at the display's rate.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::bail;
use ferrule_devices::now;
use ferrule_game::{Activity, Hold};
use ferrule_ui::{Interface, Settings};
use winit::event::WindowEvent;
use winit::event_loop::EventLoopProxy;

use super::input::Input;
use super::screen::Screen;
use super::{Errand, Message};
use crate::play::Running;

/// Between looks at the game while there is nothing new to draw and nobody at the controls.
const IDLE_FRAME: Duration = Duration::from_millis(200);
/// The same where there is no window manager, so that a window that is not in front may still be played in.
const WATCHFUL_FRAME: Duration = Duration::from_millis(50);
/// With no window yet.
const WAITING_FRAME: Duration = Duration::from_millis(10);
/// A graphics device that is lost this often will not come back.
const MOST_LOSSES: u32 = 5;

pub fn run(
    running: &mut Running,
    settings: Settings,
    inbox: &Receiver<Message>,
    errands: &EventLoopProxy<Errand>,
) -> anyhow::Result<()> {
    let mut interface = Interface::new(settings, &running.loops.session);
    let (mut screen, mut input, mut losses) = (None::<Screen>, Input::default(), 0);
    let mut due = now();
    loop {
        loop {
            let message = match inbox.recv_timeout(due.saturating_sub(now())) {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            let session = &mut running.loops.session;
            match (message, &mut screen) {
                (Message::Opened(surface), _) => screen = Some(Screen::new(surface?, &mut interface, session)?),
                (Message::Event(_, WindowEvent::CloseRequested | WindowEvent::Destroyed), _) => return Ok(()),
                (Message::Event(at, event), Some(screen)) => {
                    screen.note(&event);
                    let spot_at = |pixel, session: &_| screen.spot_at(pixel, session);
                    input.event(at, &event, &mut interface, session, (screen.window(), &spot_at));
                    due = due.min(now() + screen.period());
                }
                (Message::Motion(at, counts), _) => input.motion(at, counts, session),
                (Message::Event(..), None) => {}
            }
        }
        let began = now();
        let Some(shown) = &mut screen else {
            due = began + WAITING_FRAME;
            continue;
        };
        if !running.step()? || interface.wants_to_quit() {
            return Ok(());
        }
        input.hold_pointer(shown.window(), &running.loops.session);
        // Steady frames keep a monitor's rate and the mouse's lag steady. The computer's search has better use for them.
        let session = &running.loops.session;
        let insists = (input.is_in_front() || session.hold() == Hold::Simulated)
            && session.snapshot().activity != Activity::Thinking;
        let has_drawn = shown.frame(&mut interface, &mut running.loops, insists);
        running.frames += u64::from(has_drawn);
        let idle = if running.loops.session.is_focused() { WATCHFUL_FRAME } else { IDLE_FRAME };
        due = began + if has_drawn || input.is_in_front() { shown.period() } else { idle };
        if shown.is_lost() {
            tracing::warn!("the graphics device was lost; opening it again");
            losses += 1;
            if losses > MOST_LOSSES {
                bail!("the graphics device keeps failing; the match is saved, and `ferrule doctor` checks the driver");
            }
            screen = None;
            errands.send_event(Errand::Reopen).ok();
        }
    }
}
