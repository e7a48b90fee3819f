//! Menus and the score. It takes abstract pointer events, and never knows what points.

mod hud;
mod menus;
mod painter;
mod panel;
pub mod settings;
mod theme;
mod widgets;

use std::time::Duration;

use egui::{Context, Event, FullOutput, PointerButton, RawInput};
use ferrule_game::{Action, Key, Loops, Session, Summons};
use ferrule_render::Eye;
pub use hud::clear_height;
use menus::{Menus, Screen};
pub use painter::Painter;
pub use panel::{Panel, Pointing};
pub use settings::Settings;
pub use theme::fresh_context;

const TIME_TO_NOTICE: Duration = Duration::from_secs(1);

pub struct Interface {
    pub settings: Settings,
    /// As they were when last handed to the scribe.
    saved: Settings,
    context: Context,
    menus: Menus,
    /// When the player last acted as if no menu were open.
    at_the_table: Duration,
    stylus_pointer: Option<egui::Pos2>,
}

impl Interface {
    /// It opens on the first menu if the session's table is only on display.
    pub fn new(settings: Settings, session: &Session) -> Self {
        let mut menus = Menus::default();
        if session.on_display {
            menus.open(Screen::title(session));
        }
        Self {
            saved: settings.clone(),
            settings,
            context: Context::default(),
            menus,
            at_the_table: Duration::ZERO,
            stylus_pointer: None,
        }
    }

    /// Call this for each new [`Painter`], which has none of the old context's textures.
    pub fn fresh_context(&mut self) -> Context {
        self.context = fresh_context();
        self.context.clone()
    }

    /// Pixels a point, for a picture of this many pixels.
    pub fn scale(&self, pixels: [u32; 2]) -> f32 {
        theme::scale(pixels, self.settings.picture.text_size.share() as f32)
    }

    pub fn wants_to_quit(&self) -> bool {
        self.menus.quit
    }

    /// Offers a key's press to the menus, and says whether one of them is open.
    pub fn press(&mut self, key: &Key, is_repeat: bool, session: &mut Session) -> bool {
        if !session.in_menu {
            return false;
        }
        if !is_repeat && !self.menus.bind(key, &mut session.keys) {
            match session.keys.action(key).filter(|_| !key.is_mouse_button() && !self.context.text_edit_focused()) {
                Some(Action::Menu) => self.menus.back(),
                Some(Action::Help) => self.menus.toggle_help(),
                Some(Action::FullScreen) => self.settings.picture.full_screen ^= true,
                _ => {}
            }
        }
        true
    }

    /// One pass. `eye` is where the table is seen from, if it is seen in the same picture.
    pub fn run(&mut self, mut input: RawInput, loops: &mut Loops, eye: Option<&Eye>) -> FullOutput {
        self.answer_summons(&mut input, &mut loops.session);
        self.drop_stray_presses(&mut input, &loops.session);
        let output = self.context.run_ui(input, |ui| {
            let (session, settings) = (&mut loops.session, &mut self.settings);
            if !session.on_display {
                hud::show(ui, session, &settings.picture, eye);
            }
            loops.session.in_menu = self.menus.show(ui, settings, loops);
            if let Some(at) = self.stylus_pointer.filter(|_| loops.session.in_menu) {
                ui.ctx().layer_painter(egui::LayerId::debug()).add(theme::pointer(at));
            }
        });
        if !self.context.egui_is_using_pointer() {
            self.keep_settings(&loops.session);
        }
        output
    }

    /// Enter also hurries the balls. Held down, or pressed too late, it must not answer what the game then asks.
    fn drop_stray_presses(&mut self, input: &mut RawInput, session: &Session) {
        let now = ferrule_devices::now();
        if !session.in_menu {
            self.at_the_table = now;
        }
        let is_sudden = self.menus.is_unbidden() && now - self.at_the_table < TIME_TO_NOTICE;
        input.events.retain(|event| match *event {
            Event::Key { key: egui::Key::Enter | egui::Key::Space, pressed: true, repeat, .. } => {
                if is_sudden {
                    self.at_the_table = now;
                }
                !repeat && !is_sudden
            }
            _ => true,
        });
    }

    fn answer_summons(&mut self, input: &mut RawInput, session: &mut Session) {
        let screen = self.context.content_rect();
        let pointer = session.cue().pointer.map(|place| screen.lerp_inside(egui::vec2(place.x as f32, place.y as f32)));
        if let Some(pos) = pointer.filter(|&pos| session.in_menu && self.stylus_pointer != Some(pos)) {
            input.events.push(Event::PointerMoved(pos));
        }
        self.stylus_pointer = pointer;
        for summons in session.take_summons() {
            match (summons, pointer) {
                (Summons::Menu, _) if !session.in_menu => self.menus.open(Screen::Pause),
                (Summons::Help, _) => self.menus.toggle_help(),
                (Summons::FullScreen, _) => self.settings.picture.full_screen ^= true,
                (Summons::Click { down: pressed }, Some(pos)) if session.in_menu => {
                    let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
                    input.events.push(Event::PointerButton { pos, button, pressed, modifiers });
                }
                _ => {}
            }
        }
    }

    /// Writes whatever has changed to the settings file.
    fn keep_settings(&mut self, session: &Session) {
        self.settings.controls = session.preferences;
        if self.settings.keys != session.keys {
            self.settings.keys = session.keys.clone();
        }
        if self.settings != self.saved {
            let (old, new) = (std::mem::replace(&mut self.saved, self.settings.clone()), self.settings.clone());
            session.services().scribe.write(move |store| store.change_settings(&old, &new));
        }
    }
}
