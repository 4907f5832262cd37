"""Makes pytest and unittest report each test. It runs as the body of sitecustomize, which sets HERE."""
import importlib.machinery, importlib.util, os, sys, time


def is_claimed():
    return HERE in os.environ.get("GOALPOST_REPORTING", "")


def is_needed(name, only=os.environ.get("GOALPOST_ONLY_TESTS")):
    import re
    return not only or re.search(only, name)


def open_log(kind, **fixed):
    import json
    path = os.path.join(os.path.dirname(HERE), "%s-%d-%d.jsonl" % (kind, time.time() * 1000, os.getpid()))
    # Tests patch open() and json, so both are taken hold of now.
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def write(put=os.write, dumps=json.dumps, **entry):
        put(descriptor, (dumps(dict(entry, **fixed)) + "\n").encode())
    return write


def open_report(runner):
    """Returns None inside a run that is reported already."""
    if is_claimed():
        return None
    os.environ["GOALPOST_REPORTING"] = os.environ.get("GOALPOST_REPORTING", "") + HERE
    others = [entry for entry in os.environ.pop("PYTHONPATH", HERE).split(os.pathsep) if entry != HERE]
    if others:
        os.environ["PYTHONPATH"] = os.pathsep.join(others)
    write = open_log("report", runner=runner)
    write(unfinished=True)
    return write


def watch_opens(started=[]):
    """Records which file of the project asks for each file that is read."""
    if started or is_claimed() or not hasattr(sys, "addaudithook"):
        return
    started.append(True)
    write, seen = open_log("opened"), set()
    standard, getcwd, join, normpath = os.path.dirname(os.__file__), os.getcwd, os.path.join, os.path.normpath

    def is_library(file):
        return file.startswith(("<", standard)) or "site-packages" in file or "dist-packages" in file

    def on_event(event, args):
        if event != "open":
            return
        try:
            file = os.fsdecode(args[0])
            if args[2] & (os.O_WRONLY | os.O_RDWR) or file.endswith((".py", ".pyc")) or is_library(file):
                return
            frame = sys._getframe()
            while frame and is_library(frame.f_code.co_filename):
                frame = frame.f_back
            entry = tuple(path and normpath(join(getcwd(), path)) for path in (file, frame.f_code.co_filename if frame else ""))
            if entry not in seen:
                seen.add(entry)
                write(path=entry[0], by=entry[1])
        except Exception:
            pass  # The read goes ahead all the same.
    sys.addaudithook(on_event)


class PytestReporter:
    def __init__(self, write, root):
        self.write, self.root, self.statuses = write, root, {}

    def pytest_runtestloop(self):
        yield
        self.write(unfinished=False)
    pytest_runtestloop.pytest_impl = {"hookwrapper": True}

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if is_needed(item.nodeid)]

    def pytest_keyboard_interrupt(self):
        self.write(unfinished=True)

    def pytest_collectreport(self, report):
        if report.failed:
            self.write(broken=os.path.join(self.root, report.nodeid))

    def pytest_runtest_logreport(self, report):
        is_subtest = hasattr(report, "context")
        if report.failed:
            self.statuses[report.nodeid] = "failed"
        elif not is_subtest and (report.skipped or report.when == "call"):
            excused = report.skipped or hasattr(report, "wasxfail")
            self.statuses.setdefault(report.nodeid, "skipped" if excused else "passed")
        if report.when == "teardown" and report.nodeid in self.statuses:
            file, _, name = report.nodeid.partition("::")
            status = self.statuses.pop(report.nodeid)
            path, bracket, row = name.partition("[")
            titles = path.split("::")
            titles[-1] += bracket + row
            self.write(titles=titles, file=os.path.join(self.root, file), status=status)


def watch_pytest(config):
    def pytest_load_initial_conftests(early_config):
        watch_opens()
        write = open_report("pytest")
        if write:
            root = getattr(early_config, "rootpath", None) or early_config.rootdir
            early_config.pluginmanager.register(PytestReporter(write, str(root)))
    # Before any conftest.py, which may import product code that ends the process.
    pytest_load_initial_conftests.pytest_impl = {"tryfirst": True}

    plugin = sys.modules["goalpost_pytest"] = type(sys)("goalpost_pytest")
    plugin.pytest_load_initial_conftests = pytest_load_initial_conftests
    # As one of pytest's own plugins, it is loaded also where no others are looked for.
    config.default_plugins += ("goalpost_pytest",)


def watch_unittest(runner):
    reports = []

    def report():
        if not reports:
            reports.append(open_report("unittest"))
        return reports[0]

    def record(test, status):
        write = report()
        if not write:
            return
        if type(test).__name__ in ("_FailedTest", "_ErrorHolder"):
            return status == "failed" and write(broken=test.id().replace("unittest.loader._FailedTest.", ""))
        test = getattr(test, "test_case", test)
        file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
        name = test.id().replace(type(test).__module__ + ".", "", 1)
        write(titles=name.split("."), file=file and os.path.abspath(file), status=status)

    def wrap(method, status):
        original = getattr(runner.TextTestResult, method)

        def wrapped(self, test, *args):
            if method != "addSubTest" or args[1] is not None:
                record(test, status)
            return original(self, test, *args)
        setattr(runner.TextTestResult, method, wrapped)

    for method in ("addFailure", "addError", "addSubTest", "addUnexpectedSuccess"):
        wrap(method, "failed")
    for method in ("addSkip", "addExpectedFailure"):
        wrap(method, "skipped")
    wrap("addSuccess", "passed")

    stop = runner.TextTestResult.stopTestRun

    def finish(self):
        if report():
            report()(unfinished=self.shouldStop)
        return stop(self)
    runner.TextTestResult.stopTestRun = finish

    if "GOALPOST_ONLY_TESTS" in os.environ:
        from unittest.loader import TestLoader
        names_in = TestLoader.getTestCaseNames
        TestLoader.getTestCaseNames = lambda self, case: list(filter(is_needed, names_in(self, case)))
    watch_opens()
    if "unittest" in getattr(sys, "orig_argv", [])[:6]:
        report()


class Finder:
    """Calls a watcher as soon as its runner's module has loaded."""
    watchers = {"unittest.runner": watch_unittest, "_pytest.config": watch_pytest}

    def find_spec(self, name, path=None, target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name in self.watchers else None
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), self.watchers[name](module))
        return spec


sys.meta_path.insert(0, Finder())

# Our sitecustomize hides any other, which must still run.
hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", [p for p in sys.path if os.path.abspath(p) != HERE])
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
