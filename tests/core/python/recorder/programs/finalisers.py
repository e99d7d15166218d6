class Mortal:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(self.name, "is gone")


def cleans_up():
    try:
        yield
    finally:
        print("generator is closed")


def work():
    local = Mortal("local")
    inner = []
    outer = {"inner": inner, "rest": list(range(50))}
    inner.append(Mortal("nested"))
    print("stored", len(outer))
    del inner, outer
    print("deleted")
    local = [Mortal("second")]
    local[0] = None
    print("replaced")
    started = [cleans_up()]
    next(started[0])
    started = None
    print("dropped")
    kept = Mortal("captured")
    (lambda: kept.name)()
    return local


work()
print("returned")
last = Mortal("global")
