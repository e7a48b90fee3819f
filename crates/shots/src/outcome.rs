//! A shot's result as one line of JSON.
//!
//! It is written by hand because it costs as much as the physics does, and its only free text, the `id`, is JSON already.

use ferrule_physics::{Ball, Event, EventKind, Simulation, State, Vector};

use crate::{Shot, ShotError};

/// Points in one shot's trace, over all its balls: about 100 MB of text.
const MOST_POINTS: f64 = 2e6;

struct Line<'a> {
    output: &'a mut Vec<u8>,
    /// The balls' radius, which is nearly every position's z, and its text.
    radius: (f64, &'a str),
}

impl Line<'_> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.output.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn number(&mut self, number: f64) -> &mut Self {
        if number == 0.0 { self.text("0") } else { self.text(zmij::Buffer::new().format_finite(number)) }
    }

    fn vector(&mut self, vector: Vector) -> &mut Self {
        self.text("[").number(vector.x).text(",").number(vector.y).text(",");
        let (radius, text) = self.radius;
        if vector.z == radius { self.text(text) } else { self.number(vector.z) }.text("]")
    }

    /// Ends a list or an object whose every item was followed by a comma.
    fn close(&mut self, bracket: &str) -> &mut Self {
        self.output.pop_if(|last| *last == b',');
        self.text(bracket)
    }

    #[inline(always)]
    fn begin(&mut self, event: &Event, kind: &str, ball: Ball) -> &mut Self {
        self.text(r#"{"time":"#).number(event.time).text(r#","kind":""#).text(kind);
        self.text(r#"","balls":[""#).text(ball.name())
    }

    fn event(&mut self, event: &Event) {
        match event.kind {
            EventKind::Strike { .. } | EventKind::Bounce { .. } | EventKind::PinTouch { .. } => {}
            EventKind::Ball { ball, other } => {
                self.begin(event, "ball", ball).text(r#"",""#).text(other.name()).text(r#""]},"#);
            }
            EventKind::Cushion { ball, cushion, jaw } => {
                self.begin(event, "cushion", ball).text(r#""],"cushion":""#).text(cushion.name());
                if jaw {
                    self.text(r#"","jaw":true},"#)
                } else {
                    self.text(r#""},"#)
                };
            }
            EventKind::Pocket { ball, pocket } => {
                self.begin(event, "pocket", ball).text(r#""],"pocket":""#).text(pocket.name()).text(r#""},"#);
            }
            EventKind::Pin { pin, ball, via } => {
                self.begin(event, "pin", ball).text(r#""],"pin":""#).text(pin.name());
                via.map(|via| self.text(r#"","via":""#).text(via.name()));
                self.text(r#""},"#);
            }
            EventKind::Miscue { ball } => {
                self.begin(event, "miscue", ball).text(r#""]},"#);
            }
            EventKind::OffTable { ball } => {
                self.begin(event, "off-table", ball).text(r#""]},"#);
            }
        }
    }

    fn ball(&mut self, ball: Ball, simulation: &Simulation) {
        let (Some(state), Some(at)) = (simulation.state(ball), simulation.at(ball, simulation.time())) else { return };
        self.text("\"").text(ball.name());
        match state {
            State::Still => self.text(r#"":{"state":"still","position":"#),
            State::Moving => self.text(r#"":{"state":"moving","position":"#),
            State::Pocketed(pocket) => {
                self.text(r#"":{"state":"pocketed","pocket":""#).text(pocket.name()).text(r#"","position":"#)
            }
            State::OffTable => self.text(r#"":{"state":"off-table","position":"#),
        };
        self.vector(at.position);
        if state == State::Moving {
            self.text(r#","velocity":"#).vector(at.velocity).text(r#","spin":"#).vector(at.spin).text("},");
        } else {
            self.text(r#","velocity":[0,0,0],"spin":[0,0,0]},"#);
        }
    }
}

/// The number of the first sample at or past `duration`.
fn last_sample(duration: f64, interval: f64) -> f64 {
    let last = (duration / interval).ceil();
    // The division may round either way.
    [last - 1.0, last].into_iter().find(|&sample| sample >= 0.0 && sample * interval >= duration).unwrap_or(last + 1.0)
}

impl Shot {
    /// Plays the shot and adds its result to `output`, line break included; with `trace`, positions are sampled at that
    /// interval. On an error nothing is added.
    pub fn simulate(
        &self,
        simulation: &mut Simulation,
        trace: Option<f64>,
        output: &mut Vec<u8>,
    ) -> Result<(), ShotError> {
        let balls = self.layout.balls();
        if self.is_only_layout() && self.until.is_none() {
            return Err(self.error("missing key `stroke` or `launch`: nothing sets a ball moving"));
        }
        self.play(simulation)?;
        let duration = simulation.duration();
        let trace = trace.map(|interval| (interval, last_sample(duration, interval)));
        if let Some((interval, last)) = trace.filter(|(_, last)| last * balls.len() as f64 > MOST_POINTS) {
            return Err(self.error(format!(
                "a trace every {interval} s for {duration:.3} s has {last:.0} samples of each ball, and a shot may have \
                 {MOST_POINTS} in all; give a longer interval or an earlier `until`"
            )));
        }

        let start = output.len();
        let (radius, mut digits) = (self.table.ball_radius(), zmij::Buffer::new());
        let mut line = Line { output, radius: (radius, digits.format_finite(radius)) };
        line.text("{");
        self.id.as_ref().map(|id| line.text(r#""id":"#).text(&id.0).text(","));
        line.text(r#""duration":"#).number(duration).text(r#","events":["#);
        if self.table.pins().is_some() {
            // A pin's fall is known only some time after its knock.
            let mut events = simulation.events().to_vec();
            events.sort_by(|a, b| a.time.total_cmp(&b.time));
            events.iter().for_each(|event| line.event(event));
            line.close("]").text(r#","pins_down":["#);
            simulation.pins_down().for_each(|pin| _ = line.text("\"").text(pin.name()).text("\","));
        } else {
            simulation.events().iter().for_each(|event| line.event(event));
        }
        line.close("]").text(r#","balls":{"#);
        balls.iter().for_each(|ball| line.ball(ball, simulation));
        line.close("}");

        if let Some((interval, last)) = trace {
            // The last sample may lie past `until`, and is then where the balls would have been by that time.
            simulation.advance_to(last * interval);
            if simulation.gave_up() {
                line.output.truncate(start);
                return Err(self.error(format!(
                    "the trace's last sample, at {} s, lies too many events past `until`; give a shorter interval",
                    last * interval
                )));
            }
            line.text(r#","trace":{"#);
            for ball in balls.iter() {
                line.text("\"").text(ball.name()).text("\":[");
                let samples = (0..=last as u32).filter_map(|sample| simulation.at(ball, f64::from(sample) * interval));
                samples.for_each(|at| _ = line.vector(at.position).text(","));
                line.close("],");
            }
            line.close("}");
        }
        line.text("}\n");
        Ok(())
    }
}
