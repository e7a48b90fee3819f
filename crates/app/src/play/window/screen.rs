//! The window's picture: the table, and the interface over it. It lasts as long as its graphics device does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use egui::emath::TSTransform;
use egui::epaint::ClippedShape;
use egui::{Event, RawInput};
use ferrule_devices::now;
use ferrule_game::{Loops, Session};
use ferrule_physics::Spot;
use ferrule_render::{Eye, Quality, Renderer, Scene, Stereo};
use ferrule_ui::{Interface, Painter, clear_height, settings};
use nalgebra::Vector2;
use wgpu::CurrentSurfaceTexture;
use winit::event::WindowEvent;
use winit::window::{Fullscreen, Window};

use super::Surface;
use crate::play::stage;

/// For a display that does not say.
const USUAL_MILLIHERTZ: u32 = 60_000;

pub struct Screen {
    target: Surface,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    quality: Quality,
    renderer: Renderer,
    painter: Painter,
    events: egui_winit::State,
    lost: Arc<AtomicBool>,
    is_hidden: bool,
    is_full: bool,
    /// Two with the eyes side by side.
    pictures: u32,
    period: Duration,
    /// What the window shows, unless it must be drawn again anyway.
    shown: Option<(Scene, Vec<Eye>, Vec<ClippedShape>)>,
}

