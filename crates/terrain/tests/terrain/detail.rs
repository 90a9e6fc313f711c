//! The level of detail.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use downrange_math::{Real, Stream, Vec3, sin_cos_degrees};
use downrange_terrain::{
    ChunkBounds, ChunkId, ChunkSet, Draw, Edge, Gaze, Plan, Style, Terrain, View, chunk_indices,
    direction,
};

use crate::chunks::awkward_places;
use crate::fixtures::*;

/// Stands in for the page.
struct Page {
    terrain: Arc<Terrain>,
    set: ChunkSet,
    held: BTreeMap<ChunkId, ChunkBounds>,
    builds: usize,
}

impl Page {
    fn new(style: Style) -> Self {
        let terrain = Arc::new(planet(style));
        Self { set: ChunkSet::new(terrain.clone()), terrain, held: BTreeMap::new(), builds: 0 }
    }

    fn above(&self, up: Vec3, height_m: f64) -> Vec3 {
        up.unit() * (self.terrain.radius_m() + self.terrain.elevation_m(up) + height_m)
    }

    fn view(&self, up: Vec3, height_m: f64) -> View {
        View {
            camera_m: self.above(up, height_m),
            focus_m: Some(self.above(up, height_m)),
            detail: 1.0,
            gaze: None,
        }
    }

    /// Bounds from 3 x 3 vertices, which is a hundred times quicker than a real chunk.
    fn deliver(&mut self, id: ChunkId) {
        let points_m = [0, 1, 2, 3, 4, 5, 6, 7, 8]
            .map(|i| self.above(id.direction(f64::from(i % 3) / 2.0, f64::from(i / 3) / 2.0), 0.0));
        let most =
            |from: Vec3| points_m.iter().map(|&p| (p - from).length()).fold(0.0, f64::at_least);
        let top_m = most(Vec3::ZERO) - self.terrain.radius_m();
        let bounds = ChunkBounds { origin_m: points_m[4], radius_m: most(points_m[4]), top_m };
        assert!(self.held.insert(id, bounds).is_none(), "{id:?} was built twice");
        self.set.insert(id, bounds);
        self.builds += 1;
    }

    fn plan(&mut self, view: View, most_building: usize) -> Plan {
        let plan = self.set.update(view, most_building);
        plan.drop.iter().for_each(|id| assert!(self.held.remove(id).is_some()));
        assert!(plan.draw.iter().all(|drawn| self.held.contains_key(&drawn.id)));
        assert_eq!(self.set.held(), self.held.len());
        plan
    }

    fn settle(&mut self, view: View) -> Plan {
        loop {
            let plan = self.plan(view, usize::MAX);
            plan.build.iter().for_each(|&id| self.deliver(id));
            if plan.missing == 0 {
                return plan;
            }
        }
    }

    /// No overlaps, true edge masks, and nothing missing that a sphere's horizon would show.
    fn assert_cover(&self, draw: &[Draw], view: View) {
        let drawn: BTreeSet<_> = draw.iter().map(|drawn| drawn.id).collect();
        let covering = |id: ChunkId| {
            std::iter::successors(Some(id), |id| id.parent()).find(|id| drawn.contains(id))
        };
        for &Draw { id, edge_mask } in draw {
            assert_eq!(id.parent().and_then(covering), None);
            for edge in Edge::ALL {
                if let Some(other) = covering(id.neighbour(edge)) {
                    assert_eq!(id.level() - other.level(), u8::from(edge_mask & edge.bit() != 0));
                }
            }
        }
        let height_m = view.camera_m.length() - self.above(view.camera_m, 0.0).length();
        let radius_m = self.terrain.radius_m();
        let horizon =
            (2.0 * radius_m * height_m + height_m * height_m).sqrt() / (radius_m + height_m);
        for offset in directions(50) {
            assert!(
                covering(ChunkId::containing(view.camera_m.unit() + offset * horizon, 25))
                    .is_some()
            );
        }
    }
}

#[test]
fn the_cover_is_whole_and_balanced_while_chunks_arrive_late_and_out_of_order() {
    let (mut page, mut stream) = (Page::new(Style::Mars), Stream::new(1, 0, "workers"));
    let mut pending = Vec::new();
    for (up, height_m) in awkward_places().into_iter().zip([2.0, 2.0, 3e6, 2.0, 1e4, 2.0]) {
        let view = page.view(up, height_m);
        for _ in 0..120 {
            let plan = page.plan(view, 16);
            pending.extend(plan.build);
            assert!(pending.len() <= 16);
            if ChunkId::roots().iter().all(|id| page.held.contains_key(id)) {
                page.assert_cover(&plan.draw, view);
            }
            for id in pending.extract_if(.., |_| stream.chance(0.5)).collect::<Vec<_>>() {
                if stream.chance(0.05) { page.set.cancel(id) } else { page.deliver(id) }
            }
        }
    }
}

