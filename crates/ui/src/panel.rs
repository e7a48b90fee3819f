//! The interface on a texture, for a panel in a headset's room: the menus at full size, or the score on a low board.

use egui::epaint::ClippedShape;
use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use ferrule_game::{Action, Loops, Session};
use ferrule_render::{Gpu, describe};

use crate::{Interface, Painter, Settings, theme};

const FORMAT: wgpu::TextureFormat = Painter::FORMATS[0];

/// In points, at the usual size of text. The board is the same layout without its empty middle.
const MENU: Vec2 = vec2(1280.0, 720.0);
const BOARD_HEIGHT: f32 = 330.0;

/// An eye's picture this wide gets a pixel a point, which is half as much again as the headset can show.
const EYE_WIDTH: f32 = 1500.0;

/// A pointer held at arm's length wanders this far during a click, in points.
const CLICK_WANDER: f32 = 60.0;

/// With a stick pushed fully, in points a second.
const SCROLL_SPEED: f32 = 600.0;

/// What points at the menus in one frame.
#[derive(Clone, Debug, Default)]
pub struct Pointing {
    /// From 0 to 1, starting at the top left.
    pub place: Option<[f64; 2]>,
    pub is_down: bool,
    /// Nothing else shows where it points.
    pub needs_a_mark: bool,
    /// Upward, from −1 to 1.
    pub scroll: f64,
    /// Of a keyboard or a wheel.
    pub events: Vec<Event>,
}

pub struct Panel {
    gpu: Gpu,
    context: Context,
    painter: Painter,
    /// Pixels a point, at the usual size of text.
    density: f32,
    /// And what is painted on it.
    texture: Option<(wgpu::Texture, Vec<ClippedShape>)>,
    pointer: (Option<Pos2>, bool),
    time: f64,
}

impl Panel {
    /// `eye_width` is that of one eye's picture, in pixels.
    pub fn new(gpu: &Gpu, interface: &mut Interface, eye_width: u32) -> Self {
        let density = theme::scale([MENU.x, MENU.y].map(|side| (side * eye_width as f32 / EYE_WIDTH) as u32), 1.0);
        let context = interface.fresh_context();
        context.options_mut(|options| {
            options.input_options.max_click_dist = CLICK_WANDER;
            options.input_options.max_click_duration = f64::INFINITY;
        });
        let painter = Painter::new(gpu, FORMAT);
        Self { gpu: gpu.clone(), context, painter, density, texture: None, pointer: (None, false), time: 0.0 }
    }

    /// Its height over its width, with what it is to show next. The board grows to hold larger text.
    pub fn shape(session: &Session, settings: &Settings) -> f64 {
        let height = if session.in_menu { MENU.y } else { BOARD_HEIGHT * settings.picture.text_size.share() as f32 };
        (height / MENU.x).into()
    }

    /// One pass of the interface, at `time` in seconds. Returns the texture, unless a menu has just opened or closed.
    pub fn run(
        &mut self,
        interface: &mut Interface,
        loops: &mut Loops,
        mut pointing: Pointing,
        time: f64,
    ) -> Option<&wgpu::Texture> {
        let is_menu = loops.session.in_menu;
        if !is_menu {
            (pointing.place, pointing.scroll) = (None, 0.0);
        }
        let pixels =
            (vec2(1.0, Self::shape(&loops.session, &interface.settings) as f32) * MENU.x * self.density).round();
        let scale = self.density * interface.settings.picture.text_size.share() as f32;
        let screen = Rect::from_min_size(Pos2::ZERO, pixels / scale);
        let marks = pointing.needs_a_mark;
        let mut input = self.input(pointing, screen, time);
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

        let mut output = interface.run(input, loops, None);
        self.painter.take_textures(&self.gpu, &mut output);
        if let (Some(at), true) = (self.pointer.0, marks) {
            output.shapes.push(ClippedShape::new(screen, theme::pointer(at)));
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let wanted = describe([pixels.x as u32, pixels.y as u32, 1], FORMAT, usage);
        self.texture.take_if(|(texture, _)| texture.size() != wanted.size);
        let (texture, painted) =
            self.texture.get_or_insert_with(|| (self.gpu.device.create_texture(&wanted), Vec::new()));
        if output.shapes != *painted {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
            self.painter.paint(&self.gpu, &mut encoder, texture, clear, &self.context, output.shapes.clone());
            self.gpu.queue.submit([encoder.finish()]);
            *painted = output.shapes;
        }
        (loops.session.in_menu == is_menu).then_some(texture)
    }

    fn input(&mut self, pointing: Pointing, screen: Rect, time: f64) -> RawInput {
        let Pointing { place, is_down, scroll, mut events, .. } = pointing;
        let at = place.map(|[x, y]| screen.lerp_inside(vec2(x as f32, y as f32)));
        let (was_at, was_down) = std::mem::replace(&mut self.pointer, (at, is_down));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        if at != was_at {
            events.push(at.map_or(Event::PointerGone, Event::PointerMoved));
        }
        if is_down != was_down {
            // Off the panel, a release still ends a drag, and clicks nothing.
            let pos = at.unwrap_or(screen.min - Vec2::splat(2.0 * CLICK_WANDER));
            events.push(Event::PointerButton { pos, button, pressed: is_down, modifiers });
        }
        let seconds = (time - std::mem::replace(&mut self.time, time)) as f32;
        if scroll != 0.0 {
            let delta = vec2(0.0, scroll.powi(3) as f32 * SCROLL_SPEED * seconds);
            let (unit, source) = (egui::MouseWheelUnit::Point, egui::MouseWheelSource::Unknown);
            events.push(Event::MouseWheel { unit, delta, phase: egui::TouchPhase::Move, modifiers, source });
        }
        RawInput { screen_rect: Some(screen), time: Some(time), events, ..RawInput::default() }
    }
}

impl Interface {
    /// A controller's menu button opens the menu, and goes back through it.
    pub fn press_menu_button(&mut self, session: &mut Session) {
        if session.in_menu { self.menus.back() } else { session.perform(Action::Menu) }
    }
}
