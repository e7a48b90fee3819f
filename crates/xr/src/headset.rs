//! The OpenXR session: its states, and its frames.

use std::time::{Duration, Instant};

use ferrule_render::{Eye, Fov, Gpu};
use openxr::{EnvironmentBlendMode, Event, ReferenceSpaceType, SessionState, ViewStateFlags, Vulkan};

use crate::controllers::Controllers;
use crate::reading::from_openxr;
use crate::swapchain::Swapchain;
use crate::{Reading, Runtime, Side, XrError, vulkan};

pub(crate) const STEREO: openxr::ViewConfigurationType = openxr::ViewConfigurationType::PRIMARY_STEREO;

/// Between looks at a session that has no frames to pace it.
const IDLE: Duration = Duration::from_millis(20);

/// A runtime that has not let go this long after being asked is left anyway.
const LEAVE_WITHIN: Duration = Duration::from_secs(1);

/// Each [`Headset::begin`] that gives a reading is followed by one [`Headset::end`].
pub struct Headset {
    // The order is that of destruction: the session's children, the session, and only then its device.
    swapchain: Swapchain,
    controllers: Controllers,
    room: openxr::Space,
    waiter: openxr::FrameWaiter,
    stream: openxr::FrameStream<Vulkan>,
    session: openxr::Session<Vulkan>,
    gpu: Gpu,
    runtime: Runtime,
    blend: EnvironmentBlendMode,
    knows_floor: bool,
    state: SessionState,
    is_running: bool,
    is_worn: bool,
    /// Some headsets never do, and so cannot lose it.
    tracks_position: bool,
    /// When a recentring that the runtime has announced takes effect.
    recentres_at: Option<openxr::Time>,
    frame: Option<Frame>,
    frames_shown: u64,
}

struct Frame {
    time: openxr::Time,
    /// Empty if there is nothing to draw.
    views: Vec<openxr::View>,
    is_drawn: bool,
}

impl Headset {
    pub fn open() -> Result<Self, XrError> {
        let runtime = Runtime::connect()?;
        let (gpu, binding) = vulkan::share(&runtime)?;
        // SAFETY: the handles are those of `gpu`, which outlives the session. Its queue is used by one thread.
        let (session, waiter, stream) = unsafe { runtime.instance.create_session(runtime.system, &binding) }?;
        let knows_floor = session.enumerate_reference_spaces()?.contains(&ReferenceSpaceType::STAGE);
        let space = if knows_floor { ReferenceSpaceType::STAGE } else { ReferenceSpaceType::LOCAL };
        let blends = runtime.instance.enumerate_environment_blend_modes(runtime.system, STEREO)?;
        let blend = blends.first().filter(|_| !blends.contains(&EnvironmentBlendMode::OPAQUE));
        Ok(Self {
            swapchain: Swapchain::new(&runtime, &session, &gpu)?,
            controllers: Controllers::attach(&session)?,
            room: session.create_reference_space(space, openxr::Posef::IDENTITY)?,
            waiter,
            stream,
            session,
            gpu,
            runtime,
            blend: blend.copied().unwrap_or(EnvironmentBlendMode::OPAQUE),
            knows_floor,
            state: SessionState::IDLE,
            is_running: false,
            is_worn: true,
            tracks_position: false,
            recentres_at: None,
            frame: None,
            frames_shown: 0,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// Of the images.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.swapchain.images[0].format()
    }

    /// Of one eye's picture, in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.swapchain.images[0].width(), self.swapchain.images[0].height()]
    }

    pub fn frames_shown(&self) -> u64 {
        self.frames_shown
    }

    /// Waits for the next frame. `None` once the runtime has told the program to quit.
    pub fn begin(&mut self) -> Result<Option<Reading>, XrError> {
        self.follow_events()?;
        if self.state == SessionState::EXITING {
            return Ok(None);
        }
        if !self.is_running {
            std::thread::sleep(IDLE);
            return Ok(Some(Reading::default()));
        }
        let timing = self.waiter.wait()?;
        self.stream.begin()?;
        let time = timing.predicted_display_time;
        let (flags, mut views) = self.session.locate_views(STEREO, time, &self.room)?;
        let is_known = flags.contains(ViewStateFlags::ORIENTATION_VALID | ViewStateFlags::POSITION_VALID);
        let eyes = match &views[..] {
            [left, right] if is_known => eye(left).zip(eye(right)).map(Into::into),
            _ => None,
        };
        if eyes.is_none() || !timing.should_render {
            views.clear();
        }
        self.frame = Some(Frame { time, views, is_drawn: false });
        self.tracks_position |= flags.contains(ViewStateFlags::POSITION_TRACKED);
        let is_tracked = eyes.is_some() && flags.contains(ViewStateFlags::POSITION_TRACKED) == self.tracks_position;
        Ok(Some(Reading {
            time: Duration::from_nanos(time.as_nanos().unsigned_abs()),
            period: Duration::from_nanos(timing.predicted_display_period.as_nanos().unsigned_abs()),
            eyes,
            is_attended: self.state == SessionState::FOCUSED && self.is_worn && is_tracked,
            knows_floor: self.knows_floor,
            was_recentred: self.recentres_at.take_if(|at| at.as_nanos() <= time.as_nanos()).is_some(),
            controllers: self.controllers.read(&self.room, time)?,
        }))
    }

    /// If this frame is to be seen, has `paint` fill its image, which has a layer for each eye.
    pub fn draw(&mut self, paint: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Texture)) -> Result<(), XrError> {
        let Some(frame) = self.frame.as_mut().filter(|frame| !frame.views.is_empty()) else { return Ok(()) };
        let Swapchain { images, chain } = &mut self.swapchain;
        let texture = &images[chain.acquire_image()? as usize];
        chain.wait_image(openxr::Duration::INFINITE)?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        paint(&mut encoder, texture);
        // OpenXR wants it back as a colour attachment, whatever was last done with it.
        let as_lent = wgpu::TextureTransition { texture, selector: None, state: wgpu::TextureUses::COLOR_TARGET };
        encoder.transition_resources(std::iter::empty(), std::iter::once(as_lent));
        self.gpu.queue.submit([encoder.finish()]);
        chain.release_image()?;
        frame.is_drawn = true;
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), XrError> {
        let Some(Frame { time, views, is_drawn }) = self.frame.take() else { return Ok(()) };
        if !is_drawn {
            return Ok(self.stream.end(time, self.blend, &[])?);
        }
        let [width, height] = self.size().map(|pixels| pixels as i32);
        let whole = openxr::Rect2Di { offset: Default::default(), extent: openxr::Extent2Di { width, height } };
        let views = [0, 1].map(|eye| {
            let image = openxr::SwapchainSubImage::new().swapchain(&self.swapchain.chain).image_rect(whole);
            let view = openxr::CompositionLayerProjectionView::new().pose(views[eye].pose).fov(views[eye].fov);
            view.sub_image(image.image_array_index(eye as u32))
        });
        let layer = openxr::CompositionLayerProjection::new().space(&self.room).views(&views);
        self.stream.end(time, self.blend, &[&layer])?;
        self.frames_shown += 1;
        Ok(())
    }

