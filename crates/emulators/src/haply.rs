//! Haply's Inverse service, on free loopback ports. Its x is right, y away from the player and z up.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use nalgebra::{UnitQuaternion, Vector3};
use serde_json::{Value, json};
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::Trouble;
use crate::bench::Bench;

const ID: &str = "049D";

/// From the base, which is the service's origin, to the middle of the workspace, m.
const MIDDLE: Vector3<f64> = Vector3::new(0.03, -0.15, 0.18);

const IDLE: Duration = Duration::from_millis(2);

/// Starts a service that runs until `is_over`, and gives its WebSocket and HTTP addresses. From version 3.5 they
/// are the same.
pub(crate) fn start(bench: Bench, is_older: bool, is_over: &Arc<AtomicBool>) -> (SocketAddr, SocketAddr) {
    let bench = Arc::new(Mutex::new(bench));
    let listen = |tells_version: bool| {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let address = listener.local_addr().expect("a bound socket");
        listener.set_nonblocking(true).expect("a new socket");
        let (bench, is_over) = (Arc::clone(&bench), Arc::clone(is_over));
        thread::spawn(move || {
            while !is_over.load(Ordering::Relaxed) {
                if let Ok((stream, _)) = listener.accept() {
                    let session = Session { bench: Arc::clone(&bench), is_older };
                    thread::spawn(move || session.answer(stream, tells_version));
                }
                thread::sleep(IDLE);
            }
        });
        address
    };
    let http = listen(true);
    (if is_older { listen(false) } else { http }, http)
}

struct Session {
    bench: Arc<Mutex<Bench>>,
    is_older: bool,
}

impl Session {
    fn bench(&self) -> std::sync::MutexGuard<'_, Bench> {
        let mut bench = self.bench.lock().expect("no session panics");
        bench.catch_up();
        bench
    }

    fn answer(&self, mut stream: TcpStream, tells_version: bool) -> std::io::Result<()> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        let mut request = [0; 1024];
        let length = stream.peek(&mut request)?;
        if !request[..length].starts_with(b"GET /version ") {
            self.converse(stream);
            return Ok(());
        }
        stream.read_exact(&mut request[..length])?;
        let body = json!({"project_version": if self.is_older { "3.4.2.0" } else { "3.5.0" }}).to_string();
        let status = if tells_version { "200 OK" } else { "426 Upgrade Required" };
        write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    }

    fn converse(&self, stream: TcpStream) {
        let Ok(mut socket) = tungstenite::accept(stream) else { return };
        let is_found = self.bench().admits();
        if is_found {
            self.bench().opened();
        }
        let mut replies = vec![if is_found { self.state(true) } else { json!({"session_id": 7}) }];
        socket.get_ref().set_read_timeout(Some(IDLE)).expect("a time above zero");
        loop {
            if self.bench().has(&Trouble::Failing("service".into())) {
                self.bench().go_limp();
                break;
            }
            if self.bench().has(&Trouble::Failing("encoding".into())) && !replies.is_empty() {
                replies.clear();
                socket.send(Message::Frame(Frame::message(vec![0xff], OpCode::Data(Data::Text), true))).ok();
            }
            // A stalled service still takes commands, and answers them all when it wakes.
            if !self.bench().has(&Trouble::Stale) {
                replies.drain(..).for_each(|reply| drop(socket.send(Message::text(reply.to_string()))));
            }
            match socket.read() {
                Ok(Message::Text(text)) => replies.push(self.obey(&text, replies.len())),
                Err(tungstenite::Error::Io(io)) if matches!(io.kind(), WouldBlock | TimedOut | Interrupted) => {}
                Ok(Message::Close(_)) => {}
                Ok(other) => self.bench().misuse(format!("a message that is not text: {other:?}")),
                Err(_) => break,
            }
        }
        if is_found {
            self.bench().closed();
        }
    }

    fn obey(&self, text: &str, unanswered: usize) -> Value {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        if message == json!({"session": {"force_render_full_state": {}}}) {
            return self.state(true);
        }
        let key = if self.is_older { "values" } else { "vector" };
        let given = &message["inverse3"][0]["commands"]["set_cursor_force"][key];
        let [x, y, z] = ["x", "y", "z"].map(|axis| given[axis].as_f64().unwrap_or(f64::NAN));
        let commands = json!({"set_cursor_force": {key: {"x": x, "y": y, "z": z}}});
        let force = Vector3::new(x, z, -y);
        let mut bench = self.bench();
        if message != json!({"inverse3": [{"device_id": ID, "commands": commands}]}) {
            bench.misuse(format!("the message {text}"));
        } else if unanswered > 0 && force != Vector3::zeros() {
            bench.misuse("a force sent before the last was answered");
        } else {
            let is_powered = !bench.has(&Trouble::Unplugged) && !bench.has(&Trouble::NoPower);
            bench.exchange(force, is_powered);
        }
        drop(bench);
        self.state(false)
    }

    fn state(&self, is_snapshot: bool) -> Value {
        let bench = self.bench();
        if bench.has(&Trouble::Unplugged) {
            return json!({"session_id": 7, "inverse3": []});
        }
        let to_vendor = |desk: Vector3<f64>| Vector3::new(desk.x, -desk.z, desk.y);
        let at = to_vendor(bench.position()) + MIDDLE;
        let x = if bench.has(&Trouble::Garbled) { f64::NAN } else { at.x };
        let mut arm = json!({
            "device_id": ID,
            "state": {"cursor_position": {"x": x, "y": at.y, "z": at.z}, "mode": "force"},
            "status": {
                "calibrated": !bench.has(&Trouble::Uncalibrated), "power_supply": !bench.has(&Trouble::NoPower),
                "in_use": false, "ready": true, "started": true,
            },
        });
        if is_snapshot {
            arm["config"] = json!({"type": "inverse3", "handedness": "right"});
        }
        let turn = UnitQuaternion::new(to_vendor(bench.turn.scaled_axis()));
        let grip = json!({
            "device_id": "1",
            "state": {
                "buttons": {"a": bench.buttons & 1 != 0, "b": bench.buttons & 2 != 0, "c": false},
                "orientation": {"w": turn.w, "x": turn.i, "y": turn.j, "z": turn.k},
            },
            "status": {"connected": true, "awake": true, "ready": true},
        });
        json!({"session_id": 7, "inverse3": [arm], "wireless_verse_grip": [grip]})
    }
}
