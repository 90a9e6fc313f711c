let gain = tune(0.4, 0.01, 3);      // throttle for each m/s too fast
let kh = tune(0.09, 0.01, 0.3);     // wanted descent rate for each metre of height

fn step(lander) {
    if lander.time_s < 10 {
        lander.phase = "de-orbit burn";
        lander.direction = -lander.up;
        lander.throttle = 1;
        plot("periapsis_km", lander.orbit().periapsis_altitude_m / 1000);
    } else if lander.height_m < 30000 {
        if lander.parachute_safe { lander.open_parachute(); }
        let wanted = 0.5 + kh * lander.height_m;
        lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
        lander.lean_against_drift(0.3, 0.3);
    }
}
