fn passed(flight) {
    flight.landed && flight.fuel_used_kg <= 28
}

fn cost(flight) {
    flight.fuel_used_kg
}
