use downrange_math::{OneThread, Stream};
use downrange_sky::{Settings, Timeline};

use crate::rig::*;

#[test]
fn any_time_in_any_order_has_the_bits_of_a_fresh_run() {
    let start = cluster(4, 6, 2, 0.1);
    let mut timeline = Timeline::new(&start, Settings::default()).unwrap();
    let mut stream = Stream::new(1, 0, "visits");
    let mut times_s: Vec<f64> = (0..20).map(|_| stream.between(-150.0, 150.0)).collect();
    times_s.extend([140.0, 139.999, 0.0, -1e-3, 1e-3]);
    let mut mergers = Vec::new();
    for time_s in times_s {
        while !timeline.seek(time_s, 1 + stream.index(900) as u64, &OneThread).unwrap() {}
        assert_eq!(timeline.present().system(), run(&start, time_s).system(), "at {time_s}");
        mergers.push(timeline.present().collisions().len());
    }
    assert!(mergers.contains(&0) && mergers[20] > 0, "{mergers:?}");
}

#[test]
fn playing_backwards_costs_little_however_far_the_run_has_gone() {
    let mut timeline = Timeline::new(&binary(0.0), Settings::default()).unwrap();
    let far_s = 3000.0 * PERIOD_S;
    timeline.seek(far_s, u64::MAX, &OneThread).unwrap();
    assert!(timeline.present().steps() > 200_000);
    for frame in 1..200 {
        assert_eq!(timeline.seek(far_s - f64::from(frame) * 10.0, 1024, &OneThread), Ok(true));
    }
}
