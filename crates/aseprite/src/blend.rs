//! Aseprite's blend modes. They are those of the W3C's compositing standard and three more, rounded as Aseprite rounds.

use glam::DVec3;

/// Red, green, blue and alpha, not premultiplied.
pub(crate) type Pixel = [u8; 4];

pub(crate) const CLEAR: Pixel = [0; 4];
pub(crate) const OPAQUE: u8 = 255;
const FULL: i32 = 255;
const ALPHA: usize = 3;
/// How much red, green and blue each add to a colour's luminosity.
const LUMINOSITY_WEIGHTS: DVec3 = DVec3::new(0.3, 0.59, 0.11);

/// The way that a layer's colours are mixed with those behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// The mode that a file means by a number. One that is unknown is taken as normal.
    pub(crate) fn from_code(code: u16) -> BlendMode {
        match code {
            1 => BlendMode::Multiply,
            2 => BlendMode::Screen,
            3 => BlendMode::Overlay,
            4 => BlendMode::Darken,
            5 => BlendMode::Lighten,
            6 => BlendMode::ColourDodge,
            7 => BlendMode::ColourBurn,
            8 => BlendMode::HardLight,
            9 => BlendMode::SoftLight,
            10 => BlendMode::Difference,
            11 => BlendMode::Exclusion,
            12 => BlendMode::Hue,
            13 => BlendMode::Saturation,
            14 => BlendMode::Colour,
            15 => BlendMode::Luminosity,
            16 => BlendMode::Addition,
            17 => BlendMode::Subtract,
            18 => BlendMode::Divide,
            _ => BlendMode::Normal,
        }
    }

    /// Whether it works on whole colours, and so does not apply to a grey picture.
    pub(crate) fn needs_colour(self) -> bool {
        matches!(self, BlendMode::Hue | BlendMode::Saturation | BlendMode::Colour | BlendMode::Luminosity)
    }
}

/// Lays one pixel over another.
pub(crate) fn blend(mode: BlendMode, backdrop: Pixel, source: Pixel, opacity: u8) -> Pixel {
    let source_alpha = multiply(source[ALPHA].into(), opacity.into());
    let plain = over(backdrop, source, source_alpha);
    let backdrop_alpha = i32::from(backdrop[ALPHA]);
    if mode == BlendMode::Normal || backdrop_alpha == 0 {
        return plain;
    }
    // The mode counts in full only where the backdrop is opaque.
    let mixed = over(backdrop, mix(mode, backdrop, source), source_alpha);
    let by_backdrop = interpolate(plain, mixed, backdrop_alpha);
    interpolate(by_backdrop, mixed, multiply(backdrop_alpha, source_alpha))
}

/// The product of two levels, of which 255 is the whole.
pub(crate) fn multiply(first: i32, second: i32) -> i32 {
    let product = first * second + 128;
    ((product >> 8) + product) >> 8
}

/// The quotient of two levels, which is at most the whole.
fn divide(dividend: i32, divisor: i32) -> i32 {
    if dividend == 0 {
        0
    } else if dividend >= divisor {
        FULL
    } else {
        (dividend * FULL + divisor / 2) / divisor
    }
}

/// Lays the colour of `source` over a pixel, with this alpha.
fn over(backdrop: Pixel, source: Pixel, source_alpha: i32) -> Pixel {
    let backdrop_alpha = i32::from(backdrop[ALPHA]);
    if source_alpha == 0 {
        return backdrop;
    }
    let alpha = source_alpha + backdrop_alpha - multiply(backdrop_alpha, source_alpha);
    let mut result = each_channel(backdrop, source, |back, front| back + (front - back) * source_alpha / alpha);
    result[ALPHA] = alpha as u8;
    result
}

/// The colour that lies `share` of the way between two of the same alpha.
fn interpolate(from: Pixel, to: Pixel, share: i32) -> Pixel {
    each_channel(from, to, |start, end| start + multiply(end - start, share))
}

