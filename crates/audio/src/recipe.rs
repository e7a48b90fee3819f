//! What each event sounds like.

use arrayvec::ArrayVec;
use ferrule_physics::{Event, EventKind};

/// A tone or a band of noise that dies away.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub hertz: f32,
    /// Seconds for it to fall to 1/e.
    pub decay: f32,
    pub height: f32,
}

/// One blow.
#[derive(Clone, Copy, Debug)]
pub struct Knock {
    /// Seconds after the event.
    pub delay: f32,
    /// A metre away; full scale is 1.
    pub loudness: f32,
    /// Seconds that the two things touch. A sudden change of speed radiates the slope of that pulse of force, which is
    /// most of the sound of a small, hard thing.
    pub contact: f32,
    pub tones: [Ring; 3],
    pub noise: Ring,
}

const fn ring(hertz: f32, milliseconds: f32, height: f32) -> Ring {
    Ring { hertz, decay: milliseconds / 1000.0, height }
}

/// As it is at 1 m/s.
const fn knock(loudness: f32, contact_ms: f32, tones: [Ring; 3], noise: Ring) -> Knock {
    Knock { delay: 0.0, loudness, contact: contact_ms / 1000.0, tones, noise }
}

const BALL: Knock = knock(
    0.2,
    0.3,
    [ring(2750.0, 3.2, 0.55), ring(4100.0, 2.0, 0.35), ring(1250.0, 3.5, 0.12)],
    ring(3300.0, 2.5, 0.4),
);
const TIP: Knock =
    knock(0.055, 1.1, [ring(720.0, 9.0, 0.7), ring(1480.0, 5.0, 0.5), ring(210.0, 22.0, 0.25)], ring(2200.0, 2.5, 0.5));
const MISCUE: Knock = knock(
    0.09,
    0.4,
    [ring(1900.0, 14.0, 0.6), ring(3150.0, 9.0, 0.5), ring(480.0, 25.0, 0.15)],
    ring(4800.0, 22.0, 0.6),
);
const CUSHION: Knock =
    knock(0.075, 5.0, [ring(125.0, 30.0, 0.8), ring(215.0, 20.0, 0.7), ring(350.0, 11.0, 0.4)], ring(650.0, 7.0, 0.3));
const JAW: Knock =
    knock(0.07, 2.5, [ring(190.0, 20.0, 0.7), ring(370.0, 13.0, 0.6), ring(640.0, 8.0, 0.4)], ring(1000.0, 5.0, 0.35));
const SLATE: Knock =
    knock(0.12, 0.9, [ring(260.0, 16.0, 0.6), ring(540.0, 10.0, 0.5), ring(980.0, 6.0, 0.35)], ring(1400.0, 3.0, 0.3));
const LEATHER: Knock =
    knock(0.07, 2.0, [ring(170.0, 24.0, 0.6), ring(330.0, 16.0, 0.6), ring(560.0, 10.0, 0.4)], ring(1100.0, 13.0, 0.7));
const WELL: Knock = knock(
    0.075,
    2.8,
    [ring(140.0, 42.0, 0.8), ring(290.0, 30.0, 0.55), ring(470.0, 18.0, 0.35)],
    ring(700.0, 14.0, 0.35),
);
const FLOOR: Knock =
    knock(0.06, 3.0, [ring(85.0, 45.0, 0.9), ring(180.0, 28.0, 0.6), ring(420.0, 12.0, 0.3)], ring(500.0, 9.0, 0.3));
const PIN: Knock = knock(
    0.045,
    0.16,
    [ring(5200.0, 3.5, 0.6), ring(7600.0, 2.2, 0.4), ring(3300.0, 3.0, 0.3)],
    ring(5500.0, 2.0, 0.3),
);

impl Knock {
    /// By Hertz's law of contact, a blow at speed v lasts as v^−0.2 and its force goes as v^1.2.
    fn at(self, speed: f32, delay: f32) -> Self {
        let sharpness = speed.powf(0.2);
        // A shorter contact also favours the higher of a thing's many modes.
        let tuned = |ring: Ring| Ring { hertz: ring.hertz * sharpness.sqrt(), ..ring };
        let (loudness, contact) = (self.loudness * speed.powf(1.2), self.contact / sharpness);
        Self { delay, loudness, contact, tones: self.tones.map(tuned), noise: tuned(self.noise) }
    }
}

/// The event's blows, some of which may come well after it. A touch too soft to hear has none.
pub fn knocks(event: &Event) -> ArrayVec<Knock, 4> {
    /// m/s. Balls that lie together meet again and again at about a tenth of this.
    const SOFTEST: f32 = 0.02;
    /// m/s. Nothing sounds harder than a very hard break.
    const HARDEST: f32 = 16.0;
    let speed = if event.speed.is_nan() { 0.0 } else { (event.speed as f32).min(HARDEST) };
    // Each is a blow, its speed and its delay. The delays are those of falling, and of the bounces after.
    let blows: &[(Knock, f32, f32)] = match event.kind {
        EventKind::Strike { .. } => &[(TIP, speed, 0.0)],
        EventKind::Miscue { .. } => &[(MISCUE, speed.max(0.5), 0.0), (MISCUE, 0.5 * speed, 0.014)],
        EventKind::Ball { .. } => &[(BALL, speed, 0.0)],
        EventKind::Cushion { jaw, .. } => &[(if jaw { JAW } else { CUSHION }, speed, 0.0)],
        EventKind::Bounce { .. } => &[(SLATE, speed, 0.0)],
        EventKind::Pocket { .. } => {
            &[(LEATHER, speed, (0.08 / speed).min(0.12)), (WELL, 1.6, 0.18), (WELL, 0.6, 0.3), (LEATHER, 0.3, 0.37)]
        }
        EventKind::OffTable { .. } => {
            &[(JAW, 0.5 * speed, 0.0), (FLOOR, 3.5, 0.42), (FLOOR, 1.3, 0.7), (FLOOR, 0.5, 0.81)]
        }
        EventKind::PinTouch { .. } => &[(PIN, speed, 0.0)],
        EventKind::Pin { .. } => &[(PIN, 0.45, 0.02), (PIN, 0.25, 0.075), (PIN, 0.12, 0.11)],
    };
    blows.iter().filter(|blow| blow.1 >= SOFTEST).map(|&(knock, speed, delay)| knock.at(speed, delay)).collect()
}
