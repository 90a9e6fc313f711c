//! A planet's ground: the one surface that is both drawn and hit.

use std::sync::Arc;

use downrange_math::{Real, Vec3};

use crate::curves::{lerp, ramp, saturate};
use crate::paint::{Coat, Grain, Painter};
use crate::relief::{Craters, Dunes, Fields, Ground, Hills, Landforms, Octaves, Sizing};
use crate::sphere::tangents;
use crate::{ColourMap, ElevationGrid, Recipe, RecipeError, Site, Style};

/// Where the ground around a landing site is natural again, in the site's radii.
const SITE_REACH: f64 = 2.5;

/// Directions are planet-fixed and may have any length. Elevations are above the mean radius.
#[derive(Clone, Debug)]
pub struct Terrain {
    radius_m: f64,
    roughness: f64,
    octaves: Octaves,
    landforms: Landforms,
    hills: Hills,
    craters: Craters,
    dunes: Dunes,
    painter: Painter,
    grain: Grain,
    /// With the factor on its heights.
    grid: Option<(Arc<ElevationGrid>, f64)>,
    /// With the first octave that it is too coarse to show.
    colours: Option<(Arc<ColourMap>, usize)>,
    /// With its elevation.
    site: Option<(Site, f64)>,
    bounds_m: [f64; 2],
    surface: Surface,
}

/// How the ground lies, given the relief. Colours and shading are the relief's in either case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// A sphere, with no relief.
    pub smooth: bool,
    /// Added to every elevation.
    pub offset_m: f64,
}

impl Terrain {
    pub fn new(recipe: Recipe) -> Result<Self, RecipeError> {
        recipe.check()?;
        let Recipe { style, seed, radius_m, roughness, grid, colours, site } = recipe;
        let grid_step_m = grid.as_ref().map_or(f64::INFINITY, |grid| grid.step_rad() * radius_m);
        let sizing = Sizing { radius_m, roughness, grid_step_m };
        let octaves = Octaves::new(seed, radius_m);
        let landforms = Landforms::new(style, &octaves, radius_m);
        let hills = Hills::new(style, &octaves, &sizing);
        let craters = Craters::new(style, seed, &octaves, &sizing);

        let [mut low_m, mut high_m] = landforms.extremes_m();
        let grid = grid.map(|grid| {
            // Real heights would turn a toy planet inside out.
            let tallest_m = grid.max_m().at_least(-grid.min_m());
            let scale = (0.05 * radius_m / tallest_m.abs()).at_most(1.0);
            let [lowest_m, highest_m] = grid.sampled_bounds_m().map(|height_m| height_m * scale);
            (low_m, high_m) = (low_m.at_most(lowest_m), high_m.at_least(highest_m));
            (grid, scale)
        });
        let allowance_m = hills.allowance_m() + craters.allowance_m();

        let mut terrain = Self {
            radius_m,
            roughness,
            dunes: if style == Style::Mars { Dunes::new(&octaves, &sizing) } else { Dunes::NONE },
            painter: Painter::new(style, seed, &octaves, radius_m),
            grain: Grain::new(seed, radius_m),
            colours: colours.map(|map| {
                let octave = octaves.nearest(2.0 * map.step_rad() * radius_m);
                (map, octave)
            }),
            site: None,
            surface: Surface::default(),
            bounds_m: [low_m - allowance_m, high_m + allowance_m],
            octaves,
            landforms,
            hills,
            craters,
            grid,
        };
        terrain.site = site.map(|Site { direction, radius_m }| {
            let level_m = terrain.elevation_to_scale_m(direction, 0.5 * radius_m);
            (Site { direction: direction.unit(), radius_m }, level_m)
        });
        Ok(terrain)
    }

    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    pub fn radius_m(&self) -> f64 {
        self.radius_m
    }

    pub fn roughness(&self) -> f64 {
        self.roughness
    }

    /// The ground that the lander hits and that the meshes' vertices lie on.
    pub fn elevation_m(&self, direction: Vec3) -> f64 {
        self.elevation_to_scale_m(direction, 0.0)
    }

