use std::time::{Duration, Instant};

use egui::{Event, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use ferrule_devices::{DeviceKind, DeviceSettings};
use ferrule_game::store::{Scribe, Store};
use ferrule_game::{Action, Key, Loops, Match, Player, Services, Session, Thinker, Venue, Wiring};
use ferrule_rules::{Game, Options};
use ferrule_ui::{Interface, Settings};
use tempfile::TempDir;

/// The game at its first menu, with no window: what it would draw is read back as text.
struct Desk {
    interface: Interface,
    loops: Loops,
    texts: Vec<(String, Pos2)>,
    home: TempDir,
}

impl Desk {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        let store = Store::at(home.path());
        let (scribe, _) = Scribe::start(store.clone()).unwrap();
        let (venue, players) = (Venue::open("pool-9ft").unwrap(), ["A", "B"].map(Player::human));
        let contest = Match::new(Game::EightBall, Options::default(), venue, players, 0).unwrap();
        let mut wiring =
            Wiring::new(contest, Services { store, scribe, thinker: Thinker::Immediate, effort: 0.01 }, false);
        wiring.session.on_display = true;
        let loops = Loops::start(wiring, DeviceKind::Mouse, DeviceSettings::isolated(), None).unwrap();
        let mut interface = Interface::new(Settings::default(), &loops.session);
        interface.fresh_context();
        Self { interface, loops, texts: Vec::new(), home }
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.loops.step();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let mut output =
            self.interface.run(RawInput { screen_rect, events, ..RawInput::default() }, &mut self.loops, None);
        output.textures_delta.clear();
        let text_of = |clipped: egui::epaint::ClippedShape| match clipped.shape {
            Shape::Text(text) => Some((text.galley.text().into(), text.visual_bounding_rect().center())),
            _ => None,
        };
        self.texts = output.shapes.into_iter().filter_map(text_of).collect();
    }

    #[track_caller]
    fn until<T>(&mut self, what: &str, look: impl Fn(&Self) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            // A new menu takes a few passes to find its size.
            (0..4).for_each(|_| self.frame(Vec::new()));
            if let Some(seen) = look(self) {
                return seen;
            }
            assert!(began.elapsed() < Duration::from_secs(60), "never saw {what} among {:?}", self.texts);
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// The topmost text that says just this, or else that begins so.
    #[track_caller]
    fn see(&mut self, words: &str) -> Pos2 {
        self.until(words, |desk| {
            let matches = desk.texts.iter().filter(|(text, _)| text.starts_with(words));
            matches.max_by_key(|(text, _)| text == words).map(|&(_, at)| at)
        })
    }

    #[track_caller]
    fn click(&mut self, items: &[&str]) {
        for words in items {
            let pos = self.see(words);
            self.frame(vec![Event::PointerMoved(pos)]);
            for pressed in [true, false] {
                self.frame(vec![Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers: Default::default(),
                }]);
            }
        }
    }

    fn press(&mut self, name: &str) {
        (0..2).for_each(|_| self.frame(Vec::new()));
        let key = Key::named(name).unwrap();
        if !self.interface.press(&key, false, &mut self.loops.session) {
            self.loops.session.key(&key, true, false, ferrule_devices::now());
        }
    }

    fn session(&self) -> &Session {
        &self.loops.session
    }
}

#[test]
fn one_click_reaches_the_table_which_says_the_mode_and_who_plays() {
    let mut desk = Desk::new();
    desk.click(&["Eight-ball against"]);
    for words in ["Positioning mode", "Player 1 to break", "Computer 2"] {
        desk.see(words);
    }
    desk.press("A");
    desk.see("Lesson 1 of 3");
}

#[test]
fn every_game_can_be_begun_from_the_menu_and_has_its_rules_a_key_away() {
    for &game in Game::ALL {
        let mut desk = Desk::new();
        desk.click(&["All games", game.about().title, "Start"]);
        desk.until("the game", |desk| {
            (desk.session().position().game() == game && !desk.session().in_menu).then_some(())
        });
        desk.press("H");
        desk.click(&[game.about().title]);
        desk.see(game.about().rules.lines().next().unwrap());
    }
}

#[test]
fn a_rebound_key_is_saved_and_named_by_the_prompts() {
    let mut desk = Desk::new();
    desk.click(&["Settings", "Keys", Action::Tip.description()]);
    desk.press("K");
    desk.click(&["Back", "Practice"]);
    desk.see("K");
    desk.session().services().scribe.flush();
    assert_eq!(Store::at(desk.home.path()).settings::<Settings>().unwrap().keys.label(Action::Tip), "K");
}

#[test]
fn the_random_message_is_a_different_tip_each_time() {
    let tips: Vec<_> = include_str!("../../../../assets/tips.txt").lines().collect();
    let mut desk = Desk::new();
    let mut last = None;
    for _ in 0..30 {
        desk.click(&["Random message"]);
        let tip =
            desk.until("a tip", |desk| tips.iter().position(|tip| desk.texts.iter().any(|(text, _)| text == tip)));
        assert_ne!(last.replace(tip), Some(tip));
    }
}
