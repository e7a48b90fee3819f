//! The sound device, kept by a thread of its own so that finding it never holds up the game.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use crate::{Mixer, Sounds};

/// How often to look again while there is no device.
const RETRY: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum AudioError {
    #[error("there is no sound output, so the game will be silent; connect one or choose one in the system's settings")]
    NoDevice,

    #[error("the sound output would not open ({0}), so the game will be silent; check the system's sound settings")]
    Unusable(cpal::Error),

    #[error("the sound output takes only {0} samples, so the game will be silent; choose another output")]
    Format(SampleFormat),
}

enum News {
    Lost,
    Closing,
}

/// Sound plays until this is dropped.
#[must_use = "dropping it stops the sound"]
pub struct Speakers(SyncSender<News>);

impl Drop for Speakers {
    fn drop(&mut self) {
        self.0.try_send(News::Closing).ok();
    }
}

/// Plays on the system's default output, and follows it if it is lost or comes later. With none, sounds go nowhere.
/// Events' times are those of `clock`.
pub fn open(clock: fn() -> Duration) -> (Speakers, Sounds) {
    let (mixer, sounds) = Mixer::new(cpal::SAMPLE_RATE_48K);
    // Room for a stream's one report of its loss, and for the closing.
    let (sender, news) = mpsc::sync_channel(2);
    let player = Player { mixer: Arc::new(Mutex::new(mixer)), clock, news: sender.clone() };
    std::thread::spawn(move || {
        loop {
            let stream = player.start();
            let wait = if stream.is_ok() { Duration::MAX } else { RETRY };
            if let Ok(News::Closing) | Err(RecvTimeoutError::Disconnected) = news.recv_timeout(wait) {
                return;
            }
            drop(stream);
            // A device that fails as soon as it opens must not be reopened in a tight loop.
            std::thread::sleep(RETRY / 10);
        }
    });
    (Speakers(sender), sounds)
}

/// Describes the output that [`open`] would use.
pub fn probe() -> Result<String, AudioError> {
    let (device, config) = default_output()?;
    let name = device.description().map_err(AudioError::Unusable)?;
    Ok(format!("{}, {} Hz", name.name(), config.sample_rate()))
}

fn default_output() -> Result<(cpal::Device, cpal::SupportedStreamConfig), AudioError> {
    // ALSA would print its own complaints about every card that it does not find.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
    let device = cpal::default_host().default_output_device().ok_or(AudioError::NoDevice)?;
    let config = device.default_output_config().map_err(|error| match error.kind() {
        ErrorKind::DeviceNotAvailable => AudioError::NoDevice,
        _ => AudioError::Unusable(error),
    })?;
    Ok((device, config))
}

struct Player {
    /// Only ever locked by one stream, or between streams.
    mixer: Arc<Mutex<Mixer>>,
    clock: fn() -> Duration,
    news: SyncSender<News>,
}

impl Player {
    fn start(&self) -> Result<cpal::Stream, AudioError> {
        let (device, config) = default_output()?;
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner).retune(config.sample_rate());
        let stream = match config.sample_format() {
            SampleFormat::F32 => self.stream::<f32>(&device, config.into()),
            SampleFormat::F64 => self.stream::<f64>(&device, config.into()),
            SampleFormat::I16 => self.stream::<i16>(&device, config.into()),
            SampleFormat::I24 => self.stream::<cpal::I24>(&device, config.into()),
            SampleFormat::I32 => self.stream::<i32>(&device, config.into()),
            other => return Err(AudioError::Format(other)),
        };
        stream.and_then(|stream| stream.play().map(|()| stream)).map_err(AudioError::Unusable)
    }

    fn stream<T: SizedSample + FromSample<f32>>(
        &self,
        device: &cpal::Device,
        config: cpal::StreamConfig,
    ) -> Result<cpal::Stream, cpal::Error> {
        let (mixer, clock, channels) = (Arc::clone(&self.mixer), self.clock, usize::from(config.channels));
        let fill = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| match mixer.try_lock() {
            Ok(mut mixer) => {
                mixer.synchronise(clock());
                interleave(&mut mixer, samples, channels);
            }
            Err(_) => samples.fill(T::EQUILIBRIUM),
        };
        let mut news = Some(self.news.clone());
        let fail = move |error: cpal::Error| {
            let goes_on =
                matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged);
            if let Some(news) = news.take_if(|_| !goes_on) {
                news.try_send(News::Lost).ok();
            }
        };
        device.build_output_stream(config, fill, fail, None)
    }
}

/// One channel gets both ears; of more, the first two are left and right and the rest are silent.
fn interleave<T: SizedSample + FromSample<f32>>(mixer: &mut Mixer, samples: &mut [T], channels: usize) {
    let mut block = [[0.0; 2]; 256];
    for samples in samples.chunks_mut(block.len() * channels) {
        let block = &mut block[..samples.len() / channels];
        mixer.fill(block);
        for (frame, &mut [left, right]) in samples.chunks_mut(channels).zip(block) {
            let ears = if channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = T::from_sample(ears.get(channel).copied().unwrap_or(0.0));
            }
        }
    }
}
