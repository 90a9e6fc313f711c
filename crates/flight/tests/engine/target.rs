//! Where to land, and by how much a flight misses.

use downrange_flight::frames::direction_of;

use crate::rig::*;

#[test]
fn the_miss_is_the_arc_over_the_ground_to_the_target() {
    let miss_m = |changes: &str| fly(&mars(changes), 0.0).miss_m;
    let aimed = "target.latitude_deg=0.01; target.longitude_deg=-90";
    assert_near(miss_m(aimed).unwrap(), RADIUS_M * 0.01_f64.to_radians(), 1e-3);
    assert_eq!(miss_m(""), None);
    assert_eq!(miss_m(&format!("{aimed}; target=false")), None);
}

#[test]
fn a_terrain_pad_is_the_target_unless_there_is_another() {
    assert_eq!(scenario("moon-crater", "").target(), Some(direction_of(-43.21, -11.55)));
    let moved = scenario("moon-crater", "target.latitude_deg=3; target.longitude_deg=4");
    assert_eq!(moved.target(), Some(direction_of(3.0, 4.0)));
}
