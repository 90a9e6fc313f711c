let gain = tune(1, 0.01, 3);        // throttle for each m/s too fast
let kh = tune(0.1, 0.01, 0.5);      // wanted descent rate for each metre of height
let last = tune(0.5, 0, 1);         // the wanted rate at the ground

fn step(lander) {
    let wanted = last + kh * lander.height_m;
    lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
    plot("wanted", wanted);
}
