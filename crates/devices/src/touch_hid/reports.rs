//! The two reports that are understood. Everything is little-endian.

const COMMAND_ID: u8 = 0x0A;
const STATE_ID: u8 = 0x0B;
const STATE_LENGTH: usize = 35;
const NO_CURRENT: u16 = 2048;

/// Ends every command that the maker's library was seen to send. Its meaning is not known.
const COMMAND_END: u8 = 0x03;

/// `motors` are offsets from no current.
pub(super) fn command(counter: u32, motors: [i16; 3]) -> [u8; 12] {
    let [a, b, c, d] = counter.to_le_bytes();
    let [[e, f], [g, h], [i, j]] = motors.map(|offset| NO_CURRENT.wrapping_add_signed(offset).to_le_bytes());
    [COMMAND_ID, a, b, c, d, e, f, g, h, i, j, COMMAND_END]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    /// The counter of a recent command.
    pub echo: u32,
    pub encoders: [i16; 3],
}

impl State {
    /// Windows may pad a report, so a longer one is read too.
    pub fn parse(report: &[u8]) -> Option<Self> {
        let report: &[u8; STATE_LENGTH] = report.first_chunk()?;
        (report[0] == STATE_ID).then(|| Self {
            echo: u32::from_le_bytes([report[5], report[6], report[7], report[8]]),
            encoders: [9, 11, 13].map(|at| i16::from_le_bytes([report[at], report[at + 1]])),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_captured_report_reads_and_a_short_or_foreign_one_does_not() {
        let mut report = [0; 35];
        report[..15].copy_from_slice(&[0x0b, 0x97, 0xd9, 1, 0, 0x14, 0x24, 0, 0, 0x58, 0, 0x7b, 3, 0x25, 0]);
        assert_eq!(State::parse(&report), Some(State { echo: 0x2414, encoders: [88, 891, 37] }));
        assert_eq!(State::parse(&report[..34]), None);
        report[0] = 0x09;
        assert_eq!(State::parse(&report), None);
    }

    #[test]
    fn a_command_is_twelve_bytes_about_2048() {
        assert_eq!(command(0x2414, [0, -1, 452]), [0x0a, 0x14, 0x24, 0, 0, 0x00, 0x08, 0xff, 0x07, 0xc4, 0x09, 0x03]);
    }

    #[test]
    fn no_report_leads_to_a_motor_command_past_the_limit() {
        use rand::{RngExt, SeedableRng};

        use crate::touch_hid::arm::{Motors, Pose};
        let (mut random, mut motors, mut read) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), Motors::default(), 0);
        for _ in 0..200_000 {
            let mut report: [u8; 64] = random.random();
            report[0] = random.random_range(STATE_ID - 1..=STATE_ID);
            let Some(state) = State::parse(&report[..random.random_range(0..=64)]) else { continue };
            let pose = Pose::new(state.encoders);
            let commands = motors.limit(pose.commands(nalgebra::Vector3::repeat(3.3)), 0.002);
            assert!(pose.position().norm() < 0.5 && commands.iter().all(|command| command.abs() <= 600), "{report:?}");
            read += 1;
        }
        assert!(read > 10_000);
    }
}
