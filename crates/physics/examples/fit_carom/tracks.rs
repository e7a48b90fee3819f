//! The tracked match, read as the scoring script reads it.

use std::collections::BTreeMap;
use std::path::Path;

use ferrule_physics::{Ball, Layout, Spot, Table};
use serde::Deserialize;

/// Between the samples that are compared, s.
const SAMPLE: f64 = 0.1;
/// A ball whose rows span less than this (m) was never hit.
const MOVED: f64 = 0.01;
/// s. Any less would not settle the stroke.
const SHORTEST_OPENING: f64 = 1.1;

/// A real shot: where the balls lay, and where those that moved were seen.
pub struct Tracked {
    pub layout: Layout,
    /// Of the cue ball as it set off.
    pub speed: f64,
    pub heading: f64,
    /// In order of time from the stroke.
    pub seen: Vec<(f64, Ball, Spot)>,
}

#[derive(Deserialize)]
struct ShotRow {
    shot: u32,
    cue_ball: u8,
    flags: String,
}

#[derive(Deserialize)]
struct TrackRow {
    shot: u32,
    ball: u8,
    t_s: f64,
    x_m: f64,
    y_m: f64,
}

type Track = Vec<(f64, Spot)>;

/// The shots with no flag, in order.
pub fn read(folder: &Path, table: &Table) -> csv::Result<Vec<Tracked>> {
    let mut shots = BTreeMap::new();
    for row in csv::Reader::from_path(folder.join("three_cushion_shots.csv"))?.deserialize() {
        let row: ShotRow = row?;
        if row.flags.is_empty() {
            shots.insert(row.shot, (row.cue_ball, BTreeMap::<Ball, Track>::new()));
        }
    }
    for row in csv::Reader::from_path(folder.join("three_cushion_tracks.csv"))?.deserialize() {
        let row: TrackRow = row?;
        let Some((cue, tracks)) = shots.get_mut(&row.shot) else { continue };
        let ball = match row.ball {
            ball if ball == *cue => Ball::CUE,
            3 => Ball::RED,
            _ => Ball::YELLOW,
        };
        let spot = Spot::new(row.x_m - table.length() / 2.0, row.y_m - table.width() / 2.0);
        tracks.entry(ball).or_default().push((row.t_s, spot));
    }
    Ok(shots.values().map(|(_, tracks)| tracked(tracks, table)).collect())
}

fn tracked(tracks: &BTreeMap<Ball, Track>, table: &Table) -> Tracked {
    // The first row is the ball at rest, and the stroke falls somewhere before the second.
    let cue = &tracks[&Ball::CUE];
    let speed = (cue[2].1 - cue[1].1).norm() / (cue[2].0 - cue[1].0);
    let struck = (cue[1].0 - (cue[1].1 - cue[0].1).norm() / speed).clamp(-0.05, cue[1].0);
    let mut seen = Vec::new();
    for (&ball, track) in tracks.iter().filter(|(_, track)| track.iter().any(|row| (row.1 - track[0].1).amax() > MOVED))
    {
        let times =
            (1..).map(|sample| f64::from(sample) * SAMPLE).take_while(|time| struck + time <= track[track.len() - 1].0);
        seen.extend(times.map(|time| (time, ball, between_rows(track, struck + time))));
    }
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    let travel = cue[2].1 - cue[0].1;
    Tracked { layout: resting(tracks, table), speed, heading: travel.y.atan2(travel.x), seen }
}

fn between_rows(track: &Track, time: f64) -> Spot {
    match track.partition_point(|row| row.0 < time) {
        0 | 1 => track[0].1,
        next => {
            let (before, after) = (track[next - 1], track[next]);
            before.1.lerp(&after.1, (time - before.0) / (after.0 - before.0))
        }
    }
}

/// The first rows, eased out of the cushions and one another by no more than the tracking's error.
fn resting(tracks: &BTreeMap<Ball, Track>, table: &Table) -> Layout {
    let mut layout: Layout = tracks.iter().map(|(&ball, track)| (ball, track[0].1)).collect();
    let (reach, apart) = (table.reach().add_scalar(-1e-5), 2.0 * table.ball_radius() + 1e-4);
    for _ in 0..20 {
        for (ball, mut spot) in layout.clone().iter() {
            for (_, other) in layout.iter().filter(|&(other, _)| other != ball) {
                spot += (spot - other).normalize() * (apart - (spot - other).norm()).max(0.0) / 2.0;
            }
            layout.set(ball, spot.sup(&-reach).inf(&reach));
        }
    }
    layout
}

impl Tracked {
    /// The shot until its third ball moves. What follows turns on the last millimetre, and says little about the table.
    pub fn opening(&self) -> Self {
        let moves = |ball| {
            let rest = self.layout.get(ball)?;
            self.seen.iter().find(|seen| seen.1 == ball && (seen.2 - rest).norm() > MOVED).map(|seen| seen.0)
        };
        let [red, yellow] = [Ball::RED, Ball::YELLOW].map(|ball| moves(ball).unwrap_or(f64::INFINITY));
        let seen = self.seen.iter().filter(|seen| seen.0 < red.max(yellow).max(SHORTEST_OPENING) - SAMPLE);
        Self { seen: seen.copied().collect(), ..*self }
    }
}
