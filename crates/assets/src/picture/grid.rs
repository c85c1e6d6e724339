//! Where a sheet's frames are in its picture.

use super::error::PictureError;
use glam::{UVec2, Vec2Swizzles, uvec2};
use image::RgbaImage;
use image::imageops::crop_imm;
use wickmoor_quest::tables::{Lanes, SpriteSheet};

/// A frame whose size is guessed is at most this many times as long one way as the other.
const MAX_ASPECT: u32 = 2;
/// A cut goes between figures, which may touch a little, if it crosses less than this share of an average line's pixels.
const MAX_SHARE_CUT: f32 = 0.85;

/// Equal frames in rows and columns. Lengths are pixels.
pub(super) struct Grid {
    corner: UVec2,
    frame_size: UVec2,
    /// From one frame's corner to the next's.
    step: UVec2,
    /// The number of columns and of rows, which is at least 1.
    pub count: UVec2,
}

impl Grid {
    /// The grid that a sheet describes.
    pub(super) fn new(picture: &RgbaImage, sheet: &SpriteSheet) -> Result<Grid, PictureError> {
        let picture_size = UVec2::from(picture.dimensions());
        let gap = UVec2::splat(sheet.gap);
        let mut frame_size = frame_size(picture, sheet);
        let mut corner = sheet.corner.unwrap_or(UVec2::splat(sheet.margin));
        let mut step = frame_size.saturating_add(gap);
        if let Some(cell) = sheet.cell {
            let cell_count = picture_size.saturating_sub(corner).saturating_add(gap) / step.max(UVec2::ONE);
            let last_cell = cell.position.saturating_add(cell.span);
            if last_cell.cmpgt(cell_count).any() {
                return Err(PictureError::MissingCell { last_cell, cell_count, cell_size: frame_size });
            }
            corner = corner.saturating_add(cell.position.saturating_mul(step));
            step = step.saturating_mul(cell.span);
            frame_size = step - gap;
        }
        let uneven = PictureError::UnevenFrames { picture_size, frame_size };
        let is_whole_picture = !sheet.is_excerpt();
        let Some(room) = picture_size.checked_sub(corner.saturating_add(frame_size)) else {
            return Err(if is_whole_picture {
                uneven
            } else {
                PictureError::OutsidePicture { picture_size, frame_size, corner }
            });
        };
        // A sheet may or may not end in a gap, and in a margin.
        if frame_size.min_element() == 0 || (is_whole_picture && (room % step).max_element() > sheet.margin + sheet.gap)
        {
            return Err(uneven);
        }
        Ok(Grid { corner, frame_size, step, count: room / step + 1 })
    }

    /// The number of rows or of columns, and the number of frames in each.
    pub(super) fn lanes(&self, lanes: Lanes) -> (usize, usize) {
        let count = along(lanes, self.count);
        (count.y as usize, count.x as usize)
    }

    /// The number of the frame at a place in a row or a column. Frames are numbered along the rows, from 0.
    pub(super) fn frame_in_lane(&self, lanes: Lanes, lane: usize, place: usize) -> usize {
        let position = along(lanes, uvec2(place as u32, lane as u32));
        (position.y * self.count.x + position.x) as usize
    }

    /// Copies out one frame.
    pub(super) fn cut(&self, picture: &RgbaImage, frame: usize) -> RgbaImage {
        let corner = self.corner + uvec2(frame as u32 % self.count.x, frame as u32 / self.count.x) * self.step;
        crop_imm(picture, corner.x, corner.y, self.frame_size.x, self.frame_size.y).to_image()
    }
}

/// Turns x and y into along and across some lanes, or back.
fn along(lanes: Lanes, vector: UVec2) -> UVec2 {
    match lanes {
        Lanes::Rows => vector,
        Lanes::Columns => vector.yx(),
    }
}

