let gain = tune(0.5, 0.01, 3);      // throttle for each m/s too fast
let kh = tune(0.09, 0.01, 0.3);     // wanted descent rate for each metre of height
let lean = tune(0.5, 0.02, 3);      // lean for each m/s of drift
let most = tune(0.3, 0.05, 1);      // the greatest lean

fn step(lander) {
    lander.open_parachute();
    let wanted = 0.5 + kh * lander.height_m;
    lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
    lander.direction = lander.up - (lander.drift_m_s * lean).limit(most);
    plot("drift_east", lander.drift_m_s.dot(lander.east));
}
