N = 2000


def primes_up_to(limit):
    is_prime = [True] * (limit + 1)
    is_prime[0] = False
    is_prime[1] = False
    for p in range(2, int(limit**0.5) + 1):
        if is_prime[p]:
            for multiple in range(p * p, limit + 1, p):
                is_prime[multiple] = False
    primes = []
    for number in range(limit + 1):
        if is_prime[number]:
            primes.append(number)
    return primes


result = primes_up_to(N)
