let spring = tune(0.02, 0.001, 0.5);    // throttle for each metre too low

fn step(lander) {
    let too_low = 100 - lander.height_m;
    lander.throttle = lander.hover_throttle + spring * too_low;
    plot("too_low", too_low);
}