/// In a closed surface, each side of a triangle is walked once in each direction.
#[test]
fn drawn_triangles_share_their_sides_exactly_across_levels_faces_and_poles() {
    let buffers: Vec<_> = (0..16).map(chunk_indices).collect();
    for up in awkward_places() {
        let mut page = Page::new(Style::Moon);
        let view = page.view(up, 2.0);
        let mut sides = BTreeMap::new();
        for Draw { id, edge_mask } in page.settle(view).draw {
            let on_rim = |a: u16, b: u16| {
                (a % 33 == b % 33 && (a % 33).is_multiple_of(32))
                    || (a / 33 == b / 33 && (a / 33).is_multiple_of(32))
            };
            let place = |i: u16| id.direction(f64::from(i % 33) / 32.0, f64::from(i / 33) / 32.0);
            let bits = |i: u16| <[f64; 3]>::from(place(i)).map(f64::to_bits);
            for &[a, b, c] in buffers[usize::from(edge_mask)].as_chunks().0 {
                for (from, to) in
                    [(a, b), (b, c), (c, a)].into_iter().filter(|&(a, b)| on_rim(a, b))
                {
                    assert!(sides.insert((bits(from), bits(to)), place(from)).is_none());
                }
            }
        }
        for ((from, to), place) in &sides {
            let beyond_horizon = (*place - up).length() > 0.05;
            assert!(beyond_horizon || sides.contains_key(&(*to, *from)), "a crack at {place:?}");
        }
    }
}

#[test]
fn the_finest_ground_is_under_a_lander_that_the_camera_watches_from_afar() {
    let mut page = Page::new(Style::Mars);
    for up in awkward_places() {
        let camera_m = page.above(up + Vec3::new(1e-4, 1e-4, 0.0), 1500.0);
        let plan = page.settle(View { camera_m, ..page.view(up, 15.0) });
        let finest = ChunkId::containing(up, page.terrain.finest_level());
        assert!(plan.draw.iter().any(|drawn| drawn.id == finest));
    }
}

#[test]
fn crossing_a_border_back_and_forth_rebuilds_nothing() {
    let mut page = Page::new(Style::Mars);
    // Longitude 45 is an edge of the cube, and so of every level.
    for (height_m, step_deg) in [(2.0, 3e-5), (1e3, 5e-3), (1e5, 0.5)] {
        let views =
            [-step_deg, step_deg].map(|step| page.view(direction(3.0, 45.0 + step), height_m));
        views.iter().for_each(|&view| drop(page.settle(view)));
        let builds = page.builds;
        views.iter().cycle().take(8).for_each(|&view| drop(page.settle(view)));
        assert_eq!(page.builds, builds);
    }
}

#[test]
fn a_500_km_low_flight_holds_a_bounded_number_of_chunks() {
    let mut page = Page::new(Style::Mars);
    let mut most = [0; 2];
    for step in 0..1700 {
        page.settle(page.view(direction(20.0, 310.0 + 0.0053 * f64::from(step)), 100.0));
        most[step as usize / 850] = most[step as usize / 850].max(page.held.len());
    }
    println!("at most {most:?} chunks held in each half, of {} built", page.builds);
    assert!(most[1] < 1100 && most[1] < most[0] * 11 / 10);
}

#[test]
fn a_60_degree_view_takes_about_200_draw_calls_at_most() {
    let mut worst = 0;
    for style in STYLES {
        for height_m in [2.0, 30.0, 1e3, 1e4, 1e5, 4e5, 3e6] {
            let (mut most, mut total, mut built) = (0, 0, 0);
            for up in directions(6) {
                let mut page = Page::new(style);
                let view = page.view(up, height_m);
                let draw = page.settle(view).draw;
                (total, built) = (total.max(draw.len()), built.max(page.builds));
                for (bearing, dip_deg) in
                    directions(20).zip([0.0, 20.0, 30.0, 55.0, 90.0].into_iter().cycle())
                {
                    let (level, (sin, cos)) = (bearing.across(up).unit(), sin_cos_degrees(dip_deg));
                    let (ahead, right) = (level * cos - up * sin, level.cross(up));
                    // 60 degrees high and 16 : 9, as three.js culls it.
                    let planes = [
                        (right, 1.026),
                        (-right, 1.026),
                        (right.cross(ahead), 0.577),
                        (ahead.cross(right), 0.577),
                    ]
                    .map(|(side, tangent)| (ahead * tangent - side).unit());
                    let seen = draw.iter().map(|drawn| page.held[&drawn.id]).filter(|bounds| {
                        planes.iter().all(|plane| {
                            plane.dot(bounds.origin_m - view.camera_m) > -bounds.radius_m
                        })
                    });
                    most = most.max(seen.count());
                }
            }
            println!("{style:?} at {height_m} m: {most} in view, {total} all round, {built} built");
            worst = worst.max(most);
        }
    }
    assert!(worst <= 200, "{worst}");
}

#[test]
fn the_picture_in_the_gaze_is_final_well_before_the_rest() {
    let mut page = Page::new(Style::Mars);
    let up = direction(0.0, 20.0);
    let gaze = Gaze { direction: Vec3::new(0.0, 0.0, 1.0), cosine: 0.8 };
    let view = View { gaze: Some(gaze), ..page.view(up, 500.0) };
    let early = loop {
        let plan = page.plan(view, 4);
        plan.build.iter().for_each(|&id| page.deliver(id));
        if plan.missing_in_gaze == 0 {
            break plan;
        }
    };
    let early_builds = page.builds;
    let settled = page.settle(view);
    assert!(early_builds < page.builds * 3 / 4, "{early_builds} of {}", page.builds);
    let ahead = |plan: &Plan| -> Vec<_> {
        let towards = |id: &ChunkId| (page.held[id].origin_m - view.camera_m).unit();
        let ids = plan.draw.iter().map(|drawn| drawn.id);
        ids.filter(|id| towards(id).dot(gaze.direction) > 0.9).collect()
    };
    assert_eq!(ahead(&early), ahead(&settled));
}
