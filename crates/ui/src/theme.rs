//! Colours, type and spacing: dark glass over the table, with brass for what matters now.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontProvider};
use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, vec2};
use egui_system_font_provider::SystemFontProvider;

pub const TEXT: Color32 = Color32::from_rgb(240, 236, 226);
pub const FAINT: Color32 = Color32::from_rgb(172, 174, 176);
pub const BRASS: Color32 = Color32::from_rgb(236, 188, 92);
pub const ALARM: Color32 = Color32::from_rgb(255, 122, 104);
pub const INK: Color32 = Color32::from_rgb(16, 18, 22);
pub const WELL: Color32 = Color32::from_rgb(42, 46, 54);
/// Shows on brass as well as on glass.
const CHALK: Color32 = Color32::from_rgb(120, 220, 255);
const LIT: Color32 = Color32::from_rgb(66, 72, 84);

pub const SMALL: f32 = 14.0;
pub const BODY: f32 = 17.0;
pub const LARGE: f32 = 22.0;
pub const HEADING: f32 = 30.0;

/// The layout is made for a picture this size, and is scaled with any other.
const DESIGN_SIZE: egui::Vec2 = vec2(1280.0, 720.0);

/// Pixels a point, for a picture of this many pixels.
pub fn scale(pixels: [u32; 2], text_size: f32) -> f32 {
    let fit = (vec2(pixels[0] as f32, pixels[1] as f32) / DESIGN_SIZE).min_elem();
    // In steps, so that dragging the window's edge does not rebuild the font's atlas every frame.
    ((fit * text_size * 20.0).floor() / 20.0).max(0.4)
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// For whatever points at a menu and has no pointer of its own.
pub fn pointer(at: egui::Pos2) -> egui::Shape {
    egui::epaint::CircleShape { center: at, radius: 7.0, fill: CHALK, stroke: Stroke::new(2.0, INK) }.into()
}

/// Behind the score and the prompts.
pub fn glass() -> Frame {
    Frame::NONE.fill(INK.gamma_multiply(0.84)).corner_radius(9).inner_margin(Margin::symmetric(12, 7))
}

/// Behind a menu.
pub fn sheet() -> Frame {
    Frame::NONE.fill(INK).corner_radius(14).inner_margin(26).stroke(Stroke::new(1.0, WELL))
}

/// An egui context with the game's fonts and style.
pub fn fresh_context() -> Context {
    let context = Context::default();
    let mut fonts = FontDefinitions::empty();
    let faces = [("text", epaint_default_fonts::UBUNTU_LIGHT), ("symbols", epaint_default_fonts::HACK_REGULAR)];
    for (name, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.entry(family).or_default().push(name.into());
        }
    }
    context.set_fonts(fonts);
    // For names in other scripts. Listing the system's fonts is slow, so it waits for the first such letter.
    static SYSTEM_FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    context.add_font_provider(Arc::new(|request: &FallbackRequest| SYSTEM_FONTS.font_for(request)));
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A stylus or a controller moves as its button is pressed, and is pressed for longer than a mouse's.
        (options.input_options.max_click_dist, options.input_options.max_click_duration) = (30.0, 3.0);
    });
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Monospace, BODY),
            (TextStyle::Heading, HEADING),
        ]
        .map(|(style, size)| (style, font(size)))
        .into();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.spacing.slider_width = 300.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.scroll.bar_width = 14.0;

        let visuals = &mut style.visuals;
        visuals.selection.bg_fill = BRASS;
        visuals.selection.stroke = Stroke::new(1.0, INK);
        visuals.extreme_bg_color = WELL;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = WELL;
        for (widget, fill, edge) in
            [(&mut widgets.inactive, WELL, WELL), (&mut widgets.hovered, LIT, BRASS), (&mut widgets.active, LIT, BRASS)]
        {
            (widget.weak_bg_fill, widget.bg_fill) = (fill, LIT);
            widget.bg_stroke = Stroke::new(1.0, edge);
            widget.fg_stroke = Stroke::new(1.5, TEXT);
            widget.corner_radius = 7.into();
            widget.expansion = 0.0;
        }
    });
    context
}
