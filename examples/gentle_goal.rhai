// A goal for `evolve` and `grade`: little fuel, and a soft touchdown. Less is better.
fn cost(flight) {
    flight.fuel_used_kg + 5 * flight.descent_rate_m_s
}
