"""The native recorder. It writes one journal, which the host reads with JournalReader."""

NO_TEST: int
WHILE_LOADING: int

def start(pipe: int, ring: int) -> None:
    """Begins the journal on the two descriptors of a JournalRing, which the recorder takes over."""

def declare_test(name: str, file: str) -> int:
    """Lists a test and returns its number in this journal."""

def begin_phase(test: int, budget: int, seconds: float) -> None:
    """What follows belongs to `test`. The host is told at once.

    It may record `budget` observations or, if recording is heavy, as many as it makes in `seconds`.
    """

def enter_loading() -> None:
    """A student's file loads in the middle of a phase, until the matching `leave_loading`."""

def leave_loading() -> None: ...
def set_paused(is_paused: bool, /) -> bool:
    """Stops or resumes observing values in this phase, which leaves no gap. Returns whether it was paused."""

def distrust_pauses() -> None:
    """Leaves a gap in this test, so that what was not seen in it proves nothing."""

def end_test(test: int, outcome: int, message: str) -> None:
    """Records an Outcome. The host is told at once."""

def output(is_error: bool, data: bytes) -> None: ...
def failure(status: int, message: str, traceback: str, file: str, line: int) -> None:
    """Records a Failure with that Status in the current phase."""

def work() -> int:
    """The work that student code has done so far. See Measurement."""

def measured(name: str, size: int, work: int) -> None:
    """Records the Measurement of a block in the current phase."""

def condition(name: str, value: object) -> None:
    """Records an InitialCondition in the current phase."""

def finish(since_nanoseconds: int) -> None:
    """Ends the journal. See JournalReader::finishedSinceNanoseconds."""

def declare_file(path: str, text: str) -> int:
    """Records a student's file and returns its number in this journal."""

def probes(file: int, descriptions: list[tuple[object, ...]], shared_slots: int) -> list[object]:
    """Makes the probes that probes.py describes."""

def stop_holding_instances() -> None:
    """Says that the program has weak references, through which it could notice any instance being kept alive."""
