"""A fictional table of orders, with patterns planted in noise.

- Tents sell in summer, in every region (seasonality).
- Online orders grow month by month (a trend).
- North takes the most orders by far (an outstanding value).
- Orders grow in every region but West, where they shrink (an exception).
- Stoves sell twice the units from July 2023 (a change point).
"""

from collections.abc import Iterator
from datetime import date
from itertools import product
from math import cos, pi
from random import Random

MONTHS = 36
REGIONS = {"North": 2.4, "South": 1.0, "East": 0.9, "West": 1.1, "Central": 0.8}
PRICES = {"Tents": 180, "Backpacks": 90, "Boots": 120, "Stoves": 60, "Jackets": 140}
CHANNELS = ("Store", "Online", "Wholesale")
STOVE_LAUNCH = date(2023, 7, 1)


def files(random: Random) -> Iterator[tuple[str, bytes]]:
    orders = []
    for number, region, item, channel in product(range(MONTHS), REGIONS, PRICES, CHANNELS):
        year, month, elapsed = 2022 + number // 12, number % 12 + 1, number / MONTHS
        expected = REGIONS[region] * (1.5 - 1.2 * elapsed if region == "West" else 0.7 + 0.8 * elapsed)
        expected *= 0.4 + 1.4 * elapsed if channel == "Online" else 1
        expected *= 1 + 0.8 * cos(2 * pi * (month - 7) / 12) if item == "Tents" else 1
        for _ in range(int(expected + random.random())):
            day = date(year, month, random.randint(1, 28))
            units = random.randint(3, 9) * (2 if item == "Stoves" and day >= STOVE_LAUNCH else 1)
            sales = units * PRICES[item] * random.uniform(0.85, 1.0)
            orders.append(f"{day},{region},{item},{channel},{units},{sales:.2f}")
    lines = [f"{number},{order}" for number, order in enumerate(sorted(orders), 10_001)]
    yield "sales.csv", "\n".join(["Order ID,Date,Region,Product,Channel,Units,Sales", *lines, ""]).encode()
