//! Decodes WAV, Ogg Vorbis and MP3 files.

use super::clip::{Clip, StereoSample};
use super::error::SoundError;
use super::streamed_wav::with_true_sizes;
use crate::panic_guard::{DecoderPanicked, catch_decoder_panic};
use std::io::Cursor;
use std::ops::RangeInclusive;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use wickmoor_quest::tables::{Asset, MAX_TUNE_SECONDS};

const SUPPORTED_SAMPLE_RATES: RangeInclusive<u32> = 1000..=96_000;

/// Decodes a whole file, unless it lasts longer than `max_seconds`.
pub(crate) fn decode_file(file: &Asset, max_seconds: f32) -> Result<Clip, SoundError> {
    if file.bytes.is_empty() {
        return Err(SoundError::NoBytes);
    }
    catch_decoder_panic(|| read_packets(file, max_seconds)).map_err(|DecoderPanicked| SoundError::Damaged)?
}

/// Decodes one packet at a time, so that a small file which unpacks to hours is stopped early.
fn read_packets(file: &Asset, max_seconds: f32) -> Result<Clip, SoundError> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(with_true_sizes(&file.bytes))), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
    let track = reader.default_track(TrackType::Audio).ok_or(SoundError::Empty)?;
    let track_id = track.id;
    let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
        return Err(SoundError::Empty);
    };
    let sample_rate = match parameters.sample_rate {
        Some(rate) if SUPPORTED_SAMPLE_RATES.contains(&rate) => rate,
        _ => return Err(SoundError::UnsupportedRate),
    };
    let mut decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;

    let mut samples = Vec::new();
    let mut interleaved_levels = Vec::<f32>::new();
    while let Some(packet) = reader.next_packet()? {
        if packet.track_id != track_id {
            continue;
        }
        let buffer = decoder.decode(&packet)?;
        buffer.copy_to_vec_interleaved(&mut interleaved_levels);
        let channel_count = buffer.num_planes().max(1);
        samples.extend(interleaved_levels.chunks(channel_count).map(to_stereo));
        if samples.len() as f32 > max_seconds * sample_rate as f32 {
            let could_be_music = max_seconds < MAX_TUNE_SECONDS;
            return Err(if could_be_music { SoundError::SoundTooLong } else { SoundError::MusicTooLong });
        }
    }
    if samples.is_empty() {
        return Err(SoundError::Empty);
    }
    Ok(Clip { sample_rate, samples })
}

/// The first two channels of one instant. A lone channel is heard on both sides.
fn to_stereo(channels: &[f32]) -> StereoSample {
    let left = channels[0];
    let right = channels.get(1).copied().unwrap_or(left);
    StereoSample { left: safe_level(left), right: safe_level(right) }
}

/// A file of floats can hold any number, and a loudspeaker must not be given it.
fn safe_level(level: f32) -> f32 {
    if level.is_finite() { level.clamp(-1.0, 1.0) } else { 0.0 }
}
