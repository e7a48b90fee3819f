//! Shots written as a commentator would tell them: "hit 2, rail 2, pot 9 foot-left".

use std::ops::Range;
use std::sync::Arc;

use ferrule_physics::{Ball, Cushion, Event, EventKind, Layout, Pocket, Spot, Table, Vector};
use ferrule_rules::{Call, Choice, Game, Hand, Options, Outcome, Paths, Position, Ruling, Seat, Sequel, Shot};

pub const A: Seat = Seat::First;
pub const B: Seat = Seat::Second;
pub const GOES_ON: Sequel = Sequel::Shoots(A);
pub const PASS: Sequel = Sequel::Shoots(B);
pub const IN_HAND: Sequel = Sequel::InHand(B, Hand::Anywhere);
pub const A_WINS: Sequel = Sequel::Over(Outcome::Won(A));
pub const B_WINS: Sequel = Sequel::Over(Outcome::Won(B));

pub fn ball(name: impl ToString) -> Ball {
    name.to_string().parse().expect("a ball's name")
}

/// Calls a ball in the pocket that a script's `pot` uses unless it names another.
pub fn calls(number: u8) -> Call {
    Call::Pot { ball: ball(number), pocket: Pocket::FootLeft }
}

/// The cue ball and `numbers`, apart from one another and from the spots and cushions.
pub fn spread(numbers: impl IntoIterator<Item = u8>) -> Layout {
    let place = |number: u8| (ball(number), Spot::new(0.07 * f64::from(number) - 0.3, 0.3));
    numbers.into_iter().map(place).collect::<Layout>().with(Ball::CUE, Spot::new(-0.8, -0.2))
}

#[derive(Clone)]
pub struct Rack {
    pub table: Arc<Table>,
    pub position: Position,
}

impl Rack {
    pub fn new(game: Game, options: Options) -> Self {
        let table = Table::named(game.about().table).unwrap();
        Self { position: Position::rack(game, options, &table, A, 1).unwrap(), table }
    }

    pub fn with(game: Game, options: Options, layout: Layout) -> Self {
        let table = Table::named(game.about().table).unwrap();
        Self { position: Position::from_layout(game, options, &table, layout).unwrap(), table }
    }

    pub fn play(&mut self, script: &str) -> Ruling {
        self.call(Call::Nothing, script)
    }

    /// Steps are a second apart, unless one begins with "and". Those that name no ball are of the shooter's.
    pub fn call(&mut self, call: Call, script: &str) -> Ruling {
        let own = self.position.cue_ball();
        let mut after = *self.position.layout();
        let mut visits = Visits(after.iter().map(|(ball, spot)| (0.0, ball, spot)).collect());
        let mut events = Vec::new();
        let mut time = -1.0;
        for step in script.split(", ").filter(|step| !step.is_empty()) {
            time += if step.starts_with("and ") { 5e-7 } else { 1.0 };
            let mut happen = |kind| events.push(Event { time, kind, position: Vector::zeros(), speed: 1.0 });
            let cushion = |name, cushion: &str| EventKind::Cushion {
                ball: name,
                cushion: cushion.parse().unwrap_or(Cushion::Foot),
                jaw: cushion == "jaw",
            };
            match *step.trim_start_matches("and ").split(' ').collect::<Vec<_>>() {
                ["hit", other] => happen(EventKind::Ball { ball: own, other: ball(other) }),
                [one, "hits", other] => happen(EventKind::Ball { ball: ball(one), other: ball(other) }),
                ["rail"] => happen(cushion(own, "foot")),
                ["rail", side] => happen(cushion(own, side)),
                [name, "rails"] => happen(cushion(ball(name), "foot")),
                [name, "rails", side] => happen(cushion(ball(name), side)),
                ["pot", name, ref pocket @ ..] => {
                    let pocket = pocket.first().map_or(Pocket::FootLeft, |name| name.parse().unwrap());
                    happen(EventKind::Pocket { ball: ball(name), pocket });
                    after.remove(ball(name));
                }
                [name, "off"] => {
                    happen(EventKind::OffTable { ball: ball(name) });
                    after.remove(ball(name));
                }
                [name, "touches", pin] => happen(EventKind::PinTouch { pin: pin.parse().unwrap(), ball: ball(name) }),
                [name, "fells", pin, ref via @ ..] => {
                    let (pin, via) = (pin.parse().unwrap(), via.last().map(|via| via.parse().unwrap()));
                    if via.is_none() {
                        happen(EventKind::PinTouch { pin, ball: ball(name) });
                    }
                    happen(EventKind::Pin { pin, ball: ball(name), via });
                }
                [name, "to", x, y] => {
                    let spot = Spot::new(x.parse().unwrap(), y.parse().unwrap());
                    visits.0.push((time, ball(name), spot));
                    after.set(ball(name), spot);
                }
                _ => panic!("the script has no step like `{step}`"),
            }
        }
        let ruling = self.position.judge(&self.table, call, Shot { events: &events, after, paths: &visits });
        assert_eq!(self.table.check(self.position.layout()), Ok(()), "after `{script}`");
        ruling
    }

    pub fn choices(&self) -> &'static [Choice] {
        self.position.choices(&self.table)
    }

    pub fn choose(&mut self, choice: Choice) {
        self.position.choose(&self.table, choice).unwrap();
    }

    pub fn has(&self, name: impl ToString) -> bool {
        self.position.layout().balls().contains(ball(name))
    }

    #[track_caller]
    pub fn assert_at(&self, name: impl ToString, x: f64, y: f64) {
        let spot = self.position.layout().get(ball(name)).expect("the ball is on the table");
        assert!((spot - Spot::new(x, y)).norm() < 1e-4, "it is at {spot:?}, not ({x}, {y})");
    }
}

/// Each ball stays where it is until it jumps to its next place.
struct Visits(Vec<(f64, Ball, Spot)>);

impl Paths for Visits {
    fn farthest(&self, ball: Ball, direction: Spot, during: Range<f64>) -> f64 {
        let own = self.0.iter().filter(|&&(time, other, _)| other == ball && time <= during.end);
        own.fold(f64::NEG_INFINITY, |most, &(time, _, spot)| {
            if time <= during.start { spot.dot(&direction) } else { most.max(spot.dot(&direction)) }
        })
    }
}
