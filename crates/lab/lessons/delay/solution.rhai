let gain = tune(0.3, 0.01, 3);      // throttle for each m/s too fast
let kh = tune(0.08, 0.01, 0.5);     // wanted descent rate for each metre of height
let last = tune(0.5, 0, 1);         // the wanted rate at the ground
let ahead_s = tune(1, 0, 2);        // how far ahead to look

// The speed that earlier commands have yet to take off.
let on_its_way = 0.0;

fn step(lander) {
    let rate = lander.descent_rate_m_s - on_its_way;
    let height = lander.height_m - ahead_s * rate;
    let excess = rate - (last + kh * height);
    lander.throttle = lander.hover_throttle + gain * excess;

    let push = (lander.throttle - lander.hover_throttle) * lander.thrust_m_s2;
    let late_s = lander.engine_delay_s + lander.engine_lag_s;
    on_its_way += (push - on_its_way / late_s) * lander.step_s;
    plot("excess", excess);
}