/// Combines the red, green and blue of two pixels. The alpha is the second's.
fn each_channel(first: Pixel, second: Pixel, combine: impl Fn(i32, i32) -> i32) -> Pixel {
    let mut result = second;
    for channel in 0..ALPHA {
        result[channel] = combine(first[channel].into(), second[channel].into()).clamp(0, FULL) as u8;
    }
    result
}

/// The colour that a mode makes of two opaque ones.
fn mix(mode: BlendMode, backdrop: Pixel, source: Pixel) -> Pixel {
    let by_channel = |combine: fn(i32, i32) -> i32| each_channel(backdrop, source, combine);
    let by_colour = |combine: fn(DVec3, DVec3) -> DVec3| {
        let levels = combine(shares_of(backdrop), shares_of(source)) * f64::from(FULL);
        [levels.x as u8, levels.y as u8, levels.z as u8, source[ALPHA]]
    };
    match mode {
        BlendMode::Normal => source,
        BlendMode::Multiply => by_channel(multiply),
        BlendMode::Screen => by_channel(screen),
        BlendMode::Overlay => by_channel(|back, front| hard_light(front, back)),
        BlendMode::Darken => by_channel(i32::min),
        BlendMode::Lighten => by_channel(i32::max),
        BlendMode::ColourDodge => by_channel(|back, front| divide(back, FULL - front)),
        BlendMode::ColourBurn => by_channel(|back, front| FULL - divide(FULL - back, front)),
        BlendMode::HardLight => by_channel(hard_light),
        BlendMode::SoftLight => by_channel(soft_light),
        BlendMode::Difference => by_channel(|back, front| (back - front).abs()),
        BlendMode::Exclusion => by_channel(|back, front| back + front - 2 * multiply(back, front)),
        BlendMode::Hue => by_colour(|back, front| with_luminosity_of(with_saturation_of(front, back), back)),
        BlendMode::Saturation => by_colour(|back, front| with_luminosity_of(with_saturation_of(back, front), back)),
        BlendMode::Colour => by_colour(|back, front| with_luminosity_of(front, back)),
        BlendMode::Luminosity => by_colour(with_luminosity_of),
        BlendMode::Addition => by_channel(|back, front| back + front),
        BlendMode::Subtract => by_channel(|back, front| back - front),
        BlendMode::Divide => by_channel(divide),
    }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front <= FULL / 2 { multiply(back, 2 * front) } else { screen(back, 2 * front - FULL) }
}

fn soft_light(back_level: i32, front_level: i32) -> i32 {
    let back = f64::from(back_level) / f64::from(FULL);
    let strength = 2.0 * f64::from(front_level) / f64::from(FULL) - 1.0;
    let lightened = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let room = if strength <= 0.0 { back * (1.0 - back) } else { lightened - back };
    ((back + strength * room) * f64::from(FULL)).round() as i32
}

/// Red, green and blue, from 0 to 1.
fn shares_of([red, green, blue, _]: Pixel) -> DVec3 {
    DVec3::new(red.into(), green.into(), blue.into()) / f64::from(FULL)
}

fn with_saturation_of(colour: DVec3, model: DVec3) -> DVec3 {
    let range = colour.max_element() - colour.min_element();
    if range == 0.0 {
        return DVec3::ZERO;
    }
    (colour - colour.min_element()) * (model.max_element() - model.min_element()) / range
}

/// A channel that would leave its range is brought back by taking the colour towards grey.
fn with_luminosity_of(colour: DVec3, model: DVec3) -> DVec3 {
    let mut result = colour + (model.dot(LUMINOSITY_WEIGHTS) - colour.dot(LUMINOSITY_WEIGHTS));
    let grey = result.dot(LUMINOSITY_WEIGHTS);
    let darkest = result.min_element();
    let brightest = result.max_element();
    if darkest < 0.0 {
        result = grey + (result - grey) * grey / (grey - darkest);
    }
    if brightest > 1.0 {
        result = grey + (result - grey) * (1.0 - grey) / (brightest - grey);
    }
    result
}
