//! OpenXR's actions, and what each make of controller binds to them.

use std::time::Duration;

use nalgebra::Vector2;
use openxr::{Action, ActionSet, Binding, Haptic, Instance, Path, Posef, Session, Space, SpaceLocationFlags};
use openxr::{Vector2f, Vulkan};

use crate::reading::from_openxr;
use crate::{Controller, Poses, Side};

/// A trigger or a grip goes down past the first of these, and up below the second, so that it cannot chatter.
const PULL: (f32, f32) = (0.6, 0.35);

/// A trackpad that is pressed within this share of its radius is a button, and beyond it a stick.
const MIDDLE_OF_THE_PAD: f64 = 0.5;

const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

/// Paths under a hand's `input`. Those that differ between the hands are given for the left, then the right.
struct Make {
    profile: &'static str,
    trigger: &'static str,
    grip: Option<&'static str>,
    primary: Option<[&'static str; 2]>,
    menu: [&'static str; 2],
    has_stick: bool,
    /// And no stick. A thumb rests on a pad, so it counts only when pressed.
    has_pad: bool,
}

const SIMPLE: Make = Make {
    profile: "khr/simple_controller",
    trigger: "select/click",
    grip: None,
    primary: None,
    menu: ["menu/click"; 2],
    has_stick: false,
    has_pad: false,
};

const WAND: Make = Make { trigger: "trigger/value", grip: Some("squeeze/click"), ..SIMPLE };

const MAKES: [Make; 5] = [
    SIMPLE,
    Make { profile: "htc/vive_controller", has_pad: true, ..WAND },
    Make { profile: "microsoft/motion_controller", primary: Some(["trackpad/click"; 2]), has_stick: true, ..WAND },
    Make {
        profile: "oculus/touch_controller",
        grip: Some("squeeze/value"),
        primary: Some(["x/click", "a/click"]),
        menu: ["y/click", "b/click"],
        has_stick: true,
        ..WAND
    },
    // Its squeeze's value is already full when the hand only closes on it.
    Make {
        profile: "valve/index_controller",
        grip: Some("squeeze/force"),
        primary: Some(["a/click"; 2]),
        menu: ["b/click"; 2],
        has_stick: true,
        ..WAND
    },
];

struct Actions {
    grip_pose: Action<Posef>,
    aim_pose: Action<Posef>,
    trigger: Action<f32>,
    grip: Action<f32>,
    primary: Action<bool>,
    menu: Action<bool>,
    stick: Action<Vector2f>,
    pad: Action<Vector2f>,
    pad_press: Action<bool>,
    buzz: Action<Haptic>,
}

impl Actions {
    fn new(set: &ActionSet, hands: &[Path]) -> openxr::Result<Self> {
        Ok(Self {
            grip_pose: set.create_action("hand", "Hand", hands)?,
            aim_pose: set.create_action("pointer", "Pointer", hands)?,
            trigger: set.create_action("trigger", "Lock, pin or choose", hands)?,
            grip: set.create_action("grip", "Pull the table", hands)?,
            primary: set.create_action("primary", "Go behind the ball, or place one", hands)?,
            menu: set.create_action("menu", "Menu", hands)?,
            stick: set.create_action("stick", "Move and trim", hands)?,
            pad: set.create_action("pad", "Trackpad", hands)?,
            pad_press: set.create_action("pad_press", "Trackpad pressed", hands)?,
            buzz: set.create_action("buzz", "Buzz", hands)?,
        })
    }

    fn suggest(&self, instance: &Instance, make: &Make) -> openxr::Result<()> {
        let mut bindings = Vec::new();
        for (side, hand) in HANDS.into_iter().enumerate() {
            let input = |name: &str| instance.string_to_path(&format!("{hand}/input/{name}"));
            bindings.extend([
                Binding::new(&self.grip_pose, input("grip/pose")?),
                Binding::new(&self.aim_pose, input("aim/pose")?),
                Binding::new(&self.trigger, input(make.trigger)?),
                Binding::new(&self.menu, input(make.menu[side])?),
                Binding::new(&self.buzz, instance.string_to_path(&format!("{hand}/output/haptic"))?),
            ]);
            if let Some(grip) = make.grip {
                bindings.push(Binding::new(&self.grip, input(grip)?));
            }
            if let Some(primary) = make.primary {
                bindings.push(Binding::new(&self.primary, input(primary[side])?));
            }
            if make.has_stick {
                bindings.push(Binding::new(&self.stick, input("thumbstick")?));
            }
            if make.has_pad {
                bindings.push(Binding::new(&self.pad, input("trackpad")?));
                bindings.push(Binding::new(&self.pad_press, input("trackpad/click")?));
            }
        }
        let profile = instance.string_to_path(&format!("/interaction_profiles/{}", make.profile))?;
        instance.suggest_interaction_profile_bindings(profile, &bindings)
    }
}

struct Hand {
    path: Path,
    grip: Space,
    aim: Space,
    last: Controller,
}

pub struct Controllers {
    hands: [Hand; 2],
    actions: Actions,
    set: ActionSet,
    session: Session<Vulkan>,
}

impl Controllers {
    pub fn attach(session: &Session<Vulkan>) -> openxr::Result<Self> {
        let instance = session.instance();
        let paths = [instance.string_to_path(HANDS[0])?, instance.string_to_path(HANDS[1])?];
        let set = instance.create_action_set("play", "Play", 0)?;
        let actions = Actions::new(&set, &paths)?;
        MAKES.iter().try_for_each(|make| actions.suggest(instance, make))?;
        session.attach_action_sets(&[&set])?;
        let hand = |path| -> openxr::Result<_> {
            let space = |action: &Action<Posef>| action.create_space(session, path, Posef::IDENTITY);
            Ok(Hand {
                path,
                grip: space(&actions.grip_pose)?,
                aim: space(&actions.aim_pose)?,
                last: Default::default(),
            })
        };
        Ok(Self { hands: [hand(paths[0])?, hand(paths[1])?], actions, set, session: session.clone() })
    }

    pub fn read(&mut self, room: &Space, time: openxr::Time) -> openxr::Result<[Controller; 2]> {
        let Self { actions, session, .. } = self;
        session.sync_actions(&[(&self.set).into()])?;
        for Hand { path, grip, aim, last } in &mut self.hands {
            let locate = |space: &Space| -> openxr::Result<_> {
                let found = space.locate(room, time)?;
                let needed = SpaceLocationFlags::POSITION_TRACKED | SpaceLocationFlags::ORIENTATION_VALID;
                Ok(from_openxr(found.pose).filter(|_| found.location_flags.contains(needed)))
            };
            let is_down = |action: &Action<bool>| action.state(session, *path).map(|state| state.current_state);
            let is_pulled = |action: &Action<f32>, was: bool| {
                action.state(session, *path).map(|state| state.current_state > if was { PULL.1 } else { PULL.0 })
            };
            let place = |action: &Action<Vector2f>| {
                let state = action.state(session, *path);
                state.map(|state| Vector2::new(state.current_state.x, state.current_state.y).cast::<f64>())
            };
            let pressed_at = if is_down(&actions.pad_press)? { Some(place(&actions.pad)?) } else { None };
            let pushed = pressed_at.and_then(|at| at.try_normalize(MIDDLE_OF_THE_PAD));
            *last = Controller {
                poses: locate(grip)?.zip(locate(aim)?).map(|(grip, aim)| Poses { grip, aim }),
                trigger: is_pulled(&actions.trigger, last.trigger)?,
                grip: is_pulled(&actions.grip, last.grip)?,
                primary: is_down(&actions.primary)? || pressed_at.is_some() && pushed.is_none(),
                menu: is_down(&actions.menu)?,
                stick: pushed.unwrap_or(place(&actions.stick)?),
            };
        }
        Ok(self.hands.each_ref().map(|hand| hand.last))
    }

    pub fn buzz(&self, side: Side, strength: f64, length: Duration) -> openxr::Result<()> {
        let vibration = openxr::HapticVibration::new()
            .amplitude(strength.clamp(0.0, 1.0) as f32)
            .frequency(openxr::FREQUENCY_UNSPECIFIED)
            .duration(openxr::Duration::from_nanos(length.as_nanos() as i64));
        self.actions.buzz.apply_feedback(&self.session, self.hands[side as usize].path, &vibration)
    }
}
