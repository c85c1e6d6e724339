//! WAV and Ogg Vorbis files.

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use std::error::Error;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use wickmoor_quest::tables::Asset;

const RATES: std::ops::RangeInclusive<u32> = 1000..=96_000;

/// Packet by packet, so that one which unpacks to hours is stopped.
pub(crate) fn decode(file: &Asset, most_seconds: f32) -> Result<StaticSoundData, String> {
    let read = || -> Result<StaticSoundData, Box<dyn Error>> {
        let stream = MediaSourceStream::new(Box::new(std::io::Cursor::new(file.bytes.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let mut packets = probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
        let track = packets.default_track(TrackType::Audio).ok_or("it holds no sound")?;
        let Some(CodecParameters::Audio(about)) = &track.codec_params else { return Err("it holds no sound".into()) };
        let sample_rate =
            about.sample_rate.filter(|rate| RATES.contains(rate)).ok_or("its rate is not from 1 to 96 kHz")?;
        let mut decoder = symphonia::default::get_codecs().make_audio_decoder(about, &Default::default())?;
        let (id, mut frames, mut samples) = (track.id, Vec::new(), Vec::<f32>::new());
        while let Some(packet) = packets.next_packet()? {
            if packet.track_id == id {
                let buffer = decoder.decode(&packet)?;
                buffer.copy_to_vec_interleaved(&mut samples);
                let level = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
                let frame = |it: &[f32]| Frame::new(level(it[0]), level(it[it.len().min(2) - 1]));
                frames.extend(samples.chunks(buffer.num_planes().max(1)).map(frame));
            }
            if frames.len() as f32 > most_seconds * sample_rate as f32 {
                return Err(format!("it lasts more than {most_seconds} seconds").into());
            }
        }
        if frames.is_empty() {
            return Err("it holds no sound".into());
        }
        Ok(StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None })
    };
    let read = crate::assets::decoding(read).unwrap_or_else(|| Err("it is damaged".into()));
    read.map_err(|why| format!("this cannot be played as WAV or Ogg Vorbis: {why}"))
}
