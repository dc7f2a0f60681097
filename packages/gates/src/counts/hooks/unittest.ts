/** Follows the outermost suite, whichever runner runs it. `module` is `unittest`. */
export const UNITTEST_PART = String.raw`
import os, sys

run_suite, run_program, match_path = module.TestSuite.run, module.TestProgram.__init__, module.TestLoader._match_path
# The session of unittest.main(), from before it imports the tests until it runs them.
loading = None


def program(self, *args, **kwargs):
    global loading
    if Session.current is not None:
        return run_program(self, *args, **kwargs)
    session = loading = Session("unittest", SETTINGS)
    try:
        run_program(self, *args, **kwargs)
    finally:
        loading = None
        session.leave()


def matches(self, name, path, pattern):
    found = match_path(self, name, path, pattern)
    if not found or loading is None or loading.wanted is None:
        return found
    # A test whose own module does not match the pattern is imported by one that does, which may be any.
    files = [[part + ".py" for part in wanted.split(".")[:-2]] for wanted in loading.wanted]
    return any(name in each or not any(match_path(self, file, file, pattern) for file in each) for each in files)


def run(self, result, *args, **kwargs):
    global loading
    if Session.current is not None and loading is None:
        return run_suite(self, result, *args, **kwargs)
    session, loading = loading or Session("unittest", SETTINGS), None
    if session.wanted is not None:
        narrow(self, session.wanted)
    follower = Follower(session, result)
    try:
        returned = run_suite(self, result, *args, **kwargs)
        session.emit("close", partial=bool(getattr(result, "shouldStop", False)))
        return returned
    finally:
        follower.detach()
        session.leave()


module.TestSuite.run, module.TestProgram.__init__, module.TestLoader._match_path = run, program, matches


def did_not_load(test):
    return type(test).__name__ == "_FailedTest"


def narrow(suite, wanted):
    def keeps(test):
        if isinstance(test, module.TestSuite):
            narrow(test, wanted)
        return not isinstance(test, module.TestCase) or did_not_load(test) or test.id() in wanted

    suite._tests = [test for test in suite._tests if keeps(test)]


class Follower:
    """Hears what a result is told, and passes it on."""

    def __init__(self, session, result):
        self.session, self.result, self.test, self.outcome = session, result, None, None
        self.names = [name for name in dir(self) if name.startswith(("add", "start", "stop")) and hasattr(result, name)]
        for name in self.names:
            setattr(result, name, self.both(getattr(self, name), getattr(result, name)))

    def both(self, ours, theirs):
        def call(*args, **kwargs):
            ours(*args, **kwargs)
            return theirs(*args, **kwargs)

        return call

    def detach(self):
        for name in self.names:
            vars(self.result).pop(name, None)

    def describe(self, test):
        name = getattr(test, "_testMethodName", "")
        owner = next((each for each in type(test).__mro__ if name in vars(each)), None)
        file = getattr(sys.modules.get(getattr(owner, "__module__", None)), "__file__", None)
        file = file and self.session.relative(file)
        return {"name": test.id(), "file": file, "titles": file and owner.__qualname__.split(".") + [name]}

    def startTest(self, test):
        self.test, self.outcome = test, None
        if not did_not_load(test):
            self.session.emit("start", **self.describe(test))

    def stopTest(self, test):
        # It is called also when the test is left by an exception that ends the run.
        if self.outcome is not None:
            self.session.emit(self.outcome[0], **dict(self.describe(test), **self.outcome[1]))
        self.test, self.outcome = None, None

    def ended(self, test, event, **failure):
        if did_not_load(test):
            self.session.emit("unloaded", **dict(failure, name=test._testMethodName, why="it did not load"))
        elif self.test is None:
            # A class or a module that fails or skips as a whole.
            self.session.emit("error" if event == "failed" else event, **dict(self.describe(test), **failure))
        elif self.outcome is None or (self.outcome[0] != "failed" and event != "skipped"):
            self.outcome = (event, failure)

    def addSuccess(self, test):
        self.ended(test, "passed")

    def addError(self, test, err):
        import traceback
        frames = [frame for frame in traceback.extract_tb(err[2]) if self.session.relative(frame[0])]
        why, *rest = "".join(traceback.format_exception_only(*err[:2])).splitlines()
        trace = ["%s:%s: %s" % (self.session.relative(frame[0]), frame[1], frame[3]) for frame in frames[-6:]]
        self.ended(test, "failed", why=why, detail="\n".join(rest[-14:] + trace)[:4000])

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err is not None:
            self.addError(test, err)

    def addSkip(self, test, reason):
        self.ended(test, "skipped")

    def addExpectedFailure(self, test, err):
        self.ended(test, "skipped")

    def addUnexpectedSuccess(self, test):
        self.ended(test, "failed", why="it was expected to fail")
`;
