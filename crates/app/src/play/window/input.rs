//! The window's events, as the game's keys, motion and pointing.

use std::time::Duration;

use ferrule_game::{Key, Session};
use ferrule_physics::Spot;
use ferrule_ui::Interface;
use nalgebra::Vector2;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, KeyCode, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{CursorGrabMode, Window};

/// The window, and the spot of the table that a pixel of it shows.
pub type Pane<'a> = (&'a Window, &'a dyn Fn(Vector2<f64>, &Session) -> Option<Spot>);

/// A pointer that moves with no raw motion in this time, as over a remote desktop, is followed by its position.
const RAW_SILENCE: Duration = Duration::from_millis(250);
/// A press this soon after the focus came is the one that brought it, and is not for the game.
const FOCUSING_CLICK: Duration = Duration::from_millis(150);
/// For a window to come to rest after it has moved or come to the front.
const SETTLING: Duration = Duration::from_millis(400);
const PIXELS_A_NOTCH: f64 = 50.0;
const ZOOM_A_NOTCH: f64 = 0.9;

#[derive(Default)]
pub struct Input {
    /// Whether the system says so. One with no window manager never does.
    is_in_front: bool,
    /// When the focus last came back.
    regained: Option<Duration>,
    modifiers: ModifiersState,
    is_captured: bool,
    grab: Option<CursorGrabMode>,
    /// The last raw motion, if its echo is still to come.
    unechoed: Option<(f64, f64)>,
    pointer: Option<Vector2<f64>>,
    /// Where the pointer was when it was captured.
    parked: Option<Vector2<f64>>,
    /// Until then, the pointer may seem to move because the window has, or because a grab has pulled it in.
    unsteady_until: Duration,
    last_raw: Option<Duration>,
}

impl Input {
    pub fn is_in_front(&self) -> bool {
        self.is_in_front
    }

    pub fn motion(&mut self, at: Duration, (right, down): (f64, f64), session: &mut Session) {
        self.last_raw = Some(at);
        // An X server reports raw motion twice during a grab: to the grabbing window, and to the root.
        if cfg!(target_os = "linux") && self.grab == Some(CursorGrabMode::Confined) {
            if self.unechoed.take() == Some((right, down)) {
                return;
            }
            self.unechoed = Some((right, down));
        }
        session.moved(Vector2::new(right, down), at);
    }

    pub fn event(
        &mut self,
        at: Duration,
        event: &WindowEvent,
        interface: &mut Interface,
        session: &mut Session,
        pane: Pane,
    ) {
        if let WindowEvent::Focused(_) | WindowEvent::Moved(_) | WindowEvent::Resized(_) = event {
            self.unsteady_until = at + SETTLING;
        }
        match *event {
            WindowEvent::Focused(focused) if focused != self.is_in_front => {
                self.is_in_front = focused;
                self.regained = (focused && !session.is_focused()).then_some(at);
                session.set_focus(focused);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, .. } if event.state.is_pressed() && self.is_chord(session) => {
                let is_alt_enter = self.modifiers.alt_key() && event.logical_key == keyboard::NamedKey::Enter;
                interface.settings.picture.full_screen ^= is_alt_enter && !event.repeat;
            }
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                press(key_of(event), event.state.is_pressed(), event.repeat, at, interface, session);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if state.is_pressed() && !session.is_focused() {
                    session.set_focus(true);
                } else if !state.is_pressed() || self.regained.is_none_or(|then| at - then > FOCUSING_CLICK) {
                    press(button_of(button), state.is_pressed(), false, at, interface, session);
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !session.in_menu => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_NOTCH,
                };
                session.camera.zoom(ZOOM_A_NOTCH.powf(notches));
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer_moved(at, Vector2::new(position.x, position.y), session, pane)
            }
            _ => {}
        }
    }

    /// Whether a key pressed now is the desktop's: a modifier is down that the player has given no job.
    fn is_chord(&self, session: &Session) -> bool {
        let is_idle = |name| Key::named(name).is_ok_and(|key| session.keys.action(&key).is_none());
        let held = self.modifiers;
        held.super_key() || (held.alt_key() && is_idle("Alt")) || (held.control_key() && is_idle("Control"))
    }

    fn pointer_moved(&mut self, at: Duration, pointer: Vector2<f64>, session: &mut Session, (window, spot_at): Pane) {
        let before = self.pointer.replace(pointer);
        let has_raw = self.last_raw.is_some_and(|raw| at.saturating_sub(raw) < RAW_SILENCE);
        if !session.captures_pointer() {
            if let Some(spot) = spot_at(pointer, session).filter(|_| before != Some(pointer)) {
                session.pointed(spot);
            }
        } else if let Some(before) = before.filter(|_| !has_raw && at > self.unsteady_until) {
            session.moved(pointer - before, at);
        } else if has_raw && self.grab.is_none() {
            // Refused a grab, the pointer could wander off and click another window.
            let size = window.inner_size();
            let middle = Vector2::new(size.width, size.height).cast::<f64>() / 2.0;
            if (pointer - middle).norm() > middle.min() / 2.0 {
                window.set_cursor_position(PhysicalPosition::new(middle.x, middle.y)).ok();
            }
        }
    }

    /// Takes the pointer, or gives it back, as the game wants.
    pub fn hold_pointer(&mut self, window: &Window, session: &Session) {
        let captures = session.captures_pointer();
        if std::mem::replace(&mut self.is_captured, captures) != captures {
            // X11 cannot lock the pointer, and macOS cannot confine it.
            let modes: &[_] =
                if captures { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
            self.grab = modes.iter().copied().find(|&mode| window.set_cursor_grab(mode).is_ok());
            window.set_cursor_visible(!captures);
            self.unsteady_until = ferrule_devices::now() + SETTLING;
            // It comes back where it was, or setting the spin in the overhead view would spoil the aim.
            if let Some(parked) = std::mem::replace(&mut self.parked, self.pointer.filter(|_| captures)) {
                self.pointer = Some(parked);
                window.set_cursor_position(PhysicalPosition::new(parked.x, parked.y)).ok();
            }
        }
    }
}

fn press(
    key: Option<Key>,
    down: bool,
    is_repeat: bool,
    at: Duration,
    interface: &mut Interface,
    session: &mut Session,
) {
    if let Some(key) = key.filter(|key| !(down && interface.press(key, is_repeat, session))) {
        session.key(&key, down, is_repeat, at);
    }
}

/// By what is printed on it; in another alphabet, by its place on a US keyboard.
fn key_of(event: &KeyEvent) -> Option<Key> {
    let name = match (event.key_without_modifiers(), event.physical_key) {
        (keyboard::Key::Named(named), _) => format!("{named:?}"),
        (keyboard::Key::Character(text), _) if text.is_ascii() => text.into(),
        (_, PhysicalKey::Code(code)) => match code {
            KeyCode::BracketLeft => "[".into(),
            KeyCode::BracketRight => "]".into(),
            KeyCode::Comma => ",".into(),
            KeyCode::Period => ".".into(),
            KeyCode::Minus => "-".into(),
            KeyCode::Equal => "=".into(),
            _ => format!("{code:?}").trim_start_matches("Key").trim_start_matches("Digit").into(),
        },
        _ => return None,
    };
    Key::named(&name).ok()
}

fn button_of(button: MouseButton) -> Option<Key> {
    Key::named(&format!("Mouse{button:?}")).ok()
}
