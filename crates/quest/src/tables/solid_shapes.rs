//! The solid things on a map that do not fill whole cells.

use super::Solid;
use glam::IVec2;
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};
use wickmoor_tilemap::geometry::{Outline, ShapeIndex};

/// A shape that stops things exactly where it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolidShape {
    /// The shape, in its place on the map.
    pub outline: Outline,
    /// What it stops.
    pub solid: Solid,
}

/// All the solid shapes of a map, as a list that is cheap to clone. They are indexed when they are first asked about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolidShapes(Arc<Shared>);

#[derive(Debug, Default, Serialize, Deserialize)]
struct Shared {
    map_size: IVec2,
    shapes: Vec<SolidShape>,
    #[serde(skip)]
    indexes: OnceLock<Indexes>,
}

#[derive(Debug)]
struct Indexes {
    for_feet: ShapeIndex,
    /// There is none if no shape is low, so that the index for feet serves.
    for_sight: Option<ShapeIndex>,
}

impl SolidShapes {
    /// The shapes of a map of some size.
    pub fn new(map_size: IVec2, shapes: Vec<SolidShape>) -> SolidShapes {
        SolidShapes(Arc::new(Shared { map_size, shapes, indexes: OnceLock::new() }))
    }

    /// The shapes that stop feet.
    #[inline]
    pub fn for_feet(&self) -> &ShapeIndex {
        &self.indexes().for_feet
    }

    /// The shapes that stop shots and sight.
    #[inline]
    pub fn for_sight(&self) -> &ShapeIndex {
        let indexes = self.indexes();
        indexes.for_sight.as_ref().unwrap_or(&indexes.for_feet)
    }

    #[inline]
    fn indexes(&self) -> &Indexes {
        self.0.indexes.get_or_init(|| {
            let has_low = self.iter().any(|shape| shape.solid == Solid::Low);
            Indexes { for_feet: self.index_from(Solid::Low), for_sight: has_low.then(|| self.index_from(Solid::Wall)) }
        })
    }

    fn index_from(&self, least: Solid) -> ShapeIndex {
        let solid_enough = self.iter().filter(|shape| shape.solid >= least);
        ShapeIndex::new(self.0.map_size, solid_enough.map(|shape| &shape.outline))
    }
}

impl Deref for SolidShapes {
    type Target = [SolidShape];

    #[inline]
    fn deref(&self) -> &[SolidShape] {
        &self.0.shapes
    }
}

impl PartialEq for SolidShapes {
    fn eq(&self, other: &SolidShapes) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.map_size == other.0.map_size && self.0.shapes == other.0.shapes)
    }
}
