let gain = tune(0.4, 0.01, 3);          // throttle for each m/s too fast
let kh = tune(0.09, 0.01, 0.3);         // wanted descent rate for each metre of height
let dip_km = tune(80, 0, 160);          // the periapsis to aim for
let in_orbit = true;

fn step(lander) {
    if in_orbit {
        let periapsis_km = lander.orbit().periapsis_altitude_m / 1000;
        in_orbit = periapsis_km > dip_km;
        lander.phase = "de-orbit burn";
        lander.direction = -lander.velocity_m_s;
        lander.throttle = if in_orbit { 0.2 } else { 0 };
        plot("periapsis_km", periapsis_km);
    } else if lander.height_m < 30000 {
        if lander.parachute_safe { lander.open_parachute(); }
        let wanted = 0.5 + kh * lander.height_m;
        lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
        lander.lean_against_drift(0.3, 0.3);
    }
}
