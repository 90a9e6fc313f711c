"""A pilot in Python: downrange fly mars-10km --rough -- python3 examples/pilot.py"""

import json
import math
import sys

scenario = json.loads(sys.stdin.readline())["scenario"]
planet, vehicle = scenario["planet"], scenario["vehicle"]
gravity: float = planet["mu_m3_s2"] / planet["radius_m"] ** 2

for line in sys.stdin:
    seen = json.loads(line)
    full: float = vehicle["max_thrust_n"] / (vehicle["dry_mass_kg"] + seen["fuel_kg"])

    # Follow the speed from which 70% of the spare thrust stops the lander just above the ground.
    braking = 0.7 * max(full - gravity, 0.1)
    wanted = 0.5 + math.sqrt(1 + 2 * braking * max(seen["height_m"] - 1.5, 0)) - 1
    throttle = (gravity + 3 * (seen["descent_rate_m_s"] - wanted)) / full

    lean = min(0.3, 0.2 / max(seen["ground_speed_m_s"], 1e-9))
    answer = {
        "throttle": min(max(throttle, 0), 1),
        "direction": [u - lean * d for u, d in zip(seen["up"], seen["drift_m_s"], strict=True)],
        "parachute": seen["parachute_safe"] and seen["height_m"] < 30_000,
        "phase": "burning" if throttle > 0 else "falling",
    }
    print(json.dumps(answer), flush=True)
