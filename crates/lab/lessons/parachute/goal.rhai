fn passed(flight) {
    flight.landed && flight.fuel_used_kg <= 22
}

fn cost(flight) {
    flight.fuel_used_kg
}
