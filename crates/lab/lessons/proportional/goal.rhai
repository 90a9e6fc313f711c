fn passed(flight) {
    flight.landed && flight.fuel_used_kg <= 120
}

fn cost(flight) {
    flight.fuel_used_kg
}
