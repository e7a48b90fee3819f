//! The settings that fit a headset's room and cue to the player.

use egui::{Slider, Ui};
use ferrule_game::{Errand, Fit, Session, Within};

use crate::widgets::{self, options, row};

pub fn show(ui: &mut Ui, fit: &mut Fit, session: &mut Session) {
    measure(ui, "Table height", &mut fit.table_height_cm, " cm");
    measure(ui, "Cue length", &mut fit.cue_length_cm, " cm");
    row(ui, "Cue hand", |ui| options(ui, &mut session.preferences.left_handed, [(true, "Left"), (false, "Right")]));
    row(ui, "Hands", |ui| options(ui, &mut fit.one_handed, [(true, "One"), (false, "Two")]));
    measure(ui, "One hand's cue angle", &mut fit.grip_angle_degrees, "°");
    row(ui, "Posture", |ui| options(ui, &mut fit.seated, [(false, "Standing"), (true, "Seated")]));
    match &mut session.wearer {
        Some(wearer) if widgets::item(ui, "Recentre at the head of the table") => {
            wearer.errand = Some(Errand::Recentre)
        }
        Some(_) => {}
        None => drop(ui.label(widgets::faint("These apply to `ferrule play --vr`."))),
    }
}

fn measure<const LEAST: i64, const MOST: i64>(ui: &mut Ui, label: &str, value: &mut Within<LEAST, MOST>, unit: &str) {
    let mut number = value.get();
    row(ui, label, |ui| {
        ui.add(Slider::new(&mut number, Within::<LEAST, MOST>::RANGE).show_value(false));
        // A hand at arm's length cannot set a slider to the nearest one.
        number -= i64::from(ui.button("−").clicked());
        number += i64::from(ui.button("+").clicked());
        ui.label(format!("{}{unit}", value.get()));
    });
    *value = number.try_into().unwrap_or(*value);
}