/// The size of a frame. What the sheet leaves unsaid is the whole picture's, or follows from its directions.
fn frame_size(picture: &RgbaImage, sheet: &SpriteSheet) -> UVec2 {
    let corner = sheet.corner.unwrap_or(UVec2::splat(sheet.margin));
    let inner_size = UVec2::from(picture.dimensions()).saturating_sub(corner + sheet.margin);
    if sheet.directions.is_empty() {
        return uvec2(sheet.frame_width.unwrap_or(inner_size.x), sheet.frame_height.unwrap_or(inner_size.y));
    }
    let (stated_length, stated_breadth) = match sheet.order {
        Lanes::Rows => (sheet.frame_width, sheet.frame_height),
        Lanes::Columns => (sheet.frame_height, sheet.frame_width),
    };
    let even_breadth = share(along(sheet.order, inner_size).y, sheet.directions.len() as u32, sheet.gap);
    let breadth = match (stated_breadth, stated_length) {
        (Some(breadth), _) => breadth,
        // The picture has more lanes than one for each direction.
        (None, Some(length))
            if even_breadth / MAX_ASPECT > length || sheet.runs.iter().any(|run| run.lane.is_some()) =>
        {
            length
        }
        (None, _) => even_breadth,
    };
    let length = stated_length.unwrap_or_else(|| guess_length(picture, sheet, breadth));
    along(sheet.order, uvec2(length, breadth))
}

/// The length of each of `count` frames that fill `total`, with gaps between them.
fn share(total: u32, count: u32, gap: u32) -> u32 {
    ((total + gap) / count).saturating_sub(gap)
}

/// How long the frames are along their lanes: the least length that divides the picture without cutting its figures.
fn guess_length(picture: &RgbaImage, sheet: &SpriteSheet, breadth: u32) -> u32 {
    let profile = Profile::of(picture, sheet.order);
    let total = along(sheet.order, picture.dimensions().into()).x.saturating_sub(2 * sheet.margin);
    let lengths = breadth.div_ceil(MAX_ASPECT).max(1)..=breadth.saturating_mul(MAX_ASPECT).min(total);
    let mut even_lengths = lengths.filter(|length| (total + sheet.gap).is_multiple_of(length + sheet.gap));
    let is_clean = |length: &u32| profile.cuts_cleanly(sheet.margin as usize, (length + sheet.gap) as usize);
    // A picture with no clear space has nothing to go by, and frames are most often square.
    let squarest = even_lengths.clone().min_by_key(|length| length.abs_diff(breadth));
    even_lengths.find(is_clean).or(squarest).unwrap_or(breadth)
}

/// How much is drawn on each line of pixels across the lanes.
pub(super) struct Profile {
    drawn: Vec<u32>,
    /// How many of a line's pixels are drawn both on it and on the line before.
    joined: Vec<u32>,
}

impl Profile {
    pub(super) fn of(picture: &RgbaImage, lanes: Lanes) -> Profile {
        let line_count = along(lanes, picture.dimensions().into()).x as usize;
        let mut profile = Profile { drawn: vec![0; line_count], joined: vec![0; line_count] };
        for (x, y, pixel) in picture.enumerate_pixels() {
            if pixel[3] == 0 {
                continue;
            }
            let line = along(lanes, uvec2(x, y)).x as usize;
            profile.drawn[line] += 1;
            if let Some(before) = uvec2(x, y).checked_sub(along(lanes, UVec2::X)) {
                profile.joined[line] += u32::from(picture.get_pixel(before.x, before.y)[3] > 0);
            }
        }
        profile
    }

    /// Whether cuts this far apart each go through much less than the middles of the frames on both sides do.
    pub(super) fn parts_figures(&self, step: usize) -> bool {
        const MAX_SHARE_OF_MIDDLE: f32 = 0.55;
        let fullest: Vec<u32> =
            self.joined.chunks(step).map(|lines| lines[1..].iter().copied().max().unwrap_or(0)).collect();
        (1..fullest.len()).all(|frame| {
            let through_figures = fullest[frame - 1].min(fullest[frame]);
            (self.joined[frame * step] as f32) < through_figures as f32 * MAX_SHARE_OF_MIDDLE
        })
    }

    /// Whether evenly spaced cuts all go between figures, and leave no frame empty.
    fn cuts_cleanly(&self, start: usize, step: usize) -> bool {
        let drawn_per_line = self.drawn.iter().sum::<u32>() as f32 / self.drawn.len() as f32;
        // What is left at the end is the margin.
        let frames = self.drawn[start..].chunks(step).filter(|lines| lines.len() > step / 2);
        for (frame, lines) in frames.enumerate() {
            let is_empty = lines.iter().all(|&drawn| drawn == 0);
            if is_empty || self.joined[start + frame * step] as f32 >= drawn_per_line * MAX_SHARE_CUT {
                return false;
            }
        }
        true
    }
}
