fn passed(flight) {
    flight.landed && flight.miss_m <= 2 && flight.fuel_used_kg <= 100
}

fn cost(flight) {
    flight.fuel_used_kg + max(flight.miss_m - 1, 0)
}
