"""A plain bot for open levels: downrange puzzle referee open-1 -- python3 examples/puzzle_bot.py"""

import math
import sys
from itertools import pairwise

GRAVITY = 3.711


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


surface = [tuple(map(int, input().split())) for _ in range(int(input()))]
left, right, pad_y = next((a[0], b[0], a[1]) for a, b in pairwise(surface) if a[1] == b[1])
middle, half_width = (left + right) / 2, abs(right - left) / 2

for line in sys.stdin:
    x, y, h_speed, v_speed, *_ = map(int, line.split())

    # Cross above the peaks that are still ahead, and come down only over the pad.
    arrived = abs(middle - x) < 0.8 * half_width and abs(h_speed) <= 15
    peak = max([pad_y] + [py for px, py in surface if (px - x) * (px - middle) <= 0])
    wanted_h = clamp((middle - x) / 20, 50)
    wanted_v = -32 if arrived else clamp((peak + 250 - y) / 20, 20)

    # Full power holds the lander up at a lean of 22 degrees, and no more.
    lean = clamp(3 * (h_speed - wanted_h), 15 if v_speed < wanted_v - 5 else 30)
    if arrived and y - pad_y < 150:
        lean = 0
    push = (GRAVITY + (wanted_v - v_speed) / 3) / math.cos(math.radians(lean))
    power = 4 if abs(lean) > 20 else min(4, max(0, round(push)))

    print("descending" if arrived else f"crossing at {wanted_h:.0f} m/s", file=sys.stderr)
    print(round(lean), power, flush=True)