    /// The elevation without what samples `scale_m` apart would miss. Coarser is cheaper.
    pub fn elevation_to_scale_m(&self, direction: Vec3, scale_m: f64) -> f64 {
        if self.surface.smooth {
            return self.surface.offset_m;
        }
        let (up, scale_m) = (direction.unit(), scale_m.at_least(0.0));
        let ground = self.ground(up, scale_m, &self.octaves.sample(up, scale_m));
        ground.elevation_m + self.surface.offset_m
    }

    /// The lowest and the highest that any elevation can be.
    pub fn elevation_bounds_m(&self) -> [f64; 2] {
        let relief_m = if self.surface.smooth { [0.0; 2] } else { self.bounds_m };
        relief_m.map(|bound_m| bound_m + self.surface.offset_m)
    }

    /// The planet-fixed unit normal of the plane through four feet that are `footprint_m` apart.
    pub fn normal(&self, direction: Vec3, footprint_m: f64) -> Vec3 {
        let (up, footprint_m) = (direction.unit(), footprint_m.at_least(0.01));
        let [east, north] = tangents(up).map(|along| {
            let step = along * (0.5 * footprint_m / self.radius_m);
            along * ((self.elevation_m(up + step) - self.elevation_m(up - step)) / footprint_m)
        });
        (up - east - north).unit()
    }

    /// The sRGB colour of level ground, averaged over about `scale_m`: for dust, or for a map.
    pub fn colour(&self, direction: Vec3, scale_m: f64) -> [u8; 3] {
        let (_, coat) = self.appearance(direction.unit(), scale_m.at_least(0.0));
        <[f64; 3]>::from(coat.level).map(|channel| (channel + 0.5) as u8)
    }

    /// The elevation to shade by, and the colours, for texels `scale_m` apart.
    pub(crate) fn appearance(&self, up: Vec3, scale_m: f64) -> (f64, Coat) {
        let fields = self.octaves.sample(up, scale_m);
        let ground = self.ground(up, scale_m, &fields);
        let mapped = (self.colours.as_ref())
            .map(|(map, octave)| (map.sample(up, scale_m / self.radius_m), *octave));
        let coat = self.painter.coat(up, scale_m, (&ground, &fields), mapped);
        let patch = fields.at[self.octaves.wavelengths_m.len().saturating_sub(3)].patch;
        let stony = saturate(0.4 + 0.8 * patch + ground.fresh + ground.bedrock);
        let bare = saturate(1.0 - 2.0 * ground.sand - ground.ice);
        let (bump_m, light) = self.grain.at(up, scale_m, stony * bare);
        (ground.elevation_m + bump_m, Coat { level: coat.level * light, steep: coat.steep * light })
    }

    fn ground(&self, up: Vec3, scale_m: f64, fields: &Fields) -> Ground {
        let mut ground = self.landforms.ground(fields, up);
        if let Some((grid, height_scale)) = &self.grid {
            let (elevation_m, share) = grid.sample(up, scale_m / self.radius_m);
            ground.elevation_m = lerp(ground.elevation_m, elevation_m * height_scale, share);
            ground.surveyed = share;
            // The sketched cliffs are not quite where the real ones are.
            ground.broken *= 1.0 - 0.8 * share;
        }
        self.hills.add(&mut ground, fields);
        self.dunes.add(&mut ground, fields, up, scale_m);
        self.craters.add(&mut ground, fields, up, scale_m);
        if let Some((site, level_m)) = self.site {
            let distance = (up - site.direction).length() * self.radius_m / site.radius_m;
            if distance < SITE_REACH {
                // A trace of the relief stays, so that the site does not look paved.
                let trace_m = 0.03 * (ground.elevation_m - level_m) + 0.12 * ground.fine_m;
                let levelled_m = level_m + trace_m / self.roughness.at_least(1.0);
                let share = ramp(SITE_REACH, 1.0, distance);
                ground.elevation_m = lerp(ground.elevation_m, levelled_m, share);
            }
        }
        // This makes the bounds certain. They are wide enough that tests never see it act.
        ground.elevation_m =
            ground.elevation_m.at_least(self.bounds_m[0]).at_most(self.bounds_m[1]);
        ground
    }
}
