"""Seeded tables of any size, and statements about them."""

import random

STATEMENTS = """North has the highest revenue.
There are 25,000 orders from the South.
The average price is about $50.
Total revenue in 2023 was $300 million.
Order A77 has 12 units.
Most orders are paid.
No order has a discount above 30%.
Revenue rose in 2024.
East sold more units than West.
Bolts make up 20% of revenue.
The lowest price is $1.
All late orders have fewer than 500 units.
The median discount is 15%.
Five products are listed.
The largest order was for 500 units.
Nuts had more revenue in 2022 than in 2021.
Staff are happy.
Only the North has open orders.
The earliest order was in January 2021.
Rivets in the West averaged 250 units and screws averaged 240.""".splitlines()


def orders(rows):
    """CSV with ten columns."""
    rng = random.Random(1)
    lines = ["Order,Customer,Region,Product,Date,Units,Price ($),Revenue ($),Discount (%),Status"]
    for row in range(rows):
        units, price = rng.randint(1, 500), rng.randint(100, 9999) / 100
        customer = f"{rng.choice(['Ash', 'Birch', 'Cole', 'Dunn'])} {rng.randint(1, rows // 10)}"
        region, product = rng.choice(["North", "South", "East", "West"]), rng.choice(["Bolts", "Nuts", "Screws", "Washers", "Rivets"])
        date = f"{rng.randint(2021, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        discount, status = rng.randint(0, 30), rng.choice(["Paid", "Open", "Late"])
        lines.append(f"A{row},{customer},{region},{product},{date},{units},{price},{units * price:.2f},{discount},{status}")
    return "\n".join(lines) + "\n"