impl Screen {
    pub fn new(target: Surface, interface: &mut Interface, session: &Session) -> anyhow::Result<Self> {
        let Surface { window, gpu, surface } = &target;
        let size = window.inner_size();
        let configuration = surface.get_default_config(&gpu.adapter, size.width, size.height);
        let mut configuration =
            configuration.context("the graphics adapter cannot draw to a window; run `ferrule doctor`")?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        configuration.format =
            formats.into_iter().find(|format| Painter::FORMATS.contains(format)).unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;

        let lost = Arc::new(AtomicBool::new(false));
        let note_loss = |lost: Arc<AtomicBool>| {
            move |reason: String| {
                tracing::error!("the graphics device failed: {reason}");
                lost.store(true, Ordering::Relaxed);
            }
        };
        let (on_error, on_loss) = (note_loss(Arc::clone(&lost)), note_loss(Arc::clone(&lost)));
        gpu.device.on_uncaptured_error(Arc::new(move |error| on_error(error.to_string())));
        gpu.device.set_device_lost_callback(move |_, reason| on_loss(reason));

        let quality = interface.settings.picture.quality.unwrap_or(Quality::for_adapter(&gpu.adapter.get_info()));
        let largest_texture = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        Ok(Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue, configuration.format, session.table(), quality),
            painter: Painter::new(gpu, configuration.format),
            events: egui_winit::State::new(
                interface.fresh_context(),
                egui::ViewportId::ROOT,
                window,
                None,
                None,
                largest_texture,
            ),
            period: period_of(window),
            target,
            configuration,
            is_configured: false,
            quality,
            lost,
            is_hidden: false,
            is_full: false,
            pictures: 1,
            shown: None,
        })
    }

    pub fn window(&self) -> &Window {
        &self.target.window
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// The least time from one frame to the next.
    pub fn period(&self) -> Duration {
        self.period
    }

    pub fn note(&mut self, event: &WindowEvent) {
        let _ = self.events.on_window_event(&self.target.window, event);
        match *event {
            WindowEvent::Resized(size) => {
                (self.configuration.width, self.configuration.height) = (size.width, size.height);
                (self.is_configured, self.shown) = (false, None);
            }
            WindowEvent::Occluded(is_hidden) => (self.is_hidden, self.shown) = (is_hidden, None),
            WindowEvent::Moved(_) => self.period = period_of(self.window()),
            WindowEvent::RedrawRequested => self.shown = None,
            _ => {}
        }
    }

    /// The spot under a pixel, at the height of a ball's centre.
    pub fn spot_at(&self, pixel: Vector2<f64>, session: &Session) -> Option<Spot> {
        let mut place = pixel.component_div(&Vector2::new(self.configuration.width, self.configuration.height).cast());
        place.x = (place.x * f64::from(self.pictures)).fract();
        stage::eye(session).pick(place, session.table().ball_radius())
    }

    /// Says whether it drew. Unless the caller `insists`, a picture that has not changed is left as it is.
    pub fn frame(&mut self, interface: &mut Interface, loops: &mut Loops, insists: bool) -> bool {
        let pixels = [self.configuration.width, self.configuration.height];
        if self.is_hidden || pixels.contains(&0) {
            return false;
        }
        let picture = interface.settings.picture;
        self.apply(&picture, &loops.session);
        let stereo = if picture.stereo == settings::Stereo::Anaglyph { Stereo::Anaglyph } else { Stereo::SideBySide };
        let pixels = [pixels[0].div_ceil(self.pictures), pixels[1]];
        loops.session.camera.aspect = f64::from(pixels[0]) / f64::from(pixels[1]);
        loops.session.camera.clear_height = clear_height(pixels[1] as f32 / interface.scale(pixels));
        let (eye, distance) = (stage::eye(&loops.session), loops.session.camera.orbit().distance);
        loops.session.listen(eye.pose, interface.settings.sound.volume.share());
        // The stereographer's rule: the eyes a thirtieth of the subject's distance apart.
        let eyes = if picture.stereo == settings::Stereo::Off {
            vec![eye]
        } else {
            eye.pair(distance / 30.0, distance).into()
        };

        let context = self.events.egui_ctx().clone();
        context.set_zoom_factor(interface.scale(pixels) / self.window().scale_factor() as f32);
        let mut input = self.events.take_egui_input(&self.target.window);
        let half = (self.pictures == 2).then(|| halve(&mut input));
        let mut output = interface.run(input, loops, Some(&eye));
        if let Some(half) = half {
            output.shapes.extend_from_within(..);
            let copies = output.shapes.len() / 2;
            for copy in &mut output.shapes[copies..] {
                copy.transform(TSTransform::from_translation(egui::vec2(half, 0.0)));
            }
        }
        let platform = std::mem::take(&mut output.platform_output);
        if loops.session.in_menu {
            self.events.handle_platform_output(&self.target.window, platform);
        }
        self.painter.take_textures(&self.target.gpu, &mut output);

        let wanted = (stage::scene(&loops.session, &picture, now()), eyes, output.shapes);
        if !insists && self.shown.as_ref() == Some(&wanted) {
            return false;
        }
        let Some(frame) = self.next_texture() else { return false };
        let (gpu, (scene, eyes, shapes)) = (&self.target.gpu, &wanted);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, scene, eyes, &frame.texture, stereo);
        self.painter.paint(gpu, &mut encoder, &frame.texture, wgpu::LoadOp::Load, &context, shapes.clone());
        gpu.queue.submit([encoder.finish()]);
        self.target.window.pre_present_notify();
        gpu.queue.present(frame);
        self.shown = Some(wanted);
        true
    }

    fn apply(&mut self, picture: &settings::Picture, session: &Session) {
        let gpu = &self.target.gpu;
        let quality = picture.quality.unwrap_or(Quality::for_adapter(&gpu.adapter.get_info()));
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.renderer = Renderer::new(&gpu.device, &gpu.queue, self.configuration.format, session.table(), quality);
            self.shown = None;
        }
        self.renderer.set_table(session.table());
        self.pictures = if picture.stereo == settings::Stereo::SideBySide { 2 } else { 1 };
        if std::mem::replace(&mut self.is_full, picture.full_screen) != picture.full_screen {
            self.window().set_fullscreen(picture.full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        if !std::mem::replace(&mut self.is_configured, true) {
            self.target.surface.configure(&self.target.gpu.device, &self.configuration);
        }
        if self.is_lost() {
            return None;
        }
        match self.target.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Some(texture);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.lost.store(true, Ordering::Relaxed),
        }
        None
    }
}

/// A little under the display's own, so that its blanking sets the pace wherever it can.
fn period_of(window: &Window) -> Duration {
    let millihertz =
        window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|&rate| rate > 0);
    Duration::from_secs(950) / millihertz.unwrap_or(USUAL_MILLIHERTZ)
}

/// Side by side, the interface is laid out for one eye and pointed at in either. Returns its width.
fn halve(input: &mut RawInput) -> f32 {
    let screen = input.screen_rect.get_or_insert(egui::Rect::ZERO);
    screen.max.x /= 2.0;
    for event in &mut input.events {
        if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event {
            pos.x %= screen.max.x;
        }
    }
    screen.max.x
}
