//! The desktop window. The main thread only notes the time of each event and passes it on, so that a slow frame
//! cannot blur the speed of a stroke; the graphics loop has a thread of its own.

#[cfg(target_os = "linux")]
mod bare_x;
mod graphics;
mod input;
mod screen;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow};
use ferrule_devices::now;
use ferrule_render::{Gpu, GpuError};
use ferrule_ui::Settings;
pub use input::Input;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, DeviceEvents, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::{Running, log};

/// Enough ticks for a zero force to reach any device.
const LETTING_GO: Duration = Duration::from_millis(30);

/// From the main thread to the graphics loop.
pub enum Message {
    /// The window, with a graphics device for it.
    Opened(anyhow::Result<Surface>),
    Event(Duration, WindowEvent),
    /// In counts, to the right and down.
    Motion(Duration, (f64, f64)),
}

/// From the graphics loop to the main thread, where alone some systems will make a surface.
pub enum Errand {
    Reopen,
    Exit,
}

pub struct Surface {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub surface: wgpu::Surface<'static>,
}

pub struct Desktop(EventLoop<Errand>);

impl Desktop {
    pub fn connect() -> anyhow::Result<Self> {
        let mut builder = EventLoop::with_user_event();
        // Its Quit would end the process before the match was saved.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        builder.build().map(Self).map_err(|error| {
            tracing::error!("{error}");
            anyhow!(
                "there is no display to open a window on; start from a desktop, add --headless, or run `ferrule doctor`"
            )
        })
    }

    pub fn run(self, running: &mut Running, settings: Settings) -> anyhow::Result<()> {
        let session = &mut running.loops.session;
        session.set_focus(false);
        #[cfg(target_os = "linux")]
        session.set_focus(bare_x::BareX::find(&self.0).is_some());
        let cut_force = Box::new(session.force_cutter());
        self.serve(None, cut_force, |inbox, errands| graphics::run(running, settings, inbox, errands))
    }

    /// Opens the window on a headset's graphics device, and runs a graphics loop beside it. The headset has a focus of
    /// its own.
    pub fn host(
        self,
        gpu: Option<Gpu>,
        graphics: impl FnOnce(&Receiver<Message>, &EventLoopProxy<Errand>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        self.serve(gpu, Box::new(|| ()), graphics)
    }

    fn serve(
        self,
        gpu: Option<Gpu>,
        cut_force: Box<dyn Fn()>,
        graphics: impl FnOnce(&Receiver<Message>, &EventLoopProxy<Errand>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let (messages, inbox) = mpsc::channel();
        let errands = self.0.create_proxy();
        #[cfg(target_os = "linux")]
        let bare_x = bare_x::BareX::find(&self.0);
        // The game decides for itself whether it has the focus, as a desktop with no window manager never says.
        self.0.listen_device_events(DeviceEvents::Always);
        thread::scope(|scope| {
            let graphics = thread::Builder::new().name("graphics".into()).spawn_scoped(scope, move || {
                let outcome = log::surviving_panic(|| graphics(&inbox, &errands));
                errands.send_event(Errand::Exit).ok();
                outcome
            })?;
            let pumped = self
                .0
                .run_app(&mut Pump {
                    messages,
                    window: None,
                    gpu,
                    has_focus: false,
                    cut_force,
                    #[cfg(target_os = "linux")]
                    bare_x,
                })
                .context("the display went away");
            graphics.join().unwrap_or(Ok(())).and(pumped)
        })
    }
}

struct Pump {
    messages: Sender<Message>,
    window: Option<Arc<Window>>,
    gpu: Option<Gpu>,
    has_focus: bool,
    cut_force: Box<dyn Fn()>,
    #[cfg(target_os = "linux")]
    bare_x: Option<bare_x::BareX>,
}

impl Pump {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Surface> {
        let window = match &self.window {
            Some(window) => Arc::clone(window),
            None => {
                let attributes = Window::default_attributes()
                    .with_title("Ferrule")
                    .with_inner_size(LogicalSize::new(1280, 720))
                    .with_min_inner_size(LogicalSize::new(320, 240));
                // The name by which a desktop finds the entry and the icon.
                #[cfg(target_os = "linux")]
                let attributes =
                    winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "ferrule", "ferrule");
                let window =
                    event_loop.create_window(attributes).context("could not open a window; run `ferrule doctor`")?;
                Arc::clone(self.window.insert(Arc::new(window)))
            }
        };
        if let Some(gpu) = self.gpu.clone() {
            return Ok(Surface { surface: gpu.instance.create_surface(Arc::clone(&window))?, window, gpu });
        }
        let opened: Result<_, GpuError> = Gpu::for_window(event_loop.owned_display_handle(), Arc::clone(&window));
        Ok(opened.map(|(gpu, surface)| Surface { window, gpu, surface })?)
    }

    /// The graphics loop stops listening only on its way out.
    fn send(&self, message: Message) {
        self.messages.send(message).ok();
    }
}

impl ApplicationHandler<Errand> for Pump {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.user_event(event_loop, Errand::Reopen);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, errand: Errand) {
        match errand {
            Errand::Reopen => {
                let surface = self.open(event_loop);
                self.send(Message::Opened(surface));
            }
            Errand::Exit => event_loop.exit(),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _window: WindowId, event: WindowEvent) {
        #[cfg(target_os = "linux")]
        if let (Some(server), WindowEvent::MouseInput { .. }, false) = (&self.bare_x, &event, self.has_focus) {
            server.focus(_window);
        }
        if let WindowEvent::Focused(focused) = event
            && std::mem::replace(&mut self.has_focus, focused)
            && !focused
        {
            (self.cut_force)();
        }
        self.send(Message::Event(now(), event));
    }

    /// macOS can end the process straight after this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.cut_force)();
        thread::sleep(LETTING_GO);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.send(Message::Motion(now(), delta));
        }
    }
}
