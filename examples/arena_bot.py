"""A starter bot for the arena: python3 arena_bot.py [TOKEN [HOST [PORT [SEAT]]]]"""

import json
import math
import socket
import sys
import time
from typing import Any

Message = dict[str, Any]
TOKEN, HOST, PORT, SEAT = sys.argv[1:] + ["practice", "127.0.0.1", "7400", "0"][len(sys.argv) - 1 :]
tops: dict[tuple[float, float], float] = {}  # The highest point of each 50 m cell seen so far.
trim = [0.0, 0.0]  # The push, east and north, that makes up for wind and drag.


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def turn_to(seen: Message, heading_deg: float) -> float:
    return clamp((heading_deg - seen["heading_deg"] + 180) % 360 - 180, 30)


def fly(seen: Message, x: float, y: float, z: float, land: bool = False) -> Message:
    """Steers for a point, over the ground on the way."""
    here_x, here_y, here_z = seen["position_m"]
    distance = math.hypot(x - here_x, y - here_y) + 1e-9
    east, north = (x - here_x) / distance, (y - here_y) / distance
    way = [(here_x + east * d, here_y + north * d) for d in range(0, 700, 20) if d < distance - 30]
    cells = [((a + c) // 50, (b + d) // 50) for a, b in way for c in (-25, 25) for d in (-25, 25)]
    too_low = max([z] + [tops.get(cell, z) + 25 for cell in cells]) - here_z
    climb = clamp(0.5 * too_low, 6)
    if land and distance < 7:
        climb = -min(5, 0.8 + 0.25 * seen["height_m"])

    # Two loops: the distance sets the speed, and the error in speed sets the tilt.
    speed = min(32, 0.3 * distance, math.sqrt(2.4 * distance))
    if way:  # Climb first.
        speed *= max(0, min(1, 1.1 - too_low / 100, seen["height_m"] / 10 - 0.5))
    push = [0.0, 0.0]
    for axis, wanted in enumerate((east * speed, north * speed)):
        error = wanted - seen["velocity_m_s"][axis]
        if seen["status"] == "flying":
            trim[axis] = clamp(trim[axis] + 0.01 * clamp(error, 2), 2)
        push[axis] = 0.6 * error + trim[axis]
    heading = math.radians(seen["heading_deg"])
    sin, cos = math.sin(heading), math.cos(heading)
    return {
        "pitch_deg": clamp(-math.degrees((push[0] * sin + push[1] * cos) / 9.81), 18),
        "roll_deg": clamp(math.degrees((push[0] * cos - push[1] * sin) / 9.81), 15),
        "climb_m_s": climb,
        "turn_deg_s": turn_to(seen, math.degrees(math.atan2(east, north))) if distance > 80 else 0,
    }


def decide(seen: Message, pads: list[Message]) -> list[Message]:
    """The commands for one tick, with the steering last."""

    def distance_to(pad: Message) -> float:
        return math.dist((pad["x_m"], pad["y_m"]), seen["position_m"][:2])

    def land_on(pad: Message) -> Message:
        return fly(seen, pad["x_m"], pad["y_m"], pad["z_m"] + 15, land=True)

    commands, mission, job = [], seen.get("mission", {}), seen.get("job")
    if "position_m" not in seen:  # The blind zone: keep high, and carry straight on.
        steering = {"pitch_deg": -8.0, "climb_m_s": clamp(0.2 * (200 - seen["height_m"]), 6)}
    elif mission.get("name") in ("lift_off", "hover", "turn"):
        x, y, z = seen["position_m"]
        steering = fly(seen, x, y, z + 20 - seen["height_m"])
        steering["turn_deg_s"] = turn_to(seen, mission.get("heading_deg", seen["heading_deg"]))
    elif "point_m" in mission:
        steering = fly(seen, *mission["point_m"])
    elif "pad" in mission:
        steering = land_on(pads[mission["pad"]])
    elif job:
        steering = land_on(pads[job["to"] if job["loaded"] else job["from"]])
    elif seen["fuel_kg"] < (58 if "pad" in seen and pads[seen["pad"]]["fuel"] else 30):
        steering = land_on(min((pad for pad in pads if pad["fuel"]), key=distance_to))
    else:
        steering = {"climb_m_s": -1.0 if seen["status"] == "landed" else 0.0}
        if "offers" in seen:  # The nearest comes first.
            commands.append({"type": "take", "job": seen["offers"][0]["id"]})
    return [*commands, {"type": "assist", "tick": seen["tick"], **steering}]


def play(connection: socket.socket) -> None:
    def send(*messages: Message) -> None:
        connection.sendall("".join(json.dumps(message) + "\n" for message in messages).encode())

    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    send({"type": "login", "protocol": 1, "token": TOKEN, "seat": int(SEAT)})
    for line in connection.makefile(encoding="utf-8"):
        message = json.loads(line)
        if message["type"] == "welcome":
            pads = message["pads"]
        elif message["type"] == "observation":
            sector = message.get("terrain", {})
            for row, heights in enumerate(sector.get("top_m", [])):
                for column, top in enumerate(heights):
                    tops[sector["x_m"] // 50 + column, sector["y_m"] // 50 + row] = top
            for event in message.get("events", []):
                print(json.dumps(event), flush=True)
            send(*decide(message, pads))
        elif message["type"] == "ping":
            send({"type": "pong"})
        elif message["type"] == "error":
            print(message["message"], file=sys.stderr)
        if message.get("fatal") or message.get("phase") == "finished":
            sys.exit(message["type"] == "error")


while True:
    try:
        with socket.create_connection((HOST, int(PORT)), timeout=60) as connection:
            play(connection)
    except (OSError, json.JSONDecodeError) as error:
        print(f"{HOST}:{PORT}: {error}; trying again", file=sys.stderr)
    time.sleep(1)
