import random
from dataclasses import dataclass, field

N = 3000


@dataclass
class Account:
    owner: str
    balance: int = 100
    history: list = field(default_factory=list)


def transfer(accounts, source, target, amount):
    if accounts[source].balance >= amount:
        accounts[source].balance -= amount
        accounts[target].balance += amount
        accounts[source].history.append((target, amount))


random.seed(11)
names = [f"customer {number}" for number in range(N // 10)]
accounts = {name: Account(name) for name in names}
for _ in range(N):
    transfer(accounts, random.choice(names), random.choice(names), random.randint(1, 50))
print(max(account.balance for account in accounts.values()))
