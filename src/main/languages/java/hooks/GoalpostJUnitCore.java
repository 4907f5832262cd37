import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import org.junit.internal.JUnitSystem;
import org.junit.internal.RealSystem;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs in place of JUnitCore, which prints only dots. It prints and exits as that does, and also reports each test. */
public class GoalpostJUnitCore extends RunListener {
  private final PrintStream report;
  private String status;

  GoalpostJUnitCore(String path) throws IOException {
    report = new PrintStream(new FileOutputStream(path), true, "UTF-8");
    write("\"unfinished\":true");
  }

  public static void main(String[] args) throws Exception {
    JUnitCore core = new JUnitCore();
    core.addListener(new GoalpostJUnitCore(System.getProperty("goalpost.report")));
    Method runMain = JUnitCore.class.getDeclaredMethod("runMain", JUnitSystem.class, String[].class);
    runMain.setAccessible(true);
    Result result = (Result) runMain.invoke(core, new RealSystem(), args);
    System.exit(result.wasSuccessful() ? 0 : 1);
  }

  @Override public void testStarted(Description test) { status = "passed"; }

  @Override public void testAssumptionFailure(Failure failure) { status = "skipped"; }

  @Override public void testFailure(Failure failure) {
    status = "failed";
    // What fails outside any test, such as @BeforeClass, has no end of its own.
    if (failure.getDescription().getMethodName() == null) record(failure.getDescription(), status);
  }

  @Override public void testIgnored(Description test) { record(test, "skipped"); }

  @Override public void testFinished(Description test) { record(test, status); }

  @Override public void testRunFinished(Result result) { write("\"unfinished\":false"); }

  private void record(Description test, String outcome) {
    String method = test.getMethodName() == null ? "" : "," + quote(test.getMethodName());
    write("\"titles\":[" + quote(test.getClassName()) + method + "],\"status\":\"" + outcome + "\"");
  }

  private void write(String fields) { report.println("{\"runner\":\"junit\"," + fields + "}"); }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c < ' ' || c == '"' || c == '\\') quoted.append(String.format("\\" + "u%04x", (int) c));
      else quoted.append(c);
    }
    return quoted.append('"').toString();
  }
}
