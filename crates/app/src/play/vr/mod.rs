//! The graphics loop in a headset: its readings in, the game's step, and a picture for each eye.

mod mirror;
mod tour;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use ferrule_devices::{DeviceKind, PERIOD, State, now};
use ferrule_game::{Errand, Grasp, Hold, Session};
use ferrule_haptics::{Mode, Phase};
use ferrule_render::{Quality, Renderer, Stereo};
use ferrule_ui::{Interface, Panel, Pointing, Settings};
use ferrule_xr::{Body, Gestures, Headset, Reading, Side, Situation, Task};
use mirror::Mirror;
use nalgebra::Isometry3;
use serde::Serialize;
use tour::Tour;

use super::window::{Desktop, Message};
use super::{Running, stage};

/// The haptic loop has moved the cue this long after it was given the hands. Drawn sooner, the cue lags by a frame.
const CUE_FOLLOWS_IN: Duration = PERIOD.saturating_add(Duration::from_micros(200));

/// The headset's part of the run report.
#[derive(Serialize)]
pub struct Report {
    runtime: String,
    frames: u64,
}

impl Report {
    pub fn of(headset: &Headset) -> Self {
        Self { runtime: headset.runtime().name.clone(), frames: headset.frames_shown() }
    }
}

/// With a desktop, its window mirrors the headset and brings the keyboard and the mouse.
pub fn run(
    headset: &mut Headset,
    desktop: Option<Desktop>,
    running: &mut Running,
    settings: Settings,
) -> anyhow::Result<()> {
    let runtime = headset.runtime();
    tracing::info!("{} on {}, {:?} pixels an eye", runtime.headset, runtime.name, headset.size());
    let gpu = headset.gpu().clone();
    let work = |inbox: Option<&Receiver<Message>>| {
        let (mut visit, mut mirror) = (Visit::new(headset, running, settings), inbox.map(Mirror::new));
        while visit.frame(mirror.as_mut())? {}
        Ok(())
    };
    match desktop {
        Some(desktop) => desktop.host(Some(gpu), |inbox, _| work(Some(inbox))),
        None => work(None),
    }
}

struct Visit<'a> {
    headset: &'a mut Headset,
    running: &'a mut Running,
    interface: Interface,
    panel: Panel,
    renderer: (Quality, Renderer),
    body: Body,
    tour: Tour,
}

impl<'a> Visit<'a> {
    fn new(headset: &'a mut Headset, running: &'a mut Running, settings: Settings) -> Self {
        let session = &mut running.loops.session;
        session.wearer.get_or_insert_default();
        let mut interface = Interface::new(settings, session);
        let panel = Panel::new(headset.gpu(), &mut interface, headset.size()[0]);
        let renderer = renderer(headset, quality(headset, &interface.settings), session);
        Self { headset, running, interface, panel, renderer, body: Body::default(), tour: Tour::default() }
    }

    /// Says whether to go on.
    fn frame(&mut self, mut mirror: Option<&mut Mirror>) -> anyhow::Result<bool> {
        let Some(reading) = self.headset.begin()? else { return Ok(false) };
        let session = &mut self.running.loops.session;
        let table = session.table().clone();
        let situation = situation(&table, &reading, &self.interface.settings, session);
        self.tour.follow(session, &mut self.body, &table);
        match session.wearer.as_mut().and_then(|wearer| wearer.errand.take()) {
            Some(Errand::Recentre) => self.body.recentre(&situation),
            Some(Errand::BehindTheBall) => {
                session.go_behind_the_ball().into_iter().for_each(|(spot, heading)| self.body.stand(spot, heading));
            }
            None => {}
        }
        let gestures = self.body.follow(&reading, &situation);
        self.obey(&gestures, &reading);
        let cue_is_due = now() + CUE_FOLLOWS_IN;

        let loops = &mut self.running.loops;
        let mut pointing = Pointing {
            place: gestures.pointed.map(Into::into),
            is_down: gestures.presses,
            scroll: (gestures.cue_hand.stick.y + gestures.bridge_hand.stick.y).clamp(-1.0, 1.0),
            ..Pointing::default()
        };
        if let Some(mirror) = &mut mirror
            && !mirror.take_input(&mut self.interface, &mut loops.session, &mut pointing)?
        {
            return Ok(false);
        }
        let quality = quality(self.headset, &self.interface.settings);
        if quality != self.renderer.0 {
            self.renderer = renderer(self.headset, quality, &loops.session);
        }
        let texture = self.panel.run(&mut self.interface, loops, pointing, now().as_secs_f64());
        let has_panel = texture.inspect(|texture| self.renderer.1.set_panel_texture(texture)).is_some();

        if loops.session.hold() == Hold::Hands {
            std::thread::sleep(cue_is_due.saturating_sub(now()));
        }
        let goes_on = self.running.step()? && !self.interface.wants_to_quit();
        self.buzz(situation.cue_hand)?;
        self.draw(&reading, &situation, has_panel, mirror)?;
        self.running.frames = self.headset.frames_shown();
        Ok(goes_on)
    }

