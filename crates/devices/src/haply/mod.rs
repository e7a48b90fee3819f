//! The Haply Inverse3, through its maker's local service, which answers each message with one state.

mod connect;
mod messages;

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Duration;

use ferrule_haptics::{Profile, STALE_AFTER, Sample};
use nalgebra::{Matrix3, Vector3};
use tungstenite::{Error, Message, WebSocket};

use self::connect::Service;
use self::messages::{ASK_FOR_SNAPSHOT, Dialect, State};
use crate::model::Axes;
use crate::{DeviceError, DeviceSettings, Fault, Model, Polled, clock};

/// The service's x is right, y away from the player and z up.
const AXES: Axes = Axes(Matrix3::new(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -1.0, 0.0));

/// Messages read in one tick: a service that never stops talking must not hold it up.
const MOST_MESSAGES: usize = 8;

/// How long the service is given to answer the last force, so that closing the socket does not discard it.
const FAREWELL: Duration = Duration::from_millis(100);

pub(crate) struct Haply {
    socket: WebSocket<TcpStream>,
    dialect: Dialect,
    id: String,
    quoted_id: String,
    profile: Profile,
    newest: Result<Sample, Fault>,
    /// Messages that the service has yet to answer.
    unanswered: u32,
    /// When the socket was last read. What comes next was measured just after that.
    polled: Duration,
    is_pushing: bool,
    is_closed: bool,
}

impl Haply {
    pub fn open(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        let service = Service::find(settings)?;
        let (socket, snapshot) = service.connect()?;
        let arm = snapshot.inverse3.first().ok_or_else(|| DeviceError::NotFound {
            cause: format!("the Haply service at {} lists no Inverse3", service.address),
            remedy: "check its USB cable and its power, and that Haply Hub shows it".into(),
        })?;
        let mut device = Self {
            socket,
            dialect: service.dialect(),
            id: arm.device_id.clone(),
            quoted_id: serde_json::Value::from(arm.device_id.as_str()).to_string(),
            profile: Model::Inverse3.profile(),
            newest: Err(Fault::Silent),
            unanswered: 0,
            polled: clock::now(),
            is_pushing: false,
            is_closed: false,
        };
        device.newest = device.sample(&snapshot);
        Ok(device)
    }

    fn sample(&self, state: &State) -> Result<Sample, Fault> {
        let arm = state.inverse3.iter().find(|arm| arm.device_id == self.id).ok_or(Fault::Unplugged)?;
        if !arm.status.power_supply {
            return Err(Fault::NoPower);
        }
        if !(arm.status.calibrated && arm.status.ready) {
            return Err(Fault::Uncalibrated("rest its grip in the inkwell until the light is steady"));
        }
        let position = AXES.to_desk(arm.state.position().ok_or(Fault::Garbled)?);
        let grip = state.grip();
        let turn = grip.and_then(|grip| grip.orientation()).map(|turn| AXES.turn_to_desk(turn));
        Ok(Sample {
            // A grip that falls asleep stays as it was.
            orientation: turn.or(self.newest.ok().map(|last| last.orientation)).unwrap_or_default(),
            buttons: grip.map(|grip| grip.buttons()).unwrap_or_default(),
            ..Sample::at(self.polled, position)
        })
    }

    /// What a socket that does not block has to say, if anything.
    fn unless_waiting<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        let is_waiting = matches!(&result, Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock);
        self.is_closed |= result.is_err() && !is_waiting;
        result.ok()
    }
}

impl Polled for Haply {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn read(&mut self, now: Duration) -> Result<Sample, Fault> {
        for _ in 0..MOST_MESSAGES {
            let message = self.socket.read();
            let Some(message) = self.unless_waiting(message) else { break };
            if let Message::Text(text) = message {
                self.unanswered = self.unanswered.saturating_sub(1);
                // After a stall nobody knows when this was measured, and a wrong time would bend a stroke's speed.
                if now.saturating_sub(self.polled) < STALE_AFTER {
                    self.newest = serde_json::from_str(&text).map_or(Err(Fault::Garbled), |state| self.sample(&state));
                }
            }
        }
        self.polled = now;
        if self.is_closed { Err(Fault::Unplugged) } else { self.newest }
    }

    /// One message is in flight at a time, or forces would queue. Only the end of a force does not wait its turn.
    fn write(&mut self, force: Vector3<f64>) {
        let is_pushing = force != Vector3::zeros();
        let is_letting_go = self.is_pushing && !is_pushing;
        // A socket that can no longer be read may still take the zero.
        if !is_letting_go && (self.is_closed || self.unanswered > 0) {
            return;
        }
        let message = match self.newest {
            Err(Fault::Unplugged) if !is_letting_go => Message::text(ASK_FOR_SNAPSHOT),
            _ => Message::text(self.dialect.set_force(&self.quoted_id, AXES.to_vendor(force))),
        };
        self.is_pushing = is_pushing;
        self.unanswered += 1;
        let sent = self.socket.send(message);
        self.unless_waiting(sent);
    }
}

impl Drop for Haply {
    fn drop(&mut self) {
        // Only a panic gets here with a force on.
        if self.is_pushing {
            self.write(Vector3::zeros());
        }
        let stream = self.socket.get_ref();
        let waits = stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(FAREWELL)));
        if waits.is_ok() && self.socket.close(None).is_ok() {
            (0..MOST_MESSAGES).map_while(|_| self.socket.read().ok()).for_each(drop);
        }
    }
}
