//! Seeded maps, real ones, and their file.

use downrange_arena::map::{BlindZone, Elevation, ObjectKind};
use downrange_arena::{Map, MapFile};
use downrange_terrain::{Bounds, ElevationGrid};

use crate::rig::{FIXTURE, MOUNTAINS, PLAIN, assert_near};

#[test]
fn every_seed_gives_mountains_water_300_dry_pads_and_landmarks() {
    for seed in [0, 2, 3, u64::MAX] {
        let file = MapFile { blind_zone: Some(BlindZone::USUAL), ..MapFile::seeded(seed) };
        let map = Map::new(&file, None).unwrap();
        let heights_m = map.ground().heights_m();
        let wet = heights_m.iter().filter(|&&height_m| height_m < 0.0).count();
        assert_near(wet as f64 / heights_m.len() as f64, 0.1, 0.03);
        assert!(map.ground().range_m()[1] > 1300.0);
        assert_eq!(
            (map.pads().len(), map.pads().iter().filter(|pad| pad.fuel).count()),
            (300, 100)
        );
        for pad in map.pads() {
            let ground_m = map.ground().height_m(pad.x_m, pad.y_m);
            assert!(ground_m > 0.0 && (0.0..25.0).contains(&(pad.z_m - ground_m)), "{pad:?}");
        }
        let lights = map.objects().iter().filter(|object| object.kind == ObjectKind::Light);
        assert_eq!(lights.filter(|light| map.is_blind(light.x_m, light.y_m)).count(), 6);
        assert!(map.objects().len() > 150);
    }
}

#[test]
fn a_written_map_reads_back_as_the_same_map() {
    for map in [&*MOUNTAINS, &*PLAIN] {
        let file = MapFile::read(map.file().write().as_bytes()).unwrap();
        assert_eq!(Map::on_ground(&file, map.ground().clone()).unwrap().digest(), map.digest());
    }
}

#[test]
fn an_elevation_grid_is_cut_about_its_centre_with_north_up() {
    // 2 m a row northwards, in cells of 0.005 degrees.
    let heights_m = (0..10_000).map(|index| (800 - index / 100 * 2) as f32).collect();
    let bounds = Bounds { north_deg: 45.5, south_deg: 45.0, west_deg: 7.0, east_deg: 7.5 };
    let grid = ElevationGrid::new(100, heights_m, bounds).unwrap();
    let at = |latitude_deg| {
        let elevation = Elevation { file: "alps.tif".into(), latitude_deg, longitude_deg: None };
        MapFile { elevation: Some(elevation), ..MapFile::seeded(1) }
    };
    let map = Map::new(&at(None), Some(&grid)).unwrap();
    assert_near(map.surface_m(8000.0, 8000.0), 701.0, 1.0);
    assert_near(map.ground().slope(8000.0, 8000.0)[1], 2.0 / 556.0, 1e-4);
    assert_eq!(map.pads().len(), 300);
    assert!(Map::new(&at(Some(45.49)), Some(&grid)).unwrap_err().message.contains("outside"));
}

#[test]
fn a_faulty_map_is_refused_with_its_cause() {
    for (old, new, expected) in [
        (r#""format": 1"#, r#""format": 2, "rivers": []"#, "format = 2"),
        (r#""seed""#, r#""sead""#, "line 3: not a map file: unknown field `sead`"),
        (r#""x_m": 2600"#, r#""x_m": 16000"#, "pads[1].x_m = 16000: must be from 30 to 15970"),
        (r#""x_m": 2600"#, r#""x_m": 2040"#, "pads[0] and pads[1] must be 60 m apart"),
        (r#""fuel": true"#, r#""fuel": false"#, "needs \"fuel\": true"),
        (r#""tower""#, r#""mast""#, "unknown variant `mast`"),
        (r#""height_m": 100"#, r#""height_m": -1"#, "objects[1].height_m = -1"),
        (
            r#"6000, "y_m": 5000"#,
            r#"2620, "y_m": 2000"#,
            "objects[1] must stand 10 m clear of pads[1]",
        ),
        (
            r#"13000, "y_m": 13000"#,
            r#"2000, "y_m": 2000"#,
            "2 pads must lie outside the blind zone",
        ),
        ("  ]\n}", "", "EOF"),
    ] {
        assert!(FIXTURE.contains(old), "{old}");
        let file = MapFile::read(FIXTURE.replace(old, new).as_bytes());
        let error =
            file.and_then(|file| Map::on_ground(&file, PLAIN.ground().clone())).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
