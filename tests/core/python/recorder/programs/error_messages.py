import traceback


def fails(action):
    try:
        action()
    except Exception as error:
        frames = [(frame.name, frame.lineno, frame.colno) for frame in traceback.extract_tb(error.__traceback__)]
        print(repr(error), frames)


def store():
    (1, 2)[0] = 3


def update():
    pair = ([], 2)
    try:
        pair[0] += [1]
    finally:
        print(pair)


def unbound():
    count += 1  # noqa: F821, F841


items = [3, "a"]
for action in (
    store,
    update,
    unbound,
    lambda: items[5],
    lambda: items.missing(),
    lambda: items(),
    lambda: items.append(),
    lambda: items.append(*1),
    lambda: print(**items),
    lambda: items.sort(),
    lambda: {}["key"].pop(),
    lambda: fails(),
):
    fails(action)
