"""Times REBOUND on a system in Downrange's CSV, and prints the figures as JSON."""

import argparse
import csv
import json
import time

import rebound  # type: ignore[import-not-found]
import reboundx  # type: ignore[import-not-found]

LIGHT_KM_S = 299_792.458


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--leapfrog-step", type=float, help="in place of IAS15")
    parser.add_argument("--relativity", action="store_true", help="of the first body")
    options = parser.parse_args()

    # G is 1, so the masses are GMs. Gravity is the direct sum by default.
    simulation = rebound.Simulation()
    with open(options.system, newline="") as file:
        for row in csv.DictReader(file):
            state = {axis: float(row[f"{axis}_km"]) for axis in "xyz"}
            state |= {f"v{axis}": float(row[f"v{axis}_km_s"]) for axis in "xyz"}
            simulation.add(m=float(row["gm_km3_s2"]), **state)
    simulation.integrator = "leapfrog" if options.leapfrog_step else "ias15"
    if options.leapfrog_step:
        simulation.dt = options.leapfrog_step
    if options.relativity:
        extras = reboundx.Extras(simulation)
        force = extras.load_force("gr")
        extras.add_force(force)
        force.params["c"] = LIGHT_KM_S

    energy = simulation.energy()
    started = time.perf_counter()
    simulation.integrate(options.seconds)
    seconds = time.perf_counter() - started
    error = abs(simulation.energy() / energy - 1)
    print(json.dumps({"seconds": seconds, "steps": simulation.steps_done, "energy_error": error}))


if __name__ == "__main__":
    main()
