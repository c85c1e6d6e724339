//! `sound`.

use super::files::write_result;
use crate::answer::Answer;
use crate::error::{CommandError, InFile, LookupError};
use crate::output::{self, OutputKind};
use crate::quests;
use std::path::Path;
use wickmoor_assets::{SAMPLE_RATE, render_music, render_sound};
use wickmoor_quest::vocabulary::NameKind;

const BYTES_PER_SAMPLE: u16 = 2;
/// The code for plain samples, and the length of the chunk that describes them.
const PCM: u16 = 1;
const FORMAT_CHUNK_BYTES: u32 = 16;

pub(super) fn sound(path: Option<&Path>, name: &str, wants_music: bool, output: &Path) -> Result<Answer, CommandError> {
    output::check(output, OutputKind::Sound, path)?;
    let quest = quests::load(path)?;
    let tables = quest.tables();
    let samples = if !wants_music && let Some(sound) = tables.sound_named(name) {
        render_sound(&tables[sound])
    } else if let Some(music) = tables.music.iter().find(|music| music.name == tables.full_name(NameKind::Music, name))
    {
        render_music(music)
    } else {
        return Err(LookupError::Sound(name.to_owned()).into());
    };
    write_result(output, &mono_wav(&samples.in_file(Path::new(name))?))
}

fn mono_wav(samples: &[f32]) -> Vec<u8> {
    let data_bytes = samples.len() as u32 * u32::from(BYTES_PER_SAMPLE);
    let channels: u16 = 1;
    let mut wave = b"WAVEfmt ".to_vec();
    wave.extend(FORMAT_CHUNK_BYTES.to_le_bytes());
    wave.extend(PCM.to_le_bytes());
    wave.extend(channels.to_le_bytes());
    wave.extend(SAMPLE_RATE.to_le_bytes());
    wave.extend((SAMPLE_RATE * u32::from(BYTES_PER_SAMPLE)).to_le_bytes());
    wave.extend(BYTES_PER_SAMPLE.to_le_bytes());
    wave.extend((BYTES_PER_SAMPLE * 8).to_le_bytes());
    wave.extend(b"data");
    wave.extend(data_bytes.to_le_bytes());
    for sample in samples {
        let level = (sample * f32::from(i16::MAX)) as i16;
        wave.extend(level.to_le_bytes());
    }
    let mut file = b"RIFF".to_vec();
    file.extend((wave.len() as u32).to_le_bytes());
    file.extend(wave);
    file
}
