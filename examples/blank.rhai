// `step` is called before each step of the flight. It reads the lander, and works its controls.
fn step(lander) {
    lander.throttle = 0;
}