    /// `strength` is from 0 to 1.
    pub fn buzz(&self, side: Side, strength: f64, length: Duration) -> Result<(), XrError> {
        Ok(self.controllers.buzz(side, strength, length)?)
    }

    fn follow_events(&mut self) -> Result<(), XrError> {
        let mut buffer = openxr::EventDataBuffer::new();
        while let Some(event) = self.runtime.instance.poll_event(&mut buffer)? {
            match event {
                Event::SessionStateChanged(change) => self.enter(change.state())?,
                Event::InstanceLossPending(_) => return Err(XrError::Lost),
                Event::UserPresenceChangedEXT(change) => self.is_worn = change.is_user_present(),
                Event::ReferenceSpaceChangePending(change) => self.recentres_at = Some(change.change_time()),
                _ => {}
            }
        }
        Ok(())
    }

    fn enter(&mut self, state: SessionState) -> Result<(), XrError> {
        self.state = state;
        match state {
            SessionState::READY => self.is_running = self.session.begin(STEREO).map(|_| true)?,
            SessionState::STOPPING => self.is_running = self.session.end().map(|_| false)?,
            SessionState::LOSS_PENDING => return Err(XrError::Lost),
            _ => {}
        }
        Ok(())
    }

    /// Lets the runtime take the player back to its own room in good order.
    fn leave(&mut self) -> Result<(), XrError> {
        self.end()?;
        self.session.request_exit()?;
        let asked = Instant::now();
        while self.is_running && asked.elapsed() < LEAVE_WITHIN && self.begin()?.is_some() {
            self.end()?;
        }
        Ok(())
    }
}

impl Drop for Headset {
    fn drop(&mut self) {
        // Neither can succeed once the runtime or the device has gone, and neither is needed then.
        self.leave().ok();
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }
}

fn eye(view: &openxr::View) -> Option<Eye> {
    let openxr::Fovf { angle_left, angle_right, angle_up, angle_down } = view.fov;
    let [left, right, up, down] = [angle_left, angle_right, angle_up, angle_down].map(f64::from);
    Some(Eye { pose: from_openxr(view.pose)?, fov: Fov { left, right, up, down } })
}
