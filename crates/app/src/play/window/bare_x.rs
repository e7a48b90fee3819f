//! An X server with no window manager, as in a kiosk or a test. There, nobody gives a window the focus.

use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopExtX11;
use winit::window::WindowId;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, InputFocus};
use x11rb::rust_connection::RustConnection;

pub struct BareX(RustConnection);

impl BareX {
    pub fn find<T>(event_loop: &EventLoop<T>) -> Option<Self> {
        let (server, screen) = event_loop.is_x11().then(|| x11rb::connect(None).ok())??;
        let root = server.get_window_attributes(server.setup().roots[screen].root).ok()?.reply().ok()?;
        // Only a window manager asks to have the root's children redirected to it.
        (!root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT)).then_some(Self(server))
    }

    /// A window without the focus gets no keys.
    pub fn focus(&self, window: WindowId) {
        // On X11, winit's id is the server's.
        let asked = self.0.set_input_focus(InputFocus::POINTER_ROOT, u64::from(window) as u32, x11rb::CURRENT_TIME);
        if let Err(error) = asked.and_then(|_| self.0.flush()) {
            tracing::warn!("could not take the keyboard: {error}");
        }
    }
}
