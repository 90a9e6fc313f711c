//! The `[outline]` table.

use downrange_flight::Scenario;
use downrange_math::Stream;
use downrange_terrain::{ControlPoint, Outline};

use crate::rig::*;

const SQUARE: &str = "[[90, -90], [90, 90], [-90, 90], [-90, -90]]";

#[test]
fn points_read_back_to_the_bit_and_give_the_ground_of_their_seed() {
    let (seeded, mut draws) = (scenario("moonlet", ""), Stream::new(1, 0, "test"));
    let points = seeded.outline().unwrap().points();
    let mut shake =
        |point: &ControlPoint| ControlPoint { x_m: point.x_m + 0.1 * draws.normal(), ..*point };
    for points in [points.to_vec(), points.iter().map(&mut shake).collect()] {
        let drawn = seeded.clone().with_outline(Outline::new(&points).unwrap(), &[]).unwrap();
        let read = Scenario::from_toml(&drawn.to_toml()).unwrap();
        assert_eq!(read.outline().unwrap().points(), points);
        assert_eq!(read, drawn);
        assert_ne!(read, seeded);
    }
}

#[test]
fn each_way_to_give_the_ground_replaces_the_last() {
    let square = format!("outline.points={SQUARE}");
    assert_eq!(scenario("moonlet", &square).outline().unwrap().points().len(), 4);
    let reseeded = scenario("moonlet", &format!("{square}; outline.seed=9"));
    assert_eq!(reseeded, scenario("moonlet", ""));
    assert!(scenario("moonlet", "outline=false").outline().is_none());
    let smaller = scenario("moonlet", "planet.radius_m=50");
    assert!(smaller.outline().unwrap().radius_bounds_m()[1] < 65.0);
}

#[test]
fn the_first_pad_is_the_target_unless_there_is_another() {
    let pads = "outline.points=[[90, -90], [90, 90], [0, 90, 0, 9], [-90, 90], [-90, 0, 0, 9], [-90, -90]]";
    let target =
        |more: &str| scenario("moonlet", &format!("{pads}; {more}")).target().unwrap().into();
    assert_near(distance(target(""), [0.0, 1.0, 0.0]), 0.0, 1e-12);
    assert_near(distance(target("target.longitude_deg=0"), [1.0, 0.0, 0.0]), 0.0, 1e-12);
}

#[test]
fn a_faulty_world_is_refused_with_its_key_its_line_and_what_is_allowed() {
    let points = |list: &str| format!("[outline]\npoints = {list}");
    let with_third =
        |point: &str| points(&format!("[\n[90, -90],\n[90, 90],\n{point},\n[-90, -90]]"));
    let many = format!("[{}]", "[1, 2], ".repeat(501));
    for (text, key, line, words) in [
        (points("[[1, 2], [3, 4]]"), "outline.points", 3, "from 3 to 500 points, not 2"),
        (points(&many), "outline.points", 3, "not 501"),
        (points("7"), "outline.points", 3, "must be a list of points"),
        (points("[[90, 90], [-90, 90], [90, -80], [-90, -70]]"), "outline.points", 3, "crosses itself"),
        (points("[[10, 10], [90, 10], [50, 90]]"), "outline.points", 3, "round the world's centre"),
        (points("[[9, -9], [9, 9], [-9, 9], [-9, -9]]"), "outline.points", 3, "0.1 to 10 times"),
        (with_third("[90, 90]"), "outline.points", 3, "points 2 and 3 are in the same place"),
        (with_third("{ x_m = nan, y_m = 1 }"), "outline.points", 6, "point 3: x_m = nan: must be"),
        (with_third("{ x_m = 1, y_m = 1, hardness = 6 }"), "outline.points", 6, "from 0 to 5"),
        (with_third("{ x_m = 1, y_m = 1, hardnes = 1 }"), "outline.points", 6, "mean hardness?"),
        (with_third("{ x = 1, y_m = 1 }"), "outline.points", 6, "mean x_m?"),
        (with_third("{ x_m = 1 }"), "outline.points", 6, "y_m is missing"),
        (points(SQUARE) + "\nseed = 1", "outline.seed", 4, "keep one of them"),
        ("[outline]\nseed = 1.5".to_owned(), "outline.seed", 3, "whole number from 0"),
        ("[outline]\nsead = 1".to_owned(), "outline.sead", 3, "mean outline.seed?"),
        ("[terrain]\nseed = 2".to_owned(), "terrain.style", 3, "not both"),
        ("[ground]\nelevation_m = 2".to_owned(), "ground.elevation_m", 3, "must be 0"),
        ("[start]\naltitude_m = -20".to_owned(), "start.altitude_m", 3, "underground"),
        ("[start]\naltitude_m = -300".to_owned(), "start.altitude_m", 3, "underground"),
        ("[start]\nlatitude_deg = 5".to_owned(), "start.latitude_deg", 3, "plane z = 0"),
        ("[start]\nvelocity_m_s = [0, 0, 1]".to_owned(), "start.velocity_m_s", 3, "plane z = 0"),
        ("[planet.atmosphere]\nscale_height_m = 1\n[planet]\nradius_m = 1e3\n[start]\naltitude_m = 400".to_owned(), "planet.atmosphere.scale_height_m", 3, "at least"),
        ("[dispersions]\n'planet.radius_m' = { factor = [1, 1.1] }".to_owned(), "dispersions.planet.radius_m", 3, "where it is drawn"),
    ] {
        let error = Scenario::from_toml(&format!("base = 'moonlet'\n{text}")).unwrap_err();
        assert_eq!((error.key.as_deref(), error.line), (Some(key), Some(line)), "{error}");
        assert!(error.message.contains(words), "{error}");
    }
}
