//! Shots survive being written and read, and no damage to their text upsets the reader.

use std::io::{self, Read};

use ferrule_physics::{Ball, Layout, Physics, Pocket, Spot, Stroke, Table, Vector};
use ferrule_shots::{Action, Call, Reader, Shot};
use proptest::prelude::*;

const SHOT: &str = r#"{"id": ["a", {"}": 1}], "table": "carom", "balls": {"cue": [-0.6, 0.1], "red": [0.3, 0, 0.2]},
  "launch":
  {"cue": {"velocity": [1, 2, 0]}}, "until": 2}"#;
const LAST: &str = r#"{"id": "last", "table": "carom", "balls": {}}"#;

/// Each shot as JSON again, or its error.
fn read(source: impl Read) -> Vec<String> {
    let shots = Reader::new(source).shots(None).map_while(Result::ok);
    shots.map(|shot| shot.map_or_else(|error| error.to_json(), |shot| shot.to_json())).collect()
}

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_written_shot_reads_back_to_the_bit(x in -1.0..1.0, speed in 0.0..9.0, aim in -360.0..360.0_f64, launch: bool) {
        let (ball, mut layout) = (Ball::numbered(9), Layout::new().with(Ball::CUE, Spot::new(x, 0.3)));
        layout.raise(ball, Vector::new(0.1, x / 3.0, 0.2));
        let stroke = Stroke { ball, side: x / 2.0, ..Stroke::new(speed, aim.to_radians()) };
        let shot = Shot {
            action: if launch { Action::Launch(vec![(ball, Vector::x() * speed, Vector::z() * aim)]) } else { Action::Stroke(stroke) },
            physics: Physics::Ideal,
            until: Some(speed),
            chance: Some(x.abs()),
            call: Some(Call { ball, pocket: Pocket::SideLeft }),
            ..Shot::new(Table::named("pool-9ft").unwrap(), layout)
        };
        let back = Reader::new(shot.to_json().as_bytes()).shots(None).next().unwrap().unwrap().unwrap();
        let parts = |shot: Shot| (shot.layout, shot.action, shot.physics, shot.until, shot.chance, shot.call);
        prop_assert_eq!(parts(back), parts(shot));
    }

    #[test]
    fn a_damaged_shot_gives_json_and_spares_the_next(
        edits in prop::collection::vec((0..SHOT.len(), 0..4_usize, prop_oneof![prop::sample::select(&b"{}[]\",:\\\n -.e9"[..]), any::<u8>()]), 1..5),
    ) {
        let mut text = SHOT.as_bytes().to_vec();
        for (at, removed, byte) in edits {
            let at = at.min(text.len() - 1).max(1);
            text.splice(at..text.len().min(at + removed), [byte]);
        }
        text.extend(format!("\n{LAST}").bytes());
        let lines = read(&text[..]);
        prop_assert!(lines.iter().all(|line| !line.contains('\n') && serde_json::from_str::<serde_json::Value>(line).is_ok()), "{lines:?}");
        prop_assert_eq!(lines.last().cloned(), read(LAST.as_bytes()).pop());
    }
}

#[test]
fn it_does_not_matter_how_the_bytes_arrive() {
    let text = format!("\u{feff}{SHOT}\r\n{{\"id\": 1, \"balls\":\n{SHOT}{LAST}\nnonsense\n{SHOT}");
    let whole = read(text.as_bytes());
    assert_eq!(
        whole.iter().map(|line| line.contains(r#""error""#)).collect::<Vec<_>>(),
        [false, true, false, false, true, false]
    );
    for at_once in 1..40 {
        assert_eq!(read(Trickle(text.as_bytes(), at_once)), whole);
    }
}

#[test]
fn text_in_utf_16_is_refused_by_name() {
    let text: Vec<u8> = format!("\u{feff}{LAST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let error = Reader::new(&text[..]).shots(None).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("save them as UTF-8"));
}
