/** A pytest plugin, which joins each session that is not inside another. `module` is `_pytest.config`. */
export const PYTEST_PART = String.raw`
import inspect, os, re

get_config = module.get_config


def get_config_with_plugin(*args, **kwargs):
    config = get_config(*args, **kwargs)
    if Session.current is None and "PYTEST_XDIST_WORKER" not in os.environ:
        session = Session("pytest", SETTINGS)
        config.add_cleanup(session.leave)
        config.pluginmanager.register(Plugin(session, config), "bounded-loops")
        if session.wanted is not None:
            narrowing = Narrowing if hasattr(config, "stash") else OldNarrowing
            config.pluginmanager.register(narrowing(session, config), "bounded-loops-narrowing")
    return config


module.get_config = get_config_with_plugin


def without_parameters(name):
    file, separator, rest = name.partition("::")
    return file + separator + rest.split("[")[0]


class Names:
    def __init__(self, session, config):
        self.session, self.config, self.files = session, config, {}

    def name_of(self, nodeid):
        """The node id, with its path from the root of the tree and without the group that xdist adds."""
        if getattr(self.config.option, "dist", None) == "loadgroup" and nodeid.rfind("@") > nodeid.rfind("]"):
            nodeid = nodeid[: nodeid.rfind("@")]
        file, separator, rest = nodeid.partition("::")
        return (self.file_of(file) or file) + separator + rest

    def file_of(self, file):
        if file not in self.files:
            root = getattr(self.config, "rootpath", None) or self.config.rootdir
            self.files[file] = self.session.relative(os.path.join(str(root), file))
        return self.files[file]


class Plugin(Names):
    def __init__(self, session, config):
        super().__init__(session, config)
        self.declared, self.reports, self.started = {}, {}, False

    def describe(self, nodeid):
        name = self.name_of(nodeid)
        file, *titles = without_parameters(name).split("::")
        file, titles = self.declared.get(nodeid, (file, titles))
        return {"name": name, "file": file, "titles": titles or None}

    @module.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        # One file that does not load would keep the tests of all the others from being counted.
        config.option.continue_on_collection_errors = True
        outcome = yield
        if not self.started and outcome.excinfo is None:
            self.session.emit("cancel")

    def pytest_sessionstart(self):
        self.started = True

    def pytest_collection_finish(self, session):
        for item in session.items:
            # A method may be inherited from a class in another file.
            function = getattr(item, "cls", None) and getattr(item, "function", None)
            if not inspect.isfunction(function):
                continue
            function = inspect.unwrap(function)
            file = inspect.isfunction(function) and self.file_of(function.__code__.co_filename)
            if file and "<" not in function.__qualname__ and item.name.split("[")[0] == function.__name__:
                self.declared[item.nodeid] = (file, function.__qualname__.split("."))

    def pytest_collectreport(self, report):
        test = self.describe(report.nodeid)
        if report.failed:
            self.session.emit("unloaded", **dict(test, **failure_in(report, "it did not load")))
        elif report.skipped:
            self.session.emit("skipped", **test)

    def pytest_runtest_logstart(self, nodeid):
        self.session.emit("start", **self.describe(nodeid))

    @module.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report):
        self.reports.setdefault(report.nodeid, []).append(report)

    def pytest_runtest_logfinish(self, nodeid):
        reports = self.reports.pop(nodeid, [])
        # Only the last try counts. A subtest's report has a context.
        tries = [at for at, report in enumerate(reports) if report.outcome == "rerun"]
        reports = reports[tries[-1] + 1 :] if tries else reports
        failed = [report for report in reports if report.failed]
        own = [report for report in reports if not hasattr(report, "context")]
        if failed:
            self.session.emit("failed", **dict(self.describe(nodeid), **failure_in(failed[0])))
        elif any(report.when == "call" and report.passed for report in own):
            self.session.emit("passed", **self.describe(nodeid))
        elif not tries or any(report.skipped for report in own):
            self.session.emit("skipped", **self.describe(nodeid))

    def pytest_sessionfinish(self, session, exitstatus):
        partial = bool(session.shouldfail or session.shouldstop) or exitstatus not in (0, 1, 5)
        self.session.emit("close", partial=partial)


def failure_in(report, why=None):
    lines = re.sub(r"\x1b\[[\d;]*m", "", report.longreprtext).splitlines()
    crash = getattr(getattr(report.longrepr, "reprcrash", None), "message", "")
    marked = [line for line in lines if re.match(r"[>E] |\S+:\d+: ", line)] or lines
    line = report.location[1] if getattr(report, "location", None) else None
    return {
        "why": why or next(iter(crash.splitlines() or lines[-1:]), None),
        "detail": "\n".join(marked if len(marked) <= 20 else marked[:12] + marked[-8:])[:4000],
        "line": line + 1 if isinstance(line, int) and line >= 0 else None,
    }


class BaseNarrowing(Names):
    def __init__(self, session, config):
        super().__init__(session, config)
        self.kept = set()
        for file in {name.partition("::")[0] for name in session.wanted}:
            while file:
                self.kept.add(file)
                file = os.path.dirname(file)

    def ignores(self, path):
        file = self.session.relative(path)
        # None leaves the answer to the project's own rules.
        return None if file in self.kept or file in (None, ".") or file.endswith("__init__.py") else True

    @module.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        # xdist's workers would not have this plugin, and take longer to start than a few tests do to run.
        if getattr(config.option, "numprocesses", None):
            config.option.numprocesses, config.option.dist = 0, "no"
        yield

    @module.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        names = [self.name_of(item.nodeid) for item in items]
        # Where no test has a wanted name, its parameters have changed, and the whole function runs.
        functions = {without_parameters(name) for name in self.session.wanted.difference(names)}
        wanted = lambda name: name in self.session.wanted or without_parameters(name) in functions
        items[:] = [item for item, name in zip(items, names) if wanted(name)]

    def pytest_sessionfinish(self, session, exitstatus):
        # A script goes on to its next session, which may be the one that has the wanted tests.
        if exitstatus == 5:
            session.exitstatus = 0


class Narrowing(BaseNarrowing):
    def pytest_ignore_collect(self, collection_path):
        return self.ignores(collection_path)


class OldNarrowing(BaseNarrowing):
    """Before pytest 7."""

    def pytest_ignore_collect(self, path):
        return self.ignores(path)
`;
