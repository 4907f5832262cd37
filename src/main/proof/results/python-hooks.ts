const REPORT = String.raw`import os, time

def open_report(runner):
    """Returns None inside a run that is reported already."""
    import json
    claimed = os.environ.get("GOALPOST_REPORTING", "")
    if HERE in claimed:
        return None
    os.environ["GOALPOST_REPORTING"] = claimed + HERE
    others = [entry for entry in os.environ.pop("PYTHONPATH", HERE).split(os.pathsep) if entry != HERE]
    if others:
        os.environ["PYTHONPATH"] = os.pathsep.join(others)
    path = os.path.join(os.path.dirname(HERE), "report-%d-%d.jsonl" % (time.time() * 1000, os.getpid()))
    # Tests patch open() and json, so both are taken hold of now.
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    def write(put=os.write, dumps=json.dumps, **entry):
        put(descriptor, (dumps(dict(entry, runner=runner)) + "\n").encode())
    write(unfinished=True)
    return write
`;

const PYTEST_PLUGIN = `import os
from goalpost_report import open_report

class Reporter:
    def __init__(self, write, root):
        self.write, self.root, self.statuses = write, root, {}

    def pytest_runtestloop(self):
        yield
        self.write(unfinished=False)
    pytest_runtestloop.pytest_impl = {"hookwrapper": True}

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
            self.write(titles=name.split("::"), file=os.path.join(self.root, file), status=status)

def pytest_load_initial_conftests(early_config):
    write = open_report("pytest")
    if write:
        root = getattr(early_config, "rootpath", None) or early_config.rootdir
        early_config.pluginmanager.register(Reporter(write, str(root)))

# Before any conftest.py, which may import product code that ends the process.
pytest_load_initial_conftests.pytest_impl = {"tryfirst": True}
`;

const SITE_CUSTOMIZE = `import importlib.machinery, importlib.util, os, sys
import goalpost_pytest
from goalpost_report import open_report

def watch(runner):
    reports = []
    def report():
        if not reports:
            reports.append(open_report("unittest"))
        return reports[0]

    def record(test, status):
        write = report()
        kind = type(test)
        if not write:
            return
        if kind.__name__ in ("_FailedTest", "_ErrorHolder"):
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
    if "unittest" in getattr(sys, "orig_argv", [])[:6]:
        report()

class Finder:
    def find_spec(self, name, path=None, target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == "unittest.runner" else None
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), watch(module))
        return spec

sys.meta_path.insert(0, Finder())

# This file hides any other of its name, which must still run.
hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", [p for p in sys.path if os.path.abspath(p) != HERE])
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
`;

/** Code with no file is not measured for coverage, nor is what `sitecustomize` imports before the measuring starts. */
const unmeasured = (code: string) =>
  `import os; HERE = os.path.dirname(os.path.abspath(globals().pop("__file__"))); exec(compile(${JSON.stringify(code)}, "<goalpost>", "exec"))\n`;

/** A folder for PYTHONPATH. pytest finds the plugin by its entry point; `-p` would fail wherever the folder is dropped. */
export const PYTHON_HOOKS: Record<string, string> = {
  'goalpost_report.py': unmeasured(REPORT),
  'goalpost_pytest.py': unmeasured(PYTEST_PLUGIN),
  'goalpost-0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: goalpost\nVersion: 0\n',
  'goalpost-0.dist-info/entry_points.txt': '[pytest11]\ngoalpost = goalpost_pytest\n',
  'sitecustomize.py': unmeasured(SITE_CUSTOMIZE),
};
