//! Reading the arguments that have a form of their own.

use glam::{IVec2, ivec2};
use std::time::Duration;
use wickmoor_playtest::Skill;

/// The most that `--seconds` may be, which is a week.
const MAX_SECONDS: f64 = 604_800.0;

/// One of a quest's numbers, and the values to try for it.
#[derive(Clone)]
pub(crate) struct Setting {
    pub name: String,
    pub values: Vec<String>,
}

/// An argument that is not of its form. Each says how to write it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ValueError {
    #[error("write a column and a row, such as 3,12")]
    Cell,
    #[error("choose from idle, masher, novice and expert")]
    Skill,
    #[error("write a number's name and its values, such as difficulty=1,1.5,2")]
    Setting,
    #[error("write a number of seconds from 0 to {MAX_SECONDS}, such as 30")]
    Seconds,
}

pub(crate) fn parse_cell(text: &str) -> Result<IVec2, ValueError> {
    let (x, y) = text.split_once(',').ok_or(ValueError::Cell)?;
    match (x.trim().parse(), y.trim().parse()) {
        (Ok(x), Ok(y)) => Ok(ivec2(x, y)),
        _ => Err(ValueError::Cell),
    }
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, ValueError> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(ValueError::Seconds),
    }
}

pub(crate) fn parse_skill(text: &str) -> Result<Skill, ValueError> {
    Skill::ALL.into_iter().find(|skill| skill.name() == text).ok_or(ValueError::Skill)
}

pub(crate) fn parse_setting(text: &str) -> Result<Setting, ValueError> {
    let (name, values) = text.split_once('=').ok_or(ValueError::Setting)?;
    let values = values.split(',').map(|value| value.trim().to_owned()).collect();
    Ok(Setting { name: name.trim().to_owned(), values })
}
