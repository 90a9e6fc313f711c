let flight_s = tune(48, 30, 70);    // when to be over the target
let gate_m = tune(2, 0.6, 10);      // and how high
let last = tune(0.6, 0.2, 1);       // the descent rate from there on

fn step(lander) {
    let left_s = flight_s - lander.time_s;
    let motion = lander.drift_m_s - lander.up * lander.descent_rate_m_s;
    let arrival = -lander.up * last;
    let way = lander.to_target_m + lander.up * (gate_m - lander.height_m);
    // The gentlest push that ends at the gate, with the right velocity, on time.
    let change = if left_s > 0.5 {
        way * 6 / left_s ** 2 - (motion * 4 + arrival * 2) / left_s
    } else {
        (arrival - motion) * 2
    };
    let push = change + lander.up * lander.gravity_m_s2;
    lander.direction = push;
    lander.throttle = push.length() / lander.thrust_m_s2;
    plot("to_target_m", lander.to_target_m.length());
}
