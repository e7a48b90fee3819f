//! What the referee says of a shot, and how it is put to the players.

use ferrule_physics::{Ball, BallSet};
use serde::{Deserialize, Serialize};

use crate::terms::{Group, Hand, Names, Outcome, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub shooter: Seat,
    pub foul: Option<Foul>,
    pub verdict: Verdict,
    /// What the shot gave each seat, in a game of points.
    pub points: [u32; 2],
    /// Object balls that fell into a pocket, legally or not.
    pub potted: BallSet,
    /// Balls that the referee put back or moved.
    pub spotted: BallSet,
    pub sequel: Sequel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    Scratch,
    Off(Ball),
    NoContact,
    WrongBallFirst(Ball),
    NoRail,
    InsideKitchen(Ball),
    WeakBreak,
    PinFirst,
    WrongOpening,
    IntoFrozen,
    StayedInCorner,
}

/// What came of the shot, a foul aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The foul says it all.
    Fouled,
    Potted,
    TookGroup(Group),
    NothingPotted,
    OnlyOpponents,
    NotAsCalled,
    Safety,
    PushOut,
    WeakBreak,
    FewPastTheString,
    EightOnBreak,
    EightEarly,
    EightNotAsCalled,
    EightWithFoul,
    ScratchOnEight,
    SecondFoul,
    ThirdFoul,
    CueBallLost,
    Carom,
    Point,
    MissedBoth,
    MissedSecond,
    FewCushions(u8),
    Pins,
    NoPins,
    OwnBallFelled,
}

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sequel {
    Shoots(Seat),
    InHand(Seat, Hand),
    Chooses(Seat),
    Over(Outcome),
    /// Nobody waits for a turn, as in practice.
    FreePlay,
}

impl Ruling {
    /// Whether the shot did what the game asks: a good pot, a carom, or pins to the shooter's credit.
    pub fn scored(&self) -> bool {
        use Verdict::{Carom, Pins, Point, Potted, TookGroup};
        self.foul.is_none() && matches!(self.verdict, Potted | TookGroup(_) | Carom | Point | Pins)
    }

    /// A few short sentences: "Foul: Ann hit the 9 first. Bob has ball in hand."
    pub fn words(&self, names: Names) -> String {
        let spotted = match self.spotted.len() {
            0 => None,
            1 => Some(format!("{} is spotted.", capital(&list(self.spotted)))),
            _ => Some(format!("{} are spotted.", capital(&list(self.spotted)))),
        };
        let foul = self.foul.map(|foul| format!("Foul: {}.", foul.words(names[self.shooter])));
        let sentences = [foul, self.verdict_words(names), spotted, self.sequel_words(names)];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn verdict_words(&self, names: Names) -> Option<String> {
        let (name, opponent) = (names[self.shooter], names[self.shooter.other()]);
        let given_away = self.points[self.shooter.other()];
        let potted = list(self.potted);
        Some(match self.verdict {
            Verdict::Fouled if given_away == 0 => return None,
            Verdict::Fouled => format!("{opponent} gets {given_away} points."),
            Verdict::Potted => format!("{name} pots {potted}."),
            Verdict::TookGroup(group) => format!("{name} pots {potted} and takes the {group}."),
            Verdict::NothingPotted => "Nothing is potted.".into(),
            Verdict::OnlyOpponents => format!("{name} pots only {potted}, of the other group."),
            Verdict::NotAsCalled => format!("{name} pots {potted}, but not as called."),
            Verdict::Safety => format!("{name} plays safe."),
            Verdict::PushOut => format!("{name} pushes out."),
            Verdict::WeakBreak => "A weak break: nothing fell, and under four balls reached a cushion.".into(),
            Verdict::FewPastTheString => "A weak break: under three balls fell or passed the head string.".into(),
            Verdict::EightOnBreak => "The 8 fell on the break.".into(),
            Verdict::EightEarly => format!("{name} potted the 8 too early."),
            Verdict::EightNotAsCalled => "The 8 fell in a pocket that was not called.".into(),
            Verdict::EightWithFoul => "The 8 went down on a foul.".into(),
            Verdict::ScratchOnEight => "By the house rule, a scratch on the 8 loses.".into(),
            Verdict::SecondFoul => format!("That is two in a row: one more, and {name} loses the rack."),
            Verdict::ThirdFoul => "That is three in a row.".into(),
            Verdict::CueBallLost => "A scratch.".into(),
            Verdict::Carom => "A carom.".into(),
            Verdict::Point => format!("{name} scores a point."),
            Verdict::MissedBoth => "No point: no ball was hit.".into(),
            Verdict::MissedSecond => "No point: only one ball was hit.".into(),
            Verdict::FewCushions(0) => "No point: no cushion before the second ball.".into(),
            Verdict::FewCushions(1) => "No point: only one cushion before the second ball.".into(),
            Verdict::FewCushions(count) => format!("No point: only {count} cushions before the second ball."),
            Verdict::Pins => format!("{name} scores {} points.", self.points[self.shooter]),
            Verdict::NoPins => "No points.".into(),
            Verdict::OwnBallFelled => {
                format!("{name}'s own ball felled a pin, so {opponent} gets {given_away} points.")
            }
        })
    }

    fn sequel_words(&self, names: Names) -> Option<String> {
        Some(match self.sequel {
            Sequel::Shoots(seat) if seat == self.shooter => format!("{} goes on.", names[seat]),
            Sequel::Shoots(seat) => format!("{} is next.", names[seat]),
            Sequel::InHand(seat, Hand::Anywhere) => format!("{} has ball in hand.", names[seat]),
            Sequel::InHand(seat, hand) => format!("{} has ball in hand {}.", names[seat], hand.words()),
            Sequel::Chooses(seat) => format!("{} has a choice.", names[seat]),
            Sequel::Over(outcome) => outcome.words(names),
            Sequel::FreePlay => return None,
        })
    }
}

impl Outcome {
    pub fn words(self, names: Names) -> String {
        match self {
            Self::Won(seat) => format!("{} wins the game.", names[seat]),
            Self::Drawn => "It is a draw.".into(),
        }
    }
}

impl Foul {
    fn words(self, name: &str) -> String {
        match self {
            Self::Scratch => "the cue ball went into a pocket".into(),
            Self::Off(ball) => format!("{} left the table", the(ball)),
            Self::NoContact => format!("{name} hit no ball"),
            Self::WrongBallFirst(ball) => format!("{name} hit {} first", the(ball)),
            Self::NoRail => "nothing was potted, and no ball reached a cushion after the hit".into(),
            Self::InsideKitchen(ball) => format!("{name} hit {} before crossing the head string", the(ball)),
            Self::WeakBreak => "nothing fell on the break, and under four balls reached a cushion".into(),
            Self::PinFirst => format!("{name} hit a pin first"),
            Self::WrongOpening => "the opening shot must go straight to the red".into(),
            Self::IntoFrozen => format!("{name} played into a ball or cushion that the ball was touching"),
            Self::StayedInCorner => "the second point in a corner must drive a ball out of it".into(),
        }
    }
}

/// A ball as a player names it: "the 9", "the red", "the cue ball".
pub(crate) fn the(ball: Ball) -> String {
    if ball == Ball::CUE { "the cue ball".into() } else { format!("the {ball}") }
}

/// "the 2", "the 2 and the 9", "the 2, the 5 and the 9".
fn list(balls: BallSet) -> String {
    let mut names: Vec<String> = balls.iter().map(the).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

pub(crate) fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
