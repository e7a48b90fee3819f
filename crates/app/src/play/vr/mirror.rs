//! The desktop window beside a headset. It shows the middle of the left eye's picture, and takes keys and the mouse.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use ferrule_devices::now;
use ferrule_game::{Hold, Session};
use ferrule_ui::{Interface, Pointing};
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, TextureUsages};
use winit::event::{MouseButton, WindowEvent};

use crate::play::window::{Input, Message, Surface};

/// Onlookers need no more than 30 pictures a second, and a monitor must never set the headset's pace.
const PERIOD: Duration = Duration::from_millis(33);

pub struct Mirror<'a> {
    inbox: &'a Receiver<Message>,
    input: Input,
    glass: Option<Glass>,
    /// The mouse's place in the window, from 0 to 1, while it has moved since a controller last pressed.
    place: Option<[f64; 2]>,
    is_down: bool,
}

struct Glass {
    target: Surface,
    /// Only for typing and the wheel.
    keyboard: egui_winit::State,
    configuration: Option<wgpu::SurfaceConfiguration>,
    /// The part of the eye's picture that has the window's shape, and what draws it there.
    crop: Option<(wgpu::Texture, TextureBlitter)>,
    is_hidden: bool,
    is_fresh: bool,
    due: Duration,
}

impl<'a> Mirror<'a> {
    pub fn new(inbox: &'a Receiver<Message>) -> Self {
        Self { inbox, input: Input::default(), glass: None, place: None, is_down: false }
    }

    /// Says whether the window is still open.
    pub fn take_input(
        &mut self,
        interface: &mut Interface,
        session: &mut Session,
        pointing: &mut Pointing,
    ) -> anyhow::Result<bool> {
        let was_down = self.is_down;
        // A quick click is given a frame for each of its halves.
        while self.is_down == was_down {
            match self.inbox.try_recv() {
                Ok(Message::Opened(Ok(surface))) => self.glass = Some(Glass::new(surface)),
                Ok(Message::Opened(Err(error))) => tracing::warn!("playing without a mirror window: {error:#}"),
                Ok(Message::Event(_, WindowEvent::CloseRequested | WindowEvent::Destroyed)) => return Ok(false),
                Ok(Message::Event(at, event)) => self.event(at, &event, interface, session),
                Ok(Message::Motion(at, counts)) => self.input.motion(at, counts, session),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(false),
            }
        }
        // A window that has lost the focus has let go of its keys. Only the mouse cannot go on without it.
        if session.hold() != Hold::Mouse && !session.is_focused() {
            session.set_focus(true);
        }
        self.place.take_if(|_| pointing.is_down || !session.in_menu);
        if self.place.is_some() {
            (pointing.place, pointing.is_down, pointing.needs_a_mark) = (self.place, self.is_down, true);
        }
        if let Some(glass) = &mut self.glass {
            pointing.events = std::mem::take(&mut glass.keyboard.egui_input_mut().events);
            self.input.hold_pointer(&glass.target.window, session);
        }
        Ok(true)
    }

    fn event(&mut self, at: Duration, event: &WindowEvent, interface: &mut Interface, session: &mut Session) {
        let Some(glass) = &mut self.glass else { return };
        let window = &glass.target.window;
        match *event {
            WindowEvent::KeyboardInput { .. } | WindowEvent::ModifiersChanged(_) | WindowEvent::MouseWheel { .. } => {
                let _ = glass.keyboard.on_window_event(window, event);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let size = window.inner_size().cast::<f64>();
                self.place = Some([position.x / size.width.max(1.0), position.y / size.height.max(1.0)]);
            }
            WindowEvent::CursorLeft { .. } => self.place = None,
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => self.is_down = state.is_pressed(),
            WindowEvent::Resized(_) => glass.configuration = None,
            WindowEvent::Occluded(is_hidden) => glass.is_hidden = is_hidden,
            _ => {}
        }
        self.input.event(at, event, interface, session, (window, &|_, _| None));
    }

    /// Takes what it needs of the eyes' image, which goes back to the runtime before the window is drawn.
    pub fn copy(&mut self, encoder: &mut wgpu::CommandEncoder, eyes: &wgpu::Texture) {
        let Some(glass) = self.glass.as_mut().filter(|glass| !glass.is_hidden && now() >= glass.due) else { return };
        if glass.configuration.is_none() {
            glass.configure(eyes);
        }
        let Some((crop, _)) = glass.crop.as_ref().filter(|_| glass.configuration.is_some()) else { return };
        let origin =
            wgpu::Origin3d { x: (eyes.width() - crop.width()) / 2, y: (eyes.height() - crop.height()) / 2, z: 0 };
        let middle = wgpu::TexelCopyTextureInfo { origin, ..eyes.as_image_copy() };
        encoder.copy_texture_to_texture(middle, crop.as_image_copy(), crop.size());
        (glass.is_fresh, glass.due) = (true, now() + PERIOD);
    }

    pub fn present(&mut self) {
        let Some(glass) = &mut self.glass else { return };
        let (true, Some((crop, blitter))) = (std::mem::take(&mut glass.is_fresh), &glass.crop) else { return };
        let Surface { gpu, surface, .. } = &glass.target;
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                let [from, to] = [crop, &frame.texture].map(|texture| texture.create_view(&Default::default()));
                blitter.copy(&gpu.device, &mut encoder, &from, &to);
                gpu.queue.submit([encoder.finish()]);
                gpu.queue.present(frame);
            }
            CurrentSurfaceTexture::Outdated => glass.configuration = None,
            // Waiting for it again at once would stall the headset too.
            _ => glass.due = now() + 100 * PERIOD,
        }
    }
}

impl Glass {
    fn new(target: Surface) -> Self {
        let keyboard =
            egui_winit::State::new(Default::default(), egui::ViewportId::ROOT, &target.window, None, None, None);
        Self { target, keyboard, configuration: None, crop: None, is_hidden: false, is_fresh: false, due: now() }
    }

    /// Leaves it unconfigured if the window has no size, or the headset's adapter cannot draw to it.
    fn configure(&mut self, eyes: &wgpu::Texture) {
        let Surface { window, gpu, surface } = &self.target;
        let size = window.inner_size();
        let usual = surface.get_default_config(&gpu.adapter, size.width, size.height);
        let Some(mut configuration) = usual.filter(|_| size.width > 0 && size.height > 0) else { return };
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        configuration.format = formats.into_iter().find(|format| format.is_srgb()).unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoNoVsync;
        surface.configure(&gpu.device, &configuration);

        let width = (eyes.height() * size.width / size.height).clamp(1, eyes.width());
        let height = (width * size.height / size.width).clamp(1, eyes.height());
        let crop = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("mirror"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: eyes.dimension(),
            format: eyes.format(),
            usage: TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let smooth = wgpu::util::TextureBlitterBuilder::new(&gpu.device, configuration.format);
        self.crop = Some((crop, smooth.sample_type(wgpu::FilterMode::Linear).build()));
        self.configuration = Some(configuration);
    }
}