    fn obey(&mut self, gestures: &Gestures, reading: &Reading) {
        let Gestures { cue_hand, bridge_hand, .. } = gestures;
        let (loops, fit) = (&mut self.running.loops, &mut self.interface.settings.headset);
        let has_controller = cue_hand.poses.or(bridge_hand.poses).is_some();
        if has_controller && matches!(loops.devices.state(), State::MouseInstead(_)) {
            loops.devices.switch(DeviceKind::Controllers);
        }
        let session = &mut loops.session;
        let is_at_the_table = session.hold() == Hold::Hands && reading.is_attended && !session.in_menu;
        if is_at_the_table && !std::mem::replace(&mut fit.warned, true) {
            session.say("The table is not really there: do not lean on it, and clear the room behind your elbow.");
        }
        session.grasp(Grasp {
            time: reading.time,
            is_attended: reading.is_attended,
            heading: self.body.heading(),
            cue_hand: cue_hand.poses.map(|poses| Isometry3::from_parts(poses.grip.translation, poses.aim.rotation)),
            bridge_hand: bridge_hand.poses.map(|poses| poses.grip.translation.vector),
            has_moved: gestures.has_moved,
            cue_trigger: cue_hand.trigger,
            cue_grip: cue_hand.grip,
            bridge_trigger: bridge_hand.trigger,
            stick: cue_hand.stick,
        });
        let mut goes_behind = gestures.asks_to_go_behind;
        if cue_hand.primary && !session.in_menu && !cue_hand.trigger && session.hold() != Hold::Simulated {
            match session.primary_action() {
                Some((action, _)) => session.perform(action),
                None => goes_behind = true,
            }
        }
        if let Some(wearer) = &mut session.wearer {
            (wearer.fit, wearer.errand) = (*fit, goes_behind.then_some(Errand::BehindTheBall));
        }
        if cue_hand.menu || bridge_hand.menu {
            self.interface.press_menu_button(session);
        }
    }

    fn buzz(&mut self, cue_hand: Side) -> anyhow::Result<()> {
        let wearer = self.running.loops.session.wearer.as_mut();
        for buzz in wearer.into_iter().flat_map(|wearer| wearer.buzzes.drain(..)) {
            for (side, strength) in [(cue_hand, buzz.cue_hand), (cue_hand.other(), buzz.bridge_hand)] {
                if strength > 0.0 {
                    self.headset.buzz(side, strength, buzz.length)?;
                }
            }
        }
        Ok(())
    }

    fn draw(
        &mut self,
        reading: &Reading,
        situation: &Situation,
        has_panel: bool,
        mut mirror: Option<&mut Mirror>,
    ) -> anyhow::Result<()> {
        let (session, settings) = (&mut self.running.loops.session, &self.interface.settings);
        session.listen(self.body.head(), settings.sound.volume.share());
        let mut scene = stage::scene(session, &settings.picture, now() + reading.period);
        if let Some(cue) = scene.cue.as_mut().filter(|_| session.hold() == Hold::Hands) {
            cue.length = settings.headset.cue_length();
        }
        if let Some(eyes) = self.body.enter(&mut scene, situation) {
            scene.panel.take_if(|_| !has_panel);
            let renderer = &mut self.renderer.1;
            renderer.set_table(session.table());
            self.headset.draw(|encoder, image| {
                renderer.draw(encoder, &scene, &eyes, image, Stereo::Layers);
                mirror.iter_mut().for_each(|mirror| mirror.copy(encoder, image));
            })?;
        }
        self.headset.end()?;
        mirror.into_iter().for_each(Mirror::present);
        Ok(())
    }
}

fn situation<'a>(
    table: &'a ferrule_physics::Table,
    reading: &Reading,
    settings: &Settings,
    session: &Session,
) -> Situation<'a> {
    let cue_hand = if session.preferences.left_handed { Side::Left } else { Side::Right };
    let in_hand = session.hold() == Hold::Hands;
    let task = match session.cue().phase {
        _ if session.in_menu => Task::Menu,
        _ if session.mode() == Mode::Camera || session.hold() == Hold::Simulated => Task::Looking,
        _ if in_hand && reading.controller(cue_hand).trigger => Task::Committed,
        Phase::Locked => Task::Committed,
        Phase::Bridged if in_hand => Task::Trimming,
        _ => Task::Playing,
    };
    let fit = &settings.headset;
    let panel_shape = Panel::shape(session, settings);
    Situation { table, table_height: fit.table_height(), seated: fit.seated, cue_hand, task, panel_shape }
}

fn quality(headset: &Headset, settings: &Settings) -> Quality {
    settings.picture.quality.unwrap_or_else(|| Quality::for_adapter(&headset.gpu().adapter.get_info()))
}

fn renderer(headset: &Headset, quality: Quality, session: &Session) -> (Quality, Renderer) {
    let gpu = headset.gpu();
    (quality, Renderer::new(&gpu.device, &gpu.queue, headset.format(), session.table(), quality))
}
