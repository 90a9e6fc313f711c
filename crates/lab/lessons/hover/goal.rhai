fn passed(flight) {
    abs(flight.height_m - 100) <= 1 && abs(flight.descent_rate_m_s) <= 0.1
}

fn cost(flight) {
    flight.fuel_used_kg + 100 * max(abs(flight.height_m - 100) - 0.5, 0)
}
